//! The page that a board is drawn on, against which each tile is judged.

use image::RgbImage;

use super::colours::Balance;
use super::shape::Shape;
use super::view::Seen;
use crate::geometry::Point;
use crate::vision::patch::colour_inside;
use crate::vision::shapes::grid::Grid;
use crate::vision::shapes::lattice::Cells;
use crate::vision::shapes::tile::Tile;
use crate::vision::text::glyph::Glyph;
use crate::vision::text::lettering::Lettering;
use crate::vision::text::network::CAPITALS;
use crate::vision::{Colour, grey_of, median, median_colour};

/// In samples. A letter farther from its tile's middle belongs to something else.
const MAX_LETTER_OFFSET: f32 = 8.0;
/// The same where letters have tails or accents, or nothing can have moved them.
const MAX_LOOSE_OFFSET: f32 = 13.0;
/// In levels, how far a screenshot's tiles of one colour may differ.
const SAME_FILL: f32 = 4.0;
/// Three marks, and tiles that are empty, open or typed.
const MOST_FILLS: usize = 6;
/// The grey at which a camera has run out of range, and faint borders are lost.
const BLEACHED: f32 = 247.0;
/// How far, in grey, blur can take the crossing of two gaps from the page's own colour.
const BLURRED_GAP: f32 = 70.0;
/// Between these greys, a page could be a dim white one or a black one under glare.
const DOUBTFUL_PAGE: std::ops::Range<f32> = 45.0..200.0;

/// What the board is drawn on.
#[derive(Debug)]
pub struct Page {
    pub colour: Colour,
    pub is_light: bool,
    /// The fill of unscored tiles, on a clone that gives them one.
    blank_fill: Option<Colour>,
    is_smooth: bool,
    /// Those of a screenshot's unscored tiles. Its fills are exact, so they tell more than edges do.
    bare_fills: Option<Vec<Colour>>,
}

impl Page {
    /// `tiles` go row by row. `typed_fill` is that of a typed tile, if it is known.
    pub fn around(
        picture: &RgbImage,
        shape: &Shape,
        tiles: &[Tile],
        typed_fill: Option<Colour>,
    ) -> Self {
        let (grid, columns) = (&shape.grid, shape.size.columns);
        let whole = || (0..).zip(tiles).filter(|(_, tile)| tile.is_whole());
        let beside = whole().filter_map(|(index, _)| match index % columns {
            0 => Some((-0.6, index / columns)),
            column if column == columns - 1 => Some((f64::from(column) + 0.6, index / columns)),
            _ => None,
        });
        let margin =
            beside.flat_map(|(x, row)| [-0.3, 0.0, 0.3].map(|y| Point::new(x, f64::from(row) + y)));
        let inner = whole().filter(|(index, _)| index % columns > 0 && index / columns > 0);
        let crossings = inner
            .map(|(n, _)| Point::new(f64::from(n % columns) - 0.5, f64::from(n / columns) - 0.5));
        let samples = [sample(picture, grid, margin), sample(picture, grid, crossings)];
        let [margin, crossings] =
            samples.map(|colours| (colours.len() >= 3).then(|| median_colour(&colours)));
        // The margin is the cleaner sample, unless it is so narrow that it fell on what lies beyond.
        let colour = match (margin, crossings) {
            (Some(margin), Some(crossings))
                if (grey_of(margin) - grey_of(crossings)).abs() > BLURRED_GAP
                    && !grid.is_seamless =>
            {
                crossings
            }
            _ => margin.or(crossings).unwrap_or_default(),
        };

        let is_light = is_light(grey_of(colour), whole().map(|(_, tile)| tile));
        let is_smooth = Tile::are_smooth(whole().map(|(_, tile)| tile));
        let mut page = Self { colour, is_light, blank_fill: None, is_smooth, bare_fills: None };
        let blanks: Vec<_> =
            whole().map(|(_, tile)| tile).filter(|tile| tile.letter().is_none()).collect();
        let filled: Vec<_> =
            blanks.iter().filter(|tile| page.is_scored(tile)).map(|tile| tile.fill).collect();
        let is_usual = filled.len() >= 3 && 10 * filled.len() >= 9 * blanks.len();
        page.blank_fill = Some(median_colour(&filled))
            .filter(|fill| is_usual && fill.max() - fill.min() < 0.35 * fill.max());
        if is_smooth && has_few_fills(whole().map(|(_, tile)| tile.fill)) {
            let unscored = unscored_fills(tiles, columns as usize);
            page.bare_fills =
                Some(unscored.into_iter().chain(typed_fill).chain([colour]).collect());
        }
        page
    }

