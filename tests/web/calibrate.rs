//! Calibration in the page, by someone who goes by what they see of the simulator.

use serde_json::{Value, json};

use super::play;
use crate::FLAT_OUT;
use crate::chromium::{Browser, Key};
use crate::server::Server;
use crate::tab::{PHONE, Tab};

const STRIDES_MM: [f64; 3] = [10.0, 2.0, 0.4];

struct Operator<'a> {
    server: &'a Server,
    tab: Tab,
}

impl<'a> Operator<'a> {
    fn start(browser: &Browser, server: &'a Server, method: &str) -> Self {
        let tab = Tab::open(browser, PHONE, &server.link);
        tab.click_named("Calibrate");
        tab.click_named(method);
        tab.wait_until("$('#model').value");
        tab.click_named("Start calibrating");
        server.wait_for(|status| status["calibration"]["step"].is_object());
        Self { server, tab }
    }

    /// The calibration, once the carriage is at rest and the page shows the same step.
    fn look(&self) -> Value {
        let at_rest = |status: &Value| status["calibration"]["is_moving"] == false;
        let calibration = self.server.wait_for(at_rest)["calibration"].take();
        self.tab.wait_for_text("#step-number", &format!("Step {} ", calibration["step"]["number"]));
        calibration
    }

    fn sight(&self) -> String {
        self.look()["sight"].as_str().unwrap().into()
    }

    /// Clicks, and waits for the answer.
    #[track_caller]
    fn press(&self, selector: &str) {
        self.tab.click(selector);
        self.tab.wait_until("!$('#step-controls[aria-disabled=true]')");
        assert_eq!(self.tab.eval("document.getElementById('error').textContent"), "");
    }

    /// Answers the checks of the motors, and parks.
    fn get_ready(&self) {
        loop {
            self.tab.assert_sound();
            let seen = || self.sight().trim_end_matches('.').rsplit(' ').next().unwrap().to_owned();
            match self.look()["step"]["kind"].as_str().unwrap() {
                "make-room" | "home" | "park" => self.press("#step-ok"),
                "pen-wiggle" => self.press(&format!("#saw-{}", seen())),
                "axis-wiggle" => self.press(&format!("#went-{}", seen())),
                _ => return,
            }
        }
    }

    /// The distance and the way to the key along one axis, from "… is 3.0 mm left and 1.2 mm to the back."
    fn way_to_key(&self, axis: usize) -> (f64, String) {
        let sight = self.sight();
        let ways = sight.split(". ").find(|sentence| sentence.contains("centre"));
        let ways = ways.and_then(|ways| ways.split_once(" is ")).expect(&sight).1;
        let words: Vec<&str> = ways.split(" and ").nth(axis).unwrap().split(' ').collect();
        (words[0].parse().unwrap(), words[words.len() - 1].trim_end_matches('.').into())
    }

    fn jog_to_key(&self) {
        for stride in STRIDES_MM {
            self.press(&format!("[data-command='step {stride}']"));
            for axis in 0..2 {
                while let Some((_, way)) =
                    Some(self.way_to_key(axis)).filter(|(distance, _)| *distance > 0.6 * stride)
                {
                    self.press(&format!("#jog-{way}"));
                }
            }
        }
    }
}

#[test]
fn the_jog_pad_makes_a_calibration_that_wins_a_game() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    let old_keys = server.status()["machine"]["keys"].take();
    let user = Operator::start(&browser, &server, "Jog and tap");
    user.get_ready();

    user.jog_to_key();
    assert!((0..40).any(|_| {
        user.press("#pen-lower");
        user.sight().contains("The row reads G")
    }));
    user.tab.assert_sound();
    user.press("#step-ok");
    while user.look()["step"]["kind"] == "key" {
        user.jog_to_key();
        user.press("#step-ok");
    }

    user.press("#clear-row");
    user.press("#tap-k");
    user.tab.wait_for_text("#sight", "The row reads K.");
    user.tab.assert_sound();
    user.press("#save");
    user.tab.wait_for_text("#job-state", "Done");
    assert_ne!(server.status()["machine"]["keys"], old_keys);

    user.tab.click_named("Play");
    play::start_game(&user.tab, "camera");
    user.tab.wait_for_rows("board", &play::await_win(&server));
    user.tab.assert_sound();
}

#[test]
fn the_steps_of_the_set_up_end_in_a_won_game() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    let tab = Tab::open(&browser, PHONE, &server.url("/#setup"));
    tab.click_named("Check the plotter");
    tab.wait_until("!$('#setup-plotter-done').hidden");
    tab.wait_for_text("#job-state", "Done");
    tab.assert_sound();
    tab.click_named("Measure the tablet");
    tab.wait_until("$('#model').value && $('#method-touch').checked");
    tab.click_named("Start calibrating");
    server.wait_for(|status| status["calibration"]["step"].is_object());
    let user = Operator { server: &server, tab };
    user.get_ready();
    user.jog_to_key();
    user.press("#step-ok");
    user.tab.wait_for_text("#question-text", "Every game can be played");
    user.tab.press(Key::Escape);
    user.tab.click("#answer-yes");
    user.tab.wait_for_text("#ending", "Saved");

    user.tab.click_named("Set up");
    user.tab.click_named("Play a game");
    let status = server.wait_for(|status| status["ending"]["kind"] == "game");
    let rows = status["game"]["rows"].as_array().unwrap();
    assert_eq!(rows.last().unwrap()["marks"], "ggggg");
    user.tab.wait_for_text("#job-state", "Done");
    user.tab.assert_sound();
}

