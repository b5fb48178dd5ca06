mod generate;
mod play;
mod site;
mod solve;

use clap::{Args, Subcommand};

use crate::Stop;
use crate::cli::document::Figure;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::options::VocabularyOptions;
use crate::games::bee::Hive;
use crate::words::capital;

/// Solve Spelling Bee, have the robot play it, or make puzzles and a site of your own
#[derive(Debug, Subcommand)]
pub enum Bee {
    Solve(solve::Solve),
    Play(Box<play::Play>),
    Generate(generate::Generate),
    Site(site::Site),
}

impl Bee {
    pub fn run(self, stop: &Stop) -> Outcome {
        match self {
            Self::Solve(command) => command.run(),
            Self::Play(command) => command.run(stop),
            Self::Generate(command) => command.run(),
            Self::Site(command) => command.run(),
        }
    }
}

#[derive(Debug, Args)]
struct HiveOptions {
    /// today, a date, a file, a picture, or the seven letters with the centre first
    #[arg(value_name = "PUZZLE", required = true, num_args = 1..=7)]
    puzzle: Vec<String>,

    #[command(flatten)]
    vocabulary: VocabularyOptions,
}

impl HiveOptions {
    /// The letters may come as several arguments.
    fn argument(&self) -> String {
        self.puzzle.join(" ")
    }
}

fn no_words() -> Failure {
    let help = "check the letters and that the centre is first, or give another list with --words";
    Failure::failed(miette::miette!(help = help, "these letters spell no word"))
}

fn honeycomb(hive: Hive) -> Figure {
    let mut figure = Figure::new([5, 13]);
    for (&letter, place) in
        hive.letters().iter().zip([[2, 7], [0, 7], [1, 12], [3, 12], [4, 7], [3, 2], [1, 2]])
    {
        figure.put(place, capital(letter), (letter == hive.centre()).then_some(Figure::HIGHLIGHT));
    }
    figure.put([2, 6], '(', Some(Figure::HIGHLIGHT));
    figure.put([2, 8], ')', Some(Figure::HIGHLIGHT));
    figure
}
