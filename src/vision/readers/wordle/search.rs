//! The search of a whole picture for a board.

use image::RgbImage;

use super::BOARD;
use super::keys::Keyboard;
use super::known::Known;
use super::reading::Reading;
use super::shape::Shape;
use super::view::View;
use crate::vision::shapes::grey::Grey;
use crate::vision::shapes::grid::{self, Placement};
use crate::vision::shapes::lattice::{self, Lattice, centre_of};
use crate::vision::shapes::regions::{self, Region};
use crate::vision::text::lettering;
use crate::vision::{ReadError, Sighting};
use crate::words::Lexicon;

/// In pixels from tile to tile. A copy this large shows no key that a smaller one missed.
const AMPLE_PITCH: f64 = 80.0;
const LATTICES_TRIED: usize = 6;
/// Fewer tiles in a lattice could be anything.
const FEWEST_TILES: usize = 8;
/// Fewer in three rows could be any table.
const FEWEST_KEYS: usize = 16;
/// The evidence, as a log-likelihood, that a board is upright from a keyboard below it, and from its
/// having the usual number of columns.
const KEYBOARD_EVIDENCE: f32 = 3.0;
const USUAL_EVIDENCE: f32 = 2.0;
/// A board is not taken a way up that has this much less evidence than another.
const OUTWEIGHED: f32 = 12.0;

/// The best that a search came up with.
pub struct SearchResult {
    pub view: Option<View>,
    pub reading: Result<Reading, ReadError>,
    /// Whether anything looked like a keyboard, with or without a board.
    pub shows_keys: bool,
}

impl SearchResult {
    fn failed(error: ReadError) -> Self {
        Self { view: None, reading: Err(error), shows_keys: false }
    }

    fn rank(&self) -> impl Ord {
        let visible = self.view.as_ref().map_or(0, View::visible_tiles);
        (self.reading.is_ok(), visible, self.reading.as_ref().err().copied())
    }

    /// Whether the two show different boards. A game of several puts the same guesses on each.
    fn is_beside(&self, other: &Self) -> bool {
        let Some((own, others)) = self.view.as_ref().zip(other.view.as_ref()) else { return false };
        let ([a, b, c, _], [d, e, f, _]) = (own.outline(), others.outline());
        let (width, gap) = (a.distance(b), ((a - d) + (c - f)).norm() / 2.0);
        let is_twin = gap > 0.9 * width && (0.8..1.25).contains(&(d.distance(e) / width));
        let shares_a_guess =
            own.first_guess().is_some_and(|word| Some(word) == others.first_guess());
        let differs = matches!((&self.reading, &other.reading), (Ok(one), Ok(two)) if one != two);
        (is_twin && (shares_a_guess || (own.is_framed() && others.is_framed())))
            || (differs && !own.is_piece() && !others.is_piece())
    }
}

/// Works from small copies of the picture to large ones, and stops at the first that is enough.
pub fn search(picture: &RgbImage, lexicon: &Lexicon) -> SearchResult {
    search_page(picture, &Known::of(lexicon), lexicon)
}

/// As [`search`]. Copies finer than a screen's layout show no other board, and take most of the time
/// when there is none.
pub fn search_page(picture: &RgbImage, known: &Known, lexicon: &Lexicon) -> SearchResult {
    let (mut best, mut shows_keys) = (SearchResult::failed(ReadError::NoBoard), false);
    let mut copies = Grey::pyramid(picture).into_iter().peekable();
    while let Some(grey) = copies.next_if(|grey| 2.0 * grey.scale > known.density.unwrap_or(1.0)) {
        let regions = regions::find(&grey);
        tracing::trace!("{} regions at 1/{} of the size", regions.len(), grey.scale);
        let wanted = known.size.unwrap_or(BOARD).cells().count();
        let mut lattices = lattice::find(&regions, wanted);
        shows_keys |= lattices.iter().any(is_keyboard);
        // A board may be larger than is usual, and is then still likelier than a few keys.
        lattices.sort_by_key(|lattice| lattice.members.len() < wanted / 2);
        for lattice in lattices.into_iter().take(LATTICES_TRIED) {
            if best.reading.is_ok() && lattice.members.len() < FEWEST_TILES {
                continue;
            }
            let found = match look_at(picture, lattice, &regions, known) {
                Ok(view) => SearchResult {
                    reading: view.read(lexicon),
                    shows_keys: false,
                    view: Some(view).filter(|view| view.visible_tiles() >= view.columns()),
                },
                Err(error) => SearchResult::failed(error),
            };
            tracing::trace!("it reads as {:?}", found.reading);
            if found.is_beside(&best) {
                return SearchResult::failed(ReadError::Several);
            }
            if found.view.is_some()
                || matches!(
                    found.reading,
                    Err(ReadError::Partial | ReadError::Covered | ReadError::NotWordle)
                )
            {
                best = if found.rank() > best.rank() { found } else { best };
            }
        }
        if matches!(best.reading, Ok(_) | Err(ReadError::TwoMeanings)) {
            break;
        }
    }
    if let Some(view) = best.view.as_mut().filter(|view| view.keyboard.is_none()) {
        view.keyboard = find_small_keys(picture, &view.shape, copies, known);
    }
    SearchResult { shows_keys, ..best }
}

