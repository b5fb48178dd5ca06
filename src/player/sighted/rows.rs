//! Reads the rows of a Wordle board as it is watched.

use std::task::Poll::{Pending, Ready};

use image::RgbImage;

use crate::engine::PlayError;
use crate::engine::watcher::{Moment, Occluder, ScreenWatcher};
use crate::geometry::{Point, Screen};
use crate::screen::Layout;
use crate::vision::readers::wordle::{Keypad, Likeness, Scan, Seen, Tracker, View};
use crate::vision::text::network::Letter;
use crate::vision::{ReadError, Reader, text};
use crate::words::MAX_LENGTH;

/// A letter that is less probable than this is taken to be wrong, and is typed again.
const SURE: f32 = 0.6;
/// In a screenshot, the cost up to which a letter is the one that was typed, however odd its typeface.
const AS_TYPED: f32 = 6.0;

/// The fewest and the most further frames in which a strange keyboard is read.
const KEYPAD_LOOKS: (usize, usize) = (1, 10);

/// In the keyboard's pixels. It stops short of any page's header.
const ABOVE_THE_KEYS: [Point<Screen>; 2] = [Point::new(-250.0, -620.0), Point::new(250.0, -110.0)];

pub type BoardWatcher<'a> = ScreenWatcher<'a, Tracker>;

impl BoardWatcher<'_> {
    /// Reads the whole board twice alike, since a first frame may be old or half exposed. From then
    /// on a board of that size is expected.
    pub fn survey(&mut self, arm: &mut dyn Occluder) -> Result<Scan, PlayError> {
        let mut previous = None;
        let scan = self.watch(arm, |Moment { frame, view, reader, .. }| {
            let scan = match view.and_then(|view| view.scan(&reader.lexicon)) {
                Err(ReadError::Glare) if has_words(frame, reader) => {
                    return Err(ReadError::Covered);
                }
                // Only an empty board can be washed out. Its first letters will show where it is.
                Err(ReadError::Glare) if !reader.misses_keys(frame) => {
                    Scan::of_an_empty_board(reader.columns())
                }
                scan => scan?,
            };
            let is_repeat = previous.replace(scan.reading.clone()).as_ref() == Some(&scan.reading);
            Ok(if is_repeat { Ready(scan) } else { Pending })
        })?;
        self.reader.expect_board(scan.reading.columns, scan.reading.max_guesses);
        Ok(scan)
    }

    pub fn last_view(&mut self) -> Option<View> {
        self.reader.view(self.last_frame.as_ref()?).ok()
    }

    /// The keys in the last frame, by their labels.
    pub fn last_keypad(&mut self) -> Option<Keypad> {
        self.last_view()?.keypad(self.last_frame.as_ref()?, &self.reader.lexicon.alphabet())
    }

    /// The keys, unless they are those of `layout` or cannot be seen. Noise may hide a label in one
    /// frame, so others are read too.
    pub fn keypad_unlike(
        &mut self,
        arm: &mut dyn Occluder,
        layout: &Layout,
    ) -> Result<Option<Keypad>, PlayError> {
        let is_unlike = |keypad: &Keypad| keypad.likeness_to(layout) != Likeness::Same;
        let Some(mut keypad) = self.last_keypad().filter(is_unlike) else { return Ok(None) };
        for looks in 1..=KEYPAD_LOOKS.1 {
            self.watch(arm, |moment| moment.view.map(|_| Ready(())))?;
            keypad = self.last_keypad().map(|it| it.filled_from(&keypad)).unwrap_or(keypad);
            if looks >= KEYPAD_LOOKS.0 && keypad.is_whole() {
                break;
            }
        }
        Ok(Some(keypad).filter(is_unlike))
    }

    /// Gives the letters of the row with this index, which were `before`, or `None` if it is
    /// scored. A row that `is_final` accepts shows the last tap, so it is believed at once.
    pub fn read_row(
        &mut self,
        arm: &mut dyn Occluder,
        index: usize,
        before: &str,
        is_final: &dyn Fn(&str) -> bool,
    ) -> Result<Option<String>, PlayError> {
        let is_final = |typed: &Option<String>| typed.as_deref().is_some_and(is_final);
        self.settle(arm, &Some(before.into()), |view| letters_in(view, index, ""), is_final)
    }

    /// The same for a row that should now read `wanted`.
    pub fn read_back(
        &mut self,
        arm: &mut dyn Occluder,
        index: usize,
        before: &str,
        wanted: &str,
    ) -> Result<Option<String>, PlayError> {
        let is_final = |typed: &Option<String>| typed.as_deref() == Some(wanted);
        self.settle(arm, &Some(before.into()), |view| letters_in(view, index, wanted), is_final)
    }
}

/// Whether a dialog stands where the board would, which on a white page looks like glare.
fn has_words(frame: &RgbImage, reader: &Tracker) -> bool {
    let Some(keyboard) = reader.known.keyboard_place else { return false };
    let lines = text::read_lines(frame, &keyboard.in_picture(frame.width()), ABOVE_THE_KEYS);
    lines.iter().any(|line| line.label.is_sure && line.label.text.len() > MAX_LENGTH)
}

/// The letters typed in the row with this index, or `None` if it is scored, as all above it must be.
pub fn letters_in(view: &View, index: usize, wanted: &str) -> Result<Option<String>, ReadError> {
    let (above, rest) = view.tiles.split_at_checked(index).ok_or(ReadError::Covered)?;
    let row = rest.first().ok_or(ReadError::Covered)?;
    if above.iter().flatten().any(|tile| matches!(tile, Seen::Empty | Seen::Typed(_))) {
        return Err(ReadError::Covered);
    }
    let has_begun_to_turn =
        view.is_flat && row[0].scored().is_some() && row[row.len() - 1].has_letter();
    if has_begun_to_turn || view.scored_row(index).is_some() {
        return Ok(None);
    }
    let name = |(place, letter): (usize, Letter)| {
        let hoped =
            wanted.chars().nth(place).filter(|&it| view.is_flat && letter.cost(it) < AS_TYPED);
        hoped
            .or(Some(letter.best()).filter(|best| best.1 >= SURE).map(|best| best.0))
            .unwrap_or('?')
    };
    Ok(Some(view.typed_letters(index)?.into_iter().enumerate().map(name).collect()))
}
