//! The touch page: the tablet reports each touch, and shows the camera its pattern.
//!
//! The page reports many times a second whether it was touched or not, so that a tap which was not
//! felt can be told from a page that has gone.

use std::net::SocketAddr;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::routing::post;
use axum::{Json, Router};
use serde::Deserialize;

use super::{LinkError, Listener, Server, Token, behind_secret, pages};
use crate::Stop;
use crate::calibration::touch::{SIZES, Touch, TouchError, TouchPage, Window};
use crate::plotter::PlotterError;
use crate::vision::pattern::Pattern;

const MAX_BODY_BYTES: usize = 64 << 10;
/// More than this between two looks are a hand's, and are dropped.
const MOST_TOUCHES: usize = 200;
const STOP_POLL: Duration = Duration::from_millis(50);

#[derive(Debug, Clone, Copy)]
struct Waits {
    opening: Duration,
    /// For a touch to get from the glass to the page, and for one that is held to end.
    touch: Duration,
    release: Duration,
    silence: Duration,
}

const WAITS: Waits = Waits {
    opening: Duration::from_secs(600),
    touch: Duration::from_millis(150),
    release: Duration::from_millis(700),
    silence: Duration::from_secs(4),
};

pub struct TabletLink {
    shared: Shared,
    server: Server,
    secret: Token,
    /// Of the page, since it was last asked for its window.
    size: Option<[f64; 2]>,
    waits: Waits,
    stop: Stop,
}

#[derive(Clone, Default)]
struct Shared(Arc<(Mutex<Heard>, Condvar)>);

#[derive(Default)]
struct Heard {
    /// The page that has the link. Any other is turned away.
    page: Option<(u32, Window)>,
    /// Whether that keeps it for as long as it reports. If not, the last to be opened takes it.
    keeps_link: bool,
    last_report: Option<Instant>,
    reports: u64,
    /// How many touches that page has ended, and those of them that have yet to be taken.
    count: usize,
    touches: Vec<Touch>,
    held: Option<Touch>,
    sentence: String,
}

#[derive(Deserialize)]
struct Report {
    page: u32,
    /// Whether it has had no answer yet.
    is_new: bool,
    window: Window,
    /// How many touches came before these. A report whose answer is lost is sent again.
    first: usize,
    touches: Vec<Touch>,
    held: Option<Touch>,
}

impl TabletLink {
    /// If the port is in use, as it is by a phone's link, it takes the next.
    pub fn open(address: SocketAddr, stop: &Stop) -> Result<Self, LinkError> {
        let page = pages::routes("tablet.html").route("/pattern", post(pattern));
        let mut link = Self { waits: WAITS, ..Self::serving(page, address, stop)? };
        link.shared.lock().keeps_link = false;
        link.tell("Connected. Lay the tablet on the bed, and leave it on this page.");
        Ok(link)
    }

    /// For any `page` that runs `reporter.js`. One that has yet to open is given no longer than one
    /// that has gone. It keeps the link while it reports, so that no passer-by can take it over.
    pub fn serving(page: Router, address: SocketAddr, stop: &Stop) -> Result<Self, LinkError> {
        let (shared, secret) = (Shared::default(), Token::random()?);
        shared.lock().keeps_link = true;
        let routes = page
            .route("/report", post(hear).with_state(shared.clone()))
            .layer(DefaultBodyLimit::max(MAX_BODY_BYTES));
        let server = Listener::bind_from(address)?.serve(behind_secret(&secret, routes))?;
        let waits = Waits { opening: WAITS.silence, ..WAITS };
        Ok(Self { shared, server, secret, size: None, waits, stop: stop.clone() })
    }

    pub fn url(&self) -> String {
        self.server.link(&self.secret)
    }

