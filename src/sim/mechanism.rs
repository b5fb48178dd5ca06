//! The carriage and the lift, as the board's signals move them.

use std::collections::{BTreeSet, VecDeque};

use super::Harm;
use crate::geometry::{Bed, Point, Vector};
use crate::motion::{Axes, Lift, Machine};

/// The board's outputs during one millisecond.
#[derive(Debug, Clone, Copy, Default)]
pub struct Signals {
    /// How far each motor turned, in the steps that its profile counts.
    pub turns: [f64; 2],
    /// The pin and the width of a servo's pulse while it has power, or [`Z_AXIS`] and its place.
    pub lift: Option<(u8, f64)>,
}

/// Stands for the pin of a lift that is a stepper.
pub const Z_AXIS: u8 = u8::MAX;

/// How a machine is really built, whatever its profile may claim.
#[derive(Debug, Clone)]
pub struct Build {
    pub travel_mm: [f64; 2],
    pub axes: Axes,
    pub max_speed_mm_s: f64,
    pub max_acceleration_mm_s2: f64,
    pub lift_pin: u8,
    /// The signal at which the stylus meets the glass.
    pub glass_signal: f64,
    /// The change of signal that lifts it by a percent of the range; negative for a reversed pen.
    pub signal_per_percent: f64,
    pub ms_per_percent: f64,
    /// How long the servo takes to notice a change.
    pub lag_ms: usize,
    /// How far below the glass, in percent, the holder runs out of give.
    pub give: f64,
    /// A point at which the glass has that height, and the percent that it rises with each
    /// millimetre from there.
    pub tilt: (Point<Bed>, Vector),
    /// The slack in the belts, in millimetres along x and y.
    pub backlash_mm: Vector,
}

impl Build {
    /// The glass lies midway between the two heights, and the lift is as slow as its makers allow.
    pub fn like(machine: &Machine) -> Self {
        let Machine { lift, stroke, .. } = machine;
        let heights = [stroke.up, stroke.down];
        let (lift_pin, [up, down], ms_per_percent, lag_ms) = match lift {
            Lift::Ebb(servo) => (
                servo.pin,
                heights.map(|height| f64::from(servo.pulse(height))),
                servo.ms_per_percent,
                servo.floor_ms - f64::from(servo.slots * servo.slot_ms),
            ),
            Lift::Grbl(_) => (Z_AXIS, heights, 0.0, 0.0),
        };
        let distance = (stroke.up - stroke.down).abs() / lift.percent();
        Self {
            travel_mm: machine.travel_mm,
            axes: machine.axes,
            max_speed_mm_s: machine.max_speed_mm_s,
            max_acceleration_mm_s2: machine.max_acceleration_mm_s2,
            lift_pin,
            glass_signal: (up + down) / 2.0,
            signal_per_percent: (up - down) / distance,
            ms_per_percent,
            lag_ms: lag_ms.max(0.0) as usize,
            give: distance + 2.0,
            tilt: (Point::HOME, Vector::zeros()),
            backlash_mm: Vector::zeros(),
        }
    }
}

/// A spell of contact with the glass.
#[derive(Debug, Clone, Copy)]
pub struct Touch {
    pub at: Point<Bed>,
    pub start_ms: u64,
    pub end_ms: u64,
    /// The farthest that it strayed from where it began.
    pub drift_mm: f64,
}

impl Touch {
    pub fn duration_ms(&self) -> u64 {
        self.end_ms - self.start_ms
    }

    pub fn is_felt(&self) -> bool {
        self.duration_ms() >= *TAP_MS.start()
    }

    /// Why a tablet would not take it for a tap.
    pub fn check_is_tap(&self) -> Result<(), Harm> {
        if self.drift_mm > MAX_TAP_DRIFT_MM {
            Err(Harm::Dragged)
        } else if !TAP_MS.contains(&self.duration_ms()) {
            Err(Harm::Mistimed)
        } else {
            Ok(())
        }
    }
}

/// Shorter goes unfelt, and longer is a long press.
const TAP_MS: std::ops::RangeInclusive<u64> = 30..=300;
/// More is a scroll.
const MAX_TAP_DRIFT_MM: f64 = 1.0;

/// A greater change of speed from one millisecond to the next would lose steps.
const MAX_JOLT_MM_S: f64 = 70.0;
/// The motors stall at this many times their limits, taken over windows of this length.
const STALL_FACTOR: f64 = 1.15;
const STALL_WINDOW_MS: usize = 60;
const TRAIL_MS: u64 = 10;
const BARE_CORNER_MM: f64 = 10.0;
const SLACK_MM: f64 = 0.2;
/// An unpowered servo lets the stylus creep down.
const SINK_PERCENT_PER_MS: f64 = 0.01;

pub struct Mechanism {
    pub harms: BTreeSet<Harm>,
    pub touches: Vec<Touch>,
    build: Build,
    turns: [f64; 2],
    last_turns: [f64; 2],
    /// How far the carriage trails its belts.
    slack: Vector,
    /// How far the carriage has been moved by hand.
    pushed: Vector,
    /// Where the motors have had it in each millisecond of the last two windows, while they turn.
    recent: VecDeque<Point<Bed>>,
    /// In percent above the glass, where that is level.
    height: f64,
    /// The heights that were signalled, and that the servo has yet to notice.
    unnoticed: VecDeque<Option<f64>>,
    /// The one that has yet to end.
    pub touch: Option<Touch>,
    /// Where the carriage has been, every `TRAIL_MS`.
    trail: Vec<Point<Bed>>,
    /// How many places have been dropped from its start.
    forgotten: usize,
}

