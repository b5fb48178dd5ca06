//! The options that say how solutions are found and ranked.

use std::time::Duration;

use clap::Args;

use crate::cli::failure::Outcome;
use crate::cli::options::VocabularyOptions;
use crate::cli::output::note;
use crate::games::strands::Meanings;

pub const WEAKER: &str = "Without the model, the ranking is weaker: it goes by commonness alone.";

#[derive(Debug, Args)]
#[command(next_help_heading = "Solver")]
pub struct RankingOptions {
    /// End the search after this long, with the best that it has found
    #[arg(long, short, value_name = "SECONDS", default_value = "3.5", value_parser = parse_seconds)]
    pub timeout: Duration,

    /// Rank by commonness alone, and download nothing
    #[arg(long)]
    no_model: bool,

    #[cfg(feature = "model")]
    #[command(flatten)]
    model: super::embed::ModelOptions,

    #[command(flatten)]
    pub vocabulary: VocabularyOptions,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds =
        text.trim_end_matches('s').parse().ok().filter(|it| (0.0..=86_400.0).contains(it));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds, up to a day's")
}

impl RankingOptions {
    /// The model, unless it is not wanted or cannot be had.
    pub fn meanings(&self) -> Outcome<Option<Box<dyn Meanings>>> {
        #[cfg(feature = "model")]
        if !self.no_model
            && let Some(model) = self.model.open_if_possible()?
        {
            let reranker =
                self.model.reranker_if_possible(crate::services::model::Retry::NotSoon)?;
            if reranker.is_none() {
                note!("Without the reranker, the ranking is somewhat weaker.");
            }
            return Ok(Some(Box::new(model.with_reranker(reranker))));
        }
        note!("{WEAKER}");
        Ok(None)
    }
}
