use clap::Args;
use miette::miette;
use serde::Serialize;

use super::{HiveOptions, honeycomb};
use crate::Stop;
use crate::cli::ask::WordJudge;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::output::note;
use crate::cli::puzzle;
use crate::cli::result::{Run, Summary};
use crate::cli::word_game::{self, Details, StandIn, WordGameOptions};
use crate::engine::Match;
use crate::games::bee::{self, Answers, BeePolicy, Hive, Rank};
use crate::games::play::{Move, Spelling};
use crate::games::sight::{self, Deferred};
use crate::screen::Shown;
use crate::services::nyt::BeePuzzle;
use crate::session::word_games::bee::RECIPE;
use crate::sim::apps::BeeApp;
use crate::support::phrases;

/// Have the robot tap words until it reaches a rank
///
/// With --camera or --browser it reads the hive and the rank itself, and needs no PUZZLE. Without,
/// it asks how the game has shuffled its outer letters, unless --layout says.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle bee play --sim                                  on the simulator
  plotle bee play --camera webcam                        on the plotter that is plugged in
  plotle bee play today --rank queen-bee                 with the day's own words, and no camera
  plotle bee play lemonik --layout kinome --dry-run      print the commands instead")]
#[command(mut_arg("puzzle", |puzzle| puzzle.required(false)))]
#[cfg_attr(feature = "browser", command(mut_arg("browser", |it| it.conflicts_with("layout"))))]
pub struct Play {
    #[command(flatten)]
    options: HiveOptions,

    /// The rank to stop at, from good-start to queen-bee
    #[arg(long, default_value = "genius")]
    rank: Rank,

    /// The six outer letters as the screen has them, clockwise from the top
    #[arg(long, value_name = "LETTERS", conflicts_with = "camera")]
    layout: Option<String>,

    #[command(flatten)]
    robot: WordGameOptions,
}

/// As the screen gives them, or else of the words that were seen to be taken.
#[derive(Serialize)]
struct Score {
    points: usize,
    rank: &'static str,
}

impl Score {
    fn of(points: usize, total: usize) -> Self {
        Self { points, rank: Rank::reached(points, total.max(1)).name }
    }
}

impl Default for Score {
    fn default() -> Self {
        Self::of(0, 0)
    }
}

impl Play {
    pub fn run(self, stop: &Stop) -> Outcome {
        self.robot.run(bee::KIND, stop, |run| self.play(run))
    }

    fn play(&self, run: &Run<'_>) -> Outcome<(Summary<Details<Score>>, String)> {
        let stop = run.stop;
        let example =
            || BeePuzzle { hive: RECIPE.example.parse().expect("it is a hive"), answers: None };
        let load = || puzzle::load(&self.options.argument());
        let puzzle = self.robot.puzzle(&self.options.puzzle, load, example)?;
        let (given, published) = puzzle.map_or((None, None), |it| (Some(it.hive), it.answers));
        let vocabulary = self.options.vocabulary.choose(published.as_ref())?;
        let answers = given.map(|hive| Answers::find(hive, &vocabulary));
        if answers.as_ref().is_some_and(|answers| answers.words.is_empty()) {
            return Err(super::no_words());
        }
        let screen = (bee::KIND.layout)();
        let seed = self.robot.check(&screen)?;
        let deal = |hive: Hive| {
            note!("\n{}\n", honeycomb(hive).for_standard_error());
            BeePolicy::new(&Answers::find(hive, &vocabulary), hive, self.rank)
        };
        let deal_on_sight = |shown: &Shown| {
            let seen: Hive = String::from_iter(&shown.letters).parse()?;
            let is_given = given.is_none_or(|it| it.shuffled_as(&seen.to_string()) == Some(seen));
            is_given.then(|| deal(seen)).ok_or_else(|| sight::another_puzzle(shown))
        };
        let told = given.filter(|_| !self.robot.has_eyes());
        let told = told.map(|hive| self.hive_as_seen(hive, seed, stop)).transpose()?;
        let mut game = Match::new(match told {
            Some(hive) if !self.robot.sim_can_read(hive.letters()) => Deferred::Dealt(deal(hive)),
            _ => Deferred::Waiting(Box::new(deal_on_sight)),
        });

        let own = answers.map(|it| it.words).unwrap_or_default();
        let accepted = published.as_ref().map_or(own, |it| it.words().collect());
        let rule = |it: &Spelling| word_game::verdict_if(accepted.contains(&it.word.as_str()));
        let app = told.map(|hive| BeeApp::new(hive.letters(), accepted.iter().copied()));
        // A player who cannot see would tap on the message that comes at Genius.
        let is_blind = game.game.dealt().is_some();
        let app = app.map(|app| if is_blind { app.without_covers() } else { app });
        let narrate = |game: &BeePolicy, word: &Spelling| {
            note!("{} +{}", word.label(), game.hive.points(&word.word));
        };
        let (stand_in, user) =
            (app.map(|app| StandIn { app, rule: &rule }), WordJudge::of_words(stop));
        let mut summary =
            self.robot.play(run, &mut game, Some((&screen, seed)), stand_in, user, narrate)?;
        let sentence =
            game.game.dealt().map(|game| describe(game, &mut summary, published.is_some()));
        Ok((summary, sentence.unwrap_or_default()))
    }

    fn hive_as_seen(&self, hive: Hive, seed: u64, stop: &Stop) -> Outcome<Hive> {
        const ORDER: &str = "the six outer letters, clockwise from the top";
        let was_typed = self.options.argument().parse::<Hive>().is_ok_and(|typed| typed == hive);
        let wrong = |message: String| {
            Failure::wrong_call(miette!(help = format!("give {ORDER}, with --layout"), "{message}"))
        };
        match &self.layout {
            Some(layout) => hive
                .shuffled_as(layout)
                .ok_or_else(|| wrong(format!("{layout:?} is not the hive {hive}"))),
            None if self.robot.machine.sim => {
                let mut letters = *hive.letters();
                fastrand::Rng::with_seed(seed).shuffle(&mut letters);
                Ok(hive.shuffled_as(&String::from_iter(letters)).unwrap_or(hive))
            }
            None if self.robot.is_attended() => word_game::confirm_layout(
                hive,
                |&hive| honeycomb(hive).for_standard_error(),
                ORDER,
                Hive::shuffled_as,
                stop,
            ),
            None if self.robot.machine.is_real() && !was_typed => {
                Err(wrong("the game may have shuffled its letters".into()))
            }
            None => Ok(hive),
        }
    }
}

/// Fills the score in, and gives it in a sentence.
fn describe(game: &BeePolicy, summary: &mut Summary<Details<Score>>, is_published: bool) -> String {
    let Details { words, more: score } = &mut summary.details;
    let (hoped, total, (rank, points)) = (game.points(&words.taken), game.total(), game.seen());
    *score = Score::of(points.unwrap_or(hoped - game.points(&words.unseen)), total);
    score.rank = rank.map_or(score.rank, |rank| rank.name);
    let about = if is_published { "" } else { "about " };
    if summary.unconfirmed {
        let unseen = phrases::count(words.unseen.len(), "word", "words");
        format!(
            "Unconfirmed: nobody saw the game take {unseen}. If it did, that makes {hoped} points of {about}{total}."
        )
    } else if rank.is_some() && !is_published {
        format!("{}, with {} points.", score.rank, score.points)
    } else {
        format!("{}, with {} points of {about}{total}.", score.rank, score.points)
    }
}
