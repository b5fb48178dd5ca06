//! Joins a game to hands that press keys and eyes that see colours.

mod game;
mod robot;

use miette::Diagnostic;
use thiserror::Error;

pub use game::Game;
pub use robot::Robot;

use crate::games::wordle::{Advice, Contradiction, Key, Row};
use crate::plotter::PlotterError;
use crate::words::Word;

/// Something that presses the game's keys.
pub trait Hands {
    /// Presses `keys` in order, rests for `then_wait_ms`, and returns when that is done.
    fn press(&mut self, keys: &[Key], then_wait_ms: u32) -> Result<(), PlayError>;
}

/// Something that sees the board, or someone who does.
pub trait Eyes {
    /// Says what became of `guess`, which was entered below the rows that are `known`.
    fn look(&mut self, known: &[Row], guess: Word) -> Result<Report, PlayError>;
}

/// What became of a guess.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Report {
    /// The game scored the row. Its word differs from the guess if a tap went astray.
    Scored(Row),
    /// The game does not know the word.
    Refused,
    /// A tap was missed, so the row was not scored.
    Missed,
    /// The colours of the row above were wrong, and are to be asked for again.
    Undo,
}

/// Eyes that work the colours out from an answer, which the solver never sees.
#[derive(Debug, Clone, Copy)]
pub struct KnownAnswer(pub Word);

impl Eyes for KnownAnswer {
    fn look(&mut self, _known: &[Row], guess: Word) -> Result<Report, PlayError> {
        Ok(Report::Scored(Row::scored(guess, self.0)))
    }
}

/// Something that happened in a game, for whoever shows it.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Event<'a> {
    /// This guess is about to be typed, in the row with this number from 1.
    Chose(usize, &'a Advice),
    /// The board now holds these rows.
    Board(&'a [Row]),
    /// The game refused this word. The row will be cleared, and another word chosen.
    Refused(Word),
    /// A tap of this word was missed. The row will be cleared, and the word typed again.
    Missed(Word),
    /// No word gives the colours that were reported, so they will be asked for again.
    Impossible(&'a Contradiction),
}

/// Why a game was not played to its end.
#[derive(Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum PlayError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Plotter(#[from] PlotterError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Impossible(#[from] Contradiction),

    #[error("taps keep being missed")]
    #[diagnostic(help(
        "the stylus touches but types nothing: ground its barrel, or raise dwell_ms\n\
         it does not reach the glass, or drags: try heights with `plotle pen down --height`\n\
         it moves the wrong way, or not at all: check model, reverse_pen and lift\n\
         it lands short of the keys or beyond them: check model and steps_per_mm"
    ))]
    TapsKeepMissing,

    #[error("{0}")]
    Abandoned(String),
}
