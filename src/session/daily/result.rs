//! What a day's game came to, as its owner is told.

use jiff::civil::Date;
use miette::Report as Fault;
use serde_json::json;

use crate::games::GameKind;
use crate::session::records::{Record, Venue};
use crate::session::report::{self, Report};
use crate::session::share;

pub struct DayResult {
    pub game: GameKind,
    pub day: Date,
    /// There is none if nothing was tapped.
    pub record: Option<Record>,
    /// Why the game did not come to its end.
    pub fault: Option<Fault>,
    /// What else went wrong on the way.
    pub hints: Vec<String>,
}

impl DayResult {
    /// With nothing in it yet.
    pub fn of(game: GameKind, day: Date) -> Self {
        Self { game, day, record: None, fault: None, hints: Vec::new() }
    }

    pub fn is_won(&self) -> bool {
        self.record.as_ref().is_some_and(|record| record.won)
    }

    /// A fault can come after the end, as in parking.
    pub fn is_finished(&self) -> bool {
        self.is_won() || self.fault.is_none()
    }

    /// What tells one failure from another, however its details vary.
    pub fn kind_of_fault(&self) -> Option<String> {
        self.fault.as_ref()?.to_string().split(':').next().map(String::from)
    }

    /// Its JSON has the fields of `play`, and the day.
    pub fn report(&self, venue: Venue, frame: Vec<u8>) -> Report {
        let Self { game, day, record, fault, hints } = self;
        let mut json = json!({
            "day": day, "won": self.is_won(), "played": record.is_some(), "unconfirmed": false,
            "seconds": 0.0,
        });
        if let Some(Record { unconfirmed, seconds, guesses, words, refused, .. }) = record {
            (json["unconfirmed"], json["seconds"]) = (json!(unconfirmed), json!(seconds));
            match game.entry {
                Some(_) => (json["words"], json["refused"]) = (json!(words), json!(refused)),
                None => json["guesses"] = json!(guesses),
            }
        }
        fault.iter().for_each(|fault| json["error"] = fault.to_string().into());

        let finished = record.as_ref().filter(|_| self.is_finished());
        let unfinished = || format!("{} on {day}", report::unfinished(*game, record.is_some()));
        let explanation = fault.iter().map(|fault| report::explain(fault.as_ref()));
        let trouble = Vec::from_iter(explanation.chain(hints.clone())).join("\n");
        let report = Report {
            game: game.name.into(),
            heading: finished.map_or_else(unfinished, |record| share::heading(record, Some(*day))),
            text: finished.map(|record| share::text(record, Some(*day))),
            trouble: Some(trouble).filter(|trouble| !trouble.is_empty()),
            frame,
            ..Report::default()
        };
        report.with_json(&json, Some(venue))
    }
}
