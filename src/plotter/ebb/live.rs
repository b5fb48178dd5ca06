//! A board that answers. It acknowledges moves that it never makes, so it is checked as it works.

use std::time::Duration;

use super::Board;
use super::command::{Command, Query, Setting};
use super::link::Link;
use super::reply::{self, Status, Version};
use crate::motion::MotorSteps;
use crate::plotter::wire::warn_of_a_lost_press;
use crate::plotter::{PlotterError, Port};

const OLDEST_FIRMWARE: Version = Version(2, 5, 0);
/// Readings of the motor supply, which is about 300 at 9 V. Under load it may sag, but not this far.
const POWERED: i32 = 250;
const POWER_LOST: u16 = 135;
const POLL_INTERVAL: Duration = Duration::from_millis(4);
/// How long past its backlog a board may go on moving.
const REST_TIMEOUT: Duration = Duration::from_secs(5);
/// A count that is off by less than this, about 0.1 mm, is no reason to stop a game.
const STEP_TOLERANCE: u32 = 10;

pub struct LiveBoard {
    link: Link,
    firmware: Version,
    senses_power: bool,
    button_pressed: bool,
    /// The positions after the last few moves, newest last. The carriage is somewhere among them.
    trail: [MotorSteps; 4],
    /// Where the last move was to end, whether or not it was acknowledged.
    attempted: MotorSteps,
    /// When a board in motion will have used up what it was sent.
    runs_dry_at: Option<Duration>,
    has_starved: bool,
    watches: u64,
}

impl LiveBoard {
    /// Identifies the board, and undoes what other software left.
    pub fn connect(port: Box<dyn Port>, senses_power: bool) -> Result<Self, PlotterError> {
        let mut link = Link::new(port);
        let firmware = link.greet()?;
        tracing::info!("found an EiBotBoard with firmware {firmware}");
        if firmware < OLDEST_FIRMWARE {
            return Err(PlotterError::OldFirmware(firmware.to_string()));
        }
        let mut board = Self {
            link,
            firmware,
            senses_power,
            button_pressed: false,
            trail: [[0, 0]; 4],
            attempted: [0, 0],
            runs_dry_at: None,
            has_starved: false,
            watches: 0,
        };
        board.restore_defaults()?;
        Ok(board)
    }

    pub fn firmware(&self) -> String {
        format!("EiBotBoard {}", self.firmware)
    }

    /// Checks the motor supply, unless the board cannot sense it.
    pub fn check_supply(&mut self) -> Option<Result<(), PlotterError>> {
        self.senses_power.then(|| self.check_power(POWERED, PlotterError::NoPower))
    }

    pub fn release(&mut self) -> Result<(), PlotterError> {
        self.link.order(Command::Motors { on: false })
    }

    fn restore_defaults(&mut self) -> Result<(), PlotterError> {
        self.link.order(Command::Configure(Setting::Acknowledge, 1))?;
        self.wait_for_rest()?;
        if self.firmware < Version(3, 0, 0) {
            return Ok(());
        }
        for (setting, value) in [
            (Setting::FutureSyntax, 0),
            (Setting::QueueDepth, 1),
            (Setting::AutoEnable, 1),
            (Setting::LimitSwitches, 0),
            (Setting::MotorTimeout, 0),
            (Setting::PowerThreshold, if self.senses_power { POWER_LOST } else { 0 }),
        ] {
            match self.link.order(Command::Configure(setting, value)) {
                // A firmware that lacks a setting cannot have been left with it changed.
                Err(PlotterError::Refused { .. }) => self.link.discard_input()?,
                result => result?,
            }
        }
        Ok(())
    }

    fn status(&mut self) -> Result<Status, PlotterError> {
        let firmware = self.firmware;
        let status = if firmware >= Version(2, 6, 2) {
            let status = self.link.ask(Query::Status, |data| Status::parse(data, firmware))?;
            // The first of the two digits has every latch.
            let earlier = self
                .salvage(2)
                .into_iter()
                .filter_map(|it| Status::parse(&format!("{it}0"), firmware));
            earlier.fold(status, Status::with_latches_of)
        } else {
            Status {
                busy: self.link.ask(Query::Motion, reply::numbers)? != [0; 4],
                button: self.link.ask(Query::Button, reply::numbers)? != [0]
                    || self.salvage(1).contains(&'1'),
                ..Status::default()
            }
        };
        self.button_pressed |= status.button;
        Ok(status)
    }

    /// Reading a latch clears it, so the first digit of each spoilt answer counts if it survived.
    fn salvage(&self, digits: usize) -> Vec<char> {
        let first_digit = |line: &String| {
            let survivors: Vec<_> = line.chars().filter(char::is_ascii_hexdigit).collect();
            let is_first =
                survivors.len() == digits || line.starts_with(|it: char| it.is_ascii_hexdigit());
            let first = survivors.first().copied().filter(|_| is_first);
            if first.is_none() {
                warn_of_a_lost_press();
            }
            first
        };
        self.link.spoilt.iter().filter_map(first_digit).collect()
    }

