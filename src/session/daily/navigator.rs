//! Makes the taught taps that lead to a game, each only where the camera sees what it was taught on.

use std::time::Duration;

use image::{RgbImage, imageops};
use miette::Diagnostic;
use thiserror::Error;

use super::lessons::{Lesson, Lessons, Purpose};
use crate::calibration::{Calibration, Viewport};
use crate::engine::{PlayError, Robot};
use crate::games::{GameKind, wordle};
use crate::geometry::{Bed, Frame, Homography, Point, Screen, Vector};
use crate::screen::{Barrier, Cover, Label};
use crate::session::{Operator, Rig};
use crate::vision::camera::{Camera, CameraError};
use crate::vision::readers::any::{self, Finding};
use crate::vision::template::Template;
use crate::vision::text;
use crate::words::Lexicon;

/// In the page's pixels: what a tap is known by, and the part of the screen that is searched for
/// that. The difference is about 2 mm each way, so a tap where it was taught still lands on it.
const LOOK: [usize; 2] = [64, 28];
const SEARCHED: [usize; 2] = [84, 48];
const SAME_LOOK: f32 = 0.8;
/// A browser's bars lie within this of the page.
const BARS: Vector = Vector::new(10.0, 160.0);
/// How far a button reaches beyond its label.
const BUTTON_MARGIN: Vector = Vector::new(20.0, 14.0);
/// The samples along each side by which two whole screens are compared.
const OVERVIEW: usize = 96;
const SAME_SCREEN: f32 = 0.97;
/// A page that is loading can stand still for a moment.
const STILL: Duration = Duration::from_millis(1500);
const LONGEST_LOAD: Duration = Duration::from_secs(20);
/// A missed tap and one with nothing to do look alike.
const TRIES: usize = 2;

#[derive(Debug, Error, Diagnostic)]
pub enum NavigationError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Play(#[from] PlayError),

    #[error("taught taps need a calibration that has measured the screen with a camera")]
    #[diagnostic(help("run `plotle setup`, or `plotle calibrate --touch` with --camera"))]
    NoViewport,

    #[error("{:.0},{:.0} is not over the screen, or the camera does not see it there", .0.x, .0.y)]
    #[diagnostic(help(
        "jog there again, or have the camera see the browser's bars too and calibrate"
    ))]
    OffScreen(Point<Bed>),

    #[error("the camera sees nothing there by which to know it again")]
    #[diagnostic(help(
        "wake the tablet, have the button showing, and aim at its sign or its text"
    ))]
    Featureless,

    #[error("what is written there looks like {0}")]
    #[diagnostic(help("plotle never buys, signs in or accepts terms: see to that yourself"))]
    Forbidden(Barrier),
}

/// The screen as the camera sees it, the right way round.
struct Scene {
    /// There is none if it is black.
    frame: Option<RgbImage>,
    labels: Vec<Label>,
}

/// It starts the plotter only once there is something to tap.
pub struct Navigator<'a> {
    rig: &'a Rig,
    calibration: &'a Calibration,
    operator: &'a dyn Operator,
    viewport: Viewport,
    view: Homography<Screen, Frame>,
    camera: Box<dyn Camera>,
    robot: Option<Robot>,
}

impl<'a> Navigator<'a> {
    pub fn new(
        rig: &'a Rig,
        calibration: &'a Calibration,
        viewport: Option<Viewport>,
        operator: &'a dyn Operator,
    ) -> Result<Self, NavigationError> {
        let seen = viewport.and_then(|viewport| Some((viewport, viewport.view?)));
        let (viewport, view) = seen.ok_or(NavigationError::NoViewport)?;
        let camera = rig.camera(operator.stop()).ok_or(PlayError::NeedsCamera)?;
        Ok(Self { rig, calibration, operator, viewport, view, camera, robot: None })
    }

