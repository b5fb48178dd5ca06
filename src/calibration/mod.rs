//! The calibration file: which machine this is, and where the keys lie on its bed.

pub(crate) mod auto;
mod draft;
mod error;
mod faces;
mod file;
mod fit;
pub(crate) mod jog;
mod keys;
mod overrides;
mod ruler;
pub(crate) mod touch;
mod view;
mod viewport;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) use draft::Draft;
pub use error::CalibrationError;
use error::Problem;
use etcetera::BaseStrategy;
pub(crate) use ruler::Ruler;
use ruler::describe_scale;
pub(crate) use view::ScreenView;
pub(crate) use viewport::Viewport;

use crate::games::wordle::keyboard;
use crate::geometry::{Bed, Point, Screen, Transform};
use crate::motion::Machine;
use crate::screen::{Key, Layout};
use crate::support::files;

const MAX_BYTES: u64 = 64 << 10;
/// In percent of the lift's range: a step toward the glass, and how far past the first touch a tap goes.
const DEPTH_STEP_PERCENT: f64 = 2.0;
const DEPTH_MARGIN_PERCENT: f64 = 5.0;
pub(crate) const EXAMPLE: &str = include_str!("../../calibration/examples/axidraw-v3.toml");

/// A machine, and the place of every key on its bed.
#[derive(Debug, Clone, PartialEq)]
pub struct Calibration {
    pub(crate) machine: Machine,
    /// How far the carriage may really go when it is sent one millimetre.
    pub(crate) max_scale: f64,
    pub(crate) port: Option<String>,
    /// The game's targets, as this tablet draws them.
    pub(crate) screen: Layout,
    /// Where the game's layout lies, as fitted to the listed keys.
    pub(crate) pose: Transform<Screen, Bed>,
    /// Where the camera saw that layout when it lay there.
    pub(crate) view: Option<ScreenView>,
    /// With this, a camera places the game, which has no view of its own.
    pub(crate) viewport: Option<Viewport>,
    keys: BTreeMap<Key, Point<Bed>>,
    /// Those of `keys` that the file gives.
    listed: Vec<Key>,
}

impl Calibration {
    /// Reads a file.
    pub fn load(path: &Path) -> Result<Self, CalibrationError> {
        Self::parse(&files::read_text(path, MAX_BYTES)?, &path.display().to_string())
    }

    /// Reads the text of a file. Errors call it `name`.
    pub fn parse(text: &str, name: &str) -> Result<Self, CalibrationError> {
        Self::parse_to_play(&keyboard::layout(), text, name)?.ok_or_else(|| no_keys(text, name))
    }

    /// For any game's screen. There is none if neither the file nor a camera can place it.
    pub(crate) fn load_for(screen: &Layout, path: &Path) -> Result<Option<Self>, CalibrationError> {
        let text = files::read_text(path, MAX_BYTES)?;
        Self::parse_to_play(screen, &text, &path.display().to_string())
    }

    pub(crate) fn parse_to_play(
        screen: &Layout,
        text: &str,
        name: &str,
    ) -> Result<Option<Self>, CalibrationError> {
        let by_sight = |file: file::File| {
            let viewport = viewport::read(&file)?.filter(|it| it.view.is_some());
            viewport.map(|viewport| Self::on_viewport(screen, file, viewport)).transpose()
        };
        match Self::parse_for(screen, text, name)? {
            None => file::parse(text).and_then(by_sight).map_err(|it| it.in_file(name, text)),
            listed => Ok(listed),
        }
    }

    /// For a page that reports its touches. There is none unless the file has measured the screen.
    pub(crate) fn load_by_touch(path: &Path) -> Result<Option<Self>, CalibrationError> {
        Self::parse_by_touch(&files::read_text(path, MAX_BYTES)?, &path.display().to_string())
    }

    pub(crate) fn parse_by_touch(text: &str, name: &str) -> Result<Option<Self>, CalibrationError> {
        let build = |file: file::File| {
            let viewport = viewport::read(&file)?;
            viewport.map(|it| Self::on_viewport(&keyboard::layout(), file, it)).transpose()
        };
        file::parse(text).and_then(build).map_err(|problem| problem.in_file(name, text))
    }

    fn on_viewport(screen: &Layout, file: file::File, viewport: Viewport) -> Result<Self, Problem> {
        let mut calibration = Self {
            machine: overrides::machine(&file)?,
            max_scale: overrides::max_scale(&file)?,
            screen: file.screen(screen)?,
            port: file.plotter.port,
            pose: viewport.pose,
            view: None,
            viewport: Some(viewport),
            keys: BTreeMap::new(),
            listed: Vec::new(),
        };
        calibration.expect_by_sight();
        Ok(calibration)
    }

