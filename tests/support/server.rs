//! A real `plotle serve`, on a free port of loopback.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::thread;

use serde_json::Value;

use crate::sandbox::Sandbox;
use crate::wait::{PATIENCE, poll};

pub struct Server {
    pub child: Child,
    /// What it printed, with the token if there is one.
    pub link: String,
    token: Option<&'static str>,
    agent: ureq::Agent,
    pub sandbox: Sandbox,
}

impl Server {
    /// `speed` is the simulator's, as a multiple of real time.
    pub fn start(speed: f64) -> Self {
        Self::with_token(speed, None)
    }

    pub fn with_token(speed: f64, token: Option<&'static str>) -> Self {
        Self::with_flags(&format!("--sim --speed {speed} --seed 1"), token)
    }

    pub fn with_flags(flags: &str, token: Option<&'static str>) -> Self {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&format!("serve --listen 127.0.0.1:0 {flags}"));
        command.envs(token.map(|token| ("PLOTLE_TOKEN", token)));
        let log = std::fs::File::create(sandbox.path("log")).unwrap();
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(log);
        let config = ureq::Agent::config_builder().proxy(None).timeout_global(Some(PATIENCE));
        let agent = config.build().into();
        let child = command.spawn().unwrap();
        let mut server = Self { child, link: String::new(), token, agent, sandbox };
        server.link = server.read_link();
        server
    }

    fn read_link(&mut self) -> String {
        let lines = BufReader::new(self.child.stdout.take().unwrap()).lines();
        let (sender, links) = mpsc::channel();
        // It reads to the end, so that the server never writes to a full or a closed pipe.
        thread::spawn(move || {
            for line in lines.map_while(Result::ok).filter(|line| line.starts_with("http://")) {
                let _ = sender.send(line);
            }
        });
        links.recv_timeout(PATIENCE).unwrap_or_else(|_| {
            let log = std::fs::read_to_string(self.sandbox.path("log")).unwrap();
            panic!("the server printed no link: {log}")
        })
    }

    /// The address of `path`, with no token.
    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.link.split(['/', '?', '#']).nth(2).unwrap())
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        let mut request = self.agent.get(self.url(path));
        if let Some(token) = self.token {
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        serde_json::from_reader(request.call().unwrap().into_body().into_reader()).unwrap()
    }

    /// As a program would.
    #[track_caller]
    pub fn post(&self, path: &str, body: Value) {
        let request = self.agent.post(self.url(path));
        request.content_type("application/json").send(body.to_string()).unwrap();
    }

    pub fn status(&self) -> Value {
        self.get("/api/status")
    }

    /// The first status that `holds`.
    #[track_caller]
    pub fn wait_for(&self, holds: impl Fn(&Value) -> bool) -> Value {
        match poll(|| Some(self.status()).filter(&holds)) {
            Some(status) => status,
            None => {
                let mut status = self.status();
                status["machine"].take();
                panic!("the awaited status never came; the last was {status}")
            }
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
