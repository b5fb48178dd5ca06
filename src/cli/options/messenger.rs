//! How an owner who is away hears of the robot's games: by mail, and by a webhook.

use clap::Args;
use miette::miette;

use super::mail::MailOptions;
use crate::cli::document::Document;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::output::note;
use crate::services::mail::{Letter, Mailer};
use crate::services::webhook::Webhook;
use crate::session::daily::Channel;
use crate::session::report::Report;

#[derive(Debug, Args)]
pub struct MessengerOptions {
    /// Post the result to this address as JSON, after a failure too
    #[arg(long, value_name = "URL", env = "PLOTLE_NOTIFY", hide_env_values = true)]
    notify: Option<String>,

    #[command(flatten)]
    mail: MailOptions,
}

pub struct Messenger {
    mailer: Option<Mailer>,
    webhook: Option<Webhook>,
}

impl MessengerOptions {
    /// Finds any fault in the settings before anything is played.
    pub fn check(&self) -> Outcome<Messenger> {
        // It is parsed only here, since clap would print a secret that is in it.
        let url = self.notify.as_deref().filter(|url| !url.is_empty());
        let webhook = url.map(str::parse).transpose().map_err(|help: &str| {
            Failure::wrong_call(miette!(help = help, "the address of --notify is wrong"))
        })?;
        let mut messenger = Messenger { mailer: None, webhook };
        // From a timer, the webhook is then the only way to say so.
        messenger.mailer = self.mail.check().inspect_err(|failure| {
            let report = failure.diagnostic().map(|it| Report::of_fault("No mail can be sent", it));
            report.inspect(|report| drop(messenger.post(report)));
        })?;
        Ok(messenger)
    }
}

impl Messenger {
    pub fn mails(&self) -> bool {
        self.mailer.is_some()
    }

    pub fn channels(&self) -> Vec<Channel> {
        let webhook = self.webhook.as_ref().map(|_| Channel::Webhook);
        webhook.into_iter().chain(self.mailer.as_ref().map(|_| Channel::Mail)).collect()
    }

    pub fn post(&self, report: &Report) -> Outcome {
        let Some(webhook) = &self.webhook else { return Ok(()) };
        webhook.post(&report.json).map_err(Failure::failed)?;
        note!("The result is posted.");
        Ok(())
    }

    /// Sends them all in one mail.
    pub fn mail(&self, reports: &[Report]) -> Outcome {
        let Some(mailer) = &self.mailer else { return Ok(()) };
        mailer.send(letter(reports)).map_err(Failure::failed)?;
        note!("The mail is sent.");
        Ok(())
    }
}

fn letter(reports: &[Report]) -> Letter {
    // A subject is cut short, so trouble goes first.
    let mut reports = Vec::from_iter(reports);
    reports.sort_by_key(|report| report.trouble.is_none());
    let headings = Vec::from_iter(reports.iter().map(|report| report.heading.as_str()));
    let mut document = Document::new(headings.join("; "));
    for (index, Report { heading, text, trouble, .. }) in reports.iter().enumerate() {
        let is_repeat = reports[..index].iter().any(|earlier| earlier.trouble == *trouble);
        if let Some(text) = text {
            document.table(text.lines().map(String::from));
        }
        if let Some(trouble) = trouble.as_ref().filter(|_| !is_repeat) {
            if reports.len() > 1 {
                document.heading(heading);
            }
            for line in trouble.lines() {
                document.paragraph(line);
            }
        }
    }
    let filmed = reports.iter().filter(|report| !report.frame.is_empty());
    let pictures = filmed.map(|report| (format!("{}.jpg", report.game), report.frame.clone()));
    Letter { pictures: pictures.collect(), ..document.letter() }
}
