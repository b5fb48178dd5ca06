//! Turns checked plans into commands for the board.

use std::time::Duration;

use super::EbbChannel;
use super::command::{Command, Marker, ServoSetting};
use crate::Stop;
use crate::geometry::{Bed, Point};
use crate::motion::gate::{self, Checked};
use crate::motion::{Carriage, Lift, Machine, MotorSteps, Pen, Plan, Servo, Step, Stroke, Travel};
use crate::plotter::PlotterError;
use crate::plotter::driver::{Driver, Outcome, PlanObserver, heed};

/// The board has no ramps, so a travel goes as slices of constant speed, no longer than the makers'.
const MAX_SLICE_MS: u32 = 25;
/// A pen command takes the queue's one place, so the motors may falter after it. The slice before
/// it is short, and so no faster than the carriage should then be.
const SLICE_BEFORE_PEN_MS: u32 = 8;
/// A travel from key to key goes to the board whole, so that nothing which befalls the host can
/// stop it dead. A longer one goes slice by slice, so that a stop can brake it.
const LONGEST_WHOLE_TRAVEL_MS: u32 = 600;
/// So much of a longer one goes in the first write, since the board has no lead yet.
const FIRST_PIECE_MS: u32 = 125;
/// Nothing can overtake a queued pause, so a long one goes in pieces.
const MAX_PAUSE_MS: u32 = 200;
/// Enough for any lift to cross its whole range.
const FIRST_RAISE_MS: u32 = 500;
const COME_TO_REST_MS: u32 = 30;
const BOOT_SERVO_TIMEOUT_MS: u32 = 60_000;

pub struct EbbDriver {
    board: Box<dyn EbbChannel>,
    machine: Machine,
    observer: PlanObserver,
    servo: Servo,
    /// The heights that the board's pen commands now go to.
    heights: Stroke,
    /// Whether the last pen command was the raise at the end of a plan that was carried out whole.
    is_raised: bool,
    taps_sent: usize,
    /// These three describe the end of what has been sent, which the machine has yet to reach.
    carriage: Carriage,
    steps: MotorSteps,
    travel_in_hand: Option<(Travel, u32)>,
    /// What the board's counters read at home. It is `None` while no run has a position.
    counters_at_home: Option<MotorSteps>,
    is_in_doubt: bool,
}

/// What the sending of a plan waits for.
#[derive(Clone, Copy)]
enum Pacing<'a> {
    /// The board, and it ends early on a request to stop.
    Stoppable(&'a Stop),
    ToTheEnd,
    /// Nothing, since the replies can no longer be followed.
    Blind,
}

/// Commands that go to the board in one write, and the state in which they leave the machine.
#[derive(Default)]
struct Batch {
    commands: Vec<Command>,
    is_down: bool,
    is_in_flight: bool,
}

impl EbbDriver {
    pub fn new(board: Box<dyn EbbChannel>, machine: Machine, servo: Servo) -> Self {
        Self {
            board,
            heights: machine.stroke,
            machine,
            servo,
            is_raised: false,
            taps_sent: 0,
            carriage: Carriage::resting(Point::HOME),
            steps: [0, 0],
            travel_in_hand: None,
            counters_at_home: None,
            is_in_doubt: false,
            observer: Box::new(|_| ()),
        }
    }

    fn raise_from_anywhere(&mut self) -> Outcome {
        (self.heights, self.is_raised) = (self.machine.stroke, false);
        self.board.send(&self.first_raise()?)
    }

