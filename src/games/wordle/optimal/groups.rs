//! Smaller tables for the guesses of a batch.
//!
//! The answers of one class agree on which of the guess's letters they have. So if every guess has
//! A and E, each class of each lies within one of four groups of answers. No guess scores more on a
//! class than on its group, so in a table that is sorted for the group, a scan can stop early.

use std::cell::{Cell, OnceCell};

use crate::games::wordle::table::{Code, Position, RowIndex, Table};

/// Making a table costs about as much as scanning its own rows and this many more.
const OVERHEAD_ROWS: usize = if cfg!(test) { 0 } else { 50 };

/// A position's answers, grouped by which of some letters they have.
pub struct Groups<'a, C> {
    whole: Position<'a, C>,
    groups: Vec<Group<'a, C>>,
    /// For each row of the whole table, its group and its row there.
    homes: Vec<(u8, RowIndex)>,
    /// The bytes that further tables may take.
    room: Cell<usize>,
}

struct Group<'a, C> {
    set: Vec<RowIndex>,
    /// The rows of all the classes that its table has been wanted for.
    demand: Cell<usize>,
    table: OnceCell<Option<Table<'a, C>>>,
}

impl<'a, C: Code> Groups<'a, C> {
    pub fn new(whole: Position<'a, C>, letters: &[u16], room: usize) -> Self {
        let empty = |_| Group { set: Vec::new(), demand: Cell::new(0), table: OnceCell::new() };
        let mut groups: Vec<_> = (0..1 << letters.len()).map(empty).collect();
        let mut homes = vec![(0, 0); whole.set.last().map_or(0, |&row| usize::from(row) + 1)];
        for &row in whole.set {
            let units = whole.table.word(row.into()).units();
            let group = letters.iter().fold(0, |bits, it| bits << 1 | u8::from(units.contains(it)));
            let set = &mut groups[usize::from(group)].set;
            homes[usize::from(row)] = (group, set.len() as RowIndex);
            set.push(row);
        }
        Self { whole, groups, homes, room: Cell::new(room) }
    }

    /// The table for a `class` of one of the batch's guesses, and the class's rows in it. A table is
    /// made only once doing without it has cost as much.
    pub fn table_for(&self, class: &[RowIndex]) -> Option<(&Table<'a, C>, Vec<RowIndex>)> {
        let home = |&row: &RowIndex| self.homes[usize::from(row)];
        let Group { set, demand, table } = &self.groups[usize::from(home(&class[0]).0)];
        demand.set(demand.get() + class.len());
        if demand.get() <= set.len() + OVERHEAD_ROWS {
            return None;
        }
        let table = table.get_or_init(|| self.make_table(set)).as_ref()?;
        Some((table, class.iter().map(|row| home(row).1).collect()))
    }

    fn make_table(&self, set: &[RowIndex]) -> Option<Table<'a, C>> {
        let Position { table, hints, .. } = self.whole;
        self.room.set(self.room.get().checked_sub(set.len() * table.columns() * size_of::<C>())?);
        // Scans seldom get as far as the dominated guesses, so finding those would not pay.
        Some(table.sorted_for(set, &table.scores(set, hints), |_| true).0)
    }
}
