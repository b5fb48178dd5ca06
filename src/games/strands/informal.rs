//! Words that are too new or too informal for general English, such as CRONUT and HANGRY.

use crate::words::english::Entry;

static TABLE: &str = include_str!("../../../data/informal.tsv");

/// Each is rated as a word that people write, but that no dictionary or film has.
pub fn all<'a>() -> impl Iterator<Item = Entry<'a>> {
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
    use crate::words::english;

    #[test]
    fn every_row_is_read_and_adds_a_word() {
        assert_eq!(all().count(), TABLE.lines().count());
        assert!(all().all(|entry| english::find(entry.text).is_none()));
    }
}
