use std::collections::HashSet;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use jiff::ToSpan;
use jiff::civil::Date;
use miette::miette;
use serde::Serialize;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::output::note;
use crate::games::bee::{self, Answers, Filters, NoPuzzles, Schedule};
use crate::session::records;
use crate::support::phrases;
use crate::words::Dictionary;

/// With the built-in list, whose plurals would otherwise fill every puzzle that has an S.
const ENGLISH_PLURALS: usize = 3;

type Extras<'a> = dyn Fn() -> Vec<&'static str> + 'a;

/// The same list and filters give everyone the same puzzle on each date.
#[derive(Debug, Args)]
#[command(next_help_heading = "Puzzles")]
pub struct ScheduleOptions {
    /// A list of your own, in any language, one word a line [default: common English]
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,

    /// Take no notice of that list's accents, but for those of Ñ and Й
    #[arg(long, requires = "words")]
    fold_accents: bool,

    /// Words that are never to be accepted, one a line. Adding one moves no other day
    #[arg(long, value_name = "FILE")]
    block: Option<PathBuf>,

    /// The fewest answers in a puzzle
    #[arg(long, value_name = "N", default_value_t = 20)]
    min_words: usize,

    /// The most answers in a puzzle
    #[arg(long, value_name = "N", default_value_t = 80)]
    max_words: usize,

    /// The most answers that are another with an S added [default: 3, or any with --words]
    #[arg(long, value_name = "N")]
    max_plurals: Option<usize>,
}

impl ScheduleOptions {
    /// Makes the schedule, says how large it is, and hands it to `work`, with a way to list the
    /// words that are accepted beside its answers.
    pub fn with_schedule(
        &self,
        work: impl FnOnce(&Schedule<'_>, &Extras<'_>) -> Outcome,
    ) -> Outcome {
        let Self { min_words, max_words, .. } = *self;
        if min_words > max_words {
            let help = "lower the first, or raise the second";
            return Err(Failure::wrong_call(miette!(
                help = help,
                "--min-words {min_words} is above --max-words {max_words}"
            )));
        }
        let own =
            self.words.as_deref().map(|it| Dictionary::read(it, self.fold_accents)).transpose()?;
        let blocked = self.block.as_deref().map(|it| Dictionary::read_whole(it, self.fold_accents));
        let blocked = blocked.transpose()?.unwrap_or_default();
        let blocked: HashSet<_> = blocked.words().collect();
        let max_plurals = self.max_plurals.or(own.is_none().then_some(ENGLISH_PLURALS));
        let words: Box<dyn Iterator<Item = (&str, bool)>> = match &own {
            Some(own) => Box::new(own.words().map(|word| (word, true))),
            None => Box::new(bee::english_for_puzzles()),
        };
        let filters = Filters { min_words, max_words, max_plurals };
        let mut schedule = Schedule::new(words, filters).map_err(explain)?;
        if self.block.is_some() {
            schedule.block(|word| blocked.contains(word)).map_err(explain)?;
        } else if own.is_some() {
            note!("Every word of your list can be an answer. --block keeps rude ones out.");
        }
        let sets = phrases::count(schedule.sets().len(), "set of letters", "sets of letters");
        note!(
            "This list has {sets}, and {}.",
            phrases::count(schedule.all().count(), "puzzle", "puzzles")
        );
        work(&schedule, &|| match own {
            // All of the user's words are answers.
            Some(_) => Vec::new(),
            None => bee::english_extras().into_iter().filter(|it| !blocked.contains(it)).collect(),
        })
    }
}

fn explain(error: NoPuzzles) -> Failure {
    let help = if error == NoPuzzles::Pangram {
        "give a longer list"
    } else {
        "loosen that filter, or give a longer list"
    };
    Failure::failed(miette!(help = help, "{error}"))
}

/// Make the daily puzzles of a word list
///
/// Every puzzle has a pangram, and no set of letters comes again until all have been used.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle bee generate                                     today's
  plotle bee generate --from 2030-01-01 --days 365 --json
  plotle bee generate --words /usr/share/dict/bokmaal     in Norwegian")]
pub struct Generate {
    /// The first day [default: today]
    #[arg(long, value_name = "YYYY-MM-DD")]
    from: Option<Date>,

    /// How many days
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    days: u32,

    /// Print one line of JSON a day
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    schedule: ScheduleOptions,
}

#[derive(Serialize)]
struct Day<'a> {
    date: Date,
    letters: String,
    words: &'a [&'a str],
    pangrams: Vec<&'a str>,
    points: usize,
}

impl Generate {
    pub fn run(self) -> Outcome {
        let from = self.from.unwrap_or_else(records::today);
        if from.checked_add(i64::from(self.days - 1).days()).is_err() {
            return Err(Failure::wrong_call(miette!(
                help = "ask for fewer days",
                "the calendar ends in the year 9999"
            )));
        }
        self.schedule.with_schedule(|schedule, _| {
            let mut output = BufWriter::new(io::stdout().lock());
            let mut days = from.series(1.day()).take(self.days as usize);
            days.try_for_each(|date| {
                self.print(&mut output, date, &schedule.answers(schedule.on(date)))
            })
            .and_then(|()| output.flush())
            .map_err(|error| Failure::of_output(error.kind()))
        })
    }

    fn print(&self, output: &mut impl Write, date: Date, answers: &Answers<'_>) -> io::Result<()> {
        let (pangrams, points) = (answers.pangrams(), answers.points());
        let day = Day {
            date,
            letters: answers.hive.to_string(),
            words: &answers.words,
            pangrams,
            points,
        };
        if self.json {
            serde_json::to_writer(&mut *output, &day)?;
            return writeln!(output);
        }
        let letters =
            day.letters.replacen(answers.hive.centre(), &format!("({})", answers.hive.centre()), 1);
        let (count, pangrams) =
            (phrases::count(day.words.len(), "word", "words"), day.pangrams.join(" "));
        let words = textwrap::indent(&textwrap::fill(&day.words.join(" "), 76), "  ");
        writeln!(
            output,
            "{date}  {}  {count}, {points} points, from {pangrams}\n{words}\n",
            letters.to_uppercase()
        )
    }
}
