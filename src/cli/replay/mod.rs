//! Saves a game's film, with a caption and a clock below it.

mod gif;
mod mp4;

use std::path::{Path, PathBuf};
use std::time::Duration;

use image::RgbImage;
use image::imageops::{self, FilterType};
use miette::miette;

use super::failure::{Failure, Outcome};
use super::options::paths;
use super::output::note;
use crate::geometry::Point;
use crate::support::canvas::{Anchor, Canvas, Rgb, text_width};
use crate::support::files;

const LAST_FRAME: Duration = Duration::from_secs(2);
/// The caption's band is this many times as wide as it is high.
const BAND_SHAPE: u32 = 13;
const BAND: Rgb = [18, 18, 19];
const INK: Rgb = [248; 3];

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Gif,
    Mp4,
}

struct Shot {
    picture: RgbImage,
    lasts: Duration,
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "gif" => Some(Self::Gif),
            "mp4" => Some(Self::Mp4),
            _ => None,
        }
    }

    /// In pixels, and even.
    fn fit(self, picture: &RgbImage) -> [u32; 2] {
        let wanted = if self == Self::Gif { 560 } else { 960 };
        let long_side = picture.width().max(picture.height());
        let scaled = |side: u32| (side * wanted).div_ceil(long_side).next_multiple_of(2);
        [picture.width(), picture.height()].map(scaled)
    }
}

pub fn parse_path(text: &str) -> Result<PathBuf, String> {
    let path = paths::in_existing_folder(text)?;
    match Format::of(&path).ok_or("the name must end in .gif or .mp4")? {
        Format::Mp4 if !mp4::is_available() => {
            Err("MP4 needs ffmpeg, which is not installed: install it, or name a .gif".into())
        }
        _ => Ok(path),
    }
}

pub fn save(
    path: &Path,
    caption: &str,
    film: impl Iterator<Item = (Duration, RgbImage)>,
) -> Outcome {
    note!("Making the replay…");
    let (format, mut film) = (Format::of(path).unwrap_or(Format::Gif), film.peekable());
    let Some(&(start, ref first)) = film.peek() else {
        note!("There was no frame to save.");
        return Ok(());
    };
    let [width, height] = format.fit(first);
    let size = [width, height + width.div_ceil(BAND_SHAPE).next_multiple_of(2)];
    let shots = std::iter::from_fn(|| {
        let (time, picture) = film.next()?;
        let picture = imageops::resize(&picture, width, height, FilterType::Triangle);
        Some(Shot {
            picture: captioned(&picture, size, caption, time.saturating_sub(start)),
            lasts: film.peek().map_or(LAST_FRAME, |(next, _)| next.saturating_sub(time)),
        })
    });
    let bytes = match format {
        Format::Gif => gif::encode(size, shots).map_err(|error| error.to_string()),
        Format::Mp4 => mp4::encode(size, shots).map_err(|error| error.to_string()),
    };
    let bytes = bytes.map_err(|it| Failure::failed(miette!("cannot encode the replay: {it}")))?;
    files::replace(path, &bytes).map_err(Failure::failed)?;
    note!("Saved the replay to {}.", path.display());
    Ok(())
}

fn captioned(picture: &RgbImage, size: [u32; 2], caption: &str, time: Duration) -> RgbImage {
    let mut canvas = Canvas::new(size[0], size[1], BAND);
    canvas.paste(picture);
    let (width, band) = (f64::from(size[0]), f64::from(size[1] - picture.height()));
    let (y, margin, usual) = (f64::from(size[1]) - band / 2.0, band / 3.0, band / 3.0);
    let clock = format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60);
    let clock_x = width - margin - text_width(&canvas.font, &clock, usual);
    let height = usual.min((clock_x - 3.0 * margin) / text_width(&canvas.font, caption, 1.0));
    canvas.text(caption, Point::new(margin, y), Anchor::Start, height, INK);
    canvas.text(&clock, Point::new(clock_x, y), Anchor::Start, usual, INK);
    canvas.into_image()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Transform;
    use crate::vision::text::read_lines;

    #[test]
    fn the_caption_and_the_clock_can_be_read_below_the_picture() {
        let picture = RgbImage::from_pixel(560, 420, [200; 3].into());
        let shot = captioned(&picture, [560, 464], "Wordle 196", Duration::from_secs(75));
        assert_eq!(shot.get_pixel(559, 419).0, [200; 3]);
        let map = Transform::placing(Point::new(0.0, 0.0), 0.0, 1.0).homography();
        let lines = read_lines(&shot, &map, [Point::new(0.0, 421.0), Point::new(560.0, 464.0)]);
        assert_eq!(Vec::from_iter(lines.iter().map(|it| &it.label.text)), ["wordle 196", "1:15"]);
    }
}
