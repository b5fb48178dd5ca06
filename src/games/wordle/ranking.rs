//! Ranks guesses by what their colours would tell.

use std::array;
use std::collections::HashMap;

use crate::words::{LENGTH, Word};

/// Colourings are numbered in base 3, a digit a tile.
const COLOURINGS: usize = 243;
/// Words scored side by side. The compiler turns each loop over them into vector instructions.
const LANES: usize = 32;
/// Above this many candidates, a sample picks a shortlist of guesses to be rated in full.
const SAMPLE_SIZE: usize = 384;
const SHORTLIST_SIZE: usize = 200;
/// What a guess is worth in bits, late in a game: it sets a chance to win against information.
const BITS_PER_GUESS: f32 = 2.5;
/// What a lost game costs, in guesses.
const GUESSES_PER_LOSS: f32 = 100.0;

/// What a guess is expected to do.
#[derive(Debug, Clone, Copy)]
pub struct Rating {
    pub word: Word,
    pub bits: f32,
    pub win_chance: f32,
    /// The chance to win with this guess or the next.
    pub finish_chance: f32,
}

impl Rating {
    fn merit(&self, guesses_left: usize) -> f32 {
        match guesses_left {
            0 | 1 => self.win_chance,
            2 => self.win_chance + GUESSES_PER_LOSS * self.finish_chance,
            _ => self.bits + BITS_PER_GUESS * self.win_chance,
        }
    }
}

/// The best of `guesses` against weighted `candidates`. Of equals, the earliest wins.
pub fn best(guesses: &[Word], candidates: &[(Word, f32)], guesses_left: usize) -> Option<Rating> {
    let chances: HashMap<Word, f32> = normalised(candidates).collect();
    let rate_all = |guesses: &[Word], sample: &[(Word, f32)]| -> Vec<Rating> {
        let mut field = Field::new(sample);
        let chance = |word| chances.get(word).copied().unwrap_or(0.0);
        guesses.iter().map(|word| field.rate(*word, chance(word))).collect()
    };
    let by_merit = |a: &Rating, b: &Rating| b.merit(guesses_left).total_cmp(&a.merit(guesses_left));

    let ratings = if candidates.len() > SAMPLE_SIZE && guesses.len() > SHORTLIST_SIZE {
        let mut rough = rate_all(guesses, &sample(candidates));
        rough.sort_by(by_merit);
        let shortlist: Vec<_> = rough[..SHORTLIST_SIZE].iter().map(|rating| rating.word).collect();
        rate_all(&shortlist, candidates)
    } else {
        rate_all(guesses, candidates)
    };
    ratings.into_iter().min_by(by_merit)
}

fn normalised(words: &[(Word, f32)]) -> impl Iterator<Item = (Word, f32)> + '_ {
    let total: f64 = words.iter().map(|&(_, weight)| f64::from(weight)).sum();
    words.iter().map(move |&(word, weight)| (word, (f64::from(weight) / total) as f32))
}

/// Draws at even steps of cumulative weight, which needs no random numbers.
fn sample(candidates: &[(Word, f32)]) -> Vec<(Word, f32)> {
    let mut owed = 0.5;
    normalised(candidates)
        .filter_map(|(word, chance)| {
            owed += chance * SAMPLE_SIZE as f32;
            let draws = owed.floor();
            owed -= draws;
            (draws > 0.0).then_some((word, draws))
        })
        .collect()
}

/// Candidates laid out for scoring many at once, with the scratch space to do so.
struct Field {
    blocks: Vec<[[u8; LANES]; LENGTH]>,
    chances: Vec<f32>,
    colourings: Vec<[u8; LANES]>,
    /// For each colouring, the total and the greatest chance of the candidates that give it.
    classes: [(f32, f32); COLOURINGS],
}

impl Field {
    fn new(candidates: &[(Word, f32)]) -> Self {
        let letter = |block: &[(Word, f32)], lane: usize, place: usize| {
            block.get(lane).map_or(0, |(word, _)| word.bytes()[place])
        };
        let blocks: Vec<_> = candidates
            .chunks(LANES)
            .map(|block| array::from_fn(|place| array::from_fn(|lane| letter(block, lane, place))))
            .collect();
        Self {
            colourings: vec![[0; LANES]; blocks.len()],
            blocks,
            chances: normalised(candidates).map(|(_, chance)| chance).collect(),
            classes: [(0.0, 0.0); COLOURINGS],
        }
    }

