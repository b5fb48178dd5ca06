//! Routes that start, steer and stop jobs. All take POST.

use std::sync::Arc;

use axum::extract::State;
use axum::response::NoContent;
use axum::routing::post;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};

use super::{Answer, Body};
use crate::StopReason;
use crate::web::Problem;
use crate::web::desk::Prompt;
use crate::web::jobs::{calibration, doctor, game};
use crate::web::station::Station;
use crate::web::status::JobKind;

type At = State<Arc<Station>>;

pub fn routes(station: &Arc<Station>) -> Router {
    Router::new()
        .route("/play", post(play))
        .route("/calibrate", post(calibrate))
        .route("/doctor", post(examine))
        .route("/pause", post(async |station: At| station.set_paused(true).map(|()| NoContent)))
        .route("/resume", post(async |station: At| station.set_paused(false).map(|()| NoContent)))
        .route("/stop", post(stop))
        .route("/answer", post(answer))
        .route("/calibrate/command", post(command))
        .with_state(station.clone())
}

// Jobs are started on the server's one thread, so that a Stop cannot overtake the start before it.
async fn play(station: At, Body(request): Body<game::Request>) -> Answer<NoContent> {
    station.start(JobKind::Game, |station| request.prepare(station)).map(|()| NoContent)
}

async fn calibrate(station: At, Body(request): Body<calibration::Request>) -> Answer<NoContent> {
    station.start(JobKind::Calibration, |station| request.prepare(station)).map(|()| NoContent)
}

async fn examine(station: At) -> Answer<NoContent> {
    station.start(JobKind::Doctor, |_| Ok(doctor::run)).map(|()| NoContent)
}

async fn stop(station: At) -> NoContent {
    station.stop(StopReason::Console);
    NoContent
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Response {
    question: u32,
    answer: String,
}

async fn answer(station: At, Body(response): Body<Response>) -> Answer<NoContent> {
    let too_late = "that question is no longer open";
    tell(&station, Prompt::Question(response.question), response.answer, too_late)
        .await
        .map(|_| NoContent)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Order {
    step: usize,
    command: String,
}

#[derive(Serialize)]
struct Done {
    reply: Option<String>,
}

async fn command(station: At, Body(order): Body<Order>) -> Answer<Json<Done>> {
    let untimely = "the plotter is moving, or the calibration is not at that step";
    tell(&station, Prompt::Step(order.step), order.command, untimely)
        .await
        .map(|reply| Json(Done { reply }))
}

async fn tell(
    station: &Station,
    prompt: Prompt,
    line: String,
    untimely: &str,
) -> Answer<Option<String>> {
    let reply =
        station.hatch.hand_in(prompt, line).ok_or_else(|| Problem::bare(untimely).conflict())?;
    Ok(reply.await.map_err(|_| Problem::bare("the job has ended").conflict())??)
}
