//! What has been proved of each position. It is shared between threads, and holds only proofs, so
//! that forgetting any of it costs time and never changes a result.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

const SHARDS: usize = 256;
/// Of an entry, at the emptiest that a hash map gets, and with its copies in a checkpoint.
const BYTES_PER_ENTRY: usize = 170;

/// 128 random bits for a set of answers, the guesses left and the hints in force.
pub type Key = [u64; 2];

pub fn answer_key(id: usize) -> Key {
    [1, 2].map(|half| mix(mix(half) ^ (id as u64) << 8))
}

/// Adds the answers of one key to another's, or takes them away.
pub fn merge(key: Key, other: Key) -> Key {
    [key[0] ^ other[0], key[1] ^ other[1]]
}

/// SplitMix64. Keys are stored in checkpoints, so they must never depend on a library's version.
pub fn mix(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Proof {
    /// The cost is at least this.
    Bound,
    /// The same, and counting every guess's classes can raise it no further.
    Counted,
    Exact,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Known {
    pub cost: u32,
    pub proof: Proof,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    pub known: Known,
    pub answers: u16,
    /// The id of a guess that has an exact cost, where finding one took a search.
    pub guess: Option<u32>,
}

pub struct Memo {
    shards: Vec<Mutex<FxHashMap<Key, Entry>>>,
    shard_limit: usize,
}

impl Memo {
    pub fn new(bytes: usize) -> Self {
        let shards = (0..SHARDS).map(|_| Mutex::default()).collect();
        Self { shards, shard_limit: (bytes / SHARDS / BYTES_PER_ENTRY).max(2) }
    }

    pub fn get(&self, key: Key) -> Option<Entry> {
        self.shard(key).get(&key).copied()
    }

    /// Keeps the stronger of the new proof and any old one.
    pub fn put(&self, key: Key, new: Entry) {
        let mut shard = self.shard(key);
        if shard.len() >= self.shard_limit {
            forget_smaller_half(&mut shard);
        }
        let old = shard.entry(key).or_insert(new);
        old.known = Known {
            cost: old.known.cost.max(new.known.cost),
            proof: old.known.proof.max(new.known.proof),
        };
        old.guess = old.guess.or(new.guess);
    }

    /// The entries that took most work, which are those of the largest sets.
    pub fn largest(&self, count: usize) -> Vec<(Key, Entry)> {
        let of_shard = |shard: &Mutex<FxHashMap<Key, Entry>>| {
            let mut entries: Vec<_> =
                lock(shard).iter().map(|(&key, &entry)| (key, entry)).collect();
            entries.sort_unstable_by_key(|(_, entry)| std::cmp::Reverse(entry.answers));
            entries.into_iter().take(count / SHARDS)
        };
        self.shards.iter().flat_map(of_shard).collect()
    }

    fn shard(&self, key: Key) -> MutexGuard<'_, FxHashMap<Key, Entry>> {
        lock(&self.shards[key[0] as usize % SHARDS])
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn forget_smaller_half(shard: &mut FxHashMap<Key, Entry>) {
    let mut ranks: Vec<_> = shard.iter().map(|(key, entry)| (entry.answers, key[1])).collect();
    let median = *ranks.select_nth_unstable(shard.len() / 2).1;
    shard.retain(|key, entry| (entry.answers, key[1]) >= median);
}
