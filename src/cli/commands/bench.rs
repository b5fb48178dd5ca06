use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;
use jiff::civil::Date;
use miette::miette;
use serde_json::json;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::options::{self, SolverOptions};
use crate::cli::output::{say, say_json};
use crate::cli::{chart, narrate, progress};
use crate::games::wordle::MAX_GUESSES;
use crate::games::wordle::scoreboard::{Fixture, Scoreboard};
use crate::support::phrases;
use crate::words::list::{self, Entry};

const WORDS_SHOWN: usize = 20;

/// Score the solver on a file of secrets
///
/// A game with a date knows the answers of earlier dates. A lost game counts as 7 guesses.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle bench secrets.txt --hard
  plotle bench history.csv --from 2024-01-01
  plotle bench answers.txt --strategy tree.txt")]
pub struct Bench {
    /// One word a line, or rows of date,word
    secrets: PathBuf,

    /// Score only the games from this day on
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = options::parse_day)]
    from: Option<Date>,

    /// More answers to know of: a game knows those with no date, and those of earlier dates
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,

    /// Print one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    solver: SolverOptions,
}

impl Bench {
    pub fn run(self) -> Outcome {
        let secrets = list::read(&self.secrets, self.solver.game.lists.selection())?;
        let scored = self.scored(&secrets)?;
        let lexicon =
            options::suited_to(secrets.first().map(|it| it.word), self.solver.game.lexicon()?);
        let solver = self.solver.solver(lexicon, &mut fastrand::Rng::new())?;
        let strangers: Vec<_> = scored
            .iter()
            .map(|entry| entry.word)
            .filter(|&word| !solver.lexicon().can_be_answer(word))
            .collect();
        if !strangers.is_empty() {
            tracing::warn!(
                "these secrets are not possible answers: {}",
                narrate::some_words(&strangers, WORDS_SHOWN)
            );
        }

        let known = self.known_answers(&secrets)?;
        let words: Vec<_> = known.iter().map(|entry| entry.word).collect();
        let fixture = |game: &Entry| {
            let is_earlier = |other: &Entry| other.date.is_none() || other.date < game.date;
            Fixture { secret: game.word, history: &words[..known.partition_point(is_earlier)] }
        };
        let bar = progress::bar(scored.len());
        let board =
            Scoreboard::play(&solver, &scored.iter().map(fixture).collect::<Vec<_>>(), &|| {
                bar.inc(1)
            });
        bar.finish_and_clear();
        self.report(&board)
    }

    fn scored(&self, secrets: &[Entry]) -> Outcome<Vec<Entry>> {
        let (Some(from), name) = (self.from, self.secrets.display()) else {
            return Ok(secrets.to_vec());
        };
        if let Some(undated) = secrets.iter().find(|entry| entry.date.is_none()) {
            let help = "give rows such as 2024-01-31,crane, or leave --from out";
            return Err(Failure::wrong_call(miette!(
                help = help,
                "{} has no date in {name}",
                undated.word
            )));
        }
        let scored: Vec<_> =
            secrets.iter().copied().filter(|entry| entry.date >= Some(from)).collect();
        if scored.is_empty() {
            return Err(Failure::wrong_call(miette!(
                help = "give an earlier date",
                "{name} has no game from {from} on"
            )));
        }
        Ok(scored)
    }

    /// Those with no date first, and then by date.
    fn known_answers(&self, secrets: &[Entry]) -> Outcome<Vec<Entry>> {
        let read = |path| list::read(path, self.solver.game.lists.selection());
        let mut known = self.history.as_deref().map(read).transpose()?.unwrap_or_default();
        known.extend(secrets.iter().filter(|entry| entry.date.is_some()));
        known.sort_by_key(|entry| (entry.date, entry.date.map(|_| entry.word)));
        known.dedup_by(|a, b| a == b && a.date.is_some());
        Ok(known)
    }

    fn report(&self, board: &Scoreboard) -> Outcome {
        let (games, total, lost) = (board.games.len(), board.total_guesses(), board.lost());
        if self.json {
            return say_json(&json!({
                "games": games, "total_guesses": total, "lost": lost.len(), "worst": board.worst(),
                "won_in": board.won_in(), "lost_words": lost,
            }));
        }
        let (games, guesses) =
            (phrases::count(games, "game", "games"), phrases::count(total, "guess", "guesses"));
        say(format!(
            "{games}, {guesses}: a mean of {:.4}\n",
            total as f64 / board.games.len() as f64
        ))?;
        say(chart::distribution(&board.won_in(), lost.len()) + "\n")?;
        if let Some((most, words)) = (1..=MAX_GUESSES)
            .rev()
            .map(|guesses| (guesses, board.taking(guesses)))
            .find(|hardest| !hardest.1.is_empty())
        {
            say(format!(
                "Hardest, won in {most}: {}",
                narrate::some_words(&Vec::from_iter(BTreeSet::from_iter(words)), WORDS_SHOWN)
            ))?;
        }
        say(format!(
            "Lost: {}",
            if lost.is_empty() { "none".into() } else { narrate::some_words(&lost, WORDS_SHOWN) }
        ))
    }
}
