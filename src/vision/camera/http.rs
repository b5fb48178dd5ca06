//! A snapshot or an MJPEG stream over HTTP, as phone camera apps serve them.

use std::time::Instant;

use ureq::Agent;

use super::address::Address;
use super::feed::{MAX_FRAME_BYTES, STALL, Sink, Source};
use super::{CameraError, mjpeg};

pub fn source(address: Address) -> Source {
    let agent: Agent = Agent::config_builder()
        // A camera is on the local network, where a proxy cannot reach it.
        .proxy(None)
        .timeout_resolve(Some(STALL))
        .timeout_connect(Some(STALL))
        .timeout_recv_response(Some(2 * STALL))
        .timeout_per_read(Some(STALL))
        .timeout_per_write(Some(STALL))
        .build()
        .into();
    Box::new(move |sink| {
        fetch(&agent, &address, sink).map_err(|error| match error {
            ureq::Error::StatusCode(status) => {
                CameraError::Rejected { address: address.to_string(), status }
            }
            ureq::Error::BodyExceedsLimit(_) => CameraError::TooLarge,
            ureq::Error::Io(error) => address.gives_no_pictures(error),
            error => address.gives_no_pictures(error),
        })
    })
}

fn fetch(agent: &Agent, address: &Address, sink: &Sink) -> Result<(), ureq::Error> {
    let asked = Instant::now();
    let mut request = agent.get(address.without_credentials()).header("Cache-Control", "no-cache");
    if let Some(credentials) = address.authorisation() {
        request = request.header("Authorization", credentials);
    }
    let mut body = request.call()?.into_body();
    let kind = body.mime_type().unwrap_or_default().to_lowercase();
    if kind.starts_with("multipart/") || kind.starts_with("video/") {
        mjpeg::relay(body.into_reader(), sink)?;
    } else if kind.starts_with("text/html") {
        return Err(std::io::Error::other("that address is a web page").into());
    } else {
        sink.deliver(body.with_config().limit(MAX_FRAME_BYTES as u64).read_to_vec()?, asked);
    }
    Ok(())
}
