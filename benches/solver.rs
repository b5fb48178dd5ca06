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

/// The same with games of the plotter's in the records, 50 to a day. The slowest reads them all.
#[divan::bench(args = [0, 100_000], sample_count = 30, sample_size = 1)]
fn start_to_first_guess_with_records(bencher: Bencher, count: usize) {
    let (home, words) = (
        tempfile::tempdir().unwrap(),
        Solver::new(Lexicon::builtin(), Mode::Normal).advise(&[]).unwrap().candidates,
    );
    let folder = home.path().join("plotle/games");
    std::fs::create_dir_all(&folder).unwrap();
    let days = jiff::civil::date(2021, 1, 1).series(jiff::Span::new().days(1));
    let games = days.zip(&words).flat_map(|day| [day; 50]);
    for (number, (date, word)) in games.take(count).enumerate() {
        let record = serde_json::json!({
            "version": 1, "ended": format!("{date}T09:00:00Z"), "date": date, "venue": "plotter",
            "hard": false, "guesses": [{"word": word, "marks": "ggggg"}], "seconds": 9.0,
        });
        std::fs::write(folder.join(format!("{number:06}.json")), record.to_string()).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_plotle"));
    command.arg("suggest").envs(["XDG_DATA_HOME", "XDG_CACHE_HOME"].map(|it| (it, home.path())));
    bencher.bench_local(|| assert!(command.output().unwrap().status.success()));
}

#[divan::bench(args = ["trace", "adieu", "fuzzy"], sample_count = 243, sample_size = 1)]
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
