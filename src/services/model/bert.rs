//! The BERT encoder. A matrix of states has a column for each token.

use nalgebra::{DMatrix, DMatrixView, DVector, Dyn};
use safetensors::{Dtype, SafeTensors};
use serde::Deserialize;

use super::cache::DIMENSIONS;

/// nalgebra multiplies a narrower matrix without its fast kernel.
const FEWEST_COLUMNS: usize = 6;

/// What matters in `config.json`.
#[derive(Deserialize)]
struct Config {
    hidden_act: String,
    hidden_size: usize,
    intermediate_size: usize,
    layer_norm_eps: f32,
    max_position_embeddings: usize,
    num_attention_heads: usize,
    num_hidden_layers: usize,
    type_vocab_size: usize,
    vocab_size: usize,
}

pub struct Bert {
    words: DMatrix<f32>,
    positions: DMatrix<f32>,
    segments: DMatrix<f32>,
    norm: LayerNorm,
    layers: Vec<Layer>,
}

impl Bert {
    /// Takes the contents of `config.json` and `model.safetensors`.
    pub fn load(config: &[u8], weights: &[u8]) -> Result<Self, String> {
        let config: Config =
            serde_json::from_slice(config).map_err(|error| format!("its config: {error}"))?;
        if config.hidden_size != DIMENSIONS {
            return Err(format!(
                "its vectors have {} values, not {DIMENSIONS}",
                config.hidden_size
            ));
        }
        if config.hidden_act != "gelu" || !DIMENSIONS.is_multiple_of(config.num_attention_heads) {
            return Err("its config is not that of a plain BERT".into());
        }
        let tensors =
            SafeTensors::deserialize(weights).map_err(|error| format!("its weights: {error}"))?;
        let file = Weights { tensors, config: &config };
        let table =
            |name, count| file.matrix(&format!("embeddings.{name}_embeddings"), count, DIMENSIONS);
        Ok(Self {
            words: table("word", config.vocab_size)?,
            positions: table("position", config.max_position_embeddings)?,
            segments: table("token_type", config.type_vocab_size)?,
            norm: file.norm("embeddings")?,
            layers: (0..config.num_hidden_layers)
                .map(|it| file.layer(it))
                .collect::<Result<_, _>>()?,
        })
    }

    /// Whether it takes texts of this length, with tokens up to this one.
    pub fn takes(&self, length: usize, highest_token: usize) -> bool {
        length <= self.positions.ncols() && highest_token < self.words.ncols()
    }

    /// The mean of each text's token vectors. The texts lie side by side, with no padding between.
    pub fn embed(&self, texts: &[Vec<usize>]) -> Vec<Vec<f32>> {
        let tokens: Vec<_> = texts.iter().flat_map(|text| text.iter().enumerate()).collect();
        let mut states = DMatrix::zeros(DIMENSIONS, tokens.len().max(FEWEST_COLUMNS));
        for (mut state, (place, &token)) in states.column_iter_mut().zip(tokens) {
            state += self.words.column(token);
            state += self.segments.column(0);
            state += self.positions.column(place);
        }
        let mut end = 0;
        let spans = texts.iter().map(|text| {
            end += text.len();
            Span { first: end - text.len(), count: text.len() }
        });
        let spans: Vec<_> = spans.collect();
        let states = (self.layers.iter())
            .fold(self.norm.apply(states), |states, layer| layer.apply(states, &spans));
        let mean = |span: &Span| states.columns(span.first, span.count).column_mean().data.into();
        spans.iter().map(mean).collect()
    }
}

/// The columns of one text.
#[derive(Clone, Copy)]
struct Span {
    first: usize,
    count: usize,
}

struct Layer {
    heads: usize,
    query: Linear,
    key: Linear,
    value: Linear,
    attention_output: Linear,
    attention_norm: LayerNorm,
    intermediate: Linear,
    output: Linear,
    output_norm: LayerNorm,
}

impl Layer {
    fn apply(&self, states: DMatrix<f32>, spans: &[Span]) -> DMatrix<f32> {
        let attended = self.attention_output.apply(&self.attend(&states, spans));
        let states = self.attention_norm.apply(attended + states);
        let mut inner = self.intermediate.apply(&states);
        inner.as_mut_slice().iter_mut().for_each(|value| *value = gelu(*value));
        self.output_norm.apply(self.output.apply(&inner) + states)
    }

    /// Scaled dot-product attention, in which a token sees only its own text.
    fn attend(&self, states: &DMatrix<f32>, spans: &[Span]) -> DMatrix<f32> {
        let [queries, keys, values] =
            [&self.query, &self.key, &self.value].map(|linear| linear.apply(states));
        let size = DIMENSIONS / self.heads;
        let mut mixed = DMatrix::zeros(DIMENSIONS, states.ncols());
        for span in spans {
            for head in 0..self.heads {
                let (start, shape) = ((head * size, span.first), (size, span.count));
                let mut shares = keys.view(start, shape).tr_mul(&queries.view(start, shape));
                shares /= (size as f32).sqrt();
                shares.as_mut_slice().chunks_mut(span.count).for_each(softmax);
                values.view(start, shape).mul_to(&shares, &mut mixed.view_mut(start, shape));
            }
        }
        mixed
    }
}

struct Linear {
    /// It has a column for each output, as the file has.
    weights: DMatrix<f32>,
    bias: DVector<f32>,
}

