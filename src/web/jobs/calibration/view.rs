//! What the pages are shown of a calibration.

use serde::Serialize;

use super::{Job, Method};
use crate::calibration::Calibration;
use crate::calibration::jog::Step;
use crate::geometry::{Bed, Point};
use crate::web::status::{Invitation, MachineView};
use crate::web::wording;

#[derive(Debug, Serialize)]
pub struct CalibrationView {
    method: Method,
    step: Option<StepView>,
    is_moving: bool,
    position: Option<Point<Bed>>,
    stride_mm: f64,
    depth: Option<String>,
    target: Option<String>,
    verdict: Option<String>,
    can_save: bool,
    sight: Option<String>,
    progress: Option<f64>,
    tablet: Option<Invitation>,
}

#[derive(Debug, Serialize)]
struct StepView {
    kind: &'static str,
    number: usize,
    count: usize,
    title: String,
    instruction: String,
}

impl CalibrationView {
    /// A bar that ran backward would only alarm.
    pub(super) fn advance(&mut self, share: f64) {
        self.progress = self.progress.map(|old| old.max(share));
    }
}

impl Job<'_> {
    pub(super) fn show(&self, is_moving: bool) {
        self.show_at(self.dialogue.step(), is_moving, None);
    }

    /// Before the dialogue: the link that the tablet has yet to open, or none once it has.
    pub(super) fn show_invitation(&self, tablet: Option<Invitation>) {
        self.show_at(None, true, tablet);
    }

    fn show_at(&self, step: Option<Step>, is_moving: bool, tablet: Option<Invitation>) {
        let dialogue = &self.dialogue;
        let ((number, count), machine) = (dialogue.progress(), dialogue.machine());
        let is_last = matches!(step, Some(Step::Review | Step::Save));
        let view = CalibrationView {
            method: self.method,
            step: step.map(|step| StepView {
                kind: kind(step),
                number,
                count,
                title: step.title(dialogue.screen()),
                instruction: step.instruction(dialogue.screen()),
            }),
            is_moving,
            position: dialogue.step().is_none_or(Step::is_homed).then(|| dialogue.position()),
            stride_mm: dialogue.stride_mm,
            depth: dialogue.depth().map(|depth| machine.lift.show(depth)),
            target: dialogue.target().map(|key| key.to_string()),
            verdict: is_last.then(|| dialogue.verdict()).as_deref().and_then(wording::for_a_page),
            can_save: is_last && dialogue.result().is_ok(),
            sight: self.site.rig().simulator().and_then(|simulator| simulator.describe(dialogue)),
            progress: dialogue.step().is_none().then_some(0.0),
            tablet,
        };
        let machine = MachineView::new(machine, dialogue.screen(), dialogue.layout());
        self.context
            .status
            .update(|status| (status.calibration, status.machine) = (Some(view), Some(machine)));
    }

    pub(super) fn show_found(&self, calibration: Option<&Calibration>) {
        self.context.status.update(|status| {
            status.machine = calibration.map(MachineView::of).or(status.machine.take());
            if let Some(view) = &mut status.calibration {
                (view.progress, view.is_moving) = (Some(1.0), false);
            }
        });
    }
}

fn kind(step: Step) -> &'static str {
    match step {
        Step::MakeRoom => "make-room",
        Step::Home => "home",
        Step::PenWiggle => "pen-wiggle",
        Step::AxisWiggle(_) => "axis-wiggle",
        Step::Park => "park",
        Step::Height => "height",
        Step::Measure(_) | Step::TouchUp(_) => "key",
        Step::Start | Step::Screen | Step::Spot => "start",
        Step::Review => "review",
        Step::Save => "save",
    }
}
