//! Runs a BERT sentence model on the processor.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use rayon::prelude::*;

use super::bert::Bert;
use super::cache::hash;
use super::download::SENTENCE_MODEL;
use super::wordpiece::WordPiece;
use super::{FILES, ModelError};

/// Of one text.
const MOST_TOKENS: usize = 64;
/// A batch reads every weight once, so a small one is slow. A large one outgrows the processor's cache.
const FEWEST_IN_BATCH: usize = 8;
const MOST_IN_BATCH: usize = 128;

pub struct Network {
    tokenizer: WordPiece,
    bert: Bert,
}

/// Tells one model from another by the ends of its files, which is quick.
pub fn fingerprint(folder: &Path) -> Result<u64, ModelError> {
    let end_of = |name: &str| -> std::io::Result<Vec<u8>> {
        let mut file = File::open(folder.join(name))?;
        let length = file.metadata()?.len();
        file.seek(SeekFrom::Start(length.saturating_sub(4096)))?;
        let mut bytes = length.to_le_bytes().to_vec();
        file.read_to_end(&mut bytes).map(|_| bytes)
    };
    let unusable = |name, error| SENTENCE_MODEL.unusable(folder, format!("{name}: {error}"));
    let ends = FILES.iter().map(|name| end_of(name).map_err(|error| unusable(name, error)));
    Ok(hash(&ends.collect::<Result<Vec<_>, _>>()?.concat()))
}

impl Network {
    pub fn load(folder: &Path) -> Result<Self, ModelError> {
        let [config, tokenizer, weights] = FILES
            .map(|name| fs::read(folder.join(name)).map_err(|error| format!("{name}: {error}")));
        let load = || {
            let (tokenizer, bert) =
                (WordPiece::parse(&tokenizer?)?, Bert::load(&config?, &weights?)?);
            match bert.takes(MOST_TOKENS, tokenizer.highest_token()) {
                true => Ok(Self { tokenizer, bert }),
                false => Err("its tokenizer does not fit its weights".into()),
            }
        };
        load().map_err(|reason| SENTENCE_MODEL.unusable(folder, reason))
    }

    /// A vector for each text, worked out on every core.
    pub fn embed(&self, texts: &[&str]) -> Vec<Vec<f32>> {
        let texts: Vec<_> =
            texts.iter().map(|text| self.tokenizer.encode(text, MOST_TOKENS)).collect();
        let share = texts.len().div_ceil(rayon::current_num_threads());
        let batches = texts.par_chunks(share.clamp(FEWEST_IN_BATCH, MOST_IN_BATCH));
        batches.flat_map_iter(|batch| self.bert.embed(batch)).collect()
    }
}
