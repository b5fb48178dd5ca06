use std::time::Duration;

use clap::{Args, value_parser};
use miette::miette;
use serde::Serialize;

use super::serve::parse_speed;
use crate::Stop;
use crate::calibration::Calibration;
use crate::calibration::touch::TouchPage;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::options::ListenOptions;
use crate::cli::output::{note, say};
use crate::cli::result::Summary;
use crate::cli::rig::MachineOptions;
use crate::cli::{link, signals};
use crate::exhibit::{self, Exhibit, Fair, Links, Round, Stand};
use crate::games::wordle::{self, MAX_GUESSES, Row, keyboard};
use crate::plotter::profile::Profile;
use crate::session::Rig;
use crate::session::records::Venue;
use crate::sim::{Scene, Simulator};
use crate::words::{Lexicon, Word};

/// Play round after round for visitors, on a Wordle of plotle's own
///
/// It needs `plotle calibrate --touch`, and no camera. It prints three links: the game for the tablet, a
/// full-screen view of the robot's thinking, and the one that the view shows as a QR code, with which
/// visitors give a secret word or race the robot. Its games are not recorded.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle exhibit --sim               see it with no plotter
  plotle exhibit                     until Ctrl-C
  plotle exhibit --rest 600          with no visitor about, one round in ten minutes
  plotle exhibit --games 2 --json    two rounds, and a line of JSON for each")]
#[command(mut_arg("dry_run", |it| it.hide(true)), mut_arg("sim", |it| it.conflicts_with("calibration")))]
pub struct Show {
    /// End after this many rounds [default: at Ctrl-C]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,

    /// How long the motors rest between rounds, unless a visitor wants one
    #[arg(long, value_name = "SECONDS", default_value_t = 30)]
    rest: u32,

    /// Print each round's result as one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    listen: ListenOptions,

    /// Repeat the random choices: the secrets, the openers, and the simulator's tablet
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Run the simulator this many times as fast as a real plotter [default: 1]
    #[arg(long, value_name = "FACTOR", requires = "sim", value_parser = parse_speed)]
    speed: Option<f64>,

    #[command(flatten)]
    machine: MachineOptions,
}

#[derive(Default, Serialize)]
struct Details {
    guesses: Vec<Row>,
    answer: Option<Word>,
    from_visitor: bool,
}

impl Show {
    pub fn run(self, stop: &Stop) -> Outcome {
        let mut last = Summary::default();
        let outcome = self.hold(&mut last, stop);
        match outcome {
            Err(failure) if self.json && failure.has_result() => {
                last.failure = Some(failure);
                let printed = self.print(&last);
                last.failure.map_or(printed, Err)
            }
            outcome => outcome,
        }
    }

    /// Leaves a round that is cut short in `unfinished`.
    fn hold(&self, unfinished: &mut Summary<Details>, stop: &Stop) -> Outcome {
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let (rig, mut calibration, mut simulated_page) = match self.machine.sim {
            true => self.simulate(seed, stop).map(|(rig, it, page)| (rig, it, Some(page)))?,
            false => self.real_rig().map(|(rig, it)| (rig, it, None))?,
        };
        calibration.machine.pace = self.machine.pace.unwrap_or(calibration.machine.pace);
        let viewport = calibration.viewport.expect("it was calibrated by touch");

        let fair = Fair::new(Lexicon::builtin(), self.machine.sim);
        let mut links = Links::open(self.listen.address(), &fair, stop)?;
        let (tablet, operator) = (links.tablet.url(), self.machine.operator(stop));
        let page: &mut dyn TouchPage = match &mut simulated_page {
            Some(page) => page,
            None => &mut links.tablet,
        };
        signals::wind_down_from_now();
        let stand =
            Stand { rig: &rig, calibration: &calibration, viewport, page, operator: &operator };
        let mut exhibit = Exhibit::new(stand, &fair, seed)?;
        self.announce(&tablet, &links.view, &links.visitors);

        let outcome = self.play(&mut exhibit, unfinished);
        // The plotter's own error comes first, since the game's may only be its echo.
        exhibit.close()?;
        outcome
    }

