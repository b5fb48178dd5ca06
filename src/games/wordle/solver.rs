use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::everyday::{Situation, Verdict};
use super::meaning::Meaning;
use super::{Contradiction, MAX_GUESSES, Marks, Mode, Row, Strategy};
use crate::support::phrases;
use crate::words::{Lexicon, Word};

/// The guesses that an [`Advice`] gives besides its own.
const ALTERNATIVES: usize = 4;

/// Chooses the guess that should win soonest, among those that can still reach every word in time.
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
    strategy: Option<Arc<Strategy>>,
    refused: Vec<Word>,
    max_guesses: usize,
    /// The ways to take a board that was seen, of which the first is believed.
    meanings: Vec<Meaning>,
}

/// The best guess, and the grounds for it.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// The guess to play.
    #[serde(flatten)]
    pub choice: Choice,
    /// Whether that is the guess of a [`Strategy`].
    pub follows_strategy: bool,
    /// The next best few.
    pub alternatives: Vec<Choice>,
    /// Every word that still fits, likeliest first.
    pub candidates: Vec<Word>,
}

/// A guess, and what to expect of it.
#[derive(Debug, Clone, Copy, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The word.
    pub guess: Word,
    /// How many guesses the game should take from here, with this one.
    pub expected_guesses: f32,
    /// The chance that it is the answer.
    pub win_chance: f32,
    /// The information that its colours are expected to give. Each bit halves the field.
    pub bits: f32,
    /// How many words may be out of reach after it; 0 is a proof that none is. It is `None` where
    /// this was not worked out.
    pub words_at_risk: Option<usize>,
}

impl Advice {
    /// The grounds for the guess, as a phrase.
    pub(crate) fn why(&self) -> String {
        let Choice { expected_guesses, win_chance, words_at_risk, .. } = self.choice;
        let outlook = format!("about {expected_guesses:.2} guesses to go");
        let why = match win_chance * 100.0 {
            _ if self.follows_strategy => return "the strategy's tree has it".into(),
            _ if self.candidates.len() == 1 => "the only word that fits".into(),
            0.0 => format!("cannot be the answer, but leaves {outlook}"),
            ..1.0 => outlook,
            99.0.. => "almost surely the answer".into(),
            percent => format!("{percent:.0} % likely to win now, with {outlook}"),
        };
        match words_at_risk {
            Some(words @ 1..) => {
                format!(
                    "{why}; {} may take more guesses than are left",
                    phrases::count(words, "word", "words")
                )
            }
            _ => why,
        }
    }
}

impl Choice {
    fn new(
        Verdict { guess, expected_guesses, words_at_risk }: Verdict,
        candidates: &[(Word, f32)],
    ) -> Self {
        let total: f32 = candidates.iter().map(|candidate| candidate.1).sum();
        let mut chances = FxHashMap::default();
        for &(word, weight) in candidates {
            *chances.entry(Marks::score(guess, word)).or_insert(0.0) += weight / total;
        }
        Self {
            guess,
            expected_guesses,
            win_chance: chances.get(&Marks::score(guess, guess)).copied().unwrap_or(0.0),
            bits: chances
                .values()
                .map(|&chance: &f32| -chance * chance.log2())
                .sum::<f32>()
                .max(0.0),
            words_at_risk,
        }
    }
}

impl Solver {
    /// A solver for the game with these words and rules.
    pub fn new(lexicon: Lexicon, mode: Mode) -> Self {
        let (opener, strategy, refused, meanings) = Default::default();
        Self { lexicon, mode, opener, strategy, refused, max_guesses: MAX_GUESSES, meanings }
    }

    /// Opens every game with `word`, provided that the game accepts it.
    pub fn with_opener(self, word: Word) -> Self {
        Self { opener: Some(word), ..self }
    }

    /// Follows `strategy` for as long as the game stays in it, and its guesses are legal.
    pub fn with_strategy(self, strategy: Strategy) -> Self {
        Self { strategy: Some(Arc::new(strategy)), ..self }
    }

