//! What following a game through a camera needs of that game's reader.

use image::RgbImage;

use super::ReadError;
use crate::geometry::{Frame, Homography, Point, Screen};
use crate::screen::Target;

/// Reads one game's screen, frame after frame.
pub trait Reader {
    /// What one frame seems to show.
    type View;

    /// It may rely on where earlier frames showed the game.
    fn view(&mut self, frame: &RgbImage) -> Result<Self::View, ReadError>;

    /// Has the next frame searched in full, in case a better fit shows what the last could not.
    fn doubt(&mut self);

    /// The same reader, knowing nothing of earlier frames.
    fn afresh(&self) -> Self;

    /// How much of `view` would not read so in a mirror image, [in letters](super::mirror).
    fn legibility(&self, frame: &RgbImage, view: &Self::View) -> f32;

    /// The corners of the region that the arm must keep clear, as far as it is known.
    fn region(&self) -> [Point<Screen>; 4];

    /// Searches the whole of `frame` for the game's place.
    fn locate(&self, frame: &RgbImage) -> Option<Sighting>;
}

/// Where a game lies in a camera's frame.
#[derive(Debug, Clone)]
pub struct Sighting {
    /// The board's corners. An empty board may be taken either way up.
    pub board: [Point<Frame>; 4],
    /// The length of its top, in tiles.
    pub columns: i32,
    /// There is none unless enough of the targets showed.
    pub map: Option<Homography<Screen, Frame>>,
    /// Those that showed. The map is less sure away from them.
    pub targets: Vec<Target>,
}

impl Sighting {
    /// How far the board has moved between two sightings, in tiles.
    pub fn tiles_from(&self, other: &Self) -> f64 {
        let to_nearest = |corner: Point<Frame>| {
            other.board.map(|at| at.distance(corner)).into_iter().fold(f64::MAX, f64::min)
        };
        self.board.map(to_nearest).into_iter().fold(0.0, f64::max) / self.tile()
    }

    /// The same for the targets that this one shows, if both have found them.
    pub fn targets_from(&self, other: &Self) -> Option<f64> {
        let (own, others) = self.map.zip(other.map)?;
        let shift = |it: &Target| own.apply(it.centre).distance(others.apply(it.centre));
        Some(self.targets.iter().map(shift).fold(0.0, f64::max) / self.tile())
    }

    fn tile(&self) -> f64 {
        self.board[0].distance(self.board[1]) / f64::from(self.columns)
    }
}
