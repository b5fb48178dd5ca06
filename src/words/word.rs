use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use thiserror::Error;
use unicode_normalization::UnicodeNormalization;

/// The letters in a word of Wordle itself.
pub const LENGTH: usize = 5;
pub const MIN_LENGTH: usize = 4;
pub const MAX_LENGTH: usize = 8;

/// Greek and Hebrew letters, and their forms at the end of a word. Games take each pair for one.
const FINAL_FORMS: [(char, char); 6] =
    [('σ', 'ς'), ('כ', 'ך'), ('מ', 'ם'), ('נ', 'ן'), ('פ', 'ף'), ('צ', 'ץ')];

/// Four to eight letters of any alphabet. It is parsed in either case, and shown in lower case.
///
/// Accents are part of a letter, so `n` and `ñ` differ.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word([u16; MAX_LENGTH]);

impl Word {
    /// The letters, in lower case.
    pub fn letters(self) -> impl Iterator<Item = char> + Clone {
        self.0
            .into_iter()
            .take_while(|&unit| unit != 0)
            .filter_map(|unit| char::from_u32(unit.into()))
    }

    /// The number of letters.
    pub fn length(self) -> usize {
        self.0.iter().filter(|&&unit| unit != 0).count()
    }

    pub(crate) fn repeats_a_letter(self) -> bool {
        (1..self.length()).any(|place| self.0[..place].contains(&self.0[place]))
    }

    /// Each letter's code point, and then zeros.
    pub(crate) fn units(self) -> [u16; MAX_LENGTH] {
        self.0
    }

    /// The code point of each of its letters, once.
    pub(crate) fn distinct_units(self) -> impl Iterator<Item = u16> {
        let is_first = move |&place: &usize| !self.0[..place].contains(&self.0[place]);
        (0..self.length()).filter(is_first).map(move |place| self.0[place])
    }

    /// The word in capitals, for people to read, and so [masked](Self::masked) if it offends.
    pub(crate) fn capitals(self) -> String {
        self.masked().chars().map(capital).collect()
    }
}

/// A letter whose capital is two, such as `ß`, stays as it is, so that it fills one tile.
pub fn capital(letter: char) -> char {
    let mut capitals = letter.to_uppercase();
    if capitals.len() == 1 { capitals.next().unwrap_or(letter) } else { letter }
}

/// The letters of `text` in lower case, each accent joined to its letter however it was typed.
pub fn folded(text: &str) -> impl Iterator<Item = char> {
    let usual = |letter| FINAL_FORMS.iter().find(|it| it.1 == letter).map_or(letter, |it| it.0);
    text.chars().map(narrowed).nfc().filter_map(|it| it.to_lowercase().next()).map(usual)
}

/// Keyboards for Chinese and Japanese type ASCII in wide forms. Unicode's own folding of those would
/// also join Korean letters into syllables.
fn narrowed(sign: char) -> char {
    match u32::from(sign) {
        code @ 0xff01..=0xff5e => char::from((code - 0xfee0) as u8),
        _ => sign,
    }
}

/// Text that is not a [`Word`].
#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[error("{0:?} is not a word of {MIN_LENGTH} to {MAX_LENGTH} letters")]
pub struct ParseWordError(String);

impl FromStr for Word {
    type Err = ParseWordError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const QUOTED_CHARACTERS: usize = 40;
        let word = match text.trim() {
            ascii if ascii.is_ascii() => of_letters(ascii.chars().map(|c| c.to_ascii_lowercase())),
            other => of_letters(folded(other)),
        };
        word.ok_or_else(|| ParseWordError(text.chars().take(QUOTED_CHARACTERS).collect()))
    }
}

fn of_letters(letters: impl Iterator<Item = char>) -> Option<Word> {
    let mut units = [0; MAX_LENGTH];
    for (place, letter) in letters.enumerate() {
        *units.get_mut(place)? = u16::try_from(letter).ok().filter(|_| letter.is_alphabetic())?;
    }
    (units[MIN_LENGTH - 1] != 0).then_some(Word(units))
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text: String = self.letters().collect();
        if let Some(&(_, last)) = FINAL_FORMS.iter().find(|it| text.ends_with(it.0)) {
            text.pop();
            text.push(last);
        }
        f.pad(&text)
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Word {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Word {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dev::testing::word;

    #[test]
    fn case_space_and_the_way_an_accent_was_typed_do_not_matter() {
        for (typed, shown) in [
            (" CrAnE ", "crane"),
            ("SEN\u{303}OR", "señor"),
            ("GRÖẞE", "größe"),
            ("Ｃｒａｎｅ", "crane"),
            ("ΛΟΓΟΣ", "λογος"),
        ] {
            assert_eq!((word(typed), word(typed).length()), (word(shown), 5));
            assert_eq!(word(typed).to_string(), shown);
        }
        assert_eq!(word("größe").capitals(), "GRÖßE");
    }

    #[test]
    fn only_four_to_eight_letters_are_a_word() {
        for text in ["", "åså", "crocodile", "cr4ne", "can't", "cr ane", "🟩🟩🟩🟩🟩"] {
            assert!(text.parse::<Word>().is_err(), "{text}");
        }
    }
}
