//! An exhibit: the robot plays a Wordle of plotle's own, round after round, with and for visitors.
//!
//! The `floor` is what the pages show and the visitors change. The `robot` knows the game only as a
//! player does, by pressing its keys and reading its rows. `links` serves the pages.

mod clock;
mod floor;
mod keypad;
mod links;
mod practice;
mod robot;

use std::thread;
use std::time::{Duration, Instant};

use clock::Clock;
pub use floor::Fair;
pub use links::Links;
pub use practice::practice;
use robot::Typist;

use crate::calibration::touch::TouchPage;
use crate::calibration::{Calibration, Viewport};
use crate::engine::{Event, Match, PlayError};
use crate::games::wordle::{Mode, Row, Solver, WordlePolicy};
use crate::session::{Operator, Rig, records};
use crate::words::Word;

/// How long a finished board stays up, at the least.
const APPLAUSE: Duration = Duration::from_secs(7);
const COMMONEST_LETTERS: &str = "earotlisnc";
const RACERS_POLL: Duration = Duration::from_millis(50);

/// What the robot plays on.
pub struct Stand<'a> {
    pub rig: &'a Rig,
    pub calibration: &'a Calibration,
    pub viewport: Viewport,
    pub page: &'a mut dyn TouchPage,
    pub operator: &'a dyn Operator,
}

pub struct Exhibit<'a> {
    fair: Fair,
    typist: Typist<'a>,
    clock: Clock<'a>,
    random: fastrand::Rng,
}

/// How a round went.
pub struct Round {
    pub rows: Vec<Row>,
    /// There is none unless the game came to its end.
    pub answer: Option<Word>,
    pub is_visitors_word: bool,
    /// The machine's time, without its waits for racers.
    pub seconds: f64,
    pub outcome: Result<(), PlayError>,
}

impl<'a> Exhibit<'a> {
    /// Opens the board, and moves nothing.
    pub fn new(stand: Stand<'a>, fair: &Fair, seed: u64) -> Result<Self, PlayError> {
        let clock = Clock::new(stand.rig, stand.operator.stop());
        let typist = Typist::new(stand, fair.clone(), clock)?;
        Ok(Self { fair: fair.clone(), typist, clock, random: fastrand::Rng::with_seed(seed) })
    }

    /// Waits for the tablet, and then asks about parking, for the only time.
    pub fn open(&mut self) -> Result<(), PlayError> {
        self.typist.begin()
    }

    /// Plays the next visitor's word, or else one of the house's.
    pub fn play_round(&mut self) -> Round {
        let (fair, stop) = (&self.fair, self.clock.stop());
        let lexicon = fair.lock().lexicon().clone();
        let opener = lexicon.random_answer(&mut self.random, is_a_good_opener);
        let solver =
            opener.into_iter().fold(Solver::new(lexicon, Mode::Normal), Solver::with_opener);
        let mut game = Match::new(WordlePolicy::new(solver));
        let is_visitors_word = fair.lock().begin_round(&mut self.random);

        let let_racers_guess = || {
            fair.lock().begin_racers_turn(Instant::now());
            while !fair.lock().end_racers_turn(Instant::now()) {
                PlayError::heed(stop)?;
                thread::sleep(RACERS_POLL);
            }
            Ok(false)
        };
        let outcome = game.play(&mut self.typist, &let_racers_guess, &mut |event| {
            if let Event::Chose(WordlePolicy { advice: Some(advice), .. }, _) = event {
                fair.lock().think(advice);
            }
        });
        let answer = fair.lock().end_round(records::today());
        let seconds = self.typist.take_time().as_millis() as f64 / 1000.0;
        Round { rows: game.game.rows, answer, is_visitors_word, seconds, outcome }
    }

    /// Shows the result. Then the motors rest, until a visitor wants a round or `rest` has passed.
    pub fn pause(&mut self, rest: Duration) -> Result<(), PlayError> {
        self.typist.arm().withdraw()?;
        self.clock.forget_the_past();
        self.clock.wait(APPLAUSE)?;
        let is_wanted = || self.fair.lock().is_wanted();
        if !rest.is_zero() && !is_wanted() {
            self.typist.arm().rest()?;
            self.fair.lock().rest();
            self.clock.wait_until(rest, || {
                self.typist.arm().watch()?;
                Ok(is_wanted())
            })?;
        }
        Ok(())
    }

    /// Lifts the stylus, goes home and switches the motors off.
    pub fn close(mut self) -> Result<(), PlayError> {
        self.typist.end()
    }
}

/// The best is always the same, which would make a dull day. These are nearly as good.
fn is_a_good_opener(word: Word) -> bool {
    !word.repeats_a_letter() && word.letters().all(|letter| COMMONEST_LETTERS.contains(letter))
}
