use super::Simulator;
use crate::games::wordle::Row;
use crate::player::{Eyes, PlayError, Report};
use crate::words::Word;

/// Reads the tablet as a person would: the rows and the typed letters, never the answer.
pub struct Onlooker(pub Simulator);

impl Eyes for Onlooker {
    fn look(&mut self, known: &[Row], guess: Word) -> Result<Report, PlayError> {
        let tablet = &self.0.world().tablet;
        Ok(match tablet.rows.get(known.len()) {
            Some(&row) => Report::Scored(row),
            None if tablet.shows_refusal && tablet.typed == guess.to_string() => Report::Refused,
            None => Report::Missed,
        })
    }
}
