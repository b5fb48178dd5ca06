//! The real binary, run as a user would run it.

mod bee;
#[cfg(unix)]
mod bench;
#[cfg(unix)]
mod calibrate;
mod calls;
#[cfg(unix)]
mod console;
mod daily;
#[cfg(unix)]
mod doctor;
mod fetching;
mod formats;
mod letterboxed;
mod mail;
mod manual;
mod optimize;
mod play;
mod read;
mod records;
#[cfg(unix)]
mod remembering;
#[path = "../support/sandbox.rs"]
mod sandbox;
#[cfg(unix)]
mod saving;
#[cfg(unix)]
mod serial;
mod setup;
#[path = "../support/site.rs"]
#[allow(dead_code, reason = "it is shared with the tests of web pages")]
mod site;
#[path = "../support/skip.rs"]
mod skip;
mod solve;
mod strands;

use sandbox::{Run, Sandbox};

fn run(call: &str) -> Run {
    Sandbox::new().run(call)
}
