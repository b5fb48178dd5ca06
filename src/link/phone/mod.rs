//! A phone's browser as the camera.
//!
//! The page asks the `routes` for work, and the `exchange` gives it a ticket whenever a frame is
//! wanted. While it is being aimed it also sends previews, which get `advice` and show whether it
//! has come to rest (`settling`). The link's secret and certificate are its `identity`.

mod advice;
mod exchange;
mod identity;
mod routes;
mod settling;
mod source;

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use exchange::Exchange;
use identity::Identity;

use super::{LinkError, Listener, behind_secret, reachable};
use settling::Settling;

use crate::Stop;
use crate::support::files;
use crate::vision::camera::{CameraError, LiveCamera};

/// What `--camera` calls it.
pub const NAME: &str = "phone";
/// A run that nobody attends must end some time.
const LONGEST_WAIT: Duration = Duration::from_secs(300);
const STOP_POLL: Duration = Duration::from_millis(20);

#[derive(Clone)]
pub struct Phone {
    link: String,
    exchange: Arc<Exchange>,
}

/// Where the user's link is kept, if there is a home folder.
pub fn identity_path() -> Option<PathBuf> {
    Some(files::state_folder()?.join("phone.json"))
}

impl Phone {
    /// Serves the page for as long as the camera lasts. With the same `address` and the same file
    /// to be `kept` in, the link is that of the last run.
    pub fn serve(
        address: SocketAddr,
        kept: Option<&Path>,
        stop: &Stop,
    ) -> Result<(Self, LiveCamera), LinkError> {
        let listener = Listener::bind(address)?;
        let ip = reachable(listener.address()).ip();
        let (secret, tls) = Identity::credentials(kept, ip, jiff::Timestamp::now())?;
        let exchange = Arc::new(Exchange::default());
        let routes = behind_secret(&secret, routes::routes(exchange.clone()));
        let server = listener.serve_tls(routes, tls)?;
        let phone = Self { link: server.link(&secret), exchange: exchange.clone() };
        Ok((phone, LiveCamera::from_source(NAME, source::source(exchange, server), stop)))
    }

    pub fn link(&self) -> &str {
        &self.link
    }

    /// Returns once a phone has joined, and is no longer in somebody's hand.
    pub fn wait_until_aimed(&self, stop: &Stop) -> Result<(), CameraError> {
        self.wait_until(Settling::is_settled, stop)
    }

    /// The same, though it may see nothing, since the tablet has yet to be woken.
    pub fn wait_until_aimed_or_dark(&self, stop: &Stop) -> Result<(), CameraError> {
        self.wait_until(Settling::is_settled_or_dark, stop)
    }

    fn wait_until(&self, test: fn(&Settling) -> bool, stop: &Stop) -> Result<(), CameraError> {
        let began = Instant::now();
        self.exchange.set_aiming(true);
        let ending = loop {
            match stop.reason() {
                Some(reason) => break Err(CameraError::Stopped(reason)),
                None if self.exchange.is_ready_by(test) => break Ok(()),
                None if began.elapsed() > LONGEST_WAIT => break Err(CameraError::NoPhone),
                None => thread::sleep(STOP_POLL),
            }
        };
        self.exchange.set_aiming(false);
        ending
    }
}

#[cfg(test)]
mod tests;
