//! Tells from its previews when a phone has been put in its place, so that no run begins while it
//! is still in the hand that scanned the link.

use std::time::{Duration, Instant};

use image::{GrayImage, RgbImage, imageops};

const THUMBNAIL: (u32, u32) = (64, 48);
/// In grey levels: more than noise or a flickering lamp changes a thumbnail's pixel.
const CHANGE: i32 = 14;
/// The share of the picture that may change, as a clock or a caret does.
const RESTLESS_SHARE: f64 = 0.02;
const REST_WITH_BOARD: Duration = Duration::from_secs(1);
/// A welcome screen or the touch page shows no board, and the run must begin on those too.
const REST_WITHOUT_BOARD: Duration = Duration::from_secs(6);
/// A screen that never stands still, as under a video advert, holds a run up for no longer.
const LONGEST_AIMING: Duration = Duration::from_secs(90);

pub struct Glimpse {
    thumbnail: GrayImage,
    shows_board: bool,
}

impl Glimpse {
    pub fn of(frame: &RgbImage, shows_board: bool) -> Self {
        let small = imageops::thumbnail(frame, THUMBNAIL.0, THUMBNAIL.1);
        Self { thumbnail: imageops::grayscale(&small), shows_board }
    }

    pub fn is_dark(&self) -> bool {
        self.thumbnail.iter().all(|&level| level < 40)
    }

    /// A change of exposure is no movement.
    fn is_like(&self, other: &Self) -> bool {
        let pixels = self.thumbnail.iter().zip(other.thumbnail.iter());
        let changes: Vec<_> = pixels.map(|(&a, &b)| i32::from(a) - i32::from(b)).collect();
        let mean = changes.iter().sum::<i32>() / changes.len() as i32;
        let moved = changes.iter().filter(|&change| (change - mean).abs() > CHANGE).count();
        moved as f64 <= RESTLESS_SHARE * changes.len() as f64
    }
}

#[derive(Default)]
pub struct Settling {
    first_seen: Option<Instant>,
    /// How the present rest began. Each glimpse is held against this, so that a slow drift shows.
    rest: Option<(Glimpse, Instant)>,
    is_settled: bool,
    dark_since: Option<Instant>,
    has_stayed_dark: bool,
}

impl Settling {
    pub fn see(&mut self, glimpse: Glimpse, now: Instant) {
        // It lies on the table lens down, or is over a tablet that sleeps in a dark room.
        if glimpse.is_dark() {
            let since = self.dark_since.unwrap_or(now);
            let has_stayed_dark = now - since >= REST_WITHOUT_BOARD;
            *self = Self { dark_since: Some(since), has_stayed_dark, ..Self::default() };
            return;
        }
        (self.dark_since, self.has_stayed_dark) = (None, false);
        let needed = if glimpse.shows_board { REST_WITH_BOARD } else { REST_WITHOUT_BOARD };
        self.rest.take_if(|(start, _)| !start.is_like(&glimpse));
        let since = self.rest.get_or_insert((glimpse, now)).1;
        let first_seen = *self.first_seen.get_or_insert(now);
        self.is_settled = now - since >= needed || now - first_seen >= LONGEST_AIMING;
    }

    pub fn is_settled(&self) -> bool {
        self.is_settled
    }

    pub fn is_settled_or_dark(&self) -> bool {
        self.is_settled || self.has_stayed_dark
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first half-second at which it has settled. `view` gives each one's shift and brightness.
    fn settles_at(shows_board: bool, view: impl Fn(u32) -> (u32, u8)) -> Option<u32> {
        let (mut settling, start) = (Settling::default(), Instant::now());
        (0..40).find(|&step| {
            let (shift, white) = view(step);
            let stripe =
                |x: u32, _| [if (x + shift) % 32 < 16 { white } else { white / 2 }; 3].into();
            let glimpse = Glimpse::of(&RgbImage::from_fn(128, 96, stripe), shows_board);
            settling.see(glimpse, start + step * Duration::from_millis(500));
            settling.is_settled()
        })
    }

    #[test]
    fn a_phone_settles_once_it_rests_and_sooner_over_a_board() {
        let put_down = |step: u32| (step.min(10), 200 + step as u8 % 2 * 20);
        assert_eq!(settles_at(true, put_down), Some(12));
        assert_eq!(settles_at(false, put_down), Some(22));
    }

    #[test]
    fn a_picture_that_stays_dark_may_be_of_a_sleeping_tablet() {
        let (mut settling, start) = (Settling::default(), Instant::now());
        let verdicts = [0, 5, 6].map(|seconds| {
            let glimpse = Glimpse::of(&RgbImage::new(128, 96), false);
            settling.see(glimpse, start + Duration::from_secs(seconds));
            settling.is_settled_or_dark()
        });
        assert_eq!(verdicts, [false, false, true]);
    }

    #[test]
    fn one_in_the_hand_or_on_its_lens_does_not() {
        assert_eq!(settles_at(true, |step| (step, 200)), None);
        assert_eq!(settles_at(false, |_| (0, 20)), None);
    }
}
