//! What `letterboxed play`, `bee play` and `strands play` share.

use std::cell::OnceCell;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use jiff::civil::Date;
use miette::miette;
use serde::Serialize;

use super::ask::WordJudge;
use super::failure::{Failure, Outcome};
use super::options::CameraOptions;
use super::output::note;
use super::result::{ResultOptions, Run, Summary};
use super::rig::MachineOptions;
use crate::Stop;
use crate::engine::{ByRule, Event, Match, PlayError};
use crate::games::GameKind;
use crate::games::play::{Highlight, Spelling, Verdict, WordGame, Words};
use crate::games::sight::{Deferred, Sight};
use crate::screen::Layout;
use crate::services::nyt::Edition;
use crate::session::{Feedback, Stage};
use crate::sim::apps::App;

#[derive(Debug, Args)]
#[command(mut_arg("camera", |it| it.conflicts_with_all(["sim", "dry_run"])))]
pub struct WordGameOptions {
    #[command(flatten)]
    camera: CameraOptions,

    /// The calibration whose remembered camera is to read the puzzle, since none was given.
    #[arg(skip)]
    sighted_by: OnceCell<PathBuf>,

    /// That of the puzzle that was given, if it has one.
    #[arg(skip)]
    day: OnceCell<Date>,

    #[command(flatten)]
    result: ResultOptions,

    /// Repeat the simulator's machine and tablet
    #[arg(long, value_name = "N", requires = "sim")]
    seed: Option<u64>,

    #[command(flatten)]
    pub machine: MachineOptions,

    #[cfg(feature = "browser")]
    #[command(flatten)]
    page: super::page::PageOptions,
}

/// A game's own fields of JSON, after its words.
#[derive(Default, Serialize)]
pub struct Details<T> {
    #[serde(flatten)]
    pub words: Words,
    #[serde(flatten)]
    pub more: T,
}

/// What stands in for the real game, where its solution is known.
pub struct StandIn<'a, A> {
    /// For the simulator.
    pub app: A,
    /// For a dry run.
    pub rule: &'a dyn Fn(&Spelling) -> Verdict<Highlight>,
}

impl WordGameOptions {
    /// Whether a real screen is seen, so that no puzzle need be given.
    pub fn has_eyes(&self) -> bool {
        self.camera.named().is_some() || self.sighted_by.get().is_some() || self.is_in_a_browser()
    }

    fn is_in_a_browser(&self) -> bool {
        #[cfg(feature = "browser")]
        return self.page.browser.is_some();
        #[cfg(not(feature = "browser"))]
        false
    }

    /// Whether the simulator's camera can read a board with these letters.
    pub fn sim_can_read(&self, letters: &[char]) -> bool {
        self.machine.sim && letters.iter().all(char::is_ascii_lowercase)
    }

    /// The puzzle that `words` name, which the simulator can do without by taking `example`.
    pub fn puzzle<T>(
        &self,
        words: &[String],
        load: impl FnOnce() -> Outcome<Edition<T>>,
        example: impl FnOnce() -> T,
    ) -> Outcome<Option<T>> {
        match words {
            [_, ..] => {
                let Edition { puzzle, date } = load()?;
                date.inspect(|&date| _ = self.day.set(date));
                Ok(Some(puzzle))
            }
            [] if self.has_eyes() => Ok(None),
            [] if self.machine.sim => Ok(Some(example())),
            [] if self.recalls_a_camera()? => Ok(None),
            [] => Err(Failure::wrong_call(miette!(
                help = "give it, as `today`, or have it read with --camera or --browser",
                "the puzzle is missing"
            ))),
        }
    }

    fn recalls_a_camera(&self) -> Outcome<bool> {
        let path = self.machine.plotter.path().filter(|_| self.machine.is_real());
        let source = self.camera.source(path.as_deref())?;
        Ok(source.and(path).map(|path| self.sighted_by.get_or_init(|| path)).is_some())
    }

    /// Whether a real plotter is to move, and someone is there to be asked about its tablet.
    pub fn is_attended(&self) -> bool {
        self.machine.is_real() && io::stdin().is_terminal()
    }

    /// Whether the call names no machine, and no calibration has this game.
    pub fn lacks_a_plotter(&self, screen: &Layout) -> Outcome<bool> {
        let MachineOptions { plotter, model, .. } = &self.machine;
        let names_one = plotter.port.is_some() || plotter.calibration.is_some() || model.is_some();
        Ok(self.machine.is_real()
            && !self.has_eyes()
            && !names_one
            && plotter.load(screen)?.is_none())
    }

