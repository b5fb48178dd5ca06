//! Waiting for things that take as long as a busy computer makes them.

use std::thread;
use std::time::{Duration, Instant};

/// Only a test that fails waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// The first thing that `look` finds, unless patience runs out.
pub fn poll<T>(mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + PATIENCE;
    while Instant::now() < deadline {
        if let Some(found) = look() {
            return Some(found);
        }
        thread::sleep(Duration::from_millis(20));
    }
    None
}
