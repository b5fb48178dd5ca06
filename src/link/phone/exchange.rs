//! Where the camera's thread asks for frames, and one phone's page hands them in.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde::Serialize;
use tokio::sync::watch;

use super::settling::{Glimpse, Settling};

#[derive(Default)]
pub struct Exchange {
    state: Mutex<State>,
    delivered: Condvar,
    /// Wakes the pages that wait for orders.
    changes: watch::Sender<()>,
}

#[derive(Default)]
struct State {
    /// The name that the phone gives itself. Another one's view would not fit the calibration, so
    /// it stays the camera even while it is silent.
    holder: Option<String>,
    orders: Orders,
    frame: Option<Vec<u8>>,
    settling: Settling,
}

/// What the page is to do.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Orders {
    /// It is to take a frame, and send it with this number. That is random, so a frame which was
    /// taken for an earlier request, even of another run, passes for no other.
    pub ticket: Option<u32>,
    /// A run waits for it to be aimed.
    pub aiming: bool,
}

/// Another phone is the camera.
#[derive(Debug)]
pub struct Taken;

impl Exchange {
    /// Makes any earlier ticket void.
    pub fn ask(&self) {
        self.change(|state| (state.orders.ticket, state.frame) = (Some(fastrand::u32(..)), None));
    }

    /// The frame that was asked for, if it comes within `time`.
    pub fn collect(&self, time: Duration) -> Option<Vec<u8>> {
        let waited = self.delivered.wait_timeout_while(self.state(), time, |it| it.frame.is_none());
        waited.unwrap_or_else(PoisonError::into_inner).0.frame.take()
    }

    pub fn has_phone(&self) -> bool {
        self.state().holder.is_some()
    }

    pub fn set_aiming(&self, aiming: bool) {
        self.change(|state| (state.orders.aiming, state.settling) = (aiming, Settling::default()));
    }

    pub fn is_ready_by(&self, test: fn(&Settling) -> bool) -> bool {
        test(&self.state().settling)
    }

    pub fn subscribe(&self) -> watch::Receiver<()> {
        self.changes.subscribe()
    }

    /// Makes `phone` the camera, in place of any other.
    pub fn claim(&self, phone: &str) {
        self.change(|it| (it.holder, it.settling) = (Some(phone.into()), Settling::default()));
    }

    pub fn orders_for(&self, phone: &str) -> Result<Orders, Taken> {
        Ok(self.held_by(phone)?.orders)
    }

    /// A frame whose ticket is void is dropped.
    pub fn hand_in(&self, phone: &str, ticket: u32, frame: Vec<u8>) -> Result<(), Taken> {
        let mut state = self.held_by(phone)?;
        if state.orders.ticket.take_if(|wanted| *wanted == ticket).is_some() {
            state.frame = Some(frame);
            self.delivered.notify_all();
        }
        Ok(())
    }

    pub fn glimpse(&self, phone: &str, glimpse: Glimpse, now: Instant) -> Result<(), Taken> {
        self.held_by(phone).map(|mut state| state.settling.see(glimpse, now))
    }

    /// The first phone to come is the camera.
    fn held_by(&self, phone: &str) -> Result<MutexGuard<'_, State>, Taken> {
        let mut state = self.state();
        if state.holder.get_or_insert_with(|| phone.into()) == phone {
            Ok(state)
        } else {
            Err(Taken)
        }
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state());
        self.changes.send_replace(());
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
