//! The inner loops. Each works on a block of guesses at a time, in plain code that the compiler
//! turns into vector instructions. It is compiled once for each instruction set, and the best
//! that the processor has is chosen at run time.

use std::array;
use std::ops::Range;

use multiversion::multiversion;

use super::{Code, Hints, RowIndex};
use crate::words::Word;

/// A cache line of bytes.
pub const LANES: usize = 64;
pub type Block<C> = [C; LANES];

/// Up to this many rows, comparing each pair in all lanes at once beats counting lane by lane.
const MAX_PAIRED: usize = 126;
/// Rows lie far apart, and memory is slow to give one cache line of each at a time.
const GATHERED_BLOCKS: usize = 4;
/// Marks a lane that is out of the running. Adding `MAX_PAIRED` to it must not overflow a byte.
const BARRED: u8 = 128;

pub struct Scan<'a, C> {
    pub letters: &'a [Block<C>],
    pub codes: &'a [Block<C>],
    pub ceilings: &'a [u16],
    pub length: usize,
    pub set: &'a [RowIndex],
    pub hints: Hints,
    pub with_win: bool,
}

/// Appends the colourings of all guesses against `answer`.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub fn colour<C: Code>(letters: &[Block<C>], answer: Word, codes: &mut Vec<Block<C>>) {
    portable::colour(letters, answer, codes);
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub fn scores<C: Code>(scan: &Scan<'_, C>) -> Vec<u16> {
    portable::scores(scan)
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub fn best_score<C: Code>(
    scan: &Scan<'_, C>,
    floor: usize,
    enough: usize,
) -> Option<(usize, usize)> {
    portable::best_score(scan, floor, enough)
}

/// All of this is inlined into the functions above, and so takes on their instruction set.
pub mod portable {
    use super::*;

    #[inline(always)]
    pub fn colour<C: Code>(letters: &[Block<C>], answer: Word, codes: &mut Vec<Block<C>>) {
        match answer.length() {
            4 => colour_as::<C, 4>(letters, answer, codes),
            5 => colour_as::<C, 5>(letters, answer, codes),
            6 => colour_as::<C, 6>(letters, answer, codes),
            7 => colour_as::<C, 7>(letters, answer, codes),
            _ => colour_as::<C, 8>(letters, answer, codes),
        }
    }

    #[inline(always)]
    pub fn scores<C: Code>(scan: &Scan<'_, C>) -> Vec<u16> {
        let (mut counter, mut scores) = (Counter::new(scan), vec![0; scan.ceilings.len() * LANES]);
        for (block, scores) in scores.as_chunks_mut().0.iter_mut().enumerate() {
            counter.score(block, 0, scores);
        }
        scores
    }

    #[inline(always)]
    pub fn best_score<C: Code>(
        scan: &Scan<'_, C>,
        mut floor: usize,
        enough: usize,
    ) -> Option<(usize, usize)> {
        let (mut counter, mut scores, mut best) = (Counter::new(scan), [0; LANES], None);
        for (block, &ceiling) in scan.ceilings.iter().enumerate() {
            if floor >= enough {
                break;
            } else if usize::from(ceiling) > floor && counter.score(block, floor, &mut scores) {
                for (lane, &score) in scores.iter().enumerate() {
                    if usize::from(score) > floor {
                        floor = score.into();
                        best = Some((block * LANES + lane, floor));
                    }
                }
            }
        }
        best
    }
}

/// All ones if the two are equal, which is -1.
#[inline(always)]
fn same<C: Code>(a: C, b: C) -> C {
    if a == b { !C::default() } else { C::default() }
}

#[inline(always)]
fn least<C: Code>(block: &Block<C>) -> usize {
    block.iter().copied().fold(!C::default(), C::min).into()
}

/// The scoring rule without branches: a tile that is not green is yellow if the answer has more
/// unmatched copies of its letter than earlier tiles have claimed.
#[inline(always)]
fn colour_as<C: Code, const LENGTH: usize>(
    letters: &[Block<C>],
    answer: Word,
    codes: &mut Vec<Block<C>>,
) {
    let answer: [C; LENGTH] = array::from_fn(|place| C::of_letter(answer.units()[place]));
    let (one, two) = (C::from(1), C::from(2));
    for guesses in letters.as_chunks::<LENGTH>().0 {
        let mut block = [C::default(); LANES];
        for (lane, code) in block.iter_mut().enumerate() {
            let mut greens = [C::default(); LENGTH];
            for place in 0..LENGTH {
                greens[place] = same(guesses[place][lane], answer[place]);
            }
            for tile in 0..LENGTH {
                let (letter, mut offered, mut claimed) =
                    (guesses[tile][lane], C::default(), C::default());
                for place in 0..LENGTH {
                    offered = offered.minus(same(letter, answer[place]) & !greens[place]);
                    if place < tile {
                        claimed =
                            claimed.minus(same(letter, guesses[place][lane]) & !greens[place]);
                    }
                }
                let yellow = if offered > claimed { one } else { C::default() };
                *code = code
                    .plus(*code)
                    .plus(*code)
                    .plus((two & greens[tile]) | (yellow & !greens[tile]));
            }
        }
        codes.push(block);
    }
}

/// Counts classes, block by block in ascending order.
struct Counter<'a, C> {
    scan: &'a Scan<'a, C>,
    /// The rows of the set whose own columns are still to come.
    members: &'a [RowIndex],
    /// The set's rows for each of some neighbouring blocks, and the numbers of those blocks.
    gathered: Vec<Block<C>>,
    gathered_blocks: Range<usize>,
    /// For each colouring, the last lane that had it.
    stamps: Vec<u8>,
}

