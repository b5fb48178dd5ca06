//! The games that have been played. Each is a file of its own, so that damage to one, or two
//! programs saving at once, can cost no other.

use std::path::{Path, PathBuf};
use std::{fs, io};

use etcetera::BaseStrategy;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use miette::Diagnostic;
use rayon::iter::Either;
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::games::wordle::{self, Row};
use crate::games::{GameKind, Turnover};
use crate::support::files::{self, FileError};
use crate::words::Word;

const VERSION: u32 = 2;
const MAX_BYTES: u64 = 64 << 10;
/// A file's name begins with this, so that names sort by time.
const STAMP: &str = "%Y%m%d-%H%M%S";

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
    /// The day of the NYT's puzzle that this was. A Wordle has it unless it is known to have been
    /// another site's, and any other game only if it was given.
    #[serde(default)]
    pub nyt_day: Option<Date>,
    /// The rows of the board, in a game that has them.
    #[serde(default = "usual_rows")]
    pub max_guesses: usize,
}

fn usual_rows() -> usize {
    wordle::MAX_GUESSES
}

/// A record, with the name of its file less the ending.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Filed {
    pub id: String,
    #[serde(flatten)]
    pub record: Record,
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

/// What is given for a game's id is none, or that of several.
#[derive(Debug, Error, Diagnostic)]
#[error("{} the id {id:?}", if *matches == 0 { "no recorded game has" } else { "several recorded games end in" })]
#[diagnostic(help("`plotle stats --list` shows each game's id"))]
pub struct UnknownId {
    id: String,
    matches: usize,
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
            max_guesses: usual_rows(),
        }
    }

    /// The day of its puzzle.
    pub fn day(&self) -> Date {
        self.nyt_day.unwrap_or_else(|| self.current_day())
    }

    /// Whether it was played on another day than its own.
    pub fn is_from_the_archive(&self) -> bool {
        self.day() != self.current_day()
    }

    /// The day whose puzzle was out when it ended.
    fn current_day(&self) -> Date {
        match GameKind::named(&self.game) {
            Some(game @ GameKind { turnover: Turnover::ThreeInNewYork, .. }) => {
                game.day_at(self.ended, &TimeZone::UTC)
            }
            _ => self.date,
        }
    }

    pub fn outcome(&self) -> &'static str {
        match (self.won, self.unconfirmed) {
            (true, _) => "won",
            (_, true) => "unconfirmed",
            _ => "lost",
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

fn load<T: DeserializeOwned>(path: &Path) -> Result<Versioned<T>, String> {
    #[derive(Deserialize)]
    struct Version {
        version: u32,
    }
    let text = files::read_text(path, MAX_BYTES).map_err(|error| error.to_string())?;
    let damaged = |error: serde_json::Error| format!("it is damaged ({error})");
    match serde_json::from_str::<Version>(&text).map_err(damaged)?.version {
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
    TimeZone::system().to_datetime(moment).date()
}

/// A folder of records.
pub struct Records(pub PathBuf);

impl Records {
    /// `plotle/games` in the user's data folder, if there is a home folder.
    pub fn of_user() -> Option<Self> {
        Some(Self(etcetera::choose_base_strategy().ok()?.data_dir().join("plotle").join("games")))
    }

    pub fn add(&self, record: &Record) -> Result<(), FileError> {
        let path =
            self.0.join(format!("{}-{:08x}.json", record.ended.strftime(STAMP), fastrand::u32(..)));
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

    /// Oldest first.
    pub fn read(&self) -> Result<(Vec<Record>, Vec<Unreadable>), UnreadableFolder> {
        let (filed, faults) = self.open(&self.names()?);
        Ok((filed.into_iter().map(|filed| filed.record).collect(), faults))
    }

    /// The names of their files, sorted. There is none until the folder has been made.
    pub fn names(&self) -> Result<Vec<String>, UnreadableFolder> {
        let name =
            |entry: io::Result<fs::DirEntry>| Ok(entry?.file_name().to_string_lossy().into());
        let listed = fs::read_dir(&self.0).and_then(|entries| entries.map(name).collect());
        // A link that leads nowhere is a disk that is not mounted.
        let is_behind_a_dead_link = || self.0.ancestors().any(|it| it.is_symlink() && !it.exists());
        let mut names: Vec<String> = match listed {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound && !is_behind_a_dead_link() => {
                Vec::new()
            }
            listed => listed.map_err(|cause| UnreadableFolder { path: self.0.clone(), cause })?,
        };
        names.retain(|name| id_in(name).is_some());
        names.sort_unstable();
        Ok(names)
    }

    /// The records in the files with these names, oldest first.
    pub fn open(&self, names: &[String]) -> (Vec<Filed>, Vec<Unreadable>) {
        let open = |name: &String| {
            let (path, id) = (self.0.join(name), id_in(name).unwrap_or(name).into());
            match Record::read(&path) {
                Ok(record) => Either::Left(Filed { id, record }),
                Err(reason) => Either::Right(Unreadable { path, reason }),
            }
        };
        let (mut filed, faults): (Vec<_>, _) = names.par_iter().partition_map(open);
        filed.sort_by_key(|filed| filed.record.ended);
        (filed, faults)
    }

    /// The games that may have ended at `moment` or later, by their files' names.
    pub fn since(&self, moment: Timestamp) -> Result<Vec<Filed>, UnreadableFolder> {
        let (names, first) = (self.names()?, moment.strftime(STAMP).to_string());
        Ok(self.open(&names[names.partition_point(|name| *name < first)..]).0)
    }

    pub fn delete(&self, name: &str) -> Result<(), FileError> {
        let path = self.0.join(name);
        fs::remove_file(&path).map_err(|cause| FileError::Write { path, cause })
    }
}

fn id_in(name: &str) -> Option<&str> {
    name.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("json")).map(|it| it.0)
}

/// The one of `names` that has this id, or whose id ends in a hyphen and it.
pub fn name_of<'a>(id: &str, names: &'a [String]) -> Result<&'a String, UnknownId> {
    let wanted = id_in(id).unwrap_or(id).trim();
    let is_it = |own: &str| {
        [own, own.rsplit('-').next().unwrap_or(own)]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(wanted))
    };
    match Vec::from_iter(names.iter().filter(|name| id_in(name).is_some_and(is_it)))[..] {
        [name] => Ok(name),
        ref found => Err(UnknownId { id: id.into(), matches: found.len() }),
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
    fn a_game_is_named_by_its_id_or_by_an_end_that_only_it_has() {
        let names =
            ["20260301-093000-0a.json", "20260302-093000-0b.json", "20260303-093000-0b.JSON"];
        let names = names.map(String::from);
        let found = |id| name_of(id, &names).map_err(|error| error.matches);
        assert_eq!([found("0A"), found("20260303-093000-0b")], [Ok(&names[0]), Ok(&names[2])]);
        assert_eq!([found("0b"), found("a"), found(""), found("../0a")], [2, 0, 0, 0].map(Err));
    }
}