    /// Gives the state once `is_enough` holds of it, or none after `patience`.
    fn wait(
        &self,
        patience: Duration,
        is_enough: impl Fn(&Heard) -> bool,
    ) -> Result<Option<MutexGuard<'_, Heard>>, TouchError> {
        let (began, mut heard) = (Instant::now(), self.shared.lock());
        while !is_enough(&heard) {
            let left = patience.saturating_sub(began.elapsed());
            if let Some(reason) = self.stop.reason() {
                return Err(PlotterError::Stopped(reason).into());
            } else if left.is_zero() {
                return Ok(None);
            }
            let waited = self.shared.0.1.wait_timeout(heard, left.min(STOP_POLL));
            heard = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        Ok(Some(heard))
    }

    /// Waits for a report that was made after this call. The next to arrive may be older.
    fn hear_afresh(&self, patience: Duration) -> Result<Option<MutexGuard<'_, Heard>>, TouchError> {
        let reports = self.shared.lock().reports;
        self.wait(patience, |heard| heard.reports >= reports + 2)
    }
}

impl TouchPage for TabletLink {
    fn window(&mut self) -> Result<Window, TouchError> {
        let (patience, absence) = match self.size {
            None => (self.waits.opening, TouchError::NeverOpened),
            Some(_) => (self.waits.silence, TouchError::Silent),
        };
        let window = self.hear_afresh(patience)?.and_then(|it| it.page.clone()).ok_or(absence)?.1;
        self.size = Some(window.size);
        Ok(window)
    }

    fn touches(&mut self, expected: usize) -> Result<Vec<Touch>, TouchError> {
        let Waits { touch, release, silence, .. } = self.waits;
        let has_all =
            |heard: &Heard| expected > 0 && heard.touches.len() >= expected && heard.held.is_none();
        if self.wait(touch, has_all)?.is_none() {
            drop(self.hear_afresh(silence)?.ok_or(TouchError::Silent)?);
            // The end of a touch may have been cut off with the page.
            if self.wait(release, |heard| heard.held.is_none())?.is_none() {
                drop(self.hear_afresh(silence)?.ok_or(TouchError::Silent)?);
            }
        }
        let mut heard = self.shared.lock();
        if heard.page.as_ref().map(|(_, window)| window.size) != self.size {
            return Err(TouchError::Resized);
        }
        let held = heard.held.map(|touch| Touch { is_held: true, ..touch });
        Ok(heard.touches.drain(..).chain(held).collect())
    }

