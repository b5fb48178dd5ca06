//! Jog-and-tap: a dialogue that takes commands and moves the plotter. It does no I/O of its own,
//! and saves nothing.

mod bench;
mod command;
mod keys;
mod step;
mod wiggle;

use bench::Bench;
pub use command::{Command, Direction, GRAMMAR, Wiggle, parse_key, parse_point};
use keys::Keys;
pub use keys::check_touch_up;
pub use step::Step;

use super::fit::Fit;
use super::{CalibrationError, DEPTH_MARGIN_PERCENT, DEPTH_STEP_PERCENT, Draft, Ruler, ruler};
use crate::Stop;
use crate::geometry::{Bed, Point, Screen, Transform};
use crate::motion::{Lift, Machine, Stroke, gate};
use crate::plotter::profile::Profile;
use crate::plotter::{Connection, Plotter, PlotterError};
use crate::screen::{Key, Layout};
use crate::words::LENGTH;

/// The jog's steps, from coarse to fine.
pub const STRIDES_MM: [f64; 3] = [10.0, 2.0, 0.4];

#[derive(Debug)]
pub enum Fault {
    /// The command does not suit this step. The dialogue can go on.
    Unfit(String),
    Plotter(PlotterError),
}

impl From<PlotterError> for Fault {
    fn from(error: PlotterError) -> Self {
        Self::Plotter(error)
    }
}

impl From<CalibrationError> for Fault {
    fn from(error: CalibrationError) -> Self {
        Self::Unfit(error.cause())
    }
}

/// What came of a command, if there is anything to say.
type Reply = Result<Option<String>, Fault>;

fn unfit<T>(message: impl Into<String>) -> Result<T, Fault> {
    Err(Fault::Unfit(message.into()))
}

pub struct Dialogue {
    draft: Draft,
    machine: Machine,
    bench: Bench,
    steps: Vec<Step>,
    done: usize,
    pub stride_mm: f64,
    first_axis_went: Option<Direction>,
    /// In the step that finds the height, the depth last tried.
    trial_depth: Option<f64>,
    keys: Keys,
    screen: Layout,
    /// In the review, the key that the stylus was last sent to.
    chosen: Option<Key>,
    /// Whether its taps may have left letters in the open row.
    has_typed: bool,
    ruler: Option<Ruler>,
}

impl Dialogue {
    /// `connection` must be to the machine that `draft` describes.
    pub fn new(
        draft: Draft,
        mut connection: Connection,
        screen: Layout,
        steps: Vec<Step>,
        ruler: Option<Ruler>,
        stop: &Stop,
    ) -> Result<Self, PlotterError> {
        connection.refit(ruler::of_unknown_scale(connection.machine().clone()));
        let touches_up = steps.contains(&Step::Review)
            && !steps.iter().any(|step| matches!(step, Step::Measure(_)));
        let machine = connection.machine().clone();
        let mut bench = Bench::new(connection, stop);
        if steps.contains(&Step::Park) {
            bench.free_carriage(!steps.contains(&Step::PenWiggle))?;
        }
        Ok(Self {
            keys: touches_up
                .then(|| draft.calibration().ok())
                .flatten()
                .map(Keys::from)
                .unwrap_or_default(),
            machine,
            bench,
            stride_mm: STRIDES_MM[usize::from(touches_up)],
            done: 0,
            first_axis_went: None,
            trial_depth: None,
            chosen: None,
            has_typed: false,
            screen,
            draft,
            steps,
            ruler,
        })
    }

    /// There is none once the last has been done, which the review never is.
    pub fn step(&self) -> Option<Step> {
        self.steps.get(self.done).copied()
    }

