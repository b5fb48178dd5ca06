//! Lends the plotter to one job at a time.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::context::{Inbox, JobContext};
use super::jobs::{Halt, Outcome, Summary};
use super::problem::Refusal;
use super::site::Site;
use super::status::{
    Ending, Grade, Job, JobKind, JobResult, JobState, MachineView, SharedStatus, Status,
};
use super::{Problem, Vocabulary, jobs};
use crate::calibration::Draft;
use crate::games::wordle::{self, keyboard};
use crate::plotter::PlotterError;
use crate::{Stop, StopReason};

pub struct JobRunner {
    pub site: Arc<dyn Site>,
    pub vocabulary: Vocabulary,
    pub status: SharedStatus,
    pub inbox: Inbox,
    /// A game that ended early, for as long as its board is on the tablet.
    unfinished: Mutex<Option<jobs::game::Game>>,
    /// A calibration that was ready to be saved when its job was stopped.
    unsaved: Mutex<Option<Draft>>,
    running: Mutex<Option<(Stop, JoinHandle<()>)>>,
}

impl JobRunner {
    pub fn new(site: Arc<dyn Site>, vocabulary: Vocabulary) -> Self {
        let status = Status {
            simulated: site.rig().simulator().is_some(),
            has_camera: site.rig().has_camera(),
            camera: site.camera(),
            ..Status::default()
        };
        let (inbox, unfinished, unsaved, running) = Default::default();
        let status = SharedStatus::new(status);
        Self { site, vocabulary, status, inbox, unfinished, unsaved, running }
    }

    /// Runs the job that `prepare` gives, which is called only if the plotter is free.
    pub fn start<J>(
        self: &Arc<Self>,
        kind: JobKind,
        prepare: impl FnOnce(&Self) -> Result<J, Problem>,
    ) -> Result<(), Refusal>
    where
        J: FnOnce(&Self, &JobContext) -> Outcome + Send + 'static,
    {
        let mut running = self.running();
        self.check_free()?;
        let job = prepare(self)?;
        self.status.update(|status| {
            (status.job, status.ending) = (Some(Job { kind, state: JobState::Running }), None);
            status.log.clear();
            status.outdate_findings();
        });
        let (runner, stop) = (self.clone(), Stop::default());
        let context = JobContext::new(
            self.status.clone(),
            self.inbox.clone(),
            stop.clone(),
            self.site.speed(),
        );
        let work = move || {
            // A panic drops the job's plotter, which parks it.
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| job(&runner, &context)));
            let ending = end(kind, outcome.unwrap_or(Err(PlotterError::Crashed.into())));
            if ending.result == JobResult::Failed {
                context.reply(Err(ending.text.clone()));
            }
            runner.finish(ending);
            context.send_reply();
        };
        *running = Some((stop, thread::spawn(work)));
        Ok(())
    }

    fn check_free(&self) -> Result<(), Refusal> {
        self.status.job().map_or(Ok(()), |_| {
            Err(Problem::new("another job has the plotter", "let it end, or stop it").conflict())
        })
    }

    pub fn use_camera(&self, source: Option<&str>) -> Result<(), Refusal> {
        self.check_free()?;
        self.site.use_camera(source)?;
        let camera = self.site.camera();
        self.status.update(|status| {
            (status.has_camera, status.camera) = (camera.is_some(), camera);
            status.outdate_findings();
        });
        Ok(())
    }

    /// Saves the calibration that a stop left unsaved, or else lets it go.
    pub fn settle_unsaved(&self, is_wanted: bool) -> Result<(), Refusal> {
        let _no_job_starts = self.running();
        self.check_free()?;
        let none = || Problem::bare("no calibration is waiting to be saved").conflict();
        let draft = self.unsaved().clone().ok_or_else(none)?;
        let outcome = match is_wanted {
            true if draft.drops_view() => {
                let lost = "The camera's view of it is gone, so calibrate again to have the tablet followed.";
                Ok(Summary {
                    grade: Grade::Warning,
                    text: format!("{} {lost}", self.site.save(&draft)?),
                })
            }
            true => Ok(Summary::good(self.site.save(&draft)?)),
            false => Err(jobs::calibration::unsaved()),
        };
        *self.unsaved() = None;
        self.finish(end(JobKind::Calibration, outcome));
        Ok(())
    }

    fn finish(&self, ending: Ending) {
        let show_calibration = self.read_calibration();
        let (can_carry_on, is_unsaved) = (self.unfinished().is_some(), self.unsaved().is_some());
        self.status.update(|status| {
            show_calibration(status);
            status.game.iter_mut().for_each(|game| game.rest(can_carry_on));
            status.has_unsaved_calibration = is_unsaved;
            // After a fault, the carriage may be anywhere.
            status.path.take_if(|_| ending.result == JobResult::Failed);
            (status.job, status.question, status.calibration, status.ending) =
                (None, None, None, Some(ending));
        });
    }

    /// Takes in any change that was made to the file outside the server.
    pub fn refresh(&self) {
        let _no_job_starts = self.running();
        if self.status.job().is_none() {
            self.status.update(self.read_calibration());
        }
    }

    fn read_calibration(&self) -> impl FnOnce(&mut Status) + use<> {
        let calibration = self.site.calibration(wordle::KIND);
        let other = self.status.subject().filter(|game| game.name != wordle::KIND.name);
        let other = other.and_then(|game| self.site.calibration(game).ok());
        let machine =
            other.as_ref().or(calibration.as_ref().ok()).map(MachineView::of).or_else(|| {
                let machine = self.site.draft(None).ok()?.settings().ok()?.machine;
                Some(MachineView::new(&machine, &keyboard::layout(), None))
            });
        |status| (status.machine, status.calibration_problem) = (machine, calibration.err())
    }

    pub fn stop(&self, reason: StopReason) {
        if let Some((stop, _)) = &*self.running() {
            stop.request(reason);
            self.status.shift_job(
                &[JobState::Running, JobState::Pausing, JobState::Paused],
                JobState::Stopping,
            );
        }
    }

    pub fn set_paused(&self, is_paused: bool) -> Result<(), Refusal> {
        if self.status.job().is_none_or(|job| job.kind != JobKind::Game) {
            return Err(Problem::bare("no game is being played").conflict());
        } else if is_paused {
            self.status.shift_job(&[JobState::Running], JobState::Pausing);
        } else {
            self.status.shift_job(&[JobState::Pausing, JobState::Paused], JobState::Running);
        }
        Ok(())
    }

    /// Stops any job, and waits until it has parked.
    pub fn close(&self, reason: StopReason) {
        self.stop(reason);
        let running = self.running().take();
        running.map(|(_, thread)| thread.join());
    }

    pub fn unfinished(&self) -> MutexGuard<'_, Option<jobs::game::Game>> {
        self.unfinished.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn unsaved(&self) -> MutexGuard<'_, Option<Draft>> {
        self.unsaved.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn running(&self) -> MutexGuard<'_, Option<(Stop, JoinHandle<()>)>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn end(kind: JobKind, outcome: Outcome) -> Ending {
    let (result, grade, text) = match outcome {
        Ok(Summary { grade, text }) => (JobResult::Done, grade, Problem::bare(text)),
        Err(Halt::Stopped(text)) => (JobResult::Stopped, Grade::Warning, text),
        Err(Halt::Failed(problem)) => (JobResult::Failed, Grade::Bad, problem),
    };
    tracing::info!("{}", text.message);
    Ending { kind, result, grade, text }
}
