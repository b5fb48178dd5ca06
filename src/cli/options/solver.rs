//! How the everyday solver is to play.

use std::path::PathBuf;

use clap::Args;

use super::game::{GameOptions, check_accepted};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::tree;
use crate::games::wordle::{MAX_GUESSES, Solver};
use crate::words::{Lexicon, ParseWordError, Word};

#[derive(Debug, Args)]
#[command(next_help_heading = "Solver")]
pub struct SolverOptions {
    /// Open with this word, or with a random familiar one
    #[arg(long, value_name = "WORD|random", value_parser = parse_opener)]
    opener: Option<Opener>,

    /// Follow this tree from `plotle optimize`, for as long as the game stays in it
    #[arg(long, value_name = "FILE", conflicts_with = "opener")]
    strategy: Option<PathBuf>,

    #[command(flatten)]
    pub game: GameOptions,
}

#[derive(Debug, Clone, Copy)]
enum Opener {
    Word(Word),
    Random,
}

fn parse_opener(text: &str) -> Result<Opener, ParseWordError> {
    if text.eq_ignore_ascii_case("random") {
        Ok(Opener::Random)
    } else {
        text.parse().map(Opener::Word)
    }
}

impl SolverOptions {
    pub fn solver(&self, lexicon: Lexicon, random: &mut fastrand::Rng) -> Outcome<Solver> {
        let opener = match self.opener {
            Some(Opener::Word(word)) => Some(check_accepted(word, &lexicon)?),
            // A repeated letter would waste a tile.
            Some(Opener::Random) => (lexicon
                .random_answer(random, |word| !word.repeats_a_letter()))
            .or_else(|| lexicon.random_answer(random, |_| true)),
            None => None,
        };
        let strategy = self.strategy.as_deref().map(|path| {
            let checked = tree::read(path)?.and_then(|strategy| {
                strategy.checked(&[], |word| lexicon.accepts(word), self.game.mode(), MAX_GUESSES)
            });
            checked.map_err(|error| Failure::wrong_call(tree::explain(path, &error)))
        });
        let strategy = strategy.transpose()?;
        let solver =
            opener.into_iter().fold(Solver::new(lexicon, self.game.mode()), Solver::with_opener);
        Ok(strategy.into_iter().fold(solver, Solver::with_strategy))
    }
}
