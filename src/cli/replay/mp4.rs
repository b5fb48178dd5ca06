//! An MP4 that phones and browsers play, made by ffmpeg.

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{Command, Stdio};

use super::Shot;

const FRAMES_A_SECOND: f64 = 10.0;

pub fn is_available() -> bool {
    Command::new("ffmpeg").arg("-version").stdin(Stdio::null()).output().is_ok()
}

/// Both sides must be even.
pub fn encode([width, height]: [u32; 2], shots: impl Iterator<Item = Shot>) -> io::Result<Vec<u8>> {
    // The index goes first, so that it plays while it loads, and that takes a file to seek in.
    let folder = tempfile::tempdir()?;
    let [video, log] = ["replay.mp4", "log"].map(|name| folder.path().join(name));
    let arguments = format!(
        "-loglevel error -f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {FRAMES_A_SECOND} -i - \
         -pix_fmt yuv420p -movflags +faststart"
    );
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(arguments.split(' ')).arg(&video).stdin(Stdio::piped()).stdout(Stdio::null());
    let mut ffmpeg = ffmpeg.stderr(File::create(&log)?).spawn()?;
    let fed = ffmpeg.stdin.take().map_or(Ok(()), |pipe| feed(pipe, shots));
    if !ffmpeg.wait()?.success() {
        return Err(io::Error::other(format!("ffmpeg said: {}", fs::read_to_string(log)?.trim())));
    }
    fed.and_then(|()| fs::read(video))
}

/// Repeats each picture for as long as it lasts.
fn feed(mut pipe: impl Write, shots: impl Iterator<Item = Shot>) -> io::Result<()> {
    let mut owed = 0.0;
    for Shot { picture, lasts } in shots {
        owed += lasts.as_secs_f64() * FRAMES_A_SECOND;
        while owed > 0.5 {
            pipe.write_all(&picture)?;
            owed -= 1.0;
        }
    }
    Ok(())
}
