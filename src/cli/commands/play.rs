use clap::Args;
use miette::miette;
use serde::Serialize;

use crate::Stop;
use crate::calibration::Calibration;
use crate::cli::ask::User;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::narrate;
use crate::cli::options::{self, CameraOptions, HistoryOptions, SolverOptions};
use crate::cli::output::note;
use crate::cli::result::{RECLAIMED, ResultOptions, Run, Summary};
use crate::cli::rig::KeyboardOptions;
use crate::engine::Match;
use crate::games::play::Policy;
use crate::games::wordle::{Row, Solver, WordlePolicy, keyboard};
use crate::player::{Eyes, KnownAnswer};
use crate::session::records::{Record, Venue};
use crate::session::{self, Feedback, Rig, Stage};
use crate::sim::apps::WordleApp;
use crate::vision::readers::wordle::can_read;
use crate::words::{Lexicon, Word};

/// Play a game of Wordle
///
/// With a camera or --browser it needs no help. Without, it asks for each row's colours: a b (grey), y or g
/// for each tile. You can also answer undo (the row above was wrong), refused (the game does not know the
/// word), missed (a tap did not register), WORD:MARKS (the row holds another word) or quit.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle play --sim                       on the simulator
  plotle play --hard --opener random      on the plotter that is plugged in
  plotle play --camera webcam             the same, reading the board itself
  plotle play --camera phone              the same, with a phone's browser as the camera
  plotle play crane:bybbg                 join a game that has one row
  plotle play --dry-run --answer pilot    print the commands of a whole game")]
#[command(mut_arg("camera", |it| it.conflicts_with_all(["sim", "dry_run", "answer", "rows"])))]
#[cfg_attr(feature = "browser", command(mut_arg("browser", |it| it.conflicts_with_all(["rows", "answer", "preview"]))))]
pub struct Play {
    /// The rows that the board shows already, from the top
    #[arg(value_name = "WORD:MARKS")]
    rows: Vec<Row>,

    #[command(flatten)]
    camera: CameraOptions,

    /// Work the colours out from this answer, which the solver never sees. The game's own is fetched
    /// for today or a date; the word TODAY is written in capitals
    #[arg(long = "answer", id = "answer", value_name = "WORD|today|DATE|FILE")]
    answer_source: Option<String>,

    #[arg(skip)]
    answer: Option<Word>,

    /// Repeat the random choices: the opener, and the simulator's answer and tablet
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    result: ResultOptions,

    #[command(flatten)]
    rig: KeyboardOptions,

    #[cfg(feature = "browser")]
    #[command(flatten)]
    page: crate::cli::page::PageOptions,

    #[command(flatten)]
    solver: SolverOptions,

    #[command(flatten)]
    history: HistoryOptions,
}

#[derive(Default, Serialize)]
struct Guesses {
    guesses: Vec<Row>,
}

type Game = Match<WordlePolicy>;

impl Play {
    pub fn run(mut self, stop: &Stop) -> Outcome {
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
        let mut random = fastrand::Rng::with_seed(seed);
        let messenger = self.result.messenger.check()?;
        let game = self.prepare(&mut random);
        let run = Run {
            game: WordlePolicy::KIND,
            messenger: &messenger,
            options: &self.result,
            machine: &self.rig.machine,
            day: self.history.date(),
            stop,
        };
        let summary = game.and_then(|mut game| {
            let summary = self.play(&run, &mut game, seed, &mut random)?;
            let text =
                (summary.played && game.is_over).then(|| describe(&run, &summary, &game.game));
            Ok(Summary { details: Guesses { guesses: game.game.rows }, text, ..summary })
        });
        run.report(summary, self.rig.is_dry())
    }

