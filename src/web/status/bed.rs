//! The bed, the keys on it, and the carriage's path.

use serde::Serialize;

use crate::calibration::Calibration;
use crate::geometry::{Bed, Point, Screen, Transform};
use crate::motion::{Machine, Pen, Plan, Step};
use crate::plotter::profile::Profile;
use crate::screen::Layout;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct MachineView {
    model: &'static str,
    name: String,
    travel_mm: [f64; 2],
    keys: Vec<KeyView>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
struct KeyView {
    key: String,
    centre: Point<Bed>,
    corners: [Point<Bed>; 4],
}

impl MachineView {
    pub fn new(machine: &Machine, screen: &Layout, layout: Option<Transform<Screen, Bed>>) -> Self {
        let keys = layout.iter().flat_map(|layout| {
            screen.targets().map(|face| KeyView {
                key: face.key.to_string(),
                centre: rounded(layout.apply(face.centre)),
                corners: face.corners().map(|corner| rounded(layout.apply(corner))),
            })
        });
        Self {
            model: Profile::id_of(&machine.name).unwrap_or_default(),
            name: machine.name.clone(),
            travel_mm: machine.travel_mm,
            keys: keys.collect(),
        }
    }

    pub fn of(calibration: &Calibration) -> Self {
        Self::new(&calibration.machine, &calibration.screen, Some(calibration.pose))
    }
}

#[derive(Debug, Serialize)]
pub struct Path {
    started_ms: u64,
    points: Vec<Waypoint>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Waypoint {
    ms: u32,
    at: Point<Bed>,
    down: bool,
}

impl Path {
    /// The course of `plan`, carried out at `speed` times its pace after the path `before`.
    pub fn new(plan: &Plan, before: Option<&Self>, started_ms: u64, speed: f64) -> Self {
        let rest = before.and_then(|path| path.points.last()).map(|point| point.at);
        let first_move = plan.steps.iter().find_map(|step| match step {
            Step::Move { travel, from_ms, .. } => Some(travel.carriage_at(*from_ms).position),
            _ => None,
        });
        let (mut at, mut ms) = (first_move.or(rest).unwrap_or(Point::HOME), 0);
        let mut points = vec![Waypoint { ms, at: rounded(at), down: false }];
        for step in &plan.steps {
            if let Step::Move { travel, to_ms, .. } = step {
                at = travel.carriage_at(*to_ms).position;
            }
            ms += step.duration_ms();
            let down = matches!(step, Step::Pen { to: Pen::Down, .. });
            points.push(Waypoint { ms: (f64::from(ms) / speed) as u32, at: rounded(at), down });
        }
        Self { started_ms, points }
    }

    pub fn moves_after(&self, ms: u64) -> bool {
        let is_move = |leg: &[Waypoint]| {
            leg[0].at != leg[1].at && self.started_ms + u64::from(leg[1].ms) > ms
        };
        self.points.windows(2).any(is_move)
    }
}

/// To a hundredth of a millimetre. More digits would only swell each message.
fn rounded(point: Point<Bed>) -> Point<Bed> {
    let [x, y] = [point.x, point.y].map(|mm| (mm * 100.0).round() / 100.0);
    Point::new(x, y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_taps_where_its_plan_does_and_takes_as_long() {
        let (machine, targets) = (
            crate::dev::testing::machine("axidraw-v3"),
            [Point::new(100.0, 80.0), Point::new(140.0, 90.0)],
        );
        let plan = Plan::tapping(&machine, Point::HOME, &targets);
        let path = Path::new(&plan, None, 0, 2.0);
        let taps: Vec<_> = path.points.iter().filter(|point| point.down).collect();
        assert_eq!(taps.len(), 2);
        assert!(taps.iter().zip(targets).all(|(tap, target)| tap.at.distance(target) <= 1.0));
        let end =
            Waypoint { ms: plan.duration().as_millis() as u32 / 2, at: targets[1], down: false };
        assert_eq!(path.points.last(), Some(&end));

        let lift_alone = Path::new(&Plan::setting_pen(&machine, Pen::Up), Some(&path), 0, 1.0);
        assert!(lift_alone.points.iter().all(|point| point.at == targets[1]));
    }
}
