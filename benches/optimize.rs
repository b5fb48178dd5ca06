//! The processor time and the memory of whole `plotle optimize` runs, by GNU time:
//!
//! `cargo bench --bench optimize -- FOLDER`
//!
//! The folder holds `answers-N.txt` and `guesses-N.txt`, where N is the number of words.
//! `docs/measurements.md` says where the lists are published.

use std::process::Command;

const RUNS: [(u32, u32, &str); 6] = [
    (2315, 12972, "--opener salet"),
    (2315, 12972, "--opener salet --hard"),
    (2309, 14855, "--opener tarse"),
    (3158, 14855, "--opener tarse"),
    (3158, 14855, "--opener tarse --hard"),
    (2309, 14855, ""),
];

fn main() {
    let Some(folder) = std::env::args().skip(1).find(|argument| !argument.starts_with('-')) else {
        return println!("skipped: name a folder of word lists after --");
    };
    for (answers, guesses, options) in RUNS {
        let output = Command::new("time")
            .args(["-f", "%U %S %e %M", env!("CARGO_BIN_EXE_plotle"), "optimize", "--json"])
            .args(["--answers", &format!("{folder}/answers-{answers}.txt")])
            .args(["--guesses", &format!("{folder}/guesses-{guesses}.txt")])
            .args(options.split_whitespace())
            .output()
            .expect("GNU time is needed: sudo apt install time");
        let (result, log) =
            (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        assert!(output.status.success(), "{log}");
        let figures: Vec<f64> =
            log.lines().last().unwrap().split(' ').map(|figure| figure.parse().unwrap()).collect();
        let (cpu, wall, megabytes) = (figures[0] + figures[1], figures[2], figures[3] / 1000.0);
        println!(
            "{answers}/{guesses} {options:<21} {cpu:>6.2} CPU s {wall:>6.2} s {megabytes:>4.0} MB  {}",
            result.trim()
        );
    }
}
