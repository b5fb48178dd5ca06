//! The parts of a calibration that the robot does by itself.

use miette::Diagnostic;

use super::{Job, Method};
use crate::calibration::touch::{self, Start};
use crate::calibration::{Calibration, Draft, auto};
use crate::player::cells;
use crate::player::prober::{self, AutoError};
use crate::session;
use crate::session::touch::SetupError;
use crate::web::context::JobContext;
use crate::web::jobs::{Halt, Outcome};
use crate::web::status::Topic;
use crate::web::{Problem, wording};

impl Job<'_> {
    /// Whatever could fail later is tried before anyone is asked to jog.
    pub(super) fn check_early(&mut self) -> Outcome<()> {
        let (context, stop) = (self.context, &self.context.stop);
        match (self.method, self.site.rig().camera(stop)) {
            (Method::Auto, Some(mut camera)) => {
                self.site.wait_for_camera(context)?;
                if !self.dialogue.screen().is_keyboard() {
                    return Ok(());
                }
                until_mended(context, AutoError::is_of_the_board, || {
                    prober::check_early(camera.as_mut())
                })
            }
            (Method::Touch, camera) => {
                let (mut page, invitation) = self.site.touch_page(stop).map_err(Halt::Failed)?;
                self.show_invitation(invitation);
                page.window().map_err(SetupError::from)?;
                self.show_invitation(None);
                if let Some(mut camera) = camera {
                    self.site.wait_for_camera(context)?;
                    let look = || session::touch::look(page.as_mut(), camera.as_mut(), stop);
                    context.status.remark(
                        until_mended(context, SetupError::is_of_the_view, look)?.describe(),
                    );
                }
                self.page = Some(page);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Measures from where the dialogue has left the carriage, and offers to save that.
    pub(super) fn probe(&mut self) -> Outcome {
        let (draft, remarks) = self.measure()?;
        self.ready = Some(draft.clone());
        let found = Calibration::parse_for(self.dialogue.screen(), &draft.text(), "");
        self.show_found(found.ok().flatten().as_ref());
        let help = wording::for_a_page(&remarks.join("\n"));
        let mut question = Problem { message: "Save this calibration?".into(), help };
        while self.context.confirm(Topic::Save, question)? {
            match self.save(&draft) {
                Ok(summary) => return Ok(summary),
                Err(problem) => {
                    let message = format!("Try again? It was not saved: {}", problem.message);
                    question = Problem { message, ..problem };
                }
            }
        }
        Err(self.discard())
    }

    fn measure(&mut self) -> Outcome<(Draft, Vec<String>)> {
        let Self { game, dialogue, page, site, context, .. } = self;
        let (mut camera, stop) = (site.rig().camera(&context.stop), &context.stop);
        let (machine, near) = (dialogue.machine().clone(), dialogue.position());
        let advance = |sentence: String, share: f64| {
            context.status.remark(sentence);
            context
                .status
                .update(|status| status.calibration.iter_mut().for_each(|it| it.advance(share)));
        };
        if let Some(mut page) = page.take() {
            let (camera, start) =
                (camera.as_mut().map(|it| it.as_mut() as _), Start { near, deepest: None });
            let mut report = |it: touch::Progress| advance(it.describe(), it.share());
            return Ok(session::touch::calibrate(
                dialogue,
                page.as_mut(),
                camera,
                start,
                stop,
                &mut report,
            )?);
        }
        let mut camera = camera.ok_or(Halt::Failed(Problem::bare("there is no camera")))?;
        let mut report = |it: auto::Progress<'_>| advance(it.describe(&machine), it.share());
        until_mended(context, AutoError::is_of_the_board, || {
            let (camera, report) = (camera.as_mut(), &mut report);
            match dialogue.screen().is_keyboard() {
                true => prober::calibrate(dialogue, camera, near, None, stop, report),
                false => {
                    cells::prober::calibrate(dialogue, *game, camera, near, None, stop, report)
                }
            }
        })
    }
}

fn until_mended<T, E: Diagnostic + Into<Halt>>(
    context: &JobContext,
    can_be_mended: fn(&E) -> bool,
    mut work: impl FnMut() -> Result<T, E>,
) -> Outcome<T> {
    loop {
        match work() {
            Err(error)
                if can_be_mended(&error)
                    && context.confirm(Topic::Trouble, Problem::of(&error))? => {}
            ended => return ended.map_err(Into::into),
        }
    }
}
