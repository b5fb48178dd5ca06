//! The expected number of guesses, by looking ahead to the end of the game with the most promising
//! guesses at each turn. It allows roughly for the limit on guesses, and leaves proof to `safety`.

use std::cell::{Cell, RefCell};

use super::rating::{self, Rating, Tally};
use super::{Position, restraint, typing};
use crate::games::wordle::Mode;
use crate::games::wordle::table::{Code, RowIndex, top};

/// Up to this many words, every guess that could be the best is tried, so the result is exact.
const ENDGAME: usize = 12;
/// A glance chooses the next guess by this many of the heaviest words of a class.
const GLANCED_WORDS: usize = 24;
/// The lightest words, up to this share of the weight, have no say in which guesses are shortlisted.
const IGNORED_SHARE: f32 = 0.04;
/// Costs that differ by less than this share are equal but for rounding.
pub const TIE: f32 = 1e-6;

/// This many are searched whatever the work, so that there are alternatives to show.
const LEAST_SEARCHED: usize = 5;
/// Up to this many words, every guess is rated for the turn in hand.
const ALL_RATED: usize = 60;
/// As a share of the heaviest word's weight.
const NEGLIGIBLE: f32 = 0.01;
/// About 80 ms of work. Once it is spent, no further guess is searched, and none exactly.
const BUDGET: usize = 50_000_000;

/// How many guesses are rated, and how many of those are searched.
#[derive(Clone, Copy, PartialEq)]
struct Breadth {
    rated: usize,
    searched: usize,
}

const FIRST_TURN: Breadth = Breadth { rated: 600, searched: 20 };
const SECOND_TURN: Breadth = Breadth { rated: 24, searched: 2 };
const LATER_TURN: Breadth = Breadth { rated: 24, searched: 1 };
const EXACT: Breadth = Breadth { rated: usize::MAX, searched: usize::MAX };

pub struct Forecast<'a> {
    weights: &'a [f32],
    mode: Mode,
    tally: RefCell<Option<Tally>>,
    budget: Cell<usize>,
}

impl<'a> Forecast<'a> {
    pub fn new(weights: &'a [f32], mode: Mode) -> Self {
        Self { weights, mode, tally: RefCell::default(), budget: Cell::new(BUDGET) }
    }

    /// Some good columns with their costs, cheapest first, and then the next most promising, with
    /// the least that each could cost.
    pub fn best_guesses<C: Code>(&self, position: Position<'_, C>) -> [Vec<(usize, f32)>; 2] {
        let rated = if position.set.len() <= ALL_RATED { usize::MAX } else { FIRST_TURN.rated };
        let (mut found, mut rest, mut least) = (Vec::new(), Vec::new(), f32::INFINITY);
        let is_allowed = |&column: &usize| restraint::allows_column(position, column);
        let mut shortlist = self.shortlist(position, rated);
        shortlist.retain(|entry| is_allowed(&entry.0));
        if shortlist.is_empty() {
            let lighter = position.set.iter().map(|&row| usize::from(row)).find(is_allowed);
            shortlist.extend(lighter.map(|column| (column, self.rate(position, column))));
        }
        self.break_ties(position, &mut shortlist, |rating| rating.estimate);
        for (rank, (column, rating)) in shortlist.into_iter().enumerate() {
            let could_be_best = position.set.len() <= ENDGAME && rating.bound < least * (1.0 - TIE);
            if rank < LEAST_SEARCHED
                || (self.budget.get() > 0 && (rank < FIRST_TURN.searched || could_be_best))
            {
                found.push((column, self.after(position, column)));
                least = least.min(found[found.len() - 1].1);
            } else {
                rest.push((column, rating.bound));
            }
        }
        found.sort_by(|a, b| a.1.total_cmp(&b.1));
        self.break_ties(position, &mut found, |&cost| cost);
        [found, rest]
    }

    /// Of columns that cost the same, one that can win at once comes first, and then the quickest
    /// to type. They must be in order of cost.
    fn break_ties<C: Code, T>(
        &self,
        position: Position<'_, C>,
        columns: &mut [(usize, T)],
        cost: impl Fn(&T) -> f32,
    ) {
        for equals in columns.chunk_by_mut(|a, b| cost(&a.1) >= cost(&b.1) * (1.0 - TIE)) {
            equals.sort_by_cached_key(|&(column, _)| {
                (column >= self.weights.len(), typing::milliseconds(position.table.word(column)))
            });
        }
    }

    /// The cost of `position` with the guess in `column`.
    pub fn after<C: Code>(&self, position: Position<'_, C>, column: usize) -> f32 {
        self.cost_with(
            position,
            column,
            if position.set.len() <= ENDGAME { EXACT } else { SECOND_TURN },
        )
    }

    /// As [`Self::after`], but it looks only one guess further.
    pub fn glance_after<C: Code>(&self, position: Position<'_, C>, column: usize) -> f32 {
        let split = position.table.split(position.set, column);
        let estimate = |class: (usize, &[RowIndex])| {
            let next = position.after(column, class, self.mode);
            let heavy = &next.set[..next.set.len().min(GLANCED_WORDS)];
            let best = (heavy.len() > 2)
                .then(|| next.table.best_score(heavy, next.hints, true, 0, heavy.len()))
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
        self.free_cost(position, breadth) + self.caution(position)
    }

    /// Late in a game, the likeliest word may have to wait while the others are told apart.
    fn caution<C: Code>(&self, position: Position<'_, C>) -> f32 {
        let Position { table, set, guesses_left, .. } = position;
        let heaviest = usize::from(set[0]);
        if !(2..=3).contains(&guesses_left)
            || set.len() <= guesses_left
            || self.weights[heaviest] < 0.05 * self.weights[0]
        {
            return 0.0;
        }
        let lead = 2.0 * self.weights[heaviest] - self.weight_of(position);
        let delay = lead.max(0.0) + 0.2 * self.weights[heaviest];
        let is_stuck = |class: (usize, &[RowIndex])| {
            let (size, next) = (class.1.len(), position.after(heaviest, class, self.mode));
            size >= guesses_left
                && (guesses_left == 2
                    || size > 12
                    || (size > 3
                        && table.best_score(next.set, next.hints, false, size - 1, size).is_none()))
        };
        if table.split(set, heaviest).classes().any(is_stuck) { delay } else { 0.0 }
    }

    fn free_cost<C: Code>(&self, position: Position<'_, C>, breadth: Breadth) -> f32 {
        let heaviest = usize::from(position.set[0]);
        let floor = rating::of_class(self.weight_of(position), self.weights[heaviest]);
        if position.set.len() <= 2 {
            return floor.bound;
        }
        let is_exact = breadth == EXACT && self.budget.get() > 0;
        // A class that is this light, or this near to its floor, cannot sway the choice.
        if !is_exact && floor.estimate - floor.bound < NEGLIGIBLE * self.weights[0] {
            return floor.estimate;
        } else if self.rate(position, heaviest).bound <= floor.bound * (1.0 + TIE) {
            return floor.bound;
        }
        let breadth = if is_exact || breadth != EXACT { breadth } else { SECOND_TURN };
        let (deeper, mut least) = (if is_exact { EXACT } else { LATER_TURN }, f32::INFINITY);
        for (column, rating) in
            self.shortlist(position, breadth.rated).into_iter().take(breadth.searched)
        {
            if rating.bound < least * (1.0 - TIE) && (least.is_infinite() || self.budget.get() > 0)
            {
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
        self.budget.set(
            self.budget
                .get()
                .saturating_sub(4 * columns.len() * (set.len() + 40) + table.columns()),
        );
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
