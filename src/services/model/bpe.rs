//! The reranker's tokenizer: byte-pair encoding, with each digit a word of its own.

use rustc_hash::FxHashMap;
use serde::Deserialize;

/// Each is a word of its own, as in GPT-2.
const CLITICS: [&str; 7] = ["'s", "'t", "'re", "'ve", "'m", "'ll", "'d"];

pub struct Bpe {
    tokens: FxHashMap<String, usize>,
    /// For two pieces with a space between, how soon they are joined.
    ranks: FxHashMap<String, usize>,
}

/// What matters in `tokenizer.json`.
#[derive(Deserialize)]
struct File {
    model: Model,
}

#[derive(Deserialize)]
struct Model {
    vocab: FxHashMap<String, usize>,
    merges: Vec<Merge>,
}

/// Newer versions of `tokenizers` write a pair.
#[derive(Deserialize)]
#[serde(untagged)]
enum Merge {
    Spaced(String),
    Pair([String; 2]),
}

impl Bpe {
    pub fn parse(json: &[u8]) -> Result<Self, String> {
        let File { model } = serde_json::from_slice(json)
            .map_err(|error| format!("its tokenizer is no byte-pair encoding: {error}"))?;
        let merges = model.merges.into_iter().map(|merge| match merge {
            Merge::Spaced(text) => text,
            Merge::Pair(pieces) => pieces.join(" "),
        });
        Ok(Self { tokens: model.vocab, ranks: merges.zip(0..).collect() })
    }

    pub fn highest_token(&self) -> usize {
        self.tokens.values().copied().max().unwrap_or(0)
    }

    /// A byte that has no token is left out.
    pub fn encode(&self, text: &str) -> Vec<usize> {
        let pieces = words(text).flat_map(|word| self.cut(word));
        pieces.filter_map(|piece| self.tokens.get(&piece).copied()).collect()
    }

    fn cut(&self, word: &str) -> Vec<String> {
        let mut pieces: Vec<_> = word.bytes().map(|byte| sign_of(byte).to_string()).collect();
        let rank = |(at, pair): (usize, &[String])| Some((*self.ranks.get(&pair.join(" "))?, at));
        while let Some((_, at)) = pieces.windows(2).enumerate().filter_map(rank).min() {
            let second = pieces.remove(at + 1);
            pieces[at] += &second;
        }
        pieces
    }
}

/// Runs of letters and of punctuation, each with the space before it, and any other sign alone.
fn words(mut text: &str) -> impl Iterator<Item = &str> {
    const RUNS: [fn(char) -> bool; 2] =
        [char::is_alphabetic, |sign| !sign.is_alphanumeric() && !sign.is_whitespace()];
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let body = text.strip_prefix(' ').unwrap_or(text);
        let after_run = |&is_in: &fn(char) -> bool| {
            body.starts_with(is_in).then(|| body.trim_start_matches(is_in))
        };
        let rest = (CLITICS.iter().find_map(|clitic| text.strip_prefix(clitic)))
            .or_else(|| RUNS.iter().find_map(after_run))
            .unwrap_or(&text[first.len_utf8()..]);
        let word = &text[..text.len() - rest.len()];
        text = rest;
        Some(word)
    })
}

/// The vocabulary writes a byte that is not printable as a character from U+0100 on.
fn sign_of(byte: u8) -> char {
    let code = match byte {
        0..=32 => 256 + u32::from(byte),
        127..=160 => 162 + u32::from(byte),
        173 => 323,
        _ => byte.into(),
    };
    char::from_u32(code).expect("it is far below the surrogates")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_text_is_split_as_the_model_was_taught() {
        let found: Vec<_> = words("It's 42, señor?!\nA ... b").collect();
        assert_eq!(
            found,
            ["It", "'s", " ", "4", "2", ",", " señor", "?!", "\n", "A", " ...", " b"]
        );
        assert_eq!([b' ', b'\n', b'a', 127, 160, 173].map(sign_of), ['Ġ', 'Ċ', 'a', 'ġ', 'ł', 'Ń']);
    }

    #[test]
    fn the_earliest_merge_is_made_first() {
        let vocab = json!({"a": 0, "b": 1, "c": 2, "ab": 3, "bc": 4, "Ġ": 5, "Ġa": 6});
        let file = json!({"model": {"vocab": vocab, "merges": ["b c", ["Ġ", "a"], "a b"]}});
        let tokenizer = Bpe::parse(file.to_string().as_bytes()).unwrap();
        assert_eq!(tokenizer.encode("abc ab☃ab"), [0, 4, 6, 1, 3]);
        assert!(Bpe::parse(b"{}").is_err_and(|reason| reason.contains("byte-pair")));
    }
}
