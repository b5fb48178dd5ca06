//! The simulator's serial port. Virtual time passes while the host waits for bytes.

use std::io;
use std::time::Duration;

use super::Simulator;
use crate::plotter::Port;

/// The USB cable, and the ways in which it can fail.
#[derive(Debug, Default)]
pub struct Cable {
    pub unplugged: bool,
    /// The board still listens, but its replies are lost.
    pub mute: bool,
    /// The time from a write until the board has it.
    pub latency_ms: u32,
    /// Replies arrive a byte at a time.
    pub dribbles: bool,
}

impl Cable {
    fn check(&self) -> io::Result<()> {
        if self.unplugged { Err(io::ErrorKind::BrokenPipe.into()) } else { Ok(()) }
    }
}

pub struct VirtualPort(pub Simulator);

impl VirtualPort {
    fn receive(&self, buffer: &mut [u8], timeout: Duration) -> io::Result<usize> {
        let mut world = self.0.world();
        for _ in 0..timeout.as_millis().max(1) {
            world.cable.check()?;
            if world.cable.mute {
                world.board.output().clear();
            } else if !world.board.output().is_empty() {
                let room = if world.cable.dribbles { 1 } else { buffer.len() };
                return io::Read::read(world.board.output(), &mut buffer[..room]);
            }
            world.tick();
        }
        Ok(0)
    }
}

impl Port for VirtualPort {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut world = self.0.world();
        world.cable.check()?;
        (0..world.cable.latency_ms).for_each(|_| world.tick());
        world.board.receive(bytes);
        Ok(())
    }

    fn read(&mut self, buffer: &mut [u8], timeout: Duration) -> io::Result<usize> {
        let count = self.receive(buffer, timeout);
        self.0.keep_pace();
        count
    }

    fn now(&self) -> Duration {
        Duration::from_millis(self.0.world().now_ms)
    }
}
