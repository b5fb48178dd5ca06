//! One request at a time over a port, each with a deadline.

use std::time::Duration;

use super::command::{Command, Query};
use super::reply::{self, Version};
use crate::plotter::wire::{TRIES, Wire, is_noisy};
use crate::plotter::{PlotterError, Port};

/// How long the board may take to answer, on top of the time that its queue needs.
const REPLY_TIMEOUT: Duration = Duration::from_secs(2);
const GREETING_TIMEOUT: Duration = Duration::from_secs(1);
const GREETINGS: usize = 3;
/// The board answers a question within a few milliseconds, once its queue has taken the last move.
const CATCH_UP_TIMEOUT: Duration = Duration::from_millis(100);
/// `OK` with both its endings damaged. The shortest error is far longer.
const LONGEST_NOISY_OK: usize = 5;

pub struct Link {
    wire: Wire,
    /// The durations of the last two queued commands: one may be running, and one waiting.
    backlog_ms: [u32; 2],
    /// The answers to the last question that noise spoilt, after each of which it was asked again.
    pub spoilt: Vec<String>,
}

impl Link {
    pub fn new(port: Box<dyn Port>) -> Self {
        Self { wire: Wire::new(port), backlog_ms: [0; 2], spoilt: Vec::new() }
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
                if let Some(version) = Version::parse(&line).filter(|_| !is_noisy(&line)) {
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
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T, PlotterError> {
        let name = query.name();
        self.spoilt.clear();
        let mut line = self.request(name)?;
        for _ in 1..TRIES {
            if is_noisy(&line) {
                self.spoilt.push(line);
                self.catch_up(name)?;
                line = self.request(name)?;
            }
        }
        let (data, ok_follows) = reply::data(&line, name);
        let value = parse(data).ok_or_else(|| garbled(name, &line))?;
        if ok_follows {
            self.expect_acknowledgement(name)?;
        }
        Ok(value)
    }

    fn request(&mut self, text: &str) -> Result<String, PlotterError> {
        self.write(text)?;
        self.expect_line(text)
    }

    /// Gets back in step after a reply to `request` was damaged, by reading up to the answer to a
    /// `V`. Waiting for silence would leave the motors without a move.
    fn catch_up(&mut self, request: &str) -> Result<(), PlotterError> {
        for _ in 0..TRIES {
            self.write("V")?;
            let deadline = self.now() + self.backlog() + CATCH_UP_TIMEOUT;
            while let Some(line) = self.wire.next_line(deadline)? {
                if Version::parse(&line).is_some() && !is_noisy(&line) {
                    return Ok(());
                }
                refuse_errors(request, line)?;
            }
        }
        Err(garbled(request, "noise"))
    }

    /// Lets time pass on the port's clock.
    pub fn wait(&mut self, time: Duration) -> Result<(), PlotterError> {
        let deadline = self.now() + time;
        while let Some(left) = deadline.checked_sub(self.now()).filter(|left| !left.is_zero()) {
            self.wire.receive(left)?;
        }
        Ok(())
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
        match line {
            _ if reply::is_acknowledgement(&line, name) => Ok(()),
            _ if is_noisy(&line) && line.chars().count() <= LONGEST_NOISY_OK => {
                self.catch_up(request)
            }
            _ => Err(garbled(request, &line)),
        }
    }

    /// Passes over the answer to a `V` that was asked twice.
    fn expect_line(&mut self, request: &str) -> Result<String, PlotterError> {
        let deadline = self.now() + self.backlog() + REPLY_TIMEOUT;
        loop {
            let line =
                self.wire.next_line(deadline)?.ok_or(PlotterError::Silent(request.into()))?;
            if Version::parse(&line).is_none() {
                return refuse_errors(request, line);
            }
        }
    }
}

fn refuse_errors(request: &str, line: String) -> Result<String, PlotterError> {
    if reply::is_error(&line) {
        Err(PlotterError::Refused {
            command: request.into(),
            reply: line.replace(char::is_control, ""),
        })
    } else {
        Ok(line)
    }
}

fn garbled(request: &str, line: &str) -> PlotterError {
    PlotterError::Garbled { command: request.into(), reply: line.into() }
}
