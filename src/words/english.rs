//! The built-in list of general English. `data/README.md` says what is in it.

use std::ops::Range;

macro_rules! packed {
    ($include:ident, $ending:literal) => {
        $include!(concat!(env!("OUT_DIR"), "/english.", $ending))
    };
}

/// Every word, in alphabetical order, with nothing between.
static TEXT: &str = packed!(include_str, "txt");
/// For each word: a bit for each of its letters, and the two below.
static MASKS: &[[u8; 4]] = packed!(include_bytes, "masks").as_chunks().0;
/// For each word: its place in `TEXT` in three bytes, its length, its size, its two frequencies,
/// and its traits in two bytes.
static RECORDS: &[[u8; 9]] = packed!(include_bytes, "records").as_chunks().0;
/// The first word that starts with a, aa, ab … az, b, ba and so on.
static STARTS: [u32; 26 * 27 + 1] = packed!(include, "starts");
static PAIRS: &str = include_str!("../../data/pairs.tsv");

const OBSCURE: u32 = 1 << 26;
const DOUBLED: u32 = 1 << 27;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Trait {
    /// A spelling that is not the American one.
    Variant,
    Name,
    RareName,
    /// Without its apostrophe.
    Contraction,
    Plural,
    /// It ends in -ed or -ing.
    Participle,
    Noun,
    /// It is on a list for word games.
    Playable,
    /// A regular form of it is in use.
    Inflects,
    /// In some sense.
    Rude,
    /// In its usual sense.
    Offensive,
}

/// A word, and what is known of it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Entry<'a> {
    pub text: &'a str,
    /// The smallest dictionary that has it in lower case: from 10 to 95, or 100 if none does.
    pub size: u8,
    /// The logarithm of its uses per billion words: 1 is rare, and 6 very common.
    pub written: f32,
    pub spoken: f32,
    traits: u16,
}

impl<'a> Entry<'a> {
    /// A word of which nothing is known but that some list has it.
    pub fn unrated(text: &'a str) -> Self {
        Self { text, size: 70, written: 0.0, spoken: 0.0, traits: 1 << Trait::Playable as u16 }
    }

    /// With what English knows of it, if anything.
    pub fn rated(text: &'a str) -> Self {
        find(text).unwrap_or(Self::unrated(text))
    }

    pub fn is(&self, quality: Trait) -> bool {
        self.traits & 1 << quality as u16 != 0
    }

    pub fn frequency(&self) -> f32 {
        (self.written + self.spoken) / 2.0
    }

    fn at(index: usize) -> Entry<'static> {
        let [a, b, c, length, size, written, spoken, low, high] = RECORDS[index];
        let start = u32::from_le_bytes([a, b, c, 0]) as usize;
        Entry {
            text: &TEXT[start..start + usize::from(length)],
            size: if size == 0 { 100 } else { size },
            written: f32::from(written) / 10.0,
            spoken: f32::from(spoken) / 10.0,
            traits: u16::from_le_bytes([low, high]),
        }
    }
}

/// Which words are wanted.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reach {
    Dictionaries,
    /// Names, slang and whatever else people write, too.
    Everything,
}

pub fn all() -> impl Iterator<Item = Entry<'static>> {
    (0..RECORDS.len()).map(Entry::at)
}

pub fn find(text: &str) -> Option<Entry<'static>> {
    let mut letters = text.bytes().map(|byte| byte.is_ascii_lowercase().then(|| byte - b'a'));
    let (first, second) = (letters.next()??, letters.next().map_or(Some(None), |it| it.map(Some))?);
    let mut range = starting_with(first, second);
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        match Entry::at(middle) {
            entry if entry.text == text => return Some(entry),
            entry if entry.text < text => range.start = middle + 1,
            _ => range.end = middle,
        }
    }
    None
}

