//! Taps cells where the camera sees them. While it stands still, each point of its picture is one
//! point of the bed, however the tablet slides or the page shifts.

use image::RgbImage;

use super::eyes::CellWatcher;
use super::pointer::Pointer;
use super::{CellPlayer, prober};
use crate::Stop;
use crate::calibration::auto::Refusal;
use crate::calibration::auto::cells::Prior;
use crate::engine::frame_to_bed::Pose;
use crate::engine::watcher::Occluder;
use crate::engine::{Clearance, Notice, Notify, PlayError, Robot};
use crate::games::GameKind;
use crate::geometry::{Bed, Frame, Homography, Picture, Point, Screen, Transform, Vector};
use crate::player::prober::AutoError;
use crate::screen::{Key, Placement};
use crate::vision::camera::Camera;
use crate::vision::readers::cells::View;

/// Up to here a tap stays on its cell, whether it was the board that moved or the camera.
const HARMLESS_MM: f64 = 3.0;
/// Up to here the glass is still as high as it was measured to be.
const TILT_HOLDS_MM: f64 = 20.0;
/// A corrected home lies this far from the stops, which allows for the error of the estimate.
const HOME_MARGIN_MM: f64 = 2.5;

struct PlotterPointer<'a> {
    robot: &'a mut Robot,
    onto_bed: Option<Homography<Frame, Bed>>,
    /// Where the page lay in the last look, and its cells.
    page: Option<Homography<Screen, Bed>>,
    cells: Vec<(Point<Screen>, Point<Bed>)>,
    /// Where the cells lay when they were measured, or when a tap last bore that out.
    proven: Vec<Point<Bed>>,
    /// Whether only the camera has placed the cells, and no tap has borne that out.
    is_untried: bool,
    /// Where the next tap is likely to be.
    next: Option<Point<Bed>>,
    /// Whether the picture has been as it was in calibrating, all along.
    sees_tablet: bool,
    /// The part of [`HOME_MARGIN_MM`] that is still to be allowed for.
    margin_mm: f64,
}

impl<'a> CellPlayer<'a> {
    pub fn by_camera(
        game: GameKind,
        robot: &'a mut Robot,
        camera: &'a mut dyn Camera,
        stop: &Stop,
    ) -> Self {
        robot.calibration.expect_by_sight();
        let calibration = &robot.calibration;
        let cells = calibration.screen.targets().filter(|it| it.placement != Placement::Free);
        let pointer = PlotterPointer {
            onto_bed: (calibration.view.and_then(|view| view.inverse()))
                .map(|back| back.then(&calibration.pose.homography())),
            proven: calibration.targets(&Vec::from_iter(cells.map(|cell| cell.key))),
            page: None,
            cells: Vec::new(),
            next: None,
            is_untried: calibration.viewport.is_some(),
            sees_tablet: calibration.shows_tablet(),
            margin_mm: HOME_MARGIN_MM,
            robot,
        };
        Self::new(pointer, CellWatcher::through(camera, game, stop))
    }
}

impl PlotterPointer<'_> {
    /// How far the cell that moved most has gone from its proven place.
    fn shift_mm(&self) -> f64 {
        self.cells
            .iter()
            .zip(&self.proven)
            .map(|(now, was)| now.1.distance(*was))
            .fold(0.0, f64::max)
    }

    /// Whether the board lies as it would on a tablet that has not moved since the touch page.
    fn is_straight(&self) -> bool {
        let seen = Transform::affine_fit(&self.cells).zip(self.robot.calibration.viewport);
        seen.and_then(|(seen, viewport)| viewport.straightened(seen)).is_some_and(|straight| {
            self.cells.iter().all(|&(cell, at)| straight.apply(cell).distance(at) < TILT_HOLDS_MM)
        })
    }

    fn tap(&mut self, taps: &[(Key, Point<Bed>)]) -> Result<(), PlayError> {
        let machine = &self.robot.calibration.machine;
        if let Some(&(key, _)) = taps.iter().find(|(_, at)| !machine.reaches(*at)) {
            return Err(PlayError::OutOfReach(key));
        }
        Ok(self.robot.plotter.tap(&Vec::from_iter(taps.iter().map(|tap| tap.1)), 0)?)
    }

    /// Taps have found the board at `pose`. Says why, and gives its pose once the plotter is set right.
    fn correct(&mut self, mut pose: Pose, notify: Notify<'_>) -> Result<Pose, PlayError> {
        let off = |places: &mut dyn Iterator<Item = Point<Bed>>| {
            let misses = places.zip(&self.cells).map(|(place, cell)| place - pose.apply(cell.0));
            misses.sum::<Vector>() / self.cells.len() as f64
        };
        let offset = off(&mut self.cells.iter().map(|cell| cell.1));
        let mm = offset.norm();
        if mm < HARMLESS_MM {
            return Ok(pose);
        } else if off(&mut self.proven.iter().copied()).norm() < HARMLESS_MM {
            self.sees_tablet = false;
            notify(Notice::CameraMoved);
            return Ok(pose);
        }
        // Only a picture that is as it was in calibrating shows that it is the carriage. Otherwise
        // home only ever moves away from the stops.
        let is_carriage = self.sees_tablet && !self.is_in_doubt();
        let short_of_home = offset.add_scalar(-std::mem::take(&mut self.margin_mm));
        let correction =
            if is_carriage { short_of_home } else { short_of_home.inf(&Vector::zeros()) };
        let plotter = &mut self.robot.plotter;
        plotter.correct_position(plotter.position() + correction)?;
        if !is_carriage {
            plotter.doubt_position(true)?;
        }
        self.robot.keep_from_far_stops((offset - correction).sup(&Vector::zeros()));
        notify(if is_carriage { Notice::CarriageOff { mm } } else { Notice::AimOff { mm } });
        pose.origin = pose.origin + correction;
        Ok(pose)
    }
}

