//! The one gate. A driver moves only for a [`Checked`] plan, and only [`check`] makes one.

use std::ops::Range;

use miette::Diagnostic;
use thiserror::Error;

use super::{Carriage, MAX_DRIFT_MM, Machine, Pen, Plan, Step, Stroke, Travel};
use crate::geometry::{Bed, Point};

/// A plan that the machine can follow safely from where it stands.
#[derive(Debug, Clone, Copy)]
pub struct Checked<'a>(&'a Plan);

impl Checked<'_> {
    pub fn plan(&self) -> &Plan {
        self.0
    }
}

/// Why a plan was refused. None of it was carried out.
#[derive(Debug, Clone, PartialEq, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum GateError {
    #[error("({x:.1}, {y:.1}) is outside the plotter's travel of {} by {} mm", travel[0], travel[1])]
    #[diagnostic(help("move the tablet within reach and measure its keys again"))]
    #[non_exhaustive]
    OffBed { x: f64, y: f64, travel: [f64; 2] },

    #[error("a pen height of {height} is outside this lift's range of {} to {}", range[0], range[1])]
    #[diagnostic(help(
        "choose a height in that range, and slide the stylus in its holder instead"
    ))]
    #[non_exhaustive]
    PenRange { height: f64, range: [f64; 2] },

    #[error("up = {up} would put the stylus no higher than down = {down}")]
    #[diagnostic(help(
        "on this plotter a {} number is higher; swap the two heights, or set reverse_pen = {} \
         in [plotter] if yours moves the other way",
        if *reversed { "smaller" } else { "larger" },
        !reversed
    ))]
    #[non_exhaustive]
    PenDirection { up: f64, down: f64, reversed: bool },

    #[error(
        "a move at {speed:.0} mm/s and {acceleration:.0} mm/s² is outside the plotter's limits"
    )]
    #[diagnostic(help("make the plan for the machine that will run it"))]
    #[non_exhaustive]
    TooFast { speed: f64, acceleration: f64 },

    #[error("the plan jumps or stops dead near ({x:.1}, {y:.1})")]
    #[diagnostic(help("make the plan from where the carriage stands"))]
    #[non_exhaustive]
    Jolt { x: f64, y: f64 },

    #[error("the plan could drag the stylus over the glass near ({x:.1}, {y:.1})")]
    #[diagnostic(help("make the plan for the machine that will run it"))]
    #[non_exhaustive]
    Drag { x: f64, y: f64 },
}

/// Checks `plan` against the machine's travel, speed, acceleration and pen range, and that the
/// stylus cannot drag. It must be clear of the glass at the start.
pub fn check<'a>(
    plan: &'a Plan,
    machine: &Machine,
    start: Carriage,
) -> Result<Checked<'a>, GateError> {
    check_stroke(plan.stroke, machine)?;
    let jolt = |at: Carriage| GateError::Jolt { x: at.position.x, y: at.position.y };
    let mut carriage = start;
    let drag = |at: Point<Bed>| GateError::Drag { x: at.x, y: at.y };
    let (mut contact, mut stroke) = (Contact::default(), plan.stroke);
    let mut tilt = machine.tilt;
    tilt.iter_mut().for_each(|tilt| tilt.hop = plan.hop);
    for step in &plan.steps {
        match *step {
            Step::Move { travel, from_ms, to_ms } => {
                check_travel(&travel, machine)?;
                if to_ms < from_ms || !carriage.matches(travel.carriage_at(from_ms)) {
                    return Err(jolt(carriage));
                }
                for end in [travel.from, travel.to] {
                    let clear = tilt.map_or(plan.stroke, |it| it.narrow(plan.stroke, end)).up;
                    if machine.higher(stroke.up, clear) != stroke.up {
                        return Err(drag(end));
                    }
                }
                contact.slide(|ms| travel.carriage_at(from_ms + ms).position, to_ms - from_ms)?;
                carriage = travel.carriage_at(to_ms);
            }
            _ if step.duration_ms() > 0 && !carriage.is_resting() => return Err(jolt(carriage)),
            Step::Pen { to, height, .. } => {
                stroke = stroke.with_end(to, height);
                check_within(stroke, plan.stroke, machine)?;
                let (lift, transit_ms) = (&machine.lift, machine.transit_ms(stroke, to));
                let clear_ms = transit_ms.saturating_sub(machine.headroom_ms(stroke));
                match to {
                    Pen::Down => contact.lower(carriage.position, lift.quickest_ms(stroke)),
                    Pen::Up => contact.raise(lift.floor_ms() as u32, clear_ms),
                }
            }
            Step::Wait { .. } => {}
        }
        contact.pass(step.duration_ms());
    }
    if stroke.up != plan.stroke.up {
        return Err(drag(carriage.position));
    }
    if carriage.is_resting() { Ok(Checked(plan)) } else { Err(jolt(carriage)) }
}

