//! A game, by the same session as on the command line. It is one of `rows` that take colours, or
//! one of `cells`.

mod cells;
mod rows;

use serde::Deserialize;

use super::{Outcome, Summary};
use crate::calibration::Calibration;
use crate::games::{GameKind, wordle};
use crate::session::records::Record;
use crate::session::word_games::Recipe;
use crate::session::{Ending, Session, Stage};
use crate::web::Problem;
use crate::web::context::JobContext;
use crate::web::runner::JobRunner;
use crate::web::site::Site;
use crate::web::status::{Grade, MachineView};
use crate::words::Word;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    game: Option<String>,
    colours: Option<Colours>,
    carry_on: bool,
    // For a game of rows.
    hard: bool,
    opener: Option<Word>,
    answer: Option<Word>,
    // For a game of cells.
    puzzle: Option<String>,
    goal: Option<String>,
}

/// How the robot learns what became of a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Colours {
    Camera,
    /// The user says.
    Tiles,
}

pub struct Game {
    kind: GameKind,
    colours: Colours,
    state: Box<dyn State>,
}

/// What differs between the two sorts of game.
trait State: Send {
    /// Refuses to be carried on with `colours`, if it cannot be.
    fn check(&self, _: Colours) -> Result<(), Problem>;

    fn play(&mut self, _: &Session<'_>, _: Colours, _: &JobContext) -> Ending;

    fn is_unfinished(&self) -> bool;

    /// A sentence on how the finished game went.
    fn sum_up(&self, record: &Record) -> String;
}

/// The game of this name, or else the usual one.
pub fn named(name: Option<&str>) -> Result<GameKind, Problem> {
    name.map_or(Some(wordle::KIND), GameKind::named)
        .ok_or_else(|| Problem::bare("there is no such game"))
}

impl Request {
    /// Checks all that can be checked before anything moves, and gives the job.
    pub fn prepare(
        self,
        runner: &JobRunner,
    ) -> Result<impl FnOnce(&JobRunner, &JobContext) -> Outcome + use<>, Problem> {
        if self.colours == Some(Colours::Camera) && !runner.site.rig().has_camera() {
            return Err(no_camera());
        }
        let (mut game, calibration) =
            if self.carry_on { self.old_game(runner) } else { self.new_game(runner) }?;
        *runner.unfinished() = None;
        Ok(move |runner: &JobRunner, context: &JobContext| {
            let outcome = game.play(&calibration, runner.site.as_ref(), context);
            *runner.unfinished() = Some(game).filter(|game| game.state.is_unfinished());
            outcome
        })
    }

    fn new_game(&self, runner: &JobRunner) -> Result<(Game, Calibration), Problem> {
        let kind = named(self.game.as_deref())?;
        let (site, recipe) = (runner.site.as_ref(), Recipe::of(kind));
        let is_for_rows = self.hard || self.opener.or(self.answer).is_some();
        let is_for_cells = self.puzzle.is_some() || self.goal.is_some();
        let has_foreign_options = if recipe.is_some() { is_for_rows } else { is_for_cells };
        if has_foreign_options {
            return Err(Problem::bare(format!("those options are not for {}", kind.title)));
        }
        let calibration = site.calibration(kind)?;
        let (state, colours) = match recipe {
            Some(recipe) => cells::begin(recipe, self, site, &calibration)?,
            None => rows::begin(self, runner, &calibration)?,
        };
        runner.status.update(|status| status.game = None);
        Ok((Game { kind, colours, state }, calibration))
    }

    /// A request that is refused leaves the game to be carried on.
    fn old_game(&self, runner: &JobRunner) -> Result<(Game, Calibration), Problem> {
        let mut unfinished = runner.unfinished();
        let none = || Problem::new("there is no game to carry on", "start a new one");
        let game = unfinished.as_mut().ok_or_else(none)?;
        let colours = self.colours.unwrap_or(game.colours);
        if colours == Colours::Camera && !runner.site.rig().has_camera() {
            return Err(no_camera());
        }
        game.state.check(colours)?;
        let calibration = runner.site.calibration(game.kind)?;
        game.colours = colours;
        Ok((unfinished.take().ok_or_else(none)?, calibration))
    }
}

fn no_camera() -> Problem {
    Problem::new("there is no camera", "choose one under Set up, or say what the game did yourself")
}

impl Game {
    fn play(
        &mut self,
        calibration: &Calibration,
        site: &dyn Site,
        context: &JobContext,
    ) -> Outcome {
        context.status.update(|status| {
            (status.subject, status.machine) = (Some(self.kind), Some(MachineView::of(calibration)))
        });
        if self.colours == Colours::Camera {
            site.wait_for_camera(context)?;
        }
        let (rig, records) = (site.rig(), site.records());
        let stage = Stage::Machine(&rig, calibration);
        let session = Session { stage, operator: context, records, day: None, admit: None };
        let Ending { outcome, record, reclaimed, unsaved, .. } =
            self.state.play(&session, self.colours, context);

        let warning = unsaved.map(|error| format!(" The game is not recorded: {error}."));
        warning.iter().for_each(|warning| context.status.remark(warning.trim()));
        let record = reclaimed.map_or(outcome.map(|()| record), Ok)?;
        let grade = match (record.won, &warning) {
            (true, None) => Grade::Good,
            (false, _) if !record.unconfirmed => Grade::Bad,
            _ => Grade::Warning,
        };
        Ok(Summary { grade, text: self.state.sum_up(&record) + &warning.unwrap_or_default() })
    }
}
