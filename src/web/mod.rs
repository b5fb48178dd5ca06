//! The web console and the helper page.
//!
//! A request passes the `guard` to its `routes`. Those that touch the plotter go to the `runner`,
//! which runs one of the `jobs` at a time on a thread of its own. A job works on a `site`, real or
//! simulated, meets the user at its `context`, and tells every page through the `status`.

mod access;
mod catalogue;
mod context;
mod guard;
mod jobs;
mod monitor;
mod pages;
mod problem;
mod routes;
mod runner;
pub mod site;
mod solution;
mod status;
mod vocabulary;
mod wording;

use std::sync::Arc;
use std::thread;
use std::time::Duration;

pub use access::Access;
pub use problem::Problem;
use runner::JobRunner;
use site::Site;
pub use vocabulary::Vocabulary;

use crate::link::{LinkError, Listener};
use crate::{Stop, StopReason};

const STOP_POLL: Duration = Duration::from_millis(20);

/// Serves until `stop`, and returns once any job has parked the plotter.
pub fn serve(
    listener: Listener,
    access: Access,
    site: Arc<dyn Site>,
    vocabulary: Vocabulary,
    stop: &Stop,
) -> Result<StopReason, LinkError> {
    let runner = Arc::new(JobRunner::new(site, vocabulary));
    let _server = listener.serve(routes::app(runner.clone(), access))?;
    let reason = loop {
        match stop.reason() {
            Some(reason) => break reason,
            None => thread::sleep(STOP_POLL),
        }
    };
    runner.close(reason);
    Ok(reason)
}

#[cfg(test)]
mod tests;
