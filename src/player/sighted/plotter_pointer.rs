//! Keeps a sighted player's aim on the keys when the tablet, the camera or the carriage moves.

use std::time::Duration;

use super::pointer::{OpenRow, Pointer};
use super::realign::Realigner;
use super::rows::BoardWatcher;
use crate::calibration::Calibration;
use crate::calibration::auto::KeyMap;
use crate::engine::cover::{PagePlace, is_centred};
use crate::engine::frame_to_bed::{self, Change, FrameToBed, Pose};
use crate::engine::watcher::Occluder;
use crate::engine::{Clearance, Hands, Notice, Notify, PlayError, Robot};
use crate::games::wordle;
use crate::geometry::{Point, Screen};
use crate::screen::{Barrier, Cover, Key};
use crate::vision::Sighting;
use crate::vision::readers::any;
use crate::vision::readers::wordle::Likeness;

/// Enough to make room in the row, and for a few missed taps.
const MAX_TESTS: usize = 6;
/// A refused word and a missed Enter look alike, so Enter is tried again, and more often with a
/// stylus that has missed before.
const ENTER_TRIES: [usize; 2] = [3, 5];

/// From when the first tile shows. A longer move would miss the row before it bounces.
const WHILE_TILES_TURN: Duration = Duration::from_millis(1000);

/// All of any tablet's page, around the keyboard's middle.
const PAGE: [Point<Screen>; 2] = [Point::new(-600.0, -1150.0), Point::new(600.0, 300.0)];

/// A robot that taps the keys where they are seen to be.
pub struct PlotterPointer<'a> {
    robot: &'a mut Robot,
    frame_to_bed: FrameToBed,
    realigner: Realigner,
    /// Whether the keys have yet to be seen, where only a camera can place them.
    is_unplaced: bool,
    /// Whether the keys' labels have been compared with the calibration's keyboard.
    has_read_keys: bool,
}

impl Hands for PlotterPointer<'_> {
    fn press(&mut self, keys: &[Key], then_wait_ms: u32) -> Result<(), PlayError> {
        self.robot.tap(keys, then_wait_ms)
    }

    fn was_cut_short(&self) -> bool {
        self.robot.was_cut_short()
    }
}

impl Occluder for PlotterPointer<'_> {
    fn stand_clear(&mut self, clearance: &Clearance) -> Result<bool, PlayError> {
        match self.is_unplaced {
            true => self.robot.go_to(Point::HOME),
            false => self.robot.stand_clear(clearance),
        }
    }
}

