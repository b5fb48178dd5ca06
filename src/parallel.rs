//! Independent pieces of work, shared among the cores.

use std::sync::{Mutex, PoisonError};
use std::{panic, thread};

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Does `work` for each item on every core, and gives the results in order.
pub fn map<T, R: Send>(
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let queue = Mutex::new(items.enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work_through =
        || std::iter::from_fn(next).map(|(place, item)| (place, work(item))).collect::<Vec<_>>();
    let mut results: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..cores()).map(|_| scope.spawn(work_through)).collect();
        let shares = workers.into_iter().map(|worker| worker.join());
        shares.flat_map(|share| share.unwrap_or_else(|cause| panic::resume_unwind(cause))).collect()
    });
    results.sort_unstable_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_keep_the_order_of_their_items() {
        let squares = super::map(0..1000, |number| {
            std::thread::yield_now();
            number * number
        });
        assert!(squares.into_iter().eq((0..1000).map(|number| number * number)));
    }
}
