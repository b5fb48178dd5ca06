use super::{Event, PlayError, Report};
use crate::games::wordle::Row;
use crate::words::Word;

/// What a [`Player`](super::Player) does. It is no part of the interface.
pub trait Moves {
    /// The rows that the board shows at the start, if this player can see them.
    #[doc(hidden)]
    fn survey(&mut self) -> Result<Option<Vec<Row>>, PlayError> {
        Ok(None)
    }

    /// Types `guess` below the rows that are `known`, and presses Enter.
    #[doc(hidden)]
    fn enter(
        &mut self,
        known: &[Row],
        guess: Word,
        needs_clearing: bool,
        observe: &mut dyn FnMut(Event<'_>),
    ) -> Result<(), PlayError>;

    /// Says what became of `guess`.
    #[doc(hidden)]
    fn look(
        &mut self,
        known: &[Row],
        guess: Word,
        observe: &mut dyn FnMut(Event<'_>),
    ) -> Result<Report, PlayError>;
}
