//! Whom to mail, and through which server.

use std::env;
use std::path::PathBuf;

use clap::Args;
use lettre::message::Mailbox;
use miette::miette;

use crate::cli::failure::{Failure, Outcome};
use crate::services::mail::{Mailer, Server};
use crate::support::files;

#[derive(Debug, Args)]
pub struct MailOptions {
    /// Mail the result to this address too, or the failure. It may be given more than once
    #[arg(long, value_name = "ADDRESS")]
    email: Vec<Mailbox>,

    /// The mail server: smtps://user@host, or smtp://user@host:587 for STARTTLS
    #[arg(long, value_name = "URL", env = "PLOTLE_SMTP", hide_env_values = true)]
    smtp: Option<String>,

    /// A file with the server's password, which otherwise is PLOTLE_SMTP_PASSWORD
    #[arg(long, value_name = "FILE", env = "PLOTLE_SMTP_PASSWORD_FILE")]
    smtp_password_file: Option<PathBuf>,

    /// The sender [default: the server's user if that is an address, or else the first recipient]
    #[arg(long, value_name = "ADDRESS", env = "PLOTLE_MAIL_FROM")]
    mail_from: Option<Mailbox>,
}

impl MailOptions {
    /// Finds any fault in the settings before the work is done.
    pub fn check(&self) -> Outcome<Option<Mailer>> {
        self.email.first().map(|first| self.mailer(first)).transpose()
    }

    fn mailer(&self, first: &Mailbox) -> Outcome<Mailer> {
        let wrong =
            |message: &str, help: &str| Failure::wrong_call(miette!(help = help, "{message}"));
        let help = "set PLOTLE_SMTP or --smtp, such as to smtps://me@example.org@mail.example.org";
        let url = self.smtp.as_deref().ok_or_else(|| wrong("--email needs a mail server", help))?;
        // It is parsed only here, since clap would print a password that was put in it.
        let server: Server =
            url.parse().map_err(|help| wrong("the mail server's address is wrong", help))?;
        let password = match &self.smtp_password_file {
            Some(path) => files::read_text(path, 4096)
                .map_err(Failure::wrong_call)?
                .lines()
                .find(|it| !it.is_empty())
                .map(String::from),
            None => env::var("PLOTLE_SMTP_PASSWORD").ok().filter(|password| !password.is_empty()),
        };
        if server.user.is_some() && password.is_none() {
            let help =
                "set PLOTLE_SMTP_PASSWORD, or name a file that has it with --smtp-password-file";
            return Err(wrong("the mail server has a user and no password", help));
        } else if server.user.is_none() && password.is_some() {
            return Err(wrong("the mail server has a password and no user", help));
        }
        let user = server.user.as_ref().and_then(|user| user.parse().ok());
        let from = self.mail_from.clone().or(user).unwrap_or(first.clone());
        Ok(Mailer { server, password, from, to: self.email.clone() })
    }
}
