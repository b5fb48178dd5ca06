//! Errors as the user meets them: a message, a next step and an exit status.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use miette::{Diagnostic, GraphicalReportHandler, GraphicalTheme, Report};

use super::output::{self, note};
use crate::StopReason;
use crate::calibration::CalibrationError;
use crate::calibration::touch::TouchError;
use crate::games::wordle::Contradiction;
use crate::link::LinkError;
use crate::player::PlayError;
use crate::plotter::PlotterError;
use crate::plotter::profile::UnknownModel;
use crate::services::nyt::PuzzleError;
use crate::session::camera::ConnectError;
use crate::session::daily::NavigationError;
use crate::session::report;
use crate::session::touch::SetupError;
use crate::vision::camera::CameraError;
use crate::words::list::ListError;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    report: Option<Report>,
    status: u8,
}

impl Failure {
    /// The job was a fair one, and failed.
    pub fn failed(report: impl Into<Report>) -> Self {
        Self { report: Some(report.into()), status: 1 }
    }

    /// An argument, or a file that one names, is wrong.
    pub fn wrong_call(report: impl Into<Report>) -> Self {
        Self { report: Some(report.into()), status: 2 }
    }

    /// There is nothing to add to what has been said.
    pub fn silent(status: u8) -> Self {
        Self { report: None, status }
    }

    pub fn diagnostic(&self) -> Option<&dyn Diagnostic> {
        self.report.as_ref().map(AsRef::as_ref)
    }

    pub fn into_report(self) -> Report {
        self.report.unwrap_or_else(|| miette::miette!("it was stopped"))
    }

    /// What `"error"` says in a game's result.
    pub fn message(&self) -> Option<String> {
        self.report.as_ref().map(ToString::to_string)
    }

    /// The message and the next step, for someone who is not at the terminal.
    pub fn explanation(&self) -> Option<String> {
        self.diagnostic().map(report::explain)
    }

    /// Whether a script gets a result of a game that this kept from beginning. A wrong call has none.
    pub fn has_result(&self) -> bool {
        self.report.is_some() && self.status != 2
    }

    pub fn is_interruption(&self) -> bool {
        self.status > 128
    }

    pub fn status_after(reason: StopReason) -> u8 {
        match reason {
            StopReason::Interrupt => 130,
            StopReason::Terminate => 143,
            StopReason::Button | StopReason::Console | StopReason::Fault => 1,
        }
    }

    /// A reader that has had enough, such as `head`, is no fault.
    pub fn of_output(kind: io::ErrorKind) -> Self {
        match kind {
            io::ErrorKind::BrokenPipe => Self::silent(0),
            _ => Self::failed(miette::miette!("cannot write to standard output: {kind}")),
        }
    }

    pub fn report(self) -> ExitCode {
        if let Some(report) = &self.report {
            show(report.as_ref());
        }
        tracing::debug!("the exit status is {}", self.status);
        self.status.into()
    }
}

/// The first failure among `outcomes`. The others are shown here, so that none is lost.
pub fn first_of(outcomes: impl IntoIterator<Item = Outcome>) -> Outcome {
    let mut failures = outcomes.into_iter().filter_map(Result::err);
    let first = failures.next();
    failures.for_each(|later| later.diagnostic().into_iter().for_each(show));
    first.map_or(Ok(()), Err)
}

/// Prints an error with its help, and the lines of any file that it points at.
pub fn show(error: &dyn Diagnostic) {
    let coloured = output::shows_colour(io::stderr().is_terminal());
    let theme =
        if coloured { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let handler =
        GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).without_cause_chain();
    let mut text = String::new();
    match handler.render_report(&mut text, error) {
        Ok(()) => note!("{}", text.trim_matches('\n')),
        Err(_) => note!("{error}"),
    }
}

impl From<PlotterError> for Failure {
    fn from(error: PlotterError) -> Self {
        match error {
            PlotterError::Output(kind) => Self::of_output(kind),
            PlotterError::Stopped(reason) => {
                Self { status: Self::status_after(reason), ..Self::failed(error) }
            }
            _ => Self::failed(error),
        }
    }
}

impl From<PlayError> for Failure {
    fn from(error: PlayError) -> Self {
        match error {
            PlayError::Plotter(error) => error.into(),
            _ => Self::failed(error),
        }
    }
}

impl From<CameraError> for Failure {
    fn from(error: CameraError) -> Self {
        match error {
            CameraError::NoSuchSource(_) => Self::wrong_call(error),
            _ => PlayError::from(error).into(),
        }
    }
}

impl From<TouchError> for Failure {
    fn from(error: TouchError) -> Self {
        match error {
            TouchError::Plotter(error) => error.into(),
            _ => Self::failed(error),
        }
    }
}

impl From<SetupError> for Failure {
    fn from(error: SetupError) -> Self {
        match error {
            SetupError::Touch(error) => error.into(),
            SetupError::Play(error) => error.into(),
            _ => Self::failed(error),
        }
    }
}

impl From<NavigationError> for Failure {
    fn from(error: NavigationError) -> Self {
        match error {
            NavigationError::Play(error) => error.into(),
            NavigationError::NoViewport => Self::wrong_call(error),
            _ => Self::failed(error),
        }
    }
}

impl From<LinkError> for Failure {
    fn from(error: LinkError) -> Self {
        Self::failed(error)
    }
}

impl From<ConnectError> for Failure {
    fn from(error: ConnectError) -> Self {
        match error {
            ConnectError::Camera(error) => error.into(),
            ConnectError::Link(error) => error.into(),
        }
    }
}

impl From<Contradiction> for Failure {
    fn from(error: Contradiction) -> Self {
        Self::failed(error)
    }
}

impl From<CalibrationError> for Failure {
    fn from(error: CalibrationError) -> Self {
        Self::wrong_call(error)
    }
}

impl From<ListError> for Failure {
    fn from(error: ListError) -> Self {
        Self::wrong_call(error)
    }
}

impl From<PuzzleError> for Failure {
    fn from(error: PuzzleError) -> Self {
        if error.is_wrong_call() { Self::wrong_call(error) } else { Self::failed(error) }
    }
}

impl From<UnknownModel> for Failure {
    fn from(error: UnknownModel) -> Self {
        Self::wrong_call(error)
    }
}
