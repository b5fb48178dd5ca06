//! Looks for a way to reach every word, however unlikely, in the guesses that are left.
//!
//! What it finds is a real plan, so a loss of none is a proof. Any other loss is only the least
//! that it found.

mod charges;
mod shortlist;

use charges::Charges;
pub use charges::Loss;
use rustc_hash::FxHashMap;
use shortlist::{crowding, scores};

use super::family::{Families, Members};
use super::{Position, restraint};
use crate::games::wordle::Mode;
use crate::games::wordle::table::{Code, Hints, RowIndex, Table, top};

/// The guesses that are tried with three left, with more left, and for the guess in hand.
const BREADTHS: (usize, usize, usize) = (40, 10, 400);
/// The words of a class that are tried before any scan.
const PLAIN_GUESSES: usize = 24;
/// The guesses that are weighed with two left, if the one with most classes loses a familiar word.
const LAST_TESTS: usize = 12;
/// About 100 ms of work. Once it is spent, only the first guess is tried at each turn.
const BUDGET: usize = 6_000_000;

/// The best plan found, or else the charge that none was found under.
type Finding = Result<Loss, f32>;

pub struct Safety<'a> {
    charges: Charges<'a>,
    mode: Mode,
    work: usize,
    families: Families,
    known: FxHashMap<(Vec<RowIndex>, Hints, usize), Finding>,
}

impl<'a> Safety<'a> {
    pub fn new<C: Code>(
        table: &Table<'_, C>,
        weights: &'a [f32],
        whole_weight: f32,
        mode: Mode,
    ) -> Self {
        // Their bounds suppose that any guess may be played, and so say little of hard mode.
        let families = if mode == Mode::Hard { Families::default() } else { Families::of(table) };
        Self {
            charges: Charges { weights, whole_weight },
            mode,
            work: 0,
            families,
            known: FxHashMap::default(),
        }
    }

    /// No plan loses less.
    pub fn floor<C: Code>(&mut self, position: Position<'_, C>) -> Loss {
        let words = self.families.least_lost(position);
        Loss { words, charge: words as f32 * self.charges.least_charge(position.set) }
    }

    /// An allowance for the [floor](Self::floor), and not a word more.
    pub fn tight_allowance<C: Code>(&mut self, position: Position<'_, C>) -> f32 {
        self.floor(position).charge + 0.9 * self.charges.least_charge(position.set)
    }

    /// Whether this share of the budget is gone.
    pub fn has_spent(&self, share: f32) -> bool {
        self.work as f32 >= share * BUDGET as f32
    }

    /// The columns that are likeliest to reach every word, best first.
    pub fn likeliest_guesses<C: Code>(
        &mut self,
        position: Position<'_, C>,
        allowance: f32,
    ) -> Vec<usize> {
        let count = if position.guesses_left <= 3 { usize::MAX } else { BREADTHS.2 };
        self.shortlist(position, count, allowance)
    }

    /// The loss with the guess in `column`, if a plan was found whose charge is under `allowance`.
    pub fn loss_after<C: Code>(
        &mut self,
        position: Position<'_, C>,
        column: usize,
        allowance: f32,
    ) -> Option<Loss> {
        let split = position.table.split(position.set, column);
        // A class with a guess to spare for each word is safe. The one with the largest family,
        // or else the largest, is likeliest not to be.
        let mut classes: Vec<_> = (split.classes())
            .filter(|class| class.1.len() >= position.guesses_left)
            .map(|class| {
                let next = position.after(column, class, self.mode);
                (next, self.floor(next).charge)
            })
            .collect();
        classes.sort_by_cached_key(|(next, _)| {
            let family = self.families.crowded(*next).first().map(Members::count);
            std::cmp::Reverse((family, next.set.len()))
        });
        self.spend(position.set.len() * 2 + 40);
        // What the later classes are sure to lose is not there for an earlier one to use.
        let mut reserved: f32 = classes.iter().map(|class| class.1).sum();
        if reserved >= allowance {
            return None;
        }
        classes.into_iter().try_fold(Loss::default(), |loss, (next, floor)| {
            reserved -= floor;
            Some(loss.and(self.least_loss(next, allowance - loss.charge - reserved)?))
        })
    }

