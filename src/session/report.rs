//! What an owner who was not there is told of a game.

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use image::imageops;
use miette::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::games::GameKind;
use crate::support::in_base64;

/// In pixels. Every letter can be read at this, and a mail stays small.
const LONG_SIDE: u32 = 1280;
const QUALITY: u8 = 85;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The game's name.
    pub game: String,
    pub heading: String,
    /// The result in words, if the game came to one.
    pub text: Option<String>,
    /// What went wrong, and the next step.
    pub trouble: Option<String>,
    /// The result's object.
    pub json: String,
    /// The last frame, as JPEG.
    #[serde(with = "in_base64")]
    pub frame: Vec<u8>,
}

/// The heading of a game that did not come to its end.
pub fn unfinished(game: GameKind, was_begun: bool) -> String {
    format!("{} was not {}", game.title, if was_begun { "finished" } else { "played" })
}

/// An error's message, and then its help.
pub fn explain(error: &dyn Diagnostic) -> String {
    let help = error.help().map(|help| format!("\nWhat to do: {help}")).unwrap_or_default();
    format!("{error}{help}")
}

/// It is empty if there is no frame.
pub fn jpeg(frame: Option<&RgbImage>) -> Vec<u8> {
    let mut bytes = Vec::new();
    if let Some(frame) = frame {
        let long_side = frame.width().max(frame.height()).max(LONG_SIDE);
        let [width, height] =
            [frame.width(), frame.height()].map(|side| (side * LONG_SIDE).div_ceil(long_side));
        let small = imageops::thumbnail(frame, width, height);
        if JpegEncoder::new_with_quality(&mut bytes, QUALITY).encode_image(&small).is_err() {
            bytes.clear();
        }
    }
    bytes
}
