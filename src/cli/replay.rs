//! Saves a game's film as an animated GIF.

use std::path::{Path, PathBuf};
use std::time::Duration;

use image::codecs::gif::{GifEncoder, Repeat};
use image::imageops::{self, FilterType};
use image::{Delay, DynamicImage, Frame, ImageResult, RgbImage};
use miette::miette;

use super::failure::{Failure, Outcome};
use super::output::note;
use super::picture;
use crate::files;

const LONG_SIDE: u32 = 400;
const LAST_FRAME: Duration = Duration::from_secs(2);
/// From 1, the best palette, to 30, the quickest.
const PALETTE_SPEED: i32 = 20;

pub fn parse_path(text: &str) -> Result<PathBuf, String> {
    let path = picture::in_existing_folder(text)?;
    let is_gif = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gif"));
    if is_gif { Ok(path) } else { Err("the name must end in .gif".into()) }
}

pub fn save(path: &Path, film: impl Iterator<Item = (Duration, RgbImage)>) -> Outcome {
    note!("Making the replay…");
    let bytes = encode(film)
        .map_err(|error| Failure::failed(miette!("cannot encode the replay: {error}")))?;
    files::replace(path, &bytes).map_err(Failure::failed)?;
    note!("Saved the replay to {}.", path.display());
    Ok(())
}

fn encode(film: impl Iterator<Item = (Duration, RgbImage)>) -> ImageResult<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = GifEncoder::new_with_speed(&mut bytes, PALETTE_SPEED);
    encoder.set_repeat(Repeat::Infinite)?;
    let (mut film, mut size) = (film.peekable(), None);
    while let Some((time, picture)) = film.next() {
        let long_side = picture.width().max(picture.height());
        let [width, height] = *size.get_or_insert(
            [picture.width(), picture.height()].map(|side| (side * LONG_SIDE).div_ceil(long_side)),
        );
        let small =
            DynamicImage::from(imageops::resize(&picture, width, height, FilterType::Triangle));
        let shown_for = film.peek().map_or(LAST_FRAME, |(next, _)| next.saturating_sub(time));
        encoder.encode_frame(Frame::from_parts(
            small.into_rgba8(),
            0,
            0,
            Delay::from_saturating_duration(shown_for),
        ))?;
    }
    drop(encoder);
    Ok(bytes)
}
