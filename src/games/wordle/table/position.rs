use super::{Code, Hints, RowIndex, Table};
use crate::games::wordle::Mode;

/// One node of a search.
#[derive(Clone, Copy)]
pub struct Position<'a, C> {
    pub table: &'a Table<'a, C>,
    /// The answers that fit, in ascending order, which is heaviest first where they have weights.
    pub set: &'a [RowIndex],
    pub hints: Hints,
    pub guesses_left: usize,
}

impl<'a, C: Code> Position<'a, C> {
    /// Where the guess in `column` leads, for one class of its split.
    pub fn after(&self, column: usize, (code, set): (usize, &'a [RowIndex]), mode: Mode) -> Self {
        let hints = Hints::after(self.table.word(column), code, mode);
        Self { table: self.table, set, hints, guesses_left: self.guesses_left.saturating_sub(1) }
    }
}
