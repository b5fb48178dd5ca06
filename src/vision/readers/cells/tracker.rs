//! Follows one board through a camera's frames, searching only when it has moved.

use image::RgbImage;

use super::board::MeasuredBoard;
use super::search::search;
use super::view::{PAGE, View};
use crate::games::GameKind;
use crate::geometry::{Point, Screen, Vector};
use crate::screen::Placement;
use crate::vision::patch::colour_inside;
use crate::vision::{Colour, ReadError, Reader, Sighting, median_colour};

/// Half the width and height of the room that a long word takes, in the layout's pixels.
const ENTRY_ROOM: [f64; 2] = [230.0, 40.0];
/// The part of that which the arm must keep clear.
const ENTRY_IN_VIEW: f64 = 130.0;

/// In levels of one channel.
const UNLIKE_GROUND: f32 = 36.0;

/// How much of the text around the board is read. More takes longer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Entry,
    /// The entry, the messages and the score.
    Heading,
    Page,
}

pub struct Tracker {
    pub extent: Extent,
    /// What the entry should be.
    pub expected: String,
    pub game: GameKind,
    known: Option<View>,
    /// From the looks at the whole page.
    heading: Option<[Point<Screen>; 2]>,
    /// The colour behind the entry, by which one that the arm hides is told from an empty one.
    ground: Option<Colour>,
    is_on_screen: bool,
}

impl Tracker {
    pub fn new(game: GameKind) -> Self {
        Self {
            extent: Extent::Page,
            expected: String::new(),
            game,
            known: None,
            heading: None,
            ground: None,
            is_on_screen: false,
        }
    }

    /// For screenshots. Pages put their text anywhere, so all of it is read.
    #[cfg(feature = "browser")]
    pub fn on_screen(game: GameKind) -> Self {
        Self { is_on_screen: true, ..Self::new(game) }
    }

    /// The last frame that could be read.
    pub fn known(&self) -> Option<&View> {
        self.known.as_ref()
    }

    fn text_region(&self, view: &View, has_moved: bool) -> Option<[Point<Screen>; 2]> {
        let room = Vector::from(ENTRY_ROOM);
        match (self.extent, view.entry_at, &view.reader.heading) {
            (Extent::Page, ..) => Some(PAGE),
            (.., None) => None,
            // Its buttons may have moved apart from it.
            _ if has_moved => Some(PAGE),
            (Extent::Entry, Some(at), _) => Some([at - room, at + room]),
            (Extent::Heading, ..) if !self.is_on_screen => self.heading,
            _ => Some(PAGE),
        }
    }
}

impl Reader for Tracker {
    type View = View;

    fn view(&mut self, frame: &RgbImage) -> Result<View, ReadError> {
        let in_place = self.known.as_ref().map(|known| {
            let board = MeasuredBoard::look(frame, known.pose.clone());
            View::of(frame, known.reader, board, &known.shown.letters)
        });
        let (mut view, has_moved) = match in_place {
            Some(Ok(view)) => (view, false),
            Some(Err(fault)) => (search(frame, Some(self.game)).map_err(|it| it.max(fault))?, true),
            None => (search(frame, Some(self.game))?, true),
        };
        if let Some(known) = &self.known {
            if is_misread(&view.shown.letters, &known.shown.letters) {
                return Err(ReadError::Obscured);
            }
            view.entry_at = known.entry_at;
            view.layout
                .targets
                .extend(known.layout.targets().filter(|it| it.placement == Placement::Free));
        }
        if self.extent != Extent::Page
            && self.ground.is_some_and(|it| is_entry_hidden(frame, &view, it))
        {
            return Err(ReadError::Obscured);
        }
        if let Some(region) = self.text_region(&view, has_moved) {
            let was_at = view.entry_at;
            // A list of played words may have it too, from before it was spelt.
            let mut labels = self.known.iter().flat_map(|known| &known.shown.labels);
            let is_old = labels.any(|label| label.text == self.expected);
            view.read_text(frame, region, if is_old { "" } else { &self.expected });
            // The arm may hide a part of it, so it only grows.
            let seen = heading_of(&view).filter(|_| region == PAGE);
            self.heading = self.heading.into_iter().chain(seen).reduce(joined);
            if !self.is_on_screen
                && (self.extent == Extent::Page || was_at.is_some() != view.entry_at.is_some())
            {
                let ground = median_colour(&entry_columns(frame, &view).concat());
                self.ground = Some(ground).filter(|&it| !is_entry_hidden(frame, &view, it));
            }
        }
        let labels = || Vec::from_iter(view.shown.labels.iter().map(|label| label.text.as_str()));
        tracing::debug!(
            "the entry is {:?}, among {:?}",
            view.shown.spelt(&view.shown.entry),
            labels()
        );
        Ok(self.known.insert(view).clone())
    }

