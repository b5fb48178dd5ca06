//! A mail's HTML, as a phone shows it.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::tab::{PHONE, Tab};

/// The HTML that `call` mails. There is none if no mail server can be run.
fn mailed(sandbox: &Sandbox, call: &str) -> Option<String> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/smtp_server.py");
    let mut command = Command::new("python3");
    command.args([script, "plain"]).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut server = command.spawn().ok()?;
    let mut lines = BufReader::new(server.stdout.take()?).lines().map_while(Result::ok);
    let message = lines.next().map(|port| {
        let run = sandbox.run(&format!("{call} --email you@example.org --smtp 127.0.0.1:{port}"));
        (run.status == Some(0)).then(|| lines.next()).flatten().ok_or(run)
    });
    server.kill().ok();
    server.wait().ok();
    let message: Value = serde_json::from_str(&message?.unwrap()).unwrap();
    Some(message["text/html"].as_str().unwrap().into())
}

#[test]
fn the_box_is_square_and_fits_a_phone_whatever_the_widths_of_its_fonts_signs() {
    const SIDES: &str = "((places) => [...new Set(places)].length)(
        $$('td').filter((cell) => /[┌│└┐┘]/.test(cell.textContent)).map((cell) => cell.offsetLeft))";
    let Some(browser) = crate::browser() else { return };
    let sandbox = Sandbox::new();
    let Some(html) = mailed(&sandbox, "letterboxed solve tai-ero-nsl-cdu") else {
        return crate::skip::for_want_of("the mail server needs `pip install aiosmtpd`");
    };
    sandbox.write("mail.html", html.replace("monospace", "serif"));
    let tab =
        Tab::open(&browser, PHONE, &format!("file://{}", sandbox.path("mail.html").display()));
    assert_eq!(tab.eval(SIDES), json!(2));
    tab.assert_sound();
}
