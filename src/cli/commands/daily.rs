use std::path::Path;
use std::time::Duration;

use clap::Args;
use miette::miette;

use crate::calibration::Calibration;
use crate::cli::failure::{self, Failure, Outcome};
use crate::cli::operator::Terminal;
use crate::cli::options::{
    CameraOptions, HistoryOptions, Messenger, MessengerOptions, SolverOptions,
};
use crate::cli::output::{note, say};
use crate::cli::rig::{self, PlotterOptions};
use crate::cli::signals;
use crate::games::bee::Rank;
use crate::games::{self, GameKind, wordle};
use crate::session::daily::practice::Practice;
use crate::session::daily::{Channel, Ledger, LedgerError, Lessons, Morning, Setup, Wishes};
use crate::session::records::{Records, Venue};
use crate::session::report::Report;
use crate::session::{Operator, Rig};
use crate::support::files;
use crate::{Stop, StopReason};

/// A failure and a result for each game.
const REPORTS_IN_A_MAIL: usize = 2 * games::ALL.len();

/// Play whichever games are due today, with nobody there
///
/// It makes the taps that `plotle teach` has taught it, waits for a fresh board, plays by the camera,
/// and reports. Run it as often as you like: no day is played or reported twice.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle daily --sim wordle letterboxed             a morning on the simulator
  plotle daily --email me@example.org               the games whose tabs it knows, or else Wordle
  plotle daily wordle bee --rank amazing --notify https://example.org/hook")]
#[command(mut_arg("date", |it| it.hide(true)))]
pub struct Daily {
    /// The games, in order [default: those whose tabs have been taught, or else wordle]
    #[arg(value_name = "GAME")]
    games: Vec<GameKind>,

    /// How long each game waits for a fresh board
    #[arg(long, value_name = "MINUTES", default_value = "10", value_parser = clap::value_parser!(u16).range(..=120))]
    wait: u16,

    /// The Bee's rank to stop at [default: genius]
    #[arg(long)]
    rank: Option<Rank>,

    /// Print each game's result as one line of JSON
    #[arg(long)]
    json: bool,

    /// Practise on the simulator. Reports are sent, and nothing is kept
    #[arg(long, conflicts_with_all = ["port", "calibration", "camera"])]
    sim: bool,

    /// Repeat the simulator's tablet and answer
    #[arg(long, value_name = "N", requires = "sim")]
    seed: Option<u64>,

    /// Say that the carriage is parked at home, even after a run that did not end there
    #[arg(long)]
    parked: bool,

    #[command(flatten)]
    camera: CameraOptions,

    #[command(flatten)]
    messenger: MessengerOptions,

    #[command(flatten)]
    plotter: PlotterOptions,

    #[command(flatten)]
    solver: SolverOptions,

    #[command(flatten)]
    history: HistoryOptions,
}

impl Daily {
    pub fn run(self, stop: &Stop) -> Outcome {
        let messenger = self.messenger.check()?;
        let scratch = self.sim.then(tempfile::tempdir).transpose();
        let scratch =
            scratch.map_err(|it| Failure::failed(miette!("there is no scratch folder: {it}")))?;
        let folder = scratch.as_ref().map(|it| it.path().into()).or_else(files::state_folder);
        let homeless = miette!(help = "set HOME", "there is no home folder to note the days in");
        signals::wind_down_from_now();
        match self.play(&folder.ok_or(Failure::failed(homeless))?, &messenger, stop) {
            Ok(outcome) => outcome,
            Err(error @ LedgerError::Busy) => Err(Failure::failed(error)),
            // With nothing to say whether the owner has been told, once too often is the lesser harm.
            Err(error) => {
                let report = Report::of_fault("The morning's games have stopped", &error);
                let sent = [messenger.post(&report), messenger.mail(&[report])];
                failure::first_of([Err(Failure::failed(error))].into_iter().chain(sent))
            }
        }
    }

