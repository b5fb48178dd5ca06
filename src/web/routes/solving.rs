//! The helper's routes. They need no plotter.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use image::RgbImage;
use serde::{Deserialize, Serialize};
use tokio::sync::Mutex;

use super::{Answer, blocking};
use crate::games::GameKind;
use crate::games::wordle::{self, BOARD_ROWS, MAX_GUESSES, Mode, Row, Solver};
use crate::player::PlayError;
use crate::vision::readers::any::{self, Finding};
use crate::vision::readers::cells::View;
use crate::vision::readers::wordle::can_read;
use crate::vision::{self, Reading};
use crate::web::Problem;
use crate::web::guard::Sharing;
use crate::web::problem::Refusal;
use crate::web::runner::JobRunner;
use crate::web::solution::Solution;
use crate::web::status::{Suggestion, WORDS_SHOWN};
use crate::words::{Lexicon, Word};

pub const MAX_PICTURE_BYTES: usize = 20 << 20;
const MAX_MEGAPIXELS: u64 = 50;

/// Slow requests take turns, which leaves a core for the list of words and for the robot. One that
/// is given up while it waits costs nothing.
#[derive(Clone)]
struct Helper {
    runner: Arc<JobRunner>,
    turn_to_suggest: Arc<Mutex<()>>,
    turn_to_read: Arc<Mutex<()>>,
}

pub fn routes(runner: &Arc<JobRunner>) -> Router {
    Router::new()
        .route("/words", get(words))
        .route("/suggest", get(suggest))
        .route("/sharing", get(async |Extension(sharing): Extension<Sharing>| Json(sharing)))
        .route("/read", post(read).layer(DefaultBodyLimit::max(MAX_PICTURE_BYTES)))
        .with_state(Helper {
            runner: runner.clone(),
            turn_to_suggest: Arc::default(),
            turn_to_read: Arc::default(),
        })
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RowsQuery {
    rows: String,
    hard: bool,
    limit: Option<usize>,
    /// Of a word, while there is no row to show it.
    length: Option<usize>,
    max_guesses: Option<usize>,
}

impl RowsQuery {
    fn open(&self, runner: &JobRunner) -> Answer<(Solver, Vec<Row>)> {
        let texts: Vec<_> =
            self.rows.split(',').map(str::trim).filter(|text| !text.is_empty()).collect();
        let max_guesses = self.max_guesses.unwrap_or(texts.len().max(MAX_GUESSES));
        if !BOARD_ROWS.contains(&max_guesses) {
            let (fewest, most) = BOARD_ROWS.into_inner();
            return Err(Problem::bare(format!("a board has {fewest} to {most} rows")).malformed());
        } else if texts.len() > max_guesses {
            return Err(
                Problem::bare(format!("this board has only {max_guesses} rows")).malformed()
            );
        }
        let parse = |(number, text): (usize, &str)| {
            text.parse()
                .map_err(|error| Problem::bare(format!("row {number}: {error}")).malformed())
        };
        let rows = (1..).zip(texts).map(parse).collect::<Answer<Vec<Row>>>()?;
        let lexicon = Lexicon::clone(&runner.vocabulary.today());
        let length = rows.first().map(|row| row.word.length()).or(self.length);
        let length = length.unwrap_or(lexicon.word_length());
        let mut solver = Solver::new(lexicon, Mode::hard_if(self.hard));
        solver.fit_board(length, max_guesses);
        wordle::check_rows(&rows, solver.lexicon().word_length()).map_err(Problem::from)?;
        if solver.lexicon().word_length() != length {
            return Err(
                Problem::bare(format!("the word list has no words of {length} letters")).into()
            );
        }
        Ok((solver, rows))
    }
}

#[derive(Serialize)]
struct Words {
    count: usize,
    words: Vec<Word>,
    word_length: usize,
    unknown: Vec<usize>,
}

async fn words(
    State(helper): State<Helper>,
    Query(board): Query<RowsQuery>,
) -> Answer<Json<Words>> {
    blocking(move || {
        let (solver, rows) = board.open(&helper.runner)?;
        let (candidates, lexicon) =
            (solver.candidates(&rows).map_err(Refusal::of_colours)?, solver.lexicon());
        Ok(Json(Words {
            count: candidates.len(),
            words: candidates
                .iter()
                .take(board.limit.unwrap_or(WORDS_SHOWN))
                .map(|candidate| candidate.0)
                .collect(),
            word_length: lexicon.word_length(),
            unknown: (1..)
                .zip(rows)
                .filter(|(_, row)| !lexicon.accepts(row.word))
                .map(|(number, _)| number)
                .collect(),
        }))
    })
    .await
}

async fn suggest(
    State(helper): State<Helper>,
    Query(board): Query<RowsQuery>,
) -> Answer<Json<Suggestion>> {
    let turn = helper.turn_to_suggest.lock_owned().await;
    blocking(move || {
        let _turn = turn;
        let (solver, rows) = board.open(&helper.runner)?;
        Ok(Json(Suggestion::from(&solver.advise(&rows).map_err(Refusal::of_colours)?)))
    })
    .await
}

#[derive(Deserialize)]
struct GameQuery {
    game: Option<String>,
}

impl GameQuery {
    /// There is none if any will do.
    fn kind(&self) -> Answer<Option<GameKind>> {
        let help = "choose from auto, wordle, strands, letterboxed and bee";
        let unknown = || Problem::new("there is no such game", help).malformed();
        match self.game.as_deref() {
            None => Ok(Some(wordle::KIND)),
            Some("auto") => Ok(None),
            Some(name) => GameKind::named(name).map(Some).ok_or_else(unknown),
        }
    }
}

#[derive(Serialize)]
struct PictureReply {
    game: &'static str,
    #[serde(flatten)]
    reading: Option<Reading>,
    #[serde(flatten)]
    shape: Option<Shape>,
    #[serde(flatten)]
    solution: Option<Solution>,
}

#[derive(Serialize)]
struct Shape {
    word_length: usize,
    max_guesses: usize,
}

async fn read(
    State(helper): State<Helper>,
    Query(query): Query<GameQuery>,
    bytes: Bytes,
) -> Answer<Json<PictureReply>> {
    let game = query.kind()?;
    let turn = helper.turn_to_read.lock_owned().await;
    blocking(move || {
        let (_turn, lexicon) = (turn, helper.runner.vocabulary.today());
        let picture = vision::decode_within(&bytes, MAX_MEGAPIXELS).map_err(Problem::from)?;
        Ok(Json(read_game(&picture, game, &lexicon)?))
    })
    .await
}

fn read_game(
    picture: &RgbImage,
    game: Option<GameKind>,
    lexicon: &Lexicon,
) -> Result<PictureReply, Problem> {
    // The reader knows only Latin letters. Other words stop no other game.
    let builtin = (!can_read(lexicon)).then(Lexicon::builtin);
    match any::search(picture, game, builtin.as_ref().unwrap_or(lexicon)) {
        Finding::Wordle(_) if builtin.is_some() => Err(PlayError::Unreadable.into()),
        Finding::Wordle(found) => {
            let reading = found.reading?;
            Ok(PictureReply {
                game: wordle::KIND.name,
                shape: Some(Shape {
                    word_length: reading.columns,
                    max_guesses: reading.max_guesses,
                }),
                reading: Some(reading),
                solution: None,
            })
        }
        Finding::Cells(view) => {
            let View { game, shown, .. } = &*view?;
            Ok(PictureReply {
                game: game.name,
                reading: None,
                shape: None,
                solution: Some(Solution::of(*game, shown)?),
            })
        }
    }
}
