use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

use super::PlotterError;

/// The board of a dry run: it prints each command, and adds up the time that they would take.
pub struct Transcript<W> {
    output: W,
    pub queued: Duration,
}

impl<W: Write> Transcript<W> {
    pub fn new(output: W) -> Self {
        Self { output, queued: Duration::ZERO }
    }

    pub fn print(
        &mut self,
        command: impl Display,
        ending: &str,
        ms: u32,
    ) -> Result<(), PlotterError> {
        self.queued += Duration::from_millis(ms.into());
        (self.output.write_all(format!("{command}{ending}").as_bytes()))
            .map_err(|error| PlotterError::Output(error.kind()))
    }
}