    /// Gives the faults that the board latched meanwhile.
    fn wait_for_rest(&mut self) -> Result<Status, PlotterError> {
        self.runs_dry_at = None;
        let deadline = self.link.now() + self.link.backlog() + REST_TIMEOUT;
        let mut latched = Status::default();
        loop {
            let status = self.status()?;
            latched = latched.with_latches_of(status);
            if !status.busy {
                return Ok(latched);
            } else if self.link.now() > deadline {
                return Err(PlotterError::StillMoving);
            }
            self.link.wait(POLL_INTERVAL)?;
        }
    }

    fn check_power(&mut self, least: i32, fault: PlotterError) -> Result<(), PlotterError> {
        if !self.senses_power {
            return Ok(());
        }
        let [_, supply] = self.link.ask(Query::Power, reply::numbers)?;
        if supply >= least { Ok(()) } else { Err(fault) }
    }

    fn check_power_held(&mut self) -> Result<(), PlotterError> {
        self.check_power(POWER_LOST.into(), PlotterError::PowerLost)
    }

    fn check_steps(&mut self) -> Result<(), PlotterError> {
        let counted = self.link.ask(Query::Steps, reply::numbers)?;
        if lies_among(counted, &self.trail) { Ok(()) } else { Err(PlotterError::Restarted) }
    }

    fn rest_at(&mut self, position: MotorSteps) {
        self.trail.fill(position);
        self.attempted = position;
    }

    fn warn_if_starved(&mut self) {
        if !self.has_starved && self.runs_dry_at.is_some_and(|time| self.link.now() > time) {
            self.has_starved = true;
            tracing::warn!(
                "this computer fell behind the plotter, which stopped dead in mid-move; if taps \
                 start to miss, close other programs or use --pace gentle"
            );
        }
    }
}

fn check_latches(status: Status) -> Result<(), PlotterError> {
    match status {
        Status { power_dipped: true, .. } => Err(PlotterError::PowerLost),
        Status { limit_switch: true, .. } => Err(PlotterError::LimitSwitch),
        _ => Ok(()),
    }
}

fn lies_among(counted: MotorSteps, positions: &[MotorSteps]) -> bool {
    (0..2).all(|motor| {
        let counts = || positions.iter().map(|position| position[motor]);
        let (least, most) = (counts().min().unwrap_or(0), counts().max().unwrap_or(0));
        counted[motor].abs_diff(counted[motor].clamp(least, most)) <= STEP_TOLERANCE
    })
}

impl Board for LiveBoard {
    fn send(&mut self, command: Command) -> Result<(), PlotterError> {
        let Command::Move { ms, steps } = command else { return self.link.order(command) };
        let was_moving = self.trail[2] != self.trail[3];
        if was_moving && steps != [0, 0] {
            self.warn_if_starved();
        }
        self.attempted = [0, 1].map(|motor| self.trail[3][motor] + steps[motor]);
        // Reckoned before the wait for the reply, which is where a stall is likeliest.
        self.runs_dry_at =
            Some(self.link.now() + self.link.backlog() + Duration::from_millis(ms.into()));
        self.link.order(command)?;
        self.trail.rotate_left(1);
        self.trail[3] = self.attempted;
        Ok(())
    }

    fn now(&self) -> Duration {
        self.link.now()
    }

    fn has_servo_timeout(&self) -> bool {
        self.firmware >= Version(2, 6, 0)
    }

    fn zero(&mut self) -> Result<(), PlotterError> {
        self.wait_for_rest()?;
        self.link.order(Command::ClearSteps)?;
        self.rest_at([0, 0]);
        self.button_pressed = false;
        Ok(())
    }

    fn watch(&mut self) -> Result<(), PlotterError> {
        check_latches(self.status()?)?;
        // They take turns, since each question delays the next slice.
        self.watches += 1;
        if self.watches.is_multiple_of(2) { self.check_steps() } else { self.check_power_held() }
    }

    fn settle(&mut self) -> Result<(), PlotterError> {
        check_latches(self.wait_for_rest()?)?;
        self.rest_at(self.attempted);
        self.check_steps()?;
        self.check_power_held()
    }

    fn button_pressed(&self) -> bool {
        self.button_pressed
    }

    fn resynchronise(&mut self) -> Result<(), PlotterError> {
        self.runs_dry_at = None;
        self.link.greet().map(drop)
    }

    fn locate(&mut self) -> Option<MotorSteps> {
        self.wait_for_rest().and_then(check_latches).ok()?;
        let counted = self.link.ask(Query::Steps, reply::numbers).ok()?;
        let position =
            [self.trail[3], self.attempted].into_iter().find(|&at| lies_among(counted, &[at]))?;
        self.rest_at(position);
        self.check_power_held().ok()?;
        Some(position)
    }

    fn send_blindly(&mut self, commands: &[Command]) {
        // The wait lets the bytes leave before the port is closed.
        let send = |command: &Command| {
            self.link.write(&command.to_string())?;
            self.link.wait(POLL_INTERVAL)
        };
        commands.iter().try_for_each(send).ok();
    }
}
