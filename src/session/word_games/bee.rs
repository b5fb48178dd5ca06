use super::{Dealt, Goals, Look, Made, Recipe};
use crate::games::bee::{self, Answers, BeePolicy, Hive, Rank};
use crate::games::play::Policy;
use crate::sim::apps::{App, BeeApp};
use crate::support::phrases;
use crate::words::Vocabulary;

const USUAL_RANK: &str = "Genius";

pub const RECIPE: Recipe = Recipe {
    game: bee::KIND,
    goals: Some(|| Goals {
        all: Rank::ALL[1..].iter().map(|rank| rank.name).collect(),
        usual: USUAL_RANK,
    }),
    puzzle_hint: "the centre letter, then the other six clockwise from the top",
    example: "lemonik",
    highlights: None,
    look: Look { hexagons: true, accent: Some(0), trails_stay: false },
    begin: super::begin::<BeePolicy>,
    app,
};

fn answers(puzzle: &str) -> Result<Answers<'static>, String> {
    Some(Answers::find(puzzle.parse::<Hive>()?, &Vocabulary::English))
        .filter(|answers| !answers.words.is_empty())
        .ok_or_else(|| "no word can be spelt with this hive".into())
}

fn app(puzzle: &str, is_seen: bool) -> Made<dyn App> {
    let Answers { hive, words, .. } = answers(puzzle)?;
    let app = BeeApp::new(hive.letters(), words.into_iter());
    // A player who cannot see would tap on the message that comes at Genius.
    Ok(Box::new(if is_seen { app } else { app.without_covers() }))
}

impl Dealt for BeePolicy {
    fn typed(puzzle: &str, goal: Option<&str>) -> Result<Self, String> {
        let answers = answers(puzzle)?;
        Ok(Self::new(&answers, answers.hive, goal.unwrap_or(USUAL_RANK).parse()?))
    }

    fn standing(&self) -> String {
        let (rank, score) = self.seen();
        let points = score.unwrap_or_else(|| self.points(&self.words().taken));
        let said = phrases::count(points, "point", "points");
        // Only the screen knows the rank, since the game's own words decide it.
        match rank {
            Some(rank) => format!("{}, with {said}", rank.name),
            None => format!("{said} of about {}", self.total()),
        }
    }
}
