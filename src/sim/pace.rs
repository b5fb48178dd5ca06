//! Holds the virtual clock back to the wall's, so that a person can watch.

use std::thread;
use std::time::{Duration, Instant};

use super::Simulator;

/// After a longer lull the clock goes on from where it is, and does not race to catch up.
const MAX_ARREARS: Duration = Duration::from_millis(100);

pub struct Pace {
    speed: f64,
    /// A virtual time, and the moment at which it is due.
    mark: (u64, Instant),
}

impl Pace {
    fn due(&mut self, virtual_ms: u64, now: Instant) -> Instant {
        let step = Duration::from_millis(virtual_ms - self.mark.0).div_f64(self.speed);
        let due = self.mark.1 + step;
        self.mark = (virtual_ms, if now > due + MAX_ARREARS { now } else { due });
        self.mark.1
    }
}

impl Simulator {
    /// Has the port and the camera take their time, divided by `speed`.
    pub(crate) fn paced(self, speed: f64) -> Self {
        let mut world = self.world();
        world.pace = Some(Pace { speed, mark: (world.now_ms, Instant::now()) });
        drop(world);
        self
    }

    pub(super) fn keep_pace(&self) {
        let mut world = self.world();
        let (virtual_ms, now) = (world.now_ms, Instant::now());
        let due = world.pace.as_mut().map_or(now, |pace| pace.due(virtual_ms, now));
        drop(world);
        thread::sleep(due - now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_delays_are_made_up_and_a_lull_is_not() {
        let start = Instant::now();
        let after = |ms| start + Duration::from_millis(ms);
        let mut pace = Pace { speed: 2.0, mark: (0, start) };
        assert_eq!(pace.due(200, after(10)), after(100));
        assert_eq!(pace.due(400, after(230)), after(200));
        assert_eq!(pace.due(600, after(5000)), after(5000));
        assert_eq!(pace.due(800, after(5000)), after(5100));
    }
}
