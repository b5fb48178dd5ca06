//! The expected number of guesses, by looking ahead to the end of the game with the most promising
//! guesses at each turn. It ignores the limit on guesses, which is `safety`'s concern.

use std::cell::{Cell, RefCell};

use super::rating::{self, Rating, Tally};
use super::{Position, knob};
use crate::games::wordle::Mode;
use crate::games::wordle::table::{Code, RowIndex, best_first};

/// Up to this many words, every guess that could be the best is tried, so the result is exact.
const ENDGAME: usize = 12;
/// The lightest words, up to this share of the weight, have no say in which guesses are shortlisted.
const IGNORED_SHARE: f32 = 0.04;
/// Costs that differ by less than this share are equal but for rounding.
const TIE: f32 = 1e-6;

/// How many guesses are rated, and how many of those are searched.
#[derive(Clone, Copy)]
struct Breadth {
    rated: usize,
    searched: usize,
}

const EXACT: Breadth = Breadth { rated: usize::MAX, searched: usize::MAX };

pub struct Forecast<'a> {
    weights: &'a [f32],
    mode: Mode,
    tally: RefCell<Option<Tally>>,
    /// The rows that may still be rated before an exact search settles for less.
    budget: Cell<usize>,
}

impl<'a> Forecast<'a> {
    pub fn new(weights: &'a [f32], mode: Mode) -> Self {
        Self { weights, mode, tally: RefCell::default(), budget: Cell::new(1_000_000) }
    }

    /// Some good columns with their costs, cheapest first, and then the next most promising, with
    /// the least that each could cost.
    pub fn best_guesses<C: Code>(&self, position: Position<'_, C>) -> [Vec<(usize, f32)>; 2] {
        let is_endgame = || position.set.len() <= ENDGAME && self.budget.get() > 0;
        let first = Breadth {
            rated: if position.set.len() <= 60 { usize::MAX } else { knob(0, 600.0) as usize },
            searched: knob(1, 24.0) as usize,
        };
        let (mut found, mut rest, mut least) = (Vec::new(), Vec::new(), f32::INFINITY);
        for (rank, (column, rating)) in
            self.shortlist(position, first.rated).into_iter().enumerate()
        {
            if rank < first.searched || (is_endgame() && rating.bound < least * (1.0 - TIE)) {
                found.push((column, self.after(position, column)));
                least = least.min(found[found.len() - 1].1);
            } else {
                rest.push((column, rating.bound));
            }
        }
        // Of equals, one that can win at once comes first.
        let key = |&(column, cost): &(usize, f32)| {
            if column < self.weights.len() { cost * (1.0 - TIE) } else { cost }
        };
        found.sort_by(|a, b| key(a).total_cmp(&key(b)));
        [found, rest]
    }

    /// The cost of `position` with the guess in `column`.
    pub fn after<C: Code>(&self, position: Position<'_, C>, column: usize) -> f32 {
        let later = Breadth { rated: knob(2, 24.0) as usize, searched: knob(3, 2.0) as usize };
        self.cost_with(position, column, if position.set.len() <= ENDGAME { EXACT } else { later })
    }

    /// As [`Self::after`], but it looks only one guess further.
    pub fn glance_after<C: Code>(&self, position: Position<'_, C>, column: usize) -> f32 {
        let split = position.table.split(position.set, column);
        let estimate = |class: (usize, &[RowIndex])| {
            let next = position.after(column, class, self.mode);
            let best = (next.set.len() > 2)
                .then(|| next.table.best_score(next.set, next.hints, true, 0, next.set.len()))
                .flatten();
            self.rate(next, best.map_or(next.set[0].into(), |best| best.0)).estimate
        };
        self.weight_of(position) + split.classes().map(estimate).sum::<f32>()
    }

    fn cost_with<C: Code>(
        &self,
        position: Position<'_, C>,
        column: usize,
        breadth: Breadth,
    ) -> f32 {
        let split = position.table.split(position.set, column);
        let classes = split
            .classes()
            .map(|class| self.cost(position.after(column, class, self.mode), breadth));
        self.weight_of(position) + classes.sum::<f32>()
    }

    fn cost<C: Code>(&self, position: Position<'_, C>, breadth: Breadth) -> f32 {
        let heaviest = usize::from(position.set[0]);
        let floor = rating::of_class(self.weight_of(position), self.weights[heaviest]);
        if position.set.len() <= 2 {
            return floor.bound;
        }
        let is_exact = breadth.searched == usize::MAX && self.budget.get() > 0;
        // A class that is this light, or this near to its floor, cannot sway the choice.
        if !is_exact && floor.estimate - floor.bound < knob(4, 0.01) * self.weights[0] {
            return floor.estimate;
        } else if self.rate(position, heaviest).bound <= floor.bound * (1.0 + TIE) {
            return floor.bound;
        }
        let breadth = if is_exact {
            EXACT
        } else {
            Breadth { rated: breadth.rated.min(100), searched: breadth.searched.min(4) }
        };
        let (deeper, mut least) =
            (if is_exact { EXACT } else { Breadth { searched: 1, ..breadth } }, f32::INFINITY);
        for (column, rating) in
            self.shortlist(position, breadth.rated).into_iter().take(breadth.searched)
        {
            if rating.bound < least * (1.0 - TIE) {
                least = least.min(self.cost_with(position, column, deeper));
            }
        }
        least
    }

    /// Rates the `count` guesses that best split the heavier words, and the heaviest words themselves.
    fn shortlist<C: Code>(&self, position: Position<'_, C>, count: usize) -> Vec<(usize, Rating)> {
        let Position { table, set, hints, .. } = position;
        let mut left = self.weight_of(position) * (1.0 - IGNORED_SHARE);
        let heavy = set.iter().take_while(|&&row| {
            left -= self.weights[usize::from(row)];
            left > 0.0
        });
        let heavy = if count == usize::MAX {
            set
        } else {
            &set[..(heavy.count() + 1).max(3).min(set.len())]
        };
        let scores = table.scores(heavy, hints);
        let own = heavy.iter().map(|&row| usize::from(row)).take(count);
        let mut columns: Vec<_> = own.chain(top(&scores, count)).collect();
        columns.sort_unstable();
        columns.dedup();
        self.budget.set(self.budget.get().saturating_sub(columns.len() * set.len()));
        let mut rated: Vec<_> =
            columns.into_iter().map(|column| (column, self.rate(position, column))).collect();
        rated.sort_by(|a, b| a.1.estimate.total_cmp(&b.1.estimate));
        rated
    }

    fn rate<C: Code>(&self, Position { table, set, .. }: Position<'_, C>, column: usize) -> Rating {
        let mut tally = self.tally.borrow_mut();
        let tally = tally.get_or_insert_with(|| Tally::new(table.colourings()));
        set.iter()
            .for_each(|&row| tally.add(table.code(row, column), self.weights[usize::from(row)]));
        tally.take()
    }

    fn weight_of<C: Code>(&self, position: Position<'_, C>) -> f32 {
        position.set.iter().map(|&row| self.weights[usize::from(row)]).sum()
    }
}

/// The `count` best columns that split at all.
pub fn top(scores: &[u16], count: usize) -> Vec<usize> {
    let most = scores.iter().copied().fold(0, u16::max);
    let has_enough = |&least: &u16| scores.iter().filter(|&&score| score >= least).count() >= count;
    let least =
        if count < scores.len() { (2..=most).rev().find(has_enough).unwrap_or(2) } else { 2 };
    let mut columns = best_first(scores, |column| scores[column] >= least);
    columns.truncate(count);
    columns
}
