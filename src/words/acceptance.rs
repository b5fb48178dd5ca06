//! How likely a game is to accept a word of general English.

use super::english::{Entry, Trait};

/// The terms of a logistic model. `docs/measurements.md` says how each game's were fitted.
pub struct Taste {
    /// For a word first met in a dictionary of size 40, 50, 60, 70, 80, and beyond.
    pub by_size: [f32; 6],
    pub per_written: f32,
    pub per_spoken: f32,
    /// For a rare word that is a name too, whose frequency is then the name's.
    pub name: f32,
    /// For one of up to four letters, which is often counted as an abbreviation.
    pub short: f32,
    pub traits: [(Trait, f32); 4],
}

impl Taste {
    /// The logarithm of the odds that the game accepts `word`.
    pub fn log_odds(&self, word: &Entry<'_>) -> f32 {
        let size = [40, 50, 60, 70, 80].into_iter().filter(|&size| word.size > size).count();
        let terms = [
            (word.is(Trait::Name) && word.size > 50, self.name),
            (word.text.len() <= 4, self.short),
        ];
        let terms =
            terms.into_iter().chain(self.traits.map(|(quality, term)| (word.is(quality), term)));
        self.by_size[size]
            + self.per_written * word.written
            + self.per_spoken * word.spoken
            + terms.map(|(applies, term)| f32::from(applies) * term).sum::<f32>()
    }
}
