use std::convert::Infallible;

use miette::Diagnostic;
use thiserror::Error;

use crate::Stop;
use crate::games::wordle::Contradiction;
use crate::plotter::PlotterError;
use crate::screen::{Barrier, Key};
use crate::vision::ReadError;
use crate::vision::camera::CameraError;

/// Why a game was not played to its end.
#[derive(Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum PlayError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Plotter(#[from] PlotterError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Impossible(#[from] Contradiction),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Camera(CameraError),

    #[cfg(feature = "browser")]
    #[doc(hidden)]
    #[error(transparent)]
    #[diagnostic(transparent)]
    Page(#[from] crate::browser::PageError),

    #[error("the game has refused {0} words in a row")]
    #[diagnostic(help("if it has a word list of its own, give that with --guesses"))]
    RefusesEverything(usize),

    #[error("the keyboard has no key `{0}`")]
    #[diagnostic(help("describe the game's keyboard in the calibration's [keyboard] table"))]
    NoSuchKey(Key),

    #[error("the word list has letters that cannot be read from a picture")]
    #[diagnostic(help(
        "if the game ignores accents, add --fold-accents; if not, leave the camera out, and give the colours yourself"
    ))]
    Unreadable,

    #[error("cannot read the board: {0}")]
    #[diagnostic(forward(0))]
    CannotSee(ReadError),

    #[error("the board was covered before the last row could be read")]
    #[diagnostic(help(
        "the game is probably over: close its statistics and play again, to have it recorded"
    ))]
    BoardVanished,

    #[error("the keyboard on the screen is not the one that was calibrated")]
    #[diagnostic(help(
        "run `plotle calibrate --auto` on this page, or `plotle calibrate --touch` once for any"
    ))]
    OtherKeyboard,

    #[error("this keyboard is not the game's own, and not all of its keys can be read")]
    #[diagnostic(help(
        "bring the camera closer, with every key in view; Enter and Backspace need their usual words or signs"
    ))]
    KeysUnread,

    #[error("the page is not where it was calibrated to be, so its button is not pressed")]
    #[diagnostic(help("press it yourself, or put the camera and the tablet back"))]
    CoverAskew,

    #[error("nothing was played: the game on the board was over already")]
    #[diagnostic(help("open a new game; the page may need reloading to show today's"))]
    OverAlready,

    #[error("the board is not fresh: {0}")]
    #[diagnostic(help("reload the page, or have the robot do so with `plotle teach reload`"))]
    #[doc(hidden)]
    Stale(String),

    #[error("the picture no longer changes when keys are tapped")]
    #[diagnostic(help(
        "the stylus is far from the keys: the carriage was knocked, so park it and play again\n\
         letters appear on the tablet: the camera has frozen\n\
         it touches the keys and types nothing: check its grounding and height"
    ))]
    NothingChanges,

    #[error("key `{0}` is now beyond the plotter's reach")]
    #[diagnostic(help("slide the tablet back toward the middle of the bed"))]
    OutOfReach(Key),

    #[error("the tablet or the camera has moved, and the keyboard is not in view")]
    #[diagnostic(help("aim the camera so that it sees the whole board and the keyboard"))]
    KeyboardUnseen,

    #[error(
        "the picture has changed, and a test tap did not find the keys where either move would put them"
    )]
    #[diagnostic(help(
        "both the tablet and the camera may have moved, or the carriage was not parked; calibrate again"
    ))]
    KeysLost,

    #[error("taps keep giving the wrong letters")]
    #[diagnostic(help(
        "park the carriage and play again; if that does not help, run `plotle calibrate`\n\
         if the letters on the screen are right, move the camera closer, check its focus and shade the screen"
    ))]
    TapsGoAstray,

    #[error("taps keep being missed")]
    #[diagnostic(help(
        "the stylus is far from the keys: park the carriage, and play again\n\
         it touches the keys but types nothing: ground its barrel, or raise dwell_ms\n\
         it does not reach the glass, or drags: try heights with `plotle pen down --height`\n\
         it moves the wrong way, or not at all: check model, reverse_pen and lift\n\
         it lands short of the keys or beyond them: check model and steps_per_mm"
    ))]
    TapsKeepMissing,

    #[error("the screen shows {barrier}: {text:?}")]
    #[diagnostic(help(
        "plotle never buys, signs in or accepts terms: see to it yourself, and play again to carry on"
    ))]
    Blocked { barrier: Barrier, text: String },

    #[error("the game's {} button was not recognised", if *.0 == Key::Backspace { "Delete".into() } else { .0.label() })]
    #[diagnostic(help("its label must be in English, and a camera must see it in focus"))]
    NoButton(Key),

    #[error(
        "the game is covered, and the calibration does not say where the camera's picture lies"
    )]
    #[diagnostic(help(
        "open the game by hand this once, or run `plotle calibrate --touch` with the camera"
    ))]
    NoView,

    #[error("the calibration lists no keys for this game, so only a camera can find them")]
    #[diagnostic(help("play with the camera that it was made with, or run `plotle calibrate`"))]
    NeedsCamera,

    #[error("{0}")]
    Abandoned(String),
}

impl PlayError {
    /// Turns a request to stop into an error.
    pub(crate) fn heed(stop: &Stop) -> Result<(), Self> {
        stop.reason().map_or(Ok(()), |reason| Err(PlotterError::Stopped(reason).into()))
    }

    /// A wait that was interrupted is a stop, and no fault of the browser.
    #[cfg(feature = "browser")]
    pub(crate) fn on_page(error: crate::browser::PageError, stop: &Stop) -> Self {
        Self::heed(stop).err().unwrap_or(Self::Page(error))
    }

    /// Whether someone at the machine could put it right, so that the game could go on.
    pub(crate) fn can_be_helped(&self) -> bool {
        !matches!(
            self,
            Self::Plotter(_)
                | Self::Impossible(_)
                | Self::NoSuchKey(_)
                | Self::NeedsCamera
                | Self::Abandoned(_)
        )
    }
}

impl From<CameraError> for PlayError {
    fn from(error: CameraError) -> Self {
        match error {
            CameraError::Stopped(reason) => PlotterError::Stopped(reason).into(),
            _ => Self::Camera(error),
        }
    }
}

impl From<Infallible> for PlayError {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}