    fn play(
        &self,
        folder: &Path,
        messenger: &Messenger,
        stop: &Stop,
    ) -> Result<Outcome, LedgerError> {
        let mut ledger = Ledger::open(folder)?;
        let path = self.plotter.path().filter(|_| !self.sim).map(|path| Lessons::path_for(&path));
        let lessons = path.as_deref().map_or(Ok(Lessons::default()), Lessons::load)?;
        let (games, records) = (self.games(&lessons), Records::of_user().filter(|_| !self.sim));
        let solver = || {
            let lexicon = self.solver.game.lexicon();
            let lexicon = lexicon.and_then(|lexicon| self.history.inform(lexicon, !self.sim));
            let solver = lexicon.and_then(|it| self.solver.solver(it, &mut fastrand::Rng::new()));
            solver.map_err(Failure::into_report)
        };
        let owner = Terminal { stop, is_vouched_for: self.parked };
        let wishes = Wishes {
            solver: &solver,
            goal: self.rank.map(|rank| rank.name.into()),
            patience: Duration::from_secs(60) * self.wait.into(),
            records: records.as_ref(),
        };
        let set_up = || match self.sim {
            true => self.practise(&games, &owner),
            false => self.set_up(lessons, stop).map_err(Failure::into_report),
        };

        let (mut printed, mut is_success) = (Ok(()), true);
        let morning = Morning {
            clock: &jiff::Timestamp::now,
            zone: jiff::tz::TimeZone::system(),
            venue: if self.sim { Venue::Simulator } else { Venue::Plotter },
            channels: &messenger.channels(),
            games: &games,
            wishes,
            owner: &owner,
        };
        morning.run(&mut ledger, set_up, &mut |outcome, report| {
            is_success &= outcome.is_won() && outcome.fault.is_none();
            outcome.fault.iter().for_each(|fault| failure::show(fault.as_ref()));
            outcome.hints.iter().for_each(|hint| note!("{hint}"));
            let line = if self.json { Some(&report.json) } else { report.text.as_ref() };
            printed = std::mem::replace(&mut printed, Ok(())).and(line.map_or(Ok(()), say));
        })?;
        let sent = morning.channels.iter().map(|&channel| match channel {
            Channel::Webhook => ledger.deliver(channel, 1, |reports| messenger.post(&reports[0])),
            Channel::Mail => ledger.deliver(channel, REPORTS_IN_A_MAIL, |it| messenger.mail(it)),
        });
        Ok(failure::first_of(sent.chain([status(stop.reason(), is_success), printed])))
    }

    fn games(&self, lessons: &Lessons) -> Vec<GameKind> {
        let choices = [self.games.clone(), lessons.games(), vec![wordle::KIND]];
        let mut games = choices.into_iter().find(|games| !games.is_empty()).unwrap_or_default();
        let mut seen = std::collections::HashSet::new();
        games.retain(|game| seen.insert(game.name));
        games
    }

    fn set_up(&self, lessons: Lessons, stop: &Stop) -> Outcome<Setup> {
        let path = self.plotter.path().ok_or_else(|| rig::no_calibration("--sim needs none"))?;
        let viewport = Calibration::load_by_touch(&path)?.and_then(|it| it.viewport);
        let camera = Some(self.camera.require(Some(&path), stop)?);
        let calibrate = move |game: GameKind| {
            let none =
                || miette!(help = "run `plotle setup`", "{} has not been calibrated", game.title);
            Calibration::load_for(&(game.layout)(), &path)?.ok_or_else(none)
        };
        let rig = Rig::Plotter { port: self.plotter.port.clone(), camera };
        Ok(Setup { rig, calibrate: Box::new(calibrate), viewport, lessons })
    }

    fn practise(&self, games: &[GameKind], owner: &dyn Operator) -> miette::Result<Setup> {
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
        note!(
            "Simulating a sleeping tablet with a tab for each game. To repeat it, add --seed {seed}."
        );
        let practice = Practice::of_examples(games, seed);
        let lessons = practice.teach(owner)?;
        practice.simulator.pass_the_night(Vec::new());
        Ok(practice.setup(lessons))
    }
}

fn status(stopped: Option<StopReason>, is_success: bool) -> Outcome {
    match stopped {
        Some(reason) => Err(Failure::silent(Failure::status_after(reason))),
        None if is_success => Ok(()),
        None => Err(Failure::silent(1)),
    }
}