    fn play(&self, exhibit: &mut Exhibit<'_>, unfinished: &mut Summary<Details>) -> Outcome {
        exhibit.open()?;
        for number in 1.. {
            let Round { rows, answer, is_visitors_word, seconds, outcome } = exhibit.play_round();
            let mut summary = Summary {
                won: wordle::is_won(&rows),
                played: true,
                seconds,
                details: Details { guesses: rows, answer, from_visitor: is_visitors_word },
                ..Summary::default()
            };
            if let Err(error) = outcome {
                *unfinished = summary;
                return Err(error.into());
            }
            let text = describe(number, &summary);
            summary.text = Some(text.clone());
            if self.json { self.print(&summary) } else { say(text) }?;
            if self.games == Some(number) {
                break;
            }
            exhibit.pause(Duration::from_secs(self.rest.into()))?;
        }
        Ok(())
    }

    fn print(&self, summary: &Summary<Details>) -> Outcome {
        let venue = if self.machine.sim { Venue::Simulator } else { Venue::Plotter };
        say(summary.to_report(wordle::KIND, Some(venue)).json)
    }

    fn real_rig(&self) -> Outcome<(Rig, Calibration)> {
        let wrong_call =
            |help: &str, fault: &str| Failure::wrong_call(miette!(help = help, "{fault}"));
        if self.machine.dry_run {
            return Err(wrong_call("use --sim", "a dry run touches no screen, so it has no game"));
        } else if self.machine.model.is_some() {
            let help = "add --sim, or set `model` in the calibration's [plotter] table";
            return Err(wrong_call(help, "--model cannot choose a real plotter"));
        }
        let loaded = self.machine.plotter.path().map(|path| Calibration::load_by_touch(&path));
        let calibration = loaded.transpose()?.flatten().ok_or_else(|| {
            let help =
                "run `plotle calibrate --touch` with the tablet in its place; --sim needs none";
            wrong_call(help, "the tablet's screen has not been calibrated")
        })?;
        Ok((self.machine.rig(&calibration, false, None), calibration))
    }

    fn simulate(
        &self,
        seed: u64,
        stop: &Stop,
    ) -> Outcome<(Rig, Calibration, impl TouchPage + use<>)> {
        let model = self.machine.model.as_deref().unwrap_or(Scene::MODEL);
        let machine = Profile::find(model)?.machine();
        note!("Simulating the {} and a tablet.", machine.name);
        let scene = Scene::for_practice(&keyboard::layout(), &machine, None, seed);
        let simulator = Simulator::new(&scene).with_an_ipad();
        let mut page = simulator.open_touch_page();
        let calibration = exhibit::practice(&simulator, &mut page, model, stop)?;
        Ok((Rig::Simulator(simulator.paced(self.speed.unwrap_or(1.0))), calibration, page))
    }

    fn announce(&self, tablet: &str, view: &str, visitors: &str) {
        note!("view: {view}\nvisitors: {visitors}");
        link::announce("tablet", tablet);
        if self.listen.address().ip().is_unspecified() && visitors.contains("//127.") {
            tracing::warn!(
                "no network has a default route, so give this computer's address with --listen"
            );
        }
        let for_tablet = match self.machine.sim {
            true => "The tablet's link shows the simulated one.",
            false => "Open the tablet's link on it, and lay it where it was calibrated.",
        };
        note!("Open the view on a large screen: it shows the visitors' link as a QR code.");
        note!("{for_tablet} Ctrl-C ends the exhibit.");
    }
}

fn describe(number: u64, Summary { won, details, seconds, .. }: &Summary<Details>) -> String {
    let score = if *won { details.guesses.len().to_string() } else { "X".into() };
    let answer = details.answer.map(Word::capitals).unwrap_or_default();
    let giver = if details.from_visitor { ", a visitor's word" } else { "" };
    format!("Round {number}: {answer} {score}/{MAX_GUESSES} in {seconds:.1} s{giver}")
}