/// Checks that both heights are in range and the right way round.
pub fn check_stroke(stroke: Stroke, machine: &Machine) -> Result<(), GateError> {
    check_stroke_in(stroke, machine.pen_range, machine.reverse_pen)
}

fn check_stroke_in(stroke: Stroke, range: [f64; 2], reversed: bool) -> Result<(), GateError> {
    let Stroke { up, down } = stroke;
    if let Some(&height) = [up, down].iter().find(|height| !(range[0]..=range[1]).contains(height))
    {
        return Err(GateError::PenRange { height, range });
    }
    let up_is_higher = if reversed { up < down } else { up > down };
    if up_is_higher { Ok(()) } else { Err(GateError::PenDirection { up, down, reversed }) }
}

fn check_within(part: Stroke, whole: Stroke, machine: &Machine) -> Result<(), GateError> {
    let range = [whole.up.min(whole.down), whole.up.max(whole.down)];
    check_stroke_in(part, range, machine.reverse_pen)
}

fn check_travel(travel: &Travel, machine: &Machine) -> Result<(), GateError> {
    let Travel { from, to, speed_mm_s: speed, acceleration_mm_s2: acceleration } = *travel;
    if !machine.reaches(to) {
        return Err(GateError::OffBed { x: to.x, y: to.y, travel: machine.travel_mm });
    }
    // Braking shortens a travel, which can change its heading by a rounding error.
    let speeds = f64::MIN_POSITIVE..=machine.top_speed_mm_s(to - from) * (1.0 + 1e-6);
    let accelerations = f64::MIN_POSITIVE..=machine.max_acceleration_mm_s2;
    if speeds.contains(&speed) && accelerations.contains(&acceleration) {
        Ok(())
    } else {
        Err(GateError::TooFast { speed, acceleration })
    }
}

/// Follows the time in which the stylus could touch: from the start of a lowering until the next
/// raise has left the glass. It may slide a little then, but not at all while it could be fully down.
#[derive(Default)]
struct Contact {
    /// The corners of the path so far in that time. It is empty while the stylus is clear.
    corners: Vec<Point<Bed>>,
    /// Counts down once a raise has begun.
    clear_in_ms: Option<u32>,
    /// When the stylus could be fully down, counted from now.
    pressed_ms: Range<u32>,
}

impl Contact {
    fn lower(&mut self, at: Point<Bed>, quickest_ms: u32) {
        let is_down = !self.pressed_ms.is_empty();
        self.pressed_ms = if is_down { self.pressed_ms.start } else { quickest_ms }..u32::MAX;
        self.corners.push(at);
        self.clear_in_ms = None;
    }

    fn raise(&mut self, floor_ms: u32, clear_ms: u32) {
        self.pressed_ms.end = self.pressed_ms.end.min(floor_ms);
        self.clear_in_ms.get_or_insert(clear_ms);
    }

    fn slide(&mut self, position: impl Fn(u32) -> Point<Bed>, ms: u32) -> Result<(), GateError> {
        if self.corners.is_empty() {
            return Ok(());
        }
        let end = position(self.clear_in_ms.map_or(ms, |left| left.min(ms)));
        let is_pressed = self.pressed_ms.start < self.pressed_ms.end.min(ms);
        if is_pressed || self.corners.iter().any(|corner| corner.distance(end) >= MAX_DRIFT_MM) {
            return Err(GateError::Drag { x: end.x, y: end.y });
        }
        self.corners.push(end);
        Ok(())
    }

