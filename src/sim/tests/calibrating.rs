//! Automatic calibration, judged by the tablet's true place.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::*;
use crate::calibration::Ruler;
use crate::calibration::auto::{self, KeyMap, Prober, Refusal};
use crate::calibration::jog::Dialogue;
use crate::dev::testing::{machine, seeded};
use crate::games::wordle::keyboard::{self, IPAD_MM_PER_PIXEL};
use crate::geometry::Screen;
use crate::motion::{Axes, Machine};
use crate::player::prober;

/// A plotter that is driven as an AxiDraw, whatever it is.
struct Fixture {
    scene: Scene,
    simulator: Simulator,
    dialogue: Dialogue,
    /// As it is driven now.
    machine: Machine,
}

impl Fixture {
    fn new(scene: Scene) -> Self {
        let simulator = Simulator::new(&scene);
        let connection = Connection::over(simulator.port(), machine("axidraw-v3")).unwrap();
        let (draft, stop) = (Draft::new("axidraw-v3"), Stop::default());
        let dialogue =
            Dialogue::new(draft, connection, keyboard::layout(), Vec::new(), None, &stop).unwrap();
        Self { machine: dialogue.machine().clone(), scene, simulator, dialogue }
    }

    /// What the jog would show with the stylus over this pixel.
    fn jog_to(&self, pixel: Point<Screen>) -> Point<Bed> {
        let steps = self.scene.build.axes.steps_at(self.scene.pose.apply(pixel));
        self.machine.axes.point_at(steps.map(f64::from))
    }

    fn locate(&mut self, start: Point<Screen>, deepest: Option<f64>) -> Result<Found, Refusal> {
        auto::locate(
            self,
            &KeyMap::new(&self.scene.calibration.screen, 5),
            self.jog_to(start),
            deepest,
            &mut |_| (),
        )
    }

    fn saved(&self, found: &Found, ruler: Option<Ruler>) -> Calibration {
        let mut draft = Draft::new("axidraw-v3");
        found.write_to(&mut draft, &self.machine, ruler);
        draft.calibration().unwrap()
    }

    /// The farthest that a tap by `calibration` would really land from its key's centre.
    fn worst_aim_mm(&self, calibration: &Calibration) -> f64 {
        let miss = |face: crate::screen::Target| {
            let steps = calibration.machine.axes.steps_at(calibration.targets(&[face.key])[0]);
            self.scene
                .build
                .axes
                .point_at(steps.map(f64::from))
                .distance(self.scene.pose.apply(face.centre))
        };
        keyboard::faces().map(miss).fold(0.0, f64::max)
    }

    #[track_caller]
    fn assert_harmless(&self) {
        let (world, back) = (self.simulator.world(), self.scene.pose.inverse().unwrap());
        for at in world.mechanism.touches.iter().map(|touch| back.apply(touch.at)) {
            assert!(!keyboard::face_of(Key::Enter).unwrap().contains(at), "Enter was tapped");
            assert!(
                keyboard::faces().any(|face| face.contains_by(at, -100.0)),
                "{at:?} is far outside"
            );
        }
        assert!(world.mechanism.harms.is_empty(), "{:?}", world.mechanism.harms);
    }
}

/// It reads the row off the tablet, which spares the rendering.
impl Prober for Fixture {
    type Error = Refusal;

    fn machine(&self) -> &Machine {
        &self.machine
    }

    fn set_depth(&mut self, down: f64) {
        self.machine.stroke.down = down;
        self.dialogue.plotter().unwrap().set_depth(down);
    }

    fn tap(&mut self, points: &[Point<Bed>], _: &dyn Fn(&str) -> bool) -> Result<String, Refusal> {
        self.dialogue.plotter().unwrap().tap(points, 0).unwrap();
        Ok(self.simulator.evidence().typed)
    }
}

fn clone_with(
    steps_per_mm: f64,
    swapped: bool,
    degrees: f64,
    mm_per_pixel: f64,
    seed: u64,
) -> Scene {
    let mut calibration = Calibration::example();
    calibration.machine.axes = Axes { steps_per_mm: [steps_per_mm; 2], swapped, one_belt: true };
    calibration.move_to(Transform::placing(Point::new(110.0, 105.0), degrees, mm_per_pixel));
    Scene::as_calibrated(calibration, word("stale"), seed)
}

fn plain() -> Scene {
    clone_with(80.0, false, 0.0, IPAD_MM_PER_PIXEL, 0)
}

const OVER_G: Point<Screen> = Point::new(5.0, -8.0);

