//! Taps that the page confirms one by one, so that at most one can land after the page has gone.

use super::aim::{Aim, STILL_MM, Sounding};
use super::arm::Arm;
use super::hitch::Hitch;
use crate::calibration::touch::{Touch, TouchPage};
use crate::geometry::{Bed, Point, Screen};
use crate::plotter::PlotterError;

/// Any screen misses a tap now and then, and a touch that is unexpected must come twice.
const TRIES: usize = 5;
/// Between two soundings: enough to show a turn, and too little for a turn to take one off the screen.
const BASE_MM: f64 = 60.0;
const FAR_MM: f64 = 3.0 * STILL_MM;
/// In pixels. A stylus that bounces lands this near its first touch, and a finger does not.
const BOUNCE: f64 = 12.0;

pub struct Stylus<'a> {
    pub arm: Arm,
    pub aim: Aim,
    pub page: &'a mut dyn TouchPage,
    /// Whether someone has just said that the carriage is parked.
    pub is_vouched_for: bool,
}

impl Stylus<'_> {
    /// Succeeds if the page shows now, as it was calibrated and with nothing on it. Touches that
    /// came before are not the stylus's, and are dropped.
    pub fn check_page(&mut self) -> Result<(), Hitch> {
        if !self.aim.resize(self.page.window()?.size.into()) {
            return Err(Hitch::Turned);
        }
        self.touches(0).map(drop)
    }

    /// Gives where the stylus was felt: nowhere if the tap was missed, and twice if it bounced.
    pub fn tap(&mut self, at: Point<Bed>) -> Result<Vec<Point<Screen>>, Hitch> {
        self.arm.tap(at)?;
        let mut felt = self.touches(1)?;
        // A finger's report may have come first.
        if !felt.is_empty() && felt.iter().all(|&touch| self.aim.miss_mm((at, touch)) > FAR_MM) {
            felt.extend(self.touches(0)?);
        }
        let miss_mm = |touch| self.aim.miss_mm((at, touch));
        if let Some(own) = felt.iter().copied().min_by(|&a, &b| miss_mm(a).total_cmp(&miss_mm(b))) {
            felt.retain(|touch| touch.distance(own) < BOUNCE);
        }
        Ok(felt)
    }

    /// A free carriage can be pushed, whatever was said of it.
    pub fn rest(&mut self) -> Result<(), PlotterError> {
        self.is_vouched_for = false;
        self.arm.rest()
    }

    /// Finds the page by tapping it in two places. Gives how far it has moved, if it has.
    pub fn find_page(&mut self) -> Result<Option<f64>, Hitch> {
        self.arm.wake()?;
        self.check_page()?;
        let (old, old_offset_mm) = (self.aim.pose, self.aim.unexplained_mm());
        let found = self.sound_twice();
        let moved_mm = found.as_ref().ok().map(|soundings| {
            soundings.iter().map(|&(at, felt)| old.apply(felt).distance(at)).fold(0.0, f64::max)
        });
        let moved_mm = moved_mm.filter(|&mm| mm > STILL_MM);
        match moved_mm {
            Some(_) => self.arm.forget_tilt(),
            None => self.aim.pose = old,
        }
        // Bounds that leave nowhere to sound could never be put right.
        if matches!(found, Err(Hitch::OutOfReach)) {
            self.arm.suspect(old_offset_mm)?;
        }
        found?;
        if std::mem::take(&mut self.is_vouched_for) {
            self.aim.trust_the_carriage();
        }
        self.arm.suspect(self.aim.unexplained_mm())?;
        Ok(moved_mm)
    }

    fn sound_twice(&mut self) -> Result<[Sounding; 2], Hitch> {
        // A resting carriage can be pushed only away from home, so the first goes least far.
        let nearest = self.best_point(|at| at.distance(Point::HOME))?;
        let first = match self.sound(nearest) {
            Err(Hitch::Unfelt) => {
                let middle = self.aim.pose.apply(Point::new(0.0, 0.0) + self.aim.size / 2.0);
                self.sound(self.best_point(|at| at.distance(middle))?)
            }
            sounding => sounding,
        }?;
        if self.aim.miss_mm(first) > STILL_MM {
            self.aim.follow(&[first]);
            self.arm.forget_tilt();
            self.arm.suspect(self.aim.unexplained_mm())?;
        }
        let second = self.sound(self.best_point(|at| (at.distance(first.0) - BASE_MM).abs())?)?;
        self.aim.follow(&[first, second]);
        (self.aim.miss_mm(second) < STILL_MM).then_some([first, second]).ok_or(Hitch::Astray)
    }

    fn best_point(&self, cost: impl Fn(Point<Bed>) -> f64) -> Result<Point<Bed>, Hitch> {
        let points = self.aim.inner_points().filter(|&at| self.arm.reaches_by(at, 0.0));
        points.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).ok_or(Hitch::OutOfReach)
    }

    fn sound(&mut self, at: Point<Bed>) -> Result<Sounding, Hitch> {
        let mut last: Option<Point<Screen>> = None;
        for _ in 0..TRIES {
            let felt = self.tap(at)?.first().copied();
            if felt.is_none_or(|felt| self.aim.miss_mm((at, felt)) > STILL_MM) {
                self.arm.lose()?;
            }
            let Some(felt) = felt else { continue };
            let is_repeated = last.replace(felt).is_some_and(|it| it.distance(felt) < BOUNCE);
            if is_repeated || self.aim.miss_mm((at, felt)) <= STILL_MM {
                return Ok((at, felt));
            }
            // It may have been a finger's, from before the page went.
            self.check_page()?;
        }
        Err(if last.is_some() { Hitch::Astray } else { Hitch::Unfelt })
    }

    fn touches(&mut self, expected: usize) -> Result<Vec<Point<Screen>>, Hitch> {
        let touches = self.page.touches(expected)?;
        match touches.iter().any(|touch| touch.is_held) {
            true => Err(Hitch::Hand),
            false => Ok(touches.iter().map(Touch::at).collect()),
        }
    }
}
