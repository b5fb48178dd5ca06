//! The EiBotBoard, firmware 2.5 to 3.x. `firmware-notes/ebb.md` gives the facts behind this code.

mod command;
mod driver;
mod link;
mod live;
pub(super) mod reply;

use std::io::Write;
use std::time::Duration;

use command::Command;
pub use driver::EbbDriver;
pub use live::LiveBoard;

use super::PlotterError;
use super::transcript::Transcript;
use crate::motion::MotorSteps;

/// Just under the board's 25,000, so that no slice can round up past it.
pub const MAX_STEPS_PER_S: f64 = 24_900.0;

/// Where the driver's commands go. The provided methods suit a board that cannot be asked anything.
pub trait Board: Send {
    /// Sends one command, and returns when the board has accepted it.
    fn send(&mut self, command: Command) -> Result<(), PlotterError>;

    fn now(&self) -> Duration;

    /// Whether the board is known to have `SR`, the servo's power timeout.
    fn has_servo_timeout(&self) -> bool {
        false
    }

    /// Waits for rest, and counts steps and button presses from here on.
    fn zero(&mut self) -> Result<(), PlotterError> {
        Ok(())
    }

    /// Looks for faults, quickly enough to be done between two slices of a move.
    fn watch(&mut self) -> Result<(), PlotterError> {
        Ok(())
    }

    /// Waits for rest, and makes sure that every step was made, and made with power.
    fn settle(&mut self) -> Result<(), PlotterError> {
        Ok(())
    }

    /// Whether the pause button has been seen pressed.
    fn button_pressed(&self) -> bool {
        false
    }

    /// Gets back in step with the board's replies after a fault.
    fn resynchronise(&mut self) -> Result<(), PlotterError> {
        Ok(())
    }

    /// After a fault, waits for rest and gives the position if the board and the host agree on it.
    fn locate(&mut self) -> Option<MotorSteps> {
        None
    }

    /// Sends commands to a board that may be listening even though it does not answer.
    fn send_blindly(&mut self, _commands: &[Command]) {}
}

impl<W: Write + Send> Board for Transcript<W> {
    fn send(&mut self, command: Command) -> Result<(), PlotterError> {
        // The board needs the CR, and ignores the LF that a reader needs.
        self.print(command, "\r\n", command.queued_ms().unwrap_or(0))
    }

    fn now(&self) -> Duration {
        self.queued
    }
}
