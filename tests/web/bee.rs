//! The site that `bee site` writes.

use serde_json::{Value, json};

use crate::chromium::{Browser, Key, Viewport};
use crate::sandbox::Sandbox;
use crate::site::Site;
use crate::tab::{DESKTOP, PHONE, Tab};

fn open_on(day: &str, browser: &Browser, viewport: Viewport, url: &str) -> Tab {
    let tab = Tab::blank(browser, viewport);
    let clock = format!(
        "now = '{day}T12:00'; Date = class extends Date {{ constructor(time = now) {{ super(time) }} }}"
    );
    tab.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": clock}));
    tab.go(url);
    tab
}

fn shown(tab: &Tab, selector: &str) -> Value {
    tab.eval(&format!(
        "[...document.querySelectorAll('{selector}')].map((it) => it.firstChild.data)"
    ))
}

#[test]
fn a_far_day_is_the_generators_and_is_played_by_touch_and_keys_and_kept() {
    let Some(browser) = crate::browser() else { return };
    let sandbox = Sandbox::new();
    sandbox.run("bee site public").ends(0, "");
    let site = Site::of_folder(sandbox.path("public"));
    let puzzle = sandbox.run("bee generate --from 2077-03-01 --json").json();
    let (letters, pangram) =
        (puzzle["letters"].as_str().unwrap(), puzzle["pangrams"][0].as_str().unwrap());
    let hive = |tab: &Tab| tab.eval("$('#hive').textContent").as_str().unwrap().to_owned();

    let tab = open_on("2077-03-01", &browser, PHONE, &site.url);
    assert_eq!(hive(&tab), letters);
    tab.click("#shuffle");
    assert!(hive(&tab) != letters && hive(&tab)[..1] == letters[..1]);
    for letter in pangram.chars() {
        tab.tap(&format!("$('#hive').children[{}]", hive(&tab).find(letter).unwrap()));
    }
    tab.wait_for_text("#typed", pangram);
    tab.click("#enter");
    tab.wait_for_text("#message", &format!("Pangram! +{}", pangram.len() + 7));
    for (word, message) in [
        (pangram, "Already found"),
        (&letters[..2], "Too short"),
        (&letters[1..], "Missing the centre"),
    ] {
        tab.type_text(&format!("{word}q"));
        [Key::Backspace, Key::Enter].into_iter().for_each(|key| tab.press(key));
        tab.wait_for_text("#message", message);
    }
    // This is version 1 of the stored form, which every later site must open.
    let stored =
        json!([[format!("plotle-bee:1:2077-03-01:{letters}"), format!("[\"{pangram}\"]")]]);
    assert_eq!(tab.eval("Object.entries(localStorage)"), stored);
    tab.reload();
    assert_eq!(shown(&tab, "#found li"), json!([pangram]));
    for word in puzzle["words"].as_array().unwrap() {
        tab.type_text(word.as_str().unwrap());
        tab.press(Key::Enter);
    }
    tab.wait_for_text("#rank", "Queen Bee");
    tab.wait_for_text("#score", &puzzle["points"].to_string());
    tab.assert_sound();

    let next_day = open_on("2077-03-02", &browser, DESKTOP, &site.url);
    assert_eq!(
        (shown(&next_day, "#old-answers li"), shown(&next_day, "#found li")),
        (puzzle["words"].clone(), json!([]))
    );
    next_day.assert_sound();
}

#[test]
fn a_translated_site_works_as_a_file_and_its_text_stays_text() {
    let Some(browser) = crate::browser() else { return };
    let sandbox = Sandbox::new();
    sandbox.write("ord", "blåbærsa\nblåbær\n").write("mine.toml", "Title = '</script><b>Bie'\n");
    for (day, language, selector, text) in [
        ("1999-01-01", "mine.toml", "h1", "</script><b>Bie"),
        ("1999-01-02", "no", "#message", "Bra! +6"),
    ] {
        sandbox
            .run(&format!("bee site public --words ord --min-words 2 --language {language}"))
            .ends(0, "");
        let tab = open_on(
            day,
            &browser,
            PHONE,
            &format!("file://{}", sandbox.path("public/index.html").display()),
        );
        tab.type_text("BLÅBÆR");
        tab.press(Key::Enter);
        tab.wait_for_text(selector, text);
        tab.assert_sound();
    }
}

