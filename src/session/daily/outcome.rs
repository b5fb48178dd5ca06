//! What a day's game came to, as its owner is told.

use jiff::civil::Date;
use miette::Report as Fault;
use serde_json::json;

use crate::games::GameKind;
use crate::session::records::Record;
use crate::session::report::{self, Report};
use crate::session::share;

pub struct Outcome {
    pub game: GameKind,
    pub day: Date,
    /// There is none if nothing was tapped.
    pub record: Option<Record>,
    /// Why the game did not come to its end.
    pub fault: Option<Fault>,
    /// What else may explain that.
    pub hints: Vec<String>,
}

impl Outcome {
    pub fn failed(game: GameKind, day: Date, fault: impl Into<Fault>) -> Self {
        Self { game, day, record: None, fault: Some(fault.into()), hints: Vec::new() }
    }

    pub fn finished(game: GameKind, day: Date, record: Record) -> Self {
        Self { game, day, record: Some(record), fault: None, hints: Vec::new() }
    }

    pub fn is_won(&self) -> bool {
        self.record.as_ref().is_some_and(|record| record.won)
    }

    /// A fault can come after the end, as in parking.
    pub fn is_finished(&self) -> bool {
        self.is_won() || self.fault.is_none()
    }

    /// Its JSON has the fields of `play`, and the day.
    pub fn report(&self, frame: Vec<u8>) -> Report {
        let Self { game, day, record, fault, hints } = self;
        let finished = record.as_ref().filter(|_| self.is_finished());
        let text = finished.map(|record| share::text(record, Some(*day)));
        let mut json = json!({
            "game": game.name, "day": day, "won": self.is_won(), "played": record.is_some(),
            "unconfirmed": false, "seconds": 0.0,
        });
        if let Some(Record { unconfirmed, seconds, guesses, words, refused, .. }) = record {
            (json["unconfirmed"], json["seconds"]) = (json!(unconfirmed), json!(seconds));
            match game.entry {
                Some(_) => (json["words"], json["refused"]) = (json!(words), json!(refused)),
                None => json["guesses"] = json!(guesses),
            }
        }
        for (field, value) in
            [("text", text.clone()), ("error", fault.as_ref().map(Fault::to_string))]
        {
            value.into_iter().for_each(|value| json[field] = value.into());
        }
        let explain =
            |fault: &Fault| [&[report::explain(fault.as_ref())], &hints[..]].concat().join("\n");
        Report {
            game: game.name.into(),
            heading: finished.map_or_else(
                || report::unfinished(*game, record.is_some()),
                |record| share::heading(record, Some(*day)),
            ),
            trouble: fault.as_ref().map(explain),
            json: json.to_string(),
            text,
            frame,
        }
    }
}
