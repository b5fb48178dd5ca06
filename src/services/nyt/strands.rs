//! Strands as the endpoint gives it, as nimobeeren/strands-solver saves it, and as it is typed.

use serde_json::Value;

use super::formats::{self, field, number, texts};
use super::{Published, Series};
use crate::games::strands::{self, Cells, Grid, Strand};
use crate::words::folded;

/// What may stand between the letters of a typed row.
const SEPARATORS: [char; 6] = [' ', '\t', ',', ';', '|', '"'];

#[derive(Debug, PartialEq)]
pub struct StrandsPuzzle {
    pub board: Grid,
    pub clue: Option<String>,
    pub count: Option<usize>,
    /// The spangram first. It is for showing and for judging, and no solver is given it.
    pub official: Option<Vec<Strand>>,
}

impl Published for StrandsPuzzle {
    const SERIES: Series = Series {
        game: strands::KIND,
        path: "strands/v2",
        main_field: "startingBoard",
        typed_form: "the grid's rows, as abcd-efgh-ijkl",
    };

    fn from_json(json: &Value) -> Result<Self, String> {
        let grid = field(json, "startingBoard").or(field(json, "grid")).and_then(Value::as_array);
        let row = |row: &Value| match row.as_array() {
            Some(letters) => letters.iter().map(Value::as_str).collect::<Option<String>>(),
            None => row.as_str().map(String::from),
        };
        let rows = grid.ok_or("it has no `startingBoard` or `grid`")?.iter().map(row);
        let board = Grid::new(&rows.collect::<Option<Vec<_>>>().ok_or("its grid is not text")?);
        let board = board.map_err(|error| error.to_string())?;
        let clue = texts(json, "clue").or(texts(json, "theme")).ok().map(|texts| texts.concat());

        let stated = number(json, "num_words");
        let theme_words = [
            field(json, "themeCoords").and_then(Value::as_object).map_or(0, |words| words.len()),
            field(json, "themeWords").and_then(Value::as_array).map_or(0, Vec::len),
        ];
        let counted = theme_words.into_iter().find(|&words| words > 0).map(|words| words + 1);
        let count = stated.or(counted);
        Ok(Self { official: official(json, &board), board, clue, count })
    }

    /// The rows, with perhaps a line for the clue and one for the number of strands.
    fn from_text(text: &str) -> Result<Self, String> {
        let is_inline = !text.trim().contains('\n');
        let lines = text.split(|c: char| c == '\n' || (is_inline && !c.is_alphanumeric()));
        let lines: Vec<_> = lines
            .map(|line| line.trim_matches([' ', '\t', ',', ';', '"']))
            .filter(|it| !it.is_empty())
            .collect();
        let grid = if is_inline { 0..lines.len() } else { grid_among(&lines) };
        let rows: Vec<_> =
            lines[grid.clone()].iter().map(|line| line.replace(SEPARATORS, "")).collect();
        let board = Grid::new(&rows);

        let others = || lines[..grid.start].iter().rev().chain(&lines[grid.end..]);
        let value = |line: &'_ str| line.split_once(':').map_or(line, |it| it.1).trim().to_owned();
        let count =
            |line: &&str| value(line).trim_end_matches(char::is_alphabetic).trim().parse().ok();
        let is_named =
            |line: &&&str| ["clue", "theme"].iter().any(|it| line.to_lowercase().starts_with(it));
        let clue = others().find(is_named).or(others().find(|line| count(line).is_none()));
        Ok(Self {
            board: board.map_err(|error| error.to_string())?,
            clue: clue.map(|line| if is_named(&line) { value(line) } else { line.to_string() }),
            count: others().find_map(count),
            official: None,
        })
    }
}

/// From the first line that is like most to the last, so that a slip inside gets its own error. A
/// clue of one word is told from a row by its capital, or by a width that is well off.
fn grid_among(lines: &[&str]) -> std::ops::Range<usize> {
    let shapes: Vec<_> = lines.iter().map(|line| shape_as_row(line)).collect();
    let mut sorted: Vec<_> = shapes.iter().flatten().copied().collect();
    sorted.sort_unstable();
    let Some(&[(width, case), ..]) = sorted.chunk_by(|a, b| a == b).max_by_key(|same| same.len())
    else {
        return 0..0;
    };
    let is_row = |shape: &Option<(usize, _)>| {
        shape.is_some_and(|it| it.0.abs_diff(width) <= 1 && it.1 == case)
    };
    shapes.iter().position(is_row).unwrap_or(0)
        ..shapes.iter().rposition(is_row).map_or(0, |last| last + 1)
}

