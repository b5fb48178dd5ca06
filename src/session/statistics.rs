//! What the recorded games add up to.

use serde::Serialize;

use super::records::{Record, Venue};
use crate::games::wordle::MAX_GUESSES;
use crate::games::{self, wordle};

/// The games of one venue.
#[derive(Debug, Serialize)]
pub struct Tally {
    pub venue: Venue,
    #[serde(flatten)]
    pub wordle: Statistics,
    /// Those that have been played.
    pub other_games: Vec<Statistics>,
}

impl Tally {
    /// One for each venue that has a game. `records` are oldest first.
    pub fn all(mut records: Vec<Record>) -> Vec<Self> {
        records.sort_by_key(|record| record.venue);
        let tally = |records: &[Record]| {
            let others = games::ALL.into_iter().filter(|game| game.name != wordle::KIND.name);
            let others = others.map(|game| Statistics::of(game, records));
            Self {
                venue: records[0].venue,
                wordle: Statistics::of(wordle::KIND, records),
                other_games: others.filter(Statistics::has_games).collect(),
            }
        };
        records.chunk_by(|a, b| a.venue == b.venue).map(tally).collect()
    }
}

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Statistics {
    pub game: &'static str,
    pub title: &'static str,
    pub games: usize,
    pub won: usize,
    /// Games whose result nobody saw. No other figure counts them.
    pub unconfirmed: usize,
    /// Wins in a row, up to the last game.
    pub streak: usize,
    pub longest_streak: usize,
    /// The games won in one row, in two, and so on up to six, or to the longest win.
    pub won_in: Vec<usize>,
    /// The two times leave out games that were joined.
    pub median_seconds: f64,
    pub fastest_win_seconds: Option<f64>,
}

impl Statistics {
    fn of(game: games::GameKind, records: &[Record]) -> Self {
        let own = records.iter().filter(|record| record.game == game.name);
        let (unconfirmed, records): (Vec<_>, Vec<_>) = own.partition(|record| record.unconfirmed);
        let (games, unconfirmed) = (records.len(), unconfirmed.len());
        let won_in = vec![0; MAX_GUESSES];
        let mut sum = Self {
            game: game.name,
            title: game.title,
            games,
            unconfirmed,
            won_in,
            ..Self::default()
        };
        for record in &records {
            sum.won += usize::from(record.won);
            sum.streak = if record.won { sum.streak + 1 } else { 0 };
            sum.longest_streak = sum.longest_streak.max(sum.streak);
            if record.answer().is_some() {
                sum.won_in.resize(sum.won_in.len().max(record.guesses.len()), 0);
                sum.won_in[record.guesses.len() - 1] += 1;
            }
        }
        let mut timed: Vec<_> = records.into_iter().filter(|record| !record.joined).collect();
        timed.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        if let Some(last) = timed.len().checked_sub(1) {
            sum.median_seconds = timed[last / 2].seconds.midpoint(timed[timed.len() / 2].seconds);
        }
        sum.fastest_win_seconds =
            timed.iter().find(|record| record.won).map(|record| record.seconds);
        sum
    }

    pub fn has_games(&self) -> bool {
        self.games + self.unconfirmed > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_ends_a_streak_and_only_whole_games_that_were_seen_are_timed() {
        let game = |rows, seconds| Record::of_rows(Venue::Plotter, rows, seconds);
        let lost = "crane:bbbbb ".repeat(6);
        let records = vec![
            game("crane:ggggg", 9.0),
            game("crane:bbbbb pilot:ggggg", 7.0),
            Record { joined: true, ..game("pilot:ggggg", 1.0) },
            game(&lost, 5.0),
            Record { won: true, ..Record::of(games::bee::KIND, Venue::Plotter, 2.0) },
            game("pilot:ggggg", 8.0),
            Record { unconfirmed: true, won: false, ..game("pilot:ggggg", 3.0) },
        ];
        let Tally { wordle, other_games, .. } = Tally::all(records).remove(0);
        assert_eq!((wordle.games, wordle.won, wordle.unconfirmed), (5, 4, 1));
        assert_eq!(
            (wordle.streak, wordle.longest_streak, wordle.won_in),
            (1, 3, vec![3, 1, 0, 0, 0, 0])
        );
        assert_eq!((wordle.median_seconds, wordle.fastest_win_seconds), (7.5, Some(7.0)));
        assert_eq!(
            other_games.iter().map(|it| (it.game, it.won)).collect::<Vec<_>>(),
            [("bee", 1)]
        );
    }
}
