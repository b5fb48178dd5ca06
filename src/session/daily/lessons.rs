//! The taps that an owner has taught the robot, and the file that keeps them.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::calibration::Viewport;
use crate::games::GameKind;
use crate::geometry::{Bed, Point, Screen};
use crate::support::private::{self, PrivateError};
use crate::vision::template::Template;

const VERSION: u32 = 1;
const LONGEST_NAME: usize = 32;
/// Of all kinds.
pub const MOST_LESSONS: usize = 24;

/// What a tap is for, which says when it is made.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Purpose {
    Wake,
    /// Brings the game of this name to the front.
    Tab(String),
    Reload,
    /// Closes something that is in the way.
    Other(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    #[serde(rename = "name")]
    pub purpose: Purpose,
    /// In the page's pixels from its top left, so that it outlasts a new calibration.
    pub at: [f64; 2],
    /// What the camera must see there. A sleeping screen has nothing to see.
    pub look: Option<Template>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Lessons {
    taps: Vec<Lesson>,
}

impl FromStr for Purpose {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let name = name.trim().to_lowercase();
        let is_plain = name.chars().all(|sign| sign.is_alphanumeric() || " -_".contains(sign));
        Ok(match (name.as_str(), GameKind::named(&name)) {
            (_, Some(game)) => Self::Tab(game.name.into()),
            ("wake", _) => Self::Wake,
            ("reload", _) => Self::Reload,
            _ if is_plain && (1..=LONGEST_NAME).contains(&name.chars().count()) => {
                Self::Other(name)
            }
            _ => return Err(format!("a name has up to {LONGEST_NAME} letters, digits or hyphens")),
        })
    }
}

impl TryFrom<String> for Purpose {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

impl From<Purpose> for String {
    fn from(purpose: Purpose) -> Self {
        purpose.to_string()
    }
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Wake => "wake",
            Self::Reload => "reload",
            Self::Tab(name) | Self::Other(name) => name,
        })
    }
}

impl Purpose {
    /// When the tap is made.
    pub fn occasion(&self) -> &'static str {
        match self {
            Self::Wake => "when nothing can be read on the screen",
            Self::Tab(_) => "before that game, unless it is showing",
            Self::Reload => "before each game, and again while the board is not fresh",
            Self::Other(_) => "whenever it is seen in place of the board",
        }
    }
}

impl Lesson {
    pub fn centre(&self) -> Point<Screen> {
        Point::new(self.at[0], self.at[1])
    }

    pub fn place_on(&self, viewport: &Viewport) -> Point<Bed> {
        viewport.pose.apply(self.centre())
    }
}

impl Lessons {
    /// They lie beside their calibration, since they hold only for that tablet.
    pub fn path_for(calibration: &Path) -> PathBuf {
        calibration.with_extension("taps.json")
    }

    pub fn load(path: &Path) -> Result<Self, PrivateError> {
        Ok(private::load(path, VERSION)?.unwrap_or_default())
    }

    pub fn save(&self, path: &Path) -> Result<(), PrivateError> {
        private::save(path, VERSION, self)
    }

    pub fn all(&self) -> &[Lesson] {
        &self.taps
    }

    pub fn find(&self, purpose: &Purpose) -> Option<&Lesson> {
        self.taps.iter().find(|lesson| lesson.purpose == *purpose)
    }

    /// It takes the place of any with the same purpose.
    pub fn add(&mut self, lesson: Lesson) {
        self.forget(&lesson.purpose);
        self.taps.push(lesson);
    }

    /// Gives whether there was one.
    pub fn forget(&mut self, purpose: &Purpose) -> bool {
        self.taps.extract_if(.., |lesson| lesson.purpose == *purpose).count() > 0
    }

    /// Those whose tabs are known, in the order that they were taught.
    pub fn games(&self) -> Vec<GameKind> {
        self.taps.iter().filter_map(|it| GameKind::named(&it.purpose.to_string())).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_says_what_a_tap_is_for_however_it_is_written() {
        let purposes =
            [" Wake", "Letter-Boxed", "Close"].map(|name| name.parse::<Purpose>().unwrap());
        let expected =
            [Purpose::Wake, Purpose::Tab("letterboxed".into()), Purpose::Other("close".into())];
        assert_eq!(purposes, expected);
        assert!(
            ["", "a\u{1b}[2J", &"a".repeat(33)].iter().all(|it| it.parse::<Purpose>().is_err())
        );
    }

    #[test]
    fn the_first_format_opens() {
        let lessons = Lessons::load(Path::new("tests/formats/taps-1.json")).unwrap();
        let [wake, tab] = lessons.all() else { panic!("{lessons:?}") };
        assert_eq!((&wake.purpose, wake.at, &wake.look), (&Purpose::Wake, [20.0, 400.0], &None));
        assert!(tab.look.is_some() && lessons.games()[0].name == "strands");
    }
}
