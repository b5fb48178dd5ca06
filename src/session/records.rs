//! The games that have been played. Each is a file of its own, so that damage to one, or two
//! programs saving at once, can cost no other.

use std::path::{Path, PathBuf};
use std::{fs, io};

use etcetera::BaseStrategy;
use jiff::Timestamp;
use jiff::civil::Date;
use miette::Diagnostic;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::games::GameKind;
use crate::games::wordle::{self, Row};
use crate::support::files::{self, FileError};
use crate::words::Word;
use crate::words::list::Entry;

const VERSION: u32 = 2;
const MAX_BYTES: u64 = 64 << 10;

/// Where a game was played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Venue {
    Plotter,
    Simulator,
    Browser,
}

/// A finished game. The fields that have defaults came with version 2.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    #[serde(default)]
    pub game: String,
    pub ended: Timestamp,
    /// In the player's own time zone, as the game's days are.
    pub date: Date,
    pub venue: Venue,
    pub hard: bool,
    /// The rows of a game that marks its words.
    pub guesses: Vec<Row>,
    /// The words that any other game took, and that it did not.
    #[serde(default)]
    pub words: Vec<String>,
    #[serde(default)]
    pub refused: Vec<String>,
    /// Such a game's puzzle with its words on it, for a replay.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub board: Option<crate::games::board::Board>,
    pub seconds: f64,
    /// Only if nothing puts that in doubt.
    #[serde(default)]
    pub won: bool,
    /// Whether nobody saw the result.
    #[serde(default)]
    pub unconfirmed: bool,
    /// Whether the game was begun before this run, so that `seconds` is only a part of its time.
    #[serde(default)]
    pub joined: bool,
    /// The day of the NYT's Wordle that this was, unless it is known to have been another game.
    #[serde(default)]
    pub nyt_day: Option<Date>,
}

/// A game whose board was lost from sight after a word had been typed, which may have ended it.
#[derive(Serialize, Deserialize)]
struct Pending {
    #[serde(flatten)]
    record: Record,
    unread: String,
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

/// The records' folder is there, and cannot be listed.
#[derive(Debug, Error, Diagnostic)]
#[error("cannot read the records in {}: {cause}", path.display())]
#[diagnostic(help("check that it is a folder, and that you may read it"))]
pub struct UnreadableFolder {
    path: PathBuf,
    cause: io::Error,
}

impl Record {
    /// Of a game that ends now, with no words in it yet.
    pub fn of(game: GameKind, venue: Venue, seconds: f64) -> Self {
        let ended = Timestamp::now();
        let (hard, guesses, words, refused, won, unconfirmed, joined, nyt_day) = Default::default();
        let (game, date) = (game.name.into(), date_of(ended));
        Self {
            game,
            ended,
            date,
            venue,
            hard,
            guesses,
            words,
            refused,
            board: None,
            seconds,
            won,
            unconfirmed,
            joined,
            nyt_day,
        }
    }

    pub fn has_words(&self) -> bool {
        self.guesses.len() + self.words.len() + self.refused.len() > 0
    }

    /// It is known only if the game was seen to be won.
    pub fn answer(&self) -> Option<Word> {
        self.guesses.last().filter(|_| self.won).map(|row| row.word)
    }

    fn read(path: &Path) -> Result<Self, String> {
        let Versioned { version, content: mut record } = load::<Self>(path)?;
        if version == 1 {
            (record.game, record.won) = (wordle::KIND.name.into(), wordle::is_won(&record.guesses));
            record.nyt_day = (record.venue == Venue::Plotter).then_some(record.date);
        }
        let is_game = record.has_words()
            && record.guesses.len() <= *wordle::BOARD_ROWS.end()
            && record.seconds >= 0.0;
        is_game.then_some(record).ok_or_else(|| "it is no finished game".into())
    }
}

/// The NYT's answers that `records` show. It has one a day, so a day whose games disagree had
/// another site among them, and gives none.
pub fn nyt_answers(records: &[Record]) -> Vec<Entry> {
    let mut games: Vec<_> = records.iter().filter(|game| game.nyt_day.is_some()).collect();
    games.sort_by_key(|game| game.nyt_day);
    let answer_of = |day: &[&Record]| {
        let word = day.iter().find_map(|game| game.answer())?;
        let agree = day.iter().flat_map(|game| &game.guesses).all(|row| row.fits(word));
        agree.then_some(Entry { word, date: day[0].nyt_day })
    };
    games.chunk_by(|a, b| a.nyt_day == b.nyt_day).filter_map(answer_of).collect()
}

fn load<T: DeserializeOwned>(path: &Path) -> Result<Versioned<T>, String> {
    #[derive(Deserialize)]
    struct Anything {}
    let text = files::read_text(path, MAX_BYTES).map_err(|error| error.to_string())?;
    let damaged = |error: serde_json::Error| format!("it is damaged ({error})");
    match serde_json::from_str::<Versioned<Anything>>(&text).map_err(damaged)?.version {
        1..=VERSION => serde_json::from_str(&text).map_err(damaged),
        other => Err(format!("it is of version {other}, and this plotle reads up to {VERSION}")),
    }
}

fn store(path: &Path, content: &impl Serialize) -> Result<(), FileError> {
    let json = serde_json::to_string(&Versioned { version: VERSION, content })
        .expect("a record has only strings for keys");
    files::make_folder_for(path)?;
    files::replace(path, format!("{json}\n").as_bytes())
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
        store(&path, record)?;
        // Any game that was pending there has now left the board.
        fs::remove_file(self.pending_path(record)).ok();
        Ok(())
    }

