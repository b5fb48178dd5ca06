//! What `letterboxed play`, `bee play` and `strands play` share: the machine, and who judges.

mod user;

use std::io::{self, IsTerminal};

use clap::Args;
use miette::miette;
use serde::Serialize;
pub use user::User;

use super::failure::{Failure, Outcome};
use super::output::{note, say, say_json};
use super::rig::{self, MachineOptions};
use crate::Stop;
use crate::calibration::PanelCalibration;
use crate::games::panel::Panel;
use crate::player::PlayError;
use crate::player::panel::{OwnFinger, PanelRobot, Progress, Referee, Table};
use crate::plotter::Connection;
use crate::sim::apps::App;
use crate::sim::panel::{Places, lay_and_measure};
use crate::sim::{Scene, Simulator};

#[derive(Debug, Args)]
pub struct PanelOptions {
    /// Print the result as one line of JSON
    #[arg(long, conflicts_with = "dry_run")]
    json: bool,

    /// Repeat the simulator's machine and tablet
    #[arg(long, value_name = "N", requires = "sim")]
    seed: Option<u64>,

    #[command(flatten)]
    pub machine: MachineOptions,
}

/// How a game ended.
#[derive(Serialize)]
pub struct Ending {
    pub won: bool,
    pub words: Vec<String>,
    pub refused: Vec<String>,
    /// The machine's, and so 0 if a person tapped.
    seconds: f64,
}

/// Plays at the table that it is given.
pub trait Game: FnOnce(Table<'_>) -> Result<(), PlayError> {}

impl<F: FnOnce(Table<'_>) -> Result<(), PlayError>> Game for F {}

/// A machine that is known and has not been started.
pub struct Setup<'a> {
    options: &'a PanelOptions,
    calibration: PanelCalibration,
    truth: Places,
    pub seed: u64,
}

impl PanelOptions {
    /// Whether a real plotter is to move, and someone is there to be asked about its tablet.
    pub fn is_attended(&self) -> bool {
        self.is_real() && io::stdin().is_terminal()
    }

    pub fn is_real(&self) -> bool {
        !self.machine.sim && !self.machine.dry_run
    }

    /// Whether the call names no machine, and no calibration has this game.
    pub fn lacks_a_plotter(&self, panel: Panel) -> Outcome<bool> {
        let MachineOptions { plotter, model, .. } = &self.machine;
        let names_one = !self.is_real()
            || plotter.port.is_some()
            || plotter.calibration.is_some()
            || model.is_some();
        Ok(!names_one && self.load(panel)?.is_none())
    }

    fn load(&self, panel: Panel) -> Outcome<Option<PanelCalibration>> {
        let loaded = self.machine.plotter.path().map(|path| PanelCalibration::load(&path, panel));
        Ok(loaded.transpose()?.flatten())
    }

    pub fn set_up(&self, panel: Panel) -> Outcome<Setup<'_>> {
        let MachineOptions { plotter, model, sim, .. } = &self.machine;
        let seed = self.seed.unwrap_or_else(|| if *sim { fastrand::u64(..1_000_000) } else { 0 });
        let is_made_up = self.machine.is_made_up();
        let (truth, mut calibration) = match if is_made_up { None } else { self.load(panel)? } {
            Some(calibration) => (calibration.places.clone(), calibration),
            None if self.is_real() && is_made_up => return Err(rig::model_needs_no_plotter()),
            None if self.is_real() || plotter.calibration.is_some() => {
                let other_way = match self.is_real() {
                    true => "--sim and --dry-run need no calibration",
                    false => "for a trial, leave --calibration out",
                };
                let help = format!("run `plotle calibrate --game {}`; {other_way}", panel.name());
                return Err(Failure::wrong_call(miette!(
                    help = help,
                    "this game has not been calibrated"
                )));
            }
            None => {
                let (truth, draft) =
                    lay_and_measure(model.as_deref().unwrap_or(Scene::MODEL), panel, seed)?;
                let made_up =
                    PanelCalibration::parse(&draft.text(), "the made-up calibration", panel)?;
                (truth, made_up.expect("the game was just measured"))
            }
        };
        self.machine.set_pace(&mut calibration.machine);
        Ok(Setup { options: self, calibration, truth, seed })
    }

    /// `result` is the JSON, and `sentence` the same in words.
    pub fn report(&self, ending: &Ending, result: &impl Serialize, sentence: &str) -> Outcome {
        let time = match (ending.seconds, self.machine.sim) {
            (0.0, _) => String::new(),
            (seconds, true) => format!(" It took {seconds:.1} s of simulated time."),
            (seconds, false) => format!(" It took {seconds:.1} s."),
        };
        if self.json {
            say_json(result)?;
        } else if self.machine.dry_run {
            // Standard output holds the commands alone.
            note!("\n{sentence}\nExpected duration: {:.2} s", ending.seconds);
        } else {
            say(format!("\n{sentence}{time}"))?;
        }
        if ending.won { Ok(()) } else { Err(Failure::silent(1)) }
    }
}

