//! Words that are too new or too informal for general English, such as CRONUT and HANGRY.

use super::english::Entry;

static TABLE: &str = include_str!("../../data/informal.tsv");

/// Those that have no other letter than `letters`.
pub fn spelt_with<'a>(letters: &[char]) -> impl Iterator<Item = Entry<'a>> {
    all().filter(|entry| entry.text.chars().all(|letter| letters.contains(&letter)))
}

pub fn has(word: &str) -> bool {
    all().any(|entry| entry.text == word)
}

/// Each is rated as a playable word that people write, but that no dictionary or film has.
fn all<'a>() -> impl Iterator<Item = Entry<'a>> {
    TABLE.lines().filter_map(|line| {
        let (text, written) = line.split_once('\t')?;
        let mut entry = Entry::unrated(text);
        (entry.size, entry.written) = (100, f32::from(written.parse::<u8>().ok()?) / 10.0);
        Some(entry)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::{english, offensive};

    #[test]
    fn every_row_is_read_and_adds_a_word() {
        assert_eq!(all().count(), TABLE.lines().count());
        assert!(all().all(|entry| english::find(entry.text).is_none()));
    }

    #[test]
    fn none_is_built_on_an_offensive_word() {
        let long = offensive::all().filter(|word| word.len() > 4);
        for root in long.chain(["shit", "fuck", "fag", "cunt", "porn"]) {
            assert!(!TABLE.contains(root), "{root}");
        }
    }
}
