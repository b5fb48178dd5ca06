//! Asks for a day's puzzle, and keeps it once its day has begun.

use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{MAX_BYTES, Published, PuzzleError, formats};
use crate::support::{files, net};

const CACHE_VERSION: u32 = 1;
const PATIENCE: Duration = Duration::from_secs(8);
/// Before the second try, and the third.
const PAUSES: [Duration; 2] = [Duration::from_millis(300), Duration::from_millis(900)];

#[derive(Serialize, Deserialize)]
struct Cached {
    version: u32,
    /// The host that it came from, so that one server's puzzles are never taken for another's.
    source: String,
    puzzle: Value,
}

pub struct Publisher {
    pub url: String,
    pub cache: Option<PathBuf>,
    pub now: Timestamp,
    pub zone: TimeZone,
}

impl Publisher {
    pub fn of_user() -> Self {
        Self {
            url: net::base_url("PLOTLE_NYT_URL", "https://www.nytimes.com"),
            cache: files::cache_folder().map(|folder| folder.join("puzzles")),
            now: Timestamp::now(),
            zone: TimeZone::system(),
        }
    }

    pub fn fetch<T: Published>(&self, date: Date) -> Result<T, PuzzleError> {
        let (series, source) = (T::SERIES, net::host_of(&self.url));
        // A puzzle is served before its day, and can change until then.
        let file = (self.cache.as_ref())
            .filter(|_| date <= series.game.day_at(self.now, &self.zone))
            .map(|folder| folder.join(series.path.replace('/', "-")).join(format!("{date}.json")));
        let cached = file.as_ref().and_then(|file| {
            let cached: Cached =
                serde_json::from_slice(&files::read_bytes(file, MAX_BYTES).ok()?).ok()?;
            T::from_json(&cached.puzzle)
                .ok()
                .filter(|_| cached.version == CACHE_VERSION && cached.source == source)
        });
        if let Some(puzzle) = cached {
            return Ok(puzzle);
        }

        let title = series.game.title;
        let read = |json: &Value| match formats::field(json, series.main_field) {
            Some(_) => T::from_json(json),
            None => Err(format!("it has no `{}`", series.main_field)),
        };
        let body = self.get(&format!("{}/svc/{}/{date}.json", self.url, series.path))?;
        let body = body.ok_or(PuzzleError::NoSuchDay { title, date })?;
        let json: Option<Value> = serde_json::from_str(body.trim_start_matches('\u{feff}')).ok();
        let puzzle =
            json.as_ref().map_or(Err("it is not JSON".into()), read).map_err(|reason| {
                match says_not_found(&body, json.as_ref()) {
                    true => PuzzleError::NoSuchDay { title, date },
                    false => PuzzleError::ChangedFormat { title, date, reason },
                }
            })?;
        if let Some(other) = json.as_ref().and_then(super::date_in).filter(|&other| other != date) {
            tracing::warn!("{source} was asked for the puzzle of {date}, and gave that of {other}");
        } else if let Some((file, json)) = file.zip(json) {
            let cached = Cached { version: CACHE_VERSION, source: source.into(), puzzle: json };
            let bytes = serde_json::to_vec(&cached).expect("it was JSON before");
            if let Err(error) =
                files::make_folder_for(&file).and_then(|()| files::replace(&file, &bytes))
            {
                tracing::warn!("the puzzle is not cached: {error}");
            }
        }
        Ok(puzzle)
    }

    /// The body, unless the server has no such thing.
    fn get(&self, url: &str) -> Result<Option<String>, PuzzleError> {
        let (agent, host, began) =
            (net::agent(url, PATIENCE), net::host_of(url).to_owned(), Instant::now());
        if !url.to_lowercase().starts_with("http") || !url.contains("://") {
            return Err(PuzzleError::Unreachable {
                host,
                reason: "its address must start with https:// or http://".into(),
            });
        }
        let attempt = || {
            let mut reply =
                agent.get(url).config().timeout_global(Some(3 * PATIENCE)).build().call()?;
            let body = reply.body_mut().with_config().limit(MAX_BYTES).read_to_vec()?;
            Ok::<_, ureq::Error>((
                reply.status().as_u16(),
                String::from_utf8_lossy(&body).into_owned(),
            ))
        };
        let mut outcome = attempt();
        for pause in PAUSES {
            if matches!(outcome, Err(_) | Ok((429 | 500.., _))) && began.elapsed() < PATIENCE {
                tracing::info!("{host} did not give the puzzle; trying again");
                thread::sleep(pause);
                outcome = attempt();
            }
        }
        match outcome {
            Ok((200, body)) => Ok(Some(body)),
            Ok((404 | 410, _)) => Ok(None),
            Ok((status, _)) => Err(PuzzleError::Refused { host, status }),
            Err(error) => Err(PuzzleError::Unreachable { host, reason: error.to_string() }),
        }
    }
}

/// A day with no puzzle can come with the status of success.
fn says_not_found(body: &str, json: Option<&Value>) -> bool {
    let status = json.and_then(|json| formats::field(json, "status")?.as_str());
    status.is_some_and(|status| status.eq_ignore_ascii_case("error"))
        || (body.len() < 2000 && body.to_lowercase().replace('_', " ").contains("not found"))
}

#[cfg(test)]
#[path = "fetch_tests.rs"]
mod tests;
