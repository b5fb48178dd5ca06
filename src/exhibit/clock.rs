use std::thread;
use std::time::{Duration, Instant};

use crate::Stop;
use crate::engine::PlayError;
use crate::session::Rig;
use crate::sim::Simulator;

const STEP: Duration = Duration::from_millis(50);

/// The rig's time, which is the simulator's or the wall's. A stop ends any wait.
#[derive(Clone, Copy)]
pub struct Clock<'a> {
    simulator: Option<&'a Simulator>,
    began: Instant,
    stop: &'a Stop,
}

impl<'a> Clock<'a> {
    pub fn new(rig: &'a Rig, stop: &'a Stop) -> Self {
        Self { simulator: rig.simulator(), began: Instant::now(), stop }
    }

    pub fn stop(&self) -> &'a Stop {
        self.stop
    }

    pub fn now(&self) -> Duration {
        self.simulator.map_or(self.began.elapsed(), |it| Duration::from_millis(it.now_ms()))
    }

    pub fn wait(&self, time: Duration) -> Result<(), PlayError> {
        self.wait_until(time, || Ok(false))
    }

    pub fn wait_until(
        &self,
        most: Duration,
        mut is_done: impl FnMut() -> Result<bool, PlayError>,
    ) -> Result<(), PlayError> {
        let end = self.now() + most;
        while self.now() < end && !is_done()? {
            PlayError::heed(self.stop)?;
            match self.simulator {
                Some(simulator) => simulator.wait(STEP),
                None => thread::sleep(STEP),
            }
        }
        Ok(())
    }

    /// A simulator remembers all that it has done, for a replay that an exhibit never makes.
    pub fn forget_the_past(&self) {
        self.simulator.inspect(|simulator| simulator.forget_the_past());
    }
}
