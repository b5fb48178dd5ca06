//! The Llama decoder, run on a tree of texts so that what they begin with is worked out once.
//! A matrix of states has a column for each token.

use std::io;

use nalgebra::DMatrix;
use rayon::prelude::*;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::bert::softmax;
use super::checkpoint::{Checkpoint, Tensor};

/// What matters in `config.json`.
#[derive(Deserialize)]
struct Config {
    #[serde(default)]
    attention_bias: bool,
    bos_token_id: usize,
    hidden_act: String,
    hidden_size: usize,
    intermediate_size: usize,
    num_attention_heads: usize,
    num_hidden_layers: usize,
    num_key_value_heads: usize,
    rms_norm_eps: f32,
    rope_scaling: Option<IgnoredAny>,
    rope_theta: f32,
    tie_word_embeddings: bool,
    vocab_size: usize,
}

impl Config {
    fn head_size(&self) -> usize {
        self.hidden_size / self.num_attention_heads
    }

    fn is_supported(&self) -> bool {
        let divides = |part: usize, whole: usize| part > 0 && whole.is_multiple_of(part);
        self.hidden_act == "silu"
            && self.tie_word_embeddings
            && !self.attention_bias
            && self.rope_scaling.is_none()
            && self.bos_token_id < self.vocab_size
            && divides(self.num_attention_heads, self.hidden_size)
            && divides(self.num_key_value_heads, self.num_attention_heads)
            && divides(2, self.head_size())
    }
}

pub struct Llama {
    config: Config,
    weights: Checkpoint,
    /// They also turn the last states into a logit for each token.
    embeddings: Tensor,
    layers: Vec<Layer>,
    norm: Tensor,
}

struct Layer {
    attention_norm: Tensor,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_output: Tensor,
    inner_norm: Tensor,
    gate: Tensor,
    up: Tensor,
    down: Tensor,
}

/// A token of some text, and the nodes that it can see: those before it, and then its own.
struct Node {
    token: usize,
    path: Vec<usize>,
}

impl Llama {
    /// Takes the contents of `config.json`.
    pub fn load(config: &[u8], weights: Checkpoint) -> Result<Self, String> {
        let config: Config =
            serde_json::from_slice(config).map_err(|error| format!("its config: {error}"))?;
        if !config.is_supported() {
            return Err("its config is not that of a plain Llama".into());
        }
        let find =
            |name: &str, shape: &[usize]| weights.find(&format!("model.{name}.weight"), shape);
        let (size, wide) = (config.hidden_size, config.intermediate_size);
        let narrow = config.head_size() * config.num_key_value_heads;
        let layer = |number| {
            let part = |name, shape: &[usize]| find(&format!("layers.{number}.{name}"), shape);
            Ok(Layer {
                attention_norm: part("input_layernorm", &[size])?,
                query: part("self_attn.q_proj", &[size, size])?,
                key: part("self_attn.k_proj", &[narrow, size])?,
                value: part("self_attn.v_proj", &[narrow, size])?,
                attention_output: part("self_attn.o_proj", &[size, size])?,
                inner_norm: part("post_attention_layernorm", &[size])?,
                gate: part("mlp.gate_proj", &[wide, size])?,
                up: part("mlp.up_proj", &[wide, size])?,
                down: part("mlp.down_proj", &[size, wide])?,
            })
        };
        Ok(Self {
            embeddings: find("embed_tokens", &[config.vocab_size, size])?,
            layers: (0..config.num_hidden_layers).map(layer).collect::<Result<_, String>>()?,
            norm: find("norm", &[size])?,
            config,
            weights,
        })
    }

    pub fn knows(&self, token: usize) -> bool {
        token < self.config.vocab_size
    }

    /// For each token of each text, how unlikely it is after those before it, in nats.
    pub fn surprises(&self, texts: &[Vec<usize>]) -> io::Result<Vec<Vec<f32>>> {
        let mut tree = vec![Node { token: self.config.bos_token_id, path: vec![0] }];
        // Nothing is foretold from a text's last token.
        let ends: Vec<_> =
            texts.iter().map(|text| graft(&mut tree, &text[..text.len().max(1) - 1])).collect();
        let logits = self.logits(&tree)?;
        let totals: Vec<_> =
            logits.as_slice().par_chunks(logits.nrows()).map(log_sum_exp).collect();
        let of_text = |(text, end): (&Vec<usize>, usize)| {
            let steps = text.iter().zip(&tree[end].path);
            steps.map(|(&token, &before)| totals[before] - logits[(token, before)]).collect()
        };
        Ok(texts.iter().zip(ends).map(of_text).collect())
    }

