mod benchmark;
#[cfg(feature = "model")]
mod embed;
mod figure;
mod play;
mod ranking;
mod report;
mod show;
mod solve;

use clap::{Args, Subcommand};
use miette::miette;
use serde::Serialize;

use crate::Stop;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::puzzle;
use crate::games::strands::{Grid, Puzzle, Strand};
use crate::services::nyt::{Edition, StrandsPuzzle};

/// Solve Strands, be coached through it, or have the robot play it
#[derive(Debug, Subcommand)]
pub enum Strands {
    Solve(solve::Solve),
    Play(Box<play::Play>),
    Show(show::Show),
    Benchmark(benchmark::Benchmark),
    #[cfg(feature = "model")]
    Embed(embed::Embed),
}

impl Strands {
    pub fn run(self, stop: &Stop) -> Outcome {
        match self {
            Self::Solve(command) => command.run(),
            Self::Play(command) => command.run(stop),
            Self::Show(command) => command.run(),
            Self::Benchmark(command) => command.run(),
            #[cfg(feature = "model")]
            Self::Embed(command) => command.run(),
        }
    }
}

#[derive(Debug, Args)]
struct GridOptions {
    /// today, a date, a file, a picture, or the grid's rows as abcdef-ghijkl-…
    #[arg(value_name = "PUZZLE", required = true, num_args = 1..)]
    puzzle: Vec<String>,

    /// The clue, if the puzzle does not give it
    #[arg(long, alias = "theme", value_name = "TEXT")]
    clue: Option<String>,

    /// The number of strands with the spangram, if the puzzle does not give it
    #[arg(long, short = 'n', alias = "num-words", value_name = "N")]
    count: Option<usize>,
}

impl GridOptions {
    /// What a player is shown, and apart from that, all that was published.
    fn load(&self) -> Outcome<(Puzzle, Edition<StrandsPuzzle>)> {
        let edition: Edition<StrandsPuzzle> = puzzle::load(&self.puzzle.join("-"))?;
        let help = "give the number of theme words, the spangram among them, with --count";
        let wrong = |message: String| Failure::wrong_call(miette!(help = help, "{message}"));
        let count = self
            .count
            .or(edition.puzzle.count)
            .ok_or_else(|| wrong("the number of strands is missing".into()))?;
        let clue = self.clue.as_ref().or(edition.puzzle.clue.as_ref()).map_or("", String::as_str);
        let puzzle = Puzzle::new(edition.puzzle.board.clone(), clue, count)
            .map_err(|error| wrong(error.to_string()))?;
        Ok((puzzle, edition))
    }
}

fn no_official_solution(help: &str) -> Failure {
    Failure::wrong_call(miette!(help = help, "this puzzle does not come with its solution"))
}

/// A strand, as JSON has it.
#[derive(Serialize)]
struct Word {
    word: String,
    cells: Vec<[usize; 2]>,
    spangram: bool,
    /// Whether no dictionary has it.
    guess: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<f64>,
}

impl Word {
    fn new(board: &Grid, strand: &Strand, chance: Option<f32>) -> Self {
        Self {
            word: strand.word(),
            cells: strand.path.iter().map(|&cell| board.place(cell)).collect(),
            spangram: strand.is_spangram,
            guess: strand.is_guess,
            chance: chance.map(rounded),
        }
    }
}

fn rounded(chance: f32) -> f64 {
    (f64::from(chance) * 1000.0).round() / 1000.0
}

/// Never 100, since the right solution may be one that was not found.
fn percent(chance: f32) -> String {
    format!("{:.0} %", (100.0 * chance).min(99.0))
}
