use std::path::PathBuf;

use clap::Args;
use jiff::civil::Date;
use miette::miette;
use serde_json::json;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::output::{self, say, say_json};
use crate::cli::solver_options::SolverOptions;
use crate::games::wordle::scoreboard::Scoreboard;
use crate::words::{Word, list};

const WORDS_SHOWN: usize = 20;

/// Score the solver on a file of secrets
///
/// A lost game counts as 7 guesses.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle bench secrets.txt --hard
  plotle bench history.csv --from 2024-01-01")]
pub struct Bench {
    /// One word a line, or rows of date,word
    secrets: PathBuf,

    /// Score only the games from this day on
    #[arg(long, value_name = "YYYY-MM-DD")]
    from: Option<Date>,

    /// Print one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    solver: SolverOptions,
}

impl Bench {
    pub fn run(self) -> Outcome {
        let secrets = self.read_secrets()?;
        let solver = self.solver.solver(&mut fastrand::Rng::new())?;
        let strangers: Vec<_> =
            secrets.iter().filter(|&&word| !solver.lexicon().can_be_answer(word)).collect();
        if !strangers.is_empty() {
            tracing::warn!(
                "these secrets are not possible answers: {}",
                output::some_of(&strangers, WORDS_SHOWN)
            );
        }

        let board = Scoreboard::play(&solver, secrets);
        let (games, total, lost) = (board.games(), board.total_guesses(), board.lost.len());
        if self.json {
            return say_json(
                &json!({"games": games, "total_guesses": total, "lost": lost, "worst": board.worst()}),
            );
        }
        say(format!(
            "{}, {}: a mean of {:.4}",
            output::count(games, "game", "games"),
            output::count(total, "guess", "guesses"),
            total as f64 / games as f64
        ))?;
        for (guesses, won) in (1..).zip(board.won_in) {
            say(format!("  won in {guesses} {won:>6}"))?;
        }
        say(format!("  lost     {lost:>6}  {}", output::some_of(&board.lost, WORDS_SHOWN))
            .trim_end())
    }

    fn read_secrets(&self) -> Outcome<Vec<Word>> {
        let mut entries = list::read(&self.secrets)?;
        if let Some(from) = self.from {
            let name = self.secrets.display();
            if let Some(undated) = entries.iter().find(|entry| entry.date.is_none()) {
                let help = "give rows such as 2024-01-31,crane, or leave --from out";
                return Err(Failure::wrong_call(miette!(
                    help = help,
                    "{} has no date in {name}",
                    undated.word
                )));
            }
            entries.retain(|entry| entry.date >= Some(from));
            if entries.is_empty() {
                let help = "give an earlier date";
                return Err(Failure::wrong_call(miette!(
                    help = help,
                    "{name} has no game from {from} on"
                )));
            }
        }
        Ok(entries.into_iter().map(|entry| entry.word).collect())
    }
}
