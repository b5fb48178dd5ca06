//! How well the words of a solution fit each other, its spangram and the clue.

use rustc_hash::FxHashMap;

use super::features::{Amounts, Feature};
use super::{Solution, Strand};

/// Something that knows what texts mean.
pub trait Meanings: Send {
    /// A vector of length 1 for each text, nearer for texts that are more alike; or none at all.
    fn of(&mut self, texts: &[&str]) -> Option<Vec<Vec<f32>>>;

    /// For each part of each text, how unlikely it is after the parts before it, in nats; or nothing.
    fn surprises(&mut self, texts: &[Vec<String>]) -> Option<Vec<Vec<f32>>>;
}

impl<M: Meanings + ?Sized> Meanings for &mut M {
    fn of(&mut self, texts: &[&str]) -> Option<Vec<Vec<f32>>> {
        M::of(self, texts)
    }

    fn surprises(&mut self, texts: &[Vec<String>]) -> Option<Vec<Vec<f32>>> {
        M::surprises(self, texts)
    }
}

/// Brings similarities to the scale of the other features.
const SCALE: f32 = 10.0;

/// Adds the features of meaning to each solution, and gives whether it could.
pub fn weigh(solutions: &mut [Solution], clue: &str, meanings: &mut dyn Meanings) -> bool {
    let texts_of = |solution: &Solution| -> Vec<String> {
        let parts = solution.strands.iter().flat_map(|strand| strand.text.split(' '));
        let wholes = solution.strands.iter().map(|strand| strand.text.as_str());
        wholes.chain(parts).map(String::from).collect()
    };
    let mut owned: Vec<_> = solutions.iter().flat_map(texts_of).collect();
    owned.extend([clue.to_lowercase()].into_iter().chain(BLAND.map(String::from)));
    owned.sort();
    owned.dedup();
    let texts: Vec<_> = owned.iter().map(String::as_str).collect();
    let Some(vectors) = meanings.of(&texts) else { return false };
    let space = Space::new(texts.into_iter().zip(vectors).collect());
    for solution in solutions {
        space.describe(&solution.strands, &clue.to_lowercase(), &mut solution.amounts);
    }
    true
}

/// Words with nothing in common. What is near all of them is near anything, and so shows nothing.
const BLAND: [&str; 24] = [
    "thing", "tres", "lane", "sore", "alan", "stir", "nose", "rate", "dell", "coin", "shot",
    "earl", "mine", "tone", "bald", "rent", "cite", "sand", "hero", "pets", "idle", "grin", "oats",
    "lent",
];

struct Space<'a> {
    vectors: FxHashMap<&'a str, Vec<f32>>,
    middle: Vec<f32>,
}

impl<'a> Space<'a> {
    fn new(vectors: FxHashMap<&'a str, Vec<f32>>) -> Self {
        let mean =
            |axis| BLAND.iter().map(|word| vectors[word][axis]).sum::<f32>() / BLAND.len() as f32;
        Self { middle: (0..vectors[BLAND[0]].len()).map(mean).collect(), vectors }
    }

    fn likeness(&self, a: &str, b: &str) -> f32 {
        SCALE * dot(&self.vectors[a], &self.vectors[b])
    }

    fn blandness(&self, text: &str) -> f32 {
        SCALE * dot(&self.vectors[text], &self.middle)
    }

    fn describe(&self, strands: &[Strand], clue: &str, amounts: &mut Amounts) {
        let (spangrams, words): (Vec<_>, Vec<_>) = strands.iter().partition(|it| it.is_spangram);
        let words: Vec<_> = words.into_iter().map(|word| word.text.as_str()).collect();
        let to_words = |text: &str| words.iter().map(|word| self.likeness(word, text)).sum::<f32>();
        let mut loneliest = None::<f32>;
        for (index, word) in words.iter().enumerate() {
            let others = words.iter().enumerate().filter(|other| other.0 != index);
            // A word and its own plural are alike, and no sign of a theme.
            let likeness = |other: &str| match word.contains(other) || other.contains(word) {
                true => self.blandness(word),
                false => self.likeness(word, other),
            };
            let likenesses: Vec<_> = others.map(|other| likeness(other.1)).collect();
            let mean = likenesses.iter().sum::<f32>() / likenesses.len().max(1) as f32;
            let blandness = self.blandness(word);
            amounts[Feature::Coherence] += mean;
            amounts[Feature::NearestWord] += likenesses.into_iter().fold(0.0, f32::max);
            amounts[Feature::Blandness] += blandness;
            loneliest =
                Some(loneliest.map_or(mean - blandness, |least| least.min(mean - blandness)));
        }
        amounts[Feature::LoneliestWord] = loneliest.unwrap_or(0.0);
        amounts[Feature::WordsToClue] = to_words(clue);
        let count = words.len().max(1) as f32;
        for Strand { text, .. } in spangrams {
            amounts[Feature::WordsToSpangram] = to_words(text) / count;
            amounts[Feature::SpangramToClue] = self.likeness(text, clue);
            amounts[Feature::SpangramBlandness] = self.blandness(text);
            let fit = |part: &str| to_words(part) / count - self.blandness(part);
            let parts: Vec<_> = text.split(' ').collect();
            if let [first, .., last] = parts[..] {
                let (fits, to_clue) =
                    (parts.iter().map(|part| fit(part)), |it: &&str| self.likeness(it, clue));
                amounts[Feature::WeakestPart] = fits.clone().fold(f32::MAX, f32::min);
                amounts[Feature::StrongestPart] = fits.fold(f32::MIN, f32::max);
                amounts[Feature::PartsAlike] = self.likeness(first, last) - self.blandness(last);
                amounts[Feature::PartToClue] =
                    parts.iter().map(to_clue).fold(f32::MIN, f32::max) - self.blandness(clue);
            }
        }
    }
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    // Eight sums at once, which the compiler turns into vector instructions.
    let mut sums = [0.0; 8];
    for (a, b) in a.chunks(8).zip(b.chunks(8)) {
        sums.iter_mut().zip(a.iter().zip(b)).for_each(|(sum, (a, b))| *sum += a * b);
    }
    sums.iter().sum()
}
