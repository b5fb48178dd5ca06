use std::process::Stdio;

use crate::{Run, Sandbox, run};

#[test]
fn wrong_calls_exit_with_2_and_say_why() {
    for (call, phrase) in [
        ("type cranes --dry-run", "does not have 5 letters"),
        ("type cat --dry-run", "not a word of 4 to 8 letters"),
        ("suggest crane", "WORD:MARKS"),
        ("suggest crane:bybb", "needs 5 marks"),
        ("suggest crane:ggggg slate:bbgbg", "no row can follow"),
        ("suggest --opener zzzzz", "does not accept zzzzz"),
        ("play --sim --answer zzzzz", "not a possible answer"),
        ("play --sim --answer pilot crane:ybbbb", "it would be crane:bbbbb"),
        ("play --sim crane:ggggg", "over already"),
        ("play --sim --model axidraw", "plotle models"),
        ("play --sim --dry-run", "cannot be used with"),
        ("type crane --model idraw-1", "cannot choose a real plotter"),
        ("type crane --model idraw-1 --port x", "cannot be used with"),
        ("pen up --model axidraw-v3 --height 25", "keep --height on its own side"),
        ("play --camera nonsense", "is no camera"),
        ("play --dry-run --record game.gif", "no picture to record"),
        ("play", "there is no calibration"),
        ("exhibit", "plotle calibrate --touch"),
        ("exhibit --dry-run", "use --sim"),
        ("pen down", "--model"),
        ("pen down --model idraw-1 --height 90", "range of 17 to 60"),
    ] {
        run(call).ends(2, phrase);
    }
}

#[cfg(unix)]
#[test]
fn a_path_that_is_no_port_says_which_kind() {
    let sandbox = Sandbox::new();
    sandbox.run("motors off --port ./missing").ends(1, "there is no port ./missing");
    sandbox.write("plain", "").run("motors off --port ./plain").ends(1, "as a serial port");
}

#[test]
fn models_and_completions_are_listed() {
    assert!(run("models").stdout.contains("idraw-1-a3"));
    assert_eq!(run("models --json").json()["lift"], "brushless");
    assert!(run("completions zsh").stdout.contains("--dry-run"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for call in ["suggest --json", "completions bash", "type crane --dry-run"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Sandbox::new().command(call).stdout(writer).stderr(Stdio::piped()).output();
        let result = Run::from(output.unwrap());
        assert!(result.status == Some(0) && !result.stderr.contains("pipe"), "{result:?}");
    }
}