/// The width of a line that could be a row, and whether it has small letters and capitals. A row is
/// one run of letters, or single letters with something between.
fn shape_as_row(line: &str) -> Option<(usize, [bool; 2])> {
    let parts: Vec<_> = line.split(SEPARATORS).filter(|part| !part.is_empty()).collect();
    let is_spaced = parts.iter().all(|part| folded(part).count() == 1);
    let is_row = (is_spaced || parts.len() == 1)
        && line.contains(char::is_alphabetic)
        && !line.contains(':');
    is_row.then(|| {
        (
            folded(&parts.concat()).count(),
            [line.contains(char::is_lowercase), line.contains(char::is_uppercase)],
        )
    })
}

fn official(json: &Value, board: &Grid) -> Option<Vec<Strand>> {
    let strand = |word: &str, places: Option<&Value>, free: Cells, is_spangram| {
        let text: String = folded(word).filter(|it| it.is_alphabetic()).collect();
        let cells = match places.filter(|it| it.as_array().is_some_and(|it| !it.is_empty())) {
            Some(places) => {
                let cell = |place: &Value| {
                    board.cell_at([formats::count(&place[0])?, formats::count(&place[1])?])
                };
                places.as_array()?.iter().map(cell).collect::<Option<Vec<_>>>()?
            }
            None => {
                let mut first = Vec::new();
                board.trace(&text, free, &mut |path| {
                    first = path.to_vec();
                    false
                });
                first
            }
        };
        let is_spelt = cells.iter().map(|&cell| board.letter(cell)).eq(text.chars());
        (is_spelt && !cells.is_empty()).then_some(Strand {
            text,
            path: cells,
            is_spangram,
            is_guess: false,
        })
    };
    let words = field(json, "themeCoords")?.as_object()?.iter();
    let mut strands = words
        .map(|(word, places)| strand(word, Some(places), board.all(), false))
        .collect::<Option<Vec<_>>>()?;
    // Some days have no places for the spangram, which then has the cells that are left.
    let free = strands.iter().fold(board.all(), |free, strand| free - strand.cells());
    strands.insert(
        0,
        strand(field(json, "spangram")?.as_str()?, field(json, "spangramCoords"), free, true)?,
    );
    Some(strands)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::services::nyt::parse;

    fn puzzle(text: &str) -> StrandsPuzzle {
        parse::<StrandsPuzzle>(text).unwrap().puzzle
    }

    #[test]
    fn every_form_gives_the_same_puzzle() {
        let published = puzzle(
            r#"{"clue": "At home", "startingBoard": ["PETS", "CATS", "DOGS"], "spangram": "PETS",
            "themeCoords": {"CATS": [[1,0],[1.0,1.0],["1","2"],[1,3]], "DOGS": [[2,0],[2,1],[2,2],[2,3]]}}"#,
        );
        assert_eq!(published.official.as_ref().unwrap()[0].path, [0, 1, 2, 3]);
        for text in [
            r#"{"theme": "At home", "num_words": 3, "grid": [["P","E","T","S"],["C","A","T","S"],["D","O","G","S"]]}"#,
            "At home\n3\n\npets\ncats\ndogs\n",
            "Today's Strands\nP E T S\nC A T S\nD O G S\nTheme: At home\nwords: 3\n",
            "At home,,,\np,e,t,s\n,,,\nc,a,t,s\nd,o,g,s\n3 strands,,,\n",
        ] {
            let StrandsPuzzle { board, clue, count, .. } = puzzle(text);
            assert_eq!(
                (&board, &clue, count),
                (&published.board, &published.clue, Some(3)),
                "{text}"
            );
        }
        assert_eq!(puzzle("pets-cats/dogs").board, published.board);
        assert_eq!(puzzle("Home\nPETS\nCATS\nDOGS").clue.unwrap(), "Home");
    }

    #[test]
    fn a_row_of_the_wrong_length_is_named() {
        for text in
            ["pets-cat-dogs-rats", "pets\ncats\nowl\ndogs\nrats\n", "pets\nca ts\ndogs\nowl\n"]
        {
            assert!(
                StrandsPuzzle::from_text(text).unwrap_err().contains("has 3 letters"),
                "{text}"
            );
        }
    }
}
