//! Reads a screen that shows in place of its game.

use std::task::Poll::{Pending, Ready};
use std::time::Duration;

use image::{RgbImage, imageops};

use super::PlayError;
use super::watcher::{Moment, Occluder, ScreenWatcher};
use crate::geometry::{Homography, Picture, Point, Screen};
use crate::screen::{Barrier, Cover, Label};
use crate::vision::{Reader, text};

/// More buttons than this before one look at the board would be going round in circles.
pub const MOST_COVERS: usize = 3;
/// In the page's pixels, how far from its middle a heading may seem to be.
const CENTRED: f64 = 20.0;
/// How many times as tall as a button's text a heading is, at the least.
const HEADING: f64 = 1.25;

/// Whether the heading or the `button` of a cover is where a page that has not moved in the picture
/// would have it. Until the game has been seen, nothing else says that a tap would land on the button.
pub fn is_centred(button: &Label, labels: &[Label]) -> bool {
    let heading = Label::heading(labels).filter(|it| it.size.y > HEADING * button.size.y);
    heading.into_iter().chain([button]).any(|label| label.centre.x.abs() < CENTRED)
}

/// Where a page lies in the picture, and its top left and bottom right corners.
#[derive(Clone, Copy)]
pub struct PagePlace {
    pub map: Homography<Screen, Picture>,
    pub region: [Point<Screen>; 2],
}

impl PagePlace {
    fn labels(&self, frame: &RgbImage) -> Vec<Label> {
        text::read_lines(frame, &self.map, self.region).into_iter().map(|line| line.label).collect()
    }
}

impl<R: Reader> ScreenWatcher<'_, R> {
    /// What the page says once that is steady, or nothing if the game is back. The arm must be out
    /// of the picture, since half of "Play again" is "Play".
    pub fn read_cover(
        &mut self,
        arm: &mut dyn Occluder,
        page: PagePlace,
        may_show_board: bool,
    ) -> Result<Option<(Cover, Vec<Label>)>, PlayError> {
        let (lag, patience, mut previous) = (self.lag, self.patience.wrong_text, None);
        let read = |frame: &RgbImage| {
            let labels = page.labels(frame);
            tracing::debug!("the page says {:?}", Cover::quote(&labels));
            (Cover::of(&labels, may_show_board), labels)
        };
        let seen = self.watch(arm, |Moment { frame, view, elapsed, .. }| {
            if view.is_ok() {
                return Ok(Ready(None));
            }
            let seen = read(frame);
            let kind = Some(std::mem::discriminant(&seen.0));
            let is_steady = std::mem::replace(&mut previous, kind) == kind;
            let is_done = elapsed > lag + if is_steady { Duration::ZERO } else { 4 * patience };
            Ok(if is_done { Ready(Some(seen)) } else { Pending })
        })?;
        // With no board to tell by, words that only make sense flipped show that the camera mirrors.
        let is_unknown = |(cover, _): &(Cover, _)| *cover == Cover::Barred(Barrier::Unknown);
        if !self.mirror.is_known
            && seen.as_ref().is_some_and(is_unknown)
            && let Some(frame) = &self.last_frame
            && !is_unknown(&read(&imageops::flip_horizontal(frame)))
        {
            self.mirror.turn_round();
            self.mirror.is_known = true;
            return self.read_cover(arm, page, may_show_board);
        }
        Ok(seen)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Vector;

    #[test]
    fn a_page_is_centred_by_its_heading_and_not_by_an_outline_that_is_read_as_text() {
        let label = |text: &str, x, height, is_sure| {
            let (centre, size) = (Point::new(x, 0.0), Vector::new(90.0, height));
            Label { text: text.into(), centre, size, is_sure }
        };
        for (shift, is_in_place) in [(0.0, true), (70.0, false)] {
            let play = label("play", shift + 145.0, 14.0, true);
            let others =
                [label("strands", shift, 26.0, true), label("(s.y", shift - 70.0, 33.0, false)];
            assert_eq!(is_centred(&play, &others), is_in_place);
        }
    }
}
