//! Letter Boxed, the Bee and Strands on the console, and the records of all four games.

use serde_json::{Value, json};

use crate::FLAT_OUT;
use crate::server::Server;
use crate::tab::{DESKTOP, PHONE, Tab};

const LETTERS: &str = "$$('.figure text').map((it) => it.textContent).join('')";

fn words_in(tab: &Tab, list: &str) -> Value {
    tab.eval(&format!("$$('{list} li').map((it) => it.firstChild.data.toLowerCase())"))
}

/// Waits for the win, checks that the board and the replay show its record, and gives that.
#[track_caller]
fn see_won_and_replay(server: &Server, tab: &Tab, title: &str) -> Value {
    let ending = server.wait_for(|it| it["job"].is_null() && it["ending"].is_object());
    assert_eq!(ending["ending"]["grade"], "good", "{}", ending["ending"]);
    let record = server.get("/api/games?game=all")["games"][0].take();
    let words = record["words"].as_array().unwrap();
    let letters = record["board"]["letters"].as_str().unwrap().to_uppercase();
    tab.wait_for_text("#ending[data-result=done]", "Won in");
    assert_eq!((tab.eval(LETTERS), words_in(tab, "#taken")), (json!(letters), json!(words)));
    tab.assert_sound();

    tab.click_named("Games");
    tab.wait_for_text("#game-list .badge", title);
    tab.click("#game-list button");
    tab.click_named("Previous word");
    assert_eq!(tab.eval(LETTERS), letters);
    assert_eq!(words_in(tab, "#replay-taken"), json!(words[..words.len() - 1]));
    tab.click_named("Replay");
    tab.wait_for_text("#replay-progress", &format!("{0} of {0} word", words.len()));
    tab.assert_sound();
    record
}

#[test]
fn letter_boxed_is_read_by_the_camera_stopped_and_carried_on() {
    let Some(browser) = crate::browser() else { return };
    // So slow that the stop comes long before the last word.
    let server = Server::start(4.0);
    let tab = Tab::open(&browser, DESKTOP, &server.link);
    tab.choose("#play-game", "letterboxed");
    tab.wait_until("$('#play-puzzle')");
    tab.click("#play-start");
    server.wait_for(|status| status["game"]["spelling"].is_object());
    server.post("/api/stop", json!({}));
    tab.wait_for_text("#job-state", "Stopped");
    tab.reload();
    tab.wait_until(&format!("{LETTERS} === 'TAIERONSLCDU'"));
    tab.wait_for_text("#camera-caption", "The board of Letter Boxed is in view");
    tab.assert_sound();
    tab.click_named("Carry on");
    server.wait_for(|status| status["ending"]["result"] != "stopped");
    see_won_and_replay(&server, &tab, "Letter Boxed");
}

/// A whole game takes many searches, so this one is stopped, and the replay is of a record.
#[test]
fn strands_is_read_by_the_camera_with_its_clue_and_is_replayed_with_its_paths() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    let tab = Tab::open(&browser, PHONE, &server.link);
    tab.choose("#play-game", "strands");
    tab.click("#play-start");
    tab.wait_for_text("#clue", "Sweet and juicy");
    tab.wait_until("$('#figure polyline[data-state=spelling]')");
    tab.click("#stop");
    assert!(tab.eval(LETTERS).as_str().unwrap().starts_with("GUAVAC"));

    let text = include_str!("../formats/record-2-board.json");
    server.sandbox.write("plotle/games/strands.json", text);
    tab.click_named("Games");
    tab.click("#game-list button");
    tab.wait_for_text("#replay-taken .special", "FRUITSALAD");
    assert_eq!(tab.eval("$$('#replay-figure polyline').length"), 8);
    assert_eq!(tab.eval("$$('#replay-figure g[data-state=special]').length"), 10);
    tab.assert_sound();
}

#[test]
fn a_typed_hive_is_played_up_to_its_goal_by_what_the_user_says() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    let tab = Tab::open(&browser, PHONE, &server.link);
    tab.choose("#play-game", "bee");
    tab.wait_for_text("#job-state", "Ready");
    tab.choose("#play-colours", "tiles");
    tab.choose("#play-goal", "Good Start");
    tab.click("#play-puzzle");
    tab.type_text("tablin");
    tab.click("#play-start");
    tab.wait_for_text("#error", "the centre letter");
    tab.assert_sound_but_for(&[422]);
    tab.click("#play-puzzle");
    tab.type_text("g");
    tab.click("#play-start");

    let first = server.wait_for(|status| status["question"]["kind"] == "words")["question"].take();
    tab.click_named("Refused");
    tab.reload();
    tab.wait_until("$('#asked-words :checked').value === 'refused'");
    tab.assert_sound();
    tab.click_named("Confirm");
    let word = &first["words"][0];
    tab.wait_until(&format!("$('#asked-words') && !says('#asked-words', {word})"));
    assert_eq!(tab.eval("$$('#asked-words :checked').length"), 0);
    tab.click_named("Taken");
    tab.click_named("Confirm");
    let record = see_won_and_replay(&server, &tab, "Spelling Bee");
    assert_eq!(
        (&record["refused"], &record["board"]["letters"]),
        (&json!([word]), &json!("tabling"))
    );
}

#[test]
fn records_with_no_board_are_listed_and_replayed_and_an_even_count_has_its_median() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    for (game, seconds) in [("bee", 10), ("bee", 21), ("strands", 5)] {
        let record = json!({
            "version": 2, "game": game, "ended": "2026-03-02T09:30:00Z", "date": "2026-03-02",
            "venue": "plotter", "hard": false, "guesses": [], "words": ["milk", "lemon"],
            "refused": ["kiln"], "seconds": seconds, "won": game == "bee",
        });
        server.sandbox.write(&format!("plotle/games/{seconds}.json"), record.to_string());
    }
    let tab = Tab::open(&browser, PHONE, &server.url("/#games"));
    tab.wait_until("$$('#game-list li').length === 3");
    tab.wait_for_text(".statistics", "15.5");
    tab.choose("#games-filter", "strands");
    tab.wait_until("$$('#game-list li').length === 1");
    tab.click("#game-list button");
    tab.wait_for_text("#replay-title", "Strands · Lost");
    tab.click_named("Previous word");
    assert_eq!(words_in(&tab, "#replay-taken"), json!(["milk"]));
    assert_eq!(
        (words_in(&tab, "#replay-refused"), tab.eval(LETTERS)),
        (json!(["kiln"]), json!(""))
    );
    tab.assert_sound();
}
