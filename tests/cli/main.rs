//! The real binary, run as a user would run it.

#[cfg(unix)]
mod bench;
#[cfg(unix)]
mod calibrate;
mod calls;
#[cfg(unix)]
mod doctor;
mod optimize;
mod play;
mod read;
#[path = "../support/sandbox.rs"]
mod sandbox;
#[cfg(unix)]
mod serial;
mod solve;

use sandbox::{Run, Sandbox};

fn run(call: &str) -> Run {
    Sandbox::new().run(call)
}
