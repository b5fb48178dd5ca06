//! The shipped words and their weights. `data/README.md` describes the table.

use super::Word;
use super::english::{self, Trait};
use super::lexicon::Entry;

const TABLE: &str = include_str!("../../data/words.tsv");

/// The least weight: the game's editor can pick any accepted word. A usual answer weighs 1.
pub const OBSCURE: f32 = 0.001;
/// For other lengths, the weight of a familiar word that is no usual answer.
const UNLISTED: f32 = 0.15;
/// Half of the words at this frequency (log10 of uses per billion) are taken to be familiar.
const FAMILIAR_ZIPF: f32 = 2.0;
/// Of the log of a usual answer's weight, for a tenfold frequency.
const SLOPE: f32 = 0.35;

/// Sizes of SCOWL's lists.
const SMALL_DICTIONARY: u8 = 35;
const USUAL_DICTIONARY: u8 = 50;
const LARGE_DICTIONARY: u8 = 70;

/// Every accepted word, in alphabetical order.
pub fn entries() -> Vec<Entry> {
    TABLE.lines().map(|row| parse_row(row).expect("the shipped table is well formed")).collect()
}

/// The words of general English that have this many letters, in alphabetical order. A familiar
/// word that is no plural or past tense is a usual answer.
pub fn of_length(length: usize) -> Vec<Entry> {
    let is_taken = |it: &english::Entry<'_>| {
        it.text.len() == length
            && !it.is(Trait::Contraction)
            && (it.size <= USUAL_DICTIONARY
                || (it.size <= LARGE_DICTIONARY && it.is(Trait::Playable)))
    };
    let weigh = |it: english::Entry<'_>| {
        let is_inflected = it.is(Trait::Plural) || it.is(Trait::Participle);
        let is_listed =
            it.size <= SMALL_DICTIONARY && !is_inflected && it.frequency() > FAMILIAR_ZIPF;
        let share = match (is_listed, is_inflected) {
            (true, _) => (SLOPE * (it.frequency().min(5.2) - 3.4)).exp(),
            // A longer word is often a plural or a participle, even in a game's short list.
            (false, true) => UNLISTED / 2.0,
            (false, false) => UNLISTED,
        };
        let weight = OBSCURE + share * familiarity(it.frequency());
        Some(Entry { word: it.text.parse().ok()?, weight, is_listed })
    };
    english::all().filter(is_taken).filter_map(weigh).collect()
}

fn familiarity(zipf: f32) -> f32 {
    1.0 / (1.0 + (3.0 * (FAMILIAR_ZIPF - zipf)).exp())
}

fn parse_row(row: &str) -> Option<Entry> {
    let mut fields = row.split('\t');
    let word: Word = fields.next()?.parse().ok()?;
    let weight = OBSCURE + fields.next()?.parse::<f32>().ok()?;
    Some(Entry { word, weight, is_listed: fields.next()? == "answer" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_whole_and_sorted_and_rules_nothing_out() {
        let entries = entries();
        assert_eq!(entries.len(), 14_855);
        assert!(entries.is_sorted_by(|a, b| a.word < b.word));
        assert!(entries.iter().all(|entry| entry.weight >= OBSCURE));
    }

    #[test]
    fn familiar_words_outweigh_plurals_and_oddities() {
        let entries = entries();
        let weight = |text: &str| {
            entries.iter().find(|entry| entry.word.to_string() == text).unwrap().weight
        };
        assert!(weight("house") > weight("crane") && weight("crane") > weight("yokel"));
        // A dictionary's word for it counts for more than its frequency, which may be a name's.
        assert!(weight("yokel") > 10.0 * weight("paris"));
        assert!(weight("yokel") > 10.0 * weight("books"));
        assert!(weight("books") > weight("xylyl"));
    }
}
