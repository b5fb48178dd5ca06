//! Routes that list the cameras, and choose one.

use std::sync::Arc;

use axum::extract::State;
use axum::response::NoContent;
use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;

use super::{Answer, Body, blocking};
use crate::session::camera::{self, Choice};
use crate::web::Problem;
use crate::web::runner::JobRunner;

pub fn routes(runner: &Arc<JobRunner>) -> Router {
    Router::new().route("/cameras", get(list).post(choose)).with_state(runner.clone())
}

async fn list() -> Answer<Json<Vec<Choice>>> {
    blocking(|| Ok(Json(camera::choices()))).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    source: Option<String>,
}

/// Any other source would let a page make this computer read a file, or call an address.
async fn choose(runner: State<Arc<JobRunner>>, Body(request): Body<Request>) -> Answer<NoContent> {
    blocking(move || {
        let source = request.source.as_deref();
        if source.is_some_and(|source| camera::choices().iter().all(|it| it.source != source)) {
            let help = "an address or a file can be given only as the server is started";
            return Err(Problem::new("this is not one of the listed cameras", help).into());
        }
        runner.use_camera(source).map(|()| NoContent)
    })
    .await
}
