//! Reading text as people really save it, and replacing files atomically.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use etcetera::BaseStrategy;
use miette::Diagnostic;
use thiserror::Error;

/// A file that could not be read or written.
#[derive(Debug, Error, Diagnostic)]
#[non_exhaustive]
pub enum FileError {
    #[error("cannot read {}: {cause}", path.display())]
    #[diagnostic(help("check the path, and that it names a file that you may read"))]
    Read { path: PathBuf, cause: io::Error },

    #[error("{} is over the limit of {}", path.display(), size(*limit))]
    #[diagnostic(help("check that this is the file that you meant"))]
    TooLarge { path: PathBuf, limit: u64 },

    #[error("{} is not a text file", path.display())]
    #[diagnostic(help("save it again as plain text"))]
    NotText { path: PathBuf },

    #[error("cannot write {}: {cause}", path.display())]
    #[diagnostic(help("check that the folder exists, is writable and has room"))]
    Write { path: PathBuf, cause: io::Error },
}

fn size(bytes: u64) -> String {
    if bytes >= 1 << 20 { format!("{} MiB", bytes >> 20) } else { format!("{} KiB", bytes >> 10) }
}

/// Reads at most `limit` bytes of Unicode or of a code page. Every line of the result ends in `\n`.
pub fn read_text(path: &Path, limit: u64) -> Result<String, FileError> {
    decode(&read_bytes(path, limit)?).ok_or_else(|| FileError::NotText { path: path.into() })
}

pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let (mut bytes, too_large) = (Vec::new(), || FileError::TooLarge { path: path.into(), limit });
    if path.metadata().is_ok_and(|file| file.is_file() && file.len() > limit) {
        return Err(too_large());
    }
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|cause| FileError::Read { path: path.into(), cause })?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

pub fn decode(bytes: &[u8]) -> Option<String> {
    // A byte-order mark overrides either.
    let encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { code_page(bytes) };
    let (text, ..) = encoding.decode(bytes);
    let text = text
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ")
        .replace('\u{feff}', "");
    // Text that was pasted from a Markdown page can bring its fence along.
    let unfenced = text.lines().map(|line| if line.starts_with("```") { "" } else { line });
    (!text.contains('\0')).then(|| unfenced.flat_map(|line| [line, "\n"]).collect())
}

fn code_page(bytes: &[u8]) -> &'static Encoding {
    /// The detector is slow, and so much past the ASCII at the start is ample.
    const SAMPLE: usize = 1 << 16;
    /// With a Western European domain for a hint, a doubtful text is taken for Latin-1.
    const DOMAIN: &[u8] = b"de";
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(Some(DOMAIN), Utf8Detection::Deny)
}

/// The first line of a TOML file, if it is only words.
pub fn title(text: &str) -> Option<&str> {
    let first = text.lines().find(|line| !line.trim().is_empty());
    first.filter(|line| !line.contains(['=', '[']) && !line.trim_start().starts_with('#'))
}

/// Keeps every other byte in its place.
pub fn without_title(text: &str) -> String {
    title(text).map_or(text.into(), |title| text.replacen(title, &" ".repeat(title.len()), 1))
}

/// Writes `bytes` to `path`, so that a reader sees either the old file or the whole new one.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    replace_from(path, &mut &*bytes)
}

/// The same, for more than should be held in memory.
pub fn replace_from(path: &Path, source: &mut dyn Read) -> Result<(), FileError> {
    replace_as(path, source, false)
}

/// As [`replace`], for a file that only its owner may ever read. On Windows, the folder sees to that.
pub fn replace_privately(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    replace_as(path, &mut &*bytes, true)
}

fn replace_as(path: &Path, source: &mut dyn Read, is_private: bool) -> Result<(), FileError> {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    if is_private {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    // A link stays a link, and the file that it leads to is replaced.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let mut write = || {
        let mut draft = tempfile::Builder::new()
            .make_in(folder_of(&target), |draft| options.open(draft))
            .map_err(without_the_draft)?;
        io::copy(source, &mut draft)?;
        if !is_private && let Ok(old) = fs::metadata(&target) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&target)?;
        // The new name then outlasts a power cut too. Not every system can do this to a folder.
        File::open(folder_of(&target)).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    };
    write().map_err(|cause| FileError::Write { path: path.into(), cause })
}

