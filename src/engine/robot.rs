use std::time::Duration;

use super::watcher::Occluder;
use super::{Clearance, Hands, PlayError};
use crate::calibration::Calibration;
use crate::geometry::{Bed, Point, Screen, Vector};
use crate::motion::Travel;
use crate::plotter::{Plotter, PlotterError, Trip};
use crate::screen::Key;

/// How far the carriage could have been knocked, and still have hit its last key.
const UNNOTICED_MM: f64 = 8.0;

/// A plotter that knows where the keys are.
pub struct Robot {
    pub(crate) plotter: Plotter,
    pub(crate) calibration: Calibration,
    /// How far along each axis the arm may stand clear. It is less than the travel while the
    /// machine's scale or the carriage's position is in doubt.
    sure_travel_mm: Vector,
}

impl Robot {
    /// Hands for `plotter`, which must be the machine that `calibration` describes.
    pub fn new(plotter: Plotter, calibration: Calibration) -> Self {
        let sure_travel_mm = Vector::from(calibration.machine.travel_mm) / calibration.max_scale;
        Self { plotter, calibration, sure_travel_mm }
    }

    /// The carriage may be up to `mm` farther from home than the plotter has it.
    pub(crate) fn keep_from_far_stops(&mut self, mm: Vector) {
        self.sure_travel_mm -= mm;
    }

    /// Gives whether that took a move.
    pub(crate) fn go_to(&mut self, spot: Point<Bed>) -> Result<bool, PlayError> {
        let moves = spot != self.plotter.position();
        if moves {
            self.plotter.travel(spot)?;
        }
        Ok(moves)
    }

    /// Goes as far toward home as it can in `time`, and stops short, since the game may go on.
    pub(crate) fn head_home(&mut self, time: Duration) -> Result<(), PlayError> {
        let here = self.plotter.position();
        let near = Point::new(here.x.min(UNNOTICED_MM), here.y.min(UNNOTICED_MM));
        let way = Travel::between(here, near, self.plotter.machine());
        self.go_to(way.shortened_to(time.as_millis() as u32).to).map(drop)
    }

    /// As [`Occluder::stand_clear`], on the way to `next`, of a page that lies as `onto_bed` says.
    pub(crate) fn stand_clear_of(
        &mut self,
        clearance: &Clearance,
        onto_bed: impl Fn(Point<Screen>) -> Point<Bed>,
        next: Point<Bed>,
    ) -> Result<bool, PlayError> {
        self.go_to(clearance.spot(self.sure_travel_mm, onto_bed, self.plotter.position(), next))
    }

    /// Taps `keys` where the calibration now has them.
    pub(crate) fn tap(&mut self, keys: &[Key], then_wait_ms: u32) -> Result<(), PlayError> {
        if let Some(&key) = keys.iter().find(|&&key| self.calibration.targets(&[key]).is_empty()) {
            return Err(PlayError::NoSuchKey(key));
        }
        Ok(self.plotter.tap(&self.calibration.targets(keys), then_wait_ms)?)
    }

    /// Lifts the stylus, goes home and switches the motors off.
    pub fn finish(self) -> Result<Trip, PlotterError> {
        self.plotter.finish()
    }
}

impl Hands for Robot {
    fn press(&mut self, keys: &[Key], then_wait_ms: u32) -> Result<(), PlayError> {
        self.calibration.lists_keys().then_some(()).ok_or(PlayError::NeedsCamera)?;
        self.tap(keys, then_wait_ms)
    }

    fn was_cut_short(&self) -> bool {
        self.plotter.has_untapped_targets()
    }
}

impl Occluder for Robot {
    fn stand_clear(&mut self, clearance: &Clearance) -> Result<bool, PlayError> {
        let (layout, enter) = (self.calibration.pose, self.calibration.targets(&[Key::Enter])[0]);
        self.stand_clear_of(clearance, |at| layout.apply(at), enter)
    }
}
