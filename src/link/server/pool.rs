//! The open connections, and which of them gives way to a newcomer.

use std::io::{self, ErrorKind};
use std::net::IpAddr;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::Notify;

use super::patience::Patience;

/// How many connections a browser makes to one server. An address with more is the first to lose one.
const BROWSERS_SHARE: usize = 6;

/// What a connection's last request came to. The standing that has the most connections gives one
/// up, so that none can crowd another out. Of equals, the last here does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Standing {
    Guest,
    /// A WebSocket, or a reply with no end.
    Stream,
    /// It has had no answer yet, or a refusal.
    Stranger,
}

#[derive(Default)]
pub struct Pool(Vec<Weak<Shared>>);

/// It stays open until it is evicted, or it and its [`Socket`] are dropped.
pub struct Connection(Arc<Shared>);

/// A connection's bytes. It fails once the connection is evicted, or the client stops reading.
pub struct Socket {
    shared: Arc<Shared>,
    patience: Patience,
}

struct Shared {
    peer: IpAddr,
    state: Mutex<State>,
    closed: Notify,
}

struct State {
    /// It is kept here so that eviction frees its descriptor at once, even from a WebSocket's task.
    stream: Option<TcpStream>,
    standing: Standing,
    last_active: Instant,
    /// By [`Direction`].
    wakers: [Waker; 2],
}

#[derive(Clone, Copy)]
enum Direction {
    Read,
    Write,
}

impl Pool {
    pub fn add(&mut self, stream: TcpStream, peer: IpAddr) -> Connection {
        let state = Mutex::new(State {
            stream: Some(stream),
            standing: Standing::Stranger,
            last_active: Instant::now(),
            wakers: [Waker::noop().clone(), Waker::noop().clone()],
        });
        let shared = Arc::new(Shared { peer, state, closed: Notify::new() });
        self.0.push(Arc::downgrade(&shared));
        Connection(shared)
    }

    pub fn shrink_to(&mut self, size: usize) {
        self.0.retain(|shared| shared.strong_count() > 0);
        while self.0.len() > size {
            self.evict();
        }
    }

    /// Closes the connection that will be missed least.
    pub fn evict(&mut self) {
        let mut open: Vec<_> = self.0.iter().filter_map(Weak::upgrade).collect();
        let seats: Vec<_> = open.iter().map(|shared| shared.seat()).collect();
        if let Some(index) = least_needed(&seats) {
            open.swap_remove(index).close();
        }
        self.0 = open.iter().map(Arc::downgrade).collect();
    }
}

struct Seat {
    standing: Standing,
    peer: IpAddr,
    last_active: Instant,
}

/// The idlest, of the greediest address, of the largest standing.
fn least_needed(seats: &[Seat]) -> Option<usize> {
    let (mut by_standing, mut by_peer) = (FxHashMap::default(), FxHashMap::default());
    for seat in seats {
        *by_standing.entry(seat.standing).or_insert(0) += 1;
        *by_peer.entry((seat.standing, seat.peer)).or_insert(0) += 1;
    }
    (0..seats.len()).max_by_key(|&index| {
        let Seat { standing, peer, last_active } = seats[index];
        let greed = BROWSERS_SHARE.max(by_peer[&(standing, peer)]);
        (by_standing[&standing], standing, greed, std::cmp::Reverse(last_active))
    })
}

impl Connection {
    pub fn peer(&self) -> IpAddr {
        self.0.peer
    }

    pub fn socket(&self, patience: Duration) -> Socket {
        Socket { shared: self.0.clone(), patience: Patience::new(patience) }
    }

    pub fn set_standing(&self, standing: Standing) {
        self.0.lock().standing = standing;
    }

    pub async fn closed(&self) {
        self.0.closed.notified().await;
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn seat(&self) -> Seat {
        let State { standing, last_active, .. } = *self.lock();
        Seat { standing, peer: self.peer, last_active }
    }

    fn close(&self) {
        let mut state = self.lock();
        state.stream = None;
        state.wakers.iter().for_each(Waker::wake_by_ref);
        self.closed.notify_one();
    }

    fn poll<T>(
        &self,
        direction: Direction,
        context: &mut Context<'_>,
        operation: impl FnOnce(Pin<&mut TcpStream>, &mut Context<'_>) -> Poll<io::Result<T>>,
    ) -> Poll<io::Result<T>> {
        let mut state = self.lock();
        let stream = state.stream.as_mut().ok_or(ErrorKind::ConnectionAborted)?;
        let poll = operation(Pin::new(stream), context);
        match poll {
            Poll::Ready(_) => state.last_active = Instant::now(),
            Poll::Pending => state.wakers[direction as usize].clone_from(context.waker()),
        }
        poll
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.shared
            .poll(Direction::Read, context, |stream, context| stream.poll_read(context, buffer))
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let poll = self
            .shared
            .poll(Direction::Write, context, |stream, context| stream.poll_write(context, bytes));
        match self.patience.runs_out(context, &poll) {
            true => Poll::Ready(Err(ErrorKind::TimedOut.into())),
            false => poll,
        }
    }

    /// TCP holds nothing back.
    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.shared.poll(Direction::Write, context, AsyncWrite::poll_shutdown)
    }
}

#[cfg(test)]
mod tests {
    use super::Standing::{Guest, Stranger, Stream};
    use super::*;

    /// Each crowd is a count, a standing and an address, and is idler than those after it.
    fn crowd_that_loses_one(crowds: &[(usize, Standing, u8)]) -> usize {
        let (start, mut seats, mut numbers) = (Instant::now(), Vec::new(), Vec::new());
        for (number, &(count, standing, host)) in crowds.iter().enumerate() {
            let (peer, last_active) =
                ([10, 0, 0, host].into(), start + Duration::from_secs(number as u64));
            seats.extend((0..count).map(|_| Seat { standing, peer, last_active }));
            numbers.resize(seats.len(), number);
        }
        numbers[least_needed(&seats).unwrap()]
    }

    #[test]
    fn the_largest_standing_gives_way_then_a_greedy_address_then_the_idlest() {
        assert_eq!(crowd_that_loses_one(&[(1, Guest, 1), (1, Stream, 1), (1, Stranger, 1)]), 2);
        assert_eq!(crowd_that_loses_one(&[(1, Guest, 1), (1, Stranger, 1), (2, Stream, 1)]), 2);
        assert_eq!(crowd_that_loses_one(&[(1, Stranger, 1), (7, Stranger, 2)]), 1);
        assert_eq!(crowd_that_loses_one(&[(1, Guest, 1), (6, Guest, 2)]), 0);
    }
}
