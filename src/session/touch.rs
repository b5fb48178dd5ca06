//! Calibration by the touch page, with or without a camera.

use std::time::Duration;

use miette::Diagnostic;
use nalgebra::Matrix2;
use thiserror::Error;

use crate::Stop;
use crate::calibration::jog::Dialogue;
use crate::calibration::touch::{Progress, Start, Survey, TouchError, TouchPage};
use crate::calibration::{Draft, Viewport};
use crate::engine::PlayError;
use crate::geometry::{Frame, Homography, Picture, Point, Screen, Transform, Vector};
use crate::plotter::PlotterError;
use crate::vision::camera::Camera;
use crate::vision::pattern::Pattern;

/// Enough for someone to lay the tablet down, or a phone to find its focus.
const PATIENCE: Duration = Duration::from_secs(12);
/// For a view to be believed, it must stay within this share of the picture's width for this long.
const STEADY: (f64, Duration) = (0.002, Duration::from_millis(500));
/// With less of the pattern in view, a part of some game is likely to be out of it.
const MOST_OF_THE_SCREEN: f64 = 0.75;
const STILL_MM: f64 = 1.5;

#[derive(Debug, Error, Diagnostic)]
pub enum SetupError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Touch(#[from] TouchError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Play(#[from] PlayError),

    #[error("the camera does not see the pattern on the tablet")]
    #[diagnostic(help(
        "aim it at the whole screen, shade that from lamps, and keep the carriage in its home corner"
    ))]
    PatternUnseen,

    #[error("the camera's picture keeps moving")]
    #[diagnostic(help("put the camera on a stand that the plotter does not shake"))]
    Unsteady,
}

impl From<PlotterError> for SetupError {
    fn from(error: PlotterError) -> Self {
        Self::Touch(error.into())
    }
}

impl SetupError {
    /// Whether aiming or steadying the camera can mend it.
    pub fn is_of_the_view(&self) -> bool {
        matches!(self, Self::PatternUnseen | Self::Unsteady)
    }
}

/// Where a camera sees the touch page.
pub struct PageView {
    map: Homography<Screen, Frame>,
    size: Vector,
    /// The share of the pattern that showed.
    share: f64,
}

impl PageView {
    pub fn describe(&self) -> String {
        match self.share {
            MOST_OF_THE_SCREEN.. => "The camera sees the screen.".into(),
            share => format!(
                "The camera makes out only {:.0} % of the screen, and a game must be wholly in view.",
                100.0 * share
            ),
        }
    }
}

/// Waits for the page, and then until the camera has a steady view of it. Nothing moves.
pub fn look(
    page: &mut dyn TouchPage,
    camera: &mut dyn Camera,
    stop: &Stop,
) -> Result<PageView, SetupError> {
    let size = page.window()?.size.into();
    let pattern = Pattern::for_page(size);
    let (began, mut steady) = (camera.now(), None::<(Duration, Homography<Screen, Frame>)>);
    while camera.now() - began < PATIENCE {
        PlayError::heed(stop)?;
        let frame = camera.frame().map_err(PlayError::from)?;
        let now = camera.now();
        let Some(found) = pattern.find(&frame) else { continue };
        let map = found.map.then(&onto_frame(frame.width(), found.is_mirrored));
        let shift = |other: &Homography<Screen, Frame>| {
            let tiles = pattern.tiles.iter().map(|tile| tile.centre);
            tiles.map(|at| map.apply(at).distance(other.apply(at))).sum::<f64>()
                / pattern.tiles.len() as f64
        };
        steady.take_if(|(_, other)| shift(other) > STEADY.0);
        if now - steady.get_or_insert((now, map)).0 >= STEADY.1 {
            return Ok(PageView { map, size, share: found.share });
        }
    }
    Err(if steady.is_some() { SetupError::Unsteady } else { SetupError::PatternUnseen })
}

/// Views are kept with any mirroring undone.
fn onto_frame(width: u32, is_mirrored: bool) -> Homography<Picture, Frame> {
    let (left, sign) = if is_mirrored { (1.0, -1.0) } else { (0.0, 1.0) };
    let linear = Matrix2::new(sign, 0.0, 0.0, 1.0) / f64::from(width);
    Transform::new(linear, Point::new(left, 0.0)).homography()
}

/// Gives the dialogue's file with all that was measured in it, and what there is to say. The file's
/// pen must have been loosened before the dialogue began.
pub fn calibrate(
    dialogue: &mut Dialogue,
    page: &mut dyn TouchPage,
    camera: Option<&mut dyn Camera>,
    start: Start,
    stop: &Stop,
    report: &mut dyn FnMut(Progress),
) -> Result<(Draft, Vec<String>), SetupError> {
    let old = dialogue.draft().viewport();
    let mut survey = Survey::make(dialogue, page, start, report)?;
    // What the camera saw still holds if the tablet lies as it did.
    let new = survey.viewport;
    let is_still = |old: &Viewport| {
        old.size == new.size
            && new
                .corners()
                .iter()
                .all(|&at| old.pose.apply(at).distance(new.pose.apply(at)) < STILL_MM)
    };
    survey.viewport.view =
        old.filter(is_still).and_then(|old| old.view).filter(|_| camera.is_none());
    let mut remarks = vec![survey.describe()];
    remarks
        .extend(survey.corrections.iter().map(|it| format!("{it} The saved file corrects that.")));
    remarks.extend(survey.tune(dialogue, page, report)?);
    if camera.is_none() && survey.viewport.view.is_none() && !survey.draft.places_a_game() {
        remarks.push(
            "That is enough for `plotle exhibit`. No game's keys are known yet: add a camera, or jog \
             to them with `plotle calibrate`."
                .into(),
        );
    }
    if let Some(camera) = camera {
        dialogue.plotter()?.travel(Point::HOME)?;
        let is_same_page = |view: PageView| {
            Some(view)
                .filter(|it| it.size == survey.viewport.size)
                .ok_or(TouchError::Resized.into())
        };
        match look(page, camera, stop).and_then(is_same_page) {
            Ok(view) => {
                survey.viewport.view = Some(view.map);
                survey.draft.set_viewport(&survey.viewport);
                remarks.push(format!("{} Every game can be played through it.", view.describe()));
            }
            Err(error) if !survey.draft.places_a_game() => return Err(error),
            // With keys to play by, the pen's settings are worth saving without a view.
            Err(error) => {
                PlayError::heed(stop)?;
                remarks.push(format!(
                    "No view is saved, since {error}. Calibrate again to play by sight."
                ));
            }
        }
    }
    Ok((survey.draft, remarks))
}
