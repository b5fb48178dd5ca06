//! The NYT's answers that the records show. The solver wants them before every game, so a digest is
//! cached, and only the records that came since are read.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use jiff::civil::Date;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::records::{Filed, Record, Records, UnreadableFolder};
use crate::games::wordle::Row;
use crate::support::files;
use crate::words::Word;
use crate::words::list::Entry;

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 64 << 20;
/// A folder may change again within so long, and keep its time.
const CLOCK_TICK: Duration = Duration::from_secs(2);

pub struct History<'a> {
    pub records: &'a Records,
    pub cache: Option<PathBuf>,
}

#[derive(Default, Serialize, Deserialize)]
struct Digest {
    version: u32,
    folder: PathBuf,
    /// When the folder had last changed, if that tells it from any later state.
    changed: Option<SystemTime>,
    /// How many files it covers, and a hash of their names. New ones sort after them.
    files: (usize, u64),
    days: BTreeMap<Date, Day>,
}

/// The NYT has one answer a day, so a day whose games disagree had another site among them.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Day {
    /// With the rows of the games that were not won.
    Open(Vec<Row>),
    Answer(Word),
    Disputed,
}

impl<'a> History<'a> {
    pub fn of(records: &'a Records) -> Self {
        Self { records, cache: files::cache_folder().map(|folder| folder.join("answers.json")) }
    }

    /// Oldest first.
    pub fn answers(&self) -> Result<Vec<Entry>, UnreadableFolder> {
        let (mut digest, changed) = (self.load().unwrap_or_default(), settled(&self.records.0));
        if changed.is_none() || changed != digest.changed {
            let names = self.records.names()?;
            let (known, new) = names.split_at(digest.files.0.min(names.len()));
            let is_sound = census(known) == digest.files;
            let is_same = is_sound && new.is_empty() && changed == digest.changed;
            if !is_sound {
                digest.days.clear();
            }
            digest.take_in(&self.records.open(if is_sound { new } else { &names }).0);
            if !is_same && !names.is_empty() {
                digest = self.save(Digest { changed, files: census(&names), ..digest });
            }
        }
        let answer = |(date, day)| match day {
            Day::Answer(word) => Some(Entry { word, date: Some(date) }),
            _ => None,
        };
        Ok(digest.days.into_iter().filter_map(answer).collect())
    }

    fn load(&self) -> Option<Digest> {
        let bytes = files::read_bytes(self.cache.as_ref()?, MAX_BYTES).ok()?;
        let digest: Digest = serde_json::from_slice(&bytes).ok()?;
        (digest.version == VERSION && digest.folder == self.records.0).then_some(digest)
    }

    /// A failure costs only time.
    fn save(&self, digest: Digest) -> Digest {
        let digest = Digest { version: VERSION, folder: self.records.0.clone(), ..digest };
        if let (Some(path), Ok(json)) = (&self.cache, serde_json::to_vec(&digest))
            && let Err(error) =
                files::make_folder_for(path).and_then(|()| files::replace(path, &json))
        {
            tracing::info!("the earlier answers are not cached: {error}");
        }
        digest
    }
}

impl Digest {
    fn take_in(&mut self, games: &[Filed]) {
        for Filed { record, .. } in games {
            if let Some(date) = record.nyt_day.filter(|_| !record.guesses.is_empty()) {
                self.days.entry(date).or_insert(Day::Open(Vec::new())).take_in(record);
            }
        }
    }
}

impl Day {
    fn take_in(&mut self, game: &Record) {
        let judge = |word, rows: &[Row]| match rows.iter().all(|row| row.fits(word)) {
            true => Self::Answer(word),
            false => Self::Disputed,
        };
        match self {
            Self::Open(rows) => {
                rows.extend(&game.guesses);
                if let Some(word) = game.answer() {
                    *self = judge(word, rows);
                }
            }
            Self::Answer(word) => *self = judge(*word, &game.guesses),
            Self::Disputed => {}
        }
    }
}

fn census(names: &[String]) -> (usize, u64) {
    (names.len(), FxBuildHasher.hash_one(names))
}

/// When `folder` last changed, unless that was only just now.
fn settled(folder: &Path) -> Option<SystemTime> {
    let changed = folder.metadata().and_then(|folder| folder.modified()).ok()?;
    changed.elapsed().is_ok_and(|age| age > CLOCK_TICK).then_some(changed)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::session::records::Venue;

    fn game(day: i8, rows: &str) -> Record {
        let date = Date::new(2026, 3, day).unwrap();
        let ended = format!("{date}T09:00Z").parse().unwrap();
        Record { nyt_day: Some(date), ended, ..Record::of_rows(Venue::Plotter, rows, 9.0) }
    }

    fn answers(records: &Records) -> Vec<String> {
        let history = History { records, cache: Some(records.0.with_file_name("cache")) };
        history.answers().unwrap().iter().map(|entry| entry.word.to_string()).collect()
    }

    #[test]
    fn only_a_seen_win_that_is_alone_on_its_day_is_the_nyts_answer() {
        let folder = tempfile::tempdir().unwrap();
        let records = Records(folder.path().join("games"));
        for record in [
            game(1, "pilot:ggggg"),
            game(1, "crane:bbbbb pilot:ggggg"),
            game(2, "crane:ggggg"),
            game(2, "moist:ggggg"),
            Record { unconfirmed: true, won: false, ..game(3, "slate:ggggg") },
            Record::of_rows(Venue::Browser, "cigar:ggggg", 9.0),
        ] {
            records.add(&record).unwrap();
            answers(&records);
        }
        assert_eq!(answers(&records), ["pilot"]);
    }

    #[test]
    fn a_record_is_read_once_and_any_that_comes_or_goes_is_noticed() {
        let folder = tempfile::tempdir().unwrap();
        let records = Records(folder.path().join("games"));
        records.add(&game(2, "crane:ggggg")).unwrap();
        assert_eq!(answers(&records), ["crane"]);

        let first = records.0.join(&records.names().unwrap()[0]);
        let text = fs::read(&first).unwrap();
        fs::write(&first, "").unwrap();
        records.add(&game(3, "pilot:ggggg")).unwrap();
        assert_eq!(answers(&records), ["crane", "pilot"]);

        fs::write(&first, text).unwrap();
        records.add(&game(1, "moist:ggggg")).unwrap();
        assert_eq!(answers(&records), ["moist", "crane", "pilot"]);
        fs::remove_file(first).unwrap();
        assert_eq!(answers(&records), ["moist", "pilot"]);
        fs::write(records.0.with_file_name("cache"), "{").unwrap();
        assert_eq!(answers(&records), ["moist", "pilot"]);
    }
}