impl Pointer for PlotterPointer<'_> {
    fn get_ready(&mut self, watcher: &mut BoardWatcher<'_>) -> Result<(), PlayError> {
        watcher.reader.expect_keys(&self.robot.calibration.screen);
        watcher.reader.known.keyboard_place = self.robot.calibration.view;
        self.has_read_keys = false;
        Ok(())
    }

    fn uncover(
        &mut self,
        watcher: &mut BoardWatcher<'_>,
        notify: Notify<'_>,
    ) -> Result<bool, PlayError> {
        let Calibration { view, pose, .. } = self.robot.calibration;
        let Some((view, frame)) = view.zip(watcher.last_frame.as_ref()) else { return Ok(false) };
        let page = PagePlace { map: view.in_picture(frame.width()), region: PAGE };
        self.robot.go_to(Point::HOME)?;
        match watcher.read_cover(self, page, false)? {
            None => Ok(false),
            Some((Cover::Passable(button), labels)) if !is_centred(&button, &labels) => {
                Err(PlayError::CoverAskew)
            }
            Some((Cover::Passable(button), _)) => {
                let at = pose.apply(button.centre);
                self.robot
                    .calibration
                    .machine
                    .reaches(at)
                    .then_some(())
                    .ok_or(PlayError::OutOfReach(Key::Continue))?;
                notify(Notice::Pressing(&button.text));
                self.robot.plotter.tap(&[at], 0)?;
                self.robot.go_to(Point::HOME).map(|_| true)
            }
            Some((Cover::Barred(Barrier::Ending | Barrier::Unknown), _)) => {
                let other_game =
                    watcher.last_frame.as_ref().and_then(|it| any::other_game(it, wordle::KIND));
                other_game.map_or(Ok(false), |fault| Err(PlayError::CannotSee(fault)))
            }
            Some((Cover::Barred(barrier), labels)) => {
                Err(PlayError::Blocked { barrier, text: Cover::quote(&labels) })
            }
        }
    }

    fn note_edit(&mut self, before: &str, keys: &[Key], after: &str) -> bool {
        let taps = self.robot.calibration.targets(keys);
        if !taps.is_empty() {
            self.realigner.note(keys, before, taps, after);
        }
        false
    }

    fn check_aim(
        &mut self,
        watcher: &mut BoardWatcher<'_>,
        row: &mut OpenRow,
        observe: &mut dyn FnMut(Notice<'_>),
    ) -> Result<(), PlayError> {
        self.realigner.report_position(self.robot)?;
        if !self.has_read_keys {
            self.read_keys(watcher)?;
        }
        if self.is_unplaced {
            let sighting = watcher.steady_sighting(self)?;
            self.place(&sighting)?;
        }
        let pose = self.robot.calibration.pose;
        let last_seen = watcher.last_sighting();
        if last_seen
            .is_some_and(|sighting| self.frame_to_bed.compare(&sighting, pose) != Change::None)
        {
            let sighting = watcher.steady_sighting(self.robot)?;
            match self.frame_to_bed.compare(&sighting, pose) {
                Change::None | Change::Unseen => {}
                Change::Nudged(slid) => self.robot.calibration.move_to(slid),
                Change::Doubtful(poses) => {
                    self.robot.plotter.forget_tilt();
                    let proven = self.test(poses, watcher, row)?;
                    self.settle_on(proven, &sighting, observe);
                }
            }
        }
        if self.realigner.has_doubts(&self.robot.calibration) {
            self.frame_to_bed.shift(self.realigner.realign(self.robot, watcher, row, observe)?);
        }
        self.robot
            .calibration
            .unreachable_key()
            .map_or(Ok(()), |key| Err(PlayError::OutOfReach(key)))
    }

    fn expect_the_end(&mut self) -> Result<(), PlayError> {
        self.robot.head_home(WHILE_TILES_TURN)
    }

    fn enter_tries(&self, has_missed: bool) -> usize {
        ENTER_TRIES[usize::from(has_missed)]
    }

    fn recover(&mut self, error: PlayError) -> Result<(), PlayError> {
        self.realigner.note_failure(self.robot, &error).and(Err(error))
    }
}

impl<'a> PlotterPointer<'a> {
    pub fn new(robot: &'a mut Robot) -> Self {
        robot.calibration.expect_by_sight();
        let calibration = &robot.calibration;
        Self {
            is_unplaced: calibration.viewport.is_some(),
            frame_to_bed: FrameToBed::new(calibration),
            realigner: Realigner::new(calibration),
            has_read_keys: false,
            robot,
        }
    }

    /// Keys that the camera places are taken as they are seen. Any others must be those that were
    /// measured.
    fn read_keys(&mut self, watcher: &mut BoardWatcher<'_>) -> Result<(), PlayError> {
        let measured = self.robot.calibration.screen.clone();
        let keypad = watcher.keypad_unlike(self, &measured)?;
        let calibration = &mut self.robot.calibration;
        if let Some(keypad) = keypad {
            match (keypad.likeness_to(&calibration.screen), self.is_unplaced) {
                (Likeness::Near | Likeness::Other, true) if keypad.is_whole() => {
                    calibration.screen = keypad.layout;
                    calibration.expect_by_sight();
                    watcher.reader.expect_keys(&calibration.screen);
                }
                (Likeness::Other, true) => return Err(PlayError::KeysUnread),
                (Likeness::Other, false) => return Err(PlayError::OtherKeyboard),
                _ => {}
            }
        }
        self.realigner.expect(KeyMap::new(&calibration.screen, watcher.reader.columns()));
        self.has_read_keys = true;
        Ok(())
    }

