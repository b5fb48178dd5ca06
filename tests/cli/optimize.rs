//! Proven trees: making, checking and following them.

use std::fs;

use serde_json::json;

use crate::Sandbox;

const LISTS: &str = "--answers answers --guesses guesses";

fn family() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("answers", "bight fight light might night right sight")
        .write("guesses", "flamb rinse wight");
    sandbox
}

#[test]
fn a_tree_is_written_verified_and_followed() {
    let sandbox = family();
    let found = sandbox.run(&format!("optimize {LISTS} --tree tree --json")).json();
    assert_eq!(found, json!({"opener": "flamb", "games": 7, "total_guesses": 17, "worst": 4}));
    let tree = fs::read_to_string(sandbox.path("tree")).unwrap();
    assert!(tree.starts_with("flamb,bight\nflamb,fight\n") && tree.lines().count() == 7, "{tree}");
    assert_eq!(sandbox.run(&format!("verify tree {LISTS} --json")).json(), found);
    assert_eq!(
        sandbox.run(&format!("bench answers {LISTS} --strategy tree --json")).json()["total_guesses"],
        17
    );

    sandbox.run(&format!("verify tree {LISTS} --hard")).ends(0, "");
    sandbox.write(
        "cheat",
        tree.replace("flamb,bight", "flamb,rinse,bight").replace("flamb,fight\n", ""),
    );
    sandbox.run(&format!("verify cheat {LISTS}")).ends(1, "no game for fight");
    sandbox.run(&format!("suggest {LISTS} --strategy cheat --hard")).ends(2, "hard mode forbids");
}

#[test]
fn a_game_that_leaves_the_tree_is_finished_by_the_everyday_solver() {
    let sandbox = Sandbox::new();
    sandbox.write("tree", "crane\ncrane,moist,pilot\n");
    let advice = |rows| sandbox.run(&format!("suggest {rows} --strategy tree --json")).json();
    assert_eq!(
        [&advice("crane:bbbbb")["guess"], &advice("crane:bbbbb")["follows_strategy"]],
        [&json!("moist"), &json!(true)]
    );
    assert_eq!(advice("crane:gbbbb")["follows_strategy"], false);
    let game = sandbox.run("play --preview game.png --answer gizmo --strategy tree --json").json();
    assert_eq!([&game["guesses"][1]["word"], &game["won"]], [&json!("moist"), &json!(true)]);
}

#[test]
fn it_says_when_no_strategy_exists_and_refuses_before_long_work() {
    let sandbox = family();
    for (options, status, phrase) in [
        ("--opener bight --hard", 1, "no strategy that opens with bight always wins within 6"),
        ("--max-guesses 2", 1, "no strategy always wins within 2"),
        ("--opener crane", 2, "does not accept crane"),
        ("--tree nowhere/tree", 2, "cannot write"),
        ("--tree answers", 2, "would replace the word list"),
        ("--checkpoint nowhere/file", 2, "cannot write"),
        ("--memory 1", 2, "more --memory"),
        ("--checkpoint answers", 2, "it is no checkpoint"),
    ] {
        assert_eq!(
            sandbox.run(&format!("optimize {LISTS} {options}")).ends(status, phrase).stdout,
            ""
        );
    }
    assert!(sandbox.path("answers").exists());
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_a_checkpoint_that_the_same_call_goes_on_from() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let sandbox = Sandbox::new();
    for phrase in ["Searching", "Going on from"] {
        let mut child =
            sandbox.command("optimize --threads 1").stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert!(lines.any(|line| line.contains(phrase)));
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        assert!(lines.any(|line| line.contains("The same call goes on")));
        assert_eq!(child.wait().unwrap().code(), Some(130));
        sandbox.run("optimize --opener salet").ends(0, "");
    }
}
