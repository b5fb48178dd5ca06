use serde::Serialize;

use super::{Carriage, Machine};
use crate::geometry::{Bed, Point, Vector};

/// A straight line from rest to rest: speed up, cruise if there is room, slow down.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Travel {
    pub from: Point<Bed>,
    pub to: Point<Bed>,
    pub speed_mm_s: f64,
    pub acceleration_mm_s2: f64,
}

impl Travel {
    /// The quickest line that the machine's pace allows.
    pub fn between(from: Point<Bed>, to: Point<Bed>, machine: &Machine) -> Self {
        let (speed_share, acceleration_share) = machine.pace.shares();
        Self {
            from,
            to,
            speed_mm_s: machine.top_speed_mm_s(to - from).min(machine.max_speed_mm_s * speed_share),
            acceleration_mm_s2: machine.max_acceleration_mm_s2 * acceleration_share,
        }
    }

    pub fn length_mm(&self) -> f64 {
        self.from.distance(self.to)
    }

    pub fn heading(&self) -> Vector {
        (self.to - self.from).try_normalize(0.0).unwrap_or_default()
    }

    pub fn duration_ms(&self) -> u32 {
        (self.seconds() * 1000.0).ceil() as u32
    }

    /// The most whole milliseconds, at either end, in which no more than `mm` is covered.
    pub fn ms_within(&self, mm: f64) -> u32 {
        ((2.0 * mm / self.acceleration_mm_s2).sqrt() * 1000.0) as u32
    }

    pub fn carriage_at(&self, ms: u32) -> Carriage {
        if ms >= self.duration_ms() {
            return Carriage::resting(self.to);
        }
        let (done, left) = (f64::from(ms) / 1000.0, self.seconds() - f64::from(ms) / 1000.0);
        let speed = (self.acceleration_mm_s2 * done.min(left)).min(self.peak_speed());
        let covered = if done <= left {
            speed * done - self.ramp_mm(speed)
        } else {
            self.length_mm() - (speed * left - self.ramp_mm(speed))
        };
        Carriage {
            position: self.from + self.heading() * covered,
            velocity: self.heading() * speed,
        }
    }

    /// The travel that is the same as this one until `ms`, and then stops as soon as it can.
    pub fn braked_at(&self, ms: u32) -> Self {
        let Carriage { position, velocity } = self.carriage_at(ms);
        let braking_mm = self.ramp_mm(velocity.norm());
        // When it is already slowing down, rounding could carry it past its end.
        let stops_sooner = braking_mm < position.distance(self.to) - 1e-6;
        if stops_sooner {
            Self { to: position + self.heading() * braking_mm, ..*self }
        } else {
            *self
        }
    }

    /// The longest part of it that can be made in `ms`, from rest to rest.
    pub fn shortened_to(&self, ms: u32) -> Self {
        let seconds = f64::from(ms) / 1000.0;
        let peak = self.speed_mm_s.min(self.acceleration_mm_s2 * seconds / 2.0);
        let mm = peak * seconds - 2.0 * self.ramp_mm(peak);
        if mm < self.length_mm() {
            Self { to: self.from + self.heading() * mm, ..*self }
        } else {
            *self
        }
    }

    fn seconds(&self) -> f64 {
        let peak = self.peak_speed();
        if peak > 0.0 { self.length_mm() / peak + peak / self.acceleration_mm_s2 } else { 0.0 }
    }

    fn peak_speed(&self) -> f64 {
        self.speed_mm_s.min((self.length_mm() * self.acceleration_mm_s2).sqrt())
    }

    fn ramp_mm(&self, speed: f64) -> f64 {
        speed * speed / (2.0 * self.acceleration_mm_s2)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::dev::testing::seeded;

    fn along_x(mm: f64) -> Travel {
        let to = Point::new(mm, 0.0);
        Travel { from: Point::HOME, to, speed_mm_s: 100.0, acceleration_mm_s2: 1000.0 }
    }

    #[test]
    fn a_long_line_cruises_and_a_short_one_does_not() {
        let long = along_x(40.0);
        assert_eq!(long.duration_ms(), 500);
        let covered = [0, 50, 100, 250, 450, 500].map(|ms| long.carriage_at(ms).position.x);
        for (found, expected) in covered.into_iter().zip([0.0, 1.25, 5.0, 20.0, 38.75, 40.0]) {
            assert!((found - expected).abs() < 1e-9, "{covered:?}");
        }
        assert_eq!(along_x(2.5).duration_ms(), 100);
        assert_eq!(along_x(0.0).duration_ms(), 0);
        let reach = [100, 300, 900].map(|ms| (long.shortened_to(ms).to.x * 10.0).round() / 10.0);
        assert_eq!(reach, [2.5, 20.0, 40.0]);
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn braking_carries_on_smoothly_and_never_overshoots(mm in 0.01..300.0, part in 0.0..1.0) {
            let travel = along_x(mm);
            let ms = (f64::from(travel.duration_ms()) * part) as u32;
            let braked = travel.braked_at(ms);
            prop_assert!(braked.carriage_at(ms).matches(travel.carriage_at(ms)));
            prop_assert!(braked.to.x <= mm);
            prop_assert!(braked.duration_ms() <= ms + 101);
        }
    }
}
