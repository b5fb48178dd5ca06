//! All that a page shows, as one value. A page that comes late, or reads slowly, gets only the
//! newest, so nothing piles up.

mod bed;
mod game;
mod invitation;

use std::collections::VecDeque;
use std::time::Instant;

pub use bed::{MachineView, Path};
pub use game::{GameView, RowsView, Suggestion, WORDS_SHOWN};
pub use invitation::Invitation;
use jiff::Timestamp;
use serde::Serialize;
use tokio::sync::watch;

use super::jobs::calibration::CalibrationView;
use super::monitor::Activity;
use super::{Problem, wording};
use crate::games::GameKind;
use crate::games::wordle::Marks;
use crate::session::doctor::Finding;
use crate::words::Word;

const LOG_LINES: usize = 50;
const CAMERA_LAG_MS: u64 = 1000;

#[derive(Debug, Default, Serialize)]
pub struct Status {
    pub simulated: bool,
    pub has_camera: bool,
    pub camera: Option<CameraView>,
    pub machine: Option<MachineView>,
    pub calibration_problem: Option<Problem>,
    pub job: Option<Job>,
    pub ending: Option<Ending>,
    pub question: Option<Question>,
    pub path: Option<Path>,
    pub game: Option<GameView>,
    pub calibration: Option<CalibrationView>,
    pub has_unsaved_calibration: bool,
    pub findings: Vec<Finding>,
    pub checked: Option<Checked>,
    pub log: VecDeque<String>,
    /// The game that was last played or calibrated.
    #[serde(skip)]
    pub subject: Option<GameKind>,
}

/// When the findings were made.
#[derive(Debug, Serialize)]
pub struct Checked {
    at: Timestamp,
    /// Whether the plotter has been used since, or the camera changed.
    is_outdated: bool,
}

impl Checked {
    pub fn now() -> Self {
        Self { at: Timestamp::now(), is_outdated: false }
    }
}

impl Status {
    pub fn outdate_findings(&mut self) {
        self.checked.iter_mut().for_each(|checked| checked.is_outdated = true);
    }
}

#[derive(Debug, Serialize)]
pub struct CameraView {
    /// With no password in it.
    pub source: String,
    pub phone: Option<Invitation>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Job {
    pub kind: JobKind,
    pub state: JobState,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum JobKind {
    Game,
    Calibration,
    Doctor,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum JobState {
    Running,
    Pausing,
    Paused,
    Stopping,
}

#[derive(Debug, Serialize)]
pub struct Ending {
    pub kind: JobKind,
    pub result: JobResult,
    pub grade: Grade,
    #[serde(flatten)]
    pub text: Problem,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum JobResult {
    Done,
    Stopped,
    Failed,
}

/// How welcome an ending is. A job that is done may have lost its game, or found faults.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Good,
    Warning,
    Bad,
}

#[derive(Debug, Clone, Serialize)]
pub struct Question {
    pub id: u32,
    #[serde(flatten)]
    pub topic: Topic,
    #[serde(flatten)]
    pub text: Problem,
}

#[derive(Debug, Clone, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Topic {
    Parked,
    Colours { word: Word, row: usize, marks: Option<Marks>, is_last: bool },
    Words { words: Vec<String>, replies: Vec<Reply> },
    Trouble,
    Save,
}

/// Something that can be said of a word.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Reply {
    pub answer: &'static str,
    pub label: &'static str,
}

/// The status, for any thread to change. Clones share it.
#[derive(Clone)]
pub struct SharedStatus {
    status: watch::Sender<Status>,
    began: Instant,
}

impl SharedStatus {
    pub fn new(status: Status) -> Self {
        Self { status: watch::Sender::new(status), began: Instant::now() }
    }

    pub fn update(&self, change: impl FnOnce(&mut Status)) {
        self.status.send_modify(change);
    }

    pub fn remark(&self, line: impl Into<String>) {
        self.update(|status| {
            status.log.extend(wording::for_a_page(&line.into()));
            status.log.drain(..status.log.len().saturating_sub(LOG_LINES));
        });
    }

    pub fn job(&self) -> Option<Job> {
        self.status.borrow().job
    }

    pub fn subject(&self) -> Option<GameKind> {
        self.status.borrow().subject
    }

    pub fn activity(&self) -> Activity {
        let status = self.status.borrow();
        let has_plotter = status.job.is_some_and(|job| job.kind != JobKind::Doctor);
        // A picture shows the past.
        let then_ms = self.now_ms().saturating_sub(CAMERA_LAG_MS);
        Activity {
            game: status.subject.filter(|_| has_plotter),
            is_moving: status.path.as_ref().is_some_and(|path| path.moves_after(then_ms)),
        }
    }

    /// Puts the job in the state `to`, if it is in one of those that it may come `from`.
    pub fn shift_job(&self, from: &[JobState], to: JobState) {
        self.status.send_if_modified(|status| {
            let job = status.job.as_mut().filter(|job| from.contains(&job.state));
            job.map(|job| job.state = to).is_some()
        });
    }

    pub fn changes(&self) -> watch::Receiver<Status> {
        self.status.subscribe()
    }

    pub fn now_ms(&self) -> u64 {
        self.began.elapsed().as_millis() as u64
    }

    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Timed<'a> {
            now_ms: u64,
            #[serde(flatten)]
            status: &'a Status,
        }
        serde_json::to_string(&Timed { now_ms: self.now_ms(), status: &self.status.borrow() })
            .expect("the status has only strings for keys")
    }
}
