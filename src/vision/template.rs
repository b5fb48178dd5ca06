//! Template matching by normalised cross-correlation: whether a part of a screen looks as it did.

use image::{GrayImage, Luma, RgbImage, imageops};
use serde::{Deserialize, Serialize};

use super::grey_of;
use super::patch::is_inside;
use super::text::strip::resample;
use crate::geometry::{Homography, Picture, Point, Screen, Vector};
use crate::support::in_base64;

/// In samples. Detail coarser than this is taken for the light, and finer than that for noise.
const LIGHT_BLUR: f32 = 4.0;
const NOISE_BLUR: f32 = 0.8;
/// The root mean square of the detail, in grey levels, below which there is nothing to know it by.
const FAINTEST: f32 = 2.5;

/// Grey levels, row by row.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Template {
    width: usize,
    #[serde(with = "in_base64")]
    levels: Vec<u8>,
}

/// What is left of a template once its light and its noise are taken away.
struct Detail {
    size: [usize; 2],
    values: Vec<f32>,
}

impl Template {
    /// Takes `size` samples around `centre`, `step` apart. There is none unless the picture shows
    /// that centre.
    pub fn cut(
        picture: &RgbImage,
        map: &Homography<Screen, Picture>,
        centre: Point<Screen>,
        size @ [width, height]: [usize; 2],
        step: f64,
    ) -> Option<Self> {
        let corner = centre + Vector::new(width as f64, height as f64) * (-step / 2.0);
        let mut levels = vec![0; width * height];
        let put = |x, y, colour: [f32; 3]| levels[y * width + x] = grey_of(colour.into()) as u8;
        resample(picture, map, corner, step, size, 2, put)?;
        is_inside(picture, map.apply(centre)).then_some(Self { width, levels })
    }

    pub fn is_plain(&self) -> bool {
        let Detail { values, .. } = self.detail();
        values.iter().map(|it| it * it).sum::<f32>() <= FAINTEST.powi(2) * values.len() as f32
    }

    /// From 0 to 1, at its best place within `scene`. Light on dark is as good as dark on light,
    /// since a tablet may change its theme by the hour.
    pub fn likeness_in(&self, scene: &Self) -> f32 {
        let (own, scene) = (self.detail(), scene.detail());
        let [across, down] =
            [0, 1].map(|axis| (scene.size[axis] + 1).saturating_sub(own.size[axis]));
        let places = (0..down).flat_map(|y| (0..across).map(move |x| y * scene.size[0] + x));
        let own_power: f32 = own.values.iter().map(|it| it * it).sum();
        let correlation = |start: usize| {
            let rows =
                own.values.chunks(own.size[0]).zip(scene.values[start..].chunks(scene.size[0]));
            let pairs = rows.flat_map(|(own, seen)| own.iter().zip(seen));
            let (product, power) =
                pairs.fold((0.0, 0.0), |sums, (a, b)| (sums.0 + a * b, sums.1 + b * b));
            f32::abs(product) / f32::sqrt(own_power * power).max(1.0)
        };
        places.map(correlation).fold(0.0, f32::max)
    }

    /// A difference of Gaussians.
    fn detail(&self) -> Detail {
        let size = [self.width.max(1), (self.levels.len() / self.width.max(1)).max(1)];
        let level = |x, y| self.levels.get(y as usize * size[0] + x as usize).copied();
        let grey = GrayImage::from_fn(size[0] as u32, size[1] as u32, |x, y| {
            Luma([level(x, y).unwrap_or(0)])
        });
        let [fine, light] = [NOISE_BLUR, LIGHT_BLUR].map(|sigma| imageops::blur(&grey, sigma));
        let values = fine.iter().zip(light.iter()).map(|(&a, &b)| f32::from(a) - f32::from(b));
        Detail { size, values: values.collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Transform;
    use crate::support::canvas::{Anchor, Canvas};

    fn cut(text: &str, x: f64, [ground, ink]: [u8; 2], size: [usize; 2]) -> Template {
        let mut canvas = Canvas::new(300, 100, [ground; 3]);
        canvas.text(text, Point::new(x, 50.0), Anchor::Middle, 11.0, [ink; 3]);
        let map = Transform::placing(Point::new(0.0, 0.0), 0.0, 1.0).homography();
        Template::cut(&canvas.into_image(), &map, Point::new(150.0, 50.0), size, 1.0).unwrap()
    }

    #[test]
    fn a_label_is_known_a_little_aside_and_in_any_light_and_no_other_is_taken_for_it() {
        let taught = cut("Strands", 150.0, [240, 20], [64, 32]);
        let likeness = |text, x, levels| taught.likeness_in(&cut(text, x, levels, [84, 52]));
        for (x, levels) in [(150.0, [240, 20]), (157.5, [120, 70]), (144.0, [15, 200])] {
            assert!(likeness("Strands", x, levels) > 0.9);
        }
        for (text, x) in [("Wordle", 150.0), ("Subscribe", 150.0), ("Strands", 175.0), ("", 150.0)]
        {
            assert!(likeness(text, x, [240, 20]) < 0.7, "{text}");
        }
        assert!(cut("", 150.0, [240, 20], [64, 32]).is_plain() && !taught.is_plain());
    }
}
