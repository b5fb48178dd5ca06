//! The Wordle helper.

use std::path::Path;

use plotle::sim::{Scene, Simulator};
use plotle::vision::camera::Camera;
use serde_json::json;

use crate::FLAT_OUT;
use crate::chromium::Key;
use crate::sandbox::Sandbox;
use crate::server::Server;
use crate::tab::{DESKTOP, PHONE, Tab};

/// Waits until the board has `rows`, and the page shows what the server makes of them.
#[track_caller]
fn await_results(server: &Server, tab: &Tab, rows: &str) {
    tab.wait_for_rows("board", rows);
    tab.wait_until("!$('[aria-busy=true]')");
    let shown = tab.eval("$$('#words button').map((button) => button.value)");
    let limit = shown.as_array().unwrap().len().max(1);
    assert_eq!(shown, server.get(&format!("/api/words?rows={rows}&limit={limit}"))["words"]);
    let hard = tab.eval("$('#hard').checked");
    let advice = server.get(&format!("/api/suggest?rows={rows}&hard={hard}"));
    tab.wait_for_text("#why", &format!("{}:", advice["guess"].as_str().unwrap()));
}

fn add_guess(tab: &Tab, word: &str) {
    tab.type_text(word);
    tab.press(Key::Enter);
}

#[test]
fn tiles_toggle_undo_goes_back_and_the_link_restores() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    let tab = Tab::open(&browser, PHONE, &server.url("/helper"));
    await_results(&server, &tab, "");
    tab.click("#guess");
    add_guess(&tab, "crane");
    await_results(&server, &tab, "crane:bbbbb");
    for (column, marks) in [(2, "bybbb"), (5, "bybby"), (5, "bybbg"), (5, "bybbb")] {
        tab.click(&format!("#board-1-{column}"));
        await_results(&server, &tab, &format!("crane:{marks}"));
    }
    tab.click_named("Undo");
    await_results(&server, &tab, "crane:bybbg");
    tab.click_named("Hard mode");
    await_results(&server, &tab, "crane:bybbg");
    tab.assert_sound();

    let link = tab.wait_until("/bybbg&hard=true$/.test(location.href) && location.href");
    let other = Tab::open(&browser, DESKTOP, link.as_str().unwrap());
    await_results(&server, &other, "crane:bybbg");
    assert_eq!(other.eval("$('#hard').checked"), true);
    other.assert_sound();
}

#[test]
fn a_slur_is_listed_with_a_mask() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    let tab = Tab::open(&browser, PHONE, &server.url("/helper?rows=think:bgggg"));
    tab.wait_for_text("#why", "C***K:");
    tab.wait_until("!$('[aria-busy=true]')");
    assert_eq!(tab.eval("$('#words button[value=chink]').textContent"), "C***K");
    assert_eq!(tab.eval("/chink/i.test(document.body.innerText)"), false);
    tab.click("#words button[value=chink]");
    assert_eq!(tab.eval("getComputedStyle($('#guess')).webkitTextSecurity"), "disc");
}

#[test]
fn impossible_colours_name_their_row_and_offer_a_mend() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    let tab = Tab::open(&browser, PHONE, &server.url("/helper?rows=crane:bbbbb,moist:bbbbb"));
    tab.click("#guess");
    add_guess(&tab, "plumb");
    tab.click("#board-3-4");
    tab.wait_for_text("#problem", "is impossible together with row 2");
    assert_eq!(
        tab.eval("[$$('#words li').length, $('.faulty button').id]"),
        json!([0, "board-3-1"])
    );
    tab.assert_sound_but_for(&[422]);

    tab.click_named("Make row");
    tab.wait_until("$$('#words li').length && !says('#problem', 'row')");
    tab.assert_sound_but_for(&[422]);
}

#[test]
fn a_slow_answer_never_overwrites_a_newer_one() {
    // These answers have arrived whole, so it is too late for the page to abort them.
    const HOLD_ANSWERS: &str =
        "(window.held = [], window.realFetch = fetch, window.fetch = async (url) => {
        const body = await (await realFetch(url)).json();
        await new Promise((release) => held.push(release));
        return { ok: true, status: 200, json: async () => body };
    }, true)";
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    let tab = Tab::open(&browser, PHONE, &server.url("/helper?rows=crane:bbbbb"));
    await_results(&server, &tab, "crane:bbbbb");
    tab.eval(HOLD_ANSWERS);
    tab.click("#board-1-1");
    tab.wait_until("held.length === 2");
    tab.eval("void (window.fetch = realFetch)");
    tab.click("#board-1-1");
    await_results(&server, &tab, "crane:gbbbb");

    let results = "$('#results').textContent";
    let newer = tab.eval(results);
    tab.eval("(held.forEach((release) => release()), await frame())");
    assert_eq!(tab.eval(results), newer);
    tab.assert_sound();
}

