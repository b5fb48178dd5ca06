//! The few letters that a puzzle is spelt with.

use super::folded;

/// The `N` different letters of `text`, in either case and with any signs between them. `holder`
/// names their place in an error.
pub fn distinct_letters<const N: usize>(text: &str, holder: &str) -> Result<[char; N], String> {
    let letters: Vec<_> = folded(text).filter(|sign| sign.is_alphanumeric()).collect();
    if let Some(digit) = letters.iter().find(|letter| !letter.is_alphabetic()) {
        return Err(format!("{digit:?} is no letter"));
    }
    let count = letters.len();
    let letters: [char; N] = (letters.try_into())
        .map_err(|_| format!("the {holder} needs {N} letters, and this has {count}"))?;
    match (1..N).find(|&index| letters[..index].contains(&letters[index])) {
        Some(index) => Err(format!("the {holder} has {:?} twice", letters[index])),
        None => Ok(letters),
    }
}

/// Finds a letter's place among a few, by a table for the usual ones.
pub struct LetterIndex<'a> {
    letters: &'a [char],
    ascii: [Option<usize>; 128],
}

impl<'a> LetterIndex<'a> {
    pub fn new(letters: &'a [char]) -> Self {
        let place = |code| letters.iter().position(|&own| own as usize == code);
        Self { letters, ascii: std::array::from_fn(place) }
    }

    #[inline]
    pub fn of(&self, letter: char) -> Option<usize> {
        let search = || self.letters.iter().position(|&own| own == letter);
        self.ascii.get(letter as usize).copied().unwrap_or_else(search)
    }
}
