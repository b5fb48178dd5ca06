//! Games played through the camera's pixels.

use super::*;
use crate::dev::testing::rows;
use crate::vision::ReadError;

#[track_caller]
fn assert_wins(scene: &Scene, simulator: &Simulator) -> Vec<String> {
    let (game, mended) = play(scene.calibration(), simulator);
    simulator.assert_won(game);
    mended
}

#[test]
fn seeded_games_are_won_with_no_tap_to_spare() {
    for seed in 0..4 {
        let simulator = Simulator::new(&short_game(seed));
        assert_eq!(assert_wins(&short_game(seed), &simulator), [""; 0]);
        assert_eq!(simulator.evidence().touches, 12);
    }
}

#[test]
fn a_row_that_doubled_taps_have_filled_is_mended_though_backspace_is_missed_twice() {
    let scene = short_game(4);
    let simulator = Simulator::new(&scene);
    simulator.once(after_touches(1), |world| world.tablet.double_rate = 1.0);
    simulator.once(after_touches(3), |world| world.tablet.double_rate = 0.0);
    (5..7).for_each(|tap| simulator.miss_tap(tap));
    assert_wins(&scene, &simulator);
}

#[test]
fn missed_and_doubled_taps_are_mended_before_enter() {
    let mut scene = short_game(4);
    (scene.miss_rate, scene.double_rate) = (0.15, 0.1);
    let simulator = Simulator::new(&scene);
    assert!(!assert_wins(&scene, &simulator).is_empty());
    assert_eq!(simulator.refusals(), 0);
}

#[test]
fn an_enter_that_did_not_register_is_pressed_again() {
    let (scene, simulator) = (short_game(5), Simulator::new(&short_game(5)));
    simulator.miss_tap(5);
    assert_wins(&scene, &simulator);
    assert_eq!(simulator.evidence().touches, 12 + 3, "Backspace, the letter and Enter");
}

#[test]
fn a_refused_word_is_cleared_and_replaced() {
    let scene = short_game(6).refusing_the_opener();
    let simulator = Simulator::new(&scene);
    assert_wins(&scene, &simulator);
    assert!(simulator.refusals() > 0);
}

#[test]
fn a_begun_game_is_carried_on_and_a_finished_one_is_left_alone() {
    for (played, typed, touches) in
        [("slate:gygyg", "stq", 1 + 3 + 1), ("slate:gygyg stale:ggggg", "", 0)]
    {
        let mut scene = short_game(7);
        (scene.game().rows, scene.game().typed) = (rows(played), typed.into());
        let simulator = Simulator::new(&scene);
        assert_wins(&scene, &simulator);
        assert_eq!(simulator.evidence().touches, touches);
    }
}

#[test]
fn a_slow_camera_and_a_large_arm_only_slow_the_game() {
    let mut scene = short_game(8);
    (scene.mount.latency_ms, scene.mount.parallax) = (1500, 0.7);
    let simulator = Simulator::new(&scene);
    assert_wins(&scene, &simulator);
    assert_eq!(simulator.refusals(), 0);
}

#[test]
fn a_dead_stylus_and_a_blind_camera_are_named_and_enter_is_never_pressed() {
    let (mut dead, mut blind) = (short_game(9), short_game(9));
    dead.miss_rate = 1.0;
    blind.mount.optics.haze = 255.0;
    let simulators = [&dead, &blind].map(Simulator::new);
    assert!(matches!(play(dead.calibration(), &simulators[0]).0, Err(PlayError::TapsKeepMissing)));
    assert!(matches!(
        play(blind.calibration(), &simulators[1]).0,
        Err(PlayError::CannotSee(ReadError::NoBoard))
    ));
    let touches = simulators.each_ref().map(|simulator| simulator.evidence().touches);
    assert_eq!(touches, [5 + 6, 0], "the word, and probes in case the carriage is out of place");
    simulators[0].world().tablet.spoilt_taps.remove(&Harm::Stray);
    simulators.iter().for_each(Simulator::assert_parked_unharmed);
}