/// As [`replace`], but makes the folder, and first copies any old file to a dated name, which it gives.
pub fn replace_with_backup(path: &Path, bytes: &[u8]) -> Result<Option<PathBuf>, FileError> {
    make_folder_for(path)?;
    // Two programs then save in turn, and the second keeps a copy of what the first wrote.
    let _turn = wait_for_turn(folder_of(path));
    let old = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        read => Some(read.map_err(|cause| FileError::Read { path: path.into(), cause })?),
    };
    let stamp = jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S").to_string();
    let dated = |copy: usize| {
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".{stamp}{}.bak", "+".repeat(copy)));
        PathBuf::from(name)
    };
    let backup = old.as_ref().and_then(|_| (0..).map(dated).find(|name| !name.exists()));
    backup.as_ref().zip(old).map(|(backup, old)| replace(backup, &old)).transpose()?;
    replace(path, bytes).map(|()| backup)
}

/// Held until it is dropped. Some file systems have no locks, and saving must go on there too.
fn wait_for_turn(folder: &Path) -> io::Result<File> {
    // Only Unix locks a folder. Elsewhere, the temporary folder is the user's own.
    let lock = match cfg!(unix) {
        true => File::open(folder),
        false => File::options()
            .append(true)
            .read(true)
            .create(true)
            .open(std::env::temp_dir().join("plotle.lock")),
    }?;
    lock.lock().map(|()| lock)
}

pub fn make_folder_for(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(folder_of(path))
        .map_err(|cause| FileError::Write { path: path.into(), cause })
}

/// Finds out before long work whether its result could be saved.
pub fn check_writable(path: &Path) -> Result<(), FileError> {
    let trial = if path.is_dir() {
        Err(io::ErrorKind::IsADirectory.into())
    } else {
        tempfile::tempfile_in(folder_of(path)).map_err(without_the_draft)
    };
    trial.map(drop).map_err(|cause| FileError::Write { path: path.into(), cause })
}

/// Why a draft could not be made. Its name would only confuse.
fn without_the_draft(error: io::Error) -> io::Error {
    match error.kind() {
        kind @ io::ErrorKind::NotFound => io::Error::new(kind, "its folder does not exist"),
        kind => kind.into(),
    }
}

/// `plotle` in the user's cache folder, if there is a home folder.
pub fn cache_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("plotle"))
}

/// The same for the state folder, which is the data folder where the system has no other.
pub fn state_folder() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("plotle"))
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_gives_the_same_text() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        for saved in [
            "né\nb\n".as_bytes().to_vec(),
            "\u{feff}né\r\nb\r\n".as_bytes().to_vec(),
            b"n\xe9\rb\r".to_vec(),
            utf16("\u{feff}né\r\nb\r\n", u16::to_le_bytes),
            utf16("\u{feff}né\nb\n", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&saved).as_deref(), Some("né\nb\n"), "{saved:?}");
        }
    }

    #[test]
    fn even_a_short_text_is_read_in_its_own_code_page() {
        use encoding_rs::{WINDOWS_1251, WINDOWS_1252};
        let latin = ["señor\n", "naïve\n", "così\n", "tête\n", "ýmist\n", "größe\n", "# 45°\n"];
        let latin = latin.map(|text| (WINDOWS_1252, text));
        for (page, text) in latin.into_iter().chain([(WINDOWS_1251, "слово\nкнига\nшкола\n")])
        {
            assert_eq!(decode(&page.encode(text).0).as_deref(), Some(text));
        }
    }

    #[test]
    fn a_markdown_fence_becomes_empty_lines() {
        assert_eq!(decode(b"```toml\nb\n```").unwrap(), "\nb\n\n");
    }

    #[test]
    fn binary_and_oversized_files_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("list.xlsx");
        replace(&path, b"PK\x03\x04\0\0\0").unwrap();
        assert!(matches!(read_text(&path, 7), Err(FileError::NotText { .. })));
        assert!(matches!(read_text(&path, 6), Err(FileError::TooLarge { .. })));
    }

    #[test]
    fn of_many_that_save_at_once_none_is_lost() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("file");
        std::thread::scope(|scope| {
            (0..8).for_each(|number| {
                drop(scope.spawn(move || replace_with_backup(path, &[number]).unwrap()))
            });
        });
        let mut kept: Vec<_> = folder
            .path()
            .read_dir()
            .unwrap()
            .flat_map(|it| fs::read(it.unwrap().path()).unwrap())
            .collect();
        kept.sort_unstable();
        assert_eq!(kept, [0, 1, 2, 3, 4, 5, 6, 7]);
    }

    #[test]
    fn replacing_leaves_no_draft_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        replace(&path, b"old").unwrap();
        replace(&path, b"new").unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"new");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
