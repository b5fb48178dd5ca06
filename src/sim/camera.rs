//! A webcam above the bed, with its own pose, light, noise and delay. The arm hides what is under it.

use std::time::Duration;

use fastrand::Rng;
use image::RgbImage;

use super::Simulator;
use super::painter::{Bounds, Page};
use super::photo::{Optics, between};
use super::style::Style;
use crate::geometry::{Bed, Homography, Picture, Point, Screen, Transform, Vector};
use crate::support::canvas::Rgb;
use crate::vision::camera::{Camera, CameraError};

const SIZE: [u32; 2] = [800, 600];
const FRAME_MS: u64 = 200;
/// The arm's parts, as left, near, right and far, in millimetres from the stylus.
const ARM: [([f64; 4], Rgb); 3] = [
    ([-14.0, -400.0, 14.0, -15.0], [176, 180, 186]),
    ([-17.0, -30.0, 17.0, -6.0], [38, 40, 46]),
    ([-3.5, -7.0, 3.5, 3.5], [235, 235, 238]),
];

/// Where a camera is, and what it sees.
#[derive(Debug, Clone)]
pub struct Mount {
    pub style: Style,
    pub optics: Optics,
    pub latency_ms: u64,
    /// The share of frames that never arrive.
    pub loss_rate: f64,
    pub is_mirrored: bool,
    pub is_dead: bool,
    /// How much larger the arm looks than it is, since it rides above the glass.
    pub parallax: f64,
    pub view: Homography<Bed, Picture>,
    /// The pixels to a CSS pixel that a page needs, to look sharp.
    pub page_scale: f64,
}

impl Mount {
    /// Aimed by hand at a page on a tablet that lies at `pose`. `bounds` may reshape the page.
    pub fn random(
        bounds: impl Fn(&mut Style) -> Bounds,
        pose: Transform<Screen, Bed>,
        random: &mut Rng,
    ) -> Self {
        let mut style = Style::random(random);
        let [first, last] = bounds(&mut style);
        let (middle, length) = (first + (last - first) / 2.0, last.y - first.y);
        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| {
            let slip = Vector::from_fn(|_, _| between(random, -0.04, 0.04));
            let seen = middle + (Vector::new((x - 0.5) * 4.0 / 3.0, y - 0.5) + slip) * 1.1 * length;
            (pose.apply(seen), Point::new(x * f64::from(SIZE[0]), y * f64::from(SIZE[1])))
        });
        Self {
            optics: Optics::random(SIZE, random),
            latency_ms: random.u64(60..300),
            loss_rate: 0.0,
            is_mirrored: false,
            is_dead: false,
            parallax: between(random, 1.05, 1.2),
            view: Homography::fit(&corners).expect("the corners are apart"),
            page_scale: 1.3 * f64::from(SIZE[1]) / length,
            style,
        }
    }

    /// The same view, with `times` as many pixels each way.
    pub fn enlarged(mut self, times: f64) -> Self {
        self.optics.size = self.optics.size.map(|side| (f64::from(side) * times) as u32);
        self.view =
            self.view.then(&Transform::placing(Point::new(0.0, 0.0), 0.0, times).homography());
        self.page_scale *= times;
        let (lamp, radius, _) = &mut self.optics.glare;
        (*lamp, *radius) = (Point::new(lamp.x * times, lamp.y * times), *radius * times);
        self
    }

    pub fn photograph(
        &self,
        page: &Page,
        pose: Transform<Screen, Bed>,
        stylus: Point<Bed>,
        random: &mut Rng,
    ) -> RgbImage {
        let [width, height] = self.optics.size.map(f64::from);
        let middle = Point::new(width / 2.0, height / 2.0);
        let arm = ARM.map(|([left, near, right, far], colour)| {
            let corners = [(left, near), (right, near), (right, far), (left, far)];
            let seen = |(x, y)| {
                middle + (self.view.apply(stylus + Vector::new(x, y)) - middle) * self.parallax
            };
            (corners.map(seen).to_vec(), colour)
        });
        let mut picture =
            self.optics.photograph(page, &pose.homography().then(&self.view), &arm, random);
        if self.is_mirrored {
            image::imageops::flip_horizontal_in_place(&mut picture);
        }
        picture
    }
}

impl Simulator {
    /// The picture of a moment that has passed.
    fn picture_at(&self, ms: u64) -> RgbImage {
        let world = self.world();
        let (mount, stylus) = (world.mount.clone(), world.mechanism.position_at(ms));
        let tablet = &world.tablet;
        let (app, layout, pose) = (tablet.app_at(ms).boxed(), tablet.layout.clone(), tablet.pose);
        drop(world);
        let page = app.page(&layout, &mount.style, mount.page_scale, ms);
        mount.photograph(&page, pose, stylus, &mut Rng::with_seed(ms))
    }

    /// What the camera would see now. No time passes.
    pub(crate) fn glance(&self) -> RgbImage {
        self.picture_at(self.now_ms())
    }

    #[cfg(test)]
    pub(crate) fn set_camera_dead(&self, is_dead: bool) {
        self.world().mount.is_dead = is_dead;
    }

    pub(crate) fn now_ms(&self) -> u64 {
        self.world().now_ms
    }

    /// All that has happened, at five frames a second.
    pub(crate) fn film(&self) -> impl Iterator<Item = (Duration, RgbImage)> + use<> {
        let (simulator, end_ms) = (self.clone(), self.world().now_ms);
        // Noise would only swell the file.
        simulator.world().mount.optics.noise = 0.0;
        (0..end_ms)
            .step_by(FRAME_MS as usize)
            .map(move |ms| (Duration::from_millis(ms), simulator.picture_at(ms)))
    }
}

pub struct VirtualCamera(pub Simulator);

impl Camera for VirtualCamera {
    fn frame(&mut self) -> Result<RgbImage, CameraError> {
        let mut world = self.0.world();
        if world.mount.is_dead {
            let (address, reason) = ("the simulator".into(), "it is unplugged".into());
            return Err(CameraError::NoPictures { address, reason });
        }
        let mut random = Rng::with_seed(world.now_ms);
        let lost = std::iter::repeat_with(|| random.f64())
            .take_while(|&it| it < world.mount.loss_rate)
            .count();
        (0..FRAME_MS * (1 + lost as u64)).for_each(|_| world.tick());
        let ms = world.now_ms.saturating_sub(world.mount.latency_ms);
        drop(world);
        self.0.keep_pace();
        Ok(self.0.picture_at(ms))
    }

    fn now(&self) -> Duration {
        Duration::from_millis(self.0.world().now_ms)
    }
}
