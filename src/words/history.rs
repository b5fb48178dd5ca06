//! Weighs the words again by the answers that a game has had.
//!
//! On any day each word is of one kind: new and listed, new and unlisted, or an old answer of some
//! age. Its weight is multiplied by its kind's factor, which is learnt from the latest days. Since
//! it is the factors that last, and not the kinds' shares, the others gain as the list runs out.

use std::cmp::Reverse;
use std::ops::Range;

use jiff::civil::Date;

use super::list::Entry;
use super::{Lexicon, Word};

/// An index into a [`PerKind`]. The old answers follow, by whole years since they were last used.
type Kind = usize;
const LISTED: Kind = 0;
const UNLISTED: Kind = 1;
const OLD: Kind = 2;
const KINDS: usize = 6;
type PerKind = [f64; KINDS];

const YEAR: usize = 365;
/// The factors before there is evidence. An editor who repeats an answer should prefer one that
/// has been forgotten. With the NYT's answers to the end of 2025, these expect one day in twenty.
const FACTORS: PerKind = [1.0, 1.0, 0.004, 0.008, 0.02, 0.03];
/// How many answers of a kind its factor counts for as it stands.
const PRIOR_ANSWERS: f64 = 2.0;
/// The age, in days, at which an answer tells half as much of how the editor chooses now.
const HALF_LIFE: f64 = 180.0;

/// So many answers in alphabetical order are taken to have been sorted.
const SORTED_RUN: usize = 20;

/// An earlier answer, as an index of an entry.
struct Answer {
    entry: usize,
    days_ago: usize,
}

/// The kind of one day's answer, and the weight that each kind had to offer.
struct Day {
    days_ago: usize,
    chosen: Kind,
    offered: PerKind,
}

impl Lexicon {
    /// The same words, for a game whose earlier answers were `history`, oldest first.
    ///
    /// Those become unlikely, the latest most of all, but never impossible. How often the latest
    /// were repeats, or were not on the list of usual answers, sets how likely each of those is now.
    pub fn after(self, history: &[Word]) -> Self {
        self.after_days(one_a_day(history, 0))
    }

    /// The same on `today`, for answers that may have dates. Those with none came before the rest.
    pub(crate) fn after_dated(self, history: &[Entry], today: Date) -> Self {
        let dated = history.iter().filter_map(|entry| {
            let days_ago =
                usize::try_from(today.duration_since(entry.date?).as_hours() / 24).ok()?;
            (days_ago > 0).then_some((entry.word, days_ago))
        });
        let mut dated = Vec::from_iter(dated);
        dated.sort_by_key(|answer| Reverse(answer.1));
        let undated = history.iter().filter(|entry| entry.date.is_none()).map(|entry| entry.word);
        let undated = one_a_day(&Vec::from_iter(undated), dated.first().map_or(0, |it| it.1));
        self.after_days([undated, dated].concat())
    }

    /// Each word comes with the days since it was the answer, the most first.
    fn after_days(mut self, mut history: Vec<(Word, usize)>) -> Self {
        // No editor repeats yesterday's word, so that is a row written twice.
        history.dedup_by(|later, earlier| later.0 == earlier.0 && earlier.1 - later.1 <= 1);
        let find = |(word, days_ago)| {
            let entry = self.entries.binary_search_by_key(&word, |entry| entry.word).ok()?;
            Some(Answer { entry, days_ago })
        };
        let history = Vec::from_iter(history.into_iter().filter_map(find));
        let (days, kinds) = self.replay(&history);
        let factors = learn(&days);
        for (entry, kind) in self.entries.iter_mut().zip(kinds) {
            entry.weight *= factors[kind] as f32;
        }
        self.known_days += history.len();
        self
    }

    /// The days of these answers, and each entry's kind today.
    fn replay(&self, history: &[Answer]) -> (Vec<Day>, Vec<Kind>) {
        let mut kinds = Vec::from_iter(
            self.entries.iter().map(|entry| if entry.is_listed { LISTED } else { UNLISTED }),
        );
        let mut offered = PerKind::default();
        for (entry, &kind) in self.entries.iter().zip(&kinds) {
            offered[kind] += f64::from(entry.weight);
        }
        let (mut days, mut last_used) = (Vec::new(), vec![0; kinds.len()]);
        // For each age, how many of the answers have reached it.
        let mut reached = [0; KINDS - OLD];
        for now in 0..=history.len() {
            let days_ago = history.get(now).map_or(0, |answer| answer.days_ago);
            for (years, count) in reached.iter_mut().enumerate() {
                while *count < now && history[*count].days_ago >= days_ago + years * YEAR {
                    let entry = history[*count].entry;
                    if last_used[entry] == *count {
                        let weight = f64::from(self.entries[entry].weight);
                        offered[kinds[entry]] = (offered[kinds[entry]] - weight).max(0.0);
                        kinds[entry] = OLD + years;
                        offered[kinds[entry]] += weight;
                    }
                    *count += 1;
                }
            }
            if let Some(answer) = history.get(now) {
                days.push(Day { days_ago, chosen: kinds[answer.entry], offered });
                last_used[answer.entry] = now;
            }
        }
        (days, kinds)
    }
}

/// Gives `words` a day each, the last of them on the day before `days_ago`. A sorted list does not
/// say which are the old ones, so all get the middle day.
fn one_a_day(words: &[Word], days_ago: usize) -> Vec<(Word, usize)> {
    let is_sorted = words.len() >= SORTED_RUN && words.is_sorted();
    let age = |index| days_ago + if is_sorted { words.len() / 2 } else { words.len() - index };
    words.iter().enumerate().map(|(index, &word)| (word, age(index))).collect()
}

