//! The guided screen on a terminal.

use std::io::{self, Write};
use std::time::Duration;

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::style::{Print, Stylize};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};

use super::dialogue::{Console, State};
use crate::calibration::jog::{Command, Direction, STRIDES_MM, Step, Wiggle};
use crate::cli::ask::terminal::{RawMode, has_event};
use crate::cli::ask::{self};
use crate::cli::failure::Outcome;
use crate::cli::output;
use crate::player::PlayError;
use crate::screen::Key;
use crate::{Stop, StopReason};

/// Presses that came during a move count up to this many, so that a held key does not run on.
const MAX_REPEATS: f64 = 3.0;
/// A key that is held repeats faster than this.
const RELEASED: Duration = Duration::from_millis(120);
const WIDEST: usize = 78;

pub struct Screen {
    /// A command that is being typed after a colon.
    line: Option<String>,
    /// A key that came after some repeats of another.
    pending: Option<KeyEvent>,
    is_about_to_quit: bool,
    /// Whether keys that were pressed during the last command are to be dropped.
    must_settle: bool,
    _raw: RawMode,
}

impl Screen {
    pub fn open() -> Result<Self, PlayError> {
        let raw = RawMode::enter().map_err(ask::unreadable)?;
        crossterm::execute!(io::stderr(), EnterAlternateScreen, Hide).map_err(ask::unreadable)?;
        Ok(Self {
            line: None,
            pending: None,
            is_about_to_quit: false,
            must_settle: false,
            _raw: raw,
        })
    }

    fn draw(&self, state: &State<'_>) -> io::Result<()> {
        let width = terminal::size().map_or(WIDEST, |size| usize::from(size.0).saturating_sub(2));
        let width = if width < 20 { WIDEST } else { width.min(WIDEST) };
        let work = if state.step == Step::Spot { "Teaching" } else { "Calibrating" };
        let title = format!("{work} the {}. {}", state.dialogue.machine().name, state.heading());
        let footer = match &self.line {
            Some(line) => format!(":{line}▏"),
            None if self.is_about_to_quit => "Press Esc again to quit without saving.".into(),
            None => keys_help(state.step).into(),
        };
        let reply =
            state.reply.clone().unwrap_or_else(|reason| Some(format!("Not done: {reason}.")));
        let paragraphs = [
            (Some(title), true),
            (Some(state.step.instruction(state.dialogue.screen())), false),
            (state.readout(), true),
            (state.verdict(), false),
            (state.sight.clone(), false),
            (reply, state.reply.is_err()),
            (Some(footer), false),
        ];
        let mut page = String::new();
        for (text, stands_out) in
            paragraphs.into_iter().filter_map(|(text, bold)| Some((text?, bold)))
        {
            for line in textwrap::wrap(&text.replace(char::is_control, "\n"), width) {
                let is_bold = stands_out && output::shows_colour(true);
                page +=
                    &if is_bold { format!(" {}\r\n", line.bold()) } else { format!(" {line}\r\n") };
            }
            page += "\r\n";
        }
        let mut bytes = Vec::new();
        crossterm::queue!(bytes, MoveTo(0, 0), Clear(ClearType::All), Print(page.trim_end()))?;
        io::stderr().write_all(&bytes)
    }

    /// Gives `None` for an event that only calls for drawing again.
    fn next_key(&mut self, stop: &Stop) -> Result<Option<KeyEvent>, PlayError> {
        while self.pending.is_none() && !has_event(ask::PATIENCE).map_err(ask::unreadable)? {
            PlayError::heed(stop)?;
        }
        let key = match self.pending.take() {
            Some(key) => Some(key),
            None => pressed(event::read().map_err(ask::unreadable)?),
        };
        // In raw mode, Ctrl-C is a key and raises no signal.
        if key.is_some_and(|key| {
            key.modifiers == KeyModifiers::CONTROL
                && matches!(key.code, KeyCode::Char('c' | 'd' | 'z'))
        }) {
            stop.request(StopReason::Interrupt);
        }
        PlayError::heed(stop).map(|()| key)
    }

    /// Takes the waiting repeats of `key`, and gives how many presses there were in all.
    fn count_presses(&mut self, key: KeyEvent) -> io::Result<f64> {
        let mut presses = 1.0;
        while self.pending.is_none() && has_event(Duration::ZERO)? {
            match pressed(event::read()?) {
                Some(next) if next.code == key.code => presses += 1.0,
                next => self.pending = next,
            }
        }
        Ok(MAX_REPEATS.min(presses))
    }

    /// Waits until no key is held. Otherwise one would step on into the glass, or answer a
    /// question that has not been seen.
    fn settle(&mut self, stop: &Stop) -> Result<(), PlayError> {
        while self.pending.is_some() || has_event(RELEASED).map_err(ask::unreadable)? {
            self.next_key(stop)?;
        }
        Ok(())
    }

    fn edit_line(&mut self, code: KeyCode) -> Option<Result<Command, String>> {
        let line = self.line.as_mut()?;
        match code {
            KeyCode::Enter => return self.line.take().map(|line| line.parse()),
            KeyCode::Char(letter) => line.push(letter),
            KeyCode::Backspace => drop(line.pop()),
            KeyCode::Esc => self.line = None,
            _ => {}
        }
        None
    }
}

