//! The words that a game of free spelling draws on.

use super::english::{self, Entry, Reach};
use super::{Dictionary, LetterIndex};

#[derive(Debug, Default)]
pub enum Vocabulary {
    /// General English, of which a game takes only a part.
    #[default]
    English,
    /// Just the words that count.
    Listed(Dictionary),
}

impl Vocabulary {
    /// The words of `letters` in which each letter is followed only as `may_follow` allows, in
    /// alphabetical order. `reach` bears only on general English, and only its words come rated.
    pub fn spelt_with(
        &self,
        letters: &[char],
        may_follow: impl Fn(char, char) -> bool,
        reach: Reach,
    ) -> Vec<Entry<'_>> {
        let Self::Listed(dictionary) = self else {
            return english::spelt_with(letters, may_follow, reach);
        };
        let places = LetterIndex::new(letters);
        let follows: Vec<Vec<_>> =
            letters.iter().map(|&a| letters.iter().map(|&b| may_follow(a, b)).collect()).collect();
        let fits = |word: &&str| {
            let step = |last: Option<usize>, letter| {
                places
                    .of(letter)
                    .filter(|&next| last.is_none_or(|last| follows[last][next]))
                    .map(Some)
            };
            word.chars().try_fold(None, step).is_some()
        };
        let mut words: Vec<_> = dictionary.words().filter(fits).collect();
        // Most lists are nearly in order, which this sort gains by.
        words.sort();
        words.dedup();
        words.into_iter().map(Entry::unrated).collect()
    }
}