    /// Whether it is a screenshot, with each colour exactly the same wherever it is.
    pub fn is_flat(&self) -> bool {
        self.bare_fills.is_some()
    }

    pub fn is_bare(&self, fill: Colour) -> bool {
        self.bare_fills.iter().flatten().any(|bare| (fill - bare).amax() <= 1.5 * SAME_FILL)
    }

    /// In a photo it is judged by its own edges, so that glare and shadow do not matter: those of a
    /// filled tile step toward the page, and those of an outlined one step away.
    pub fn is_scored(&self, tile: &Tile) -> bool {
        // The border of a tile that is turning can get into its fill.
        let is_plain = tile.ends.iter().all(|end| (end - grey_of(tile.fill)).abs() < SAME_FILL);
        if self.is_flat() && (is_plain || self.is_bare(tile.fill)) {
            return !self.is_bare(tile.fill);
        }
        let (toward, away) =
            if self.is_light { (tile.brighter, tile.darker) } else { (tile.darker, tile.brighter) };
        toward > 0.7 * away && self.blank_fill.is_none_or(|blank| (tile.fill - blank).amax() > 14.0)
    }

    pub fn judge(&self, tile: &Tile, balance: &Balance, lettering: Lettering<'_>) -> Seen {
        let glyph = tile.letter();
        let most_offset = if lettering.is_plain() && !self.is_flat() {
            MAX_LETTER_OFFSET
        } else {
            MAX_LOOSE_OFFSET
        };
        let (face, page) = (grey_of(tile.fill), grey_of(self.colour));
        let is_blank = self.is_light && tile.is_even && tile.glyph.is_none() && face > page - 6.0;
        // Glare washes a faint border out long before it could hide a letter.
        let sides_needed = match face - page {
            8.0.. if face > BLEACHED => 0,
            8.0.. => 2,
            _ if face > BLEACHED => 3,
            _ => 4,
        };
        match glyph {
            Some(_) if tile.is_cropped && tile.is_centre_inside => Seen::Hidden,
            _ if tile.is_cropped => Seen::Cropped,
            None if is_blank && tile.sides >= sides_needed => Seen::Empty,
            None if is_blank => Seen::Blank,
            Some(glyph) if face > BLEACHED && tile.is_even && stands_alone(glyph) => {
                Seen::Typed(lettering.read(glyph))
            }
            _ if !tile.is_whole() && tile.ends.iter().all(|&end| self.is_like(end)) => Seen::Folded,
            Some(_) if tile.is_turning => Seen::Folded,
            _ if !tile.is_whole() => Seen::Hidden,
            Some(glyph) if glyph.offset > most_offset => Seen::Hidden,
            Some(glyph) if self.is_scored(tile) => {
                Seen::Scored(lettering.read(glyph), balance.swatch(tile.fill))
            }
            Some(_) if !self.is_smooth && self.is_tinted(tile, balance) => Seen::Hidden,
            Some(glyph) => Seen::Typed(lettering.read(glyph)),
            None if self.is_scored(tile) && !self.is_like(grey_of(tile.fill)) => Seen::Letterless,
            None => Seen::Empty,
        }
    }

    /// Judges the middle of a tile whose rim is covered, in a row that is known to be scored.
    pub fn judge_core(&self, core: &Tile, balance: &Balance, lettering: Lettering<'_>) -> Seen {
        let is_clear = core.is_even && !core.is_cropped && core.sides >= 1;
        match core.letter().filter(|glyph| is_clear && glyph.offset < MAX_LETTER_OFFSET / 2.0) {
            Some(glyph) if !self.is_like(grey_of(core.fill)) && !self.is_bare(core.fill) => {
                Seen::Scored(lettering.read(glyph), balance.swatch(core.fill))
            }
            _ => Seen::Hidden,
        }
    }