    /// Notes what the screen looks like at `point`. The arm must be at home.
    pub fn study(
        &mut self,
        purpose: Purpose,
        point: Point<Bed>,
    ) -> Result<Lesson, NavigationError> {
        let at = self.viewport.pose.inverse().map(|back| back.apply(point));
        let at = at
            .filter(|at| at.lies_between(self.region()))
            .ok_or(NavigationError::OffScreen(point))?;
        let Scene { frame, mut labels } = self.look()?;
        labels.retain(|label| (label.centre - at).abs() < label.size / 2.0 + BUTTON_MARGIN);
        if let Cover::Barred(barrier @ (Barrier::Consent | Barrier::SignIn | Barrier::Offer)) =
            Cover::of(&labels, false)
        {
            return Err(NavigationError::Forbidden(barrier));
        }
        let mut lesson = Lesson { purpose, at: [at.x, at.y].map(f64::round), look: None };
        if lesson.purpose != Purpose::Wake {
            let frame = frame.ok_or(NavigationError::Featureless)?;
            let look = self.cut(&frame, &lesson, LOOK).ok_or(NavigationError::OffScreen(point))?;
            lesson.look =
                Some(Some(look).filter(|it| !it.is_plain()).ok_or(NavigationError::Featureless)?);
        }
        Ok(lesson)
    }

    /// Makes a tap whatever the screen shows, and gives whether that changed it.
    pub fn rehearse(&mut self, lesson: &Lesson) -> Result<bool, PlayError> {
        let before = self.frame()?;
        self.tap(lesson)?;
        let after = self.settle()?;
        Ok(!self.is_same(&before, &after))
    }

    /// Wakes the screen, brings `game` to the front, reloads it, and closes what is in the way.
    /// Gives the taps that were needed, and could not be made.
    pub fn lead_to(
        &mut self,
        game: GameKind,
        lessons: &Lessons,
    ) -> Result<Vec<Purpose>, PlayError> {
        let (mut scene, mut unseen) = (self.look()?, Vec::new());
        let wanted = [Purpose::Wake, Purpose::Tab(game.name.into()), Purpose::Reload];
        for lesson in wanted.iter().filter_map(|purpose| lessons.find(purpose)) {
            let is_needed = match lesson.purpose {
                Purpose::Wake => scene.labels.is_empty() && scene.game().is_none(),
                Purpose::Tab(_) => !self.shows(game, &scene),
                _ => true,
            };
            // Without the game's tab, a reload would be of some other page.
            if is_needed && !(unseen.is_empty() && self.follow(lesson, &mut scene)?) {
                unseen.push(lesson.purpose.clone());
            }
        }
        self.close_in(&mut scene, lessons).map(|_| unseen)
    }

    /// Gives whether there was anything in the way that it has been taught to close.
    pub fn clear_the_way(&mut self, lessons: &Lessons) -> Result<bool, PlayError> {
        let mut scene = self.look()?;
        self.close_in(&mut scene, lessons)
    }

    /// Parks the plotter.
    pub fn finish(self) -> Result<(), PlayError> {
        Ok(self.robot.map(Robot::finish).transpose().map(drop)?)
    }

    fn close_in(&mut self, scene: &mut Scene, lessons: &Lessons) -> Result<bool, PlayError> {
        let mut has_tapped = false;
        for lesson in lessons.all().iter().filter(|it| matches!(it.purpose, Purpose::Other(_))) {
            if self.recognises(lesson, scene) && scene.game().is_none() {
                has_tapped |= self.follow(lesson, scene)?;
            }
        }
        Ok(has_tapped)
    }

    /// Gives whether the tap's place looked as it should.
    fn follow(&mut self, lesson: &Lesson, scene: &mut Scene) -> Result<bool, PlayError> {
        let is_seen = self.recognises(lesson, scene);
        for _ in (0..TRIES).filter(|_| is_seen) {
            self.operator.tell(&format!("Tapping {:?}.", lesson.purpose.to_string()));
            let before = self.frame()?;
            self.tap(lesson)?;
            let after = self.settle()?;
            let has_changed = !self.is_same(&before, &after);
            *scene = self.read(after);
            if has_changed || !self.recognises(lesson, scene) {
                break;
            }
        }
        Ok(is_seen)
    }

    fn recognises(&self, lesson: &Lesson, scene: &Scene) -> bool {
        lesson.look.as_ref().is_none_or(|look| {
            let seen = scene.frame.as_ref().and_then(|frame| self.cut(frame, lesson, SEARCHED));
            let likeness = seen.map_or(0.0, |seen| look.likeness_in(&seen));
            tracing::debug!("{} is {likeness:.2} like what was taught", lesson.purpose);
            likeness >= SAME_LOOK
        })
    }

    /// By its board or, on a welcome screen, by its heading. The tabs have every game's title.
    fn shows(&self, game: GameKind, scene: &Scene) -> bool {
        let page = [Point::new(0.0, 0.0), self.viewport.corners()[2]];
        let on_page = scene.labels.iter().filter(|label| label.centre.lies_between(page));
        let heading = Label::heading(on_page);
        let shown = scene.game().or_else(|| GameKind::named(&heading?.text));
        shown.is_some_and(|shown| shown.name == game.name)
    }

