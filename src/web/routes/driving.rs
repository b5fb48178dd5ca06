//! Routes that start, steer and stop jobs. All take POST.

use std::sync::Arc;

use axum::extract::State;
use axum::response::NoContent;
use axum::routing::post;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};

use super::{Answer, Body, blocking};
use crate::StopReason;
use crate::web::Problem;
use crate::web::context::Prompt;
use crate::web::jobs::{calibration, doctor, game};
use crate::web::runner::JobRunner;
use crate::web::status::JobKind;

type At = State<Arc<JobRunner>>;

pub fn routes(runner: &Arc<JobRunner>) -> Router {
    Router::new()
        .route("/play", post(play))
        .route("/calibrate", post(calibrate))
        .route("/doctor", post(examine))
        .route("/pause", post(async |runner: At| runner.set_paused(true).map(|()| NoContent)))
        .route("/resume", post(async |runner: At| runner.set_paused(false).map(|()| NoContent)))
        .route("/stop", post(stop))
        .route("/answer", post(answer))
        .route("/calibrate/command", post(command))
        .route("/calibrate/save", post(async |runner: At| settle(runner, true).await))
        .route("/calibrate/discard", post(async |runner: At| settle(runner, false).await))
        .with_state(runner.clone())
}

// Jobs are started on the server's one thread, so that a Stop cannot overtake the start before it.
async fn play(runner: At, Body(request): Body<game::Request>) -> Answer<NoContent> {
    runner.start(JobKind::Game, |runner| request.prepare(runner)).map(|()| NoContent)
}

async fn calibrate(runner: At, Body(request): Body<calibration::Request>) -> Answer<NoContent> {
    runner.start(JobKind::Calibration, |runner| request.prepare(runner)).map(|()| NoContent)
}

async fn examine(runner: At) -> Answer<NoContent> {
    runner.start(JobKind::Doctor, |_| Ok(doctor::run)).map(|()| NoContent)
}

async fn settle(runner: At, is_wanted: bool) -> Answer<NoContent> {
    blocking(move || runner.settle_unsaved(is_wanted).map(|()| NoContent)).await
}

async fn stop(runner: At) -> NoContent {
    runner.stop(StopReason::Console);
    NoContent
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Response {
    question: u32,
    answer: String,
}

async fn answer(runner: At, Body(response): Body<Response>) -> Answer<NoContent> {
    let too_late = "that question is no longer open";
    tell(&runner, Prompt::Question(response.question), response.answer, too_late)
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

async fn command(runner: At, Body(order): Body<Order>) -> Answer<Json<Done>> {
    let untimely = "the plotter is moving, or the calibration is not at that step";
    tell(&runner, Prompt::Step(order.step), order.command, untimely)
        .await
        .map(|reply| Json(Done { reply }))
}

async fn tell(
    runner: &JobRunner,
    prompt: Prompt,
    line: String,
    untimely: &str,
) -> Answer<Option<String>> {
    let reply =
        runner.inbox.hand_in(prompt, line).ok_or_else(|| Problem::bare(untimely).conflict())?;
    Ok(reply.await.map_err(|_| Problem::bare("the job has ended").conflict())??)
}
