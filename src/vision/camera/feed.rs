//! A real camera. A thread of its own drains the source, so that no old frame waits in a buffer.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use image::RgbImage;

use super::address::Address;
use super::clock::{self, Clock};
use super::{Camera, CameraError, Film, ffmpeg, file, film, http, mjpeg};
use crate::Stop;
use crate::vision::decode;

pub const MAX_FRAME_BYTES: usize = 32 << 20;
/// How long a source may stay silent before it is dropped and connected again.
pub const STALL: Duration = Duration::from_secs(3);
/// How long a frame is waited for. It allows for a reconnection.
const DEADLINE: Duration = Duration::from_secs(10);
/// A computer that has slept takes this much longer, to find its network and its devices again.
const WAKING: Duration = Duration::from_secs(20);
/// After this long with no frame asked for, the scene may have changed.
const IDLE: Duration = Duration::from_secs(1);
const RETRY_PAUSE: Duration = Duration::from_millis(200);
const STOP_POLL: Duration = Duration::from_millis(50);
/// A frame with nothing brighter than this is black.
const DARKEST_LIGHT: u8 = 40;

/// Delivers one picture, or a stream of them, and returns when the connection ends.
pub type Source = Box<dyn FnMut(&Sink) -> Result<(), CameraError> + Send>;

/// A camera that is reached over HTTP, through ffmpeg or through a file.
pub struct LiveCamera {
    sink: Sink,
    _closer: Arc<CloseOnDrop>,
    address: Address,
    stop: Stop,
    opened: Instant,
    deadline: Duration,
}

/// Closes the source when the last camera that shares it has gone.
struct CloseOnDrop(Sink);

/// The place where the source's thread leaves frames.
#[derive(Clone, Default)]
pub struct Sink(Arc<(Mutex<State>, Condvar)>);

#[derive(Default)]
struct State {
    /// With the time at which it began to arrive.
    newest: Option<(Instant, Arc<Vec<u8>>)>,
    error: Option<(Instant, CameraError)>,
    is_wanted: bool,
    is_closed: bool,
    film: Option<Film>,
    clock: Clock,
    /// Whether a frame will soon be wanted.
    is_expected: bool,
    /// Since when the scene has been the one that is wanted, and when a frame of it was last of interest.
    look: Option<(Instant, Instant)>,
}

impl Sink {
    pub fn deliver(&self, bytes: Vec<u8>, began: Instant) {
        self.update(|state| {
            if let Some(film) = &mut state.film {
                film.offer(began, &bytes);
            }
            (state.newest, state.error, state.is_wanted) =
                (Some((began, bytes.into())), None, false);
        });
    }

