//! Words, the lists that hold them, and how likely each is to be an answer.

mod builtin;
mod dates;
mod history;
mod lexicon;
pub(crate) mod list;
mod word;

pub use lexicon::Lexicon;
pub(crate) use word::{LENGTH, MAX_LENGTH, MIN_LENGTH, capital, folded};
pub use word::{ParseWordError, Word};
