//! Routes that show the robot and its past. What is live goes by WebSocket, because a browser keeps
//! only six HTTP connections to a server: six tabs with a stream each would leave none for Stop.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use tokio::time::timeout;

use super::{Answer, blocking};
use crate::games::wordle;
use crate::plotter::profile::Profile;
use crate::session::records::{Record, Records};
use crate::session::statistics::Tally;
use crate::web::Problem;
use crate::web::jobs::game;
use crate::web::monitor::Monitor;
use crate::web::runner::JobRunner;

const GAMES_SHOWN: usize = 20;
const MAX_MESSAGE_BYTES: usize = 1 << 10;
/// The status is sent this often in any case, so that each end finds out when the other has gone.
const HEARTBEAT: Duration = Duration::from_secs(5);
/// A page that takes no message for this long is dropped.
const PATIENCE: Duration = Duration::from_secs(30);

pub fn routes(runner: &Arc<JobRunner>) -> Router {
    let (frames, lexicon) = (runner.site.frame_source(), runner.vocabulary.today());
    let monitor = Monitor::start(frames, lexicon, runner.status.clone());
    Router::new()
        .route("/status", get(status))
        .route("/live", get(live))
        .route("/camera", get(camera).with_state(monitor))
        .route("/games", get(games))
        .route("/models", get(models))
        .with_state(runner.clone())
}

async fn refresh(runner: Arc<JobRunner>) -> Answer<Arc<JobRunner>> {
    blocking(move || {
        runner.refresh();
        Ok(runner)
    })
    .await
}

async fn status(State(runner): State<Arc<JobRunner>>) -> Answer<impl IntoResponse> {
    Ok(([(header::CONTENT_TYPE, "application/json")], refresh(runner).await?.status.to_json()))
}

async fn live(State(runner): State<Arc<JobRunner>>, upgrade: WebSocketUpgrade) -> Answer<Response> {
    let status = refresh(runner).await?.status.clone();
    Ok(limited(upgrade).on_upgrade(async move |mut socket| {
        let mut changes = status.changes();
        while send(&mut socket, Message::text(status.to_json())).await.is_some() {
            tokio::select! {
                _ = timeout(HEARTBEAT, changes.changed()) => {}
                () = closed(&mut socket) => break,
            }
        }
    }))
}

async fn camera(State(monitor): State<Monitor>, upgrade: WebSocketUpgrade) -> Response {
    limited(upgrade).on_upgrade(async |socket| show_pictures(socket, monitor).await.unwrap_or(()))
}

/// A picture goes only when it is asked for, so a slow link shows fewer, and never old ones.
async fn show_pictures(mut socket: WebSocket, mut monitor: Monitor) -> Option<()> {
    let mut last = None;
    loop {
        if !matches!(socket.recv().await?.ok()?, Message::Text(_) | Message::Binary(_)) {
            continue;
        }
        let shot = tokio::select! {
            shot = monitor.next_after(last.as_ref()) => shot?,
            () = closed(&mut socket) => return None,
        };
        send(&mut socket, Message::text(serde_json::to_string(&*shot).ok()?)).await?;
        if let Some(jpeg) = shot.jpeg.clone() {
            send(&mut socket, Message::Binary(jpeg)).await?;
        }
        last = Some(shot);
    }
}

fn limited(upgrade: WebSocketUpgrade) -> WebSocketUpgrade {
    upgrade
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .read_buffer_size(MAX_MESSAGE_BYTES)
}

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(PATIENCE, socket.send(message)).await.ok()?.ok()
}

async fn closed(socket: &mut WebSocket) {
    while let Some(Ok(_)) = socket.recv().await {}
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Page {
    game: Option<String>,
    skip: usize,
    limit: Option<usize>,
}

#[derive(Serialize)]
struct Games {
    total: usize,
    games: Vec<Record>,
    statistics: Vec<Tally>,
    unreadable: Vec<String>,
}

async fn games(
    State(runner): State<Arc<JobRunner>>,
    Query(page): Query<Page>,
) -> Answer<Json<Games>> {
    blocking(move || {
        let read = runner.site.records().map(Records::read).transpose();
        let (records, faults) = read
            .map_err(|error| Problem::of(&error).with_status(StatusCode::INTERNAL_SERVER_ERROR))?
            .unwrap_or_default();
        let name = page.game.as_deref();
        let only = (name != Some("all")).then(|| game::named(name)).transpose()?;
        let is_listed = |record: &&Record| only.is_none_or(|game| record.game == game.name);
        let listed = || records.iter().rev().filter(is_listed);
        Ok(Json(Games {
            total: listed().count(),
            games: listed()
                .skip(page.skip)
                .take(page.limit.unwrap_or(GAMES_SHOWN))
                .cloned()
                .collect(),
            statistics: Tally::all(records),
            unreadable: faults.iter().map(ToString::to_string).collect(),
        }))
    })
    .await
}

#[derive(Serialize)]
struct Model {
    model: &'static str,
    name: String,
}

async fn models(State(runner): State<Arc<JobRunner>>) -> Answer<Json<Vec<Model>>> {
    blocking(move || {
        let only =
            runner.site.rig().simulator().and_then(|_| runner.site.calibration(wordle::KIND).ok());
        let models = Profile::all().map(|(model, profile)| Model { model, name: profile.name });
        Ok(Json(
            models
                .filter(|model| only.as_ref().is_none_or(|only| only.machine.name == model.name))
                .collect(),
        ))
    })
    .await
}