    /// Stops the camera's clock during `wait`, for a source that is away and is worth waiting for.
    pub fn off_the_clock<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.state().clock.hold(true);
        let result = wait();
        self.state().clock.hold(false);
        result
    }

    pub fn is_open(&self) -> bool {
        !self.state().is_closed
    }

    pub fn is_wanted(&self) -> bool {
        self.state().is_wanted
    }

    /// A picture that was taken before this could show an earlier scene.
    pub fn fresh_since(&self) -> Option<Instant> {
        self.state().look.map(|look| look.0)
    }

    pub fn has_paused_since(&self, moment: Instant) -> bool {
        self.state().clock.has_paused_since(moment)
    }

    /// A snapshot is asked for only when one is wanted or expected, or is due for the film.
    fn wait_for_demand(&self) -> bool {
        let is_called = |state: &State| state.is_wanted || state.is_expected || state.is_closed;
        loop {
            let mut state = self.wait(film::INTERVAL, is_called);
            if is_called(&state) || state.film.is_some() {
                state.is_expected = false;
                return !state.is_closed;
            }
        }
    }

    fn wait(&self, timeout: Duration, until: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let waited = self.0.1.wait_timeout_while(self.state(), timeout, |state| !until(state));
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state());
        self.0.1.notify_all();
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl LiveCamera {
    /// Opens `source`, and waits for its first frame that is not black.
    ///
    /// It is an `http://` or `https://` address of a snapshot or an MJPEG stream; any other URL, a video file,
    /// `webcam`, `webcam:N`, `webcam:NAME` or `/dev/videoN`, all through ffmpeg; or a picture file that another
    /// program keeps rewriting.
    pub fn open(source: &str, stop: &Stop) -> Result<Self, CameraError> {
        Self::connect(source, stop)?.with_first_frame()
    }

    /// The same source for another job. Each gets every frame that it asks for.
    pub(crate) fn share(&self, stop: &Stop) -> Self {
        let (sink, _closer, address) =
            (self.sink.clone(), self._closer.clone(), self.address.clone());
        Self { sink, _closer, address, stop: stop.clone(), ..*self }
    }

    #[cfg(test)]
    fn open_within(source: &str, stop: &Stop, deadline: Duration) -> Result<Self, CameraError> {
        Self { deadline, ..Self::connect(source, stop)? }.with_first_frame()
    }

    fn with_first_frame(mut self) -> Result<Self, CameraError> {
        self.frame().map(|_| self)
    }

    /// As [`Self::open`], but nothing is asked of the source until a frame is wanted.
    pub(crate) fn connect(source: &str, stop: &Stop) -> Result<Self, CameraError> {
        let address = Address::new(source);
        let (source, deadline) = match (address.scheme().as_deref(), ffmpeg::source(&address)) {
            (Some("http" | "https"), _) => (http::source(address.clone()), DEADLINE),
            (_, Some(source)) => (source, ffmpeg::START_UP + Duration::from_secs(1)),
            _ => (file::source(address.clone())?, DEADLINE),
        };
        Ok(Self { deadline, ..Self::from_source(address.expose(), source, stop) })
    }

    /// Runs `source` whenever a frame is wanted. Messages call it `name`.
    pub(crate) fn from_source(name: &str, mut source: Source, stop: &Stop) -> Self {
        let address = Address::new(name);
        tracing::info!("opening the camera at {address}");
        let sink = Sink::default();
        let camera = Self {
            sink: sink.clone(),
            _closer: Arc::new(CloseOnDrop(sink.clone())),
            address,
            stop: stop.clone(),
            opened: Instant::now(),
            deadline: DEADLINE,
        };
        let ticker = sink.clone();
        thread::spawn(move || {
            while ticker.is_open() {
                ticker.state().clock.now();
                thread::sleep(clock::TICK);
            }
        });
        thread::spawn(move || {
            while sink.wait_for_demand() {
                if let Err(error) = source(&sink) {
                    tracing::info!("{error}; trying again");
                    sink.update(|state| {
                        (state.error, state.is_wanted) = (Some((Instant::now(), error)), false)
                    });
                    thread::sleep(RETRY_PAUSE);
                }
            }
        });
        camera
    }

    /// Keeps a few frames a second from here on, whether or not they are asked for.
    pub(crate) fn start_filming(&mut self) {
        self.sink.update(|state| state.film = Some(Film::default()));
    }

    /// The frames that were kept, with their times.
    pub(crate) fn film(&self) -> impl Iterator<Item = (Duration, RgbImage)> + use<> {
        self.sink.state().film.take().unwrap_or_default().into_frames(self.opened)
    }

    /// The last that came, however old or dark.
    pub(crate) fn last_frame(&self) -> Option<RgbImage> {
        let (_, bytes) = self.sink.state().newest.clone()?;
        decode(&bytes).ok()
    }

    fn usable_frame(&self, bytes: &[u8]) -> Result<RgbImage, CameraError> {
        if mjpeg::is_cut_short(bytes) {
            return Err(self.address.gives_no_pictures("its picture is cut short"));
        }
        let frame = decode(bytes).map_err(|error| self.address.gives_no_pictures(error))?;
        if frame.iter().any(|&level| level > DARKEST_LIGHT) {
            Ok(frame)
        } else {
            Err(CameraError::Black)
        }
    }

    /// Waits for a usable frame, which may be one that the camera took long ago.
    pub(crate) fn wait_until_working(&mut self) -> Result<(), CameraError> {
        self.next_frame(false).map(drop)
    }

    fn next_frame(&mut self, must_be_fresh: bool) -> Result<RgbImage, CameraError> {
        let mut asked = Instant::now();
        let mut tried = None;
        let mut fault = self.address.gives_no_pictures("no new one came in time");
        let mut limit = self.now() + self.deadline;
        while self.now() < limit {
            if let Some(reason) = self.stop.reason() {
                return Err(CameraError::Stopped(reason));
            }
            self.sink.update(|state| {
                state.is_wanted = true;
                let since = state.look.filter(|look| look.1.elapsed() < IDLE).map(|look| look.0);
                state.look = must_be_fresh.then(|| (since.unwrap_or(asked), Instant::now()));
            });
            let mut state = self.sink.wait(STOP_POLL, |state| !state.is_wanted);
            if state.clock.has_paused_since(asked) {
                (asked, state.look) = (Instant::now(), None);
            }
            if state.clock.has_woken_within(WAKING) {
                limit = state.clock.now() + self.deadline;
            }
            let newest =
                state.newest.clone().filter(|(began, _)| *began >= asked && Some(*began) > tried);
            let error =
                state.error.clone().filter(|(time, _)| *time >= asked).map(|(_, error)| error);
            let has_worked = state.newest.is_some();
            drop(state);
            tried = newest.as_ref().map(|(began, _)| *began).or(tried);
            match (newest.map(|(_, bytes)| self.usable_frame(&bytes)), error) {
                (Some(Ok(frame)), _) => return Ok(frame),
                (_, Some(error)) if is_lasting(&error, has_worked) => return Err(error),
                (Some(Err(error)), _) | (None, Some(error)) => fault = error,
                (None, None) => {}
            }
        }
        Err(fault)
    }
}

impl Camera for LiveCamera {
    fn frame(&mut self) -> Result<RgbImage, CameraError> {
        self.next_frame(true)
    }

    fn now(&self) -> Duration {
        self.sink.state().clock.now()
    }

    /// A camera that hands over old pictures can be rid of them while the arm moves away.
    fn prepare(&mut self) {
        let now = Instant::now();
        self.sink.update(|state| (state.look, state.is_expected) = (Some((now, now)), true));
    }
}

/// Whether trying again would not mend it. A webcam that has worked may be plugged in again.
fn is_lasting(error: &CameraError, has_worked: bool) -> bool {
    match error {
        CameraError::NoFfmpeg
        | CameraError::TooLarge
        | CameraError::Untrusted(_)
        | CameraError::Rejected { status: 400..=404, .. } => true,
        CameraError::NoSuchWebcam(_) | CameraError::NoListing(_) => !has_worked,
        _ => false,
    }
}

impl Drop for CloseOnDrop {
    fn drop(&mut self) {
        self.0.update(|state| state.is_closed = true);
    }
}

#[cfg(test)]
#[path = "tests.rs"]
mod tests;
