//! Measures with the tablet itself, which shows a page that reports every touch.
//!
//! A `survey` finds the screen's place on the bed and the glass's height. From it, `tuning` finds
//! the closest heights and the shortest dwell, and the `self_test` judges the machine.

mod glass;
mod self_test;
mod stylus;
mod survey;
mod tuning;

use miette::Diagnostic;
pub use self_test::Trial;
use serde::{Deserialize, Serialize};
pub use survey::{Start, Survey};
use thiserror::Error;

use super::CalibrationError;
pub use super::viewport::SIZES;
use crate::geometry::{Point, Screen};
use crate::motion::Machine;
use crate::plotter::PlotterError;

/// The page that the tablet shows.
pub trait TouchPage {
    /// Waits until the page is open. From then on, a change of its size is a fault.
    fn window(&mut self) -> Result<Window, TouchError>;

    /// The touches since the last call. It waits for `expected` ones only as long as they could
    /// take to arrive, and succeeds only if the page has been heard from since the call.
    fn touches(&mut self, expected: usize) -> Result<Vec<Touch>, TouchError>;

    /// Shows a sentence to whoever looks at the tablet.
    fn tell(&mut self, _sentence: &str) {}
}

/// What the page knows of its browser. Lengths are in CSS pixels.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub size: [f64; 2],
    /// Of the whole display.
    pub screen: [f64; 2],
    pub pixel_ratio: f64,
    /// Its user agent.
    pub browser: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub struct Touch {
    /// Where it began.
    pub x: f64,
    pub y: f64,
    pub ms: f64,
    /// The farthest that it went from there.
    pub drift: f64,
    /// Whether it has yet to end.
    #[serde(default)]
    pub is_held: bool,
}

impl Touch {
    pub fn at(&self) -> Point<Screen> {
        Point::new(self.x, self.y)
    }
}

/// Why nothing was measured. The old calibration stands.
#[derive(Debug, Error, Diagnostic)]
pub enum TouchError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Plotter(#[from] PlotterError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Calibration(#[from] CalibrationError),

    #[error("the tablet has not opened the link")]
    #[diagnostic(help(
        "join the tablet to this computer's network, and let plotle through the computer's firewall"
    ))]
    NeverOpened,

    #[error("the tablet's page has fallen silent, so the stylus has stopped")]
    #[diagnostic(help("keep the tablet awake and on that page, check its Wi-Fi, and try again"))]
    Silent,

    #[error("the tablet's page has changed its size")]
    #[diagnostic(help("lock the tablet's rotation, leave the page alone, and try again"))]
    Resized,

    #[error("the screen felt nothing {place}, with the stylus lowered to {height}")]
    #[diagnostic(help(
        "the stylus is not over the screen: start nearer its middle\n\
         it stops short of the glass: clamp it lower, or run `plotle calibrate --touch --find-height DEEPEST`\n\
         it touches the glass: ground its barrel to the tablet or the plotter"
    ))]
    NothingFelt { place: &'static str, height: String },

    #[error("the stylus touches the glass when it should be up")]
    #[diagnostic(help(
        "clamp it so that it clears the tablet's highest corner by about 3 mm, and keep your hands off the screen"
    ))]
    Dragged,

    #[error("touches land up to {0:.0} mm from where the others say that they should")]
    #[diagnostic(help(
        "tape the tablet down, tighten the stylus in its holder, and try pace = \"gentle\" in case \
         the motors lose steps"
    ))]
    Inconsistent(f64),

    #[error("too little of the screen is within the plotter's reach")]
    #[diagnostic(help("move the tablet toward the middle of the bed, and start near its middle"))]
    OutOfReach,
}

/// How far it has got.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Progress {
    Lowering,
    Mapping,
    /// The corner with this index.
    Levelling(usize),
    Tuning {
        dwell_ms: u32,
    },
    Testing,
}

impl Progress {
    pub fn describe(self) -> String {
        match self {
            Self::Lowering => "Lowering the stylus until the screen feels it.".into(),
            Self::Mapping => "Measuring how the screen lies on the bed.".into(),
            Self::Levelling(corner) => {
                format!("Measuring the glass's height at corner {} of 4.", corner + 1)
            }
            Self::Tuning { dwell_ms } => {
                format!("Trying close heights, with a dwell of {dwell_ms} ms.")
            }
            Self::Testing => format!("Tapping {} times.", self_test::TAPS),
        }
    }

    /// Roughly how much of the work is done.
    pub fn share(self) -> f64 {
        match self {
            Self::Lowering => 0.05,
            Self::Mapping => 0.2,
            Self::Levelling(corner) => 0.35 + 0.1 * corner as f64,
            Self::Tuning { .. } | Self::Testing => 0.8,
        }
    }
}

/// The lift's heights as depths: in percent of its range below the travelling height, whichever way
/// its own numbers run.
#[derive(Debug, Clone, Copy)]
struct Depths {
    top: f64,
    /// The change of height for a percent of depth.
    unit: f64,
    /// The deepest that is allowed.
    limit: f64,
}

impl Depths {
    fn of(machine: &Machine, deepest: f64) -> Self {
        let unit = machine.lift.percent() * if machine.reverse_pen { 1.0 } else { -1.0 };
        Self { top: machine.stroke.up, unit, limit: (deepest - machine.stroke.up) / unit }
    }

    /// It is rounded as the file would round it, and is never past the limit.
    fn height(&self, depth: f64) -> f64 {
        ((self.top + self.unit * depth.min(self.limit)) * 100.0).round() / 100.0
    }

    fn depth(&self, height: f64) -> f64 {
        (height - self.top) / self.unit
    }
}
