//! Puzzles as The New York Times publishes them: fetched by their day, or read from a file.

mod fetch;
mod formats;
mod strands;

use std::path::Path;

pub use fetch::Publisher;
pub use formats::{BeePuzzle, BoxPuzzle};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use miette::Diagnostic;
use serde_json::Value;
pub use strands::StrandsPuzzle;
use thiserror::Error;

use crate::games::GameKind;
use crate::support::files::{self, FileError};

/// Far more than a saved page.
const MAX_BYTES: u64 = 16 << 20;

/// How a game is published.
pub struct Series {
    pub game: GameKind,
    /// In the address of its puzzles.
    path: &'static str,
    /// A reply without this has changed its format, though a file may do without.
    main_field: &'static str,
    /// What else than a day or a file can stand for a puzzle, or what such a file can hold.
    typed_form: &'static str,
}

/// A puzzle of one game, with whatever else its source tells.
pub trait Published: Sized {
    const SERIES: Series;

    /// From an endpoint's reply, or a page's `gameData`.
    fn from_json(json: &Value) -> Result<Self, String>;

    /// From what a person would type.
    fn from_text(text: &str) -> Result<Self, String>;
}

pub struct Edition<T> {
    pub puzzle: T,
    pub date: Option<Date>,
}

impl<T: Published> Edition<T> {
    /// Such as "Letter Boxed, 2025-01-31".
    pub fn title(&self) -> String {
        let title = T::SERIES.game.title;
        self.date.map_or(title.into(), |date| format!("{title}, {date}"))
    }
}

