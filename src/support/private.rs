//! Small files of versioned JSON that hold secrets. No message quotes from one.

use std::path::{Path, PathBuf};

use miette::Diagnostic;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::files::{self, FileError};

const MAX_BYTES: u64 = 1 << 20;

#[derive(Debug, Error, Diagnostic)]
pub enum PrivateError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    File(#[from] FileError),

    #[error("{} is damaged", .0.display())]
    #[diagnostic(help("restore it from a backup, or delete it to begin afresh"))]
    Damaged(PathBuf),

    #[error("{} is from a later plotle", .0.display())]
    #[diagnostic(help("update plotle, or delete the file"))]
    Later(PathBuf),
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// Gives none if there is no such file.
pub fn load<T: DeserializeOwned>(path: &Path, version: u32) -> Result<Option<T>, PrivateError> {
    if !path.exists() {
        return Ok(None);
    }
    let damaged = |_| PrivateError::Damaged(path.into());
    let file: Versioned<serde_json::Value> =
        serde_json::from_str(&files::read_text(path, MAX_BYTES)?).map_err(damaged)?;
    if file.version > version {
        return Err(PrivateError::Later(path.into()));
    }
    serde_json::from_value(file.content).map(Some).map_err(damaged)
}

pub fn save(path: &Path, version: u32, content: &impl Serialize) -> Result<(), PrivateError> {
    let text = serde_json::to_string_pretty(&Versioned { version, content })
        .expect("the content is a struct, with only strings for keys");
    files::make_folder_for(path)?;
    Ok(files::replace_privately(path, (text + "\n").as_bytes())?)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn a_file_that_is_damaged_or_later_is_refused_without_a_word_of_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        for (text, fault) in [(r#"{"version": "hush"}"#, "damaged"), (r#"{"version": 2}"#, "later")]
        {
            std::fs::write(&path, text).unwrap();
            let message = load::<Value>(&path, 1).unwrap_err().to_string();
            assert!(message.contains(fault) && !message.contains("hush"), "{message}");
        }
    }

    #[test]
    #[cfg(unix)]
    fn only_its_owner_can_read_it_even_if_others_could_read_the_old_one() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        std::fs::write(&path, "").unwrap();
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o644)).unwrap();
        save(&path, 1, &json!({"secret": "hush"})).unwrap();
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        assert_eq!(load(&path, 1).unwrap(), Some(json!({"secret": "hush"})));
    }
}
