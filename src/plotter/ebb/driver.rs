//! Turns checked plans into commands for the board.

use std::time::Duration;

use super::Board;
use super::command::{Command, ServoSetting};
use crate::Stop;
use crate::geometry::Point;
use crate::motion::gate::{self, Checked};
use crate::motion::{Carriage, Lift, Machine, MotorSteps, Pen, Plan, Servo, Step, Stroke, Travel};
use crate::plotter::PlotterError;
use crate::plotter::driver::{Driver, Outcome, Witness, heed};

/// The board has no ramps, so a travel goes as slices of constant speed, no longer than the makers'.
const MAX_SLICE_MS: u32 = 25;
/// Nothing can overtake a queued pause, so a long one goes in pieces.
const MAX_PAUSE_MS: u32 = 200;
const WATCH_EVERY_MS: u32 = 50;
/// Enough for any lift to cross its whole range.
const FIRST_RAISE_MS: u32 = 500;
const COME_TO_REST_MS: u32 = 30;
const BOOT_SERVO_TIMEOUT_MS: u32 = 60_000;

pub struct EbbDriver {
    board: Box<dyn Board>,
    machine: Machine,
    witness: Witness,
    servo: Servo,
    /// These four describe the end of what has been sent, which the machine has yet to reach.
    carriage: Carriage,
    steps: MotorSteps,
    pen: Pen,
    travel_in_hand: Option<(Travel, u32)>,
    unwatched_ms: u32,
}

impl EbbDriver {
    pub fn new(board: Box<dyn Board>, machine: Machine, servo: Servo) -> Self {
        Self {
            board,
            machine,
            servo,
            carriage: Carriage::resting(Point::HOME),
            steps: [0, 0],
            pen: Pen::Up,
            travel_in_hand: None,
            unwatched_ms: 0,
            witness: Box::new(|_| ()),
        }
    }

