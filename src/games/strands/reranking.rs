//! How likely a language model finds a solution, when that is written out under its clue.
//!
//! Unlike nearness of meaning, this knows which word of a phrase comes first, and which sense of a
//! word the theme calls for.

use std::cmp::Reverse;

use super::features::Feature;
use super::{Meanings, Solution, Strand, contractions};

/// In characters. Each token takes some milliseconds.
const LONGEST_CLUE: usize = 100;

/// Adds the reranker's features to each solution, and gives whether it could.
pub fn weigh(solutions: &mut [Solution], clue: &str, meanings: &mut dyn Meanings) -> bool {
    let texts: Vec<_> = solutions.iter().map(|it| written_out(it, solutions, clue)).collect();
    let Some(surprises) = meanings.surprises(&texts) else { return false };
    for (text, nats) in texts.iter().zip(&surprises) {
        tracing::debug!("{:?} takes {nats:.1?} nats", text.concat());
    }
    for (solution, nats) in solutions.iter_mut().zip(surprises) {
        let [_clue, spangram, words] = nats[..] else { return false };
        solution.amounts[Feature::SpangramAfterClue] = spangram;
        solution.amounts[Feature::WordsAfterSpangram] = words;
        solution.is_reranked = true;
    }
    true
}

/// In three parts: the clue, the spangram and the theme words.
///
/// The words that most `rivals` share come first. They show the theme before a doubtful word is
/// judged, and the model reads a shared beginning only once.
fn written_out(solution: &Solution, rivals: &[Solution], clue: &str) -> Vec<String> {
    let (spangram, mut words): (Vec<_>, Vec<_>) =
        solution.strands.iter().partition(|strand| strand.is_spangram);
    let sharers = |word: &Strand| {
        let strands = rivals.iter().flat_map(|rival| &rival.strands);
        strands.filter(|other| !other.is_spangram && other.text == word.text).count()
    };
    words.sort_by_key(|word| (Reverse(sharers(word)), Reverse(word.text.len()), &word.text));
    let words: Vec<_> = words.iter().map(|word| word.text.as_str()).collect();
    let parts = spangram.iter().flat_map(|strand| strand.text.split(' '));
    let spangram: String = parts.map(|part| format!(" {}", as_in_a_title(part))).collect();
    let clue = Vec::from_iter(clue.split_whitespace()).join(" ");
    vec![
        format!("Puzzle: {clue:.LONGEST_CLUE$}\nCategory:"),
        format!("{spangram}\n"),
        format!("Answers: {}\n", words.join(", ")),
    ]
}

fn as_in_a_title(word: &str) -> String {
    let word = contractions::restored(word).unwrap_or_else(|| word.into());
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}
