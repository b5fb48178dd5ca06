//! Every puzzle that a word list allows, and the day on which each comes.
//!
//! A day's puzzle depends on the list, the filters and the date alone, and must never change. The
//! site's script follows the same rule as [`Schedule::on`].

use jiff::civil::{Date, date};
use rustc_hash::{FxHashMap, FxHashSet};
use thiserror::Error;

use super::{Answers, Hive, LETTERS, SHORTEST_WORD};

/// The day of the first set of letters.
pub const EPOCH: Date = date(2025, 1, 1);

/// A bit for each letter of the alphabet.
type Letters = u128;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Filters {
    pub min_words: usize,
    pub max_words: usize,
    /// How many answers may be another answer with an S added.
    pub max_plurals: Option<usize>,
}

/// Which filter left nothing.
#[derive(Debug, Clone, PartialEq, Error)]
pub enum NoPuzzles {
    #[error("no word of the list has just seven different letters, so no puzzle has a pangram")]
    Pangram,
    #[error("--min-words leaves no puzzle: the largest has {0}")]
    MinWords(usize),
    #[error("--max-words leaves no puzzle: the smallest that is large enough has {0} words")]
    MaxWords(usize),
    #[error("--max-plurals leaves no puzzle: each has at least {0}")]
    MaxPlurals(usize),
}

/// Seven letters, and those of them that make a good centre, in the order that they take turns.
#[derive(Debug, Clone, PartialEq)]
pub struct LetterSet {
    pub letters: [char; LETTERS],
    pub centres: Vec<char>,
}

pub struct Schedule<'a> {
    alphabet: Vec<char>,
    /// The words that have just these letters.
    groups: FxHashMap<Letters, Vec<&'a str>>,
    sets: Vec<LetterSet>,
}

