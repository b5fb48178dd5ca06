//! The exhibit's three pages, and what a visitor's link refuses.

use serde_json::{Value, json};

use crate::exhibit::Exhibit;
use crate::sandbox::Sandbox;
use crate::tab::{DESKTOP, PHONE, Tab};
use crate::wait::{PATIENCE, poll};

/// It plays one round, and then only those that visitors ask for.
fn simulated() -> Exhibit {
    Exhibit::start(Sandbox::new(), "--sim --speed 40 --rest 1000000 --json")
}

fn ask(url: &str, body: Option<Value>) -> (u16, String) {
    let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
    let agent: ureq::Agent = config.timeout_global(Some(PATIENCE)).build().into();
    let response = match body {
        Some(body) => agent.post(url).content_type("application/json").send(body.to_string()),
        None => agent.get(url).call(),
    };
    let response = response.unwrap();
    (response.status().as_u16(), response.into_body().read_to_string().unwrap())
}

fn enter(phone: &Tab, word: &str) {
    for key in word.chars().map(String::from).chain(["enter".into()]) {
        phone.click(&format!("[data-key={key}]"));
    }
}

#[test]
fn a_visitors_link_leads_to_nothing_else_and_takes_no_free_text() {
    let exhibit = simulated();
    let [visitors, view, tablet] = ["visitors", "view", "tablet"].map(|name| exhibit.link(name));
    let split = |link: &str| {
        link.trim_end_matches('/').rsplit_once('/').map(|(a, b)| [a, b].map(String::from))
    };
    let [origin, secret] = split(&visitors).unwrap();
    let told = ["", "state?visitor=1"].map(|path| ask(&format!("{visitors}{path}"), None));
    for [other_origin, other_secret] in [&view, &tablet].map(|link| split(link).unwrap()) {
        assert_eq!(ask(&format!("{other_origin}/{secret}/state"), None).0, 404);
        assert!(told.iter().all(|(status, text)| *status == 200 && !text.contains(&other_secret)));
    }
    assert!(!["likeliest", "typed", "keypad"].iter().any(|field| told[1].1.contains(field)));
    assert_eq!(ask(&format!("{origin}/state?visitor=1"), None).0, 404);
    for path in ["report", "code.svg", "api/status", "api/play", "static/console.js"] {
        assert_eq!(ask(&format!("{visitors}{path}"), None).0, 404, "{path}");
        assert!(
            matches!(ask(&format!("{visitors}{path}"), Some(json!({}))).0, 404 | 405),
            "{path}"
        );
    }
    for (path, body, status) in [
        ("word", json!({"visitor": 1, "word": "bitch"}), 422),
        ("word", json!({"visitor": 1, "word": "hello world"}), 422),
        ("word", json!({"visitor": 1, "word": "a".repeat(300)}), 413),
        ("race", json!({"visitor": "Ann"}), 422),
        ("race", json!({"visitor": 1, "name": "Ann"}), 422),
        ("guess", json!({"visitor": 1, "word": "crane"}), 409),
    ] {
        let answer = ask(&format!("{visitors}{path}"), Some(body));
        assert!(answer.0 == status && !answer.1.contains("bitch"), "{answer:?}");
    }
    assert_eq!(ask(&format!("{view}word"), Some(json!({"visitor": 1, "word": "crane"}))).0, 404);
}

