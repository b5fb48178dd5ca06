//! The colouring of every guess against every answer, laid out so that a search can weigh many
//! guesses at once.

mod dominance;
mod hints;
mod kernels;
mod narrow;
mod order;
mod position;

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, Not};

pub use hints::Hints;
use kernels::{Block, LANES, Scan};
pub use order::{best_first, top};
pub use position::Position;

use crate::words::Word;

/// The most answers in one table.
pub const MAX_ROWS: usize = RowIndex::MAX as usize;

pub type RowIndex = u16;

/// Holds a letter or a colouring, which is a number in base 3 with a digit for each tile.
pub trait Code:
    Copy
    + Default
    + Debug
    + Ord
    + Send
    + Sync
    + Into<usize>
    + From<u8>
    + BitOr<Output = Self>
    + BitAnd<Output = Self>
    + Not<Output = Self>
    + 'static
{
    /// The number of its values.
    const RANGE: usize;

    fn of_letter(unit: u16) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
}

macro_rules! code {
    ($($type:ty),*) => {$(
        impl Code for $type {
            const RANGE: usize = 1 << <$type>::BITS;

            #[inline(always)]
            fn of_letter(unit: u16) -> Self {
                unit as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    )*};
}
code!(u8, u16);

/// Whether bytes will do for `words`, which is twice as fast.
pub fn fits_bytes(words: &[Word]) -> bool {
    words.iter().all(|word| word.length() <= 5 && word.units().iter().all(|&unit| unit < 256))
}

/// A row for each answer and a column for each guess. The first columns are the answers
/// themselves, in the order of the rows.
pub struct Table<'a, C> {
    /// Every word of the game, of which `ids` picks the columns.
    words: &'a [Word],
    ids: Vec<u32>,
    rows: usize,
    length: usize,
    /// For each block of columns, a block for each place in the word.
    letters: Vec<Block<C>>,
    /// Row by row.
    codes: Vec<Block<C>>,
    /// For each block of columns, a score that none of them can beat on any set of rows.
    ceilings: Vec<u16>,
}

impl<'a, C: Code> Table<'a, C> {
    /// The first `rows` of `words` are the answers. All must be of one length.
    pub fn new(words: &'a [Word], rows: usize) -> Self {
        Self::of_ids(words, (0..words.len() as u32).collect(), rows)
    }

    fn of_ids(words: &'a [Word], ids: Vec<u32>, rows: usize) -> Self {
        let (length, blocks) =
            (words.first().map_or(0, |word| word.length()), ids.len().div_ceil(LANES));
        let letters = letters_of(ids.iter().map(|&id| words[id as usize]), length);
        let mut codes = Vec::with_capacity(rows * blocks);
        ids[..rows]
            .iter()
            .for_each(|&id| kernels::colour(&letters, words[id as usize], &mut codes));
        Self { words, ids, rows, length, letters, codes, ceilings: vec![u16::MAX; blocks] }
    }

    pub fn all_rows(&self) -> Vec<RowIndex> {
        (0..self.rows as RowIndex).collect()
    }

    pub fn columns(&self) -> usize {
        self.ids.len()
    }

    /// The column's place among the game's words, which is the same in every narrowed table.
    pub fn id(&self, column: usize) -> usize {
        self.ids[column] as usize
    }

    pub fn word(&self, column: usize) -> Word {
        self.words[self.id(column)]
    }

    pub fn colourings(&self) -> usize {
        colourings(self.length)
    }

    pub fn code(&self, row: RowIndex, column: usize) -> usize {
        self.codes.as_flattened()[usize::from(row) * self.ceilings.len() * LANES + column].into()
    }

    /// The classes of `set` by their colouring from `column`.
    pub fn split(&self, set: &[RowIndex], column: usize) -> Split {
        let mut coded: Vec<_> =
            set.iter().map(|&row| (self.code(row, column) as u32) << 16 | u32::from(row)).collect();
        coded.sort_unstable();
        let (win, mut end) = (self.colourings() - 1, 0);
        let classes = coded.chunk_by(|a, b| a >> 16 == b >> 16).map(|class| {
            end += class.len();
            ((class[0] >> 16) as usize, end - class.len()..end)
        });
        let classes = classes.filter(|class| class.0 != win).collect();
        Split { rows: coded.into_iter().map(|coded| coded as RowIndex).collect(), classes }
    }

    /// For each column, the number of classes that it makes of `set`, and one more if it is in
    /// `set`. A column that `hints` forbid scores 0. `set` must be in ascending order.
    pub fn scores(&self, set: &[RowIndex], hints: Hints) -> Vec<u16> {
        let mut scores = kernels::scores(&self.scan(set, hints, true));
        scores.truncate(self.columns());
        scores
    }

    /// The first column with the best score, and that score, if it is over `floor`. It looks no
    /// further once it has `enough`. Without `with_win`, a score is the number of classes alone.
    pub fn best_score(
        &self,
        set: &[RowIndex],
        hints: Hints,
        with_win: bool,
        floor: usize,
        enough: usize,
    ) -> Option<(usize, usize)> {
        kernels::best_score(&self.scan(set, hints, with_win), floor, enough)
    }

    /// A score that no guess from about `column` on can beat, on any set of rows.
    pub fn ceiling_from(&self, column: usize) -> usize {
        self.ceilings.iter().skip(column / LANES).copied().fold(0, u16::max).into()
    }

    fn scan<'s>(&'s self, set: &'s [RowIndex], hints: Hints, with_win: bool) -> Scan<'s, C> {
        let Self { letters, codes, ceilings, length, .. } = self;
        Scan { letters, codes, ceilings, length: *length, set, hints, with_win }
    }
}

/// The number of colourings of a word of this length. The last is the win.
pub fn colourings(length: usize) -> usize {
    3_usize.pow(length as u32)
}

/// For each block of `words`, a block for each place.
fn letters_of<C: Code>(words: impl ExactSizeIterator<Item = Word>, length: usize) -> Vec<Block<C>> {
    let mut letters = vec![[C::default(); LANES]; words.len().div_ceil(LANES) * length];
    for (column, word) in words.enumerate() {
        for (place, unit) in
            letters[column / LANES * length..][..length].iter_mut().zip(word.units())
        {
            place[column % LANES] = C::of_letter(unit);
        }
    }
    letters
}

/// What a guess makes of a set. The class that wins is left out.
pub struct Split {
    rows: Vec<RowIndex>,
    classes: Vec<(usize, std::ops::Range<usize>)>,
}

impl Split {
    /// Each colouring with its rows, which are in ascending order.
    pub fn classes(&self) -> impl Iterator<Item = (usize, &[RowIndex])> {
        self.classes.iter().map(|(code, range)| (*code, &self.rows[range.clone()]))
    }
}

#[cfg(test)]
mod tests;
