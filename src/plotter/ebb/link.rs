//! One request at a time over a port, each with a deadline.

use std::time::Duration;

use super::command::{Command, Query};
use super::reply::{self, Version};
use crate::plotter::wire::Wire;
use crate::plotter::{PlotterError, Port};

/// How long the board may take to answer, on top of the time that its queue needs.
const REPLY_TIMEOUT: Duration = Duration::from_secs(2);
const GREETING_TIMEOUT: Duration = Duration::from_secs(1);
const GREETINGS: usize = 3;

pub struct Link {
    wire: Wire,
    /// The durations of the last two queued commands: one may be running, and one waiting.
    backlog_ms: [u32; 2],
}

impl Link {
    pub fn new(port: Box<dyn Port>) -> Self {
        Self { wire: Wire::new(port), backlog_ms: [0; 2] }
    }

    pub fn now(&self) -> Duration {
        self.wire.now()
    }

    /// The most work that the board can still have in hand.
    pub fn backlog(&self) -> Duration {
        Duration::from_millis(self.backlog_ms.iter().copied().map(u64::from).sum())
    }

    /// Asks for the version until it comes, and so gets in step with the replies.
    ///
    /// Another program may have left half a line. `V` spoils that, where a bare CR would run it.
    pub fn greet(&mut self) -> Result<Version, PlotterError> {
        let mut heard = None;
        for _ in 0..GREETINGS {
            self.discard_input()?;
            self.write("V")?;
            let deadline = self.now() + GREETING_TIMEOUT;
            while let Some(line) = self.wire.next_line(deadline)? {
                if let Some(version) = Version::parse(&line) {
                    self.discard_input()?;
                    return Ok(version);
                }
                if reply::is_error(heard.insert(line)) {
                    break;
                }
            }
        }
        Err(heard.map_or(PlotterError::Silent("V".into()), |said| PlotterError::WrongBoard {
            expected: "an EiBotBoard",
            said,
        }))
    }

    pub fn order(&mut self, command: Command) -> Result<(), PlotterError> {
        let text = command.to_string();
        self.write(&text)?;
        self.expect_acknowledgement(&text)?;
        if let Some(ms) = command.queued_ms() {
            self.backlog_ms = [self.backlog_ms[1], ms];
        }
        Ok(())
    }

    pub fn ask<T>(
        &mut self,
        query: Query,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, PlotterError> {
        let name = query.name();
        self.write(name)?;
        let line = self.expect_line(name)?;
        let (data, ok_follows) = reply::data(&line, name);
        let value = parse(data).ok_or_else(|| garbled(name, &line))?;
        if ok_follows {
            self.expect_acknowledgement(name)?;
        }
        Ok(value)
    }

    /// Lets time pass on the port's clock.
    pub fn wait(&mut self, time: Duration) -> Result<(), PlotterError> {
        self.wire.receive(time).map(drop)
    }

    pub fn write(&mut self, text: &str) -> Result<(), PlotterError> {
        self.wire.write(text, "\r")
    }

    pub fn discard_input(&mut self) -> Result<(), PlotterError> {
        self.wire.discard_input()
    }

    fn expect_acknowledgement(&mut self, request: &str) -> Result<(), PlotterError> {
        let line = self.expect_line(request)?;
        let name = request.split(',').next().unwrap_or(request);
        if reply::is_acknowledgement(&line, name) { Ok(()) } else { Err(garbled(request, &line)) }
    }

    fn expect_line(&mut self, request: &str) -> Result<String, PlotterError> {
        match self.wire.next_line(self.now() + self.backlog() + REPLY_TIMEOUT)? {
            None => Err(PlotterError::Silent(request.into())),
            Some(line) if reply::is_error(&line) => Err(PlotterError::Refused {
                command: request.into(),
                reply: line.replace(char::is_control, ""),
            }),
            Some(line) => Ok(line),
        }
    }
}

fn garbled(request: &str, line: &str) -> PlotterError {
    PlotterError::Garbled { command: request.into(), reply: line.into() }
}