impl Mechanism {
    pub fn new(build: Build) -> Self {
        Self {
            harms: BTreeSet::new(),
            touches: Vec::new(),
            unnoticed: vec![None; build.lag_ms].into(),
            build,
            turns: [0.0; 2],
            last_turns: [0.0; 2],
            slack: Vector::zeros(),
            pushed: Vector::zeros(),
            recent: VecDeque::new(),
            height: 10.0,
            touch: None,
            trail: vec![Point::HOME],
            forgotten: 0,
        }
    }

    pub fn position(&self) -> Point<Bed> {
        self.build.axes.point_at(self.turns) + self.pushed - self.slack
    }

    /// Moves the carriage without the board's knowing.
    #[cfg(test)]
    pub fn push(&mut self, mm: Vector) {
        self.pushed += mm;
    }

    pub fn position_at(&self, ms: u64) -> Point<Bed> {
        let index = ((ms / TRAIL_MS) as usize).saturating_sub(self.forgotten);
        self.trail.get(index).copied().unwrap_or(self.position())
    }

    pub fn forget_the_past(&mut self) {
        self.forgotten += std::mem::take(&mut self.trail).len();
        self.touches.clear();
    }

    pub fn is_home(&self) -> bool {
        self.position().distance(Point::HOME) < SLACK_MM
    }

    pub fn is_raised(&self) -> bool {
        self.gap() > 0.0
    }

    /// In percent, from the glass that is under the stylus.
    fn gap(&self) -> f64 {
        let (level, slope) = self.build.tilt;
        self.height - slope.dot(&(self.position() - level))
    }

    /// Where the carriage last was, other than at home.
    pub fn last_place_away(&self) -> Point<Bed> {
        self.trail.iter().rfind(|at| at.distance(Point::HOME) > 1.0).copied().unwrap_or(Point::HOME)
    }

    /// No tablet lies under the home corner.
    pub fn is_touching(&self) -> bool {
        !self.is_raised() && self.position().distance(Point::HOME) > BARE_CORNER_MM
    }

    /// Gives the touch that has just ended, if one has.
    pub fn tick(&mut self, signals: Signals, now_ms: u64) -> Option<Touch> {
        self.move_carriage(signals.turns);
        self.watch_for_stall();
        self.move_lift(signals.lift);
        if now_ms.is_multiple_of(TRAIL_MS) {
            self.trail.push(self.position());
        }
        if !self.is_touching() {
            return self.touch.take().inspect(|&touch| self.touches.push(touch));
        }
        if self.gap() < -self.build.give {
            self.harms.insert(Harm::Rammed);
        }
        let at = self.position();
        let touch =
            self.touch.get_or_insert(Touch { at, start_ms: now_ms, end_ms: 0, drift_mm: 0.0 });
        touch.drift_mm = touch.drift_mm.max(at.distance(touch.at));
        touch.end_ms = now_ms + 1;
        None
    }

    fn move_carriage(&mut self, turns: [f64; 2]) {
        let change = self.build.axes.point_at([0, 1].map(|m| turns[m] - self.last_turns[m]));
        if change.distance(Point::HOME) * 1000.0 > MAX_JOLT_MM_S {
            self.harms.insert(Harm::Jolted);
        }
        self.last_turns = turns;
        let (moved, play) =
            (self.build.axes.point_at(turns).coordinates(), self.build.backlash_mm / 2.0);
        self.slack = (self.slack + moved).inf(&play).sup(&-play);
        self.turns = [0, 1].map(|motor| self.turns[motor] + turns[motor]);
        let (at, [width, depth]) = (self.position(), self.build.travel_mm);
        if at.x.min(at.y).min(width - at.x).min(depth - at.y) < -SLACK_MM {
            self.harms.insert(Harm::OffBed);
        }
    }

    fn watch_for_stall(&mut self) {
        if self.last_turns == [0.0; 2] {
            self.recent.clear();
        }
        self.recent.push_back(self.build.axes.point_at(self.turns));
        if self.recent.len() <= 2 * STALL_WINDOW_MS {
            return;
        }
        let seconds = STALL_WINDOW_MS as f64 / 1000.0;
        let [earlier, later] = [0, STALL_WINDOW_MS]
            .map(|start| (self.recent[start + STALL_WINDOW_MS] - self.recent[start]) / seconds);
        let acceleration = (later - earlier).norm() / seconds;
        if later.norm() > STALL_FACTOR * self.build.max_speed_mm_s
            || acceleration > STALL_FACTOR * self.build.max_acceleration_mm_s2
        {
            self.harms.insert(Harm::Stalled);
        }
        self.recent.pop_front();
    }

    fn move_lift(&mut self, signal: Option<(u8, f64)>) {
        let Build { lift_pin, glass_signal, signal_per_percent, ms_per_percent, .. } = self.build;
        let own = signal.filter(|&(pin, _)| pin == lift_pin);
        let signalled = own.map(|(_, signal)| (signal - glass_signal) / signal_per_percent);
        self.unnoticed.push_back(signalled);
        let top_speed = 1.0 / ms_per_percent;
        self.height += match self.unnoticed.pop_front().flatten() {
            Some(target) => (target - self.height).clamp(-top_speed, top_speed),
            None if self.height > 0.0 => -SINK_PERCENT_PER_MS,
            None => 0.0,
        };
    }
}