    fn tell(&mut self, sentence: &str) {
        sentence.clone_into(&mut self.shared.lock().sentence);
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Heard> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn check_size(size: [f64; 2]) -> Result<(), StatusCode> {
    size.iter().all(|it| SIZES.contains(it)).then_some(()).ok_or(StatusCode::UNPROCESSABLE_ENTITY)
}

async fn hear(
    State(shared): State<Shared>,
    Json(report): Json<Report>,
) -> Result<String, StatusCode> {
    check_size(report.window.size)?;
    let mut heard = shared.lock();
    if heard.page.as_ref().is_none_or(|(page, _)| *page != report.page) {
        let is_taken = heard.last_report.is_some_and(|time| time.elapsed() < WAITS.silence);
        match heard.keeps_link {
            true if is_taken => return Err(StatusCode::LOCKED),
            false if !report.is_new => return Err(StatusCode::CONFLICT),
            _ => {}
        }
        heard.count = 0;
    }
    let known = heard.count.saturating_sub(report.first);
    heard.count = heard.count.max(report.first.saturating_add(report.touches.len()));
    heard.touches.extend(report.touches.into_iter().skip(known));
    heard.touches.truncate(MOST_TOUCHES);
    (heard.page, heard.held) = (Some((report.page, report.window)), report.held);
    (heard.reports, heard.last_report) = (heard.reports + 1, Some(Instant::now()));
    shared.0.1.notify_all();
    Ok(heard.sentence.clone())
}

async fn pattern(Json(size): Json<[f64; 2]>) -> Result<Json<Pattern>, StatusCode> {
    check_size(size).map(|()| Json(Pattern::for_page(size.into())))
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::thread;

    use serde_json::{Value, json};

    use super::*;
    use crate::support::net;

    fn link() -> TabletLink {
        let link = TabletLink::open((Ipv4Addr::LOCALHOST, 0).into(), &Stop::default()).unwrap();
        TabletLink { waits: Waits { release: Duration::ZERO, ..WAITS }, ..link }
    }

    fn report(page: u32, first: usize, xs: &[u32]) -> Value {
        let touches = xs.iter().map(|x| json!({"x": x, "y": 0, "ms": 50, "drift": 0}));
        let window =
            json!({"size": [820, 1100], "screen": [820, 1180], "pixel_ratio": 2, "browser": ""});
        json!({"page": page, "is_new": first == 0, "window": window, "first": first, "touches": Vec::from_iter(touches)})
    }

    fn post(url: &str, report: &Value) -> u16 {
        let request = net::agent(url, Duration::from_secs(20)).post(format!("{url}report"));
        match request.content_type("application/json").send(report.to_string()) {
            Ok(response) => response.status().as_u16(),
            Err(ureq::Error::StatusCode(status)) => status,
            Err(error) => panic!("{error}"),
        }
    }

    /// Runs `work` while a page sends `report` over and over.
    fn while_reporting<T>(
        link: &mut TabletLink,
        report: &Value,
        work: impl FnOnce(&mut TabletLink) -> T,
    ) -> T {
        let (url, is_done) = (link.url(), AtomicBool::new(false));
        thread::scope(|scope| {
            scope.spawn(|| {
                while !is_done.load(Ordering::Relaxed) {
                    post(&url, report);
                }
            });
            let result = work(link);
            is_done.store(true, Ordering::Relaxed);
            result
        })
    }

    #[test]
    fn a_touch_counts_once_however_often_it_is_sent_and_only_the_newest_page_counts() {
        let mut link = link();
        let xs = |touches: Vec<Touch>| Vec::from_iter(touches.iter().map(|touch| touch.x));
        while_reporting(&mut link, &report(1, 0, &[]), |link| link.window().unwrap());
        let statuses = [
            report(1, 0, &[10]),
            report(1, 0, &[10, 20]),
            report(2, 0, &[30]),
            report(1, 2, &[40]),
        ]
        .map(|report| post(&link.url(), &report));
        assert_eq!(statuses, [200, 200, 200, 409]);
        assert_eq!(xs(link.touches(3).unwrap()), [10.0, 20.0, 30.0]);
        assert_eq!(
            while_reporting(&mut link, &report(2, 0, &[30]), |it| it.touches(1).unwrap()),
            []
        );
    }

    #[test]
    fn a_page_that_keeps_the_link_loses_it_only_by_falling_silent() {
        let address = (Ipv4Addr::LOCALHOST, 0).into();
        let link = TabletLink::serving(Router::new(), address, &Stop::default()).unwrap();
        let status = |page| post(&link.url(), &report(page, 0, &[]));
        assert_eq!([1, 2, 1].map(status), [200, 423, 200]);
        link.shared.lock().last_report = None;
        assert_eq!([2, 1].map(status), [200, 423]);
    }

    #[test]
    fn silence_a_new_size_and_a_stylus_that_stays_down_are_told_apart() {
        let (mut link, mut report) = (link(), report(1, 0, &[]));
        while_reporting(&mut link, &report, |link| link.window().unwrap());
        report["held"] = json!({"x": 1, "y": 2, "ms": 900, "drift": 0});
        assert!(while_reporting(&mut link, &report, |it| it.touches(1).unwrap())[0].is_held);
        report["window"]["size"] = json!([1180, 740]);
        let resized = while_reporting(&mut link, &report, |link| link.touches(1));
        assert!(matches!(resized, Err(TouchError::Resized)));
        link.waits.silence = Duration::ZERO;
        assert!(matches!(link.touches(1), Err(TouchError::Silent)));
        assert!(matches!(link.window(), Err(TouchError::Silent)));
        report["window"]["size"] = json!([1e9, 0]);
        assert_eq!(post(&link.url(), &report), 422);
    }
}
