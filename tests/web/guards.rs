//! What keeps other pages, and other people, from the plotter.

use serde_json::json;

use super::play;
use crate::FLAT_OUT;
use crate::server::Server;
use crate::site::Site;
use crate::tab::{DESKTOP, PHONE, Tab};

const TOKEN: &str = "a-token-that-is-only-for-these-tests";
const MARKUP: &str = "<b id=injected>x</b>";

#[test]
fn markup_in_a_link_a_field_or_an_error_stays_text() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    let tab = Tab::open(&browser, PHONE, &server.url(&format!("/helper?rows={MARKUP}:bbbbb")));
    let assert_harmless = || {
        assert_eq!(tab.eval("document.querySelectorAll('#injected, b').length"), 0);
        tab.assert_sound_but_for(&[400, 422]);
    };
    tab.wait_for_text("#message", "could not be read");
    tab.click("#guess");
    tab.type_text("<b>x");
    assert_harmless();

    // The page sends only letters, but the server quotes whatever it refuses.
    tab.go(&server.link);
    let request = json!({"opener": MARKUP});
    let send = format!("(await import('/static/actions.js')).act('/api/play', {request})");
    tab.eval(&send);
    tab.wait_for_text("#error", "<");
    assert_harmless();
}

/// The browser holds the token, and cookies do not tell one port from another.
#[test]
fn a_page_of_another_origin_cannot_post_listen_or_frame() {
    let Some(browser) = crate::browser() else { return };
    let elsewhere = Site::of_page("<body>").url;
    for token in [None, Some(TOKEN)] {
        let server = Server::with_token(FLAT_OUT, token);
        let console = Tab::open(&browser, DESKTOP, &server.link);
        play::start_game(&console, "tiles");
        let question = server.wait_for(|status| status["question"].is_object())["question"].take();

        let stranger = Tab::open(&browser, DESKTOP, &elsewhere);
        stranger.eval(&format!("window.target = {}", json!(server.url(""))));
        for mode in ["cors", "no-cors"] {
            let options = json!({"method": "POST", "mode": mode, "credentials": "include"});
            stranger.eval(&format!("fetch(target + '/api/stop', {options}).catch(() => 0)"));
        }
        let read = "fetch(target + '/api/status', { credentials: 'include' }).then(() => 'read', () => 'refused')";
        assert_eq!(stranger.eval(read), "refused");
        for path in ["/api/live", "/api/camera"] {
            let listen = format!(
                "new Promise((tell) => Object.assign(new WebSocket(target + '{path}'), {{
                    onopen: () => tell('opened'), onerror: () => tell('refused') }}))"
            );
            assert_eq!(stranger.eval(&listen), "refused", "{path}");
        }
        stranger.eval(
            "new Promise((onload) => document.body.append(
                Object.assign(document.createElement('iframe'), { src: target, onload: () => onload() })))",
        );
        let frames = stranger.call("Page.getFrameTree", json!({}));
        let frame = &frames["frameTree"]["childFrames"][0]["frame"];
        assert!(!frame["url"].as_str().unwrap_or_default().starts_with("http"), "{frame}");

        let status = server.status();
        assert_eq!((&status["job"]["state"], &status["question"]), (&json!("running"), &question));
        console.assert_sound();
    }
}

#[test]
fn only_the_link_with_the_token_opens_the_console() {
    let Some(browser) = crate::browser() else { return };
    let server = Server::with_token(FLAT_OUT, Some(TOKEN));
    assert!(server.link.contains(TOKEN), "{}", server.link);
    let tab = Tab::blank(&browser, PHONE);
    for url in [server.url("/"), server.link.replace(TOKEN, "another-token")] {
        tab.go(&url);
        tab.wait_for_text("body", "token");
        // With no icon named, a browser asks for /favicon.ico at a time of its own, and is refused.
        assert_eq!(tab.eval("document.querySelector('link[rel=icon]').href"), "data:,");
        assert_eq!(tab.eval("(await fetch('/api/status')).status"), 401);
    }
    tab.take_errors();

    tab.go(&server.link);
    tab.wait_for_text("#job-state", "Ready");
    let in_reach_of_scripts = tab.eval("location.href + document.cookie");
    assert!(!in_reach_of_scripts.as_str().unwrap().contains(TOKEN), "{in_reach_of_scripts}");
    tab.reload();
    tab.wait_for_text("#job-state", "Ready");
    tab.click_named("Wordle helper");
    tab.wait_until("$$('#words button').length");
    tab.assert_sound();
}

#[cfg(target_os = "linux")]
#[test]
fn stop_is_heard_through_more_idle_clients_than_there_are_open_files() {
    use crate::support::crowd;

    let Some(browser) = crate::browser() else { return };
    let server = Server::start(FLAT_OUT);
    crowd::limit_open_files(&server, 64);
    let tab = Tab::open(&browser, DESKTOP, &server.link);
    play::start_game(&tab, "tiles");
    server.wait_for(|status| status["question"].is_object());
    let _crowds = [&[][..], crowd::WEBSOCKET, &crowd::stalled_upload(1)]
        .map(|request| crowd::gather(&server, 70, request));
    tab.click("#stop");
    server.wait_for(|status| status["ending"]["result"] == "stopped");
}
