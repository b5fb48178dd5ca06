//! Words that differ in one place only, such as BILLS, FILLS and HILLS, are what loses games.
//!
//! A guess singles out the members whose letters it tests, and gives all the others one colouring.
//! So the guesses before the last must test the letters of all members but one. That is a small
//! set-cover problem, and what a family must lose, any set that holds it must lose too.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Position;
use crate::games::wordle::table::{Code, RowIndex, Table};
use crate::words::MAX_LENGTH;

/// A bit for each letter. A member of a family is known by its own letter.
type Letters = u64;

/// Smaller families are left to the search.
const LEAST_MEMBERS: usize = 5;
/// A third copy is taken to test its letter always, so the bound can only err on the low side.
const COPIES: usize = 3;
/// The tests that one family's search may weigh. After that, any members are taken to be in reach.
const BUDGET: usize = 10_000_000;

/// The rows of each family, in order, after the place in which they differ.
pub fn look_alikes<C: Code>(table: &Table<'_, C>) -> Vec<(usize, Vec<RowIndex>)> {
    let mut patterns = Vec::new();
    for row in table.all_rows() {
        let word = table.word(row.into());
        patterns.extend((0..word.length()).map(|place| (without(place, word.units()), place, row)));
    }
    patterns.sort_unstable();
    let families = patterns.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() >= LEAST_MEMBERS);
    families.map(|alike| (alike[0].1, alike.iter().map(|it| it.2).collect())).collect()
}

fn without(place: usize, mut units: [u16; MAX_LENGTH]) -> [u16; MAX_LENGTH] {
    units[place] = 0;
    units
}

/// The members of one family that are in a set.
#[derive(Clone, Copy)]
pub struct Members {
    family: usize,
    letters: Letters,
}

impl Members {
    pub fn count(&self) -> usize {
        self.letters.count_ones() as usize
    }
}

/// Each letter's bit, in the order in which they were met. Any beyond the 64th have none.
#[derive(Default)]
struct Alphabet(FxHashMap<u16, Letters>);

impl Alphabet {
    fn bit(&mut self, letter: u16) -> Letters {
        let next = Letters::checked_shl(1, self.0.len() as u32).unwrap_or(0);
        *self.0.entry(letter).or_insert(next)
    }

    fn spell(&mut self, units: [u16; MAX_LENGTH]) -> Spelling {
        let places = units.map(|letter| if letter == 0 { 0 } else { self.bit(letter) });
        let mut more_than = [0; COPIES];
        for bit in places {
            (1..COPIES).rev().for_each(|count| more_than[count] |= more_than[count - 1] & bit);
            more_than[0] |= bit;
        }
        Spelling { places, more_than }
    }
}

struct Spelling {
    places: [Letters; MAX_LENGTH],
    /// The letters that it has more than no times, more than once, and so on.
    more_than: [Letters; COPIES],
}

struct Family {
    /// The place in which the members differ, and the letters that they share.
    place: usize,
    shared: [Letters; COPIES],
    members: Letters,
    /// What some guess tests and no other guess exceeds, largest first. It is found when needed.
    widest_tests: Vec<Letters>,
    known: FxHashMap<(Letters, u8, u8), bool>,
    work: usize,
}

impl Family {
    /// The members that `guess` singles out: by a green, or by one more copy than they all share.
    fn tested_by(&self, guess: &Spelling) -> Letters {
        let [once, twice, _] = self.shared;
        let [any, second, third] = guess.more_than;
        self.members & (guess.places[self.place] | (any & !once) | (second & !twice) | third)
    }

    fn find_widest_tests(&mut self, guesses: &[Spelling]) {
        let tests: FxHashSet<_> = guesses.iter().map(|guess| self.tested_by(guess)).collect();
        let mut tests = Vec::from_iter(tests);
        tests.sort_unstable_by_key(|&test| (Reverse(test.count_ones()), test));
        for test in tests {
            if self.widest_tests.iter().all(|wider| test & !wider != 0) {
                self.widest_tests.push(test);
            }
        }
    }

    /// Whether `guesses` can reach all of `members` but `lost`. Only a no is sure.
    fn can_reach(&mut self, members: Letters, guesses: usize, lost: usize) -> bool {
        let (count, widest) = (members.count_ones() as usize, self.widest_tests[0].count_ones());
        if count <= guesses + lost {
            return true;
        } else if count > (guesses - 1) * widest as usize + 1 + lost {
            return false;
        }
        let key = (members, guesses as u8, lost as u8);
        if let Some(&known) = self.known.get(&key) {
            return known;
        } else if self.work > BUDGET {
            return true;
        }
        self.work += self.widest_tests.len();
        let needed = count - 1 - lost;
        let size = |test: Letters| test.count_ones() as usize;
        let mut tests = Vec::from_iter(self.widest_tests.iter().map(|test| test & members));
        let most = tests.iter().copied().map(size).fold(0, usize::max);
        // The order of the tests does not matter, and one of any `lost + 2` members needs one.
        let others = (0..lost + 2).fold(members, |rest, _| rest & (rest - 1));
        tests.retain(|&test| test & !others != 0 && size(test) + (guesses - 2) * most >= needed);
        tests.sort_unstable_by_key(|&test| (Reverse(size(test)), test));
        tests.dedup();
        let can = tests.into_iter().any(|test| self.can_reach(members & !test, guesses - 1, lost));
        self.known.insert(key, can);
        can
    }
}

/// The families among the rows of a table. The default has none.
#[derive(Default)]
pub struct Families {
    all: Vec<Family>,
    of_row: Vec<Vec<Members>>,
    columns: Vec<Spelling>,
}

