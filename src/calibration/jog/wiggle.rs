//! Small moves that show how a machine is really wired.

use super::command::Direction;
use crate::geometry::{Point, Vector};
use crate::motion::{Axes, Machine, Pen, Plan};

const AXIS_MM: f64 = 8.0;
/// Long enough for the eye to tell the way out from the way back.
const PAUSE_MS: u32 = 700;

/// The rest before it keeps the first raise from being taken for part of it.
pub fn of_pen(machine: &Machine) -> Plan {
    let [down, up] = [Pen::Down, Pen::Up].map(|to| Plan::setting_pen(machine, to));
    up.clone().then_wait(PAUSE_MS).then(down).then_wait(PAUSE_MS).then(up)
}

pub fn of_axis(machine: &Machine, axis: usize) -> Plan {
    let out = Point::HOME + Vector::ith(axis, AXIS_MM);
    Plan::travelling(machine, Point::HOME, out).then_wait(PAUSE_MS).then(Plan::travelling(
        machine,
        out,
        Point::HOME,
    ))
}

/// The true axes of a machine that went these ways when it was sent along x and along y.
/// There are none if both were along one line.
pub fn rewired(axes: Axes, went: [Direction; 2]) -> Option<Axes> {
    let [(x_axis, _), (y_axis, _)] = went.map(Direction::axis);
    let mut steps_per_mm = [0.0; 2];
    for (sent, (axis, sign)) in went.map(Direction::axis).into_iter().enumerate() {
        steps_per_mm[axis] = sign * axes.steps_per_mm[sent];
    }
    (x_axis != y_axis).then_some(Axes {
        steps_per_mm,
        swapped: axes.swapped != (x_axis == 1),
        ..axes
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_wiring_is_recovered_from_any_other() {
        let wirings = (0..8).map(|bits: u8| Axes {
            steps_per_mm: [1, 2].map(|bit| if bits & bit == 0 { 80.0 } else { -80.0 }),
            swapped: bits >= 4,
            one_belt: true,
        });
        let directions = [Direction::Left, Direction::Right, Direction::Back, Direction::Front];
        for (told, truth) in
            wirings.clone().flat_map(|told| wirings.clone().map(move |truth| (told, truth)))
        {
            let went = [0, 1].map(|axis| {
                let end = truth
                    .point_at(told.steps_at(Point::HOME + Vector::ith(axis, 1.0)).map(f64::from));
                directions.into_iter().find(|way| way.vector() == end.coordinates()).unwrap()
            });
            assert_eq!(rewired(told, went), Some(truth));
            assert_eq!(rewired(told, [went[0]; 2]), None);
        }
    }
}
