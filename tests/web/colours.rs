//! Giving a game's colours by its tiles.

use serde_json::json;

use super::play::{await_win, give_colours, start_game, tap_in};
use crate::FLAT_OUT;
use crate::chromium::Browser;
use crate::server::Server;
use crate::tab::{PHONE, Tab};

fn start(browser: &Browser) -> (Server, Tab) {
    let server = Server::start(FLAT_OUT);
    let tab = Tab::open(browser, PHONE, &server.link);
    start_game(&tab, "tiles");
    (server, tab)
}

fn await_row(tab: &Tab, row: usize) {
    tab.wait_until(&format!("$('#question-row-1-1').ariaLabel.startsWith('Row {row},')"));
}

/// The second tap comes once the question about `row` is up. No time passes for the page in between.
fn double_tap(tab: &Tab, name: &str, row: usize) {
    let spot = tab.aim(&format!("named('{name}')"));
    tab.eval("(window.due = [], window.later = setTimeout, setTimeout = (it) => due.push(it), 0)");
    tab.page.click(spot).unwrap();
    await_row(tab, row);
    tab.page.click(spot).unwrap();
    tab.eval("(setTimeout = later, due.forEach((it) => it()))");
}

#[test]
fn a_double_tap_answers_one_question_and_an_undone_row_keeps_its_colours() {
    let Some(browser) = crate::browser() else { return };
    let (server, tab) = start(&browser);
    give_colours(&server, &tab, 1);
    await_row(&tab, 2);
    tap_in(&tab, "pylon:gbggb");
    double_tap(&tab, "Confirm colours", 3);
    double_tap(&tab, "Undo", 2);
    // Had either second tap counted, these would not be the next question and the one before.
    tab.click_named("Undo");
    await_row(&tab, 1);
    tab.wait_for_rows("question-row", "trace:ybbbb");
    assert_eq!(server.status()["game"]["rows"], json!([]));
    tab.assert_sound();
}

#[test]
fn tapped_tiles_outlast_a_reload_and_a_win_is_checked_before_it_is_recorded() {
    let Some(browser) = crate::browser() else { return };
    let (server, tab) = start(&browser);
    await_row(&tab, 1);
    tap_in(&tab, "trace:ggggy");
    tab.reload();
    tab.wait_for_rows("question-row", "trace:ggggy");
    tab.click_named("Confirm colours");
    tab.wait_until("$('#error .small-row').ariaLabel.endsWith('E in the word elsewhere')");
    assert_eq!(tab.eval("/:[byg]{5}/.test($('#error').innerText)"), false);
    tab.assert_sound_but_for(&[422]);

    tap_in(&tab, "trace:ybbbb");
    tab.click_named("Confirm colours");
    await_row(&tab, 2);
    tap_in(&tab, "crane:ggggg");
    tab.click_named("Confirm colours");
    tab.click_named("Yes, record it");
    tab.wait_for_text("#error", "If CRANE had won, row 1 would be");
    tab.assert_sound_but_for(&[422]);

    tap_in(&tab, "pivot:ggggg");
    tab.click_named("Confirm colours");
    tab.wait_for_text("#last-check", "won in 2 guesses");
    tab.assert_sound();
    tab.click_named("No, change it");
    tap_in(&tab, "pilot:ggggg");
    assert_eq!(server.get("/api/games")["total"], 0);
    tab.click_named("Confirm colours");
    tab.click_named("Yes, record it");
    assert_eq!(await_win(&server), "trace:ybbbb,pilot:ggggg");
}

#[test]
fn a_loss_is_checked_too_and_does_not_look_like_a_win() {
    let Some(browser) = crate::browser() else { return };
    let (server, tab) = start(&browser);
    for row in 1..6 {
        let question = server.wait_for(|it| it["question"]["row"] == row)["question"].take();
        server.post("/api/answer", json!({"question": question["id"], "answer": "fuzzy:bbbbb"}));
    }
    await_row(&tab, 6);
    tap_in(&tab, "fuzzy:bbbbb");
    tab.click_named("Confirm colours");
    tab.wait_for_text("#last-check", "lost after 6 guesses");
    tab.click_named("Yes, record it");
    tab.wait_for_text("#ending[data-result=failed]", "Lost after 6 guesses");
    tab.wait_for_text("#job-state", "Lost");
    tab.assert_sound();
}
