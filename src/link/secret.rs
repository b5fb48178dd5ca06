//! The secret in a link.

use std::str::FromStr;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use ring::hmac;
use subtle::ConstantTimeEq;

use super::headers;

const TOKEN_BYTES: usize = 18;
const TOKEN_LENGTHS: std::ops::RangeInclusive<usize> = 16..=128;

/// A secret that is safe in a link and in a cookie as it stands.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    pub fn random() -> Result<Self, getrandom::Error> {
        let mut bytes = [0; TOKEN_BYTES];
        getrandom::fill(&mut bytes)?;
        Ok(Self(URL_SAFE_NO_PAD.encode(bytes)))
    }

    /// A lesser secret, which lasts as long as this one and does not give it away.
    pub fn derived(&self, purpose: &str) -> Self {
        let tag =
            hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, self.0.as_bytes()), purpose.as_bytes());
        Self(URL_SAFE_NO_PAD.encode(&tag.as_ref()[..TOKEN_BYTES]))
    }

    pub fn matches(&self, given: &str) -> bool {
        self.0.as_bytes().ct_eq(given.as_bytes()).into()
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl FromStr for Token {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_plain = text.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        (is_plain && TOKEN_LENGTHS.contains(&text.len())).then(|| Self(text.into())).ok_or_else(
            || {
                format!(
                    "a token is {} to {} letters, digits, - and _",
                    TOKEN_LENGTHS.start(),
                    TOKEN_LENGTHS.end()
                )
            },
        )
    }
}

/// Serves `routes` under `/SECRET/`, and nothing anywhere else.
pub fn behind_secret(secret: &Token, routes: Router) -> Router {
    let guard = middleware::from_fn_with_state(secret.clone(), admit);
    Router::new().fallback_service(routes).layer(guard)
}

async fn admit(State(secret): State<Token>, mut request: Request, next: Next) -> Response {
    let target = request.uri().path_and_query().map_or("", |target| target.as_str());
    let target = target.strip_prefix('/').unwrap_or_default();
    let (given, rest) = target.split_at(target.find(['/', '?']).unwrap_or(target.len()));
    let mut response = match (secret.matches(given), rest.parse()) {
        (true, Ok(inner)) if rest.starts_with('/') => {
            *request.uri_mut() = inner;
            next.run(request).await
        }
        // Without the slash, the page's relative addresses would lose the secret.
        (true, _) => Redirect::temporary(&format!("/{given}/")).into_response(),
        (false, _) => {
            let help = "This link is not in use. Open the one that plotle printed last.";
            (StatusCode::NOT_FOUND, help).into_response()
        }
    };
    headers::protect(&mut response, "no-referrer", "");
    response
}
