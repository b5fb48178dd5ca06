use std::path::PathBuf;

use clap::Args;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::options::GameOptions;
use crate::cli::tree;
use crate::games::wordle::MAX_GUESSES;

/// Replay a strategy's tree by the game's rules, and total its guesses
///
/// It shows that the tree always wins, not that it is the best. With --answers, each must be in it.
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  plotle verify tree.txt --hard --answers answers.txt")]
pub struct Verify {
    /// A line for each answer, holding its guesses with commas between
    tree: PathBuf,

    /// The most guesses that a game may take
    #[arg(long, value_name = "N", default_value_t = MAX_GUESSES as u8)]
    max_guesses: u8,

    /// Print one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: GameOptions,
}

impl Verify {
    pub fn run(self) -> Outcome {
        let (lexicon, limit) = (self.game.lexicon()?, self.max_guesses.into());
        let answers: Vec<_> =
            lexicon.listed_answers().filter(|_| self.game.lists.answers.is_some()).collect();
        let checked = tree::read(&self.tree)?.and_then(|strategy| {
            strategy.checked(&answers, |word| lexicon.accepts(word), self.game.mode(), limit)
        });
        let strategy =
            checked.map_err(|error| Failure::failed(tree::explain(&self.tree, &error)))?;
        tree::report(&strategy, "The tree is sound", self.json)
    }
}
