//! What the recorded games add up to.

use std::collections::BTreeMap;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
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
    pub fn all(records: Vec<Record>) -> Vec<Self> {
        Self::up_to(Date::MAX, records)
    }

    /// The same, with the streaks as they stood on `last_day` if that is past.
    pub fn up_to(last_day: Date, mut records: Vec<Record>) -> Vec<Self> {
        let (now, zone) = (Timestamp::now(), TimeZone::system());
        let of = |game: games::GameKind, records: &[Record]| {
            // A day that is over can no longer save a streak.
            let today = game.day_at(now, &zone).min(last_day.tomorrow().unwrap_or(last_day));
            Statistics::of(game, records, today)
        };
        records.sort_by_key(|record| record.venue);
        let tally = |records: &[Record]| {
            let others = games::ALL.into_iter().filter(|game| game.name != wordle::KIND.name);
            let others = others.map(|game| of(game, records));
            Self {
                venue: records[0].venue,
                wordle: of(wordle::KIND, records),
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
    /// Days in a row that were won, up to today or yesterday.
    pub streak: usize,
    pub longest_streak: usize,
    /// The games won in one row, in two, and so on up to six, or to the longest win.
    pub won_in: Vec<usize>,
    /// The two times leave out games that were joined.
    pub median_seconds: f64,
    pub fastest_win_seconds: Option<f64>,
}

impl Statistics {
    fn of(game: games::GameKind, records: &[Record], today: Date) -> Self {
        let own = records.iter().filter(|record| record.game == game.name);
        let (streak, longest_streak) = streaks(own.clone(), today);
        let (unconfirmed, records): (Vec<_>, Vec<_>) = own.partition(|record| record.unconfirmed);
        let (games, unconfirmed) = (records.len(), unconfirmed.len());
        let won_in = vec![0; MAX_GUESSES];
        let mut sum = Self {
            game: game.name,
            title: game.title,
            games,
            unconfirmed,
            streak,
            longest_streak,
            won_in,
            ..Self::default()
        };
        for record in &records {
            sum.won += usize::from(record.won);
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

/// The streak on `today`, and the longest. As in the game, a day has one try, a day with none ends
/// a streak, and the archive counts for nothing. A result that nobody saw neither adds nor ends.
fn streaks<'a>(records: impl Iterator<Item = &'a Record>, today: Date) -> (usize, usize) {
    let mut days = BTreeMap::<Date, Option<bool>>::new();
    for record in records.filter(|record| !record.is_from_the_archive()) {
        let was_won = days.entry(record.day()).or_default();
        *was_won = was_won.or((!record.unconfirmed).then_some(record.won));
    }
    let (mut streak, mut longest, mut next) = (0, 0, Date::MIN);
    for (day, was_won) in days {
        streak = match was_won {
            Some(false) => 0,
            _ => usize::from(was_won.is_some()) + if day == next { streak } else { 0 },
        };
        (longest, next) = (longest.max(streak), day.tomorrow().unwrap_or(day));
    }
    (if next >= today { streak } else { 0 }, longest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_counts_days_as_the_games_does() {
        let day = |number: usize| Date::new(2026, 3, number as i8 + 1).unwrap();
        // A day's games: won, lost, unconfirmed, or won from the archive.
        let of = |days: &str, today| {
            let game = |number, sign| Record {
                date: day(number),
                won: "wa".contains(sign),
                unconfirmed: sign == 'u',
                nyt_day: (sign == 'a').then(|| day(number - 1)),
                ..Record::of_rows(Venue::Plotter, "crane:ggggg", 1.0)
            };
            let days = days.split(' ').enumerate();
            let games = days.flat_map(|(n, signs)| signs.chars().map(move |it| game(n, it)));
            streaks(Vec::from_iter(games).iter(), day(today))
        };
        assert_eq!([2, 3, 4].map(|today| of("w www w", today)), [(3, 3), (3, 3), (0, 3)]);
        assert_eq!([of("w w  w", 3), of("w w l w", 3), of("w w lw w", 3)], [(1, 2); 3]);
        assert_eq!([of("w u w", 2), of("w wl", 1), of("w uw", 1)], [(2, 2); 3]);
        assert_eq!(of("w  wa", 2), (1, 1));
    }

    #[test]
    fn only_whole_games_that_were_seen_are_timed() {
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
        assert_eq!(wordle.won_in, [3, 1, 0, 0, 0, 0]);
        assert_eq!((wordle.median_seconds, wordle.fastest_win_seconds), (7.5, Some(7.0)));
        assert_eq!(
            other_games.iter().map(|it| (it.game, it.won)).collect::<Vec<_>>(),
            [("bee", 1)]
        );
    }
}
