//! Plays a solver against many secrets.

use std::collections::HashMap;

use super::{MAX_GUESSES, Row, Solver};
use crate::words::Word;

/// How a solver did on a list of secrets.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Scoreboard {
    /// The games won in one guess, in two, and so on.
    pub won_in: [usize; MAX_GUESSES],
    pub lost: Vec<Word>,
}

/// The guesses that a lost game is charged.
const LOSS: usize = MAX_GUESSES + 1;

impl Scoreboard {
    pub fn play(solver: &Solver, secrets: impl IntoIterator<Item = Word>) -> Self {
        // Games share their early positions, which are the dear ones.
        let mut choices: HashMap<Vec<Row>, Option<Word>> = HashMap::new();
        let mut scoreboard = Self::default();
        for secret in secrets {
            let mut rows = Vec::new();
            while rows.len() < MAX_GUESSES && !rows.last().is_some_and(|row: &Row| row.is_win()) {
                let advise = || solver.advise(&rows).ok().map(|advice| advice.guess);
                let Some(guess) = *choices.entry(rows.clone()).or_insert_with(advise) else {
                    break;
                };
                rows.push(Row::scored(guess, secret));
            }
            match rows.last() {
                Some(row) if row.is_win() => scoreboard.won_in[rows.len() - 1] += 1,
                _ => scoreboard.lost.push(secret),
            }
        }
        scoreboard
    }

    pub fn games(&self) -> usize {
        self.lengths().map(|(_, games)| games).sum()
    }

    pub fn total_guesses(&self) -> usize {
        self.lengths().map(|(guesses, games)| guesses * games).sum()
    }

    /// The most guesses that any game took.
    pub fn worst(&self) -> usize {
        self.lengths().filter(|&(_, games)| games > 0).map(|length| length.0).max().unwrap_or(0)
    }

    /// Each number of guesses, with the games that took it.
    fn lengths(&self) -> impl Iterator<Item = (usize, usize)> {
        (1..).zip(self.won_in).chain([(LOSS, self.lost.len())])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::wordle::Mode;
    use crate::testing::words;
    use crate::words::Lexicon;

    #[test]
    fn a_lost_game_counts_as_seven() {
        let family = words("bight fight light might night right sight");
        let solver = Solver::new(Lexicon::new(None, Some(&family)), Mode::Normal);
        let board = Scoreboard::play(&solver, family.into_iter().chain(words("zzzzz")));
        assert_eq!((board.won_in, board.lost.len()), ([1; 6], 2));
        assert_eq!((board.games(), board.total_guesses(), board.worst()), (8, 21 + 14, 7));
    }
}