    fn pass(&mut self, ms: u32) {
        let Range { start, end } = self.pressed_ms;
        self.pressed_ms = start.saturating_sub(ms)..end.saturating_sub(ms);
        self.clear_in_ms = self.clear_in_ms.map(|left| left.saturating_sub(ms));
        if self.clear_in_ms == Some(0) {
            *self = Self::default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dev::testing::machine;
    use crate::geometry::Vector;
    use crate::motion::{Lift, Tilt};

    fn two_taps(machine: &Machine) -> Plan {
        Plan::tapping(machine, Point::HOME, &[Point::new(100.0, 100.0), Point::new(150.0, 150.0)])
    }

    fn refusal(plan: &Plan, model: &str) -> GateError {
        check(plan, &machine(model), Carriage::resting(Point::HOME)).unwrap_err()
    }

    #[test]
    fn a_target_off_the_bed_is_refused_with_its_coordinates() {
        for (x, y) in [(300.1, 10.0), (10.0, -0.1), (f64::NAN, 10.0), (1e300, 10.0)] {
            let plan = Plan::tapping(&machine("axidraw-v3"), Point::HOME, &[Point::new(x, y)]);
            let message = refusal(&plan, "axidraw-v3").to_string();
            assert!(message.starts_with(&format!("({x:.1}, {y:.1}) is outside")), "{message}");
        }
    }

    #[test]
    fn a_plan_for_another_machine_is_refused() {
        let mut plan = two_taps(&machine("axidraw-v3"));
        assert!(matches!(refusal(&plan, "idraw-1"), GateError::PenDirection { .. }));
        plan.stroke = Stroke { up: 20.0, down: 75.0 };
        assert!(matches!(refusal(&plan, "idraw-1"), GateError::PenRange { height: 75.0, .. }));
        plan.stroke.down = 45.0;
        assert!(matches!(refusal(&plan, "idraw-1"), GateError::TooFast { .. }));
    }

    #[test]
    fn too_much_acceleration_is_refused() {
        let plan = two_taps(&Machine { max_acceleration_mm_s2: 1600.0, ..machine("axidraw-v3") });
        assert!(matches!(refusal(&plan, "axidraw-v3"), GateError::TooFast { .. }));
    }

    #[test]
    fn leaving_before_the_stylus_is_clear_is_refused() {
        let plan = two_taps(&machine("nextdraw-8511"));
        assert!(matches!(refusal(&plan, "axidraw-v3"), GateError::Drag { .. }));
    }

    #[test]
    fn arriving_after_a_quick_lift_could_be_fully_down_is_refused() {
        let mut sluggish = machine("nextdraw-8511");
        let Lift::Ebb(servo) = &mut sluggish.lift else { unreachable!() };
        servo.least_ms_per_percent = servo.ms_per_percent;
        assert!(matches!(refusal(&two_taps(&sluggish), "nextdraw-8511"), GateError::Drag { .. }));
    }

    #[test]
    fn a_hop_that_is_low_for_tilted_glass_is_refused_on_other_glass() {
        let tilted = |slope: f64| {
            let corners = [(0.0, 0.0), (200.0, 0.0), (200.0, 200.0), (0.0, 200.0)];
            let tilt = Tilt::new(Vector::repeat(slope), corners.map(|(x, y)| Point::new(x, y)));
            Machine { tilt: Some(tilt), ..machine("axidraw-v3") }
        };
        let (plan, home) = (two_taps(&tilted(0.03)), Carriage::resting(Point::HOME));
        assert!(plan.duration() < two_taps(&machine("axidraw-v3")).duration());
        assert!(check(&plan, &tilted(0.03), home).is_ok());
        assert!(matches!(refusal(&plan, "axidraw-v3"), GateError::Drag { .. }));
    }

    #[test]
    fn a_jump_a_pause_at_speed_and_an_unfinished_travel_are_refused() {
        let axidraw = machine("axidraw-v3");
        let elsewhere = Plan::travelling(&axidraw, Point::new(5.0, 5.0), Point::new(9.0, 9.0));
        let (mut paused, mut cut) = (two_taps(&axidraw), two_taps(&axidraw));
        paused.steps.insert(1, Step::Wait { ms: 10 });
        cut.steps.truncate(1);
        for plan in [elsewhere, paused, cut] {
            assert!(matches!(refusal(&plan, "axidraw-v3"), GateError::Jolt { .. }));
        }
    }
}
