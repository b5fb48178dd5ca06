//! Turns checked plans into commands, and brings the machine to safety whatever happens.

use std::time::Duration;

use super::Board;
use super::command::{Command, ServoSetting};
use crate::geometry::Point;
use crate::motion::gate::{self, Checked};
use crate::motion::{Carriage, Machine, MotorSteps, Pen, Plan, Step, Stroke, Travel};
use crate::plotter::PlotterError;
use crate::{Stop, StopReason};

/// The board has no ramps, so a travel goes as slices of constant speed, no longer than the makers'.
const MAX_SLICE_MS: u32 = 25;
/// Nothing can overtake a queued pause, so a long one goes in pieces.
const MAX_PAUSE_MS: u32 = 200;
const WATCH_EVERY_MS: u32 = 50;
/// Enough for any lift to cross its whole range.
const FIRST_RAISE_MS: u32 = 500;
const COME_TO_REST_MS: u32 = 30;
const BOOT_SERVO_TIMEOUT_MS: u32 = 60_000;

type Outcome = Result<(), PlotterError>;

pub struct Driver {
    board: Box<dyn Board>,
    machine: Machine,
    /// These four describe the end of what has been sent, which the machine has yet to reach.
    carriage: Carriage,
    steps: MotorSteps,
    pen: Pen,
    travel_in_hand: Option<(Travel, u32)>,
    /// The heights that the board holds.
    stroke: Stroke,
    unwatched_ms: u32,
}

impl Driver {
    pub fn new(board: Box<dyn Board>, machine: Machine) -> Self {
        Self {
            board,
            stroke: machine.stroke,
            machine,
            carriage: Carriage::resting(Point::HOME),
            steps: [0, 0],
            pen: Pen::Up,
            travel_in_hand: None,
            unwatched_ms: 0,
        }
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn now(&self) -> Duration {
        self.board.now()
    }

    /// Raises the stylus, and holds the carriage where it stands.
    pub fn start(&mut self) -> Outcome {
        // An unpowered servo would let the stylus sink while the user thinks.
        self.set_servo_timeout(0)?;
        self.raise_from_anywhere()?;
        self.board.send(Command::Motors { on: true })?;
        self.board.zero()
    }

    /// Carries out `plan`, unless the gate refuses it. A stop ends it early, but never in mid-tap.
    pub fn run(&mut self, plan: &Plan, stop: &Stop) -> Outcome {
        self.watch_at_rest(stop)?;
        self.execute(plan, Some(stop))?;
        self.watch_at_rest(stop)
    }

    /// Waits for rest, then reports any fault, press of the button or request to stop.
    pub fn watch_at_rest(&mut self, stop: &Stop) -> Outcome {
        self.board.settle()?;
        self.heed(stop)
    }

    /// Moves the lift alone. A stop leaves it up.
    pub fn set_pen(&mut self, to: Pen, stop: &Stop) -> Outcome {
        self.set_servo_timeout(if to == Pen::Up { 0 } else { BOOT_SERVO_TIMEOUT_MS })?;
        self.raise_from_anywhere()?;
        self.board.zero()?;
        self.execute(&Plan::setting_pen(&self.machine, to), Some(stop))?;
        self.board.settle()
    }

    pub fn release(&mut self) -> Outcome {
        self.board.send(Command::Motors { on: false })
    }

    /// Ends a job with this `outcome`: lifts, and goes home if the position is still known.
    /// Gives the plan of the way home, or the job's error.
    pub fn park(&mut self, outcome: Outcome) -> Result<Plan, PlotterError> {
        let fault = match outcome {
            Err(fault) if !fault.is_orderly() => fault,
            _ => match self.go_home() {
                Ok(way_home) => return outcome.map(|()| way_home),
                Err(fault) => fault,
            },
        };
        if let PlotterError::Output(_) = fault {
            return Err(fault);
        }
        let lifted = self.lift_after_fault();
        if lifted && fault.spares_position() && self.relocate() && self.go_home().is_ok() {
            return Err(fault);
        }
        if lifted {
            self.board.zero().and_then(|()| self.release()).ok();
        }
        Err(PlotterError::PositionLost { cause: Box::new(fault), lifted })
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

    /// Gives whether the board confirmed the raise. It may have restarted, so all is set again.
    fn lift_after_fault(&mut self) -> bool {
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

    fn raise_from_anywhere(&mut self) -> Outcome {
        self.first_raise()?.into_iter().try_for_each(|command| self.board.send(command))?;
        (self.pen, self.stroke) = (Pen::Up, self.machine.stroke);
        Ok(())
    }

    /// Sets the lift up and raises it in one jump. A slow raise would start from the pulse that
    /// the board booted with, which on a reversed pen is far below the glass.
    fn first_raise(&self) -> Result<Vec<Command>, PlotterError> {
        let Machine { lift, stroke, pace, .. } = &self.machine;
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
            .map(|(setting, height)| Command::Servo(setting, self.machine.lift.pulse(height)))
    }

    fn pen_command(&self, to: Pen, wait_ms: u32) -> Command {
        Command::Pen { to, wait_ms, pin: self.machine.lift.pin }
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
        self.stream(checked, stop)
    }

    /// The only place that moves the carriage or lowers the stylus.
    fn stream(&mut self, checked: Checked<'_>, stop: Option<&Stop>) -> Outcome {
        let plan = checked.plan();
        if plan.stroke != self.stroke {
            self.height_commands(plan.stroke).into_iter().try_for_each(|c| self.board.send(c))?;
            self.stroke = plan.stroke;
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

    /// A tap that has begun is finished first: cut short, it might or might not type a letter.
    fn queue(&mut self, command: Command, stop: Option<&Stop>) -> Outcome {
        if self.pen == Pen::Up {
            if self.unwatched_ms >= WATCH_EVERY_MS {
                self.unwatched_ms = 0;
                self.board.watch()?;
            }
            stop.map_or(Ok(()), |stop| self.heed(stop))?;
        }
        self.unwatched_ms += command.queued_ms().unwrap_or(0);
        self.board.send(command)
    }

    fn heed(&self, stop: &Stop) -> Outcome {
        if self.board.button_pressed() {
            stop.request(StopReason::Button);
        }
        stop.reason().map_or(Ok(()), |reason| Err(PlotterError::Stopped(reason)))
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
