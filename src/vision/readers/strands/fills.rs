//! What the colour of each letter's disc says of it.

use image::RgbImage;

use super::COLUMNS;
use crate::games::strands::SHORTEST;
use crate::geometry::{Point, Screen, Vector};
use crate::screen::Fill;
use crate::vision::patch::colour_inside;
use crate::vision::readers::cells::board::{BoardPose, MeasuredBoard};
use crate::vision::{Colour, ReadError, median_colour};

const GAMES_BLUE: Colour = Colour::new(174.0, 223.0, 238.0);
/// How far a disc may differ from the page and be none, and must differ to be one, as a share of
/// the cell's brightest level. Glare leaves less of a disc, and of the noise too.
const LIMITS: [f32; 2] = [0.065, 0.085];
const LIMITS_IN_GLARE: [f32; 2] = [0.03, 0.04];
/// Logarithms of ratios between channels. A found word has less red than green or blue, by 0.25 and
/// 0.3 in the game's own colour, and a spangram has less blue, by over 1.
const FOUND: [f32; 2] = [0.11, 0.17];
const SPANGRAM: f32 = 0.45;
/// A channel at this level has been cut off by the camera, or is a screenshot's white.
const CLIPPED: f32 = 251.0;
/// The logarithm of green over red, up to which a disc is grey.
const GREY: f32 = 0.04;
/// In levels, by which glare must lift a letter's ink.
const GLARE: f32 = 14.0;

struct Disc {
    colour: Colour,
    page: Colour,
    ink: Colour,
}

impl Disc {
    fn is_on_dark_page(&self) -> bool {
        self.page.sum() < self.ink.sum().max(self.colour.sum()) / 2.0
    }

    /// There is none if that is in doubt.
    fn is_there(&self, [plain, filled]: [f32; 2]) -> Option<bool> {
        let contrast =
            (self.colour - self.page).amax() / self.page.sup(&self.ink).sup(&self.colour).max();
        (!(plain..filled).contains(&contrast)).then_some(contrast >= filled)
    }

    fn white(&self) -> Option<Colour> {
        match self.is_on_dark_page() {
            true => (self.is_there(LIMITS) == Some(false)).then(|| self.ink - self.page),
            false => Some(self.page),
        }
    }

    /// A dark page shows what glare adds.
    fn own_colour(&self) -> Colour {
        if self.is_on_dark_page() { self.colour - self.page } else { self.colour }
    }

    fn fill(&self, white: Colour) -> Option<Fill> {
        let balanced = self.own_colour().map(|it| it.max(1.0)).component_div(&white);
        let [red, green, blue] = balanced.map(f32::ln).into();
        Some(match self.is_there(LIMITS)? {
            false => Fill::Plain,
            true if red.min(green) - blue > SPANGRAM => Fill::Special,
            true if green - red > FOUND[0] || blue - red > FOUND[1] => Fill::Found,
            true => Fill::Selected,
        })
    }

    /// Clipping spoils the ratios, and leaves which channel falls most below the page's. `glare` is
    /// what a lamp adds here to `white`.
    fn fill_in_glare(&self, white: Colour, glare: Colour) -> Option<Fill> {
        let [red, green, blue] = (self.page - self.colour).component_div(&white).into();
        let unclipped_blue = white.component_mul(&GAMES_BLUE) / 255.0 + glare;
        let would_show = (self.page - unclipped_blue).max() > 255.0 * LIMITS_IN_GLARE[1];
        // A disc may be within range where the page around it is not.
        let own = self.colour.component_div(&white);
        // If white is out of range too, only a warm cast makes blue look grey, and that lacks blue.
        let is_balanced = white.xy().max() < CLIPPED || self.colour.z >= self.colour.y;
        let is_grey =
            is_balanced && self.colour.xy().max() < CLIPPED && (own.y / own.x).ln() < GREY;
        match self.is_there(LIMITS_IN_GLARE)? {
            false => would_show.then_some(Fill::Plain),
            true if blue > 0.3 && blue > 2.0 * green => Some(Fill::Special),
            true if red > green + 0.04 => Some(Fill::Found),
            true if is_grey => Some(Fill::Selected),
            true if self.page.x < CLIPPED => (red < green + 0.015).then_some(Fill::Selected),
            true if green > blue + 0.015 => (self.page.z < CLIPPED).then_some(Fill::Found),
            true => (blue > green + 0.01 || red < green + 0.015).then_some(Fill::Selected),
        }
    }
}

