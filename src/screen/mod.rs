//! Where things lie on a game's screen: one model for a keyboard, a grid, a box and a hive.
//! Lengths are in CSS pixels.

mod cover;
mod key;
mod shown;

use std::ops::RangeInclusive;

pub use cover::Barrier;
pub(crate) use cover::Cover;
pub use key::Key;
pub(crate) use shown::{Fill, Label, Shown};

use crate::geometry::{Point, Screen, Vector};
use crate::words::{Word, folded};

/// The part of the screen that answers to a key.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Target {
    pub key: Key,
    pub centre: Point<Screen>,
    pub size: Vector,
    pub placement: Placement,
}

/// How a target's place follows from the others'.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Placement {
    /// It stretches with the layout.
    Fixed,
    /// It is on an upright side of a square around the origin, which stays square.
    OnSquare,
    /// Pages put it anywhere, so it must be measured.
    Free,
}

impl Target {
    pub fn new(key: Key, [x, y]: [f64; 2], [width, height]: [f64; 2]) -> Self {
        let (centre, size) = (Point::new(x, y), Vector::new(width, height));
        Self { key, centre, size, placement: Placement::Fixed }
    }

    pub fn button(key: Key, centre: [f64; 2]) -> Self {
        Self { placement: Placement::Free, ..Self::new(key, centre, [90.0, 46.0]) }
    }

    pub fn contains(&self, point: Point<Screen>) -> bool {
        self.contains_by(point, 0.0)
    }

    /// Whether `point` is at least `margin` inside. A negative margin reaches outside.
    pub fn contains_by(&self, point: Point<Screen>, margin: f64) -> bool {
        ((point - self.centre).abs() - self.size / 2.0).max() + margin <= 0.0
    }

    /// Clockwise from the top left.
    pub fn corners(&self) -> [Point<Screen>; 4] {
        [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
            .map(|(across, down)| self.centre + Vector::new(across, down).component_mul(&self.size))
    }
}

/// A target that calibration measures.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Landmark {
    pub key: Key,
    /// In a calibration file.
    pub name: &'static str,
    pub description: &'static str,
}

impl Landmark {
    pub const ENTER: Self = Self { key: Key::Enter, name: "enter", description: "Enter" };

    /// Four cells that stand in a rectangle, clockwise from the top left, with their descriptions.
    pub fn corners(cells: [(usize, &'static str); 4]) -> Vec<Self> {
        let names = ["top_left", "top_right", "bottom_right", "bottom_left"];
        let corner = |((cell, description), name)| Self { key: Key::Cell(cell), name, description };
        cells.into_iter().zip(names).map(corner).collect()
    }
}

/// All that can be tapped in one game.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Layout {
    /// Its table in a calibration file.
    pub table: &'static str,
    pub targets: Vec<Target>,
    /// The targets that best fix the rest, and then the free ones.
    pub landmarks: Vec<Landmark>,
    /// How many times as wide, for its height, a real screen may draw it.
    pub squeeze: RangeInclusive<f64>,
    /// How far a measured key may disagree with the others. Ruler work is well inside it.
    pub tolerance: f64,
}

impl Layout {
    pub fn targets(&self) -> impl Iterator<Item = Target> + Clone + '_ {
        self.targets.iter().copied()
    }

    pub fn cells(&self) -> impl Iterator<Item = Target> + '_ {
        self.targets().filter(|target| matches!(target.key, Key::Cell(_)))
    }

    pub fn target(&self, key: Key) -> Option<Target> {
        self.targets().find(|target| target.key == key)
    }

    pub fn key_at(&self, point: Point<Screen>) -> Option<Key> {
        self.targets().find(|target| target.contains(point)).map(|target| target.key)
    }

    /// The target with this name in a calibration file, in any letter case.
    pub fn target_named(&self, name: &str) -> Option<Target> {
        let name: String = folded(name).collect();
        self.targets().find(|target| self.name_of(target.key) == name)
    }

    pub fn name_of(&self, key: Key) -> String {
        self.landmark(key).map_or(key.to_string(), |landmark| landmark.name.into())
    }

    /// A key as a sentence names it.
    pub fn describe(&self, key: Key) -> String {
        self.landmark(key).map_or(key.label(), |landmark| landmark.description.into())
    }

    pub fn is_keyboard(&self) -> bool {
        self.targets().any(|target| matches!(target.key, Key::Letter(_)))
    }

    pub fn letters(&self) -> Vec<char> {
        self.targets()
            .filter_map(|it| if let Key::Letter(letter) = it.key { Some(letter) } else { None })
            .collect()
    }

    /// How far its targets' faces reach from the origin, each way.
    pub fn reach(&self) -> Vector {
        let reach = |target: Target| target.centre.coordinates().abs() + target.size / 2.0;
        self.targets().map(reach).fold(Vector::zeros(), |most, it| most.sup(&it))
    }

    pub fn can_type(&self, word: Word) -> bool {
        word.letters().all(|letter| self.target(Key::Letter(letter)).is_some())
    }

    fn landmark(&self, key: Key) -> Option<&Landmark> {
        self.landmarks.iter().find(|landmark| landmark.key == key)
    }
}