    fn rate(&mut self, word: Word, win_chance: f32) -> Rating {
        for (colouring, block) in self.colourings.iter_mut().zip(&self.blocks) {
            *colouring = colour(word.bytes(), block);
        }
        let colourings = &self.colourings.as_flattened()[..self.chances.len()];
        for (&colouring, &chance) in colourings.iter().zip(&self.chances) {
            let (total, greatest) = &mut self.classes[usize::from(colouring)];
            *total += chance;
            *greatest = greatest.max(chance);
        }

        let mut rating = Rating { word, bits: 0.0, win_chance, finish_chance: 0.0 };
        let mut collect = |class: &mut (f32, f32)| {
            let (total, greatest) = std::mem::take(class);
            if total > 0.0 {
                rating.bits -= total * total.log2();
                rating.finish_chance += greatest;
            }
        };
        if colourings.len() < COLOURINGS {
            colourings.iter().for_each(|&class| collect(&mut self.classes[usize::from(class)]));
        } else {
            self.classes.iter_mut().for_each(collect);
        }
        rating
    }
}

/// The scoring rule without branches: a tile that is not green is yellow if the answer has more
/// unmatched copies of its letter than earlier tiles have claimed.
fn colour(guess: [u8; LENGTH], answers: &[[u8; LANES]; LENGTH]) -> [u8; LANES] {
    let unmatched: [[u8; LANES]; LENGTH] =
        array::from_fn(|place| answers[place].map(|letter| u8::from(letter != guess[place])));
    let mut colouring = [0; LANES];
    for tile in 0..LENGTH {
        let mut spare = [0i8; LANES];
        for place in 0..LENGTH {
            let claims = i8::from(place < tile && guess[place] == guess[tile]);
            for lane in 0..LANES {
                let offers = i8::from(answers[place][lane] == guess[tile]);
                spare[lane] += (offers - claims) & -(unmatched[place][lane] as i8);
            }
        }
        for lane in 0..LANES {
            let digit = if unmatched[tile][lane] == 0 { 2 } else { u8::from(spare[lane] > 0) };
            colouring[lane] = colouring[lane] * 3 + digit;
        }
    }
    colouring
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::wordle::Marks;
    use crate::testing::{seeded, word, words};

    fn even(list: &str) -> Vec<(Word, f32)> {
        words(list).into_iter().map(|word| (word, 1.0)).collect()
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn scoring_in_lanes_agrees_with_the_rule(guess in "[a-c]{5}", answer in "[a-d]{5}") {
            let (guess, answer) = (word(&guess), word(&answer));
            let expected = Marks::score(guess, answer).tiles().fold(0, |n, mark| n * 3 + mark as u8);
            let field = Field::new(&[(answer, 1.0)]);
            prop_assert_eq!(colour(guess.bytes(), &field.blocks[0])[0], expected);
        }
    }

    #[test]
    fn a_word_that_tells_four_apart_beats_guessing_one() {
        let rating =
            best(&words("bound found bumph"), &even("bound hound mound pound"), 4).unwrap();
        assert_eq!((rating.word, rating.bits, rating.finish_chance), (word("bumph"), 2.0, 1.0));
    }

    #[test]
    fn with_two_guesses_left_it_makes_sure_of_unlikely_words() {
        let candidates = [(word("bound"), 1.0), (word("hound"), 0.05), (word("mound"), 0.05)];
        let choose = |left| best(&words("bound bumph"), &candidates, left).unwrap().word;
        assert_eq!([3, 2, 1].map(choose), [word("bound"), word("bumph"), word("bound")]);
    }

    #[test]
    fn a_sample_keeps_the_proportions() {
        let drawn = sample(&[(word("aaaaa"), 3.0), (word("bbbbb"), 1.0), (word("ccccc"), 1e-6)]);
        assert_eq!(drawn, [(word("aaaaa"), 288.0), (word("bbbbb"), 96.0)]);
    }
}
