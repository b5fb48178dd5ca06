//! Calibration, by keys on a terminal and by lines from a pipe.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::Child;
use std::time::Duration;

use plotle::calibration::Calibration;
use plotle::games::wordle::Key;
use plotle::sim::{Harm, Scene};
use serialport::{SerialPort, TTYPort};

use crate::bench::Bench;
use crate::{Run, Sandbox};

const FILE: &str = "plotle/calibration.toml";
const KEYS: &str = "[keys]\nq = [21.6, 27.3]\np = [106.4, 27.3]\nenter = [23.7, 52.7]\nbackspace = [104.3, 52.7]\n";
const ARROWS: [[&str; 2]; 2] = [["\x1b[D", "\x1b[C"], ["\x1b[A", "\x1b[B"]];

fn scene_of(plotter: &str) -> Scene {
    let truth =
        Calibration::parse(&format!("version = 1\n[plotter]\n{plotter}\n{KEYS}"), "the truth");
    Scene::as_calibrated(truth.unwrap(), "pilot".parse().unwrap(), 1)
}

/// Someone at the keyboard, who reads the screen and looks at the machine.
struct Operator {
    bench: Bench,
    child: Child,
    terminal: TTYPort,
    screen: String,
    _childs_end: TTYPort,
}

impl Operator {
    fn start(mut bench: Bench, call: &str, first_words: &str) -> Self {
        let (mut terminal, childs_end) = TTYPort::pair().unwrap();
        terminal.set_timeout(Duration::ZERO).unwrap();
        let open =
            || File::options().read(true).write(true).open(childs_end.name().unwrap()).unwrap();
        let mut command = bench.sandbox.command(&format!("{call} --port {}", bench.path));
        let mut child = command
            .env("TERM", "xterm")
            .stdin(open())
            .stdout(open())
            .stderr(open())
            .spawn()
            .unwrap();
        let screen = watch(&mut bench, &mut child, &mut terminal, first_words);
        Self { bench, child, terminal, screen, _childs_end: childs_end }
    }

    /// Waits for the page that the keys lead to, which must say `phrase`.
    #[track_caller]
    fn press(&mut self, keys: &str, phrase: &str) {
        self.terminal.write_all(keys.as_bytes()).unwrap();
        self.screen = watch(&mut self.bench, &mut self.child, &mut self.terminal, "Esc quit");
        assert!(self.screen.contains(phrase), "{}", self.screen);
    }

    /// The number after `label` in the position's readout.
    fn reading(&self, label: &str) -> f64 {
        let readout = self.screen.lines().find(|line| line.contains(" mm   y ")).unwrap();
        readout.split(label).nth(1).unwrap().split(' ').next().unwrap().parse().unwrap()
    }

    /// Goes by eye, from coarse steps to fine, so the machine's scale does not matter.
    fn jog_to(&mut self, scene: &Scene, key: Key) {
        let target = scene.calibration().targets(&[key])[0];
        for _ in 0..3 {
            for (axis, arrows) in ARROWS.iter().enumerate() {
                loop {
                    let at = self.bench.simulator.evidence().position;
                    let way = [target.x - at.x, target.y - at.y][axis];
                    if way.abs() < 0.55 * self.reading("step ") {
                        break;
                    }
                    self.press(arrows[usize::from(way > 0.0)], "");
                }
            }
            self.press("\t", "");
        }
    }

    fn finish(mut self, keys: &str) -> (Bench, Option<i32>) {
        self.terminal.write_all(keys.as_bytes()).unwrap();
        watch(&mut self.bench, &mut self.child, &mut self.terminal, "the end");
        (self.bench, self.child.wait().unwrap().code())
    }
}

/// Serves the plotter until the terminal has shown `phrase`, or the program has ended.
fn watch(bench: &mut Bench, child: &mut Child, terminal: &mut TTYPort, phrase: &str) -> String {
    let (mut shown, mut buffer) = (Vec::new(), [0; 4096]);
    bench.serve_until(child, |_| {
        let count = terminal.read(&mut buffer).unwrap_or(0);
        shown.extend(&buffer[..count]);
        String::from_utf8_lossy(&shown).contains(phrase)
    });
    String::from_utf8_lossy(&shown).into()
}

fn feed(bench: &mut Bench, call: &str, lines: &str) -> Run {
    let mut child = bench.spawn(call);
    child.stdin.take().unwrap().write_all(lines.replace("; ", "\r\n").as_bytes()).unwrap();
    bench.finish(child)
}

#[test]
fn jog_and_tap_on_a_terminal_tames_a_reversed_pen_and_a_wrong_scale() {
    let scene = scene_of("model = 'axidraw-v3'\nreverse_pen = true\nsteps_per_mm = 100");
    let mut user = Operator::start(Bench::uncalibrated(&scene), "calibrate", "Which plotter");
    user.press("AxiDraw V3\n", "Make room");
    user.press("\r", "Did it dip");
    user.press(ARROWS[1][0], "other way round");
    user.press(ARROWS[1][1], "first axis");
    user.press(ARROWS[0][1], "second axis");
    user.press(ARROWS[1][1], "Park");
    user.press("\r", "Jog over G");
    user.jog_to(&scene, Key::Letter('g'));
    while user.bench.simulator.evidence().typed.is_empty() {
        user.press("-", "Tapped at");
    }
    for key in [Key::Letter('q'), Key::Letter('p'), Key::Backspace, Key::Letter('z')] {
        user.press("\r", "over the centre");
        user.jog_to(&scene, key);
    }
    user.press("\r", "0.80");
    user.press("k", "fit the game's layout to within 0.");
    assert_eq!(user.bench.simulator.evidence().typed, "gk");
    user.press("\x1b[3~", "");
    assert!(!user.bench.sandbox.path(FILE).exists());
    let (mut bench, status) = user.finish(":tablet ipad\r\x13");
    assert_eq!(status, Some(0));

    let saved = Calibration::load(&bench.sandbox.path(FILE)).unwrap();
    let [found, truth] = [&saved, scene.calibration()].map(|keys| keys.targets(&[Key::Enter])[0]);
    assert!(found.distance(truth) < 1.0, "it is in true millimetres: {found:?}");
    assert_eq!(bench.run("play --answer pilot --json").ends(0, "").json()["won"], true);
    let evidence = bench.simulator.evidence();
    assert!(evidence.rows.last().unwrap().is_win(), "{evidence:?}");
    // The lightest tap may go unfelt, and this bench's clock runs on while the program is not scheduled.
    let is_excused = |harm: &Harm| matches!(harm, Harm::Mistimed | Harm::Jolted);
    assert!(evidence.harms.iter().all(is_excused), "{evidence:?}");
    bench.assert_parked();
}