impl Setup<'_> {
    /// Plays on the simulator, with `app` on its tablet.
    pub fn simulate(
        self,
        app: impl App + 'static,
        game: impl Game,
        stop: &Stop,
    ) -> Outcome<Ending> {
        let machine = self.calibration.machine.clone();
        note!(
            "Simulating the {} and a tablet. To repeat this, add --seed {}.",
            machine.name,
            self.seed
        );
        let simulator = Simulator::running(app, self.truth.clone(), &self.calibration, self.seed);
        self.play(
            Connection::over(simulator.port(), machine)?,
            &mut simulator.referee(),
            game,
            stop,
        )
    }

    /// Plays on the real plotter, or as a dry run.
    pub fn drive(self, referee: &mut dyn Referee, game: impl Game, stop: &Stop) -> Outcome<Ending> {
        let PanelCalibration { machine, port, .. } = &self.calibration;
        let connection = self.options.machine.connect(machine.clone(), port.as_deref(), stop)?;
        self.play(connection, referee, game, stop)
    }

    fn play(
        self,
        connection: Connection,
        referee: &mut dyn Referee,
        game: impl Game,
        stop: &Stop,
    ) -> Outcome<Ending> {
        let mut robot =
            PanelRobot { plotter: connection.start(stop)?, calibration: self.calibration };
        let mut progress = Progress::default();
        let outcome = game(Table { finger: &mut robot, referee, progress: &mut progress });
        // The plotter's own error comes first, since the game's may only be its echo.
        let trip = robot.plotter.finish()?;
        outcome?;
        Ok(Ending::of(progress, trip.seconds()))
    }
}

impl Ending {
    fn of(Progress { is_won, taken, refused, .. }: Progress, seconds: f64) -> Self {
        Self { won: is_won, words: taken, refused, seconds }
    }
}

/// Plays with the user's own finger.
pub fn coach(referee: &mut dyn Referee, game: impl Game) -> Outcome<Ending> {
    let mut progress = Progress::default();
    game(Table { finger: &mut OwnFinger, referee, progress: &mut progress })?;
    Ok(Ending::of(progress, 0.0))
}

/// Shows the letters as plotle takes them to stand, until the user agrees or types how they do.
pub fn confirm_layout<T>(
    mut layout: T,
    show: impl Fn(&T) -> String,
    how_to_correct: &str,
    correct: impl Fn(&T, &str) -> Option<T>,
    stop: &Stop,
) -> Outcome<T> {
    loop {
        note!(
            "\n{}\n\nIf the screen shows just this, press Enter. If not, type {how_to_correct}.",
            show(&layout)
        );
        let line = super::ask::answer(stop)?;
        match line
            .ok_or(PlayError::Abandoned("the input ended before the game began".into()))?
            .as_str()
        {
            "" | "y" | "yes" => return Ok(layout),
            line => match correct(&layout, line) {
                Some(corrected) => layout = corrected,
                None => note!("Those are not this puzzle's letters."),
            },
        }
    }
}