#[test]
fn what_is_found_agrees_with_the_truth_or_is_refused() {
    const CASES: u32 = 20;
    let machines = (60.0..105.0, any::<bool>(), prop::sample::select(vec![0.0, 0.15]));
    let tablets = (0.0..360.0, 0.15..0.21, -115.0..115.0, -40.0..40.0);
    let refusals = Cell::new(0);
    let outcome = TestRunner::new(seeded(CASES)).run(&(machines, tablets, any::<u64>()), |case| {
        let ((steps_per_mm, swapped, miss_rate), (degrees, mm_per_pixel, x, y), seed) = case;
        let mut scene = clone_with(steps_per_mm, swapped, degrees, mm_per_pixel, seed);
        (scene.miss_rate, scene.double_rate) = (miss_rate, miss_rate / 3.0);
        let mut fixture = Fixture::new(scene);
        let found = fixture.locate(Point::new(x, y), None);
        fixture.assert_harmless();
        refusals.set(refusals.get() + u32::from(found.is_err()));
        if let Ok(found) = found {
            let calibration = fixture.saved(&found, None);
            prop_assert!(fixture.worst_aim_mm(&calibration) < 2.0);
            prop_assert_eq!(
                calibration.machine.axes,
                Axes { swapped, ..machine("axidraw-v3").axes }
            );
            prop_assert_eq!(fixture.simulator.evidence().typed, "");
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(refusals.get() <= CASES / 10);
}

#[test]
fn a_start_far_to_the_left_gets_past_a_full_row() {
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (degrees, mm_per_pixel) = (10.0 * random.f64() - 5.0, 0.19 + 0.01 * random.f64());
        let mut fixture = Fixture::new(clone_with(80.0, false, degrees, mm_per_pixel, seed));
        let over_d = Point::new(24.0 * random.f64() - 112.0, 24.0 * random.f64() - 12.0);
        let found = fixture.locate(over_d, None);
        fixture.assert_harmless();
        let found = found.unwrap_or_else(|refusal| panic!("seed {seed}: {refusal}"));
        assert!(fixture.worst_aim_mm(&fixture.saved(&found, None)) < 2.0, "seed {seed}");
    }
}

#[test]
fn only_a_true_length_changes_the_machines_scale() {
    let mut fixture = Fixture::new(clone_with(100.0, true, 30.0, IPAD_MM_PER_PIXEL, 1));
    let found = fixture.locate(OVER_G, None).unwrap();
    for (ruler, steps_per_mm) in
        [(None, 80.0), (Ruler::of_tablet("iPad").ok(), 100.0), (Ruler::of_reading("33").ok(), 80.0)]
    {
        let calibration = fixture.saved(&found, ruler);
        assert!((calibration.machine.axes.steps_per_mm[0] - steps_per_mm).abs() < 2.0);
        assert!(fixture.worst_aim_mm(&calibration) < 2.0);
    }
}

#[test]
fn a_coarse_clone_stalls_at_its_models_limits_but_not_during_or_after_calibration() {
    let scene = clone_with(64.0, false, 0.0, IPAD_MM_PER_PIXEL, 3);
    let stalls = |calibration: Calibration| {
        let (simulator, mut scene) = (Simulator::new(&scene), scene.clone());
        scene.calibration = calibration;
        type_word(&simulator, &scene, "crane", &Stop::default()).unwrap();
        assert_eq!(simulator.evidence().rows.len(), 1);
        simulator.evidence().harms.contains(&Harm::Stalled)
    };
    let mut fixture = Fixture::new(scene.clone());
    let found = fixture.locate(OVER_G, None).unwrap();
    fixture.assert_harmless();

    let [unsettled, settled] =
        [None, Ruler::of_tablet("ipad").ok()].map(|ruler| fixture.saved(&found, ruler));
    assert_eq!(settled.machine.max_speed_mm_s, machine("axidraw-v3").max_speed_mm_s);
    let mut unlimited = unsettled.clone();
    unlimited.machine = machine("axidraw-v3");
    assert_eq!([unlimited, unsettled, settled].map(stalls), [true, false, false]);
}

#[test]
fn the_height_is_found_from_above_and_never_past_the_limit() {
    // The glass is at 45 %.
    let mut fixture = Fixture::new(plain());
    assert_eq!(
        fixture.locate(OVER_G, Some(47.0)).unwrap_err(),
        Refusal::NothingTyped("47 %".into())
    );
    assert_eq!(fixture.simulator.evidence().touches, 0);
    for (limit, down) in [(10.0, 39.0), (41.0, 41.0)] {
        let found = fixture.locate(OVER_G, Some(limit)).unwrap();
        assert_eq!(fixture.saved(&found, None).machine.stroke.down, down);
    }
    fixture.assert_harmless();
}

#[test]
fn a_tablet_that_is_pushed_meanwhile_or_lies_out_of_reach_is_refused() {
    let mut pushed = Fixture::new(plain());
    pushed.simulator.slide_when(after_touches(25), Vector::new(-9.0, -4.0), 0.0);
    assert_eq!(pushed.locate(OVER_G, None).unwrap_err(), Refusal::Inconsistent);

    let mut scene = plain();
    scene.pose.origin.x = 36.0;
    let mut overhanging = Fixture::new(scene);
    assert!(matches!(overhanging.locate(OVER_G, None), Err(Refusal::OutOfReach(_))));
    assert_eq!(overhanging.simulator.evidence().typed, "");
    overhanging.assert_harmless();
}

#[test]
fn a_clone_is_calibrated_through_a_slow_camera_and_then_followed() {
    let mut scene = clone_with(100.0, true, 10.0, IPAD_MM_PER_PIXEL, 2);
    scene.mount.latency_ms = 1500;
    let mut fixture = Fixture::new(scene);
    let (near, mut camera) = (fixture.jog_to(OVER_G), fixture.simulator.camera());
    let (found, view) = prober::locate(
        fixture.dialogue.plotter().unwrap(),
        &mut camera,
        near,
        None,
        &Stop::default(),
        &mut |_| (),
    )
    .unwrap();
    fixture.assert_harmless();
    let mut calibration = fixture.saved(&found, None);
    calibration.view = view;
    let Fixture { simulator, dialogue, .. } = fixture;
    dialogue.finish().unwrap();

    simulator.world().tablet.spoilt_taps.clear();
    simulator.slide_when(|_| true, Vector::new(9.0, 6.0), -6.0);
    simulator.pass_time(2000);
    simulator.assert_won(play(&calibration, &simulator).0);
}
