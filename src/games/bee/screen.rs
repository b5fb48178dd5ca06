//! The Bee by sight: its rank and score, and what it says of a word.

use serde_json::json;

use super::{BeePolicy, Rank};
use crate::games::play::{Spelling, Verdict};
use crate::games::sight::{
    self, Description, Judgement, Sight, Step, has_new, is_refusal, words_in,
};
use crate::geometry::{Point, Screen};
use crate::screen::{Label, Shown};

/// How far above or below the rank its score can be, and the rank itself from one look to the next.
const SAME_ROW: f64 = 26.0;

/// Two words take so many.
const STALE_LOOKS: usize = 4;

/// What the screen has said of the game so far.
#[derive(Debug, Clone, Default)]
pub struct Standing {
    pub rank: Option<Rank>,
    pub score: Option<usize>,
    /// Whether the last look showed the score, so that it counts the last word.
    is_score_new: bool,
    /// Whether the last look said that the word had been found before.
    pub says_already: bool,
    looks_without_rank: usize,
    /// Praise and found words can be a rank's name too, so only this place counts.
    rank_at: Option<Point<Screen>>,
}

impl Standing {
    fn after(&self, shown: &Shown) -> Self {
        let is_in_place = |label: &&Label| {
            self.rank_at.is_some_and(|at| {
                (at.y - label.centre.y).abs() < SAME_ROW
                    && (at.x - label.centre.x).abs() < 4.0 * SAME_ROW
            })
        };
        let rank =
            shown.labels.iter().filter(is_in_place).find_map(|label| rank_named(&label.text));
        let rank_at = self.rank_at;
        let score = |label: &Label| {
            let is_beside_rank = rank_at.is_some_and(|at| (at.y - label.centre.y).abs() < SAME_ROW);
            let named = label.text.strip_prefix("score").or(label.text.strip_suffix("points"));
            let number = named.or(Some(label.text.as_str()).filter(|_| is_beside_rank))?;
            number.trim_matches([' ', ':']).parse().ok().filter(|_| label.is_sure)
        };
        let score = shown.labels.iter().find_map(score);
        Self {
            rank: rank.or(self.rank),
            score: score.or(self.score),
            is_score_new: score.is_some(),
            rank_at,
            looks_without_rank: if rank.is_some() { 0 } else { self.looks_without_rank + 1 },
            says_already: shown.labels.iter().any(|label| is_already(&label.text)),
        }
    }

    /// A word of `points` was taken.
    pub fn credit(&mut self, points: usize) {
        self.score = self.score.map(|score| if self.is_score_new { score } else { score + points });
    }
}

fn rank_named(text: &str) -> Option<Rank> {
    let name = text.trim_start_matches("rank:").trim();
    Rank::ALL.into_iter().find(|rank| rank.name.eq_ignore_ascii_case(name))
}

fn is_already(text: &str) -> bool {
    text.contains("already ")
}

pub fn describe(shown: &Shown) -> Description {
    let (centre, outer) = (shown.letters[0], String::from_iter(&shown.letters[1..]));
    let fields = json!({"centre": centre, "outer": outer});
    Description { text: format!("{centre}{outer}"), fields }.with_entry(shown)
}

impl BeePolicy {
    fn cells_of(&self, word: &Spelling) -> Vec<usize> {
        Spelling::among(self.hive.letters(), &word.word).cells
    }
}

impl Sight for BeePolicy {
    fn see(&mut self, shown: &Shown) -> Result<(), String> {
        let shuffled = self.hive.shuffled_as(&String::from_iter(&shown.letters));
        self.hive = (shuffled.filter(|hive| hive.letters()[..] == shown.letters))
            .ok_or_else(|| sight::another_puzzle(shown))?;
        let standing = self.standing.get_or_insert_default();
        *standing = standing.after(shown);
        Ok(())
    }

    fn take_stock(&mut self, shown: &Shown) {
        let has_number_beside = |label: &Label| {
            let is_beside = |it: &&Label| (it.centre.y - label.centre.y).abs() < SAME_ROW;
            shown.labels.iter().filter(is_beside).any(|it| it.text.parse::<usize>().is_ok())
        };
        let is_rank = |label: &&Label| {
            rank_named(&label.text).is_some()
                && (!self.hive.can_spell(&label.text) || has_number_beside(label))
        };
        let standing = self.standing.get_or_insert_default();
        standing.rank_at =
            shown.labels.iter().find(is_rank).map(|it| it.centre).or(standing.rank_at);
        *standing = Standing { looks_without_rank: 0, ..standing.after(shown) };

        let others = shown.labels.iter().filter(|it| Some(it.centre) != standing.rank_at);
        let listed: Vec<_> = others.flat_map(|label| words_in(&label.text)).collect();
        // They are only put last, since a heading can spell a word of the hive.
        self.untried.make_contiguous().sort_by_key(|word| listed.contains(&word.as_str()));
    }

    fn needs_whole_page(&self) -> bool {
        self.standing
            .as_ref()
            .is_some_and(|it| it.rank.is_some() && it.looks_without_rank >= STALE_LOOKS)
    }

    fn step(&self, word: &Spelling, shown: &Shown) -> Step {
        Step::at_the_end(&shown.entry, &self.cells_of(word))
    }

    fn judge(&self, word: &Spelling, before: &Shown, now: &Shown) -> Judgement {
        let standing = self.standing.clone().unwrap_or_default();
        let later = standing.after(now);
        let scores = standing.score.zip(later.score).filter(|_| later.is_score_new);
        let is_refused = now.labels.iter().any(|label| is_refusal(&label.text));
        let is_praise =
            |text: &str| text.split_once('+').is_some_and(|it| it.1.trim().parse::<u8>().is_ok());
        let is_taken = scores.is_some_and(|(old, new)| new > old)
            || has_new(before, now, is_praise)
            || has_new(before, now, |text| {
                !is_refusal(text) && words_in(text).any(|it| it == word.word)
            });
        let is_newly_refused = has_new(before, now, is_refusal);
        match now.entry == self.cells_of(word) {
            // It stays for a moment, while it shakes.
            true if is_newly_refused => Judgement::Likely(Verdict::Refused),
            true => Judgement::Unsubmitted,
            false if has_new(before, now, is_already) => Judgement::Sure(Verdict::Refused),
            // A new rank may bring a message or an offer over the hive.
            false if is_taken && later.rank != standing.rank => {
                Judgement::Likely(Verdict::Taken(None))
            }
            false if is_taken => Judgement::Sure(Verdict::Taken(None)),
            false if is_newly_refused => Judgement::Sure(Verdict::Refused),
            false if is_refused || scores.is_some() => Judgement::Likely(Verdict::Refused),
            false => Judgement::Likely(Verdict::Unseen),
        }
    }

    fn is_ended_by(&mut self, _: &Spelling, cover: &[Label]) -> bool {
        let rank = cover.iter().find_map(|label| rank_named(label.text.trim_end_matches('!')));
        let standing = self.standing.get_or_insert_default();
        (standing.rank, standing.is_score_new) = (rank.or(standing.rank), false);
        rank.is_some_and(|rank| rank.percent >= self.rank.percent)
    }
}
