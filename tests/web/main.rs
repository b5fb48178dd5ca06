//! The real binary's pages, in real headless Chromium.

mod calibrate;
#[path = "../../src/browser/chromium/mod.rs"]
#[allow(dead_code, reason = "these tests do not press every key")]
mod chromium;
mod driver;
mod guards;
mod helper;
#[cfg(feature = "browser")]
mod page;
mod play;
#[path = "../support/sandbox.rs"]
#[allow(dead_code, reason = "it is shared with the tests of the command line")]
mod sandbox;
#[path = "../support/server.rs"]
mod server;
#[path = "../support/site.rs"]
mod site;
#[path = "../support/tab.rs"]
mod tab;
#[path = "../support/wait.rs"]
mod wait;

use std::io::Write;
use std::{env, io, thread};

use chromium::{Browser, BrowserError, Launch};
use miette::Diagnostic;

/// A speed at which the simulator waits for nothing but the processor.
const FLAT_OUT: f64 = 100.0;

/// A browser of the test's own. With none, the test has been reported as skipped and should return.
fn browser() -> Option<Browser> {
    launch().map(|launch| Browser::launch(&launch).unwrap())
}

fn launch() -> Option<Launch> {
    let error = match chromium::find() {
        Ok(program) => return Some(Launch::hidden(program)),
        Err(error) => error,
    };
    let problem = format!("{error}: {}", error.help().unwrap());
    let is_required = env::var_os("CI").is_some()
        || env::var_os("PLOTLE_REQUIRE_BROWSER").is_some_and(|value| value == "1");
    assert!(error == BrowserError::NotFound && !is_required, "{problem}");
    let notice = format!("SKIPPED {}: {problem}\n", thread::current().name().unwrap_or("a test"));
    // The harness would swallow `eprintln!`, and show a test that passed.
    io::stderr().write_all(notice.as_bytes()).unwrap();
    None
}
