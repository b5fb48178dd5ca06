use serde::{Deserialize, Serialize};

use super::{Lift, Pen, Stroke, Tilt};
use crate::geometry::{Bed, Point, Vector};

/// Of the lift's range: the widest stroke that is close, and how much of a wider one counts as clear.
const CLOSE_PERCENT: f64 = 22.5;
const MOST_HEADROOM_PERCENT: f64 = 7.5;

/// Everything that the planner, the gate and the driver know of one plotter.
///
/// It comes from a model's profile and the user's calibration.
#[derive(Debug, Clone, PartialEq)]
pub struct Machine {
    pub(crate) name: String,
    pub(crate) travel_mm: [f64; 2],
    pub(crate) axes: Axes,
    pub(crate) max_speed_mm_s: f64,
    pub(crate) max_acceleration_mm_s2: f64,
    pub(crate) max_steps_per_s: f64,
    pub(crate) senses_power: bool,
    pub(crate) lift: Lift,
    /// Whether a larger height lowers the pen.
    pub(crate) reverse_pen: bool,
    pub(crate) pen_range: [f64; 2],
    /// It clears the glass and reaches it, all over the screen.
    pub(crate) stroke: Stroke,
    /// The upper height of the makers' software, at which a pen is mounted with room to spare.
    pub(crate) makers_up: f64,
    pub(crate) tilt: Option<Tilt>,
    pub(crate) dwell_ms: u32,
    pub(crate) pace: Pace,
}

impl Machine {
    /// The model's full name.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn protocol(&self) -> Protocol {
        Protocol::for_lift(&self.lift)
    }

    pub(crate) fn reaches(&self, point: Point<Bed>) -> bool {
        (0.0..=self.travel_mm[0]).contains(&point.x) && (0.0..=self.travel_mm[1]).contains(&point.y)
    }

    pub(crate) fn nearest_reachable(&self, point: Point<Bed>) -> Point<Bed> {
        Point::new(point.x.clamp(0.0, self.travel_mm[0]), point.y.clamp(0.0, self.travel_mm[1]))
    }

    /// The height that is `percent` of the lift's range below `height`, or `limit` if that is higher.
    pub(crate) fn lowered(&self, height: f64, percent: f64, limit: f64) -> f64 {
        let step = percent * self.lift.percent();
        if self.reverse_pen { (height + step).min(limit) } else { (height - step).max(limit) }
    }

    /// The part of `whole` that a tap at `point` needs.
    pub(crate) fn stroke_at(&self, whole: Stroke, point: Point<Bed>) -> Stroke {
        self.tilt.map_or(whole, |tilt| tilt.narrow(whole, point))
    }

    /// Whichever of two heights is farther from the bed.
    pub(crate) fn higher(&self, a: f64, b: f64) -> f64 {
        if self.reverse_pen { a.min(b) } else { a.max(b) }
    }

    /// The lowest height that the gate allows.
    pub(crate) fn deepest(&self) -> f64 {
        self.pen_range[usize::from(self.reverse_pen)]
    }

    /// The top speed in the direction of `heading`, where the busier motor may be the limit.
    pub(crate) fn top_speed_mm_s(&self, heading: Vector) -> f64 {
        let steps_per_mm = self.axes.turn(heading).abs().max() / heading.norm();
        self.max_speed_mm_s.min(self.max_steps_per_s / steps_per_mm)
    }

    /// How long before a raise is over the stylus has surely left the glass. Only the makers' own
    /// height has room to spare. With any other, or a close stroke, the glass may lie right under it.
    pub(crate) fn headroom_ms(&self, stroke: Stroke) -> u32 {
        if stroke.up != self.makers_up || self.tilt.is_some() {
            return 0;
        }
        let beyond_close = (stroke.up - stroke.down).abs() / self.lift.percent() - CLOSE_PERCENT;
        let up = beyond_close.clamp(0.0, MOST_HEADROOM_PERCENT) * self.lift.percent();
        if up > 0.0 { self.lift.quickest_ms(Stroke { up, down: 0.0 }) } else { 0 }
    }

    /// How long the lift takes to get `to` one end of `stroke` from the other.
    pub(crate) fn transit_ms(&self, stroke: Stroke, to: Pen) -> u32 {
        self.lift.transit_ms(stroke, self.pace.lift_speed(to))
    }
}

