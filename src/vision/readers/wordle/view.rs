//! What each tile of a placed board shows.

use std::collections::BTreeMap;

use image::RgbImage;

use super::colours::{self, Balance, Swatch};
use super::debris;
use super::keypad::Keypad;
use super::keys::Keyboard;
use super::known::Known;
use super::page::Page;
use super::shape::Shape;
use crate::geometry::{Picture, Point};
use crate::vision::shapes::grid::Grid;
use crate::vision::shapes::tile::Tile;
use crate::vision::text::lettering::Lettering;
use crate::vision::text::network::Letter;
use crate::vision::{Colour, Sighting, median_colour};

/// Half the side, in cells, of the least part of a tile that holds its letter.
const CORE: f32 = 0.27;
/// A screenshot's letter that is less probable than this may have something on it.
const CLEAR: f32 = 0.9;
/// How far, as a share of white, the key of a letter that has been played is from the others.
const LIT_KEY: f32 = 0.12;

/// One tile.
#[derive(Debug, Clone, Copy)]
pub enum Seen {
    Empty,
    Typed(Letter),
    Scored(Letter, Swatch),
    /// The page shows where its top and bottom should be.
    Folded,
    /// It is as light as the page and has no ink, but its outline cannot be made out.
    Blank,
    /// It is coloured and has no letter, as in a shared result.
    Letterless,
    Hidden,
    /// It is outside the picture, wholly or in part.
    Cropped,
}

impl Seen {
    pub fn typed(&self) -> Option<Letter> {
        if let Self::Typed(letter) = self { Some(*letter) } else { None }
    }

    pub fn scored(&self) -> Option<(Letter, Swatch)> {
        if let Self::Scored(letter, swatch) = self { Some((*letter, *swatch)) } else { None }
    }

    pub fn letter(&self) -> Option<Letter> {
        self.typed().or(self.scored().map(|it| it.0))
    }

    pub fn has_letter(&self) -> bool {
        matches!(self, Self::Typed(_) | Self::Scored(..))
    }

    pub fn is_visible(&self) -> bool {
        matches!(self, Self::Empty | Self::Typed(_) | Self::Scored(..))
    }
}

/// A board in one picture.
#[derive(Debug, Clone)]
pub struct View {
    pub(super) shape: Shape,
    pub keyboard: Option<Keyboard>,
    /// Row by row.
    pub tiles: Vec<Vec<Seen>>,
    pub(super) keys: BTreeMap<char, Swatch>,
    /// Whether all rows were found, or else no part of a scored row shows beyond those that were.
    pub(super) misses_no_row: bool,
    /// Whether its scored tiles have no colour at all, as in a black and white picture.
    pub(super) is_monochrome: bool,
    /// Whether it is a screenshot, with each colour exactly the same wherever it is.
    pub is_flat: bool,
    /// That of the letters in a screenshot's row that is begun.
    pub typed_fill: Option<Colour>,
}

