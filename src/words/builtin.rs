//! The shipped word list, and the prior that weights it. `data/README.md` describes the table.

use super::Word;

const TABLE: &str = include_str!("../../data/words.tsv");

/// The weight of a word on the original game's answer list, and of every word on a user's.
pub const LIKELY: f32 = 1.0;
/// The least weight: the game's editor can pick any accepted word.
pub const OBSCURE: f32 = 0.001;
/// The weight of an everyday word that the original list left out.
const UNLISTED: f32 = 0.3;
/// Regular plurals and past tenses are hardly ever answers.
const INFLECTED: f32 = 0.004;
/// Half of the words at this frequency (log10 of uses per billion) are taken to be familiar.
const FAMILIAR_ZIPF: f32 = 2.3;

/// Every accepted word with its weight, in alphabetical order.
pub fn weighted_words() -> Vec<(Word, f32)> {
    TABLE.lines().map(|row| parse_row(row).expect("the shipped table is well formed")).collect()
}

fn parse_row(row: &str) -> Option<(Word, f32)> {
    let mut fields = row.split('\t');
    let word = fields.next()?.parse().ok()?;
    let zipf: f32 = fields.next()?.parse().ok()?;
    let familiarity = 1.0 / (1.0 + (3.0 * (FAMILIAR_ZIPF - zipf)).exp());
    let weight = match fields.next()? {
        "answer" => LIKELY,
        "other" => OBSCURE + UNLISTED * familiarity,
        "inflected" => OBSCURE + INFLECTED * familiarity,
        _ => return None,
    };
    Some((word, weight))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_whole_and_sorted_and_rules_nothing_out() {
        let words = weighted_words();
        assert_eq!(words.len(), 14_855);
        assert!(words.is_sorted_by(|a, b| a.0 < b.0));
        assert!(words.iter().all(|&(_, weight)| weight >= OBSCURE));
    }

    #[test]
    fn familiar_words_outweigh_plurals_and_oddities() {
        let words = weighted_words();
        let weight = |text: &str| words.iter().find(|row| row.0.to_string() == text).unwrap().1;
        assert!(weight("crane") > weight("laser"));
        assert!(weight("laser") > 10.0 * weight("books"));
        assert!(weight("books") > weight("xylyl"));
    }
}