impl Linear {
    fn apply(&self, input: &DMatrix<f32>) -> DMatrix<f32> {
        let (inputs, outputs) = self.weights.shape();
        // `gemm_tr` would do without this view, and without the fast kernel too.
        let transposed = DMatrixView::<_, Dyn, Dyn>::from_slice_with_strides(
            self.weights.as_slice(),
            outputs,
            inputs,
            inputs,
            1,
        );
        let biases = self.bias.as_slice().repeat(input.ncols());
        let mut output = DMatrix::from_vec(outputs, input.ncols(), biases);
        output.gemm(1.0, &transposed, input, 1.0);
        output
    }
}

struct LayerNorm {
    scale: Vec<f32>,
    shift: Vec<f32>,
    epsilon: f32,
}

impl LayerNorm {
    fn apply(&self, mut states: DMatrix<f32>) -> DMatrix<f32> {
        for state in states.as_mut_slice().chunks_mut(DIMENSIONS) {
            let mean = state.iter().sum::<f32>() / DIMENSIONS as f32;
            let squares = state.iter().map(|value| (value - mean).powi(2)).sum::<f32>();
            let deviation = (squares / DIMENSIONS as f32 + self.epsilon).sqrt();
            for ((value, scale), shift) in state.iter_mut().zip(&self.scale).zip(&self.shift) {
                *value = (*value - mean) / deviation * scale + shift;
            }
        }
        states
    }
}

pub fn softmax(scores: &mut [f32]) {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - highest).exp());
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}

/// Its erf is Abramowitz and Stegun's 7.1.28, which has no branch and so is vectorised.
fn gelu(value: f32) -> f32 {
    const TERMS: [f32; 7] =
        [4.306_38e-5, 2.765_672e-4, 1.520_143e-4, 9.270_527e-3, 4.228_201e-2, 7.052_308e-2, 1.0];
    let x = value.abs() * std::f32::consts::FRAC_1_SQRT_2;
    let erf = 1.0 - TERMS.iter().fold(0.0, |sum, term| sum * x + term).powi(16).recip();
    0.5 * (value + value.abs() * erf)
}

/// Finds each part of the network in the file, and checks its shape.
struct Weights<'a> {
    tensors: SafeTensors<'a>,
    config: &'a Config,
}

impl Weights<'_> {
    fn layer(&self, number: usize) -> Result<Layer, String> {
        let name = |part| format!("encoder.layer.{number}.{part}");
        let square = |part| self.linear(&name(part), DIMENSIONS, DIMENSIONS);
        let wide = self.config.intermediate_size;
        Ok(Layer {
            heads: self.config.num_attention_heads,
            query: square("attention.self.query")?,
            key: square("attention.self.key")?,
            value: square("attention.self.value")?,
            attention_output: square("attention.output.dense")?,
            attention_norm: self.norm(&name("attention.output"))?,
            intermediate: self.linear(&name("intermediate.dense"), wide, DIMENSIONS)?,
            output: self.linear(&name("output.dense"), DIMENSIONS, wide)?,
            output_norm: self.norm(&name("output"))?,
        })
    }

    fn linear(&self, name: &str, outputs: usize, inputs: usize) -> Result<Linear, String> {
        let bias = self.values(&format!("{name}.bias"), &[outputs])?.into();
        Ok(Linear { weights: self.matrix(name, outputs, inputs)?, bias })
    }

    fn norm(&self, owner: &str) -> Result<LayerNorm, String> {
        let part = |name| self.values(&format!("{owner}.LayerNorm.{name}"), &[DIMENSIONS]);
        let epsilon = self.config.layer_norm_eps;
        Ok(LayerNorm { scale: part("weight")?, shift: part("bias")?, epsilon })
    }

    /// `count` columns of `length` values each.
    fn matrix(&self, name: &str, count: usize, length: usize) -> Result<DMatrix<f32>, String> {
        let values = self.values(&format!("{name}.weight"), &[count, length])?;
        Ok(DMatrix::from_vec(length, count, values))
    }

    fn values(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>, String> {
        let tensor = (self.tensors.tensor(name).ok())
            .filter(|it| it.dtype() == Dtype::F32 && it.shape() == shape && !shape.contains(&0))
            .ok_or_else(|| {
                format!("its weights lack {name}, as 32-bit floats of shape {shape:?}")
            })?;
        Ok(tensor.data().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gelu_is_a_value_times_the_normal_distribution_up_to_it() {
        for (value, share) in
            [(-1e9, 0.0), (-2.0, 0.022_750_13), (0.5, 0.691_462_46), (1.0, 0.841_344_8), (1e9, 1.0)]
        {
            assert!((gelu(value) / value - share).abs() < 2e-6, "{value}");
        }
    }

    #[test]
    fn files_of_another_model_are_refused_with_the_reason() {
        let reason = |size: usize, heads: usize, weights: &[u8]| {
            let config = serde_json::json!({
                "hidden_act": "gelu", "hidden_size": size, "intermediate_size": 4,
                "layer_norm_eps": 0, "max_position_embeddings": 4, "num_attention_heads": heads,
                "num_hidden_layers": 1, "type_vocab_size": 2, "vocab_size": 4,
            });
            Bert::load(config.to_string().as_bytes(), weights).err().unwrap()
        };
        let empty = b"\x02\0\0\0\0\0\0\0{}";
        assert!(reason(768, 12, empty).contains("768 values"));
        assert!(reason(DIMENSIONS, 0, empty).contains("plain BERT"));
        assert!(reason(DIMENSIONS, 12, empty).contains("lack embeddings.word_embeddings"));
        assert!(reason(DIMENSIONS, 12, &empty[..9]).starts_with("its weights:"));
    }
}
