//! Packs `data/english.tsv`, so that the program reads it where it lies, with no parsing.
//! `src/words/english.rs` describes the form.

use std::error::Error;
use std::fs;
use std::path::Path;

const SOURCE: &str = "data/english.tsv";
const TRAITS: &str = "vnmcseogprx";
const OBSCURE: u32 = 1 << 26;
const DOUBLED: u32 = 1 << 27;

pub fn pack(out: &Path) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={SOURCE}");
    let (mut text, mut masks, mut records) = (String::new(), Vec::new(), Vec::new());
    let mut starts = vec![0_u32; 26 * 27 + 1];
    for line in fs::read_to_string(SOURCE)?.lines() {
        let [word, size, written, spoken, traits] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("{SOURCE}: {line:?} does not have five columns").into());
        };
        let (letters, size) = (word.as_bytes(), size.parse::<u8>()?);
        let mut mask = letters.iter().fold(0, |mask, letter| mask | 1 << (letter - b'a'));
        if !(1..=80).contains(&size) && !traits.contains('g') {
            mask |= OBSCURE;
        }
        if letters.windows(2).any(|pair| pair[0] == pair[1]) {
            mask |= DOUBLED;
        }
        masks.extend(mask.to_le_bytes());

        let traits: u16 = traits.chars().filter_map(|it| TRAITS.find(it)).map(|bit| 1 << bit).sum();
        records.extend(&u32::try_from(text.len())?.to_le_bytes()[..3]);
        records.extend([u8::try_from(word.len())?, size, written.parse()?, spoken.parse()?]);
        records.extend(traits.to_le_bytes());
        text += word;

        let second = letters.get(1).map_or(0, |letter| usize::from(letter - b'a') + 1);
        starts[27 * usize::from(letters[0] - b'a') + second + 1] += 1;
    }
    (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
    fs::write(out.join("english.txt"), text)?;
    fs::write(out.join("english.masks"), masks)?;
    fs::write(out.join("english.records"), records)?;
    Ok(fs::write(out.join("english.starts"), format!("{starts:?}"))?)
}
