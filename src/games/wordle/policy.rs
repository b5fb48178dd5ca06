use super::{Advice, Contradiction, Key, REVEAL_MS, Row, Solver, is_over, is_won};
use crate::games::GameKind;
use crate::games::play::{Move, Policy, Taps, Turn, Verdict};
use crate::words::{LENGTH, Word};

/// A margin for a tablet that is slow to draw the reveal.
const SLOW_TABLET_MS: u32 = 200;

/// Guesses one word at a time, and learns its colours before the next.
pub struct WordlePolicy {
    pub solver: Solver,
    pub rows: Vec<Row>,
    /// Whether the open row may hold letters already.
    pub needs_clearing: bool,
    /// The grounds for the last guess.
    pub advice: Option<Advice>,
}

impl WordlePolicy {
    pub fn new(solver: Solver) -> Self {
        Self { solver, rows: Vec::new(), needs_clearing: false, advice: None }
    }

    /// For a board that shows `rows` already, and perhaps some letters below them.
    pub fn join(solver: Solver, rows: &[Row]) -> Result<Self, Contradiction> {
        solver.check(rows)?;
        Ok(Self { rows: rows.to_vec(), needs_clearing: !rows.is_empty(), ..Self::new(solver) })
    }

    /// Takes the board to show `rows`, and gives whether each is a word that was known or `unread`.
    pub fn see(&mut self, rows: Vec<Row>, unread: &[Word]) -> bool {
        let mut own = self.rows.iter().map(|row| row.word).chain(unread.iter().copied());
        let is_as_left = rows.iter().all(|row| own.next() == Some(row.word));
        self.rows = rows;
        is_as_left
    }

    /// Whether the guess in hand is more likely than not to be the last.
    pub fn is_likely_to_end(&self) -> bool {
        self.rows.len() + 1 >= self.solver.max_guesses()
            || self.advice.as_ref().is_some_and(|advice| advice.choice.win_chance > 0.5)
    }

    /// A row that the game did not take swallowed whatever was typed after it too.
    fn start_row_again(&mut self, unread: &mut Vec<Word>) {
        unread.clear();
        self.needs_clearing = true;
    }

    /// If a refused word was the last that fitted, the colours must be wrong somewhere.
    fn reopen_impossible_rows(&mut self, unread: &mut Vec<Word>) -> Result<(), Contradiction> {
        let Err(contradiction) = self.solver.check(&self.rows) else { return Ok(()) };
        // With no row to blame, the next turn ends the game.
        let Some(number) = contradiction.row_number() else { return Ok(()) };
        unread.extend(self.rows.drain(number - 1..).map(|row| row.word));
        Err(contradiction)
    }
}

impl Move for Word {
    fn text(&self) -> String {
        self.to_string()
    }
}

impl Policy for WordlePolicy {
    const KIND: GameKind = super::KIND;
    const MOST_REFUSALS: usize = 40;

    type Move = Word;
    type Score = Row;
    type Fault = Contradiction;

    fn next(&mut self, unread: &[Word]) -> Result<Turn<Word>, Contradiction> {
        if self.is_over() {
            return Ok(Turn::Over);
        } else if !unread.is_empty() {
            return Ok(Turn::Look);
        }
        let guess = self.advice.insert(self.solver.advise(&self.rows)?).choice.guess;
        let keys = match std::mem::take(&mut self.needs_clearing) {
            true => Key::to_replace_with(guess),
            false => Key::to_enter(guess),
        };
        // Tiles turn one after another, so a longer word takes longer.
        let reveal_ms = REVEAL_MS * guess.length().max(LENGTH) as u32 / LENGTH as u32;
        Ok(Turn::Enter(guess, Taps { keys, pause_ms: reveal_ms + SLOW_TABLET_MS }))
    }

    fn learn(
        &mut self,
        unread: &mut Vec<Word>,
        verdict: Verdict<Row>,
    ) -> Result<(), Contradiction> {
        match verdict {
            Verdict::Taken(row) => {
                // A win stands, whatever slip was made in the rows before it.
                if !row.is_win() {
                    self.solver.check(&[&self.rows[..], &[row]].concat())?;
                }
                self.rows.push(row);
                unread.remove(0);
            }
            Verdict::Undo => drop(unread.splice(..0, self.rows.pop().map(|row| row.word))),
            Verdict::Refused => {
                self.solver.exclude(unread[0]);
                self.start_row_again(unread);
                return self.reopen_impossible_rows(unread);
            }
            Verdict::Missed => self.start_row_again(unread),
            // There is no playing on without the colours, so they are asked for again.
            Verdict::Unseen => {}
        }
        Ok(())
    }

    fn is_begun(&self) -> bool {
        !self.rows.is_empty()
    }

    fn is_won(&self) -> bool {
        is_won(&self.rows)
    }

    fn is_over(&self) -> bool {
        is_over(&self.rows, self.solver.max_guesses())
    }
}
