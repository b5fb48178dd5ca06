//! Errors as a page meets them.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use miette::Diagnostic;
use serde::Serialize;

use super::wording;
use crate::games::wordle::{Contradiction, Marks};
use crate::words::Word;

/// A cause, and the next step.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Problem {
    pub message: String,
    pub help: Option<String>,
}

impl Problem {
    pub fn new(message: impl Into<String>, help: &str) -> Self {
        Self { message: message.into(), help: Some(help.into()) }
    }

    pub fn bare(message: impl ToString) -> Self {
        Self { message: message.to_string(), help: None }
    }

    pub fn of(error: &dyn Diagnostic) -> Self {
        let help = error.help().and_then(|help| wording::for_a_page(&help.to_string()));
        Self { message: error.to_string(), help }
    }

    pub fn with_status(self, status: StatusCode) -> Refusal {
        Refusal { status, problem: self, blame: None }
    }

    /// The request does not suit the moment.
    pub fn conflict(self) -> Refusal {
        self.with_status(StatusCode::CONFLICT)
    }

    pub fn malformed(self) -> Refusal {
        self.with_status(StatusCode::BAD_REQUEST)
    }
}

impl<E: Diagnostic> From<E> for Problem {
    fn from(error: E) -> Self {
        Self::of(&error)
    }
}

/// The answer to a request that is not carried out.
#[derive(Debug, Serialize)]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    #[serde(flatten)]
    problem: Problem,
    #[serde(flatten)]
    blame: Option<Blame>,
}

#[derive(Debug, Serialize)]
struct Blame {
    row: usize,
    slips: Vec<Slip>,
}

#[derive(Debug, Serialize)]
struct Slip {
    row: usize,
    marks: Marks,
    answer: Word,
}

impl Refusal {
    pub fn of_colours(contradiction: Contradiction) -> Self {
        let slips = contradiction.slips().iter();
        let slips =
            slips.map(|slip| Slip { row: slip.number, marks: slip.row.marks, answer: slip.answer });
        let blame = contradiction.row_number().map(|row| Blame { row, slips: slips.collect() });
        Self { blame, ..Problem::of(&contradiction).into() }
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        problem.with_status(StatusCode::UNPROCESSABLE_ENTITY)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}
