//! Calibration by the touch page, play after it, and the self-test.

use super::*;
use crate::calibration::jog::Dialogue;
use crate::calibration::touch::{Start, TouchError};
use crate::dev::testing::machine;
use crate::games::{bee, letterboxed};
use crate::motion::Axes;
use crate::session::doctor::{Check, Status};
use crate::session::self_test::Report;
use crate::session::touch::{self, SetupError};

/// In percent for each millimetre, about as a camera's bump makes it.
const TILT: Vector = Vector::new(-0.035, 0.045);

fn tilted(mut scene: Scene) -> Scene {
    scene.build.tilt = (Simulator::new(&scene).rough_middle(), TILT);
    scene
}

/// With the point to start from, as a jog of this machine would show it.
fn begin(simulator: &Simulator, scene: &Scene, mut draft: Draft) -> (Dialogue, Start) {
    draft.loosen_pen().unwrap();
    let machine = draft.settings().unwrap().machine;
    let near = machine.axes.same_place_as(scene.build.axes, simulator.rough_middle());
    let connection = Connection::over(simulator.port(), machine).unwrap();
    let screen = scene.calibration.screen.clone();
    let dialogue = Dialogue::new(draft, connection, screen, Vec::new(), None, &Stop::default());
    (dialogue.unwrap(), Start { near, deepest: None })
}

pub fn calibrate(
    simulator: &Simulator,
    scene: &Scene,
    draft: Draft,
    is_filmed: bool,
) -> Result<Draft, SetupError> {
    let (mut dialogue, start) = begin(simulator, scene, draft);
    let (mut page, mut camera) = (simulator.open_touch_page(), simulator.camera());
    let camera = is_filmed.then_some(&mut camera as &mut dyn Camera);
    let made =
        touch::calibrate(&mut dialogue, &mut page, camera, start, &Stop::default(), &mut |_| ());
    dialogue.finish().unwrap();
    let evidence = simulator.evidence();
    assert!(evidence.at_home && evidence.stylus_up, "{evidence:?}");
    made.map(|made| made.0)
}

fn with_keys(scene: &Scene, model: &str) -> Draft {
    let mut draft = Draft::new(model);
    draft.set_keys(&scene.calibration.listed_keys());
    draft
}

/// From the first tap to the sixth.
fn typing_ms(scene: &Scene, calibration: &Calibration) -> u128 {
    let simulator = Simulator::new(scene);
    let mut plotter = simulator.connect(calibration).unwrap().start(&Stop::default()).unwrap();
    plotter.tap(&calibration.targets(&Key::to_enter(word("crane"))), 0).unwrap();
    plotter.finish().unwrap();
    let (evidence, times) = (simulator.evidence(), simulator.touch_times());
    assert_eq!((evidence.rows[0].word, evidence.harms), (word("crane"), vec![]));
    (times[5] - times[0]).as_millis()
}

#[test]
fn every_kind_of_lift_is_tuned_to_tilted_glass_and_keeps_its_keys() {
    let models = ["axidraw-v3", "nextdraw-8511", "idraw-1", "idraw-2-a4"];
    for (seed, model) in (0..12).zip(models.into_iter().cycle()) {
        let mut scene =
            tilted(Scene::on_model(model, WordleApp::new(word("pilot")), seed).unwrap());
        scene.miss_rate = if seed >= 8 { 0.05 } else { 0.0 };
        let simulator = Simulator::new(&scene);
        let draft = calibrate(&simulator, &scene, with_keys(&scene, model), false).unwrap();
        assert_eq!(simulator.evidence().harms, [], "{model}");
        assert!(simulator.now_ms() < 70_000, "{model}: {} ms", simulator.now_ms());

        let (tuned, usual) = (draft.calibration().unwrap(), machine(model));
        assert_eq!(tuned.listed_keys(), scene.calibration.listed_keys());
        assert_eq!(
            usual.higher(tuned.machine.stroke.down, usual.stroke.down),
            tuned.machine.stroke.down
        );
        scene.miss_rate = 0.0;
        let ms = typing_ms(&scene, &tuned);
        assert!(model != "axidraw-v3" || seed >= 8 || ms <= 2250, "{ms} ms");
    }
}

