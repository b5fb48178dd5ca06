//! The plotter as the rest of the program sees it. The driver runs on a thread of its own, so that
//! thinking, printing and prompting never starve the board or delay a stop.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::{Connection, PlotterError};
use crate::geometry::{Bed, Point};
use crate::motion::{Machine, Pen, Plan, Stroke};
use crate::{Stop, StopReason};

/// How often a resting plotter is asked about its button, power and position.
pub(super) const WATCH_INTERVAL: Duration = Duration::from_millis(100);

/// A plotter at work. Finishing it, dropping it, a [`Stop`] and an error all lift the stylus and
/// bring the carriage home.
pub struct Plotter {
    machine: Machine,
    position: Point<Bed>,
    /// The taps that have been ordered, and that the board has not been sent.
    untapped: Arc<AtomicUsize>,
    is_in_doubt: bool,
    /// Whether the start has yet to be waited for.
    is_starting: bool,
    state: Result<Running, PlotterError>,
}

struct Running {
    jobs: Sender<Job>,
    done: Receiver<()>,
    thread: JoinHandle<Result<(Trip, Connection), PlotterError>>,
}

enum Job {
    Run(Plan),
    CorrectPosition(Point<Bed>),
    DoubtPosition(bool),
    ForgetPlans,
}

/// What a plotter did, from home and back.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Trip {
    /// By the port's clock; for a dry run, the time that it would take.
    pub duration: Duration,
    /// Every plan that was carried out, in order.
    pub plans: Vec<Plan>,
    /// Whether a move or a tap is known to have gone wrong, so that a key may have been missed.
    pub has_faltered: bool,
}

impl Plotter {
    pub(super) fn start(connection: Connection, watch_interval: Duration, stop: &Stop) -> Self {
        let machine = connection.machine().clone();
        let (jobs, inbox) = mpsc::channel();
        let (outbox, done) = mpsc::channel();
        let untapped = Arc::new(AtomicUsize::new(0));
        let (stop, counter) = (stop.clone(), untapped.clone());
        let thread = thread::spawn(move || {
            drive(connection, &inbox, &outbox, &counter, watch_interval, &stop)
        });
        let running = Running { jobs, done, thread };
        Self {
            machine,
            position: Point::HOME,
            untapped,
            is_in_doubt: false,
            is_starting: true,
            state: Ok(running),
        }
    }

    /// Waits until the stylus is up, and the carriage held at home.
    pub(super) fn started(mut self) -> Result<Self, PlotterError> {
        self.wait_for_start().map(|()| self)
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

    /// Has later taps use these heights and this dwell, and brings the stylus to the upper one.
    pub(crate) fn set_pen(&mut self, stroke: Stroke, dwell_ms: u32) -> Result<(), PlotterError> {
        let was_up = self.machine.stroke.up;
        (self.machine.stroke, self.machine.dwell_ms) = (stroke, dwell_ms);
        if stroke.up == was_up {
            Ok(())
        } else {
            self.run(Plan::setting_pen(&self.machine, Pen::Up))
        }
    }

    pub(crate) fn set_hop(&mut self, hop: f64) {
        self.machine.tilt.iter_mut().for_each(|tilt| tilt.hop = Some(hop));
    }

    /// The tablet has moved, so later taps use the heights that suit any part of it.
    pub(crate) fn forget_tilt(&mut self) {
        self.machine.tilt = None;
    }

    /// Carries out a plan that starts where the carriage stands.
    pub(crate) fn run(&mut self, plan: Plan) -> Result<(), PlotterError> {
        self.position = plan.travels().last().map_or(self.position, |travel| travel.to);
        self.untapped.store(plan.taps().len(), Ordering::Relaxed);
        self.submit(Job::Run(plan))
    }

    /// Whether the last plan ended before its last tap.
    pub(crate) fn has_untapped_targets(&self) -> bool {
        self.untapped.load(Ordering::Relaxed) > 0
    }

    /// Says that the carriage in truth stands at `actual`, so that the bounds and the way home
    /// are right again.
    pub(crate) fn correct_position(&mut self, actual: Point<Bed>) -> Result<(), PlotterError> {
        self.position = actual;
        self.submit(Job::CorrectPosition(actual))
    }

    /// Says whether the carriage may be elsewhere than it was sent. A run that ends in doubt still
    /// goes back to where it began, but the next one does not take that place for home.
    pub(crate) fn doubt_position(&mut self, is_in_doubt: bool) -> Result<(), PlotterError> {
        if std::mem::replace(&mut self.is_in_doubt, is_in_doubt) == is_in_doubt {
            return Ok(());
        }
        self.submit(Job::DoubtPosition(is_in_doubt))
    }

    /// Leaves the plans so far out of the [`Trip`], which a run of hours would fill without end.
    pub(crate) fn forget_plans(&mut self) -> Result<(), PlotterError> {
        self.submit(Job::ForgetPlans)
    }

    /// Lifts the stylus, goes home and switches the motors off.
    pub fn finish(mut self) -> Result<Trip, PlotterError> {
        self.join().map(|(trip, _)| trip)
    }

    /// As [`Self::finish`], but keeps the port open for another start.
    pub(crate) fn park(mut self) -> Result<Connection, PlotterError> {
        self.join().map(|(_, connection)| connection)
    }

    fn wait_for_start(&mut self) -> Result<(), PlotterError> {
        if std::mem::take(&mut self.is_starting) { self.wait() } else { Ok(()) }
    }

    fn submit(&mut self, job: Job) -> Result<(), PlotterError> {
        self.wait_for_start()?;
        if let Ok(running) = &self.state {
            // If the thread has ended, waiting finds out why.
            running.jobs.send(job).ok();
        }
        self.wait()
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
        drop(running.jobs);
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

/// The driver's thread. It answers its start and each job on `done`, and always ends by parking.
fn drive(
    mut connection: Connection,
    jobs: &Receiver<Job>,
    done: &Sender<()>,
    untapped: &AtomicUsize,
    watch_interval: Duration,
    stop: &Stop,
) -> Result<(Trip, Connection), PlotterError> {
    let started = connection.driver.now();
    let mut plans = Vec::new();
    let work = AssertUnwindSafe(|| {
        connection.begin()?;
        done.send(()).ok();
        loop {
            let driver = &mut connection.driver;
            match jobs.recv_timeout(watch_interval) {
                Ok(Job::Run(plan)) => {
                    let before = driver.taps_sent();
                    let outcome = driver.run(&plan, stop);
                    let sent = driver.taps_sent() - before;
                    untapped.store(plan.taps().len().saturating_sub(sent), Ordering::Relaxed);
                    outcome.map(|()| plans.push(plan))?;
                }
                Ok(Job::CorrectPosition(actual)) => driver.correct_position(actual)?,
                Ok(Job::DoubtPosition(is_in_doubt)) => connection.doubt_position(is_in_doubt)?,
                Ok(Job::ForgetPlans) => plans.clear(),
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                Err(RecvTimeoutError::Timeout) => {
                    driver.watch_at_rest(stop)?;
                    continue;
                }
            }
            done.send(()).ok();
        }
    });
    let outcome = panic::catch_unwind(work).unwrap_or(Err(PlotterError::Crashed));
    if outcome.is_err() {
        stop.request(StopReason::Fault);
    }
    plans.push(connection.end(outcome)?);
    let duration = connection.driver.now() - started;
    let has_faltered = connection.driver.has_faltered();
    Ok((Trip { duration, plans, has_faltered }, connection))
}
