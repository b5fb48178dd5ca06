//! Finds a keyboard whose layout is known. It lies below the board, at a distance that depends on
//! the screen, and the arm may hide half of it.

use std::sync::Arc;

use image::RgbImage;

use super::shape::Shape;
use crate::games::wordle::keyboard::{self, KEY_PITCH};
use crate::geometry::{Homography, Picture, Point, Screen, Transform, Vector};
use crate::screen::{Key, Layout, Target};
use crate::vision::patch::colour_inside;
use crate::vision::shapes::grid::Grid;
use crate::vision::shapes::lattice::Cells;
use crate::vision::shapes::regions::Region;
use crate::vision::shapes::tile::Tile;
use crate::vision::text::network::CAPITALS;
use crate::vision::{Colour, median, median_colour};

const MIN_KEYS: usize = 13;
const MIN_WHOLE_KEYS: usize = 10;
/// One row fixes no plane, and a key or two beside it could be wrong unnoticed.
const MIN_OUTSIDE_A_ROW: usize = 3;
/// A key that shows less than this share of the usual width or height is partly hidden.
const WHOLE: f64 = 0.85;
/// So is one that is out of line by this many tiles, and by so many times as much as is usual.
const OUT_OF_LINE: (f64, f64) = (0.04, 3.0);
const MAX_CANDIDATES: usize = 90;
/// Keys that seem so much farther apart than their widths suggest have others unseen between them.
const WIDEST_SPACING: f64 = 1.4;
/// Half the width and height of the part of a key that holds its letter, in pitches along a row.
const LETTER_ROOM: [f32; 2] = [0.35, 0.39];
/// The chances at which a label is taken to be its key's own letter, and to be another.
const LEGIBLE: f32 = 0.3;
const PLAIN: f32 = 0.95;

#[derive(Debug, Clone)]
pub struct Keyboard {
    pub map: Homography<Screen, Picture>,
    pub layout: Arc<Layout>,
    /// The letter keys that showed.
    pub seen: Vec<Target>,
    /// Whether they bear other letters than the layout's.
    pub is_relabelled: bool,
}

/// A key, or a region that could be one: its place and its half size.
#[derive(Clone, Copy)]
struct Face {
    at: Vector,
    half: Vector,
}

impl Keyboard {
    pub fn find(
        picture: &RgbImage,
        shape: &Shape,
        regions: &[Region],
        layout: &Arc<Layout>,
    ) -> Option<Self> {
        let (back, middle, rows) =
            (shape.grid.map.inverse()?, shape.middle(), f64::from(shape.size.rows));
        let describe = |region: &Region| Face {
            at: back.apply(region.centre).coordinates(),
            half: region.half_size(&back),
        };
        let could_be_key = |key: &Face| {
            (rows - 0.5..rows + 16.0).contains(&key.at.y)
                && (key.at.x - middle).abs() < middle + 4.5
                && key.half.min() > 0.12
                && key.half.max() < 0.9
        };
        let keys =
            Vec::from_iter(regions.iter().map(describe).filter(could_be_key).take(MAX_CANDIDATES));
        if keys.len() < MIN_KEYS {
            return None;
        }

        let letters =
            Vec::from_iter(layout.targets().filter(|face| matches!(face.key, Key::Letter(_))));
        let own = Vec::from_iter(
            letters.iter().map(|it| Face { at: it.centre.coordinates(), half: it.size / 2.0 }),
        );
        let scale = Vector::from_fn(|axis, _| spacing(&keys, axis) / spacing(&own, axis));
        let width = |faces: &[Face]| median_vector(faces.iter().map(|it| it.half)).x;
        if scale.x > WIDEST_SPACING * width(&keys) / width(&own) {
            return None;
        }
        let pairs_from = |origin: Vector| -> Vec<_> {
            let pair = |face: &Target| {
                let expected = origin + face.centre.coordinates().component_mul(&scale);
                let is_there =
                    |key: &Face| (key.at - expected).component_div(&scale).amax() < 0.3 * KEY_PITCH;
                Some((*face, *keys.iter().find(|key| is_there(key))?))
            };
            letters.iter().filter_map(pair).collect()
        };
        // Each candidate is tried as each letter that would leave the keyboard under the board.
        let origins = keys.iter().flat_map(|key| {
            letters.iter().map(|face| key.at - face.centre.coordinates().component_mul(&scale))
        });
        let centred =
            origins.filter(|origin| (origin.x - middle).abs() < 0.5 * KEY_PITCH * scale.x);
        let pairs =
            centred.map(pairs_from).max_by_key(Vec::len).filter(|pairs| pairs.len() >= MIN_KEYS)?;
        let in_picture = |key: Face| shape.grid.map.apply(Point::new(key.at.x, key.at.y));
        let (seen, pairs): (Vec<_>, Vec<_>) = (whole_keys(pairs)?.into_iter())
            .map(|(face, key)| (face, (face.centre, in_picture(key))))
            .unzip();
        let found = Self {
            map: Homography::fit(&pairs)?,
            layout: layout.clone(),
            seen,
            is_relabelled: false,
        };
        let is_other = |face: &Target| {
            found
                .label(picture, face)
                .is_some_and(|(letter, chance)| face.key != Key::Letter(letter) && chance > PLAIN)
        };
        let is_relabelled =
            keyboard::corner_letters(layout).into_iter().filter(is_other).count() >= 2;
        Some(Self { is_relabelled, ..found })
    }

