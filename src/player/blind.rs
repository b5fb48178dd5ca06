use super::{Event, Eyes, Hands, PlayError, Player, Report};
use crate::games::wordle::{Key, REVEAL_MS, Row};
use crate::words::Word;

/// The reveal, and a margin for a tablet that is slow to draw it.
const WAIT_AFTER_ENTER_MS: u32 = REVEAL_MS + 200;

/// Types each word without looking, and then asks what became of it.
pub struct Blind<'a> {
    hands: &'a mut dyn Hands,
    eyes: &'a mut dyn Eyes,
}

impl<'a> Blind<'a> {
    /// A player who presses keys with `hands`, and is told the colours by `eyes`.
    pub fn new(hands: &'a mut dyn Hands, eyes: &'a mut dyn Eyes) -> Self {
        Self { hands, eyes }
    }
}

impl Player for Blind<'_> {
    fn enter(
        &mut self,
        _known: &[Row],
        guess: Word,
        needs_clearing: bool,
        _: &mut dyn FnMut(Event<'_>),
    ) -> Result<(), PlayError> {
        let clearing = if needs_clearing { &Key::TO_CLEAR[..] } else { &[] };
        self.hands.press(&[clearing, &Key::to_enter(guess)].concat(), WAIT_AFTER_ENTER_MS)
    }

    fn look(
        &mut self,
        known: &[Row],
        guess: Word,
        _: &mut dyn FnMut(Event<'_>),
    ) -> Result<Report, PlayError> {
        self.eyes.look(known, guess)
    }
}
