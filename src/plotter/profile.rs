//! The machine profiles in `calibration/`, which are embedded at build time.

use miette::Diagnostic;
use serde::Deserialize;
use thiserror::Error;

use super::ebb;
use crate::motion::{Axes, Lift, Machine, Pace, Protocol, Servo, Stroke};

include!(concat!(env!("OUT_DIR"), "/profiles.rs"));

/// The contact that the default dwell gives if the glass is as low as it can be. Even then the lift
/// takes its `floor_ms` to leave, so the dwell has only to make up the rest.
const LEAST_CONTACT_MS: f64 = 65.0;

/// One file of `calibration/models/`. A calibration's `[plotter]` table may override any value.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub name: String,
    pub travel_mm: [f64; 2],
    pub steps_per_mm: Scale,
    #[serde(default)]
    pub swap_axes: bool,
    #[serde(default)]
    pub reverse_x: bool,
    #[serde(default)]
    pub reverse_y: bool,
    pub max_speed_mm_s: f64,
    pub max_acceleration_mm_s2: f64,
    #[serde(default)]
    pub skip_power_check: bool,
    pub lift: NamedLift,
    #[serde(default)]
    pub reverse_pen: bool,
    #[serde(default = "whole_range")]
    pub pen_range: [f64; 2],
    pub pen_up: f64,
    pub pen_down: f64,
}

fn whole_range() -> [f64; 2] {
    [0.0, 100.0]
}

/// One scale for both axes, or one for each.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected a number such as 80, or one for each axis: [80, 100]")]
pub enum Scale {
    Both(f64),
    Each(f64, f64),
}

impl Scale {
    pub fn per_axis(self) -> [f64; 2] {
        match self {
            Self::Both(scale) => [scale; 2],
            Self::Each(x, y) => [x, y],
        }
    }
}

/// A file of `calibration/lifts/`, written as its name.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct NamedLift {
    pub id: String,
    pub lift: Lift,
}

impl TryFrom<String> for NamedLift {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let found = LIFTS.iter().find(|(id, _)| id.eq_ignore_ascii_case(name.trim()));
        let (id, text) = found.ok_or_else(|| {
            let ids: Vec<_> = LIFTS.iter().map(|(id, _)| format!("{id:?}")).collect();
            format!("there is no lift {name:?}; choose {}", ids.join(" or "))
        })?;
        Ok(Self {
            id: id.to_string(),
            lift: toml::from_str(text).expect("the shipped lifts are well formed"),
        })
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Error, Diagnostic)]
#[error("there is no model {given:?}")]
#[diagnostic(help("the nearest is {nearest:?}; `plotle models` lists them all"))]
pub struct UnknownModel {
    given: String,
    nearest: &'static str,
}

impl Profile {
    /// Every shipped profile with its id.
    pub fn all() -> impl Iterator<Item = (&'static str, Self)> {
        MODELS.iter().map(|&(id, text)| (id, Self::parse(text)))
    }

    /// Finds a profile by its id or its full name, whatever the case and punctuation.
    pub fn find(model: &str) -> Result<Self, UnknownModel> {
        Self::look_up(model).map(|(_, profile)| profile)
    }

    pub fn id_of(model: &str) -> Result<&'static str, UnknownModel> {
        Self::look_up(model).map(|(id, _)| id)
    }

    /// The id of the next servo to try when this one does not move.
    pub fn lift_other_than(servo: &Servo) -> &'static str {
        let is_servo = |(id, text): &(&'static str, &str)| match toml::from_str(text) {
            Ok(Lift::Ebb(servo)) => Some((*id, servo)),
            _ => None,
        };
        let servos: Vec<_> = LIFTS.iter().filter_map(is_servo).collect();
        let place = servos.iter().position(|(_, other)| other == servo).unwrap_or(0);
        servos[(place + 1) % servos.len()].0
    }

    fn look_up(model: &str) -> Result<(&'static str, Self), UnknownModel> {
        let plain = |text: &str| {
            text.to_lowercase().replace(".0", "").replace(|c: char| !c.is_alphanumeric(), "")
        };
        let wanted = plain(model);
        let found =
            Self::all().find(|(id, profile)| plain(id) == wanted || plain(&profile.name) == wanted);
        found.ok_or_else(|| {
            let ids = MODELS.iter().map(|&(id, _)| id);
            let nearest = ids.min_by_key(|id| strsim::damerau_levenshtein(&plain(id), &wanted));
            UnknownModel { given: model.into(), nearest: nearest.unwrap_or_default() }
        })
    }

    pub fn machine(&self) -> Machine {
        let [x, y] = self.steps_per_mm.per_axis();
        let signed = |scale: f64, reversed| if reversed { -scale } else { scale };
        Machine {
            name: self.name.clone(),
            travel_mm: self.travel_mm,
            axes: Axes {
                steps_per_mm: [signed(x, self.reverse_x), signed(y, self.reverse_y)],
                swapped: self.swap_axes,
                one_belt: Protocol::for_lift(&self.lift.lift) == Protocol::Ebb,
            },
            max_speed_mm_s: self.max_speed_mm_s,
            max_acceleration_mm_s2: self.max_acceleration_mm_s2,
            max_steps_per_s: ebb::MAX_STEPS_PER_S,
            senses_power: !self.skip_power_check,
            lift: self.lift.lift.clone(),
            reverse_pen: self.reverse_pen,
            pen_range: self.pen_range,
            stroke: Stroke { up: self.pen_up, down: self.pen_down },
            makers_up: self.pen_up,
            tilt: None,
            dwell_ms: (LEAST_CONTACT_MS - self.lift.lift.floor_ms()).max(0.0) as u32,
            pace: Pace::default(),
        }
    }

    fn parse(text: &str) -> Self {
        toml::from_str(text).expect("the shipped profiles are well formed")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::motion::gate;

    #[test]
    fn every_profile_has_heights_that_pass_the_gate() {
        for (id, profile) in Profile::all() {
            let machine = profile.machine();
            assert_eq!(gate::check_stroke(machine.stroke, &machine), Ok(()), "{id}");
        }
    }

    #[test]
    fn a_model_is_found_by_id_or_by_name() {
        for (given, name) in [
            ("AXIDRAW-V3", "AxiDraw V3"),
            ("AxiDraw SE/A3", "AxiDraw SE/A3"),
            ("idraw-1-a4", "iDraw 1.0 A4"),
        ] {
            assert_eq!(Profile::find(given).unwrap().name, name);
        }
        assert_eq!(Profile::find("nextdarw-8511").unwrap_err().nearest, "nextdraw-8511");
    }
}