    fn least_loss<C: Code>(&mut self, position: Position<'_, C>, allowance: f32) -> Option<Loss> {
        let Position { set, hints, guesses_left, .. } = position;
        let loss = match guesses_left {
            0 | 1 => Some(self.charges.loss_of(&set[guesses_left..])),
            _ => {
                let key = (set.to_vec(), hints, guesses_left);
                let finding = match self.known.get(&key).copied() {
                    Some(Ok(loss)) => Ok(loss),
                    Some(Err(sought)) if sought >= allowance => Err(sought),
                    _ if self.is_plainly_safe(position) => Ok(Loss::default()),
                    _ if guesses_left == 2 => {
                        self.with_two_left(position, allowance).ok_or(allowance)
                    }
                    _ => self.search(position, allowance),
                };
                self.known.insert(key, finding);
                finding.ok()
            }
        };
        loss.filter(|loss| loss.charge < allowance)
    }

    /// Whether it will do to guess only words that fit. Most classes are so easy, and need no scan.
    fn is_plainly_safe<C: Code>(&mut self, position: Position<'_, C>) -> bool {
        let Position { table, set, guesses_left, .. } = position;
        if set.len() <= guesses_left || guesses_left < 2 {
            return set.len() <= guesses_left;
        }
        let own = set.iter().take(PLAIN_GUESSES).map(|&row| usize::from(row));
        self.spend(own.len() * set.len() / 2 + 40);
        let mut sizes = vec![0; table.colourings()];
        let own = own.filter(|&column| restraint::allows_column(position, column));
        own.min_by_key(|&column| crowding(position, column, &mut sizes)).is_some_and(|column| {
            (table.split(set, column).classes())
                .all(|class| self.is_plainly_safe(position.after(column, class, self.mode)))
        })
    }

    /// One word of each class is reached, so the guess with most classes is best, unless it is the
    /// familiar words that it leaves together.
    fn with_two_left<C: Code>(
        &mut self,
        position: Position<'_, C>,
        allowance: f32,
    ) -> Option<Loss> {
        let Position { table, set, hints, .. } = position;
        let (most_lost, familiar) =
            (self.charges.most_lost(set, allowance), self.charges.familiar(set, allowance));
        if familiar.len() > 2 {
            self.spend_on_scan(familiar.len(), table.columns() / 2);
            let classes = familiar.len() - self.charges.most_lost(familiar, allowance);
            table.best_score(familiar, hints, false, classes - 1, classes)?;
        }
        let found = table.best_score(set, hints, false, set.len() - most_lost - 1, set.len());
        let read =
            found.filter(|found| found.1 == set.len()).map_or(table.columns(), |found| found.0);
        self.spend_on_scan(set.len(), read / 2);
        let is_allowed = |&column: &usize| restraint::allows_column(position, column);
        let loss_with = |column: usize| {
            let split = table.split(set, column);
            split
                .classes()
                .fold(Loss::default(), |loss, it| loss.and(self.charges.loss_of(&it.1[1..])))
        };
        let widest = Some(found?.0).filter(is_allowed).map(loss_with);
        let is_light = |loss: &Loss| {
            familiar.last().is_none_or(|&row| loss.charge < self.charges.loss_of(&[row]).charge)
        };
        if widest.as_ref().is_some_and(is_light) {
            return widest;
        }
        let others = top(&scores(position, familiar), LAST_TESTS).into_iter().filter(is_allowed);
        let least = widest
            .into_iter()
            .chain(others.map(loss_with))
            .min_by(|a, b| a.charge.total_cmp(&b.charge));
        self.spend_on_scan(set.len() + familiar.len(), table.columns());
        self.spend(table.columns() / 8);
        least
    }

    fn search<C: Code>(&mut self, position: Position<'_, C>, allowance: f32) -> Finding {
        let breadth = if position.guesses_left == 3 { BREADTHS.0 } else { BREADTHS.1 };
        let (mut best, floor) = (Err(allowance), self.floor(position).words);
        for (tried, column) in self.shortlist(position, breadth, allowance).into_iter().enumerate()
        {
            if best.is_ok_and(|loss: Loss| loss.words == floor)
                || (tried > 0 && self.has_spent(1.0))
            {
                break;
            }
            let allowance = best.map_or(allowance, |loss| loss.charge * (1.0 - 1e-4));
            best = self.loss_after(position, column, allowance).ok_or(allowance).or(best);
        }
        best
    }

    fn spend_on_scan(&mut self, rows: usize, columns: usize) {
        let per_block =
            (rows + 4) * (rows.min(128) / 16 + 1) / 2 + if self.mode == Mode::Hard { 4 } else { 0 };
        self.spend((columns / 64 + 4) * per_block);
    }

    pub fn spend(&mut self, work: usize) {
        self.work += work;
    }
}
