//! A Spelling Bee as a static web site. It holds the whole schedule and its words, and the page
//! works each day's puzzle out for itself, so it never runs out of days.

mod translation;

use std::fs;
use std::path::{Path, PathBuf};

use miette::Diagnostic;
use serde_json::{Value, json};
use thiserror::Error;
use translation::ENGLISH;
pub use translation::Translation;

use crate::games::bee::{EPOCH, Rank, Schedule};
use crate::support::files::{self, FileError};
use crate::words::polite::is_polite;

const PAGE_FILE: &str = "index.html";
const PAGE: &str = include_str!("page/index.html");
const FILES: [(&str, &str); 4] = [
    ("bee.css", include_str!("page/bee.css")),
    ("bee.js", include_str!("page/bee.js")),
    ("favicon.svg", include_str!("page/favicon.svg")),
    // GitHub Pages then serves the files as they are.
    (".nojekyll", ""),
];
const DATA_FILE: &str = "puzzles.js";
const DATA_START: &str = "const PUZZLES = ";
const TEXT_FILE: &str = "text.example.toml";

#[derive(Debug, Error, Diagnostic)]
pub enum SiteError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    File(#[from] FileError),

    #[error("{name} is no translation: {reason}")]
    #[diagnostic(help(
        "give en, no, or an edited copy of the {TEXT_FILE} that is written with each site"
    ))]
    Translation { name: String, reason: String },

    #[error("{} is not plotle's, so it was not replaced", .0.display())]
    #[diagnostic(help("name an empty folder, or a new one"))]
    Occupied(PathBuf),
}

/// `extras` are accepted on any day whose letters spell them, and score nothing.
pub fn write(
    folder: &Path,
    schedule: &Schedule<'_>,
    extras: &[&str],
    text: &Translation,
) -> Result<(), SiteError> {
    let data_file = folder.join(DATA_FILE);
    let old_data = fs::read_to_string(&data_file).unwrap_or_default();
    let is_ours = old_data.starts_with(DATA_START);
    let is_in_the_way = |path: &PathBuf| !is_ours && path.metadata().is_ok_and(|it| it.len() > 0);
    let names = FILES.iter().map(|file| file.0).chain([PAGE_FILE, DATA_FILE]);
    if let Some(path) = names.map(|name| folder.join(name)).find(is_in_the_way) {
        return Err(SiteError::Occupied(path));
    }
    let sets = schedule.sets().iter().map(|set| [&set.letters[..], &set.centres].concat());
    let rank =
        |rank: Rank| json!([text.0[&rank.name.to_lowercase().replace(' ', "_")], rank.percent]);
    // Only the built-in English has extras, and only of that is it known what is rude.
    let is_unlisted = |word: &&str| !extras.is_empty() && !is_polite(word);
    let unlisted = Vec::from_iter(schedule.words().iter().map(|it| &**it).filter(is_unlisted));
    let data = json!({
        "text": text,
        "ranks": Rank::ALL.map(rank),
        "epoch": EPOCH,
        "sets": sets.map(String::from_iter).collect::<Vec<_>>().join(" "),
        "words": schedule.words().join(" "),
        "extras": extras.join(" "),
        "unlisted": unlisted.join(" "),
    });
    files::make_folder_for(&data_file)?;
    files::replace(&data_file, format!("{DATA_START}{data};\n").as_bytes())?;
    let (page, page_file) = (text.fill(PAGE), folder.join(PAGE_FILE));
    // A page that differs only by its translation holds nothing of the owner's.
    if text_in(&old_data)
        .is_some_and(|old| fs::read_to_string(&page_file).is_ok_and(|it| it == old.fill(PAGE)))
    {
        files::replace(&page_file, page.as_bytes())?;
    }
    for (name, content) in FILES.into_iter().chain([(PAGE_FILE, &*page), (TEXT_FILE, ENGLISH)]) {
        let path = folder.join(name);
        if fs::read(&path).ok().as_deref() != Some(content.as_bytes())
            && let Some(copy) = files::replace_with_backup(&path, content.as_bytes())?
        {
            tracing::warn!(
                "{name} was edited or came from another release, and is kept as {}",
                copy.display()
            );
        }
    }
    Ok(())
}

fn text_in(data_file: &str) -> Option<Translation> {
    let json = data_file.strip_prefix(DATA_START)?.trim_end().strip_suffix(';')?;
    serde_json::from_value(serde_json::from_str::<Value>(json).ok()?.get_mut("text")?.take()).ok()
}