    fn prepare(&mut self, random: &mut fastrand::Rng) -> Outcome<Game> {
        let source = self.answer_source.as_deref();
        self.answer = source.map(|source| self.history.find_answer(source)).transpose()?;
        let solver = self.solver.solver(self.lexicon()?, random)?;
        self.check_start(&solver)?;
        let mut game = WordlePolicy::join(solver, &self.rows)?;
        if game.is_over() {
            let board = Record {
                guesses: game.rows,
                ..Record::of(WordlePolicy::KIND, Venue::Plotter, 0.0)
            };
            let records = self.result.records().filter(|_| self.rig.machine.is_real());
            let held = records.map_or(Ok(None), |it| it.claim(&board)).map_err(Failure::failed)?;
            held.inspect(|_| note!("{RECLAIMED}"));
            let help = "leave the rows out to play a new game";
            return Err(Failure::wrong_call(miette!(help = help, "that game is over already")));
        }
        game.needs_clearing |= self.rig.clear;
        Ok(Match::new(game))
    }

    /// It fails only before the game has begun. A later fault is part of the summary.
    fn play(
        &self,
        run: &Run<'_>,
        game: &mut Game,
        seed: u64,
        random: &mut fastrand::Rng,
    ) -> Outcome<Summary<Guesses>> {
        #[cfg(feature = "browser")]
        if let Some(address) = &self.page.browser {
            if !can_read(game.game.solver.lexicon()) {
                return Err(Failure::wrong_call(miette!(
                    help = "try --fold-accents, or `plotle suggest -i`, which gives the guesses for you to type",
                    "the word list has letters that cannot be read on a page"
                )));
            }
            return self.page.play(address, run, game, narrate::event);
        }
        let (rig, calibration) = if self.rig.machine.sim {
            self.simulate(&game.game.solver, seed, random)?
        } else {
            self.real_rig(game, run.stop)?
        };
        let (mut user, mut answer) = (User::new(run.stop), self.answer.map(KnownAnswer));
        let mut simulated_user = simulated_user(&rig, game);
        let feedback = match (&mut simulated_user, &mut answer) {
            (Some(user), _) => Feedback::Told(user),
            _ if rig.has_camera() => Feedback::Pictures,
            (_, Some(answer)) => Feedback::Inferred(answer),
            (_, None) => Feedback::Told(&mut user),
        };
        let mut summary =
            run.play(Stage::Machine(&rig, &calibration), game, feedback, narrate::event)?;
        if summary.won {
            self.camera.remember_after_a_win(self.rig.machine.plotter.path().as_deref());
        }
        match (&summary.failure, summary.trip.take()) {
            (None, Some(trip)) => summary.note_outcome(self.rig.draw(&calibration, &trip)),
            (Some(_), _) if summary.played && matches!(rig, Rig::Plotter { camera: None, .. }) => {
                say_how_to_go_on(game)
            }
            _ => {}
        }
        Ok(summary)
    }

    /// The real plotter with any camera, or a dry run.
    fn real_rig(&self, game: &Game, stop: &Stop) -> Outcome<(Rig, Calibration)> {
        let (machine, is_dry) = (&self.rig.machine, self.rig.is_dry());
        if is_dry && self.camera.named().is_some() {
            let help = "name the plotter with --port, or leave --camera out";
            return Err(Failure::wrong_call(miette!(help = help, "a camera needs a real plotter")));
        }
        let calibration = machine.calibration(&keyboard::layout(), is_dry);
        let is_told = is_dry || self.answer.is_some() || !self.rows.is_empty();
        let can_see = !is_told && calibration.is_ok() && can_read(game.game.solver.lexicon());
        let path = machine.plotter.path().filter(|_| can_see);
        // Both are checked before anybody is sent for a phone.
        let (camera, calibration) = (self.camera.connect(path.as_deref(), stop)?, calibration?);
        let camera = camera.map(|camera| self.result.open_camera(camera, stop)).transpose()?;
        Ok((machine.rig(&calibration, is_dry, camera), calibration))
    }

    fn is_in_a_browser(&self) -> bool {
        #[cfg(feature = "browser")]
        return self.page.browser.is_some();
        #[cfg(not(feature = "browser"))]
        false
    }

