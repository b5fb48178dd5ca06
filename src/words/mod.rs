//! Words, the lists that hold them, and how likely each is to be an answer.

mod acceptance;
mod builtin;
mod dates;
mod dictionary;
pub(crate) mod english;
mod history;
pub(crate) mod informal;
mod letters;
mod lexicon;
pub(crate) mod list;
pub(crate) mod offensive;
pub(crate) mod polite;
mod spelling;
mod vocabulary;
mod word;

pub(crate) use acceptance::Taste;
pub(crate) use dictionary::Dictionary;
pub(crate) use letters::{LetterIndex, distinct_letters};
pub use lexicon::Lexicon;
pub(crate) use spelling::{Spelling, without_accents};
pub(crate) use vocabulary::Vocabulary;
pub(crate) use word::{LENGTH, MAX_LENGTH, MIN_LENGTH, capital, folded};
pub use word::{ParseWordError, Word};
