//! Accepts connections and speaks HTTP on each. `axum::serve` would too, but with no deadline and
//! no limit.

use std::io::ErrorKind;
use std::time::Duration;

use axum::Router;
use axum::body::HttpBody;
use axum::extract::ConnectInfo;
use axum::http::{Request, StatusCode};
use axum::response::Response;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;

use super::pool::{Connection, Pool, Standing};
use super::{Limits, uploads};

/// For each connection, which makes it the largest head of a request too.
const BUFFER_BYTES: usize = 64 << 10;
/// Long enough to answer whoever took the last descriptor.
const PAUSE_AFTER_FAULT: Duration = Duration::from_millis(10);

pub async fn keep(socket: TcpListener, router: Router, tls: Option<TlsAcceptor>, limits: Limits) {
    let Limits { connections, upload_bytes, patience } = limits;
    let (router, mut pool) = (uploads::bounded(router, upload_bytes, patience), Pool::default());
    loop {
        match socket.accept().await {
            Ok((stream, peer)) => {
                // Nagle's algorithm would hold a small reply back for up to 40 ms.
                stream.set_nodelay(true).ok();
                pool.shrink_to(connections.min(share_of_open_files()) - 1);
                let (connection, router, tls) =
                    (pool.add(stream, peer.ip()), router.clone(), tls.clone());
                tokio::spawn(async move {
                    tokio::select! {
                        () = connection.closed() => {}
                        () = greet(&connection, router, tls, patience) => {}
                    }
                });
                // A request that has arrived is heard before a crowd behind it can push it out.
                tokio::task::yield_now().await;
            }
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            // The rest of the program has used up the descriptors, or the system its memory.
            Err(error) => {
                tracing::debug!("cannot accept a connection: {error}");
                sleep(PAUSE_AFTER_FAULT).await;
                pool.evict();
            }
        }
    }
}

async fn greet(
    connection: &Connection,
    router: Router,
    tls: Option<TlsAcceptor>,
    patience: Duration,
) {
    let socket = connection.socket(patience);
    match tls {
        None => converse(socket, connection, router, patience).await,
        Some(tls) => {
            if let Ok(Ok(socket)) = timeout(patience, tls.accept(socket)).await {
                converse(socket, connection, router, patience).await;
            }
        }
    }
}

async fn converse(
    socket: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    connection: &Connection,
    router: Router,
    patience: Duration,
) {
    let router = TowerToHyperService::new(router);
    let service = service_fn(|mut request: Request<_>| {
        request.extensions_mut().insert(ConnectInfo(connection.peer()));
        let response = router.call(request);
        async {
            response.await.inspect(|response| connection.set_standing(standing_after(response)))
        }
    });
    let mut http = http1::Builder::new();
    // This clock starts when the last reply ends, so it closes an idle connection too.
    http.timer(TokioTimer::new()).header_read_timeout(patience).max_buf_size(BUFFER_BYTES);
    if let Err(error) = http.serve_connection(TokioIo::new(socket), service).with_upgrades().await {
        tracing::trace!("a connection ended: {error}");
    }
}

fn standing_after(response: &Response) -> Standing {
    match response.status() {
        StatusCode::SWITCHING_PROTOCOLS => Standing::Stream,
        status if !status.is_success() => Standing::Stranger,
        _ if response.body().size_hint().upper().is_none() => Standing::Stream,
        _ => Standing::Guest,
    }
}

/// A run has up to three servers, and must still open its port, its camera and its files.
#[cfg(unix)]
fn share_of_open_files() -> usize {
    use rustix::process::{Resource, getrlimit};
    const SERVERS: usize = 3;
    const OTHER_FILES: usize = 32;
    const FEWEST: usize = 8;

    let limit = getrlimit(Resource::Nofile).current.and_then(|it| usize::try_from(it).ok());
    (limit.unwrap_or(usize::MAX).saturating_sub(OTHER_FILES) / SERVERS).max(FEWEST)
}

#[cfg(not(unix))]
fn share_of_open_files() -> usize {
    usize::MAX
}
