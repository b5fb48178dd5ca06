use std::path::PathBuf;

use clap::Args;

use crate::Stop;
use crate::cli::ask::User;
use crate::cli::failure::{self, Failure, Outcome};
use crate::cli::options::{self, HistoryOptions, SolverOptions};
use crate::cli::output::{note, say, say_json};
use crate::cli::{narrate, puzzle};
use crate::games::wordle::meaning::Meaning;
use crate::games::wordle::{Advice, Row, Solver, is_over, is_won};
use crate::player::Report;
use crate::support::phrases;
use crate::vision::Reading;

/// Give the best next guesses
///
/// Marks are a b (grey), y or g for each tile. Capitals, - . or x for grey, the digits 0 1 2, and
/// the game's emoji squares in any theme all work too.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle suggest                            the first guess
  plotle suggest crane:bybbg slime:bbgbg    the third
  plotle suggest --image board.png          from a screenshot
  plotle suggest --interactive              a whole game, row by row")]
pub struct Suggest {
    /// The rows so far, from the top
    #[arg(value_name = "WORD:MARKS")]
    rows: Vec<Row>,

    /// Take the rows from a screenshot or a photo of the board
    #[arg(long, value_name = "FILE", conflicts_with = "rows")]
    image: Option<PathBuf>,

    /// Go on asking for each row's colours, until the game ends
    #[arg(short, long)]
    interactive: bool,

    /// Print one line of JSON, with every word that still fits
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    solver: SolverOptions,

    #[command(flatten)]
    history: HistoryOptions,
}

impl Suggest {
    pub fn run(self, stop: &Stop) -> Outcome {
        let lexicon = self.solver.game.lexicon()?;
        let seen =
            self.image.as_deref().map(|path| puzzle::read_board(path, &lexicon)).transpose()?;
        let rows = seen.as_ref().map_or(&self.rows, |seen| &seen.rows).clone();
        let lexicon = options::suited_to(rows.first().map(|row| row.word), lexicon);
        let lexicon = self.history.inform(lexicon, true)?;
        options::check_rows(&rows, &lexicon)?;
        for (number, row) in (1..).zip(&rows).filter(|(_, row)| !lexicon.accepts(row.word)) {
            tracing::warn!(
                "{} in row {number} is not in the word list; check its spelling",
                row.word
            );
        }
        let mut solver = self.solver.solver(lexicon, &mut fastrand::Rng::new())?;
        if let Some(Reading { rows, columns, max_guesses, .. }) = seen {
            solver.fit_board(columns, max_guesses);
            solver.consider(vec![Meaning::certain(rows)]);
        }
        if self.interactive {
            self.converse(solver, rows, stop)
        } else {
            let advice = solver.advise(&rows)?;
            if is_won(&rows) {
                note!("This game is won already.");
            } else if is_over(&rows, solver.max_guesses()) {
                note!("This game has no guess left. This would be next:");
            }
            self.show(&advice)
        }
    }

    fn show(&self, advice: &Advice) -> Outcome {
        if self.json {
            say_json(advice)
        } else {
            say(format!("{}\n\n{}", narrate::explain(advice), narrate::choices(advice)))
        }
    }

    fn converse(&self, mut solver: Solver, mut rows: Vec<Row>, stop: &Stop) -> Outcome {
        let mut user = User::new(stop);
        while !is_over(&rows, solver.max_guesses()) {
            let advice = solver.advise(&rows)?;
            self.show(&advice)?;
            loop {
                let (mut next_solver, mut next_rows) = (solver.clone(), rows.clone());
                match user.report(&rows, advice.choice.guess)? {
                    None => return Ok(()),
                    Some(Report::Scored(row)) => next_rows.push(row),
                    Some(Report::Undo) => drop(next_rows.pop()),
                    Some(Report::Refused) => next_solver.exclude(advice.choice.guess),
                    Some(Report::Missed) => {
                        note!("No robot is typing, so give the colours.");
                        continue;
                    }
                }
                match next_solver.check(&next_rows) {
                    Err(error) if !is_won(&next_rows) => failure::show(&error),
                    _ => break (solver, rows) = (next_solver, next_rows),
                }
            }
            note!("\n{}\n", narrate::board(&rows));
        }
        let is_won = is_won(&rows);
        note!(
            "{} {}.",
            if is_won { "Won in" } else { "Lost after" },
            phrases::count(rows.len(), "guess", "guesses")
        );
        if is_won { Ok(()) } else { Err(Failure::silent(1)) }
    }
}
