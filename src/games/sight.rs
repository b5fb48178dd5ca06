//! What a game must say of its screen, for a player who sees that and nothing else.

use std::convert::Infallible;

use super::GameKind;
use super::board::Board;
use super::play::{Highlight, Policy, Spelling, Turn, Verdict, WordGame, Words};
use crate::screen::{Key, Label, Shown};

pub trait Sight {
    /// Takes in what the screen shows, or says why it cannot be played.
    fn see(&mut self, shown: &Shown) -> Result<(), String>;

    /// After [`Self::see`], when `shown` is the whole page and anyone may have played on it.
    fn take_stock(&mut self, shown: &Shown);

    /// Whether something that it needs has been out of view, so that the arm should withdraw.
    fn needs_whole_page(&self) -> bool {
        false
    }

    /// What to do next toward submitting `word`.
    fn step(&self, word: &Spelling, shown: &Shown) -> Step;

    /// What became of `word`, which was submitted when the screen showed `before`.
    fn judge(&self, word: &Spelling, before: &Shown, now: &Shown) -> Judgement;

    /// Whether `word` is what ended the game, now that `cover` hides the board and says so.
    fn is_ended_by(&mut self, word: &Spelling, cover: &[Label]) -> bool;
}

#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    /// Taps, and the entry that they should leave.
    Edit(Vec<Key>, Vec<usize>),
    /// The entry is the word. This key submits it, on a page that has no Enter.
    Submit(Key),
    /// The word can no longer be spelt: it has been taken, or what it builds on has gone.
    Leave,
}

impl Step {
    /// For an entry that takes letters at its end, and gives them up there. It deletes and spells
    /// in separate steps, since a Delete that is missed would spoil all that follows.
    pub(super) fn at_the_end(entry: &[usize], word: &[usize]) -> Self {
        let kept = entry.iter().zip(word).take_while(|(has, wants)| has == wants).count();
        if entry == word {
            Self::Submit(Key::Enter)
        } else if kept < entry.len() {
            Self::Edit(vec![Key::Backspace; entry.len() - kept], word[..kept].into())
        } else {
            Self::Edit(word[kept..].iter().copied().map(Key::Cell).collect(), word.into())
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Judgement {
    /// The screen says so, and is ready for the next word.
    Sure(Verdict<Highlight>),
    /// It holds unless the screen soon says otherwise.
    Likely(Verdict<Highlight>),
    /// The word is still in the entry, and nothing is said of it.
    Unsubmitted,
}

/// A screen as `read` gives it. The text begins with the puzzle, as `solve` takes it.
pub struct Description {
    pub text: String,
    pub fields: serde_json::Value,
}

impl Description {
    /// With the entry of a game that writes that out.
    pub(super) fn with_entry(mut self, shown: &Shown) -> Self {
        let typed = shown.spelt(&shown.entry);
        self.text.extend((!typed.is_empty()).then(|| format!(" (typed: {typed})")));
        self.fields["typed"] = typed.into();
        self
    }
}

/// Whether more lines of `now` than of `before` pass `test`.
pub(super) fn has_new(before: &Shown, now: &Shown, test: impl Fn(&str) -> bool) -> bool {
    let count = |shown: &Shown| shown.labels.iter().filter(|label| test(&label.text)).count();
    count(now) > count(before)
}

pub(super) fn is_refusal(text: &str) -> bool {
    const OBJECTIONS: [&str; 9] = [
        "not in ",
        "not a ",
        "not valid",
        "invalid",
        "too short",
        "too long",
        "missing ",
        "bad letter",
        "already ",
    ];
    OBJECTIONS.iter().any(|objection| text.contains(objection))
}

/// The runs of letters in `text`.
pub(super) fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|sign: char| !sign.is_alphabetic()).filter(|word| !word.is_empty())
}

pub fn another_puzzle(shown: &Shown) -> String {
    let letters = String::from_iter(&shown.letters).to_uppercase();
    format!("the screen shows another puzzle, with the letters {letters}")
}

/// Makes a game's policy from the first sight of its screen.
pub type Dealer<'a, G> = Box<dyn FnMut(&Shown) -> Result<G, String> + 'a>;

/// A game whose puzzle is not known until its screen has been seen.
pub enum Deferred<'a, G> {
    Waiting(Dealer<'a, G>),
    Dealt(G),
}

impl<G> Deferred<'_, G> {
    pub fn dealt(&self) -> Option<&G> {
        if let Self::Dealt(game) = self { Some(game) } else { None }
    }

    pub fn into_dealt(self) -> Option<G> {
        if let Self::Dealt(game) = self { Some(game) } else { None }
    }

    fn dealt_mut(&mut self) -> Option<&mut G> {
        if let Self::Dealt(game) = self { Some(game) } else { None }
    }
}

impl<G: WordGame> Policy for Deferred<'_, G> {
    const KIND: GameKind = G::KIND;
    const MOST_REFUSALS: usize = G::MOST_REFUSALS;

    type Move = Spelling;
    type Score = Highlight;
    type Fault = Infallible;

    fn next(&mut self, unread: &[Spelling]) -> Result<Turn<Spelling>, Infallible> {
        self.dealt_mut().map_or(Ok(Turn::Over), |game| game.next(unread))
    }

    fn learn(
        &mut self,
        unread: &mut Vec<Spelling>,
        verdict: Verdict<Highlight>,
    ) -> Result<(), Infallible> {
        self.dealt_mut().map_or(Ok(()), |game| game.learn(unread, verdict))
    }

    fn is_won(&self) -> bool {
        self.dealt().is_some_and(G::is_won)
    }

    fn is_begun(&self) -> bool {
        self.dealt().is_some_and(G::is_begun)
    }

    fn words(&self) -> Words {
        self.dealt().map(G::words).unwrap_or_default()
    }

    fn board(&self) -> Option<Board> {
        self.dealt().and_then(G::board)
    }
}

impl<G: Sight> Sight for Deferred<'_, G> {
    fn see(&mut self, shown: &Shown) -> Result<(), String> {
        if let Self::Waiting(deal) = self {
            *self = Self::Dealt(deal(shown)?);
        }
        self.dealt_mut().map_or(Ok(()), |game| game.see(shown))
    }

    fn take_stock(&mut self, shown: &Shown) {
        self.dealt_mut().into_iter().for_each(|game| game.take_stock(shown));
    }

    fn needs_whole_page(&self) -> bool {
        self.dealt().is_some_and(G::needs_whole_page)
    }

    fn step(&self, word: &Spelling, shown: &Shown) -> Step {
        self.dealt().map_or(Step::Leave, |game| game.step(word, shown))
    }

    fn judge(&self, word: &Spelling, before: &Shown, now: &Shown) -> Judgement {
        self.dealt().map_or(Judgement::Unsubmitted, |game| game.judge(word, before, now))
    }

    fn is_ended_by(&mut self, word: &Spelling, cover: &[Label]) -> bool {
        self.dealt_mut().is_some_and(|game| game.is_ended_by(word, cover))
    }
}
