//! The options that every command with a solver takes.

use std::path::{Path, PathBuf};

use clap::Args;
use miette::miette;

use super::failure::{Failure, Outcome};
use crate::games::wordle::{Mode, Row, Solver};
use crate::words::{Lexicon, ParseWordError, Word, list};

#[derive(Debug, Args)]
#[command(next_help_heading = "Solver")]
pub struct SolverOptions {
    /// Follow hard mode: greens stay in place, and every lit letter is used again
    #[arg(long)]
    pub hard: bool,

    /// Open with this word, or with a random familiar one
    #[arg(long, value_name = "WORD|random", value_parser = parse_opener)]
    opener: Option<Opener>,

    /// The words that can be the secret, one a line [default: any accepted word]
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,

    /// The words that the game accepts, one a line [default: Wordle's 14,855]
    #[arg(long, value_name = "FILE")]
    guesses: Option<PathBuf>,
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
    pub fn solver(&self, random: &mut fastrand::Rng) -> Outcome<Solver> {
        let answers = self.answers.as_deref().map(read_words).transpose()?;
        let guesses = self.guesses.as_deref().map(read_words).transpose()?;
        let lexicon = Lexicon::new(answers.as_deref(), guesses.as_deref());
        let opener = match self.opener {
            Some(Opener::Word(word)) if !lexicon.accepts(word) => {
                let help = "choose another opener, or give the game's own list with --guesses";
                return Err(Failure::wrong_call(miette!(
                    help = help,
                    "the game does not accept {word}"
                )));
            }
            Some(Opener::Word(word)) => Some(word),
            // A repeated letter would waste a tile.
            Some(Opener::Random) => (lexicon.random_answer(random, has_no_repeat))
                .or_else(|| lexicon.random_answer(random, |_| true)),
            None => None,
        };
        let solver = Solver::new(lexicon, if self.hard { Mode::Hard } else { Mode::Normal });
        Ok(opener.into_iter().fold(solver, Solver::with_opener))
    }
}

pub fn read_words(path: &Path) -> Outcome<Vec<Word>> {
    Ok(list::read(path)?.into_iter().map(|entry| entry.word).collect())
}

fn has_no_repeat(word: Word) -> bool {
    word.letters().all(|letter| word.letters().filter(|&other| other == letter).count() == 1)
}

/// Refuses rows below a winning one, which no game has.
pub fn check_order(rows: &[Row]) -> Outcome {
    match rows.iter().rev().skip(1).find(|row| row.is_win()) {
        Some(win) => Err(Failure::wrong_call(miette!(
            help = "give the rows from the top down",
            "{win} wins the game, so no row can follow it"
        ))),
        None => Ok(()),
    }
}
