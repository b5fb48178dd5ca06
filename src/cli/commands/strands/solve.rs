use std::path::{Path, PathBuf};

use clap::Args;
use miette::miette;
use serde::Serialize;

use super::ranking::{RankingOptions, WEAKER};
use super::{GridOptions, Word, figure, percent, rounded};
use crate::cli::document::Document;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::options::{Delivery, DeliveryOptions, paths};
use crate::cli::output::note;
use crate::games::strands::{self, Findings, Knowledge, Puzzle, Solution, Solver, Strand};
use crate::support::files;

const MOST_WRITTEN: usize = 20;

/// Solve in one shot, from the grid, the clue and the number of strands alone
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle strands solve today
  plotle strands solve today --hint                    give one word away
  plotle strands solve 2025-01-31 -o found             keep the alternatives too
  plotle strands solve pets-cats-dogs --count 3        a grid of your own")]
pub struct Solve {
    #[command(flatten)]
    grid: GridOptions,

    /// Give away only one word, the surest
    #[arg(long)]
    hint: bool,

    /// Give away only this many, with the spangram last
    #[arg(long, value_name = "N")]
    hints: Option<usize>,

    /// Write the best solutions to this folder, in their order
    #[arg(long, short, value_name = "DIR", value_parser = paths::folder)]
    output_dir: Option<PathBuf>,

    #[command(flatten)]
    ranking: RankingOptions,

    #[command(flatten)]
    delivery: DeliveryOptions,
}

#[derive(Serialize)]
struct Answer {
    words: Vec<Word>,
    chance: f64,
    /// The cells of no strand.
    left: Vec<[usize; 2]>,
    by_meaning: bool,
    timed_out: bool,
}

/// One solution among the findings, or the part of it that is given away.
struct View<'a> {
    title: String,
    puzzle: &'a Puzzle,
    findings: &'a Findings,
    solution: &'a Solution,
    strands: Vec<&'a Strand>,
}

impl Solve {
    pub fn run(self) -> Outcome {
        self.delivery.run(strands::KIND, |delivery| self.solve(delivery))
    }

    fn solve(&self, delivery: &Delivery) -> Outcome {
        let (puzzle, edition) = self.grid.load()?;
        let vocabulary = self.ranking.vocabulary.choose(None)?;
        let mut meanings = self.ranking.meanings()?;
        let knowledge = Knowledge::default();
        let findings = Solver::new(&puzzle, &vocabulary, self.ranking.timeout)
            .solve(&knowledge, meanings.as_deref_mut());

        if meanings.is_some() && !findings.went_by_meaning {
            note!("{WEAKER}");
        }

        let view_of = |solution| View::new(edition.title(), &puzzle, &findings, solution);
        let mut best = view_of(&findings.solutions[0]);
        let is_whole = best.answer().left.is_empty();
        if let Some(count) = self.hints.or(self.hint.then_some(1)) {
            best.strands = findings.surest(&knowledge).into_iter().map(|it| it.0).collect();
            best.strands.sort_by_key(|strand| strand.is_spangram);
            best.strands.truncate(count);
        }
        delivery.deliver(&best.answer(), || best.document())?;
        if let Some(folder) = &self.output_dir {
            write_all(
                folder,
                &findings.solutions.iter().take(MOST_WRITTEN).map(view_of).collect::<Vec<_>>(),
            )?;
        }
        let help =
            "check the grid and the number of strands; `plotle strands play` goes on by trying";
        if is_whole {
            Ok(())
        } else {
            Err(Failure::failed(miette!(help = help, "no whole solution was found")))
        }
    }
}

impl<'a> View<'a> {
    fn new(
        title: String,
        puzzle: &'a Puzzle,
        findings: &'a Findings,
        solution: &'a Solution,
    ) -> Self {
        Self { title, puzzle, findings, solution, strands: solution.strands.iter().collect() }
    }

    fn answer(&self) -> Answer {
        let Self { puzzle: Puzzle { board, .. }, findings, .. } = self;
        let left = self.strands.iter().fold(board.all(), |left, strand| left - strand.cells());
        Answer {
            words: self
                .strands
                .iter()
                .map(|it| Word::new(board, it, Some(findings.chance_of(it))))
                .collect(),
            chance: rounded(self.solution.chance),
            left: left.iter().map(|cell| board.place(cell)).collect(),
            by_meaning: findings.went_by_meaning,
            timed_out: findings.ran_out_of_time,
        }
    }

    fn document(&self) -> Document {
        let clue = &self.puzzle.clue;
        let mut document = Document::new(if clue.is_empty() {
            self.title.clone()
        } else {
            format!("{}: {clue}", self.title)
        });
        let with_chance = |&strand: &&'a Strand| (strand, percent(self.findings.chance_of(strand)));
        document.figure(figure::draw(
            &self.puzzle.board,
            &self.strands.iter().map(with_chance).collect::<Vec<_>>(),
        ));
        if self.strands.len() < self.solution.strands.len() {
            document.paragraph(format!("For one more, give --hints {}.", self.strands.len() + 1));
        } else if self.answer().left.is_empty() {
            document.paragraph(format!(
                "plotle is {} sure of the whole.",
                percent(self.solution.chance)
            ));
        }
        if self.findings.ran_out_of_time {
            document.paragraph("The search ran out of time, so there may be a better one. --timeout gives it more.");
        }
        document
    }
}

/// A file of text for each, and one of JSON lines for all.
fn write_all(folder: &Path, views: &[View<'_>]) -> Outcome {
    let text_file = |rank: usize| folder.join(format!("solution-{rank:02}.txt"));
    let json = |view: &View<'_>| {
        serde_json::to_string(&view.answer()).expect("it has only strings for keys") + "\n"
    };
    let texts =
        (1..).zip(views).map(|(rank, view)| (text_file(rank), view.document().text(false) + "\n"));
    for (path, text) in
        texts.chain([(folder.join("solutions.jsonl"), views.iter().map(json).collect())])
    {
        files::make_folder_for(&path)
            .and_then(|()| files::replace(&path, text.as_bytes()))
            .map_err(Failure::failed)?;
    }
    // Those of an earlier puzzle would pass for this one's.
    (views.len() + 1..=MOST_WRITTEN).for_each(|rank| drop(std::fs::remove_file(text_file(rank))));
    note!("Wrote the best {} to {}.", views.len(), folder.display());
    Ok(())
}
