//! Puts columns in the order of their scores.

use super::LANES;

/// The columns that are `wanted`, by falling score and then in order.
pub fn best_first(scores: &[u16], wanted: impl Fn(usize) -> bool) -> Vec<usize> {
    let columns: Vec<_> = (0..scores.len()).filter(|&column| wanted(column)).collect();
    let top = columns.iter().map(|&column| scores[column]).fold(0, u16::max);
    let rank = |column: usize| usize::from(top - scores[column]);
    let mut starts = vec![0; usize::from(top) + 2];
    columns.iter().for_each(|&column| starts[rank(column) + 1] += 1);
    (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
    let mut sorted = vec![0; columns.len()];
    for column in columns {
        sorted[starts[rank(column)]] = column;
        starts[rank(column)] += 1;
    }
    sorted
}

/// The `count` best columns that split at all, by falling score and then in order.
pub fn top(scores: &[u16], count: usize) -> Vec<usize> {
    let peaks = block_peaks(scores);
    let (best, mut columns) = (peaks.iter().copied().fold(0, u16::max), Vec::new());
    for wanted in (2..=best).rev() {
        let blocks = (0..)
            .step_by(LANES)
            .zip(scores.chunks(LANES))
            .zip(&peaks)
            .filter(|(_, peak)| **peak >= wanted);
        let scored = blocks.flat_map(|((first, block), _)| (first..).zip(block));
        columns.extend(
            scored
                .filter(|column| *column.1 == wanted)
                .map(|column| column.0)
                .take(count - columns.len()),
        );
        if columns.len() == count {
            break;
        }
    }
    columns
}

/// The highest score in each block of columns.
pub(super) fn block_peaks(scores: &[u16]) -> Vec<u16> {
    scores.chunks(LANES).map(|block| block.iter().copied().fold(0, u16::max)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_top_is_the_head_of_the_whole_order() {
        let scores: Vec<_> = (0..300_u16).map(|column| column * 7 % 11).collect();
        let all = best_first(&scores, |column| scores[column] > 1);
        assert!(all.is_sorted_by_key(|&column| (u16::MAX - scores[column], column)));
        assert_eq!((top(&scores, 40), top(&scores, usize::MAX)), (all[..40].to_vec(), all));
    }
}