    fn place(&mut self, sighting: &Sighting) -> Result<(), PlayError> {
        let placed = frame_to_bed::placed(&self.robot.calibration, sighting);
        self.robot.calibration = placed.ok_or(PlayError::KeyboardUnseen)?;
        (self.frame_to_bed, self.is_unplaced) = (FrameToBed::new(&self.robot.calibration), false);
        Ok(())
    }

    fn settle_on(
        &mut self,
        proven: Pose,
        sighting: &Sighting,
        observe: &mut dyn FnMut(Notice<'_>),
    ) {
        let is_tablet = self.frame_to_bed.confirm(sighting, proven);
        self.realigner.start_afresh(is_tablet);
        let calibration = &self.robot.calibration;
        let mm = frame_to_bed::shift_mm(&calibration.screen, proven, calibration.pose);
        observe(if is_tablet { Notice::TabletMoved { mm } } else { Notice::CameraMoved });
        self.robot.calibration.move_to(proven);
    }

    /// Taps until the row shows which of `poses` is right.
    fn test(
        &mut self,
        mut poses: Vec<Pose>,
        watcher: &mut BoardWatcher<'_>,
        row: &mut OpenRow,
    ) -> Result<Pose, PlayError> {
        for _ in 0..MAX_TESTS {
            let before = row.typed.clone();
            let is_full = row.length() == watcher.reader.columns();
            // With the row full, only Backspace can show anything.
            let is_usable =
                |key| if is_full { key == Key::Backspace } else { matches!(key, Key::Letter(_)) };
            let Calibration { screen, machine, .. } = &self.robot.calibration;
            let Some(point) = frame_to_bed::test_point(screen, &poses, is_usable, machine) else {
                let mut calibration = self.robot.calibration.clone();
                calibration.move_to(poses[0]);
                return Err(calibration
                    .unreachable_key()
                    .map_or(PlayError::KeysLost, PlayError::OutOfReach));
            };
            let outcome = |pose: &Pose| match frame_to_bed::key_at(screen, *pose, point, 0.0) {
                Some(Key::Letter(letter)) if !is_full => Some(format!("{before}{letter}")),
                Some(Key::Backspace) => {
                    before.char_indices().next_back().map(|(end, _)| before[..end].to_owned())
                }
                _ => None,
            };
            let outcomes: Vec<_> = poses.iter().map(outcome).collect();
            self.robot.plotter.tap(&[point], 0)?;
            let is_expected = |row: &str| outcomes.iter().flatten().any(|outcome| outcome == row);
            row.typed = watcher
                .read_row(self.robot, row.index, &before, &is_expected)?
                .ok_or(PlayError::KeysLost)?;

            let explains = |outcome: &Option<String>| {
                outcome
                    .as_ref()
                    .is_some_and(|letters| is_same_but_for_a_bounce(&row.typed, letters))
            };
            let borne_out: Vec<_> =
                poses.iter().zip(&outcomes).filter(|pair| explains(pair.1)).collect();
            match borne_out[..] {
                // One Backspace says little, since the key is wide.
                [(&pose, _)] if !is_full => return Ok(pose),
                // No tap tells them apart, so either will do.
                [(&pose, _), _, ..] if !is_full => return Ok(pose),
                [] if row.typed.len() > before.len() && !row.typed.contains('?') => break,
                [] => poses.rotate_left(1),
                _ => {}
            }
        }
        Err(PlayError::KeysLost)
    }
}

fn is_same_but_for_a_bounce(seen: &str, expected: &str) -> bool {
    seen.strip_prefix(expected).is_some_and(|rest| rest.is_empty() || expected.ends_with(rest))
}
