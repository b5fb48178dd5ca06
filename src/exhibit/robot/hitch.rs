use crate::calibration::touch::TouchError;
use crate::engine::PlayError;
use crate::plotter::PlotterError;

/// What keeps the robot from typing.
#[derive(Debug)]
pub enum Hitch {
    Away,
    Turned,
    Hand,
    Unfelt,
    Astray,
    OutOfReach,
    /// No waiting will mend it.
    Fault(PlayError),
}

impl Hitch {
    /// For visitors to read.
    pub fn sentence(&self) -> &'static str {
        match self {
            Self::Away => "The robot waits for the tablet to show its page.",
            Self::Turned => "The tablet's page has changed its size. Turn or zoom it back.",
            Self::Hand => "The robot waits until nothing touches the screen.",
            Self::Unfelt => {
                "The screen does not feel the stylus. Put the tablet back in its place."
            }
            Self::Astray => "Taps keep landing in the wrong place. Leave the tablet still.",
            Self::OutOfReach => {
                "The robot cannot reach the screen. Put the tablet back in its place."
            }
            Self::Fault(_) => "The robot has stopped.",
        }
    }

    /// For the owner, once the robot has given up.
    pub fn into_error(self) -> PlayError {
        let what = match self {
            Self::Fault(error) => return error,
            Self::Unfelt => "the screen does not feel the stylus",
            Self::OutOfReach => "too little of the screen is within the plotter's reach",
            _ => "taps keep landing in the wrong place",
        };
        PlayError::Abandoned(format!(
            "{what}; park the carriage, tape the tablet down, and run `plotle calibrate --touch`, \
             with --tablet or --ruler unless it is a full-size iPad"
        ))
    }
}

impl From<PlayError> for Hitch {
    fn from(error: PlayError) -> Self {
        Self::Fault(error)
    }
}

impl From<PlotterError> for Hitch {
    fn from(error: PlotterError) -> Self {
        Self::Fault(error.into())
    }
}

impl From<TouchError> for Hitch {
    fn from(error: TouchError) -> Self {
        match error {
            TouchError::Plotter(error) => error.into(),
            TouchError::Resized => Self::Turned,
            _ => Self::Away,
        }
    }
}
