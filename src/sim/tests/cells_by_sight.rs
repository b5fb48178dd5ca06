//! Strands, Letter Boxed and the Bee, played through the camera with no puzzle given.

use std::time::Duration;

use super::*;
use crate::engine::{self, Match};
use crate::games::bee::{self, Answers, BeePolicy};
use crate::games::letterboxed::{self, BoxPolicy, Standard};
use crate::games::play::{WordGame, Words};
use crate::games::sight::{Deferred, Sight};
use crate::games::strands::{self, Puzzle, StrandsPolicy};
use crate::games::{self, GameKind};
use crate::player::cells::CellPlayer;
use crate::screen::{Barrier, Shown};
use crate::sim::apps::{BeeApp, BoxApp, StrandsApp};
use crate::vision::Reader;
use crate::vision::readers::cells::Tracker;
use crate::words::Vocabulary;

/// The tablet knows each word but the first, which the robot will try early.
const BEE_WORDS: &str = "moonlike limekiln million lemon melon";
const BOX_WORDS: &str = "kin lumberjack kinik";

/// How a game went.
pub struct Played {
    pub outcome: Result<(), PlayError>,
    pub is_won: bool,
    pub was_joined: bool,
    pub words: Words,
    pub remarks: String,
}

fn chars(text: &str) -> Vec<char> {
    text.chars().collect()
}

pub fn scene_of(game: GameKind, model: &str, seed: u64) -> Scene {
    let (Puzzle { board, clue, .. }, official) = strands::fruit();
    let scene = match game.name {
        "bee" => Scene::on_model(
            model,
            BeeApp::new(&chars("lkinome"), BEE_WORDS.split(' ').skip(1)),
            seed,
        ),
        "letterboxed" => Scene::on_model(
            model,
            BoxApp::new(&chars("lekujimrcban"), BOX_WORDS.split(' ').skip(1)),
            seed,
        ),
        _ => Scene::on_model(
            model,
            StrandsApp::new(board.letters().into(), 6, official).with_clue(&clue),
            seed,
        ),
    };
    let mut scene = scene.unwrap();
    scene.calibration.view =
        Tracker::new(game).locate(&Simulator::new(&scene).glance()).unwrap().map;
    scene
}

pub fn play_by_sight(game: GameKind, scene: &Scene, simulator: &Simulator, stop: &Stop) -> Played {
    play_in_spells(game, scene, simulator, std::slice::from_ref(stop))
}

/// One game, which is carried on after each of `stops` but the last.
fn play_in_spells(game: GameKind, scene: &Scene, simulator: &Simulator, stops: &[Stop]) -> Played {
    fn run<G: WordGame + Sight>(
        table: (&Scene, &Simulator, &[Stop]),
        mut deal: impl FnMut(&Shown) -> G,
    ) -> Played {
        let (scene, simulator, stops) = table;
        let mut game = Match::new(Deferred::Waiting(Box::new(|shown| Ok(deal(shown)))));
        let mut remarks = String::new();
        let play = |stop| {
            let plotter = simulator.connect(scene.calibration())?.start_unwatched(stop)?;
            let (mut robot, mut camera) =
                (Robot::new(plotter, scene.calibration().clone()), simulator.camera());
            let mut observe = |event: engine::Event<'_, _>| remarks.extend(event.remark());
            let player = &mut CellPlayer::by_camera(G::KIND, &mut robot, &mut camera, stop);
            game.play(player, &|| Ok(false), &mut observe)
        };
        let outcome = Vec::from_iter(stops.iter().map(play)).pop().unwrap();
        Played {
            outcome,
            is_won: games::play::Policy::is_won(&game.game),
            was_joined: game.was_joined,
            words: game.words(),
            remarks,
        }
    }
    let table = (scene, simulator, stops);
    let listed = Vocabulary::Listed(format!("{BEE_WORDS} {BOX_WORDS}").split(' ').collect());
    match game.name {
        "bee" => run(table, |shown| {
            let hive = String::from_iter(&shown.letters).parse().unwrap();
            BeePolicy::new(&Answers::find(hive, &listed), hive, "genius".parse().unwrap())
        }),
        "letterboxed" => run(table, |shown| {
            let sides = String::from_iter(&shown.letters).parse().unwrap();
            BoxPolicy::new(letterboxed::Solver::new(sides, &listed, Standard::Safe), sides, false)
        }),
        _ => run(table, |shown| {
            let total = strands::progress(shown).map(|it| it.total);
            let puzzle = Puzzle::new(strands::grid(shown), "", total.unwrap_or(1)).unwrap();
            let solver =
                strands::Solver::new(&puzzle, &Vocabulary::English, Duration::from_secs(600));
            let mut game = StrandsPolicy::new(solver, None);
            game.is_count_in_doubt = total.is_none();
            game
        }),
    }
}

