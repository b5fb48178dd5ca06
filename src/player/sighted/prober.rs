//! Lends automatic calibration a plotter and a camera.

use std::time::Duration;

use miette::Diagnostic;
use thiserror::Error;

use super::rows::BoardWatcher;
use crate::Stop;
use crate::calibration::auto::{self, Found, KeyMap, Prober, Progress, Refusal};
use crate::calibration::jog::Dialogue;
use crate::calibration::{Draft, ScreenView};
use crate::engine::watcher::{MAX_LAG, Occluder};
use crate::engine::{Clearance, PlayError};
use crate::games::wordle::keyboard;
use crate::geometry::{Bed, Point};
use crate::motion::Machine;
use crate::plotter::Plotter;
use crate::screen::Layout;
use crate::vision::camera::Camera;
use crate::vision::mirror::Mirror;
use crate::vision::readers::wordle::{Likeness, Reading, Scan, Tracker};
use crate::words::Lexicon;

const KEYBOARD_UNSEEN: &str = "The camera did not see the keyboard, so a tablet that moves before a game will not be followed.";

#[derive(Debug, Error, Diagnostic)]
pub enum AutoError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Play(#[from] PlayError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Refused(#[from] Refusal),
}

impl AutoError {
    /// Whether it came before the first tap, and a hand on the tablet can mend it.
    pub fn is_of_the_board(&self) -> bool {
        matches!(self, Self::Refused(Refusal::GameOver | Refusal::RowInUse))
    }
}

/// Finds the keys from `near`. Gives the dialogue's file with them in it, and what there is to say.
pub fn calibrate(
    dialogue: &mut Dialogue,
    camera: &mut dyn Camera,
    near: Point<Bed>,
    deepest: Option<f64>,
    stop: &Stop,
    report: &mut dyn FnMut(Progress<'_>),
) -> Result<(Draft, Vec<String>), AutoError> {
    let plotter = dialogue.plotter().map_err(PlayError::from)?;
    let (found, view) = locate(plotter, camera, near, deepest, stop, report)?;
    let mut draft = dialogue.draft().clone();
    let mut remarks = found.write_and_describe(&mut draft, dialogue.machine(), dialogue.ruler());
    remarks.extend(save_view(&mut draft, view));
    Ok((draft, remarks))
}

/// Refuses now what [`calibrate`] would refuse after the dialogue. A board that is not in view
/// passes, since the tablet may not be on the bed yet.
pub fn check_early(camera: &mut dyn Camera) -> Result<(), AutoError> {
    let mut frame = camera.frame().map_err(PlayError::from)?;
    let mut tracker = Tracker::new(Lexicon::builtin());
    let view = Mirror::default().view(&mut tracker, &mut frame);
    Ok(view.and_then(|view| view.scan(&tracker.lexicon)).map_or(Ok(()), |it| check(&it.reading))?)
}

fn check(reading: &Reading) -> Result<(), Refusal> {
    if reading.is_over() {
        Err(Refusal::GameOver)
    } else if !reading.typed.is_empty() {
        Err(Refusal::RowInUse)
    } else {
        Ok(())
    }
}

/// Gives a warning if there is none.
pub fn save_view(draft: &mut Draft, view: Option<ScreenView>) -> Option<String> {
    view.inspect(|view| draft.set_view(view)).is_none().then(|| KEYBOARD_UNSEEN.into())
}

/// Also gives where the camera sees the keys. See [`auto::locate`].
pub fn locate(
    plotter: &mut Plotter,
    camera: &mut dyn Camera,
    near: Point<Bed>,
    deepest: Option<f64>,
    stop: &Stop,
    report: &mut dyn FnMut(Progress<'_>),
) -> Result<(Found, Option<ScreenView>), AutoError> {
    let mut watcher = BoardWatcher::new(camera, Tracker::new(Lexicon::builtin()), stop);
    let mut arm = Retreat { plotter, from: Point::HOME };
    let Scan { reading, .. } = watcher.survey(&mut arm)?;
    check(&reading)?;
    let keys = KeyMap::new(&keyboard_in_view(&mut watcher, &mut arm)?, reading.columns);
    watcher.reader.expect_keys(&keys.layout);
    let view = watcher.last_sighting().and_then(|sighting| sighting.map);
    arm.from = near;
    // A letter that is credited to the wrong tap would mislead, so the worst is assumed at first.
    watcher.assumed_lag = MAX_LAG;
    let mut prober = CameraProber { arm, watcher, index: reading.rows.len(), row: String::new() };
    Ok((auto::locate(&mut prober, &keys, near, deepest, report)?, view))
}

/// The game's own, unless the keys' labels show another.
fn keyboard_in_view(
    watcher: &mut BoardWatcher<'_>,
    arm: &mut dyn Occluder,
) -> Result<Layout, PlayError> {
    let usual = keyboard::layout();
    let Some(keypad) = watcher.keypad_unlike(arm, &usual)? else { return Ok(usual) };
    match keypad.likeness_to(&usual) {
        Likeness::Near | Likeness::Other if keypad.is_whole() => Ok(keypad.layout),
        Likeness::Other => Err(PlayError::KeysUnread),
        _ => Ok(usual),
    }
}

/// Where the camera sees the keyboard, with the arm at home. No fault is an error, since the keys
/// that the user has measured are worth saving whatever becomes of the camera.
pub fn view_keyboard(
    dialogue: &mut Dialogue,
    camera: &mut dyn Camera,
    stop: &Stop,
) -> Option<ScreenView> {
    let seen = dialogue.plotter().map_err(PlayError::from).and_then(|plotter| {
        BoardWatcher::new(camera, Tracker::new(Lexicon::builtin()), stop)
            .steady_sighting(&mut Retreat { plotter, from: Point::HOME })
    });
    seen.inspect_err(|error| tracing::info!("{error}")).ok()?.map
}

/// An arm that knows nothing of the board's place, or of its own axes, and so backs toward home.
pub struct Retreat<'a> {
    pub plotter: &'a mut Plotter,
    pub from: Point<Bed>,
}

impl Occluder for Retreat<'_> {
    fn stand_clear(&mut self, clearance: &Clearance) -> Result<bool, PlayError> {
        let spot = clearance.spot_toward_home(self.from);
        let moves = spot != self.plotter.position();
        if moves {
            self.plotter.travel(spot)?;
        }
        Ok(moves)
    }
}

struct CameraProber<'a> {
    arm: Retreat<'a>,
    watcher: BoardWatcher<'a>,
    index: usize,
    row: String,
}

impl Prober for CameraProber<'_> {
    type Error = AutoError;

    fn machine(&self) -> &Machine {
        self.arm.plotter.machine()
    }

    fn set_depth(&mut self, down: f64) {
        self.arm.plotter.set_depth(down);
    }

    fn tap(
        &mut self,
        points: &[Point<Bed>],
        is_final: &dyn Fn(&str) -> bool,
    ) -> Result<String, AutoError> {
        self.arm.plotter.tap(points, 0).map_err(PlayError::from)?;
        let row = self.watcher.read_row(&mut self.arm, self.index, &self.row, is_final)?;
        self.row = row.ok_or(Refusal::Inconsistent)?;
        if !self.row.is_empty() {
            self.watcher.assumed_lag = Duration::ZERO;
        }
        Ok(self.row.clone())
    }
}
