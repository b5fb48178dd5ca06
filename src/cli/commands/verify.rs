use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use crate::cli::chart;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::output::{self, say, say_json};
use crate::cli::solver_options::{self, GameOptions};
use crate::games::wordle::{MAX_GUESSES, Strategy};

/// Replay a strategy's tree by the game's rules, and total its guesses
///
/// It shows that the tree always wins, not that it is the best. With --answers, each must be in it.
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  plotle verify tree.txt --hard --answers answers.txt")]
pub struct Verify {
    /// A line for each answer, holding its guesses with commas between
    tree: PathBuf,

    /// Print one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: GameOptions,
}

impl Verify {
    pub fn run(self) -> Outcome {
        let (lexicon, text) = (self.game.lexicon()?, solver_options::read_tree(&self.tree)?);
        let answers: Vec<_> =
            lexicon.listed_answers().filter(|_| self.game.answers.is_some()).collect();
        let check = |strategy: Strategy| {
            strategy.checked(&answers, |word| lexicon.accepts(word), self.game.mode(), MAX_GUESSES)
        };
        let strategy = text
            .parse()
            .and_then(check)
            .map_err(|error| Failure::failed(solver_options::bad_strategy(&self.tree, &error)))?;
        report(&strategy, "The tree is sound", self.json)
    }
}

pub fn report(strategy: &Strategy, verdict: &str, json: bool) -> Outcome {
    let lengths: Vec<_> = strategy.games().map(<[_]>::len).collect();
    let (opener, games) = (strategy.guess_after(&[]), lengths.len());
    let (total, worst) =
        (lengths.iter().sum::<usize>(), lengths.iter().copied().max().unwrap_or(0));
    if json {
        return say_json(
            &json!({"opener": opener, "games": games, "total_guesses": total, "worst": worst}),
        );
    }
    let won_in: Vec<_> = (1..=worst)
        .map(|guesses| lengths.iter().filter(|&&length| length == guesses).count())
        .collect();
    say(format!(
        "{verdict}: {} takes {} for {}, a mean of {:.4}.\n\n{}",
        opener.map(|word| word.capitals()).unwrap_or_default(),
        output::count(total, "guess", "guesses"),
        output::count(games, "answer", "answers"),
        total as f64 / games as f64,
        chart::distribution(&won_in, 0)
    ))
}
