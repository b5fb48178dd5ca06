//! A morning on the simulator: a sleeping tablet with a tab for each game, and its taps taught.

use super::{Lessons, NavigationError, Navigator, Purpose, Setup};
use crate::calibration::{Calibration, Draft};
use crate::games::{GameKind, wordle};
use crate::session::word_games::Recipe;
use crate::session::{Operator, Rig};
use crate::sim::apps::{App, Tabs, WordleApp};
use crate::sim::{Scene, Simulator};
use crate::words::Lexicon;

pub struct Practice {
    pub simulator: Simulator,
    draft: Draft,
}

impl Practice {
    pub fn new(pages: Vec<Box<dyn App>>, seed: u64) -> Self {
        let (scene, draft) = Scene::of_tabs(Tabs::new(pages), seed);
        Self { simulator: Simulator::new(&scene), draft }
    }

    /// With an example of each of `games`.
    pub fn of_examples(games: &[GameKind], seed: u64) -> Self {
        let answer =
            Lexicon::builtin().random_answer(&mut fastrand::Rng::with_seed(seed), |_| true);
        let page = |&game: &GameKind| match Recipe::of(game) {
            Some(recipe) => recipe.app(recipe.example, true).expect("its example is sound"),
            None => Box::new(WordleApp::new(answer.expect("the built-in list has answers"))),
        };
        Self::new(games.iter().map(page).collect(), seed)
    }

    /// Teaches each tap as an owner would, while the screen is awake.
    pub fn teach(&self, owner: &dyn Operator) -> Result<Lessons, NavigationError> {
        let Setup { rig, calibrate, viewport, mut lessons } = self.setup(Lessons::default());
        let calibration = calibrate(wordle::KIND).expect("it has measured the screen");
        let mut navigator = Navigator::new(&rig, &calibration, viewport, owner)?;
        for (name, point) in self.simulator.browsers_buttons() {
            let purpose: Purpose = name.parse().expect("the names are plain");
            lessons.add(navigator.study(purpose, point)?);
        }
        Ok(lessons)
    }

    pub fn setup(&self, lessons: Lessons) -> Setup {
        let text = self.draft.text();
        let calibrate = move |game: GameKind| {
            let calibration = Calibration::parse_to_play(&(game.layout)(), &text, "simulated")?;
            Ok(calibration.expect("the camera places every game"))
        };
        let (rig, viewport) = (Rig::Simulator(self.simulator.clone()), self.draft.viewport());
        Setup { rig, calibrate: Box::new(calibrate), viewport, lessons }
    }
}
