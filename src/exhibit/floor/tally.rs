//! The day's score. It is in memory only, and no part of the owner's records.

use std::collections::VecDeque;

use jiff::civil::Date;
use serde::Serialize;

use super::race::{Racer, Standing};
use crate::games::wordle::{self, MAX_GUESSES, Row};
use crate::words::Word;

const MOST_RECENT: usize = 6;

#[derive(Default, Serialize)]
pub struct Tally {
    #[serde(skip)]
    day: Date,
    rounds: usize,
    /// How many were won in one guess, in two, and so on.
    won_in: [usize; MAX_GUESSES],
    lost: usize,
    visitors_words: usize,
    /// Racers who found the word before the robot, and those who tried and did not.
    racers_won: usize,
    racers_lost: usize,
    /// Newest first.
    recent: VecDeque<Recent>,
}

#[derive(Serialize)]
struct Recent {
    answer: Word,
    won_in: Option<usize>,
}

impl Tally {
    pub fn add(&mut self, day: Date, answer: Word, rows: &[Row], is_given: bool, racers: &[Racer]) {
        if day != self.day {
            *self = Self { day, ..Self::default() };
        }
        let won_in = wordle::is_won(rows).then_some(rows.len());
        *won_in.map_or(&mut self.lost, |guesses| &mut self.won_in[guesses - 1]) += 1;
        self.rounds += 1;
        self.visitors_words += usize::from(is_given);
        for racer in racers.iter().filter(|racer| !racer.rows.is_empty()) {
            match racer.standing() {
                Standing::Won => self.racers_won += 1,
                _ => self.racers_lost += 1,
            }
        }
        self.recent.push_front(Recent { answer, won_in });
        self.recent.truncate(MOST_RECENT);
    }
}
