//! The games that have been played. Each is a file of its own, so that damage to one, or two
//! programs saving at once, can cost no other.

use std::fs;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use jiff::Timestamp;
use jiff::civil::Date;
use miette::Diagnostic;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::files::{self, FileError};
use crate::games::wordle::{MAX_GUESSES, Row};
use crate::words::Word;

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 64 << 10;

/// Where a game was played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Venue {
    Plotter,
    Simulator,
    Browser,
}

/// A finished game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub ended: Timestamp,
    /// In the player's own time zone, as the game's days are.
    pub date: Date,
    pub venue: Venue,
    pub hard: bool,
    pub guesses: Vec<Row>,
    pub seconds: f64,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// A file among the records that was passed over, and left as it is.
#[derive(Debug, Error, Diagnostic)]
#[error("{} is left out: {reason}", path.display())]
pub struct Unreadable {
    path: PathBuf,
    reason: String,
}

impl Record {
    pub fn now(venue: Venue, hard: bool, guesses: &[Row], seconds: f64) -> Self {
        let ended = Timestamp::now();
        Self { ended, date: date_of(ended), venue, hard, guesses: guesses.to_vec(), seconds }
    }

    /// A failure is only logged, since the game itself went well.
    pub fn keep_in(&self, records: Option<&Records>) {
        if let Some(Err(error)) = records.map(|records| records.add(self)) {
            tracing::warn!("the game is not recorded: {error}");
        }
    }

    /// It is known only if the game was won.
    pub fn answer(&self) -> Option<Word> {
        self.guesses.last().filter(|row| row.is_win()).map(|row| row.word)
    }

    fn read(path: &Path) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Anything {}
        let text = files::read_text(path, MAX_BYTES).map_err(|error| error.to_string())?;
        let damaged = |error: serde_json::Error| format!("it is damaged ({error})");
        let version = serde_json::from_str::<Versioned<Anything>>(&text).map_err(damaged)?.version;
        if version != VERSION {
            return Err(format!(
                "it is of version {version}, and this plotle reads version {VERSION}"
            ));
        }
        let record = serde_json::from_str::<Versioned<Self>>(&text).map_err(damaged)?.content;
        let is_game = (1..=MAX_GUESSES).contains(&record.guesses.len()) && record.seconds >= 0.0;
        is_game.then_some(record).ok_or_else(|| "it is no finished game".into())
    }
}

pub fn today() -> Date {
    date_of(Timestamp::now())
}

fn date_of(moment: Timestamp) -> Date {
    jiff::tz::TimeZone::system().to_datetime(moment).date()
}

/// A folder of records.
pub struct Records(pub PathBuf);

impl Records {
    /// `plotle/games` in the user's data folder, if there is a home folder.
    pub fn of_user() -> Option<Self> {
        Some(Self(etcetera::choose_base_strategy().ok()?.data_dir().join("plotle").join("games")))
    }

    pub fn add(&self, record: &Record) -> Result<(), FileError> {
        let path = self.0.join(format!(
            "{}-{:08x}.json",
            record.ended.strftime("%Y%m%d-%H%M%S"),
            fastrand::u32(..)
        ));
        let json = serde_json::to_string(&Versioned { version: VERSION, content: record });
        files::make_folder_for(&path)?;
        files::replace(
            &path,
            format!("{}\n", json.expect("a record has only strings for keys")).as_bytes(),
        )
    }

    /// Oldest first.
    pub fn read(&self) -> (Vec<Record>, Vec<Unreadable>) {
        let (mut records, mut faults) = (Vec::new(), Vec::new());
        let entries =
            fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        for path in entries.filter(|path| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"))
        }) {
            match Record::read(&path) {
                Ok(record) => records.push(record),
                Err(reason) => faults.push(Unreadable { path, reason }),
            }
        }
        records.sort_by_key(|record| record.ended);
        (records, faults)
    }
}

/// What some games add up to.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Statistics {
    pub games: usize,
    pub won: usize,
    /// Wins in a row, up to the last game.
    pub streak: usize,
    pub longest_streak: usize,
    /// The games won in one guess, in two, and so on.
    pub won_in: [usize; MAX_GUESSES],
    pub median_seconds: f64,
    pub fastest_win_seconds: Option<f64>,
}

/// The games of one venue.
#[derive(Debug, Serialize)]
pub struct Tally {
    pub venue: Venue,
    #[serde(flatten)]
    pub statistics: Statistics,
}

impl Tally {
    /// One for each venue that has a game. `records` are oldest first.
    pub fn all(mut records: Vec<Record>) -> Vec<Self> {
        records.sort_by_key(|record| record.venue);
        let venues = records.chunk_by(|a, b| a.venue == b.venue);
        venues
            .map(|games| Self { venue: games[0].venue, statistics: Statistics::of(games) })
            .collect()
    }
}

impl Statistics {
    /// `records` are oldest first.
    pub fn of(records: &[Record]) -> Self {
        let mut sum = Self { games: records.len(), ..Self::default() };
        for record in records {
            sum.streak = record.answer().map_or(0, |_| sum.streak + 1);
            sum.longest_streak = sum.longest_streak.max(sum.streak);
            if record.answer().is_some() {
                sum.won += 1;
                sum.won_in[record.guesses.len() - 1] += 1;
                sum.fastest_win_seconds =
                    Some(record.seconds.min(sum.fastest_win_seconds.unwrap_or(f64::MAX)));
            }
        }
        let mut times: Vec<_> = records.iter().map(|record| record.seconds).collect();
        times.sort_by(f64::total_cmp);
        sum.median_seconds = times.get(times.len() / 2).copied().unwrap_or(0.0);
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::rows;

    /// As version 1 writes it. Every later plotle must read this.
    const VERSION_1: &str = r#"{"version":1,"ended":"2026-03-01T09:30:00Z","date":"2026-03-01","venue":"plotter","hard":false,"guesses":[{"word":"tarse","marks":"ybbbb"},{"word":"pilot","marks":"ggggg"}],"seconds":14.5}"#;

    #[test]
    fn a_damaged_or_later_record_costs_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let records = Records(folder.path().join("games"));
        let new = Record::now(Venue::Simulator, true, &rows("crane:ggggg"), 4.0);
        records.add(&new).unwrap();
        let later = VERSION_1.replace(":1,", ":2,");
        for (name, text) in
            [("a", VERSION_1), ("cut", &VERSION_1[..90]), ("empty", ""), ("later", &later)]
        {
            fs::write(records.0.join(format!("{name}.json")), text).unwrap();
        }
        let (read, faults) = records.read();
        assert_eq!((read.len(), faults.len()), (2, 3));
        assert!(
            read.contains(&new)
                && read.iter().any(|old| old.guesses == rows("tarse:ybbbb pilot:ggggg"))
        );
    }

    #[test]
    fn a_loss_ends_a_streak() {
        let lost = "crane:bbbbb ".repeat(6);
        let games = [
            ("crane:ggggg", 9.0),
            ("crane:bbbbb pilot:ggggg", 7.0),
            (&lost, 5.0),
            ("pilot:ggggg", 8.0),
        ];
        let records = games
            .map(|(played, seconds)| Record::now(Venue::Plotter, false, &rows(played), seconds));
        let expected = Statistics {
            games: 4,
            won: 3,
            streak: 1,
            longest_streak: 2,
            won_in: [2, 1, 0, 0, 0, 0],
            median_seconds: 8.0,
            fastest_win_seconds: Some(7.0),
        };
        assert_eq!(Statistics::of(&records), expected);
    }
}