/// The words of `letters` in which each letter is followed only as `may_follow` allows.
pub fn spelt_with(
    letters: &[char],
    may_follow: impl Fn(char, char) -> bool,
    reach: Reach,
) -> Vec<Entry<'static>> {
    let mut plain: Vec<_> = letters.iter().copied().filter(char::is_ascii_lowercase).collect();
    plain.sort_unstable();
    plain.dedup();
    let index = |letter: char| letter as u8 - b'a';
    let mut followers = [0_u32; 32];
    let mut allowed = if reach == Reach::Everything { OBSCURE } else { 0 };
    let mut ranges = Vec::new();
    for &first in &plain {
        allowed |= 1 << index(first) | if may_follow(first, first) { DOUBLED } else { 0 };
        ranges.push(starting_with(index(first), None));
        for &second in plain.iter().filter(|&&second| may_follow(first, second)) {
            followers[usize::from(first as u8 % 32)] |= 1 << (second as u8 % 32);
            ranges.push(starting_with(index(first), Some(index(second))));
        }
    }
    let follows = |pair: &[u8]| followers[usize::from(pair[0] % 32)] >> (pair[1] % 32) & 1 == 1;
    let mut found = Vec::new();
    for range in ranges {
        for (at, &mask) in range.clone().zip(&MASKS[range]) {
            if u32::from_le_bytes(mask) & !allowed == 0 {
                let entry = Entry::at(at);
                found.extend(entry.text.as_bytes().windows(2).all(follows).then_some(entry));
            }
        }
    }
    found
}

fn starting_with(first: u8, second: Option<u8>) -> Range<usize> {
    let place = 27 * usize::from(first) + second.map_or(0, |second| usize::from(second) + 1);
    STARTS[place] as usize..STARTS[place + 1] as usize
}

/// Two words that are known to go together.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pair {
    /// As [`Entry::written`].
    pub written: f32,
    /// Whether a dictionary has the two as one term.
    pub is_term: bool,
}

pub fn pair(first: &str, second: &str) -> Option<Pair> {
    let wanted = format!("{first} {second}");
    let mut lines = PAIRS;
    while !lines.is_empty() {
        let start = lines[..lines.len() / 2].rfind('\n').map_or(0, |end| end + 1);
        let (line, after) = lines[start..].split_once('\n')?;
        let (text, facts) = line.split_once('\t')?;
        lines = match text.cmp(&wanted) {
            std::cmp::Ordering::Less => after,
            std::cmp::Ordering::Greater => &lines[..start],
            std::cmp::Ordering::Equal => {
                let (written, traits) = facts.split_once('\t')?;
                let written = written.parse::<f32>().ok()? / 10.0;
                return Some(Pair { written, is_term: traits.contains('o') });
            }
        };
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_is_found_with_its_own_facts() {
        assert!(all().step_by(97).all(|entry| find(entry.text) == Some(entry)));
        let [cats, paris] = ["cats", "paris"].map(Entry::rated);
        assert!(cats.is(Trait::Plural) && !cats.is(Trait::Name) && paris.is(Trait::Name));
        assert!(
            Entry::rated("nigger").is(Trait::Offensive) && !Entry::rated("spices").is(Trait::Rude)
        );
        assert_eq!(["", "qzqzq", "é", "aé"].map(find), [None; 4]);
    }

    #[test]
    fn the_quick_filter_gives_what_a_plain_one_does() {
        let letters: Vec<_> = "planets".chars().collect();
        let may_follow = |a, b| a != b && (a, b) != ('s', 't');
        let fits = |entry: &Entry<'_>| {
            let own: Vec<_> = entry.text.chars().collect();
            own.iter().all(|it| letters.contains(it))
                && own.windows(2).all(|it| may_follow(it[0], it[1]))
        };
        assert_eq!(
            spelt_with(&letters, may_follow, Reach::Everything),
            all().filter(fits).collect::<Vec<_>>()
        );
    }

    #[test]
    fn pairs_are_found_at_both_ends_of_their_table() {
        for line in PAIRS.lines().step_by(1009).chain(PAIRS.lines().last()) {
            let (first, second) = line.split('\t').next().unwrap().split_once(' ').unwrap();
            assert!(pair(first, second).is_some(), "{line}");
        }
        assert!(pair("ice", "cream").unwrap().is_term && pair("cream", "xylophone").is_none());
    }
}
