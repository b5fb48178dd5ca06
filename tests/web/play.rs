//! Games on the console.

use plotle::games::wordle::Row;
use serde_json::{Value, json};

use crate::FLAT_OUT;
use crate::chromium::Key;
use crate::server::Server;
use crate::tab::{DESKTOP, PHONE, Tab};

const SECRET: &str = "pilot";

/// Starts a game from the Play section.
pub fn start_game(tab: &Tab, colours: &str) {
    tab.click("#play-answer");
    tab.type_text(SECRET);
    tab.choose("#play-colours", colours);
    tab.click("#play-start");
}

/// The rows of the game, once it has been won.
#[track_caller]
pub fn await_win(server: &Server) -> String {
    let status =
        server.wait_for(|status| status["job"].is_null() && status["ending"]["kind"] == "game");
    let rows = written(&status["game"]["rows"]);
    assert_eq!(status["ending"]["result"], "done", "{}", status["ending"]);
    assert!(rows.ends_with(&format!("{SECRET}:ggggg")), "{rows}");
    rows
}

fn written(rows: &Value) -> String {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let rows = rows.as_array().unwrap().iter();
    rows.map(|row| text(&row["word"]) + ":" + &text(&row["marks"])).collect::<Vec<_>>().join(",")
}

/// Makes the row that is asked about into `row`, which is written `word:marks`.
pub fn tap_in(tab: &Tab, row: &str) {
    let (word, marks) = row.split_once(':').unwrap();
    if !tab.wait_until("rowsOf('question-row')").as_str().unwrap().starts_with(word) {
        tab.eval("document.getElementById('other-word-field').open = true");
        tab.click("#other-word");
        tab.eval("$('#other-word').select()");
        tab.type_text(word);
    }
    for (column, mark) in (1..).zip(marks.chars()) {
        let tile = format!("#question-row-1-{column}");
        while tab.eval(&format!("$('{tile}').dataset.mark")) != mark.to_string() {
            tab.click(&tile);
        }
    }
    tab.wait_for_rows("question-row", row);
}

/// Waits to be asked for the colours of `row`, and taps them in. Says whether they are a win.
pub fn give_colours(server: &Server, tab: &Tab, row: usize) -> bool {
    let status = server.wait_for(|status| status["question"]["row"] == row);
    let word = status["question"]["word"].as_str().unwrap();
    let scored = Row::scored(word.parse().unwrap(), SECRET.parse().unwrap());
    tab.wait_for_rows("question-row", &format!("{word}:bbbbb"));
    tap_in(tab, &scored.to_string());
    tab.assert_sound();
    tab.click_named("Confirm colours");
    if scored.is_win() {
        tab.click_named("Yes, record it");
    }
    scored.is_win()
}

#[test]
fn a_game_is_won_before_two_tabs_through_a_reload_and_can_be_replayed() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(10.0);
    let [player, watcher] = [PHONE, DESKTOP].map(|size| Tab::open(&browser, size, &server.link));
    watcher.prefer("dark");
    start_game(&player, "camera");
    watcher.wait_until("rowsOf('board')");
    player.reload();

    let rows = await_win(&server);
    let guesses: Vec<&str> = rows.split(',').collect();
    for tab in [&player, &watcher] {
        tab.wait_for_rows("board", &rows);
        tab.wait_for_text("#job-state", "Done");
        assert_eq!(tab.eval("$$('#turns > li').length"), guesses.len());
        tab.assert_sound();
    }
    watcher.wait_until("$('#camera').getContext('2d').getImageData(9, 9, 1, 1).data[3] === 255");

    player.click_named("Games");
    player.wait_for_text("#game-list", &format!("Won in {}", guesses.len()));
    player.click("#game-list button");
    player.wait_for_rows("replay-board", &rows);
    player.click_named("Previous row");
    player.wait_for_rows("replay-board", &guesses[..guesses.len() - 1].join(","));
    player.click_named("Replay");
    player.wait_for_rows("replay-board", &rows);
    player.assert_sound();
    player.click_named("Open in helper");
    player.wait_for_text("#why", "Solved");
    player.wait_for_rows("board", &rows);
    player.assert_sound();
}

/// A game that waits for its colours cannot run ahead of the test.
#[test]
fn a_game_by_tapped_tiles_outlasts_its_page_and_is_paused_and_resumed() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    let starter = Tab::open(&browser, PHONE, &server.link);
    start_game(&starter, "tiles");
    server.wait_for(|status| status["question"]["kind"] == "colours");
    starter.assert_sound();
    drop(starter);

    let tab = Tab::open(&browser, PHONE, &server.link);
    tab.click_named("Pause");
    server.wait_for(|status| status["job"]["state"] != "running");
    assert!(!give_colours(&server, &tab, 1));
    tab.wait_for_text("#job-state", "Paused");
    tab.reload();
    tab.wait_for_text("#job-state", "Paused");
    assert_eq!(tab.eval("$('#play-start').disabled"), true);
    let status = server.status();
    assert_eq!(status["question"], Value::Null);
    assert_eq!(status["game"]["rows"].as_array().unwrap().len(), 1);

    tab.click_named("Resume");
    assert!((2..=6).any(|row| give_colours(&server, &tab, row)));
    tab.wait_for_rows("board", &await_win(&server));
    tab.assert_sound();
}

#[test]
fn stop_in_mid_word_enters_no_row_and_goes_home() {
    let Some(browser) = crate::browser() else { return };
    // So slow that the rest of the word takes far longer than a click.
    let server = Server::start(0.25);
    let tab = Tab::open(&browser, PHONE, &server.link);
    start_game(&tab, "tiles");
    let stop = tab.aim("$('#stop')");
    server.wait_for(|status| !status["game"]["typing"].is_null() && has_tapped(status));
    tab.page.click(stop).unwrap();

    tab.wait_for_text("#job-state", "Stopped");
    let status = server.status();
    assert_eq!((&status["job"], &status["ending"]["result"]), (&Value::Null, &json!("stopped")));
    assert_eq!(status["game"]["rows"], json!([]));
    let path = status["path"]["points"].as_array().unwrap();
    assert!(path.iter().all(|point| point["down"] == false), "{path:?}");
    assert_eq!(path.last().unwrap()["at"], json!([0.0, 0.0]));
    tab.wait_until("named('Carry on')?.disabled === false");
    tab.assert_sound();
}

fn has_tapped(status: &Value) -> bool {
    let ms = |value: &Value| value.as_f64().unwrap();
    let path = &status["path"];
    let mut points = path["points"].as_array().into_iter().flatten();
    (points.find(|point| point["down"] == true))
        .is_some_and(|tap| ms(&status["now_ms"]) > ms(&path["started_ms"]) + ms(&tap["ms"]))
}

#[test]
fn the_keyboard_alone_starts_and_stops_a_game_and_runs_the_doctor() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    let tab = Tab::open(&browser, PHONE, &server.link);
    tab.wait_for_text("#job-state", "Ready");
    tab.tab_to("#play-colours");
    tab.press(Key::Down);
    tab.tab_to("#play-start");
    tab.press(Key::Enter);
    tab.wait_for_text("#job-state", "Waiting for you");
    tab.press(Key::Escape);
    tab.wait_for_text("#job-state", "Stopped");

    tab.tab_to("#doctor-tab");
    tab.press(Key::Enter);
    tab.tab_to("#doctor-start");
    tab.press(Key::Enter);
    tab.wait_until("$$('#findings > li').length");
    tab.assert_sound();
}