    /// How many keys bear their own letters.
    pub fn legible_keys(&self, picture: &RgbImage) -> usize {
        let is_legible = |face: &&Target| {
            self.label(picture, face)
                .is_some_and(|(letter, chance)| face.key == Key::Letter(letter) && chance > LEGIBLE)
        };
        self.seen.iter().filter(is_legible).count()
    }

    /// The colour of each letter's key, above and below its label.
    pub fn colours(&self, picture: &RgbImage) -> Vec<(char, Colour)> {
        let colour_of = |face: Target| {
            let Key::Letter(letter) = face.key else { return None };
            let offsets = [-0.22, 0.0, 0.22]
                .into_iter()
                .flat_map(|x| [-0.33, 0.33].map(|y| Vector::new(x, y)));
            let sample = |offset: Vector| {
                colour_inside(
                    picture,
                    self.map.apply(face.centre + offset.component_mul(&face.size)),
                )
            };
            Some((letter, median_colour(&offsets.map(sample).collect::<Option<Vec<_>>>()?)))
        };
        self.layout.targets().filter(|_| !self.is_relabelled).filter_map(colour_of).collect()
    }

    fn label(&self, picture: &RgbImage, face: &Target) -> Option<(char, f32)> {
        let cell = Transform::placing(face.centre, 0.0, KEY_PITCH).homography();
        let grid = Grid { half_face: LETTER_ROOM, ..Grid::new(cell.then(&self.map), LETTER_ROOM) };
        Some(CAPITALS.read(&Tile::measure(picture, &grid, (0, 0)).glyph?).best())
    }
}

/// Leaves out the keys that the arm cuts or the stylus joins, whose middles would mislead.
fn whole_keys(mut pairs: Vec<(Target, Face)>) -> Option<Vec<(Target, Face)>> {
    let scale = |(face, key): &(Target, Face)| key.half.component_div(&face.size);
    let least = WHOLE * median_vector(pairs.iter().map(scale));
    pairs.retain(|pair| scale(pair) >= least);
    let places =
        |(face, key): &(Target, Face)| (face.centre, Point::<Cells>::new(key.at.x, key.at.y));
    let fit = Transform::affine_fit(&Vec::from_iter(pairs.iter().map(places)))?;
    let miss = |pair: &(Target, Face)| fit.apply(pair.0.centre).distance(places(pair).1);
    let usual = f64::from(median(pairs.iter().map(|pair| miss(pair) as f32)));
    pairs.retain(|pair| miss(pair) < OUT_OF_LINE.0.max(OUT_OF_LINE.1 * usual));
    let off_row =
        |y: f64| pairs.iter().filter(|it| (it.0.centre.y - y).abs() > KEY_PITCH / 2.0).count();
    let is_spread = pairs.iter().all(|(face, _)| off_row(face.centre.y) >= MIN_OUTSIDE_A_ROW);
    (is_spread && pairs.len() >= MIN_WHOLE_KEYS).then_some(pairs)
}

fn median_vector(vectors: impl Iterator<Item = Vector> + Clone) -> Vector {
    Vector::from_fn(|axis, _| median(vectors.clone().map(|it| it[axis] as f32)).into())
}

/// The usual distance from a key to the next along `axis`.
fn spacing(keys: &[Face], axis: usize) -> f64 {
    let nearest = |key: &Face| {
        let sideways = if axis == 0 { key.half.y } else { 3.0 * key.half.x };
        let offsets = keys.iter().map(|other| other.at - key.at);
        let ahead = offsets
            .filter(|offset| offset[axis] > key.half[axis] && offset[1 - axis].abs() < sideways);
        ahead.map(|offset| offset[axis] as f32).reduce(f32::min)
    };
    median(keys.iter().filter_map(nearest)).into()
}
