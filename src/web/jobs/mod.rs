//! The work that has the plotter to itself. Each kind runs on its own thread.

pub mod calibration;
pub mod doctor;
pub mod game;

use super::Problem;
use super::status::Grade;
use crate::calibration::CalibrationError;
use crate::calibration::touch::TouchError;
use crate::player::PlayError;
use crate::player::prober::AutoError;
use crate::plotter::PlotterError;
use crate::session::touch::SetupError;

pub type Outcome<T = Summary> = Result<T, Halt>;

/// What came of a job that ran to its end.
#[derive(Debug)]
pub struct Summary {
    pub grade: Grade,
    pub text: String,
}

impl Summary {
    pub fn good(text: String) -> Self {
        Self { grade: Grade::Good, text }
    }
}

/// Why a job ended early.
#[derive(Debug)]
pub enum Halt {
    Stopped(Problem),
    Failed(Problem),
}

impl From<PlayError> for Halt {
    fn from(error: PlayError) -> Self {
        match error {
            PlayError::Plotter(PlotterError::Stopped(_)) | PlayError::Abandoned(_) => {
                Self::Stopped(error.into())
            }
            _ => Self::Failed(error.into()),
        }
    }
}

impl From<PlotterError> for Halt {
    fn from(error: PlotterError) -> Self {
        PlayError::from(error).into()
    }
}

impl From<AutoError> for Halt {
    fn from(error: AutoError) -> Self {
        match error {
            AutoError::Play(error) => error.into(),
            AutoError::Refused(refusal) => Self::Failed(refusal.into()),
        }
    }
}

impl From<SetupError> for Halt {
    fn from(error: SetupError) -> Self {
        match error {
            SetupError::Play(error) => error.into(),
            SetupError::Touch(TouchError::Plotter(error)) => error.into(),
            _ => Self::Failed(error.into()),
        }
    }
}

impl From<CalibrationError> for Halt {
    fn from(error: CalibrationError) -> Self {
        Self::Failed(error.into())
    }
}
