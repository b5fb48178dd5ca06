//! How a game tells the engine what to do next, and hears what came of it.

use std::convert::Infallible;

use miette::Diagnostic;
use serde::Serialize;

use super::GameKind;
use super::board::Board;
use crate::screen::Key;
use crate::words::offensive;

/// One game in progress: what is known of it, and the policy of play.
pub trait Policy {
    const KIND: GameKind;
    /// So many refusals in a row mean that the page has other words than the solver.
    const MOST_REFUSALS: usize = usize::MAX;

    /// A word as this game enters it.
    type Move: Move;
    /// What the game shows of a word that it takes.
    type Score;
    /// Why what was reported cannot be right.
    type Fault: Diagnostic;

    /// `unread` are the words that have been entered and have no verdict yet, oldest first.
    fn next(&mut self, unread: &[Self::Move]) -> Result<Turn<Self::Move>, Self::Fault>;

    /// Takes in the verdict on the first of `unread`, and leaves there the words that still need one.
    fn learn(
        &mut self,
        unread: &mut Vec<Self::Move>,
        verdict: Verdict<Self::Score>,
    ) -> Result<(), Self::Fault>;

    fn is_won(&self) -> bool;

    /// Whether the screen takes no more words.
    fn is_over(&self) -> bool {
        self.is_won()
    }

    /// Whether any word stands on the screen, as far as is known.
    fn is_begun(&self) -> bool;

    /// A game whose words get marks has its rows in place of this.
    fn words(&self) -> Words {
        Words::default()
    }

    /// Of a game that deals its letters out in cells, once it has.
    fn board(&self) -> Option<Board> {
        None
    }
}

pub trait Move: Clone {
    fn text(&self) -> String;

    /// As a person is shown it.
    fn label(&self) -> String {
        offensive::masked(&self.text()).to_uppercase()
    }
}

pub enum Turn<M> {
    /// Taps that enter no word, as to clear the screen.
    Prepare(Taps),
    Enter(M, Taps),
    /// Find out what became of the unread words.
    Look,
    Over,
}

pub struct Taps {
    pub keys: Vec<Key>,
    /// How long the game then ignores the stylus.
    pub pause_ms: u32,
}

/// What became of a word.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verdict<S> {
    Taken(S),
    /// Nobody saw. Play goes on as if the word was taken.
    Unseen,
    Refused,
    /// A tap did not register, so the word has not had its chance.
    Missed,
    /// The verdict before this one was a slip.
    Undo,
}

/// A word of a game that deals its letters out in cells.
#[derive(Debug, Clone, PartialEq)]
pub struct Spelling {
    pub word: String,
    pub cells: Vec<usize>,
}

impl Spelling {
    /// Where no two cells have the same letter.
    pub fn among(letters: &[char], word: &str) -> Self {
        let cells = word.chars().filter_map(|letter| letters.iter().position(|&own| own == letter));
        Self { word: word.into(), cells: cells.collect() }
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.cells.iter().copied().map(Key::Cell)
    }
}

impl Move for Spelling {
    fn text(&self) -> String {
        self.word.clone()
    }
}

/// Whether a word took the colour of a special one, such as a spangram, if that was seen.
pub type Highlight = Option<bool>;

/// A game in which words are spelt on cells, and are taken or refused.
pub trait WordGame: Policy<Move = Spelling, Score = Highlight, Fault = Infallible> {}

impl<G: Policy<Move = Spelling, Score = Highlight, Fault = Infallible>> WordGame for G {}

/// What has become of a game's words so far.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Words {
    #[serde(rename = "words")]
    pub taken: Vec<String>,
    /// Those of `taken` that nobody saw being taken.
    pub unseen: Vec<String>,
    pub refused: Vec<String>,
}

impl Words {
    pub fn note(&mut self, word: &str, verdict: Verdict<Highlight>) {
        match verdict {
            Verdict::Taken(_) => self.taken.push(word.into()),
            Verdict::Unseen => {
                self.taken.push(word.into());
                self.unseen.push(word.into());
            }
            Verdict::Refused => self.refused.push(word.into()),
            Verdict::Missed | Verdict::Undo => {}
        }
    }
}
