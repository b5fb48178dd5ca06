//! A result that can be printed, or mailed as text and HTML.

use std::fmt::Write;
use std::io::{self, IsTerminal};

use crossterm::style::{Color, Stylize};

use super::output;
use crate::services::mail::Letter;
use crate::support::html::escaped;

const WIDTH: usize = 78;
/// Each as one of a terminal's 256 colours, and for a page. They show on white and on black.
const COLOURS: [(u8, &str); 7] = [
    (178, "#b8860b"),
    (33, "#0072b2"),
    (166, "#d55e00"),
    (35, "#009e73"),
    (169, "#c2488f"),
    (99, "#7a5cd6"),
    (37, "#0e9aa7"),
];

/// A character's place in a page, in pixels. Forty of them fit across a phone.
const CELL: [usize; 2] = [8, 15];

/// A character, and its colour.
type Cell = (char, Option<usize>);

/// Characters in rows and columns, with a legend beside them.
pub struct Figure {
    rows: Vec<Vec<Cell>>,
    /// The legend lies beyond these.
    columns: usize,
}

impl Figure {
    /// The colour that stands out: gold.
    pub const HIGHLIGHT: usize = 0;

    pub fn new([rows, columns]: [usize; 2]) -> Self {
        Self { rows: vec![vec![(' ', None); columns]; rows], columns }
    }

    /// The colour with this number among the others, which come round again.
    pub fn colour(number: usize) -> usize {
        1 + number % (COLOURS.len() - 1)
    }

    pub fn get(&self, [row, column]: [usize; 2]) -> char {
        self.rows[row][column].0
    }

    pub fn put(&mut self, [row, column]: [usize; 2], sign: char, colour: Option<usize>) {
        self.rows[row][column] = (sign, colour);
    }

    /// Adds `text` to the legend in a row, which is added if need be.
    pub fn append(&mut self, row: usize, text: &str, colour: Option<usize>) {
        self.rows.resize(self.rows.len().max(row + 1), vec![(' ', None); self.columns]);
        self.rows[row].extend(text.chars().map(|sign| (sign, colour)));
    }

    pub fn text(&self, is_coloured: bool) -> String {
        let paint = |text: String, colour: Option<usize>| match colour.filter(|_| is_coloured) {
            Some(colour) => text.bold().with(Color::AnsiValue(COLOURS[colour].0)).to_string(),
            None => text,
        };
        self.rows.iter().map(|row| painted(row, paint)).collect::<Vec<_>>().join("\n")
    }

    /// A table, since a phone's fixed-width font lacks the lines and dots, and takes them from fonts
    /// of other widths. Mail programs drop SVG. The legend goes below.
    fn html(&self) -> String {
        let [width, height] = CELL;
        let paint = |text: String, colour: Option<usize>| match colour {
            Some(colour) => {
                format!("<b style=\"color: {}\">{}</b>", COLOURS[colour].1, escaped(&text))
            }
            None => escaped(&text),
        };
        let cell = |run: &[Cell]| match run {
            [(' ', _), ..] => format!("<td colspan=\"{}\"></td>", run.len()),
            _ => format!("<td align=\"center\">{}</td>", painted(run, paint)),
        };
        let (mut table, mut legend) = (String::new(), Vec::new());
        for (drawing, caption) in self.rows.iter().map(|row| row.split_at(self.columns)) {
            let cells: String =
                drawing.chunk_by(|a, b| a.0 == ' ' && b.0 == ' ').map(cell).collect();
            table += &format!("<tr style=\"height: {height}px\">{cells}</tr>\n");
            legend.extend((!caption.is_empty()).then(|| painted(caption, paint)));
        }
        format!(
            "<table role=\"presentation\" cellspacing=\"0\" cellpadding=\"0\" style=\"table-layout: fixed; \
             width: {}px; font: 13px/{height}px monospace\">\n<tr>{}</tr>\n{table}</table>\n<p>{}</p>",
            width * self.columns,
            "<td></td>".repeat(self.columns),
            legend.join("<br>")
        )
    }

