//! A server on a thread of its own, which has room for a newcomer whatever its other clients do.
//!
//! The `door` lets each connection in, and the `pool` closes another to make room. `uploads` bounds
//! the bodies that are in memory, and `patience` how long a client may keep the server waiting.

mod door;
mod patience;
mod pool;
#[cfg(test)]
mod tests;
mod uploads;

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, UdpSocket};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use axum::Router;
use rustls::ServerConfig;
use tokio::sync::oneshot;

use super::{LinkError, Token};

/// How many ports [`Listener::bind_from`] tries.
const NEARBY_PORTS: u16 = 10;

/// Routes do their slow work on these, each of which has a stack and a heap of its own.
const WORKER_THREADS: usize = 32;

/// What all of a server's clients together may take.
#[derive(Clone, Copy)]
struct Limits {
    connections: usize,
    upload_bytes: usize,
    /// For a handshake, for the next request's head, and for any progress with a body or a reply.
    patience: Duration,
}

const LIMITS: Limits =
    Limits { connections: 256, upload_bytes: 48 << 20, patience: Duration::from_secs(20) };

/// A port that is taken, and not served yet.
pub struct Listener {
    socket: TcpListener,
    address: SocketAddr,
}

/// Serves until it is dropped, which closes its port and every connection.
pub struct Server {
    address: SocketAddr,
    scheme: &'static str,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Listener {
    /// Port 0 is any free one.
    pub fn bind(address: SocketAddr) -> Result<Self, LinkError> {
        TcpListener::bind(address)
            .and_then(|socket| Ok(Self { address: socket.local_addr()?, socket }))
            .map_err(|cause| LinkError::Listen { address, cause })
    }

    /// As [`Self::bind`], but if the port is in use it takes the next that is free.
    pub fn bind_from(address: SocketAddr) -> Result<Self, LinkError> {
        Self::bind(address).or_else(|error| match &error {
            LinkError::Listen { cause, .. } if cause.kind() == ErrorKind::AddrInUse => {
                let ports = (1..NEARBY_PORTS).filter_map(|step| address.port().checked_add(step));
                let mut tries = ports.map(|port| Self::bind((address.ip(), port).into()));
                tries.find_map(Result::ok).ok_or(error)
            }
            _ => Err(error),
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn serve(self, router: Router) -> Result<Server, LinkError> {
        Ok(self.start(router, None, LIMITS)?)
    }

    pub fn serve_tls(self, router: Router, tls: Arc<ServerConfig>) -> Result<Server, LinkError> {
        Ok(self.start(router, Some(tls), LIMITS)?)
    }

    fn start(
        self,
        router: Router,
        tls: Option<Arc<ServerConfig>>,
        limits: Limits,
    ) -> io::Result<Server> {
        let scheme = if tls.is_some() { "https" } else { "http" };
        let runtime = tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(WORKER_THREADS)
            .enable_all()
            .build()?;
        let entered = runtime.enter();
        self.socket.set_nonblocking(true)?;
        let socket = tokio::net::TcpListener::from_std(self.socket)?;
        tokio::spawn(door::keep(socket, router, tls.map(Into::into), limits));
        drop(entered);
        let (closer, closed) = oneshot::channel();
        let thread = thread::Builder::new().name("server".into()).spawn(move || {
            runtime.block_on(closed).ok();
            runtime.shutdown_background();
        })?;
        Ok(Server { address: self.address, scheme, running: Some((closer, thread)) })
    }
}

impl Server {
    /// The address for another device's browser, with no slash at its end.
    pub fn base_url(&self) -> String {
        format!("{}://{}", self.scheme, reachable(self.address))
    }

    /// The link to routes that stand behind `secret`.
    pub fn link(&self, secret: &Token) -> String {
        format!("{}/{}/", self.base_url(), secret.reveal())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((closer, thread)) = self.running.take() {
            drop(closer);
            thread.join().ok();
        }
    }
}

/// Where others find a server that listens on `address`, which may stand for every address.
pub fn reachable(address: SocketAddr) -> SocketAddr {
    match address.ip().is_unspecified() {
        true => (outward_ip().unwrap_or(Ipv4Addr::LOCALHOST.into()), address.port()).into(),
        false => address,
    }
}

/// This machine's address on its default route. Connecting a UDP socket sends nothing.
fn outward_ip() -> Option<IpAddr> {
    const RESERVED_FOR_EXAMPLES: (Ipv4Addr, u16) = (Ipv4Addr::new(192, 0, 2, 1), 9);
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect(RESERVED_FOR_EXAMPLES).ok()?;
    Some(socket.local_addr().ok()?.ip())
}
