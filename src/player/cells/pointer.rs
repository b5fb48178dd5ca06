//! What a player of cells needs of its hands, whether they are a plotter's or a browser's.

use image::RgbImage;

use super::eyes::CellWatcher;
use crate::engine::watcher::Occluder;
use crate::engine::{Notify, PlayError};
use crate::geometry::{Homography, Picture, Point, Screen};
use crate::screen::Key;
use crate::vision::readers::cells::View;

pub trait Pointer: Occluder {
    /// Takes in where the board now lies.
    fn follow(&mut self, view: &View, frame: &RgbImage);

    /// Whether the board has moved so that the next tap could land anywhere, and must be made alone.
    fn is_in_doubt(&self) -> bool {
        false
    }

    /// Taps have done what they should.
    fn trust(&mut self, _: Notify<'_>) {}

    /// Taps keep doing nothing, or the wrong thing. It may tap to find out why.
    fn recover(
        &mut self,
        watcher: &mut CellWatcher<'_>,
        notify: Notify<'_>,
    ) -> Result<(), PlayError>;

    /// Why play ends when that does not help. The screen may or may not be changing.
    fn dead_end(&self, is_changing: bool) -> PlayError;

    fn press(&mut self, view: &View, keys: &[Key]) -> Result<(), PlayError>;

    /// After a press has failed, whether its last key is known not to have been pressed.
    fn was_cut_short(&self) -> bool {
        false
    }

    /// Gets out of the whole picture.
    fn withdraw(&mut self) -> Result<(), PlayError> {
        Ok(())
    }

    /// Where the page is expected in `frame`, before any board has been seen.
    fn usual_map(&self, frame: &RgbImage) -> Homography<Screen, Picture>;

    /// Presses a button that leads on to the game.
    fn press_at(&mut self, at: Point<Picture>, frame: &RgbImage) -> Result<(), PlayError>;

    /// Clears away a screen that nothing in its text explains, if it can. `error` is what to give
    /// if not.
    fn dismiss(&mut self, error: PlayError) -> Result<(), PlayError> {
        Err(error)
    }

    /// Whether [`Self::usual_map`] has the middle of the whole screen, as the camera once saw it.
    fn is_placed_by_sight(&self) -> bool {
        false
    }
}
