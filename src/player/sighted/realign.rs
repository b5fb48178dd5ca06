//! Puts the aim right when the picture is as it was, and yet the letters come out wrong: the
//! carriage was not parked, or it has been knocked.

use std::sync::Arc;

use super::pointer::OpenRow;
use super::rows::BoardWatcher;
use crate::calibration::Calibration;
use crate::calibration::auto::{Aim, KeyMap, Observation, OffsetFilter};
use crate::engine::{Notice, PlayError, Robot};
use crate::games::wordle::keyboard::{KEY_HEIGHT, KEY_WIDTH};
use crate::geometry::{Bed, Point, Transform, Vector};
use crate::screen::Key;
use crate::words::LENGTH;

const MAX_PROBES: usize = 40;
/// In a row with room, and in a full one, where only Backspace can show anything.
const MAX_UNFELT_PROBES: [usize; 2] = [6, 24];
/// Every so many of those go to Backspace itself, in case the stylus only missed it before.
const RETRY_INTERVAL: usize = 6;
/// With no word typed cleanly between them.
const MAX_SEARCHES: usize = 4;
/// The carriage aims to stop this far short of a corner that was found by tapping, which covers
/// the errors of the estimate and of the calibration.
const HOME_MARGIN_MM: f64 = 2.0;
/// In pixels beyond a key's face, how far off a tap may be and still seem to hit.
const HIT_MARGIN: f64 = 7.0;
/// Letters that are right in a run, which chance would not give.
const CONVINCING_HITS: usize = 2;

/// The evidence on whether taps land where they are sent.
pub struct Realigner {
    keys: Arc<KeyMap>,
    /// The edits since the last one that did just what it should.
    suspect: Vec<Observation>,
    searches: usize,
    /// Whether the picture shows the tablet's place on the bed, by the calibration's view.
    sees_tablet: bool,
    /// Whether the present aim has typed the right letters.
    has_hit: bool,
    /// The part of [`HOME_MARGIN_MM`] that is still to be allowed for.
    margin_mm: f64,
    /// Whether taps have landed on the wrong keys, and nothing has yet explained it.
    is_astray: bool,
    /// Whether the aim was corrected for an offset that may be the carriage's.
    has_lost_home: bool,
}

impl Realigner {
    pub fn new(calibration: &Calibration) -> Self {
        Self {
            keys: KeyMap::new(&calibration.screen, LENGTH),
            suspect: Vec::new(),
            searches: 0,
            sees_tablet: calibration.shows_tablet(),
            has_hit: false,
            margin_mm: HOME_MARGIN_MM,
            is_astray: false,
            has_lost_home: false,
        }
    }

    pub fn expect(&mut self, keys: Arc<KeyMap>) {
        self.keys = keys;
    }

    /// `keys` were pressed by `taps`, which changed the row from `before` to `after`.
    pub fn note(&mut self, keys: &[Key], before: &str, taps: Vec<Point<Bed>>, after: &str) {
        let seen = Observation::new(&self.keys, before, taps, after);
        let mut wanted = before.to_owned();
        for key in keys {
            match key {
                Key::Letter(letter) => wanted.push(*letter),
                _ => drop(wanted.pop()),
            }
        }
        let agreeing = wanted.chars().zip(after.chars()).take_while(|(a, b)| a == b);
        self.has_hit |= before.is_empty() && agreeing.count() >= CONVINCING_HITS;
        if after == wanted {
            (self.suspect, self.searches) = (Vec::new(), 0);
            // Backspace says little, since the key is wide.
            self.is_astray &= !keys.iter().any(|key| matches!(key, Key::Letter(_)));
        } else {
            self.suspect.push(seen);
        }
    }

    /// The picture has changed, which accounts for what went wrong so far.
    pub fn start_afresh(&mut self, camera_stands: bool) {
        self.suspect.clear();
        self.has_hit = false;
        self.sees_tablet &= camera_stands;
    }

    pub fn has_doubts(&self, calibration: &Calibration) -> bool {
        OffsetFilter::is_called_for(&self.suspect, calibration.pose)
    }

    /// Play has come to a halt with `error`. Silence alone says nothing against the position, since
    /// a dead stylus and a frozen camera give it too.
    pub fn note_failure(&mut self, robot: &mut Robot, error: &PlayError) -> Result<(), PlayError> {
        self.is_astray |= matches!(error, PlayError::TapsGoAstray | PlayError::KeysLost);
        self.report_position(robot)
    }

    /// Tells the plotter whether its position is in doubt, for the run may end at any moment.
    pub fn report_position(&self, robot: &mut Robot) -> Result<(), PlayError> {
        Ok(robot.plotter.doubt_position(self.is_astray || self.has_lost_home)?)
    }

