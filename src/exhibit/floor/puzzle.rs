//! The game on the tablet. Its secret is private to this file, and leaves it only as colours until
//! the game is over.

use crate::games::wordle::{self, MAX_GUESSES, Row};
use crate::screen::Key;
use crate::words::{Lexicon, Word};

pub struct Puzzle {
    secret: Word,
    rows: Vec<Row>,
    typed: String,
}

impl Puzzle {
    pub fn new(secret: Word) -> Self {
        Self { secret, rows: Vec::new(), typed: String::new() }
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn typed(&self) -> &str {
        &self.typed
    }

    pub fn score(&self, guess: Word) -> Row {
        Row::scored(guess, self.secret)
    }

    /// There is none while the game goes on.
    pub fn answer(&self) -> Option<Word> {
        wordle::is_over(&self.rows, MAX_GUESSES).then_some(self.secret)
    }

    /// Gives the row that the key has entered, if it has.
    pub fn press(&mut self, key: Key, lexicon: &Lexicon) -> Option<Row> {
        match key {
            _ if self.answer().is_some() => {}
            Key::Letter(letter) if self.typed.len() < self.secret.length() => {
                self.typed.push(letter)
            }
            Key::Backspace => drop(self.typed.pop()),
            Key::Enter => {
                let row = self.score(self.typed.parse().ok().filter(|&it| lexicon.accepts(it))?);
                self.typed.clear();
                self.rows.push(row);
                return Some(row);
            }
            _ => {}
        }
        None
    }
}