#[test]
fn the_keyboard_alone_fills_the_board_and_picks_a_word() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    let tab = Tab::open(&browser, DESKTOP, &server.url("/helper"));
    add_guess(&tab, "crane");
    tab.tab_to("#board-1-1");
    let space = Key::Character(' ');
    for key in [Key::Right, space, Key::Right, Key::Right, Key::Right, space, Key::Enter] {
        tab.press(key);
    }
    await_results(&server, &tab, "crane:bybbg");
    assert_eq!(tab.eval("document.activeElement.ariaLabel"), "Row 1, E, in the right place");

    tab.tab_to("#words button");
    let word = tab.eval("document.activeElement.value");
    tab.press(Key::Enter);
    tab.wait_until("document.activeElement.id === 'board-2-1'");
    tab.press(space);
    tab.wait_for_rows("board", &format!("crane:bybbg,{}:ybbbg", word.as_str().unwrap()));
    tab.press(Key::Backspace);
    await_results(&server, &tab, "crane:bybbg");
    tab.assert_sound_but_for(&[422]);
}

#[test]
fn a_listed_word_is_typed_once_and_in_view_and_nothing_is_advised_from_it() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    let tab = Tab::open(&browser, PHONE, &server.url("/helper?rows=crane:bybbg"));
    await_results(&server, &tab, "crane:bybbg");
    let word = tab.eval("$$('#words button')[20].value");
    let place = tab.aim("$$('#words button')[20]");
    (0..2).for_each(|_| tab.page.click(place).unwrap());
    tab.wait_for_text("#picked", word.as_str().unwrap());
    let is_in_view = "(({ top, bottom }) => top >= 0 && bottom <= innerHeight)($('#board').getBoundingClientRect())";
    assert_eq!(tab.eval(is_in_view), true);
    assert_eq!(tab.eval("$$('#board .row')[1].textContent.toLowerCase()"), word);
    await_results(&server, &tab, "crane:bybbg");
    tab.click_named("Add guess");
    tab.wait_for_rows("board", &format!("crane:bybbg,{}:bbbbg", word.as_str().unwrap()));
    tab.assert_sound_but_for(&[422]);
}

#[test]
fn a_row_is_not_called_impossible_until_it_has_its_colours() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    let tab = Tab::open(&browser, PHONE, &server.url("/helper?rows=crane:bybbg"));
    tab.click("#guess");
    add_guess(&tab, "rouse");
    tab.wait_for_text("#uncoloured", "tap the last row");
    tab.wait_for_text("#why", "Give row 2 its colours");
    assert_eq!(tab.eval("$$('#problem, .faulty, #slips button, #word-count').length"), 0);
    tab.click_named("They match already");
    tab.wait_for_text("#problem", "row 2");
    tab.click("#board-2-1");
    await_results(&server, &tab, "crane:bybbg,rouse:ybbbg");
    assert_eq!(tab.eval("$$('#problem, #uncoloured').length"), 0);
    tab.assert_sound_but_for(&[422]);
}

#[test]
fn only_a_possible_board_is_solved_and_any_word_can_be_changed_or_removed() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    let tab =
        Tab::open(&browser, PHONE, &server.url("/helper?rows=crane:bbbbb,mound:byybg,pilot:ggggg"));
    tab.wait_for_text("#why", "Mend the colours");
    tab.click_named("Edit row 2");
    add_guess(&tab, "moist");
    tab.wait_for_rows("board", "crane:bbbbb,moist:byybg,pilot:ggggg");
    tab.wait_for_text("#why", "Solved in 3");
    tab.click_named("Edit row 3");
    tab.press(Key::Escape);
    assert_eq!(tab.eval("[$('#guess').value, $('#add').disabled]"), json!(["", true]));
    tab.click_named("Edit row 1");
    tab.click_named("Remove the row");
    tab.wait_for_rows("board", "moist:byybg,pilot:ggggg");
    tab.click_named("Undo");
    tab.wait_for_text("#why", "Solved in 3");
    tab.assert_sound_but_for(&[422]);
}

#[test]
fn old_results_fade_while_the_network_is_silent_and_go_when_it_fails_until_a_retry() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    let tab = Tab::open(&browser, PHONE, &server.url("/helper?rows=crane:bbbbb"));
    await_results(&server, &tab, "crane:bbbbb");
    tab.eval(
        "void ([window.realFetch, window.fetch] =
            [fetch, ((outage) => () => outage)(new Promise((_, fail) => (window.fail = fail)))])",
    );
    tab.click("#board-1-1");
    tab.wait_until("getComputedStyle($('#words')).opacity < 0.5");
    tab.eval("void (fail(), (window.fetch = realFetch))");
    tab.wait_for_text("#outage", "did not answer");
    assert_eq!(tab.eval("$$('#results button.word').length"), 0);
    tab.click_named("Try again");
    await_results(&server, &tab, "crane:ybbbb");
    assert_eq!(tab.eval("$$('#outage').length"), 0);
    tab.assert_sound();
}

