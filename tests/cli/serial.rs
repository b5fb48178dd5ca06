//! The binary on a real pseudo-terminal, with the simulator at the other end.

use std::io::{Read, Write};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use plotle::games::wordle::Key;
use plotle::plotter::Port;
use plotle::sim::{Evidence, Scene, Simulator};
use plotle::words::Word;
use rustix::process::{Pid, Signal, kill_process};
use serialport::{SerialPort, TTYPort};

use crate::{Run, Sandbox};

/// Only so that a fault fails the test, and does not hang it.
const GIVE_UP: Duration = Duration::from_secs(60);
const MOMENT: Duration = Duration::from_millis(1);

struct Bench {
    sandbox: Sandbox,
    simulator: Simulator,
    /// The board's end, and the host's. Holding the host's keeps the line up between runs.
    line: Option<(TTYPort, TTYPort)>,
    path: String,
}

impl Bench {
    fn new(answer: &str) -> Self {
        let scene = Scene::new(answer.parse::<Word>().unwrap(), 3);
        let mut text = String::from("version = 1\nplotter.model = \"axidraw-v3\"\n[keys]\n");
        let keys = [Key::Letter('q'), Key::Letter('p'), Key::Enter, Key::Backspace];
        for (key, at) in keys.iter().zip(scene.calibration().targets(&keys)) {
            text += &format!("{key} = [{}, {}]\n", at.x, at.y);
        }
        let sandbox = Sandbox::new();
        sandbox.write("plotle/calibration.toml", text);

        let (mut board_end, host_end) = TTYPort::pair().unwrap();
        board_end.set_timeout(MOMENT).unwrap();
        // The child must not inherit the board's end, or closing it would unplug nothing.
        let board_end = board_end.try_clone_native().unwrap();
        let path = host_end.name().unwrap();
        Self { sandbox, simulator: Simulator::new(&scene), line: Some((board_end, host_end)), path }
    }

    fn spawn(&self, call: &str) -> Child {
        let mut command = self.sandbox.command(&format!("{call} --port {}", self.path));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Carries bytes both ways until `done`, or until the child ends.
    fn serve_until(&mut self, child: &mut Child, done: impl Fn(&Evidence) -> bool) {
        let (started, mut board, mut buffer) = (Instant::now(), self.simulator.port(), [0; 256]);
        while !done(&self.simulator.evidence()) && child.try_wait().unwrap().is_none() {
            assert!(started.elapsed() < GIVE_UP, "{:?}", child.kill());
            let Some((cable, _)) = &mut self.line else { continue };
            if let Ok(count) = cable.read(&mut buffer) {
                board.write(&buffer[..count]).unwrap();
            }
            let count = board.read(&mut buffer, 50 * MOMENT).unwrap();
            cable.write_all(&buffer[..count]).unwrap();
        }
    }

    fn finish(&mut self, mut child: Child) -> Run {
        self.serve_until(&mut child, |_| false);
        child.wait_with_output().unwrap().into()
    }

    fn run(&mut self, call: &str) -> Run {
        self.finish(self.spawn(call))
    }

    #[track_caller]
    fn assert_parked(&self) {
        let evidence = self.simulator.evidence();
        assert!(evidence.at_home && evidence.stylus_up, "{evidence:?}");
    }

    fn words(&self) -> Vec<String> {
        self.simulator.evidence().rows.iter().map(|row| row.word.to_string()).collect()
    }
}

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
    let mut child = bench.spawn("play --opener crane");
    writeln!(child.stdin.as_mut().unwrap(), "bbbbb").unwrap();
    bench.serve_until(&mut child, |evidence| evidence.rows.len() == 2);
    bench.line = None;
    bench.finish(child).ends(1, "unplugged").ends(1, "position is lost").ends(1, "crane:bbbbb");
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
