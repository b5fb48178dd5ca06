//! What each game's latest day has come to, and the reports that have yet to go out. With those on
//! disk, no day is played or reported twice, however often a morning is run.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use jiff::civil::Date;
use miette::Diagnostic;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::games::GameKind;
use crate::session::report::Report;
use crate::support::files::{self, FileError};
use crate::support::private::{self, PrivateError};

const VERSION: u32 = 1;
const FILE: &str = "mornings.json";
/// For each channel. Older ones are dropped, so that a server that is gone fills no disk.
const MOST_UNSENT: usize = 32;

#[derive(Debug, Error, Diagnostic)]
pub enum LedgerError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    File(#[from] PrivateError),

    #[error("another `plotle daily` is running")]
    #[diagnostic(help("wait for it to end"))]
    Busy,
}

/// Only one can be open at a time.
pub struct Ledger {
    folder: PathBuf,
    days: Days,
    _lock: File,
}

#[derive(Default, Serialize, Deserialize)]
struct Days {
    games: BTreeMap<String, Entry>,
}

/// One day of one game.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub day: Date,
    /// Whether the robot has taken a board for this day's.
    pub is_begun: bool,
    pub is_done: bool,
    /// The most rows on a board that the robot can have typed itself.
    pub own_rows: usize,
    /// The kinds of failure that have been reported.
    pub faults: Vec<String>,
    /// The letters of the last puzzle that it began, and its day.
    pub last_puzzle: Option<(Date, String)>,
}

#[derive(Clone, Copy)]
pub enum Channel {
    Webhook,
    Mail,
}

impl Ledger {
    pub fn open(folder: &Path) -> Result<Self, LedgerError> {
        let path = folder.join("mornings.lock");
        let lock = files::make_folder_for(&path)
            .and_then(|()| File::create(&path).map_err(|cause| FileError::Write { path, cause }))
            .map_err(PrivateError::from)?;
        // Some file systems have no locks. The plotter's port still admits only one.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(LedgerError::Busy);
        }
        let days = private::load(&folder.join(FILE), VERSION)?.unwrap_or_default();
        Ok(Self { folder: folder.into(), days, _lock: lock })
    }

    /// A day before the latest counts as done, as after a flight to the west.
    pub fn entry(&self, game: GameKind, day: Date) -> Entry {
        match self.days.games.get(game.name).cloned().unwrap_or_default() {
            entry if entry.day == day => entry,
            entry => Entry {
                day,
                is_done: day.tomorrow().is_ok_and(|next| next == entry.day),
                last_puzzle: entry.last_puzzle,
                ..Entry::default()
            },
        }
    }

    pub fn write(&mut self, game: GameKind, entry: Entry) -> Result<(), LedgerError> {
        self.days.games.insert(game.name.into(), entry);
        Ok(private::save(&self.folder.join(FILE), VERSION, &self.days)?)
    }

    /// Queues the day's result, or the `failure` of that number. Doing so again replaces it.
    pub fn enqueue(
        &self,
        channel: Channel,
        day: Date,
        failure: Option<usize>,
        report: &Report,
    ) -> Result<(), LedgerError> {
        let kind = failure.map_or("result".into(), |number| format!("failure-{number}"));
        let path = self.outbox(channel).join(format!("{day}-{}-{kind}.json", report.game));
        Ok(private::save(&path, VERSION, report)?)
    }

    /// Has `send` deliver what waits, oldest first and up to `batch` at a time. What it fails on
    /// waits for the next call, and holds up no other.
    pub fn deliver<E>(
        &self,
        channel: Channel,
        batch: usize,
        mut send: impl FnMut(&[Report]) -> Result<(), E>,
    ) -> Result<(), E> {
        let listed = fs::read_dir(self.outbox(channel)).into_iter().flatten().flatten();
        let mut paths: Vec<_> = listed.map(|entry| entry.path()).collect();
        paths.sort();
        let (dropped, paths) = paths.split_at(paths.len().saturating_sub(MOST_UNSENT));
        let remove = |paths: &[PathBuf]| paths.iter().for_each(|path| drop(fs::remove_file(path)));
        remove(dropped);
        let mut outcome = Ok(());
        for paths in paths.chunks(batch) {
            let load = |path: &PathBuf| {
                let report = private::load(path, VERSION);
                report.inspect_err(|error| tracing::warn!("a report is lost: {error}")).ok()?
            };
            let reports: Vec<Report> = paths.iter().filter_map(load).collect();
            let sent = if reports.is_empty() { Ok(()) } else { send(&reports) };
            outcome = outcome.and(sent.map(|()| remove(paths)));
        }
        outcome
    }

    fn outbox(&self, channel: Channel) -> PathBuf {
        self.folder.join("unsent").join(match channel {
            Channel::Webhook => "webhook",
            Channel::Mail => "mail",
        })
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::games::bee;

    #[test]
    fn the_first_format_opens_for_one_run_at_a_time() {
        let folder = tempfile::tempdir().unwrap();
        fs::copy("tests/formats/mornings-1.json", folder.path().join(FILE)).unwrap();
        let ledger = Ledger::open(folder.path()).unwrap();
        let [before, day, after] = [1, 2, 3].map(|day| ledger.entry(bee::KIND, date(2026, 3, day)));
        assert!(before.is_done && day.is_done && !after.is_done && !after.is_begun);
        assert_eq!(after.last_puzzle, Some((date(2026, 3, 2), "eiklmno".into())));
        assert!(matches!(Ledger::open(folder.path()), Err(LedgerError::Busy)));
    }

    #[test]
    fn a_report_waits_only_on_the_channel_that_failed() {
        let folder = tempfile::tempdir().unwrap();
        let ledger = Ledger::open(folder.path()).unwrap();
        let report = Report { game: "bee".into(), frame: vec![1, 2], ..Report::default() };
        for channel in [Channel::Webhook, Channel::Mail] {
            ledger.enqueue(channel, date(2026, 3, 2), None, &report).unwrap();
        }
        let deliver = |channel, outcome: Result<(), ()>| {
            let mut sent = Vec::new();
            let send = |reports: &[Report]| outcome.map(|()| sent.extend_from_slice(reports));
            assert!(ledger.deliver(channel, 1, send).is_ok() || outcome.is_err());
            sent
        };
        assert_eq!(deliver(Channel::Mail, Err(())), []);
        for channel in [Channel::Webhook, Channel::Mail] {
            assert_eq!(
                [deliver(channel, Ok(())), deliver(channel, Ok(()))],
                [vec![report.clone()], vec![]]
            );
        }
    }

    #[test]
    fn a_report_that_is_always_refused_holds_up_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let (ledger, mut tried) = (Ledger::open(folder.path()).unwrap(), String::new());
        for game in ["a", "b"] {
            let report = Report { game: game.into(), ..Report::default() };
            ledger.enqueue(Channel::Webhook, date(2026, 3, 2), Some(0), &report).unwrap();
        }
        let mut send = |reports: &[Report]| {
            tried += &reports[0].game;
            if reports[0].game == "a" { Err(()) } else { Ok(()) }
        };
        assert!((0..2).all(|_| ledger.deliver(Channel::Webhook, 1, &mut send).is_err()));
        assert_eq!(tried, "aba");
    }
}
