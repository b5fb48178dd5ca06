//! What every kind of board's driver does.

use std::time::Duration;

use super::PlotterError;
use crate::motion::{Machine, Pen, Plan};
use crate::{Stop, StopReason};

pub type Outcome<T = ()> = Result<T, PlotterError>;

/// Is shown each plan that has passed the gate, as it begins. It must not keep the driver waiting.
pub type Witness = Box<dyn FnMut(&Plan) + Send>;

/// Turns plans into commands once the gate has passed them, and brings the machine to safety
/// whatever happens.
pub trait Driver: Send {
    fn machine(&self) -> &Machine;

    /// Takes other settings for the same board. The carriage must be parked.
    fn refit(&mut self, machine: Machine);

    fn set_witness(&mut self, witness: Witness);

    fn now(&self) -> Duration;

    /// Raises the stylus, and holds the carriage. Where it stands is home.
    fn start(&mut self) -> Outcome;

    /// Carries out `plan`, whose heights stand from then on. A stop ends it early, but never in
    /// mid-tap: cut short, that might or might not type a letter.
    fn run(&mut self, plan: &Plan, stop: &Stop) -> Outcome;

    /// Waits for rest, then reports any fault, press of the button or request to stop.
    fn watch_at_rest(&mut self, stop: &Stop) -> Outcome;

    /// Moves the lift alone. A stop leaves it up.
    fn set_pen(&mut self, to: Pen, stop: &Stop) -> Outcome;

    /// Switches the motors off.
    fn release(&mut self) -> Outcome;

    /// Lifts, goes home and switches the motors off. Gives the plan of the way home.
    fn go_home(&mut self) -> Outcome<Plan>;

    /// Gives whether the board confirmed the raise.
    fn lift_after_fault(&mut self) -> bool;

    /// After a fault, gives whether the board and the host still agree on the position.
    fn relocate(&mut self) -> bool;

    /// Ends a job with this `outcome`: lifts, and goes home if the position is still known.
    /// Gives the plan of the way home, or the job's error.
    fn park(&mut self, outcome: Outcome) -> Outcome<Plan> {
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
            self.release().ok();
        }
        Err(PlotterError::PositionLost { cause: Box::new(fault), lifted })
    }
}

/// Turns a press of the button into a request to stop, and any such request into an error.
pub fn heed(button_pressed: bool, stop: &Stop) -> Outcome {
    if button_pressed {
        stop.request(StopReason::Button);
    }
    stop.reason().map_or(Ok(()), |reason| Err(PlotterError::Stopped(reason)))
}