    /// There is none unless the file lists the places of `screen`.
    pub(crate) fn parse_for(
        screen: &Layout,
        text: &str,
        name: &str,
    ) -> Result<Option<Self>, CalibrationError> {
        let build = |file: file::File| {
            let (machine, mut screen) = (overrides::machine(&file)?, file.screen(screen)?);
            let max_scale = overrides::max_scale(&file)?;
            let Some(table) = file.places.get(screen.table) else { return Ok(None) };
            let (pose, keys) = keys::locate(table, &mut screen, &machine)?;
            let listed =
                table.get_ref().keys().filter_map(|name| screen.target_named(name.get_ref()));
            let listed = listed.map(|target| target.key).collect();
            let view = file.views.get(screen.table).map(|table| view::read(table, &screen));
            let viewport = viewport::read(&file)?.filter(|it| it.view.is_some() && view.is_none());
            let (view, port) = (view.transpose()?, file.plotter.port);
            Ok(Some(Self { machine, max_scale, port, screen, pose, view, viewport, keys, listed }))
        };
        file::parse(text).and_then(build).map_err(|problem| problem.in_file(name, text))
    }

    /// An iPad on an AxiDraw V3, for trying things without a machine.
    pub fn example() -> Self {
        Self::parse(EXAMPLE, "the example").expect("the shipped example is valid")
    }

    /// `plotle/calibration.toml` in the user's config folder, if there is a home folder.
    pub fn default_path() -> Option<PathBuf> {
        let folders = etcetera::choose_base_strategy().ok()?;
        Some(folders.config_dir().join("plotle").join("calibration.toml"))
    }

    /// The plotter, with the user's overrides.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// Moves every key with the layout, and keeps its own offset from that.
    pub(crate) fn move_to(&mut self, pose: Transform<Screen, Bed>) {
        if let Some(back) = self.pose.inverse() {
            self.keys.values_mut().for_each(|at| *at = pose.apply(back.apply(*at)));
            self.pose = pose;
        }
    }

    /// Whether the keys can be found with no camera.
    pub(crate) fn lists_keys(&self) -> bool {
        !self.listed.is_empty()
    }

    /// Whether a picture that is as its view says shows that neither tablet nor camera has moved. A
    /// page may put a game anywhere, so that takes the game's own view.
    pub(crate) fn shows_tablet(&self) -> bool {
        self.view.is_some() && self.viewport.is_none()
    }

    /// Puts the game at `pose`, and its view where the viewport says that it must then be.
    pub(crate) fn place_by_sight(&mut self, pose: Transform<Screen, Bed>) {
        self.keys = self.screen.targets().map(|it| (it.key, pose.apply(it.centre))).collect();
        (self.pose, self.view) = (pose, self.viewport.and_then(|it| it.view_of(pose)));
    }

    /// Where the camera would see the game if it lay at its pose.
    pub(crate) fn view_by_sight(&self) -> Option<ScreenView> {
        self.viewport?.view_of(self.pose)
    }

    /// Readies it for play through a camera. If that places the game, the listed keys count no more.
    pub(crate) fn expect_by_sight(&mut self) {
        if let Some(viewport) = self.viewport {
            self.place_by_sight(viewport.usual_pose(&self.screen));
        }
    }

    /// For a machine that is only simulated, whose tablet lies flat and has the game in its usual place.
    pub(crate) fn for_a_trial(mut self) -> Self {
        if self.viewport.take().is_some() {
            self.view = None;
        }
        if !self.lists_keys() {
            self.listed = self.keys.keys().copied().collect();
        }
        self.machine.tilt = None;
        self
    }

    pub(crate) fn listed_keys(&self) -> BTreeMap<Key, Point<Bed>> {
        self.listed.iter().copied().zip(self.targets(&self.listed)).collect()
    }

    pub(crate) fn unreachable_key(&self) -> Option<Key> {
        let mut pressed = self.keys.iter().filter(|(key, _)| !matches!(key, Key::Other(_)));
        pressed.find(|(_, at)| !self.machine.reaches(**at)).map(|(&key, _)| key)
    }

    /// Where to tap for each of `keys`. One that the keyboard lacks is left out.
    pub fn targets(&self, keys: &[Key]) -> Vec<Point<Bed>> {
        keys.iter().filter_map(|key| self.keys.get(key).copied()).collect()
    }
}

fn no_keys(text: &str, name: &str) -> CalibrationError {
    let help = "run `plotle calibrate`, or add it with the places of q, p, enter and backspace";
    Problem::new(0..0, "[keys] is missing", help).in_file(name, text)
}

/// The part of a calibration that describes the plotter, which is all that the bench needs.
pub(crate) struct PlotterSettings {
    pub machine: Machine,
    pub port: Option<String>,
}

impl PlotterSettings {
    pub fn load(path: &Path) -> Result<Self, CalibrationError> {
        Self::parse(&files::read_text(path, MAX_BYTES)?, &path.display().to_string())
    }

    fn parse(text: &str, name: &str) -> Result<Self, CalibrationError> {
        let build = |file: file::File| {
            Ok(Self { machine: overrides::machine(&file)?, port: file.plotter.port })
        };
        file::parse(text).and_then(build).map_err(|problem| problem.in_file(name, text))
    }
}

#[cfg(test)]
mod tests;