    /// The robot, which stands at home between taps.
    pub fn start(&mut self) -> Result<&mut Robot, PlayError> {
        Ok(match &mut self.robot {
            Some(robot) => robot,
            none => none.insert(self.rig.start(self.calibration, self.operator)?),
        })
    }

    fn tap(&mut self, lesson: &Lesson) -> Result<(), PlayError> {
        let point = lesson.place_on(&self.viewport);
        let robot = self.start()?;
        // The heights that were measured hold only on the page.
        robot.plotter.forget_tilt();
        robot.plotter.tap(&[point], 0)?;
        robot.go_to(Point::HOME).map(drop)
    }

    /// The picture once it has stood still for a while, with something in it.
    fn settle(&mut self) -> Result<Option<RgbImage>, PlayError> {
        let (mut standing, began) = (self.frame()?, self.camera.now());
        let mut since = began;
        loop {
            let (frame, now) = (self.frame()?, self.camera.now());
            let is_same = self.is_same(&standing, &frame);
            let is_blank = self.overview(&frame).is_none();
            if now - began > LONGEST_LOAD || (is_same && !is_blank && now - since > STILL) {
                return Ok(frame);
            } else if !is_same {
                (standing, since) = (frame, now);
            }
        }
    }

    fn is_same(&self, a: &Option<RgbImage>, b: &Option<RgbImage>) -> bool {
        match (self.overview(a), self.overview(b)) {
            (Some(a), Some(b)) => a.likeness_in(&b) >= SAME_SCREEN,
            (a, b) => a == b,
        }
    }

    /// The page, less its edges. There is none if it is blank.
    fn overview(&self, frame: &Option<RgbImage>) -> Option<Template> {
        let (frame, size) = (frame.as_ref()?, self.viewport.size);
        let (middle, step) = (Point::new(0.0, 0.0) + size / 2.0, size.min() / OVERVIEW as f64);
        let samples = [size.x, size.y].map(|side| (0.9 * side / step) as usize);
        let map = self.view.in_picture(frame.width());
        Template::cut(frame, &map, middle, samples, step).filter(|page| !page.is_plain())
    }

    fn cut(&self, frame: &RgbImage, lesson: &Lesson, size: [usize; 2]) -> Option<Template> {
        Template::cut(frame, &self.view.in_picture(frame.width()), lesson.centre(), size, 1.0)
    }

    fn region(&self) -> [Point<Screen>; 2] {
        [Point::new(0.0, 0.0) - BARS, self.viewport.corners()[2] + BARS]
    }

    /// A tablet that sleeps in a dark room gives none.
    fn frame(&mut self) -> Result<Option<RgbImage>, PlayError> {
        PlayError::heed(self.operator.stop())?;
        match self.camera.frame() {
            Err(CameraError::Black) => Ok(None),
            frame => Ok(Some(frame?)),
        }
    }

    fn look(&mut self) -> Result<Scene, PlayError> {
        self.camera.prepare();
        self.frame().map(|frame| self.read(frame))
    }

    /// A camera may mirror, so the frame is taken whichever way round more of it can be read.
    fn read(&self, frame: Option<RgbImage>) -> Scene {
        let read = |frame: RgbImage| {
            let lines =
                text::read_lines(&frame, &self.view.in_picture(frame.width()), self.region());
            let labels = lines.into_iter().map(|line| line.label);
            let labels = labels.filter(|label| label.is_sure && label.text.len() > 3).collect();
            Scene { frame: Some(frame), labels }
        };
        let both = frame.into_iter().flat_map(|frame| [imageops::flip_horizontal(&frame), frame]);
        let letters = |scene: &Scene| scene.labels.iter().map(|it| it.text.len()).sum::<usize>();
        both.map(read).max_by_key(letters).unwrap_or(Scene { frame: None, labels: Vec::new() })
    }
}

impl Scene {
    /// The game whose board can be read.
    fn game(&self) -> Option<GameKind> {
        match any::search(self.frame.as_ref()?, None, &Lexicon::builtin()) {
            Finding::Wordle(found) => found.reading.is_ok().then_some(wordle::KIND),
            Finding::Cells(view) => view.ok().map(|view| view.game),
        }
    }
}