    pub fn for_standard_error(&self) -> String {
        self.text(output::shows_colour(io::stderr().is_terminal()))
    }
}

/// Each run of one colour goes through `paint`. Spaces at the end are left out.
fn painted(cells: &[Cell], paint: impl Fn(String, Option<usize>) -> String) -> String {
    let cells = &cells[..cells.iter().rposition(|cell| cell.0 != ' ').map_or(0, |last| last + 1)];
    let runs = cells.chunk_by(|a, b| a.1 == b.1);
    runs.map(|run| paint(run.iter().map(|cell| cell.0).collect(), run[0].1)).collect()
}

enum Block {
    Heading(String),
    Paragraph(String),
    /// Its lines and spaces stay as they are.
    Table(String),
    Figure(Figure),
}

pub struct Document {
    pub title: String,
    blocks: Vec<Block>,
}

impl Document {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    pub fn heading(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(Block::Heading(text.into()))
    }

    pub fn paragraph(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(Block::Paragraph(text.into()))
    }

    pub fn table(&mut self, lines: impl IntoIterator<Item = String>) -> &mut Self {
        self.add(Block::Table(lines.into_iter().collect::<Vec<_>>().join("\n")))
    }

    pub fn figure(&mut self, figure: Figure) -> &mut Self {
        self.add(Block::Figure(figure))
    }

    fn add(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }

    pub fn text(&self, is_coloured: bool) -> String {
        let at_spaces =
            textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
        let mut page = harmless(&self.title) + "\n";
        for block in &self.blocks {
            page += &match block {
                Block::Heading(text) => format!("\n{}", harmless(text)),
                Block::Paragraph(text) => {
                    format!("\n{}\n", textwrap::fill(&harmless(text), &at_spaces))
                }
                Block::Table(lines) => format!("\n{lines}\n"),
                Block::Figure(figure) => format!("\n{}\n", figure.text(is_coloured)),
            };
        }
        page.trim_end().into()
    }

    pub fn for_standard_output(&self) -> String {
        self.text(output::shows_colour(io::stdout().is_terminal()))
    }

    pub fn letter(&self) -> Letter {
        let (subject, text) = (self.title.clone(), self.text(false) + "\n");
        Letter { subject, text, html: self.html(), pictures: Vec::new() }
    }

    pub fn html(&self) -> String {
        let mut page = format!(
            "<!doctype html>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n<body style=\"font-family: sans-serif\">\n<h2>{}</h2>\n",
            escaped(&self.title)
        );
        for block in &self.blocks {
            let (tag, content) = match block {
                Block::Heading(text) => ("h3", escaped(text)),
                Block::Paragraph(text) => ("p", escaped(text)),
                Block::Table(lines) => ("pre", escaped(lines)),
                Block::Figure(figure) => ("div", figure.html()),
            };
            writeln!(page, "<{tag}>{content}</{tag}>").expect("a string takes any text");
        }
        page
    }
}

/// A clue from a file could otherwise work the terminal.
pub fn harmless(text: &str) -> String {
    text.replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_never_ends_at_a_hyphen() {
        let mut document = Document::new("Hints");
        document.paragraph("ABCDEFGHIJKL-1234567890 ".repeat(9) + &"AB-1 ".repeat(40));
        assert!(document.text(false).lines().all(|line| !line.ends_with('-')));
    }

    #[test]
    fn text_stays_text_on_a_terminal_and_in_a_page() {
        let mut document = Document::new("<b>\u{1b}[2J");
        document.paragraph("Q&A <script>");
        assert_eq!(document.text(false), "<b> [2J\n\nQ&A <script>");
        assert!(
            document.html().contains("<p>Q&amp;A &lt;script&gt;</p>")
                && !document.html().contains("<b>")
        );
    }
}