    /// Sets the lift up and raises it in one jump. A slow raise would start from the pulse that
    /// the board booted with, which on a reversed pen is far below the glass.
    fn first_raise(&self) -> Result<Vec<Command>, PlotterError> {
        let (lift, Machine { stroke, pace, .. }) = (&self.servo, &self.machine);
        gate::check_stroke(*stroke, &self.machine)?;
        let rate = |to| lift.rate(pace.lift_speed(to));
        let setup = [
            Command::Servo(ServoSetting::Slots, lift.slots),
            Command::Servo(ServoSetting::SlotMs, lift.slot_ms),
            Command::Servo(ServoSetting::LowerRate, rate(Pen::Down)),
            Command::Servo(ServoSetting::RaiseRate, 0),
            // Choosing the servo repeats the last pen command, so that must be a raise on this pin.
            self.pen_command(Pen::Up, 0),
            Command::Servo(ServoSetting::Mechanism, 1),
            self.pen_command(Pen::Up, FIRST_RAISE_MS),
            Command::Servo(ServoSetting::RaiseRate, rate(Pen::Up)),
        ];
        let heights = [Pen::Up, Pen::Down].map(|end| self.height_command(end, stroke.end(end)));
        Ok(heights.into_iter().chain(setup).collect())
    }

    /// A pen command takes its height as it is parsed, so this leaves those in the queue alone.
    fn height_command(&self, end: Pen, height: f64) -> Command {
        let setting = if end == Pen::Up { ServoSetting::UpPulse } else { ServoSetting::DownPulse };
        Command::Servo(setting, self.servo.pulse(height))
    }

    fn pen_command(&self, to: Pen, wait_ms: u32) -> Command {
        Command::Pen { to, wait_ms, pin: self.servo.pin }
    }

    fn set_servo_timeout(&mut self, ms: u32) -> Outcome {
        if self.board.has_servo_timeout() {
            self.board.send(&[Command::ServoTimeout { ms }])
        } else {
            Ok(())
        }
    }

    fn execute(&mut self, plan: &Plan, pacing: Pacing<'_>) -> Outcome {
        let checked = gate::check(plan, &self.machine, self.carriage)?;
        (self.observer)(plan);
        self.stream(checked, pacing)
    }

    /// The only place that moves the carriage or lowers the stylus.
    fn stream(&mut self, checked: Checked<'_>, pacing: Pacing<'_>) -> Outcome {
        let plan = checked.plan();
        self.machine.stroke = plan.stroke;
        let mut batch = Batch::default();
        for (index, &step) in plan.steps.iter().enumerate() {
            match step {
                Step::Move { travel, from_ms, to_ms } => {
                    let is_cut_by_pen = to_ms < travel.duration_ms()
                        && matches!(plan.steps.get(index + 1), Some(Step::Pen { .. }))
                        && to_ms - from_ms >= 2 * SLICE_BEFORE_PEN_MS;
                    let last_ms = if is_cut_by_pen { to_ms - SLICE_BEFORE_PEN_MS } else { to_ms };
                    let spans = [(from_ms, last_ms), (last_ms, to_ms)].into_iter();
                    for (ms, end_ms) in spans.flat_map(|(from, to)| slices(from, to, MAX_SLICE_MS))
                    {
                        let carriage = travel.carriage_at(end_ms);
                        let target = self.machine.axes.steps_at(carriage.position);
                        let steps = [0, 1].map(|motor| target[motor] - self.steps[motor]);
                        batch.is_in_flight = end_ms < travel.duration_ms()
                            && (travel.duration_ms() <= LONGEST_WHOLE_TRAVEL_MS
                                || end_ms < FIRST_PIECE_MS);
                        self.queue(Command::Move { ms, steps }, &mut batch, pacing)?;
                        (self.carriage, self.steps) = (carriage, target);
                        self.travel_in_hand = Some((travel, end_ms));
                    }
                }
                Step::Pen { to, height, wait_ms } => {
                    if height != self.heights.end(to) {
                        self.queue(self.height_command(to, height), &mut batch, pacing)?;
                        self.heights = self.heights.with_end(to, height);
                    }
                    (batch.is_down, self.is_raised) = (to == Pen::Down, false);
                    self.queue(self.pen_command(to, wait_ms), &mut batch, pacing)?;
                    self.taps_sent += usize::from(batch.is_down);
                }
                Step::Wait { ms } => slices(0, ms, MAX_PAUSE_MS)
                    .try_for_each(|(ms, _)| self.queue(Command::pause(ms), &mut batch, pacing))?,
            }
        }
        if batch.commands.is_empty() { Ok(()) } else { self.board.send(&batch.commands) }
    }

