//! Fetches the model's files from the hub, with the settings that the hub's own clients obey.

use std::env;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{FILES, ModelError, NAME};
use crate::{files, net};

/// Twice the model's size.
const MAX_BYTES: u64 = 200 << 20;
const PATIENCE_SECONDS: u64 = 20;

/// Gives `folder` once it has every file.
pub fn unless_there(
    folder: PathBuf,
    report: &mut dyn FnMut(u64, Option<u64>),
) -> Result<PathBuf, ModelError> {
    for name in FILES.into_iter().filter(|name| !folder.join(name).exists()) {
        let is_on =
            |value: String| ["1", "true", "yes", "on"].contains(&value.to_lowercase().as_str());
        if env::var("HF_HUB_OFFLINE").is_ok_and(is_on) {
            return Err(ModelError::Download("HF_HUB_OFFLINE is set".into()));
        }
        let hub = net::base_url("HF_ENDPOINT", "https://huggingface.co");
        let mut quiet = |_, _| ();
        let report =
            if name.ends_with(".json") { &mut quiet as &mut dyn FnMut(_, _) } else { &mut *report };
        fetch(&format!("{hub}/{NAME}/resolve/main/{name}"), &folder.join(name), report)?;
    }
    Ok(folder)
}

/// The file appears only once it is whole.
fn fetch(
    url: &str,
    path: &Path,
    report: &mut dyn FnMut(u64, Option<u64>),
) -> Result<(), ModelError> {
    let failed = |reason: &dyn std::fmt::Display| {
        ModelError::Download(format!("{}: {reason}", net::host_of(url)))
    };
    let seconds = env::var("HF_HUB_DOWNLOAD_TIMEOUT").ok().and_then(|it| it.parse().ok());
    let patience = Duration::from_secs(seconds.unwrap_or(PATIENCE_SECONDS).clamp(1, 3600));
    let reply = net::agent(url, patience).get(url).call().map_err(|error| failed(&error))?;
    if reply.status() != 200 {
        return Err(failed(&format!("HTTP status {}", reply.status().as_u16())));
    }
    let length = reply.body().content_length();
    let mut body = reply.into_body().into_with_config().limit(MAX_BYTES).reader();
    let (mut bytes, mut piece) = (Vec::new(), vec![0; 1 << 16]);
    loop {
        report(bytes.len() as u64, length);
        match body.read(&mut piece).map_err(|error| failed(&error))? {
            0 => break,
            count => bytes.extend(&piece[..count]),
        }
    }
    // A network's login page comes with the status of success too.
    if bytes.trim_ascii_start().starts_with(b"<") && str::from_utf8(&bytes).is_ok() {
        return Err(failed(&"it sent a web page, and not the file"));
    }
    files::make_folder_for(path)?;
    Ok(files::replace(path, &bytes)?)
}
