//! The truth of a simulation, which the code under test never sees.

use std::any::Any;

#[cfg(test)]
use super::apps::Site;
use super::apps::{self, App, Tabs, WordleApp};
use super::camera::Mount;
use super::ebb::Firmware;
use super::mechanism::Build;
use crate::calibration::{Calibration, Draft, Viewport};
use crate::games::wordle::keyboard::IPAD_MM_PER_PIXEL;
use crate::games::wordle::{MAX_GUESSES, Mode, Row};
use crate::geometry::{Bed, Point, Screen, Transform};
use crate::motion::Machine;
use crate::plotter::profile::{Profile, UnknownModel};
use crate::screen::Layout;
use crate::words::{Lexicon, Word};

const FIRMWARES: [Firmware; 4] = [[2, 5, 3], [2, 6, 5], [2, 8, 1], [3, 0, 3]];
/// From the middle of an iPad's keyboard to its farthest corner, and a little more.
const KEYBOARD_RADIUS_MM: f64 = 50.5;
const RULER_ERROR_MM: f64 = 0.4;

/// A machine, a tablet's place on it, and the game that the tablet shows.
#[derive(Debug, Clone)]
pub struct Scene {
    pub(super) firmware: Firmware,
    pub(super) build: Build,
    pub(super) pose: Transform<Screen, Bed>,
    pub(super) seed: u64,
    pub(super) app: Box<dyn App>,
    /// The share of taps that the tablet fails to feel.
    pub(super) miss_rate: f64,
    /// The share that it feels twice.
    pub(super) double_rate: f64,
    pub(super) mount: Mount,
    pub(super) calibration: Calibration,
}

impl Scene {
    /// The machine, unless another is named.
    pub(crate) const MODEL: &str = "axidraw-v3";

    /// An AxiDraw and an iPad. `seed` picks the firmware, the tablet's place and theme, and the camera.
    pub fn new(answer: Word, seed: u64) -> Self {
        Self::on_model(Self::MODEL, WordleApp::new(answer), seed).expect("that model is shipped")
    }

    /// The same scene, with these words played already.
    pub fn with_guesses(mut self, guesses: &[Word]) -> Self {
        if let Some(WordleApp { answer, rows, .. }) = self.wordle() {
            let played = guesses.iter().take(MAX_GUESSES);
            *rows = played.map(|&guess| Row::scored(guess, *answer)).collect();
        }
        self
    }

    /// The same machine and tablet, with a new game of Wordle.
    pub(crate) fn with_game(self, answer: Word, lexicon: Lexicon, mode: Mode) -> Self {
        Self { app: Box::new(WordleApp::with_rules(answer, lexicon, mode)), ..self }
    }

    /// The same machine with another game, which lies as `old` says, or else somewhere on the bed.
    pub(crate) fn with_app(&self, app: Box<dyn App>, old: Option<Calibration>) -> Self {
        let machine = &self.calibration.machine;
        let (pose, mut calibration) =
            old.map(|old| (old.pose, old.for_a_trial())).unwrap_or_else(|| {
                Self::lay_and_measure(&app.layout(), &machine.name, self.seed)
                    .expect("every machine is of a shipped model")
            });
        calibration.machine = machine.clone();
        Self::with_pose(pose, calibration, app, self.seed)
    }

    /// The same scene, with a camera whose pictures are `width` pixels wide.
    #[cfg(feature = "lab")]
    pub(crate) fn enlarged(self, width: u32) -> Self {
        let times = f64::from(width) / f64::from(self.mount.optics.size[0]);
        Self { mount: self.mount.enlarged(times), ..self }
    }

    pub(super) fn wordle(&mut self) -> Option<&mut WordleApp> {
        (&mut *self.app as &mut dyn Any).downcast_mut()
    }

    /// The calibration that a user with a ruler would write for this scene.
    pub fn calibration(&self) -> &Calibration {
        &self.calibration
    }

    /// A tablet that runs `app`, somewhere on this model's bed.
    pub(crate) fn on_model(model: &str, app: impl App, seed: u64) -> Result<Self, UnknownModel> {
        let (pose, calibration) = Self::lay_and_measure(&app.layout(), model, seed)?;
        Ok(Self::with_pose(pose, calibration, Box::new(app), seed))
    }

    /// A tablet that lies squarely in the middle of the bed, and the calibration that the touch page
    /// would give it.
    pub(crate) fn of_tabs(tabs: Tabs, seed: u64) -> (Self, Draft) {
        let turn = 6.0 * (fastrand::Rng::with_seed(seed).f64() - 0.5);
        let pose = Transform::placing(Point::new(150.0, 115.0), turn, IPAD_MM_PER_PIXEL);
        let calibration =
            Self::made_up_calibration(&tabs.layout(), Self::MODEL).expect("that model is shipped");
        let scene = Self::with_pose(pose, calibration, Box::new(tabs), seed);

        let ([first, last], Mount { view, optics, .. }) = (Tabs::PAGE, &scene.mount);
        let pose = Transform::<Screen, Screen>::placing(first, 0.0, 1.0).then(&pose);
        let in_widths =
            Transform::placing(Point::new(0.0, 0.0), 0.0, 1.0 / f64::from(optics.size[0]));
        let view = Some(pose.homography().then(view).then(&in_widths.homography()));
        let mut draft = Draft::new(Self::MODEL);
        draft.set_viewport(&Viewport { size: last - first, pose, tilt: None, view });
        (scene, draft)
    }

