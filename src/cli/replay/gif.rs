//! An animated GIF, in which each frame holds only what has changed.

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use image::RgbImage;

use super::Shot;

/// From 1, the best palette, to 30, the quickest.
const PALETTE_SPEED: i32 = 10;
/// A pixel that changes by no more than this many levels is left as it was.
const NOISE: u8 = 6;

pub fn encode(size: [u32; 2], shots: impl Iterator<Item = Shot>) -> Result<Vec<u8>, EncodingError> {
    let mut shown = vec![None; (size[0] * size[1]) as usize];
    let [width, height] = size.map(|side| side as u16);
    let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    for Shot { picture, lasts } in shots {
        let mut changes = changes(&picture, &mut shown);
        let mut frame = Frame::from_rgba_speed(width, height, &mut changes, PALETTE_SPEED);
        (frame.delay, frame.dispose) = ((lasts.as_millis() / 10) as u16, DisposalMethod::Keep);
        encoder.write_frame(&frame)?;
    }
    encoder.into_inner()
}

/// The picture as RGBA, transparent wherever it is like what is `shown` already.
fn changes(picture: &RgbImage, shown: &mut [Option<[u8; 3]>]) -> Vec<u8> {
    let change = |(&image::Rgb(new), old): (&image::Rgb<u8>, &mut Option<[u8; 3]>)| {
        if old.is_some_and(|old| (0..3).all(|channel| old[channel].abs_diff(new[channel]) <= NOISE))
        {
            return [0; 4];
        }
        *old = Some(new);
        [new[0], new[1], new[2], u8::MAX]
    };
    picture.pixels().zip(shown).flat_map(change).collect()
}
