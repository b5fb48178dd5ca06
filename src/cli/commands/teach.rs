use std::io::{self, IsTerminal};
use std::path::Path;

use clap::Args;
use miette::miette;

use crate::Stop;
use crate::calibration::jog::{self, Dialogue, Step};
use crate::calibration::{Calibration, Draft};
use crate::cli::calibrating::dialogue::{self, Ending};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::operator::Terminal;
use crate::cli::options::CameraOptions;
use crate::cli::output::{note, say};
use crate::cli::rig::PlotterOptions;
use crate::cli::{ask, signals};
use crate::geometry::{Bed, Point};
use crate::session::daily::{
    Attendant, Lessons, MOST_LESSONS, NavigationError, Navigator, Purpose,
};
use crate::session::{self, Operator, Rig};

/// Teach the robot a tap for `plotle daily`, or list those that it knows
///
/// You jog to the place, and the camera notes how it looks. The tap is then made only while it
/// looks so. It is tried once, at the end.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle teach reload                  the browser's reload button
  plotle teach strands                 that game's tab, while another is in front
  plotle teach wake --at 95,110        a harmless place, for a screen that wakes to a tap
  plotle teach close-statistics        anything else that closes what is in the way
  plotle teach                         list them
  plotle teach wake --forget")]
pub struct Teach {
    /// What it is for: wake, reload, a game for its tab, or a name of your own
    #[arg(value_name = "NAME")]
    purpose: Option<Purpose>,

    /// The place, in millimetres from the home corner [default: jog there]
    #[arg(long, value_name = "X,Y", requires = "purpose", value_parser = jog::parse_point)]
    at: Option<Point<Bed>>,

    /// Forget this tap
    #[arg(long, requires = "purpose", conflicts_with = "at")]
    forget: bool,

    /// Say that the carriage is parked at home: it is not asked
    #[arg(long)]
    parked: bool,

    #[command(flatten)]
    camera: CameraOptions,

    #[command(flatten)]
    plotter: PlotterOptions,
}

impl Teach {
    pub fn run(self, stop: &Stop) -> Outcome {
        let calibration = self.plotter.place_to_save()?;
        let path = Lessons::path_for(&calibration);
        let mut lessons = Lessons::load(&path).map_err(Failure::wrong_call)?;
        let Some(purpose) = &self.purpose else { return list(&lessons, &calibration) };
        let wrong =
            |help: &str, text: String| Err(Failure::wrong_call(miette!(help = help, "{text}")));
        match (self.forget, lessons.forget(purpose)) {
            (true, true) => {
                lessons.save(&path).map_err(Failure::failed).map(|()| note!("It is forgotten."))
            }
            (true, false) => {
                wrong("`plotle teach` lists them", format!("no tap is called {purpose}"))
            }
            _ if lessons.all().len() >= MOST_LESSONS => {
                wrong("forget one with --forget", format!("it can know only {MOST_LESSONS} taps"))
            }
            _ => self.teach(purpose, lessons, &calibration, stop),
        }
    }

    fn teach(&self, purpose: &Purpose, mut lessons: Lessons, path: &Path, stop: &Stop) -> Outcome {
        let unmeasured = || Failure::wrong_call(NavigationError::NoViewport);
        self.plotter.path().ok_or_else(unmeasured)?;
        let calibration = Calibration::load_by_touch(path)?.filter(|it| it.view.is_some());
        let (calibration, draft) = calibration.zip(Draft::load(path)?).ok_or_else(unmeasured)?;
        let camera = self.camera.require(Some(path), stop)?;
        let rig = Rig::Plotter { port: self.plotter.port.clone(), camera: Some(camera) };
        let terminal = Terminal { stop, is_vouched_for: self.parked };
        let owner = Attendant::new(&terminal);
        let mut navigator = Navigator::new(&rig, &calibration, draft.viewport(), &owner)?;
        signals::wind_down_from_now();
        let point = self.at.map_or_else(|| jog_there(&rig, draft, &calibration, &owner), Ok)?;
        navigator.start()?;
        if io::stdin().is_terminal() && *purpose != Purpose::Wake {
            ask::pause(
                "Have it showing as the robot will find it, with your hands away, and press Enter.",
                stop,
            )?;
        }
        let lesson = navigator.study(purpose.clone(), point)?;
        note!("Trying it at {:.1},{:.1}.", point.x, point.y);
        let has_changed = navigator.rehearse(&lesson);
        navigator.finish()?;
        match (has_changed?, purpose) {
            (true, _) => note!("The screen changed."),
            (false, Purpose::Wake | Purpose::Reload) => note!("The screen looks as it did."),
            (false, _) => note!(
                "The tap changed nothing. If the place or the name is wrong, drop it with --forget."
            ),
        }
        lessons.add(lesson);
        lessons.save(&Lessons::path_for(path)).map_err(Failure::failed)?;
        note!("`plotle daily` will tap \"{purpose}\" {}.", purpose.occasion());
        Ok(())
    }
}

/// It ends at home.
fn jog_there(
    rig: &Rig,
    draft: Draft,
    calibration: &Calibration,
    owner: &dyn Operator,
) -> Outcome<Point<Bed>> {
    let Calibration { machine, port, screen, .. } = calibration.clone();
    let mut connection = rig.connect(machine, port.as_deref(), owner)?;
    session::see_to_parking(&mut connection, owner)?;
    let mut dialogue =
        Dialogue::new(draft, connection, screen, vec![Step::Spot], None, owner.stop())?;
    let (ending, point) = (dialogue::hold(&mut dialogue, None, owner.stop()), dialogue.position());
    dialogue.finish()?;
    (ending? == Ending::Done).then_some(point).ok_or(Failure::silent(1))
}

fn list(lessons: &Lessons, calibration: &Path) -> Outcome {
    if lessons.all().is_empty() {
        note!("No tap has been taught. `plotle teach reload` is the one to begin with.");
    }
    let viewport = Draft::load(calibration)?.and_then(|draft| draft.viewport());
    lessons.all().iter().try_for_each(|lesson| {
        let place = viewport.map(|viewport| lesson.place_on(&viewport));
        let place = place.map(|at| format!("at {:.1},{:.1} ", at.x, at.y)).unwrap_or_default();
        say(format!("{:<12} {place}{}", lesson.purpose.to_string(), lesson.purpose.occasion()))
    })
}
