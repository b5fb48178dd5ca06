//! What is seen on the screen of a game that deals its letters out in cells.

use crate::geometry::{Point, Screen, Vector};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Shown {
    /// Each cell's, in lower case and in the layout's order.
    pub letters: Vec<char>,
    pub fills: Vec<Fill>,
    /// The cells of the word that has yet to be submitted. Where the game shows it by their fill,
    /// they are in the layout's order.
    pub entry: Vec<usize>,
    /// The rest of the text, from the top.
    pub labels: Vec<Label>,
}

impl Shown {
    pub fn spelt(&self, cells: &[usize]) -> String {
        cells.iter().map(|&cell| self.letters[cell]).collect()
    }

    /// The letters, parted into runs of this length.
    pub fn runs(&self, length: usize) -> Vec<String> {
        self.letters.chunks(length).map(String::from_iter).collect()
    }
}

/// What the colour behind a letter says of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fill {
    Plain,
    Selected,
    Found,
    /// Found, in a word that the game sets apart, such as a spangram.
    Special,
}

/// One line of text.
#[derive(Debug, Clone, PartialEq)]
pub struct Label {
    /// In lower case.
    pub text: String,
    pub(crate) centre: Point<Screen>,
    /// Of its ink.
    pub size: Vector,
    /// Whether no character of it is in doubt.
    pub is_sure: bool,
}

impl Label {
    /// The tallest line that could be read. A button's outline can pass for a taller one.
    pub(crate) fn heading<'a>(labels: impl IntoIterator<Item = &'a Self>) -> Option<&'a Self> {
        let legible = labels.into_iter().filter(|label| label.is_sure && label.text.len() > 2);
        legible.max_by(|a, b| a.size.y.total_cmp(&b.size.y))
    }
}
