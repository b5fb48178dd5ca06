use clap::Args;

use super::ranking::RankingOptions;
use super::{GridOptions, figure, percent};
use crate::Stop;
use crate::cli::ask::WordJudge;
use crate::cli::failure::Outcome;
use crate::cli::output::note;
use crate::cli::result::{Run, Summary};
use crate::cli::word_game::{Details, StandIn, WordGameOptions};
use crate::engine::Match;
use crate::games::play::Spelling;
use crate::games::sight::{self, Deferred};
use crate::games::strands::{self, Puzzle, Solver, StrandsPolicy};
use crate::screen::Shown;
use crate::services::nyt::Edition;
use crate::sim::apps::StrandsApp;
use crate::support::phrases;

/// Try the surest strand, learn whether it stuck, and solve again
///
/// With --camera or --browser it reads the grid, the clue and what sticks itself, and needs no
/// PUZZLE. Without, you say what the game did. With no plotter named and none calibrated for
/// Strands, it shows you what to try.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle strands play --sim              on the simulator
  plotle strands play --camera webcam    on the plotter that is plugged in
  plotle strands play today --coach      with your own finger")]
#[cfg_attr(feature = "browser", command(mut_arg("browser", |it| it.conflicts_with("coach"))))]
#[command(mut_arg("puzzle", |puzzle| puzzle.required(false)))]
pub struct Play {
    #[command(flatten)]
    grid: GridOptions,

    /// Use no plotter, even if one is calibrated
    #[arg(long, conflicts_with_all = ["sim", "dry_run", "port", "calibration", "model", "camera"])]
    coach: bool,

    #[command(flatten)]
    robot: WordGameOptions,

    #[command(flatten)]
    ranking: RankingOptions,
}

impl Play {
    pub fn run(self, stop: &Stop) -> Outcome {
        self.robot.run(strands::KIND, stop, |run| self.play(run))
    }

    fn play(&self, run: &Run<'_>) -> Outcome<(Summary<Details<()>>, String)> {
        let stop = run.stop;
        let load = || {
            let (puzzle, Edition { puzzle: published, date }) = self.grid.load()?;
            Ok(Edition { puzzle: (puzzle, published.official), date })
        };
        let example = || {
            let (puzzle, official) = strands::fruit();
            (puzzle, Some(official))
        };
        let (given, official) = self.robot.puzzle(&self.grid.puzzle, load, example)?.unzip();
        let official = official.flatten();
        let usual = (strands::KIND.layout)();
        let is_told = given.is_some() && !self.robot.has_eyes();
        let told = given.as_ref().filter(|_| is_told);
        let screen = told.map_or(usual.clone(), |puzzle| strands::layout_of(puzzle.board.size()));
        let is_coaching = self.coach || self.robot.lacks_a_plotter(&screen)?;
        let seed = (!is_coaching).then(|| self.robot.check(&screen)).transpose()?;
        if self.robot.machine.sim && official.is_none() {
            return Err(super::no_official_solution(
                "the simulated tablet needs it: give a date, or the game's own JSON",
            ));
        }
        let vocabulary = self.ranking.vocabulary.choose(None)?;
        let mut model = self.ranking.meanings()?;
        let mut meanings = model.as_deref_mut();
        let solver = |puzzle: &Puzzle| Solver::new(puzzle, &vocabulary, self.ranking.timeout);
        let mut game = Match::new(match told {
            Some(puzzle) if screen != usual || !self.robot.sim_can_read(puzzle.board.letters()) => {
                Deferred::Dealt(StrandsPolicy::new(solver(puzzle), meanings))
            }
            _ => Deferred::Waiting(Box::new(|shown: &Shown| {
                let (puzzle, is_count_in_doubt) = self.puzzle_in(shown, given.as_ref())?;
                let mut game = StrandsPolicy::new(solver(&puzzle), meanings.take());
                game.is_count_in_doubt = is_count_in_doubt;
                Ok(game)
            })),
        });

        let narrate = |game: &StrandsPolicy<'_>, _: &Spelling| {
            let found = game.knowledge.found.iter().map(|strand| (strand, "found".to_owned()));
            let next = game
                .trial
                .iter()
                .map(|(next, chance)| (next, format!("try this: {} sure", percent(*chance))));
            let strands: Vec<_> = found.chain(next).collect();
            note!("\n{}\n", figure::draw(&game.puzzle().board, &strands).for_standard_error());
        };
        let rule = |it: &Spelling| strands::verdict_by(official.as_deref().unwrap_or_default(), it);
        let stand_in =
            told.zip(official.clone()).map(|(Puzzle { board, clue, .. }, official)| StandIn {
                app: StrandsApp::new(board.letters().into(), board.size()[1], official)
                    .with_clue(clue),
                rule: &rule,
            });
        let (screen, user) = (seed.map(|seed| (&screen, seed)), WordJudge::of_strands(stop));
        let summary = self.robot.play(run, &mut game, screen, stand_in, user, narrate)?;

        let tries = phrases::count(summary.details.words.refused.len(), "wrong try", "wrong tries");
        let sentence = match game.game.dealt() {
            Some(game) if !summary.won => {
                let (found, count) = (game.knowledge.count(), game.puzzle().count);
                format!("Found {found} of {count} strands, and gave up after {tries}.")
            }
            _ => format!("Solved, with {tries}."),
        };
        Ok((summary, sentence))
    }

    /// The puzzle on the screen, and whether its number of strands is unknown. What the user has
    /// given goes before what is read.
    fn puzzle_in(&self, shown: &Shown, given: Option<&Puzzle>) -> Result<(Puzzle, bool), String> {
        let board = strands::grid(shown);
        if given.is_some_and(|puzzle| puzzle.board != board) {
            return Err(sight::another_puzzle(shown));
        }
        let told =
            self.grid.clue.clone().or(given.map(|it| it.clue.clone()).filter(|it| !it.is_empty()));
        let clue = told.or_else(|| strands::likely_clue(shown));
        let count = self
            .grid
            .count
            .or(given.map(|it| it.count))
            .or(strands::progress(shown).map(|it| it.total));
        match &clue {
            Some(clue) => note!("The clue is {clue:?}."),
            None => note!("No clue can be read, so it plays without one; --clue gives it."),
        }
        let puzzle = Puzzle::new(board, &clue.unwrap_or_default(), count.unwrap_or(1));
        Ok((puzzle.map_err(|error| error.to_string())?, count.is_none()))
    }
}
