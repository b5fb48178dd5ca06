//! Multiplies by matrices of bfloat16 that stay in their safetensors file.
//!
//! The reranker makes one pass for a search, so reading each weight as it is needed costs no more
//! time than loading them all would, and next to no memory.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use nalgebra::{DMatrix, DMatrixView, DMatrixViewMut, DVector, Dyn};
use rayon::prelude::*;
use safetensors::Dtype;
use safetensors::tensor::Metadata;

const MAX_HEADER_BYTES: u64 = 1 << 20;
const BYTES_PER_WEIGHT: usize = 2;
/// The rows that one thread reads at a time. They stay in the processor's cache.
const BLOCK: usize = 96;

pub struct Checkpoint {
    file: Mutex<File>,
    header: Metadata,
    /// Where the header ends.
    start: usize,
}

/// Where a matrix lies in the file, row after row. A vector is one row.
#[derive(Clone, Copy)]
pub struct Tensor {
    start: usize,
    rows: usize,
    columns: usize,
}

impl Checkpoint {
    pub fn open(path: &Path) -> io::Result<Self> {
        let (mut file, mut length, mut json) = (File::open(path)?, [0; 8], Vec::new());
        file.read_exact(&mut length)?;
        (&file).take(u64::from_le_bytes(length).min(MAX_HEADER_BYTES)).read_to_end(&mut json)?;
        let (header, start): (Metadata, _) =
            (serde_json::from_slice(&json)?, length.len() + json.len());
        if file.metadata()?.len().checked_sub(start as u64) != Some(header.data_len() as u64) {
            return Err(io::Error::other("it is not as long as its header says"));
        }
        Ok(Self { file: Mutex::new(file), header, start })
    }

    pub fn find(&self, name: &str, shape: &[usize]) -> Result<Tensor, String> {
        let info = (self.header.info(name))
            .filter(|it| it.dtype == Dtype::BF16 && it.shape == shape && !shape.contains(&0))
            .ok_or_else(|| format!("its weights lack {name}, as bfloat16 of shape {shape:?}"))?;
        let (&columns, rows) = shape.split_last().unwrap_or((&1, &[]));
        Ok(Tensor { start: self.start + info.data_offsets.0, rows: rows.iter().product(), columns })
    }

    pub fn row(&self, tensor: Tensor, row: usize) -> io::Result<DVector<f32>> {
        Ok(self.read(tensor, row, 1)?.into())
    }

    /// `tensor` times `input`, on every core. Both `input` and the result have a column for each token.
    pub fn multiply(&self, tensor: Tensor, input: &DMatrix<f32>) -> io::Result<DMatrix<f32>> {
        // The product is made transposed, since then each block of rows has a run of it to itself.
        let (tokens, input) = (input.ncols(), input.transpose());
        let mut output = DMatrix::zeros(tokens, tensor.rows);
        let blocks = output.as_mut_slice().par_chunks_mut(BLOCK * tokens).enumerate();
        blocks.try_for_each(|(block, output)| {
            let rows = output.len() / tokens;
            let weights = self.read(tensor, block * BLOCK, rows)?;
            // nalgebra is several times quicker with the other factor's rows in one piece each.
            let transposed = DMatrixView::<_, Dyn, Dyn>::from_slice_with_strides(
                &weights,
                tensor.columns,
                rows,
                rows,
                1,
            );
            input.mul_to(&transposed, &mut DMatrixViewMut::from_slice(output, tokens, rows));
            io::Result::Ok(())
        })?;
        Ok(output.transpose())
    }

    /// Some rows, as a matrix that lies column after column.
    fn read(&self, tensor: Tensor, first: usize, rows: usize) -> io::Result<Vec<f32>> {
        let row_bytes = tensor.columns * BYTES_PER_WEIGHT;
        let mut bytes = vec![0; rows * row_bytes];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start((tensor.start + first * row_bytes) as u64))?;
        file.read_exact(&mut bytes)?;
        drop(file);
        let mut values = vec![0.0; rows * tensor.columns];
        for (column, values) in values.chunks_mut(rows).enumerate() {
            for (value, row) in values.iter_mut().zip(bytes.chunks_exact(row_bytes)) {
                // A bfloat16 is the upper half of an `f32`.
                *value =
                    f32::from_bits(u32::from(u16::from_le_bytes(row.as_chunks().0[column])) << 16);
            }
        }
        Ok(values)
    }
}

#[cfg(test)]
pub mod tests {
    use safetensors::tensor::TensorView;

    use super::*;

    /// Writes tensors of these names and shapes, with weights that a bfloat16 holds exactly.
    pub fn write_random(path: &Path, tensors: &[(String, Vec<usize>)]) {
        let mut random = fastrand::Rng::with_seed(1);
        let mut weight = |_| ((f32::from(random.i8(..)) / 128.0).to_bits() >> 16) as u16;
        let bytes: Vec<Vec<_>> = (tensors.iter())
            .map(|it| {
                (0..it.1.iter().product()).map(&mut weight).flat_map(u16::to_le_bytes).collect()
            })
            .collect();
        let views = tensors.iter().zip(&bytes).map(|((name, shape), bytes)| {
            (name, TensorView::new(Dtype::BF16, shape.clone(), bytes).unwrap())
        });
        std::fs::write(path, safetensors::serialize(views, None).unwrap()).unwrap();
    }

    #[test]
    fn a_product_is_the_plain_one_whatever_is_left_over_of_a_block() {
        let (file, shape) = (tempfile::NamedTempFile::new().unwrap(), [BLOCK + 7, 5]);
        write_random(file.path(), &[("a".into(), vec![3]), ("b".into(), shape.into())]);
        let checkpoint = Checkpoint::open(file.path()).unwrap();
        let tensor = checkpoint.find("b", &shape).unwrap();
        let rows: Vec<_> = (0..shape[0]).map(|row| checkpoint.row(tensor, row).unwrap()).collect();
        for tokens in [1, 19] {
            let input = DMatrix::from_fn(5, tokens, |row, token| (row * token % 7) as f32 - 2.0);
            let expected = DMatrix::from_columns(&rows).tr_mul(&input);
            assert_eq!(checkpoint.multiply(tensor, &input).unwrap(), expected);
        }
        assert!(checkpoint.find("b", &[5, 5]).is_err_and(|reason| reason.contains("lack b")));
    }

    #[test]
    fn a_file_that_is_cut_short_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        write_random(file.path(), &[("a".into(), vec![3])]);
        for length in [file.path().metadata().unwrap().len() - 1, 20, 0] {
            file.as_file().set_len(length).unwrap();
            assert!(Checkpoint::open(file.path()).is_err(), "{length}");
        }
    }
}
