use clap::Args;

use crate::cli::failure::Outcome;
use crate::cli::narrate;
use crate::cli::output::{say, say_json};
use crate::cli::solver_options::{self, SolverOptions};
use crate::games::wordle::Row;

/// Give the best next guess
///
/// Marks are five of b (grey), y and g. Capitals, - . or x for grey, the digits 0 1 2, and the
/// game's emoji squares in any theme all work too.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle suggest                            the first guess
  plotle suggest crane:bybbg slime:bbgbg    the third")]
pub struct Suggest {
    /// The rows so far, from the top
    #[arg(value_name = "WORD:MARKS")]
    rows: Vec<Row>,

    /// Print one line of JSON, with every word that still fits
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    solver: SolverOptions,
}

impl Suggest {
    pub fn run(self) -> Outcome {
        solver_options::check_order(&self.rows)?;
        let advice = self.solver.solver(&mut fastrand::Rng::new())?.advise(&self.rows)?;
        if self.json { say_json(&advice) } else { say(narrate::explain(&advice)) }
    }
}
