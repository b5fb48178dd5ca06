//! Gets pictures from cameras, and reads a game's board in them.

mod annotation;
pub mod camera;
mod decode;
mod error;
pub(crate) mod evidence;
pub(crate) mod mirror;
pub(crate) mod patch;
pub(crate) mod pattern;
mod reader;
pub(crate) mod readers;
pub(crate) mod shapes;
pub(crate) mod template;
pub(crate) mod text;

pub use decode::{PictureError, open_picture};
pub(crate) use decode::{decode, decode_within, is_picture};
pub use error::ReadError;
pub(crate) use reader::{Reader, Sighting};
pub use readers::any::read;
pub use readers::wordle::Reading;

/// The middle value, or 0 if there is none. Unlike a mean, it ignores what is partly hidden.
fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    let mut values: Vec<_> = values.into_iter().collect();
    let middle = values.len() / 2;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(middle, f32::total_cmp).1 }
}

/// Red, green and blue, from 0 to 255.
type Colour = nalgebra::Vector3<f32>;

/// Half brightness and half the weakest channel, so that white letters stand out on yellow.
fn grey_of(colour: Colour) -> f32 {
    (colour.x + 2.0 * colour.y + colour.z) / 8.0 + colour.x.min(colour.y).min(colour.z) / 2.0
}

fn median_colour(colours: &[Colour]) -> Colour {
    Colour::from_fn(|channel, _| median(colours.iter().map(|colour| colour[channel])))
}
