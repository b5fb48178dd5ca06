//! Posts JSON to an address of the user's. That often holds a secret, so messages name only its host.

use std::str::FromStr;
use std::time::Duration;

use miette::Diagnostic;
use thiserror::Error;
use ureq::http::Uri;

use crate::support::net;

const PATIENCE: Duration = Duration::from_secs(10);

pub struct Webhook(String);

#[derive(Debug, Error, Diagnostic)]
#[error("the result was not posted to {host}: {reason}")]
#[diagnostic(help(
    "check that the address of --notify is the final one, and takes a POST of JSON"
))]
pub struct WebhookError {
    host: String,
    reason: String,
}

impl FromStr for Webhook {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_http = |uri: Uri| matches!(uri.scheme_str(), Some("http" | "https"));
        (text.trim().parse().is_ok_and(is_http))
            .then(|| Self(text.trim().into()))
            .ok_or("give it whole, such as https://example.org/hook")
    }
}

impl Webhook {
    pub fn post(&self, json: &str) -> Result<(), WebhookError> {
        let failed = |reason| WebhookError { host: net::host_of(&self.0).into(), reason };
        // A redirect would turn it into a GET with no body, which would then seem to succeed.
        let request = net::agent(&self.0, PATIENCE).post(&self.0).config().max_redirects(0);
        let request = request.timeout_global(Some(PATIENCE)).build();
        match request.content_type("application/json").send(json) {
            Ok(reply) if reply.status().is_success() => Ok(()),
            Ok(reply) => {
                Err(failed(format!("it answered with status {}", reply.status().as_u16())))
            }
            Err(error) => Err(failed(error.to_string())),
        }
    }
}
