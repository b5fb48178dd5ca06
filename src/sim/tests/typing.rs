use std::io::{self, Write};

use super::*;
use crate::motion::{Axes, Pace, Stroke};
use crate::plotter::profile::Profile;

fn typed(scene: &Scene, text: &str) -> Simulator {
    let simulator = Simulator::new(scene);
    type_word(&simulator, scene, text, &Stop::default()).unwrap();
    simulator
}

/// The example calibration with other settings, on a machine that is built as they say.
fn adjusted(model: &str, adjust: impl FnOnce(&mut crate::motion::Machine)) -> Scene {
    let mut calibration = Calibration::example();
    calibration.machine = crate::dev::testing::machine(model);
    adjust(&mut calibration.machine);
    Scene::as_calibrated(calibration, word("pilot"), 2)
}

#[test]
fn every_model_types_on_every_firmware() {
    for (model, _) in Profile::all() {
        FIRMWARES
            .iter()
            .for_each(|&firmware| typed(&scene(model, firmware), "queen").assert_entered("queen"));
    }
}

#[test]
fn overridden_axes_drive_a_clone() {
    let axes = Axes { steps_per_mm: [-100.0, 64.0], swapped: true, one_belt: true };
    typed(&adjusted("axidraw-v3", |machine| machine.axes = axes), "plaza").assert_entered("plaza");
}

#[test]
fn the_wrong_profile_is_seen_to_do_harm() {
    let mut scene = scene("axidraw-v3", [2, 6, 5]);
    scene.build = mechanism::Build::like(&crate::dev::testing::machine("idraw-1"));
    assert!(typed(&scene, "crane").evidence().harms.contains(&Harm::Dragged));
}

#[test]
fn taps_hold_wherever_the_glass_lies_and_however_quick_the_lift_is() {
    for model in ["axidraw-v3", "nextdraw-8511", "idraw-1"] {
        for (pace, part, lags) in [Pace::Fast, Pace::Gentle]
            .into_iter()
            .flat_map(|pace| [-0.499, -0.3, 0.0, 0.499].map(|part| (pace, part)))
            .flat_map(|(pace, part)| [(pace, part, true), (pace, part, false)])
        {
            let mut scene = adjusted(model, |machine| machine.pace = pace);
            let Stroke { up, down } = scene.calibration().machine().stroke;
            // Only a makers' stroke of over 22.5 % may take its top for clear.
            let (whole, close) = ((up - down).abs(), (up - down).abs().min(22.5));
            let percent = part * close - (whole - close) / 2.0;
            scene.build.glass_signal += percent * scene.build.signal_per_percent;
            scene.build.lag_ms *= usize::from(lags);
            for text in ["quirt", "sassy", "crane"] {
                typed(&scene, text).assert_entered(text);
            }
        }
    }
}

#[test]
fn a_height_that_is_not_the_makers_may_lie_just_over_the_glass() {
    let mut scene =
        adjusted("axidraw-v3", |machine| machine.stroke = Stroke { up: 59.0, down: 29.0 });
    scene.build.glass_signal += 0.499 * 30.0 * scene.build.signal_per_percent;
    for text in ["quirt", "sassy", "crane"] {
        typed(&scene, text).assert_entered(text);
    }
}

#[test]
fn the_way_home_is_taken_while_the_last_row_turns() {
    let simulator = Simulator::new(&short_game(0));
    simulator.assert_won(play(short_game(0).calibration(), &simulator).0);
    let world = simulator.world();
    let after_enter_ms = world.now_ms - world.mechanism.touches.last().unwrap().end_ms;
    // The tiles take 1.7 s, and the way home about one more.
    assert!(after_enter_ms < 2700, "{after_enter_ms}");
}

#[test]
fn a_word_is_typed_in_the_stated_time() {
    for (up, down, limit_ms) in [(60.0, 30.0, 2550), (52.0, 39.0, 2200)] {
        let scene = adjusted("axidraw-v3", |machine| machine.stroke = Stroke { up, down });
        let touches = typed(&scene, "crane").world().mechanism.touches.clone();
        let virtual_ms = touches[5].end_ms - touches[0].end_ms;
        assert!(virtual_ms <= limit_ms, "{virtual_ms}");
    }
}