/// Plays to a win, after `prepare` has injected its faults.
#[track_caller]
fn win(game: GameKind, scene: &Scene, prepare: impl FnOnce(&Simulator)) -> (Played, Simulator) {
    let simulator = Simulator::new(scene);
    prepare(&simulator);
    let played = play_by_sight(game, scene, &simulator, &Stop::default());
    let Played { outcome, is_won, words, remarks, .. } = &played;
    assert!(outcome.is_ok() && *is_won, "{outcome:?}, {words:?}, {remarks}");
    (played, simulator)
}

#[test]
fn the_bee_gets_past_its_covers_follows_a_shuffle_and_mends_a_missed_tap() {
    let scene = scene_of(bee::KIND, Scene::MODEL, 1).with_welcome().with_shuffle_after(1);
    let (played, simulator) = win(bee::KIND, &scene, |simulator| simulator.miss_tap(3));
    assert_eq!(played.words.refused, ["moonlike"]);
    assert_eq!(simulator.refusals(), 1, "a word was submitted unread");
    assert!(
        ["\"play\"", "mending", "\"keep playing\""].iter().all(|it| played.remarks.contains(it)),
        "{}",
        played.remarks
    );
    simulator.assert_parked_unharmed();
}

#[test]
fn a_paywall_stops_the_robot_before_its_next_tap() {
    let scene = scene_of(bee::KIND, Scene::MODEL, 2).with_paywall_after(1);
    let simulator = Simulator::new(&scene);
    let Played { outcome, is_won, .. } =
        play_by_sight(bee::KIND, &scene, &simulator, &Stop::default());
    assert!(
        matches!(outcome, Err(PlayError::Blocked { barrier: Barrier::Offer, .. })),
        "{outcome:?}"
    );
    assert!(!is_won);
    simulator.assert_parked_unharmed();
}

#[test]
fn letter_boxed_goes_on_from_the_words_that_stand_and_backs_out_of_a_refusal() {
    let scene = scene_of(letterboxed::KIND, Scene::MODEL, 3).with_words(&["lumberjack"]);
    let (played, simulator) = win(letterboxed::KIND, &scene, |_| ());
    assert!(played.words.taken == ["lumberjack", "kinik"] && played.words.refused == ["kin"]);
    assert!(simulator.world().tablet.app().is_finished() && simulator.evidence().touches < 10);
    simulator.assert_parked_unharmed();
}

#[test]
fn strands_carries_on_and_follows_a_page_that_an_advert_shifts() {
    let begun = ["guava", "cherry", "peach", "fruitsalad", "apricot"];
    let scene = scene_of(strands::KIND, Scene::MODEL, 4).with_words(&begun).with_advert_after(1);
    let (played, simulator) = win(strands::KIND, &scene, |simulator| simulator.miss_tap(2));
    assert!(
        played.words.taken.len() == 3 && played.remarks.contains("following it"),
        "{}",
        played.remarks
    );
    assert!(simulator.world().tablet.app().is_finished());
    simulator.assert_parked_unharmed();
}

#[test]
fn a_game_that_someone_else_began_is_a_joined_one() {
    let begun =
        [(bee::KIND, "limekiln"), (letterboxed::KIND, "lumberjack"), (strands::KIND, "guava")];
    for (game, word) in begun {
        assert!(
            win(game, &scene_of(game, Scene::MODEL, 3).with_words(&[word]), |_| ()).0.was_joined
        );
    }
}

#[test]
fn a_word_that_is_taken_as_play_stops_counts_when_it_is_carried_on() {
    let is_taken = |entry: &&Entry| matches!(entry, Entry::Taken(..));
    // The stop comes during the tap that submits the word, and while its verdict is awaited.
    for (&game, delay_ms) in games::ALL[1..].iter().flat_map(|it| [(it, 0), (it, 250)]) {
        let scene = scene_of(game, Scene::MODEL, 3);
        let (simulator, stops) = (Simulator::new(&scene), [Stop::default(), Stop::default()]);
        let (stop, mut ms_left) = (stops[0].clone(), delay_ms);
        simulator.inject(move |world| {
            ms_left -= world.tablet.entries.iter().find(is_taken).map_or(0, |_| 1);
            (ms_left < 0).then(|| stop.request(crate::StopReason::Interrupt)).is_some()
        });
        let Played { outcome, is_won, was_joined, words, .. } =
            play_in_spells(game, &scene, &simulator, &stops);
        assert!(outcome.is_ok() && is_won && !was_joined, "{outcome:?}, {words:?}");
        let taken = simulator.world().tablet.entries.iter().filter(is_taken).count();
        assert_eq!(
            (words.taken.len(), words.refused.len()),
            (taken, simulator.refusals()),
            "{words:?}"
        );
    }
}

#[test]
fn a_carriage_that_was_not_parked_is_measured_and_ends_in_its_corner() {
    let scene = scene_of(bee::KIND, Scene::MODEL, 5).with_words(&["limekiln"]);
    let (played, simulator) =
        win(bee::KIND, &scene, |it| it.world().mechanism.push(Vector::new(13.0, 9.0)));
    assert!(played.remarks.contains("The carriage was"), "{}", played.remarks);
    assert!(simulator.evidence().position.distance(Point::HOME) < knocks::NEAR_HOME_MM);
}
