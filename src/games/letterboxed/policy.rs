use std::convert::Infallible;

use super::{Sides, Solver};
use crate::games::GameKind;
use crate::games::board::Board;
use crate::games::play::{Highlight, Policy, Spelling, Taps, Turn, Verdict, Words};
use crate::screen::Key;

/// For the game to draw its line or its message.
const PAUSE_MS: u32 = 700;

/// Plays the best solution. After a word that was not taken it goes on from the words that stand,
/// or deletes its way back to a better place. With no sight of the entry it restarts instead, since
/// nothing then says whether the word's letters stay, and one Delete too many takes back a word.
pub struct BoxPolicy<'a> {
    solver: Solver<'a>,
    /// As the screen has them.
    pub sides: Sides,
    /// The solution that is being played. It is empty until one is chosen.
    pub plan: Vec<String>,
    /// Those that were taken are the ones that stand on the screen.
    pub words: Words,
    /// What the screen last showed of the next word, if it can be seen.
    pub(super) entry: Option<String>,
    /// The words that it last listed, if they could be read.
    pub(super) listed: Vec<String>,
    needs_restart: bool,
}

impl<'a> BoxPolicy<'a> {
    pub fn new(solver: Solver<'a>, sides: Sides, needs_restart: bool) -> Self {
        Self {
            solver,
            sides,
            plan: Vec::new(),
            words: Words::default(),
            entry: None,
            listed: Vec::new(),
            needs_restart,
        }
    }

    pub(super) fn uses_every_letter(&self, text: &str) -> bool {
        self.sides.letters().iter().all(|&letter| text.contains(letter))
    }

    /// It keeps as many of the words that stand as it can, at the cost of one word more at most.
    fn best_plan(&self) -> Option<Vec<String>> {
        let keeping = |count: usize| {
            let kept = &self.words.taken[..count];
            let rest = self.solver.shortest_after(&kept.concat()).into_iter().next()?;
            Some(Vec::from_iter(kept.iter().cloned().chain(rest.into_iter().map(String::from))))
        };
        let plans: Vec<_> = (0..=self.words.taken.len()).rev().filter_map(keeping).collect();
        let fewest = plans.iter().map(Vec::len).min()?;
        plans.into_iter().find(|plan| plan.len() <= fewest + 1)
    }
}

impl Policy for BoxPolicy<'_> {
    const KIND: GameKind = super::KIND;

    type Move = Spelling;
    type Score = Highlight;
    type Fault = Infallible;

    fn next(&mut self, unread: &[Spelling]) -> Result<Turn<Spelling>, Infallible> {
        let prepare = |keys| Ok(Turn::Prepare(Taps { keys, pause_ms: PAUSE_MS }));
        if !unread.is_empty() {
            return Ok(Turn::Look);
        } else if self.is_won() {
            return Ok(Turn::Over);
        } else if self.entry.as_ref().is_some_and(|entry| self.is_taken_back(entry)) {
            self.words.taken.pop();
        }
        let must_restart =
            self.needs_restart && self.entry.as_ref().is_none_or(|it| !it.is_empty());
        if must_restart {
            self.words.taken.clear();
        }
        if self.plan.is_empty() {
            let Some(plan) = self.best_plan() else { return Ok(Turn::Over) };
            self.plan = plan;
        }
        self.needs_restart = false;
        if must_restart {
            return prepare(vec![Key::Restart]);
        } else if !self.plan.starts_with(&self.words.taken) {
            return prepare(vec![
                Key::Backspace;
                self.entry.as_ref().map_or(0, String::len).max(1)
            ]);
        }
        let done = self.words.taken.len();
        let spelling = Spelling::among(self.sides.letters(), &self.plan[done]);
        // The game enters each later word's first letter itself.
        let keys = spelling.keys().skip(usize::from(done > 0)).chain([Key::Enter]).collect();
        Ok(Turn::Enter(spelling, Taps { keys, pause_ms: PAUSE_MS }))
    }

    fn learn(
        &mut self,
        unread: &mut Vec<Spelling>,
        verdict: Verdict<Highlight>,
    ) -> Result<(), Infallible> {
        let word = unread.remove(0).word;
        self.words.note(&word, verdict);
        // The earlier words have gone, as after a Restart.
        let Words { taken, .. } = &mut self.words;
        if self.listed.last() == Some(&word) && self.listed.len() < taken.len() {
            taken.clone_from(&self.listed);
            self.plan.clear();
        }
        if verdict == Verdict::Refused {
            self.solver.leave_out(&word);
        }
        if !matches!(verdict, Verdict::Taken(_) | Verdict::Unseen) {
            self.plan.clear();
            self.needs_restart = self.entry.is_none();
        }
        Ok(())
    }

    fn is_won(&self) -> bool {
        self.uses_every_letter(&self.words.taken.concat())
    }

    fn is_begun(&self) -> bool {
        !self.words.taken.is_empty() && !self.needs_restart
    }

    fn words(&self) -> Words {
        self.words.clone()
    }

    fn board(&self) -> Option<Board> {
        Some(Board::of_words(self.sides.letters(), &self.words.taken, |_| false))
    }
}
