//! Visitors who play the robot's word on their phones. They and the robot take turns, and they go first.

use serde::Serialize;

use super::queue::Queue;
use super::{Refusal, Visitor};
use crate::games::wordle::{self, Row};

/// Racers are given their names, so that no visitor's text is ever shown.
pub const NAMES: [&str; 8] = ["Fox", "Owl", "Hare", "Wolf", "Lynx", "Otter", "Wren", "Bear"];
/// After so many turns in a row with no guess, a racer has walked away.
const MOST_PASSES: u8 = 2;

type Entrants = Queue<(), { NAMES.len() }>;

#[derive(Default)]
pub struct Race {
    racers: Vec<Racer>,
    /// Those who wait for the next round.
    entrants: Entrants,
}

pub struct Racer {
    visitor: Visitor,
    pub name: &'static str,
    pub rows: Vec<Row>,
    /// Whether this turn's guess is still to come.
    pub is_due: bool,
    passes: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Racing,
    Won,
    Left,
}

impl Racer {
    pub fn standing(&self) -> Standing {
        match (wordle::is_won(&self.rows), self.passes) {
            (true, _) => Standing::Won,
            (false, MOST_PASSES..) => Standing::Left,
            (false, _) => Standing::Racing,
        }
    }
}

impl Race {
    pub fn racers(&self) -> &[Racer] {
        &self.racers
    }

    pub fn racer(&self, visitor: Visitor) -> Option<&Racer> {
        self.racers.iter().find(|racer| racer.visitor == visitor)
    }

    pub fn entrants(&self) -> &Entrants {
        &self.entrants
    }

    pub fn enter(&mut self, visitor: Visitor) -> Result<(), Refusal> {
        let is_in = self.entrants.place_of(visitor).is_some() || self.entrants.add(visitor, ());
        is_in.then_some(()).ok_or(Refusal::RaceFull)
    }

    pub fn clear(&mut self) {
        self.racers.clear();
    }

    /// Lets in the entrants that there is room for. Whoever knows the word waits for the next.
    pub fn admit(&mut self, giver: Option<Visitor>) {
        for name in &NAMES[self.racers.len()..] {
            let is_fair = |it| Some(it) != giver && self.racers.iter().all(|own| own.visitor != it);
            let Some((visitor, ())) = self.entrants.take(is_fair) else { break };
            self.racers.push(Racer { visitor, name, rows: vec![], is_due: true, passes: 0 });
        }
    }

    pub fn begin_turn(&mut self) {
        self.racers.iter_mut().for_each(|it| it.is_due = it.standing() == Standing::Racing);
    }

    pub fn has_all_guesses(&self) -> bool {
        !self.racers.iter().any(|racer| racer.is_due)
    }

    pub fn end_turn(&mut self) {
        for racer in &mut self.racers {
            racer.passes += u8::from(std::mem::take(&mut racer.is_due));
        }
    }

    pub fn guess(&mut self, visitor: Visitor, row: Row) -> Result<(), Refusal> {
        let racer = self.racers.iter_mut().find(|it| it.visitor == visitor && it.is_due);
        let racer = racer.ok_or(Refusal::OutOfTurn)?;
        racer.rows.push(row);
        (racer.is_due, racer.passes) = (false, 0);
        Ok(())
    }
}