impl View {
    pub(super) fn look(
        picture: &RgbImage,
        shape: Shape,
        keyboard: Option<Keyboard>,
        known: &Known,
    ) -> Self {
        let (rows, grids): (Vec<_>, Vec<_>) =
            (0..shape.size.rows).map(|row| shape.measure_row(picture, row)).unzip();
        let (tiles, columns) =
            (Vec::from_iter(rows.into_iter().flatten()), shape.size.columns as usize);
        let page = Page::around(picture, &shape, &tiles, known.typed_fill);
        let lettered = || tiles.iter().filter(|tile| tile.is_whole() && tile.letter().is_some());
        let looks = Vec::from_iter(
            lettered().filter_map(|tile| Some((tile.fill, tile.glyph.as_ref()?.colour))),
        );
        let fills =
            Vec::from_iter(lettered().filter(|tile| page.is_scored(tile)).map(|tile| tile.fill));
        let white = if page.is_light { page.colour } else { colours::white_of_letters(&looks) };
        let white =
            if page.is_flat() { colours::white_of_screenshot(white, &fills) } else { white };
        let balance = Balance::new(white, !page.is_light, &fills);
        let lettering = Lettering::of(lettered().filter_map(Tile::letter), &known.alphabet);
        tracing::trace!("{page:.0?} has white at {white:.0?}, and scored tiles of {fills:.0?}");

        let judge = |row: &[Tile]| {
            Vec::from_iter(row.iter().map(|tile| page.judge(tile, &balance, lettering)))
        };
        let mut seen = Vec::from_iter(tiles.chunks(columns).map(judge));
        // A toast or confetti can lie on a scored row, and leave its letters to be told.
        let played = seen
            .iter()
            .rposition(|row| row.iter().any(|it| it.scored().is_some()))
            .map_or(0, |last| last + 1);
        for (index, tile) in seen[..played].iter_mut().flatten().enumerate() {
            let (cell, grid) =
                (((index % columns) as i32, (index / columns) as i32), &grids[index / columns]);
            if let Seen::Hidden = tile {
                let core = Tile::measure(picture, &Grid { half_face: [CORE; 2], ..*grid }, cell);
                *tile = page.judge_core(&core, &balance, lettering);
            }
            let is_spoilt = tile
                .letter()
                .map_or(matches!(tile, Seen::Hidden | Seen::Folded), |it| it.best().1 < CLEAR);
            if is_spoilt && page.is_flat() && tiles[index].sides >= 2 && !tiles[index].is_turning {
                *tile = match debris::read(picture, grid, cell, &looks, lettering) {
                    Some((fill, letter)) if page.is_bare(fill) => Seen::Typed(letter),
                    Some((fill, letter)) => Seen::Scored(letter, balance.swatch(fill)),
                    None => *tile,
                };
            }
        }
        let typed_fill =
            seen.iter().position(|row| matches!(row[..], [Seen::Typed(_), .., Seen::Empty]));
        let is_outlined = |index: usize| page.is_flat() || tiles[index].is_whole();
        score_bare_tiles(&mut seen, is_outlined, known.bare_rows);

        let first_cut_row =
            tiles.chunks(columns).position(|row| row.iter().all(|tile| tile.is_cropped));
        let has_last_row = tiles[tiles.len() - columns..].iter().any(Tile::is_whole);
        let is_bare_at = |y| page.is_bare_at(picture, &shape, y);
        let keys = keyboard.iter().flat_map(|keyboard| keyboard.colours(picture));
        Self {
            shape,
            tiles: seen,
            keys: keys.map(|(letter, fill)| (letter, balance.swatch(fill))).collect(),
            keyboard,
            misses_no_row: has_last_row
                || (is_bare_at(-0.65)
                    && first_cut_row.is_none_or(|row| is_bare_at(row as f64 - 0.37))),
            is_monochrome: !fills.is_empty()
                && fills.iter().all(|fill| fill.max() - fill.min() < 0.5),
            is_flat: page.is_flat(),
            typed_fill: typed_fill.filter(|_| page.is_flat()).map(|row| tiles[row * columns].fill),
        }
    }

    pub fn columns(&self) -> usize {
        self.shape.size.columns as usize
    }

    pub fn grid(&self) -> &Grid {
        &self.shape.grid
    }

    /// Where it lies in `frame`. There is none unless all four sides of the board show.
    pub fn sighting(&self, frame: &RgbImage) -> Option<Sighting> {
        self.is_framed().then(|| self.shape.sighting(self.keyboard.as_ref(), frame))
    }

    /// The keys in `picture`, by their labels.
    pub fn keypad(&self, picture: &RgbImage, alphabet: &[char]) -> Option<Keypad> {
        Keypad::read(picture, &self.shape, alphabet)
    }

