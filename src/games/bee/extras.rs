//! Words that a generated puzzle accepts without asking for them. Unlike its answers, they may
//! change from one release to the next.

use std::collections::BTreeSet;

use super::solver::is_fair;
use super::{LETTERS, SHORTEST_WORD};
use crate::words::english::{self, Entry, Trait};
use crate::words::polite::is_polite;

/// Any word of a dictionary this small will do. One that word games allow may be rarer.
const SMALL_DICTIONARY: u8 = 50;
const MIDDLING_DICTIONARY: u8 = 60;
/// As [`Entry::frequency`], for such a word that only a larger dictionary has, or none.
const IN_USE: f32 = 2.3;

/// In alphabetical order. None is an answer on any day, and none is rude.
pub fn english_extras<'a>() -> Vec<&'a str> {
    let fits = |word: &Entry<'_>| {
        word.text.len() >= SHORTEST_WORD && BTreeSet::from_iter(word.text.bytes()).len() <= LETTERS
    };
    let extras = english::all().filter(|word| is_known(word) && !is_fair(word));
    extras.filter(|word| fits(word) && is_polite(word.text)).map(|word| word.text).collect()
}

fn is_known(word: &Entry<'_>) -> bool {
    let is_current = word.size <= MIDDLING_DICTIONARY || word.frequency() >= IN_USE;
    word.size <= SMALL_DICTIONARY || (word.is(Trait::Playable) && is_current)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::offensive;

    #[test]
    fn everyday_words_are_extras_and_answers_rude_words_and_oddities_are_not() {
        let extras = english_extras();
        let is_extra = |word| extras.binary_search(&word).is_ok();
        for word in "taco tacos dumb intro teddy morph fairy yanked emoji selfie".split(' ') {
            assert!(is_extra(word), "{word}");
        }
        for word in
            "lemon moron nazi gipsy pinkoes frigged cretin aalii".split(' ').chain(offensive::all())
        {
            assert!(!is_extra(word), "{word}");
        }
    }
}
