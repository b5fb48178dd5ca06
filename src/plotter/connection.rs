//! Opens a port, and gives its board the right driver.

use std::io::Write;

use super::driver::{Driver, Outcome};
use super::ebb::{self, EbbDriver};
use super::grbl::{self, GrblDriver};
use super::transcript::Transcript;
use super::{Plotter, PlotterError, Port, SerialPort, discovery};
use crate::Stop;
use crate::motion::{Lift, Machine, Pen, Plan, Protocol};

/// A board that has been identified and found ready. Nothing has moved yet.
pub struct Connection {
    pub(super) driver: Box<dyn Driver>,
}

impl Connection {
    /// Opens the serial port at `path`, or else that of the one plotter on USB.
    pub fn open(path: Option<&str>, machine: Machine) -> Result<Self, PlotterError> {
        let port = match path {
            Some(path) => path.to_owned(),
            None => discovery::choose(None, Some(machine.protocol()))?.0,
        };
        Self::to(
            Device::open(&port, machine.protocol(), path.is_none(), machine.senses_power)?,
            machine,
        )
    }

    /// Connects through any port, such as the simulator's.
    pub fn over(port: impl Port + 'static, machine: Machine) -> Result<Self, PlotterError> {
        Self::to(Device::greet(Box::new(port), machine.protocol(), machine.senses_power)?, machine)
    }

    /// Writes the commands to `output` in place of a board, one a line.
    pub fn dry_run(output: impl Write + Send + 'static, machine: Machine) -> Self {
        let board = Box::new(Transcript::new(output));
        let driver: Box<dyn Driver> = match machine.lift.clone() {
            Lift::Ebb(servo) => Box::new(EbbDriver::new(board, machine, servo)),
            Lift::Grbl(stepper) => Box::new(GrblDriver::new(board, machine, stepper)),
        };
        Self { driver }
    }

    /// Raises the stylus and holds the carriage. Where it stands is taken to be home.
    pub fn start(self, stop: &Stop) -> Result<Plotter, PlotterError> {
        tracing::debug!("driving {:?}", self.machine());
        Plotter::start(self.driver, super::handle::WATCH_INTERVAL, stop)
    }

    /// The watch on a resting plotter goes by the real clock, so with it no run could be repeated.
    #[cfg(test)]
    pub(crate) fn start_unwatched(self, stop: &Stop) -> Result<Plotter, PlotterError> {
        Plotter::start(self.driver, std::time::Duration::MAX, stop)
    }

    pub(crate) fn machine(&self) -> &Machine {
        self.driver.machine()
    }

    /// Shows `witness` each plan as it begins, on the driver's thread.
    pub(crate) fn witnessed_by(mut self, witness: impl FnMut(&Plan) + Send + 'static) -> Self {
        self.driver.set_witness(Box::new(witness));
        self
    }

    /// Raises the stylus and frees the motors, whatever state the last program left them in.
    pub(crate) fn make_ready_to_park(&mut self, stop: &Stop) -> Outcome {
        self.set_pen(Pen::Up, stop)?;
        self.release()
    }

    /// Takes other settings for the same board.
    pub(crate) fn refit(&mut self, machine: Machine) {
        self.driver.refit(machine);
    }

    /// Switches the motors off, so that the carriage can be pushed.
    pub(crate) fn release(&mut self) -> Outcome {
        self.driver.release()
    }

    /// Moves the lift alone, and leaves it there.
    pub(crate) fn set_pen(&mut self, to: Pen, stop: &Stop) -> Outcome {
        self.driver.set_pen(to, stop)
    }

    fn to(mut board: Device, machine: Machine) -> Outcome<Self> {
        board.check_supply().transpose()?;
        let driver: Box<dyn Driver> = match (board, machine.lift.clone()) {
            (Device::Ebb(board), Lift::Ebb(servo)) => {
                Box::new(EbbDriver::new(board, machine, servo))
            }
            (Device::Grbl(board), Lift::Grbl(stepper)) => {
                Box::new(GrblDriver::new(board, machine, stepper))
            }
            _ => unreachable!("the board was greeted in the machine's protocol"),
        };
        Ok(Self { driver })
    }
}

/// A board that has said what it is. What machine it is in may be unknown.
pub enum Device {
    Ebb(Box<ebb::LiveBoard>),
    Grbl(Box<grbl::LiveBoard>),
}

impl Device {
    /// A port that `was_found` by its USB id must prove to be a plotter's.
    fn open(path: &str, protocol: Protocol, was_found: bool, senses_power: bool) -> Outcome<Self> {
        tracing::info!("opening {path}");
        let board = Self::greet(Box::new(SerialPort::open(path)?), protocol, senses_power)?;
        match &board {
            // Its USB chip is in many a laser cutter and router, which run Grbl too.
            Self::Grbl(grbl) if was_found && !grbl.firmware().contains("DrawCore") => {
                Err(PlotterError::WrongBoard { expected: "a DrawCore", said: board.firmware() })
            }
            _ => Ok(board),
        }
    }

    /// Opens a board of either protocol, trying `likeliest` first.
    pub fn identify(
        path: &str,
        likeliest: Protocol,
        was_found: bool,
        senses_power: bool,
    ) -> Outcome<Self> {
        let other = if likeliest == Protocol::Ebb { Protocol::Grbl } else { Protocol::Ebb };
        Self::open(path, likeliest, was_found, senses_power).or_else(|error| match error {
            PlotterError::Silent(_) | PlotterError::WrongBoard { .. } if !was_found => {
                Self::open(path, other, was_found, senses_power).map_err(|_| error)
            }
            _ => Err(error),
        })
    }

    pub fn greet(port: Box<dyn Port>, protocol: Protocol, senses_power: bool) -> Outcome<Self> {
        Ok(match protocol {
            Protocol::Ebb => Self::Ebb(Box::new(ebb::LiveBoard::connect(port, senses_power)?)),
            Protocol::Grbl => Self::Grbl(Box::new(grbl::LiveBoard::connect(port)?)),
        })
    }

    pub fn protocol(&self) -> Protocol {
        match self {
            Self::Ebb(_) => Protocol::Ebb,
            Self::Grbl(_) => Protocol::Grbl,
        }
    }

    /// The board's name and version.
    pub fn firmware(&self) -> String {
        match self {
            Self::Ebb(board) => board.firmware(),
            Self::Grbl(board) => board.firmware().into(),
        }
    }

    /// Whether the motors have power, if the board can tell.
    pub fn check_supply(&mut self) -> Option<Outcome> {
        match self {
            Self::Ebb(board) => board.check_supply(),
            Self::Grbl(_) => None,
        }
    }

    /// Switches the motors off, and leaves the lift as it is.
    pub fn release(&mut self) -> Outcome {
        match self {
            Self::Ebb(board) => board.release(),
            Self::Grbl(board) => board.release(),
        }
    }
}
