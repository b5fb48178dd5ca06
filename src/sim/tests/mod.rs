//! The driver and the player against the simulator, with its hidden truth as the judge.

mod calibrating;
mod calibrating_cells;
mod cameras;
mod cells_by_sight;
mod drawcore;
mod exhibits;
mod failed_run;
mod faults;
mod filming;
mod games;
mod knocks;
mod look_alikes;
mod pages;
mod recovery;
mod sight;
mod sliding;
mod soak;
mod touch;
mod typing;
mod word_games;

use super::apps::WordleApp;
use super::*;
use crate::Stop;
use crate::calibration::auto::Found;
use crate::calibration::{Calibration, Draft};
use crate::dev::testing::word;
use crate::games::wordle::{Mode, Solver};
use crate::geometry::{Transform, Vector};
use crate::player::{Event, Game, PlayError, Robot, Sighted};
use crate::plotter::{Connection, Plotter, PlotterError, Trip};
use crate::screen::Key;
use crate::words::Lexicon;

const FIRMWARES: [ebb::Firmware; 6] =
    [[2, 5, 0], [2, 6, 1], [2, 6, 5], [2, 7, 0], [2, 8, 1], [3, 0, 3]];

fn after_touches(count: usize) -> impl Fn(&World) -> bool {
    move |world| world.mechanism.touches.len() == count
}

fn scene(model: &str, firmware: ebb::Firmware) -> Scene {
    let mut scene = Scene::on_model(model, WordleApp::new(word("pilot")), 7).unwrap();
    scene.firmware = firmware;
    scene
}

fn type_word(
    simulator: &Simulator,
    scene: &Scene,
    text: &str,
    stop: &Stop,
) -> Result<Trip, PlotterError> {
    type_on(simulator.connect(scene.calibration())?.start(stop)?, scene, text)
}

fn type_on(mut plotter: Plotter, scene: &Scene, text: &str) -> Result<Trip, PlotterError> {
    plotter.tap(&scene.calibration().targets(&Key::to_enter(word(text))), 0)?;
    plotter.finish()
}

/// A game that the opener all but wins, which keeps a test short.
fn short_game(seed: u64) -> Scene {
    Scene::new(word("stale"), seed)
}

fn solver(mode: Mode) -> Solver {
    Solver::new(Lexicon::builtin(), mode).with_opener(word("slate"))
}

/// Plays by camera. Gives the game or its error, and each row that was mended or thing that moved.
fn play(
    calibration: &Calibration,
    simulator: &Simulator,
) -> (Result<Game, PlayError>, Vec<String>) {
    let stop = Stop::default();
    let (mut robot, mut game) = (simulator.robot(calibration), Game::new(solver(Mode::Normal)));
    let (mut camera, mut events) = (simulator.camera(), Vec::new());
    let outcome = game.play(
        &mut Sighted::new(&mut robot, &mut camera, Lexicon::builtin(), &stop),
        &mut |event| match event {
            Event::Mending(typed) => events.push(typed.to_owned()),
            Event::TabletMoved { .. } => events.push("tablet".into()),
            Event::CameraMoved => events.push("camera".into()),
            Event::CarriageOff { mm } => events.push(format!("carriage {mm:.1}")),
            Event::AimOff { mm } => events.push(format!("aim {mm:.1}")),
            _ => {}
        },
    );
    robot.finish().unwrap();
    (outcome.map(|()| game), events)
}

impl Scene {
    fn game(&mut self) -> &mut WordleApp {
        self.wordle().unwrap()
    }

    fn refusing_the_opener(mut self) -> Self {
        let known: Vec<_> =
            self.game().lexicon.guesses().filter(|&it| it != word("slate")).collect();
        self.game().lexicon = Lexicon::new(None, Some(&known)).into();
        self
    }

    /// The machine moves `scale` times as far as its model, and was calibrated with no ruler.
    fn on_a_coarse_clone(mut self, model: &str, scale: f64) -> Self {
        let Calibration { machine, .. } = self.calibration();
        let keys = self.calibration().listed_keys().into_iter();
        let keys = keys.map(|(key, at)| (key, Point::new(at.x / scale, at.y / scale))).collect();
        let mut draft = Draft::new(model);
        Found {
            layout: crate::games::wordle::keyboard::layout(),
            keys,
            doubt_mm: 0.0,
            taps: 0,
            stroke: None,
        }
        .write_to(&mut draft, machine, None);
        self.calibration = draft.calibration().unwrap();
        self.build.axes.steps_per_mm = self.build.axes.steps_per_mm.map(|steps| steps / scale);
        self
    }
}

impl Simulator {
    fn connect(&self, calibration: &Calibration) -> Result<Connection, PlotterError> {
        Connection::over(self.port(), calibration.machine().clone())
    }

    fn plotter(&self, calibration: &Calibration) -> Plotter {
        self.connect(calibration).unwrap().start(&Stop::default()).unwrap()
    }

    fn robot(&self, calibration: &Calibration) -> Robot {
        Robot::new(self.plotter(calibration), calibration.clone())
    }

    fn inject(&self, fault: impl FnMut(&mut World) -> bool + Send + 'static) {
        self.world().faults.push(Box::new(fault));
    }

    /// Injects a fault that strikes at the first moment that suits it.
    fn once(
        &self,
        when: impl Fn(&World) -> bool + Send + 'static,
        what: impl Fn(&mut World) + Send + 'static,
    ) {
        self.inject(move |world| when(world).then(|| what(world)).is_some());
    }

    /// Has the tablet pushed by `mm`, and turned about its keyboard.
    fn slide_when(&self, when: impl Fn(&World) -> bool + Send + 'static, mm: Vector, degrees: f64) {
        let turn = nalgebra::Rotation2::new(degrees.to_radians());
        self.once(when, move |World { tablet, .. }| {
            tablet.pose = Transform::new(turn * tablet.pose.linear, tablet.pose.origin + mm);
        });
    }

    /// Has the tablet miss the tap with this index.
    fn miss_tap(&self, index: usize) {
        self.once(after_touches(index), |world| world.tablet.miss_rate = 1.0);
        self.once(after_touches(index + 1), |world| world.tablet.miss_rate = 0.0);
    }

    fn refusals(&self) -> usize {
        self.world().tablet.entries.iter().filter(|it| matches!(it, Entry::Refused(_))).count()
    }

    /// Whether the next run would take the carriage's place for home, by an EiBotBoard's marker.
    fn passes_for_parked(&self, calibration: &Calibration) -> bool {
        let connection = Connection::over(self.port(), calibration.machine().clone()).unwrap();
        connection.carriage_state() == crate::plotter::CarriageState::Home
    }

    fn pass_time(&self, ms: u32) {
        (0..ms).for_each(|_| self.world().tick());
    }

    #[track_caller]
    fn assert_parked_unharmed(&self) {
        let evidence = self.evidence();
        assert!(
            evidence.at_home && evidence.stylus_up && evidence.harms.is_empty(),
            "{evidence:?}"
        );
    }

    #[track_caller]
    fn assert_won(&self, game: Result<Game, PlayError>) {
        let game = game.unwrap();
        assert!(game.is_won());
        assert_eq!(game.rows(), self.evidence().rows);
        self.assert_parked_unharmed();
    }

    #[track_caller]
    fn assert_entered(&self, text: &str) {
        self.assert_parked_unharmed();
        assert_eq!(self.evidence().rows, [Row::scored(word(text), word("pilot"))]);
    }
}
