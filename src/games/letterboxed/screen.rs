//! Letter Boxed by sight: the words that stand, and what the game says of the next.

use serde_json::json;

use super::{BoxPolicy, SHORTEST_WORD, SIDE};
use crate::games::play::{Spelling, Verdict};
use crate::games::sight::{
    self, Description, Judgement, Sight, Step, has_new, is_refusal, words_in,
};
use crate::screen::{Label, Shown};

pub fn describe(shown: &Shown) -> Description {
    let sides = shown.runs(SIDE);
    Description { text: sides.join("-"), fields: json!({"sides": sides}) }.with_entry(shown)
}

impl BoxPolicy<'_> {
    /// The longest run of words in the labels that chain, and end on the entry's first letter.
    fn chain_in(&self, shown: &Shown) -> Vec<String> {
        let is_word = |word: &&str| {
            let mut pairs = word.chars().zip(word.chars().skip(1));
            word.len() >= SHORTEST_WORD && pairs.all(|(a, b)| self.sides.may_follow(a, b))
        };
        let lists = shown.labels.iter().filter(|it| words_in(&it.text).all(|word| is_word(&word)));
        let words: Vec<_> = lists.flat_map(|label| words_in(&label.text)).collect();
        let mut chains = words.chunk_by(|a, b| a.chars().next_back() == b.chars().next());
        let next = shown.spelt(&shown.entry).chars().next();
        let chain = chains.rfind(|it| it.last().and_then(|word| word.chars().next_back()) == next);
        chain.unwrap_or_default().iter().map(|&word| word.into()).collect()
    }

    /// Whether Delete has brought the last word of the chain back into the entry.
    pub(super) fn is_taken_back(&self, entry: &str) -> bool {
        self.words.taken.last().is_some_and(|last| {
            let is_only_its_start = last.starts_with(entry)
                && entry.chars().next().is_some_and(|first| !last.ends_with(first));
            // A page may delete its last letter as well.
            is_only_its_start || (last.starts_with(entry) && entry.len() + 1 >= last.len())
        })
    }
}

impl Sight for BoxPolicy<'_> {
    fn see(&mut self, shown: &Shown) -> Result<(), String> {
        if self.sides.letters()[..] != shown.letters {
            return Err(sight::another_puzzle(shown));
        }
        (self.entry, self.listed) = (Some(shown.spelt(&shown.entry)), self.chain_in(shown));
        Ok(())
    }

    fn take_stock(&mut self, shown: &Shown) {
        let next = shown.spelt(&shown.entry).chars().next();
        let is_as_left =
            self.words.taken.last().is_some_and(|word| word.chars().next_back() == next);
        if self.listed != self.words.taken && !(is_as_left && self.listed.is_empty()) {
            self.words.taken.clone_from(&self.listed);
            self.plan.clear();
        }
    }

    fn step(&self, word: &Spelling, shown: &Shown) -> Step {
        // An entry that seems empty is given its first letter too, which a game that has it ignores.
        match self.plan.is_empty() || self.is_taken_back(&shown.spelt(&shown.entry)) {
            true => Step::Leave,
            false => Step::at_the_end(&shown.entry, &word.cells),
        }
    }

    fn judge(&self, word: &Spelling, before: &Shown, now: &Shown) -> Judgement {
        let is_listed = has_new(before, now, |text| {
            !is_refusal(text) && words_in(text).any(|it| it == word.word)
        });
        let is_carried_over =
            now.entry.iter().eq(word.cells.last()) && word.cells.first() != word.cells.last();
        if before.entry != word.cells {
            Judgement::Sure(Verdict::Missed)
        } else if now.entry != word.cells && (is_listed || is_carried_over) {
            Judgement::Sure(Verdict::Taken(None))
        } else if has_new(before, now, is_refusal) {
            Judgement::Sure(Verdict::Refused)
        } else if now.entry == word.cells {
            Judgement::Unsubmitted
        } else {
            Judgement::Likely(Verdict::Refused)
        }
    }

    fn is_ended_by(&mut self, word: &Spelling, _: &[Label]) -> bool {
        self.uses_every_letter(&(self.words.taken.concat() + &word.word))
    }
}
