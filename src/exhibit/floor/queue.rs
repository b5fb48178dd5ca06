//! The words that visitors have given. None can be read back: each leaves as a [`Puzzle`].

use std::collections::VecDeque;

use super::puzzle::Puzzle;
use super::{Refusal, Visitor};
use crate::words::Word;

pub const MOST_WORDS: usize = 20;

#[derive(Default)]
pub struct Queue(VecDeque<(Visitor, Word)>);

impl Queue {
    /// A word that is there already is taken again, since a refusal would give it away.
    pub fn add(&mut self, visitor: Visitor, word: Word) -> Result<(), Refusal> {
        if self.place_of(visitor).is_some() {
            return Err(Refusal::HasAWord);
        } else if self.0.len() == MOST_WORDS {
            return Err(Refusal::QueueFull);
        }
        self.0.push_back((visitor, word));
        Ok(())
    }

    pub fn take(&mut self) -> Option<(Visitor, Puzzle)> {
        self.0.pop_front().map(|(visitor, word)| (visitor, Puzzle::new(word)))
    }

    /// Counted from 1.
    pub fn place_of(&self, visitor: Visitor) -> Option<usize> {
        self.0.iter().position(|entry| entry.0 == visitor).map(|index| index + 1)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}
