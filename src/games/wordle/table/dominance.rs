//! Finds the guesses that tell no more of some answers than an earlier guess does.
//!
//! Of each letter of a guess, a colouring shows which tiles are green and how many are lit, and
//! nothing else. So a guess is a probe for each of its letters. If another guess's probe for each
//! tells apart all the answers that its own does, the other's classes lie within its own, and so
//! cost no more. In -A-ES, a B tells as much in the second place as in the last.

use std::mem;

use crate::words::{MAX_LENGTH, Word};

/// A bit for each place in which a word has a letter.
type Layout = u8;

/// The index of every letter that no answer has, and of every probe that tells nothing.
const BLANK: usize = 0;

pub struct Dominance {
    length: usize,
    /// For each unit up to the answers' highest, its index in `letters`.
    indices: Vec<u16>,
    letters: Vec<Letter>,
    /// For each letter and each layout of it in a guess, its index in `probes`, once it is known.
    by_layout: Vec<Option<u32>>,
    probes: Vec<Probe>,
    kept: usize,
}

#[derive(Default)]
struct Letter {
    /// Each way in which an answer has it, or lacks it.
    layouts: Vec<Layout>,
    holders: usize,
    probes: Vec<usize>,
    /// Its layout in the word that is being read.
    pending: Layout,
}

#[derive(Default)]
struct Probe {
    /// For each of the letter's layouts, the first that looks the same.
    classes: Vec<u8>,
    /// The other probes that it refines.
    coarser: Vec<usize>,
    /// A bit for each kept guess with this probe or a finer one.
    guesses: Vec<u64>,
}

impl Probe {
    fn refines(&self, other: &Self) -> bool {
        let firsts = self.classes.iter().map(|&first| other.classes[usize::from(first)]);
        firsts.eq(other.classes.iter().copied())
    }

    fn mark(&mut self, guess: usize) {
        self.guesses.resize(guess / 64 + 1, 0);
        self.guesses[guess / 64] |= 1 << (guess % 64);
    }
}

impl Dominance {
    pub fn new(answers: &[Word]) -> Self {
        let length = answers[0].length();
        let highest = answers.iter().flat_map(|word| word.units()).fold(0, u16::max);
        let mut indices = vec![BLANK as u16; usize::from(highest) + 1];
        let mut letters = vec![Letter::default()];
        for &unit in answers.iter().map(|word| word.units()).collect::<Vec<_>>().as_flattened() {
            if unit != 0 && usize::from(indices[usize::from(unit)]) == BLANK {
                indices[usize::from(unit)] = letters.len() as u16;
                letters.push(Letter::default());
            }
        }
        let (by_layout, probes) = (vec![None; letters.len() << length], vec![Probe::default()]);
        let mut this = Self { length, indices, letters, by_layout, probes, kept: 0 };
        for &answer in answers {
            for (index, layout) in this.read(answer).into_iter().filter(|it| it.1 != 0) {
                let letter = &mut this.letters[index];
                letter.holders += 1;
                if !letter.layouts.contains(&layout) {
                    letter.layouts.push(layout);
                }
            }
        }
        let lacked = this.letters.iter_mut().filter(|letter| letter.holders < answers.len());
        lacked.for_each(|letter| letter.layouts.push(0));
        this
    }

    /// Keeps `guess`, and gives true, unless a kept guess tells as much.
    pub fn add(&mut self, guess: Word) -> bool {
        let (mut probes, mut count) = ([BLANK; MAX_LENGTH], 0);
        for &(letter, layout) in &self.read(guess)[..self.length] {
            let slot = letter << self.length | usize::from(layout);
            if self.by_layout[slot].is_none() {
                self.by_layout[slot] = Some(self.probe(letter, layout) as u32);
            }
            probes[count] = self.by_layout[slot].map_or(BLANK, |probe| probe as usize);
            count += usize::from(probes[count] != BLANK);
        }
        if self.is_dominated(&probes[..count]) {
            return false;
        }
        for &probe in &probes[..count] {
            self.probes[probe].mark(self.kept);
            for index in 0..self.probes[probe].coarser.len() {
                let coarser = self.probes[probe].coarser[index];
                self.probes[coarser].mark(self.kept);
            }
        }
        self.kept += 1;
        true
    }

