//! The plotter as the rest of the program sees it. The driver runs on a thread of its own, so that
//! thinking, printing and prompting never starve the board or delay a stop.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::driver::Driver;
use super::{Connection, PlotterError};
use crate::geometry::{Bed, Point};
use crate::motion::{Machine, Plan};
use crate::{Stop, StopReason};

/// How often a resting plotter is asked about its button, power and position.
pub(super) const WATCH_INTERVAL: Duration = Duration::from_millis(100);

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
    thread: JoinHandle<Result<(Trip, Connection), PlotterError>>,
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

impl Trip {
    /// The duration, to the millisecond.
    pub(crate) fn seconds(&self) -> f64 {
        self.duration.as_millis() as f64 / 1000.0
    }
}

impl Plotter {
    pub(super) fn start(
        driver: Box<dyn Driver>,
        watch_interval: Duration,
        stop: &Stop,
    ) -> Result<Self, PlotterError> {
        let machine = driver.machine().clone();
        let (plans, inbox) = mpsc::channel();
        let (outbox, done) = mpsc::channel();
        let stop = stop.clone();
        let thread = thread::spawn(move || drive(driver, &inbox, &outbox, watch_interval, &stop));
        let running = Running { plans, done, thread };
        let mut plotter = Self { machine, position: Point::HOME, state: Ok(running) };
        plotter.wait()?;
        Ok(plotter)
    }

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

    pub(crate) fn machine(&self) -> &Machine {
        &self.machine
    }

    /// Has later taps go down to this height. The gate checks it with each of them.
    pub(crate) fn set_depth(&mut self, down: f64) {
        self.machine.stroke.down = down;
    }

    /// Carries out a plan that starts where the carriage stands.
    pub(crate) fn run(&mut self, plan: Plan) -> Result<(), PlotterError> {
        self.position = plan.travels().last().map_or(self.position, |travel| travel.to);
        if let Ok(running) = &self.state {
            // If the thread has ended, waiting finds out why.
            running.plans.send(plan).ok();
        }
        self.wait()
    }

    /// Lifts the stylus, goes home and switches the motors off.
    pub fn finish(mut self) -> Result<Trip, PlotterError> {
        self.join().map(|(trip, _)| trip)
    }

    /// As [`Self::finish`], but keeps the port open for another start.
    pub(crate) fn park(mut self) -> Result<Connection, PlotterError> {
        self.join().map(|(_, connection)| connection)
    }

    fn wait(&mut self) -> Result<(), PlotterError> {
        if self.state.as_ref().is_ok_and(|running| running.done.recv().is_ok()) {
            return Ok(());
        }
        let error = self.join().err().unwrap_or(PlotterError::Crashed);
        self.state = Err(error.clone());
        Err(error)
    }

    fn join(&mut self) -> Result<(Trip, Connection), PlotterError> {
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
    mut driver: Box<dyn Driver>,
    plans: &Receiver<Plan>,
    done: &Sender<()>,
    watch_interval: Duration,
    stop: &Stop,
) -> Result<(Trip, Connection), PlotterError> {
    if let Some(reason) = stop.reason() {
        return Err(PlotterError::Stopped(reason));
    }
    let started = driver.now();
    let mut carried_out = Vec::new();
    let work = AssertUnwindSafe(|| {
        driver.start()?;
        done.send(()).ok();
        loop {
            match plans.recv_timeout(watch_interval) {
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
    Ok((Trip { duration: driver.now() - started, plans: carried_out }, Connection { driver }))
}