impl Console for Screen {
    fn ask(&mut self, state: &State<'_>, stop: &Stop) -> Outcome<Result<Command, String>> {
        if std::mem::take(&mut self.must_settle) {
            self.settle(stop)?;
        }
        loop {
            self.draw(state).map_err(ask::unreadable)?;
            let Some(key) = self.next_key(stop)? else { continue };
            let was_about_to_quit = std::mem::take(&mut self.is_about_to_quit);
            let command = match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
                (KeyCode::Char('s'), true) => Some(Command::Save),
                (KeyCode::Char('h'), true) => command_for(KeyCode::Backspace, state),
                (_, true) => None,
                (code, _) if self.line.is_some() => match self.edit_line(code) {
                    Some(typed) => return Ok(typed),
                    None => None,
                },
                (KeyCode::Esc, _) if was_about_to_quit => Some(Command::Quit),
                (code, _) => {
                    self.is_about_to_quit = code == KeyCode::Esc;
                    self.line = (code == KeyCode::Char(':')).then(String::new);
                    command_for(code, state)
                }
            };
            let Some(command) = command else { continue };
            self.must_settle = !state.step.is_homed()
                || matches!(command, Command::Lower | Command::Ok | Command::Skip | Command::Undo);
            let presses = self.count_presses(key).map_err(ask::unreadable)?;
            return Ok(Ok(match command {
                Command::Jog(way, None) if state.step.is_homed() => {
                    Command::Jog(way, Some(presses * state.dialogue.stride_mm))
                }
                command => command,
            }));
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        crossterm::execute!(io::stderr(), Show, LeaveAlternateScreen).ok();
    }
}

fn pressed(event: Event) -> Option<KeyEvent> {
    event.as_key_event().filter(|key| key.kind != KeyEventKind::Release)
}

fn command_for(code: KeyCode, state: &State<'_>) -> Option<Command> {
    Some(match (state.step, code) {
        (Step::PenWiggle, KeyCode::Down) => Command::Saw(Wiggle::Dipped),
        (Step::PenWiggle, KeyCode::Up) => Command::Saw(Wiggle::Rose),
        (Step::PenWiggle | Step::AxisWiggle(_), KeyCode::Char('n' | 'N')) => {
            Command::Saw(Wiggle::Still)
        }
        (Step::PenWiggle | Step::AxisWiggle(_), KeyCode::Char(' ')) => Command::Again,
        (Step::Review, KeyCode::Char(letter)) if letter.is_ascii_alphabetic() => {
            Command::Tap(Some(Key::Letter(letter.to_ascii_lowercase())))
        }
        (Step::Review, KeyCode::Backspace) => Command::Tap(Some(Key::Backspace)),
        (Step::Review, KeyCode::Delete) => Command::Clear,
        (Step::Save, KeyCode::Enter) => Command::Save,
        (_, KeyCode::Left) => Command::Jog(Direction::Left, None),
        (_, KeyCode::Right) => Command::Jog(Direction::Right, None),
        (_, KeyCode::Up) => Command::Jog(Direction::Back, None),
        (_, KeyCode::Down) => Command::Jog(Direction::Front, None),
        (_, KeyCode::Tab) => {
            let finer = STRIDES_MM.into_iter().find(|&mm| mm < state.dialogue.stride_mm);
            Command::Stride(finer.unwrap_or(STRIDES_MM[0]))
        }
        (_, KeyCode::Char('-') | KeyCode::PageDown) => Command::Lower,
        (_, KeyCode::Char('+' | '=') | KeyCode::PageUp) => Command::Raise,
        (_, KeyCode::Char(' ')) => Command::Tap(None),
        (_, KeyCode::Char('>')) => Command::Skip,
        (_, KeyCode::Char('<')) => Command::Undo,
        (_, KeyCode::Enter) => Command::Ok,
        _ => return None,
    })
}

fn keys_help(step: Step) -> &'static str {
    match step {
        Step::MakeRoom => "Enter ready   > skip the wiggles   Esc quit",
        Step::Home => "Enter ready   Esc quit",
        Step::Save => "Enter save   < back   Esc quit",
        Step::Start | Step::Screen | Step::Spot => {
            "←→↑↓ jog   Tab step   Enter it is there   < back   Esc quit"
        }
        Step::Park => "Enter parked   < back   Esc quit",
        Step::PenWiggle => {
            "↓ it dipped   ↑ it rose   N it stayed still   Space again\n< back   Esc quit"
        }
        Step::AxisWiggle(_) => {
            "← left   → right   ↑ to the back   ↓ to the front   Space again\n< back   Esc quit"
        }
        Step::Height => {
            "←→↑↓ jog   Tab step   - lower   + raise   Space tap   Enter a letter appeared\n> keep the old height   < back   Esc quit"
        }
        Step::Measure(_) | Step::TouchUp(_) => {
            "←→↑↓ jog   Tab step   Enter it is there\n> skip   < back   Esc quit"
        }
        Step::Review => {
            "A to Z, Backspace tap that key   Delete clear the row   - lower   + raise\n\
            ←→↑↓ jog   Tab step   Space tap here   Enter this is the key's centre\n\
            :tablet ipad or :ruler MM correct the scale\nCtrl-S save   < back   Esc quit"
        }
    }
}
