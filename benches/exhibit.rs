//! The memory of an exhibit, over 1,000 simulated rounds: `cargo bench --bench exhibit`
//!
//! Visitors give it words as fast as it takes them for the first half. In the second it is left
//! alone, and rests after each round. All three pages' states are read throughout.

#[path = "../tests/support/exhibit.rs"]
mod exhibit;
#[path = "../tests/support/sandbox.rs"]
#[allow(dead_code, reason = "it is shared with the tests")]
mod sandbox;
#[path = "../tests/support/wait.rs"]
mod wait;

use std::process::Command;
use std::thread;
use std::time::Duration;

use exhibit::Exhibit;
use sandbox::Sandbox;

const ROUNDS: usize = 1000;
const WORDS: [&str; 5] = ["jumbo", "pilot", "fuzzy", "crane", "vivid"];

fn main() {
    let mut exhibit = Exhibit::start(Sandbox::new(), "--sim --speed 1000 --json");
    let [visitors, view, tablet] = ["visitors", "view", "tablet"].map(|name| exhibit.link(name));
    let agent: ureq::Agent =
        ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().into();
    let mut next_report = ROUNDS / 10;
    println!("rounds   won   given   resident MB");
    for visitor in 0.. {
        assert!(exhibit.child.try_wait().unwrap().is_none(), "{}", exhibit.output("log"));
        let results = exhibit.output("results");
        let rounds = results.lines().count();
        if rounds >= next_report {
            let count = |field: &str| results.matches(&format!("\"{field}\":true")).count();
            let (won, given) = (count("won"), count("from_visitor"));
            println!("{rounds:>6} {won:>5} {given:>7} {:>13.1}", resident_megabytes(&exhibit));
            next_report += ROUNDS / 10;
        }
        if rounds >= ROUNDS {
            break;
        } else if rounds < ROUNDS / 2 {
            let word =
                format!(r#"{{"visitor":{visitor},"word":"{}"}}"#, WORDS[visitor % WORDS.len()]);
            agent
                .post(format!("{visitors}word"))
                .content_type("application/json")
                .send(word)
                .unwrap();
        }
        for link in [&visitors, &view, &tablet] {
            let mut state = agent.get(format!("{link}state?visitor={visitor}")).call().unwrap();
            state.body_mut().read_to_vec().unwrap();
        }
        thread::sleep(Duration::from_millis(100));
    }
}

fn resident_megabytes(exhibit: &Exhibit) -> f64 {
    let id = exhibit.child.id().to_string();
    let output = Command::new("ps").args(["-o", "rss=", "-p", &id]).output().expect("ps is needed");
    String::from_utf8_lossy(&output.stdout).trim().parse::<f64>().unwrap() * 1024.0 / 1e6
}
