//! Visitors who wait, each with what they have brought. Network addresses take turns, so a phone that
//! passes for many visitors keeps nobody out, and a crowd behind one address is still served.

use super::Visitor;

pub struct Queue<T, const MOST: usize>(Vec<(Visitor, T)>);

impl<T, const MOST: usize> Default for Queue<T, MOST> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const MOST: usize> Queue<T, MOST> {
    /// Gives whether there was room. A full queue makes it at the cost of the greediest address.
    pub fn add(&mut self, visitor: Visitor, item: T) -> bool {
        let turn_at = |index: usize, visitor: Visitor| {
            self.0[..index].iter().filter(|ahead| ahead.0.address == visitor.address).count()
        };
        let (end, turn) = (self.0.len(), turn_at(self.0.len(), visitor));
        let last_due = (0..end).rfind(|&index| turn_at(index, self.0[index].0) <= turn);
        let place = last_due.map_or(0, |index| index + 1);
        self.0.insert(place, (visitor, item));
        self.0.truncate(MOST);
        place < MOST
    }

    /// The first who `is_ready`.
    pub fn take(&mut self, is_ready: impl Fn(Visitor) -> bool) -> Option<(Visitor, T)> {
        self.0.extract_if(.., |entry| is_ready(entry.0)).next()
    }

    /// Counted from 1.
    pub fn place_of(&self, visitor: Visitor) -> Option<usize> {
        self.0.iter().position(|entry| entry.0 == visitor).map(|index| index + 1)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}
