//! One line at a time over a port, each with a deadline.

use std::time::Duration;

use super::reply::{Reply, Status};
use crate::plotter::driver::Outcome;
use crate::plotter::wire::{TRIES, Wire, is_noisy};
use crate::plotter::{PlotterError, Port};

/// Longer than a boot, so that a restart is known by its banner and not taken for silence.
const REPLY_TIMEOUT: Duration = Duration::from_millis(2500);
const GLANCE: Duration = Duration::from_millis(1);
const RESET_TIME: Duration = Duration::from_millis(200);
/// The answer to `$B`, with noise for its endings.
const LONGEST_DATA: usize = 4;
const RESET: &str = "\x18";

pub struct Link {
    wire: Wire,
    /// When the board should be done with what it was sent.
    busy_until: Duration,
}

impl Link {
    pub fn new(port: Box<dyn Port>) -> Self {
        Self { wire: Wire::new(port), busy_until: Duration::ZERO }
    }

    pub fn now(&self) -> Duration {
        self.wire.now()
    }

    /// The latest time by which all must be done. A board's own limits may well halve its speed.
    pub fn deadline(&self) -> Duration {
        self.now() + 4 * self.busy_until.saturating_sub(self.now()) + REPLY_TIMEOUT
    }

    /// Gives the banner. Opening the port reboots the board, which loses whatever is sent before.
    pub fn greet(&mut self) -> Outcome<String> {
        match self.banner() {
            Err(PlotterError::Silent(_) | PlotterError::WrongBoard { .. }) => self.reset(),
            result => result,
        }
    }

    /// Drops every queued move and mode. A board that is at rest keeps its position.
    pub fn reset(&mut self) -> Outcome<String> {
        self.wire.discard_input()?;
        self.wire.write(RESET, "")?;
        self.busy_until = Duration::ZERO;
        self.banner()
    }

    /// Sends a line that will take `ms`. Gives the data that came before its `ok`, if any did.
    pub fn order(&mut self, text: &str, ms: u32) -> Outcome<Option<String>> {
        // A board that has restarted would make the move from the wrong zero.
        self.listen(GLANCE)?;
        self.wire.write(text, "\n")?;
        self.busy_until = self.busy_until.max(self.now()) + Duration::from_millis(ms.into());
        let (deadline, mut data) = (self.deadline(), None);
        loop {
            match self.next(text, deadline)? {
                (Reply::Ok, _) => return Ok(data),
                (Reply::Error, reply) => {
                    return Err(PlotterError::Refused { command: text.into(), reply });
                }
                (Reply::Other, line) if text.starts_with('$') => data = Some(line),
                (Reply::Other, reply) => {
                    return Err(PlotterError::Garbled { command: text.into(), reply });
                }
                _ => {}
            }
        }
    }

    pub fn status(&mut self) -> Outcome<Status> {
        self.wire.write("?", "")?;
        let (deadline, mut tries) = (self.now() + REPLY_TIMEOUT, 1);
        loop {
            match self.next("?", deadline)? {
                (Reply::Status(status), _) => return Ok(status),
                (Reply::Other, reply) if is_noisy(&reply) && tries < TRIES => {
                    tries += 1;
                    self.wire.write("?", "")?;
                }
                (Reply::Other, reply) => {
                    return Err(PlotterError::Garbled { command: "?".into(), reply });
                }
                _ => {}
            }
        }
    }

    /// Has the board brake. It acts at once, and does not answer.
    pub fn hold(&mut self) -> Outcome {
        self.wire.write("!", "")
    }

    /// Sends a line and awaits no reply. The reset before it ends any hold, and drops any move.
    pub fn write_unheard(&mut self, text: &str) -> Outcome {
        self.wire.write(RESET, "")?;
        self.wire.receive(RESET_TIME)?;
        self.wire.write(text, "\n")
    }

    /// Lets time pass, and reports a restart or an alarm.
    pub fn listen(&mut self, time: Duration) -> Outcome {
        let deadline = self.now() + time;
        while let Some(line) = self.wire.next_line(deadline)? {
            check(&Reply::parse(&line), &line)?;
        }
        Ok(())
    }

    pub fn discard_input(&mut self) -> Outcome {
        self.wire.discard_input()
    }

    fn next(&mut self, request: &str, deadline: Duration) -> Outcome<(Reply, String)> {
        let line = self.wire.next_line(deadline)?.ok_or(PlotterError::Silent(request.into()))?;
        let reply = Reply::parse(&line);
        check(&reply, &line).map(|()| (reply, line.replace(char::is_control, "")))
    }

    fn banner(&mut self) -> Outcome<String> {
        let (deadline, mut heard) = (self.now() + REPLY_TIMEOUT, None);
        while let Some(line) = self.wire.next_line(deadline)? {
            if Reply::parse(&line) == Reply::Banner {
                self.wire.discard_input()?;
                return Ok(line.replace(char::is_control, ""));
            }
            heard = Some(line);
        }
        Err(heard.map_or(PlotterError::Silent("a reset".into()), |said| PlotterError::WrongBoard {
            expected: "a Grbl",
            said,
        }))
    }
}

fn check(reply: &Reply, line: &str) -> Outcome {
    match reply {
        Reply::Banner => Err(PlotterError::Restarted),
        // Noise has spoilt something that is no report, and so may be a banner or an alarm.
        Reply::Other
            if is_noisy(line) && line.chars().count() > LONGEST_DATA && !line.contains('|') =>
        {
            Err(PlotterError::Restarted)
        }
        Reply::Alarm => Err(PlotterError::Alarm(line.replace(char::is_control, ""))),
        _ => Ok(()),
    }
}
