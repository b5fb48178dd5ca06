//! Keeps some of the frames that a player saw, for a run's log to point to.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use image::RgbImage;

/// By the camera's own clock.
const INTERVAL: Duration = Duration::from_millis(700);
/// The numbers then start again, so a long run keeps its end.
const MOST_FRAMES: usize = 500;

struct Album {
    folder: PathBuf,
    count: usize,
    last: Option<Duration>,
}

static ALBUM: Mutex<Option<Album>> = Mutex::new(None);

/// From here on, frames are kept in `folder`, which is made when the first comes.
pub fn keep_frames_in(folder: PathBuf) {
    *ALBUM.lock().unwrap_or_else(PoisonError::into_inner) =
        Some(Album { folder, count: 0, last: None });
}

pub fn offer(frame: &RgbImage, now: Duration) {
    let mut album = ALBUM.lock().unwrap_or_else(PoisonError::into_inner);
    let is_due = |album: &&mut Album| album.last.is_none_or(|last| now.abs_diff(last) >= INTERVAL);
    let Some(album) = album.as_mut().filter(is_due) else { return };
    let path = album.folder.join(format!("{:04}.jpg", album.count % MOST_FRAMES + 1));
    (album.count, album.last) = (album.count + 1, Some(now));
    match std::fs::create_dir_all(&album.folder)
        .map_err(Into::into)
        .and_then(|()| frame.save(&path))
    {
        Ok(()) => tracing::debug!("saw {}", path.display()),
        Err(error) => tracing::debug!("cannot keep a frame: {error}"),
    }
}
