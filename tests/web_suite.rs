//! The real binary's pages, in real headless Chromium.

mod support {
    #[cfg(target_os = "linux")]
    pub mod crowd;
    pub mod exhibit;
    #[allow(dead_code, reason = "it is shared with the tests of the command line")]
    pub mod sandbox;
    pub mod server;
    pub mod site;
    pub mod skip;
    pub mod tab;
    pub mod wait;
}

mod web {
    mod bee;
    mod calibrate;
    mod cells;
    mod colours;
    mod driver;
    mod exhibit;
    mod guards;
    mod helper;
    mod mail;
    mod page;
    #[cfg(unix)]
    mod phone;
    mod play;
    mod reports;
    #[cfg(unix)]
    mod tablet;
}

use miette::Diagnostic;
use plotle::chromium::{self, Browser, BrowserError, Launch};
use support::{exhibit, sandbox, server, site, skip, tab, wait};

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
