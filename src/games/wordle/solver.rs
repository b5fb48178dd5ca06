use serde::Serialize;

use super::{Contradiction, MAX_GUESSES, Mode, Row, ranking};
use crate::words::{Lexicon, Word};

/// Chooses the guess that tells most about the secret, weighing that against winning at once.
///
/// ```
/// use plotle::games::wordle::{Mode, Solver};
/// use plotle::words::Lexicon;
///
/// let solver = Solver::new(Lexicon::builtin(), Mode::Normal);
/// let advice = solver.advise(&["crane:gggbg".parse()?])?;
/// assert!(advice.candidates.contains(&"crate".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Solver {
    lexicon: Lexicon,
    mode: Mode,
    opener: Option<Word>,
    refused: Vec<Word>,
}

/// A guess, and the grounds for it.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// The word to play.
    pub guess: Word,
    /// The information that its colours are expected to give. Each bit halves the field.
    pub bits: f32,
    /// The chance that it is the answer.
    pub win_chance: f32,
    /// Every word that still fits, likeliest first.
    pub candidates: Vec<Word>,
}

impl Solver {
    /// A solver for the game with these words and rules.
    pub fn new(lexicon: Lexicon, mode: Mode) -> Self {
        Self { lexicon, mode, opener: None, refused: Vec::new() }
    }

    /// Opens every game with `word`, provided that the game accepts it.
    pub fn with_opener(self, word: Word) -> Self {
        Self { opener: Some(word), ..self }
    }

    /// Notes that the game does not know `word`, so it is neither a guess nor the answer.
    pub fn exclude(&mut self, word: Word) {
        self.refused.push(word);
    }

    /// The words in play.
    pub fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    /// The rules in force.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The best guess after `rows`.
    pub fn advise(&self, rows: &[Row]) -> Result<Advice, Contradiction> {
        let candidates = self.candidates(rows)?;
        let guesses_left = MAX_GUESSES.saturating_sub(rows.len());
        let guesses = self.guesses_to_consider(rows, &candidates);
        let rating = ranking::best(&guesses, &candidates, guesses_left)
            .expect("a candidate is always a legal guess");
        Ok(Advice {
            guess: rating.word,
            bits: rating.bits,
            win_chance: rating.win_chance,
            candidates: candidates.into_iter().map(|(word, _)| word).collect(),
        })
    }

    /// Checks that some word fits `rows`, without the cost of choosing a guess.
    pub fn check(&self, rows: &[Row]) -> Result<(), Contradiction> {
        self.candidates(rows).map(drop)
    }

    /// The words that fit, likeliest first. There is at least one.
    fn candidates(&self, rows: &[Row]) -> Result<Vec<(Word, f32)>, Contradiction> {
        let answers = || self.lexicon.answers().filter(|(word, _)| !self.refused.contains(word));
        let mut fitting: Vec<_> =
            answers().filter(|&(word, _)| rows.iter().all(|row| row.fits(word))).collect();
        if fitting.is_empty() {
            return Err(Contradiction::explain(rows, answers()));
        }
        fitting.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(fitting)
    }

    fn guesses_to_consider(&self, rows: &[Row], candidates: &[(Word, f32)]) -> Vec<Word> {
        let playable = |word: &Word| !self.refused.contains(word) && self.mode.allows(*word, rows);
        let opener = self.opener.filter(|word| playable(word) && self.lexicon.accepts(*word));
        match (opener, rows, candidates) {
            (Some(opener), [], _) => vec![opener],
            (_, _, [(likeliest, _)] | [(likeliest, _), _]) => vec![*likeliest],
            _ => self.lexicon.guesses().filter(playable).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;
    use crate::games::wordle::Marks;
    use crate::testing::{rows, seeded, word, words};

    fn solver(answers: &str, mode: Mode) -> Solver {
        Solver::new(Lexicon::new(Some(&words(answers)), None), mode)
    }

    #[test]
    fn a_letter_that_is_both_green_and_grey_rules_out_only_further_copies() {
        let advice = solver("happy puppy sappy poppy", Mode::Normal).advise(&rows("poppy:bbggg"));
        assert_eq!(advice.unwrap().candidates, words("happy sappy"));
    }

    #[test]
    fn an_obscure_word_stays_a_candidate_but_comes_last() {
        let solver = Solver::new(Lexicon::builtin(), Mode::Normal);
        let candidates = solver.advise(&rows("fuzzy:bgggg")).unwrap().candidates;
        let place = |text| candidates.iter().position(|&w| w == word(text)).unwrap();
        assert!(place("muzzy") < place("huzzy"));
    }

    #[test]
    fn a_family_of_look_alikes_is_told_apart_in_one_guess() {
        let family = "batch hatch match patch";
        let guess = solver(family, Mode::Normal).advise(&rows("latch:bgggg")).unwrap().guess;
        let colourings: HashSet<_> =
            words(family).into_iter().map(|answer| Marks::score(guess, answer)).collect();
        assert_eq!(colourings.len(), 4);
    }

    #[test]
    fn a_refused_word_is_neither_played_nor_expected() {
        let mut solver = solver("batch hatch", Mode::Normal).with_opener(word("batch"));
        assert_eq!(solver.advise(&[]).unwrap().guess, word("batch"));
        solver.exclude(word("batch"));
        assert_eq!(solver.advise(&[]).unwrap().candidates, words("hatch"));
        assert_eq!(solver.advise(&[]).unwrap().guess, word("hatch"));
        solver.exclude(word("hatch"));
        assert!(solver.advise(&[]).is_err());
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn it_never_loses_sight_of_the_answer_or_breaks_hard_mode(
            list in prop::collection::vec("[a-e]{5}", 1..60),
            pick: prop::sample::Index,
        ) {
            let list = words(&list.join(" "));
            let answer = *pick.get(&list);
            let solver = Solver::new(Lexicon::new(None, Some(&list)), Mode::Hard);
            let mut played: Vec<Row> = Vec::new();
            while !played.last().is_some_and(|row| row.is_win()) {
                let advice = solver.advise(&played).unwrap();
                prop_assert!(advice.candidates.contains(&answer));
                prop_assert!(Mode::Hard.allows(advice.guess, &played));
                prop_assert!(played.iter().all(|row| row.word != advice.guess));
                played.push(Row::scored(advice.guess, answer));
            }
        }
    }
}
