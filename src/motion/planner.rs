//! Makes plans. Each function is pure, and each plan still has to pass the gate.

use super::{MAX_DRIFT_MM, Machine, Pace, Pen, Plan, Protocol, Step, Stroke, Travel};
use crate::geometry::{Bed, Point, Vector};

/// Leaves room under the limit on drift for the rounding to whole steps.
const PLANNED_DRIFT_MM: f64 = MAX_DRIFT_MM - 0.03;
/// A shorter travel has no room for the lift to move at both of its ends.
const MIN_OVERLAPPED_MM: f64 = 4.0;
/// A board can falter as it starts the lift, which at this speed loses no steps.
const MAX_LOWERING_SPEED_MM_S: f64 = 50.0;
/// Two taps that are closer than this in place and time can make a browser zoom.
const DOUBLE_TAP_MM: f64 = 2.0;
const DOUBLE_TAP_MS: u32 = 300;

impl Plan {
    /// Taps each of `targets` in turn, starting at rest at `from` with the stylus up.
    pub fn tapping(machine: &Machine, from: Point<Bed>, targets: &[Point<Bed>]) -> Self {
        let starts = [from].into_iter().chain(targets.iter().copied());
        let travels: Vec<_> =
            starts.zip(targets).map(|(from, &to)| Travel::between(from, to, machine)).collect();
        let stroke_at = |point| machine.stroke_at(machine.stroke, point);

        let mut plan = Self::empty(machine);
        let (mut still_rising_ms, mut up) = (0, machine.stroke.up);
        for (index, &travel) in travels.iter().enumerate() {
            let here = stroke_at(travel.to);
            let lowering = Stroke { up, ..here };
            // The glass is flat, so a height that clears both ends of a travel clears all of it.
            up = (targets.get(index + 1))
                .map_or(machine.stroke.up, |&next| machine.higher(here.up, stroke_at(next).up));
            let lowering_ms = machine.transit_ms(lowering, Pen::Down);
            let raising_ms = machine.transit_ms(Stroke { up, ..here }, Pen::Up);
            // The carriage rests for as long as the stylus could be fully down.
            let most_early_ms = machine.lift.quickest_ms(lowering).min(lowering_ms);
            let most_late_ms = raising_ms.saturating_sub(machine.lift.floor_ms() as u32);
            let headroom_ms = machine.headroom_ms(Stroke { up, ..here });
            let (early_ms, late_ms) =
                overlaps_ms(machine, travel, travels.get(index + 1), headroom_ms);
            let slow_ms = (1000.0 * MAX_LOWERING_SPEED_MM_S / travel.acceleration_mm_s2) as u32;
            let (early_ms, late_ms) =
                (early_ms.min(most_early_ms).min(slow_ms), late_ms.min(most_late_ms));
            let (lower_at_ms, end_ms) = (travel.duration_ms() - early_ms, travel.duration_ms());
            if index > 0 && travel.length_mm() < DOUBLE_TAP_MM {
                plan.steps.push(Step::Wait { ms: DOUBLE_TAP_MS });
            }
            plan.push_move(travel, 0, still_rising_ms);
            // Kept even when empty: it says where the tap lands.
            plan.steps.push(Step::Move { travel, from_ms: still_rising_ms, to_ms: lower_at_ms });
            plan.steps.push(Step::Pen { to: Pen::Down, height: here.down, wait_ms: 0 });
            plan.push_move(travel, lower_at_ms, end_ms);
            plan = plan.then_wait(lowering_ms - early_ms + machine.dwell_ms);
            plan.steps.push(Step::Pen { to: Pen::Up, height: up, wait_ms: raising_ms - late_ms });
            still_rising_ms = late_ms;
        }
        plan
    }

    /// Travels with the stylus up.
    pub(crate) fn travelling(machine: &Machine, from: Point<Bed>, to: Point<Bed>) -> Self {
        let travel = Travel::between(from, to, machine);
        let mut plan = Self::empty(machine);
        plan.push_move(travel, 0, travel.duration_ms());
        plan
    }

    /// Comes to rest as soon as possible from `ms` into `travel`.
    pub(crate) fn braking(machine: &Machine, travel: Travel, ms: u32) -> Self {
        let braked = travel.braked_at(ms);
        let mut plan = Self::empty(machine);
        plan.push_move(braked, ms, braked.duration_ms());
        plan
    }

    /// Moves the lift alone, and waits until it is there.
    pub(crate) fn setting_pen(machine: &Machine, to: Pen) -> Self {
        let (stroke, wait_ms) = (machine.stroke, machine.transit_ms(machine.stroke, to));
        Self { stroke, hop: None, steps: vec![Step::Pen { to, height: stroke.end(to), wait_ms }] }
    }

