use std::cell::RefCell;

use clap::Args;
use miette::miette;

use super::{BoxOptions, figure};
use crate::Stop;
use crate::cli::ask::WordJudge;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::output::note;
use crate::cli::puzzle;
use crate::cli::result::{Run, Summary};
use crate::cli::word_game::{self, Details, StandIn, WordGameOptions};
use crate::engine::Match;
use crate::games::letterboxed::{self, BoxPolicy, Sides, Solver, Standard};
use crate::games::play::Spelling;
use crate::games::sight::{self, Deferred};
use crate::screen::Shown;
use crate::services::nyt::BoxPuzzle;
use crate::session::word_games::letterboxed::RECIPE;
use crate::sim::apps::BoxApp;
use crate::words::{Vocabulary, offensive};

/// Have the robot tap the best solution
///
/// With --camera or --browser it reads the box itself, and needs no PUZZLE. Without, press the
/// game's start button first. After each word it then asks whether the game took it; if not, it
/// taps Restart and plays another solution.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle letterboxed play --sim              on the simulator
  plotle letterboxed play --camera webcam    on the plotter that is plugged in
  plotle letterboxed play today              with the day's own words, and no camera")]
#[command(mut_arg("puzzle", |puzzle| puzzle.required(false)))]
#[cfg_attr(feature = "browser", command(mut_arg("browser", |it| it.conflicts_with("layout"))))]
pub struct Play {
    #[command(flatten)]
    options: BoxOptions,

    /// The sides as the screen has them, if that differs: top, right, bottom, left, each as it is read
    #[arg(long, value_name = "abc-def-ghi-jkl", conflicts_with = "camera")]
    layout: Option<Sides>,

    /// First tap Restart, to clear what has been entered
    #[arg(long)]
    clear: bool,

    #[command(flatten)]
    robot: WordGameOptions,
}

impl Play {
    pub fn run(self, stop: &Stop) -> Outcome {
        self.robot.run(letterboxed::KIND, stop, |run| self.play(run))
    }

    fn play(&self, run: &Run<'_>) -> Outcome<(Summary<Details<()>>, String)> {
        let stop = run.stop;
        let example = || BoxPuzzle {
            sides: RECIPE.example.parse().expect("it is a box"),
            dictionary: None,
            par: None,
        };
        let load = || puzzle::load(&self.options.argument());
        let puzzle = self.robot.puzzle(&self.options.puzzle, load, example)?;
        let (given, published) = puzzle.map_or((None, None), |it| (Some(it.sides), it.dictionary));
        let vocabulary = self.options.vocabulary.choose(published.as_ref())?;
        let solver = |sides| self.options.solver(sides, &vocabulary);
        if given.is_some_and(|sides| !solver(sides).can_solve()) {
            return Err(super::no_solution());
        }
        let screen = (letterboxed::KIND.layout)();
        let seed = self.robot.check(&screen)?;
        let deal = |sides| BoxPolicy::new(solver(sides), sides, self.clear);
        let deal_on_sight = |shown: &Shown| {
            let seen: Sides = String::from_iter(&shown.letters).parse()?;
            let is_given = given.is_none_or(|sides| sides.is_rearranged_as(&seen));
            is_given.then(|| deal(seen)).ok_or_else(|| sight::another_puzzle(shown))
        };
        let told = given.filter(|_| !self.robot.has_eyes());
        let told = told.map(|sides| self.sides_as_seen(sides, stop)).transpose()?;
        let mut game = Match::new(match told {
            Some(sides) if !self.robot.sim_can_read(sides.letters()) => {
                Deferred::Dealt(deal(sides))
            }
            _ => Deferred::Waiting(Box::new(deal_on_sight)),
        });

        let published = published.map(Vocabulary::Listed);
        let known = published.as_ref().unwrap_or(&vocabulary);
        let accepted = told.map(|sides| Solver::new(sides, known, Standard::Likely));
        let accepted: Vec<_> = accepted.iter().flat_map(Solver::words).collect();
        let rule = |it: &Spelling| word_game::verdict_if(accepted.contains(&it.word.as_str()));
        let app = told.map(|sides| BoxApp::new(sides.letters(), accepted.iter().copied()));
        let drawn = RefCell::new(Vec::new());
        let narrate = |game: &BoxPolicy<'_>, _: &Spelling| {
            if drawn.replace(game.plan.clone()) != game.plan {
                let plan: Vec<_> = game.plan.iter().map(String::as_str).collect();
                note!("\n{}\n", figure::draw(game.sides, &plan).for_standard_error());
            }
        };
        let (stand_in, user) =
            (app.map(|app| StandIn { app, rule: &rule }), WordJudge::of_words(stop));
        let summary =
            self.robot.play(run, &mut game, Some((&screen, seed)), stand_in, user, narrate)?;

        let chain: Vec<_> =
            summary.details.words.taken.iter().map(|it| offensive::masked(it)).collect();
        let chain = chain.join(" - ").to_uppercase();
        let sentence = match summary.won {
            true => format!("Solved with {chain}."),
            false if summary.unconfirmed => {
                format!("Unconfirmed: the robot tapped {chain}, and nobody saw the game take it.")
            }
            false if summary.details.words.refused.is_empty() => {
                "No chain of words uses all twelve letters.".into()
            }
            false => "No solution is left without the words that were refused.".into(),
        };
        Ok((summary, sentence))
    }

    fn sides_as_seen(&self, sides: Sides, stop: &Stop) -> Outcome<Sides> {
        match self.layout {
            Some(layout) if sides.is_rearranged_as(&layout) => Ok(layout),
            Some(layout) => Err(Failure::wrong_call(miette!(
                help = "give the same sides, in the order that the screen has them",
                "{layout} is not the box {sides}"
            ))),
            None if self.robot.is_attended() => word_game::confirm_layout(
                sides,
                |&sides| figure::draw(sides, &[]).for_standard_error(),
                "the top, right, bottom and left side, each as it is read",
                |old, line| line.parse().ok().filter(|new| old.is_rearranged_as(new)),
                stop,
            ),
            None => Ok(sides),
        }
    }
}