impl Occluder for PlotterPointer<'_> {
    fn stand_clear(&mut self, clearance: &Clearance) -> Result<bool, PlayError> {
        let Some(page) = self.page else { return self.robot.go_to(Point::HOME) };
        let next = self.next.unwrap_or(page.apply(Point::new(0.0, 0.0)));
        self.robot.stand_clear_of(clearance, |at| page.apply(at), next)
    }
}

impl Pointer for PlotterPointer<'_> {
    fn follow(&mut self, view: &View, frame: &RgbImage) {
        let seen = view.onto_frame(frame);
        let cells = view.layout.targets().take(self.proven.len()).map(|cell| cell.centre);
        // With no view from the calibration, the first is taken to be of the board as measured.
        let pairs: Vec<_> =
            cells.clone().map(|at| seen.apply(at)).zip(self.proven.clone()).collect();
        self.onto_bed = self.onto_bed.or_else(|| Homography::fit(&pairs));
        self.page = self.onto_bed.map(|onto_bed| seen.then(&onto_bed));
        let Some(page) = self.page else { return };
        self.cells = cells.map(|cell| (cell, page.apply(cell))).collect();
        if self.is_untried {
            self.proven = self.cells.iter().map(|cell| cell.1).collect();
        }
        if self.shift_mm() > TILT_HOLDS_MM || (self.is_untried && !self.is_straight()) {
            self.robot.plotter.forget_tilt();
        }
        self.next = view.layout.target(Key::Enter).map(|enter| page.apply(enter.centre));
    }

    fn is_in_doubt(&self) -> bool {
        self.is_untried || self.shift_mm() > HARMLESS_MM
    }

    fn trust(&mut self, notify: Notify<'_>) {
        self.is_untried = false;
        if self.is_in_doubt() {
            notify(Notice::BoardMoved { mm: self.shift_mm() });
            self.sees_tablet = false;
            self.proven = self.cells.iter().map(|cell| cell.1).collect();
        }
    }

    fn recover(
        &mut self,
        watcher: &mut CellWatcher<'_>,
        notify: Notify<'_>,
    ) -> Result<(), PlayError> {
        notify(Notice::Probing);
        // If the picture has changed and taps that follow it fail, it is the camera that has moved.
        let believed: Vec<_> =
            self.cells.iter().map(|cell| cell.0).zip(self.proven.clone()).collect();
        let prior = Prior::Around(Transform::affine_fit(&believed).ok_or(PlayError::KeysLost)?);
        let pose = match prober::locate(&mut self.robot.plotter, watcher, prior, None, &mut |_| ())
        {
            Ok(located) => self.correct(located.pose, notify)?,
            Err(AutoError::Play(error)) => return Err(error),
            // Silence says nothing against the position, since a dead stylus gives it too.
            Err(AutoError::Refused(Refusal::NothingTyped(_))) => {
                return Err(PlayError::NothingChanges);
            }
            Err(AutoError::Refused(refusal)) => {
                tracing::info!("{refusal}");
                self.robot.plotter.doubt_position(true)?;
                return Err(PlayError::TapsGoAstray);
            }
        };
        let back = watcher.view()?.onto_frame(watcher.frame()?).inverse();
        self.onto_bed = back.map(|back| back.then(&pose.homography()));
        self.is_untried = false;
        self.proven = self.cells.iter().map(|cell| pose.apply(cell.0)).collect();
        Ok(())
    }

    fn dead_end(&self, is_changing: bool) -> PlayError {
        if is_changing { PlayError::TapsGoAstray } else { PlayError::NothingChanges }
    }

    fn press(&mut self, view: &View, keys: &[Key]) -> Result<(), PlayError> {
        let page = self.page.ok_or(PlayError::KeysLost)?;
        let aim = |&key: &Key| {
            Ok((key, page.apply(view.layout.target(key).ok_or(PlayError::NoButton(key))?.centre)))
        };
        self.tap(&keys.iter().map(aim).collect::<Result<Vec<_>, PlayError>>()?)
    }

    fn was_cut_short(&self) -> bool {
        self.robot.plotter.has_untapped_targets()
    }

    fn withdraw(&mut self) -> Result<(), PlayError> {
        self.robot.go_to(Point::HOME).map(drop)
    }

    fn usual_map(&self, frame: &RgbImage) -> Homography<Screen, Picture> {
        let middle = Point::new(f64::from(frame.width()) / 2.0, f64::from(frame.height()) / 2.0);
        let upright = Transform::placing(middle, 0.0, 1.0).homography();
        self.robot.calibration.view.map_or(upright, |view| view.in_picture(frame.width()))
    }

    fn is_placed_by_sight(&self) -> bool {
        self.robot.calibration.viewport.is_some()
    }

    fn press_at(&mut self, at: Point<Picture>, frame: &RgbImage) -> Result<(), PlayError> {
        let onto_bed = self.onto_bed.ok_or(PlayError::NoView)?;
        let at = Point::new(0.0, 0.0) + at.coordinates() / f64::from(frame.width());
        self.tap(&[(Key::Continue, onto_bed.apply(at))])
    }
}
