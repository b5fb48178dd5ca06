//! Puts the guesses in the order in which they are likely to reach every word.

use super::Safety;
use crate::games::wordle::everyday::restraint;
use crate::games::wordle::table::{Code, Position, RowIndex, top};

/// The further guesses that are looked at for how even their classes are.
const SPARE: usize = 100;
/// What a class counts for besides, if it has a familiar word.
const FAMILIAR_CLASS: u16 = 4;

impl Safety<'_> {
    /// Of the guesses with most classes that lose less than `allowance` in any family, the `count`
    /// whose classes are most even and which leave least of the families.
    pub(super) fn shortlist<C: Code>(
        &mut self,
        position: Position<'_, C>,
        count: usize,
        allowance: f32,
    ) -> Vec<usize> {
        let Position { table, set, .. } = position;
        self.spend_on_scan(set.len(), table.columns());
        self.spend(table.columns() / 8);
        let familiar = self.charges.familiar(set, allowance);
        if !familiar.is_empty() {
            self.spend_on_scan(familiar.len(), table.columns());
        }
        let (scores, crowded) = (scores(position, familiar), self.families.crowded(position));
        let (most_lost, wanted) =
            (self.charges.most_lost(set, allowance), count.saturating_add(SPARE));
        // Usually the first few will do, but a large family can rule out nearly all.
        let mut read = wanted;
        let mut columns = loop {
            let best = top(&scores, read);
            let is_all = best.len() < read;
            self.spend(best.len() * crowded.len().min(2));
            let survives = |&column: &usize| {
                self.families.survive(&crowded, column, position.guesses_left, most_lost)
            };
            let columns = Vec::from_iter(best.into_iter().filter(survives).take(wanted));
            if is_all || columns.len() == wanted {
                break columns;
            }
            read *= 8;
        };
        columns.retain(|&column| restraint::allows_column(position, column));
        let mut sizes = vec![0; table.colourings()];
        self.spend(columns.len() * set.len() / 2);
        columns.sort_by_cached_key(|&column| {
            let strain = self.families.strain(&crowded, column);
            [familiar, set].map(|set| {
                crowding(Position { set, ..position }, column, &mut sizes).saturating_mul(strain)
            })
        });
        columns.truncate(count);
        columns
    }
}

/// About the sum of the cubes of the classes' sizes. `sizes` is room to count in, and is left at zero.
pub fn crowding<C: Code>(position: Position<'_, C>, column: usize, sizes: &mut [u32]) -> u64 {
    let Position { table, set, .. } = position;
    let add = |&row: &RowIndex| {
        let size = &mut sizes[table.code(row, column)];
        *size += 1;
        u64::from(*size).pow(2)
    };
    let crowding = set.iter().map(add).sum();
    set.iter().for_each(|&row| sizes[table.code(row, column)] = 0);
    crowding
}

/// As the table's scores, but a class of `familiar` words counts several times over.
pub fn scores<C: Code>(position: Position<'_, C>, familiar: &[RowIndex]) -> Vec<u16> {
    let Position { table, set, hints, .. } = position;
    let mut scores = table.scores(set, hints);
    if !familiar.is_empty() {
        for (score, more) in scores.iter_mut().zip(table.scores(familiar, hints)) {
            *score += u16::from(*score > 1) * FAMILIAR_CLASS * more;
        }
    }
    scores
}
