//! The options that every command with a solver takes.

use std::path::{Path, PathBuf};

use clap::Args;
use miette::miette;

use super::failure::{Failure, Outcome};
use crate::files;
use crate::games::wordle::{MAX_GUESSES, Mode, Row, Solver, Strategy, StrategyError};
use crate::records::{self, Records, Venue};
use crate::words::list::{self, Entry};
use crate::words::{Lexicon, ParseWordError, Word};

const MAX_STRATEGY_BYTES: u64 = 8 << 20;

/// Which game it is.
#[derive(Debug, Args)]
#[command(next_help_heading = "Game")]
pub struct GameOptions {
    /// Follow hard mode: greens stay in place, and every lit letter is used again
    #[arg(long)]
    pub hard: bool,

    /// The words that can be the secret, one a line [default: any accepted word]
    #[arg(long, value_name = "FILE")]
    pub answers: Option<PathBuf>,

    /// The words that the game accepts, one a line [default: Wordle's 14,855]
    #[arg(long, value_name = "FILE")]
    pub guesses: Option<PathBuf>,
}

impl GameOptions {
    pub fn mode(&self) -> Mode {
        if self.hard { Mode::Hard } else { Mode::Normal }
    }

    pub fn lexicon(&self) -> Outcome<Lexicon> {
        let [answers, guesses] =
            [&self.answers, &self.guesses].map(|path| path.as_deref().map(read_words).transpose());
        let (answers, guesses) = (answers?, guesses?);
        if let Some((answers, guesses)) = answers.as_ref().zip(guesses.as_ref())
            && answers[0].length() != guesses[0].length()
        {
            let (answer, guess) = (answers[0].length(), guesses[0].length());
            let help = "give both lists from the same game";
            return Err(Failure::wrong_call(miette!(
                help = help,
                "the answers have {answer} letters, and the guesses {guess}"
            )));
        }
        Ok(Lexicon::new(answers.as_deref(), guesses.as_deref()))
    }
}

/// What is known of the game's earlier answers.
#[derive(Debug, Args)]
#[command(next_help_heading = "Game")]
pub struct HistoryOptions {
    /// The game's earlier answers, which become unlikely: one a line, or rows of date,word
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,

    /// Do not count the answers of your own games of earlier days among them
    #[arg(long)]
    no_own_history: bool,
}

impl HistoryOptions {
    /// Oldest first. Today's answer is not among them, even if it has been played or listed.
    pub fn earlier_answers(&self, with_own: bool) -> Outcome<Vec<Word>> {
        let mut entries = self.history.as_deref().map(list::read).transpose()?.unwrap_or_default();
        let own = Records::of_user()
            .filter(|_| with_own && !self.no_own_history)
            .map(|records| records.read().0);
        for record in own.into_iter().flatten().filter(|record| record.venue != Venue::Simulator) {
            let is_new = |word: &Word| entries.iter().all(|entry| entry.word != *word);
            entries.extend(
                record.answer().filter(is_new).map(|word| Entry { word, date: Some(record.date) }),
            );
        }
        if entries.iter().any(|entry| entry.date.is_some()) {
            let today = Some(records::today());
            entries.retain(|entry| entry.date < today);
        }
        entries.sort_by_key(|entry| entry.date);
        Ok(entries.into_iter().map(|entry| entry.word).collect())
    }
}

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
            let check = |strategy: Strategy| {
                strategy.checked(&[], |word| lexicon.accepts(word), self.game.mode(), MAX_GUESSES)
            };
            read_tree(path)?
                .parse()
                .and_then(check)
                .map_err(|error| Failure::wrong_call(bad_strategy(path, &error)))
        });
        let solver = opener
            .into_iter()
            .fold(Solver::new(lexicon.clone(), self.game.mode()), Solver::with_opener);
        Ok(strategy.transpose()?.into_iter().fold(solver, Solver::with_strategy))
    }
}

pub fn read_words(path: &Path) -> Outcome<Vec<Word>> {
    Ok(list::read(path)?.into_iter().map(|entry| entry.word).collect())
}

pub fn read_tree(path: &Path) -> Outcome<String> {
    files::read_text(path, MAX_STRATEGY_BYTES).map_err(Failure::wrong_call)
}

pub fn bad_strategy(path: &Path, error: &StrategyError) -> miette::Report {
    let help = "give the lists and the mode that it was made for, or make another with `plotle optimize --tree FILE`";
    miette!(help = help, "{}: {error}", path.display())
}

pub fn check_accepted(word: Word, lexicon: &Lexicon) -> Outcome<Word> {
    let help = "check its spelling, or give the game's own list with --guesses";
    let refusal = || Failure::wrong_call(miette!(help = help, "the game does not accept {word}"));
    lexicon.accepts(word).then_some(word).ok_or_else(refusal)
}

pub fn check_answer(word: Word, lexicon: &Lexicon) -> Outcome {
    let help = "check its spelling, or give a list that has it with --answers";
    let refusal = || Failure::wrong_call(miette!(help = help, "{word} is not a possible answer"));
    lexicon.can_be_answer(word).then_some(()).ok_or_else(refusal)
}

/// Refuses rows that no game with these words has.
pub fn check_rows(rows: &[Row], lexicon: &Lexicon) -> Outcome {
    let length = lexicon.word_length();
    if let Some(row) = rows.iter().find(|row| row.word.length() != length) {
        let help = "for a game with other words, give its list with --guesses";
        return Err(Failure::wrong_call(miette!(
            help = help,
            "{} does not have {length} letters",
            row.word
        )));
    }
    match rows.iter().rev().skip(1).find(|row| row.is_win()) {
        Some(win) => Err(Failure::wrong_call(miette!(
            help = "give the rows from the top down",
            "{win} wins the game, so no row can follow it"
        ))),
        None => Ok(()),
    }
}