#[test]
fn a_clone_is_put_right_by_an_ipads_size_and_else_only_slowed() {
    for (steps, swapped, is_ipad) in
        [(100.0, true, true), (64.0, false, true), (64.0, false, false)]
    {
        let mut scene = short_game(3);
        scene.pose.origin = Point::new(110.0, 150.0);
        scene.build.axes = Axes { steps_per_mm: [steps; 2], swapped, one_belt: true };
        let simulator = Simulator::new(&scene);
        let [first, last] = scene.mount.style.bounds();
        simulator.world().tablet.is_an_ipad = is_ipad;
        let draft = calibrate(&simulator, &scene, Draft::new(Scene::MODEL), false).unwrap();
        assert_eq!(simulator.evidence().harms, []);
        let machine = draft.settings().unwrap().machine;
        assert_eq!(machine.axes.swapped, swapped);
        if is_ipad {
            assert!((machine.axes.steps_per_mm[0] / steps - 1.0).abs() < 0.01, "{machine:?}");
            let middle = scene.pose.apply(first + (last - first) / 2.0);
            assert!(draft.viewport().unwrap().middle().distance(middle) < 1.5);
        } else {
            assert!(machine.max_speed_mm_s * 80.0 / steps < 223.0, "{machine:?}");
        }
    }
}

#[test]
fn it_goes_no_deeper_than_the_model_unless_told_and_stops_when_the_page_is_gone() {
    let mut scene = short_game(1);
    scene.build.glass_signal -= 19.0 * scene.build.signal_per_percent;
    let simulator = Simulator::new(&scene);
    let refusal = calibrate(&simulator, &scene, Draft::new(Scene::MODEL), false).unwrap_err();
    assert!(refusal.to_string().ends_with("lowered to 30 %"), "{refusal}");
    assert_eq!(simulator.evidence().touches, 0);

    let (mut dialogue, start) = begin(&simulator, &scene, Draft::new(Scene::MODEL));
    let (start, mut page) = (Start { deepest: Some(15.0), ..start }, simulator.open_touch_page());
    simulator.world().faults.push(Box::new(|world| {
        after_touches(3)(world) && world.tablet.raw_touches.take().is_some()
    }));
    let made =
        touch::calibrate(&mut dialogue, &mut page, None, start, &Stop::default(), &mut |_| ());
    assert!(matches!(made, Err(SetupError::Touch(TouchError::Silent))));
    assert_eq!(simulator.evidence().touches, 3);
}

#[test]
fn a_stylus_that_is_clamped_too_low_is_refused_before_it_presses() {
    let mut scene = short_game(1);
    scene.build.glass_signal += 16.0 * scene.build.signal_per_percent;
    let simulator = Simulator::new(&scene);
    let (mut dialogue, start) = begin(&simulator, &scene, Draft::new(Scene::MODEL));
    let mut page = simulator.open_touch_page();
    let made =
        touch::calibrate(&mut dialogue, &mut page, None, start, &Stop::default(), &mut |_| ());
    assert!(matches!(made, Err(SetupError::Touch(TouchError::Dragged))), "{:?}", made.err());
    assert!(!simulator.evidence().harms.contains(&Harm::Rammed));
}

/// Calibrates with a camera, does `then`, and plays. Gives what the robot noticed.
fn play_after(scene: &Scene, then: impl FnOnce(&mut World)) -> Vec<String> {
    let simulator = Simulator::new(scene);
    let draft = calibrate(&simulator, scene, Draft::new(Scene::MODEL), true).unwrap();
    then(&mut simulator.world());
    let calibration = Calibration::parse(&draft.text(), "").unwrap();
    let (game, events) = play(&calibration, &simulator);
    assert!(game.unwrap().is_won());
    assert_eq!(simulator.evidence().harms, []);
    events
}

