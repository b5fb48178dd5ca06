//! A real `plotle exhibit`, on free ports of loopback.

use std::fs::{self, File};
use std::process::{Child, Stdio};

use crate::sandbox::Sandbox;
use crate::wait::poll;

pub struct Exhibit {
    pub child: Child,
    pub sandbox: Sandbox,
}

impl Exhibit {
    pub fn start(sandbox: Sandbox, flags: &str) -> Self {
        let mut command =
            sandbox.command(&format!("exhibit --listen 127.0.0.1:0 --seed 1 {flags}"));
        let [results, log] = ["results", "log"].map(|it| File::create(sandbox.path(it)).unwrap());
        let child = command.stdin(Stdio::null()).stdout(results).stderr(log).spawn().unwrap();
        Self { child, sandbox }
    }

    /// `name` is `results` or `log`.
    pub fn output(&self, name: &str) -> String {
        fs::read_to_string(self.sandbox.path(name)).unwrap()
    }

    /// `name` is `tablet`, `view` or `visitors`.
    #[track_caller]
    pub fn link(&self, name: &str) -> String {
        let find = |log: String| {
            let mut lines = log.split_inclusive('\n');
            lines.find_map(|it| {
                Some(it.strip_prefix(name)?.strip_prefix(": ")?.strip_suffix('\n')?.into())
            })
        };
        poll(|| find(self.output("log"))).unwrap_or_else(|| panic!("{}", self.output("log")))
    }
}

impl Drop for Exhibit {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
