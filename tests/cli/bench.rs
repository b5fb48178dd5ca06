//! The binary on a real pseudo-terminal, with the simulator at the other end.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant, SystemTime};

use plotle::games::wordle::Key;
use plotle::plotter::Port;
use plotle::sim::{Evidence, Scene, Simulator};
use plotle::vision::camera::Camera;
use plotle::words::Word;
use serialport::{SerialPort, TTYPort};

use crate::{Run, Sandbox};

/// Only so that a fault fails the test, and does not hang it.
const GIVE_UP: Duration = Duration::from_secs(60);
const MOMENT: Duration = Duration::from_millis(1);

pub struct Bench {
    pub sandbox: Sandbox,
    pub simulator: Simulator,
    /// The board's end, and the host's. Holding the host's keeps the line up between runs.
    pub line: Option<(TTYPort, TTYPort)>,
    pub path: String,
    has_camera: bool,
}

impl Bench {
    pub fn new(answer: &str) -> Self {
        let scene = Scene::new(answer.parse::<Word>().unwrap(), 3);
        let mut text = String::from("version = 1\nplotter.model = \"axidraw-v3\"\n[keys]\n");
        let keys = [Key::Letter('q'), Key::Letter('p'), Key::Enter, Key::Backspace];
        for (key, at) in keys.iter().zip(scene.calibration().targets(&keys)) {
            text += &format!("{key} = [{}, {}]\n", at.x, at.y);
        }
        let sandbox = Sandbox::new();
        sandbox.write("plotle/calibration.toml", text);
        Self { sandbox, ..Self::uncalibrated(&scene) }
    }

    pub fn uncalibrated(scene: &Scene) -> Self {
        let (mut board_end, host_end) = TTYPort::pair().unwrap();
        board_end.set_timeout(MOMENT).unwrap();
        // The child must not inherit the board's end, or closing it would unplug nothing.
        let board_end = board_end.try_clone_native().unwrap();
        let path = host_end.name().unwrap();
        Self {
            sandbox: Sandbox::new(),
            simulator: Simulator::new(scene),
            line: Some((board_end, host_end)),
            path,
            has_camera: false,
        }
    }

    /// Saves the camera's picture as `frame.png`, and keeps it looking fresh.
    pub fn with_camera(self) -> Self {
        self.simulator.camera().frame().unwrap().save(self.sandbox.path("frame.png")).unwrap();
        Self { has_camera: true, ..self }
    }

    pub fn spawn(&self, call: &str) -> Child {
        let mut command = self.sandbox.command(&format!("{call} --port {}", self.path));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Carries bytes both ways until `done`, or until the child ends.
    pub fn serve_until(&mut self, child: &mut Child, mut done: impl FnMut(&Evidence) -> bool) {
        let (started, mut board, mut buffer) = (Instant::now(), self.simulator.port(), [0; 256]);
        while !done(&self.simulator.evidence()) && child.try_wait().unwrap().is_none() {
            assert!(started.elapsed() < GIVE_UP, "{:?}", child.kill());
            if self.has_camera {
                let frame = File::options().append(true).open(self.sandbox.path("frame.png"));
                frame.unwrap().set_modified(SystemTime::now()).unwrap();
            }
            let Some((cable, _)) = &mut self.line else { continue };
            if let Ok(count) = cable.read(&mut buffer) {
                board.write(&buffer[..count]).unwrap();
            }
            // A tap is timed, so the clock must not race while the stylus is down.
            let lapse = if self.simulator.evidence().stylus_up { 50 * MOMENT } else { MOMENT };
            let count = board.read(&mut buffer, lapse).unwrap();
            cable.write_all(&buffer[..count]).unwrap();
        }
    }

    pub fn finish(&mut self, mut child: Child) -> Run {
        self.serve_until(&mut child, |_| false);
        child.wait_with_output().unwrap().into()
    }

    pub fn run(&mut self, call: &str) -> Run {
        self.finish(self.spawn(call))
    }

    #[track_caller]
    pub fn assert_parked(&self) {
        let evidence = self.simulator.evidence();
        assert!(evidence.at_home && evidence.stylus_up, "{evidence:?}");
    }

    pub fn words(&self) -> Vec<String> {
        self.simulator.evidence().rows.iter().map(|row| row.word.to_string()).collect()
    }
}
