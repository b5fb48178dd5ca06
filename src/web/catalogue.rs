//! The games, with all that a page needs to offer and to draw each.

use serde::Serialize;

use crate::games::{self, GameKind};
use crate::geometry::{Point, Screen};
use crate::session::word_games::{Look, Recipe};

/// As a JavaScript module.
pub fn script() -> String {
    format!("export const GAMES = {};\n", serde_json::json!(games::ALL.map(Entry::of)))
}

#[derive(Serialize)]
struct Entry {
    game: &'static str,
    title: &'static str,
    cells: Option<Cells>,
}

#[derive(Serialize)]
struct Cells {
    centres: Vec<Point<Screen>>,
    size: f64,
    #[serde(flatten)]
    look: Look,
    goals: Vec<&'static str>,
    usual_goal: Option<&'static str>,
    puzzle_hint: &'static str,
    example: &'static str,
}

impl Entry {
    fn of(game: GameKind) -> Self {
        let cells = Recipe::of(game).map(|recipe| {
            let (layout, goals) = ((game.layout)(), recipe.goals.map(|goals| goals()));
            Cells {
                centres: layout.cells().map(|cell| cell.centre).collect(),
                size: layout.cells().map(|cell| cell.size.min()).fold(0.0, f64::max),
                look: recipe.look,
                usual_goal: goals.as_ref().map(|goals| goals.usual),
                goals: goals.map(|goals| goals.all).unwrap_or_default(),
                puzzle_hint: recipe.puzzle_hint,
                example: recipe.example,
            }
        });
        Self { game: game.name, title: game.title, cells }
    }
}