#[test]
fn a_held_jog_ends_with_its_page_and_the_calibration_goes_on() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(10.0);
    let user = Operator::start(&browser, &server, "Touch up");
    user.get_ready();
    user.press("#stride-fine");
    let across = |calibration: &Value| calibration["position"][0].as_f64().unwrap();
    let start = across(&user.look());

    let [x, y] = user.tab.aim("named('Jog right')");
    let hold = json!({"type": "mousePressed", "x": x, "y": y, "button": "left", "clickCount": 1});
    user.tab.call("Input.dispatchMouseEvent", hold);
    server.wait_for(|status| across(&status["calibration"]) > start + 1.0);
    user.tab.assert_sound();
    // The page has no chance to say that the button was let go.
    user.tab.page.call("Page.crash", json!({})).unwrap_err();

    let heir =
        Operator { server: &server, tab: Tab::open(&browser, PHONE, &server.url("/#calibrate")) };
    let rest = across(&heir.look());
    heir.press("#jog-front");
    assert_eq!(across(&heir.look()), rest);
    heir.tab.assert_sound();
}

#[test]
fn automatic_calibration_draws_the_carriage_and_outlasts_a_stop_at_its_last_question() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    let old_keys = server.status()["machine"]["keys"].take();
    let user = Operator::start(&browser, &server, "Automatic");
    user.get_ready();
    user.jog_to_key();
    user.press("#step-ok");
    user.tab.wait_until("$('#auto-progress')");
    assert_eq!(user.tab.eval("$$('#carriage').length"), 1);
    user.tab.wait_for_text("#question-text", "Save this calibration?");
    user.tab.click("#stop");
    user.tab.wait_for_text("#unsaved", "is not saved");
    user.tab.assert_sound();
    assert_eq!(server.status()["machine"]["keys"], old_keys);
    user.tab.click_named("Save it");
    user.tab.wait_for_text("#ending", "Saved");
    assert_ne!(server.status()["machine"]["keys"], old_keys);
}

#[test]
fn on_a_phone_save_stays_clear_of_an_error_with_its_verdict_and_escape_does_not_quit() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    let user = Operator::start(&browser, &server, "Test");
    user.get_ready();
    let tab = &user.tab;
    let keys = server.status()["machine"]["keys"].take();
    let enter = &keys.as_array().unwrap().iter().find(|it| it["key"] == "enter").unwrap()["centre"];
    let command = format!("go {},{}", enter[0], enter[1]);
    server.post("/api/calibrate/command", json!({"step": 2, "command": command}));
    tab.click("#pen-tap");
    tab.wait_for_text("#error", "over Enter");
    tab.eval("scrollTo(0, 0)");
    tab.wait_until(
        "['#verdict', '#save', '#quit'].map($).every((it) => {
            const { top, bottom } = it.getBoundingClientRect();
            return top >= 0 && bottom <= $('#dock').getBoundingClientRect().top;
        })",
    );
    tab.assert_sound_but_for(&[422]);

    tab.click_named("Quit");
    tab.wait_for_text("#quit-question", "Quit?");
    tab.assert_sound();
    tab.press(Key::Escape);
    tab.wait_until("!$('#quit-question')");
    user.press("#tap-k");
    tab.wait_for_text("#sight", "The row reads K.");
    // With no question up, it is Stop again.
    tab.press(Key::Escape);
    tab.wait_for_text("#job-state", "Stopped");
    assert_eq!(server.status()["has_unsaved_calibration"], false, "nothing was changed");
}

#[test]
fn a_stopped_game_is_dropped_only_once_that_is_agreed() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    let tab = Tab::open(&browser, PHONE, &server.link);
    play::start_game(&tab, "tiles");
    tab.wait_for_text("#job-state", "Waiting for you");
    tab.click("#stop");
    tab.wait_until("named('Carry on')");
    tab.click("#play-start");
    tab.click_named("No, keep it");
    tab.click_named("Calibrate");
    tab.wait_until("$('#model').value");
    tab.click_named("Start calibrating");
    tab.wait_for_text("#drop-question", "the stopped game of Wordle");
    tab.assert_sound();
    let status = server.status();
    assert_eq!((&status["job"], &status["game"]["can_carry_on"]), (&Value::Null, &json!(true)));
    tab.click_named("Drop it and start");
    tab.wait_for_text("#job-state", "Calibrating");
}
