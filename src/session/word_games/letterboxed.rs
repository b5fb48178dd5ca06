use super::{Dealt, Look, Made, Recipe};
use crate::games::letterboxed::{self, BoxPolicy, LETTERS, Sides, Solver, Standard};
use crate::sim::apps::{App, BoxApp};
use crate::words::Vocabulary;

pub const RECIPE: Recipe = Recipe {
    game: letterboxed::KIND,
    goals: None,
    puzzle_hint: "the top, right, bottom and left side, each as it is read",
    example: "tai-ero-nsl-cdu",
    highlights: None,
    look: Look { hexagons: false, accent: None, trails_stay: true },
    begin: super::begin::<BoxPolicy<'static>>,
    app,
};

fn app(puzzle: &str, _: bool) -> Made<dyn App> {
    let sides = solvable(puzzle)?.0;
    let accepted = Solver::new(sides, &Vocabulary::English, Standard::Likely);
    Ok(Box::new(BoxApp::new(sides.letters(), accepted.words())))
}

fn solvable(puzzle: &str) -> Result<(Sides, Solver<'static>), String> {
    let sides = puzzle.parse()?;
    Some((sides, Solver::of_english(sides)))
        .filter(|(_, solver)| solver.can_solve())
        .ok_or_else(|| "no chain of words uses all twelve letters".into())
}

impl Dealt for BoxPolicy<'static> {
    fn typed(puzzle: &str, _: Option<&str>) -> Result<Self, String> {
        solvable(puzzle).map(|(sides, solver)| Self::new(solver, sides, false))
    }

    fn standing(&self) -> String {
        let played = self.words.taken.concat();
        let used = self.sides.letters().iter().filter(|&&letter| played.contains(letter));
        format!("{} of {LETTERS} letters used", used.count())
    }
}
