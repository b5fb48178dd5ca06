use super::*;

const TOKEN: &str = "0123456789abcdef";
const CHANGING: [&str; 8] =
    ["play", "pause", "resume", "stop", "answer", "doctor", "calibrate", "calibrate/command"];

#[test]
fn a_foreign_host_or_origin_starts_nothing() {
    let server = Server::simulated(FAST);
    for header in [
        "Host: robot.example",
        "Host: localhost.example",
        "Host: robot.example@localhost",
        "Host: ",
        "Origin: http://robot.example",
        "Origin: http://127.0.0.1:1",
        "Origin: null",
        "Sec-Fetch-Site: cross-site",
        "Sec-Fetch-Site: same-site",
    ] {
        for call in ["POST /api/play", "GET /api/status", "GET /api/live"] {
            assert_eq!(server.send(call, &[header], b"").status, 403, "{call}, {header}");
        }
    }
    let status = server.get("status").body;
    assert!(status["job"].is_null() && status["ending"].is_null());
    assert_eq!(
        server.send("POST /api/stop", &[&format!("Origin: http://{}", server.address)], b"").status,
        204
    );
    assert_eq!(server.send("GET /helper", &["Sec-Fetch-Site: cross-site"], b"").status, 200);
}

#[test]
fn get_changes_nothing() {
    let server = Server::simulated(FAST);
    for route in CHANGING {
        server.get(route).refuses(405, "another method");
    }
    assert_eq!(server.evidence().touches, 0);
}

#[test]
fn every_route_needs_the_token() {
    let server = Server::guarded(FAST, Some(TOKEN));
    let posts = CHANGING.map(|route| format!("POST /api/{route}"));
    let gets = [
        "/",
        "/helper",
        "/static/base.css",
        "/api/status",
        "/api/live",
        "/api/camera",
        "/api/games",
        "/?token=",
        "/?token=0123456789abcdeF",
    ];
    for call in posts.into_iter().chain(gets.map(|path| format!("GET {path}"))) {
        for headers in [
            &[][..],
            &["Authorization: Bearer 0123456789abcde"],
            &[&format!("Cookie: plotle-1={TOKEN}")],
        ] {
            assert_eq!(server.send(&call, headers, b"").status, 401, "{call}");
        }
    }
    assert_eq!(
        server.send("GET /api/status", &[&format!("Authorization: Bearer {TOKEN}")], b"").status,
        200
    );
}

#[test]
fn the_link_trades_its_token_for_a_cookie() {
    let server = Server::guarded(FAST, Some(TOKEN));
    let head = server.send(&format!("GET /helper?token={TOKEN}&hard=true"), &[], b"").head;
    let cookie = format!("plotle-{}={TOKEN}", server.address.port());
    assert!(
        head.contains("location: /helper?hard=true\r")
            && head.contains(&cookie)
            && head.contains("HttpOnly"),
        "{head}"
    );
    assert_eq!(server.send("GET /", &[&format!("Cookie: other=é; {cookie}")], b"").status, 200);
}

#[test]
fn the_helpers_key_opens_the_helper_alone_and_lasts_as_long_as_the_token() {
    let key_of = |server: &Server, token: &str| {
        let sharing =
            server.send("GET /api/sharing", &[&format!("Authorization: Bearer {token}")], b"");
        sharing.body["key"].as_str().unwrap().to_owned()
    };
    let server = Server::guarded(FAST, Some(TOKEN));
    let (key, other) = (key_of(&server, TOKEN), "another-token-as-long");
    assert_eq!(key, key_of(&Server::guarded(FAST, Some(TOKEN)), TOKEN));
    assert_ne!(key, key_of(&Server::guarded(FAST, Some(other)), other));

    let name = format!("plotle-{}", server.address.port());
    let headers = [
        format!("Cookie: {name}={key}; {name}-helper={key}"),
        format!("Authorization: Bearer {key}"),
    ];
    let send = |call: &str| server.send(call, &[&headers[0], &headers[1]], b"");
    for path in ["/helper", "/static/base.css", "/api/words"] {
        assert_eq!(send(&format!("GET {path}")).status, 200, "{path}");
    }
    let gets = [
        &format!("/?key={key}"),
        &format!("/?token={key}"),
        "/api/status",
        "/api/live",
        "/api/camera",
        "/api/games",
    ];
    let posts = CHANGING.map(|route| format!("POST /api/{route}"));
    for call in gets.map(|path| format!("GET {path}")).into_iter().chain(posts) {
        assert_eq!(send(&call).status, 401, "{call}");
    }
    assert_eq!(send("GET /static/../api/status").status, 404);
}

#[test]
fn bodies_are_limited_and_checked() {
    let server = Server::simulated(FAST);
    server.send("POST /api/play", &[], &[b' '; 17 << 10]).refuses(413, "too large");
    server.send("POST /api/read", &[], &vec![0; (20 << 20) + 1]).refuses(413, "too large");
    server.send("POST /api/play", &[], b"{").refuses(400, "EOF");
    server.post("play", json!({"hrad": true})).refuses(400, "hrad");
    server.get("words?limit=-1").refuses(400, "limit");
    server.get("nothing").refuses(404, "no such route");
    assert_eq!(server.send("GET /static/..%2Fmod.rs", &[], b"").status, 404);
}

#[test]
fn a_page_can_be_neither_framed_nor_given_inline_script() {
    let head = Server::simulated(FAST).send("GET /", &[], b"").head;
    assert!(
        head.contains("default-src 'self';")
            && head.contains("frame-ancestors 'none'")
            && !head.contains("unsafe"),
        "{head}"
    );
}