    /// Probes until the offset is known, and corrects for it. Gives how far the keys have moved in
    /// the plotter's coordinates.
    pub fn realign(
        &mut self,
        robot: &mut Robot,
        watcher: &mut BoardWatcher<'_>,
        row: &mut OpenRow,
        observe: &mut dyn FnMut(Notice<'_>),
    ) -> Result<Vector, PlayError> {
        let aim = self.measure(robot, watcher, row)?;
        self.is_astray &= aim.is_none();
        let Some(Aim::Off(offset)) = aim else {
            return self.report_position(robot).map(|()| Vector::zeros());
        };
        let (mm, is_carriage) = (offset.norm(), self.blames_carriage(offset, &robot.calibration));
        let short_of_home = offset.add_scalar(-self.margin_mm);
        // Taking a moved tablet for a moved carriage would drive it into its stop on the way home.
        // So in doubt, home only ever moves away from the stops.
        let correction = match (is_carriage, self.has_hit) {
            (true, _) => short_of_home,
            (false, true) => short_of_home.inf(&Vector::zeros()),
            (false, false) => Vector::zeros(),
        };
        if is_carriage {
            self.margin_mm = 0.0;
        }
        self.has_hit = false;
        if correction != Vector::zeros() {
            robot.plotter.correct_position(robot.plotter.position() + correction)?;
        }
        self.has_lost_home |= !is_carriage;
        self.report_position(robot)?;
        let (shift, layout) = (correction - offset, robot.calibration.pose);
        robot.calibration.move_to(Transform::new(layout.linear, layout.origin + shift));
        robot.keep_from_far_stops((-shift).sup(&Vector::zeros()));
        observe(if is_carriage { Notice::CarriageOff { mm } } else { Notice::AimOff { mm } });
        Ok(shift)
    }

    /// The letters show only where the stylus is over the tablet. It is the carriage that has moved
    /// if the camera vouches for the tablet, or if earlier taps hit which would now miss.
    fn blames_carriage(&self, offset: Vector, calibration: &Calibration) -> bool {
        let pixels = calibration.pose.inverse().map(|back| (back.linear * offset).abs());
        let would_miss = pixels.is_some_and(|pixels| {
            (pixels.x - KEY_WIDTH / 2.0).max(pixels.y - KEY_HEIGHT / 2.0) > HIT_MARGIN
        });
        self.sees_tablet || (self.has_hit && would_miss)
    }

    /// Gives `None` if the row did something that no offset explains, as when a camera catches up.
    fn measure(
        &mut self,
        robot: &mut Robot,
        watcher: &mut BoardWatcher<'_>,
        row: &mut OpenRow,
    ) -> Result<Option<Aim>, PlayError> {
        let suspect = std::mem::take(&mut self.suspect);
        self.searches += 1;
        if self.searches > MAX_SEARCHES {
            self.searches = 0;
            return Err(PlayError::TapsGoAstray);
        }
        let mut filter =
            OffsetFilter::new(&self.keys, robot.calibration.pose).ok_or(PlayError::KeysLost)?;
        for seen in &suspect {
            filter.learn(seen);
        }
        let (mut unfelt, mut is_live) = (0_usize, false);
        for count in 0..MAX_PROBES {
            self.is_astray |= filter.has_seen_wrong_letters();
            self.report_position(robot)?;
            let before = row.typed.clone();
            let taps = filter.probe(&before, count == 0, &robot.calibration.machine);
            // A centre may not be worth a tap where another point is.
            let taps = taps.or_else(|| filter.probe(&before, false, &robot.calibration.machine));
            let is_full = row.length() == self.keys.columns;
            let is_retry = is_full
                && (unfelt + 1).is_multiple_of(RETRY_INTERVAL)
                && !filter.has_seen_wrong_letters();
            let taps =
                if is_retry { Some(robot.calibration.targets(&[Key::Backspace])) } else { taps };
            let has_tries = unfelt < MAX_UNFELT_PROBES[usize::from(is_full)];
            let Some(taps) = taps.filter(|_| has_tries) else { break };
            robot.plotter.tap(&taps, 0)?;
            let is_final = |after: &str| {
                after.chars().count().abs_diff(before.chars().count()) >= taps.len()
                    && !after.contains('?')
            };
            let Some(after) = watcher.read_row(robot, row.index, &before, &is_final)? else {
                return Ok(None);
            };
            tracing::info!("{} probing taps made {after:?} of {before:?}", taps.len());
            unfelt = if after == before { unfelt + 1 } else { 0 };
            is_live |= after != before;
            row.typed.clone_from(&after);
            if !filter.learn(&Observation::new(&self.keys, &before, taps, &after)) {
                return Ok(None);
            }
            // Silence alone can narrow the offset down, and proves nothing.
            match filter.verdict() {
                Some(Aim::Off(_)) if !is_live => {}
                Some(aim) => return Ok(Some(aim)),
                None => {}
            }
        }
        let is_astray = is_live || filter.has_seen_wrong_letters();
        Err(if is_astray { PlayError::TapsGoAstray } else { PlayError::NothingChanges })
    }
}
