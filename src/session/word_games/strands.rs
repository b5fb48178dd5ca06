use std::time::Duration;

use super::{Dealt, Look, Made, Recipe};
use crate::games::strands::{self, Grid, Meanings, Puzzle, SIZE, Solver, StrandsPolicy};
use crate::screen::Shown;
use crate::sim::apps::{App, StrandsApp};
use crate::support::phrases;
use crate::words::Vocabulary;

/// For each search.
const TIME_LIMIT: Duration = Duration::from_millis(3500);

pub const RECIPE: Recipe = Recipe {
    game: strands::KIND,
    goals: None,
    puzzle_hint: "the eight rows of six letters, then the clue",
    example: "guavac pyrreh eachfr lastiu adapri wiktoc imango ayapap Sweet and juicy",
    highlights: Some(["Blue", "Yellow"]),
    look: Look { hexagons: false, accent: None, trails_stay: true },
    begin: super::begin::<StrandsPolicy<'static>>,
    app,
};

/// The model, if it needs no download.
pub fn meanings_at_hand() -> Option<Box<dyn Meanings>> {
    #[cfg(feature = "model")]
    if let Some(model) = crate::services::model::Model::open_if_at_hand() {
        return Some(Box::new(model));
    }
    None
}

/// The grid and the clue.
fn parse(puzzle: &str) -> Result<(Grid, &str), String> {
    let [rows, columns] = SIZE;
    let is_gap = |sign: char| !sign.is_alphabetic();
    let (mut grid, mut rest) = (Vec::new(), puzzle);
    for number in 1..=rows {
        let text = rest.trim_start_matches(is_gap);
        let (row, after) = text.split_at(text.find(is_gap).unwrap_or(text.len()));
        if row.chars().count() != columns {
            return Err(format!(
                "row {number} of the grid needs {columns} letters, and is {row:?}"
            ));
        }
        grid.push(row);
        rest = after;
    }
    Ok((Grid::new(&grid).map_err(|error| error.to_string())?, rest))
}

fn app(puzzle: &str, _: bool) -> Made<dyn App> {
    let (Puzzle { board, clue, .. }, official) = strands::fruit();
    if parse(puzzle)?.0 != board {
        return Err("the simulator knows the solution of its own grid alone".into());
    }
    Ok(Box::new(StrandsApp::new(board.letters().into(), SIZE[1], official).with_clue(&clue)))
}

fn deal(grid: Grid, clue: &str, count: Option<usize>) -> Result<StrandsPolicy<'static>, String> {
    let puzzle = Puzzle::new(grid, clue, count.unwrap_or(1)).map_err(|error| error.to_string())?;
    let solver = Solver::new(&puzzle, &Vocabulary::English, TIME_LIMIT);
    let mut game = StrandsPolicy::owning(solver, meanings_at_hand());
    game.is_count_in_doubt = count.is_none();
    Ok(game)
}

impl Dealt for StrandsPolicy<'static> {
    fn typed(puzzle: &str, _: Option<&str>) -> Result<Self, String> {
        parse(puzzle).and_then(|(grid, clue)| deal(grid, clue, None))
    }

    fn seen(shown: &Shown, _: Option<&str>) -> Result<Self, String> {
        let clue = strands::likely_clue(shown).unwrap_or_default();
        deal(strands::grid(shown), &clue, strands::progress(shown).map(|it| it.total))
    }

    fn standing(&self) -> String {
        match (self.knowledge.count(), self.is_count_in_doubt) {
            (found, true) => format!("{} found", phrases::count(found, "strand", "strands")),
            (found, false) => format!("{found} of {} strands found", self.puzzle().count),
        }
    }
}
