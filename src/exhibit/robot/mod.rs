//! The exhibit's player. It reads the open row back after every tap, and waits out whatever can pass.

mod aim;
mod arm;
mod hitch;
mod stylus;

use std::time::Duration;

use aim::Aim;
use arm::Arm;
use hitch::Hitch;
use stylus::Stylus;

use super::clock::Clock;
use super::keypad::Keypad;
use super::{Fair, Stand};
use crate::engine::{Notice, Notify, PlayError, Player, Verdicts};
use crate::games::play::{Taps, Verdict};
use crate::games::wordle::{Row, WordlePolicy};
use crate::screen::Key;
use crate::session::{self, Operator, Parking, Rig};
use crate::words::Word;

/// For visitors to read why the guess was chosen.
const THINKING: Duration = Duration::from_millis(1500);
const PAGE_POLL: Duration = Duration::from_millis(300);
/// In seconds, before each new search for a page that shows and is not found. If the page feels
/// nothing it then gives up, since it may be tapping something else.
const RETRIES: [u64; 4] = [15, 30, 60, 120];
const MOST_TAPS_A_WORD: usize = 40;
const MOST_MISSES_IN_A_ROW: usize = 3;
/// In widths of a key, how far from its middle a touch may be before the page is sought again.
const MOST_MISS: f64 = 0.3;
/// The keyboard keeps this far inside the arm's reach if it can, so that a nudge need not move it.
const SPARE_REACH_MM: f64 = 5.0;

pub struct Typist<'a> {
    stylus: Stylus<'a>,
    fair: Fair,
    clock: Clock<'a>,
    operator: &'a dyn Operator,
    is_real: bool,
    /// There is none while the page has to be found.
    keypad: Option<Keypad>,
    /// The row that the last word made.
    entered: Option<Row>,
    time: Duration,
}

impl<'a> Typist<'a> {
    pub fn new(stand: Stand<'a>, fair: Fair, clock: Clock<'a>) -> Result<Self, PlayError> {
        let Stand { rig, calibration, viewport, page, operator } = stand;
        let connection =
            rig.connect(calibration.machine.clone(), calibration.port.as_deref(), operator)?;
        let stylus = Stylus {
            arm: Arm::new(connection, calibration, operator.stop()),
            aim: Aim::new(viewport),
            page,
            is_vouched_for: false,
        };
        let is_real = matches!(rig, Rig::Plotter { .. });
        let (keypad, entered, time) = Default::default();
        let typist = Self { stylus, fair, clock, operator, is_real, keypad, entered, time };
        typist.place_keypad().map_err(Hitch::into_error)?;
        Ok(typist)
    }

    pub fn begin(&mut self) -> Result<(), PlayError> {
        self.await_page()?;
        if let Some(connection) = self.stylus.arm.connection().filter(|_| self.is_real) {
            session::see_to_parking(connection, self.operator)?;
        }
        self.stylus.is_vouched_for = self.operator.parking() != Parking::Presume;
        Ok(())
    }

    pub fn end(&mut self) -> Result<(), PlayError> {
        if self.stylus.arm.is_in_doubt() {
            self.operator.tell("The carriage's place is in doubt. Park it before the next run.");
        }
        Ok(self.stylus.arm.park()?)
    }

    pub fn arm(&mut self) -> &mut Arm {
        &mut self.stylus.arm
    }

    /// How long it has been at work since this was last asked.
    pub fn take_time(&mut self) -> Duration {
        std::mem::take(&mut self.time)
    }

    fn type_whatever_it_takes(&mut self, word: Word) -> Result<Row, PlayError> {
        let mut retries = RETRIES.iter();
        loop {
            self.await_page()?;
            let hitch = match self.type_word(word) {
                Ok(row) => return Ok(row),
                Err(Hitch::Fault(error)) => return Err(error),
                Err(hitch) => hitch,
            };
            self.keypad = None;
            if matches!(hitch, Hitch::Unfelt | Hitch::Astray | Hitch::OutOfReach) {
                self.stylus.arm.lose()?;
                self.show(Some(&hitch));
                let last = RETRIES.last().filter(|_| !matches!(hitch, Hitch::Unfelt));
                let wait = retries.next().or(last).ok_or_else(|| hitch.into_error())?;
                self.stylus.rest()?;
                self.clock.wait(Duration::from_secs(*wait))?;
            }
        }
    }

