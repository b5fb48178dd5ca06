//! What an owner who was not there is told of a game.

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use image::imageops;
use miette::Diagnostic;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::records::Venue;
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

impl Report {
    /// Of a fault that is no one game's.
    pub fn of_fault(heading: &str, fault: &dyn Diagnostic) -> Self {
        let fields = json!({"won": false, "played": false, "error": fault.to_string()});
        let report =
            Self { heading: heading.into(), trouble: Some(explain(fault)), ..Self::default() };
        report.with_json(&fields, Some(Venue::Plotter))
    }

    /// Adds what a receiver needs to the result's own `fields`. There is no `venue` in a dry run.
    pub fn with_json(mut self, fields: &impl Serialize, venue: Option<Venue>) -> Self {
        self.heading += match venue {
            Some(Venue::Simulator) => " (simulated)",
            None => " (not on the robot)",
            Some(_) => "",
        };
        let mut json = serde_json::to_value(fields).expect("results have only strings for keys");
        // Chat services show this field, and refuse a message that lacks it.
        let trouble = self.trouble.as_ref().map(|trouble| format!("{}: {trouble}", self.heading));
        json["text"] = self.text.clone().or(trouble).unwrap_or_else(|| self.heading.clone()).into();
        (json["game"], json["venue"]) = (json!(self.game), json!(venue));
        Self { json: json.to_string(), ..self }
    }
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