impl<'a, C: Code> Counter<'a, C> {
    #[inline(always)]
    fn new(scan: &'a Scan<'a, C>) -> Self {
        let stamps = if scan.set.len() > MAX_PAIRED {
            super::colourings(scan.length).next_multiple_of(256)
        } else {
            0
        };
        Self {
            scan,
            members: if scan.with_win { scan.set } else { &[] },
            gathered: vec![[C::default(); LANES]; scan.set.len() * GATHERED_BLOCKS],
            gathered_blocks: 0..0,
            stamps: vec![0; stamps],
        }
    }

    /// Gives false, and leaves `scores` alone, if none of them would be over `floor`.
    #[inline(always)]
    fn score(&mut self, block: usize, floor: usize, scores: &mut [u16; LANES]) -> bool {
        // What each lane's score falls short of one more than the number of rows.
        let mut shortfalls = [C::from(1); LANES];
        while let Some((&row, rest)) =
            self.members.split_first().filter(|first| usize::from(*first.0) / LANES <= block)
        {
            if usize::from(row) / LANES == block {
                shortfalls[usize::from(row) % LANES] = C::default();
            }
            self.members = rest;
        }
        if !self.scan.hints.allow_all() {
            self.bar_illegal(block, &mut shortfalls);
            if least(&shortfalls) >= BARRED.into() {
                return false;
            }
        }
        let rows = self.gather(block);
        if rows.len() > MAX_PAIRED {
            self.count_singly(rows, &shortfalls, scores);
            return true;
        }
        let top = rows.len() + 1;
        let is_over =
            count_in_pairs(&self.gathered[rows], top.saturating_sub(floor), &mut shortfalls);
        if is_over {
            for (score, shortfall) in scores.iter_mut().zip(shortfalls) {
                *score = (top as u16).saturating_sub(shortfall.into() as u16);
            }
        }
        is_over
    }

    /// Gives where the block's rows are in `gathered`.
    #[inline(always)]
    fn gather(&mut self, block: usize) -> Range<usize> {
        let Scan { codes, set, ceilings, .. } = self.scan;
        if !self.gathered_blocks.contains(&block) {
            self.gathered_blocks = block..ceilings.len().min(block + GATHERED_BLOCKS);
            for (index, &row) in set.iter().enumerate() {
                let stretch =
                    &codes[usize::from(row) * ceilings.len()..][self.gathered_blocks.clone()];
                for (offset, colourings) in stretch.iter().enumerate() {
                    self.gathered[offset * set.len() + index] = *colourings;
                }
            }
        }
        let start = (block - self.gathered_blocks.start) * set.len();
        start..start + set.len()
    }

    #[inline(always)]
    fn bar_illegal(&self, block: usize, shortfalls: &mut Block<C>) {
        let Scan { letters, length, hints, .. } = self.scan;
        let (places, barred) = (&letters[block * length..][..*length], C::from(BARRED));
        for (place, &green) in places.iter().zip(&hints.greens).filter(|tile| *tile.1 != 0) {
            for lane in 0..LANES {
                shortfalls[lane] =
                    shortfalls[lane] | (barred & !same(place[lane], C::of_letter(green)));
            }
        }
        for copies in hints.lit.chunk_by(|a, b| a == b).take_while(|copies| copies[0] != 0) {
            let mut counts = [C::default(); LANES];
            for place in places {
                for lane in 0..LANES {
                    counts[lane] = counts[lane].minus(same(place[lane], C::of_letter(copies[0])));
                }
            }
            for lane in 0..LANES {
                let lacks =
                    if counts[lane] < C::from(copies.len() as u8) { barred } else { C::default() };
                shortfalls[lane] = shortfalls[lane] | lacks;
            }
        }
    }

    #[inline(always)]
    fn count_singly(
        &mut self,
        rows: Range<usize>,
        shortfalls: &Block<C>,
        scores: &mut [u16; LANES],
    ) {
        let rows = &self.gathered[rows];
        // With bytes, this tells the compiler that no colouring can be out of bounds.
        let stamps = if C::RANGE == 256 { &mut self.stamps[..256] } else { &mut self.stamps[..] };
        stamps.fill(0);
        for (lane, stamp) in (0..LANES).zip(1..) {
            let shortfall = shortfalls[lane].into() as u16;
            scores[lane] = 0;
            if shortfall < BARRED.into() {
                rows.iter().for_each(|row| stamps[row[lane].into()] = stamp);
                let classes: u16 = stamps.iter().map(|&last| u16::from(last == stamp)).sum();
                scores[lane] = classes + 1 - shortfall;
            }
        }
    }
}

/// Adds one for each row whose colouring an earlier row had. It gives up, with false, once every
/// lane has reached `limit`.
#[inline(always)]
fn count_in_pairs<C: Code>(rows: &[Block<C>], limit: usize, shortfalls: &mut Block<C>) -> bool {
    let mut totals = *shortfalls;
    for (index, colourings) in rows.iter().enumerate() {
        let mut repeats = [C::default(); LANES];
        for earlier in &rows[..index] {
            for lane in 0..LANES {
                repeats[lane] = repeats[lane] | same(colourings[lane], earlier[lane]);
            }
        }
        for lane in 0..LANES {
            totals[lane] = totals[lane].minus(repeats[lane]);
        }
        if index % 4 == 3 && index > limit && least(&totals) >= limit {
            return false;
        }
    }
    *shortfalls = totals;
    least(&totals) < limit
}