    /// The number of this step, from 1, and of all.
    pub fn progress(&self) -> (usize, usize) {
        (self.done + 1, self.steps.len())
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn ruler(&self) -> Option<Ruler> {
        self.ruler
    }

    pub fn position(&self) -> Point<Bed> {
        self.bench.position()
    }

    pub fn screen(&self) -> &Layout {
        &self.screen
    }

    /// The key that the user is aiming for.
    pub fn target(&self) -> Option<Key> {
        match self.step()? {
            Step::Measure(key) | Step::TouchUp(key) => Some(key),
            Step::Height | Step::Start => Some(Step::start_of(&self.screen).0),
            _ => self.chosen,
        }
    }

    /// Where the keys lie, by what has been measured so far.
    pub fn layout(&self) -> Option<Transform<Screen, Bed>> {
        Fit::of_keys(self.keys.listed()).map(|fit| fit.layout)
    }

    /// The height that a tap goes down to, if one has been chosen.
    pub fn depth(&self) -> Option<f64> {
        if self.step() == Some(Step::Height) {
            self.trial_depth
        } else {
            Some(self.machine.stroke.down)
        }
    }

    /// How well the keys fit, and the scale that they give.
    pub fn verdict(&self) -> String {
        let result = self.result();
        let mut sentences = vec![match &result {
            Err(error) => format!("This cannot be saved: {}.", error.cause()),
            Ok(_) => self.keys.describe_fit(&self.screen),
        }];
        if self.screen.is_keyboard() {
            sentences.push(super::describe_scale(self.keys.listed(), self.ruler));
        }
        sentences.extend(result.ok().and_then(|draft| draft.describe_others()));
        sentences.join(" ")
    }

    /// The file as it stands, if it is a sound calibration.
    pub fn result(&self) -> Result<Draft, CalibrationError> {
        let mut draft = self.draft.clone();
        match self.screen.is_keyboard() {
            false => draft.set_places(&self.screen, self.keys.listed()),
            true => self.keys.write_to(&mut draft, self.machine.axes, self.ruler),
        }
        draft.check().map(|()| draft)
    }

    /// The file with the machine's settings, and whatever keys it came with.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn plotter(&mut self) -> Result<&mut Plotter, PlotterError> {
        self.bench.plotter()
    }

    /// Goes home, and from then on drives the plotter as `machine` says.
    pub fn drive_as(&mut self, machine: Machine) -> Result<(), PlotterError> {
        self.machine = machine.clone();
        self.bench.refit(machine)
    }

    /// Lifts the stylus, goes home and switches the motors off.
    pub fn finish(mut self) -> Result<(), PlotterError> {
        self.bench.park()
    }

    /// Saving and quitting are left to the caller. Before a save, the trial letters are deleted.
    pub fn obey(&mut self, command: Command) -> Reply {
        let Some(step) = self.step() else { return Ok(None) };
        match (step, command) {
            (_, Command::Quit) => Ok(None),
            (Step::Review, Command::Save) if self.has_typed => {
                self.result()?;
                self.clear_row()
            }
            (Step::Review | Step::Save, Command::Save) => Ok(self.result().map(|_| None)?),
            (_, Command::Save) => unfit("there are steps to do before saving"),
            (_, Command::Stride(mm)) => {
                self.stride_mm = mm;
                Ok(None)
            }
            (_, Command::Scale(_)) if !self.screen.is_keyboard() => {
                unfit("the scale is corrected only with Wordle's keys")
            }
            (_, Command::Scale(ruler)) => {
                self.ruler = Some(ruler);
                Ok(None)
            }
            (_, Command::Undo) => self.enter(self.done.saturating_sub(1)),
            (_, Command::Skip) => self.skip(step),
            (Step::PenWiggle | Step::AxisWiggle(_), Command::Again) => self.enter(self.done),
            (Step::PenWiggle, Command::Saw(wiggle)) => self.learn_pen(wiggle),
            (Step::AxisWiggle(axis), Command::Jog(went, None)) => self.learn_axis(axis, went),
            (Step::AxisWiggle(_), Command::Saw(Wiggle::Still)) => unfit(
                "check the motors' supply and cables, and that the carriage has room; then try again",
            ),
            (Step::PenWiggle | Step::AxisWiggle(_), _) => {
                unfit("say how it moved, or have it move again")
            }
            (Step::Park, Command::Ok) => {
                self.bench.confirm_parked()?;
                self.enter(self.done + 1)
            }
            (
                Step::MakeRoom | Step::Home | Step::Start | Step::Screen | Step::Spot,
                Command::Ok,
            ) => self.enter(self.done + 1),
            (Step::MakeRoom | Step::Home | Step::Park, _) => unfit("confirm this step first"),
            (_, Command::Ok) => self.confirm(step),
            (_, Command::Jog(way, mm)) => {
                self.go(self.position() + way.vector() * mm.unwrap_or(self.stride_mm))
            }
            (_, Command::Go(to)) => self.go(to),
            (Step::Height | Step::Review, Command::Lower) => self.change_depth(DEPTH_STEP_PERCENT),
            (Step::Height | Step::Review, Command::Raise) => {
                self.change_depth(-DEPTH_STEP_PERCENT / 2.0)
            }
            (Step::Height | Step::Review, Command::Tap(None)) => self.tap(1),
            (Step::Review, Command::Tap(Some(key))) => self.choose(key).and_then(|_| self.tap(1)),
            (Step::Review, Command::Hover(key)) => self.choose(key),
            (Step::Review, Command::Clear) => self.clear_row(),
            _ => unfit("that is for another step"),
        }
    }

