use crate::games::wordle::Mode;
use crate::words::{MAX_LENGTH, Word};

/// What hard mode asks of the next guess. The last row implies all that came before it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Hints {
    /// The green letter in each place, or 0.
    pub(super) greens: [u16; MAX_LENGTH],
    /// Every letter that was lit, as often as it was, in descending order and then zeros.
    pub(super) lit: [u16; MAX_LENGTH],
}

impl Hints {
    /// After `guess` has got the colouring `code`.
    pub fn after(guess: Word, mut code: usize, mode: Mode) -> Self {
        let mut hints = Self::default();
        if mode == Mode::Normal {
            return hints;
        }
        for (place, &letter) in guess.units()[..guess.length()].iter().enumerate().rev() {
            hints.lit[place] = if code.is_multiple_of(3) { 0 } else { letter };
            hints.greens[place] = if code % 3 == 2 { letter } else { 0 };
            code /= 3;
        }
        hints.lit.sort_unstable_by(|a, b| b.cmp(a));
        hints
    }

    pub fn allow_all(&self) -> bool {
        self.lit[0] == 0
    }

    /// The two halves, each as one number.
    pub fn bits(&self) -> [u128; 2] {
        [self.greens, self.lit]
            .map(|units| units.iter().fold(0, |bits, &unit| bits << 16 | u128::from(unit)))
    }
}
