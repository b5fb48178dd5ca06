//! The fields of Wordle, Letter Boxed and Spelling Bee.

use serde_json::Value;

use super::{Published, Series};
use crate::games::bee::{self, Hive};
use crate::games::letterboxed::{self, Sides};
use crate::games::wordle;
use crate::words::{Dictionary, Word};

/// Endpoints write `print_date` where pages write `printDate`, so either will do.
pub(super) fn field<'a>(json: &'a Value, name: &str) -> Option<&'a Value> {
    let bare = |name: &str| name.replace('_', "").to_lowercase();
    json.as_object()?
        .iter()
        .find(|(key, value)| bare(key) == bare(name) && !value.is_null())
        .map(|it| it.1)
}

/// A field's text, or the texts of its list.
pub(super) fn texts<'a>(json: &'a Value, name: &str) -> Result<Vec<&'a str>, String> {
    let value = field(json, name).ok_or_else(|| format!("it has no `{name}`"))?;
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items
        .iter()
        .map(Value::as_str)
        .collect::<Option<_>>()
        .ok_or_else(|| format!("`{name}` is not text"))
}

/// A count, even if it is written as 4.0 or "4".
pub(super) fn count(value: &Value) -> Option<usize> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    number.filter(|&number| number >= 0.0).map(|number| number as usize)
}

pub(super) fn number(json: &Value, name: &str) -> Option<usize> {
    count(field(json, name)?)
}

/// The words of these fields together, if there are any.
fn words(json: &Value, names: &[&str]) -> Result<Option<Dictionary>, String> {
    let given = names.iter().filter(|name| field(json, name).is_some());
    let words = given.map(|name| texts(json, name)).collect::<Result<Vec<_>, _>>()?.concat();
    Ok((!words.is_empty()).then(|| words.into_iter().collect()))
}

/// Wordle's answer.
impl Published for Word {
    const SERIES: Series = Series {
        game: wordle::KIND,
        path: "wordle/v2",
        main_field: "solution",
        typed_form: "the word",
    };

    fn from_json(json: &Value) -> Result<Self, String> {
        Self::from_text(&texts(json, "solution")?.concat())
    }

    fn from_text(text: &str) -> Result<Self, String> {
        text.trim().parse::<Self>().map_err(|error| error.to_string())
    }
}

#[derive(Debug, PartialEq)]
pub struct BoxPuzzle {
    pub sides: Sides,
    pub dictionary: Option<Dictionary>,
    pub par: Option<usize>,
}

impl Published for BoxPuzzle {
    const SERIES: Series = Series {
        game: letterboxed::KIND,
        path: "letter-boxed/v1",
        main_field: "dictionary",
        typed_form: "the sides, as abc-def-ghi-jkl",
    };

    fn from_json(json: &Value) -> Result<Self, String> {
        Ok(Self {
            sides: texts(json, "sides")?.join("-").parse()?,
            dictionary: words(json, &["dictionary"])?,
            par: number(json, "par"),
        })
    }

    fn from_text(text: &str) -> Result<Self, String> {
        Ok(Self { sides: text.parse()?, dictionary: None, par: None })
    }
}

#[derive(Debug, PartialEq)]
pub struct BeePuzzle {
    pub hive: Hive,
    pub answers: Option<Dictionary>,
}

impl Published for BeePuzzle {
    const SERIES: Series = Series {
        game: bee::KIND,
        path: "spelling-bee/v1",
        main_field: "answers",
        typed_form: "the seven letters, the centre first",
    };

    /// It takes the lines of `bee generate --json` too.
    fn from_json(json: &Value) -> Result<Self, String> {
        let published = || {
            Ok::<_, String>([texts(json, "center_letter")?, texts(json, "outer_letters")?].concat())
        };
        let letters = texts(json, "letters").or_else(|_| published())?;
        // The endpoint leaves the pangrams out of the answers.
        let has_answers = words(json, &["answers", "words"])?.is_some();
        let answers = words(json, &["answers", "words", "pangrams"])?.filter(|_| has_answers);
        Ok(Self { hive: letters.concat().parse()?, answers })
    }

    fn from_text(text: &str) -> Result<Self, String> {
        Ok(Self { hive: text.parse()?, answers: None })
    }
}
