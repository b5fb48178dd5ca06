use std::path::PathBuf;

use clap::Args;

use super::generate::ScheduleOptions;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::options::paths;
use crate::cli::output::say;
use crate::services::bee_site::{self, SiteError, Translation};

/// Write a static web site with a new puzzle every day, for ever
///
/// It needs no server of its own: put the folder on GitHub Pages, or open its index.html.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle bee site public
  plotle bee site public --words /usr/share/dict/bokmaal --language no")]
pub struct Site {
    /// The folder, which is made if need be
    #[arg(value_name = "DIR", value_parser = paths::folder)]
    folder: PathBuf,

    /// The interface's language: en, no, or a file with a translation of your own
    #[arg(long, alias = "lang", value_name = "en|no|FILE", default_value = "en")]
    language: String,

    #[command(flatten)]
    schedule: ScheduleOptions,
}

impl Site {
    pub fn run(self) -> Outcome {
        let text = Translation::named(&self.language).map_err(Failure::wrong_call)?;
        self.schedule.with_schedule(|schedule, extras| {
            bee_site::write(&self.folder, schedule, &extras(), &text).map_err(|error| match error {
                SiteError::File(_) => Failure::failed(error),
                _ => Failure::wrong_call(error),
            })
        })?;
        say(format!("The site is ready. Open {}", self.folder.join("index.html").display()))
    }
}