impl<'a> Schedule<'a> {
    /// Each word comes with whether it may be the pangram that a puzzle is built on.
    pub fn new(
        words: impl Iterator<Item = (&'a str, bool)>,
        filters: Filters,
    ) -> Result<Self, NoPuzzles> {
        let mut schedule =
            Self { alphabet: Vec::new(), groups: FxHashMap::default(), sets: Vec::new() };
        let mut roots = FxHashSet::default();
        for (word, is_root) in words.filter(|(word, _)| word.chars().count() >= SHORTEST_WORD) {
            if let Some(letters) = schedule.learn_letters(word) {
                schedule.groups.entry(letters).or_default().push(word);
                roots.extend(
                    (is_root && letters.count_ones() as usize == LETTERS).then_some(letters),
                );
            }
        }
        for group in schedule.groups.values_mut() {
            group.sort_unstable();
            group.dedup();
        }
        let foreign = schedule.foreign_letters();
        roots.retain(|root| root & foreign == 0);
        schedule.sets = schedule.choose_sets(roots, filters)?;
        schedule.sets.sort_by_cached_key(|set| (scramble(&set.letters), set.letters));
        Ok(schedule)
    }

    /// There are none for a word that has too many for a hive.
    fn learn_letters(&mut self, word: &str) -> Option<Letters> {
        let mut letters: Letters = 0;
        for letter in word.chars() {
            let index = self
                .alphabet
                .iter()
                .position(|&known| known == letter)
                .unwrap_or(self.alphabet.len());
            letters |= Letters::checked_shl(1, index as u32)?;
            self.alphabet.extend((index == self.alphabet.len()).then_some(letter));
        }
        (letters.count_ones() as usize <= LETTERS).then_some(letters)
    }

    /// Those that hardly any word has, such as the É of a few loans.
    fn foreign_letters(&self) -> Letters {
        const ONE_WORD_IN: usize = 500;
        let (mut uses, mut words) = (vec![0; self.alphabet.len()], 0);
        for (&letters, group) in &self.groups {
            bits(letters).for_each(|bit| uses[bit] += group.len());
            words += group.len();
        }
        (0..uses.len()).filter(|&bit| uses[bit] * ONE_WORD_IN < words).map(|bit| 1 << bit).sum()
    }

    /// Strikes words out, and moves no day. One that loses its last pangram borrows the puzzle that
    /// is half a round away.
    pub fn block(&mut self, is_blocked: impl Fn(&str) -> bool) -> Result<(), NoPuzzles> {
        self.groups.values_mut().for_each(|group| group.retain(|word| !is_blocked(word)));
        let has_pangram = |set: &LetterSet| !self.groups[&self.bits_of(&set.letters)].is_empty();
        let (sound, count): (Vec<_>, _) =
            (self.sets.iter().map(has_pangram).collect(), self.sets.len());
        for index in (0..count).filter(|&index| !sound[index]) {
            let mut others = (index + count / 2..).take(count).map(|other| other % count);
            self.sets[index] =
                self.sets[others.find(|&other| sound[other]).ok_or(NoPuzzles::Pangram)?].clone();
        }
        Ok(())
    }

    fn choose_sets(
        &self,
        roots: FxHashSet<Letters>,
        filters: Filters,
    ) -> Result<Vec<LetterSet>, NoPuzzles> {
        let (mut sets, mut largest, mut smallest, mut fewest_plurals) = (Vec::new(), 0, None, None);
        let lower = |least: &mut Option<usize>, count: usize| {
            *least = Some(count.min(least.unwrap_or(count)))
        };
        for root in roots {
            let mut letters: Vec<_> = bits(root).map(|bit| (self.alphabet[bit], bit)).collect();
            letters.sort_unstable();
            let groups: Vec<_> =
                self.groups_within(root).map(|(own, words)| (own, words.len())).collect();
            let mut set =
                LetterSet { letters: std::array::from_fn(|at| letters[at].0), centres: Vec::new() };
            for (centre, bit) in letters {
                let count = groups
                    .iter()
                    .filter(|group| group.0 >> bit & 1 == 1)
                    .map(|group| group.1)
                    .sum();
                largest = largest.max(count);
                if count < filters.min_words {
                    continue;
                }
                lower(&mut smallest, count);
                if count > filters.max_words {
                    continue;
                }
                let is_checked = filters.max_plurals.is_some() && set.letters.contains(&'s');
                let plurals = if is_checked {
                    count_plurals(&self.answers(set.hive(centre)).words)
                } else {
                    0
                };
                lower(&mut fewest_plurals, plurals);
                set.centres.extend((plurals <= filters.max_plurals.unwrap_or(0)).then_some(centre));
            }
            set.centres.sort_by_key(|&centre| scramble(&[&set.letters[..], &[centre]].concat()));
            sets.extend((!set.centres.is_empty()).then_some(set));
        }
        match (fewest_plurals, smallest) {
            _ if !sets.is_empty() => Ok(sets),
            (Some(plurals), _) => Err(NoPuzzles::MaxPlurals(plurals)),
            (_, Some(words)) => Err(NoPuzzles::MaxWords(words)),
            _ if largest > 0 => Err(NoPuzzles::MinWords(largest)),
            _ => Err(NoPuzzles::Pangram),
        }
    }

    fn groups_within(&self, letters: Letters) -> impl Iterator<Item = (Letters, &[&'a str])> {
        let subsets = std::iter::successors(Some(letters), move |&own| {
            Some((own - 1) & letters).filter(|&it| it != 0)
        });
        subsets.filter_map(|own| Some((own, &self.groups.get(&own)?[..])))
    }

    fn bits_of(&self, letters: &[char]) -> Letters {
        let known = self.alphabet.iter().enumerate().filter(|(_, letter)| letters.contains(letter));
        known.map(|(bit, _)| 1 << bit).sum()
    }

    /// In the order of their days.
    pub fn sets(&self) -> &[LetterSet] {
        &self.sets
    }

    /// The sets come round in the same order for ever, each time with their next centre.
    pub fn on(&self, day: Date) -> Hive {
        let (days, count) = (day.duration_since(EPOCH).as_hours() / 24, self.sets.len() as i64);
        let set = &self.sets[days.rem_euclid(count) as usize];
        set.hive(set.centres[days.div_euclid(count).rem_euclid(set.centres.len() as i64) as usize])
    }

    pub fn all(&self) -> impl Iterator<Item = Hive> {
        self.sets.iter().flat_map(|set| set.centres.iter().map(|&centre| set.hive(centre)))
    }

    pub fn answers(&self, hive: Hive) -> Answers<'a> {
        let centre = self.bits_of(&[hive.centre()]);
        let groups =
            self.groups_within(self.bits_of(hive.letters())).filter(|group| group.0 & centre != 0);
        let mut words: Vec<_> = groups.flat_map(|group| group.1).copied().collect();
        words.sort_unstable();
        Answers { hive, words, doubtful: Vec::new() }
    }

    /// Every word that is an answer on some day.
    pub fn words(&self) -> Vec<&'a str> {
        let mut used = FxHashSet::default();
        for set in &self.sets {
            let (groups, centres) =
                (self.groups_within(self.bits_of(&set.letters)), self.bits_of(&set.centres));
            used.extend(groups.map(|group| group.0).filter(|own| own & centres != 0));
        }
        let mut words: Vec<_> = used.iter().flat_map(|own| &self.groups[own]).copied().collect();
        words.sort_unstable();
        words
    }
}

impl LetterSet {
    fn hive(&self, centre: char) -> Hive {
        let mut letters = self.letters;
        letters.sort_by_key(|&letter| letter != centre);
        Hive(letters)
    }
}

fn bits(mut letters: Letters) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (letters != 0)
            .then(|| letters.trailing_zeros() as usize)
            .inspect(|_| letters &= letters - 1)
    })
}

/// `words` are in order.
fn count_plurals(words: &[&str]) -> usize {
    words
        .iter()
        .filter_map(|word| word.strip_suffix('s'))
        .filter(|stem| words.binary_search(stem).is_ok())
        .count()
}

/// FNV-1a, with its bits mixed at the end. It is spelt out because no library promises to keep its
/// hashes or its shuffles the same.
fn scramble(letters: &[char]) -> u64 {
    let step = |hash: u64, &letter: &char| (hash ^ u64::from(letter)).wrapping_mul(0x100_0000_01b3);
    let hash = letters.iter().fold(0xcbf2_9ce4_8422_2325, step);
    (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
