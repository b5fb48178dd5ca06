//! Where a solver's result goes: to standard output as text or JSON, and by mail.

use std::cell::Cell;

use clap::Args;
use serde::Serialize;

use super::mail::MailOptions;
use crate::cli::document::Document;
use crate::cli::failure::{self, Failure, Outcome};
use crate::cli::output::{note, say, say_json};
use crate::games::GameKind;
use crate::services::mail::Mailer;

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub struct DeliveryOptions {
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    mail: MailOptions,
}

pub struct Delivery {
    json: bool,
    /// It is taken when it is used, since one call sends one mail.
    mailer: Cell<Option<Mailer>>,
}

impl DeliveryOptions {
    /// If `solve` fails before it has delivered anything, that is what is mailed.
    pub fn run(&self, game: GameKind, solve: impl FnOnce(&Delivery) -> Outcome) -> Outcome {
        let delivery = Delivery { json: self.json, mailer: self.mail.check()?.into() };
        let outcome = solve(&delivery);
        let Some(trouble) = outcome.as_ref().err().and_then(Failure::explanation) else {
            return outcome;
        };
        let mut document = Document::new(format!("{} was not solved", game.title));
        for line in trouble.lines() {
            document.paragraph(line);
        }
        failure::first_of([outcome, delivery.mail(|| document)])
    }
}

impl Delivery {
    pub fn is_json(&self) -> bool {
        self.json
    }

    pub fn deliver(&self, json: &impl Serialize, document: impl Fn() -> Document) -> Outcome {
        // The mail goes even if nobody reads the output.
        let printed =
            if self.json { say_json(json) } else { say(document().for_standard_output()) };
        self.mail(document).and(printed)
    }

    fn mail(&self, document: impl FnOnce() -> Document) -> Outcome {
        let Some(mailer) = self.mailer.take() else { return Ok(()) };
        mailer.send(document().letter()).map_err(Failure::failed)?;
        note!("The mail is sent.");
        Ok(())
    }
}