#[test]
fn an_extra_word_is_kept_and_scores_nothing_and_the_day_turns_over_in_view() {
    let Some(browser) = crate::browser() else { return };
    let sandbox = Sandbox::new();
    sandbox.write("blocked", "cotta\ncoat\n").run("bee site public --block blocked").ends(0, "");
    let site = Site::of_folder(sandbox.path("public"));
    let days =
        sandbox.run("bee generate --from 2030-01-01 --days 3000 --block blocked --json").stdout;
    let days: Vec<Value> = days.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let spells_taco = |day: &Value| {
        let letters = day["letters"].as_str().unwrap();
        "taco".chars().all(|it| letters.contains(it)) && "taco".contains(&letters[..1])
    };
    let [day, next] = days.array_windows().find(|[day, _]| spells_taco(day)).unwrap();

    let tab = open_on(day["date"].as_str().unwrap(), &browser, PHONE, &site.url);
    for (word, message) in
        [("taco", "extra word"), ("cotta", "Not in"), ("taco", "Already"), ("coat", "Not in")]
    {
        tab.type_text(word);
        tab.press(Key::Enter);
        tab.wait_for_text("#message", message);
    }
    tab.reload();
    assert_eq!(shown(&tab, "#found-extras li"), json!(["taco"]));
    tab.wait_for_text("#score", "Points: 0");
    tab.wait_for_text("#count", &format!("0 of {}", day["words"].as_array().unwrap().len()));

    tab.eval(&format!("now = {} + 'T00:00'", next["date"]));
    tab.wait_for_text("#message", "A new day");
    assert_eq!(
        tab.eval("[$('#hive').textContent, $$('#extras').length]"),
        json!([next["letters"], 0])
    );
    tab.assert_sound();
}

#[test]
fn a_site_has_its_language_and_title_with_no_script_and_missing_texts_are_named() {
    let Some(browser) = crate::browser() else { return };
    let sandbox = Sandbox::new();
    sandbox.write("ord", "blåbærsa\n").write("mine.toml", "language = 'de'\ntitle = '<Biene>'\n");
    let tab = Tab::blank(&browser, PHONE);
    tab.call("Emulation.setScriptExecutionDisabled", json!({"value": true}));
    for (language, head) in [("no", ["nb", "Stavebie"]), ("mine.toml", ["de", "<Biene>"])] {
        let run = sandbox
            .run(&format!("bee site public --words ord --min-words 1 --language {language}"));
        let notes = &run.ends(0, "").stderr;
        assert_eq!(notes.contains("too_short"), language == "mine.toml", "{notes}");
        assert!(!notes.contains("is kept as") && !notes.contains("title"), "{notes}");
        tab.go(&format!("file://{}", sandbox.path("public/index.html").display()));
        assert_eq!(tab.eval("[document.documentElement.lang, document.title]"), json!(head));
    }
    sandbox.write("public/index.html", "edited");
    sandbox.run("bee site public --words ord --min-words 1").ends(0, "is kept as");
}

#[test]
fn the_robot_plays_the_site_by_sight() {
    let Some(_) = crate::launch() else { return };
    let sandbox = Sandbox::new();
    sandbox.run("bee site public").ends(0, "");
    let site = Site::of_folder(sandbox.path("public"));
    let run = sandbox.run(&format!("bee play --rank solid --json --browser {}", site.url));
    let game = run.ends(0, "").json();
    assert!(game["won"] == true && game["unseen"] == json!([]), "{game}");
    let elsewhere = sandbox.run(&format!("strands play --no-model --browser {}", site.url));
    elsewhere.ends(1, "the game that shows is Spelling Bee");
}
