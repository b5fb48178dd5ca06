//! A result that can be printed, or mailed as text and HTML.

use std::fmt::Write;
use std::io::{self, IsTerminal};

use crossterm::style::{Color, Stylize};

use super::output;
use crate::services::mail::Letter;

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

/// Characters in rows and columns.
pub struct Figure(Vec<Vec<(char, Option<usize>)>>);

impl Figure {
    /// The colour that stands out: gold.
    pub const HIGHLIGHT: usize = 0;

    pub fn new([rows, columns]: [usize; 2]) -> Self {
        Self(vec![vec![(' ', None); columns]; rows])
    }

    /// The colour with this number among the others, which come round again.
    pub fn colour(number: usize) -> usize {
        1 + number % (COLOURS.len() - 1)
    }

    pub fn get(&self, [row, column]: [usize; 2]) -> char {
        self.0[row][column].0
    }

    pub fn put(&mut self, [row, column]: [usize; 2], sign: char, colour: Option<usize>) {
        self.0[row][column] = (sign, colour);
    }

    /// Writes `text` at the end of a row, which is added if need be.
    pub fn append(&mut self, row: usize, text: &str, colour: Option<usize>) {
        let width = self.0.iter().map(Vec::len).min().unwrap_or(0);
        self.0.resize(self.0.len().max(row + 1), vec![(' ', None); width]);
        self.0[row].extend(text.chars().map(|sign| (sign, colour)));
    }

    fn render(&self, paint: impl Fn(String, Option<usize>) -> String) -> String {
        let line = |row: &Vec<(char, Option<usize>)>| {
            let row = &row[..row.iter().rposition(|cell| cell.0 != ' ').map_or(0, |last| last + 1)];
            let runs = row.chunk_by(|a, b| a.1 == b.1);
            runs.map(|run| paint(run.iter().map(|cell| cell.0).collect(), run[0].1))
                .collect::<String>()
        };
        self.0.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    pub fn text(&self, is_coloured: bool) -> String {
        self.render(|text, colour| match colour.filter(|_| is_coloured) {
            Some(colour) => text.bold().with(Color::AnsiValue(COLOURS[colour].0)).to_string(),
            None => text,
        })
    }

    pub fn for_standard_error(&self) -> String {
        self.text(output::shows_colour(io::stderr().is_terminal()))
    }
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
        let paint = |text: String, colour: Option<usize>| match colour {
            Some(colour) => {
                format!("<b style=\"color: {}\">{}</b>", COLOURS[colour].1, escaped(&text))
            }
            None => escaped(&text),
        };
        let mut page = format!(
            "<!doctype html>\n<meta charset=\"utf-8\">\n<body style=\"font-family: sans-serif\">\n<h2>{}</h2>\n",
            escaped(&self.title)
        );
        for block in &self.blocks {
            let (tag, content) = match block {
                Block::Heading(text) => ("h3", escaped(text)),
                Block::Paragraph(text) => ("p", escaped(text)),
                Block::Table(lines) => ("pre", escaped(lines)),
                Block::Figure(figure) => ("pre", figure.render(paint)),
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

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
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