    /// The logit of each token that could follow each node.
    fn logits(&self, tree: &[Node]) -> io::Result<DMatrix<f32>> {
        let embedded = tree.iter().map(|node| self.weights.row(self.embeddings, node.token));
        let mut states = DMatrix::from_columns(&embedded.collect::<io::Result<Vec<_>>>()?);
        let angles: Vec<_> = tree.iter().map(|node| self.angles(node.path.len() - 1)).collect();
        let times = |tensor, input: &DMatrix<f32>| self.weights.multiply(tensor, input);
        for layer in &self.layers {
            let input = self.normalised(&states, layer.attention_norm)?;
            let queries = rotated(times(layer.query, &input)?, &angles);
            let keys = rotated(times(layer.key, &input)?, &angles);
            let mixed = self.attend(tree, [&queries, &keys, &times(layer.value, &input)?]);
            states += times(layer.attention_output, &mixed)?;

            let input = self.normalised(&states, layer.inner_norm)?;
            let (mut inner, gates) = (times(layer.up, &input)?, times(layer.gate, &input)?);
            let pairs = inner.as_mut_slice().iter_mut().zip(gates.as_slice());
            pairs.for_each(|(value, gate)| *value *= gate / (1.0 + (-gate).exp()));
            states += times(layer.down, &inner)?;
        }
        times(self.embeddings, &self.normalised(&states, self.norm)?)
    }

    /// Root mean square normalisation.
    fn normalised(&self, states: &DMatrix<f32>, scales: Tensor) -> io::Result<DMatrix<f32>> {
        let (scales, mut states) = (self.weights.row(scales, 0)?, states.clone());
        for mut state in states.column_iter_mut() {
            let mean_square = state.norm_squared() / scales.len() as f32;
            state.component_mul_assign(&scales);
            state /= (mean_square + self.config.rms_norm_eps).sqrt();
        }
        Ok(states)
    }

    /// The sine and cosine by which each pair of a head's values is rotated at this place in a text.
    fn angles(&self, place: usize) -> Vec<(f32, f32)> {
        let pairs = self.config.head_size() / 2;
        let frequency = |pair| self.config.rope_theta.powf(-(pair as f32) / pairs as f32);
        (0..pairs).map(|pair| (place as f32 * frequency(pair)).sin_cos()).collect()
    }

    /// Scaled dot-product attention, in which several heads share their keys and values.
    fn attend(&self, tree: &[Node], [queries, keys, values]: [&DMatrix<f32>; 3]) -> DMatrix<f32> {
        let size = self.config.head_size();
        let sharing = self.config.num_attention_heads / self.config.num_key_value_heads;
        let mut mixed = DMatrix::zeros(queries.nrows(), tree.len());
        let heads = mixed.as_mut_slice().par_chunks_mut(size).enumerate();
        heads.for_each(|(index, mixed)| {
            let heads = self.config.num_attention_heads;
            let (node, head) = (index / heads, index % heads);
            let (query, shared) = (queries.column(node), head / sharing * size);
            let query = query.rows(head * size, size);
            let score = |&seen: &usize| keys.column(seen).rows(shared, size).dot(&query);
            let mut shares: Vec<_> =
                tree[node].path.iter().map(|seen| score(seen) / (size as f32).sqrt()).collect();
            softmax(&mut shares);
            for (seen, share) in tree[node].path.iter().zip(shares) {
                let value = &values.as_slice()[seen * values.nrows() + shared..];
                mixed.iter_mut().zip(value).for_each(|(sum, value)| *sum += share * value);
            }
        });
        mixed
    }
}

/// Adds what the tree lacks of a text, and gives the node at which that ends.
fn graft(tree: &mut Vec<Node>, text: &[usize]) -> usize {
    text.iter().fold(0, |parent, &token| {
        let is_next =
            |node: &Node| node.token == token && node.path.iter().nth_back(1) == Some(&parent);
        tree.iter().position(is_next).unwrap_or_else(|| {
            tree.push(Node { token, path: [&tree[parent].path[..], &[tree.len()]].concat() });
            tree.len() - 1
        })
    })
}