    fn await_page(&mut self) -> Result<(), PlayError> {
        loop {
            let hitch = match self.stylus.check_page() {
                Err(Hitch::Fault(error)) => return Err(error),
                checked => checked.err(),
            };
            self.show(hitch.as_ref());
            match hitch {
                None => return Ok(()),
                // It may be the stylus that touches, which a move would drag.
                Some(Hitch::Hand) => {}
                Some(_) => {
                    self.keypad = None;
                    self.stylus.rest()?;
                }
            }
            self.clock.wait(PAGE_POLL)?;
            self.stylus.arm.watch()?;
        }
    }

    fn type_word(&mut self, word: Word) -> Result<Row, Hitch> {
        let (spelling, mut misses) = (word.to_string(), 0);
        for _ in 0..MOST_TAPS_A_WORD {
            let keypad = self.found_keypad()?;
            let key = next_key(self.fair.lock().typed(), &spelling);
            let target = keypad.target(key);
            let felt = self.stylus.tap(self.stylus.aim.pose.apply(target.centre))?;
            misses = if felt.is_empty() { misses + 1 } else { 0 };
            let is_off =
                felt.iter().any(|at| at.distance(target.centre) > MOST_MISS * target.size.x);
            if felt.len() != 1 || is_off {
                tracing::info!("a tap on {} was felt at {felt:?}", key.label());
            }
            if is_off || misses >= MOST_MISSES_IN_A_ROW {
                // It may have been a finger, or the carriage may have been knocked.
                self.stylus.arm.lose()?;
                continue;
            }
            let row = felt.iter().find_map(|_| self.fair.lock().press(key));
            self.keypad = Some(keypad);
            if let Some(row) = row {
                return Ok(row);
            }
        }
        Err(Hitch::Astray)
    }

    /// The page is sought after any rest, since a free carriage can be pushed.
    fn found_keypad(&mut self) -> Result<Keypad, Hitch> {
        let is_resting = self.stylus.arm.connection().is_some();
        if let Some(keypad) =
            self.keypad.take_if(|it| !is_resting && it.size == self.stylus.aim.size)
        {
            return Ok(keypad);
        }
        if let Some(mm) = self.stylus.find_page()? {
            self.operator.tell(&match self.stylus.arm.is_in_doubt() {
                true => format!(
                    "Taps land {mm:.0} mm off, as the tablet or the carriage has moved; correcting \
                     for that. The motors now hold the carriage between rounds."
                ),
                false => Notice::TabletMoved { mm }.to_string(),
            });
        }
        self.place_keypad()
    }

    fn place_keypad(&self) -> Result<Keypad, Hitch> {
        let Stylus { arm, aim, .. } = &self.stylus;
        let within = |mm| Keypad::place(aim.size, |at| arm.reaches_by(aim.pose.apply(at), mm));
        let keypad = within(SPARE_REACH_MM).or_else(|| within(0.0)).ok_or(Hitch::OutOfReach)?;
        self.fair.lock().show_keypad(&keypad);
        Ok(keypad)
    }

    fn show(&self, hitch: Option<&Hitch>) {
        let sentence = hitch.map(Hitch::sentence);
        let is_news = self.fair.lock().show_hitch(sentence);
        if is_news {
            self.operator.tell(sentence.unwrap_or("The tablet shows its page."));
        }
    }
}

/// The key that brings a row which reads `typed` nearer to being entered as `word`.
fn next_key(typed: &str, word: &str) -> Key {
    match word.strip_prefix(typed).map(|rest| rest.chars().next()) {
        Some(Some(letter)) => Key::Letter(letter),
        Some(None) => Key::Enter,
        None => Key::Backspace,
    }
}

impl Player<WordlePolicy> for Typist<'_> {
    fn enter(
        &mut self,
        _: &mut WordlePolicy,
        word: Option<&Word>,
        taps: &Taps,
        _: Notify<'_>,
    ) -> Result<(), PlayError> {
        let Some(&word) = word else { return Ok(()) };
        let began = self.clock.now();
        self.clock.wait(THINKING)?;
        self.entered = Some(self.type_whatever_it_takes(word)?);
        self.clock.wait(Duration::from_millis(taps.pause_ms.into()))?;
        self.time += self.clock.now() - began;
        Ok(())
    }

    fn was_cut_short(&self) -> bool {
        self.entered.is_none()
    }

    fn look(
        &mut self,
        _: &mut WordlePolicy,
        _: &[Word],
        _: Notify<'_>,
    ) -> Result<Verdicts<WordlePolicy>, PlayError> {
        Ok(vec![self.entered.take().map_or(Verdict::Missed, Verdict::Taken)])
    }
}
