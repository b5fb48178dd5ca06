use std::collections::BTreeMap;

use super::{Word, builtin};

/// The words that a game accepts, and how likely each is to be the secret.
#[derive(Debug, Clone)]
pub struct Lexicon {
    /// Sorted by word. A weight of zero marks a word that can only be a guess.
    entries: Vec<(Word, f32)>,
}

impl Lexicon {
    /// The 14,855 words that Wordle accepts. Any can be the secret, and familiar ones are likelier.
    pub fn builtin() -> Self {
        Self { entries: builtin::weighted_words() }
    }

    /// A game with lists of its own; `None` stands for the built-in one.
    ///
    /// Listed `answers` are equally likely, and are accepted as guesses too.
    pub fn new(answers: Option<&[Word]>, guesses: Option<&[Word]>) -> Self {
        let builtin = Self::builtin();
        let mut entries: BTreeMap<Word, f32> = match guesses {
            Some(words) => words
                .iter()
                .map(|&word| (word, builtin.weight(word).unwrap_or(builtin::OBSCURE)))
                .collect(),
            None => builtin.entries.into_iter().collect(),
        };
        if let Some(answers) = answers {
            entries.values_mut().for_each(|weight| *weight = 0.0);
            entries.extend(answers.iter().map(|&word| (word, builtin::LIKELY)));
        }
        Self { entries: entries.into_iter().collect() }
    }

    /// Whether the game takes `word` as a guess.
    pub fn accepts(&self, word: Word) -> bool {
        self.weight(word).is_some()
    }

    /// Whether `word` can be the secret.
    pub fn can_be_answer(&self, word: Word) -> bool {
        self.weight(word).is_some_and(|weight| weight > 0.0)
    }

    /// Every accepted word, in alphabetical order.
    pub(crate) fn guesses(&self) -> impl Iterator<Item = Word> + '_ {
        self.entries.iter().map(|&(word, _)| word)
    }

    /// Every possible secret with its weight, in alphabetical order.
    pub(crate) fn answers(&self) -> impl Iterator<Item = (Word, f32)> + '_ {
        self.entries.iter().copied().filter(|&(_, weight)| weight > 0.0)
    }

    /// One of the likeliest secrets that `allowed` lets through.
    pub(crate) fn random_answer(
        &self,
        random: &mut fastrand::Rng,
        allowed: impl Fn(Word) -> bool,
    ) -> Option<Word> {
        let mut choices: Vec<_> = self.answers().filter(|&(word, _)| allowed(word)).collect();
        let heaviest = choices.iter().map(|&(_, weight)| weight).reduce(f32::max)?;
        choices.retain(|&(_, weight)| weight == heaviest);
        // Drawn as a u32, so that a seed gives the same word on every platform.
        Some(choices[random.u32(..choices.len() as u32) as usize].0)
    }

    fn weight(&self, word: Word) -> Option<f32> {
        let index = self.entries.binary_search_by_key(&word, |&(word, _)| word).ok()?;
        Some(self.entries[index].1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{word, words};

    #[test]
    fn listed_answers_are_the_only_secrets_and_are_accepted() {
        let lexicon = Lexicon::new(Some(&words("zzzzz crane")), None);
        assert!(lexicon.accepts(word("zzzzz")) && lexicon.accepts(word("slate")));
        assert!(lexicon.can_be_answer(word("zzzzz")) && !lexicon.can_be_answer(word("slate")));
    }

    #[test]
    fn with_guesses_alone_each_can_be_the_secret() {
        let lexicon = Lexicon::new(None, Some(&words("zzzzz crane crane")));
        let answers: Vec<_> = lexicon.answers().map(|(word, _)| word).collect();
        assert_eq!(answers, words("crane zzzzz"));
        assert!(!lexicon.accepts(word("slate")));
    }
}
