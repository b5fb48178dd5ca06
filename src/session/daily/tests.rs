//! Mornings on the simulator, judged by what reaches the owner and by the tablet.

use std::cell::RefCell;

use image::RgbImage;
use serde_json::Value;

use super::practice::Practice;
use super::*;
use crate::Stop;
use crate::dev::testing::word;
use crate::engine::PlayError;
use crate::games::wordle::Mode;
use crate::games::{self, bee, letterboxed, strands, wordle};
use crate::geometry::Point;
use crate::session::word_games::Recipe;
use crate::sim::apps::{App, StrandsApp, WordleApp};
use crate::words::Lexicon;

const ANSWERS: [&str; 8] = ["stale", "least", "steal", "state", "skate", "plate", "slave", "slant"];
const HIVES: [&str; 8] =
    ["lemonik", "tracing", "nomadic", "eplayht", "ogardin", "tbluesh", "acomply", "rwithed"];
const BOXES: [&str; 8] = [
    "tai-ero-nsl-cdu",
    "lek-uji-mrc-ban",
    "tae-ric-nol-sup",
    "meo-rit-gal-snu",
    "hao-tin-res-dlc",
    "pei-rat-nco-sly",
    "bor-ati-nel-sgu",
    "wea-rio-tnh-dls",
];
const FRUITS: [&str; 8] = ["guava", "lemon", "pecan", "grape", "apple", "olive", "berry", "prune"];

#[derive(Default)]
struct Absent(Stop, RefCell<String>);

impl Operator for Absent {
    fn stop(&self) -> &Stop {
        &self.0
    }

    fn tell(&self, sentence: &str) {
        self.1.borrow_mut().push_str(&format!("{sentence}\n"));
    }

    fn confirm_parked(&self, _: &str) -> Result<bool, PlayError> {
        panic!("nobody is there to ask")
    }

    fn help(&self, _: &PlayError, _: Option<&RgbImage>) -> bool {
        panic!("nobody is there to help")
    }
}

struct Household {
    games: Vec<GameKind>,
    practice: Practice,
    lessons: Lessons,
    folder: tempfile::TempDir,
    owner: Absent,
    patience: Duration,
}

fn pages(games: &[GameKind], day: usize) -> Vec<Box<dyn App>> {
    let page = |&game: &GameKind| -> Box<dyn App> {
        let typed = |puzzles: [&str; 8]| Recipe::of(game).unwrap().app(puzzles[day], true).unwrap();
        match game.name {
            "wordle" => Box::new(WordleApp::new(word(ANSWERS[day]))),
            "bee" => typed(HIVES),
            "letterboxed" => typed(BOXES),
            _ => {
                let answers =
                    format!("{} cherry peach FRUITSALAD apricot kiwi mango papaya", FRUITS[day]);
                let (puzzle, official) = strands::winding(6, "", &answers);
                Box::new(StrandsApp::new(puzzle.board.letters().into(), 6, official))
            }
        }
    };
    games.iter().map(page).collect()
}

impl Household {
    fn new(games: &[GameKind]) -> Self {
        Self::seeded(games, 1)
    }

    fn seeded(games: &[GameKind], seed: u64) -> Self {
        let (practice, owner) = (Practice::new(pages(games, 0), seed), Absent::default());
        let (lessons, folder) = (practice.teach(&owner).unwrap(), tempfile::tempdir().unwrap());
        Self { games: games.into(), practice, lessons, folder, owner, patience: Duration::ZERO }
    }

    fn publish(&self, day: usize) {
        self.practice.simulator.pass_the_night(pages(&self.games, day));
    }

    /// What the timer does. Gives the results that were posted.
    fn run(&self, day: usize, hour: i8) -> Vec<Value> {
        let solver =
            || Ok(Solver::new(Lexicon::builtin(), Mode::Normal).with_opener(word("slate")));
        let (goal, patience) = (Some("Good Start".into()), self.patience);
        let now = format!("2026-03-{:02}T{hour:02}:00Z", day + 1).parse().unwrap();
        let wishes = Wishes { solver: &solver, goal, patience, records: None };
        let morning = Morning {
            clock: &|| now,
            zone: TimeZone::UTC,
            venue: Venue::Simulator,
            channels: &[Channel::Webhook],
            games: &self.games,
            wishes,
            owner: &self.owner,
        };
        let (mut ledger, mut posted) = (Ledger::open(self.folder.path()).unwrap(), Vec::new());
        let set_up = || Ok(self.practice.setup(self.lessons.clone()));
        morning.run(&mut ledger, set_up, &mut |_, _| ()).unwrap();
        let post =
            |reports: &[Report]| serde_json::from_str(&reports[0].json).map(|it| posted.push(it));
        ledger.deliver(Channel::Webhook, 1, post).unwrap();
        let evidence = self.practice.simulator.evidence();
        assert!(evidence.harms.is_empty() && evidence.at_home, "{evidence:?} {}", self.log());
        posted
    }

    fn touches(&self) -> usize {
        self.practice.simulator.evidence().touches
    }

    fn log(&self) -> String {
        self.owner.1.take()
    }

    #[track_caller]
    fn wins(&self, day: usize, hour: i8) -> Vec<Value> {
        let posted = self.run(day, hour);
        let won: Vec<_> =
            posted.iter().filter(|it| it["won"] == true).map(|it| &it["game"]).collect();
        let mut games: Vec<_> = self.games.iter().map(|game| game.name).collect();
        games.sort_unstable();
        assert!(won == games && posted.len() == games.len(), "{posted:#?} {}", self.log());
        posted
    }
}