fn learn(days: &[Day]) -> PerKind {
    let mut factors = FACTORS;
    adjust(&mut factors, days, UNLISTED..OLD, LISTED..OLD);
    // The NYT had no repeats until it changed its rule, so the days before one say nothing.
    let first_repeat = days.iter().position(|day| day.chosen >= OLD);
    let since = first_repeat.map_or(&[][..], |first| &days[first + 1..]);
    for age in OLD..KINDS {
        adjust(&mut factors, since, age..age + 1, OLD..KINDS);
    }
    adjust(&mut factors, since, OLD..KINDS, LISTED..KINDS);
    // However often answers come again, being used makes none likelier.
    factors[OLD..].iter_mut().for_each(|factor| *factor = factor.min(1.0));
    factors
}

/// Scales the factors of `group` by how much more often than expected it was chosen from `among`:
/// the Mantel-Haenszel odds ratio, with older days discounted.
fn adjust(factors: &mut PerKind, days: &[Day], group: Range<Kind>, among: Range<Kind>) {
    let (mut for_it, mut against) = (PRIOR_ANSWERS, PRIOR_ANSWERS);
    // A history that ends long ago is still the best evidence that there is.
    let latest = days.last().map_or(0, |day| day.days_ago);
    for day in days {
        let relevance = 0.5_f64.powf((day.days_ago - latest) as f64 / HALF_LIFE);
        let weight = |kinds: &Range<Kind>| -> f64 {
            kinds.clone().map(|kind| factors[kind] * day.offered[kind]).sum()
        };
        if among.contains(&day.chosen) && weight(&among) > 0.0 {
            let chance = weight(&group) / weight(&among);
            match group.contains(&day.chosen) {
                true => for_it += relevance * (1.0 - chance),
                false => against += relevance * chance,
            }
        }
    }
    factors[group].iter_mut().for_each(|factor| *factor *= for_it / against);
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn weight(lexicon: &Lexicon, word: Word) -> f32 {
        lexicon.entry(word).unwrap().weight
    }

    /// The listed answers, in a seeded order.
    fn shuffled() -> Vec<Word> {
        let mut listed: Vec<_> = Lexicon::builtin().listed_answers().collect();
        fastrand::Rng::with_seed(1).shuffle(&mut listed);
        listed
    }

    fn factor(history: &[Word], word: Word) -> f32 {
        weight(&Lexicon::builtin().after(history), word) / weight(&Lexicon::builtin(), word)
    }

    fn chance(history: &[Word], is_counted: impl Fn(Word) -> bool) -> f32 {
        let lexicon = Lexicon::builtin().after(history);
        let counted: f32 = lexicon.answers().filter(|it| is_counted(it.0)).map(|it| it.1).sum();
        counted / lexicon.answers().map(|it| it.1).sum::<f32>()
    }

    #[test]
    fn old_answers_are_weighted_down_but_never_out_and_the_latest_most() {
        let mut old = shuffled()[..1500].to_vec();
        let [oldest, latest] = [old[0], old[1499]].map(|word| factor(&old, word));
        assert!(0.0 < latest && 4.0 * latest < oldest && oldest < 0.1);
        old.sort();
        assert!((factor(&old, old[0]) / factor(&old, old[1499]) - 1.0).abs() < 1e-4);
    }

    #[test]
    fn the_rate_of_repeats_and_their_age_are_learnt_within_months() {
        let listed = shuffled();
        for (period, first_repeated) in [(5, 0), (40, 0), (5, 1300)] {
            let day = |day: usize| match day % period {
                0 => listed[first_repeated + day / period],
                _ => listed[1500 + day],
            };
            let history = Vec::from_iter(listed[..1500].iter().copied().chain((0..120).map(day)));
            let used: HashSet<_> = history.iter().collect();
            let rate = chance(&history, |word| used.contains(&word)) * period as f32;
            assert!((0.6..1.6).contains(&rate), "{period}: {rate}");
            let [early, late] = [listed[100], listed[1450]].map(|word| factor(&history, word));
            assert_eq!(early > late, first_repeated == 0);
        }
    }

    #[test]
    fn an_answers_age_goes_by_its_date_and_a_sorted_list_has_no_order() {
        let (listed, today) = (shuffled(), jiff::civil::date(2026, 6, 1));
        let on = |word, year| Entry { word, date: Some(jiff::civil::date(year, 5, 1)) };
        let mut sorted = listed[3..1500].to_vec();
        sorted.sort();
        let undated = sorted.iter().map(|&word| Entry { word, date: None });
        let dated = [on(listed[0], 2026), on(listed[1], 2025), on(listed[2], 2027)];
        let lexicon = Lexicon::builtin().after_dated(&Vec::from_iter(undated.chain(dated)), today);
        let words = [listed[0], listed[1], listed[2], sorted[0], sorted[1496]];
        let factors = words.map(|word| weight(&lexicon, word) / weight(&Lexicon::builtin(), word));
        for (factor, kind) in factors.into_iter().zip([OLD, OLD + 1, LISTED, OLD + 3, OLD + 3]) {
            assert!((f64::from(factor) / FACTORS[kind] - 1.0).abs() < 1e-4, "{factors:?}");
        }
    }

    #[test]
    fn a_row_that_is_written_twice_is_no_repeat() {
        let listed = &shuffled()[..1500];
        assert_eq!(
            factor(&[&listed[..10], &listed[9..]].concat(), listed[0]),
            factor(listed, listed[0])
        );
    }

    #[test]
    fn other_words_gain_as_the_list_runs_out() {
        let listed = shuffled();
        let is_listed: HashSet<_> = listed.iter().collect();
        let [early, late] =
            [1000, 2315].map(|days| chance(&listed[..days], |it| !is_listed.contains(&it)));
        assert!(late > 5.0 * early, "{early} {late}");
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
