use clap::Args;
use serde::Serialize;

use super::{BoxOptions, figure, no_solution};
use crate::cli::document::Document;
use crate::cli::failure::Outcome;
use crate::cli::options::{Delivery, DeliveryOptions};
use crate::cli::output::note;
use crate::cli::puzzle;
use crate::games::letterboxed::{self, MOST_SOLUTIONS, Solution};
use crate::services::nyt::{BoxPuzzle, Edition};
use crate::support::phrases;
use crate::words::{Vocabulary, capital, offensive};

const USUAL_PAR: usize = 5;
const FOR_EACH_LENGTH: usize = 10;
/// A person reads no more, and the JSON has them all.
const SHOWN: usize = 200;
const GENERAL_LIST: &str = "The words come from a general list, so the game may refuse one: then give it \
    with --without. With --rare, less usual words may give a shorter solution.";

/// Find every solution with the fewest words, common and short ones first
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle letterboxed solve today                       with the game's own dictionary
  plotle letterboxed solve tai-ero-nsl-cdu             from the sides alone
  plotle letterboxed solve today --hint                spoil nothing
  plotle letterboxed solve today --email me@example.org")]
pub struct Solve {
    #[command(flatten)]
    options: BoxOptions,

    /// Add good solutions with more words, up to the puzzle's par
    #[arg(long, conflicts_with_all = ["hint", "hints"])]
    up_to_par: bool,

    /// The par, if the puzzle does not give it [default: 5]
    #[arg(long, value_name = "N", requires = "up_to_par", value_parser = clap::value_parser!(u8).range(1..=12))]
    par: Option<u8>,

    /// Show only the first letter and the length of each word of the best solution
    #[arg(long)]
    hint: bool,

    /// The same, with this many letters of each
    #[arg(long, value_name = "N")]
    hints: Option<usize>,

    #[command(flatten)]
    delivery: DeliveryOptions,
}

#[derive(Serialize)]
struct Answer<'a> {
    solutions: &'a [Solution<'a>],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    longer: &'a [Solution<'a>],
    sides: String,
    par: Option<usize>,
    general_list: bool,
}

impl Solve {
    pub fn run(self) -> Outcome {
        self.delivery.run(letterboxed::KIND, |delivery| self.solve(delivery))
    }

    fn solve(&self, delivery: &Delivery) -> Outcome {
        let edition: Edition<BoxPuzzle> = puzzle::load(&self.options.argument())?;
        let BoxPuzzle { sides, par, ref dictionary } = edition.puzzle;
        let vocabulary = self.options.vocabulary.choose(dictionary.as_ref())?;
        let solver = self.options.solver(sides, &vocabulary);
        let solutions = solver.shortest();
        let fewest = solutions.first().map_or(usize::MAX, Vec::len);
        let most = if self.up_to_par {
            self.par.map(usize::from).or(par).unwrap_or(USUAL_PAR).min(12)
        } else {
            0
        };
        let lengths = fewest.saturating_add(1)..=most;
        let longer: Vec<_> =
            lengths.flat_map(|length| solver.good_of_length(length, FOR_EACH_LENGTH)).collect();
        let general_list = matches!(vocabulary, Vocabulary::English);
        let answer = Answer {
            solutions: &solutions,
            longer: &longer,
            sides: sides.to_string(),
            par,
            general_list,
        };

        match (solutions.first(), self.hints.or(self.hint.then_some(1))) {
            (None, _) if delivery.is_json() => {
                delivery.deliver(&answer, || describe(&edition, &answer)).and(Err(no_solution()))
            }
            (None, _) => Err(no_solution()),
            (Some(best), Some(letters)) => {
                let hint: Vec<_> = best.iter().map(|word| veiled(word, letters)).collect();
                delivery.deliver(&serde_json::json!({"hint": hint}), || {
                    describe_hint(&edition, &hint, solutions.len())
                })
            }
            (Some(_), None) => {
                if general_list && delivery.is_json() {
                    note!("{GENERAL_LIST}");
                }
                delivery.deliver(&answer, || describe(&edition, &answer))
            }
        }
    }
}

fn veiled(word: &str, shown: usize) -> String {
    word.chars()
        .enumerate()
        .map(|(place, letter)| if place < shown { letter } else { '_' })
        .collect()
}

fn describe_hint(edition: &Edition<BoxPuzzle>, hint: &[String], solutions: usize) -> Document {
    let line = |word: &String| word.chars().flat_map(|sign| [' ', capital(sign)]).collect();
    let mut document = Document::new(edition.title());
    document.figure(figure::draw(edition.puzzle.sides, &[]));
    document
        .heading(format!("The best of {}:", count(solutions, hint.len())))
        .table(hint.iter().map(line));
    document
}

fn count(solutions: usize, words: usize) -> String {
    format!(
        "{} of {}",
        phrases::count(solutions, "solution", "solutions"),
        phrases::count(words, "word", "words")
    )
}

fn describe(edition: &Edition<BoxPuzzle>, answer: &Answer<'_>) -> Document {
    let Answer { solutions, longer, par, .. } = *answer;
    let line = |solution: &Solution<'_>| {
        let shown: Vec<_> = solution.iter().map(|word| offensive::masked(word)).collect();
        format!("  {}", shown.join(" - ").to_uppercase())
    };
    let best = solutions.first().map_or(&[][..], Vec::as_slice);
    let mut document = Document::new(edition.title());
    document.figure(figure::draw(edition.puzzle.sides, best));
    let limit = if solutions.len() == MOST_SOLUTIONS { "At least " } else { "" };
    let par = par.map(|par| format!(" (par is {par})")).unwrap_or_default();
    document.heading(format!("{limit}{}{par}:", count(solutions.len(), best.len())));
    document.table(solutions.iter().take(SHOWN).map(line));
    if solutions.len() > SHOWN {
        document.paragraph(format!("Those are the best {SHOWN}, and --json gives them all."));
    }
    for same in longer.chunk_by(|a, b| a.len() == b.len()) {
        document.heading(format!("Some of {} words:", same[0].len())).table(same.iter().map(line));
    }
    if answer.general_list {
        document.paragraph(GENERAL_LIST);
    }
    document
}
