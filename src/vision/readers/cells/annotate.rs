//! Draws what the reader found over the picture that it was found in.

use image::RgbImage;

use super::View;
use crate::geometry::{Point, Screen, Vector};
use crate::screen::{Fill, Target};
use crate::vision::ReadError;
use crate::vision::annotation::{Annotation, DOUBT, FOUND};

pub fn draw(picture: &RgbImage, found: Result<&View, ReadError>) -> RgbImage {
    let mut annotation = Annotation::with_banner(picture);
    found.iter().for_each(|view| draw_view(&mut annotation, view));
    annotation.finish(&found.map_or_else(|error| error.to_string(), |view| view.game.title.into()))
}

/// A camera's frame, no longer than `long_side`, with what was found in it and no banner.
pub fn overlay(frame: &RgbImage, view: Option<&View>, long_side: u32) -> RgbImage {
    let mut annotation = Annotation::of_frame(frame, long_side);
    view.iter().for_each(|view| draw_view(&mut annotation, view));
    annotation.finish("")
}

fn draw_view(annotation: &mut Annotation, view: &View) {
    let corners = |centre: Point<Screen>, size: Vector| {
        let target = Target { centre, size, ..view.layout.targets[0] };
        target.corners().map(|corner| view.map().apply(corner))
    };
    let (places, height) = view.letter_places();
    for ((&place, letter), fill) in places.iter().zip(&view.shown.letters).zip(&view.shown.fills) {
        let mark = match fill {
            Fill::Plain => "",
            Fill::Selected => "s",
            Fill::Found => "b",
            Fill::Special => "y",
        };
        let outline = corners(place, Vector::repeat(2.2 * height));
        annotation.outline(outline, FOUND);
        annotation.tag(outline, &format!("{}{mark}", letter.to_ascii_uppercase()));
    }
    for label in &view.shown.labels {
        let colour = if label.is_sure { FOUND } else { DOUBT };
        annotation.outline(corners(label.centre, label.size.add_scalar(6.0)), colour);
    }
}