impl Families {
    pub fn of<C: Code>(table: &Table<'_, C>) -> Self {
        let (mut families, mut alphabet) = (Self::default(), Alphabet::default());
        families.of_row.resize(table.all_rows().len(), Vec::new());
        for (place, rows) in look_alikes(table) {
            let (units, mut members) = (|row: RowIndex| table.word(row.into()).units(), 0);
            for &row in &rows {
                let (family, letters) = (families.all.len(), alphabet.bit(units(row)[place]));
                families.of_row[usize::from(row)].push(Members { family, letters });
                members |= letters;
            }
            let shared = alphabet.spell(without(place, units(rows[0]))).more_than;
            let (widest_tests, known) = Default::default();
            families.all.push(Family { place, shared, members, widest_tests, known, work: 0 });
        }
        if !families.all.is_empty() {
            let spell = |column| alphabet.spell(table.word(column).units());
            families.columns = (0..table.columns()).map(spell).collect();
        }
        families
    }

    /// The families that are large for the guesses that are left, largest first.
    pub fn crowded<C: Code>(&mut self, position: Position<'_, C>) -> Vec<Members> {
        let least = (2 * position.guesses_left).saturating_sub(1).max(LEAST_MEMBERS);
        if self.all.is_empty() || position.guesses_left < 2 || position.set.len() < least {
            return Vec::new();
        }
        let mut found =
            Vec::from_iter((0..self.all.len()).map(|family| Members { family, letters: 0 }));
        for member in position.set.iter().flat_map(|&row| &self.of_row[usize::from(row)]) {
            found[member.family].letters |= member.letters;
        }
        found.retain(|members| members.count() >= least);
        found.sort_by_key(|members| Reverse(members.count()));
        for members in &found {
            let family = &mut self.all[members.family];
            if family.widest_tests.is_empty() {
                family.find_widest_tests(&self.columns);
            }
        }
        found
    }

    /// No plan loses fewer words.
    pub fn least_lost<C: Code>(&mut self, position: Position<'_, C>) -> usize {
        let mut lost = 0;
        for Members { family, letters } in self.crowded(position) {
            while !self.all[family].can_reach(letters, position.guesses_left, lost) {
                lost += 1;
            }
        }
        lost
    }

    /// Whether none of `crowded` need lose over `most_lost` words if `column` is the first of `guesses`.
    pub fn survive(
        &mut self,
        crowded: &[Members],
        column: usize,
        guesses: usize,
        most_lost: usize,
    ) -> bool {
        crowded.iter().all(|members| {
            let family = &mut self.all[members.family];
            let left = members.letters & !family.tested_by(&self.columns[column]);
            family.can_reach(left, guesses - 1, most_lost)
        })
    }

    /// How hard the families are after `column`. Each member that it leaves doubles its family's part.
    pub fn strain(&self, crowded: &[Members], column: usize) -> u64 {
        let part = |members: &Members| {
            let tested = self.all[members.family].tested_by(&self.columns[column]);
            1 << (members.letters & !tested).count_ones().min(32)
        };
        crowded.iter().map(part).sum::<u64>().max(1)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::dev::testing::{seeded, word, words};
    use crate::games::wordle::table::Hints;
    use crate::games::wordle::{Marks, Row};
    use crate::words::Lexicon;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn a_guess_tests_the_members_that_it_colours_apart(guess in "[a-f]{5}", shared in "[a-d]{4}", place in 0..5_usize) {
            prop_assume!(shared.chars().all(|letter| shared.matches(letter).count() < COPIES));
            let member = |letter| word(&format!("{}{letter}{}", &shared[..place], &shared[place..]));
            let list = Vec::from_iter("abcdez".chars().map(member).chain([word(&guess)]));
            let families = Families::of(&Table::<u8>::new(&list, 6));
            let tested = families.all[0].tested_by(&families.columns[6]);
            for (row, &answer) in list[..5].iter().enumerate() {
                let is_apart = Marks::score(list[6], answer) != Marks::score(list[6], list[5]);
                prop_assert_eq!(tested & families.of_row[row][0].letters != 0, is_apart);
            }
        }
    }

    #[test]
    fn the_search_of_a_huge_family_ends_with_a_true_bound() {
        let family = ('a'..='z').map(|letter| word(&format!("{letter}ills")));
        let list = Vec::from_iter(family.chain(Lexicon::builtin().guesses()));
        let table = &Table::<u8>::new(&list, 26);
        let (set, hints) = (&table.all_rows(), Hints::default());
        let mut families = Families::of(table);
        // A guess tests five letters at most, so four leave five of the 26 that the last cannot reach.
        assert!(families.least_lost(Position { table, set, hints, guesses_left: 5 }) >= 5);
        families.least_lost(Position { table, set, hints, guesses_left: 6 });
        assert!(families.all[0].work < 2 * BUDGET);
    }

    #[test]
    fn the_words_in_ills_cost_a_game_after_tarse_and_none_after_trace() {
        let lost_after = |opener| {
            let row = Row::scored(opener, word("bills"));
            let (mut list, others): (Vec<_>, Vec<_>) = (Lexicon::builtin().guesses())
                .partition(|&it| row.fits(it) && it.units()[1..] == word("bills").units()[1..]);
            let rows = list.len();
            list.extend(others);
            let table = &Table::<u8>::new(&list, rows);
            let (set, hints) = (&table.all_rows(), Hints::default());
            Families::of(table).least_lost(Position { table, set, hints, guesses_left: 5 })
        };
        assert_eq!(Vec::from_iter(words("tarse trace").into_iter().map(lost_after)), [1, 0]);
    }
}
