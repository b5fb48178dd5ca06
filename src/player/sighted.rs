use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use image::RgbImage;

use super::lookout::Lookout;
use super::reveal::Reveal;
use super::{Event, Hands, PlayError, Player, Report};
use crate::Stop;
use crate::games::wordle::{Key, Row};
use crate::vision::camera::Camera;
use crate::vision::{ReadError, Reading, Seen, View};
use crate::words::{LENGTH, Lexicon, Word};

/// A row that is not as it should be is believed once it has stood this long, since the camera
/// may be behind. One that has not changed at all must stand twice as long.
const SETTLED: Duration = Duration::from_millis(600);
const MAX_LAG: Duration = Duration::from_secs(3);
/// Before any tap has shown, and after. A mend with one miss in it can leave a row as it was.
const MAX_UNFELT_TAPS: [usize; 2] = [8, 20];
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
    has_been_felt: bool,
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
        Self {
            lookout,
            typed: String::new(),
            has_missed: false,
            has_been_felt: false,
            helper: Box::new(|_, _| false),
        }
    }

    /// When it cannot see or its taps go wrong, `helper` gets the cause and the last frame, and
    /// says whether to try again.
    pub fn with_helper(
        self,
        helper: impl FnMut(&PlayError, Option<&RgbImage>) -> bool + 'a,
    ) -> Self {
        Self { helper: Box::new(helper), ..self }
    }

    /// Tells `attempt` whether it comes after help, which may have changed anything.
    fn with_help<T>(
        &mut self,
        mut attempt: impl FnMut(&mut Self, bool) -> Result<T, PlayError>,
    ) -> Result<T, PlayError> {
        let mut was_helped = false;
        loop {
            match attempt(self, was_helped) {
                Err(error)
                    if error.can_be_helped()
                        && (self.helper)(&error, self.lookout.last_frame.as_ref()) =>
                {
                    was_helped = true
                }
                result => return result,
            }
        }
    }

    /// Types and mends until the row with this index reads as `text`, or turns out to be scored.
    fn spell(
        &mut self,
        index: usize,
        text: &str,
        observe: &mut dyn FnMut(Event<'_>),
    ) -> Result<OpenRow, PlayError> {
        self.with_help(|player, was_helped| {
            let mut unfelt = 0;
            for round in 0..MAX_MENDS {
                let keys =
                    if was_helped && round == 0 { Vec::new() } else { mend(&player.typed, text) };
                player.lookout.hands.press(&keys, 0)?;
                let Some(typed) = player.read_back(index, text)? else {
                    return Ok(OpenRow::Scored);
                };
                let before = std::mem::replace(&mut player.typed, typed);
                player.has_been_felt |= player.typed != before;
                if player.typed == text {
                    return Ok(OpenRow::AsWanted);
                }
                player.has_missed = true;
                unfelt = if player.typed == before { unfelt + keys.len() } else { 0 };
                if unfelt >= MAX_UNFELT_TAPS[usize::from(player.has_been_felt)] {
                    break;
                }
                observe(Event::Mending(&player.typed));
            }
            Err(match (unfelt > 0, player.has_been_felt) {
                (true, false) => PlayError::TapsKeepMissing,
                (true, true) => PlayError::NothingChanges,
                (false, _) => PlayError::TapsGoAstray,
            })
        })
    }

    /// Gives the row's letters, or `None` if it is scored. A frame that shows `wanted` shows the
    /// last tap, so it is believed at once.
    fn read_back(&mut self, index: usize, wanted: &str) -> Result<Option<String>, PlayError> {
        let (lag, before, mut standing) = (self.lookout.lag, Some(self.typed.clone()), None);
        let (typed, took) = self.lookout.watch(|view, _, elapsed| {
            let typed = match view.and_then(|view| letters_in(view, index)) {
                Ok(typed) => typed,
                Err(error) => return Continue(Some(error)),
            };
            standing.take_if(|(other, _)| *other != typed);
            let since = standing.get_or_insert((typed.clone(), elapsed)).1;
            let wait = if typed == before { 2 * SETTLED } else { SETTLED };
            if typed.as_deref() == Some(wanted) || elapsed >= since.max(lag) + wait {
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
        let reading = self.with_help(|player, _| {
            let mut previous = None;
            player.lookout.watch(|view, lexicon, _| {
                let reading = match view.and_then(|view| view.read(lexicon)) {
                    Ok(reading) => reading,
                    // Only an empty board can be washed out. Its first letters will show where it is.
                    Err(ReadError::Glare) => Reading::default(),
                    Err(error) => return Continue(Some(error)),
                };
                // Twice, since a first frame may be old or half exposed.
                if previous.replace(reading.clone()).as_ref() == Some(&reading) {
                    Break(reading)
                } else {
                    Continue(None)
                }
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
        match self.spell(known.len(), &guess.to_string(), observe)? {
            OpenRow::AsWanted => self.lookout.hands.press(&[Key::Enter], 0),
            OpenRow::Scored => Ok(()),
        }
    }

    fn look(
        &mut self,
        known: &[Row],
        guess: Word,
        observe: &mut dyn FnMut(Event<'_>),
    ) -> Result<Report, PlayError> {
        for tries in 1.. {
            let mut reveal = Reveal::new(known, guess, self.lookout.lag);
            let scored = self.with_help(|player, _| {
                player
                    .lookout
                    .watch(|view, lexicon, elapsed| reveal.see(view, lexicon, elapsed))
                    .map_err(|error| match error {
                        PlayError::CannotSee(ReadError::NoBoard | ReadError::Covered) => {
                            PlayError::BoardVanished
                        }
                        error => error,
                    })
            })?;
            if let Some(row) = scored {
                self.has_missed |= tries > 1;
                self.typed.clear();
                return Ok(Report::Scored(row));
            } else if tries == ENTER_TRIES[usize::from(self.has_missed)] {
                break;
            }
            observe(Event::NotTaken(guess));
            // A frozen picture would look the same, so the row must be seen to change first.
            if self.spell(known.len(), &guess.to_string()[..LENGTH - 1], observe)?
                == OpenRow::AsWanted
            {
                self.enter(known, guess, false, observe)?;
            }
        }
        Ok(Report::Refused)
    }
}

#[derive(PartialEq)]
enum OpenRow {
    AsWanted,
    Scored,
}

/// The letters typed in the row with this index, or `None` if it is scored, as all above it must be.
fn letters_in(view: &View, index: usize) -> Result<Option<String>, ReadError> {
    if view.tiles[..index]
        .as_flattened()
        .iter()
        .any(|tile| matches!(tile, Seen::Empty | Seen::Typed(_)))
    {
        return Err(ReadError::Covered);
    } else if view.tiles[index].iter().all(|tile| matches!(tile, Seen::Scored(..))) {
        return Ok(None);
    }
    let letters = view.typed_letters(index)?.into_iter().map(|letter| letter.best());
    Ok(Some(letters.map(|(letter, chance)| if chance >= SURE { letter } else { '?' }).collect()))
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
