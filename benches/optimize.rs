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

/// The numbers of answers and of guesses, the options, and the total if every game can be won.
const RUNS: [(u32, u32, &str, Option<u64>); 13] = [
    (2315, 12972, "--opener salet", Some(7920)),
    (2315, 12972, "--opener salet --hard", Some(8122)),
    (2309, 14855, "--opener tarse", Some(7883)),
    (2309, 14855, "--opener salet --hard", Some(8097)),
    (3158, 14855, "--opener tarse", Some(11219)),
    (3158, 14855, "--opener tarse --hard", Some(11627)),
    (2309, 14855, "", Some(7883)),
    (2315, 14855, "--opener fuzzy", Some(9165)),
    (2315, 14855, "--opener fuzzy --hard", Some(9436)),
    (LOOK_ALIKES, 14855, "--opener salet", Some(752)),
    (LOOK_ALIKES, 14855, "--opener tarse", Some(782)),
    (LOOK_ALIKES, 14855, "--opener adieu", None),
    (LOOK_ALIKES, 14855, "--opener oozie", None),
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
    for (answers, guesses, options, expected) in RUNS {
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
        let total =
            serde_json::from_str::<serde_json::Value>(&result).unwrap_or_default()["total_guesses"]
                .as_u64();
        assert!(total == expected && (total.is_some() || log.contains("no strategy")), "{log}");
        let figures: Vec<f64> =
            log.lines().last().unwrap().split(' ').map(|figure| figure.parse().unwrap()).collect();
        let (cpu, wall, megabytes) = (figures[0] + figures[1], figures[2], figures[3] / 1000.0);
        println!(
            "{answers}/{guesses} {options:<21} {cpu:>6.2} CPU s {wall:>6.2} s {megabytes:>4.0} MB  {}",
            if total.is_none() { "no strategy" } else { result.trim() }
        );
    }
}