    /// On a light page, colour only takes light away. Glare adds it, and unevenly where it clips.
    fn is_tinted(&self, tile: &Tile, balance: &Balance) -> bool {
        let bare = self.blank_fill.unwrap_or(self.colour);
        let is_paper = self.is_light && self.blank_fill.is_none();
        balance.is_colourful(if is_paper { tile.fill.inf(&bare) } else { tile.fill }, bare)
    }

    fn is_like(&self, grey: f32) -> bool {
        (grey - grey_of(self.colour)).abs() < 10.0 + 0.1 * grey_of(self.colour)
    }

    /// Whether the page, and no sliver of a scored row, shows across the board at height `y`.
    pub fn is_bare_at(&self, picture: &RgbImage, shape: &Shape, y: f64) -> bool {
        let colours = sample(
            picture,
            &shape.grid,
            (0..shape.size.columns).map(|column| Point::new(column.into(), y)),
        );
        let is_blank =
            |colour: Colour| self.blank_fill.is_some_and(|blank| (colour - blank).amax() < 14.0);
        colours
            .iter()
            .filter(|&&colour| !self.is_like(grey_of(colour)) && !is_blank(colour))
            .count()
            <= (shape.size.columns as usize - 1) / 2
    }
}

/// Whether `fills` are a few colours, and no gradient.
fn has_few_fills(fills: impl Iterator<Item = Colour>) -> bool {
    let mut kinds: Vec<Colour> = Vec::new();
    for fill in fills {
        match kinds.iter().map(|kind| (kind - fill).amax()).fold(f32::MAX, f32::min) {
            ..=SAME_FILL => {}
            gap if gap < 2.0 * SAME_FILL || kinds.len() == MOST_FILLS => return false,
            _ => kinds.push(fill),
        }
    }
    true
}

/// The usual fill of an empty tile, and those of the first row that has one: it is the open row,
/// which a game may set apart. A shared result has colours in rows with no letters, and is left so.
fn unscored_fills(tiles: &[Tile], columns: usize) -> Vec<Colour> {
    let is_empty = |tile: &&Tile| tile.is_whole() && tile.letter().is_none();
    let is_alike = |tiles: &[Tile]| {
        tiles.iter().all(|it| it.is_whole() && (it.fill - tiles[0].fill).amax() <= SAME_FILL)
    };
    let empties = Vec::from_iter(tiles.iter().filter(is_empty).map(|tile| tile.fill));
    let Some(open) = tiles.chunks(columns).find(|row| row.iter().any(|it| is_empty(&it))) else {
        return Vec::new();
    };
    let (typed, rest) =
        open.split_at(open.iter().take_while(|tile| tile.letter().is_some()).count());
    // The tile that is next may be lit, as a caret.
    let is_open = is_alike(typed) && is_alike(&rest[1..]) && rest.iter().all(|it| is_empty(&it));
    open.iter().filter(|_| is_open).map(|tile| tile.fill).chain([median_colour(&empties)]).collect()
}

/// Whether a letter is so plain and so well centred that it needs no outline to vouch for it.
fn stands_alone(glyph: &Glyph) -> bool {
    glyph.contrast > 60.0
        && glyph.offset < MAX_LETTER_OFFSET / 2.0
        && CAPITALS.read(glyph).best().1 > 0.9
}

/// Whatever is drawn on a light page darkens it: a border, or else a fill.
fn is_light<'a>(page: f32, tiles: impl Iterator<Item = &'a Tile> + Clone) -> bool {
    if !DOUBTFUL_PAGE.contains(&page) {
        return page >= DOUBTFUL_PAGE.end;
    }
    // Empty tiles are the best evidence, since glare does not change which way their borders go.
    let outlines: Vec<_> = tiles
        .clone()
        .filter(|tile| tile.letter().is_none())
        .map(|tile| tile.brighter - tile.darker)
        .collect();
    let fills = median(tiles.map(|tile| grey_of(tile.fill) - page));
    // A clone's empty tiles may be filled, and then every tile is darker than the page.
    if outlines.len() >= 3 && fills > -12.0 { median(outlines) < 0.0 } else { fills < 0.0 }
}

/// The colours at those of `points` that are in the picture.
fn sample(
    picture: &RgbImage,
    grid: &Grid,
    points: impl Iterator<Item = Point<Cells>>,
) -> Vec<Colour> {
    points.filter_map(|point| colour_inside(picture, grid.map.apply(point))).collect()
}
