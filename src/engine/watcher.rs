//! Watches a game's screen through a camera, keeping the arm out of the way.

use std::task::Poll::{self, Pending, Ready};
use std::time::Duration;

use image::RgbImage;

use super::freeze::FreezeDetector;
use super::{Clearance, PlayError};
use crate::Stop;
use crate::vision::camera::{Camera, CameraError};
use crate::vision::mirror::Mirror;
use crate::vision::{ReadError, Reader, Sighting, evidence};

pub const MAX_LAG: Duration = Duration::from_secs(3);
/// How long, beyond the camera's lag, the view may be blocked before the arm is blamed.
const ARM_PATIENCE: Duration = Duration::from_millis(700);
/// Bounds a wait in which the board is seen and never does what is expected.
const LONGEST_WATCH: Duration = Duration::from_secs(20);
/// How long a frozen picture is given to thaw.
const THAW: Duration = Duration::from_secs(4);
/// A tablet that moves less than this many tiles from one frame to the next has come to rest.
const AT_REST_TILES: f64 = 0.04;
/// If its targets seem to move by more, they were misplaced in one of the two.
const SAME_TARGETS_TILES: f64 = 0.25;

/// How long a watcher waits before it believes that something is wrong.
#[derive(Debug, Clone, Copy)]
pub struct Patience {
    /// With a view that is blocked, once the arm is out of the question.
    pub blocked: Duration,
    /// With text that is not as it should be. Text that has not changed at all gets twice as long.
    pub wrong_text: Duration,
}

impl Patience {
    /// It outlasts a toast, and allows for a camera that is behind.
    const FOR_A_CAMERA: Self =
        Self { blocked: Duration::from_secs(3), wrong_text: Duration::from_millis(600) };
    /// The arm hides a board of cells while it taps, so a frame that shows one is seldom early.
    pub const FOR_CELLS: Self =
        Self { blocked: Duration::from_millis(1500), wrong_text: Duration::from_millis(250) };
    /// A screenshot is never behind, and a dismisser does the waiting for a view that is blocked.
    #[cfg(feature = "browser")]
    pub const FOR_A_PAGE: Self =
        Self { blocked: Duration::from_millis(500), wrong_text: Duration::from_millis(200) };
}

/// Something that can hide the board.
pub trait Occluder {
    /// Gets out of the camera's way, and gives whether that took a move.
    fn stand_clear(&mut self, clearance: &Clearance) -> Result<bool, PlayError>;
}

/// One frame, and what the reader made of it.
pub struct Moment<'a, R: Reader> {
    pub frame: &'a RgbImage,
    pub view: Result<&'a R::View, ReadError>,
    pub reader: &'a R,
    /// The time since the arm stopped.
    pub elapsed: Duration,
}

pub struct ScreenWatcher<'a, R> {
    pub reader: R,
    /// The longest that the camera has taken to show a tap.
    pub lag: Duration,
    /// A lag to allow for, even though none so long has been seen.
    pub assumed_lag: Duration,
    /// Like every frame that leaves the watcher, it has had any mirroring undone.
    pub last_frame: Option<RgbImage>,
    pub mirror: Mirror,
    freeze: FreezeDetector,
    pub patience: Patience,
    camera: &'a mut dyn Camera,
    clearance: Clearance,
    stop: Stop,
}

impl<'a, R: Reader> ScreenWatcher<'a, R> {
    pub fn new(camera: &'a mut dyn Camera, reader: R, stop: &Stop) -> Self {
        Self {
            clearance: Clearance::around(reader.region()),
            reader,
            lag: Duration::ZERO,
            assumed_lag: Duration::ZERO,
            last_frame: None,
            mirror: if camera.is_screenshot() { Mirror::NONE } else { Mirror::default() },
            freeze: FreezeDetector::default(),
            patience: Patience::FOR_A_CAMERA,
            camera,
            stop: stop.clone(),
        }
    }

    /// By the camera's clock.
    pub fn now(&self) -> Duration {
        self.camera.now()
    }

    /// Where the tablet lay in the last frame.
    pub fn last_sighting(&self) -> Option<Sighting> {
        self.reader.locate(self.last_frame.as_ref()?)
    }

    /// Where the tablet lies once it is at rest, with its targets in view.
    pub fn steady_sighting(&mut self, arm: &mut dyn Occluder) -> Result<Sighting, PlayError> {
        let mut previous: Option<Sighting> = None;
        let seen = self.watch(arm, |Moment { frame, reader, .. }| {
            let now =
                reader.locate(frame).filter(|it| it.map.is_some()).ok_or(ReadError::Covered)?;
            let was = previous.replace(now.clone());
            let is_at_rest = was.is_some_and(|was| {
                was.tiles_from(&now) < AT_REST_TILES
                    && now.targets_from(&was).is_some_and(|tiles| tiles < SAME_TARGETS_TILES)
            });
            Ok(if is_at_rest { Ready(now) } else { Pending })
        });
        seen.map_err(|error| {
            if let PlayError::CannotSee(_) = error { PlayError::KeyboardUnseen } else { error }
        })
    }

