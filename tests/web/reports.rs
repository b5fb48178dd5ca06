//! What the console says of checks, faults and the camera's picture.

use serde_json::json;

use crate::FLAT_OUT;
use crate::server::Server;
use crate::tab::{DESKTOP, PHONE, Tab};

#[test]
fn failed_checks_look_failed_and_their_fixes_name_no_command() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::with_flags("--port no-such-port --camera none", None);
    let tab = Tab::open(&browser, PHONE, &server.url("/#doctor"));
    tab.click_named("Run the checks");
    tab.wait_for_text("#ending[data-result=failed]", "2 checks failed");
    tab.wait_for_text("#job-state", "Faults found");
    tab.wait_for_text("[data-check=camera]", "Choose one under Set up");
    assert_eq!(tab.eval("/--\\w|plotle \\w/.test($('main').textContent)"), false);
    tab.assert_sound();
}

#[test]
fn a_warning_is_summed_up_as_one_and_findings_have_their_time() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    let tab = Tab::open(&browser, PHONE, &server.url("/#doctor"));
    tab.click_named("Run the checks");
    tab.wait_for_text("#ending[data-result=done]", "Every check passed");
    tab.wait_until("says('#findings-time', String(new Date().getFullYear()))");

    server.post("/api/play", json!({"answer": "pilot", "opener": "pilot", "colours": "tiles"}));
    tab.wait_for_text("#findings-time", "used or changed since");
    let question = server.wait_for(|it| it["question"].is_object())["question"].take();
    server.post("/api/answer", json!({"question": question["id"], "answer": "ggggg"}));
    tab.click_named("Run the checks");
    tab.wait_for_text("#ending[data-result=stopped]", "1 check gave a warning");
    assert_eq!(tab.eval("says('#findings-time', 'since')"), false);
    tab.assert_sound();
}

#[test]
fn the_arm_is_captioned_as_the_arm() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(0.25);
    let tab = Tab::open(&browser, DESKTOP, &server.link);
    tab.wait_for_text("#camera-caption", "The board is in view");
    tab.eval(
        "(window.captions = [], new MutationObserver(([it]) => captions.push(it.target.textContent))
            .observe($('#camera-caption'), { childList: true }))",
    );
    server.post("/api/play", json!({"colours": "tiles"}));
    tab.wait_until("captions.includes('The arm is passing over the board.')");
    assert_eq!(tab.eval("captions.filter((it) => it.startsWith('In this picture'))"), json!([]));
}