    fn doubt(&mut self) {}

    fn afresh(&self) -> Self {
        let (extent, expected) = (self.extent, self.expected.clone());
        Self { extent, expected, is_on_screen: self.is_on_screen, ..Self::new(self.game) }
    }

    fn legibility(&self, _: &RgbImage, view: &View) -> f32 {
        view.legibility()
    }

    fn region(&self) -> [Point<Screen>; 4] {
        let Some(view) = &self.known else { return corners(PAGE) };
        let board = view.pose.bounds(1.2);
        let Some(entry) = entry_place(view) else { return corners(board) };
        let room = Vector::new(ENTRY_IN_VIEW, ENTRY_ROOM[1]);
        corners(joined(board, [entry - room, entry + room]))
    }

    fn locate(&self, frame: &RgbImage) -> Option<Sighting> {
        let view = search(frame, Some(self.game)).ok()?;
        let map = view.onto_frame(frame);
        let board = corners(view.pose.bounds(0.0)).map(|corner| map.apply(corner));
        let columns = view.shown.letters.len().isqrt() as i32;
        Some(Sighting { board, columns, map: Some(map), targets: view.layout.targets })
    }
}

/// An arm of the page's own colour can turn R into F. A shuffle or a new puzzle changes more.
fn is_misread(letters: &[char], known: &[char]) -> bool {
    let changed = letters.iter().zip(known).filter(|(new, old)| new != old).count();
    (1..=letters.len().div_ceil(7)).contains(&changed)
}

/// Columns of colours across the entry's place, each taller than its letters.
fn entry_columns(frame: &RgbImage, view: &View) -> Vec<Vec<Colour>> {
    let Some(middle) = entry_place(view) else { return Vec::new() };
    let column = |x: i32| {
        let step = Vector::new(ENTRY_IN_VIEW / 8.0, view.pose.height / 4.0);
        let points =
            (-4..=4).map(|y| middle + step.component_mul(&Vector::new(x.into(), f64::from(y))));
        points.filter_map(|at| colour_inside(frame, view.map().apply(at))).collect()
    };
    (-8..=8).map(column).collect()
}

/// A caret can fill one column.
fn is_entry_hidden(frame: &RgbImage, view: &View, ground: Colour) -> bool {
    let is_covered = |column: &Vec<Colour>| {
        !column.is_empty() && column.iter().all(|colour| (colour - ground).amax() > UNLIKE_GROUND)
    };
    entry_columns(frame, view).windows(2).any(|pair| pair.iter().all(is_covered))
}

/// Where the entry was last seen, or else where it usually is.
fn entry_place(view: &View) -> Option<Point<Screen>> {
    let heading = view.reader.heading.as_ref()?;
    Some(view.entry_at.unwrap_or(Point::new(0.0, heading.usual_entry)))
}

/// The usual heading, with the entry and whatever else of it the page has put elsewhere.
fn heading_of(view: &View) -> Option<[Point<Screen>; 2]> {
    let (heading, room) = (view.reader.heading.as_ref()?, Vector::from(ENTRY_ROOM));
    let own = view.shown.labels.iter().filter(|label| (heading.has)(&label.text));
    // A rank has its score to its right, and the found words below.
    let rooms =
        own.map(|it| [it.centre - it.size, it.centre + Vector::new(2.0 * room.x, 2.0 * room.y)]);
    let entry = view.entry_at.map(|at| [at - room - Vector::new(0.0, room.y), at + room]);
    Some(rooms.chain(entry).fold(heading.bounds, joined))
}

fn joined(a: [Point<Screen>; 2], b: [Point<Screen>; 2]) -> [Point<Screen>; 2] {
    [
        Point::new(a[0].x.min(b[0].x), a[0].y.min(b[0].y)),
        Point::new(a[1].x.max(b[1].x), a[1].y.max(b[1].y)),
    ]
}

fn corners([first, last]: [Point<Screen>; 2]) -> [Point<Screen>; 4] {
    [first, Point::new(last.x, first.y), last, Point::new(first.x, last.y)]
}
