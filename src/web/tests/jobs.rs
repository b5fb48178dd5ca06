use super::*;
use crate::games::wordle;
use crate::web::site::{CameraSlot, Real};

impl Server {
    #[track_caller]
    fn await_question(&self, kind: &str) -> Value {
        self.await_status(|status| status["question"]["kind"] == kind)["question"].clone()
    }

    fn answer(&self, question: &Value, answer: &str) -> Reply {
        self.post("answer", json!({"question": question["id"], "answer": answer}))
    }

    /// Gives each of `commands` in whatever step the calibration is at.
    #[track_caller]
    fn command(&self, commands: &[&str]) {
        for command in commands {
            let status = self.await_status(|status| status["calibration"]["is_moving"] == false);
            self.order(
                "calibrate/command",
                json!({"step": status["calibration"]["step"]["number"], "command": command}),
            );
        }
    }

    #[track_caller]
    fn assert_safe(&self) {
        let evidence = self.evidence();
        assert!(
            evidence.stylus_up && evidence.at_home && evidence.harms.is_empty(),
            "{evidence:?}"
        );
    }

    fn await_first_tap(&self) {
        self.await_status(|_| self.evidence().touches > 0);
    }
}

#[test]
fn a_game_has_the_plotter_to_itself_and_is_recorded() {
    let server = Server::simulated(FAST);
    server.order("play", json!({"answer": "pilot", "opener": "crane"}));
    server.order("pause", json!({}));
    server.await_status(|status| status["job"]["state"] == "paused");
    assert!(server.evidence().stylus_up);
    for route in ["play", "calibrate", "doctor"] {
        server.post(route, json!({})).refuses(409, "another job");
    }
    server.order("resume", json!({}));
    let status = server.await_end();
    assert_eq!(
        (&status["ending"]["result"], &status["game"]["rows"]),
        (&json!("done"), &json!(server.evidence().rows))
    );
    assert_eq!(
        (&status["game"]["turns"][0]["guess"], &status["game"]["words"]),
        (&json!("crane"), &json!(["pilot"]))
    );
    let games = server.get("games").body;
    assert_eq!(
        (&games["games"][0]["guesses"], &games["statistics"][0]["won"]),
        (&status["game"]["rows"], &json!(1))
    );
    server.assert_safe();
}

#[test]
fn records_that_cannot_be_read_or_written_are_reported() {
    let server = Server::simulated(FAST);
    let folder = &server.site.records().unwrap().0;
    std::fs::remove_dir(folder).and_then(|()| std::fs::write(folder, "")).unwrap();
    server.get("games").refuses(500, "cannot read the records");
    server.order("play", json!({"answer": "pilot", "opener": "pilot"}));
    let message = server.await_end()["ending"]["message"].to_string();
    assert!(message.contains("Won in") && message.contains("not recorded"), "{message}");
    std::fs::remove_file(folder).unwrap();
}

#[test]
fn a_win_that_was_stopped_before_it_was_read_is_recorded_on_carrying_on() {
    let server = Server::simulated(1.0);
    server.order("play", json!({"answer": "pilot", "opener": "pilot", "colours": "camera"}));
    server.await_status(|_| !server.evidence().rows.is_empty());
    server.order("stop", json!({}));
    if server.await_end()["game"]["can_carry_on"] == true {
        server.order("play", json!({"carry_on": true}));
        assert_eq!(server.await_end()["ending"]["result"], "done");
    }
    assert_eq!(server.get("games").body["statistics"][0]["won"], 1);
}

#[test]
fn stop_in_mid_word_parks_and_the_game_can_be_carried_on() {
    let server = Server::simulated(0.5);
    server.order("play", json!({"answer": "pilot", "opener": "pilot"}));
    server.await_first_tap();
    server.order("stop", json!({}));
    let status = server.await_end();
    assert_eq!(
        (&status["ending"]["result"], &status["game"]["can_carry_on"]),
        (&json!("stopped"), &json!(true))
    );
    assert_eq!(
        status["path"]["points"].as_array().unwrap().last().unwrap()["at"],
        json!([0.0, 0.0])
    );
    assert_eq!(server.evidence().rows, []);
    server.assert_safe();

    // The word was never entered, so it is typed again before its colours are asked for.
    server.order("play", json!({"carry_on": true, "colours": "tiles"}));
    let question = server.await_question("colours");
    assert_eq!(json!(server.evidence().rows), json!([{"word": "pilot", "marks": "ggggg"}]));
    server.answer(&question, "ggggg");
    assert_eq!(server.await_end()["ending"]["result"], "done");
    let recorded_ms = server.get("games").body["games"][0]["seconds"].as_f64().unwrap() * 1000.0;
    let lived_ms = server.site.rig().simulator().unwrap().now_ms() as f64;
    assert!(recorded_ms > 0.9 * lived_ms, "both legs count: {recorded_ms} of {lived_ms}");
    server.post("play", json!({"carry_on": true})).refuses(422, "no game to carry on");
}

