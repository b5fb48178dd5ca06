//! Plays the solver against an answer, with no machine: `cargo run --example solve -- pilot`

use std::error::Error;

use plotle::games::wordle::{MAX_GUESSES, Mode, Row, Solver};
use plotle::words::Lexicon;

fn main() -> Result<(), Box<dyn Error>> {
    let answer = std::env::args().nth(1).as_deref().unwrap_or("pilot").parse()?;
    let solver = Solver::new(Lexicon::builtin(), Mode::Normal);
    let mut rows = Vec::new();
    for _ in 0..MAX_GUESSES {
        let advice = solver.advise(&rows)?;
        let row = Row::scored(advice.choice.guess, answer);
        println!("{} {} from {} words", row.marks.squares(), row.word, advice.candidates.len());
        if row.is_win() {
            break;
        }
        rows.push(row);
    }
    Ok(())
}
