use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{FrameSource, Site};
use crate::Stop;
use crate::calibration::touch::TouchPage;
use crate::calibration::{Calibration, Draft};
use crate::games::GameKind;
use crate::games::wordle::{self, Solver};
use crate::plotter::profile::Profile;
use crate::session::Rig;
use crate::session::doctor::{self, Finding};
use crate::session::records::Records;
use crate::session::word_games::Recipe;
use crate::sim::apps::{self, App};
use crate::sim::{Scene, Simulator};
use crate::web::Problem;
use crate::web::status::{CameraView, Invitation};
use crate::words::Word;

const NAME: &str = "the simulator's calibration";

/// One machine with a tablet that stays in its place. Calibrations are practice, and reach no file.
pub struct Simulated {
    speed: f64,
    records: Option<Records>,
    state: Shared,
}

#[derive(Clone)]
struct Shared(Arc<Mutex<State>>);

struct State {
    /// With Wordle on the tablet.
    scene: Scene,
    /// The file that the machine was built from, which says where any other game truly lies.
    first_draft: Draft,
    shows_wordle: bool,
    /// Each game has a new one, since a simulator remembers all that it has done.
    simulator: Simulator,
    games: u64,
    draft: Draft,
    random: fastrand::Rng,
}

impl State {
    fn scene_of(&self, app: Box<dyn App>) -> Result<Scene, Problem> {
        let old = Calibration::parse_for(&app.layout(), &self.first_draft.text(), NAME)?;
        Ok(self.scene.with_app(app, old))
    }

    /// With a puzzle that will do for calibrating.
    fn blank_scene(&self, game: GameKind) -> Result<Scene, Problem> {
        self.scene_of(apps::example(&(game.layout)(), &mut fastrand::Rng::with_seed(0)))
    }

    /// With no `other` scene, it is Wordle's.
    fn show(&mut self, other: Option<Scene>, speed: f64) {
        self.simulator = Simulator::new(other.as_ref().unwrap_or(&self.scene)).paced(speed);
        (self.shows_wordle, self.games) = (other.is_none(), self.games + 1);
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Simulated {
    /// `draft` must describe the scene's machine. `seed` picks the answers.
    pub fn new(
        scene: Scene,
        draft: Draft,
        seed: u64,
        speed: f64,
        records: Option<Records>,
    ) -> Self {
        let (simulator, random) =
            (Simulator::new(&scene).paced(speed), fastrand::Rng::with_seed(seed));
        let state = State {
            scene,
            first_draft: draft.clone(),
            shows_wordle: true,
            simulator,
            games: 0,
            draft,
            random,
        };
        Self { speed, records, state: Shared(Arc::new(Mutex::new(state))) }
    }

    fn current(&self) -> Simulator {
        self.state.lock().simulator.clone()
    }
}

impl Site for Simulated {
    fn calibration(&self, game: GameKind) -> Result<Calibration, Problem> {
        let (state, screen) = (self.state.lock(), (game.layout)());
        if screen.is_keyboard() {
            return Ok(state.draft.calibration()?);
        }
        // The camera is aimed anew at each game, so its view of the touch page does not hold.
        match Calibration::parse_for(&screen, &state.draft.text(), NAME)? {
            Some(measured) => Ok(measured.for_a_trial()),
            None => Ok(state.blank_scene(game)?.calibration().clone()),
        }
    }

    fn draft(&self, model: Option<&str>) -> Result<Draft, Problem> {
        let draft = self.state.lock().draft.clone();
        let name = draft.settings()?.machine.name;
        if model.map(Profile::find).transpose()?.is_some_and(|profile| profile.name != name) {
            return Err(Problem::new(
                format!("the simulator's plotter is the {name}"),
                "choose that one",
            ));
        }
        Ok(draft)
    }

    fn save(&self, draft: &Draft) -> Result<String, Problem> {
        draft.check().and_then(|()| draft.calibration())?;
        self.state.lock().draft = draft.clone();
        Ok("Saved for the simulator's next games. This was practice, so no file has changed."
            .into())
    }

    fn rig(&self) -> Rig {
        Rig::Simulator(self.current())
    }

    fn camera(&self) -> Option<CameraView> {
        Some(CameraView { source: "simulator".into(), phone: None })
    }

    fn use_camera(&self, _: Option<&str>) -> Result<(), Problem> {
        Err(Problem::new(
            "the simulator has a camera of its own",
            "another camera needs a real plotter",
        ))
    }

    fn touch_page(&self, _: &Stop) -> Result<(Box<dyn TouchPage>, Option<Invitation>), Problem> {
        Ok((Box::new(self.current().open_touch_page()), None))
    }

    fn frame_source(&self) -> FrameSource {
        let (shared, mut last_seen) = (self.state.clone(), None);
        Box::new(move || {
            let state = shared.lock();
            let (simulator, games) = (state.simulator.clone(), state.games);
            drop(state);
            let moment = Some((games, simulator.now_ms()));
            Ok((std::mem::replace(&mut last_seen, moment) != moment).then(|| simulator.glance()))
        })
    }

    fn examine(&self, _: &Stop, report: &mut dyn FnMut(Finding)) {
        let calibration = self.calibration(wordle::KIND).expect("only a sound draft is kept");
        let state = self.state.lock();
        // The doctor reads Wordle, and a stopped game of another kind must stay as it is.
        let simulator =
            if state.shows_wordle { state.simulator.clone() } else { Simulator::new(&state.scene) };
        drop(state);
        doctor::examine_attached(simulator.port(), &calibration, simulator.camera())
            .into_iter()
            .for_each(report);
    }

    fn records(&self) -> Option<&Records> {
        self.records.as_ref()
    }

    fn open_game(&self, solver: &Solver, answer: Option<Word>) -> Result<(), Problem> {
        let (mut state, lexicon) = (self.state.lock(), solver.lexicon());
        let answer = answer.or_else(|| lexicon.random_answer(&mut state.random, |_| true));
        let answer = answer.filter(|&word| lexicon.can_be_answer(word));
        let answer = answer.ok_or_else(|| {
            Problem::new("that word is not a possible answer", "check its spelling")
        })?;
        state.scene = state.scene.clone().with_game(answer, lexicon.clone(), solver.mode());
        state.show(None, self.speed);
        Ok(())
    }

    fn open_puzzle(&self, recipe: &Recipe, puzzle: &str, is_seen: bool) -> Result<(), Problem> {
        let (app, mut state) = (recipe.app(puzzle, is_seen)?, self.state.lock());
        let scene = state.scene_of(app)?;
        state.show(Some(scene), self.speed);
        Ok(())
    }

    fn clear_board(&self, game: GameKind) {
        let mut state = self.state.lock();
        let other = Recipe::of(game).and_then(|_| state.blank_scene(game).ok());
        state.show(other, self.speed);
    }

    fn speed(&self) -> f64 {
        self.speed
    }
}
