//! An exhibit, and what can befall it in a day.

use std::cell::RefCell;
use std::sync::atomic::{AtomicUsize, Ordering};

use image::RgbImage;

use super::*;
use crate::dev::testing::{machine, words};
use crate::exhibit::{Exhibit, Fair, Stand, practice};
use crate::games::wordle::{is_won, keyboard};
use crate::session::{Operator, Parking, Rig};

/// Longer than an idle servo keeps its power.
const REST: Duration = Duration::from_secs(70);
/// Few, for a quick solver. The first is the opener, and tells the others little.
const WORDS: &str = "crane jumpy dumpy puppy fuzzy wimpy gulph quill vivid";

#[derive(Default)]
struct Owner {
    stop: Stop,
    told: RefCell<String>,
}

impl Operator for Owner {
    fn stop(&self) -> &Stop {
        &self.stop
    }

    fn tell(&self, sentence: &str) {
        self.told.borrow_mut().push_str(sentence);
    }

    fn parking(&self) -> Parking {
        Parking::Vouched
    }

    fn confirm_parked(&self, _: &str) -> Result<bool, PlayError> {
        Ok(true)
    }

    fn help(&self, _: &PlayError, _: Option<&RgbImage>) -> bool {
        false
    }
}

/// How an exhibit has ended.
struct Day {
    simulator: Simulator,
    calibration: Calibration,
    told: String,
}

