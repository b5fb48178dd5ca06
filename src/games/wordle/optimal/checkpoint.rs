//! A search's proofs as bytes. A search that starts with them soon gets back to where it was.
//!
//! All numbers are little-endian. After the header come the version (4 bytes) and the problem's
//! fingerprint (8), then the entries, then a checksum (8) of all that. An entry is its key (16),
//! cost (4), guess (4, all ones for none), number of answers (2) and kind of proof (1).

use miette::Diagnostic;
use thiserror::Error;

use super::Optimizer;
use super::memo::{Entry, Key, Known, Proof, mix};

const HEADER: &[u8] = b"plotle checkpoint\n";
const VERSION: u32 = 1;
const ENTRY_BYTES: usize = 27;
const MAX_ENTRIES: usize = 1 << 20;
const PROOFS: [Proof; 3] = [Proof::Bound, Proof::Counted, Proof::Exact];

#[derive(Debug, Clone, PartialEq, Eq, Error, Diagnostic)]
pub enum CheckpointError {
    #[error("it is no checkpoint, or it is damaged")]
    Damaged,
    #[error("it is of version {0}, and this plotle reads version {VERSION}")]
    Version(u32),
    #[error("it was made for other word lists, or for the other mode")]
    OtherProblem,
}

impl Optimizer {
    /// The most bytes that a checkpoint can have.
    pub const CHECKPOINT_LIMIT: u64 = (MAX_ENTRIES * ENTRY_BYTES + 64) as u64;

    pub fn checkpoint(&self) -> Vec<u8> {
        let mut bytes =
            [HEADER, &VERSION.to_le_bytes(), &self.problem.fingerprint().to_le_bytes()].concat();
        for (key, Entry { known, answers, guess }) in self.memo.largest(MAX_ENTRIES) {
            bytes.extend(key.iter().flat_map(|half| half.to_le_bytes()));
            bytes.extend(
                [known.cost, guess.unwrap_or(u32::MAX)]
                    .iter()
                    .flat_map(|number| number.to_le_bytes()),
            );
            bytes.extend(answers.to_le_bytes());
            bytes.push(known.proof as u8);
        }
        bytes.extend(checksum(&bytes));
        bytes
    }

    pub fn resume(&self, checkpoint: &[u8]) -> Result<(), CheckpointError> {
        let (body, sum) = checkpoint.split_last_chunk().ok_or(CheckpointError::Damaged)?;
        let mut rest = body.strip_prefix(HEADER).ok_or(CheckpointError::Damaged)?;
        match take(&mut rest).map(u32::from_le_bytes) {
            Some(VERSION) if *sum == checksum(body) => {}
            Some(VERSION) | None => return Err(CheckpointError::Damaged),
            Some(other) => return Err(CheckpointError::Version(other)),
        }
        if take(&mut rest) != Some(self.problem.fingerprint().to_le_bytes()) {
            return Err(CheckpointError::OtherProblem);
        }
        for bytes in rest.chunks(ENTRY_BYTES) {
            let is_sound = |(_, entry): &(Key, Entry)| {
                entry.guess.is_none_or(|id| (id as usize) < self.problem.words.len())
            };
            let (key, entry) =
                read_entry(bytes).filter(is_sound).ok_or(CheckpointError::Damaged)?;
            self.memo.put(key, entry);
        }
        Ok(())
    }
}

fn read_entry(mut bytes: &[u8]) -> Option<(Key, Entry)> {
    let key = [take(&mut bytes)?, take(&mut bytes)?].map(u64::from_le_bytes);
    let [cost, guess] = [take(&mut bytes)?, take(&mut bytes)?].map(u32::from_le_bytes);
    let answers = u16::from_le_bytes(take(&mut bytes)?);
    let known = Known { cost, proof: *PROOFS.get(usize::from(*bytes.first()?))? };
    Some((key, Entry { known, answers, guess: Some(guess).filter(|&id| id != u32::MAX) }))
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*first)
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    let number =
        |chunk: &[u8]| chunk.iter().fold(1, |bits: u64, &byte| bits << 8 | u64::from(byte));
    bytes.chunks(7).fold(0, |sum, chunk| mix(sum ^ number(chunk))).to_le_bytes()
}
