//! The interface's text, in the site's language.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::SiteError;
use crate::support::{files, html, phrases};

pub const ENGLISH: &str = include_str!("text/en.toml");
const NORWEGIAN: &str = include_str!("text/no.toml");
const MAX_TEXT_BYTES: u64 = 64 << 10;

/// Each text, by its name.
#[derive(Serialize, Deserialize)]
pub struct Translation(pub(super) BTreeMap<String, String>);

impl Translation {
    /// `name` is `en`, `no` or a file. What a file leaves out stays English, with a warning.
    pub fn named(name: &str) -> Result<Self, SiteError> {
        let fault = |reason: String| SiteError::Translation { name: name.into(), reason };
        let parse = |text: &str| {
            let text = files::without_title(text);
            toml::from_str::<BTreeMap<String, String>>(&text)
                .map_err(|error| fault(error.to_string()))
        };
        let own = match name.to_lowercase().as_str() {
            "en" | "english" => ENGLISH.into(),
            "no" | "nb" | "norsk" | "norwegian" => NORWEGIAN.into(),
            _ if Path::new(name).exists() => files::read_text(Path::new(name), MAX_TEXT_BYTES)?,
            _ => return Err(fault("there is no such language or file".into())),
        };
        let mut text = parse(ENGLISH)?;
        let mut missing: Vec<_> = text.keys().cloned().collect();
        for (key, value) in parse(&own)? {
            missing.retain(|name| !name.eq_ignore_ascii_case(&key));
            *text
                .get_mut(&key.to_lowercase())
                .ok_or_else(|| fault(format!("the page has no text `{key}`")))? = value;
        }
        if !missing.is_empty() {
            let (count, names) =
                (phrases::count(missing.len(), "text", "texts"), missing.join(", "));
            tracing::warn!("{name} lacks {count}, for which the site has English: {names}");
        }
        Ok(Self(text))
    }

    /// Puts each text, as HTML, where `page` has its name in double braces.
    pub(super) fn fill(&self, page: &str) -> String {
        let mut pieces = page.split("{{");
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.filter_map(|piece| piece.split_once("}}")).fold(start, |page, (name, rest)| {
            page + &html::escaped(self.0.get(name).map_or("", String::as_str)) + rest
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn norwegian_has_every_text_with_the_same_blanks() {
        let blanks = |text: &str| {
            let table: BTreeMap<String, String> = toml::from_str(text).unwrap();
            table
                .into_iter()
                .map(|(key, text)| (key, text.matches('{').count()))
                .collect::<Vec<_>>()
        };
        assert_eq!(blanks(NORWEGIAN), blanks(ENGLISH));
    }
}
