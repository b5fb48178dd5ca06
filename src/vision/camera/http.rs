//! A snapshot or an MJPEG stream over HTTP or HTTPS, as cameras and phone apps serve them.

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use ureq::Agent;
use ureq::ResponseExt;
use ureq::http::{Response, Uri};

use super::address::Address;
use super::auth::Authenticator;
use super::body::{self, Body};
use super::feed::{MAX_FRAME_BYTES, STALL, Sink, Source};
use super::{CameraError, ffmpeg};
use crate::support::net;

/// An ESP32 takes a picture as it hands the last one over, into each of its one or two buffers. So
/// a snapshot may be as old as the request before, or the one before that.
const BUFFERS: usize = 2;
/// A camera that is slower than this is given one request to catch up, unless it is an ESP32.
const QUICK: Duration = Duration::from_millis(250);
/// One to be challenged, one with a nonce that may have gone stale meanwhile, and the last.
const MOST_REQUESTS: usize = 3;

struct HttpCamera {
    address: Address,
    agent: Agent,
    authenticator: Authenticator,
    /// Where the password was asked for, if not at the address. It is sent nowhere else.
    challenger: Option<Uri>,
    /// When the last requests for a snapshot began, the newest first.
    recent: VecDeque<Instant>,
}

pub fn source(address: Address) -> Source {
    let agent = Agent::config_builder()
        // A camera is on the local network, where a proxy cannot reach it.
        .proxy(None)
        .tls_config(net::tls().disable_verification(address.has_option("insecure")).build())
        .http_status_as_error(false)
        .timeout_resolve(Some(STALL))
        .timeout_connect(Some(STALL))
        .timeout_recv_response(Some(2 * STALL))
        .timeout_per_read(Some(STALL))
        .timeout_per_write(Some(STALL))
        .build()
        .into();
    let authenticator = Authenticator::new(&address);
    let mut camera =
        HttpCamera { address, agent, authenticator, challenger: None, recent: VecDeque::new() };
    Box::new(move |sink| {
        let Err(error) = camera.fetch(sink) else { return Ok(()) };
        let address = &camera.address;
        match (tls_fault(&error), &error) {
            (Some(rustls::Error::InvalidCertificate(_)), _) => {
                Err(CameraError::Untrusted(address.to_string()))
            }
            // Old cameras have only ciphers that rustls has dropped.
            (Some(_), _) if address.has_option("insecure") => ffmpeg::relay_url(address, sink),
            (_, ureq::Error::Other(other)) if other.is::<NeedsFfmpeg>() => {
                ffmpeg::relay_url(address, sink)
            }
            (_, &ureq::Error::StatusCode(status)) => {
                Err(CameraError::Rejected { address: address.to_string(), status })
            }
            (_, ureq::Error::BodyExceedsLimit(_)) => Err(CameraError::TooLarge),
            (_, ureq::Error::Io(error)) => Err(address.gives_no_pictures(error)),
            (_, error) => Err(address.gives_no_pictures(error)),
        }
    })
}

#[derive(Debug, thiserror::Error)]
#[error("it sends video")]
struct NeedsFfmpeg;

impl HttpCamera {
    /// Relays a stream, or else takes snapshots until one cannot be old.
    fn fetch(&mut self, sink: &Sink) -> Result<(), ureq::Error> {
        loop {
            let asked = Instant::now();
            let reply = self.request()?;
            let is_esp32 = reply.headers().contains_key("x-timestamp");
            let Some(picture) = read(reply.into_body(), sink)? else { return Ok(()) };
            let depth = if is_esp32 || asked.elapsed() < QUICK { BUFFERS } else { 1 };
            let fresh_since = sink.fresh_since();
            let is_fresh = |recent: &VecDeque<Instant>| {
                fresh_since.is_none_or(|since| recent.get(depth - 1).is_some_and(|&it| it >= since))
            };
            let was_fresh = is_fresh(&self.recent);
            self.recent.push_front(asked);
            self.recent.truncate(BUFFERS);
            if was_fresh {
                sink.deliver(picture, asked);
                return Ok(());
            } else if !sink.is_open() || (is_fresh(&self.recent) && !sink.is_wanted()) {
                return Ok(());
            }
        }
    }

    fn request(&mut self) -> Result<Response<ureq::Body>, ureq::Error> {
        let url = self.address.without_credentials();
        let mut uri = self
            .challenger
            .clone()
            .map_or_else(|| url.parse(), Ok)
            .map_err(ureq::http::Error::from)?;
        for count in 1..=MOST_REQUESTS {
            let mut request = self.agent.get(&uri).header("Cache-Control", "no-cache");
            let target = uri.path_and_query().map_or("/", |target| target.as_str());
            if let Some(credentials) = self.authenticator.header(target) {
                request = request.header("Authorization", credentials);
            }
            let reply = request.call()?;
            match reply.status().as_u16() {
                ..=399 => return Ok(reply),
                401 if may_have_password(&uri, reply.get_uri()) => {}
                status => return Err(ureq::Error::StatusCode(status)),
            }
            // A redirect drops the password, so it is sent straight to where that led.
            let was_redirected = *reply.get_uri() != uri;
            uri = self.challenger.insert(reply.get_uri().clone()).clone();
            if !self.authenticator.learn(reply.headers(), count == 1) && !was_redirected {
                break;
            }
        }
        Err(ureq::Error::StatusCode(401))
    }
}

/// Gives a snapshot, or none once a stream is no longer wanted.
fn read(body: ureq::Body, sink: &Sink) -> Result<Option<Vec<u8>>, ureq::Error> {
    let kind = body.mime_type().unwrap_or_default().to_lowercase();
    let is_bounded = !kind.starts_with("multipart/")
        && body.content_length().is_some_and(|length| length <= MAX_FRAME_BYTES as u64);
    match body::read(body.into_reader(), is_bounded, sink)? {
        Body::Snapshot(bytes) if kind == "text/html" && image::guess_format(&bytes).is_err() => {
            Err(io::Error::other("that address is a web page").into())
        }
        Body::Snapshot(bytes) => Ok(Some(bytes)),
        Body::Relayed => Ok(None),
        Body::Video => Err(ureq::Error::Other(NeedsFfmpeg.into())),
        Body::TooLarge => Err(ureq::Error::BodyExceedsLimit(MAX_FRAME_BYTES as u64)),
    }
}

/// A password goes only to the server that it was given for, or to that host's HTTPS.
fn may_have_password(given: &Uri, asking: &Uri) -> bool {
    let is_upgrade = given.scheme_str() == Some("http") && asking.scheme_str() == Some("https");
    (given.scheme(), given.authority()) == (asking.scheme(), asking.authority())
        || (is_upgrade && given.host() == asking.host())
}

fn tls_fault(error: &ureq::Error) -> Option<&rustls::Error> {
    match error {
        ureq::Error::Rustls(fault) => Some(fault),
        ureq::Error::Io(error) => error.get_ref()?.downcast_ref(),
        _ => None,
    }
}
