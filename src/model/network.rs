//! Runs a BERT sentence model on the processor.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::bert::{BertModel, Config};
use tokenizers::{Tokenizer, TruncationParams};

use super::cache::{DIMENSIONS, hash};
use super::{FILES, ModelError};

/// Of one text, and of the texts that are run together.
const MOST_TOKENS: usize = 64;
const BATCH_TOKENS: usize = 1024;

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

pub struct Network {
    tokenizer: Tokenizer,
    bert: BertModel,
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
    let unusable = |name, error| ModelError::Unusable {
        folder: folder.into(),
        reason: format!("{name}: {error}"),
    };
    let ends = FILES.iter().map(|name| end_of(name).map_err(|error| unusable(name, error)));
    Ok(hash(&ends.collect::<Result<Vec<_>, _>>()?.concat()))
}

impl Network {
    pub fn load(folder: &Path) -> Result<Self, ModelError> {
        let [config, tokenizer, weights] = FILES.map(|name| folder.join(name));
        let load = || -> Fallible<Self> {
            let config: Config = serde_json::from_slice(&std::fs::read(config)?)?;
            if config.hidden_size != DIMENSIONS {
                return Err(format!(
                    "its vectors have {} values, not {DIMENSIONS}",
                    config.hidden_size
                )
                .into());
            }
            let mut tokenizer = Tokenizer::from_file(tokenizer)?;
            let truncation = TruncationParams { max_length: MOST_TOKENS, ..Default::default() };
            tokenizer.with_padding(None).with_truncation(Some(truncation))?;
            let weights = VarBuilder::from_buffered_safetensors(
                std::fs::read(weights)?,
                DType::F32,
                &Device::Cpu,
            )?;
            Ok(Self { tokenizer, bert: BertModel::load(weights, &config)? })
        };
        load().map_err(|error| ModelError::Unusable {
            folder: folder.into(),
            reason: error.to_string(),
        })
    }

    /// The mean of each text's token vectors. Texts of one length run together, so none is padded.
    pub fn embed(&self, texts: &[&str]) -> Fallible<Vec<Vec<f32>>> {
        let mut by_length = BTreeMap::<_, Vec<_>>::new();
        for (index, &text) in texts.iter().enumerate() {
            let tokens = self.tokenizer.encode_fast(text, true)?.get_ids().to_vec();
            by_length.entry(tokens.len()).or_default().push((index, tokens));
        }
        let mut vectors = vec![Vec::new(); texts.len()];
        for (&length, texts) in &by_length {
            for batch in texts.chunks(BATCH_TOKENS / length.max(1)) {
                let tokens: Vec<_> = batch.iter().flat_map(|text| &text.1).copied().collect();
                let tokens = Tensor::from_vec(tokens, (batch.len(), length), &Device::Cpu)?;
                let means =
                    self.bert.forward(&tokens, &tokens.zeros_like()?, None)?.mean(1)?.to_vec2()?;
                batch.iter().zip(means).for_each(|(text, mean)| vectors[text.0] = mean);
            }
        }
        Ok(vectors)
    }
}
