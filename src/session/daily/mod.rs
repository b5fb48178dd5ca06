//! A morning with nobody there: each game that is due is played once, and reported once.

mod attempt;
mod attendant;
mod ledger;
mod lessons;
mod navigator;
pub mod practice;
mod result;
#[cfg(test)]
mod tests;

use std::time::Duration;

use attempt::Attempt;
pub use attendant::Attendant;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
pub use ledger::{Channel, Ledger, LedgerError};
pub use lessons::{Lessons, MOST_LESSONS, Purpose};
use miette::miette;
pub use navigator::{NavigationError, Navigator};
pub use result::DayResult;

use super::records::{Record, Records, Venue};
use super::report::{self, Report};
use super::{Operator, Rig};
use crate::calibration::{Calibration, Viewport};
use crate::games::GameKind;
use crate::games::wordle::Solver;

/// No game's day is longer, in any time zone.
const LONGEST_DAY: SignedDuration = SignedDuration::from_hours(26);

pub struct Morning<'a> {
    pub clock: &'a dyn Fn() -> Timestamp,
    pub zone: TimeZone,
    pub venue: Venue,
    /// Those on which the owner is told.
    pub channels: &'a [Channel],
    pub games: &'a [GameKind],
    pub wishes: Wishes<'a>,
    pub owner: &'a dyn Operator,
}

/// How the owner wants the games played.
pub struct Wishes<'a> {
    pub solver: &'a dyn Fn() -> miette::Result<Solver>,
    /// For a game that can be played up to one.
    pub goal: Option<String>,
    /// How long each game waits for a fresh board.
    pub patience: Duration,
    pub records: Option<&'a Records>,
}

/// The machine, and all that has been measured and taught on it.
pub struct Setup {
    pub rig: Rig,
    pub calibrate: Box<dyn Fn(GameKind) -> miette::Result<Calibration>>,
    pub viewport: Option<Viewport>,
    pub lessons: Lessons,
}

impl Morning<'_> {
    /// Plays what is due, and leaves its reports in `ledger` to be delivered. `set_up` is called only
    /// if anything is. `show` gets every outcome, even one that is not reported again.
    pub fn run(
        &self,
        ledger: &mut Ledger,
        set_up: impl FnOnce() -> miette::Result<Setup>,
        show: &mut dyn FnMut(&DayResult, &Report),
    ) -> Result<(), LedgerError> {
        let (attendant, setup) = (Attendant::new(self.owner), std::cell::LazyCell::new(set_up));
        for &game in self.games {
            let day = self.day_of(game);
            let (entry, mut frame) = (ledger.entry(game, day), None);
            let outcome = match self.recorded(game, day) {
                _ if self.owner.stop().reason().is_some() => break,
                // The last run was cut off between the game and its report.
                Some(record) if entry.is_begun && !entry.is_done => {
                    DayResult { record: Some(record), ..DayResult::of(game, day) }
                }
                recorded if entry.is_done || recorded.is_some() => {
                    self.owner.tell(&format!("{} of {day} has been played.", game.title));
                    continue;
                }
                _ => {
                    self.owner.tell(&format!("\n{}, {day}", game.title));
                    let outcome = self.play(game, day, &setup, &attendant, ledger);
                    frame = setup.as_ref().ok().and_then(|setup| setup.rig.last_frame());
                    outcome
                }
            };
            let report = outcome.report(self.venue, report::jpeg(frame.as_ref()));
            show(&outcome, &report);
            self.file(&outcome, &report, ledger)?;
        }
        Ok(())
    }

    fn play(
        &self,
        game: GameKind,
        day: Date,
        setup: &miette::Result<Setup>,
        attendant: &Attendant<'_>,
        ledger: &mut Ledger,
    ) -> DayResult {
        let ready = setup.as_ref().map_err(|fault| {
            let help = fault.help().map(|help| help.to_string()).unwrap_or_default();
            miette!(help = help, "{fault}")
        });
        match ready.and_then(|setup| Ok((setup, (setup.calibrate)(game)?))) {
            Ok((setup, ref calibration)) => {
                let (morning, ledger) = (self, ledger.into());
                Attempt { game, day, setup, calibration, morning, attendant, ledger }.make()
            }
            Err(fault) => DayResult { fault: Some(fault), ..DayResult::of(game, day) },
        }
    }

    fn day_of(&self, game: GameKind) -> Date {
        game.day_at((self.clock)(), &self.zone)
    }

    /// A day has one report of its result, and one of each kind of failure.
    fn file(
        &self,
        outcome: &DayResult,
        report: &Report,
        ledger: &mut Ledger,
    ) -> Result<(), LedgerError> {
        let DayResult { game, day, .. } = *outcome;
        let mut entry = ledger.entry(game, day);
        let kind = outcome.kind_of_fault().filter(|kind| !entry.faults.contains(kind));
        if (outcome.is_finished() || kind.is_some()) && !self.channels.is_empty() {
            let number = if outcome.is_finished() { None } else { Some(entry.faults.len()) };
            self.channels.iter().try_for_each(|&it| ledger.enqueue(it, day, number, report))?;
            entry.faults.extend(kind);
        }
        entry.is_done |= outcome.is_finished();
        ledger.write(game, entry)
    }

    /// The owner may have had it played by another command.
    fn recorded(&self, game: GameKind, day: Date) -> Option<Record> {
        let recent = self.wishes.records?.since((self.clock)() - LONGEST_DAY).ok()?;
        let is_it = |it: &Record| {
            let is_another_sites = !it.guesses.is_empty() && it.nyt_day.is_none();
            it.game == game.name
                && it.venue == Venue::Plotter
                && it.day() == day
                && !is_another_sites
        };
        recent.into_iter().map(|filed| filed.record).rfind(is_it)
    }
}