#[test]
fn a_camera_that_freezes_never_gets_enter_pressed_on_an_empty_row() {
    for thaws in [true, false] {
        let (scene, simulator) = (short_game(10), Simulator::new(&short_game(10)));
        let mut frozen_ms = 0;
        simulator.inject(move |world| {
            frozen_ms += u64::from(world.mechanism.touches.len() >= 6);
            let has_thawed = thaws && frozen_ms > 2500;
            world.mount.latency_ms = if has_thawed { 100 } else { 100 + frozen_ms };
            // The picture that it is stuck on is the one in which the row was read back.
            world.mount.latency_ms += if has_thawed || frozen_ms == 0 { 0 } else { 450 };
            has_thawed
        });
        assert_eq!(play(scene.calibration(), &simulator).0.is_ok(), thaws);
        assert_eq!(simulator.refusals(), 0);
    }
}

pub fn in_glare(mut scene: Scene) -> Scene {
    let optics = &mut scene.mount.optics;
    (optics.tint, optics.haze) = ([0.95; 3], 12.0);
    optics.glare = (Point::new(400.0, 250.0), 170.0, 75.0);
    scene
}

#[test]
fn a_game_is_won_under_glare_that_washes_the_empty_board_out() {
    let scene = in_glare(short_game(2));
    assert_wins(&scene, &Simulator::new(&scene));
}

#[test]
fn a_row_of_red_for_absent_letters_is_no_win_and_the_game_goes_on() {
    for seed in 0..2 {
        let mut scene = Scene::new(word("chump"), seed);
        scene.mount.style.theme.marks =
            [[231, 76, 60], [201, 180, 88], [106, 170, 100]].map(|fill| (fill, [255; 3]));
        assert_wins(&scene, &Simulator::new(&scene));
    }
}

#[test]
fn a_first_row_of_orange_is_a_win_only_if_the_game_ends() {
    for (seed, answer) in [(1, "chump"), (0, "slate"), (1, "slate")] {
        let mut scene = Scene::new(word(answer), seed);
        let marks = &mut scene.mount.style.theme.marks;
        let (orange, green) = ([245, 121, 58], [106, 170, 100]);
        (marks[0].0, marks[1].0) = (orange, [201, 180, 88]);
        marks[2].0 = if answer == "slate" { orange } else { green };
        let simulator = Simulator::new(&scene);
        if answer == "slate" {
            assert_wins(&scene, &simulator);
            assert_eq!(simulator.evidence().touches, 6, "the statistics are not tapped");
        } else {
            let game = play(scene.calibration(), &simulator).0;
            let played = simulator.evidence().rows;
            assert!(played.len() > 1, "{:?}", game.as_ref().err());
            assert!(game.iter().all(|game| game.rows() == played));
        }
    }
}

#[test]
fn a_row_of_another_games_orange_is_no_win_because_nothing_more_is_seen() {
    let accidents: [fn(&mut World); 3] = [
        |world| world.mount.optics.tint = [0.0; 3],
        |world| world.mount.latency_ms += 1,
        |world| world.tablet.miss_rate = 1.0,
    ];
    for (accident, name) in
        accidents.into_iter().zip(["darkness", "a frozen camera", "a dead stylus"])
    {
        let mut scene = Scene::new(word("chump"), 1);
        scene.mount.style.theme.marks[0].0 = [205, 100, 48];
        let simulator = Simulator::new(&scene);
        simulator.inject(move |world| {
            if world.tablet.shown_at(world.now_ms).ms_since_scored > Some(4000) {
                accident(world);
            }
            false
        });
        let ended = play(scene.calibration(), &simulator).0.err();
        assert!(ended.is_some(), "{name}");
    }
}

#[test]
fn a_later_row_of_orange_is_no_win_where_it_means_elsewhere() {
    let mut scene = Scene::new(word("least"), 0).with_guesses(&[word("pound")]);
    let marks = &mut scene.mount.style.theme.marks;
    (marks[1].0, marks[2].0) = ([245, 121, 58], [133, 192, 249]);
    let simulator = Simulator::new(&scene);
    let (mut robot, stop) = (simulator.robot(scene.calibration()), Stop::default());
    let one_word = Lexicon::new(None, Some(&[word("steal")]));
    let ended = Game::new(Solver::new(one_word, Mode::Normal)).play(
        &mut Sighted::new(&mut robot, &mut simulator.camera(), Lexicon::builtin(), &stop),
        &mut |_| (),
    );
    assert!(ended.is_err(), "{ended:?}");
}
