//! A touch screen that lies on the bed and runs one app.

use std::collections::BTreeSet;

use super::apps::{App, Entry};
use super::mechanism::Touch;
use super::{Harm, Scene};
use crate::geometry::{Bed, Point, Screen, Transform};
use crate::screen::{Key, Layout};

pub struct Tablet {
    pub layout: Layout,
    pub pose: Transform<Screen, Bed>,
    pub miss_rate: f64,
    pub spoilt_taps: BTreeSet<Harm>,
    /// What the app made of each word that was entered.
    pub entries: Vec<Entry>,
    /// The touches that the touch page has yet to report, while that is open.
    pub raw_touches: Option<Vec<Touch>>,
    /// Whether the touch page fills an iPad's screen, which is larger than the part that games draw on.
    pub is_an_ipad: bool,
    pub double_rate: f64,
    busy_until_ms: u64,
    /// The app after each key press, with the time of that press. A camera lags, so it sees the past.
    history: Vec<(u64, Box<dyn App>)>,
    random: fastrand::Rng,
}

impl Tablet {
    pub fn new(scene: &Scene) -> Self {
        Self {
            layout: scene.calibration.screen.clone(),
            pose: scene.pose,
            miss_rate: scene.miss_rate,
            spoilt_taps: BTreeSet::new(),
            entries: Vec::new(),
            raw_touches: None,
            is_an_ipad: false,
            double_rate: scene.double_rate,
            busy_until_ms: 0,
            history: vec![(0, scene.app.clone())],
            random: fastrand::Rng::with_seed(scene.seed).fork(),
        }
    }

    pub fn app(&self) -> &dyn App {
        self.app_at(u64::MAX)
    }

    pub fn app_at(&self, ms: u64) -> &dyn App {
        &*self.history[self.history.partition_point(|&(at_ms, _)| at_ms <= ms) - 1].1
    }

    pub fn key_under(&self, at: Point<Bed>) -> Option<Key> {
        self.layout.key_at(self.pose.inverse()?.apply(at))
    }

    /// Keys act as the stylus lifts.
    pub fn feel(&mut self, touch: &Touch) {
        if let Some(touches) = &mut self.raw_touches {
            let is_felt = touch.is_felt() && self.random.f64() >= self.miss_rate;
            let bounces = self.double_rate > 0.0 && self.random.f64() < self.double_rate;
            let count = usize::from(is_felt) + usize::from(is_felt && bounces);
            return touches.extend(std::iter::repeat_n(*touch, count));
        }
        match self.key_for(touch) {
            Ok(_) if self.random.f64() < self.miss_rate => {}
            Ok(key) => {
                self.press(key, touch.end_ms);
                if self.random.f64() < self.double_rate && key != Key::Enter {
                    self.press(key, touch.end_ms);
                }
            }
            Err(harm) => drop(self.spoilt_taps.insert(harm)),
        }
    }

    pub fn open(&mut self, app: Box<dyn App>, now_ms: u64) {
        self.history.push((now_ms, app));
    }

    pub fn press(&mut self, key: Key, now_ms: u64) {
        let mut app = self.app().boxed();
        if let Some(entry) = app.press(key, now_ms) {
            self.busy_until_ms = now_ms + app.busy_ms(&entry);
            self.entries.push(entry);
        }
        self.history.push((now_ms, app));
    }

    fn key_for(&self, touch: &Touch) -> Result<Key, Harm> {
        touch.check_is_tap()?;
        if touch.end_ms < self.busy_until_ms {
            return Err(Harm::TooSoon);
        }
        let at = self.pose.inverse().ok_or(Harm::Stray)?.apply(touch.at);
        self.app().key_at(at, &self.layout, touch.end_ms)
    }
}
