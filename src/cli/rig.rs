//! The options that say which plotter to drive (a real one, the simulator, or none), and starting it.

use std::io;
use std::path::PathBuf;

use clap::Args;
use miette::miette;

use super::ask;
use super::failure::{Failure, Outcome};
use super::output::note;
use super::picture::PictureFile;
use crate::calibration::Calibration;
use crate::motion::Pace;
use crate::player::{PlayError, Robot};
use crate::plotter::{Connection, Trip};
use crate::sim::{Scene, Simulator};
use crate::words::Word;
use crate::{Stop, preview};

#[derive(Debug, Args)]
#[command(next_help_heading = "Plotter")]
pub struct PlotterOptions {
    /// The plotter's serial port, which may be any path [default: found by its USB id]
    #[arg(long, value_name = "PATH")]
    pub port: Option<String>,

    /// The calibration [default: plotle/calibration.toml in your config folder]
    #[arg(long, value_name = "FILE")]
    pub calibration: Option<PathBuf>,
}

impl PlotterOptions {
    /// The named calibration, or else the one in the default place if it is there.
    pub fn load(&self) -> Outcome<Option<Calibration>> {
        let path =
            self.calibration.clone().or(Calibration::default_path().filter(|path| path.exists()));
        Ok(path.map(|path| Calibration::load(&path)).transpose()?)
    }

    /// The flag wins over the file.
    pub fn port<'a>(&'a self, calibration: Option<&'a Calibration>) -> Option<&'a str> {
        self.port.as_deref().or_else(|| calibration?.port.as_deref())
    }
}

pub fn no_calibration(other_ways: &str) -> Failure {
    let place = Calibration::default_path().map(|path| format!(" at {}", path.display()));
    Failure::wrong_call(miette!(
        help = format!(
            "save one there (start from `plotle example`), or name one with --calibration; {other_ways}"
        ),
        "there is no calibration{}",
        place.unwrap_or_default()
    ))
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Plotter")]
pub struct RigOptions {
    #[command(flatten)]
    plotter: PlotterOptions,

    /// Use the built-in simulator, which needs no hardware and no calibration
    #[arg(long, conflicts_with_all = ["port", "dry_run"])]
    pub sim: bool,

    /// The model to simulate [default: axidraw-v3]
    #[arg(long, requires = "sim", conflicts_with = "calibration")]
    model: Option<String>,

    /// Move nothing: print the commands, and on standard error the seconds that they would take
    #[arg(long, conflicts_with = "port")]
    pub dry_run: bool,

    /// Draw the path over the bed and the keyboard, as PNG or JPEG. Moves nothing without --port
    #[arg(long, value_name = "FILE", value_parser = PictureFile::parse)]
    preview: Option<PictureFile>,

    /// Gentle is slower, and never moves the lift and the carriage together [default: fast]
    #[arg(long, value_name = "fast|gentle", value_parser = |name: &str| Pace::try_from(name.to_owned()))]
    pace: Option<Pace>,

    /// Do not ask whether the carriage is parked at home
    #[arg(long)]
    parked: bool,
}

/// A robot that is at work.
pub struct Rig<'a> {
    pub robot: Robot,
    options: &'a RigOptions,
    calibration: Calibration,
}

impl RigOptions {
    /// Whether there is no machine at all, real or simulated.
    pub fn is_dry(&self) -> bool {
        self.dry_run || (self.preview.is_some() && !self.sim && self.plotter.port.is_none())
    }

    /// The world for `--sim`: as a named calibration describes it, or else drawn from `seed`.
    pub fn scene(&self, answer: Word, seed: u64) -> Outcome<Scene> {
        Ok(match (&self.plotter.calibration, &self.model) {
            (Some(path), _) => Scene::as_calibrated(Calibration::load(path)?, answer, seed),
            (None, Some(model)) => Scene::on_model(model, answer, seed)?,
            (None, None) => Scene::new(answer, seed),
        })
    }

    pub fn start_simulated(&self, scene: &Scene, stop: &Stop) -> Outcome<(Rig<'_>, Simulator)> {
        let (simulator, calibration) =
            (Simulator::new(scene), self.paced(scene.calibration().clone()));
        note!("Simulating the {} and a tablet.", calibration.machine.name);
        let connection = Connection::over(simulator.port(), calibration.machine.clone())?;
        Ok((self.rig(connection, calibration, stop)?, simulator))
    }

    /// Starts the real plotter, or a dry run.
    pub fn start(&self, stop: &Stop) -> Outcome<Rig<'_>> {
        let calibration = self.paced(match self.plotter.load()? {
            Some(calibration) => calibration,
            None if self.is_dry() => {
                note!(
                    "There is no calibration, so this uses the example: an iPad on an AxiDraw V3."
                );
                Calibration::example()
            }
            None => return Err(no_calibration("--sim and --dry-run need none")),
        });
        let machine = calibration.machine.clone();
        let connection = if self.dry_run {
            Connection::dry_run(io::stdout(), machine)
        } else if self.is_dry() {
            Connection::dry_run(io::sink(), machine)
        } else {
            let mut connection = Connection::open(self.plotter.port(Some(&calibration)), machine)?;
            // Another program may have left the motors holding the carriage.
            connection.release()?;
            ask::whether_parked(&calibration.machine.name, self.parked, stop)?;
            connection
        };
        self.rig(connection, calibration, stop)
    }

    fn paced(&self, mut calibration: Calibration) -> Calibration {
        calibration.machine.pace = self.pace.unwrap_or(calibration.machine.pace);
        calibration
    }

    fn rig(
        &self,
        connection: Connection,
        calibration: Calibration,
        stop: &Stop,
    ) -> Outcome<Rig<'_>> {
        let robot = Robot::new(connection.start(stop)?, calibration.clone());
        Ok(Rig { robot, options: self, calibration })
    }
}

impl Rig<'_> {
    /// Parks the plotter after a job with this `outcome`. The plotter's own error comes first,
    /// since the job's may only be its echo.
    pub fn finish(self, outcome: Result<(), PlayError>) -> Outcome<Trip> {
        let trip = self.robot.finish()?;
        outcome?;
        if self.options.is_dry() {
            note!("Expected duration: {:.2} s", trip.duration.as_secs_f64());
        }
        if let Some(file) = &self.options.preview {
            file.save(&preview::draw(&self.calibration, &trip))?;
        }
        Ok(trip)
    }
}