    /// For each place, the letter's index and its layout. A repeat has an empty layout.
    fn read(&mut self, word: Word) -> [(usize, Layout); MAX_LENGTH] {
        let mut tiles = [(BLANK, 0); MAX_LENGTH];
        for (place, &unit) in word.units()[..self.length].iter().enumerate() {
            tiles[place].0 = self.indices.get(usize::from(unit)).map_or(BLANK, |&it| it.into());
            self.letters[tiles[place].0].pending |= 1 << place;
        }
        for (letter, layout) in &mut tiles[..self.length] {
            *layout = mem::take(&mut self.letters[*letter].pending);
        }
        tiles
    }

    fn is_dominated(&self, probes: &[usize]) -> bool {
        let (mut sets, mut words) = ([&[][..]; MAX_LENGTH], usize::MAX);
        for (set, &probe) in sets.iter_mut().zip(probes) {
            *set = &self.probes[probe].guesses[..];
            words = words.min(set.len());
        }
        let sets = &sets[..probes.len()];
        (0..words).any(|word| sets.iter().fold(u64::MAX, |all, set| all & set[word]) != 0)
    }

    /// The probe of a guess that has `letter` in these `places`.
    #[cold]
    fn probe(&mut self, letter: usize, places: Layout) -> usize {
        let Letter { layouts, probes: siblings, .. } = &mut self.letters[letter];
        let seen = |layout: Layout| (layout & places, layout.count_ones().min(places.count_ones()));
        if layouts.iter().all(|&layout| seen(layout) == seen(layouts[0])) {
            return BLANK;
        }
        let first_like = |&layout: &Layout| {
            layouts.iter().take_while(|&&other| seen(other) != seen(layout)).count() as u8
        };
        let mut new =
            Probe { classes: layouts.iter().map(first_like).collect(), ..Probe::default() };
        if let Some(&same) = siblings.iter().find(|&&it| self.probes[it].classes == new.classes) {
            return same;
        }
        let index = self.probes.len();
        for &sibling in siblings.iter() {
            let other = &mut self.probes[sibling];
            if other.refines(&new) {
                other.coarser.push(index);
                new.guesses.resize(new.guesses.len().max(other.guesses.len()), 0);
                new.guesses.iter_mut().zip(&other.guesses).for_each(|(own, more)| *own |= more);
            } else if new.refines(other) {
                new.coarser.push(sibling);
            }
        }
        siblings.push(index);
        self.probes.push(new);
        index
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::dev::testing::{seeded, words};
    use crate::games::wordle::Marks;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_dominated_guess_tells_no_more_than_some_kept_one(
            answers in prop::collection::vec("[b-dñ]a[a-d][ab]s", 2..12),
            guesses in prop::collection::vec("[a-esñ]{5}", 30),
        ) {
            let [answers, guesses] = [answers, guesses].map(|texts| words(&texts.join(" ")));
            let tells_apart = |guess, a, b| Marks::score(guess, a) != Marks::score(guess, b);
            let refines = |fine, coarse| answers.iter().all(|&a| {
                answers.iter().all(|&b| tells_apart(fine, a, b) || !tells_apart(coarse, a, b))
            });
            let (mut dominance, mut kept) = (Dominance::new(&answers), Vec::new());
            for &guess in answers.iter().chain(&guesses) {
                if dominance.add(guess) || kept.is_empty() {
                    kept.push(guess);
                }
                prop_assert!(kept.iter().any(|&other| refines(other, guess)), "{guess}");
            }
        }
    }

    #[test]
    fn a_letter_tells_the_same_in_every_place_where_no_answer_has_it() {
        let mut dominance = Dominance::new(&words("bakes cakes makes cabes"));
        let kept = words("obcmo ocmbo ooooo bocmo").into_iter().map(|guess| dominance.add(guess));
        assert_eq!(Vec::from_iter(kept), [true, false, false, true]);
    }
}
