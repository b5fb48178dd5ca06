//! How soon the console hears Stop, and the memory that it takes, while other clients misbehave:
//!
//! `cargo bench --bench server`

#[cfg(target_os = "linux")]
#[path = "../tests/support"]
#[allow(dead_code, reason = "it is shared with the tests")]
mod support {
    pub mod crowd;
    pub mod sandbox;
    pub mod server;
    pub mod wait;
}

#[cfg(target_os = "linux")]
use support::{crowd, sandbox, server, wait};

#[cfg(not(target_os = "linux"))]
fn main() {
    println!("skipped: it needs Linux");
}

#[cfg(target_os = "linux")]
fn main() {
    use std::time::{Duration, Instant};

    const PATIENCE: Duration = Duration::from_secs(10);

    println!("others                open files  Stop is heard in  peak MB");
    for (name, open_files, count, request) in [
        ("nobody else", 64, 0, Vec::new()),
        ("100 idle connections", 64, 100, Vec::new()),
        ("100 WebSockets", 64, 100, crowd::WEBSOCKET.into()),
        ("30 stalled uploads", 1024, 30, crowd::stalled_upload(17 << 20)),
    ] {
        let server = server::Server::start(1.0);
        server.status();
        crowd::limit_open_files(&server, open_files);
        let _crowd = crowd::gather(&server, count, &request);
        let config = ureq::Agent::config_builder().proxy(None).timeout_global(Some(PATIENCE));
        let (agent, began) = (ureq::Agent::from(config.build()), Instant::now());
        let time = match agent.post(server.url("/api/stop")).send_empty() {
            Ok(_) => format!("{:.1} ms", 1e3 * began.elapsed().as_secs_f64()),
            Err(_) => "never".into(),
        };
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        let megabytes = peak.unwrap().trim().parse::<f64>().unwrap() * 1024.0 / 1e6;
        println!("{name:<21} {open_files:>10} {time:>17} {megabytes:>8.0}");
    }
}
