//! What a sighted player needs of its hands, whether they are a plotter's or a browser's.

use super::rows::BoardWatcher;
use crate::engine::watcher::Occluder;
use crate::engine::{Hands, Notice, Notify, PlayError};
use crate::screen::Key;

/// The row that is being typed in.
#[derive(Debug, Default)]
pub struct OpenRow {
    /// From the top, which is 0.
    pub index: usize,
    /// Its letters, with `?` for one that could not be told.
    pub typed: String,
}

impl OpenRow {
    pub fn length(&self) -> usize {
        self.typed.chars().count()
    }
}

pub trait Pointer: Hands + Occluder {
    /// Whether every press lands where it is aimed, and shows at once.
    fn is_exact(&self) -> bool {
        false
    }

    /// Is called before each look at the whole board.
    fn get_ready(&mut self, watcher: &mut BoardWatcher<'_>) -> Result<(), PlayError>;

    /// Presses the way on of a screen that hides the board before the game. Gives whether another
    /// look is worth while.
    fn uncover(&mut self, _: &mut BoardWatcher<'_>, _: Notify<'_>) -> Result<bool, PlayError> {
        Ok(false)
    }

    /// What has been typed, if the game shows that elsewhere than in the open row.
    fn typed_elsewhere(&mut self) -> Result<Option<String>, PlayError> {
        Ok(None)
    }

    /// Whether the game has come to say in words that it is won.
    fn is_cheered(&mut self) -> Result<bool, PlayError> {
        Ok(false)
    }

    /// Is told what `keys` made of the open row, before the aim is next checked. Gives whether it has
    /// another way to press those that did nothing.
    fn note_edit(&mut self, before: &str, keys: &[Key], after: &str) -> bool;

    /// Is told whether the game answered to Enter.
    fn note_entry(&mut self, _was_felt: bool) {}

    /// Makes sure of where the keys are. It may type or delete letters to do so.
    fn check_aim(
        &mut self,
        watcher: &mut BoardWatcher<'_>,
        row: &mut OpenRow,
        observe: &mut dyn FnMut(Notice<'_>),
    ) -> Result<(), PlayError>;

    /// Enters the word in the open row.
    fn submit(&mut self) -> Result<(), PlayError> {
        self.press(&[Key::Enter], 0)
    }

    /// Is told that a word which is likely to be the last has been taken, while its tiles turn.
    fn expect_the_end(&mut self) -> Result<(), PlayError> {
        Ok(())
    }

    /// How often Enter is pressed before a word counts as refused.
    fn enter_tries(&self, has_missed: bool) -> usize;

    /// Puts right what caused `error` if it can, or else gives the error to report.
    fn recover(&mut self, error: PlayError) -> Result<(), PlayError> {
        Err(error)
    }
}