#[test]
fn on_a_terminal_nothing_travels_until_the_pen_is_confirmed_and_ctrl_c_parks() {
    let bench = Bench::uncalibrated(&scene_of("model = 'axidraw-v3'")).with_camera();
    let mut user = Operator::start(
        bench,
        "calibrate --auto --camera frame.png --model axidraw-v3",
        "Esc quit",
    );
    user.press("\r", "Did it dip");
    user.press("\r", "say how it moved");
    assert!(user.bench.simulator.evidence().at_home);
    user.press(">", "cannot be skipped");
    user.press(&ARROWS[1][1].repeat(2), "Park");
    user.press("\r", "starting point");
    user.press(ARROWS[0][1], "x 10.0 mm");
    let (bench, status) = user.finish("\x03");
    assert_eq!(status, Some(130));
    bench.assert_parked();
}

#[test]
fn a_touch_up_from_a_pipe_moves_every_games_points_and_keeps_the_old_file() {
    let scene = scene_of("model = 'axidraw-v3'");
    let mut bench = Bench::uncalibrated(&scene);
    let old = "version = 1 # mine\n[plotter]\nmodel = 'axidraw-v3'\n[keys]\nq = [31.6, 27.3] # worn\np = [116.4, 27.3]\ng = [74, 40]\n\
        [strands]\ntop_left = [40, 50]\ntop_right = [90, 50]\nbottom_right = [90, 120]\nbottom_left = [40, 120]\n";
    bench.sandbox.write(FILE, old);
    feed(&mut bench, "calibrate --touch-up q", "OK; # the tablet slid; left 10; ok; tap m; save")
        .ends(0, "moved by 10.0 mm")
        .ends(0, "[strands] move with the keys");
    assert_eq!(bench.simulator.evidence().typed, "", "the trial letter is deleted");
    assert_eq!(bench.simulator.evidence().touches, 1 + 5);
    let new = fs::read_to_string(bench.sandbox.path(FILE)).unwrap();
    let moves =
        [("31.6", "21.6"), ("116.4", "106.4"), ("74", "64"), ("[40", "[30"), ("[90", "[80")];
    assert_eq!(new, moves.iter().fold(old.to_owned(), |text, (from, to)| text.replace(from, to)));
    let files = fs::read_dir(bench.sandbox.path("plotle")).unwrap();
    let mut texts = files.filter_map(|file| fs::read_to_string(file.unwrap().path()).ok());
    assert!(texts.any(|text| text == old));
}

#[test]
fn enter_is_never_tapped_and_nothing_is_saved_unasked() {
    let mut bench = Bench::new("pilot");
    let old = fs::read(bench.sandbox.path(FILE)).unwrap();
    for (lines, status, phrase) in [
        ("ok; skip; tap enter", 2, "would spend a guess"),
        ("ok; skip; key enter; lower", 2, "would spend a guess"),
        ("ok; right 5; ok; quit", 0, "Nothing was saved"),
        ("ok; right 5; ok", 1, "the input ended"),
        ("ok; rihgt 5; ok; save", 2, "is no command"),
        ("ok; save", 2, "steps to do"),
    ] {
        feed(&mut bench, "calibrate --touch-up q", lines).ends(status, phrase);
        assert_eq!(fs::read(bench.sandbox.path(FILE)).unwrap(), old);
        bench.assert_parked();
    }
    assert_eq!(bench.simulator.evidence().touches, 0);
}

#[test]
fn automatic_practice_prints_a_file_that_wins_and_leaves_the_real_one_alone() {
    let sandbox = Sandbox::new();
    let practice =
        sandbox.run("calibrate --sim --auto --seed 4 --model idraw-2-a4 --find-height 6");
    assert!(practice.ends(0, "Found the keys").stdout.contains("[camera]"));
    assert!(!sandbox.path(FILE).exists());
    sandbox
        .write("made.toml", practice.stdout)
        .run("type crane --sim --calibration made.toml")
        .ends(0, "back at home");
}

#[test]
fn a_call_that_cannot_work_is_refused_before_the_port_is_opened() {
    for (call, phrase) in [
        ("--auto --port none", "--camera"),
        ("--auto --sim --near 400,20", "outside the AxiDraw V3's travel"),
        ("--auto --sim --find-height 70", "no depth for this lift"),
        ("--touch-up --model idraw-1 --port none", "no calibration to touch up"),
        ("--sim --touch-up q,w", "five keys apart"),
        ("--port none", "no model was chosen"),
        ("--sim --tablet kindle", "use a ruler"),
    ] {
        Sandbox::new().run(&format!("calibrate {call}")).ends(2, phrase);
    }
}

#[test]
fn a_button_whose_last_letter_is_too_faint_to_read_is_still_found() {
    crate::run("calibrate --auto --game letterboxed --sim --seed 6").ends(0, "It took");
}