#[test]
fn wordle_needs_no_more_calibration_even_behind_a_welcome_in_a_mirror() {
    let mut scene = tilted(short_game(2)).with_welcome();
    scene.miss_rate = 0.0;
    scene.mount.is_mirrored = true;
    assert_eq!(play_after(&scene, |_| ()), [""; 0]);
}

#[test]
fn keys_are_placed_even_under_a_board_that_glare_has_washed_out() {
    let optics = sight::in_glare(short_game(2)).mount.optics;
    assert_eq!(play_after(&short_game(2), |world| world.mount.optics = optics), [""; 0]);
}

#[test]
fn a_tablet_that_is_moved_after_the_touch_page_is_followed() {
    let slide = Transform::<Bed, Bed>::placing(Point::new(16.0, -12.0), 3.0, 1.0);
    let events =
        play_after(&short_game(4), |world| world.tablet.pose = world.tablet.pose.then(&slide));
    assert_eq!(events, ["tablet"]);
}

#[test]
fn the_other_games_need_no_more_calibration_either() {
    for (seed, game) in (1..).zip([bee::KIND, letterboxed::KIND]) {
        let mut scene = tilted(cells_by_sight::scene_of(game, Scene::MODEL, seed)).with_welcome();
        let simulator = Simulator::new(&scene);
        let text = calibrate(&simulator, &scene, Draft::new(Scene::MODEL), true).unwrap().text();
        scene.calibration =
            Calibration::parse_to_play(&(game.layout)(), &text, "").unwrap().unwrap();
        let played = cells_by_sight::play_by_sight(game, &scene, &simulator, &Stop::default());
        assert!(
            played.is_won && !played.remarks.contains("moved"),
            "{:?} {}",
            played.outcome,
            played.remarks
        );
        assert_eq!(simulator.evidence().harms, []);
    }
}

#[test]
fn without_a_camera_a_screen_that_only_one_can_place_is_not_tapped() {
    let scene = short_game(2);
    let simulator = Simulator::new(&scene);
    let draft = calibrate(&simulator, &scene, Draft::new(Scene::MODEL), true).unwrap();
    let (calibration, touches) =
        (Calibration::parse(&draft.text(), "").unwrap(), simulator.evidence().touches);
    let pressed = crate::engine::Hands::press(&mut simulator.robot(&calibration), &[Key::Enter], 0);
    assert!(matches!(pressed, Err(PlayError::NeedsCamera)));
    assert_eq!(simulator.evidence().touches, touches);
}

fn self_test(
    scene: &Scene,
    calibrated: Option<crate::motion::Machine>,
) -> Vec<(Check, Status, String)> {
    let simulator = Simulator::new(scene);
    let (mut dialogue, start) = begin(&simulator, scene, Draft::new(Scene::MODEL));
    let (mut report, mut page) = (Report::default(), simulator.open_touch_page());
    report.make(&mut dialogue, &mut page, calibrated, start, &mut |_| ()).unwrap();
    assert_eq!(simulator.evidence().harms, []);
    let faults = report.findings.into_iter().filter(|finding| finding.status != Status::Ok);
    faults.map(|it| (it.check, it.status, it.message)).collect()
}

#[test]
fn the_self_test_passes_a_sound_machine_and_names_each_flaw_of_another() {
    let mut scene = tilted(short_game(5));
    assert_eq!(self_test(&scene, None), []);
    assert_eq!(self_test(&scene, Some(machine(Scene::MODEL))), []);

    (scene.miss_rate, scene.build.backlash_mm) = (0.06, Vector::new(0.9, 0.0));
    let mut shallow = machine(Scene::MODEL);
    shallow.stroke.down = 46.0;
    let [glass, taps, backlash] = &self_test(&scene, Some(shallow))[..] else { panic!() };
    assert_eq!((glass.0, taps.0, backlash.0), (Check::Glass, Check::Taps, Check::Backlash));
    assert!(glass.2.ends_with("does not reach all of it"), "{glass:?}");
    let mm: f64 = backlash.2[..4].parse().unwrap();
    assert!((mm - 0.9).abs() < 0.15, "{backlash:?}");
}
