//! The camera's picture for the pages. One is made for all of them, and only while one is waiting.

mod lens;

use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use axum::body::Bytes;
use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
pub use lens::Activity;
use lens::Lens;
use serde::Serialize;
use tokio::sync::watch;

use super::Problem;
use super::site::FrameSource;
use super::status::SharedStatus;
use crate::games;
use crate::words::Lexicon;

const INTERVAL: Duration = Duration::from_millis(125);
const QUALITY: u8 = 75;

#[derive(Serialize)]
pub struct Shot {
    caption: String,
    problem: Option<Problem>,
    #[serde(skip)]
    pub jpeg: Option<Bytes>,
}

#[derive(Clone)]
pub struct Monitor {
    demand: SyncSender<()>,
    /// It is sent after each look, changed or not.
    newest: watch::Receiver<Arc<Shot>>,
}

impl Monitor {
    /// Its thread ends with the last clone.
    pub fn start(
        mut frame_source: FrameSource,
        lexicon: Arc<Lexicon>,
        status: SharedStatus,
    ) -> Self {
        let (demand, demands) = mpsc::sync_channel(1);
        let mut shot =
            Arc::new(Shot::failed(Problem::new("there is no camera", "choose one under Set up")));
        let (shots, newest) = watch::channel(shot.clone());
        thread::spawn(move || {
            let mut lens = Lens::new(lexicon, games::ALL[0]);
            for () in demands {
                let (asked, was_moving) = (Instant::now(), status.activity().is_moving);
                let (frame, mut activity) = (frame_source().transpose(), status.activity());
                activity.is_moving |= was_moving;
                let developing = Instant::now();
                match frame {
                    Some(Ok(frame)) => shot = Shot::of(lens.look(frame, activity)).into(),
                    Some(Err(error)) => shot = Shot::failed(error.into()).into(),
                    None => {}
                }
                shots.send_replace(shot.clone());
                // On a small computer, the game's own eyes need the time more.
                thread::sleep(INTERVAL.saturating_sub(asked.elapsed()).max(developing.elapsed()));
            }
        });
        Self { demand, newest }
    }

    /// The first shot other than `last`. It is never one from before somebody was watching.
    pub async fn next_after(&mut self, last: Option<&Arc<Shot>>) -> Option<Arc<Shot>> {
        if last.is_none() {
            self.newest.mark_unchanged();
        }
        loop {
            self.demand.try_send(()).ok();
            self.newest.changed().await.ok()?;
            let shot = self.newest.borrow_and_update().clone();
            if !last.is_some_and(|last| Arc::ptr_eq(last, &shot)) {
                return Some(shot);
            }
        }
    }
}

impl Shot {
    fn failed(problem: Problem) -> Self {
        Self { caption: "No picture.".into(), problem: Some(problem), jpeg: None }
    }

    fn of((picture, caption): (RgbImage, String)) -> Self {
        let mut jpeg = Vec::new();
        match JpegEncoder::new_with_quality(&mut jpeg, QUALITY).encode_image(&picture) {
            Ok(()) => Self { caption, problem: None, jpeg: Some(jpeg.into()) },
            Err(error) => Self::failed(Problem::bare(error)),
        }
    }
}
