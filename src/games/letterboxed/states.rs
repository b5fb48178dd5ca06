//! A set of places in the search: the letter that a word must start with, and those still missing.

use super::LETTERS;

/// The lowest six letters pick a bit within a block, and the others pick the block.
const LOW_LETTERS: usize = 6;
/// For each of those six, the bits of a block whose sets of letters have it.
const HAVING: [u64; LOW_LETTERS] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

#[derive(Clone)]
pub struct States([[u64; 1 << (LETTERS - LOW_LETTERS)]; LETTERS]);

impl States {
    pub const NONE: Self = Self([[0; _]; _]);

    pub fn has(&self, start: u8, missing: u16) -> bool {
        self.0[usize::from(start)][usize::from(missing / 64)] >> (missing % 64) & 1 == 1
    }

    pub fn add(&mut self, start: u8, missing: u16) {
        self.0[usize::from(start)][usize::from(missing / 64)] |= 1 << (missing % 64);
    }

    /// Adds every state that is one of these with fewer letters missing.
    pub fn add_easier(&mut self) {
        for blocks in &mut self.0 {
            for (letter, having) in HAVING.into_iter().enumerate() {
                let stride = 1 << letter;
                blocks.iter_mut().for_each(|block| *block |= (*block & having) >> stride);
                for pair in blocks.chunks_exact_mut(2 * stride) {
                    let (without, with) = pair.split_at_mut(stride);
                    without.iter_mut().zip(with).for_each(|(without, with)| *without |= *with);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_easier_states_are_just_the_subsets_with_the_same_start() {
        let (mut states, given) = (States::NONE, [0b1010_0110_1001, 0b0101_1001_0110]);
        given.into_iter().for_each(|missing| states.add(7, missing));
        states.add_easier();
        for missing in 0..1 << LETTERS {
            assert_eq!(states.has(7, missing), given.iter().any(|given| missing & !given == 0));
            assert!(!states.has(6, missing));
        }
    }
}
