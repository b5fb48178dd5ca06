//! A morning with nobody there: each game that is due is played once, and reported once.

mod attempt;
mod attendant;
mod ledger;
mod lessons;
mod navigator;
mod outcome;
pub mod practice;
#[cfg(test)]
mod tests;

use std::time::Duration;

use attempt::Attempt;
pub use attendant::Attendant;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use ledger::Entry;
pub use ledger::{Channel, Ledger, LedgerError};
pub use lessons::{Lessons, MOST_LESSONS, Purpose};
use miette::miette;
pub use navigator::{NavigationError, Navigator};
pub use outcome::Outcome;

use super::records::{Record, Records, Venue};
use super::report::{self, Report};
use super::{Operator, Rig};
use crate::calibration::{Calibration, Viewport};
use crate::engine::PlayError;
use crate::games::GameKind;
use crate::games::wordle::Solver;

/// No game's day is longer, in any time zone.
const LONGEST_DAY: SignedDuration = SignedDuration::from_hours(26);

pub struct Morning<'a> {
    pub now: Timestamp,
    pub zone: TimeZone,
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
        show: &mut dyn FnMut(&Outcome, &Report),
    ) -> Result<(), LedgerError> {
        let (attendant, setup) = (Attendant::new(self.owner), std::cell::LazyCell::new(set_up));
        for &game in self.games {
            let day = game.day_at(self.now, &self.zone);
            let (entry, mut frame) = (ledger.entry(game, day), None);
            let outcome = match self.recorded(game, day) {
                _ if self.owner.stop().reason().is_some() => break,
                // The last run was cut off between the game and its report.
                Some(record) if entry.is_begun && !entry.is_done => {
                    Outcome::finished(game, day, record)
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
            let report = outcome.report(report::jpeg(frame.as_ref()));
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
    ) -> Outcome {
        let ready = setup.as_ref().map_err(|fault| {
            let help = fault.help().map(|help| help.to_string()).unwrap_or_default();
            miette!(help = help, "{fault}")
        });
        match ready.and_then(|setup| Ok((setup, (setup.calibrate)(game)?))) {
            Ok((setup, ref calibration)) => {
                let (wishes, ledger) = (&self.wishes, ledger.into());
                Attempt { game, day, setup, calibration, wishes, attendant, ledger }.make()
            }
            Err(fault) => Outcome::failed(game, day, fault),
        }
    }

    /// A day has at most one report of a failure, and one of its result.
    fn file(
        &self,
        outcome: &Outcome,
        report: &Report,
        ledger: &mut Ledger,
    ) -> Result<(), LedgerError> {
        let Outcome { game, day, ref fault, .. } = *outcome;
        let entry = ledger.entry(game, day);
        if outcome.is_finished() || !entry.has_failed {
            ledger.enqueue(day, report)?;
        }
        let error = fault.as_ref().and_then(|fault| fault.downcast_ref());
        let was_over = entry.is_begun && matches!(error, Some(PlayError::OverAlready));
        let is_done = outcome.is_finished() || was_over;
        ledger.write(
            game,
            Entry { is_done, has_failed: entry.has_failed || fault.is_some(), ..entry },
        )
    }

    /// The owner may have had it played by another command.
    fn recorded(&self, game: GameKind, day: Date) -> Option<Record> {
        let recent = self.wishes.records?.since(self.now - LONGEST_DAY).ok()?;
        let is_it =
            |it: &Record| it.game == game.name && it.venue == Venue::Plotter && it.day() == day;
        recent.into_iter().map(|filed| filed.record).rfind(is_it)
    }
}
