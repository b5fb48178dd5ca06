//! The exhibit's three pages. Each has a secret and a server of its own, so that no link leads to
//! another, and no crowd of phones can keep the tablet from being heard.

use std::net::{IpAddr, SocketAddr};
use std::time::Instant;

use axum::extract::{ConnectInfo, DefaultBodyLimit, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;
use serde_json::Value;

use super::Fair;
use super::floor::{Floor, Refusal, Visitor};
use crate::Stop;
use crate::link::{LinkError, Listener, Server, TabletLink, Token, behind_secret, pages};

const MAX_BODY_BYTES: usize = 256;

pub struct Links {
    pub tablet: TabletLink,
    /// Of the full-screen view, which only shows.
    pub view: String,
    pub visitors: String,
    _servers: [Server; 2],
}

impl Links {
    /// It takes the port of `address` and the next two that are free.
    pub fn open(address: SocketAddr, fair: &Fair, stop: &Stop) -> Result<Self, LinkError> {
        let serve = |routes: Router<Fair>| {
            let secret = Token::random()?;
            let routes = behind_secret(&secret, routes.with_state(fair.clone()));
            let server = Listener::bind_from(address)?.serve(routes)?;
            Ok::<_, LinkError>((server.link(&secret), server))
        };
        let game = showing("fair-tablet.html", Floor::for_tablet).with_state(fair.clone());
        let tablet = TabletLink::serving(game, address, stop)?;
        let (visitors, first) = serve(visitors_routes())?;
        let (view, second) = serve(view_routes(&visitors))?;
        Ok(Self { tablet, view, visitors, _servers: [first, second] })
    }
}

fn showing(page: &'static str, state: fn(&Floor, Instant) -> Value) -> Router<Fair> {
    let state = async move |State(fair): State<Fair>| Json(state(&fair.lock(), Instant::now()));
    pages::routes(page).route("/state", get(state))
}

fn view_routes(invitation: &str) -> Router<Fair> {
    let code = QrCode::new(invitation).expect("a link is far shorter than a QR code's limit");
    let code = ([(header::CONTENT_TYPE, "image/svg+xml")], code.render::<svg::Color>().build());
    showing("fair-view.html", Floor::for_view).route("/code.svg", get(code))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Caller {
    visitor: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WordFrom {
    visitor: u64,
    word: String,
}

type Visit = (State<Fair>, ConnectInfo<IpAddr>);

fn visitors_routes() -> Router<Fair> {
    let state =
        async |visit: Visit, Query(Caller { visitor })| answer(visit, visitor, |_, _| Ok(()));
    let give = async |visit: Visit, Json(WordFrom { visitor, word })| {
        answer(visit, visitor, |floor, visitor| floor.give(visitor, &word))
    };
    let join = async |visit: Visit, Json(Caller { visitor })| answer(visit, visitor, Floor::join);
    let guess = async |visit: Visit, Json(WordFrom { visitor, word })| {
        answer(visit, visitor, |floor, visitor| floor.guess(visitor, &word))
    };
    pages::routes("fair-phone.html")
        .route("/state", get(state))
        .route("/word", post(give))
        .route("/race", post(join))
        .route("/guess", post(guess))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
}

/// Does what a visitor asks, and gives the state that it leaves.
fn answer(
    (State(fair), ConnectInfo(address)): Visit,
    number: u64,
    request: impl FnOnce(&mut Floor, Visitor) -> Result<(), Refusal>,
) -> Result<Json<Value>, Refusal> {
    let (mut floor, visitor) = (fair.lock(), Visitor { number, address });
    request(&mut floor, visitor)?;
    Ok(Json(floor.for_visitor(visitor, Instant::now())))
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self {
            Self::NotAWord => StatusCode::UNPROCESSABLE_ENTITY,
            Self::HasAWord | Self::OutOfTurn => StatusCode::CONFLICT,
            Self::QueueFull | Self::RaceFull => StatusCode::TOO_MANY_REQUESTS,
        };
        (status, self.to_string()).into_response()
    }
}
