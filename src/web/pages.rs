//! The files of `pages/`, which are part of the binary.

use axum::extract::Path;
use axum::http::header;
use axum::response::{Html, IntoResponse};
use axum::routing::{Router, get};

use crate::link::pages::{SCRIPT, file};
use crate::words::offensive;

include!(concat!(env!("OUT_DIR"), "/pages.rs"));

const PAGES: [(&str, &str); 2] = [("/", "console.html"), ("/helper", "helper.html")];

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let files = Router::new()
        .route("/static/offensive.js", get(async || offensive_words()))
        .route("/static/catalogue.js", get(async || games()))
        .route("/static/{name}", get(async |Path(name): Path<String>| file(FILES, &name)));
    PAGES.into_iter().fold(files, |router, (path, name)| {
        router.route(path, get(async move || file(FILES, name)))
    })
}

pub fn is_page(path: &str) -> bool {
    PAGES.iter().any(|page| page.0 == path)
}

/// What a browser without the token sees. It can load no other file.
pub fn locked(path: &str) -> Html<String> {
    let (heading, for_guests) = match path {
        "/helper" => (
            "This link lacks the helper’s key",
            "<p>If it was sent to you, ask for the one that the helper’s <b>Copy link</b> button makes. \
             An address from the browser’s bar has no key, and an older link’s may have changed.",
        ),
        _ => ("This console needs its token", ""),
    };
    Html(format!(
        "<!doctype html><html lang=en><meta charset=utf-8><meta name=color-scheme content='light dark'>\
         <meta name=viewport content='width=device-width'><link rel=icon href='data:,'>\
         <title>plotle</title><h1>{heading}</h1>{for_guests}\
         <p>If the server is yours, open the link that <code>plotle serve</code> printed when it \
         started, or scan its QR code. \
         The token changes at each start, unless <code>PLOTLE_TOKEN</code> is set.",
    ))
}

fn games() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, SCRIPT)], super::catalogue::script())
}

/// The API spells every word out, so the pages do their own masking.
fn offensive_words() -> impl IntoResponse {
    let words = serde_json::Value::from_iter(offensive::all());
    ([(header::CONTENT_TYPE, SCRIPT)], format!("export const OFFENSIVE = new Set({words});\n"))
}
