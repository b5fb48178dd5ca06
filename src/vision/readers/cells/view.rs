//! A board that has been read, with its buttons and the text around it.

use image::RgbImage;

use super::CellReader;
use super::board::{BoardPose, MeasuredBoard};
use crate::games::GameKind;
use crate::geometry::{Frame, Homography, Picture, Point, Screen, Transform, Vector};
use crate::screen::{Fill, Key, Label, Layout, Shown, Target};
use crate::vision::ReadError;
use crate::vision::text::{self, Line};

/// No page puts what belongs to its game farther from the board's middle.
pub const PAGE: [Point<Screen>; 2] = [Point::new(-800.0, -750.0), Point::new(800.0, 600.0)];
const BUTTONS: [(&str, Key); 5] = [
    ("enter", Key::Enter),
    ("submit", Key::Enter),
    ("guess", Key::Enter),
    ("delete", Key::Backspace),
    ("restart", Key::Restart),
];
/// From the middle of the board's lower edge, in the layout's pixels.
const BUTTON_REACH: f64 = 230.0;
/// In nats: how much less likely than its best reading a line may be to say what is looked for.
const SLACK: f32 = 3.0;
/// The entry's height as a share of the board's letters', while its place is unknown.
const ENTRY_HEIGHTS: std::ops::Range<f64> = 0.7..2.2;

#[derive(Clone)]
pub struct View {
    pub game: GameKind,
    pub shown: Shown,
    /// The cells and the buttons that were recognised, where they are.
    pub layout: Layout,
    /// The middle of the word that is being spelt, from the last time that it had two letters.
    pub entry_at: Option<Point<Screen>>,
    pub(super) pose: BoardPose,
    pub(super) reader: &'static CellReader,
}

impl View {
    /// It has no text yet. `known` are the letters that the board had a moment ago.
    pub(super) fn of(
        picture: &RgbImage,
        reader: &'static CellReader,
        board: MeasuredBoard,
        known: &[char],
    ) -> Result<Self, ReadError> {
        let letters = board.letters(picture, known)?;
        let fills = (reader.fills)(picture, &board, &letters)?;
        let entry = (0..fills.len()).filter(|&cell| fills[cell] == Fill::Selected).collect();
        let mut layout = (reader.game.layout)();
        let aimed = layout.targets().zip((reader.aims)(picture, &board.pose));
        layout.targets = aimed.map(|(cell, centre)| Target { centre, ..cell }).collect();
        let shown = Shown { letters, fills, entry, labels: Vec::new() };
        Ok(Self { game: reader.game, shown, layout, entry_at: None, pose: board.pose, reader })
    }

    pub fn map(&self) -> &Homography<Screen, Picture> {
        &self.pose.map
    }

    /// The map into `frame`, the picture that this is a view of, in its widths.
    pub fn onto_frame(&self, frame: &RgbImage) -> Homography<Screen, Frame> {
        let shrink = Transform::placing(Point::new(0.0, 0.0), 0.0, 1.0 / f64::from(frame.width()));
        self.map().then(&shrink.homography())
    }

    /// The middle of each letter, and a capital's height.
    pub fn letter_places(&self) -> (&[Point<Screen>], f64) {
        (&self.pose.places, self.pose.height)
    }

    /// Some letters read in a mirror too. A button's name never does.
    pub fn legibility(&self) -> f32 {
        let letters = self.shown.letters.len();
        let buttons = self.layout.targets.len().saturating_sub(letters);
        (letters + 4 * buttons) as f32
    }

    pub(super) fn has_same_letters(&self, other: &Self) -> bool {
        self.shown.letters == other.shown.letters
    }

    /// Reads the text in `region`. `expected` is what the entry should be, by which it can be known
    /// on a page that writes it small.
    pub(super) fn read_text(
        &mut self,
        picture: &RgbImage,
        region: [Point<Screen>; 2],
        expected: &str,
    ) {
        let board = self.pose.bounds(0.5);
        let mut lines = text::read_lines(picture, self.map(), region);
        lines.retain(|line| !line.label.centre.lies_between(board));
        if let Some((index, word)) = self.entry_among(&lines, expected) {
            let cell = |letter| self.shown.letters.iter().position(|&own| own == letter);
            self.shown.entry = word.chars().filter_map(cell).collect();
            let centre = lines.remove(index).label.centre;
            self.entry_at = if word.len() > 1 { Some(centre) } else { self.entry_at };
        }
        for key in [Key::Enter, Key::Backspace, Key::Restart] {
            self.find_button(key, &mut lines, board[1].y);
        }
        let phrases = (self.reader.phrases)();
        self.shown.labels = lines.into_iter().map(|line| settled(line, &phrases)).collect();
    }

