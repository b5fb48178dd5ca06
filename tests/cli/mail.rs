//! `--email`, against aiosmtpd on loopback.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};

use serde_json::Value;

use crate::{Run, Sandbox, skip};

const PASSWORD: (&str, &str) = ("PLOTLE_SMTP_PASSWORD", "open sesame; $HOME's #1 `key`");
const TRUST: (&str, &str) = ("SSL_CERT_FILE", "certificate.pem");

struct PostOffice {
    server: Child,
    lines: Receiver<String>,
    port: String,
    sandbox: Sandbox,
}

impl PostOffice {
    fn open(mode: &str) -> Option<Self> {
        let sandbox = Sandbox::new();
        let tool = |call: &str| {
            let mut command = Command::new(call.split(' ').next().unwrap());
            command
                .args(call.split(' ').skip(1))
                .current_dir(sandbox.path(""))
                .stderr(Stdio::null());
            command
        };
        let certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem \
            -out certificate.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:false";
        sandbox.write("server.py", include_str!("../support/smtp_server.py"));
        let start = || {
            tool(certify).status().ok().filter(|status| status.success())?;
            let mut server = tool(&format!("python3 server.py {mode} certificate.pem key.pem"))
                .stdout(Stdio::piped())
                .spawn()
                .ok()?;
            // A picture fills the pipe, and the server answers only once it has printed it.
            let (output, (sender, lines)) = (BufReader::new(server.stdout.take()?), channel());
            std::thread::spawn(move || {
                output.lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
            });
            Some((lines.recv().ok()?, lines, server))
        };
        let Some((port, lines, server)) = start() else {
            skip::for_want_of("the mail server needs openssl, and `pip install aiosmtpd`");
            return None;
        };
        Some(Self { server, lines, port, sandbox })
    }

    /// `server` is the start of its address, up to the host.
    fn send(&self, call: &str, server: &str, settings: &[(&str, &str)]) -> Run {
        let call = format!("{call} --email you@example.org --smtp {server}127.0.0.1:{}", self.port);
        self.sandbox.run_with(&call, settings)
    }

    fn next_message(&self) -> Value {
        serde_json::from_str(&self.lines.recv().unwrap()).unwrap()
    }
}

impl Drop for PostOffice {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

#[test]
fn each_games_result_arrives_as_text_and_html_and_a_clue_stays_text() {
    let Some(office) = PostOffice::open("plain") else { return };
    let clue = r"<i>Pets</i>\r\nBcc: spy@example.org";
    office.sandbox.write(
        "s.json",
        format!(r#"{{"theme": "{clue}", "num_words": 3, "grid": ["pets", "cats", "dogs"]}}"#),
    );
    for (call, word) in [
        ("bee solve lemonik", "lemon"),
        ("letterboxed solve tai-ero-nsl-cdu", " - "),
        ("strands solve s.json", "CATS"),
    ] {
        office.send(call, "smtp://", &[]).ends(0, "The mail is sent");
        let message = office.next_message();
        assert_eq!(message["to"], serde_json::json!(["you@example.org"]));
        let [text, html] = ["text/plain", "text/html"].map(|kind| message[kind].as_str().unwrap());
        assert!(text.contains(word) && html.contains(word) && !html.contains("<i>"), "{message}");
    }
}

#[test]
fn a_game_is_mailed_with_its_grid_and_its_last_frame_and_so_is_a_failure() {
    let Some(office) = PostOffice::open("plain") else { return };
    let call = "play --sim --seed 1 --opener pilot --answer pilot --date 2024-03-15";
    office.send(call, "smtp://", &[]).ends(0, "The mail is sent");
    let message = office.next_message();
    assert_eq!(message["subject"], "Wordle 1,000 1/6 (simulated)");
    assert!(message["text/plain"].as_str().unwrap().contains("🟩🟩🟩🟩🟩"));
    let frame: Vec<u8> = serde_json::from_value(message["image/jpeg"].clone()).unwrap();
    assert!(image::load_from_memory(&frame).unwrap().width() >= 800);

    for (call, status, subject, cause) in [
        ("letterboxed solve today", 1, "Letter Boxed was not solved", "cannot reach"),
        ("bee play lemonik", 2, "Spelling Bee was not played", "plotle setup"),
        ("daily bee wordle", 1, "; Wordle was not played on 2", "plotle setup"),
    ] {
        office.send(call, "smtp://", &[]).ends(status, cause);
        let message = office.next_message();
        assert!(message["subject"].as_str().unwrap().contains(subject), "{message}");
        assert_eq!(message["text/plain"].as_str().unwrap().matches(cause).count(), 1, "{message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_login_goes_over_either_kind_of_tls_and_only_to_a_server_that_is_trusted() {
    for (mode, server) in
        [("starttls", "smtp://me@example.org@"), ("tls", "smtps://me@example.org@")]
    {
        let Some(office) = PostOffice::open(mode) else { return };
        office.send("bee solve lemonik", server, &[PASSWORD]).ends(1, "certificate");
        office
            .send("bee solve lemonik", server, &[TRUST, (PASSWORD.0, "wrong")])
            .ends(1, "check the user and the password");
        office.sandbox.write("secret", format!("\u{feff}{}\r\n", PASSWORD.1));
        office
            .send("bee solve lemonik --smtp-password-file secret", server, &[TRUST])
            .ends(0, "sent");
        assert_eq!(office.next_message()["from"], "me@example.org");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_documented_cron_line_takes_a_password_with_a_shells_own_signs() {
    let Some(office) = PostOffice::open("tls") else { return };
    let mut lines = include_str!("../../docs/puzzles.md").lines();
    let line = (lines.find_map(|line| line.split_once("* * * ")).unwrap().1)
        .replace("~/.cargo/bin/plotle", "\"$0\"")
        .replace("today", "tai-ero-nsl-cdu")
        .replace("mail.example.org", &format!("127.0.0.1:{}", office.port));
    let home = office.sandbox.write(".config/plotle/password", PASSWORD.1).path("");
    let mut cron = Command::new("/bin/sh");
    cron.args(["-c", &line, env!("CARGO_BIN_EXE_plotle")]).current_dir(&home);
    cron.env_clear().env("HOME", &home).envs([TRUST]);
    Run::from(cron.output().unwrap()).ends(0, "sent");
    assert_eq!(office.next_message()["from"], "me@example.org");
}

#[test]
fn a_password_is_never_sent_in_the_clear_or_taken_as_an_argument() {
    let Some(office) = PostOffice::open("plain") else { return };
    office.send("bee solve lemonik", "smtp://me@example.org@", &[PASSWORD]).ends(1, "STARTTLS");
    let run = office.send("bee solve lemonik", "smtp://me:sesame@", &[]);
    assert!(!run.ends(2, "no password").stderr.contains("sesame"));
    office.sandbox.run("bee solve lemonik --email you@example.org").ends(2, "PLOTLE_SMTP");
}