#[test]
fn whatever_other_software_left_is_undone() {
    for (firmware, leftovers) in [
        ([3, 0, 3], "CU,10,1\rCU,4,16\rCU,50,0\rEM,2,2\r"),
        ([3, 0, 3], "CU,1,0\rCU,10,1\rSC,8,1\rSC,9,6\r"),
        ([2, 8, 1], "CU,1,0\rEM,3,3\rSC,10,5\rSR,100\rSP,1\r"),
        ([2, 5, 3], "SM,900,0,0\rSM,900,0,0\rSM,900,0,0\r"),
        ([2, 6, 5], "SM,500,-4000,-4000"),
        ([3, 0, 3], "SM,500,-4000,-4000"),
        ([2, 8, 1], "SP,0\rSC,1,0\rSC,2,1\r"),
        ([3, 0, 3], "CU,54,1\r"),
        ([2, 6, 5], "AT"),
    ] {
        let scene = scene("axidraw-v3", firmware);
        let simulator = Simulator::new(&scene);
        simulator.world().board.receive(leftovers.as_bytes());
        simulator.world().board.ebb().button_latch = true;
        type_word(&simulator, &scene, "crane", &Stop::default()).unwrap();
        simulator.assert_entered("crane");
    }
}

#[test]
fn a_slow_cable_that_splits_replies_never_starves_the_motors() {
    for (firmware, reply_lag_ms) in FIRMWARES.into_iter().flat_map(|it| [(it, 30), (it, 300)]) {
        let scene = scene("axidraw-v3", firmware);
        let simulator = Simulator::new(&scene);
        simulator.world().cable =
            Cable { latency_ms: 4, reply_lag_ms, dribbles: true, ..Cable::default() };
        type_word(&simulator, &scene, "plaza", &Stop::default()).unwrap();
        simulator.assert_entered("plaza");
    }
}

#[test]
fn a_pause_of_the_computer_in_mid_word_neither_holds_a_tap_nor_jolts() {
    for model in ["axidraw-v3", "idraw-2-a4"] {
        for after_ms in (0..1200).step_by(37) {
            let scene = scene(model, [2, 8, 1]);
            let simulator = Simulator::new(&scene);
            let is_due = move |world: &World| {
                let first = world.mechanism.touches.first();
                first.is_some_and(|touch| world.now_ms >= touch.end_ms + after_ms)
            };
            simulator.once(is_due, |world| world.cable.host_pause_ms = 1500);
            type_word(&simulator, &scene, "crane", &Stop::default()).unwrap();
            simulator.assert_entered("crane");
        }
    }
}

/// Takes nothing while it is locked, as a terminal does after Ctrl-S.
#[derive(Clone, Default)]
struct Terminal(Arc<Mutex<Vec<u8>>>);

impl Write for Terminal {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_log_that_blocks_does_not_hold_up_the_driver() {
    let (scene, terminal) = (scene("axidraw-v3", [2, 8, 1]), Terminal::default());
    let (simulator, same_terminal) = (Simulator::new(&scene), terminal.clone());
    let log = tracing_subscriber::fmt()
        .with_max_level(tracing::Level::DEBUG)
        .with_writer(move || same_terminal.clone());
    let _guard = tracing::subscriber::set_default(log.finish());
    let mut plotter = simulator.plotter(scene.calibration());
    let held = terminal.0.lock().unwrap();
    plotter.tap(&scene.calibration().targets(&Key::to_enter(word("crane"))), 0).unwrap();
    drop(held);
    plotter.finish().unwrap();
    simulator.assert_entered("crane");
}

#[test]
fn the_stylus_stays_up_while_the_user_takes_minutes() {
    let scene = scene("axidraw-v3", [2, 8, 1]);
    let simulator = Simulator::new(&scene);
    let mut plotter = simulator.plotter(scene.calibration());
    plotter.tap(&scene.calibration().targets(&[Key::Letter('a')]), 0).unwrap();
    simulator.pass_time(180_000);
    plotter.finish().unwrap();
    simulator.assert_parked_unharmed();
}

#[test]
fn a_dry_run_sent_as_it_is_types_the_word_in_the_time_that_it_gave() {
    for (model, firmware) in ["axidraw-v3", "nextdraw-8511", "idraw-1"]
        .into_iter()
        .flat_map(|model| FIRMWARES.map(|firmware| (model, firmware)))
    {
        let (scene, printed) = (scene(model, firmware), Terminal::default());
        let connection =
            Connection::dry_run(printed.clone(), scene.calibration().machine().clone());
        let trip = type_on(connection.start(&Stop::default()).unwrap(), &scene, "hello");
        let expected_ms = trip.unwrap().duration.as_millis() as u32;

        let (simulator, bytes) = (Simulator::new(&scene), printed.0.lock().unwrap());
        simulator.world().board.receive(&bytes);
        simulator.pass_time(expected_ms - 200);
        assert!(!simulator.evidence().at_home);
        simulator.pass_time(200);
        simulator.assert_entered("hello");
        let replies: Vec<_> = simulator.world().cable.arrived.drain(..).collect();
        assert_eq!(replies, b"OK\r\n".repeat(bytes.split(|&byte| byte == b'\n').count() - 1));
    }
}