    /// Takes its line out of `lines`. A found word or some other form can have a button's name too,
    /// so it must be near the board's `foot`, and no farther than it was known to be.
    fn find_button(&mut self, key: Key, lines: &mut Vec<Line>, foot: f64) {
        let way = |at: Point<Screen>| at.distance(Point::new(0.0, foot));
        let farthest =
            self.layout.target(key).map_or(BUTTON_REACH, |known| way(known.centre) + 30.0);
        let is_it = |(_, line): &(usize, &Line)| {
            let at = line.label.centre;
            // In thin type on a strong ground, a last letter such as Enter's can be lost.
            let is_named = |name: &str| says(line, name) || says(line, &name[..name.len() - 1]);
            at.y > foot
                && way(at) < farthest
                && BUTTONS.iter().any(|it| it.1 == key && is_named(it.0))
        };
        let way_to = |it: &(usize, &Line)| way(it.1.label.centre);
        let nearest =
            lines.iter().enumerate().filter(is_it).min_by(|a, b| way_to(a).total_cmp(&way_to(b)));
        let Some((index, _)) = nearest else { return };
        let Label { centre, size, .. } = lines.remove(index).label;
        // A button has a margin around its text.
        let size = size + Vector::new(2.5, 2.0) * size.y;
        self.layout.targets.retain(|target| target.key != key);
        self.layout.targets.push(Target { size, ..Target::button(key, [centre.x, centre.y]) });
    }

    /// The likeliest line of the board's letters alone, in a place where the game may write its word.
    fn entry_among(&self, lines: &[Line], expected: &str) -> Option<(usize, String)> {
        let (heading, height) = (self.reader.heading.as_ref()?, self.pose.height);
        let as_entry = |(index, line): (usize, &Line)| {
            let Label { centre, size, .. } = line.label;
            let word = line.transcript.within(&self.shown.letters);
            let is_in_place = match self.entry_at {
                Some(at) => {
                    (centre.y - at.y).abs() < 0.6 * height && (centre.x - at.x).abs() < 6.0 * height
                }
                None => word.len() > 1 && word == expected,
            };
            let is_tall = ENTRY_HEIGHTS.contains(&(size.y / height));
            let is_list = line.label.text.split(' ').filter(|word| word.len() > 2).count() > 1;
            let looks_it = is_tall
                && !is_list
                && centre.lies_between(heading.entry_bounds)
                && self.entry_at.is_none_or(|at| (centre.y - at.y).abs() < 1.5 * height);
            // Any ring or bar can pass for one of these.
            let is_plain_mark = ["o", "i", "l", "j"].contains(&word.as_str());
            let most = if is_plain_mark { SLACK / 2.0 } else { SLACK + 0.3 * word.len() as f32 };
            let is_entry =
                (is_in_place || looks_it) && !word.is_empty() && line.transcript.cost(&word) < most;
            // Such a mark's height says nothing, and the arm's edges are off to the side.
            let merit = if is_plain_mark { -centre.x.abs() } else { size.y };
            is_entry.then_some(((is_in_place, !is_plain_mark, merit as i32), index, word))
        };
        let best = lines.iter().enumerate().filter_map(as_entry).max_by_key(|it| it.0);
        best.map(|(_, index, word)| (index, word))
    }
}

fn says(line: &Line, text: &str) -> bool {
    line.label.text == text
        || (line.label.text.len().abs_diff(text.len()) <= 2
            && line.transcript.cost(text) < line.transcript.cost(&line.label.text) + SLACK)
}

/// The line as the one of `phrases` that it all but says, if there is one.
fn settled(Line { label, transcript }: Line, phrases: &[String]) -> Label {
    let is_near = |phrase: &&String| {
        let most = phrase.len() / 5;
        phrase.len().abs_diff(label.text.len()) <= most
            && strsim::levenshtein(phrase, &label.text) <= most + 1
    };
    let cost = |text: &str| transcript.cost(&text.replace(' ', ""));
    let mut rated: Vec<_> = phrases.iter().filter(is_near).map(|it| (cost(it), it)).collect();
    rated.sort_by(|a, b| a.0.total_cmp(&b.0));
    match rated.first().filter(|best| best.0 < cost(&label.text) + 2.0 * SLACK) {
        Some(&(least, phrase)) => {
            let is_sure = rated.get(1).is_none_or(|next| next.0 > least + 1.5 * SLACK);
            Label { text: phrase.clone(), is_sure, ..label }
        }
        None => label,
    }
}
