//! The plotter as the rest of the program sees it. The driver runs on a thread of its own, so that
//! thinking, printing and prompting never starve the board or delay a stop.

use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::ebb::{Driver, LiveBoard, Transcript};
use super::{PlotterError, Port, SerialPort, discovery};
use crate::geometry::{Bed, Point};
use crate::motion::{Machine, Pen, Plan};
use crate::{Stop, StopReason};

/// How often a resting plotter is asked about its button, power and position.
const WATCH_INTERVAL: Duration = Duration::from_millis(100);

/// A board that has been identified and found ready. Nothing has moved yet.
pub struct Connection {
    driver: Driver,
}

impl Connection {
    /// Opens the serial port at `path`, or else that of the one plotter on USB.
    pub fn open(path: Option<&str>, machine: Machine) -> Result<Self, PlotterError> {
        Self::over(open_port(path)?, machine)
    }

    /// Connects through any port, such as the simulator's.
    pub fn over(port: impl Port + 'static, machine: Machine) -> Result<Self, PlotterError> {
        let board = LiveBoard::connect(Box::new(port), machine.senses_power)?;
        Ok(Self { driver: Driver::new(Box::new(board), machine) })
    }

    /// Writes the commands to `output` in place of a board, each ended by CR and LF.
    pub fn dry_run(output: impl Write + Send + 'static, machine: Machine) -> Self {
        Self { driver: Driver::new(Box::new(Transcript::new(output)), machine) }
    }

    /// Raises the stylus and holds the carriage. Where it stands is taken to be home.
    pub fn start(self, stop: &Stop) -> Result<Plotter, PlotterError> {
        let machine = self.driver.machine().clone();
        let (plans, inbox) = mpsc::channel();
        let (outbox, done) = mpsc::channel();
        let stop = stop.clone();
        let thread = thread::spawn(move || drive(self.driver, &inbox, &outbox, &stop));
        let running = Running { plans, done, thread };
        let mut plotter = Plotter { machine, position: Point::HOME, state: Ok(running) };
        plotter.wait()?;
        Ok(plotter)
    }

    /// Switches the motors off, so that the carriage can be pushed.
    pub(crate) fn release(&mut self) -> Result<(), PlotterError> {
        self.driver.release()
    }

    /// Moves the lift alone, and leaves it there.
    pub(crate) fn set_pen(&mut self, to: Pen, stop: &Stop) -> Result<(), PlotterError> {
        self.driver.set_pen(to, stop)
    }

    /// Switches off the motors of a plotter whose model is not known.
    pub(crate) fn release_unknown(path: Option<&str>) -> Result<(), PlotterError> {
        LiveBoard::connect(Box::new(open_port(path)?), false)?.release()
    }
}

fn open_port(path: Option<&str>) -> Result<SerialPort, PlotterError> {
    let path =
        path.map_or_else(|| discovery::only_plotter(discovery::ports()), |p| Ok(p.into()))?;
    tracing::info!("opening {path}");
    SerialPort::open(&path)
}

/// A plotter at work. Finishing it, dropping it, a [`Stop`] and an error all lift the stylus and
/// bring the carriage home.
pub struct Plotter {
    machine: Machine,
    position: Point<Bed>,
    state: Result<Running, PlotterError>,
}

struct Running {
    plans: Sender<Plan>,
    done: Receiver<()>,
    thread: JoinHandle<Result<Trip, PlotterError>>,
}

/// What a plotter did, from home and back.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Trip {
    /// By the port's clock; for a dry run, the time that it would take.
    pub duration: Duration,
    /// Every plan that was carried out, in order.
    pub plans: Vec<Plan>,
}

impl Plotter {
    /// Taps each of `targets`, rests for `then_wait_ms`, and returns when that is done.
    pub fn tap(&mut self, targets: &[Point<Bed>], then_wait_ms: u32) -> Result<(), PlotterError> {
        let plan = Plan::tapping(&self.machine, self.position, targets).then_wait(then_wait_ms);
        self.run(plan)
    }

    /// Moves with the stylus up, and returns when it is there.
    pub(crate) fn travel(&mut self, to: Point<Bed>) -> Result<(), PlotterError> {
        self.run(Plan::travelling(&self.machine, self.position, to))
    }

    pub(crate) fn position(&self) -> Point<Bed> {
        self.position
    }

    fn run(&mut self, plan: Plan) -> Result<(), PlotterError> {
        self.position = plan.travels().last().map_or(self.position, |travel| travel.to);
        if let Ok(running) = &self.state {
            // If the thread has ended, waiting finds out why.
            running.plans.send(plan).ok();
        }
        self.wait()
    }

    /// Lifts the stylus, goes home and switches the motors off.
    pub fn finish(mut self) -> Result<Trip, PlotterError> {
        self.join()
    }

    fn wait(&mut self) -> Result<(), PlotterError> {
        if self.state.as_ref().is_ok_and(|running| running.done.recv().is_ok()) {
            return Ok(());
        }
        let error = self.join().err().unwrap_or(PlotterError::Crashed);
        self.state = Err(error.clone());
        Err(error)
    }

    fn join(&mut self) -> Result<Trip, PlotterError> {
        let running = std::mem::replace(&mut self.state, Err(PlotterError::Crashed))?;
        drop(running.plans);
        running.thread.join().unwrap_or(Err(PlotterError::Crashed))
    }
}

impl Drop for Plotter {
    fn drop(&mut self) {
        if self.state.is_ok()
            && let Err(error) = self.join()
        {
            tracing::warn!("{error}");
        }
    }
}

/// The driver's thread. It answers its start and each plan on `done`, and always ends by parking.
fn drive(
    mut driver: Driver,
    plans: &Receiver<Plan>,
    done: &Sender<()>,
    stop: &Stop,
) -> Result<Trip, PlotterError> {
    if let Some(reason) = stop.reason() {
        return Err(PlotterError::Stopped(reason));
    }
    let started = driver.now();
    let mut carried_out = Vec::new();
    let work = AssertUnwindSafe(|| {
        driver.start()?;
        done.send(()).ok();
        loop {
            match plans.recv_timeout(WATCH_INTERVAL) {
                Ok(plan) => {
                    driver.run(&plan, stop)?;
                    carried_out.push(plan);
                    done.send(()).ok();
                }
                Err(RecvTimeoutError::Timeout) => driver.watch_at_rest(stop)?,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        }
    });
    let outcome = panic::catch_unwind(work).unwrap_or(Err(PlotterError::Crashed));
    if outcome.is_err() {
        stop.request(StopReason::Fault);
    }
    carried_out.push(driver.park(outcome)?);
    Ok(Trip { duration: driver.now() - started, plans: carried_out })
}