    /// Begins the step with this index.
    fn enter(&mut self, index: usize) -> Reply {
        (self.done, self.trial_depth) = (index, None);
        let Some(step) = self.step() else { return Ok(None) };
        let plan = match step {
            Step::PenWiggle => Some(wiggle::of_pen(&self.machine)),
            Step::AxisWiggle(axis) => Some(wiggle::of_axis(&self.machine, axis)),
            _ => None,
        };
        plan.map(|plan| self.bench.wiggle(plan)).transpose()?;
        if step.is_homed() {
            self.bench.plotter()?;
        } else {
            self.bench.park()?;
        }
        match step {
            Step::Measure(key) | Step::TouchUp(key) => {
                self.keys.place_of(key).map_or(Ok(None), |at| self.go(at))
            }
            Step::Screen | Step::Spot => self.go(self.likely_middle()),
            Step::Review => {
                self.stride_mm = STRIDES_MM[2];
                Ok(None)
            }
            _ => Ok(None),
        }
    }

    /// Of the screen. With nothing to go by, it is in reach even of a machine that moves twice as far.
    fn likely_middle(&self) -> Point<Bed> {
        let [x, y] = self.machine.travel_mm.map(|travel| 0.45 * travel.min(300.0));
        let known = self.draft.viewport().map(|viewport| viewport.middle());
        known.unwrap_or(Point::new(x, y))
    }

    fn skip(&mut self, step: Step) -> Reply {
        let is_wiggle = |step: &&Step| matches!(step, Step::PenWiggle | Step::AxisWiggle(_));
        match step {
            Step::Home
            | Step::PenWiggle
            | Step::Park
            | Step::Start
            | Step::Screen
            | Step::Spot
            | Step::Review
            | Step::Save => unfit("this step cannot be skipped"),
            Step::Measure(_) if !self.screen.is_keyboard() => unfit("every point is needed"),
            Step::Measure(_) if self.keys.listed().len() < 3 => unfit("three keys are needed"),
            Step::MakeRoom | Step::AxisWiggle(_) => self.enter(
                self.done + 1 + self.steps[self.done + 1..].iter().take_while(is_wiggle).count(),
            ),
            _ => self.enter(self.done + 1),
        }
    }

    fn learn_pen(&mut self, wiggle: Wiggle) -> Reply {
        let Machine { stroke, reverse_pen, lift, .. } = &self.machine;
        let said = match (wiggle, lift) {
            (Wiggle::Dipped, _) => return self.enter(self.done + 1),
            (Wiggle::Rose, _) => {
                self.draft.set_reverse_pen(!reverse_pen);
                self.draft.set_stroke(Stroke { up: stroke.down, down: stroke.up });
                "The pen's direction is now the other way round. It should dip this time."
                    .to_owned()
            }
            (Wiggle::Still, Lift::Ebb(servo)) => {
                let other = Profile::lift_other_than(servo);
                self.draft.set_lift(other);
                format!("That was with the signal for a {other} lift.")
            }
            (Wiggle::Still, Lift::Grbl(_)) => {
                return unfit("check the motors' supply and the lift's cable; then try again");
            }
        };
        self.refit()?;
        self.enter(self.done).map(|_| Some(said))
    }

