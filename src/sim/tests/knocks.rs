//! Games by camera in which the carriage was not parked, or is knocked.

use super::*;
use crate::vision::Reader;
use crate::vision::readers::wordle::Tracker;

/// How near to its corner a carriage comes when it has found that by tapping.
pub const NEAR_HOME_MM: f64 = 5.0;

fn knock_after(simulator: &Simulator, touches: usize, mm: Vector) {
    simulator.once(after_touches(touches), move |world| world.mechanism.push(mm));
}

/// Injects a knock, or a start away from home. Gives its size.
///
/// It is away from the stops, since a game may end or be stopped before the letters show it.
pub fn knock_at_random(simulator: &Simulator, random: &mut fastrand::Rng) -> f64 {
    let mm = Vector::from_fn(|_, _| 12.0 * random.f64());
    let at_ms = if random.bool() { 1 } else { random.u64(1..16_000) };
    // One that came during a touch would drag the stylus, whatever the robot did.
    let is_due = move |world: &World| world.now_ms >= at_ms && !world.mechanism.is_touching();
    simulator.once(is_due, move |world| world.mechanism.push(mm));
    mm.norm()
}

/// With the view that the camera has of the keyboard now.
fn calibrated_by_camera(scene: &Scene) -> Calibration {
    let sighting = Tracker::new(Lexicon::builtin()).locate(&Simulator::new(scene).glance());
    let mut calibration = scene.calibration().clone();
    calibration.view = Some(sighting.unwrap().map.unwrap());
    calibration
}

/// Plays to a win in which `blamed` is found to be `mm` off. Gives where the carriage ends.
#[track_caller]
fn win(calibration: &Calibration, simulator: &Simulator, blamed: &str, mm: Vector) -> Point<Bed> {
    let (game, events) = play(calibration, simulator);
    let evidence = simulator.evidence();
    let context = format!("{mm:?}: {:?}, {events:?}, {evidence:?}", game.as_ref().err());
    assert!(game.is_ok_and(|game| game.is_won() && game.rows().len() == 2), "{context}");
    let found: Vec<f64> =
        events.iter().filter_map(|event| event.strip_prefix(blamed)?.trim().parse().ok()).collect();
    assert!(matches!(found[..], [found] if (found - mm.norm()).abs() < 2.0), "{context}");
    assert!(evidence.harms.iter().all(|&harm| harm == Harm::Stray), "{context}");
    assert_eq!(simulator.passes_for_parked(calibration), blamed == "carriage", "{context}");
    evidence.position
}

#[test]
fn a_knock_in_any_direction_is_measured_and_the_carriage_ends_in_its_corner() {
    // The eleventh touch is the last letter, so that knock leaves a full row and misses Enter.
    for (seed, touches, mm) in [
        (0, 8, [9.0, 11.0]),
        (1, 7, [-14.0, -6.0]),
        (2, 3, [17.0, -9.0]),
        (3, 11, [-8.0, 13.0]),
        (4, 6, [0.0, -24.0]),
    ] {
        let simulator = Simulator::new(&short_game(seed));
        knock_after(&simulator, touches, mm.into());
        let end = win(short_game(seed).calibration(), &simulator, "carriage", mm.into());
        assert!(end.distance(Point::HOME) < NEAR_HOME_MM, "{mm:?}: {end:?}");
    }
}

#[test]
fn an_unparked_carriage_ends_in_its_corner_if_the_camera_vouches_for_the_tablet() {
    // With the second, every tap of the first word falls below the keyboard.
    for (seed, mm) in [(5, [16.0, 11.0]), (6, [4.0, 38.0])] {
        let simulator = Simulator::new(&short_game(seed));
        simulator.world().mechanism.push(mm.into());
        let end = win(&calibrated_by_camera(&short_game(seed)), &simulator, "carriage", mm.into());
        assert!(end.distance(Point::HOME) < NEAR_HOME_MM, "{mm:?}: {end:?}");
    }
}

#[test]
fn with_no_view_a_moved_tablet_looks_the_same_so_the_carriage_goes_back_to_where_it_began() {
    let (scene, mm) = (short_game(7), Vector::new(13.0, 9.0));
    let [unparked, moved] = [(); 2].map(|()| Simulator::new(&scene));
    unparked.world().mechanism.push(mm);
    moved.slide_when(|_| true, -mm, 0.0);
    for (simulator, start) in [(unparked, Point::HOME + mm), (moved, Point::HOME)] {
        assert!(win(scene.calibration(), &simulator, "aim", mm).distance(start) < 0.1);
    }
}

#[test]
fn a_game_that_fails_leaves_the_position_in_doubt_only_if_letters_went_wrong() {
    for (mm, dies_after) in [([0.0, 0.0], 6), ([17.0, -9.0], 11)] {
        let (scene, mm) = (short_game(2), Vector::from(mm));
        let simulator = Simulator::new(&scene);
        knock_after(&simulator, 6, mm);
        simulator.inject(move |world| {
            world.tablet.miss_rate = f64::from(world.mechanism.touches.len() > dies_after);
            false
        });
        let ended = play(scene.calibration(), &simulator).0.err();
        assert!(
            matches!(ended, Some(PlayError::NothingChanges | PlayError::TapsGoAstray)),
            "{ended:?}"
        );
        // The last tap that is felt may be enough to find the way home.
        let off = simulator.evidence().position.distance(Point::HOME);
        assert_eq!(simulator.passes_for_parked(scene.calibration()), off < NEAR_HOME_MM, "{off}");
    }
}
