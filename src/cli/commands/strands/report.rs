//! What a benchmark found, summed up and as Markdown.

use std::collections::BTreeMap;

use serde::Serialize;

use super::percent;
use crate::games::strands::{Findings, Strand};
use crate::words::{Vocabulary, english, informal};

/// Why the first solution was not the official one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    UnknownWord,
    SpangramMisread,
    RankedLower,
    TimedOut,
    NotFound,
}

impl Cause {
    pub fn of(findings: &Findings, official: &[Strand], vocabulary: &Vocabulary) -> Option<Self> {
        let (best, words) = (&findings.solutions[0], official.iter().filter(|it| !it.is_spangram));
        let is_known = |strand: &Strand| match vocabulary {
            Vocabulary::English => {
                english::find(&strand.text).is_some() || informal::has(&strand.text)
            }
            Vocabulary::Listed(dictionary) => dictionary.words().any(|word| word == strand.text),
        };
        Some(match () {
            () if best.is(official) => return None,
            () if !words.clone().all(is_known) => Self::UnknownWord,
            () if words.clone().all(|word| best.strands.iter().any(|it| it.matches(word))) => {
                Self::SpangramMisread
            }
            () if findings.solutions.iter().any(|it| it.is(official)) => Self::RankedLower,
            () if findings.ran_out_of_time => Self::TimedOut,
            () => Self::NotFound,
        })
    }

    fn describe(self) -> &'static str {
        match self {
            Self::UnknownWord => "a theme word is in no dictionary",
            Self::SpangramMisread => "only the spangram's letters are out of order",
            Self::RankedLower => "the solution was found, and ranked lower",
            Self::TimedOut => "the time ran out",
            Self::NotFound => "the solution was not found",
        }
    }
}

pub struct Trial {
    pub name: String,
    pub clue: String,
    pub failure: Option<Cause>,
    pub chance: f32,
    pub seconds: f64,
    pub went_by_meaning: bool,
    /// With feedback: whether it was finished, and the wrong tries.
    pub play: Option<(bool, usize)>,
}

#[derive(Serialize)]
pub struct Summary {
    puzzles: usize,
    solved: usize,
    failures: BTreeMap<Cause, usize>,
    median_seconds: f64,
    worst_seconds: f64,
    #[serde(flatten)]
    feedback: Option<Feedback>,
}

#[derive(Serialize)]
struct Feedback {
    finished: usize,
    median_wrong_tries: usize,
    mean_wrong_tries: f64,
}

impl Summary {
    /// There must be at least one trial.
    pub fn of(trials: &[Trial]) -> Self {
        let mut failures = BTreeMap::new();
        trials
            .iter()
            .filter_map(|trial| trial.failure)
            .for_each(|cause| *failures.entry(cause).or_default() += 1);
        let mut times: Vec<_> =
            trials.iter().map(|trial| (trial.seconds * 1000.0).round() / 1000.0).collect();
        times.sort_by(f64::total_cmp);
        let mut plays: Vec<_> = trials.iter().filter_map(|trial| trial.play).collect();
        plays.sort_by_key(|play| play.1);
        let feedback = plays.get(plays.len() / 2).map(|median| Feedback {
            finished: plays.iter().filter(|play| play.0).count(),
            median_wrong_tries: median.1,
            mean_wrong_tries: plays.iter().map(|play| play.1).sum::<usize>() as f64
                / plays.len() as f64,
        });
        Self {
            puzzles: trials.len(),
            solved: trials.iter().filter(|trial| trial.failure.is_none()).count(),
            failures,
            median_seconds: times[times.len() / 2],
            worst_seconds: times[times.len() - 1],
            feedback,
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let share = |count: usize| {
            format!(
                "{count} of {} ({:.1} %)",
                self.puzzles,
                100.0 * count as f64 / self.puzzles as f64
            )
        };
        let mut lines = vec![format!("- Solved in one shot: {}", share(self.solved))];
        lines.extend(
            self.failures
                .iter()
                .map(|(cause, count)| format!("  - {count} failed: {}", cause.describe())),
        );
        lines.push(format!(
            "- Time: {:.2} s at the median, and {:.2} s at most",
            self.median_seconds, self.worst_seconds
        ));
        if let Some(Feedback { finished, median_wrong_tries: median, mean_wrong_tries: mean }) =
            self.feedback
        {
            lines.push(format!("- Finished with feedback: {}", share(finished)));
            lines.push(format!("- Wrong tries: {median} at the median, and {mean:.2} on average"));
        }
        lines
    }
}

pub fn markdown(trials: &[Trial]) -> String {
    let row = |Trial { name, clue, failure, chance, seconds, play, .. }: &Trial| {
        let result =
            failure.map_or("solved".into(), |cause| format!("failed: {}", cause.describe()));
        let play = play.map(|(is_finished, tries)| {
            format!(" {tries}{} |", if is_finished { "" } else { ", unfinished" })
        });
        format!(
            "| {} | {} | {result} | {} | {seconds:.2} |{}\n",
            literal(name),
            literal(clue),
            percent(*chance),
            play.unwrap_or_default()
        )
    };
    let [heading, rule] =
        if trials[0].play.is_some() { [" wrong tries |", " ---: |"] } else { [""; 2] };
    format!(
        "# Strands benchmark\n\nplotle {}, {} the model.\n\n## Summary\n\n{}\n\n## Puzzles\n\n\
        | puzzle | clue | result | sure | seconds |{heading}\n| --- | --- | --- | ---: | ---: |{rule}\n{}",
        env!("CARGO_PKG_VERSION"),
        if trials.iter().all(|trial| trial.went_by_meaning) { "with" } else { "without" },
        Summary::of(trials).lines().join("\n"),
        trials.iter().map(row).collect::<String>()
    )
}

/// Keeps a clue from breaking its table, or becoming markup.
fn literal(text: &str) -> String {
    let escape = |sign: char| match sign {
        '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '<' | '>' | '&' | '~' | '$' => {
            format!("\\{sign}")
        }
        _ if sign.is_control() => " ".into(),
        _ => sign.into(),
    };
    text.chars().map(escape).collect()
}