/// The camera is dead for two runs on the third day, and all of the fifth.
fn live_a_week(games: &[GameKind]) {
    let household = Household::new(games);
    let camera = |is_dead| household.practice.simulator.set_camera_dead(is_dead);
    for (day, answer) in ANSWERS.into_iter().enumerate().skip(1) {
        household.publish(day);
        let before = household.touches();
        if [3, 5].contains(&day) {
            camera(true);
            let posted = household.run(day, 9);
            let is_told = |it: &Value| it["error"].as_str().unwrap().contains("gives no pictures");
            assert!(posted.len() == games.len() && posted.iter().all(is_told), "{posted:#?}");
            assert_eq!((household.run(day, 10), household.touches()), (vec![], before));
            camera(false);
        }
        if day != 5 {
            let wordle = household.wins(day, 11).pop().unwrap();
            assert_eq!(wordle["guesses"].as_array().unwrap().last().unwrap()["word"], answer);
            assert!(
                wordle["text"].as_str().unwrap().starts_with(&format!("Wordle 1,7{} ", 16 + day))
            );
            let after = household.touches();
            assert_eq!((household.run(day, 12), household.touches()), (vec![], after));
        }
    }
}

#[test]
fn a_week_of_mornings_plays_each_game_once_a_day_and_reports_a_dead_camera() {
    live_a_week(&[wordle::KIND, bee::KIND]);
}

#[test]
#[ignore = "it takes minutes"]
fn a_week_of_all_four_games() {
    live_a_week(&games::ALL);
}

#[test]
fn a_morning_is_won_in_awkward_light() {
    // The welcome screen is as white as glare; it is dark, with outlined buttons; and a lamp clips
    // the red of a warm page.
    for seed in [1, 15, 130] {
        let mut household = Household::seeded(&games::ALL, seed);
        household.games = vec![wordle::KIND];
        household.wins(0, 9);
    }
}

#[test]
fn a_board_of_an_earlier_day_is_waited_on_and_never_played() {
    let mut household = Household::new(&[letterboxed::KIND]);
    household.wins(0, 9);
    // The site serves yesterday's puzzle again, with nothing entered.
    household.publish(0);
    household.patience = Duration::from_secs(45);
    let posted = household.run(1, 9);
    assert_eq!(posted[0]["error"], "the board is not fresh: it is that of 2026-03-01");
    assert!(posted[0]["played"] == false && household.log().contains("Not yet"));
}

#[test]
fn with_no_taps_taught_yesterdays_statistics_are_left_alone_and_reported() {
    let mut household = Household::new(&[wordle::KIND]);
    household.lessons = Lessons::default();
    household.wins(0, 9);
    household.practice.simulator.wait(Duration::from_secs(5));
    let (before, posted) = (household.touches(), household.run(1, 9));
    assert!(posted[0]["played"] == false && household.touches() == before, "{posted:?}");
}

#[test]
fn another_game_in_front_is_named_with_the_tab_to_teach() {
    let [wordle, bee] = [wordle::KIND, bee::KIND];
    for (shown, wanted) in [(wordle, bee), (bee, wordle)] {
        let mut household = Household::new(&[shown]);
        (household.games, household.lessons) = (vec![wanted], Lessons::default());
        let posted = household.run(0, 9);
        let text = posted[0]["text"].as_str().unwrap();
        assert!(text.contains(&format!("the game that shows is {}", shown.title)), "{text}");
        assert!(text.contains(&format!("teach {}", wanted.name)) && household.touches() == 0);
    }
}

#[test]
fn no_tap_is_taught_on_an_offer_not_even_one_that_wakes() {
    let household = Household::new(&[bee::KIND]);
    let Setup { rig, calibrate, viewport, lessons } = household.practice.setup(household.lessons);
    let calibration = calibrate(bee::KIND).unwrap();
    let mut navigator = Navigator::new(&rig, &calibration, viewport, &household.owner).unwrap();
    assert!(navigator.rehearse(lessons.find(&Purpose::Reload).unwrap()).unwrap());
    let subscribe = viewport.unwrap().pose.apply(Point::new(145.0, 510.0));
    for purpose in [Purpose::Wake, Purpose::Reload] {
        assert!(matches!(navigator.study(purpose, subscribe), Err(NavigationError::Forbidden(_))));
    }
}

#[test]
fn a_tap_whose_place_looks_different_is_not_made() {
    let mut household = Household::new(&[wordle::KIND, bee::KIND]);
    household.practice = Practice::new(pages(&[wordle::KIND, strands::KIND], 0), 1);
    household.games.remove(0);
    let posted = household.run(0, 9);
    assert!(posted[0]["played"] == false && household.touches() == 0, "{posted:?}");
}

#[test]
fn a_board_that_could_not_be_reloaded_may_be_yesterdays_and_is_not_played() {
    let mut household = Household::new(&[wordle::KIND]);
    let tab = household.lessons.find(&Purpose::Tab("wordle".into())).unwrap().clone();
    let reload = household.lessons.find(&Purpose::Reload).unwrap().clone();
    household.lessons.add(super::lessons::Lesson { look: tab.look, ..reload });
    let posted = household.run(0, 9);
    assert_eq!(posted[0]["error"], "the board is not fresh: the page could not be reloaded");
    assert!(posted[0]["text"].as_str().unwrap().contains("\"reload\" was not made"));
    assert_eq!(household.touches(), 0);
}
