//! Watches a board of cells, and gets past what covers it.

use std::task::Poll::{Pending, Ready};

use super::pointer::Pointer;
use crate::Stop;
use crate::engine::cover::{MOST_COVERS, PagePlace, is_centred};
use crate::engine::watcher::{Moment, Occluder, Patience, ScreenWatcher};
use crate::engine::{Notice, Notify, PlayError};
use crate::games::GameKind;
use crate::screen::{Barrier, Cover, Label};
use crate::vision::ReadError;
use crate::vision::camera::Camera;
use crate::vision::readers::any;
use crate::vision::readers::cells::{self, Extent, Tracker, View};

pub type CellWatcher<'a> = ScreenWatcher<'a, Tracker>;

/// Why a look ended with no board.
pub struct Hindrance {
    pub error: PlayError,
    /// The text of a screen that says that the game is over.
    pub ending: Option<Vec<Label>>,
}

impl From<PlayError> for Hindrance {
    fn from(error: PlayError) -> Self {
        Self { error, ending: None }
    }
}

impl From<Hindrance> for PlayError {
    fn from(hindrance: Hindrance) -> Self {
        hindrance.error
    }
}

impl<'a> CellWatcher<'a> {
    pub fn through(camera: &'a mut dyn Camera, game: GameKind, stop: &Stop) -> Self {
        let mut watcher = Self::new(camera, Tracker::new(game), stop);
        watcher.patience = Patience::FOR_CELLS;
        watcher
    }

    /// The last frame that was read. Every look ends with one.
    pub fn view(&self) -> Result<&View, PlayError> {
        self.reader.known().ok_or(PlayError::CannotSee(ReadError::NoBoard))
    }

    /// Reads the whole page twice alike, since a first frame may be old or half drawn.
    pub fn survey(&mut self, arm: &mut dyn Occluder) -> Result<(), PlayError> {
        self.reader.extent = Extent::Page;
        let (mut previous, mut entries) = (None, Vec::new());
        self.watch(arm, |Moment { view, .. }| {
            let shown = &view?.shown;
            let board = Some((shown.letters.clone(), shown.fills.clone()));
            let is_repeat = std::mem::replace(&mut previous, board.clone()) == board;
            // A caret blinks, so the entry need only have been read so before.
            let is_known = entries.contains(&shown.entry);
            entries.push(shown.entry.clone());
            Ok(if is_repeat && is_known { Ready(()) } else { Pending })
        })
    }

    /// Gives the entry once it has settled. One that `is_final` accepts shows the last tap.
    pub fn read_entry(
        &mut self,
        arm: &mut dyn Occluder,
        before: &Vec<usize>,
        is_final: &dyn Fn(&[usize]) -> bool,
    ) -> Result<Vec<usize>, PlayError> {
        self.reader.extent = Extent::Entry;
        self.settle(arm, before, |view| Ok(view.shown.entry.clone()), |entry| is_final(entry))
    }

    /// Runs `look`, again each time that something has covered the board and been got past.
    pub fn past_covers<T>(
        &mut self,
        pointer: &mut dyn Pointer,
        notify: Notify<'_>,
        mut look: impl FnMut(&mut Self, &mut dyn Pointer) -> Result<T, PlayError>,
    ) -> Result<T, Hindrance> {
        let mut covers = 0;
        loop {
            match look(self, pointer) {
                Err(PlayError::CannotSee(fault @ ReadError::OtherGame(_))) => {
                    return Err(PlayError::CannotSee(fault).into());
                }
                Err(PlayError::CannotSee(fault)) if covers < MOST_COVERS => {
                    covers += 1;
                    self.uncover(pointer, fault, notify)?;
                }
                seen => {
                    let seen = seen?;
                    pointer.follow(self.view()?, self.frame()?);
                    return Ok(seen);
                }
            }
        }
    }

    pub fn frame(&self) -> Result<&image::RgbImage, PlayError> {
        self.last_frame.as_ref().ok_or(PlayError::CannotSee(ReadError::NoBoard))
    }

    /// Reads what hides the board, and presses its way on if it has one.
    fn uncover(
        &mut self,
        pointer: &mut dyn Pointer,
        fault: ReadError,
        notify: Notify<'_>,
    ) -> Result<(), Hindrance> {
        pointer.withdraw()?;
        let known_map = self.reader.known().map(|view| *view.map());
        let may_show_board = known_map.is_some() && fault != ReadError::NoBoard;
        let map = known_map.unwrap_or(pointer.usual_map(self.frame()?));
        let page = PagePlace { map, region: cells::PAGE };
        let Some((cover, labels)) = self.read_cover(pointer, page, may_show_board)? else {
            return Ok(());
        };
        let text = Cover::quote(&labels);
        let blocked = |barrier| PlayError::Blocked { barrier, text: text.clone() };
        match cover {
            Cover::Passable(button)
                if known_map.is_none()
                    && pointer.is_placed_by_sight()
                    && !is_centred(&button, &labels) =>
            {
                Err(PlayError::CoverAskew.into())
            }
            Cover::Passable(button) => {
                notify(Notice::Pressing(&button.text));
                Ok(pointer.press_at(map.apply(button.centre), self.frame()?)?)
            }
            Cover::Barred(Barrier::Ending) => {
                Err(Hindrance { error: blocked(Barrier::Ending), ending: Some(labels) })
            }
            Cover::Barred(Barrier::Unknown) if fault != ReadError::NoBoard || text.is_empty() => {
                Ok(pointer.dismiss(self.cannot_see(fault))?)
            }
            Cover::Barred(barrier @ (Barrier::Unknown | Barrier::Consent)) => {
                let other_game = any::other_game(self.frame()?, self.reader.game);
                Ok(pointer
                    .dismiss(other_game.map_or_else(|| blocked(barrier), PlayError::CannotSee))?)
            }
            Cover::Barred(barrier) => Err(blocked(barrier).into()),
        }
    }
}
