use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::{LENGTH, MAX_LENGTH, MIN_LENGTH, Word, builtin};

/// The words that a game accepts, and how likely each is to be the secret.
#[derive(Debug, Clone)]
pub struct Lexicon {
    /// Sorted by word.
    pub(super) entries: Vec<Entry>,
    /// Whether nobody has chosen these words, so that a board of another width may have others.
    is_default: bool,
    /// The earlier answers that the weights allow for.
    pub(crate) known_days: usize,
}

#[derive(Debug, Clone, Copy)]
pub struct Entry {
    pub word: Word,
    /// Zero marks a word that can only be a guess.
    pub weight: f32,
    /// Whether it is one of the usual answers.
    pub is_listed: bool,
}

impl Lexicon {
    /// The 14,855 words that Wordle accepts. Any can be the secret, and familiar ones are likelier.
    pub fn builtin() -> Self {
        Self { entries: builtin::entries(), is_default: true, known_days: 0 }
    }

    /// The built-in words of this length. There are none unless it is from four to eight.
    pub fn english(length: usize) -> Option<Self> {
        Some(Self { is_default: false, ..Self::shared(length)?.clone() })
    }

    fn shared(length: usize) -> Option<&'static Self> {
        static ALL: [OnceLock<Lexicon>; MAX_LENGTH - MIN_LENGTH + 1] =
            [const { OnceLock::new() }; _];
        Some(ALL.get(length.checked_sub(MIN_LENGTH)?)?.get_or_init(|| match length {
            LENGTH => Self::builtin(),
            _ => Self { entries: builtin::of_length(length), is_default: true, known_days: 0 },
        }))
    }

    /// The words for a board that is this wide. There are none if the user has chosen others.
    pub(crate) fn for_length(&self, length: usize) -> Option<&Self> {
        match length == self.word_length() {
            true => Some(self),
            false => Self::shared(length).filter(|_| self.is_default),
        }
    }

    /// A game with lists of its own.
    ///
    /// `answers` are equally likely, and are accepted as guesses too. Without them, any of
    /// `guesses` can be the secret. Without `guesses`, the built-in words are accepted if the
    /// answers are mostly among them. Words that are not as long as the first are left out.
    pub fn new(answers: Option<&[Word]>, guesses: Option<&[Word]>) -> Self {
        let Some(first) = answers.into_iter().chain(guesses).flatten().next() else {
            return Self::builtin();
        };
        let builtin = Self::shared(first.length()).expect("every word's length has its English");
        // Another language shares a few spellings with English, whose weights would mislead.
        let is_english = |words: &[Word]| {
            2 * words.iter().filter(|&&word| builtin.accepts(word)).count() >= words.len()
        };
        let usual = |word| Entry { word, weight: 1.0, is_listed: true };
        let weighed = |word| {
            builtin.entry(word).unwrap_or(Entry {
                word,
                weight: builtin::OBSCURE,
                is_listed: false,
            })
        };
        let mut entries: Vec<_> = match guesses {
            Some(words) if is_english(words) => words.iter().copied().map(weighed).collect(),
            Some(words) => words.iter().copied().map(usual).collect(),
            None if answers.is_none_or(is_english) => builtin.entries.clone(),
            None => Vec::new(),
        };
        if let Some(answers) = answers {
            let guesses =
                entries.into_iter().map(|entry| Entry { weight: 0.0, is_listed: false, ..entry });
            entries = answers.iter().copied().map(usual).chain(guesses).collect();
        }
        let length = entries.first().map(|entry| entry.word.length());
        entries.retain(|entry| Some(entry.word.length()) == length);
        entries.sort_by_key(|entry| entry.word);
        entries.dedup_by_key(|entry| entry.word);
        Self { entries, is_default: false, known_days: 0 }
    }

    /// The letters in each word.
    pub fn word_length(&self) -> usize {
        self.entries.first().map_or(LENGTH, |entry| entry.word.length())
    }

    /// Every letter that its words have, in order.
    pub(crate) fn alphabet(&self) -> Vec<char> {
        let (mut plain, mut others) = ([false; 128], BTreeSet::new());
        for letter in self.guesses().flat_map(Word::letters) {
            match plain.get_mut(letter as usize) {
                Some(is_used) => *is_used = true,
                None => drop(others.insert(letter)),
            }
        }
        (0..128)
            .filter(|&code| plain[usize::from(code)])
            .map(|it: u8| it.into())
            .chain(others)
            .collect()
    }

    /// Whether a game with a short list is likely to know `word`.
    pub(crate) fn is_familiar(&self, word: Word) -> bool {
        self.entry(word).is_some_and(|entry| entry.is_listed)
    }

    /// Leaves out the words that are not `wanted`, and gives them.
    pub(crate) fn keep(&mut self, wanted: impl Fn(Word) -> bool) -> Vec<Word> {
        self.entries.extract_if(.., |entry| !wanted(entry.word)).map(|entry| entry.word).collect()
    }

    /// Whether the game takes `word` as a guess.
    pub fn accepts(&self, word: Word) -> bool {
        self.entry(word).is_some()
    }

    /// Whether `word` can be the secret.
    pub fn can_be_answer(&self, word: Word) -> bool {
        self.entry(word).is_some_and(|entry| entry.weight > 0.0)
    }

    /// Every accepted word, in alphabetical order.
    pub(crate) fn guesses(&self) -> impl Iterator<Item = Word> + '_ {
        self.entries.iter().map(|entry| entry.word)
    }

    /// Every possible secret with its weight, in alphabetical order.
    pub(crate) fn answers(&self) -> impl Iterator<Item = (Word, f32)> + Clone + '_ {
        self.entries
            .iter()
            .filter(|entry| entry.weight > 0.0)
            .map(|entry| (entry.word, entry.weight))
    }

    /// The usual answers: those of a list, or for the built-in words the original game's.
    pub(crate) fn listed_answers(&self) -> impl Iterator<Item = Word> + '_ {
        self.entries.iter().filter(|entry| entry.is_listed).map(|entry| entry.word)
    }

    /// A secret that `allowed` lets through, and a usual and inoffensive answer if it can be.
    pub(crate) fn random_answer(
        &self,
        random: &mut fastrand::Rng,
        allowed: impl Fn(Word) -> bool,
    ) -> Option<Word> {
        let mut choices: Vec<_> = self.listed_answers().filter(|&word| allowed(word)).collect();
        if choices.is_empty() {
            choices.extend(self.answers().map(|(word, _)| word).filter(|&word| allowed(word)));
        }
        // Drawn as a u32, so that a seed gives the same word on every platform.
        let drawn = (!choices.is_empty()).then(|| random.u32(..choices.len() as u32) as usize)?;
        choices.rotate_left(drawn);
        choices.into_iter().min_by_key(|word| word.is_offensive())
    }

    pub(super) fn entry(&self, word: Word) -> Option<Entry> {
        Some(self.entries[self.entries.binary_search_by_key(&word, |entry| entry.word).ok()?])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dev::testing::{word, words};

    #[test]
    fn listed_answers_are_the_only_secrets_and_are_accepted() {
        let lexicon = Lexicon::new(Some(&words("zzzzz crane")), None);
        assert!(lexicon.accepts(word("zzzzz")) && lexicon.accepts(word("slate")));
        assert!(lexicon.can_be_answer(word("zzzzz")) && !lexicon.can_be_answer(word("slate")));
    }

    #[test]
    fn english_of_each_length_is_built_in_and_a_default_takes_the_boards() {
        for (usual, odd) in [
            ("hope", "adze"),
            ("garden", "zeugma"),
            ("kitchen", "syringa"),
            ("mountain", "quagmire"),
        ] {
            let english = Lexicon::english(usual.len()).unwrap();
            let weight = |text| english.entry(word(text)).unwrap().weight;
            assert!(weight(usual) > weight(odd), "{usual}");
            assert!(english.for_length(LENGTH).is_none());
            assert!(Lexicon::builtin().for_length(usual.len()).unwrap().is_familiar(word(usual)));
        }
        assert!(Lexicon::english(3).is_none() && Lexicon::english(9).is_none());
        assert!(Lexicon::new(Some(&words("garden")), None).accepts(word("window")));
    }

    #[test]
    fn a_random_word_is_inoffensive() {
        let lexicon = Lexicon::new(Some(&words("bitch crane prick")), None);
        let draw = |seed| lexicon.random_answer(&mut fastrand::Rng::with_seed(seed), |_| true);
        assert!((0..20).all(|seed| draw(seed) == Some(word("crane"))));
    }

    #[test]
    fn with_guesses_alone_each_can_be_the_secret() {
        let lexicon = Lexicon::new(None, Some(&words("zzzzz crane crane")));
        let answers: Vec<_> = lexicon.answers().map(|(word, _)| word).collect();
        assert_eq!(answers, words("crane zzzzz"));
        assert!(!lexicon.accepts(word("slate")));
    }

    #[test]
    fn another_language_gets_neither_english_words_nor_their_weights() {
        let spanish = words("señor árbol perro gatos radio");
        for lexicon in [Lexicon::new(Some(&spanish), None), Lexicon::new(None, Some(&spanish))] {
            assert_eq!(lexicon.guesses().count(), 5);
            assert!(lexicon.answers().all(|(_, weight)| weight == 1.0));
        }
    }
}