    /// Refuses a machine that cannot play `screen` before any question is asked, and gives the seed.
    pub fn check(&self, screen: &Layout) -> Outcome<u64> {
        if !self.is_in_a_browser() {
            self.machine.calibration(screen, !self.machine.is_real())?;
        }
        Ok(self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000)))
    }

    /// Plays on `screen` or, with none, by the user's own finger.
    pub fn play<'g, G: WordGame + Sight, T: Default>(
        &self,
        run: &Run<'_>,
        game: &mut Match<Deferred<'g, G>>,
        screen: Option<(&Layout, u64)>,
        stand_in: Option<StandIn<'_, impl App>>,
        mut user: WordJudge<'_>,
        narrate: impl Fn(&G, &Spelling),
    ) -> Outcome<Summary<Details<T>>> {
        let (run, machine) = (&Run { day: self.day.get().copied(), ..*run }, &self.machine);
        let is_sighted = game.game.dealt().is_none();
        let narrate = |event: &Event<'_, Deferred<'g, G>>| {
            if let Event::Chose(Deferred::Dealt(game), word) = event {
                narrate(game, word);
            }
        };
        #[cfg(feature = "browser")]
        let address = self.page.browser.as_ref();
        #[cfg(not(feature = "browser"))]
        let address = ();
        let mut summary: Summary<Details<T>> = match (address, screen, stand_in) {
            #[cfg(feature = "browser")]
            (Some(address), ..) => self.page.play(address, run, game, narrate)?,
            (_, None, _) => run.play(Stage::Hand, game, Feedback::Told(&mut user), narrate)?,
            (_, Some((_, seed)), Some(StandIn { app, .. })) if machine.sim => {
                let (rig, calibration) = machine.simulate(app, &[], seed)?;
                note!("To play this game again, add --seed {seed}.");
                let simulator = rig.simulator().expect("it was just made");
                let mut user = ByRule(|spelling: &Spelling| simulator.verdict_on(spelling));
                let feedback =
                    if is_sighted { Feedback::Pictures } else { Feedback::Told(&mut user) };
                run.play(Stage::Machine(&rig, &calibration), game, feedback, narrate)?
            }
            (_, Some((screen, _)), stand_in) => {
                let calibration = machine.calibration(screen, machine.dry_run)?;
                let path = self.sighted_by.get().map(PathBuf::as_path);
                let camera = self.camera.connect(path, run.stop)?;
                let camera = camera.map(|it| self.result.open_camera(it, run.stop));
                let rig = machine.rig(&calibration, machine.dry_run, camera.transpose()?);
                let mut rule = stand_in.filter(|_| machine.dry_run).map(|it| ByRule(it.rule));
                let feedback = match &mut rule {
                    _ if is_sighted => Feedback::Pictures,
                    Some(rule) => Feedback::Inferred(rule),
                    None => Feedback::Told(&mut user),
                };
                run.play(Stage::Machine(&rig, &calibration), game, feedback, narrate)?
            }
        };
        if summary.won {
            self.camera.remember_after_a_win(machine.plotter.path().as_deref());
        }
        summary.details.words = game.words();
        // With nobody to ask, tapping every word is all that the job can be.
        summary.is_success |= summary.unconfirmed && !is_sighted;
        Ok(summary)
    }

    /// Says how `play` went, in the sentence that it gives if the game came to its end.
    pub fn run<T: Serialize + Default>(
        &self,
        game: GameKind,
        stop: &Stop,
        play: impl FnOnce(&Run<'_>) -> Outcome<(Summary<T>, String)>,
    ) -> Outcome {
        let (Self { result: options, machine, .. }, day) = (self, None);
        let run = Run { game, messenger: &options.messenger.check()?, options, machine, day, stop };
        let summary = play(&run).map(|(summary, sentence)| {
            let time =
                (summary.seconds > 0.0).then(|| format!(" It took {}.", run.time(summary.seconds)));
            let has_result = summary.won || summary.failure.is_none();
            Summary { text: has_result.then(|| sentence + &time.unwrap_or_default()), ..summary }
        });
        run.report(summary, self.machine.dry_run)
    }
}

pub fn verdict_if(is_accepted: bool) -> Verdict<Highlight> {
    if is_accepted { Verdict::Taken(None) } else { Verdict::Refused }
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