    fn learn_axis(&mut self, axis: usize, went: Direction) -> Reply {
        let (1, Some(first)) = (axis, self.first_axis_went) else {
            self.first_axis_went = Some(went);
            return self.enter(self.done + 1);
        };
        let Some(axes) = wiggle::rewired(self.machine.axes, [first, went]) else {
            self.enter(self.done - 1)?;
            return unfit("both moves cannot be along one line, so here is the first again");
        };
        let said = (axes != self.machine.axes)
            .then(|| "The axes were not as the model's, and have been put right.".into());
        self.draft.change_axes(self.machine.axes, axes);
        self.refit()?;
        self.first_axis_went = None;
        self.enter(self.done + 1).map(|_| said)
    }

    fn refit(&mut self) -> Result<(), Fault> {
        Ok(self.drive_as(ruler::of_unknown_scale(self.draft.settings()?.machine))?)
    }

    fn confirm(&mut self, step: Step) -> Reply {
        let here = self.position();
        let said = match (step, self.trial_depth, self.chosen) {
            (Step::Height, None, _) => {
                return unfit("lower the stylus until a letter appears, or skip this step");
            }
            (Step::Height, Some(touch), _) => {
                let down =
                    self.machine.lowered(touch, DEPTH_MARGIN_PERCENT, self.machine.deepest());
                self.keep_depth(down);
                format!(
                    "Taps will go a little past the glass, to {}.",
                    self.machine.lift.show(down)
                )
            }
            (Step::Save, ..) => return unfit("save, or undo"),
            (Step::TouchUp(key), ..) => {
                self.keys.slide(key, here, &self.screen).map_err(Fault::Unfit)?
            }
            (Step::Measure(key), ..) | (_, _, Some(key)) => {
                self.keys.set(key, here, &self.screen).map_err(Fault::Unfit)?
            }
            _ => return unfit("choose a key to correct, or save"),
        };
        if step != Step::Review {
            self.enter(self.done + 1)?;
        }
        Ok(Some(said))
    }

    fn go(&mut self, to: Point<Bed>) -> Reply {
        let reached = self.machine.nearest_reachable(to);
        self.bench.plotter()?.travel(reached)?;
        Ok((reached.distance(to) > 0.01)
            .then(|| "That is the edge of the plotter's travel.".into()))
    }

    fn choose(&mut self, key: Key) -> Reply {
        match self.keys.place_of(key).filter(|&at| self.machine.reaches(at)) {
            Some(at) => {
                self.chosen = Some(key);
                self.go(at)
            }
            None => unfit(format!("{} is out of reach", key.label())),
        }
    }

    fn change_depth(&mut self, percent: f64) -> Reply {
        let Machine { stroke, lift, .. } = &self.machine;
        let from = self.depth().unwrap_or(stroke.up);
        let down = self.machine.lowered(from, percent, self.machine.deepest());
        if down == from || gate::check_stroke(Stroke { down, ..*stroke }, &self.machine).is_err() {
            return unfit("the lift goes no farther that way; slide the stylus in its holder");
        }
        let said = format!("Tapped at {}, after {}.", lift.show(down), lift.show(from));
        self.check_clear_of_enter()?;
        match self.step() {
            Some(Step::Height) => self.trial_depth = Some(down),
            _ => self.keep_depth(down),
        }
        self.tap(1).map(|_| Some(said))
    }

    fn keep_depth(&mut self, down: f64) {
        self.machine.stroke.down = down;
        self.draft.set_stroke(self.machine.stroke);
    }

    fn tap(&mut self, times: usize) -> Reply {
        let Some(depth) = self.depth() else { return unfit("lower the stylus first") };
        self.check_clear_of_enter()?;
        let plotter = self.bench.plotter()?;
        plotter.set_depth(depth);
        plotter.tap(&vec![plotter.position(); times], 0)?;
        self.has_typed = true;
        Ok(None)
    }

    fn clear_row(&mut self) -> Reply {
        let cleared = self.choose(Key::Backspace).and_then(|_| self.tap(LENGTH));
        self.has_typed = false;
        cleared
    }

    fn check_clear_of_enter(&self) -> Result<(), Fault> {
        if self.keys.is_near_enter(self.position()) {
            return unfit("this is over Enter, which would spend a guess, so it is not tapped");
        }
        Ok(())
    }
}
