//! The puzzle on a screen of Strands, Letter Boxed or the Bee, solved for the helper.

use std::time::Duration;

use serde::Serialize;

use super::Problem;
use crate::games::GameKind;
use crate::games::bee::{self, Answers, Hive};
use crate::games::letterboxed::{self, Sides};
use crate::games::strands::{self, Knowledge, Meanings, Puzzle, Strand};
use crate::screen::Shown;
use crate::session::word_games::meanings_at_hand;
use crate::words::Vocabulary;

const MOST_CHAINS: usize = 20;
/// For each search. A grid whose count was not read takes several.
const TIME_LIMIT: Duration = Duration::from_secs(2);
const USUAL_COUNT: usize = 7;

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Solution {
    Strands {
        grid: Vec<String>,
        clue: Option<String>,
        total: Option<usize>,
        words: Vec<Placed>,
        chance: f32,
        by_meaning: bool,
    },
    Box {
        sides: Vec<String>,
        solutions: Vec<Vec<String>>,
    },
    Bee {
        centre: char,
        outer: String,
        words: Vec<String>,
        pangrams: Vec<String>,
        doubtful: Vec<String>,
        points: usize,
    },
}

#[derive(Debug, Serialize)]
pub struct Placed {
    word: String,
    /// With the spaces of a phrase.
    text: String,
    cells: Vec<[usize; 2]>,
    spangram: bool,
    chance: f32,
}

impl Solution {
    pub fn of(game: GameKind, shown: &Shown) -> Result<Self, Problem> {
        let letters = String::from_iter(&shown.letters);
        if game.name == bee::KIND.name {
            letters.parse().map(Self::of_hive).map_err(Problem::bare)
        } else if game.name == letterboxed::KIND.name {
            letters.parse().map(Self::of_box).map_err(Problem::bare)
        } else if game.name == strands::KIND.name {
            Self::of_grid(shown, meanings_at_hand().as_deref_mut())
        } else {
            Err(Problem::bare(format!("the helper does not solve {}", game.title)))
        }
    }

    fn of_hive(hive: Hive) -> Self {
        let answers = Answers::find(hive, &Vocabulary::English);
        Self::Bee {
            centre: hive.centre(),
            outer: String::from_iter(&hive.letters()[1..]),
            words: owned(&answers.words),
            pangrams: owned(&answers.pangrams()),
            doubtful: owned(&answers.doubtful),
            points: answers.points(),
        }
    }

    fn of_box(sides: Sides) -> Self {
        let chains = letterboxed::Solver::of_english(sides).shortest();
        Self::Box {
            sides: sides.to_string().split('-').map(String::from).collect(),
            solutions: chains.iter().take(MOST_CHAINS).map(|chain| owned(chain)).collect(),
        }
    }

    pub(super) fn of_grid(
        shown: &Shown,
        meanings: Option<&mut (dyn Meanings + '_)>,
    ) -> Result<Self, Problem> {
        let (board, clue) = (strands::grid(shown), strands::clue(shown));
        let total = strands::progress(shown).map(|progress| progress.total);
        let (count, knowledge) = (total.unwrap_or(USUAL_COUNT), Knowledge::default());
        let puzzle = Puzzle::new(board.clone(), clue.as_deref().unwrap_or_default(), count)
            .map_err(Problem::bare)?;
        let mut solver = strands::Solver::new(&puzzle, &Vocabulary::English, TIME_LIMIT);
        if total.is_none() {
            solver.guess_count(&knowledge);
        }
        let findings = solver.solve(&knowledge, meanings);
        let placed = |strand: &Strand| Placed {
            word: strand.word(),
            text: strand.text.clone(),
            cells: strand.path.iter().map(|&cell| board.place(cell)).collect(),
            spangram: strand.is_spangram,
            chance: findings.chance_of(strand),
        };
        Ok(Self::Strands {
            grid: shown.letters.chunks(board.size()[1]).map(String::from_iter).collect(),
            clue,
            total,
            words: findings.solutions[0].strands.iter().map(placed).collect(),
            chance: findings.solutions[0].chance,
            by_meaning: findings.went_by_meaning,
        })
    }
}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.into()).collect()
}