#[test]
fn a_copied_link_opens_the_helper_for_another_and_not_the_console() {
    const TOKEN: &str = "a-token-that-is-only-for-these-tests";
    let Some(browser) = crate::browser() else { return };
    let server = Server::with_token(FLAT_OUT, Some(TOKEN));
    let tab =
        Tab::open(&browser, PHONE, &server.url(&format!("/helper?rows=crane:bybbg&token={TOKEN}")));
    // This leaves the user's clipboard alone.
    tab.eval("void (navigator.clipboard.writeText = async (text) => (window.copied = text))");
    tab.click_named("Copy link");
    let link = tab.wait_until("window.copied").as_str().unwrap().to_owned();
    assert!(!link.contains(TOKEN), "{link}");

    tab.call("Network.clearBrowserCookies", json!({}));
    tab.reload();
    tab.wait_for_text("body", "ask for the one that the helper’s Copy link button makes");
    tab.take_errors();
    tab.go(&link);
    await_results(&server, &tab, "crane:bybbg");
    tab.wait_until("!$('#console-link')");
    tab.assert_sound();
    assert_eq!(tab.eval("(await fetch('/api/stop', { method: 'POST' })).status"), 401);
}

#[test]
fn a_board_may_have_other_lengths_and_more_rows() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    let rows = ["fuzzy:bbbbb"; 6].join(",");
    let tab = Tab::open(&browser, PHONE, &server.url(&format!("/helper?rows={rows}")));
    tab.wait_for_text("#why", "No guess is left");
    tab.click_named("Another size");
    // A list that drops down is a window of its own, out of the page's reach.
    let choose = |id: &str, value: usize| {
        tab.eval(&format!(
            "Object.assign($('#{id}'), {{ value: {value} }}).dispatchEvent(new Event('change'))"
        ))
    };
    choose("height", 8);
    tab.wait_until("$('#choices table') && !$('#add').disabled");
    choose("length", 4);
    tab.wait_until("location.search === '?length=4&max_guesses=8'");
    tab.reload();
    tab.click("#guess");
    add_guess(&tab, "tale");
    tab.wait_for_rows("board", "tale:bbbb");
    tab.wait_until("!$('[aria-busy=true]') && /^[^tale]{4}$/.test($('#words button').value)");
    assert_eq!(tab.eval("document.querySelectorAll('#board .row').length"), 8);
    tab.assert_sound();
}

fn pick(tab: &Tab, file: &Path) {
    let input = json!({"expression": "document.getElementById('screenshot')"});
    let input = tab.call("Runtime.evaluate", input)["result"]["objectId"].take();
    tab.call("DOM.setFileInputFiles", json!({"objectId": input, "files": [file]}));
}

#[test]
fn a_picture_of_another_game_shows_its_solution_until_the_board_is_edited() {
    let Some(browser) = crate::browser() else { return };
    let (server, sandbox) = (Server::start(FLAT_OUT), Sandbox::new());
    sandbox.run("bee play lemonik --sim --seed 1 --rank good-start --record film.gif").ends(0, "");
    let tab = Tab::open(&browser, PHONE, &server.url("/helper"));
    pick(&tab, &sandbox.path("film.gif"));
    tab.wait_for_text("#solution", "MOONLIKE");
    assert_eq!(tab.eval("document.getElementById('results').hidden"), true);
    tab.assert_sound();
    tab.click_named("Clear");
    tab.wait_until("document.getElementById('puzzle').hidden");
    await_results(&server, &tab, "");
}

#[test]
fn a_picture_that_is_picked_dropped_or_pasted_fills_the_board() {
    const ROWS: &str = "crane:bbbbb,moist:byybg";
    let Some(browser) = crate::browser() else { return };
    let (server, folder) = (Server::start(FLAT_OUT), tempfile::tempdir().unwrap());
    let [picture, notes] = ["game.png", "notes.png"].map(|name| folder.path().join(name));
    let guesses = ["crane", "moist"].map(|word| word.parse().unwrap());
    let scene = Scene::new("pilot".parse().unwrap(), 1).with_guesses(&guesses);
    Simulator::new(&scene).camera().frame().unwrap().save(&picture).unwrap();
    std::fs::write(&notes, "no picture").unwrap();

    let tab = Tab::open(&browser, PHONE, &server.url("/helper"));
    let check_and_clear = || {
        await_results(&server, &tab, ROWS);
        tab.assert_sound();
        tab.click_named("Clear");
        tab.wait_for_rows("board", "");
    };

    pick(&tab, &picture);
    check_and_clear();

    tab.eval("addEventListener('drop', (event) => (window.dropped = event.dataTransfer.files[0]))");
    let data = json!({"items": [], "files": [picture], "dragOperationsMask": 1});
    for kind in ["dragEnter", "dragOver", "drop"] {
        tab.call(
            "Input.dispatchDragEvent",
            json!({"type": kind, "x": 180, "y": 300, "data": data}),
        );
    }
    check_and_clear();

    // The event is made up, so as to leave the user's clipboard alone.
    tab.eval(
        "((clipboardData) => {
            clipboardData.items.add(dropped);
            document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
        })(new DataTransfer())",
    );
    check_and_clear();

    pick(&tab, &notes);
    tab.wait_for_text("#message", "picture");
    tab.assert_sound_but_for(&[422]);
}