    /// A calibration for a tablet somewhere on this model's bed.
    pub(crate) fn made_up_calibration(
        screen: &Layout,
        model: &str,
    ) -> Result<Calibration, UnknownModel> {
        Ok(Self::lay_and_measure(screen, model, 0)?.1)
    }

    fn lay_and_measure(
        screen: &Layout,
        model: &str,
        seed: u64,
    ) -> Result<(Transform<Screen, Bed>, Calibration), UnknownModel> {
        let mut random = fastrand::Rng::with_seed(seed);
        let pose = random_pose(&Profile::find(model)?.machine(), &mut random);
        let landmarks = screen.landmarks.iter().filter_map(|landmark| screen.target(landmark.key));
        let places = landmarks.map(|it| (it.key, measured(pose.apply(it.centre), &mut random)));
        let mut draft = Draft::new(model);
        draft.set_places(screen, &places.collect());
        let calibration = Calibration::parse_for(screen, &draft.text(), "simulated");
        Ok((pose, calibration.ok().flatten().expect("the keys are on the bed")))
    }

    /// A machine that is just as described, with a tablet that lies a little off any `old` place.
    pub(crate) fn for_practice(
        screen: &Layout,
        machine: &Machine,
        old: Option<Calibration>,
        seed: u64,
    ) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let pose = match old {
            Some(old) => Transform::<Screen, Screen>::placing(Point::new(12.0, -9.0), 2.0, 1.0)
                .then(&old.pose),
            None => random_pose(machine, &mut random),
        };
        let mut calibration =
            Self::made_up_calibration(screen, Self::MODEL).expect("that model is shipped");
        calibration.move_to(pose);
        calibration.machine = machine.clone();
        Self::with_pose(pose, calibration, apps::example(screen, &mut random), seed)
    }

    /// The machine and the tablet are just as `calibration` says.
    pub fn as_calibrated(calibration: Calibration, answer: Word, seed: u64) -> Self {
        Self::from_calibration(calibration, WordleApp::new(answer), seed)
    }

    /// The same for any game.
    pub(crate) fn from_calibration(calibration: Calibration, app: impl App, seed: u64) -> Self {
        Self::with_pose(calibration.pose, calibration.for_a_trial(), Box::new(app), seed)
    }

    fn with_pose(
        pose: Transform<Screen, Bed>,
        calibration: Calibration,
        app: Box<dyn App>,
        seed: u64,
    ) -> Self {
        let bounds = |style: &mut _| {
            app.shape(style, &calibration.screen);
            app.bounds(&calibration.screen, style)
        };
        Self {
            firmware: FIRMWARES[(seed % FIRMWARES.len() as u64) as usize],
            build: Build::like(&calibration.machine),
            pose,
            seed,
            miss_rate: 0.0,
            double_rate: 0.0,
            mount: Mount::random(bounds, pose, &mut fastrand::Rng::with_seed(!seed))
                .enlarged(app.fineness()),
            app,
            calibration,
        }
    }
}

/// What can be in the way of Strands, Letter Boxed and the Bee. Each count is of taken words.
#[cfg(test)]
impl Scene {
    pub(crate) fn with_welcome(self) -> Self {
        self.with_site(|site| site.has_welcome = true)
    }

    pub(crate) fn with_paywall_after(self, count: usize) -> Self {
        self.with_site(|site| site.paywall_after = Some(count))
    }

    pub(crate) fn with_advert_after(self, count: usize) -> Self {
        self.with_site(|site| site.advert_after = Some(count))
    }

    pub(crate) fn with_shuffle_after(self, count: usize) -> Self {
        self.with_site(|site| site.shuffle_after = Some(count))
    }

    /// With these words played on an earlier visit. They are no part of any count.
    pub(crate) fn with_words(self, words: &[&str]) -> Self {
        self.with_site(|site| words.iter().for_each(|word| site.recall(word)))
    }

    fn with_site(self, change: impl FnOnce(&mut Site)) -> Self {
        let old = (&*self.app as &dyn Any).downcast_ref::<Site>().cloned();
        let mut site = old.unwrap_or_else(|| Site::around(self.app.clone()));
        change(&mut site);
        Self { app: Box::new(site), ..self }
    }
}

/// As a user with a ruler would find it.
fn measured(at: Point<Bed>, random: &mut fastrand::Rng) -> Point<Bed> {
    let [x, y] = [at.x, at.y].map(|mm| mm + RULER_ERROR_MM * (2.0 * random.f64() - 1.0));
    Point::new(x, y)
}

/// Roughly upright, and within an A4 sheet of home however large the machine is.
fn random_pose(machine: &Machine, random: &mut fastrand::Rng) -> Transform<Screen, Bed> {
    let [x, y] = [machine.travel_mm[0].min(300.0), machine.travel_mm[1].min(218.0)].map(|travel| {
        let room = travel - 2.0 * KEYBOARD_RADIUS_MM;
        KEYBOARD_RADIUS_MM + room * (0.4 + 0.5 * random.f64())
    });
    Transform::placing(Point::new(x, y), 40.0 * (random.f64() - 0.5), IPAD_MM_PER_PIXEL)
}
