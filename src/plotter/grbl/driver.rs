//! Turns checked plans into G-code.

use std::time::Duration;

use super::{Board, Command};
use crate::Stop;
use crate::geometry::{Bed, Point};
use crate::motion::gate::{self, Checked};
use crate::motion::{Carriage, Machine, Pace, Pen, Plan, Step, Stepper};
use crate::plotter::driver::{Driver, Outcome, Witness};

/// The host's steps to one of the board's millimetres.
const STEPS_PER_UNIT: f64 = 100.0;
/// A dwell holds up every other line, so a long one goes in pieces.
const MAX_DWELL_MS: u32 = 250;

pub struct GrblDriver {
    board: Box<dyn Board>,
    machine: Machine,
    witness: Witness,
    stepper: Stepper,
    /// These two describe the end of what has been sent.
    position: Point<Bed>,
    pen: Pen,
}

impl GrblDriver {
    pub fn new(board: Box<dyn Board>, machine: Machine, stepper: Stepper) -> Self {
        Self {
            board,
            machine,
            stepper,
            position: Point::HOME,
            pen: Pen::Up,
            witness: Box::new(|_| ()),
        }
    }

    fn execute(&mut self, plan: &Plan, stop: Option<&Stop>) -> Outcome {
        let checked = gate::check(plan, &self.machine, Carriage::resting(self.position))?;
        (self.witness)(plan);
        self.stream(checked, stop)
    }

    /// The only place that moves the carriage or lowers the stylus.
    fn stream(&mut self, checked: Checked<'_>, stop: Option<&Stop>) -> Outcome {
        let plan = checked.plan();
        self.machine.stroke = plan.stroke;
        // A dwell waits for the lift first, which the plan's waits allow for as well.
        let mut lifting_ms = 0;
        for &step in &plan.steps {
            match step {
                Step::Move { travel, to_ms, .. } if step.duration_ms() > 0 => {
                    self.heed(stop)?;
                    let end = travel.carriage_at(to_ms).position;
                    let (from, to) = (self.on_board(self.position), self.on_board(end));
                    let scale =
                        (to[0] - from[0]).hypot(to[1] - from[1]) / self.position.distance(end);
                    if from != to {
                        let mm_s = travel.speed_mm_s * scale;
                        self.board.send(Command::Move { to, mm_s }, step.duration_ms())?;
                    }
                    self.position = end;
                }
                Step::Move { .. } => {}
                Step::Pen { to, wait_ms } => {
                    self.heed(stop)?;
                    let height = if to == Pen::Up { plan.stroke.up } else { plan.stroke.down };
                    let transit_ms = self.machine.transit_ms(plan.stroke, to);
                    self.board.send(self.lift_command(height, to), transit_ms)?;
                    (self.pen, lifting_ms) = (to, transit_ms.saturating_sub(wait_ms));
                }
                Step::Wait { ms } => {
                    let mut left_ms = ms.saturating_sub(std::mem::take(&mut lifting_ms));
                    while let ms @ 1.. = left_ms.min(MAX_DWELL_MS) {
                        self.heed(stop)?;
                        self.board.send(Command::Dwell { ms }, ms)?;
                        left_ms -= ms;
                    }
                }
            }
        }
        self.heed(stop)
    }

    fn heed(&mut self, stop: Option<&Stop>) -> Outcome {
        stop.filter(|_| self.pen == Pen::Up).map_or(Ok(()), |stop| self.board.follow(stop))
    }

    /// The board's Y runs from the home corner toward the negative.
    fn on_board(&self, point: Point<Bed>) -> [f64; 2] {
        let [x, y] = self.machine.axes.steps_at(point);
        [x, -y].map(|steps| f64::from(steps) / STEPS_PER_UNIT)
    }

    fn stand_at(&mut self, [x, y]: [f64; 2]) {
        self.position = self.machine.axes.point_at([x, -y].map(|units| units * STEPS_PER_UNIT));
    }

    fn lift_command(&self, height: f64, to: Pen) -> Command {
        let z = height - self.parking_height();
        Command::Lift { z, mm_s: self.stepper.speed_at(self.machine.pace.lift_speed(to)) }
    }

    fn raise_to(&mut self, height: f64) -> Outcome {
        gate::check_stroke(self.machine.stroke, &self.machine)?;
        let transit_ms = self.machine.transit_ms(self.machine.stroke, Pen::Up);
        self.board.send(self.lift_command(height, Pen::Up), transit_ms)?;
        self.pen = Pen::Up;
        self.board.settle()
    }

    /// The height that is Z = 0. A boot takes the lift's place for zero, so parked anywhere else it
    /// would creep from run to run.
    fn parking_height(&self) -> f64 {
        if self.machine.reverse_pen { 0.0 } else { self.machine.stroke.up }
    }
}

impl Driver for GrblDriver {
    fn machine(&self) -> &Machine {
        &self.machine
    }

    fn refit(&mut self, machine: Machine) {
        self.machine = machine;
    }

    fn set_witness(&mut self, witness: Witness) {
        self.witness = witness;
    }

    fn now(&self) -> Duration {
        self.board.now()
    }

    fn start(&mut self) -> Outcome {
        self.board.zero()?;
        self.position = Point::HOME;
        self.raise_to(self.machine.stroke.up)
    }

    fn run(&mut self, plan: &Plan, stop: &Stop) -> Outcome {
        self.execute(plan, Some(stop))?;
        self.watch_at_rest(stop)
    }

    fn watch_at_rest(&mut self, stop: &Stop) -> Outcome {
        self.board.settle()?;
        self.board.follow(stop)
    }

    fn set_pen(&mut self, to: Pen, stop: &Stop) -> Outcome {
        self.board.zero()?;
        if to == Pen::Up {
            return self.raise_to(self.parking_height());
        }
        self.execute(&Plan::setting_pen(&self.machine, to), Some(stop))?;
        self.board.settle()
    }

    fn release(&mut self) -> Outcome {
        self.board.send(Command::Sleep, 0)
    }

    fn go_home(&mut self) -> Outcome<Plan> {
        if let Some(short) = self.board.halt()? {
            self.stand_at(short);
        }
        self.execute(&Plan::setting_pen(&self.machine, Pen::Up), None)?;
        // The board holds any move to its own limits, and a stop should be prompt.
        let brisk = Machine { pace: Pace::Fast, ..self.machine.clone() };
        let way_home = Plan::travelling(&brisk, self.position, Point::HOME);
        self.execute(&way_home, None)?;
        self.raise_to(self.parking_height())?;
        self.release()?;
        Ok(way_home)
    }

    fn lift_after_fault(&mut self) -> bool {
        let raise = self.lift_command(self.parking_height(), Pen::Up);
        let transit_ms = self.machine.transit_ms(self.machine.stroke, Pen::Up);
        let mut lift = || {
            self.board.recover()?;
            self.board.send(raise, transit_ms)?;
            self.board.send(Command::Dwell { ms: 0 }, 0)
        };
        let lifted = lift().is_ok();
        if !lifted {
            self.board.send_blindly(raise);
        }
        lifted
    }

    fn relocate(&mut self) -> bool {
        self.board.locate().map(|at| self.stand_at(at)).is_some()
    }
}
