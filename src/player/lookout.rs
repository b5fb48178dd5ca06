//! Watches the board through a camera, keeping the arm out of the way.

use std::ops::ControlFlow;
use std::time::Duration;

use image::RgbImage;

use super::{Clearance, Hands, PlayError};
use crate::Stop;
use crate::plotter::PlotterError;
use crate::vision::camera::Camera;
use crate::vision::{ReadError, Tracker, View};
use crate::words::Lexicon;

/// How long, beyond the camera's lag, the view may be blocked before the arm is blamed.
const ARM_PATIENCE: Duration = Duration::from_millis(700);
/// How long it may stay blocked once the arm is out of the question. A toast is gone by then.
const PATIENCE: Duration = Duration::from_secs(3);
/// Bounds a wait in which the board is seen and never does what is expected.
const LONGEST_WATCH: Duration = Duration::from_secs(20);

pub struct Lookout<'a> {
    pub hands: &'a mut dyn Hands,
    pub lexicon: Lexicon,
    /// The longest that the camera has taken to show a tap.
    pub lag: Duration,
    pub last_frame: Option<RgbImage>,
    camera: &'a mut dyn Camera,
    tracker: Tracker,
    clearance: Clearance,
    stop: Stop,
}

/// What a watcher makes of one frame: its result, or else that it goes on, with what blocks it.
pub type Verdict<T> = ControlFlow<T, Option<ReadError>>;

impl<'a> Lookout<'a> {
    pub fn new(
        hands: &'a mut dyn Hands,
        camera: &'a mut dyn Camera,
        lexicon: Lexicon,
        stop: &Stop,
    ) -> Self {
        let (tracker, clearance) = Default::default();
        Self {
            hands,
            lexicon,
            lag: Duration::ZERO,
            last_frame: None,
            camera,
            tracker,
            clearance,
            stop: stop.clone(),
        }
    }

    /// Stands clear, then shows `watcher` each frame's board with the time since the arm stopped.
    pub fn watch<T>(
        &mut self,
        mut watcher: impl FnMut(Result<&View, ReadError>, &Lexicon, Duration) -> Verdict<T>,
    ) -> Result<T, PlayError> {
        self.hands.stand_clear(&self.clearance)?;
        let began = self.camera.now();
        let mut last_seen = began;
        loop {
            if let Some(reason) = self.stop.reason() {
                return Err(PlotterError::Stopped(reason).into());
            }
            let frame = self.last_frame.insert(self.camera.frame()?);
            let (view, now) = (self.tracker.view(frame, &self.lexicon), self.camera.now());
            let place = view.as_ref().ok().and_then(View::place_by_keyboard);
            self.clearance.board = place.or(self.clearance.board);
            let verdict =
                watcher(view.as_ref().map_err(|error| *error), &self.lexicon, now - began);
            if let ControlFlow::Continue(Some(blocker)) = verdict {
                tracing::debug!("in this frame, {blocker}");
            }
            match verdict {
                ControlFlow::Break(result) => return Ok(result),
                ControlFlow::Continue(blocker) if now - began > LONGEST_WATCH => {
                    return Err(PlayError::CannotSee(blocker.unwrap_or(ReadError::Covered)));
                }
                ControlFlow::Continue(None) => last_seen = now,
                ControlFlow::Continue(Some(blocker)) => {
                    self.tracker.doubt();
                    if now - last_seen > self.lag + ARM_PATIENCE && self.back_away()? {
                        last_seen = self.camera.now();
                    } else if now - last_seen > self.lag + PATIENCE {
                        return Err(PlayError::CannotSee(blocker));
                    }
                }
            }
        }
    }

    /// Widens the berth until the arm really moves. If it never does, the arm is not the cause.
    fn back_away(&mut self) -> Result<bool, PlayError> {
        let mut wider = self.clearance;
        while wider.widen() {
            if self.hands.stand_clear(&wider)? {
                self.clearance = wider;
                return Ok(true);
            }
        }
        Ok(false)
    }
}
