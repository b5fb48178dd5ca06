//! The one place that puts a run together, for the command line and the console alike.

pub mod camera;
pub mod daily;
pub mod doctor;
mod games;
pub mod history;
mod operator;
pub mod preview;
pub mod records;
pub mod report;
mod rig;
pub mod self_test;
pub mod share;
pub mod statistics;
pub mod touch;
pub mod word_games;

#[cfg(feature = "browser")]
use std::time::Duration;

pub use games::{Playable, fit_to_keyboard};
use image::RgbImage;
use jiff::civil::Date;
pub use operator::{Operator, Parking, see_to_parking};
use records::{Record, Records, Venue};
pub use rig::Rig;

#[cfg(feature = "browser")]
use crate::browser::Screen;
#[cfg(feature = "browser")]
use crate::browser::Window;
use crate::calibration::Calibration;
use crate::engine::{Blind, Match, Observe, Observer, OwnHands, PlayError, Player};
use crate::games::play::Move;
use crate::plotter::Trip;
use crate::sim::Simulator;
use crate::support::files::FileError;

/// What a game is played on.
#[derive(Clone, Copy)]
pub enum Stage<'a> {
    Machine(&'a Rig, &'a Calibration),
    /// With the time to rest after each key.
    #[cfg(feature = "browser")]
    Page(&'a Window, Duration),
    /// A person does the tapping.
    Hand,
}

impl Stage<'_> {
    /// What its screen showed last.
    pub fn last_frame(self) -> Option<RgbImage> {
        match self {
            Self::Machine(rig, _) => rig.last_frame(),
            #[cfg(feature = "browser")]
            Self::Page(window, _) => window.picture().ok(),
            Self::Hand => None,
        }
    }
}

/// How the robot learns what the game did with each word.
pub enum Feedback<'a, G> {
    /// From the stage's own pictures.
    Pictures,
    Told(&'a mut dyn Observer<G>),
    /// From the puzzle's solution, which holds only if every tap registered.
    Inferred(&'a mut dyn Observer<G>),
}

pub struct Session<'a> {
    pub stage: Stage<'a>,
    pub operator: &'a dyn Operator,
    pub records: Option<&'a Records>,
    /// The day of the puzzle, if that is not today.
    pub day: Option<Date>,
    /// It is shown the game as it is found, before any word is tapped, and may object to it.
    pub admit: Option<Admit<'a>>,
}

pub type Admit<'a> = &'a dyn Fn(&Record) -> Result<(), PlayError>;

/// How play stopped.
pub struct Ending {
    pub outcome: Result<(), PlayError>,
    /// The game as it stands.
    pub record: Record,
    /// Whether anything has been tapped in it.
    pub was_played: bool,
    /// The machine's way from home and back, if it made all of that.
    pub trip: Option<Trip>,
    /// Of a game that was over already: its record, if an earlier run played it and lost sight of it.
    pub reclaimed: Option<Record>,
    /// Why the game is not in the records. That does not change how it went.
    pub unsaved: Option<FileError>,
}

