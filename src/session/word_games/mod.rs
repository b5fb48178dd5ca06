//! The games that are spelt on cells, for a front end that knows none of them by name. It lists
//! them, begins one, and is shown each [`Position`] of it.

pub mod bee;
pub mod letterboxed;
mod strands;

use miette::Diagnostic;
use serde::Serialize;
pub use strands::meanings_at_hand;
use thiserror::Error;

use super::{Ending, Feedback, Session};
use crate::engine::{Event, Match, Observer, PlayError};
use crate::games::GameKind;
use crate::games::board::{Board, Trail};
use crate::games::play::{Highlight, Spelling, Verdict, WordGame};
use crate::games::sight::{Deferred, Sight};
use crate::screen::Shown;
use crate::sim::apps::App;

pub const ALL: [&Recipe; 3] = [&letterboxed::RECIPE, &bee::RECIPE, &strands::RECIPE];

/// How to begin one game, and how to draw it.
pub struct Recipe {
    pub game: GameKind,
    /// There are none for a game that is always played to its end.
    pub goals: Option<fn() -> Goals>,
    /// How a person types its puzzle, and one that is typed so.
    pub puzzle_hint: &'static str,
    pub example: &'static str,
    /// What a person calls a word that was taken, if that can be plain or special.
    pub highlights: Option<[&'static str; 2]>,
    pub look: Look,
    begin: fn(&Terms) -> Made<dyn WordMatch>,
    /// The game on a simulated tablet, for a player who sees it or for one who does not.
    app: fn(puzzle: &str, is_seen: bool) -> Made<dyn App>,
}

/// The error says what is wrong with the puzzle.
type Made<T> = Result<Box<T>, String>;

/// What a game can be played up to.
pub struct Goals {
    pub all: Vec<&'static str>,
    pub usual: &'static str,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Look {
    pub hexagons: bool,
    /// The cell that every word must use.
    pub accent: Option<usize>,
    /// Whether a word stays drawn once the next has been played.
    pub trails_stay: bool,
}

/// What the user has said of a game.
#[derive(Debug, Clone, Default)]
pub struct Terms {
    /// With none, it is read off the screen.
    pub puzzle: Option<String>,
    pub goal: Option<String>,
}

#[derive(Debug, Error, Diagnostic)]
#[error("{reason}")]
pub struct BadTerms {
    reason: String,
    #[help]
    help: Option<String>,
}

impl Recipe {
    pub fn of(game: GameKind) -> Option<&'static Self> {
        ALL.into_iter().find(|recipe| recipe.game.name == game.name)
    }

    pub fn begin(&self, terms: &Terms) -> Result<Box<dyn WordMatch>, BadTerms> {
        let goals = self.goals.map(|goals| goals().all).unwrap_or_default();
        match terms.goal.as_deref() {
            Some(goal) if !goals.iter().any(|own| own.eq_ignore_ascii_case(goal)) => {
                let reason = format!("{} has no goal {goal:?}", self.game.title);
                let help = (!goals.is_empty()).then(|| format!("it has {}", goals.join(", ")));
                Err(BadTerms { reason, help })
            }
            _ => (self.begin)(terms).map_err(|reason| self.bad_puzzle(reason)),
        }
    }

    pub(crate) fn app(&self, puzzle: &str, is_seen: bool) -> Result<Box<dyn App>, BadTerms> {
        (self.app)(puzzle, is_seen).map_err(|reason| self.bad_puzzle(reason))
    }

    pub fn bad_puzzle(&self, reason: String) -> BadTerms {
        BadTerms { reason, help: Some(format!("type {}", self.puzzle_hint)) }
    }
}

/// A policy that needs nothing but its puzzle, and plays with general English.
trait Dealt: WordGame + Sight + Send + 'static + Sized {
    fn typed(puzzle: &str, goal: Option<&str>) -> Result<Self, String>;

    fn seen(shown: &Shown, goal: Option<&str>) -> Result<Self, String> {
        Self::typed(&String::from_iter(&shown.letters), goal)
    }

    /// How far it has come, in a few words.
    fn standing(&self) -> String;
}

