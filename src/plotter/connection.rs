//! A board with the right driver, before and between runs.

use std::io::Write;
use std::time::Duration;

use super::device::{CarriageState, Controller, Device};
use super::driver::{Driver, Outcome};
use super::ebb::EbbDriver;
use super::grbl::GrblDriver;
use super::handle::WATCH_INTERVAL;
use super::journal::{Journal, UnfinishedRun};
use super::transcript::Transcript;
use super::{Plotter, PlotterError, Port, discovery};
use crate::Stop;
use crate::geometry::Point;
use crate::motion::{Lift, Machine, Pen, Plan, Protocol};

/// A board that has been identified and found ready. Nothing has moved yet.
pub struct Connection {
    pub(super) driver: Box<dyn Driver>,
    carriage_state: CarriageState,
    journal: Option<Journal>,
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

    /// Connects through any port, such as the simulator's. Only what the board itself remembers
    /// can then tell of a run that did not end at home.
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
        Self { driver, carriage_state: CarriageState::Home, journal: None }
    }

    /// Takes someone's word that the carriage is in its home corner, though the last run did not
    /// end there. Gives [`PlotterError::HeldAwayFromHome`] if the board says otherwise, since
    /// following either could drive the carriage into its stop.
    pub fn confirm_parked(&mut self) -> Result<(), PlotterError> {
        match (self.carriage_state, self.machine().protocol()) {
            (CarriageState::Recoverable, Protocol::Ebb) => {
                return Err(PlotterError::HeldAwayFromHome);
            }
            (CarriageState::Unknown, _) => self.carriage_state = CarriageState::Home,
            // Homing by the switches is safe from anywhere.
            (CarriageState::Recoverable, Protocol::Grbl) | (CarriageState::Home, _) => {}
        }
        Ok(())
    }

    /// Raises the stylus and holds the carriage. Where it stands is taken to be home, unless the
    /// last run did not end there. Then it goes home first if it can, and otherwise gives
    /// [`PlotterError::NotParked`] until [`confirm_parked`](Self::confirm_parked) is called.
    pub fn start(self, stop: &Stop) -> Result<Plotter, PlotterError> {
        self.start_watched(WATCH_INTERVAL, stop)
    }

    /// The same, but if the carriage has nowhere to go it returns at once, so that a camera can look
    /// while the stylus rises. Any fault then comes with the first job.
    pub(crate) fn start_meanwhile(self, stop: &Stop) -> Outcome<Plotter> {
        match self.carriage_state {
            CarriageState::Home => self.launch(WATCH_INTERVAL, stop),
            _ => self.start(stop),
        }
    }

    /// The watch on a resting plotter goes by the real clock, so with it no run could be repeated.
    #[cfg(test)]
    pub(crate) fn start_unwatched(self, stop: &Stop) -> Result<Plotter, PlotterError> {
        self.start_watched(Duration::MAX, stop)
    }

    /// Starts for a few small moves around a carriage that may be anywhere, and must be parked after.
    pub(crate) fn start_in_place(mut self, stop: &Stop) -> Outcome<Plotter> {
        self.carriage_state = CarriageState::Unknown;
        let mut plotter = self.launch(WATCH_INTERVAL, stop)?;
        // The board's counters must not pass for a way home.
        plotter.correct_position(Point::HOME)?;
        Ok(plotter)
    }

    pub(crate) fn carriage_state(&self) -> CarriageState {
        self.carriage_state
    }

    pub(crate) fn machine(&self) -> &Machine {
        self.driver.machine()
    }

    /// Shows `observer` each plan as it begins, on the driver's thread.
    pub(crate) fn observed_by(mut self, observer: impl FnMut(&Plan) + Send + 'static) -> Self {
        self.driver.set_observer(Box::new(observer));
        self
    }

    /// Raises the stylus and frees the motors, whatever state the last program left them in.
    pub(crate) fn make_ready_to_park(&mut self, stop: &Stop) -> Outcome {
        self.set_pen(Pen::Up, stop)?;
        self.release()
    }

    /// After a run, reports any fault or press of the button. A Grbl is asleep then, and cannot say.
    pub(crate) fn watch(&mut self, stop: &Stop) -> Outcome {
        match self.machine().protocol() {
            Protocol::Ebb => self.driver.watch_at_rest(stop),
            Protocol::Grbl => Ok(()),
        }
    }

    /// Takes other settings for the same board.
    pub(crate) fn refit(&mut self, machine: Machine) {
        self.driver.refit(machine);
    }

    /// Switches the motors off, so that the carriage can be pushed.
    pub(crate) fn release(&mut self) -> Outcome {
        if self.carriage_state != CarriageState::Home {
            self.carriage_state = CarriageState::Unknown;
        }
        self.driver.release()
    }

    /// Moves the lift alone, and leaves it there.
    pub(crate) fn set_pen(&mut self, to: Pen, stop: &Stop) -> Outcome {
        // A Grbl that boots forgets how low its lift is, so the next run must be told.
        let journal = self.journal.as_ref().filter(|_| self.machine().protocol() == Protocol::Grbl);
        let journal = journal.filter(|_| self.carriage_state == CarriageState::Home);
        if let (Some(journal), Pen::Down) = (journal, to) {
            journal.record(UnfinishedRun { stylus_may_be_down: true })?;
        }
        self.driver.set_pen(to, stop)?;
        if let (Some(journal), Pen::Up) = (journal, to) {
            journal.clear();
        }
        Ok(())
    }

    pub(crate) fn to(mut device: Device, machine: Machine) -> Outcome<Self> {
        device.check_supply().transpose()?;
        let carriage_state = device.carriage_state();
        let driver: Box<dyn Driver> = match (device.board, machine.lift.clone()) {
            (Controller::Ebb(board), Lift::Ebb(servo)) => {
                Box::new(EbbDriver::new(board, machine, servo))
            }
            (Controller::Grbl(board), Lift::Grbl(stepper)) => {
                Box::new(GrblDriver::new(board, machine, stepper))
            }
            _ => unreachable!("the board was greeted in the machine's protocol"),
        };
        Ok(Self { driver, carriage_state, journal: device.journal })
    }

    /// Begins a run, on the driver's thread.
    pub(super) fn begin(&mut self) -> Outcome {
        if self.carriage_state == CarriageState::Recoverable {
            self.driver.find_home()?;
            self.carriage_state = CarriageState::Home;
        }
        self.driver.start()
    }

    /// A run that ends in doubt keeps its entry in the journal.
    pub(super) fn doubt_position(&mut self, is_in_doubt: bool) -> Outcome {
        self.carriage_state =
            if is_in_doubt { CarriageState::Unknown } else { CarriageState::Home };
        self.driver.doubt_position(is_in_doubt)
    }

    /// Ends a run with this `outcome`. Gives the plan of the way home, or the run's error.
    pub(super) fn end(&mut self, outcome: Outcome) -> Outcome<Plan> {
        let parked = self.driver.park(outcome);
        match (&self.journal, &parked) {
            (Some(journal), Err(PlotterError::PositionLost { lifted, .. })) => {
                // The entry from the start stands if this one cannot be written.
                journal.record(UnfinishedRun { stylus_may_be_down: !lifted }).ok();
            }
            (Some(journal), _) if self.carriage_state == CarriageState::Home => journal.clear(),
            _ => {}
        }
        parked
    }

    fn start_watched(self, watch_interval: Duration, stop: &Stop) -> Outcome<Plotter> {
        if self.carriage_state == CarriageState::Unknown {
            return Err(PlotterError::NotParked);
        }
        self.launch(watch_interval, stop)?.started()
    }

    fn launch(self, watch_interval: Duration, stop: &Stop) -> Outcome<Plotter> {
        super::driver::heed(false, stop)?;
        tracing::debug!("driving {:?}", self.machine());
        if let Some(journal) = &self.journal {
            journal.record(UnfinishedRun::default())?;
        }
        Ok(Plotter::start(self, watch_interval, stop))
    }
}
