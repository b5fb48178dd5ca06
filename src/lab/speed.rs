//! What the reader's benchmark needs from inside the crate.

use fastrand::Rng;
use image::RgbImage;

use crate::geometry::{Point, Transform};
use crate::sim::camera::Mount;
use crate::sim::gallery;
use crate::vision::Tracker;
use crate::words::Lexicon;

/// A seeded game as the simulator's camera sees it, `width` pixels wide.
pub fn frame(width: u32, seed: u64) -> RgbImage {
    let random = &mut Rng::with_seed(seed);
    let pose = Transform::placing(Point::new(150.0, 160.0), 0.0, 0.19);
    let mount = Mount::random(pose, random).enlarged(f64::from(width) / 800.0);
    mount.photograph(&gallery::random_game(&Lexicon::builtin(), random), Point::HOME, random)
}

/// Reads frames, remembering where the board was. It gives whether a frame could be read.
pub fn tracking_reader() -> impl FnMut(&RgbImage) -> bool {
    let (mut tracker, lexicon) = (Tracker::default(), Lexicon::builtin());
    move |frame| tracker.view(frame, &lexicon).and_then(|view| view.read(&lexicon)).is_ok()
}
