use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use image::RgbImage;

use super::lookout::Lookout;
use super::reveal::Reveal;
use super::{Event, Hands, PlayError, Player, Report};
use crate::Stop;
use crate::games::wordle::{Key, Row};
use crate::vision::camera::Camera;
use crate::vision::{ReadError, Seen, View};
use crate::words::{Lexicon, Word};

/// A row that is not as it should be is believed once it has stood this long, since the camera
/// may be behind. One that has not changed at all must stand twice as long.
const SETTLED: Duration = Duration::from_millis(600);
const MAX_LAG: Duration = Duration::from_secs(3);
const MAX_UNFELT_TAPS: usize = 8;
const MAX_MENDS: usize = 15;
/// A refused word and a missed Enter look alike, so Enter is tried again, and more often with a
/// stylus that has missed before.
const ENTER_TRIES: [usize; 2] = [3, 5];
/// A letter that is less probable than this is taken to be wrong, and is typed again.
const SURE: f32 = 0.6;

type Helper<'a> = Box<dyn FnMut(&PlayError, Option<&RgbImage>) -> bool + 'a>;

/// Plays by a camera. It presses Enter only on a row that it has read back.
pub struct Sighted<'a> {
    lookout: Lookout<'a>,
    /// The letters in the open row, with `?` for one that could not be told.
    typed: String,
    has_missed: bool,
    helper: Helper<'a>,
}

impl<'a> Sighted<'a> {
    /// A player for a game that knows the words of `lexicon`.
    pub fn new(
        hands: &'a mut dyn Hands,
        camera: &'a mut dyn Camera,
        lexicon: Lexicon,
        stop: &Stop,
    ) -> Self {
        let lookout = Lookout::new(hands, camera, lexicon, stop);
        Self { lookout, typed: String::new(), has_missed: false, helper: Box::new(|_, _| false) }
    }

    /// When it cannot see or its taps go wrong, `helper` gets the cause and the last frame, and
    /// says whether to try again.
    pub fn with_helper(
        self,
        helper: impl FnMut(&PlayError, Option<&RgbImage>) -> bool + 'a,
    ) -> Self {
        Self { helper: Box::new(helper), ..self }
    }

    fn with_help<T>(
        &mut self,
        mut attempt: impl FnMut(&mut Self) -> Result<T, PlayError>,
    ) -> Result<T, PlayError> {
        loop {
            match attempt(self) {
                Err(error)
                    if error.can_be_helped()
                        && (self.helper)(&error, self.lookout.last_frame.as_ref()) => {}
                result => return result,
            }
        }
    }

    /// Types and mends until the row reads as `word`.
    fn spell(
        &mut self,
        index: usize,
        word: &str,
        observe: &mut dyn FnMut(Event<'_>),
    ) -> Result<(), PlayError> {
        let mut unfelt = 0;
        for _ in 0..MAX_MENDS {
            let keys = mend(&self.typed, word);
            self.lookout.hands.press(&keys, 0)?;
            let before = std::mem::replace(&mut self.typed, word.into());
            self.typed = self.read_back(index, word, &before)?;
            if self.typed == word {
                return Ok(());
            }
            self.has_missed = true;
            unfelt = if self.typed == before { unfelt + keys.len() } else { 0 };
            if unfelt >= MAX_UNFELT_TAPS {
                return Err(PlayError::TapsKeepMissing);
            }
            observe(Event::Mending(&self.typed));
        }
        Err(PlayError::TapsGoAstray)
    }

    /// A frame that shows the whole word shows the last tap, so it is believed at once.
    fn read_back(&mut self, index: usize, word: &str, before: &str) -> Result<String, PlayError> {
        let (lag, mut standing) = (self.lookout.lag, None);
        let (typed, took) = self.lookout.watch(|view, _, elapsed| {
            let typed = match open_row(view, index) {
                Ok(typed) => typed,
                Err(error) => return Continue(Some(error)),
            };
            standing.take_if(|(other, _)| *other != typed);
            let since = standing.get_or_insert((typed.clone(), elapsed)).1;
            let wait = if typed == before { 2 * SETTLED } else { SETTLED };
            if typed == word || elapsed >= since.max(lag) + wait {
                Break((typed, since))
            } else {
                Continue(None)
            }
        })?;
        self.lookout.lag = lag.max(took.min(MAX_LAG));
        Ok(typed)
    }
}

impl Player for Sighted<'_> {
    fn survey(&mut self) -> Result<Option<Vec<Row>>, PlayError> {
        let reading = self.with_help(|player| {
            let mut previous = None;
            player.lookout.watch(|view, lexicon, _| match view.read(lexicon) {
                // Twice, since a first frame may be old or half exposed.
                Ok(reading) if previous.replace(reading.clone()).as_ref() == Some(&reading) => {
                    Break(reading)
                }
                result => Continue(result.err()),
            })
        })?;
        self.typed = reading.typed;
        Ok(Some(reading.rows))
    }

    fn enter(
        &mut self,
        known: &[Row],
        guess: Word,
        _: bool,
        observe: &mut dyn FnMut(Event<'_>),
    ) -> Result<(), PlayError> {
        self.with_help(|player| player.spell(known.len(), &guess.to_string(), observe))?;
        self.lookout.hands.press(&[Key::Enter], 0)
    }

    fn look(
        &mut self,
        known: &[Row],
        guess: Word,
        observe: &mut dyn FnMut(Event<'_>),
    ) -> Result<Report, PlayError> {
        for tries in 1.. {
            let scored = self.with_help(|player| {
                let mut reveal = Reveal::new(known, guess, player.lookout.lag);
                player.lookout.watch(|view, lexicon, elapsed| reveal.see(view, lexicon, elapsed))
            })?;
            if let Some(row) = scored {
                self.has_missed |= tries > 1;
                self.typed.clear();
                return Ok(Report::Scored(row));
            } else if tries == ENTER_TRIES[usize::from(self.has_missed)] {
                break;
            }
            observe(Event::NotTaken(guess));
            // The tap may have landed on a letter or on nothing, but Enter needs a row read back.
            self.enter(known, guess, false, observe)?;
        }
        Ok(Report::Refused)
    }
}

/// The letters in the row with this index, which must be the board's first unscored one.
fn open_row(view: &View, index: usize) -> Result<String, ReadError> {
    if view.tiles[..index]
        .as_flattened()
        .iter()
        .any(|tile| matches!(tile, Seen::Empty | Seen::Typed(_)))
    {
        return Err(ReadError::Covered);
    }
    let letters = view.typed_letters(index)?.into_iter().map(|letter| letter.best());
    Ok(letters.map(|(letter, chance)| if chance >= SURE { letter } else { '?' }).collect())
}

/// The fewest presses that turn `typed` into `word`.
fn mend(typed: &str, word: &str) -> Vec<Key> {
    let right = typed.chars().zip(word.chars()).take_while(|(a, b)| a == b).count();
    let deletions = typed.chars().skip(right).map(|_| Key::Backspace);
    deletions.chain(word.chars().skip(right).map(Key::Letter)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_mended_from_its_first_wrong_letter() {
        let presses = |typed| {
            mend(typed, "crane")
                .iter()
                .map(|key| key.to_string().replace("backspace", "<"))
                .collect::<String>()
        };
        assert_eq!(
            ["", "cran", "crne", "crran", "cra?e", "crane"].map(presses),
            ["crane", "e", "<<ane", "<<<ane", "<<ne", ""]
        );
    }
}
