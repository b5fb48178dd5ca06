//! The language model that says how likely a text is.

use std::fs;
use std::path::{Path, PathBuf};

use super::bpe::Bpe;
use super::checkpoint::Checkpoint;
use super::download::{LANGUAGE_MODEL, Report, Retry};
use super::llama::Llama;
use super::{FILES, ModelError};

pub struct Reranker {
    folder: PathBuf,
    tokenizer: Bpe,
    llama: Llama,
}

impl Reranker {
    /// Uses the one in the cache folder, which it downloads if need be.
    pub fn fetch(retry: Retry, report: Report<'_>) -> Result<Self, ModelError> {
        Self::load(&LANGUAGE_MODEL.fetch(retry, report)?)
    }

    /// Uses the one in the folder `reranker` of a user's `model_folder`, or else one that has been
    /// downloaded already. There may be neither.
    pub fn at_hand(model_folder: Option<&Path>) -> Result<Option<Self>, ModelError> {
        let own = model_folder.map(|folder| folder.join("reranker")).filter(|it| it.exists());
        own.or_else(|| LANGUAGE_MODEL.if_fetched()).map(|folder| Self::load(&folder)).transpose()
    }

    fn load(folder: &Path) -> Result<Self, ModelError> {
        let [config, tokenizer, weights] = FILES;
        let read = |name| fs::read(folder.join(name)).map_err(|error| format!("{name}: {error}"));
        let load = || {
            let checkpoint = Checkpoint::open(&folder.join(weights));
            let checkpoint = checkpoint.map_err(|error| format!("{weights}: {error}"))?;
            let (llama, tokenizer) =
                (Llama::load(&read(config)?, checkpoint)?, Bpe::parse(&read(tokenizer)?)?);
            match llama.knows(tokenizer.highest_token()) {
                true => Ok(Self { folder: folder.into(), tokenizer, llama }),
                false => Err("its tokenizer does not fit its weights".into()),
            }
        };
        load().map_err(|reason| LANGUAGE_MODEL.unusable(folder, reason))
    }

    /// For each part of each text, how unlikely it is after the parts before it, in nats.
    pub fn surprises(&self, texts: &[Vec<String>]) -> Result<Vec<Vec<f32>>, ModelError> {
        let encode =
            |parts: &Vec<String>| parts.iter().map(|it| self.tokenizer.encode(it)).collect();
        let texts: Vec<Vec<_>> = texts.iter().map(encode).collect();
        let wholes: Vec<_> = texts.iter().map(|parts| parts.concat()).collect();
        let surprises = (self.llama.surprises(&wholes))
            .map_err(|error| LANGUAGE_MODEL.unusable(&self.folder, error.to_string()))?;
        let by_part = |(parts, nats): (&Vec<Vec<usize>>, Vec<f32>)| {
            let mut nats = nats.into_iter();
            parts.iter().map(|tokens| nats.by_ref().take(tokens.len()).sum()).collect()
        };
        Ok(texts.iter().zip(surprises).map(by_part).collect())
    }
}