#[test]
fn ending_the_server_parks_the_plotter_first() {
    let mut server = Server::simulated(1.0);
    server.order("play", json!({"colours": "tiles"}));
    server.await_first_tap();
    assert_eq!(server.close(), Some(StopReason::Terminate));
    server.assert_safe();
}

#[test]
fn colours_are_asked_for_until_they_are_possible_and_an_old_answer_is_refused() {
    let server = Server::simulated(FAST);
    server.order("play", json!({"colours": "tiles", "answer": "pilot", "opener": "pivot"}));
    let first = server.await_question("colours");
    server.answer(&first, "ggggy").refuses(422, "row 1");
    server.answer(&first, "undo").refuses(422, "no row to undo");
    assert_eq!(server.answer(&first, "ggbgg").status, 204);
    let second = server.await_question("colours");
    server.answer(&first, "ggggg").refuses(409, "no longer open");
    assert_eq!((&second["row"], server.answer(&second, "quit").status), (&json!(2), 204));
    assert_eq!(server.await_end()["ending"]["result"], "stopped");
    server.assert_safe();
}

#[test]
fn a_jog_that_comes_during_another_is_dropped() {
    let server = Server::simulated(0.25);
    server.order("calibrate", json!({"method": "test"}));
    server.command(&["ok"]);
    let jog =
        |step, command| server.post("calibrate/command", json!({"step": step, "command": command}));
    jog(1, "ok").refuses(409, "not at that step");
    thread::scope(|scope| {
        scope.spawn(|| assert_eq!(jog(2, "go 280,200").status, 200));
        server.await_status(|status| status["calibration"]["is_moving"] == true);
        jog(2, "left 50").refuses(409, "moving");
    });
    assert_eq!(server.get("status").body["calibration"]["position"], json!([280.0, 200.0]));
    jog(2, "tap enter").refuses(422, "Enter");
}

#[test]
fn automatic_calibration_is_saved_only_when_that_is_confirmed_and_then_wins() {
    let server = Server::simulated(FAST);
    let (before, near) = (
        server.site.calibration(wordle::KIND).unwrap(),
        server.site.rig().simulator().unwrap().rough_start(),
    );
    server.order("calibrate", json!({"method": "auto"}));
    server.command(&["ok", "dipped", "ok", &format!("go {},{}", near.x, near.y), "ok"]);
    let question = server.await_question("save");
    assert_eq!(server.site.calibration(wordle::KIND).unwrap(), before);
    assert_eq!(server.answer(&question, "yes").status, 204);
    assert_eq!(server.await_end()["ending"]["result"], "done");
    assert_ne!(server.site.calibration(wordle::KIND).unwrap(), before);

    server.order("play", json!({"answer": "pilot", "opener": "pilot"}));
    assert_eq!(server.await_end()["game"]["rows"][0]["marks"], "ggggg");
}

#[test]
fn the_doctor_passes_the_simulator() {
    let server = Server::simulated(FAST);
    server.order("doctor", json!({}));
    let findings = server.await_end()["findings"].as_array().unwrap().clone();
    assert!(
        findings.len() == 8 && findings.iter().all(|finding| finding["status"] == "ok"),
        "{findings:?}"
    );
}

#[test]
fn with_no_plotter_each_job_says_what_is_missing() {
    let server = Server::start(None, |folder| {
        let port = Some(folder.join("no-port").display().to_string());
        Arc::new(Real {
            port,
            calibration: folder.join("calibration.toml"),
            camera: CameraSlot::default(),
            listen: ([127, 0, 0, 1], 0).into(),
            records: None,
        })
    });
    assert!(server.get("status").body["calibration_problem"]["help"].is_string());
    server.post("play", json!({})).refuses(422, "no calibration");
    server.post("calibrate", json!({})).refuses(422, "model");
    server
        .post("calibrate", json!({"method": "auto", "model": "idraw-1"}))
        .refuses(422, "needs a camera");
    server.order("calibrate", json!({"model": "idraw-1"}));
    assert!(server.await_end()["ending"]["message"].as_str().unwrap().contains("no port"));
    assert_eq!(server.get("words").status, 200);
    assert_eq!(server.get("cameras").body[0]["source"], "phone");
    server.post("cameras", json!({"source": "Cargo.toml"})).refuses(422, "listed cameras");
}