/// Calibrates a simulator, and holds an exhibit on it for as long as `script` runs.
fn hold(model: &str, script: impl FnOnce(&mut Exhibit<'_>, &Simulator)) -> Day {
    let scene = Scene::for_practice(&keyboard::layout(), &machine(model), None, 2);
    let (simulator, owner) = (Simulator::new(&scene).with_an_ipad(), Owner::default());
    let (rig, mut page) = (Rig::Simulator(simulator.clone()), simulator.open_touch_page());
    let calibration = practice(&simulator, &mut page, model, &owner.stop).unwrap();
    simulator.forget_the_past();
    let viewport = calibration.viewport.unwrap();
    let stand =
        Stand { rig: &rig, calibration: &calibration, viewport, page: &mut page, operator: &owner };
    let fair = Fair::new(Lexicon::new(None, Some(&words(WORDS))), true);
    let mut exhibit = Exhibit::new(stand, &fair, 1).unwrap();
    exhibit.open().unwrap();
    script(&mut exhibit, &simulator);
    exhibit.close().ok();
    Day { simulator, calibration, told: owner.told.into_inner() }
}

/// Gives how many rows that took.
#[track_caller]
fn win(exhibit: &mut Exhibit<'_>) -> usize {
    let round = exhibit.play_round();
    round.outcome.unwrap();
    assert!(is_won(&round.rows) && round.answer == round.rows.last().map(|row| row.word));
    round.rows.len()
}

fn has_motors_on(simulator: &Simulator) -> bool {
    simulator.world().board.ebb().motors_on
}

#[test]
fn missed_and_doubled_taps_are_mended_and_either_board_wakes_from_its_rest() {
    for model in ["axidraw-v3", "idraw-2-a4"] {
        let day = hold(model, |exhibit, simulator| {
            simulator.world().tablet.miss_rate = 0.15;
            simulator.world().tablet.double_rate = 0.15;
            let rows = win(exhibit);
            assert!(simulator.evidence().touches > 6 * rows + 4, "nothing needed mending");
            exhibit.pause(REST).unwrap();
            assert!(simulator.evidence().at_home);
            assert!(model != "axidraw-v3" || !has_motors_on(simulator));
            assert!(simulator.touch_times().is_empty(), "the simulator's memory grows");
            win(exhibit);
        });
        day.simulator.assert_parked_unharmed();
        assert_eq!(day.told, "");
    }
}

#[test]
fn while_the_page_is_away_the_motors_rest_and_only_the_tap_under_way_lands() {
    let taps_when_back = Arc::new(AtomicUsize::new(0));
    let day = hold("axidraw-v3", |exhibit, simulator| {
        simulator.once(after_touches(4), |world| world.tablet.raw_touches = None);
        let (back_ms, taps) = (simulator.now_ms() + 100_000, taps_when_back.clone());
        simulator.once(
            move |world| world.now_ms == back_ms,
            move |world| {
                if world.mechanism.is_home() && !world.board.ebb().motors_on {
                    taps.store(world.mechanism.touches.len(), Ordering::Relaxed);
                }
                world.tablet.raw_touches = Some(Vec::new());
            },
        );
        win(exhibit);
    });
    assert!((4..=5).contains(&taps_when_back.load(Ordering::Relaxed)), "{taps_when_back:?}");
    assert!(day.told.contains("waits for the tablet") && day.simulator.evidence().at_home);
}

#[test]
fn the_pause_button_is_heard_while_the_motors_rest() {
    let day = hold("axidraw-v3", |exhibit, simulator| {
        win(exhibit);
        let press_ms = simulator.now_ms() + 20_000;
        simulator.once(move |it| it.now_ms == press_ms, |it| it.board.ebb().button_latch = true);
        let stopped = exhibit.pause(REST).unwrap_err().to_string();
        assert!(stopped.contains("pause button") && simulator.now_ms() < press_ms + 500);
    });
    day.simulator.assert_parked_unharmed();
}

#[test]
fn a_tablet_that_is_turned_is_followed_and_leaves_the_carriage_beyond_doubt() {
    let day = hold("axidraw-v3", |exhibit, simulator| {
        simulator.slide_when(after_touches(5), Vector::zeros(), 7.0);
        win(exhibit);
        exhibit.pause(REST).unwrap();
        assert!(!has_motors_on(simulator));
    });
    day.simulator.assert_parked_unharmed();
    assert!(day.told.contains("The tablet has moved"), "{}", day.told);
    assert!(day.simulator.passes_for_parked(&day.calibration));
}

#[test]
fn a_shift_that_could_be_the_carriages_is_followed_and_never_taken_for_home() {
    let shift = Vector::new(-7.0, 5.0);
    for is_carriage in [true, false] {
        let day = hold("axidraw-v3", |exhibit, simulator| {
            match is_carriage {
                true => simulator.once(after_touches(5), move |world| world.mechanism.push(shift)),
                false => simulator.slide_when(after_touches(5), -shift, 0.0),
            }
            win(exhibit);
            exhibit.pause(REST).unwrap();
            assert!(has_motors_on(simulator));
        });
        assert_eq!(day.simulator.evidence().harms, []);
        assert!(day.told.contains("Park it before the next run"), "{}", day.told);
        assert!(!day.simulator.passes_for_parked(&day.calibration));
    }
}

#[test]
fn a_carriage_that_is_pushed_while_it_rests_is_found_before_any_key_is_tapped() {
    let day = hold("axidraw-v3", |exhibit, simulator| {
        win(exhibit);
        exhibit.pause(Duration::from_secs(1)).unwrap();
        simulator.world().mechanism.push(Vector::new(25.0, 20.0));
        let rows = win(exhibit);
        assert_eq!(simulator.evidence().touches, 3 + 6 * rows);
    });
    assert_eq!(day.simulator.evidence().harms, []);
    assert!(!day.simulator.passes_for_parked(&day.calibration));
}

#[test]
fn a_screen_that_feels_nothing_is_tried_again_later_and_at_last_given_up() {
    let day = hold("axidraw-v3", |exhibit, simulator| {
        simulator.world().tablet.miss_rate = 1.0;
        simulator.once(after_touches(15), |world| world.tablet.miss_rate = 0.0);
        win(exhibit);
        exhibit.pause(REST).unwrap();
        assert!(!has_motors_on(simulator), "the doubt has passed");

        simulator.world().tablet.miss_rate = 1.0;
        let round = exhibit.play_round();
        assert!(round.outcome.unwrap_err().to_string().contains("does not feel the stylus"));
        assert_eq!((round.answer, simulator.evidence().touches), (None, 50));
    });
    day.simulator.assert_parked_unharmed();
    assert!(!day.simulator.passes_for_parked(&day.calibration));
}

#[test]
fn a_run_that_is_stopped_just_after_a_knock_does_not_end_at_home() {
    let day = hold("axidraw-v3", |exhibit, simulator| {
        simulator.once(after_touches(4), |world| world.mechanism.push(Vector::new(9.0, 6.0)));
        simulator.once(after_touches(6), |world| world.board.ebb().button_latch = true);
        assert!(exhibit.play_round().outcome.is_err());
    });
    assert!(!day.simulator.passes_for_parked(&day.calibration));
}
