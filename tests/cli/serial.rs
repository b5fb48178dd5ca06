//! Games and small commands through a serial port.

use std::io::Write;
use std::time::{Duration, Instant};

use plotle::sim::{Scene, Simulator};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::bench::Bench;

#[test]
fn a_word_is_typed_through_a_serial_port() {
    let mut bench = Bench::new("pilot");
    bench.run("type crane").ends(0, "parked in its home corner");
    assert_eq!(bench.words(), ["crane"]);
    bench.assert_parked();
}

#[test]
fn a_game_is_played_with_marks_from_a_pipe() {
    let mut bench = Bench::new("pilot");
    let mut child = bench.spawn("play --json");
    for turn in 0.. {
        bench.serve_until(&mut child, |evidence| evidence.rows.len() > turn);
        let row = bench.simulator.evidence().rows[turn];
        writeln!(child.stdin.as_mut().unwrap(), "{}", row.marks).unwrap();
        if row.is_win() {
            break;
        }
    }
    assert_eq!(bench.finish(child).ends(0, "").json()["won"], true);
    bench.assert_parked();
}

#[test]
fn a_signal_in_mid_word_parks_and_sets_the_exit_status() {
    for (signal, status, phrase) in [
        (Signal::INT, 130, "Ctrl-C"),
        (Signal::TERM, 143, "terminate"),
        (Signal::QUIT, 143, "terminate"),
        (Signal::TSTP, 143, "terminate"),
    ] {
        let mut bench = Bench::new("pilot");
        let mut child = bench.spawn("play");
        bench.serve_until(&mut child, |evidence| evidence.touches == 2 && !evidence.stylus_up);
        kill_process(Pid::from_child(&child), signal).unwrap();
        bench.finish(child).ends(status, phrase);
        bench.assert_parked();
    }
}

#[test]
fn an_unplugged_cable_is_noticed_and_the_rows_are_not_lost() {
    let mut bench = Bench::new("pilot");
    let mut child = bench.spawn("play --opener crane --json");
    writeln!(child.stdin.as_mut().unwrap(), "bbbbb").unwrap();
    bench.serve_until(&mut child, |evidence| evidence.rows.len() == 2);
    bench.line = None;
    let run = bench.finish(child);
    let result = run.ends(1, "unplugged").ends(1, "position is lost").ends(1, "crane:bbbbb").json();
    assert_eq!(result["guesses"], json!([{"word": "crane", "marks": "bbbbb"}]));
    assert!(result["error"].as_str().unwrap().contains("unplugged") && result["played"] == true);
}

#[test]
fn a_win_that_was_lost_from_sight_is_recorded_when_its_board_is_next_seen() {
    let mut bench = Bench::new("pilot");
    let mut child = bench.spawn("play --opener pilot");
    drop(child.stdin.take());
    bench.finish(child).ends(1, "the input ended");
    bench.sandbox.run("stats").ends(0, "No game has been recorded");
    bench.run("play pilot:ggggg").ends(2, "It is now recorded");
    bench.run("play pilot:ggggg").ends(2, "over already");
    assert_eq!(bench.sandbox.run("stats --json").json()["won"], 1);
}

#[test]
fn a_finished_board_is_not_played_and_not_recorded() {
    let won = "pilot".parse().unwrap();
    let mut bench = Bench::new("pilot");
    bench.simulator = Simulator::new(&Scene::new(won, 3).with_guesses(&[won]));
    let mut bench = bench.with_camera();
    let result = bench.run("play --camera frame.png --json").ends(1, "nothing was played").json();
    assert_eq!((&result["played"], &result["won"]), (&json!(false), &json!(false)));
    bench.sandbox.run("stats").ends(0, "No game has been recorded");
}

#[test]
fn colours_that_were_worked_out_are_unconfirmed_after_a_move_that_stopped_dead() {
    let mut bench = Bench::new("pilot");
    let mut child = bench.spawn("play --answer pilot --opener pilot --json");
    bench.serve_until(&mut child, |evidence| evidence.position.x > 10.0);
    // The computer pauses for longer than the moves that it has sent can last.
    let (pid, paused) = (Pid::from_child(&child), Instant::now());
    kill_process(pid, Signal::STOP).unwrap();
    bench.serve_until(&mut child, |_| paused.elapsed() > Duration::from_secs(1));
    kill_process(pid, Signal::CONT).unwrap();
    let result = bench.finish(child).ends(1, "").json();
    assert_eq!((&result["won"], &result["unconfirmed"]), (&json!(false), &json!(true)));
    let stats = bench.sandbox.run("stats --json").json();
    assert_eq!((&stats["won"], &stats["unconfirmed"]), (&json!(0), &json!(1)));
}

