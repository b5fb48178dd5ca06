//! Sends a message by SMTP. A password never travels without TLS.

use std::str::FromStr;
use std::time::Duration;

use lettre::message::header::ContentType;
use lettre::message::{Attachment, Mailbox, MultiPart};
use lettre::transport::smtp::authentication::Credentials;
use lettre::transport::smtp::client::{Tls, TlsParameters};
use lettre::{Message, SmtpTransport, Transport};
use miette::Diagnostic;
use percent_encoding::percent_decode_str;
use thiserror::Error;

use crate::support::net;

const PATIENCE: Duration = Duration::from_secs(20);

/// `smtps://user@host:465` is TLS from the start, and `smtp://user@host:587` must offer STARTTLS.
/// Only a server on this machine that needs no login may go without.
#[derive(Debug, Clone, PartialEq)]
pub struct Server {
    starts_with_tls: bool,
    pub user: Option<String>,
    host: String,
    port: u16,
}

impl FromStr for Server {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "give it as smtps://user@host or smtp://user@host:587";
        let (scheme, rest) = text.trim().split_once("://").unwrap_or(("", text.trim()));
        // A user's name is often an address, with an @ of its own.
        let (user, place) =
            rest.rsplit_once('@').map_or((None, rest), |(user, place)| (Some(user), place));
        if user.is_some_and(|user| user.contains(':')) {
            return Err("it must hold no password: put that in PLOTLE_SMTP_PASSWORD, or in a file");
        }
        let place: ureq::http::uri::Authority =
            place.trim_end_matches('/').parse().map_err(|_| FORM)?;
        if place.port().is_none() && place.as_str() != place.host() {
            return Err(FORM);
        }
        let starts_with_tls = match scheme.to_lowercase().as_str() {
            "smtps" => true,
            "smtp" => false,
            "" => place.port_u16() == Some(465),
            _ => return Err(FORM),
        };
        let is_local = net::is_loopback(place.host());
        Ok(Self {
            starts_with_tls,
            user: user.map(|user| percent_decode_str(user).decode_utf8_lossy().into()),
            host: place.host().trim_matches(['[', ']']).into(),
            port: place.port_u16().unwrap_or(if starts_with_tls {
                465
            } else if is_local {
                25
            } else {
                587
            }),
        })
    }
}

#[derive(Debug, Error, Diagnostic)]
#[error("the mail was not sent through {server}: {reason}")]
pub struct MailError {
    server: String,
    reason: String,
    #[help]
    help: &'static str,
}

pub struct Letter {
    pub subject: String,
    pub text: String,
    pub html: String,
    /// JPEG files to attach, with their names.
    pub pictures: Vec<(String, Vec<u8>)>,
}

pub struct Mailer {
    pub server: Server,
    pub password: Option<String>,
    pub from: Mailbox,
    pub to: Vec<Mailbox>,
}

impl Mailer {
    pub fn send(&self, letter: Letter) -> Result<(), MailError> {
        let Letter { subject, text, html, pictures } = letter;
        let server = format!("{}:{}", self.server.host, self.server.port);
        let failed = |reason: String, help| MailError { server: server.clone(), reason, help };
        let heading = Message::builder()
            .from(self.from.clone())
            .subject(subject.replace(char::is_control, " "))
            .message_id(None);
        let mut body = MultiPart::alternative_plain_html(text, html);
        if !pictures.is_empty() {
            let jpeg = || ContentType::parse("image/jpeg").expect("it is a type");
            let parts = pictures.into_iter().map(|it| Attachment::new(it.0).body(it.1, jpeg()));
            body = parts.fold(MultiPart::mixed().multipart(body), MultiPart::singlepart);
        }
        let message = (self.to.iter().cloned().fold(heading, |heading, to| heading.to(to)))
            .multipart(body)
            .map_err(|error| failed(error.to_string(), "check the addresses"))?;
        self.transport().and_then(|transport| transport.send(&message)).map(drop).map_err(|error| {
            let help = match error.status().map(u16::from) {
                Some(530 | 534 | 535) => "check the user and the password; many providers want an app password",
                Some(_) => "check the addresses, and that the server lets this sender use it",
                None => "check the server's name and port, and that it offers TLS with a certificate that this system trusts",
            };
            failed(error.to_string(), help)
        })
    }

    fn transport(&self) -> Result<SmtpTransport, lettre::transport::smtp::Error> {
        let Server { starts_with_tls, user, host, port } = &self.server;
        let tls = match (starts_with_tls, user) {
            (true, _) => Tls::Wrapper(TlsParameters::new(host.clone())?),
            (false, None) if net::is_loopback(host) => Tls::None,
            (false, _) => Tls::Required(TlsParameters::new(host.clone())?),
        };
        let builder =
            SmtpTransport::builder_dangerous(host).port(*port).tls(tls).timeout(Some(PATIENCE));
        Ok(match user.clone().zip(self.password.clone()) {
            Some((user, password)) => builder.credentials(Credentials::new(user, password)).build(),
            None => builder.build(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_is_taken_as_providers_write_it() {
        let parts = |text: &str| {
            text.parse().map(|it: Server| (it.starts_with_tls, it.user, it.host, it.port))
        };
        let me = Some("me@example.org".to_owned());
        assert_eq!(
            parts("smtps://me@example.org@mail.example.org"),
            Ok((true, me.clone(), "mail.example.org".into(), 465))
        );
        assert_eq!(
            parts("SMTP://me%40example.org@mail.example.org/"),
            Ok((false, me, "mail.example.org".into(), 587))
        );
        assert_eq!(parts("[::1]"), Ok((false, None, "::1".into(), 25)));
        assert!(parts("smtp://me:secret@host").unwrap_err().contains("no password"));
        assert!(parts("http://host").is_err() && parts("host:port").is_err());
    }
}
