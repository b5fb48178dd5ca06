//! Bounds the memory that requests' bodies take together, as a route's own limit bounds one's.
//!
//! A body counts as it arrives, and until its request is answered. Past the budget, the upload that
//! has been silent longest is refused. To queue the newcomer would let stalled ones hold it up.

use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use hyper::body::{Frame, SizeHint};
use serde_json::json;
use tokio::sync::oneshot;

use super::patience::Patience;

/// A body this small is never refused for want of room. The limit on connections bounds those.
const SMALL_BYTES: usize = 64 << 10;
/// What it takes to keep a piece of a body, however short.
const BYTES_PER_PIECE: usize = 64;

pub fn bounded(router: Router, bytes: usize, patience: Duration) -> Router {
    let budget = Budget { bytes, patience, uploads: Arc::default() };
    router.layer(middleware::from_fn_with_state(budget, meter))
}

#[derive(Clone)]
struct Budget {
    bytes: usize,
    patience: Duration,
    uploads: Arc<Mutex<Vec<Weak<Mutex<Upload>>>>>,
}

struct Upload {
    bytes: usize,
    last_heard: Instant,
    /// There is none once the body is whole, or has been refused.
    refuser: Option<oneshot::Sender<Refusal>>,
}

enum Refusal {
    Stalled,
    NoRoom,
}

struct Metered {
    body: Body,
    upload: Arc<Mutex<Upload>>,
    budget: Budget,
    patience: Patience,
}

async fn meter(State(budget): State<Budget>, request: Request, next: Next) -> Response {
    if request.body().is_end_stream() {
        return next.run(request).await;
    }
    let (refuser, mut refusal) = oneshot::channel();
    let (upload, patience) = (budget.open(refuser), Patience::new(budget.patience));
    let request =
        request.map(|body| Body::new(Metered { body, upload: upload.clone(), budget, patience }));
    tokio::select! {
        biased;
        Ok(refusal) = &mut refusal => refusal.into_response(),
        response = next.run(request) => refusal.try_recv().map_or(response, Refusal::into_response),
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Budget {
    fn open(&self, refuser: oneshot::Sender<Refusal>) -> Arc<Mutex<Upload>> {
        let upload = Upload { bytes: 0, last_heard: Instant::now(), refuser: Some(refuser) };
        let (upload, mut uploads) = (Arc::new(Mutex::new(upload)), lock(&self.uploads));
        uploads.retain(|upload| upload.strong_count() > 0);
        uploads.push(Arc::downgrade(&upload));
        upload
    }

    fn enforce(&self) {
        let uploads: Vec<_> = lock(&self.uploads).iter().filter_map(Weak::upgrade).collect();
        let mut large: Vec<_> =
            uploads.iter().map(|it| lock(it)).filter(|it| it.bytes > SMALL_BYTES).collect();
        large.sort_by_key(|upload| upload.last_heard);
        let mut held: usize = large.iter().map(|upload| upload.bytes).sum();
        for upload in &mut large {
            if held > self.bytes {
                held -= upload.refuse(Refusal::NoRoom);
            }
        }
    }
}

impl Upload {
    /// Gives the bytes that this frees.
    fn refuse(&mut self, refusal: Refusal) -> usize {
        let Some(refuser) = self.refuser.take() else { return 0 };
        refuser.send(refusal).ok();
        std::mem::take(&mut self.bytes)
    }
}

impl HttpBody for Metered {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        let poll = Pin::new(&mut self.body).poll_frame(context);
        if self.patience.runs_out(context, &poll) {
            lock(&self.upload).refuse(Refusal::Stalled);
        }
        let Some(frame) = ready!(poll) else {
            lock(&self.upload).refuser = None;
            return Poll::Ready(None);
        };
        let mut upload = lock(&self.upload);
        upload.bytes +=
            BYTES_PER_PIECE + frame.as_ref().ok().and_then(Frame::data_ref).map_or(0, Bytes::len);
        upload.last_heard = Instant::now();
        drop(upload);
        self.budget.enforce();
        // A route must not act on a body whose sender will be told to send it again.
        if lock(&self.upload).refuser.is_none() {
            return Poll::Ready(Some(Err(axum::Error::new("the upload was refused"))));
        }
        // Uncopied, a piece of one byte would keep the whole buffer that it was read into.
        Poll::Ready(Some(frame.map(|frame| frame.map_data(|data| Bytes::copy_from_slice(&data)))))
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let (status, message, help) = match self {
            Self::Stalled => (
                StatusCode::REQUEST_TIMEOUT,
                "the upload stalled",
                "check the network, and send it again",
            ),
            Self::NoRoom => (
                StatusCode::SERVICE_UNAVAILABLE,
                "too many uploads are under way",
                "send it again in a moment",
            ),
        };
        let problem = Json(json!({"message": message, "help": help}));
        (status, [(header::CONNECTION, "close")], problem).into_response()
    }
}
