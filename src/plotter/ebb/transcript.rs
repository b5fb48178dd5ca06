use std::io::Write;
use std::time::Duration;

use super::{Board, Command};
use crate::plotter::PlotterError;

/// The board of a dry run: it prints each command, and adds up the time that they would take.
pub struct Transcript<W> {
    output: W,
    queued: Duration,
}

impl<W> Transcript<W> {
    pub fn new(output: W) -> Self {
        Self { output, queued: Duration::ZERO }
    }
}

impl<W: Write + Send> Board for Transcript<W> {
    fn send(&mut self, command: Command) -> Result<(), PlotterError> {
        self.queued += Duration::from_millis(command.queued_ms().unwrap_or(0).into());
        // The board needs the CR, and ignores the LF that a reader needs.
        (self.output.write_all(format!("{command}\r\n").as_bytes()))
            .map_err(|error| PlotterError::Output(error.kind()))
    }

    fn now(&self) -> Duration {
        self.queued
    }
}
