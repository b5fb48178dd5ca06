//! A tablet that shows a game other than Wordle.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use super::apps::{App, Entry};
use super::mechanism::Touch;
use super::{Harm, Scene, Simulator, scene};
use crate::calibration::{Draft, PanelCalibration};
use crate::games::panel::{Panel, Spot};
use crate::geometry::{Bed, Point, Screen, Transform};
use crate::player::panel::{Attempt, Referee, Verdict};
use crate::plotter::profile::{Profile, UnknownModel};

/// A letter answers to taps this far from its centre, in distances to the next.
const REACH: f64 = 0.4;
/// Taps are dropped while a refused word shakes.
const SHAKE_MS: u64 = 800;

/// Where a panel's spots truly are.
pub type Places = Vec<(Spot, Point<Bed>)>;

pub struct PanelTablet {
    pub spoilt_taps: BTreeSet<Harm>,
    pub(super) places: Places,
    app: Option<Box<dyn App>>,
    /// Those that no referee has seen yet.
    entries: Vec<Entry>,
    busy_until_ms: u64,
}

/// In CSS pixels. The sizes are made up, to suit a tablet.
fn drawn(panel: Panel) -> Vec<(Spot, Point<Screen>)> {
    let (letters, buttons): (Vec<_>, &[_]) = match panel {
        Panel::LetterBoxed => {
            let on_side = |side: usize, along| {
                [(along, -170.0), (140.0, along - 30.0), (along, 110.0), (-140.0, along - 30.0)]
                    [side]
            };
            let letters =
                (0..4).flat_map(|side| [-84.0, 0.0, 84.0].map(|along| on_side(side, along)));
            (letters.collect(), &[(Spot::Enter, (110.0, 200.0)), (Spot::Restart, (-110.0, 200.0))])
        }
        Panel::Bee => {
            let ring = (0..6)
                .map(|step| (f64::from(step) * TAU / 6.0).sin_cos())
                .map(|(sin, cos)| (92.0 * sin, -92.0 * cos));
            ([(0.0, 0.0)].into_iter().chain(ring).collect(), &[(Spot::Enter, (90.0, 200.0))])
        }
        Panel::Strands([rows, columns]) => {
            let spread = |index: usize, count: usize, size: f64| {
                size * (index as f64 / (count - 1) as f64 - 0.5)
            };
            let cell =
                |at| (spread(at % columns, columns, 280.0), spread(at / columns, rows, 380.0));
            ((0..rows * columns).map(cell).collect(), &[])
        }
    };
    let spots = (0..).map(Spot::Letter).zip(letters).chain(buttons.iter().copied());
    spots.map(|(spot, (x, y))| (spot, Point::new(x, y))).collect()
}

fn laid(panel: Panel, pose: Transform<Screen, Bed>) -> Places {
    drawn(panel).into_iter().map(|(spot, at)| (spot, pose.apply(at))).collect()
}

/// A tablet somewhere on this model's bed, and the calibration that a user would make of it.
pub fn lay_and_measure(
    model: &str,
    panel: Panel,
    seed: u64,
) -> Result<(Places, Draft), UnknownModel> {
    let random = &mut fastrand::Rng::with_seed(seed);
    let places = laid(panel, scene::random_pose(&Profile::find(model)?.machine(), random));
    let truths =
        panel.landmarks().into_iter().filter_map(|mark| places.iter().find(|it| it.0 == mark.spot));
    let mut draft = Draft::new(model);
    draft.set_panel(
        panel,
        &truths.map(|truth| scene::measured(truth.1, random)).collect::<Vec<_>>(),
    );
    Ok((places, draft))
}

impl PanelTablet {
    fn new(places: Places, app: Option<Box<dyn App>>) -> Self {
        Self { spoilt_taps: BTreeSet::new(), places, app, entries: Vec::new(), busy_until_ms: 0 }
    }

    pub fn feel(&mut self, touch: &Touch) {
        match self.spot_for(touch) {
            Ok(spot) => {
                let entry = self.app.as_mut().and_then(|app| app.press(spot));
                if let Some(Entry::Refused(_)) = entry {
                    self.busy_until_ms = touch.end_ms + SHAKE_MS;
                }
                self.entries.extend(entry);
            }
            Err(fault) => drop(self.spoilt_taps.insert(fault)),
        }
    }

    fn spot_for(&self, touch: &Touch) -> Result<Spot, Harm> {
        touch.check_is_tap()?;
        if touch.end_ms < self.busy_until_ms {
            return Err(Harm::TooSoon);
        }
        let mut nearest = self.places.clone();
        nearest.sort_by(|a, b| a.1.distance(touch.at).total_cmp(&b.1.distance(touch.at)));
        let [(spot, first), (_, second)] = [nearest[0], nearest[1]];
        (first.distance(touch.at) < REACH * first.distance(second))
            .then_some(spot)
            .ok_or(Harm::Stray)
    }
}

impl Simulator {
    /// The machine of `calibration`, and a tablet that runs `app` with its spots at `places`.
    pub(crate) fn running(
        app: impl App + 'static,
        places: Places,
        calibration: &PanelCalibration,
        seed: u64,
    ) -> Self {
        let simulator = Self::new(&Scene::for_practice(&calibration.machine, None, seed));
        simulator.world().panel = Some(PanelTablet::new(places, Some(Box::new(app))));
        simulator
    }

    /// For practice at calibrating.
    pub(crate) fn to_measure(scene: &Scene, panel: Panel) -> Self {
        let simulator = Self::new(scene);
        simulator.world().panel = Some(PanelTablet::new(laid(panel, scene.pose), None));
        simulator
    }

    /// Sees what the tablet did with each word, as a person would.
    pub(crate) fn referee(&self) -> impl Referee + use<> {
        let simulator = self.clone();
        move |attempt: &Attempt| {
            let mut world = simulator.world();
            let Some(PanelTablet { entries, .. }) = &mut world.panel else {
                return Verdict::Missed;
            };
            let is_of_it =
                |(Entry::Taken(word, _) | Entry::Refused(word)): &Entry| *word == attempt.word;
            match entries.iter().position(is_of_it).map(|index| entries.remove(index)) {
                Some(Entry::Taken(_, Some(spangram))) => Verdict::TakenAs { spangram },
                Some(Entry::Taken(_, None)) => Verdict::Taken,
                Some(Entry::Refused(_)) => Verdict::Refused,
                None => Verdict::Missed,
            }
        }
    }

    #[cfg(test)]
    pub(crate) fn has_finished_its_app(&self) -> bool {
        self.world()
            .panel
            .as_ref()
            .and_then(|panel| panel.app.as_ref())
            .is_some_and(|app| app.is_finished())
    }
}