    /// For a game whose earlier answers were `history`. See [`Lexicon::after`].
    pub fn after(self, history: &[Word]) -> Self {
        Self { lexicon: self.lexicon.after(history), ..self }
    }

    /// Notes that the game does not know `word`, so it is neither a guess nor the answer.
    pub fn exclude(&mut self, word: Word) {
        self.refused.push(word);
    }

    /// For a board of this size. The words change only if nobody has chosen them.
    pub(crate) fn fit_board(&mut self, columns: usize, rows: usize) {
        self.max_guesses = rows;
        if columns != self.lexicon.word_length()
            && let Some(lexicon) = self.lexicon.for_length(columns)
        {
            self.lexicon = lexicon.clone();
        }
    }

    pub(crate) fn max_guesses(&self) -> usize {
        self.max_guesses
    }

    /// Allows for each of `meanings` from now on, and gives the rows of the likeliest.
    pub(crate) fn consider(&mut self, mut meanings: Vec<Meaning>) -> Vec<Row> {
        if meanings.len() > 1 {
            let chance =
                |it: &Meaning| it.answers(self.answers(), &[]).iter().map(|it| it.1).sum::<f32>();
            // Chances are positive, so their bits sort as they do.
            meanings.sort_by_cached_key(|it| Reverse(chance(it).abs().to_bits()));
        }
        self.meanings = meanings;
        self.meanings.first().map(|it| it.rows.clone()).unwrap_or_default()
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
        let (planned, fixed) = (self.planned_guess(rows), self.fixed_guess(rows));
        let mut verdicts = self.rank(rows, &candidates, fixed);
        let chosen = verdicts
            .remove(verdicts.iter().position(|verdict| Some(verdict.guess) == fixed).unwrap_or(0));
        Ok(Advice {
            choice: Choice::new(chosen, &candidates),
            follows_strategy: planned.is_some(),
            alternatives: verdicts
                .into_iter()
                .take(ALTERNATIVES)
                .map(|verdict| Choice::new(verdict, &candidates))
                .collect(),
            candidates: candidates.into_iter().map(|(word, _)| word).collect(),
        })
    }

    /// The guess of [`Self::advise`], without the cost of its grounds.
    pub(super) fn choose(&self, rows: &[Row]) -> Result<Word, Contradiction> {
        match self.fixed_guess(rows) {
            Some(guess) => Ok(guess),
            None => Ok(self.rank(rows, &self.candidates(rows)?, None)[0].guess),
        }
    }

    /// Checks that some word fits `rows`, without the cost of choosing a guess.
    pub fn check(&self, rows: &[Row]) -> Result<(), Contradiction> {
        self.candidates(rows).map(drop)
    }

    /// The words that fit, likeliest first. There is at least one.
    pub(crate) fn candidates(&self, rows: &[Row]) -> Result<Vec<(Word, f32)>, Contradiction> {
        let seen = self.meanings.first().and_then(|believed| rows.strip_prefix(&believed.rows[..]));
        let mut fitting: Vec<_> = match seen {
            Some(later) => {
                let mut weights = BTreeMap::new();
                for (word, weight) in
                    self.meanings.iter().flat_map(|it| it.answers(self.answers(), later))
                {
                    *weights.entry(word).or_insert(0.0) += weight;
                }
                weights.into_iter().collect()
            }
            None => {
                self.answers().filter(|&(word, _)| rows.iter().all(|row| row.fits(word))).collect()
            }
        };
        if fitting.is_empty() {
            return Err(Contradiction::explain(rows, self.answers()));
        }
        fitting.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(fitting)
    }

    fn answers(&self) -> impl Iterator<Item = (Word, f32)> + Clone {
        self.lexicon.answers().filter(|(word, _)| !self.refused.contains(word))
    }

