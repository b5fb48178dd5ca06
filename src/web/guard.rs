//! Keeps strangers and other sites' pages away from the machine.

use std::ops::ControlFlow;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{self, AsHeaderName};
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use serde::Serialize;

use super::problem::{Problem, Refusal};
use super::{Access, pages};
use crate::link::{Token, headers};

const COOKIE_SECONDS: u32 = 365 * 24 * 60 * 60;
/// None of these moves the plotter, or shows its camera or its games.
const HELPERS_PATHS: [&str; 5] =
    ["/helper", "/api/words", "/api/suggest", "/api/read", "/api/sharing"];

pub async fn guard(
    State(access): State<Arc<Access>>,
    mut request: Request,
    next: Next,
) -> Response {
    let host = own_host(&access, &request);
    let sockets = socket_sources(host.as_ref().ok());
    let mut response = match host.and_then(|host| check_origin(&host, &request)) {
        Err(refusal) => refusal.into_response(),
        Ok(()) => match admit(&access, &request) {
            ControlFlow::Break(response) => response,
            ControlFlow::Continue(sharing) => {
                request.extensions_mut().insert(sharing);
                next.run(request).await
            }
        },
    };
    // With no-referrer, a browser would send a null Origin from our own pages.
    headers::protect(&mut response, "same-origin", &sockets);
    response
}

fn text_of(request: &Request, name: impl AsHeaderName) -> Option<&str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}

fn own_host(access: &Access, request: &Request) -> Result<Authority, Refusal> {
    let host = text_of(request, header::HOST).filter(|host| !host.contains('@'));
    let host = host.and_then(|host| host.parse::<Authority>().ok());
    host.filter(|host| access.answers_to(host.host())).ok_or_else(|| {
        let help = "use the link that plotle serve printed, or start it with --allow-host NAME";
        Problem::new("this server does not answer to that name", help)
            .with_status(StatusCode::FORBIDDEN)
    })
}

/// A browser names the origin of every POST and WebSocket. A program that names none is no page.
fn check_origin(host: &Authority, request: &Request) -> Result<(), Refusal> {
    let is_own = |origin: &str| {
        let rest = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
        rest.is_some_and(|rest| rest.eq_ignore_ascii_case(host.as_str()))
    };
    let is_foreign = text_of(request, header::ORIGIN).is_some_and(|origin| !is_own(origin));
    // Another site may link to a page, and no more.
    let is_sent_by_other =
        matches!(text_of(request, "sec-fetch-site"), Some("cross-site" | "same-site"));
    if is_foreign || (is_sent_by_other && !pages::is_page(request.uri().path())) {
        let problem =
            Problem::new("another site's page may not use this server", "open plotle's own pages");
        return Err(problem.with_status(StatusCode::FORBIDDEN));
    }
    Ok(())
}

/// What the helper's page needs to know in order to be passed on.
#[derive(Clone, Serialize)]
pub struct Sharing {
    /// It opens the helper and nothing else. There is none where no token is needed.
    key: Option<String>,
    /// Whether this is all that the request bore.
    is_guest: bool,
}

/// A secret, and where a request may bear it.
struct Pass {
    secret: Token,
    /// In a link's query.
    field: &'static str,
    cookie: String,
}

impl Pass {
    fn is_borne_by(&self, request: &Request) -> bool {
        let bearer =
            text_of(request, header::AUTHORIZATION).and_then(|value| value.split_once(' '));
        let bearer = bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        // Another program's cookie on this host need not be ASCII.
        let jar = request
            .headers()
            .get(header::COOKIE)
            .map(|jar| String::from_utf8_lossy(jar.as_bytes()));
        let cookies = jar
            .iter()
            .flat_map(|jar| jar.split(';'))
            .filter_map(|cookie| cookie.trim().split_once('='));
        let mut offers = bearer.into_iter().chain(cookies.filter(|cookie| cookie.0 == self.cookie));
        offers.any(|(_, given)| self.secret.matches(given))
    }

    /// Moves the secret from a link to a cookie, and so keeps it out of the address bar.
    fn take_from_link(&self, request: &Request) -> Option<Response> {
        let path = request.uri().path();
        let fields = request.uri().query().unwrap_or_default().split('&');
        let (in_link, others): (Vec<_>, Vec<_>) =
            fields.partition(|field| field.starts_with(self.field));
        if !pages::is_page(path)
            || !in_link.iter().any(|it| self.secret.matches(&it[self.field.len()..]))
        {
            return None;
        }
        let cookie = format!(
            "{}={}; Path=/; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax",
            self.cookie,
            self.secret.reveal()
        );
        let place =
            if others.is_empty() { path.into() } else { format!("{path}?{}", others.join("&")) };
        Some(([(header::SET_COOKIE, cookie)], Redirect::to(&place)).into_response())
    }
}

/// Lets the request on to its route, or breaks off with the response in place of that.
fn admit(access: &Access, request: &Request) -> ControlFlow<Response, Sharing> {
    let Some(token) = &access.token else {
        return ControlFlow::Continue(Sharing { key: None, is_guest: false });
    };
    let (path, cookie) = (request.uri().path(), access.cookie_name());
    let guest =
        Pass { secret: token.derived("helper"), field: "key=", cookie: format!("{cookie}-helper") };
    let owner = Pass { secret: token.clone(), field: "token=", cookie };
    let passes = [Some(&owner), is_for_guests(path).then_some(&guest)];
    if let Some(redirect) = passes.iter().flatten().find_map(|pass| pass.take_from_link(request)) {
        return ControlFlow::Break(redirect);
    } else if passes.iter().flatten().any(|pass| pass.is_borne_by(request)) {
        let (key, is_guest) = (Some(guest.secret.reveal().into()), !owner.is_borne_by(request));
        return ControlFlow::Continue(Sharing { key, is_guest });
    }
    let challenge = [(header::WWW_AUTHENTICATE, "Bearer")];
    ControlFlow::Break(if pages::is_page(path) {
        (StatusCode::UNAUTHORIZED, challenge, pages::locked(path)).into_response()
    } else {
        let help = "open the link that plotle serve printed when it started, or scan its QR code";
        let problem = Problem::new("this server needs its token", help);
        (challenge, problem.with_status(StatusCode::UNAUTHORIZED)).into_response()
    })
}

fn is_for_guests(path: &str) -> bool {
    HELPERS_PATHS.contains(&path) || path.starts_with("/static/")
}

/// Older Safari does not count a WebSocket as 'self'.
fn socket_sources(host: Option<&Authority>) -> String {
    let sources = host.map(|host| format!(" ws://{host} wss://{host}"));
    sources.filter(|sources| !sources.contains('[')).unwrap_or_default()
}
