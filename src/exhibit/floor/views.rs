//! What each page is told. A phone gets nothing that points to the secret before the robot has played it.

use std::time::Instant;

use serde::Serialize;
use serde_json::{Value, json};

use super::race::Racer;
use super::{Floor, Phase, Puzzle, Visitor};
use crate::games::wordle::{self, Advice, Choice};
use crate::screen::Target;
use crate::words::{Word, offensive};

const MOST_WORDS_SHOWN: usize = 16;

/// The grounds for one guess.
#[derive(Serialize)]
pub struct Thought {
    guess: Word,
    why: String,
    /// How many words fit, and the likeliest of them.
    fit: usize,
    likeliest: Vec<Word>,
    alternatives: Vec<Choice>,
}

impl Thought {
    pub fn of(advice: &Advice, is_opener: bool) -> Self {
        let Advice { choice, candidates, alternatives, .. } = advice;
        let (guess, fit) = (choice.guess, candidates.len());
        if is_opener {
            let why =
                "any word may be the answer, so it opens with five of the commonest letters".into();
            return Self { guess, why, fit, likeliest: Vec::new(), alternatives: Vec::new() };
        }
        let likeliest = candidates.iter().copied().take(MOST_WORDS_SHOWN).collect();
        Self { guess, why: advice.why(), fit, likeliest, alternatives: alternatives.clone() }
    }
}

impl Floor {
    pub fn for_tablet(&self, now: Instant) -> Value {
        let key = |it: Target| json!({"name": it.key.to_string(), "centre": it.centre, "size": [it.size.x, it.size.y]});
        let keypad = self.keypad.as_ref().map(|keypad| {
            let keys = Vec::from_iter(keypad.layout.targets().map(key));
            json!({"size": [keypad.size.x, keypad.size.y], "keys": keys})
        });
        json!({
            "game": self.game(now),
            "typed": offensive::masked(self.typed()),
            "keypad": keypad,
            "is_simulated": self.is_simulated,
        })
    }

    pub fn for_view(&self, now: Instant) -> Value {
        // A racer's letters would spoil the race for the others.
        let racer = |it: &Racer| {
            let marks = Vec::from_iter(it.rows.iter().map(|row| row.marks));
            json!({"name": it.name, "marks": marks, "standing": it.standing(), "is_due": it.is_due})
        };
        json!({
            "game": self.game(now),
            "typed": offensive::masked(self.typed()),
            "thoughts": self.thoughts_as_shown(),
            "racers": Vec::from_iter(self.race.racers().iter().map(racer)),
            "entrants": self.race.entrants().len(),
            "tally": self.tally,
        })
    }

    pub fn for_visitor(&self, visitor: Visitor, now: Instant) -> Value {
        let racer = self.race.racer(visitor).map(|it| {
            json!({"name": it.name, "rows": it.rows, "standing": it.standing(), "is_due": it.is_due})
        });
        json!({
            "game": self.game(now),
            "place_in_queue": self.queue.place_of(visitor),
            "is_giver": self.giver == Some(visitor),
            "is_entered": self.race.entrants().place_of(visitor).is_some(),
            "racer": racer,
        })
    }

    /// What anybody may know.
    fn game(&self, now: Instant) -> Value {
        let (phase, seconds_left) = match self.phase {
            Phase::Opening => ("opening", None),
            Phase::Racers(end) => ("racers", Some(end.saturating_duration_since(now).as_secs())),
            Phase::Robot => ("robot", None),
            Phase::Over => ("over", None),
            Phase::Resting => ("resting", None),
        };
        json!({
            "round": self.round,
            "phase": phase,
            "seconds_left": seconds_left,
            "headline": self.headline(),
            "has_hitch": self.hitch.is_some(),
            "rows": self.rows(),
            "answer": self.answer(),
            "is_visitors_word": self.giver.is_some(),
            "queued": self.queue.len(),
        })
    }

    /// It is held back until the last row has had time to turn.
    fn answer(&self) -> Option<Word> {
        let is_over = matches!(self.phase, Phase::Over | Phase::Resting);
        self.puzzle.as_ref().filter(|_| is_over).and_then(Puzzle::answer)
    }

    fn headline(&self) -> String {
        match (self.hitch, self.answer(), self.phase) {
            (Some(hitch), ..) => hitch.into(),
            (_, Some(answer), _) if wordle::is_won(self.rows()) => {
                format!("The robot found {} in {}.", answer.capitals(), self.rows().len())
            }
            (_, Some(answer), _) => format!("{} beat the robot!", answer.capitals()),
            (.., Phase::Opening) => "The robot is getting ready.".into(),
            (.., Phase::Racers(_)) => "The robot waits for the racers.".into(),
            _ if self.giver.is_some() => "The robot is after a visitor's word.".into(),
            _ => "The robot is after a secret word.".into(),
        }
    }

    /// The words that may be the answer would give a race away.
    fn thoughts_as_shown(&self) -> &[Thought] {
        let is_racing = matches!(self.phase, Phase::Racers(_));
        if is_racing { &[] } else { &self.thoughts }
    }
}
