//! One game of a morning: the way to a fresh board, and play on it.

use std::cell::RefCell;
use std::time::Duration;

use jiff::civil::Date;

use super::attendant::Attendant;
use super::ledger::{Entry, Ledger, LedgerError};
use super::lessons::Purpose;
use super::navigator::{NavigationError, Navigator};
use super::{Outcome, Setup, Wishes};
use crate::calibration::Calibration;
use crate::engine::{Event, Match, PlayError};
use crate::games::GameKind;
use crate::games::wordle::WordlePolicy;
use crate::screen::Barrier;
use crate::session::word_games::{Position, Recipe, Terms};
use crate::session::{Ending, Feedback, Operator, Session, Stage};
use crate::vision::ReadError;

/// Between two looks for a fresh board.
const PAUSE: Duration = Duration::from_secs(60);

pub struct Attempt<'a> {
    pub game: GameKind,
    pub day: Date,
    pub setup: &'a Setup,
    pub calibration: &'a Calibration,
    pub wishes: &'a Wishes<'a>,
    pub attendant: &'a Attendant<'a>,
    pub ledger: RefCell<&'a mut Ledger>,
}

impl Attempt<'_> {
    pub fn make(&self) -> Outcome {
        let (rig, mut unseen) = (&self.setup.rig, Vec::new());
        let (elapsed, mut has_played) = (rig.stopwatch(), None);
        let mut is_first = true;
        let fault: miette::Report = loop {
            match self.navigate(std::mem::take(&mut is_first)) {
                Ok(missed) => unseen = missed,
                Err(error) => break error.into(),
            }
            let Ending { outcome, record, was_played, reclaimed, unsaved, .. } = match self.play() {
                Ok(ending) => ending,
                Err(fault) => break fault,
            };
            unsaved.inspect(|error| tracing::warn!("the game is not recorded: {error}"));
            let error = match (outcome, reclaimed) {
                (_, Some(record)) => return Outcome::finished(self.game, self.day, record),
                (Ok(()), _) => return Outcome::finished(self.game, self.day, record),
                (Err(error), _) => error,
            };
            let is_won = record.won;
            has_played = was_played.then_some(record).or(has_played);
            if is_won || !self.may_pass(&error) || elapsed() >= self.wishes.patience {
                break error.into();
            }
            self.attendant.tell(&format!("Not yet: {error}."));
        };
        let hint = |purpose| {
            format!("The tap \"{purpose}\" was not made: the screen there is not as it was taught.")
        };
        let hints = unseen.iter().map(hint).collect();
        Outcome { record: has_played, hints, ..Outcome::failed(self.game, self.day, fault) }
    }

    /// After a failure it first closes what it can, since a reload might only bring that back.
    /// Gives the taps that it could not make.
    fn navigate(&self, is_first: bool) -> Result<Vec<Purpose>, NavigationError> {
        let Setup { rig, lessons, viewport, .. } = self.setup;
        let wait = || if is_first { Ok(()) } else { rig.wait(PAUSE, self.attendant.stop()) };
        if lessons.all().is_empty() {
            return Ok(wait().map(|()| Vec::new())?);
        }
        let mut navigator = Navigator::new(rig, self.calibration, *viewport, self.attendant)?;
        let mut lead = || match !is_first && navigator.clear_the_way(lessons)? {
            true => Ok(()),
            false => wait().and_then(|()| navigator.lead_to(self.game, lessons)),
        };
        let (led, unseen) = (lead(), std::mem::take(&mut navigator.unseen));
        // The plotter's own error comes first, since the other may only be its echo.
        Ok(navigator.finish().and(led).map(|()| unseen)?)
    }

    fn play(&self) -> miette::Result<Ending> {
        let session = Session {
            stage: Stage::Machine(&self.setup.rig, self.calibration),
            operator: self.attendant,
            records: self.wishes.records,
            day: Some(self.day),
        };
        self.attendant.object(None);
        let Some(recipe) = Recipe::of(self.game) else {
            let mut game = Match::new(WordlePolicy::new((self.wishes.solver)()?));
            return Ok(session.play(&mut game, Feedback::Pictures, &mut |event| match event {
                Event::Surveyed(game) => self.admit(None, !game.rows.is_empty()),
                _ => event.remark().iter().for_each(|remark| self.attendant.tell(remark)),
            }));
        };
        let goal = self.wishes.goal.clone().filter(|_| recipe.goals.is_some());
        let show = |Position { board, .. }| {
            // The Bee shuffles its letters.
            let mut letters = Vec::from_iter(board.iter().flat_map(|board| board.letters.chars()));
            letters.sort_unstable();
            self.admit(Some(String::from_iter(letters)), false);
        };
        Ok(recipe.begin(&Terms { puzzle: None, goal })?.play(&session, None, &show))
    }

    /// Takes a board for the day's, unless it has an earlier day's `puzzle`, or somebody else's rows.
    fn admit(&self, puzzle: Option<String>, has_rows: bool) {
        let entry = self.entry();
        let objection = match &entry.last_puzzle {
            _ if entry.is_begun => return,
            Some((day, old)) if Some(old) == puzzle.as_ref() => Some(PlayError::Stale(Some(*day))),
            _ if has_rows => Some(PlayError::Stale(None)),
            _ => {
                let last_puzzle = puzzle.map(|puzzle| (self.day, puzzle));
                let unwritten = self.write(Entry { is_begun: true, last_puzzle, ..entry }).err();
                unwritten.map(|error| PlayError::Abandoned(error.to_string()))
            }
        };
        self.attendant.object(objection);
    }

    /// Whether waiting, a reload or a taught tap could put `error` right.
    fn may_pass(&self, error: &PlayError) -> bool {
        match error {
            // It has finished that board itself.
            PlayError::OverAlready => !self.entry().is_begun,
            PlayError::CannotSee(ReadError::OtherGame(_)) => self.knows_its_tab(),
            PlayError::Stale(_) | PlayError::CannotSee(_) | PlayError::BoardVanished => true,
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
