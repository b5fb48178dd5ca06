//! The games one by one, for a person or a spreadsheet.

use std::io;

use serde::Serialize;

use crate::cli::document::harmless;
use crate::cli::failure::{Failure, Outcome};
use crate::session::records::{Filed, Record, Venue};
use crate::session::share;
use crate::support::phrases;
use crate::words::offensive;

const WORDS_SHOWN: usize = 6;
const COLUMNS: [&str; 13] = [
    "id", "day", "ended", "game", "venue", "result", "hard", "joined", "seconds", "count", "words",
    "marks", "refused",
];

/// In the order of [`COLUMNS`].
#[derive(Serialize)]
struct Line {
    id: String,
    day: String,
    ended: String,
    game: String,
    venue: Venue,
    result: &'static str,
    hard: bool,
    joined: bool,
    seconds: f64,
    count: usize,
    words: String,
    marks: String,
    refused: String,
}

pub fn line(Filed { id, record }: &Filed) -> String {
    let words: Vec<_> = words_of(record).iter().map(|it| offensive::masked(it)).collect();
    let words = phrases::some_of(&words, WORDS_SHOWN);
    let (venue, heading) = (format!("{:?}", record.venue), share::heading(record, None));
    let (venue, day, seconds) = (venue.to_lowercase(), record.day(), record.seconds);
    harmless(&format!("{id}  {day}  {venue:<9} {seconds:>6.1} s  {heading:<18}  {words}"))
}

pub fn write_csv(games: &[Filed]) -> Outcome {
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(io::stdout().lock());
    let written = (table.write_record(COLUMNS))
        .and_then(|()| games.iter().try_for_each(|game| table.serialize(Line::of(game))))
        .and_then(|()| Ok(table.flush()?));
    written.map_err(|error| match error.kind() {
        csv::ErrorKind::Io(error) => Failure::of_output(error.kind()),
        _ => Failure::of_output(io::ErrorKind::InvalidData),
    })
}

impl Line {
    fn of(Filed { id, record }: &Filed) -> Self {
        let words = words_of(record);
        let marks: Vec<_> = record.guesses.iter().map(|row| row.marks.to_string()).collect();
        Self {
            id: as_text(id),
            day: record.day().to_string(),
            ended: format!("{:.0}", record.ended),
            game: as_text(&record.game),
            venue: record.venue,
            result: record.outcome(),
            hard: record.hard,
            joined: record.joined,
            seconds: record.seconds,
            count: words.len(),
            words: as_text(&words.join(" ")),
            marks: marks.join(" "),
            refused: as_text(&record.refused.join(" ")),
        }
    }
}

fn words_of(record: &Record) -> Vec<String> {
    let guesses = record.guesses.iter().map(|row| row.word.to_string());
    guesses.chain(record.words.iter().cloned()).collect()
}

/// A spreadsheet would run a cell that begins like a formula.
fn as_text(cell: &str) -> String {
    let cell = harmless(cell);
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}
