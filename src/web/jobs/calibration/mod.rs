//! Calibration, by the same dialogue and the same measurements as on the command line.

mod probing;
mod view;

use serde::{Deserialize, Serialize};
pub use view::CalibrationView;

use super::{Halt, Outcome, Summary, game};
use crate::calibration::jog::{Command, Dialogue, Fault, Step};
use crate::calibration::touch::TouchPage;
use crate::calibration::{Draft, PlotterSettings};
use crate::games::GameKind;
use crate::player::{PlayError, cells, prober};
use crate::screen::Layout;
use crate::web::context::{JobContext, Prompt, Reply};
use crate::web::runner::JobRunner;
use crate::web::site::Site;
use crate::web::status::Grade;
use crate::web::{Problem, wording};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    method: Method,
    model: Option<String>,
    game: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Method {
    #[default]
    Jog,
    Auto,
    Touch,
    TouchUp,
    Test,
}

impl Method {
    fn steps(self, draft: &Draft, screen: &Layout) -> Vec<Step> {
        match self {
            Self::Jog if !screen.is_keyboard() => Step::of_landmarks(screen, draft.has_been_used()),
            Self::Jog => Step::all(),
            Self::Auto => [&Step::BEFORE_AUTO[..], &[Step::Start]].concat(),
            Self::Touch => [Step::before_touch(draft.has_been_used()), vec![Step::Screen]].concat(),
            Self::TouchUp => Step::touching_up(&Step::TOUCH_UP_KEYS),
            Self::Test => Step::touching_up(&[]),
        }
    }
}

impl Request {
    /// Checks all that can be checked before anything moves, and gives the job.
    pub fn prepare(
        self,
        runner: &JobRunner,
    ) -> Result<impl FnOnce(&JobRunner, &JobContext) -> Outcome + use<>, Problem> {
        let (method, mut draft) = (self.method, runner.site.draft(self.model.as_deref())?);
        let game = game::named(self.game.as_deref())?;
        let screen = (game.layout)();
        if !screen.is_keyboard() && !matches!(method, Method::Jog | Method::Auto) {
            let message = format!("this method is not for {} alone", game.title);
            return Err(Problem::new(message, "leave the game out, and it serves them all"));
        } else if method == Method::Touch {
            draft.loosen_pen()?;
        } else if method != Method::Auto && screen.is_keyboard() && draft.describes_a_keyboard() {
            let message =
                "this calibration has a keyboard of its own, and jogging knows only the game's";
            return Err(Problem::new(
                message,
                "calibrate automatically, or measure its keys with a ruler",
            ));
        } else if method == Method::Auto && !runner.site.rig().has_camera() {
            return Err(Problem::new(
                "automatic calibration needs a camera",
                "choose one under Set up, or jog to the keys",
            ));
        } else if matches!(method, Method::TouchUp | Method::Test) {
            draft.calibration().map_err(|error| {
                Problem::new(
                    format!("there are no keys to start from: {}", error.cause()),
                    "make a whole calibration first",
                )
            })?;
        }
        // Its taps will land in the open row.
        (*runner.unfinished(), *runner.unsaved()) = (None, None);
        runner.site.clear_board(game);
        Ok(move |runner: &JobRunner, context: &JobContext| {
            let site = runner.site.as_ref();
            context.status.update(|status| status.subject = Some(game));
            let PlotterSettings { machine, port } = draft.settings()?;
            let connection = site.rig().connect(machine, port.as_deref(), context)?;
            let steps = method.steps(&draft, &screen);
            let dialogue = Dialogue::new(draft, connection, screen, steps, None, &context.stop)?;
            let mut job = Job { method, game, dialogue, page: None, ready: None, site, context };
            let outcome = job.work();
            *runner.unsaved() = job.ready.filter(|_| outcome.is_err());
            // The plotter's own error comes first, since the dialogue's may only be its echo.
            job.dialogue.finish()?;
            outcome
        })
    }
}

struct Job<'a> {
    method: Method,
    game: GameKind,
    dialogue: Dialogue,
    page: Option<Box<dyn TouchPage>>,
    /// What could be saved now, unless the user has refused that. It outlasts a stop or a fault.
    ready: Option<Draft>,
    site: &'a dyn Site,
    context: &'a JobContext,
}

impl Job<'_> {
    fn work(&mut self) -> Outcome {
        self.check_early()?;
        let untouched = self.dialogue.result().ok().map(|draft| draft.text());
        while let Some(step) = self.dialogue.step() {
            // A test that has changed nothing has nothing to lose.
            let is_new =
                |draft: &Draft| self.method != Method::Test || Some(draft.text()) != untouched;
            let result = matches!(step, Step::Review | Step::Save).then(|| self.dialogue.result());
            self.ready = result.and_then(Result::ok).filter(is_new);
            let prompt = Prompt::Step(self.dialogue.progress().0);
            let line = self.context.listen(prompt, || self.show(false))?;
            self.show(true);
            let reply = match line.parse() {
                Ok(Command::Quit) => return Err(self.discard()),
                Ok(Command::Save) => {
                    match self.obey(Command::Save)?.and_then(|_| self.save_with_view()) {
                        Ok(summary) => return Ok(summary),
                        Err(problem) => Err(problem),
                    }
                }
                Ok(command) => self.obey(command)?,
                Err(reason) => Err(Problem::bare(reason)),
            };
            self.context.reply(reply);
        }
        self.show(true);
        self.context.send_reply();
        self.probe()
    }

    fn obey(&mut self, command: Command) -> Outcome<Reply> {
        match self.dialogue.obey(command) {
            Ok(said) => Ok(Ok(said.as_deref().and_then(wording::for_a_page))),
            Err(Fault::Unfit(reason)) => Ok(Err(Problem::bare(reason))),
            Err(Fault::Plotter(error)) => Err(error.into()),
        }
    }

    fn save_with_view(&mut self) -> Result<Summary, Problem> {
        let mut draft = self.dialogue.result()?;
        if let Some(mut camera) = self.site.rig().camera(&self.context.stop) {
            let (dialogue, camera, stop) =
                (&mut self.dialogue, camera.as_mut(), &self.context.stop);
            let warning = match dialogue.screen().is_keyboard() {
                true => {
                    prober::save_view(&mut draft, prober::view_keyboard(dialogue, camera, stop))
                }
                false => cells::prober::save_view(&mut draft, dialogue, self.game, camera, stop),
            };
            if let Some(warning) = warning {
                let text = format!("{} {warning}", self.save(&draft)?.text);
                return Ok(Summary { grade: Grade::Warning, text });
            }
        }
        self.save(&draft)
    }

    fn save(&self, draft: &Draft) -> Result<Summary, Problem> {
        let summary = self.site.save(draft)?;
        self.context.status.remark(&summary);
        Ok(Summary::good(summary))
    }

    fn discard(&mut self) -> Halt {
        self.ready = None;
        unsaved()
    }
}

pub fn unsaved() -> Halt {
    PlayError::Abandoned("nothing was saved".into()).into()
}
