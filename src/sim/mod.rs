//! A virtual plotter, tablet and camera, on a virtual clock.
//!
//! It sits behind the serial bytes and the camera's pixels, so the real driver and the real reader
//! run against it. It sleeps only for the web console, where it is watched.

pub(crate) mod apps;
pub(crate) mod camera;
mod controller;
#[cfg(any(test, feature = "lab"))]
pub(crate) mod dataset;
mod description;
mod ebb;
mod grbl;
mod harm;
mod mechanism;
mod pace;
mod painter;
mod photo;
mod port;
mod scene;
pub(crate) mod style;
mod tablet;
mod touch_page;
mod user;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use apps::Entry;
use controller::Controller;
pub use harm::Harm;
use mechanism::Mechanism;
#[cfg(feature = "lab")]
pub(crate) use photo::between;
use port::Cable;
pub use scene::Scene;
use tablet::Tablet;

use crate::games::wordle::Row;
use crate::geometry::{Bed, Point};
use crate::plotter::Port;
use crate::vision::camera::Camera;

/// One plotter with one tablet on its bed. Clones share them.
#[derive(Clone)]
pub struct Simulator(Arc<Mutex<World>>);

/// The true state of a simulation.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Evidence {
    /// The scored rows on the tablet.
    pub rows: Vec<Row>,
    /// The letters typed after them.
    pub typed: String,
    /// How many times the stylus has touched the glass.
    pub touches: usize,
    /// Whether the stylus is clear of the glass.
    pub stylus_up: bool,
    /// Where the stylus really is.
    pub position: Point<Bed>,
    /// Whether the carriage is in its home corner.
    pub at_home: bool,
    /// Each kind of harm that has been done.
    pub harms: Vec<Harm>,
}

impl Simulator {
    /// Switches on the machines of `scene`.
    pub fn new(scene: &Scene) -> Self {
        Self(Arc::new(Mutex::new(World {
            now_ms: 0,
            cable: Cable::default(),
            board: Controller::new(scene),
            mechanism: Mechanism::new(scene.build.clone()),
            tablet: Tablet::new(scene),
            mount: scene.mount.clone(),
            pace: None,
            #[cfg(test)]
            faults: Vec::new(),
        })))
    }

    /// Opens the board's serial port, which reboots a Grbl.
    pub fn port(&self) -> impl Port + use<> {
        self.world().board.open();
        port::VirtualPort(self.clone())
    }

    /// The camera above the bed.
    pub fn camera(&self) -> impl Camera + use<> {
        camera::VirtualCamera(self.clone())
    }

    /// What has happened so far.
    pub fn evidence(&self) -> Evidence {
        let world = self.world();
        Evidence {
            rows: world.tablet.shown_at(world.now_ms).rows,
            typed: world.tablet.app().typed(),
            touches: world.mechanism.touches.len(),
            stylus_up: !world.mechanism.is_touching(),
            position: world.mechanism.position(),
            at_home: world.mechanism.is_home(),
            harms: world.mechanism.harms.union(&world.tablet.spoilt_taps).copied().collect(),
        }
    }

    /// When each touch of the glass ended, since the machines were switched on.
    pub fn touch_times(&self) -> Vec<Duration> {
        self.world().mechanism.touches.iter().map(|it| Duration::from_millis(it.end_ms)).collect()
    }

    /// Lets `time` pass.
    pub(crate) fn wait(&self, time: Duration) {
        let mut world = self.world();
        (0..time.as_millis()).for_each(|_| world.tick());
        drop(world);
        self.keep_pace();
    }

    /// Drops the carriage's trail and the stylus's touches, which grow for as long as it runs.
    pub(crate) fn forget_the_past(&self) {
        self.world().mechanism.forget_the_past();
    }

    /// What the app made of `word`, if that was entered. Each entry is given once.
    fn take_entry(&self, word: &str) -> Option<Entry> {
        let entries = &mut self.world().tablet.entries;
        let is_of_it = |(Entry::Taken(own, _) | Entry::Refused(own)): &Entry| own == word;
        entries.iter().position(is_of_it).map(|index| entries.remove(index))
    }

    fn world(&self) -> MutexGuard<'_, World> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// An injected fault. It is called every millisecond until it gives true, which says that it has struck.
#[cfg(test)]
type Fault = Box<dyn FnMut(&mut World) -> bool + Send>;

struct World {
    now_ms: u64,
    cable: Cable,
    board: Controller,
    mechanism: Mechanism,
    tablet: Tablet,
    mount: camera::Mount,
    pace: Option<pace::Pace>,
    #[cfg(test)]
    faults: Vec<Fault>,
}

impl World {
    /// Lets one millisecond pass.
    fn tick(&mut self) {
        self.now_ms += 1;
        let signals = self.board.tick();
        self.carry_replies();
        if let Some(touch) = self.mechanism.tick(signals, self.now_ms) {
            self.tablet.feel(&touch);
        }
        #[cfg(test)]
        {
            let mut faults = std::mem::take(&mut self.faults);
            faults.retain_mut(|fault| !fault(self));
            self.faults = faults;
        }
    }
}

#[cfg(test)]
mod tests;
