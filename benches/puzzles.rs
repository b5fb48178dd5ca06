//! The speed of the other games' solvers:
//!
//! `cargo bench --features lab --bench puzzles -- letterboxed FOLDER`
//! `cargo bench --features lab --bench puzzles -- bee WORD_LIST`
//! `cargo bench --features lab --bench puzzles -- strands FOLDER`, after `plotle strands embed`

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs, thread};

use plotle::lab::speed;

fn main() {
    let arguments: Vec<_> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["letterboxed", folder] => letter_boxed(&files_in(folder)),
        ["bee", list] => {
            let began = Instant::now();
            let (puzzles, answers) = speed::every_bee_puzzle(Path::new(list));
            let (time, memory) = (began.elapsed(), peak_megabytes("self").unwrap_or(0.0));
            println!("{puzzles} puzzles with {answers} answers in {time:.2?} and {memory:.0} MB");
        }
        ["strands", folder] => {
            let (times, peaks): (Vec<_>, Vec<_>) =
                files_in(folder).iter().map(|file| solve_strands(file)).unzip();
            summarise("whole process, ms", times);
            summarise("peak memory, MB", peaks);
        }
        _ => println!("give letterboxed FOLDER, bee WORD_LIST or strands FOLDER"),
    }
}

fn letter_boxed(files: &[String]) {
    for (is_own, words) in [(true, "the puzzle's dictionary"), (false, "general English")] {
        let search = |file: &String| {
            let search = speed::box_search(file, is_own);
            median_ms(search)
        };
        summarise(&format!("search with {words}, ms"), files.iter().map(search).collect());
        let process = |file: &String| {
            let json: serde_json::Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
            let puzzle = if is_own {
                file.clone()
            } else {
                json["sides"].to_string().replace(['"', '[', ']'], "")
            };
            median_ms(|| assert!(solving("letterboxed", &puzzle).status().unwrap().success()))
        };
        summarise(&format!("whole process with {words}, ms"), files.iter().map(process).collect());
    }
}

fn solving(game: &str, puzzle: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plotle"));
    command.args([game, "solve", puzzle, "--json"]).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn solve_strands(file: &str) -> (f64, f64) {
    let (began, mut peak) = (Instant::now(), 0.0);
    let mut child = solving("strands", file).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        peak = peak_megabytes(&child.id().to_string()).unwrap_or(peak);
        thread::sleep(std::time::Duration::from_millis(4));
    }
    (1000.0 * began.elapsed().as_secs_f64(), peak)
}

/// Linux alone tells this.
fn peak_megabytes(process: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}

fn files_in(folder: &str) -> Vec<String> {
    let paths =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path().display().to_string());
    paths.filter(|path| path.ends_with(".json")).collect()
}

fn median_ms<T>(work: impl Fn() -> T) -> f64 {
    let mut times = [(); 15].map(|()| {
        let began = Instant::now();
        std::hint::black_box(work());
        began.elapsed()
    });
    times.sort();
    1000.0 * times[times.len() / 2].as_secs_f64()
}

fn summarise(what: &str, mut values: Vec<f64>) {
    values.sort_by(f64::total_cmp);
    let at = |share: f64| values[((values.len() - 1) as f64 * share).round() as usize];
    println!("{what:<50} median {:9.3}   9 in 10 {:9.3}   worst {:9.3}", at(0.5), at(0.9), at(1.0));
}
