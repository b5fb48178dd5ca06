//! Fetches a model's files from the hub, with the settings that the hub's own clients obey.

use std::error::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, UNIX_EPOCH};
use std::{env, fs};

use ring::digest::{Context, SHA256};

use super::{FILES, ModelError, home};
use crate::support::{files, net};

pub const SENTENCE_MODEL: Pinned = Pinned {
    name: "sentence-transformers/all-MiniLM-L6-v2",
    revision: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    hashes: [
        "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
        "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
        "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    ],
};
pub const LANGUAGE_MODEL: Pinned = Pinned {
    name: "HuggingFaceTB/SmolLM2-135M",
    revision: "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    hashes: [
        "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843",
        "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
        "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
    ],
};
/// A little more than the largest file.
const MAX_BYTES: u64 = 300 << 20;
const MAX_STAMP_BYTES: u64 = 256;
const PIECE_BYTES: u64 = 1 << 16;
const PATIENCE_SECONDS: u64 = 20;
/// A download that takes longer than this to fail is given a rest.
const SLOW: Duration = Duration::from_secs(5);
const REST: Duration = Duration::from_secs(3600);

/// Whether a download that was slow to fail is tried again.
#[derive(Clone, Copy, PartialEq)]
pub enum Retry {
    Always,
    /// For a model that can be done without, lest every puzzle wait for it.
    NotSoon,
}

/// Is told a model's name, the bytes that have come so far, and how many there are in all.
pub type Report<'a> = &'a mut dyn FnMut(&str, u64, Option<u64>);

/// The commit of a model to which the Strands weights were fitted.
#[derive(Clone, Copy)]
pub struct Pinned {
    name: &'static str,
    revision: &'static str,
    /// The SHA-256 of each of [`FILES`].
    hashes: [&'static str; FILES.len()],
}

impl Pinned {
    pub fn folder(&self) -> PathBuf {
        home().join("models").join(self.name.replace('/', "--"))
    }

    /// Gives its folder if that has every file.
    pub fn if_fetched(&self) -> Option<PathBuf> {
        let mut files = FILES.into_iter().zip(self.hashes);
        Some(self.folder()).filter(|it| files.all(|(file, hash)| is_verified(&it.join(file), hash)))
    }

    /// Gives its folder once that has every file.
    pub fn fetch(&self, retry: Retry, report: Report<'_>) -> Result<PathBuf, ModelError> {
        let folder = self.folder();
        for (file, hash) in FILES.into_iter().zip(self.hashes) {
            if !is_verified(&folder.join(file), hash) {
                self.fetch_file(file, hash, retry, report)?;
            }
        }
        Ok(folder)
    }

    fn fetch_file(
        &self,
        file: &str,
        hash: &str,
        retry: Retry,
        report: Report<'_>,
    ) -> Result<(), ModelError> {
        let (Self { name, revision, .. }, path) = (*self, self.folder().join(file));
        let failed = |reason: String| ModelError::Download { name, reason };
        let is_on =
            |value: String| ["1", "true", "yes", "on"].contains(&value.to_lowercase().as_str());
        let stall = home().join(format!("{}.stalled", name.replace('/', "--")));
        let since_stall = || fs::metadata(&stall).ok()?.modified().ok()?.elapsed().ok();
        if env::var("HF_HUB_OFFLINE").is_ok_and(is_on) {
            return Err(failed("HF_HUB_OFFLINE is set".into()));
        } else if retry == Retry::NotSoon && since_stall().is_some_and(|time| time < REST) {
            return Err(failed(
                "it failed within the hour; `plotle strands embed` tries again".into(),
            ));
        }
        files::make_folder_for(&stall)?;
        let hub = net::base_url("HF_ENDPOINT", "https://huggingface.co");
        let (url, began) = (format!("{hub}/{name}/resolve/{revision}/{file}"), Instant::now());
        let draft = download(&url, hash, &mut |done, total| {
            if !file.ends_with(".json") {
                report(name, done, total);
            }
        });
        if draft.is_err() && began.elapsed() > SLOW {
            files::replace(&stall, &[]).ok();
        }
        let mut draft =
            draft.map_err(|reason| failed(format!("{}: {reason}", net::host_of(&url))))?;
        files::make_folder_for(&path)?;
        files::replace_from(&path, &mut draft)?;
        stamp(&path, hash);
        Ok(())
    }

