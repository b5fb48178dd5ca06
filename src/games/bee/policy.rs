use std::collections::VecDeque;
use std::convert::Infallible;

use super::screen::Standing;
use super::{Answers, Hive, Rank};
use crate::games::GameKind;
use crate::games::board::Board;
use crate::games::play::{Highlight, Policy, Spelling, Taps, Turn, Verdict, Words};
use crate::screen::Key;

/// A refused word shakes for about a second before it is cleared.
const PAUSE_MS: u32 = 1100;

/// Taps the most rewarding words first, until a rank is reached. With no sight of the screen, it
/// asks about them only when they should be enough, since a refusal costs nothing.
pub struct BeePolicy {
    /// With its letters as the screen has them.
    pub hive: Hive,
    pub(super) rank: Rank,
    /// The points of the words that are likely to be answers.
    likely_points: usize,
    pub(super) untried: VecDeque<String>,
    words: Words,
    /// The last word, if it seemed not to have gone in.
    missed: Option<String>,
    is_cleared: bool,
    /// There is none until the screen has been seen.
    pub(super) standing: Option<Standing>,
}

impl BeePolicy {
    pub fn new(answers: &Answers<'_>, hive: Hive, rank: Rank) -> Self {
        let untried = answers.by_worth().into_iter().map(String::from).collect();
        let (words, missed, is_cleared, standing) = Default::default();
        let likely_points = answers.points();
        Self { hive, rank, likely_points, untried, words, missed, is_cleared, standing }
    }

    /// What the screen last gave for the rank and the score.
    pub fn seen(&self) -> (Option<Rank>, Option<usize>) {
        self.standing.as_ref().map_or((None, None), |it| (it.rank, it.score))
    }

    pub fn points(&self, words: &[impl AsRef<str>]) -> usize {
        words.iter().map(|word| self.hive.points(word.as_ref())).sum()
    }

    /// The points of the whole puzzle, as far as is known.
    pub fn total(&self) -> usize {
        self.likely_points.saturating_sub(self.points(&self.words.refused))
    }

    fn points_wanted(&self) -> usize {
        match self.seen() {
            (Some(rank), _) => usize::from(rank.percent < self.rank.percent),
            (None, score) => {
                let points = self.points(&self.words.taken).max(score.unwrap_or(0));
                self.rank.threshold(self.total()).saturating_sub(points)
            }
        }
    }
}

impl Policy for BeePolicy {
    const KIND: GameKind = super::KIND;

    type Move = Spelling;
    type Score = Highlight;
    type Fault = Infallible;

    fn next(&mut self, unread: &[Spelling]) -> Result<Turn<Spelling>, Infallible> {
        if self.standing.is_some() && !unread.is_empty() {
            return Ok(Turn::Look);
        } else if self.standing.is_none() && !std::mem::replace(&mut self.is_cleared, true) {
            // That clears any letters that were left in the entry.
            return Ok(Turn::Prepare(Taps { keys: vec![Key::Enter], pause_ms: PAUSE_MS }));
        }
        let hoped: usize = unread.iter().map(|it| self.hive.points(&it.word)).sum();
        let wants_more = hoped < self.points_wanted();
        let Some(word) = self.untried.pop_front_if(|_| wants_more) else {
            return Ok(if unread.is_empty() { Turn::Over } else { Turn::Look });
        };
        let spelling = Spelling::among(self.hive.letters(), &word);
        let keys = spelling.keys().chain([Key::Enter]).collect();
        Ok(Turn::Enter(spelling, Taps { keys, pause_ms: PAUSE_MS }))
    }

    fn learn(
        &mut self,
        unread: &mut Vec<Spelling>,
        verdict: Verdict<Highlight>,
    ) -> Result<(), Infallible> {
        let word = unread.remove(0).word;
        let is_old =
            verdict == Verdict::Refused && self.standing.as_ref().is_some_and(|it| it.says_already);
        // It did go in at the first try, then.
        let is_own = self.missed.take().is_some_and(|missed| is_old && missed == word);
        self.words.note(&word, if is_own { Verdict::Taken(None) } else { verdict });
        if let (Verdict::Taken(_), Some(standing)) = (verdict, &mut self.standing) {
            standing.credit(self.hive.points(&word));
        }
        // Such a word is an answer all the same.
        if is_old && !is_own {
            self.likely_points += self.hive.points(&word);
        }
        // The result rests on the screen's rank, so a word whose fate was missed is left out of it.
        if verdict == Verdict::Unseen && self.seen().0.is_some() {
            drop((self.words.unseen.pop(), self.words.taken.pop()));
        }
        if verdict == Verdict::Missed {
            self.missed = Some(word.clone());
            self.untried.push_front(word);
        }
        Ok(())
    }

    fn is_won(&self) -> bool {
        (self.total() > 0 || self.seen().0.is_some()) && self.points_wanted() == 0
    }

    fn is_begun(&self) -> bool {
        let (rank, score) = self.seen();
        rank.is_some_and(|rank| rank.percent > 0) || score > Some(0)
    }

    fn words(&self) -> Words {
        self.words.clone()
    }

    fn board(&self) -> Option<Board> {
        let is_pangram = |word: &str| self.hive.is_pangram(word);
        Some(Board::of_words(self.hive.letters(), &self.words.taken, is_pangram))
    }
}
