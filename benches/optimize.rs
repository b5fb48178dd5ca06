//! The processor time and the memory of whole `plotle optimize` runs, by GNU time:
//!
//! `cargo bench --bench optimize -- FOLDER`
//!
//! The folder holds `answers-N.txt` and `guesses-N.txt`, where N is the number of words.
//! `docs/measurements.md` says where the lists are published.

use std::fs;
use std::process::Command;

/// Stands for the guesses of the form -A-ES, as the answers.
const LOOK_ALIKES: u32 = 168;

const RUNS: [(u32, u32, &str); 13] = [
    (2315, 12972, "--opener salet"),
    (2315, 12972, "--opener salet --hard"),
    (2309, 14855, "--opener tarse"),
    (2309, 14855, "--opener salet --hard"),
    (3158, 14855, "--opener tarse"),
    (3158, 14855, "--opener tarse --hard"),
    (2309, 14855, ""),
    (2315, 14855, "--opener fuzzy"),
    (2315, 14855, "--opener fuzzy --hard"),
    (LOOK_ALIKES, 14855, "--opener salet"),
    (LOOK_ALIKES, 14855, "--opener tarse"),
    (LOOK_ALIKES, 14855, "--opener adieu"),
    (LOOK_ALIKES, 14855, "--opener oozie"),
];

/// Writes the list, and gives its path.
fn look_alikes(guesses: &str) -> String {
    let guesses = fs::read_to_string(guesses).expect("the folder must hold the guesses");
    let fits = |word: &&str| matches!(word.as_bytes(), [_, b'a', _, b'e', b's']);
    let path = format!("{}/look-alikes.txt", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, Vec::from_iter(guesses.split_whitespace().filter(fits)).join("\n")).unwrap();
    path
}

fn main() {
    let Some(folder) = std::env::args().skip(1).find(|argument| !argument.starts_with('-')) else {
        return println!("skipped: name a folder of word lists after --");
    };
    for (answers, guesses, options) in RUNS {
        let guess_list = format!("{folder}/guesses-{guesses}.txt");
        let answer_list = match answers {
            LOOK_ALIKES => look_alikes(&guess_list),
            _ => format!("{folder}/answers-{answers}.txt"),
        };
        let output = Command::new("time")
            .args(["-f", "%U %S %e %M", env!("CARGO_BIN_EXE_plotle"), "optimize", "--json"])
            .args(["--answers", &answer_list, "--guesses", &guess_list])
            .args(options.split_whitespace())
            .output()
            .expect("GNU time is needed: sudo apt install time");
        let (result, log) =
            (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        let is_lost = log.contains("no strategy");
        assert!(output.status.success() || is_lost, "{log}");
        let figures: Vec<f64> =
            log.lines().last().unwrap().split(' ').map(|figure| figure.parse().unwrap()).collect();
        let (cpu, wall, megabytes) = (figures[0] + figures[1], figures[2], figures[3] / 1000.0);
        println!(
            "{answers}/{guesses} {options:<21} {cpu:>6.2} CPU s {wall:>6.2} s {megabytes:>4.0} MB  {}",
            if is_lost { "no strategy" } else { result.trim() }
        );
    }
}
