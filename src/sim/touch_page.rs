//! The touch page, on the simulated tablet.

use super::apps::{App, Entry};
use super::painter::{Bounds, Painter};
use super::style::{Style, WHITE};
use super::{Harm, Simulator, mechanism};
use crate::calibration::touch::{Touch, TouchError, TouchPage, Window};
use crate::geometry::{Bed, Point, Vector};
use crate::screen::{Key, Layout};
use crate::support::canvas::Rgb;
use crate::vision::pattern::Pattern;

const TILE: Rgb = [48, 52, 58];
const IPAD: Vector = Vector::new(820.0, 1180.0);
/// How long a report takes to come.
const REPORT_MS: u64 = 60;

/// It is open until it is dropped, and then the game is back.
pub struct VirtualTouchPage {
    simulator: Simulator,
    bounds: Bounds,
    game: Box<dyn App>,
}

impl Simulator {
    /// Has the touch page fill an iPad's screen.
    pub(crate) fn with_an_ipad(self) -> Self {
        self.world().tablet.is_an_ipad = true;
        self
    }

    pub(crate) fn open_touch_page(&self) -> VirtualTouchPage {
        let mut world = self.world();
        let (game, now_ms) = (world.tablet.app().boxed(), world.now_ms);
        let [first, last] = game.bounds(&world.tablet.layout, &world.mount.style);
        let extra =
            if world.tablet.is_an_ipad { (IPAD - (last - first)) / 2.0 } else { Vector::zeros() };
        let bounds = [first - extra, last + extra];
        let page = PatternApp { bounds, layout: game.layout() };
        world.tablet.open(Box::new(page), now_ms);
        world.tablet.raw_touches = Some(Vec::new());
        VirtualTouchPage { simulator: self.clone(), bounds, game }
    }

    /// Over the screen and within reach, as it could be judged by eye.
    pub(crate) fn rough_middle(&self) -> Point<Bed> {
        let world = self.world();
        let [first, last] = world.tablet.app().bounds(&world.tablet.layout, &world.mount.style);
        let at =
            world.tablet.pose.apply(first + (last - first).component_mul(&Vector::new(0.5, 0.6)));
        Point::new((at.x / 5.0).round() * 5.0, (at.y / 5.0).round() * 5.0)
    }
}

impl TouchPage for VirtualTouchPage {
    fn window(&mut self) -> Result<Window, TouchError> {
        let size = (self.bounds[1] - self.bounds[0]).map(f64::round).into();
        Ok(Window { size, screen: size, pixel_ratio: 2.0, browser: "simulated".into() })
    }

    fn touches(&mut self, _: usize) -> Result<Vec<Touch>, TouchError> {
        let mut world = self.simulator.world();
        (0..REPORT_MS).for_each(|_| world.tick());
        let ended =
            world.tablet.raw_touches.as_mut().map(std::mem::take).ok_or(TouchError::Silent)?;
        // It may have begun beside the screen, and been dragged on.
        let held = world
            .mechanism
            .touch
            .map(|touch| (mechanism::Touch { at: world.mechanism.position(), ..touch }, true));
        let back = world.tablet.pose.inverse().ok_or(TouchError::Silent)?;
        let mut touches = Vec::new();
        for (touch, is_held) in ended.into_iter().map(|touch| (touch, false)).chain(held) {
            let (pixel, scale) = (back.apply(touch.at), back.linear.column(0).norm());
            let [x, y] = (pixel - self.bounds[0]).map(f64::round).into();
            let (ms, drift) = (touch.duration_ms() as f64, touch.drift_mm * scale);
            match pixel.lies_between(self.bounds) {
                true => touches.push(Touch { x, y, ms, drift, is_held }),
                false => drop(world.tablet.spoilt_taps.insert(Harm::Stray)),
            }
        }
        drop(world);
        self.simulator.keep_pace();
        Ok(touches)
    }
}

impl Drop for VirtualTouchPage {
    fn drop(&mut self) {
        let mut world = self.simulator.world();
        let now_ms = world.now_ms;
        world.tablet.open(self.game.clone(), now_ms);
        world.tablet.raw_touches = None;
    }
}

#[derive(Debug, Clone)]
struct PatternApp {
    bounds: Bounds,
    /// That of the game behind it.
    layout: Layout,
}

impl App for PatternApp {
    fn layout(&self) -> Layout {
        self.layout.clone()
    }

    fn press(&mut self, _: Key, _: u64) -> Option<Entry> {
        None
    }

    fn typed(&self) -> String {
        String::new()
    }

    fn draw(&self, painter: &mut Painter<'_>, _: &Layout, _: u64) {
        let [first, last] = self.bounds;
        let pattern = Pattern::for_page((last - first).map(f64::round));
        painter.clear(WHITE);
        for tile in &pattern.tiles {
            let centre = first + tile.centre.coordinates();
            painter.block(centre, Vector::repeat(pattern.side), 0.0, TILE);
            if tile.has_dot {
                painter.disc(centre, pattern.dot, WHITE);
            }
        }
    }

    fn bounds(&self, _: &Layout, _: &Style) -> Bounds {
        self.bounds
    }

    #[cfg(any(test, feature = "lab"))]
    fn recall(&mut self, _: &str) {}

    #[cfg(test)]
    fn is_finished(&self) -> bool {
        false
    }
}
