//! Finds the game in each of the monitor's frames, and says what it sees.

use std::sync::Arc;

use image::RgbImage;

use crate::games::{self, GameKind};
use crate::vision::mirror::Mirror;
use crate::vision::readers::{cells, wordle};
use crate::vision::{ReadError, Reader};
use crate::words::Lexicon;

const LONG_SIDE: u32 = 960;

/// What a job says of the picture.
#[derive(Debug, Clone, Copy, Default)]
pub struct Activity {
    pub game: Option<GameKind>,
    pub is_moving: bool,
}

pub struct Lens {
    lexicon: Arc<Lexicon>,
    game: GameKind,
    tracker: Tracker,
    mirror: Mirror,
    /// Whether this game's board has been seen at all.
    has_seen: bool,
}

enum Tracker {
    Rows(Box<wordle::Tracker>),
    Cells(Box<cells::Tracker>),
}

impl Lens {
    pub fn new(lexicon: Arc<Lexicon>, game: GameKind) -> Self {
        let tracker = match game.entry {
            None => Tracker::Rows(wordle::Tracker::new(Lexicon::clone(&lexicon)).into()),
            Some(_) => Tracker::Cells(cells::Tracker::new(game).into()),
        };
        Self { lexicon, game, tracker, mirror: Mirror::default(), has_seen: false }
    }

    /// The frame with what was found drawn on it, and its caption.
    pub fn look(&mut self, frame: RgbImage, activity: Activity) -> (RgbImage, String) {
        activity.game.inspect(|&game| self.turn_to(game));
        let (picture, reading) = self.read(frame);
        self.has_seen |= reading.is_ok();
        // Between jobs the tablet may show any game, so each is sought in turn.
        if activity.game.is_none() && reading.as_ref().is_err_and(|&error| is_no_board(error)) {
            let mut later = games::ALL.into_iter().skip_while(|it| it.name != self.game.name);
            self.turn_to(later.nth(1).unwrap_or(games::ALL[0]));
        }
        let caption = reading.unwrap_or_else(|error| match error {
            _ if activity.is_moving && self.has_seen && can_be_the_arm(error) => {
                "The arm is passing over the board.".into()
            }
            _ => format!("In this picture, {error}."),
        });
        (picture, caption)
    }

    fn turn_to(&mut self, game: GameKind) {
        if game.name != self.game.name {
            *self = Self { mirror: self.mirror, ..Self::new(self.lexicon.clone(), game) };
        }
    }

    fn read(&mut self, mut frame: RgbImage) -> (RgbImage, Result<String, ReadError>) {
        match &mut self.tracker {
            Tracker::Rows(tracker) => {
                let view = self.mirror.view(tracker.as_mut(), &mut frame);
                let picture = wordle::annotate::overlay(&frame, view.as_ref().ok(), LONG_SIDE);
                (picture, view.and_then(|view| describe_rows(&view, tracker)))
            }
            Tracker::Cells(tracker) => {
                // The text around the board would take long to read, and is not shown.
                tracker.extent = cells::Extent::Entry;
                let view = self.mirror.view(tracker.as_mut(), &mut frame);
                let picture = cells::annotate::overlay(&frame, view.as_ref().ok(), LONG_SIDE);
                (picture, view.map(|view| format!("The board of {} is in view.", view.game.title)))
            }
        }
    }
}

fn describe_rows(view: &wordle::View, tracker: &mut wordle::Tracker) -> Result<String, ReadError> {
    // The keyboard is sought only in a full search, and the arm may have hidden it in the last.
    if view.keyboard.is_none() {
        tracker.doubt();
    }
    let reading = view.scan(&tracker.lexicon)?.reading;
    Ok(format!(
        "The board is in view {} its keyboard, and has {} of {} rows played.",
        if view.keyboard.is_some() { "with" } else { "without" },
        reading.rows.len(),
        reading.max_guesses
    ))
}

fn is_no_board(error: ReadError) -> bool {
    use ReadError::{NoBoard, NotWordle, OtherGame, Partial};
    matches!(error, NoBoard | Partial | NotWordle | OtherGame(_))
}

/// Whatever hides or blurs a part of a board can pass for any fault but these.
fn can_be_the_arm(error: ReadError) -> bool {
    use ReadError::{Flipping, Glare, Mirrored, OtherLength, TwoMeanings};
    !matches!(error, Flipping(_) | Glare | Mirrored | OtherLength(_) | TwoMeanings)
}