    fn empty(machine: &Machine) -> Self {
        Self { stroke: machine.stroke, hop: machine.tilt.and_then(|it| it.hop), steps: Vec::new() }
    }

    fn push_move(&mut self, travel: Travel, from_ms: u32, to_ms: u32) {
        self.steps.extend((from_ms < to_ms).then_some(Step::Move { travel, from_ms, to_ms }));
    }
}

/// How long before `arrival` ends the lift may start down, and how long into `departure` it may
/// still be rising.
///
/// The glass can lie anywhere between the two heights, so the stylus may touch for all of that
/// time but the last `headroom_ms`. Where the path doubles back, both ends can use the whole
/// allowance of drift; where it goes straight on, they share it.
fn overlaps_ms(
    machine: &Machine,
    arrival: Travel,
    departure: Option<&Travel>,
    headroom_ms: u32,
) -> (u32, u32) {
    // A Grbl makes each move whole.
    let can_overlap = machine.pace == Pace::Fast && machine.protocol() == Protocol::Ebb;
    let has_room = |travel: &Travel| can_overlap && travel.length_mm() >= MIN_OVERLAPPED_MM;
    let ends = [Some(arrival), departure.copied()].map(|travel| travel.filter(has_room));
    let spread = ends.iter().flatten().map(Travel::heading).sum::<Vector>().norm();
    let reach_mm = PLANNED_DRIFT_MM / spread.max(1.0);
    let late_ms = |it: Travel| (it.ms_within(reach_mm) + headroom_ms).min(it.duration_ms() / 2);
    (ends[0].map_or(0, |travel| travel.ms_within(reach_mm)), ends[1].map_or(0, late_ms))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::dev::testing::{machine, seeded};
    use crate::motion::{Carriage, Tilt, gate};

    fn points(coordinates: &[(f64, f64)]) -> Vec<Point<Bed>> {
        coordinates.iter().map(|&(x, y)| Point::new(x, y)).collect()
    }

    fn lifts_in_motion(plan: &Plan) -> usize {
        let resumes_travel = |step: &Step| matches!(step, Step::Move { from_ms: 1.., .. });
        plan.steps.iter().filter(|step| resumes_travel(step)).count()
    }

    #[test]
    fn a_gentle_pace_is_slower_and_does_one_thing_at_a_time() {
        let targets = points(&[(100.0, 100.0), (150.0, 110.0), (120.0, 90.0)]);
        let mut machine = machine("axidraw-v3");
        let fast = Plan::tapping(&machine, Point::HOME, &targets);
        machine.pace = Pace::Gentle;
        let gentle = Plan::tapping(&machine, Point::HOME, &targets);
        assert_eq!((lifts_in_motion(&fast), lifts_in_motion(&gentle)), (5, 0));
        assert!(gentle.duration() > fast.duration().mul_f64(1.2));
    }

    #[test]
    fn a_double_letter_is_not_a_double_tap() {
        let key = Point::new(50.0, 50.0);
        let plan = Plan::tapping(&machine("nextdraw-8511"), key, &[key, key]);
        assert!(plan.steps.contains(&Step::Wait { ms: 300 }));
        assert_eq!(plan.taps(), [key, key]);
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn every_plan_on_the_bed_passes_the_gate(
            model in prop::sample::select(vec!["axidraw-v3", "nextdraw-8511", "idraw-1", "idraw-2-a4"]),
            gentle: bool,
            slope in (-0.04..0.04, -0.04..0.04),
            size in prop::sample::select(vec![0.01, 6.0, 200.0]),
            targets in prop::collection::vec((0.0..1.0, 0.0..1.0), 1..8),
        ) {
            let mut machine = machine(model);
            machine.pace = if gentle { Pace::Gentle } else { Pace::Fast };
            let corners = points(&[(20.0, 0.0), (180.0, 0.0), (180.0, 190.0), (20.0, 190.0)]);
            let slope = Vector::new(slope.0, slope.1) * machine.lift.percent();
            machine.tilt = Some(Tilt::new(slope, corners.try_into().unwrap()));
            let targets: Vec<_> =
                targets.iter().map(|&(x, y): &(f64, f64)| Point::new(x * size, y * size)).collect();
            let plan = Plan::tapping(&machine, Point::HOME, &targets);
            prop_assert_eq!(plan.taps(), targets);
            prop_assert_eq!(gate::check(&plan, &machine, Carriage::resting(Point::HOME)).err(), None);
        }
    }
}