    /// Whether every outer row and column shows a tile, so that the board cannot have moved by one.
    pub fn is_framed(&self) -> bool {
        let shows = |column: usize| self.tiles.iter().any(|row| row[column].is_visible());
        [0, self.tiles.len() - 1].iter().all(|&row| self.tiles[row].iter().any(Seen::is_visible))
            && shows(0)
            && shows(self.columns() - 1)
            && !self.is_piece()
    }

    /// Whether less than two thirds of it show.
    pub fn is_piece(&self) -> bool {
        3 * self.visible_tiles() < 2 * self.count(|_| true)
    }

    /// Whether keys are lit whose letters no tile shows, as those of a row that is hidden would be.
    pub(super) fn has_stray_keys(&self) -> bool {
        let shown = Vec::from_iter(
            self.tiles.iter().flatten().filter_map(Seen::letter).map(|it| it.best().0),
        );
        let unused = Vec::from_iter(
            self.keys.iter().filter(|it| !shown.contains(it.0)).map(|it| it.1.colour),
        );
        let usual = median_colour(&unused);
        unused.iter().filter(|&key| (key - usual).amax() > LIT_KEY).count() >= 2
    }

    /// Whether the keys of all these letters differ from the rest, as they do once they are played.
    pub fn has_lit_keys_for(&self, letters: &str) -> bool {
        let usual = median_colour(&Vec::from_iter(self.keys.values().map(|it| it.colour)));
        let is_lit = |key: &Swatch| (key.colour - usual).amax() > LIT_KEY;
        letters.chars().all(|letter| self.keys.get(&letter).is_some_and(is_lit))
    }

    /// Takes blank cells for empty tiles. A camera's glare can wash out all of their outlines.
    pub fn with_blanks_as_empty(mut self) -> Self {
        for tile in self.tiles.iter_mut().flatten() {
            if let Seen::Blank = tile {
                *tile = Seen::Empty;
            }
        }
        self
    }

    /// The board's corners, clockwise from the top left.
    pub fn outline(&self) -> [Point<Picture>; 4] {
        self.shape.outline()
    }

    /// The corners of each tile, row by row.
    pub fn tile_outlines(&self) -> impl Iterator<Item = [Point<Picture>; 4]> {
        self.shape.size.cells().map(|cell| self.shape.grid.outline(cell, cell, 0.46))
    }

    pub fn count(&self, kind: impl Fn(&Seen) -> bool) -> usize {
        self.tiles.iter().flatten().filter(|tile| kind(tile)).count()
    }

    pub fn visible_tiles(&self) -> usize {
        self.count(Seen::is_visible)
    }
}

/// Some games leave an absent letter as it was typed. That shows where such a tile comes before a
/// coloured one, since tiles turn from the left, or where there are letters below it.
fn score_bare_tiles(
    rows: &mut [Vec<Seen>],
    is_outlined: impl Fn(usize) -> bool,
    known_rows: usize,
) {
    let is_typed = |tile: &Seen| tile.typed().is_some();
    let is_scored = |tile: &Seen| tile.scored().is_some();
    let full = rows.iter().take_while(|row| row.iter().all(Seen::has_letter)).count();
    let goes_on = |index: usize| rows.get(index + 1).is_some_and(|next| next[0].has_letter());
    let shows_it = |index: usize| {
        let mut from_typed = rows[index].iter().skip_while(|tile| !is_typed(tile));
        from_typed.next().is_some() && (goes_on(index) || from_typed.any(is_scored))
    };
    let has_grey = rows.iter().flatten().filter_map(Seen::scored).any(|(_, it)| it.is_grey());
    if known_rows == 0 && (has_grey || !(0..full).any(shows_it)) {
        return;
    }
    let is_played =
        |&index: &usize| index < known_rows || goes_on(index) || rows[index].iter().any(is_scored);
    let played = (0..full).take_while(is_played).count();
    for (index, tile) in rows[..played].iter_mut().flatten().enumerate() {
        if let Some(letter) = tile.typed().filter(|_| is_outlined(index)) {
            *tile = Seen::Scored(letter, Swatch::BARE);
        }
    }
}
