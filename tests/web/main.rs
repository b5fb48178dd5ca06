//! The real binary's pages, in real headless Chromium.

mod bee;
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
#[allow(dead_code, reason = "only the tests of `play --browser` look at requests")]
mod site;
#[path = "../support/skip.rs"]
mod skip;
#[path = "../support/tab.rs"]
mod tab;
#[path = "../support/wait.rs"]
mod wait;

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
    assert!(error == BrowserError::NotFound, "{problem}");
    skip::for_want_of(&problem);
    None
}
