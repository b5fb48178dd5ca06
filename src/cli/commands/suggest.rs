use std::path::PathBuf;

use clap::Args;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::narrate;
use crate::cli::output::{note, say, say_json};
use crate::cli::solver_options::{self, SolverOptions};
use crate::games::wordle::Row;
use crate::vision;

/// Give the best next guess
///
/// Marks are five of b (grey), y and g. Capitals, - . or x for grey, the digits 0 1 2, and the
/// game's emoji squares in any theme all work too.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle suggest                            the first guess
  plotle suggest crane:bybbg slime:bbgbg    the third
  plotle suggest --image board.png          from a screenshot")]
pub struct Suggest {
    /// The rows so far, from the top
    #[arg(value_name = "WORD:MARKS")]
    rows: Vec<Row>,

    /// Take the rows from a screenshot or a photo of the board
    #[arg(long, value_name = "FILE", conflicts_with = "rows")]
    image: Option<PathBuf>,

    /// Print one line of JSON, with every word that still fits
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    solver: SolverOptions,
}

impl Suggest {
    pub fn run(self) -> Outcome {
        let solver = self.solver.solver(&mut fastrand::Rng::new())?;
        let rows = match &self.image {
            Some(path) => {
                let picture = vision::open_picture(path).map_err(Failure::wrong_call)?;
                let rows = vision::read(&picture, solver.lexicon()).map_err(Failure::failed)?.rows;
                note!(
                    "{}\n",
                    if rows.is_empty() {
                        "The board is empty.".into()
                    } else {
                        narrate::board(&rows)
                    }
                );
                rows
            }
            None => self.rows,
        };
        solver_options::check_order(&rows)?;
        let advice = solver.advise(&rows)?;
        if self.json { say_json(&advice) } else { say(narrate::explain(&advice)) }
    }
}