#[derive(Debug, Error, Diagnostic)]
pub enum PuzzleError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    File(#[from] FileError),

    #[error("{name} is no {title} puzzle: {reason}")]
    #[diagnostic(help(
        "give today, a date such as 2025-01-31, a file with the puzzle's JSON or its saved page, or {typed_form}"
    ))]
    NotAPuzzle { name: String, title: &'static str, reason: String, typed_form: &'static str },

    #[error("cannot reach {host}: {reason}")]
    #[diagnostic(help(
        "check the network and PLOTLE_NYT_URL, or give the puzzle as a file or by hand"
    ))]
    Unreachable { host: String, reason: String },

    #[error("there is no {title} puzzle for {date}")]
    #[diagnostic(help("check the date: it may be before the game began, or not published yet"))]
    NoSuchDay { title: &'static str, date: Date },

    #[error("{host} answered with HTTP status {status}")]
    #[diagnostic(help("try again later, or give the puzzle as a file or by hand"))]
    Refused { host: String, status: u16 },

    #[error("the {title} puzzle for {date} is not in the format that plotle knows: {reason}")]
    #[diagnostic(help("the format may have changed: update plotle, or give the puzzle by hand"))]
    ChangedFormat { title: &'static str, date: Date, reason: String },
}

impl PuzzleError {
    /// Whether the fault is in what the user gave.
    pub fn is_wrong_call(&self) -> bool {
        matches!(self, Self::File(_) | Self::NotAPuzzle { .. })
    }
}

/// `argument` is `today`, `yesterday`, a date, a file, or the puzzle itself.
pub fn load<T: Published>(argument: &str) -> Result<Edition<T>, PuzzleError> {
    let argument = argument.trim();
    let today = || T::SERIES.game.day_at(Timestamp::now(), &TimeZone::system());
    let is_like_a_date =
        argument.len() >= 6 && argument.chars().all(|c| c.is_ascii_digit() || c == '-');
    let date = match argument.to_lowercase().as_str() {
        "today" => today(),
        "yesterday" => today().saturating_sub(jiff::Span::new().days(1)),
        _ if is_like_a_date => Date::strptime("%Y-%m-%d", argument)
            .map_err(|_| not_a_puzzle::<T>(argument, "there is no such date".into()))?,
        _ if Path::new(argument).exists() || argument.contains(['.', '\\']) => {
            return read(Path::new(argument));
        }
        _ => {
            let no_file = if argument.contains('/') { "there is no such file, and " } else { "" };
            let fault =
                |reason| not_a_puzzle::<T>(&format!("{argument:?}"), format!("{no_file}{reason}"));
            let puzzle = T::from_text(argument).map_err(fault);
            return Ok(Edition { puzzle: puzzle?, date: None });
        }
    };
    Ok(Edition { puzzle: Publisher::of_user().fetch(date)?, date: Some(date) })
}

pub fn read<T: Published>(path: &Path) -> Result<Edition<T>, PuzzleError> {
    parse(&files::read_text(path, MAX_BYTES)?)
        .map_err(|reason| not_a_puzzle::<T>(&path.display().to_string(), reason))
}

fn not_a_puzzle<T: Published>(name: &str, reason: String) -> PuzzleError {
    let Series { game: GameKind { title, .. }, typed_form, .. } = T::SERIES;
    PuzzleError::NotAPuzzle { name: name.chars().take(200).collect(), title, reason, typed_form }
}

/// Reads JSON, a saved page, or a puzzle that was typed, perhaps below a title.
pub fn parse<T: Published>(text: &str) -> Result<Edition<T>, String> {
    let Some(json) = json_in(text)? else {
        let below_title = || T::from_text(text.trim_start().split_once('\n')?.1).ok();
        let puzzle = T::from_text(text).or_else(|reason| below_title().ok_or(reason))?;
        return Ok(Edition { puzzle, date: None });
    };
    // The Bee's page has several days.
    let json = formats::field(&json, "today").unwrap_or(&json);
    Ok(Edition { puzzle: T::from_json(json)?, date: date_in(json) })
}

fn date_in(json: &Value) -> Option<Date> {
    formats::field(json, "print_date")?.as_str()?.parse().ok()
}

fn json_in(text: &str) -> Result<Option<Value>, String> {
    let first_value = |text: &str| serde_json::Deserializer::from_str(text).into_iter().next();
    // Other scripts of a page may speak of its data too.
    let assigned = text.match_indices("gameData").find_map(|(at, name)| {
        let value = text[at + name.len()..].trim_start().strip_prefix('=')?.trim_start();
        value.starts_with('{').then_some(value)
    });
    let start = match assigned {
        Some(data) => data,
        None if text.trim_start().starts_with('<') => return Err("the page has no gameData".into()),
        None => text.find('{').map_or("", |start| &text[start..]),
    };
    first_value(start).transpose().map_err(|error| match error.to_string() {
        reason if reason.contains("recursion") => {
            "its JSON is nested past the limit of 128 levels".into()
        }
        reason => format!("its JSON is damaged ({reason})"),
    })
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_page_an_endpoint_and_typed_letters_give_the_same_hive() {
        let page = r#"<script>if (window.gameData) {}</script><script>window.gameData = {"today":
            {"printDate": "2025-01-02", "centerLetter": "l", "outerLetters": ["e","m","o","n","i","k"],
            "pangrams": ["moonlike"], "answers": ["milk", "a}b"]}, "yesterday": {}};</script>"#;
        let endpoint = r#"Bee
            {"center_letter": "L", "outer_letters": "emonik", "pangrams": ["moonlike"], "answers": ["milk"]}"#;
        let [page, endpoint, typed] =
            [page, endpoint, "My hive\nL emonik\n"].map(|it| parse::<BeePuzzle>(it).unwrap());
        assert_eq!((page.date, &page.puzzle), (Some(date(2025, 1, 2)), &endpoint.puzzle));
        assert!(page.puzzle.answers.unwrap().words().eq(["milk", "moonlike"]));
        assert_eq!((typed.puzzle.hive, typed.puzzle.answers), (endpoint.puzzle.hive, None));
    }

    #[test]
    fn what_is_no_puzzle_says_why() {
        let fault = |text: &str| parse::<BoxPuzzle>(text).err().unwrap();
        assert!(fault("<html><style>a{}</style>").contains("no gameData"));
        assert!(fault(r#"{"sides": ["abc""#).contains("damaged"));
        assert!(fault(r#"{"center_letter": "a"}"#).contains("`sides`"));
        assert!(fault(&format!("{{\"a\":{}", "[".repeat(100_000))).contains("128 levels"));
    }
}