impl Session<'_> {
    pub fn simulator(&self) -> Option<&Simulator> {
        if let Stage::Machine(rig, _) = self.stage { rig.simulator() } else { None }
    }

    /// Plays until the game is over or something stops it, parks the machine, and records the game.
    pub fn play<G: Playable>(
        &self,
        game: &mut Match<G>,
        feedback: Feedback<'_, G>,
        observe: Observe<'_, G>,
    ) -> Ending {
        let is_inferred = matches!(feedback, Feedback::Inferred(_));
        let mut trip = None;
        let outcome = self.run(game, feedback, observe, &mut trip);
        let has_faltered = outcome.is_err() || trip.as_ref().is_some_and(|trip| trip.has_faltered);

        let mut record = self.record_of(&game.game, game.seconds);
        let words = if G::HAS_ROWS { Default::default() } else { game.words() };
        record.unconfirmed =
            !words.unseen.is_empty() || (is_inferred && has_faltered && game.has_played);
        record.won = game.has_played && game.game.is_won() && !record.unconfirmed;
        record.joined = game.was_joined;
        (record.words, record.refused) = (words.taken, words.refused);

        let records = self.records.filter(|_| self.venue().is_some());
        let (reclaimed, unsaved) = match records.map_or(Ok(None), |it| keep(game, &record, it)) {
            Ok(reclaimed) => (reclaimed, None),
            Err(error) => (None, Some(error)),
        };
        let was_over = !game.has_played && game.game.is_over();
        let outcome = outcome.and(if was_over { Err(PlayError::OverAlready) } else { Ok(()) });
        Ending { outcome, record, was_played: game.has_played, trip, reclaimed, unsaved }
    }

    fn record_of<G: Playable>(&self, game: &G, seconds: f64) -> Record {
        let mut record = Record::of(G::KIND, self.venue().unwrap_or(Venue::Simulator), seconds);
        // The simulator and web pages have puzzles of their own.
        (record.board, record.nyt_day) =
            (game.board(), self.day.filter(|_| record.venue == Venue::Plotter));
        game.describe(&mut record);
        record
    }

    fn run<G: Playable>(
        &self,
        game: &mut Match<G>,
        feedback: Feedback<'_, G>,
        observe: Observe<'_, G>,
        trip: &mut Option<Trip>,
    ) -> Result<(), PlayError> {
        let operator = self.operator;
        let admit = |game: &G| self.admit.map_or(Ok(()), |admit| admit(&self.record_of(game, 0.0)));
        let mut play = |game: &mut Match<G>, player: &mut dyn Player<G>| {
            game.play_if(&admit, player, &|| operator.wait_out_pause(), observe)
        };
        let observer = match feedback {
            Feedback::Pictures => None,
            Feedback::Told(observer) | Feedback::Inferred(observer) => Some(observer),
        };
        match self.stage {
            Stage::Hand => {
                let outcome = play(
                    game,
                    &mut Blind::new(&mut OwnHands, observer.ok_or(PlayError::Unreadable)?),
                );
                // Nothing says that the person tapped the last word that they were shown.
                game.unread.clear();
                outcome
            }
            #[cfg(feature = "browser")]
            Stage::Page(window, key_time) => {
                let mut screen = Screen(window);
                let mut player = game.game.on_page(&mut screen, key_time, operator);
                let outcome = play(game, player.as_mut());
                game.seconds = (window.age().as_secs_f64() * 100.0).round() / 100.0;
                outcome
            }
            Stage::Machine(rig, calibration) => {
                let mut robot = rig.start(calibration, operator)?;
                let (elapsed, mut camera) = (rig.stopwatch(), rig.camera(operator.stop()));
                let outcome = match (observer, &mut camera) {
                    (Some(observer), _) => play(game, &mut Blind::new(&mut robot, observer)),
                    (None, Some(camera)) => {
                        let mut player = game.game.by_camera(&mut robot, camera.as_mut(), operator);
                        play(game, player.as_mut())
                    }
                    (None, None) => Err(PlayError::Unreadable),
                };
                let parked = robot.finish();
                let time = parked.as_ref().map_or_else(|_| elapsed(), |trip| trip.duration);
                game.seconds = ((game.seconds * 1000.0).round() + time.as_millis() as f64) / 1000.0;
                // The plotter's own error comes first, since the game's may only be its echo.
                *trip = Some(parked?);
                outcome.or_else(|error| PlayError::heed(operator.stop()).and(Err(error)))
            }
        }
    }

    /// There is none where the robot played nothing.
    pub fn venue(&self) -> Option<Venue> {
        match self.stage {
            Stage::Machine(Rig::Plotter { .. }, _) => Some(Venue::Plotter),
            Stage::Machine(Rig::Simulator(_), _) => Some(Venue::Simulator),
            #[cfg(feature = "browser")]
            Stage::Page(..) => Some(Venue::Browser),
            Stage::Machine(Rig::DryRun { .. }, _) | Stage::Hand => None,
        }
    }
}

/// Saves `record` if the robot finished the game, and holds it if its last word may have. Of a game
/// that was over already, it saves and gives the held record, if the board shows that game.
fn keep<G: Playable>(
    game: &Match<G>,
    record: &Record,
    records: &Records,
) -> Result<Option<Record>, FileError> {
    match (game.is_over, game.unread.first()) {
        (true, _) if !game.has_played => return records.claim(record),
        (true, _) if record.has_words() => records.add(record)?,
        (false, Some(word)) if G::HAS_ROWS => records.hold(record, &word.text())?,
        _ => {}
    }
    Ok(None)
}