    pub(super) fn rank(
        &self,
        rows: &[Row],
        candidates: &[(Word, f32)],
        wanted: Option<Word>,
    ) -> Vec<Verdict> {
        let mut guesses: Vec<_> =
            self.lexicon.guesses().filter(|&word| self.is_playable(word, rows)).collect();
        // A game that has refused a word has a shorter list, which lacks the obscure ones.
        if !self.refused.is_empty() && guesses.iter().any(|&word| self.lexicon.is_familiar(word)) {
            guesses.retain(|&word| self.lexicon.is_familiar(word));
        }
        let situation = Situation {
            candidates,
            guesses: &guesses,
            whole_weight: self.lexicon.answers().map(|answer| answer.1).sum(),
            known_days: self.lexicon.known_days,
            mode: self.mode,
            guesses_left: self.max_guesses.saturating_sub(rows.len()).max(1),
        };
        situation.rank(wanted)
    }

    fn fixed_guess(&self, rows: &[Row]) -> Option<Word> {
        let opener = self.opener.filter(|&word| {
            rows.is_empty() && self.lexicon.accepts(word) && self.is_playable(word, rows)
        });
        self.planned_guess(rows).or(opener)
    }

    fn planned_guess(&self, rows: &[Row]) -> Option<Word> {
        let guess = self.strategy.as_ref()?.guess_after(rows)?;
        (self.lexicon.accepts(guess) && self.is_playable(guess, rows)).then_some(guess)
    }

    fn is_playable(&self, word: Word, rows: &[Row]) -> bool {
        !self.refused.contains(&word) && self.mode.allows(word, rows)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;
    use crate::dev::testing::{rows, seeded, word, words};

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
        let guess = solver(family, Mode::Normal).advise(&rows("latch:bgggg")).unwrap().choice.guess;
        let colourings: HashSet<_> =
            words(family).into_iter().map(|answer| Marks::score(guess, answer)).collect();
        assert_eq!(colourings.len(), 4);
    }

    #[test]
    fn a_refused_word_is_neither_played_nor_expected() {
        let mut solver = solver("batch hatch", Mode::Normal).with_opener(word("batch"));
        assert_eq!(solver.advise(&[]).unwrap().choice.guess, word("batch"));
        solver.exclude(word("batch"));
        assert_eq!(solver.advise(&[]).unwrap().candidates, words("hatch"));
        assert_eq!(solver.advise(&[]).unwrap().choice.guess, word("hatch"));
        solver.exclude(word("hatch"));
        assert!(solver.advise(&[]).is_err());
    }

    #[test]
    fn an_offensive_word_is_counted_but_played_only_when_no_other_will_do() {
        let played = "trick:bgggg";
        for mode in [Mode::Normal, Mode::Hard] {
            let advice = Solver::new(Lexicon::builtin(), mode).advise(&rows(played)).unwrap();
            assert!(advice.candidates.contains(&word("prick")));
            let mut choices = advice.alternatives.iter().chain([&advice.choice]);
            assert!(choices.all(|choice| !choice.guess.is_offensive()), "{advice:?}");
        }
        let guess = |played: &str| {
            let solver = Solver::new(Lexicon::builtin(), Mode::Hard);
            solver.advise(&rows(played)).unwrap().choice.guess
        };
        let four = "trick:bgggg brick:bgggg crick:bgggg erick:bgggg";
        assert_eq!(guess(&format!("{four} wrick:bgggg")), word("prick"));
        assert_ne!(guess(four), word("prick"));
    }

    #[test]
    fn a_game_whose_answer_offends_is_still_won() {
        let solver = Solver::new(Lexicon::builtin(), Mode::Normal).with_opener(word("slate"));
        for answer in words("prick bitch spics whore") {
            let mut played: Vec<Row> = Vec::new();
            while !played.last().is_some_and(|row| row.is_win()) {
                played.push(Row::scored(solver.choose(&played).unwrap(), answer));
                assert!(played.len() <= MAX_GUESSES, "{played:?}");
            }
        }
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
                prop_assert!(Mode::Hard.allows(advice.choice.guess, &played));
                prop_assert!(played.iter().all(|row| row.word != advice.choice.guess));
                played.push(Row::scored(advice.choice.guess, answer));
            }
        }
    }
}