    /// Notes a game that stopped with `unread` typed below its rows, for [`Self::claim`].
    pub fn hold(&self, record: &Record, unread: &str) -> Result<(), FileError> {
        store(
            &self.pending_path(record),
            &Pending { record: record.clone(), unread: unread.into() },
        )
    }

    /// Saves and gives the held game with its last row, if that is what the finished board `seen` shows.
    pub fn claim(&self, seen: &Record) -> Result<Option<Record>, FileError> {
        let held = load(&self.pending_path(seen)).ok().map(|file| file.content);
        let ours =
            held.zip(seen.guesses.split_last()).and_then(
                |(Pending { record, unread }, (last, earlier))| {
                    let (guesses, won) = (seen.guesses.clone(), last.is_win());
                    (last.word.to_string() == unread && earlier == record.guesses)
                        .then_some(Record { guesses, won, unconfirmed: false, ..record })
                },
            );
        ours.map(|record| self.add(&record).map(|()| record)).transpose()
    }

    fn pending_path(&self, Record { game, venue, .. }: &Record) -> PathBuf {
        self.0.join(format!("{game}-{venue:?}.pending").to_lowercase())
    }

    /// Oldest first. There is none until the folder has been made.
    pub fn read(&self) -> Result<(Vec<Record>, Vec<Unreadable>), UnreadableFolder> {
        let (mut records, mut faults) = (Vec::new(), Vec::new());
        let listed = fs::read_dir(&self.0)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        // A link that leads nowhere is a disk that is not mounted.
        let is_behind_a_dead_link = || self.0.ancestors().any(|it| it.is_symlink() && !it.exists());
        let paths: Vec<PathBuf> = match listed {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound && !is_behind_a_dead_link() => {
                Vec::new()
            }
            listed => listed.map_err(|cause| UnreadableFolder { path: self.0.clone(), cause })?,
        };
        for path in paths.into_iter().filter(|path| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"))
        }) {
            match Record::read(&path) {
                Ok(record) => records.push(record),
                Err(reason) => faults.push(Unreadable { path, reason }),
            }
        }
        records.sort_by_key(|record| record.ended);
        Ok((records, faults))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dev::testing::{rows, word};

    impl Record {
        pub fn of_rows(venue: Venue, rows: &str, seconds: f64) -> Self {
            let guesses = crate::dev::testing::rows(rows);
            Self {
                won: wordle::is_won(&guesses),
                guesses,
                ..Self::of(wordle::KIND, venue, seconds)
            }
        }
    }

    /// As version 1 writes it. Every later plotle must read this.
    const VERSION_1: &str = r#"{"version":1,"ended":"2026-03-01T09:30:00Z","date":"2026-03-01","venue":"plotter","hard":false,"guesses":[{"word":"tarse","marks":"ybbbb"},{"word":"pilot","marks":"ggggg"}],"seconds":14.5}"#;

    #[test]
    fn a_damaged_or_later_record_costs_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let records = Records(folder.path().join("games"));
        let new = Record::of_rows(Venue::Simulator, "crane:ggggg", 4.0);
        records.add(&new).unwrap();
        let later = VERSION_1.replace(":1,", ":3,");
        for (name, text) in
            [("a", VERSION_1), ("cut", &VERSION_1[..90]), ("empty", ""), ("later", &later)]
        {
            fs::write(records.0.join(format!("{name}.json")), text).unwrap();
        }
        let (read, faults) = records.read().unwrap();
        assert_eq!((read.len(), faults.len()), (2, 3));
        assert!(
            read.contains(&new)
                && read.iter().any(|old| old.guesses == rows("tarse:ybbbb pilot:ggggg"))
        );
    }

    #[test]
    fn a_folder_that_cannot_be_listed_is_not_an_empty_one() {
        let folder = tempfile::tempdir().unwrap();
        let records = Records(folder.path().join("games"));
        assert_eq!(records.read().unwrap().0, []);
        fs::write(&records.0, "").unwrap();
        assert!(records.read().is_err());
    }

    #[test]
    fn a_held_game_is_claimed_by_its_own_board_alone_and_once() {
        let folder = tempfile::tempdir().unwrap();
        let (records, venue) = (Records(folder.path().into()), Venue::Plotter);
        records.hold(&Record::of_rows(venue, "crane:bbbbb", 9.0), "pilot").unwrap();
        assert_eq!(records.read().unwrap().0, []);
        let claim = |venue, board| records.claim(&Record::of_rows(venue, board, 1.0)).unwrap();
        let board = "crane:bbbbb pilot:ggggg";
        assert_eq!(claim(Venue::Browser, board), None);
        for other in ["pilot:ggggg", "crane:bbbbb moist:ggggg"] {
            assert_eq!(claim(venue, other), None);
        }
        let ours = claim(venue, board).unwrap();
        assert_eq!((ours.answer(), ours.seconds), (Some(word("pilot")), 9.0));
        assert_eq!((records.read().unwrap().0, claim(venue, board)), (vec![ours], None));
    }

    #[test]
    fn only_a_seen_win_that_is_alone_on_its_day_is_the_nyts_answer() {
        let game = |played| Record::of_rows(Venue::Plotter, played, 9.0);
        let on = |day, game| Record { nyt_day: Date::new(2026, 3, day).ok(), ..game };
        let records = [
            on(1, game("pilot:ggggg")),
            on(1, game("crane:bbbbb pilot:ggggg")),
            on(2, game("crane:ggggg")),
            on(2, game("moist:ggggg")),
            on(3, Record { unconfirmed: true, won: false, ..game("slate:ggggg") }),
            Record::of_rows(Venue::Browser, "cigar:ggggg", 9.0),
        ];
        let answers: Vec<_> = nyt_answers(&records).iter().map(|entry| entry.word).collect();
        assert_eq!(answers, [word("pilot")]);
    }
}