#[test]
fn another_games_words_that_nobody_saw_taken_are_unconfirmed() {
    let mut bench = Bench::new("pilot");
    bench.sandbox.write("plotle/calibration.toml", include_str!("../formats/calibration-1.toml"));
    bench.sandbox.write("box.json", crate::letterboxed::PUZZLE);
    bench.sandbox.write("bee.json", crate::bee::PUZZLE);
    let mut unattended = |call| {
        let mut child = bench.spawn(call);
        drop(child.stdin.take());
        bench.finish(child)
    };
    let said = unattended("letterboxed play box.json").stdout;
    assert!(said.contains("Unconfirmed") && !said.contains("Solved"), "{said}");
    let bee = unattended("bee play bee.json --layout emonik --rank good --json").ends(0, "").json();
    assert_eq!(
        [&bee["won"], &bee["unconfirmed"], &bee["unseen"], &bee["points"]],
        [&json!(false), &json!(true), &json!(["moonlike"]), &json!(0)]
    );
}

#[test]
fn after_a_kill_the_next_run_goes_home_first_or_else_refuses_to_move() {
    let mut bench = Bench::new("pilot");
    let kill_a_run = |bench: &mut Bench| {
        let (mut child, before) = (bench.spawn("type crane"), bench.simulator.evidence().touches);
        bench.serve_until(&mut child, |evidence| evidence.touches > before);
        child.kill().unwrap();
        bench.finish(child);
    };
    kill_a_run(&mut bench);
    assert!(bench.run("doctor").stdout.contains("the last run did not end at home"));
    bench.run("type moist --clear").ends(0, "goes there first");
    assert_eq!(bench.words(), ["moist"]);
    bench.assert_parked();

    kill_a_run(&mut bench);
    bench.run("motors off").ends(0, "");
    let left_at = bench.simulator.evidence().position;
    bench.run("type moist").ends(1, "--parked");
    assert!(
        bench.run("doctor").ends(1, "").stdout.contains("nothing can tell where the carriage is")
    );
    assert_eq!(bench.simulator.evidence().position, left_at);
}

#[test]
fn a_port_that_another_program_holds_is_busy() {
    let mut bench = Bench::new("pilot");
    let _held = serialport::new(&bench.path, 0).open().unwrap();
    bench.run("type crane").ends(1, "is busy");
}

#[test]
fn the_bench_commands_leave_the_carriage_alone() {
    let mut bench = Bench::new("pilot");
    bench
        .sandbox
        .write("no-keys", "version = 1\n[plotter]\nmodel = 'axidraw-v3'\nlift = 'brushless'");
    bench.sandbox.write("broken", "version =");
    for (call, sent) in [
        ("pen up --calibration no-keys", "> SR,0"),
        ("motors off --calibration broken", "> EM,0,0"),
        ("pen down --height 40", "> SC,5,17045"),
        ("pen down", "> SP,0,"),
        ("pen up --model nextdraw-8511", "> SP,1,500,2"),
        ("motors off", "> EM,0,0"),
    ] {
        let result = bench.run(&format!("{call} -vv"));
        assert!(!result.ends(0, sent).stderr.contains("> SM"));
    }
}

#[test]
fn a_tap_is_taught_with_a_calibration_that_has_only_the_screen() {
    let mut bench = Bench::new("pilot").with_camera();
    let call = "teach wake --at 100,30 --camera frame.png";
    bench.run(call).ends(2, "calibrate --touch");
    let by_touch = include_str!("../formats/calibration-1-screen.toml");
    bench.sandbox.write("plotle/calibration.toml", by_touch);
    bench.run(call).ends(0, "will tap \"wake\"");
    bench.assert_parked();
    assert!(bench.sandbox.run("teach").stdout.starts_with("wake         at 100.0,30.0 when"));
}