#[test]
fn a_visitor_gives_a_word_and_wins_a_race_and_the_view_shows_both() {
    let Some(browser) = crate::browser() else { return };
    let exhibit = simulated();
    let link = exhibit.link("visitors");
    let phone = Tab::open(&browser, PHONE, &link);
    phone.wait_for_text("#headline", "The robot found");
    phone.click_named("Give it a secret word");
    enter(&phone, "bitch");
    phone.wait_for_text("#refusal", "not in the word list");
    phone.click_named("Back");
    phone.click_named("Give it a secret word");
    enter(&phone, "jumbo");
    phone.wait_for_text("#headline", "found JUMBO");
    phone.wait_for_text("#standing", "That was your word");

    // A racer sits out the round of their own word, and then holds up the next until the phone is in.
    let post = |path: &str, body| assert_eq!(ask(&format!("{link}{path}"), Some(body)).0, 200);
    let is_due = || ask(&format!("{link}state?visitor=7"), None).1.contains(r#""is_due":true"#);
    post("word", json!({"visitor": 7, "word": "fuzzy"}));
    post("word", json!({"visitor": 8, "word": "pilot"}));
    post("race", json!({"visitor": 7}));
    poll(|| is_due().then_some(())).unwrap();
    phone.click_named("Race it");
    phone.wait_for_text("#headline", "Your turn");
    enter(&phone, "plant");
    phone.wait_for_text("#headline", "Waiting for the other racers");
    phone.reload();
    phone.wait_for_rows("own", "plant:gybbg");
    post("guess", json!({"visitor": 7, "word": "pilot"}));
    phone.wait_until("says('#headline', 'Your turn') && rowsOf('rival') !== ''");
    enter(&phone, "pilot");
    phone.wait_for_text("#headline", "You beat the robot, in 2!");
    phone.assert_sound_but_for(&[422]);

    let view = Tab::open(&browser, DESKTOP, &exhibit.link("view"));
    view.wait_for_text("#headline", "found PILOT");
    view.wait_until("rowsOf('board').endsWith('pilot:ggggg') && $('#invitation img').naturalWidth");
    let shown = view.eval("['#rounds', '#given', '#races', '#guess'].map(it => $(it).textContent)");
    assert_eq!(shown, json!(["4", "3", "2 : 0", "pilot"]));
    assert_eq!(view.eval("$$('.panel').filter(it => it.scrollHeight > it.clientHeight).length"), 0);
    view.assert_sound();

    let result: Value = exhibit.output("results").lines().nth(1).unwrap().parse().unwrap();
    assert!(result["answer"] == "jumbo" && result["from_visitor"] == true && result["won"] == true);
    assert_eq!(
        exhibit.sandbox.run("stats --json").stdout,
        Sandbox::new().run("stats --json").stdout
    );
    drop(exhibit);
    view.wait_for_text("#offline", "out of reach");
}

/// The simulator's stylus is behind a pseudo-terminal, and its touches go to Chromium's touch screen.
#[cfg(unix)]
#[test]
fn the_robot_plays_on_the_tablets_page_and_waits_at_home_while_that_is_away() {
    use std::io::{Read, Write};
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::time::Duration;

    use plotle::plotter::Port;
    use plotle::sim::{Scene, Simulator};
    use serialport::{SerialPort, TTYPort};

    use crate::chromium::Viewport;

    const MOMENT: Duration = Duration::from_millis(1);
    const CALIBRATION: &str = "version = 1\n[plotter]\nmodel = 'axidraw-v3'\n[screen]\nsize = [600, 800]\n\
        top_left = [50, 40]\ntop_right = [170, 40]\nbottom_right = [170, 200]\nbottom_left = [50, 200]";

    let Some(browser) = crate::browser() else { return };
    let (sandbox, (mut cable, host_end)) = (Sandbox::new(), TTYPort::pair().unwrap());
    cable.set_timeout(MOMENT).unwrap();
    sandbox.write("plotle/calibration.toml", CALIBRATION);
    let exhibit =
        Exhibit::start(sandbox, &format!("--games 1 --port {}", host_end.name().unwrap()));
    let simulator = Simulator::new(&Scene::new("pilot".parse().unwrap(), 3));
    let (tab, is_over) = (
        Tab::blank(&browser, Viewport { width: 600, height: 800, density: 1.0 }),
        AtomicBool::new(false),
    );
    tab.call("Emulation.setTouchEmulationEnabled", json!({"enabled": true}));

    /// Ends the board's thread, even if the test fails.
    struct Ending<'a>(&'a AtomicBool);
    impl Drop for Ending<'_> {
        fn drop(&mut self) {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    std::thread::scope(|scope| {
        let _ending = Ending(&is_over);
        scope.spawn(|| {
            let (mut board, mut buffer) = (simulator.port(), [0; 256]);
            while !is_over.load(Ordering::Relaxed) {
                if let Ok(count) = cable.read(&mut buffer) {
                    board.write(&buffer[..count]).unwrap();
                }
                let count = board.read(&mut buffer, 4 * MOMENT).unwrap();
                cable.write_all(&buffer[..count]).unwrap();
            }
        });
        let pass_on_a_touch = |index: usize| {
            let at = poll(|| Some(simulator.evidence()).filter(|it| it.touches > index))?.position;
            let finger = json!([{"x": (at.x - 50.0) * 5.0, "y": (at.y - 40.0) * 5.0}]);
            for (kind, fingers) in [("touchStart", finger), ("touchEnd", json!([]))] {
                tab.call("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": fingers}));
            }
            Some(())
        };
        let type_until = |shown: &str| {
            while tab.eval(shown) != true {
                let passed = pass_on_a_touch(simulator.evidence().touches);
                assert!(passed.is_some(), "{}", exhibit.output("log"));
            }
        };
        let link = exhibit.link("tablet");
        tab.go(&link);
        type_until("$('#board')?.textContent.length >= 2");
        tab.go("about:blank");
        let is_waiting = || exhibit.output("log").ends_with("to show its page.\n");
        poll(|| (is_waiting() && simulator.evidence().at_home).then_some(())).unwrap();
        let touches = simulator.evidence().touches;
        std::thread::sleep(Duration::from_secs(1));
        assert_eq!(simulator.evidence().touches, touches);
        tab.go(&link);
        type_until("rowsOf('board') !== ''");
        tab.assert_sound();
    });
    assert_eq!(exhibit.output("log").matches("parked in its home corner").count(), 1);
}