/// The language of a plotter's board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Ebb,
    Grbl,
}

impl Protocol {
    pub fn for_lift(lift: &Lift) -> Self {
        match lift {
            Lift::Ebb(_) => Self::Ebb,
            Lift::Grbl(_) => Self::Grbl,
        }
    }
}

/// The count of each motor's steps from home.
pub type MotorSteps = [i32; 2];

/// How the two motors move the carriage.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Axes {
    /// For the bed's x and y. A reversed axis has a negative scale.
    pub steps_per_mm: [f64; 2],
    pub swapped: bool,
    /// Whether they share one belt, and so take the sum and the difference of the two axes.
    pub one_belt: bool,
}

impl Axes {
    /// Rounds the position itself, never a distance, so that errors cannot add up.
    pub fn steps_at(&self, point: Point<Bed>) -> MotorSteps {
        self.turn(point.coordinates()).map(|steps| steps.round() as i32).into()
    }

    pub fn point_at(&self, [first, second]: [f64; 2]) -> Point<Bed> {
        let (along, across) = if self.one_belt {
            ((first + second) / 2.0, (first - second) / 2.0)
        } else {
            (first, second)
        };
        let (x, y) = if self.swapped { (across, along) } else { (along, across) };
        Point::new(x / self.steps_per_mm[0], y / self.steps_per_mm[1])
    }

    /// What these axes call the place that `old` ones call `point`.
    pub fn same_place_as(&self, old: Self, point: Point<Bed>) -> Point<Bed> {
        self.point_at(old.turn(point.coordinates()).into())
    }

    fn turn(&self, mm: Vector) -> Vector {
        let (x, y) = (mm.x * self.steps_per_mm[0], mm.y * self.steps_per_mm[1]);
        let (along, across) = if self.swapped { (y, x) } else { (x, y) };
        if self.one_belt {
            Vector::new(along + across, along - across)
        } else {
            Vector::new(along, across)
        }
    }
}

/// How hard the machine is driven.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Pace {
    /// At the makers' limits, with the lift moving during the ends of travel.
    #[default]
    Fast,
    /// At the makers' defaults, one thing at a time.
    Gentle,
}

impl TryFrom<String> for Pace {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match name.to_lowercase().as_str() {
            "fast" => Ok(Self::Fast),
            "gentle" => Ok(Self::Gentle),
            _ => Err(format!("there is no pace {name:?}; choose \"fast\" or \"gentle\"")),
        }
    }
}

impl Pace {
    /// The parts of the top speed and of the top acceleration that are used.
    pub fn shares(self) -> (f64, f64) {
        match self {
            Self::Fast => (1.0, 1.0),
            Self::Gentle => (0.68, 0.75),
        }
    }

    /// In percent, as in the makers' software.
    pub fn lift_speed(self, to: Pen) -> f64 {
        match (self, to) {
            (Self::Fast, _) => 100.0,
            (Self::Gentle, Pen::Up) => 75.0,
            (Self::Gentle, Pen::Down) => 50.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dev::testing::machine;

    #[test]
    fn the_motors_take_the_sum_and_the_difference() {
        let point = Point::new(30.0, 10.0);
        for (steps_per_mm, swapped, steps) in [
            ([80.0, 80.0], false, [3200, 1600]),
            ([100.0, 100.0], true, [4000, -2000]),
            ([-80.0, 100.0], false, [-1400, -3400]),
        ] {
            let axes = Axes { steps_per_mm, swapped, one_belt: true };
            assert_eq!(axes.steps_at(point), steps);
            assert_eq!(axes.point_at(steps.map(f64::from)), point);
        }
    }

    #[test]
    fn the_step_rate_limits_a_finer_machine_on_the_diagonal() {
        let idraw = machine("idraw-1");
        assert_eq!(idraw.top_speed_mm_s(Vector::new(1.0, 1.0)).round(), 176.0);
        assert_eq!(idraw.top_speed_mm_s(Vector::new(5.0, 0.0)), idraw.max_speed_mm_s);
    }
}
