//! The console on a plotter that is at the end of a serial line.

use std::io::{BufRead, BufReader};
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::bench::Bench;

const CALIBRATION: &str = "plotle/calibration.toml";

struct Console {
    link: String,
    agent: ureq::Agent,
}

impl Console {
    /// Has `user` work the console, while the bench plays the plotter.
    fn visit(bench: &mut Bench, user: impl FnOnce(&Self) + Send) {
        let mut child = bench.spawn("serve --listen 127.0.0.1:0 --camera none");
        let link = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let agent = ureq::Agent::config_builder().proxy(None).build().into();
        let console = Self { link: link.trim_end_matches('/').into(), agent };
        thread::scope(|scope| {
            let visit = scope.spawn(|| user(&console));
            bench.serve_until(&mut child, |_| visit.is_finished());
            child.kill().and_then(|()| child.wait()).unwrap();
        });
    }

    fn get(&self, route: &str) -> Value {
        let response = self.agent.get(format!("{}/api/{route}", self.link)).call().unwrap();
        serde_json::from_reader(response.into_body().into_reader()).unwrap()
    }

    #[track_caller]
    fn post(&self, route: &str, body: Value) {
        let request = self.agent.post(format!("{}/api/{route}", self.link));
        request.content_type("application/json").send(body.to_string()).unwrap();
    }

    /// The first value of this field of the status that is not null.
    fn await_field(&self, field: &str) -> Value {
        loop {
            match self.get("status")[field].take() {
                Value::Null => thread::sleep(Duration::from_millis(10)),
                value => return value,
            }
        }
    }

    #[track_caller]
    fn answer(&self, kind: &str, answer: &str) -> Value {
        let question = self.await_field("question");
        assert_eq!(question["kind"], kind, "{question}");
        self.post("answer", json!({"question": question["id"], "answer": answer}));
        question
    }

    #[track_caller]
    fn command(&self, commands: &[&str]) {
        for command in commands {
            let step = self.await_field("calibration")["step"]["number"].take();
            self.post("calibrate/command", json!({"step": step, "command": command}));
        }
    }
}

fn backups(bench: &Bench) -> Vec<String> {
    let paths = bench.sandbox.path("plotle").read_dir().unwrap().map(|it| it.unwrap().path());
    let backups = paths.filter(|path| path.extension().is_some_and(|it| it == "bak"));
    backups.map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn nothing_moves_until_the_carriage_is_said_to_be_parked() {
    let mut bench = Bench::new("pilot");
    let game = json!({"opener": "pilot"});
    Console::visit(&mut bench, |console| {
        console.post("play", game.clone());
        console.answer("parked", "no");
        assert_eq!(console.await_field("ending")["result"], "stopped");
        let path = console.get("status")["path"]["points"].take();
        assert!(path.as_array().into_iter().flatten().all(|it| it["at"] == json!([0.0, 0.0])));
    });
    assert_eq!(bench.simulator.evidence().touches, 0);

    Console::visit(&mut bench, |console| {
        console.post("play", game);
        console.answer("parked", "yes");
        console.answer("colours", "ggggg");
        assert_eq!(console.await_field("ending")["grade"], "good");
        assert_eq!(console.get("games")["games"][0]["venue"], "plotter");
    });
    assert_eq!(bench.words(), ["pilot"]);
    bench.assert_parked();
}

#[test]
fn a_calibration_is_saved_with_a_backup_even_after_a_stop() {
    let mut bench = Bench::new("pilot");
    let path = bench.sandbox.path(CALIBRATION);
    let read = || fs::read_to_string(&path).unwrap();
    let first = read();
    let touch_up = |console: &Console| {
        console.post("calibrate", json!({"method": "touch-up"}));
        console.command(&["ok", "right 1", "ok", "ok"]);
    };
    Console::visit(&mut bench, |console| {
        touch_up(console);
        console.command(&["save"]);
        let message = console.await_field("ending")["message"].to_string();
        assert!(message.contains("The old file is kept as"), "{message}");
    });
    let second = read();
    assert!(second != first && backups(&bench) == [first], "{second}");
    bench.assert_parked();

    Console::visit(&mut bench, |console| {
        touch_up(console);
        console.post("stop", json!({}));
        console.await_field("ending");
        assert_eq!(read(), second);
        console.post("calibrate/save", json!({}));
    });
    assert!(read() != second && backups(&bench).contains(&second));
    bench.assert_parked();
    bench.run("type pilot").ends(0, "");
    assert_eq!(bench.words(), ["pilot"]);
}

#[test]
fn another_game_is_calibrated_by_jogging_and_played_with_no_camera() {
    let mut bench = Bench::new("pilot");
    Console::visit(&mut bench, |console| {
        console.post("calibrate", json!({"game": "bee"}));
        console.command(&["ok"]);
        for point in ["85,71", "115,71", "115,89", "85,89", "117,118"] {
            console.command(&[&format!("go {point}"), "ok"]);
        }
        console.command(&["save"]);
        console.await_field("ending");

        console.post("play", json!({"game": "bee", "puzzle": "lemonik", "goal": "good start"}));
        console.answer("parked", "yes");
        let words = console.answer("words", "taken")["words"].take();
        assert_eq!(console.await_field("ending")["grade"], "good");
        let record = console.get("games?game=bee")["games"][0].take();
        assert_eq!((&record["venue"], &record["words"]), (&json!("plotter"), &words));
    });
    assert!(bench.simulator.evidence().touches > 4);
    bench.assert_parked();
}
