//! What a session needs of each game, beyond its policy.

#[cfg(feature = "browser")]
use std::time::Duration;

use miette::Diagnostic;
use thiserror::Error;

use super::Operator;
use super::records::{Record, Venue};
#[cfg(feature = "browser")]
use crate::browser::Screen;
use crate::engine::{PlayError, Player, Robot};
use crate::games::play::{Policy, WordGame};
use crate::games::sight::{Deferred, Sight};
use crate::games::wordle::{Mode, WordlePolicy};
use crate::player::Sighted;
use crate::player::cells::CellPlayer;
use crate::screen::Layout;
use crate::support::phrases;
use crate::vision::camera::Camera;
use crate::words::Lexicon;

type Seeing<'a, G> = Box<dyn Player<G> + 'a>;

pub trait Playable: Policy<Fault: Into<PlayError>> + Sized {
    /// Whether its record has rows with marks, by which a finished board can be known again.
    const HAS_ROWS: bool = false;

    fn by_camera<'a>(
        &self,
        _: &'a mut Robot,
        _: &'a mut dyn Camera,
        _: &'a dyn Operator,
    ) -> Seeing<'a, Self>;

    #[cfg(feature = "browser")]
    fn on_page<'a>(
        &self,
        _: &'a mut Screen<'_>,
        _: Duration,
        _: &'a dyn Operator,
    ) -> Seeing<'a, Self>;

    /// Adds what is particular to this game.
    fn describe(&self, _: &mut Record) {}
}

impl<G: WordGame + Sight> Playable for Deferred<'_, G> {
    fn by_camera<'a>(
        &self,
        robot: &'a mut Robot,
        camera: &'a mut dyn Camera,
        operator: &'a dyn Operator,
    ) -> Seeing<'a, Self> {
        let player = CellPlayer::by_camera(G::KIND, robot, camera, operator.stop());
        Box::new(player.with_helper(|error, frame| operator.help(error, frame)))
    }

    #[cfg(feature = "browser")]
    fn on_page<'a>(
        &self,
        screen: &'a mut Screen<'_>,
        key_time: Duration,
        operator: &'a dyn Operator,
    ) -> Seeing<'a, Self> {
        let tell = |it: &str| operator.tell(it);
        Box::new(CellPlayer::on_page(G::KIND, screen, key_time, tell, operator.stop()))
    }
}

impl Playable for WordlePolicy {
    const HAS_ROWS: bool = true;

    fn by_camera<'a>(
        &self,
        robot: &'a mut Robot,
        camera: &'a mut dyn Camera,
        operator: &'a dyn Operator,
    ) -> Seeing<'a, Self> {
        let player = Sighted::new(robot, camera, self.solver.lexicon().clone(), operator.stop());
        Box::new(player.with_helper(|error, frame| operator.help(error, frame)))
    }

    #[cfg(feature = "browser")]
    fn on_page<'a>(
        &self,
        screen: &'a mut Screen<'_>,
        key_time: Duration,
        operator: &'a dyn Operator,
    ) -> Seeing<'a, Self> {
        let (lexicon, tell) = (self.solver.lexicon().clone(), |it: &str| operator.tell(it));
        Box::new(Sighted::on_page(screen, lexicon, key_time, tell, operator.stop()))
    }

    fn describe(&self, record: &mut Record) {
        let is_nyts = record.venue == Venue::Plotter && has_the_nyts_words(self.solver.lexicon());
        record.nyt_day = is_nyts.then_some(record.nyt_day.unwrap_or(record.date));
        record.max_guesses = self.solver.max_guesses();
        record.hard = self.solver.mode() == Mode::Hard;
        record.guesses.clone_from(&self.rows);
    }
}

fn has_the_nyts_words(lexicon: &Lexicon) -> bool {
    let nyt = Lexicon::builtin();
    lexicon.guesses().eq(nyt.guesses()) && lexicon.answers().count() == nyt.answers().count()
}

#[derive(Debug, Error, Diagnostic)]
#[error("the keyboard lacks the letters for {0}")]
#[diagnostic(help("describe the game's keyboard in the calibration's [keyboard] table"))]
pub struct Untypable(String);

/// Leaves out the words that `keyboard` cannot type, and gives a warning if there were any.
pub fn fit_to_keyboard(
    lexicon: &mut Lexicon,
    keyboard: &Layout,
) -> Result<Option<String>, Untypable> {
    let left_out = lexicon.keep(|word| keyboard.can_type(word));
    let error = Untypable(phrases::some_of(&left_out, 3));
    if lexicon.answers().next().is_none() {
        return Err(error);
    }
    let help = error.help().map(|help| help.to_string()).unwrap_or_default();
    Ok((!left_out.is_empty()).then(|| format!("{error}, which are left out; {help}")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dev::testing::words;
    use crate::games::wordle::{KIND, Solver};

    #[test]
    fn a_game_with_other_words_or_in_another_place_is_not_the_nyts() {
        let is_nyts = |lexicon, venue| {
            let mut record = Record::of(KIND, venue, 0.0);
            WordlePolicy::new(Solver::new(lexicon, Mode::Normal)).describe(&mut record);
            record.nyt_day.is_some()
        };
        let own = words("crane pilot");
        assert!(is_nyts(Lexicon::builtin().after(&own), Venue::Plotter));
        assert!(!is_nyts(Lexicon::builtin(), Venue::Browser));
        assert!(!is_nyts(Lexicon::new(Some(&own), None), Venue::Plotter));
        assert!(!is_nyts(Lexicon::new(None, Some(&own)), Venue::Plotter));
    }
}