pub fn of(picture: &RgbImage, board: &MeasuredBoard, _: &[char]) -> Result<Vec<Fill>, ReadError> {
    let cells = board.whole()?.into_iter().zip(&board.pose.places);
    let discs: Vec<_> = cells
        .map(|(cell, &place)| Disc {
            colour: cell.ground,
            page: page_at(picture, &board.pose, place),
            ink: cell.glyph.colour,
        })
        .collect();
    let whites: Vec<_> = discs.iter().filter_map(Disc::white).collect();
    // With nothing white in sight every cell is filled, and most of them belong to found words.
    let white = match whites.is_empty() {
        true => median_colour(&Vec::from_iter(discs.iter().map(Disc::own_colour)))
            .component_div(&GAMES_BLUE),
        false => median_colour(&whites),
    };
    let ink = median_colour(&Vec::from_iter(discs.iter().map(|disc| disc.ink)));
    let is_even = discs.iter().all(|disc| (disc.page - white).amax() < 3.0);
    let fill = |disc: &Disc| {
        let glare = Colour::repeat((disc.ink - ink).mean().max(0.0));
        let is_lit =
            !is_even && (glare.x > GLARE || disc.page.min() < CLIPPED || white.min() < CLIPPED);
        let is_bleached =
            !is_even && disc.colour.max() >= CLIPPED && disc.fill(white) == Some(Fill::Selected);
        match disc.page.max() >= CLIPPED && (is_lit || is_bleached) {
            true => disc.fill_in_glare(white, glare),
            // Glare can bleach a disc on a dark page too. One that only runs out of red was not blue.
            false => disc.fill(white).filter(|_| !is_bleached || disc.colour.yz().max() < CLIPPED),
        }
    };
    let fills: Option<Vec<_>> = discs.iter().map(fill).collect();
    fills.filter(|fills| are_possible(fills)).ok_or(ReadError::UnclearFills)
}

/// No disc and no bar between two reaches these points.
fn page_at(picture: &RgbImage, pose: &BoardPose, place: Point<Screen>) -> Colour {
    let step = (pose.places[COLUMNS as usize + 1] - pose.places[0]) / 4.0;
    let ring = [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];
    let at = |(x, y): (i32, i32)| place + step.component_mul(&Vector::new(x.into(), y.into()));
    median_colour(&Vec::from_iter(
        ring.into_iter().filter_map(|it| colour_inside(picture, pose.map.apply(at(it)))),
    ))
}

/// Each found strand has four letters or more, and the selection is one path.
fn are_possible(fills: &[Fill]) -> bool {
    let sizes = |fill| {
        group_sizes(Vec::from_iter((0..).zip(fills).filter(|it| *it.1 == fill).map(|it| it.0)))
    };
    let are_strands = |fill| sizes(fill).into_iter().all(|size| size >= SHORTEST);
    are_strands(Fill::Found) && are_strands(Fill::Special) && sizes(Fill::Selected).len() <= 1
}

/// Of the groups of `cells` that touch.
fn group_sizes(mut cells: Vec<i32>) -> Vec<usize> {
    let touch = |a: i32, b: i32| {
        (a / COLUMNS - b / COLUMNS).abs() <= 1 && (a % COLUMNS - b % COLUMNS).abs() <= 1
    };
    let mut sizes = Vec::new();
    while let Some(first) = cells.pop() {
        let (mut edge, mut size) = (vec![first], 0);
        while let Some(cell) = edge.pop() {
            size += 1;
            edge.extend(cells.extract_if(.., |other| touch(cell, *other)));
        }
        sizes.push(size);
    }
    sizes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_a_page_that_is_out_of_range_a_grey_disc_is_told_from_a_blue_one_that_looks_grey() {
        let fill = |colour: [f32; 3], page: [f32; 3]| {
            let disc = Disc { colour: colour.into(), page: page.into(), ink: Colour::repeat(80.0) };
            disc.fill_in_glare(disc.page, Colour::zeros())
        };
        assert_eq!(fill([236.0, 235.0, 240.0], [255.0; 3]), Some(Fill::Selected));
        // The game's blue, in warm light and under a lamp.
        assert_eq!(fill([233.0, 237.0, 217.0], [255.0, 255.0, 228.0]), Some(Fill::Found));
    }
}
