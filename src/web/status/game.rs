//! A game's board, and the solver's thoughts.

use serde::Serialize;

use crate::games::GameKind;
use crate::games::wordle::{self, Advice, Choice, Mode, Row, Solver};
use crate::session::word_games::Position;
use crate::words::Word;

pub const WORDS_SHOWN: usize = 200;

#[derive(Debug, Serialize)]
pub struct GameView {
    game: &'static str,
    #[serde(flatten)]
    content: Content,
    can_carry_on: bool,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Content {
    Rows(RowsView),
    Cells(Position),
}

impl GameView {
    pub fn of_rows() -> Self {
        let content = Content::Rows(RowsView::default());
        Self { game: wordle::KIND.name, content, can_carry_on: false }
    }

    pub fn of_cells(game: GameKind, position: Position) -> Self {
        Self { game: game.name, content: Content::Cells(position), can_carry_on: false }
    }

    pub fn rows(&mut self) -> Option<&mut RowsView> {
        if let Content::Rows(rows) = &mut self.content { Some(rows) } else { None }
    }

    /// Play has ended.
    pub fn rest(&mut self, can_carry_on: bool) {
        self.can_carry_on = can_carry_on;
        self.rows().into_iter().for_each(|rows| rows.typing = None);
    }
}

#[derive(Debug, Default, Serialize)]
pub struct RowsView {
    hard: bool,
    rows: Vec<Row>,
    pub typing: Option<Word>,
    words_left: usize,
    words: Vec<Word>,
    turns: Vec<Turn>,
}

#[derive(Debug, Serialize)]
struct Turn {
    row: usize,
    words_left: usize,
    #[serde(flatten)]
    suggestion: Suggestion,
}

/// An [`Advice`] without its list of words.
#[derive(Debug, Serialize)]
pub struct Suggestion {
    #[serde(flatten)]
    choice: Choice,
    follows_strategy: bool,
    alternatives: Vec<Choice>,
    why: String,
}

impl From<&Advice> for Suggestion {
    fn from(advice: &Advice) -> Self {
        Self {
            choice: advice.choice,
            follows_strategy: advice.follows_strategy,
            alternatives: advice.alternatives.clone(),
            why: advice.why(),
        }
    }
}

impl RowsView {
    pub fn show_rows(&mut self, rows: &[Row], solver: &Solver) {
        let candidates = solver.candidates(rows).unwrap_or_default();
        self.words = candidates.iter().take(WORDS_SHOWN).map(|candidate| candidate.0).collect();
        (self.hard, self.words_left) = (solver.mode() == Mode::Hard, candidates.len());
        (self.rows, self.typing) = (rows.into(), None);
    }

    /// A word that is chosen again for a row takes the place of the earlier one.
    pub fn show_choice(&mut self, row: usize, advice: &Advice) {
        self.turns.retain(|turn| turn.row < row);
        self.turns.push(Turn {
            row,
            words_left: advice.candidates.len(),
            suggestion: advice.into(),
        });
        self.typing = Some(advice.choice.guess);
    }
}