/// The keys near their known place, for a board that glare has washed out.
pub fn search_keys(frame: &RgbImage, known: &Known) -> Option<Sighting> {
    let shape = Shape::supposed_above(&known.keyboard_place?.in_picture(frame.width()));
    let keyboard = find_small_keys(frame, &shape, Grey::pyramid(frame).into_iter(), known)?;
    // With no board above them, only their labels say that these are the game's keys.
    let is_legible = 2 * keyboard.legible_keys(frame) > keyboard.seen.len();
    is_legible.then(|| shape.sighting(Some(&keyboard), frame))
}

/// The board on `lattice`, the right way up.
fn look_at(
    picture: &RgbImage,
    lattice: Lattice,
    regions: &[Region],
    known: &Known,
) -> Result<View, ReadError> {
    let count = lattice.members.len();
    tracing::trace!("a lattice of {count} regions spans {:?}", lattice.spans());
    if is_keyboard(&lattice) {
        return Err(if count >= FEWEST_KEYS { ReadError::Covered } else { ReadError::Partial });
    }
    let usual = known.size.unwrap_or(BOARD);
    let ways = grid::place(picture, lattice, regions, usual, lettering::legibility);
    let mut ways = Vec::from(ways.ok_or(ReadError::NoBoard)?);
    if known.density.is_some() {
        ways.retain(|way| way.grid.downwardness(way.size) > 0.5);
    }
    ways.sort_by(|a, b| b.evidence.total_cmp(&a.evidence));
    let likeliest = *ways.first().ok_or(ReadError::NoBoard)?;
    tracing::trace!("{likeliest:.2?}");
    let weigh = |way: &Placement| {
        let shape = Shape::of(picture, way, regions, known)?;
        let keyboard = Keyboard::find(picture, &shape, regions, &known.keyboard);
        let evidence = way.evidence
            + if keyboard.is_some() { KEYBOARD_EVIDENCE } else { 0.0 }
            + if shape.size.columns == usual.columns { USUAL_EVIDENCE } else { 0.0 };
        Ok((evidence, shape, keyboard))
    };
    let weighed = Vec::from_iter(
        ways.iter().filter(|it| it.evidence > likeliest.evidence - OUTWEIGHED).map(weigh),
    );
    let fault = match weighed[0] {
        Err(error) if likeliest.tiles >= FEWEST_TILES => error,
        _ => ReadError::NoBoard,
    };
    let (_, shape, keyboard) =
        weighed.into_iter().flatten().max_by(|a, b| f32::total_cmp(&a.0, &b.0)).ok_or(fault)?;
    Ok(View::look(picture, shape, keyboard, known))
}

/// Keys stand in long rows, and in few. Tiles in as long a row are square.
fn is_keyboard(lattice: &Lattice) -> bool {
    let step =
        |cell| lattice.map.apply(centre_of(cell)).distance(lattice.map.apply(centre_of((0, 0))));
    let is_square = (0.83..1.2).contains(&(step((1, 0)) / step((0, 1))));
    match lattice.spans() {
        _ if lattice.members.len() < 9 => false,
        [..=3, 9..=13] | [9..=13, ..=3] => true,
        [..=3, 7..=8] | [7..=8, ..=3] => !is_square,
        _ => false,
    }
}

/// Keys are smaller than tiles, so they may show only in a larger copy than the board needed.
fn find_small_keys(
    picture: &RgbImage,
    shape: &Shape,
    copies: impl Iterator<Item = Grey>,
    known: &Known,
) -> Option<Keyboard> {
    let [first, second, ..] = shape.grid.outline((0, 0), (0, 0), 0.5);
    let mut worth_a_look =
        copies.take_while(|grey| first.distance(second) / grey.scale < AMPLE_PITCH);
    worth_a_look
        .find_map(|grey| Keyboard::find(picture, shape, &regions::find(&grey), &known.keyboard))
}