    fn raise_from_anywhere(&mut self) -> Outcome {
        self.first_raise()?.into_iter().try_for_each(|command| self.board.send(command))?;
        self.pen = Pen::Up;
        Ok(())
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
            self.pen_command(Pen::Up, FIRST_RAISE_MS),
            Command::Servo(ServoSetting::RaiseRate, rate(Pen::Up)),
        ];
        Ok(self.height_commands(*stroke).into_iter().chain(setup).collect())
    }

    fn height_commands(&self, stroke: Stroke) -> [Command; 2] {
        [(ServoSetting::UpPulse, stroke.up), (ServoSetting::DownPulse, stroke.down)]
            .map(|(setting, height)| Command::Servo(setting, self.servo.pulse(height)))
    }

    fn pen_command(&self, to: Pen, wait_ms: u32) -> Command {
        Command::Pen { to, wait_ms, pin: self.servo.pin }
    }

    fn set_servo_timeout(&mut self, ms: u32) -> Outcome {
        if self.board.has_servo_timeout() {
            self.board.send(Command::ServoTimeout { ms })
        } else {
            Ok(())
        }
    }

    fn execute(&mut self, plan: &Plan, stop: Option<&Stop>) -> Outcome {
        let checked = gate::check(plan, &self.machine, self.carriage)?;
        (self.witness)(plan);
        self.stream(checked, stop)
    }

    /// The only place that moves the carriage or lowers the stylus.
    fn stream(&mut self, checked: Checked<'_>, stop: Option<&Stop>) -> Outcome {
        let plan = checked.plan();
        if plan.stroke != self.machine.stroke {
            self.height_commands(plan.stroke).into_iter().try_for_each(|c| self.board.send(c))?;
            self.machine.stroke = plan.stroke;
        }
        for &step in &plan.steps {
            match step {
                Step::Move { travel, from_ms, to_ms } => {
                    for (ms, end_ms) in slices(from_ms, to_ms, MAX_SLICE_MS) {
                        let carriage = travel.carriage_at(end_ms);
                        let target = self.machine.axes.steps_at(carriage.position);
                        let steps = [0, 1].map(|motor| target[motor] - self.steps[motor]);
                        self.queue(Command::Move { ms, steps }, stop)?;
                        (self.carriage, self.steps) = (carriage, target);
                        self.travel_in_hand = Some((travel, end_ms));
                    }
                }
                Step::Pen { to, wait_ms } => {
                    self.queue(self.pen_command(to, wait_ms), stop)?;
                    self.pen = to;
                }
                Step::Wait { ms } => {
                    slices(0, ms, MAX_PAUSE_MS)
                        .try_for_each(|(ms, _)| self.queue(Command::pause(ms), stop))?;
                }
            }
        }
        Ok(())
    }

    fn queue(&mut self, command: Command, stop: Option<&Stop>) -> Outcome {
        if self.pen == Pen::Up {
            if self.unwatched_ms >= WATCH_EVERY_MS {
                self.unwatched_ms = 0;
                self.board.watch()?;
            }
            stop.map_or(Ok(()), |stop| heed(self.board.button_pressed(), stop))?;
        }
        self.unwatched_ms += command.queued_ms().unwrap_or(0);
        self.board.send(command)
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

    fn set_witness(&mut self, witness: Witness) {
        self.witness = witness;
    }

    fn now(&self) -> Duration {
        self.board.now()
    }

    fn start(&mut self) -> Outcome {
        // An unpowered servo would let the stylus sink while the user thinks.
        self.set_servo_timeout(0)?;
        self.raise_from_anywhere()?;
        self.board.send(Command::Motors { on: true })?;
        self.board.zero()
    }

    fn run(&mut self, plan: &Plan, stop: &Stop) -> Outcome {
        self.watch_at_rest(stop)?;
        self.execute(plan, Some(stop))?;
        self.watch_at_rest(stop)
    }

    fn watch_at_rest(&mut self, stop: &Stop) -> Outcome {
        self.board.settle()?;
        heed(self.board.button_pressed(), stop)
    }

    fn set_pen(&mut self, to: Pen, stop: &Stop) -> Outcome {
        self.set_servo_timeout(if to == Pen::Up { 0 } else { BOOT_SERVO_TIMEOUT_MS })?;
        self.raise_from_anywhere()?;
        self.board.zero()?;
        self.execute(&Plan::setting_pen(&self.machine, to), Some(stop))?;
        self.board.settle()
    }

    fn release(&mut self) -> Outcome {
        // Before firmware 2.8, this command bypasses the queue.
        self.board.zero()?;
        self.board.send(Command::Motors { on: false })
    }

    fn go_home(&mut self) -> Result<Plan, PlotterError> {
        if let Some((travel, ms)) = self.travel_in_hand {
            self.execute(&Plan::braking(&self.machine, travel, ms), None)?;
        }
        self.execute(&Plan::setting_pen(&self.machine, Pen::Up), None)?;
        let way_home = Plan::travelling(&self.machine, self.carriage.position, Point::HOME);
        self.execute(&way_home, None)?;

        // The timeout starts with the next pen command. And once a second command has been
        // accepted the last move is over, which matters where motors-off bypasses the queue.
        self.set_servo_timeout(BOOT_SERVO_TIMEOUT_MS)?;
        self.board.send(self.pen_command(Pen::Up, COME_TO_REST_MS))?;
        self.board.send(Command::pause(COME_TO_REST_MS))?;
        self.board.settle()?;
        self.release()?;
        Ok(way_home)
    }

    fn lift_after_fault(&mut self) -> bool {
        // It may have restarted, so all is set again.
        let raise = |driver: &mut Self| {
            driver.board.resynchronise()?;
            driver.set_servo_timeout(0)?;
            driver.raise_from_anywhere()
        };
        let lifted = raise(self).is_ok();
        if !lifted && let Ok(commands) = self.first_raise() {
            self.board.send_blindly(&commands);
        }
        lifted
    }

    fn relocate(&mut self) -> bool {
        let Some(steps) = self.board.locate() else { return false };
        self.carriage = Carriage::resting(self.machine.axes.point_at(steps.map(f64::from)));
        (self.steps, self.travel_in_hand) = (steps, None);
        true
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
