//! An EiBotBoard: its serial input, its motion queue and its outputs.
//!
//! It shares no code with the driver, and keeps the traps of each firmware.

mod commands;
mod servo;

use std::collections::VecDeque;

use servo::Servo;

use super::mechanism::Signals;

/// The version's three numbers.
pub type Firmware = [u8; 3];

/// The reading of the motor supply at 9 V.
const FULL_SUPPLY: u16 = 300;
const BACKSPACE: u8 = 0x08;

#[derive(Debug, Clone, Copy)]
enum Queued {
    Move {
        ms: u32,
        steps: [i32; 2],
    },
    Servo {
        pin: u8,
        pulse: u16,
        rate: u16,
        wait_ms: u32,
    },
    /// A pen command while the lift is taken for a solenoid.
    Solenoid {
        wait_ms: u32,
    },
    Motors {
        microsteps: Option<u8>,
    },
}

pub struct Ebb {
    pub output: VecDeque<u8>,
    pub supply: u16,
    pub button_latch: bool,
    firmware: Firmware,
    input: VecDeque<u8>,
    /// What has been read of the present line. It outlives the program that sent it.
    line: Vec<u8>,
    /// A command that found the queue full, with its reply. Nothing else is parsed meanwhile.
    stalled: Option<(Queued, String)>,
    queue: VecDeque<Queued>,
    /// The command in hand, and the milliseconds that it has had.
    running: Option<(Queued, u32)>,
    depth: usize,
    future_syntax: bool,
    acknowledges: bool,
    wants_checksums: bool,
    has_own_drivers: bool,
    spare_byte: u8,
    auto_enable: bool,
    pub motors_on: bool,
    microsteps: u8,
    counters: [f64; 2],
    power_threshold: u16,
    power_latch: bool,
    servo: Servo,
}

impl Ebb {
    /// A board as it boots.
    pub fn new(firmware: Firmware) -> Self {
        Self {
            output: VecDeque::new(),
            supply: FULL_SUPPLY,
            button_latch: false,
            firmware,
            input: VecDeque::new(),
            line: Vec::new(),
            stalled: None,
            queue: VecDeque::new(),
            running: None,
            depth: 1,
            future_syntax: false,
            acknowledges: true,
            wants_checksums: false,
            has_own_drivers: true,
            spare_byte: 0,
            auto_enable: true,
            motors_on: false,
            microsteps: 16,
            counters: [0.0; 2],
            power_threshold: 0,
            power_latch: false,
            servo: Servo::default(),
        }
    }

    pub fn receive(&mut self, bytes: &[u8]) {
        self.input.extend(bytes);
        self.parse_input();
    }

    /// Lets one millisecond pass.
    pub fn tick(&mut self) -> Signals {
        self.start_next();
        self.power_latch |= self.supply < self.power_threshold;
        let mut turns = [0.0; 2];
        if let Some((command, elapsed_ms)) = self.running.take() {
            if let Queued::Move { ms, steps } = command {
                // Steps are counted whether or not a motor follows them.
                let issued = steps.map(|steps| f64::from(steps) / f64::from(ms));
                self.counters = [0, 1].map(|motor| self.counters[motor] + issued[motor]);
                if self.motors_on && self.has_own_drivers && self.supply > FULL_SUPPLY / 2 {
                    turns = issued.map(|steps| steps * 16.0 / f64::from(self.microsteps));
                }
            }
            self.running =
                Some((command, elapsed_ms + 1)).filter(|&(_, ms)| ms < duration_ms(command));
        }
        Signals { turns, lift: self.servo.tick().map(|(pin, width)| (pin, width.into())) }
    }

    fn start_next(&mut self) {
        while self.running.is_none()
            && let Some(command) = self.queue.pop_front()
        {
            match command {
                Queued::Move { .. } => self.motors_on |= self.auto_enable,
                Queued::Servo { pin, pulse, rate, .. } => self.servo.head_for(pin, pulse, rate),
                Queued::Solenoid { .. } => {}
                Queued::Motors { microsteps } => self.switch_motors(microsteps),
            }
            self.running = (duration_ms(command) > 0).then_some((command, 0));
            self.parse_input();
        }
    }

    fn switch_motors(&mut self, microsteps: Option<u8>) {
        self.motors_on = microsteps.is_some();
        self.microsteps = microsteps.unwrap_or(self.microsteps);
        self.counters = [0.0; 2];
    }

    fn parse_input(&mut self) {
        loop {
            if self.queue.len() < self.depth
                && let Some((command, reply)) = self.stalled.take()
            {
                self.queue.push_back(command);
                self.output.extend(reply.bytes());
            }
            let Some(byte) = self.input.pop_front_if(|_| self.stalled.is_none()) else { return };
            match byte {
                BACKSPACE => self.output.extend(self.line.pop().iter().flat_map(|_| *b" \x08")),
                b'\n' => {}
                b'\r' if self.line.is_empty() => {}
                b'\r' => {
                    let line = std::mem::take(&mut self.line);
                    self.obey(&String::from_utf8_lossy(&line).to_uppercase());
                }
                _ => self.line.push(byte),
            }
        }
    }
}

fn duration_ms(command: Queued) -> u32 {
    match command {
        Queued::Move { ms, .. }
        | Queued::Servo { wait_ms: ms, .. }
        | Queued::Solenoid { wait_ms: ms } => ms,
        Queued::Motors { .. } => 0,
    }
}

#[cfg(test)]
impl Ebb {
    pub fn is_lowering(&self) -> bool {
        !self.servo.commanded_up
    }
}
