//! Opens the camera that a user names, and remembers which one goes with a calibration.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::{self, Path, PathBuf};

use miette::Diagnostic;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::Stop;
use crate::link::LinkError;
use crate::link::phone::{self, Phone};
use crate::support::files;
use crate::support::private::{self, PrivateError};
use crate::vision::camera::{CameraError, LiveCamera, Webcam, webcams};

const VERSION: u32 = 1;

#[derive(Debug, Error, Diagnostic)]
pub enum ConnectError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Camera(#[from] CameraError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Link(#[from] LinkError),
}

/// A camera that needs no address.
#[derive(Serialize)]
pub struct Choice {
    pub source: String,
    pub name: String,
}

/// A phone, and the webcams if they can be listed.
pub fn choices() -> Vec<Choice> {
    let phone = Choice { source: phone::NAME.into(), name: "a phone, by its browser".into() };
    let webcams = webcams().unwrap_or_default();
    // Numbers change when a camera is plugged in, and this is to be remembered.
    let choice = |webcam: &Webcam| {
        let is_unique = webcams.iter().filter(|it| it.name == webcam.name).count() == 1;
        let source =
            if is_unique { format!("webcam:{}", webcam.name) } else { webcam.source.clone() };
        Choice { source, name: webcam.name.clone() }
    };
    [phone].into_iter().chain(webcams.iter().map(choice)).collect()
}

/// A camera of which nothing has been asked yet.
pub struct Connected {
    pub camera: LiveCamera,
    /// If it is one, its link has to be shown to the user.
    pub phone: Option<Phone>,
}

/// `source` is `phone`, whose link listens on `listen`, or else as for [`LiveCamera::open`].
pub fn connect(source: &str, listen: SocketAddr, stop: &Stop) -> Result<Connected, ConnectError> {
    if !is_phone(source) {
        return Ok(Connected { camera: LiveCamera::connect(source, stop)?, phone: None });
    }
    let (phone, camera) = Phone::serve(listen, phone::identity_path().as_deref(), stop)?;
    Ok(Connected { camera, phone: Some(phone) })
}

fn is_phone(source: &str) -> bool {
    source.trim().eq_ignore_ascii_case(phone::NAME)
}

impl Connected {
    /// Waits for a phone to join and to be put down, and for any camera's first frame.
    pub fn ready(mut self, stop: &Stop) -> Result<LiveCamera, CameraError> {
        self.phone.iter().try_for_each(|phone| phone.wait_until_aimed(stop))?;
        self.camera.wait_until_working()?;
        Ok(self.camera)
    }
}

/// The file that has the camera of each calibration. An address can hold a password, and people
/// share their calibrations and their config folders, so it lies apart from both.
pub struct Remembered(pub PathBuf);

#[derive(Default, Serialize, Deserialize)]
struct Cameras {
    /// By the calibration's path.
    cameras: BTreeMap<String, String>,
}

impl Remembered {
    /// There is none without a home folder.
    pub fn of_user() -> Option<Self> {
        files::state_folder().map(|folder| Self(folder.join("cameras.json")))
    }

    pub fn camera_of(&self, calibration: &Path) -> Result<Option<String>, PrivateError> {
        Ok(self.load()?.cameras.remove(&key(calibration)))
    }

    /// Gives whether that changed anything. With no `source`, it forgets.
    pub fn set(&self, calibration: &Path, source: Option<&str>) -> Result<bool, PrivateError> {
        let (mut all, source) = (self.load()?, source.map(from_any_folder));
        let old = match &source {
            Some(source) => all.cameras.insert(key(calibration), source.clone()),
            None => all.cameras.remove(&key(calibration)),
        };
        if old != source {
            private::save(&self.0, VERSION, &all)?;
        }
        Ok(old != source)
    }

    fn load(&self) -> Result<Cameras, PrivateError> {
        Ok(private::load(&self.0, VERSION)?.unwrap_or_default())
    }
}

/// Makes `source` the user's camera for `calibration`, and gives whether it was not already.
/// A failure is only a warning, since the work that led here has been done.
pub fn remember(calibration: &Path, source: &str) -> bool {
    let changed = Remembered::of_user().map_or(Ok(false), |it| it.set(calibration, Some(source)));
    changed
        .inspect_err(|error| tracing::warn!("the camera is not remembered: {error}"))
        .unwrap_or(false)
}

/// The same however the file is named, and before it exists.
fn key(calibration: &Path) -> String {
    let in_real_folder = || {
        let folder = files::folder_of(calibration).canonicalize().ok()?;
        Some(folder.join(calibration.file_name()?))
    };
    let path = calibration.canonicalize().ok().or_else(in_real_folder);
    path.as_deref().unwrap_or(calibration).to_string_lossy().into()
}

/// A file is kept by its whole path. Links stay, since `/dev/v4l/by-id` outlasts what it leads to.
fn from_any_folder(source: &str) -> String {
    let source = source.trim();
    let is_file = !is_phone(source) && source != "webcam" && Path::new(source).exists();
    let whole = is_file.then(|| path::absolute(source).ok()).flatten();
    whole.map_or(source.into(), |path| path.to_string_lossy().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_calibration_has_its_own_camera_until_that_is_forgotten() {
        let folder = tempfile::tempdir().unwrap();
        let [file, first, second] = ["cameras.json", "a", "b"].map(|it| folder.path().join(it));
        let remembered = Remembered(file);
        assert!(remembered.set(&first, Some("phone")).unwrap());
        std::fs::write(&first, "").unwrap();
        assert!(!remembered.set(&folder.path().join("./a"), Some(" phone ")).unwrap());
        assert_eq!(remembered.camera_of(&second).unwrap(), None);

        remembered.set(&second, Some("Cargo.toml")).unwrap();
        assert!(Path::new(&remembered.camera_of(&second).unwrap().unwrap()).is_absolute());
        assert!(remembered.set(&second, None).unwrap());
        assert_eq!(remembered.camera_of(&second).unwrap(), None);
        assert_eq!(remembered.camera_of(&first).unwrap().unwrap(), "phone");
    }

    #[test]
    fn the_first_format_opens() {
        let remembered = Remembered("tests/formats/cameras-1.json".into());
        let camera = remembered.camera_of(Path::new("/nowhere/calibration.toml")).unwrap();
        assert_eq!(camera.unwrap(), "http://me:secret@camera.example/shot.jpg");
    }
}
