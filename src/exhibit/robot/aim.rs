//! Where the page lies on the bed, as the touches have shown it since it was calibrated.

use crate::calibration::Viewport;
use crate::geometry::{Bed, Point, Screen, Transform, Vector};

/// Less is within the error of a calibration.
pub const STILL_MM: f64 = 1.5;
/// The share of a page's height that a browser's bars may take or give back.
const MOST_BARS: f64 = 0.2;
const SAME_WIDTH_PX: f64 = 2.0;

type Pose = Transform<Screen, Bed>;

/// A tap, and where the page felt it.
pub type Sounding = (Point<Bed>, Point<Screen>);

pub struct Aim {
    calibrated_size: Vector,
    pub size: Vector,
    pub pose: Pose,
    /// The pose when the carriage's place was last beyond doubt.
    anchor: Pose,
}

impl Aim {
    pub fn new(Viewport { size, pose, .. }: Viewport) -> Self {
        Self { calibrated_size: size, size, pose, anchor: pose }
    }

    /// Allows for bars that have come or gone above the page. Gives false for a page that has been
    /// turned or zoomed, whose pixels could be anywhere.
    pub fn resize(&mut self, size: Vector) -> bool {
        let change = (size - self.calibrated_size).abs();
        let fits = change.x <= SAME_WIDTH_PX && change.y <= MOST_BARS * self.calibrated_size.y;
        if fits {
            let bars = Point::new(0.0, self.size.y - size.y);
            let shift = Transform::<Screen, Screen>::placing(bars, 0.0, 1.0);
            (self.size, self.pose, self.anchor) =
                (size, shift.then(&self.pose), shift.then(&self.anchor));
        }
        fits
    }

    /// Points so far inside the page that a tap at one is still on it after a nudge.
    pub fn inner_points(&self) -> impl Iterator<Item = Point<Bed>> {
        self.grid(0.25, 4).map(|at| self.pose.apply(at))
    }

    pub fn miss_mm(&self, (tapped, felt): Sounding) -> f64 {
        self.pose.apply(felt).distance(tapped)
    }

    /// Shifts the page, and with more than one sounding turns it, to suit them.
    pub fn follow(&mut self, soundings: &[Sounding]) {
        let pairs = Vec::from_iter(soundings.iter().map(|&(at, felt)| (self.pose.apply(felt), at)));
        self.pose = self.pose.then(&Transform::<Bed, Bed>::rigid_fit(&pairs));
    }

    /// Takes it that the tablet alone has moved.
    pub fn trust_the_carriage(&mut self) {
        self.anchor = self.pose;
    }

    /// How far the carriage is off, if it is not the tablet that has slid. A carriage cannot turn,
    /// so this is the shift of the part of the page that has moved least.
    pub fn unexplained_mm(&self) -> Vector {
        let shifts = self.grid(0.0, 16).map(|at| self.anchor.apply(at) - self.pose.apply(at));
        let least = shifts.min_by(|a, b| a.norm().total_cmp(&b.norm()));
        least.filter(|shift| shift.norm() > STILL_MM).unwrap_or_default()
    }

    /// `inset` is a share of the page.
    fn grid(&self, inset: f64, steps: u8) -> impl Iterator<Item = Point<Screen>> {
        let share = move |step| inset + (1.0 - 2.0 * inset) * f64::from(step) / f64::from(steps);
        let point = move |x, y| Point::new(share(x) * self.size.x, share(y) * self.size.y);
        (0..=steps).flat_map(move |y| (0..=steps).map(move |x| point(x, y)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_above_the_page_leaves_its_bottom_in_place_and_a_turned_page_is_refused() {
        let (size, pose) =
            (Vector::new(820.0, 1100.0), Pose::placing(Point::new(60.0, 5.0), 4.0, 0.2));
        let mut aim = Aim::new(Viewport { size, pose, tilt: None, view: None });
        let bottom = pose.apply(Point::new(0.0, 1100.0));
        assert!(aim.resize(Vector::new(820.0, 1060.0)));
        assert!(!aim.resize(Vector::new(1180.0, 740.0)));
        assert!(aim.miss_mm((bottom, Point::new(0.0, 1060.0))) < 1e-9);
        assert_eq!(aim.unexplained_mm(), Vector::zeros());
    }
}
