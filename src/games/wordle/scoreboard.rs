//! Plays a solver against many secrets.

use std::collections::HashMap;
use std::sync::Mutex;

use rayon::prelude::*;

use super::{MAX_GUESSES, Row, Solver};
use crate::words::Word;

/// The guesses that a lost game is charged.
const LOSS: usize = MAX_GUESSES + 1;

/// One game to be played.
#[derive(Debug, Clone, Copy)]
pub struct Fixture<'a> {
    pub secret: Word,
    /// The earlier answers that the solver may know. Each fixture's begins every longer one.
    pub history: &'a [Word],
}

/// The guesses that each game took.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Scoreboard {
    pub games: Vec<(Word, usize)>,
}

impl Scoreboard {
    /// Uses every core, and tells `on_game` of each game's end.
    pub fn play(solver: &Solver, fixtures: &[Fixture<'_>], on_game: &(dyn Fn() + Sync)) -> Self {
        // Games with the same history share their early positions, which are the dear ones.
        let choices = Mutex::new(HashMap::new());
        let choices = || choices.lock().expect("a panic ends the whole bench");
        let play = |Fixture { secret, history }: Fixture<'_>| {
            let (mut rows, mut informed) = (Vec::new(), None);
            while rows.len() < MAX_GUESSES {
                let key = (history.len(), rows.clone());
                let known = choices().get(&key).copied();
                let advise = || {
                    informed.get_or_insert_with(|| solver.clone().after(history)).choose(&rows).ok()
                };
                let choice = known.unwrap_or_else(advise);
                choices().insert(key, choice);
                match choice {
                    Some(guess) if guess == secret => return rows.len() + 1,
                    Some(guess) => rows.push(Row::scored(guess, secret)),
                    None => break,
                }
            }
            LOSS
        };
        let games = fixtures.par_iter().map(|&fixture| {
            let guesses = play(fixture);
            on_game();
            (fixture.secret, guesses)
        });
        Self { games: games.collect() }
    }

    pub fn total_guesses(&self) -> usize {
        self.games.iter().map(|game| game.1).sum()
    }

    /// The most guesses that any game took.
    pub fn worst(&self) -> usize {
        self.games.iter().map(|game| game.1).max().unwrap_or(0)
    }

    /// The secrets that took this many guesses.
    pub fn taking(&self, guesses: usize) -> Vec<Word> {
        self.games.iter().filter(|game| game.1 == guesses).map(|game| game.0).collect()
    }

    pub fn lost(&self) -> Vec<Word> {
        self.taking(LOSS)
    }

    /// The games won in one guess, in two, and so on.
    pub fn won_in(&self) -> [usize; MAX_GUESSES] {
        std::array::from_fn(|index| self.taking(index + 1).len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dev::testing::words;
    use crate::games::wordle::Mode;
    use crate::words::Lexicon;

    #[test]
    fn a_lost_game_counts_as_seven() {
        let family = words("bight fight light might night right sight");
        let solver = Solver::new(Lexicon::new(Some(&family), Some(&family)), Mode::Normal);
        let fixtures: Vec<_> = family
            .into_iter()
            .chain(words("zzzzz"))
            .map(|secret| Fixture { secret, history: &[] })
            .collect();
        let board = Scoreboard::play(&solver, &fixtures, &|| ());
        assert_eq!((board.won_in(), board.lost().len()), ([1; 6], 2));
        assert_eq!((board.total_guesses(), board.worst()), (21 + 14, 7));
    }

    #[test]
    fn each_game_knows_its_own_history() {
        let pair = words("fight bight");
        let solver = Solver::new(Lexicon::new(Some(&pair), None), Mode::Normal);
        let fixtures = [
            Fixture { secret: pair[1], history: &[] },
            Fixture { secret: pair[1], history: &pair[..1] },
        ];
        assert_eq!(
            Scoreboard::play(&solver, &fixtures, &|| ()).games,
            [(pair[1], 2), (pair[1], 1)]
        );
    }
}
