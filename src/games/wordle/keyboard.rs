//! The game's own keyboard, in CSS pixels from the centre of G, as drawn 500 px wide or more.

use std::fmt;

use crate::geometry::{Point, Screen};
use crate::words::{Word, capital};

/// The width of a letter key's face in the top row. The other rows' are slightly wider.
pub const KEY_WIDTH: f64 = 43.0;
pub const KEY_HEIGHT: f64 = 58.0;
/// The size of a CSS pixel on an iPad, Air or Pro.
pub const IPAD_MM_PER_PIXEL: f64 = 0.1924;
pub const IPAD_MINI_MM_PER_PIXEL: f64 = 0.1558;

pub(super) const ROW_PITCH: f64 = 66.0;
pub(super) const GAP: f64 = 6.0;
const LOWER_KEY_WIDTH: f64 = 43.6;
const WIDE_KEY_WIDTH: f64 = 65.4;
const WIDE_KEY_OFFSET: f64 = 209.3;
const LETTER_ROWS: [(&str, f64); 3] =
    [("qwertyuiop", KEY_WIDTH), ("asdfghjkl", LOWER_KEY_WIDTH), ("zxcvbnm", LOWER_KEY_WIDTH)];

/// A key of the game's keyboard.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Key {
    /// A letter, in lower case.
    Letter(char),
    /// Submits the row.
    Enter,
    /// Removes the last letter.
    Backspace,
}

impl Key {
    /// The presses that empty a row, whatever it holds, and then enter `word`.
    pub(crate) fn to_replace_with(word: Word) -> Vec<Self> {
        [vec![Self::Backspace; word.length()], Self::to_enter(word)].concat()
    }

    /// Its name in a sentence: `Q`, or `Enter`.
    pub(crate) fn label(self) -> String {
        match self {
            Self::Letter(letter) => capital(letter).into(),
            Self::Enter => "Enter".into(),
            Self::Backspace => "Backspace".into(),
        }
    }

    /// The presses that enter `word`: its letters, then Enter.
    pub fn to_enter(word: Word) -> Vec<Self> {
        word.letters().map(Self::Letter).chain([Self::Enter]).collect()
    }
}

/// The key's name in a calibration file.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Letter(letter) => write!(f, "{letter}"),
            Self::Enter => f.write_str("enter"),
            Self::Backspace => f.write_str("backspace"),
        }
    }
}

/// The part of the screen that answers to a key.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Face {
    pub key: Key,
    pub centre: Point<Screen>,
    pub width: f64,
}

impl Face {
    pub fn contains(&self, point: Point<Screen>) -> bool {
        self.contains_by(point, 0.0)
    }

    /// Whether `point` is at least `margin` inside. A negative margin reaches outside.
    pub fn contains_by(&self, point: Point<Screen>, margin: f64) -> bool {
        let offset = point - self.centre;
        offset.x.abs() + margin <= self.width / 2.0 && offset.y.abs() + margin <= KEY_HEIGHT / 2.0
    }

    /// Clockwise from the top left.
    pub fn corners(&self) -> [Point<Screen>; 4] {
        [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(across, down)| {
            Point::new(self.centre.x + across * self.width, self.centre.y + down * KEY_HEIGHT)
        })
    }
}

/// All 28 keys.
pub fn faces() -> impl Iterator<Item = Face> {
    let letters = (-1..).zip(LETTER_ROWS).flat_map(|(row, (letters, width))| {
        let middle = (letters.len() - 1) as f64 / 2.0;
        (0..).zip(letters.chars()).map(move |(column, letter)| Face {
            key: Key::Letter(letter),
            centre: Point::new(
                (f64::from(column) - middle) * (width + GAP),
                f64::from(row) * ROW_PITCH,
            ),
            width,
        })
    });
    let wide = [(Key::Enter, -WIDE_KEY_OFFSET), (Key::Backspace, WIDE_KEY_OFFSET)]
        .map(|(key, x)| Face { key, centre: Point::new(x, ROW_PITCH), width: WIDE_KEY_WIDTH });
    letters.chain(wide)
}

pub fn face_of(key: Key) -> Option<Face> {
    faces().find(|face| face.key == key)
}

/// The key with this name, in any letter case.
pub fn face_named(name: &str) -> Option<Face> {
    faces().find(|face| face.key.to_string().eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn centres_are_where_the_game_draws_them() {
        for (name, x, y) in [
            ("q", -220.5, -66.0),
            ("p", 220.5, -66.0),
            ("a", -198.4, 0.0),
            ("g", 0.0, 0.0),
            ("z", -148.8, 66.0),
            ("m", 148.8, 66.0),
            ("Enter", -209.3, 66.0),
        ] {
            assert!(face_named(name).unwrap().centre.distance(Point::new(x, y)) < 1e-9, "{name}");
        }
        assert_eq!(faces().count(), 28);
    }

    #[test]
    fn the_gaps_belong_to_no_key() {
        assert!(!faces().any(|face| face.contains(Point::new(24.8, 0.0))));
        assert!(!faces().any(|face| face.contains(Point::new(0.0, 33.0))));
    }
}
