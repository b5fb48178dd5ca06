//! One game of a morning: the way to a fresh board, and play on it.

use std::cell::RefCell;
use std::time::Duration;

use jiff::civil::Date;

use super::attendant::Attendant;
use super::ledger::{Entry, Ledger, LedgerError};
use super::lessons::Purpose;
use super::navigator::{NavigationError, Navigator};
use super::{DayResult, Morning, Setup};
use crate::calibration::Calibration;
use crate::engine::{Match, PlayError};
use crate::games::GameKind;
use crate::games::wordle::WordlePolicy;
use crate::screen::Barrier;
use crate::session::records::Record;
use crate::session::word_games::{Recipe, Terms};
use crate::session::{Ending, Feedback, Operator, Session, Stage};
use crate::vision::ReadError;

/// Between two looks for a fresh board.
const PAUSE: Duration = Duration::from_secs(60);

pub struct Attempt<'a> {
    pub game: GameKind,
    pub day: Date,
    pub setup: &'a Setup,
    pub calibration: &'a Calibration,
    pub morning: &'a Morning<'a>,
    pub attendant: &'a Attendant<'a>,
    pub ledger: RefCell<&'a mut Ledger>,
}

impl Attempt<'_> {
    pub fn make(&self) -> DayResult {
        let (mut result, mut unseen) = (DayResult::of(self.game, self.day), Vec::new());
        result.fault = self.persist(&mut result.record, &mut unseen).err();
        let hint = |purpose| {
            format!("The tap \"{purpose}\" was not made: the screen there is not as it was taught.")
        };
        result.hints.extend(unseen.iter().map(hint));
        let fault = result.fault.as_ref().and_then(|fault| fault.downcast_ref());
        if matches!(fault, Some(PlayError::CannotSee(ReadError::OtherGame(_))))
            && !self.knows_its_tab()
        {
            let name = self.game.name;
            result.hints.push(format!("`plotle teach {name}` teaches it this game's tab."));
        }
        result
    }

    /// Tries until the game is finished, or there is no more hope or time. It leaves the game as
    /// far as it was `played`, and the taps that were last `unseen`.
    fn persist(
        &self,
        played: &mut Option<Record>,
        unseen: &mut Vec<Purpose>,
    ) -> miette::Result<()> {
        let (elapsed, mut is_first) = (self.setup.rig.stopwatch(), true);
        loop {
            self.navigate(std::mem::take(&mut is_first), unseen)?;
            let Ending { outcome, record, was_played, reclaimed, unsaved, .. } =
                self.play(unseen)?;
            unsaved.inspect(|error| tracing::warn!("the game is not recorded: {error}"));
            if let Some(record) = reclaimed.filter(|record| record.day() == self.day) {
                *played = Some(record);
                return Ok(());
            }
            let (is_won, entry) = (record.won, self.entry());
            if was_played {
                // The last word may have been entered, and not seen.
                self.write(Entry { own_rows: record.guesses.len() + 1, ..entry.clone() })?;
                *played = Some(record);
            }
            let Err(error) = outcome else { return Ok(()) };
            if entry.is_begun && matches!(error, PlayError::OverAlready) {
                self.write(Entry { is_done: true, ..entry })?;
                miette::bail!("the game is over, and the robot did not see how it ended");
            } else if is_won || !self.may_pass(&error) || elapsed() >= self.morning.wishes.patience
            {
                return Err(error.into());
            }
            self.attendant.tell(&format!("Not yet: {error}."));
        }
    }

    /// After a failure it first closes what it can, since a reload might only bring that back.
    fn navigate(&self, is_first: bool, unseen: &mut Vec<Purpose>) -> Result<(), NavigationError> {
        let Setup { rig, lessons, viewport, .. } = self.setup;
        let wait = || if is_first { Ok(()) } else { rig.wait(PAUSE, self.attendant.stop()) };
        if lessons.all().is_empty() {
            return Ok(wait()?);
        }
        let mut navigator = Navigator::new(rig, self.calibration, *viewport, self.attendant)?;
        let mut lead = || {
            if is_first || !navigator.clear_the_way(lessons)? {
                wait()?;
                *unseen = navigator.lead_to(self.game, lessons)?;
            }
            Ok(())
        };
        let led = lead();
        // The plotter's own error comes first, since the other may only be its echo.
        Ok(navigator.finish().and(led)?)
    }

    fn play(&self, unseen: &[Purpose]) -> miette::Result<Ending> {
        let wishes = &self.morning.wishes;
        let session = Session {
            stage: Stage::Machine(&self.setup.rig, self.calibration),
            operator: self.attendant,
            records: wishes.records,
            day: Some(self.day),
            admit: Some(&|found| self.admit(found, !unseen.contains(&Purpose::Reload))),
        };
        let Some(recipe) = Recipe::of(self.game) else {
            let mut game = Match::new(WordlePolicy::new((wishes.solver)()?));
            return Ok(session.play(&mut game, Feedback::Pictures, &mut |event| {
                event.remark().iter().for_each(|remark| self.attendant.tell(remark));
            }));
        };
        let goal = wishes.goal.clone().filter(|_| recipe.goals.is_some());
        Ok(recipe.begin(&Terms { puzzle: None, goal })?.play(&session, None, &|_| ()))
    }

    /// Takes the game that was `found` for the day's, unless anything says that it is not.
    fn admit(&self, found: &Record, is_reloaded: bool) -> Result<(), PlayError> {
        let (entry, stale) = (self.entry(), |reason: &str| Err(PlayError::Stale(reason.into())));
        // The Bee shuffles its letters.
        let mut letters = Vec::from_iter(found.board.iter().flat_map(|it| it.letters.chars()));
        letters.sort_unstable();
        let puzzle = found.board.as_ref().map(|_| (self.day, String::from_iter(letters)));
        match entry.last_puzzle.as_ref().zip(puzzle.as_ref()) {
            _ if self.morning.day_of(self.game) != self.day => {
                Err(PlayError::Abandoned("its day ended before it could be played".into()))
            }
            Some(((day, old), (_, new))) if old == new && *day != self.day => {
                stale(&format!("it is that of {day}"))
            }
            _ if found.guesses.len() > entry.own_rows => stale("it has rows of somebody else's"),
            _ if !is_reloaded && !entry.is_begun => stale("the page could not be reloaded"),
            _ => {
                // A run that is killed cannot say how far it came.
                let own_rows = found.max_guesses;
                let begun = Entry { is_begun: true, own_rows, last_puzzle: puzzle, ..entry };
                self.write(begun).map_err(|error| PlayError::Abandoned(error.to_string()))
            }
        }
    }

    /// Whether waiting, a reload or a taught tap could put `error` right.
    fn may_pass(&self, error: &PlayError) -> bool {
        match error {
            PlayError::CannotSee(ReadError::OtherGame(_)) => self.knows_its_tab(),
            PlayError::Stale(_) | PlayError::OverAlready => true,
            PlayError::CannotSee(_) | PlayError::BoardVanished | PlayError::KeyboardUnseen => true,
            PlayError::Blocked { barrier, .. } => {
                matches!(barrier, Barrier::Ending | Barrier::Unknown)
            }
            _ => false,
        }
    }

    fn knows_its_tab(&self) -> bool {
        self.setup.lessons.find(&Purpose::Tab(self.game.name.into())).is_some()
    }

    fn entry(&self) -> Entry {
        self.ledger.borrow().entry(self.game, self.day)
    }

    fn write(&self, entry: Entry) -> Result<(), LedgerError> {
        self.ledger.borrow_mut().write(self.game, entry)
    }
}