/// Rotary position embedding, which pairs the first half of each head with its second.
fn rotated(mut states: DMatrix<f32>, angles: &[Vec<(f32, f32)>]) -> DMatrix<f32> {
    let size = states.nrows();
    for (state, angles) in states.as_mut_slice().chunks_mut(size).zip(angles) {
        for head in state.chunks_mut(2 * angles.len()) {
            let (firsts, seconds) = head.split_at_mut(angles.len());
            for ((x, y), (sin, cos)) in firsts.iter_mut().zip(seconds).zip(angles) {
                (*x, *y) = (*x * cos - *y * sin, *y * cos + *x * sin);
            }
        }
    }
    states
}

fn log_sum_exp(logits: &[f32]) -> f32 {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    highest + logits.iter().map(|logit| (logit - highest).exp()).sum::<f32>().ln()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::super::checkpoint::tests::write_random;
    use super::*;

    /// A model of five tokens with random weights, and with one setting changed.
    fn tiny(setting: &str, value: usize) -> Result<Llama, String> {
        let mut config = json!({
            "bos_token_id": 0, "hidden_act": "silu", "hidden_size": 8, "intermediate_size": 3,
            "num_attention_heads": 2, "num_hidden_layers": 1, "num_key_value_heads": 1,
            "rms_norm_eps": 1e-5, "rope_theta": 100, "tie_word_embeddings": true, "vocab_size": 5,
        });
        config[setting] = value.into();
        let tensors: [(_, &[usize]); _] = [
            ("embed_tokens", &[5, 8]),
            ("norm", &[8]),
            ("layers.0.input_layernorm", &[8]),
            ("layers.0.self_attn.q_proj", &[8, 8]),
            ("layers.0.self_attn.k_proj", &[4, 8]),
            ("layers.0.self_attn.v_proj", &[4, 8]),
            ("layers.0.self_attn.o_proj", &[8, 8]),
            ("layers.0.post_attention_layernorm", &[8]),
            ("layers.0.mlp.gate_proj", &[3, 8]),
            ("layers.0.mlp.up_proj", &[3, 8]),
            ("layers.0.mlp.down_proj", &[8, 3]),
        ];
        let file = tempfile::NamedTempFile::new().unwrap();
        write_random(
            file.path(),
            &tensors.map(|it| (format!("model.{}.weight", it.0), it.1.into())),
        );
        Llama::load(config.to_string().as_bytes(), Checkpoint::open(file.path()).unwrap())
    }

    #[test]
    fn texts_that_share_a_tree_are_as_likely_as_each_is_alone() {
        let model = tiny("vocab_size", 5).unwrap();
        let texts = [vec![1, 2, 3, 4], vec![1, 2, 4, 4, 1], vec![2, 2, 3], vec![1, 2], vec![]];
        let alone = texts.clone().map(|text| model.surprises(&[text]).unwrap().remove(0));
        for (together, alone) in model.surprises(&texts).unwrap().iter().zip(&alone) {
            assert_eq!(together.len(), alone.len());
            assert!(together.iter().zip(alone).all(|(a, b)| (a - b).abs() < 1e-4), "{alone:?}");
        }
        assert_ne!(alone[0][2], alone[2][2], "the first token bears on the third");
    }

    #[test]
    fn the_chances_of_the_next_token_add_up_to_one() {
        let texts: Vec<_> = (0..5).map(|token| vec![3, 1, token]).collect();
        let surprises = tiny("vocab_size", 5).unwrap().surprises(&texts).unwrap();
        assert!((surprises.iter().map(|it| (-it[2]).exp()).sum::<f32>() - 1.0).abs() < 1e-5);
    }

    #[test]
    fn files_of_another_model_are_refused_with_the_reason() {
        for (setting, value, reason) in [
            ("num_attention_heads", 0, "plain Llama"),
            ("num_key_value_heads", 3, "plain Llama"),
            ("bos_token_id", 5, "plain Llama"),
            ("rope_scaling", 2, "plain Llama"),
            ("num_hidden_layers", 2, "lack model.layers.1"),
            ("hidden_act", 0, "its config:"),
        ] {
            assert!(tiny(setting, value).is_err_and(|it| it.contains(reason)), "{setting}");
        }
    }
}