    /// Gives what `read` makes of the screen once that has stood still, which was `before` the taps.
    /// What `is_final` accepts shows the last tap, so it is believed at once.
    pub fn settle<T: Clone + PartialEq>(
        &mut self,
        arm: &mut dyn Occluder,
        before: &T,
        read: impl Fn(&R::View) -> Result<T, ReadError>,
        is_final: impl Fn(&T) -> bool,
    ) -> Result<T, PlayError> {
        let (lag, settled) = (self.lag.max(self.assumed_lag), self.patience.wrong_text);
        let mut standing = None;
        let (seen, took) = self.watch_taps(arm, |Moment { view, elapsed, .. }| {
            let seen = read(view?)?;
            standing.take_if(|(other, _)| *other != seen);
            let since = standing.get_or_insert((seen.clone(), elapsed)).1;
            let wait = if seen == *before { 2 * settled } else { settled };
            let is_done = is_final(&seen) || elapsed >= since.max(lag) + wait;
            Ok(if is_done { Ready((seen, since)) } else { Pending })
        })?;
        self.lag = self.lag.max(took.min(MAX_LAG));
        Ok(seen)
    }

    /// As [`Self::watch`], after taps. No frame is shown that is known to be from before them.
    pub fn watch_taps<T>(
        &mut self,
        arm: &mut dyn Occluder,
        judge: impl FnMut(Moment<'_, R>) -> Result<Poll<T>, ReadError>,
    ) -> Result<T, PlayError> {
        self.freeze.note_taps();
        self.watch(arm, judge)
    }

    /// The error for taps that change nothing: `usual`, unless the camera has never shown a change.
    pub fn blame(&self, usual: PlayError) -> PlayError {
        if self.freeze.is_one_picture() { CameraError::Frozen.into() } else { usual }
    }

    /// The error for a view that stays blocked. A tile does not stay in mid-flip, nor an arm where
    /// it has backed away from, unless the picture has frozen.
    pub fn cannot_see(&self, blocker: ReadError) -> PlayError {
        let passes =
            matches!(blocker, ReadError::Flipping(_) | ReadError::Hidden(_) | ReadError::Obscured);
        if passes && self.freeze.stillness(self.camera.now()) > self.patience.blocked {
            CameraError::Frozen.into()
        } else {
            PlayError::CannotSee(blocker)
        }
    }

    /// Stands clear, then shows `judge` each frame until it is ready. An error from it says what
    /// blocks the view, and ends the watch only if it lasts.
    pub fn watch<T>(
        &mut self,
        arm: &mut dyn Occluder,
        mut judge: impl FnMut(Moment<'_, R>) -> Result<Poll<T>, ReadError>,
    ) -> Result<T, PlayError> {
        self.camera.prepare();
        arm.stand_clear(&self.clearance)?;
        let mut began = self.camera.now();
        let (mut last_seen, usual) = (began, self.clearance);
        loop {
            let (frame, frozen_for) = self.live_frame()?;
            (began, last_seen) = (began + frozen_for, last_seen + frozen_for);
            // The time that reading takes is no lag of the camera's.
            let (now, frame) = (self.camera.now(), self.last_frame.insert(frame));
            let view = self.mirror.view(&mut self.reader, frame);
            evidence::offer(frame, now);
            self.clearance.region = self.reader.region();
            let view = view.as_ref().map_err(|error| *error);
            let verdict = judge(Moment { frame, view, reader: &self.reader, elapsed: now - began });
            match verdict
                .inspect_err(|blocker| tracing::debug!("after {:.1?}, {blocker}", now - began))
            {
                Ok(Ready(result)) => return Ok(result),
                verdict if now - began > LONGEST_WATCH => {
                    return Err(PlayError::CannotSee(verdict.err().unwrap_or(ReadError::Covered)));
                }
                Ok(Pending) => last_seen = now,
                Err(blocker) => {
                    self.reader.doubt();
                    if now - last_seen > self.lag + ARM_PATIENCE && self.back_away(arm)? {
                        last_seen = self.camera.now();
                    } else if now - last_seen > self.lag + self.patience.blocked {
                        // The arm was not the cause, so it need not keep so far off.
                        self.clearance = usual;
                        // Whoever comes to help may turn the mirroring off.
                        self.mirror.is_known &= !self.mirror.is_mirrored;
                        // What obscures a board may be a message, which the caller can get past.
                        return Err(match blocker {
                            ReadError::Obscured => PlayError::CannotSee(blocker),
                            _ => self.cannot_see(blocker),
                        });
                    }
                }
            }
        }
    }

    /// The next frame that is not a repeat from before the taps, and the time that such repeats took.
    fn live_frame(&mut self) -> Result<(RgbImage, Duration), PlayError> {
        let (asked, mut frozen_for) = (self.camera.now(), Duration::ZERO);
        while frozen_for < THAW {
            PlayError::heed(&self.stop)?;
            let (frame, now) = (self.camera.frame()?, self.camera.now());
            if !self.camera.is_screenshot() {
                self.freeze.note_frame(&frame, now);
            }
            if !self.freeze.is_stale() {
                return Ok((frame, frozen_for));
            }
            frozen_for = now.saturating_sub(asked);
        }
        Err(CameraError::Frozen.into())
    }

    /// Widens the margin until the arm really moves. If it never does, the arm is not the cause.
    fn back_away(&mut self, arm: &mut dyn Occluder) -> Result<bool, PlayError> {
        let mut wider = self.clearance;
        while wider.widen() {
            if arm.stand_clear(&wider)? {
                self.clearance = wider;
                return Ok(true);
            }
        }
        Ok(false)
    }
}