    /// Adds `command` to `batch`, and sends that once the machine could safely be left after it.
    fn queue(&mut self, command: Command, batch: &mut Batch, pacing: Pacing<'_>) -> Outcome {
        if batch.commands.is_empty() && !matches!(pacing, Pacing::Blind) {
            self.board.wait_for_room()?;
            if let Pacing::Stoppable(stop) = pacing {
                heed(self.board.button_pressed(), stop)?;
            }
        }
        batch.commands.push(command);
        if batch.is_down || batch.is_in_flight {
            return Ok(());
        }
        self.board.send(&std::mem::take(&mut batch.commands))
    }

    fn brake(&mut self, pacing: Pacing<'_>) -> Outcome {
        let Some((travel, ms)) = self.travel_in_hand else { return Ok(()) };
        self.execute(&Plan::braking(&self.machine, travel, ms), pacing)
    }

    fn travel_home(&mut self) -> Outcome<Plan> {
        let way_home = Plan::travelling(&self.machine, self.carriage.position, Point::HOME);
        self.execute(&way_home, Pacing::ToTheEnd).map(|()| way_home)
    }

    fn stand_at(&mut self, position: Point<Bed>) {
        self.carriage = Carriage::resting(position);
        (self.steps, self.travel_in_hand) = (self.machine.axes.steps_at(position), None);
    }
}

impl Driver for EbbDriver {
    fn machine(&self) -> &Machine {
        &self.machine
    }

    fn refit(&mut self, machine: Machine) {
        if let Lift::Ebb(servo) = &machine.lift {
            self.servo = servo.clone();
        }
        self.machine = machine;
    }

    fn set_observer(&mut self, observer: PlanObserver) {
        self.observer = observer;
    }

    fn has_faltered(&self) -> bool {
        self.board.has_starved()
    }

    fn taps_sent(&self) -> usize {
        self.taps_sent
    }

    fn now(&self) -> Duration {
        self.board.now()
    }

    fn find_home(&mut self) -> Outcome {
        self.counters_at_home = Some([0, 0]);
        self.set_servo_timeout(0)?;
        self.raise_from_anywhere()?;
        self.relocate()?;
        self.travel_home()?;
        self.board.settle()
    }

    fn start(&mut self) -> Outcome {
        // An unpowered servo would let the stylus sink while the user thinks.
        self.set_servo_timeout(0)?;
        self.raise_from_anywhere()?;
        self.board
            .send(&[Command::Servo(ServoSetting::Drivers, 0), Command::Motors { on: true }])?;
        self.board.clear_latches()?;
        self.board.send(&[Command::ClearSteps, Command::Mark(Marker::CountingFromHome)])?;
        self.stand_at(Point::HOME);
        self.is_in_doubt = false;
        self.counters_at_home = Some([0, 0]);
        Ok(())
    }

    fn correct_position(&mut self, actual: Point<Bed>) -> Outcome {
        let believed = self.steps;
        self.stand_at(actual);
        self.counters_at_home = (self.counters_at_home)
            .map(|home| [0, 1].map(|motor| home[motor] + believed[motor] - self.steps[motor]));
        self.board.send(&[Command::Mark(Marker::Away)])
    }

    fn doubt_position(&mut self, is_in_doubt: bool) -> Outcome {
        self.is_in_doubt = is_in_doubt;
        // The marker stays until the carriage is parked, even if the doubt passes.
        self.board.send(&[Command::Mark(Marker::Away)])
    }

