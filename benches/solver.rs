//! How long a guess takes, and the memory that it needs: `cargo bench --bench solver`

use std::collections::BTreeSet;
use std::process::Command;

use divan::Bencher;
use plotle::games::wordle::{Mode, Row, Solver};
use plotle::words::Lexicon;

fn main() {
    divan::main();
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("peak memory: {}", peak.trim());
    }
}

/// The whole process, from its start to its exit.
#[divan::bench(sample_count = 30)]
fn start_to_first_guess() {
    let output = Command::new(env!("CARGO_BIN_EXE_plotle")).arg("suggest").output().unwrap();
    assert!(output.status.success());
}

#[divan::bench(args = ["tarse", "adieu", "fuzzy"], sample_count = 243, sample_size = 1)]
fn second_guess(bencher: Bencher, opener: &str) {
    every_colouring(bencher, opener, Mode::Normal);
}

#[divan::bench(args = ["tarse", "adieu", "fuzzy"], sample_count = 243, sample_size = 1)]
fn second_guess_in_hard_mode(bencher: Bencher, opener: &str) {
    every_colouring(bencher, opener, Mode::Hard);
}

/// One sample for each colouring that the opener can get, so "slowest" is the worst case.
fn every_colouring(bencher: Bencher, opener: &str, mode: Mode) {
    let (solver, opener) = (Solver::new(Lexicon::builtin(), mode), opener.parse().unwrap());
    let answers = solver.advise(&[]).unwrap().candidates;
    let colourings: BTreeSet<_> =
        answers.iter().map(|&answer| Row::scored(opener, answer).marks).collect();
    let mut rows = colourings.iter().map(|&marks| Row { word: opener, marks }).cycle();
    bencher.bench_local(|| solver.advise(&[rows.next().unwrap()]));
}
