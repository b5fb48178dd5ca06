//! Bounds a set by its subsets. These are the family and union bounds of Alex Selby's solver.
//!
//! A strategy for a set also wins each subset of it, with the same guesses for each answer. So a
//! set is lost if a subset is, and it costs at least as much as the parts of any division of it.
//! That holds in hard mode too, since a subset keeps the set's hints.

use std::cmp::Reverse;

use super::memo::{Key, Known, Proof, merge};
use super::position::{LOST, exact};
use super::search::{Crew, Part, Search};
use crate::StopReason;
use crate::games::wordle::table::{Code, Position, RowIndex};

/// A smaller set is as quickly searched. Tests have only small ones.
const SMALLEST_SET: u32 = if cfg!(test) { 4 } else { 8 };
/// How many of the likeliest divisions, and of the largest families, are tried.
const TRIES: usize = 3;

impl Search<'_> {
    /// The union bound: the answers that lack some letter, if the memo has them, and the rest. They
    /// are what a guess with that letter too would have left.
    pub fn by_union<C: Code>(&self, part: &Part<'_, C>, top_score: usize, ceiling: u32) -> Known {
        let Position { table, set, .. } = part.position;
        if part.position.size() < SMALLEST_SET {
            return part.known;
        }
        // Each letter, with the number of answers that have it and the key of those that do not.
        let mut letters: Vec<(u16, u32, Key)> = Vec::new();
        for column in set.iter().map(|&row| usize::from(row)) {
            for unit in table.word(column).distinct_units() {
                let index = letters.iter().position(|it| it.0 == unit).unwrap_or_else(|| {
                    letters.push((unit, 0, part.key));
                    letters.len() - 1
                });
                let (_, holders, key) = &mut letters[index];
                (*holders, *key) = (*holders + 1, merge(*key, self.keys[table.id(column)]));
            }
        }
        let recall = |(unit, holders, key)| Some((unit, holders, self.memo.get(key)?.known.cost));
        let mut divisions: Vec<_> = letters.into_iter().filter_map(recall).collect();
        // The rest are taken to need two and a half guesses each.
        divisions.sort_unstable_by_key(|&(_, holders, cost)| Reverse(cost + 5 * holders / 2));

        let mut best = part.known.cost;
        for (unit, holders, cost) in divisions.into_iter().take(TRIES) {
            best = best.max(cost);
            // Counting cannot show more than three guesses for each answer.
            if best < ceiling && cost + 3 * holders > best {
                let has_letter = |row: &RowIndex| table.word((*row).into()).units().contains(&unit);
                let rest: Vec<_> = set.iter().copied().filter(has_letter).collect();
                best = best.max(cost + self.counted(part, &rest, top_score).known.cost);
            }
        }
        match best {
            LOST.. => self.remember(part, exact(LOST), None),
            cost if cost > part.known.cost => {
                self.remember(part, Known { cost, ..part.known }, None)
            }
            _ => part.known,
        }
    }

    /// The family bound: answers that differ in one place only are the hardest to tell apart in
    /// time. They are few, and recur in many sets, so they are solved alone.
    pub fn by_families<C: Code>(
        &self,
        part: &Part<'_, C>,
        top_score: usize,
    ) -> Result<Known, StopReason> {
        if part.position.size() >= SMALLEST_SET {
            for family in large_families(part.position).iter().take(TRIES) {
                let mut family = self.counted(part, family, top_score);
                if family.known.proof != Proof::Exact {
                    family.known = self.solve(&family, LOST, Crew::OneThread)?;
                }
                if family.known.cost == LOST {
                    return Ok(self.remember(part, exact(LOST), None));
                }
            }
        }
        Ok(part.known)
    }

    /// A subset of `part`, with all that is known of it short of a search.
    fn counted<'a, C: Code>(
        &self,
        part: &Part<'a, C>,
        set: &'a [RowIndex],
        top_score: usize,
    ) -> Part<'a, C> {
        let mut subset = Part::new(Position { set, ..part.position }, top_score);
        if subset.known.proof != Proof::Exact {
            let known = self.recall(&mut subset);
            subset.learn(known);
        }
        if subset.known.proof == Proof::Bound {
            subset.learn(self.count(&subset, LOST));
        }
        subset
    }
}

/// The families within `position` that could be lost, largest first. With one member more than
/// there are guesses, any guess that tests two will do.
fn large_families<C: Code>(position: Position<'_, C>) -> Vec<Vec<RowIndex>> {
    let Position { table, set, guesses_left, .. } = position;
    let pack = |&row: &RowIndex| {
        let units = table.word(row.into()).units();
        (units.iter().rfold(0, |bits, &unit| bits << 16 | u128::from(unit)), row)
    };
    let (words, mut families): (Vec<_>, Vec<Vec<_>>) = (set.iter().map(pack).collect(), Vec::new());
    let differences = words.iter().fold(0, |bits, word| bits | word.0 ^ words[0].0);
    for place in (0..128).step_by(16).map(|shift| 0xffff << shift) {
        if differences & place != 0 {
            let mut masked: Vec<_> =
                words.iter().map(|&(bits, row)| (bits & !place, row)).collect();
            masked.sort_unstable();
            let runs = masked.chunk_by(|a, b| a.0 == b.0);
            let large = runs.filter(|run| (guesses_left + 2..set.len()).contains(&run.len()));
            families.extend(large.map(|run| run.iter().map(|word| word.1).collect()));
        }
    }
    families.sort_by_key(|family| Reverse(family.len()));
    families
}