    fn run(&mut self, plan: &Plan, stop: &Stop) -> Outcome {
        self.watch_at_rest(stop)?;
        self.execute(plan, Pacing::Stoppable(stop))?;
        self.watch_at_rest(stop)?;
        self.is_raised |= matches!(plan.steps.last(), Some(Step::Pen { to: Pen::Up, .. }));
        Ok(())
    }

    fn watch_at_rest(&mut self, stop: &Stop) -> Outcome {
        self.board.settle()?;
        heed(self.board.button_pressed(), stop)
    }

    fn set_pen(&mut self, to: Pen, stop: &Stop) -> Outcome {
        self.set_servo_timeout(if to == Pen::Up { 0 } else { BOOT_SERVO_TIMEOUT_MS })?;
        self.raise_from_anywhere()?;
        self.board.clear_latches()?;
        self.execute(&Plan::setting_pen(&self.machine, to), Pacing::Stoppable(stop))?;
        self.board.settle()
    }

    fn release(&mut self) -> Outcome {
        self.counters_at_home = None;
        // Before firmware 2.8, this command bypasses the queue.
        self.board.wait_for_rest()?;
        self.board.send(&[Command::Motors { on: false }])?;
        self.board.wait_for_rest()
    }

    fn go_home(&mut self) -> Outcome<Plan> {
        self.brake(Pacing::ToTheEnd)?;
        if !std::mem::take(&mut self.is_raised) {
            self.execute(&Plan::setting_pen(&self.machine, Pen::Up), Pacing::ToTheEnd)?;
        }
        let way_home = self.travel_home()?;

        // The timeout starts with the next pen command. And once a second command has been
        // accepted the last move is over, which matters where motors-off bypasses the queue.
        self.set_servo_timeout(BOOT_SERVO_TIMEOUT_MS)?;
        let rest = [self.pen_command(Pen::Up, COME_TO_REST_MS), Command::pause(COME_TO_REST_MS)];
        self.board.send(&rest)?;
        self.board.settle()?;
        if !self.is_in_doubt {
            self.board.send(&[Command::Mark(Marker::Parked)])?;
        }
        self.release()?;
        Ok(way_home)
    }

    fn lift_after_fault(&mut self) -> bool {
        // Left alone, it would stop dead at the end of what it has. If it has, it is too late.
        if self.board.is_working() {
            self.brake(Pacing::Blind).ok();
        }
        // It may have restarted, so all is set again.
        let raise = |driver: &mut Self| {
            driver.board.resynchronise()?;
            driver.set_servo_timeout(0)?;
            driver.raise_from_anywhere()?;
            driver.board.wait_for_rest()
        };
        let lifted = raise(self).is_ok();
        if !lifted && let Ok(commands) = self.first_raise() {
            self.board.send_blindly(&commands);
        }
        lifted
    }

    fn relocate(&mut self) -> Outcome {
        let home = self.counters_at_home.ok_or(PlotterError::NotParked)?;
        let counters = self.board.locate()?;
        let steps = [0, 1].map(|motor| f64::from(counters[motor] - home[motor]));
        self.stand_at(self.machine.axes.point_at(steps));
        Ok(())
    }
}

/// Cuts a span of time into even pieces, and gives each one's length and end.
fn slices(from_ms: u32, to_ms: u32, longest_ms: u32) -> impl Iterator<Item = (u32, u32)> {
    let span = u64::from(to_ms - from_ms);
    let count = span.div_ceil(longest_ms.into());
    let boundary = move |index: u64| from_ms + (span * index / count) as u32;
    (0..count).map(move |index| (boundary(index + 1) - boundary(index), boundary(index + 1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slices_are_even_and_leave_no_sliver() {
        assert_eq!(slices(10, 61, 25).collect::<Vec<_>>(), [(17, 27), (17, 44), (17, 61)]);
        assert_eq!(slices(7, 7, 25).count(), 0);
    }
}
