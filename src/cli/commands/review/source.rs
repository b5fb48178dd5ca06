//! The game that is to be reviewed: typed, pictured or recorded.

use std::path::{Path, PathBuf};

use clap::Args;
use jiff::civil::Date;
use miette::miette;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::output::note;
use crate::cli::{options, puzzle};
use crate::games::wordle::{BOARD_ROWS, MAX_GUESSES, Marks, Row};
use crate::session::records::{self, Filed, Record};
use crate::session::share;
use crate::vision::{self, Reading};
use crate::words::{Lexicon, Word};

const LAST: &str = "last";

#[derive(Debug, Args)]
#[group(required = true, multiple = false)]
pub struct Source {
    /// The guesses, from the top, or a picture. A last word with no marks is the answer, unless
    /// --answer is given
    #[arg(value_name = "WORD[:MARKS]", num_args = 1..=*BOARD_ROWS.end(), value_parser = parse_guess)]
    words: Vec<Argument>,

    /// Take the game from a screenshot or a photo of the board
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,

    /// Take it from the records: the last, a day's last, or by an id from `plotle stats --list`
    #[arg(long, value_name = "last|DATE|ID", num_args = 0..=1, default_missing_value = LAST)]
    recorded: Option<String>,
}

#[derive(Debug, Clone)]
enum Argument {
    Guess(Word, Option<Marks>),
    Picture(PathBuf),
}

/// It has at least one guess.
pub struct Game {
    pub guesses: Vec<(Word, Option<Marks>)>,
    pub max_guesses: usize,
    pub is_hard: bool,
    pub day: Option<Date>,
}

fn parse_guess(text: &str) -> Result<Argument, String> {
    let guess = match text.contains(':') {
        true => text.parse().map(|it: Row| (it.word, Some(it.marks))).map_err(|it| it.to_string()),
        false => text.parse().map(|word: Word| (word, None)).map_err(|it| it.to_string()),
    };
    match guess {
        Ok((word, marks)) => Ok(Argument::Guess(word, marks)),
        Err(_) if vision::is_picture(Path::new(text)) => Ok(Argument::Picture(text.into())),
        Err(reason) if text.contains(['.', '/']) && !text.contains(':') => {
            Err(format!("it is no picture that can be opened, and {reason}"))
        }
        Err(reason) if text.contains(|sign: char| sign.is_ascii_digit()) && !text.contains(':') => {
            Err(format!("{reason}; a recorded game's id or day goes after --recorded"))
        }
        Err(reason) => Err(reason),
    }
}

impl Source {
    pub fn open(&self, lexicon: &Lexicon) -> Outcome<Game> {
        let guess = |argument: &Argument| match *argument {
            Argument::Guess(word, marks) => Ok((word, marks)),
            Argument::Picture(_) => Err(wrong("a picture is a whole game", "give it alone")),
        };
        let game = match (&self.words[..], &self.image, &self.recorded) {
            (_, _, Some(name)) => {
                let record = recorded(name)?;
                let (is_hard, day) = (record.hard, Some(record.day()));
                Game { is_hard, day, ..Game::of(&record.guesses, record.max_guesses) }
            }
            ([Argument::Picture(path)], ..) | (_, Some(path), _) => {
                let Reading { rows, max_guesses, .. } = puzzle::read_board(path, lexicon)?;
                Game::of(&rows, max_guesses)
            }
            (typed, ..) => Game {
                guesses: typed.iter().map(guess).collect::<Outcome<_>>()?,
                ..Game::of(&[], typed.len().max(MAX_GUESSES))
            },
        };
        match game.guesses.is_empty() {
            true => {
                Err(wrong("that game has no scored row", "give a game of Wordle that is begun"))
            }
            false => Ok(game),
        }
    }
}

impl Game {
    fn of(rows: &[Row], max_guesses: usize) -> Self {
        let guesses = rows.iter().map(|row| (row.word, Some(row.marks))).collect();
        Self { guesses, max_guesses, is_hard: false, day: None }
    }

    /// The last word, unless its marks say that it was wrong.
    pub fn answer(&self) -> Option<Word> {
        let &(word, marks) = self.guesses.last()?;
        marks.is_none_or(Marks::is_win).then_some(word)
    }
}

fn recorded(name: &str) -> Outcome<Record> {
    let folder = options::records()?;
    let (names, day) = (folder.names().map_err(Failure::failed)?, name.parse::<Date>().ok());
    let by_id = records::name_of(name, &names).map(std::slice::from_ref);
    let is_id = by_id.is_ok() || (day.is_none() && !name.eq_ignore_ascii_case(LAST));
    let (games, faults) =
        folder.open(if is_id { by_id.map_err(Failure::wrong_call)? } else { &names });
    faults.iter().for_each(|fault| tracing::warn!("{fault}"));
    let is_wanted = |Filed { record, .. }: &Filed| {
        !record.guesses.is_empty() && (is_id || day.is_none_or(|day| day == record.day()))
    };
    let Filed { id, record } = games.into_iter().rfind(is_wanted).ok_or_else(|| {
        wrong("no such game of Wordle is recorded", "`plotle stats --list` shows the games")
    })?;
    note!("{}, of {}: {id}\n", share::heading(&record, None), record.day());
    Ok(record)
}

fn wrong(message: &str, help: &str) -> Failure {
    Failure::wrong_call(miette!(help = help, "{message}"))
}
