use std::collections::{BTreeMap, BTreeSet};

use clap::Args;
use serde::Serialize;

use super::{HiveOptions, honeycomb};
use crate::cli::document::Document;
use crate::cli::failure::Outcome;
use crate::cli::options::{Delivery, DeliveryOptions};
use crate::cli::puzzle;
use crate::games::bee::{self, Answers, Rank};
use crate::services::nyt::{BeePuzzle, Edition};
use crate::support::phrases;
use crate::words::{Vocabulary, offensive};

/// List the words, the pangrams, the points for each rank, and the hint grid
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle bee solve today           the game's own answers
  plotle bee solve lemonik         from the letters alone, with L in the centre
  plotle bee solve today --hint    spoil no word")]
pub struct Solve {
    #[command(flatten)]
    options: HiveOptions,

    /// Show only the counts, the ranks and the hint grid
    #[arg(long, alias = "hints")]
    hint: bool,

    #[command(flatten)]
    delivery: DeliveryOptions,
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    lists: Option<Lists<'a>>,
    points: usize,
    letters: String,
    ranks: [Threshold; Rank::ALL.len()],
    /// How many words there are of each first letter and length.
    grid: BTreeMap<char, BTreeMap<usize, usize>>,
    general_list: bool,
}

#[derive(Serialize)]
struct Lists<'a> {
    words: &'a [&'a str],
    pangrams: Vec<&'a str>,
    doubtful: &'a [&'a str],
}

#[derive(Serialize)]
struct Threshold {
    name: &'static str,
    points: usize,
}

impl Solve {
    pub fn run(self) -> Outcome {
        self.delivery.run(bee::KIND, |delivery| self.solve(delivery))
    }

    fn solve(&self, delivery: &Delivery) -> Outcome {
        let edition: Edition<BeePuzzle> = puzzle::load(&self.options.argument())?;
        let vocabulary = self.options.vocabulary.choose(edition.puzzle.answers.as_ref())?;
        let answers = Answers::find(edition.puzzle.hive, &vocabulary);
        let (points, mut grid) = (answers.points(), BTreeMap::<_, BTreeMap<_, _>>::new());
        for word in &answers.words {
            let first = word.chars().next().unwrap_or_default();
            *grid.entry(first).or_default().entry(word.chars().count()).or_default() += 1;
        }
        let lists = Lists {
            words: &answers.words,
            pangrams: answers.pangrams(),
            doubtful: &answers.doubtful,
        };
        let answer = Answer {
            lists: (!self.hint).then_some(lists),
            points,
            letters: answers.hive.to_string(),
            ranks: Rank::ALL
                .map(|rank| Threshold { name: rank.name, points: rank.threshold(points) }),
            grid,
            general_list: matches!(vocabulary, Vocabulary::English),
        };
        let is_barren = answers.words.is_empty() && answers.doubtful.is_empty();
        if !is_barren || delivery.is_json() {
            delivery.deliver(&answer, || describe(edition.title(), &answers, &answer))?;
        }
        if is_barren { Err(super::no_words()) } else { Ok(()) }
    }
}

fn describe(title: String, answers: &Answers<'_>, answer: &Answer<'_>) -> Document {
    let mut document = Document::new(title);
    document.figure(honeycomb(answers.hive)).paragraph(format!(
        "{}, {} and {}.{}",
        phrases::count(answers.words.len(), "word", "words"),
        phrases::count(answers.pangrams().len(), "pangram", "pangrams"),
        phrases::count(answer.points, "point", "points"),
        if answer.general_list {
            " They are the likely words of a general list, so the game's own differ a little."
        } else {
            ""
        }
    ));
    if let Some(Lists { words, pangrams, doubtful }) = &answer.lists {
        for (heading, words) in [
            ("Pangrams:", &pangrams[..]),
            ("Words:", words),
            ("Doubtful, the likeliest first:", doubtful),
        ] {
            if !words.is_empty() {
                let shown: Vec<_> = words.iter().map(|word| offensive::masked(word)).collect();
                document.heading(heading).paragraph(shown.join(" "));
            }
        }
    }
    let ranks =
        answer.ranks.iter().map(|Threshold { name, points }| format!("  {name:<11}{points:>4}"));
    document.heading("Ranks:").table(ranks);
    document.heading("Words by first letter and length:").table(hint_grid(&answer.grid));

    let mut starts = BTreeMap::<String, usize>::new();
    answers
        .words
        .iter()
        .for_each(|word| *starts.entry(word.chars().take(2).collect()).or_default() += 1);
    let starts: Vec<_> =
        starts.iter().map(|(start, count)| format!("{}-{count}", start.to_uppercase())).collect();
    document.heading("By their first two letters:").paragraph(starts.join(" "));
    document
}

fn hint_grid(grid: &BTreeMap<char, BTreeMap<usize, usize>>) -> Vec<String> {
    let lengths: BTreeSet<_> = grid.values().flat_map(BTreeMap::keys).copied().collect();
    let line = |label: String, counts: Vec<usize>| {
        let cell = |&count: &usize| if count == 0 { "   -".into() } else { format!("{count:>4}") };
        format!(
            "  {label:<3}{}{:>5}",
            counts.iter().map(cell).collect::<String>(),
            counts.iter().sum::<usize>()
        )
    };
    let count = |row: &BTreeMap<usize, usize>, length| row.get(length).copied().unwrap_or(0);
    let head = format!(
        "     {}  all",
        lengths.iter().map(|length| format!("{length:>4}")).collect::<String>()
    );
    let rows = grid.iter().map(|(letter, row)| {
        line(letter.to_uppercase().collect(), lengths.iter().map(|it| count(row, it)).collect())
    });
    let sums = lengths.iter().map(|length| grid.values().map(|row| count(row, length)).sum());
    [head].into_iter().chain(rows).chain([line("all".into(), sums.collect())]).collect()
}