    pub fn unusable(&self, folder: &Path, reason: String) -> ModelError {
        ModelError::Unusable { name: self.name, folder: folder.into(), reason }
    }
}

/// Gives a nameless file, which not even a kill leaves behind, if what came has this hash.
fn download(
    url: &str,
    hash: &str,
    report: &mut dyn FnMut(u64, Option<u64>),
) -> Result<File, Box<dyn Error>> {
    let seconds = env::var("HF_HUB_DOWNLOAD_TIMEOUT").ok().and_then(|it| it.parse().ok());
    let patience = Duration::from_secs(seconds.unwrap_or(PATIENCE_SECONDS).clamp(1, 3600));
    let reply = net::agent(url, patience).get(url).call()?;
    if reply.status() != 200 {
        return Err(format!("HTTP status {}", reply.status().as_u16()).into());
    }
    let (length, mut draft) = (reply.body().content_length(), tempfile::tempfile_in(home())?);
    let mut body = BufReader::new(reply.into_body().into_with_config().limit(MAX_BYTES).reader());
    let is_markup = body.fill_buf()?.trim_ascii_start().starts_with(b"<");
    while io::copy(&mut body.by_ref().take(PIECE_BYTES), &mut draft)? > 0 {
        report(draft.stream_position()?, length);
    }
    draft.rewind()?;
    match sha256(&draft)? {
        found if found == hash => Ok(draft.rewind().map(|()| draft)?),
        // A network's login page comes with the status of success too.
        _ if is_markup => Err("it sent a web page, and not the file".into()),
        found => Err(format!("it sent a file with the SHA-256 {found}, and not {hash}").into()),
    }
}

/// Whether the file has this hash. Hashing is slow, so a stamp vouches for it until it changes.
fn is_verified(path: &Path, hash: &str) -> bool {
    let stamped = files::read_text(&stamp_path(path), MAX_STAMP_BYTES).ok();
    if stamped.is_some() && stamped == stamp_text(path, hash) {
        return true;
    }
    let has_hash = File::open(path).and_then(sha256).is_ok_and(|found| found == hash);
    if has_hash {
        stamp(path, hash);
    }
    has_hash
}

/// A stamp that cannot be written only has the file hashed again, so it is no error.
fn stamp(path: &Path, hash: &str) {
    if let Some(text) = stamp_text(path, hash) {
        files::replace(&stamp_path(path), text.as_bytes()).ok();
    }
}

fn stamp_path(path: &Path) -> PathBuf {
    path.with_extension("verified")
}

fn stamp_text(path: &Path, hash: &str) -> Option<String> {
    let file = fs::metadata(path).ok()?;
    let modified = file.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
    Some(format!("{hash} {} {}\n", file.len(), modified.as_nanos()))
}

fn sha256(file: impl Read) -> io::Result<String> {
    let mut file = BufReader::with_capacity(PIECE_BYTES as usize, file.take(MAX_BYTES));
    let mut context = Context::new(&SHA256);
    while let piece @ [_, ..] = file.fill_buf()? {
        context.update(piece);
        file.consume(file.buffer().len());
    }
    Ok(context.finish().as_ref().iter().map(|it| format!("{it:02x}")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_there_already_is_hashed_once_and_again_when_it_changes() {
        let folder = tempfile::tempdir().unwrap();
        let (path, hash) = (folder.path().join("config.json"), sha256(&b"right"[..]).unwrap());
        let is_verified_with = |text: &str, seconds| {
            fs::write(&path, text).unwrap();
            let file = File::options().write(true).open(&path).unwrap();
            file.set_modified(UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
            is_verified(&path, &hash)
        };
        assert!(!is_verified(&path, &hash));
        assert!(!is_verified_with("wrong", 10));
        assert!(is_verified_with("right", 20));
        assert!(is_verified_with("wrong", 20), "the stamp spares reading it");
        assert!(!is_verified_with("wrong", 30));
    }
}
