//! The renderer that every app draws with. Lengths are in CSS pixels.

use ab_glyph::FontArc;
use image::RgbImage;

use super::style::Style;
use crate::geometry::{Picture, Point, Screen, Transform, Vector};
use crate::support::canvas::{Anchor, Canvas, Rgb, text_width};
use crate::words::capital;

/// A page's top left and bottom right corners.
pub type Bounds = [Point<Screen>; 2];

/// A piece of a line of text.
pub type Run<'a> = (&'a str, Cut, Rgb);

#[derive(Debug, Clone, Copy)]
pub enum Cut {
    Regular,
    Bold,
}

pub struct Page {
    pub picture: RgbImage,
    pub onto_picture: Transform<Screen, Picture>,
}

pub struct Painter<'a> {
    pub style: &'a Style,
    pub canvas: Canvas,
    pub bounds: Bounds,
    onto_picture: Transform<Screen, Picture>,
    scale: f64,
}

impl<'a> Painter<'a> {
    /// A blank page, with `scale` pixels to a CSS pixel.
    pub fn new([first, last]: Bounds, style: &'a Style, scale: f64) -> Self {
        let size = (last - first) * scale;
        let mut canvas = Canvas::new(size.x as u32, size.y as u32, style.theme.page);
        canvas.font = style.font.clone();
        let origin = Point::new(0.0, 0.0) + first.coordinates() * -scale;
        let onto_picture = Transform::placing(origin, 0.0, scale);
        Self { style, canvas, bounds: [first, last], onto_picture, scale }
    }

    /// Moves all that is drawn from now on.
    pub fn shift(&mut self, by: Vector) {
        self.onto_picture.origin = self.onto_picture.origin + by * self.scale;
    }

    pub fn clear(&mut self, colour: Rgb) {
        self.canvas.clear(colour);
    }

    pub fn block(&mut self, centre: Point<Screen>, size: Vector, radius: f64, colour: Rgb) {
        let centre = self.onto_picture.apply(centre);
        self.canvas.rounded_box(centre, size * self.scale, radius * self.scale, colour);
    }

    pub fn disc(&mut self, centre: Point<Screen>, width: f64, colour: Rgb) {
        self.canvas.disc(self.onto_picture.apply(centre), width / 2.0 * self.scale, colour);
    }

    pub fn polygon(&mut self, corners: impl Iterator<Item = Point<Screen>>, colour: Rgb) {
        let corners: Vec<_> = corners.map(|at| self.onto_picture.apply(at)).collect();
        self.canvas.polygon(&corners, colour);
    }

    pub fn line(&mut self, points: impl Iterator<Item = Point<Screen>>, width: f64, colour: Rgb) {
        let points: Vec<_> = points.map(|at| self.onto_picture.apply(at)).collect();
        self.canvas.line(&points, width * self.scale, colour);
    }

    /// In bold. `height` is that of a capital.
    pub fn label(&mut self, text: &str, centre: Point<Screen>, height: f64, colour: Rgb) {
        let centre = self.onto_picture.apply(centre);
        self.canvas.text(text, centre, Anchor::Middle, height * self.scale, colour);
    }

    pub fn letter(&mut self, letter: char, centre: Point<Screen>, height: f64, colour: Rgb) {
        let letter = if self.style.has_small_letters { letter } else { capital(letter) };
        self.label(&letter.to_string(), centre, height, colour);
    }

    /// A letter of a board, which is `height` tall in the real game.
    pub fn cell_letter(
        &mut self,
        letter: char,
        at: Point<Screen>,
        height: f64,
        cut: Cut,
        ink: Rgb,
    ) {
        let height = height * self.style.variation.letter_size;
        self.runs(&[(&capital(letter).to_string(), cut, ink)], at, height, f64::INFINITY);
    }

    pub fn width(&self, runs: &[Run<'_>], height: f64) -> f64 {
        runs.iter().map(|&(text, cut, _)| text_width(self.font(cut), text, height)).sum()
    }

    /// Writes one line, smaller if it needs more than `room`, and gives where it ends.
    pub fn runs(
        &mut self,
        runs: &[Run<'_>],
        centre: Point<Screen>,
        height: f64,
        room: f64,
    ) -> Point<Screen> {
        let height = height * (room / self.width(runs, height)).min(1.0);
        let mut pen = centre + Vector::new(-self.width(runs, height) / 2.0, 0.0);
        for &(text, cut, colour) in runs {
            self.canvas.font = self.font(cut).clone();
            let start = self.onto_picture.apply(pen);
            self.canvas.text(text, start, Anchor::Start, height * self.scale, colour);
            pen.x += text_width(self.font(cut), text, height);
        }
        self.canvas.font = self.style.font.clone();
        pen
    }

    fn font(&self, cut: Cut) -> &'a FontArc {
        match cut {
            Cut::Regular => &self.style.regular_font,
            Cut::Bold => &self.style.font,
        }
    }

    pub fn finish(self) -> Page {
        Page { picture: self.canvas.into_image(), onto_picture: self.onto_picture }
    }
}
