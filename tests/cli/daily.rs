//! Telling an owner who is away.

use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering};

use serde_json::Value;

use crate::Sandbox;
use crate::site::Site;

fn posted(site: &Site) -> Vec<Value> {
    let body = |request: &String| serde_json::from_str(request.split_once(' ').unwrap().1).unwrap();
    site.requests().iter().map(body).collect()
}

#[test]
fn the_result_that_is_printed_is_posted_after_a_failure_too() {
    let (sandbox, site) = (Sandbox::new(), Site::new(|_| (204, Vec::new())));
    sandbox.write("plotle/calibration.toml", include_str!("../formats/calibration-1.toml"));
    for (call, status) in [
        ("play --sim --seed 1 --opener pilot --answer pilot", 0),
        ("bee play lemonik --port none", 1),
    ] {
        let run = sandbox.run(&format!("{call} --json --notify {}/hook", site.url));
        assert_eq!(posted(&site).pop().unwrap(), run.ends(status, "posted").json());
    }
    assert!(posted(&site)[1]["game"] == "bee" && posted(&site)[1]["error"].is_string());
}

#[test]
fn a_webhook_that_fails_is_named_without_its_secret_and_costs_no_result() {
    for status in [302, 500] {
        let site = Site::new(move |_| (status, Vec::new()));
        let call = format!("play --dry-run --answer pilot --notify {}/sesame", site.url);
        let run = crate::run(&call);
        assert!(!run.ends(1, &format!("status {status}")).ends(1, "Won").stderr.contains("sesame"));
    }
    assert!(
        !crate::run("play --sim --notify sesame").ends(2, "--notify").stderr.contains("sesame")
    );
}

#[cfg(unix)]
#[test]
fn a_dead_camera_is_reported_once_as_soon_as_the_webhook_is_back() {
    let (mut bench, status) = (crate::bench::Bench::new("pilot"), Arc::new(AtomicU16::new(503)));
    let reply = status.clone();
    let site = Site::new(move |_| (reply.load(Ordering::SeqCst), Vec::new()));
    let call = format!("daily --camera gone --notify {}", site.url);
    bench.run(&call).ends(1, "status 503");
    bench.run("daily --camera gone").ends(1, "no camera");
    status.store(200, Ordering::SeqCst);
    bench.run(&call).ends(1, "posted");
    bench.run(&call).ends(1, "no camera");
    bench.assert_parked();
    let [refused, taken] = &posted(&site)[..] else { panic!("{:?}", posted(&site)) };
    assert!(refused == taken && taken["error"].as_str().unwrap().contains("gone"));
}

#[test]
fn a_game_that_was_played_by_another_command_is_not_due() {
    let sandbox = Sandbox::new();
    sandbox.run("play --sim --seed 1 --opener pilot --answer pilot").ends(0, "");
    sandbox.run("daily").ends(1, "no calibration");
    let path =
        std::fs::read_dir(sandbox.path("plotle/games")).unwrap().next().unwrap().unwrap().path();
    let record = std::fs::read_to_string(&path).unwrap();
    let mut record: Value = serde_json::from_str(&record).unwrap();
    (record["venue"], record["nyt_day"]) = ("plotter".into(), record["date"].clone());
    std::fs::write(path, record.to_string()).unwrap();
    sandbox.run("daily").ends(0, "has been played");
}

#[test]
fn a_morning_can_be_practised_and_keeps_nothing() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("daily --sim --seed 1 --json");
    assert_eq!(run.ends(0, "Tapping \"wake\"").ends(0, "Pressing \"play\"").json()["won"], true);
    assert!(!sandbox.path("plotle").exists());
}

#[test]
fn taught_taps_are_listed_and_forgotten() {
    let sandbox = Sandbox::new();
    sandbox.run("teach reload").ends(2, "plotle setup");
    sandbox.write("plotle/calibration.taps.json", include_str!("../formats/taps-1.json"));
    sandbox.run("teach Wake --forget").ends(0, "forgotten");
    sandbox.run("teach wake --forget").ends(2, "no tap is called wake");
    assert!(sandbox.run("teach").stdout.starts_with("strands "));
}