    /// A simulator or a clone has other answers than the tablet, so only a named history bears on it.
    fn lexicon(&self) -> Outcome<Lexicon> {
        let is_on_tablet = !self.is_in_a_browser() && !self.rig.machine.sim;
        let given = self.answer.or(self.rows.first().map(|row| row.word));
        let lexicon = options::suited_to(given, self.solver.game.lexicon()?);
        let mut lexicon = self.history.inform(lexicon, is_on_tablet)?;
        if !lexicon.alphabet().iter().all(char::is_ascii) && !self.is_in_a_browser() {
            let own = self.rig.machine.own_calibration(&keyboard::layout())?;
            // The camera will read whichever keyboard the game has.
            if own.as_ref().is_some_and(|it| it.viewport.is_some()) && !self.rig.machine.sim {
                return Ok(lexicon);
            }
            let keyboard = own.map_or_else(keyboard::layout, |calibration| calibration.screen);
            let warning =
                session::fit_to_keyboard(&mut lexicon, &keyboard).map_err(Failure::wrong_call)?;
            warning.inspect(|warning| tracing::warn!("{warning}"));
        }
        Ok(lexicon)
    }

    fn check_start(&self, solver: &Solver) -> Outcome {
        options::check_rows(&self.rows, solver.lexicon())?;
        let Some(answer) = self.answer else { return Ok(()) };
        options::check_answer(answer, solver.lexicon())?;
        match self.rows.iter().find(|row| !row.fits(answer)) {
            Some(row) => Err(Failure::wrong_call(miette!(
                help = format!("with that answer it would be {}", Row::scored(row.word, answer)),
                "{row} does not fit the answer {answer}"
            ))),
            None => Ok(()),
        }
    }

    fn simulate(
        &self,
        solver: &Solver,
        seed: u64,
        random: &mut fastrand::Rng,
    ) -> Outcome<(Rig, Calibration)> {
        let fits = |word| self.rows.iter().all(|row| row.fits(word));
        let answer = self.answer.or_else(|| solver.lexicon().random_answer(random, fits));
        let answer = answer.expect("the rows were checked");
        let app = WordleApp::with_rules(answer, solver.lexicon().clone(), solver.mode());
        let guesses: Vec<_> = self.rows.iter().map(|row| row.word).collect();
        let simulated = self.rig.machine.simulate(app, &guesses, seed)?;
        note!("To play this game again, add --seed {seed}.");
        Ok(simulated)
    }
}

fn describe(run: &Run<'_>, summary: &Summary<Guesses>, game: &WordlePolicy) -> String {
    if summary.unconfirmed {
        let words: Vec<_> = game.rows.iter().map(|row| row.word.capitals().to_string()).collect();
        return format!(
            "Unconfirmed: the robot tapped {}, but something went wrong on the way and \
                 nobody saw the board. Look at the tablet.",
            words.join(", ")
        );
    }
    let (share, time) = (summary.share.as_deref().unwrap_or_default(), run.time(summary.seconds));
    format!("{share}\n\n{} in {time}.", if summary.won { "Won" } else { "Lost" })
}

/// Who gives the colours on a simulator whose camera is of no use.
fn simulated_user(rig: &Rig, game: &Game) -> Option<impl Eyes + use<>> {
    let simulator = rig.simulator().filter(|_| !can_read(game.game.solver.lexicon()))?;
    note!("The camera reads only Latin letters, so the colours come from the tablet.");
    Some(simulator.user())
}

/// The colours that the user has given are not lost with the job.
fn say_how_to_go_on(game: &Game) {
    let rows: String = game.game.rows.iter().map(|row| format!(" {row}")).collect();
    let unread: Vec<_> = game.unread.iter().map(|word| format!("{word}:MARKS")).collect();
    if !game.is_over {
        note!("\nTo go on, play again with the same options and: --clear{rows}");
    }
    if !unread.is_empty() {
        note!("If the tablet has scored it, add {}.", unread.join(" "));
    }
}
