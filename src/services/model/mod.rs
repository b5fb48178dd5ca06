//! The models that rank Strands solutions: fetching them, running them, and caching their results.
//!
//! A sentence model tells what words mean (`network`, `wordpiece`, `bert`, `cache`), and a language
//! model how likely a text is (`reranker`, `bpe`, `llama`, `checkpoint`).

mod bert;
mod bpe;
mod cache;
mod checkpoint;
mod download;
mod llama;
mod network;
mod reranker;
mod wordpiece;

use std::path::PathBuf;
use std::thread::{self, JoinHandle};

use cache::{Cache, Vector};
pub use download::Retry;
use download::{Report, SENTENCE_MODEL};
use miette::Diagnostic;
use network::Network;
pub use reranker::Reranker;
use thiserror::Error;

use crate::games::strands::Meanings;
use crate::support::files::{self, FileError};

const FILES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];

#[derive(Debug, Error, Diagnostic)]
pub enum ModelError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    File(#[from] FileError),

    #[error("cannot download {name}: {reason}")]
    #[diagnostic(help("check the network, or name a folder that has the model with --model-dir"))]
    Download { name: &'static str, reason: String },

    #[error("{} holds no usable model: {reason}", folder.display())]
    #[diagnostic(help(
        "it needs the config.json, tokenizer.json and model.safetensors of {name}; if plotle \
         downloaded it, delete the folder to have that done again"
    ))]
    Unusable { name: &'static str, folder: PathBuf, reason: String },
}

/// The sentence model, which is loaded in the background, its cache, and perhaps the reranker.
pub struct Model {
    loading: Option<JoinHandle<Result<Network, ModelError>>>,
    network: Option<Network>,
    folder: PathBuf,
    cache: Cache,
    reranker: Option<Reranker>,
}

fn home() -> PathBuf {
    files::cache_folder().unwrap_or_else(|| std::env::temp_dir().join("plotle"))
}

impl Model {
    /// Uses the sentence model in `folder`, or else the one in the cache folder, which it downloads
    /// if need be.
    pub fn open(folder: Option<PathBuf>, report: Report<'_>) -> Result<Self, ModelError> {
        let folder = folder.map_or_else(|| SENTENCE_MODEL.fetch(Retry::Always, report), Ok)?;
        let fingerprint = network::fingerprint(&folder)?;
        let to_load = folder.clone();
        let loading = Some(thread::spawn(move || Network::load(&to_load)));
        Ok(Self {
            loading,
            network: None,
            folder,
            cache: Cache::open(&home().join("meanings"), fingerprint),
            reranker: None,
        })
    }

    /// The models of `PLOTLE_MODEL_DIR`, or those that have been downloaded already.
    pub fn open_if_at_hand() -> Option<Self> {
        let named = std::env::var_os("PLOTLE_MODEL_DIR").map(PathBuf::from);
        let folder = named.clone().unwrap_or_else(|| SENTENCE_MODEL.folder());
        let model = Self::open(Some(folder), &mut |_, _, _| ()).ok()?;
        let reranker = Reranker::at_hand(named.as_deref());
        let reranker = reranker.inspect_err(|error| tracing::warn!("{error}")).unwrap_or_default();
        Some(model.with_reranker(reranker))
    }

    pub fn with_reranker(self, reranker: Option<Reranker>) -> Self {
        Self { reranker, ..self }
    }

    pub fn cache(&mut self) -> &mut Cache {
        &mut self.cache
    }

    /// Works out the vector of each text that the cache lacks, and adds it.
    pub fn learn(&mut self, texts: &[&str]) -> Result<Vec<Vector>, ModelError> {
        let cached: Vec<_> = texts.iter().map(|text| self.cache.get(text)).collect();
        let new: Vec<_> =
            texts.iter().zip(&cached).filter(|it| it.1.is_none()).map(|it| *it.0).collect();
        let fresh = if new.is_empty() { Vec::new() } else { self.embed(&new)? };
        self.cache.add(&new, &fresh);
        let mut fresh = fresh.into_iter();
        Ok(cached.into_iter().filter_map(|known| known.or_else(|| fresh.next())).collect())
    }

    fn embed(&mut self, texts: &[&str]) -> Result<Vec<Vector>, ModelError> {
        let unusable = |reason: String| SENTENCE_MODEL.unusable(&self.folder, reason);
        if let Some(loading) = self.loading.take() {
            self.network = Some(loading.join().map_err(|_| unusable("it is damaged".into()))??);
        }
        let network = self.network.as_ref().ok_or_else(|| unusable("it did not load".into()))?;
        Ok(network.embed(texts).iter().map(|values| Vector::rounded(values)).collect())
    }
}

impl Meanings for Model {
    fn of(&mut self, texts: &[&str]) -> Option<Vec<Vec<f32>>> {
        let vectors = self.learn(texts).inspect_err(|error| tracing::warn!("{error}")).ok()?;
        Some(vectors.iter().map(Vector::unit).collect())
    }

    fn surprises(&mut self, texts: &[Vec<String>]) -> Option<Vec<Vec<f32>>> {
        let surprises = self.reranker.as_ref()?.surprises(texts);
        surprises.inspect_err(|error| tracing::warn!("{error}")).ok()
    }
}
