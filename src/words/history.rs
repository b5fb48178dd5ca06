//! Weighs the words again by the answers that a game has had.

use std::collections::HashSet;

use super::{Lexicon, Word};

/// The latest answers, which show how the editor chooses now.
const RECENT: usize = 365;
/// How many days' worth of evidence the weights as they stand count for.
const PRIOR_DAYS: f32 = 100.0;
/// The least share of days on which an old answer is expected again. There were none before 2026.
const LEAST_REPEATS: f32 = 0.03;
/// The most that an old answer keeps of its weight, which matters while they are few.
const MOST_KEPT: f32 = 0.25;

impl Lexicon {
    /// The same words, for a game whose earlier answers were `history`, oldest first.
    ///
    /// Those become unlikely, but never impossible. How often the latest of them were repeats, or
    /// were not on the list of usual answers, sets how likely each of those is now.
    pub fn after(mut self, history: &[Word]) -> Self {
        let history: Vec<_> = history.iter().copied().filter(|&word| self.accepts(word)).collect();
        let (mut used, mut repeats, mut unlisted) = (HashSet::new(), 0.0, 0.0);
        for (days_ago, &word) in (1..=history.len()).rev().zip(&history) {
            let (is_repeat, is_recent) = (!used.insert(word), days_ago <= RECENT);
            repeats += f32::from(is_recent && is_repeat);
            unlisted += f32::from(
                is_recent && !is_repeat && self.entry(word).is_some_and(|entry| !entry.is_listed),
            );
        }
        let days = history.len().min(RECENT) as f32 + PRIOR_DAYS;
        let weigh = |is_used: bool, is_listed: bool| -> f32 {
            let kind = self.entries.iter().filter(|entry| {
                entry.is_listed == is_listed && used.contains(&entry.word) == is_used
            });
            kind.map(|entry| entry.weight).sum()
        };
        let [old_listed, old_unlisted, new_listed, new_unlisted] =
            [(true, true), (true, false), (false, true), (false, false)].map(|(a, b)| weigh(a, b));
        let (all_unlisted, all) =
            (old_unlisted + new_unlisted, old_listed + old_unlisted + new_listed + new_unlisted);

        let odds = |share: f32| share / (1.0 - share);
        let unlisted_odds = odds((unlisted + PRIOR_DAYS * all_unlisted / all) / days);
        let unlisted_factor = if new_listed * new_unlisted > 0.0 {
            (unlisted_odds * new_listed / new_unlisted).clamp(0.1, 2.0)
        } else {
            1.0
        };
        let repeat_odds = odds((repeats / days).max(LEAST_REPEATS));
        let fresh = new_listed + new_unlisted * unlisted_factor;
        let old_factor = if fresh > 0.0 {
            (repeat_odds * fresh / (old_listed + old_unlisted)).clamp(0.005, MOST_KEPT)
        } else {
            1.0
        };
        for entry in &mut self.entries {
            entry.weight *= match (used.contains(&entry.word), entry.is_listed) {
                (true, _) => old_factor,
                (false, false) => unlisted_factor,
                (false, true) => 1.0,
            };
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn weight(lexicon: &Lexicon, word: Word) -> f32 {
        lexicon.entry(word).unwrap().weight
    }

    #[test]
    fn old_answers_are_weighted_down_but_never_out_and_less_so_once_they_repeat() {
        let plain = Lexicon::builtin();
        let old: Vec<_> = plain.listed_answers().take(1500).collect();
        let [once, again] = [old.clone(), [&old[..], &old[..100]].concat()]
            .map(|history| weight(&plain.clone().after(&history), old[500]));
        assert!(0.0 < once && 4.0 * once < again && 3.0 * again < weight(&plain, old[500]));
    }

    #[test]
    fn unlisted_answers_make_other_unlisted_words_likelier() {
        let plain = Lexicon::builtin();
        let unlisted: Vec<_> = plain
            .entries
            .iter()
            .filter(|entry| !entry.is_listed)
            .map(|entry| entry.word)
            .take(101)
            .collect();
        let listed: Vec<_> = plain.listed_answers().take(100).collect();
        let [lower, same, higher] = [&listed[..], &[], &unlisted[1..]]
            .map(|history| weight(&plain.clone().after(history), unlisted[0]));
        assert!(lower < same && same < higher);
        assert!((same / weight(&plain, unlisted[0]) - 1.0).abs() < 1e-3);
    }
}
