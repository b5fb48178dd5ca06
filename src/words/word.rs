use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};
use thiserror::Error;

/// The letters in a word.
pub const LENGTH: usize = 5;

/// Five letters from a to z. It is parsed in either case, and shown in lower case.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word([u8; LENGTH]);

impl Word {
    /// The letters, in lower case.
    pub fn letters(self) -> impl Iterator<Item = char> {
        self.0.into_iter().map(char::from)
    }

    pub(crate) fn bytes(self) -> [u8; LENGTH] {
        self.0
    }

    /// The word in capitals, as the game shows it.
    pub(crate) fn capitals(self) -> String {
        self.to_string().to_ascii_uppercase()
    }
}

/// Text that is not a [`Word`].
#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[error("{0:?} is not five letters from a to z")]
pub struct ParseWordError(String);

impl FromStr for Word {
    type Err = ParseWordError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const QUOTED_CHARACTERS: usize = 40;
        <[u8; LENGTH]>::try_from(text.trim().as_bytes())
            .ok()
            .filter(|bytes| bytes.iter().all(u8::is_ascii_alphabetic))
            .map(|bytes| Self(bytes.map(|byte| byte.to_ascii_lowercase())))
            .ok_or_else(|| ParseWordError(text.chars().take(QUOTED_CHARACTERS).collect()))
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.letters().collect::<String>())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_surrounding_space_do_not_matter() {
        assert_eq!(" CrAnE ".parse::<Word>().unwrap().to_string(), "crane");
    }

    #[test]
    fn only_five_plain_letters_are_a_word() {
        for text in ["", "cran", "cranes", "cr4ne", "café", "crème"] {
            assert!(text.parse::<Word>().is_err(), "{text}");
        }
    }
}