/// A game as it stands.
#[derive(Debug, Default, Serialize)]
pub struct Position {
    /// There is none until the puzzle has been read.
    pub board: Option<Board>,
    pub standing: Option<String>,
    /// The word that is being tapped.
    pub spelling: Option<Trail>,
    pub refused: Vec<String>,
}

impl Position {
    fn of<G: Dealt>(game: Option<&G>, spelling: Option<&Spelling>) -> Self {
        Self {
            board: game.and_then(G::board),
            standing: game.map(G::standing),
            spelling: spelling.cloned().map(Trail::from),
            refused: game.map(|game| game.words().refused).unwrap_or_default(),
        }
    }
}

/// Someone who says what became of each word.
pub type Judge<'a> = &'a mut dyn FnMut(&[Spelling]) -> Result<Vec<Verdict<Highlight>>, PlayError>;

/// A [`Match`] of any of these games.
pub trait WordMatch: Send {
    /// As [`Session::play`]: by sight, unless there is a `judge`. Mishaps go to the operator.
    fn play(
        &mut self,
        session: &Session<'_>,
        judge: Option<Judge<'_>>,
        show: &dyn Fn(Position),
    ) -> Ending;

    fn position(&self) -> Position;

    /// Whether something has been tapped, and there is more to do.
    fn is_unfinished(&self) -> bool;
}

struct Kept<G: Dealt> {
    goal: Option<String>,
    /// There is none until the puzzle is known.
    state: Option<Match<G>>,
}

fn begin<G: Dealt>(Terms { puzzle, goal }: &Terms) -> Made<dyn WordMatch> {
    let game = puzzle.as_deref().map(|it| G::typed(it, goal.as_deref())).transpose()?;
    Ok(Box::new(Kept { goal: goal.clone(), state: game.map(Match::new) }))
}

impl<G: Dealt> WordMatch for Kept<G> {
    fn play(
        &mut self,
        session: &Session<'_>,
        judge: Option<Judge<'_>>,
        show: &dyn Fn(Position),
    ) -> Ending {
        let deal = Box::new(|shown: &Shown| G::seen(shown, self.goal.as_deref()));
        let dealt = self.state.take().and_then(|it| it.recast(|game| Some(Deferred::Dealt(game))));
        let mut game = dealt.unwrap_or_else(|| Match::new(Deferred::Waiting(deal)));
        let mut judge = judge.map(Judging);
        let feedback = judge.as_mut().map_or(Feedback::Pictures, |it| Feedback::Told(it));
        let ending = session.play(&mut game, feedback, &mut |event| match event {
            Event::Surveyed(game) | Event::Learnt(game) => show(Position::of(game.dealt(), None)),
            Event::Chose(game, word) => show(Position::of(game.dealt(), Some(word))),
            _ => event.remark().iter().for_each(|remark| session.operator.tell(remark)),
        });
        self.state = game.recast(Deferred::into_dealt);
        ending
    }

    fn position(&self) -> Position {
        Position::of(self.state.as_ref().map(|state| &state.game), None)
    }

    fn is_unfinished(&self) -> bool {
        self.state.as_ref().is_some_and(|state| state.has_played && !state.is_over)
    }
}

struct Judging<'a>(Judge<'a>);

impl<G: WordGame> Observer<G> for Judging<'_> {
    fn observe(
        &mut self,
        _: &G,
        unread: &[Spelling],
    ) -> Result<Vec<Verdict<Highlight>>, PlayError> {
        (self.0)(unread)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_of_cells_has_a_recipe_whose_example_fills_its_layout() {
        for game in crate::games::ALL.into_iter().filter(|game| game.entry.is_some()) {
            let recipe = Recipe::of(game).expect(game.name);
            let terms = Terms { puzzle: Some(recipe.example.into()), goal: None };
            let board = recipe.begin(&terms).unwrap().position().board.unwrap();
            assert_eq!(board.letters.len(), (game.layout)().cells().count());
            assert_eq!(recipe.app(recipe.example, true).unwrap().layout().table, game.name);
        }
    }
}
