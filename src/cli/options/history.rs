//! What is known of the game's earlier answers.

use std::collections::HashSet;
use std::path::PathBuf;

use clap::Args;
use jiff::civil::Date;
use miette::miette;

use crate::cli::failure::{Failure, Outcome};
use crate::services::nyt;
use crate::session::history::History;
use crate::session::records::{self, Records};
use crate::support::phrases;
use crate::words::list::{self, Entry, Selection};
use crate::words::{Lexicon, Word, without_accents};

#[derive(Debug, Args)]
#[command(next_help_heading = "Game")]
pub struct HistoryOptions {
    /// The game's earlier answers, which become unlikely: one a line, or rows of date,word
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,

    /// Do not count the answers of your own games of earlier days among them
    #[arg(long)]
    no_own_history: bool,

    /// The day of this game. Answers from then on are not counted [default: today]
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = parse_day)]
    date: Option<Date>,
}

pub fn parse_day(text: &str) -> Result<Date, &'static str> {
    text.trim().parse().map_err(|_| "give a day of the calendar as YYYY-MM-DD, such as 2026-03-01")
}

impl HistoryOptions {
    /// The word that --answer stands for. If it is a day's, the game is taken to be of that day,
    /// unless --date says otherwise.
    pub fn find_answer(&mut self, source: &str) -> Outcome<Word> {
        if let Ok(word) = source.parse()
            && source != "today"
        {
            return Ok(word);
        }
        let edition = nyt::load(source)?;
        self.assume_date(edition.date);
        Ok(edition.puzzle)
    }

    /// Takes the game to be of that day, unless --date says otherwise.
    pub fn assume_date(&mut self, date: Option<Date>) {
        self.date = self.date.or(date);
    }

    /// The day of the game, if it is not taken to be today's.
    pub fn date(&self) -> Option<Date> {
        self.date
    }

    /// Weighs `lexicon` by the answers of earlier days.
    pub fn inform(&self, lexicon: Lexicon, with_own: bool) -> Outcome<Lexicon> {
        let mut entries = self.named_answers(&lexicon)?;
        if with_own && !self.no_own_history {
            let mut own = own_answers();
            // The history that was named knows its own days better.
            let days: HashSet<_> = entries.iter().map(|old| old.date).collect();
            let undated = entries.iter().filter(|old| old.date.is_none());
            let undated: HashSet<_> = undated.map(|old| old.word).collect();
            own.retain(|new| !days.contains(&new.date) && !undated.contains(&new.word));
            entries.extend(own);
        }
        Ok(lexicon.after_dated(&entries, self.date.unwrap_or_else(records::today)))
    }

    /// The answers of --history, spelt as `lexicon` has them.
    fn named_answers(&self, lexicon: &Lexicon) -> Outcome<Vec<Entry>> {
        let read = |path| list::read(path, Selection::default());
        let mut entries = self.history.as_deref().map(read).transpose()?.unwrap_or_default();
        for entry in entries.iter_mut().filter(|entry| !lexicon.accepts(entry.word)) {
            let plain = without_accents(&entry.word.to_string()).parse().ok();
            entry.word = plain.filter(|&plain| lexicon.accepts(plain)).unwrap_or(entry.word);
        }
        if self.date.is_some() && !entries.is_empty() && entries.iter().all(|it| it.date.is_none())
        {
            tracing::warn!(
                "the history has no dates such as 2024-01-31, so all of it counts, whatever the day"
            );
        }
        let strangers: Vec<_> =
            entries.iter().map(|entry| entry.word).filter(|&word| !lexicon.accepts(word)).collect();
        if !strangers.is_empty() {
            tracing::warn!(
                "the game does not accept these words of the history, so they are left out: {}",
                phrases::some_of(&strangers, 5)
            );
        }
        Ok(entries)
    }
}

/// The user's recorded games.
pub fn records() -> Outcome<Records> {
    let none = miette!(help = "set HOME", "there is no home folder to keep records in");
    Records::of_user().ok_or(Failure::failed(none))
}

/// The solver can do without them, so a fault here stops no game.
fn own_answers() -> Vec<Entry> {
    match Records::of_user().map(|records| History::of(&records).answers()) {
        Some(Ok(answers)) => return answers,
        Some(Err(error)) => tracing::warn!("{error}; your own earlier answers are not counted"),
        None => {}
    }
    Vec::new()
}
