mod figure;
mod play;
mod solve;

use clap::{Args, Subcommand};
use miette::miette;

use crate::Stop;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::options::VocabularyOptions;
use crate::games::letterboxed::{Sides, Solver, Standard};
use crate::words::{Vocabulary, folded};

/// Solve Letter Boxed, or have the robot play it
#[derive(Debug, Subcommand)]
pub enum Letterboxed {
    Solve(Box<solve::Solve>),
    Play(Box<play::Play>),
}

impl Letterboxed {
    pub fn run(self, stop: &Stop) -> Outcome {
        match self {
            Self::Solve(command) => command.run(),
            Self::Play(command) => command.run(stop),
        }
    }
}

#[derive(Debug, Args)]
struct BoxOptions {
    /// today, a date, a file, a picture, or the sides as abc-def-ghi-jkl: top, right, bottom, left
    #[arg(value_name = "PUZZLE", required = true, num_args = 1..=4)]
    puzzle: Vec<String>,

    /// Leave these words out, since the game refused them
    #[arg(long, value_name = "WORD[,WORD]", value_delimiter = ',')]
    without: Vec<String>,

    /// With general English, use words that the game is less sure to accept too
    #[arg(long)]
    rare: bool,

    #[command(flatten)]
    vocabulary: VocabularyOptions,
}

impl BoxOptions {
    /// Sides may come as four arguments.
    fn argument(&self) -> String {
        self.puzzle.join("-")
    }

    fn solver<'a>(&self, sides: Sides, vocabulary: &'a Vocabulary) -> Solver<'a> {
        let left_out: Vec<String> = self
            .without
            .iter()
            .flat_map(|it| it.split_whitespace())
            .map(|it| folded(it).collect())
            .collect();
        for word in
            left_out.iter().filter(|word| !word.chars().all(|it| sides.index_of(it).is_some()))
        {
            tracing::warn!("the box cannot spell {word:?}, so leaving it out changes nothing");
        }
        let with = |standard| {
            let mut solver = Solver::new(sides, vocabulary, standard);
            left_out.iter().for_each(|word| solver.leave_out(word));
            solver
        };
        let safe =
            (!self.rare && matches!(vocabulary, Vocabulary::English)).then(|| with(Standard::Safe));
        safe.filter(Solver::can_solve).unwrap_or_else(|| with(Standard::Likely))
    }
}

fn no_solution() -> Failure {
    let help = "check the sides, leave fewer words out, or give another list with --words";
    Failure::failed(miette!(help = help, "no chain of words uses all twelve letters"))
}
