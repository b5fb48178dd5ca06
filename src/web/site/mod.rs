//! What the console works on: a real plotter and camera, or the simulator.

mod real;
mod simulated;

use image::RgbImage;
pub use real::{CameraSlot, Real};
pub use simulated::Simulated;

use super::Problem;
use super::context::JobContext;
use super::status::{CameraView, Invitation};
use crate::Stop;
use crate::calibration::touch::TouchPage;
use crate::calibration::{Calibration, Draft};
use crate::engine::PlayError;
use crate::games::GameKind;
use crate::games::wordle::Solver;
use crate::session::Rig;
use crate::session::doctor::Finding;
use crate::session::records::Records;
use crate::session::word_games::Recipe;
use crate::vision::camera::CameraError;
use crate::words::Word;

/// Takes pictures for the pages without disturbing a job. It gives `None` while nothing can have changed.
pub type FrameSource = Box<dyn FnMut() -> Result<Option<RgbImage>, CameraError> + Send>;

pub trait Site: Send + Sync {
    /// The calibration that `game` would use now.
    fn calibration(&self, game: GameKind) -> Result<Calibration, Problem>;

    /// What a new calibration starts from.
    fn draft(&self, model: Option<&str>) -> Result<Draft, Problem>;

    /// Gives a sentence that says where it went.
    fn save(&self, draft: &Draft) -> Result<String, Problem>;

    fn rig(&self) -> Rig;

    fn camera(&self) -> Option<CameraView>;

    fn use_camera(&self, source: Option<&str>) -> Result<(), Problem>;

    /// Returns once the camera is no longer in somebody's hand.
    fn wait_for_camera(&self, _: &JobContext) -> Result<(), PlayError> {
        Ok(())
    }

    fn frame_source(&self) -> FrameSource;

    /// With the link that the tablet must open, if somebody has to see to that.
    fn touch_page(&self, stop: &Stop) -> Result<(Box<dyn TouchPage>, Option<Invitation>), Problem>;

    fn examine(&self, stop: &Stop, report: &mut dyn FnMut(Finding));

    fn records(&self) -> Option<&Records>;

    /// Puts a new game on the tablet, if that is in its power.
    fn open_game(&self, solver: &Solver, answer: Option<Word>) -> Result<(), Problem>;

    /// The same for a game of cells, which a camera reads if it `is_seen`.
    fn open_puzzle(&self, _: &Recipe, puzzle: &str, is_seen: bool) -> Result<(), Problem>;

    /// Gives the tablet an empty board of this game, if that is in its power.
    fn clear_board(&self, _: GameKind) {}

    /// How many times faster than life it runs.
    fn speed(&self) -> f64 {
        1.0
    }
}
