mod listing;
mod summary;

use clap::Args;
use jiff::civil::Date;
use miette::miette;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::options;
use crate::cli::output::{note, say, say_json};
use crate::games::GameKind;
use crate::session::records::{self, Filed, Records};
use crate::session::statistics::Tally;
use crate::support::phrases;

/// Show, list, export or delete the games that have been played
///
/// Each game is counted by itself. Games on the plotter, on the simulator and in a browser are counted apart.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle stats                                      the streaks, the distribution and the times
  plotle stats --list --from 2026-03-01             each game since then, with its id
  plotle stats --csv --game wordle > wordle.csv     for a spreadsheet
  plotle stats --delete 1a2b3c4d")]
pub struct Stats {
    /// Leave out the puzzles of earlier days
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = options::parse_day)]
    from: Option<Date>,

    /// Leave out the puzzles of later days
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = options::parse_day)]
    to: Option<Date>,

    /// Leave out the other games
    #[arg(long, value_name = "wordle|strands|letterboxed|bee")]
    game: Option<GameKind>,

    /// List the games, oldest first
    #[arg(long)]
    list: bool,

    /// List them as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Print one line of JSON for each place that games were played, or with --list for each game
    #[arg(long)]
    json: bool,

    /// Delete these games for good. The part of an id after its last hyphen will do
    #[arg(long, value_name = "ID", num_args = 1.., conflicts_with_all = ["from", "to", "game", "list", "csv", "json"])]
    delete: Vec<String>,
}

impl Stats {
    pub fn run(self) -> Outcome {
        let (first, last) = (self.from.unwrap_or(Date::MIN), self.to.unwrap_or(Date::MAX));
        if first > last {
            let help = "give the earlier day with --from";
            return Err(Failure::wrong_call(miette!(help = help, "{first} is after {last}")));
        }
        let folder = options::records()?;
        let names = folder.names().map_err(Failure::failed)?;
        if !self.delete.is_empty() {
            return delete(&self.delete, &folder, &names);
        }
        let (mut games, faults) = folder.open(&names);
        faults.iter().for_each(|fault| tracing::warn!("{fault}"));
        if games.is_empty() && !faults.is_empty() {
            return Err(Failure::failed(miette!(
                help = "mend or remove the files that are named above",
                "no record in {} can be read",
                folder.0.display()
            )));
        }
        games.retain(|Filed { record, .. }| {
            (first..=last).contains(&record.day())
                && self.game.is_none_or(|game| game.name == record.game)
        });
        match (games.len(), names.len()) {
            (0, 0) => note!("No game has been recorded yet. `plotle play --sim` plays one."),
            (0, all) => note!("Nothing matches, of {}.", phrases::count(all, "game", "games")),
            _ if self.json || self.csv => {}
            _ => note!("The records are in {}\n", folder.0.display()),
        }
        self.show(games, last)
    }

    fn show(&self, games: Vec<Filed>, last_day: Date) -> Outcome {
        match self {
            Self { csv: true, .. } => listing::write_csv(&games),
            Self { list: true, json: true, .. } => games.iter().try_for_each(say_json),
            Self { list: true, .. } => games.iter().map(listing::line).try_for_each(say),
            Self { json, .. } => {
                let tallies =
                    Tally::up_to(last_day, games.into_iter().map(|it| it.record).collect());
                let show = |it| if *json { say_json(it) } else { say(summary::show(it)) };
                tallies.iter().try_for_each(show)
            }
        }
    }
}

/// Nothing is deleted unless every id is right.
fn delete(ids: &[String], folder: &Records, names: &[String]) -> Outcome {
    let doomed = ids.iter().map(|id| records::name_of(id, names).cloned());
    let mut doomed = doomed.collect::<Result<Vec<_>, _>>().map_err(Failure::wrong_call)?;
    doomed.sort();
    doomed.dedup();
    for name in doomed.chunks(1) {
        let game = folder.open(name).0.pop();
        folder.delete(&name[0]).map_err(Failure::failed)?;
        note!("Deleted {}", game.as_ref().map_or(name[0].clone(), listing::line));
    }
    Ok(())
}
