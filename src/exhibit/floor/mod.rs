//! All that an exhibit shows, and all that a visitor can change. Every part of it is bounded.

mod puzzle;
mod queue;
mod race;
mod tally;
#[cfg(test)]
mod tests;
mod views;

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use jiff::civil::Date;
use puzzle::Puzzle;
use queue::Queue;
use race::Race;
use tally::Tally;
use thiserror::Error;
use views::Thought;

use super::keypad::Keypad;
use crate::games::wordle::{Advice, Row};
use crate::screen::Key;
use crate::words::polite::is_polite;
use crate::words::{Lexicon, Word};

const RACERS_TURN: Duration = Duration::from_secs(40);
const MOST_WORDS: usize = 20;

/// The floor, as the robot and the pages' servers share it.
#[derive(Clone)]
pub struct Fair(Arc<Mutex<Floor>>);

pub struct Floor {
    /// It has no rude word, so none can be a secret, a guess or a thought.
    lexicon: Lexicon,
    is_simulated: bool,
    /// How many rounds have begun.
    round: u64,
    phase: Phase,
    puzzle: Option<Puzzle>,
    giver: Option<Visitor>,
    /// One for each guess of this round.
    thoughts: Vec<Thought>,
    /// What keeps the robot from playing, in a sentence.
    hitch: Option<&'static str>,
    keypad: Option<Keypad>,
    /// As puzzles, so that no word can be read back.
    queue: Queue<Puzzle, MOST_WORDS>,
    race: Race,
    tally: Tally,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Phase {
    Opening,
    /// With when their turn ends.
    Racers(Instant),
    Robot,
    Over,
    Resting,
}

#[derive(Debug, Clone, Copy)]
pub struct Visitor {
    /// A phone draws it for itself. It is never shown to another.
    pub number: u64,
    /// It may change while the visitor waits, so it is no part of who they are.
    pub address: IpAddr,
}

impl PartialEq for Visitor {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

/// Why a visitor's request is not taken. None repeats the word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Error)]
pub enum Refusal {
    #[error("That is not in the word list. Try another.")]
    NotAWord,
    #[error("Your word is in the queue already.")]
    HasAWord,
    #[error("The queue is full. Try again after this round.")]
    QueueFull,
    #[error("The next race is full. Try again after this round.")]
    RaceFull,
    #[error("Wait for your turn.")]
    OutOfTurn,
}

impl Fair {
    /// `lexicon` has English words of five letters, since the pages draw no others.
    pub fn new(mut lexicon: Lexicon, is_simulated: bool) -> Self {
        lexicon.keep(|word| is_polite(&word.to_string()));
        Self(Arc::new(Mutex::new(Floor {
            lexicon,
            is_simulated,
            round: 0,
            phase: Phase::Opening,
            puzzle: None,
            giver: None,
            thoughts: Vec::new(),
            hitch: None,
            keypad: None,
            queue: Queue::default(),
            race: Race::default(),
            tally: Tally::default(),
        })))
    }

    pub fn lock(&self) -> MutexGuard<'_, Floor> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What the robot does.
impl Floor {
    pub fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    /// Whether a visitor waits for a round.
    pub fn is_wanted(&self) -> bool {
        self.queue.len() + self.race.entrants().len() > 0
    }

    /// Gives whether the word is a visitor's.
    pub fn begin_round(&mut self, random: &mut fastrand::Rng) -> bool {
        let (giver, given) = self.queue.take(|_| true).unzip();
        self.puzzle =
            given.or_else(|| self.lexicon.random_answer(random, |_| true).map(Puzzle::new));
        (self.giver, self.round, self.phase) = (giver, self.round + 1, Phase::Robot);
        self.thoughts.clear();
        self.race.clear();
        self.race.admit(giver);
        giver.is_some()
    }

    pub fn begin_racers_turn(&mut self, now: Instant) {
        self.race.begin_turn();
        if !self.race.has_all_guesses() {
            self.phase = Phase::Racers(now + RACERS_TURN);
        }
    }

    /// Ends it if every racer has guessed or the time is up, and gives whether it is over.
    pub fn end_racers_turn(&mut self, now: Instant) -> bool {
        let is_open = matches!(self.phase, Phase::Racers(end) if now < end);
        if is_open && !self.race.has_all_guesses() {
            return false;
        }
        self.race.end_turn();
        self.phase = Phase::Robot;
        true
    }

    pub fn think(&mut self, advice: &Advice) {
        self.thoughts.push(Thought::of(advice, self.thoughts.is_empty()));
    }

    /// The letters in the open row.
    pub fn typed(&self) -> &str {
        self.puzzle.as_ref().map_or("", Puzzle::typed)
    }

    /// Gives the row that the key has entered, if it has.
    pub fn press(&mut self, key: Key) -> Option<Row> {
        self.puzzle.as_mut()?.press(key, &self.lexicon)
    }

    /// Gives the answer, unless the game was cut short.
    pub fn end_round(&mut self, today: Date) -> Option<Word> {
        let puzzle = self.puzzle.as_ref()?;
        let answer = puzzle.answer()?;
        self.tally.add(today, answer, puzzle.rows(), self.giver.is_some(), self.race.racers());
        self.phase = Phase::Over;
        Some(answer)
    }

    pub fn rest(&mut self) {
        self.phase = Phase::Resting;
    }

    /// Gives whether that is news.
    pub fn show_hitch(&mut self, hitch: Option<&'static str>) -> bool {
        std::mem::replace(&mut self.hitch, hitch) != hitch
    }

    pub fn show_keypad(&mut self, keypad: &Keypad) {
        self.keypad = Some(keypad.clone());
    }

    fn rows(&self) -> &[Row] {
        self.puzzle.as_ref().map_or(&[], Puzzle::rows)
    }
}

/// What a visitor does.
impl Floor {
    /// A word that waits already is taken again, since a refusal would give it away.
    pub fn give(&mut self, visitor: Visitor, word: &str) -> Result<(), Refusal> {
        let puzzle = Puzzle::new(self.word(word)?);
        if self.queue.place_of(visitor).is_some() {
            return Err(Refusal::HasAWord);
        }
        self.queue.add(visitor, puzzle).then_some(()).ok_or(Refusal::QueueFull)
    }

    /// A race can be joined until the robot's first guess. Later, it is the next that is.
    pub fn join(&mut self, visitor: Visitor) -> Result<(), Refusal> {
        self.race.enter(visitor)?;
        if matches!(self.phase, Phase::Racers(_)) && self.rows().is_empty() {
            self.race.admit(self.giver);
        }
        Ok(())
    }

    pub fn guess(&mut self, visitor: Visitor, word: &str) -> Result<(), Refusal> {
        let word = self.word(word)?;
        let puzzle = self.puzzle.as_ref().filter(|_| matches!(self.phase, Phase::Racers(_)));
        self.race.guess(visitor, puzzle.ok_or(Refusal::OutOfTurn)?.score(word))
    }

    fn word(&self, text: &str) -> Result<Word, Refusal> {
        text.parse().ok().filter(|&word| self.lexicon.can_be_answer(word)).ok_or(Refusal::NotAWord)
    }
}
