//! The pen lift: its signal, and how long it takes to move.

use serde::{Deserialize, Serialize};

/// The two ends of a tap.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Pen {
    Up,
    Down,
}

/// The two heights, in percent of the lift's range.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Stroke {
    pub up: f64,
    pub down: f64,
}

/// A kind of servo, as described in `calibration/lifts/`.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lift {
    pub pin: u8,
    /// The board signals one slot every `slot_ms`, and the lift has one of them.
    pub slots: u16,
    pub slot_ms: u16,
    /// The pulse at 0 % and at 100 %, in twelfths of a microsecond.
    pub pulse_range: [u16; 2],
    pub ms_per_percent: f64,
    pub floor_ms: f64,
    /// How long the signal takes to cross the whole range at a speed of 100 %.
    pub sweep_ms: f64,
}

impl Lift {
    pub fn pulse(&self, percent: f64) -> u16 {
        (f64::from(self.pulse_range[0]) + self.span() * percent / 100.0).round() as u16
    }

    /// The change of pulse in each period that gives `speed` percent.
    pub fn rate(&self, speed: f64) -> u16 {
        let period_ms = f64::from(self.slots * self.slot_ms);
        (self.span() * period_ms * speed / (100.0 * self.sweep_ms)).round() as u16
    }

    /// The makers' estimate of a stroke's time: a smooth maximum of the servo's and the signal's.
    pub fn transit_ms(&self, stroke: Stroke, speed: f64) -> u32 {
        let distance = (stroke.up - stroke.down).abs();
        let servo = self.ms_per_percent * distance + self.floor_ms;
        let signal = self.sweep_ms * distance / speed;
        (servo.powi(4) + signal.powi(4)).powf(0.25) as u32
    }

    fn span(&self) -> f64 {
        f64::from(self.pulse_range[1] - self.pulse_range[0])
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::machine;

    #[test]
    fn signals_and_waits_are_the_makers_own() {
        for (model, pulses, rates, waits) in [
            ("axidraw-v3", [20641, 15248], [1618, 1079], [130, 146]),
            ("nextdraw-8511", [9720, 8280], [231, 154], [45, 47]),
            ("idraw-1", [13450, 17944], [1618, 1079], [115, 126]),
        ] {
            let machine = machine(model);
            let (lift, stroke) = (machine.lift, machine.stroke);
            assert_eq!([stroke.up, stroke.down].map(|height| lift.pulse(height)), pulses);
            assert_eq!([75.0, 50.0].map(|speed| lift.rate(speed)), rates);
            assert_eq!([75.0, 50.0].map(|speed| lift.transit_ms(stroke, speed)), waits);
        }
    }
}
