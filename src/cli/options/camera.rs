//! The camera that a command looks through: the one that is named, or else the remembered one.

use std::io::{self, IsTerminal};
use std::path::Path;

use clap::Args;
use miette::miette;

use super::ListenOptions;
use crate::Stop;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::link;
use crate::cli::output::note;
use crate::link::phone::Phone;
use crate::session::camera::{self, ConnectError, Connected, Remembered};
use crate::vision::camera::{self as source, CameraError, LiveCamera};

pub const NO_CAMERA: &str = "none";

#[derive(Debug, Args)]
pub struct CameraOptions {
    /// Look through this camera: phone, webcam, webcam:N, an http:// or rtsp:// address, a picture
    /// file that another program keeps rewriting, or none [default: the calibration's last]
    #[arg(long, value_name = "SOURCE")]
    camera: Option<String>,

    #[command(flatten)]
    pub listen: ListenOptions,
}

impl CameraOptions {
    /// Whether this call names a camera, or says that there is none.
    pub fn is_given(&self) -> bool {
        self.camera.is_some()
    }

    /// The camera that this call names.
    pub fn named(&self) -> Option<&str> {
        self.camera.as_deref().filter(|source| !source.trim().eq_ignore_ascii_case(NO_CAMERA))
    }

    /// The named camera, or else the one remembered for `calibration`. A call that would have no
    /// use for a camera gives no calibration.
    pub fn source(&self, calibration: Option<&Path>) -> Outcome<Option<String>> {
        match (&self.camera, calibration, Remembered::of_user()) {
            (None, Some(path), Some(cameras)) => cameras.camera_of(path).map_err(Failure::failed),
            _ => Ok(self.named().map(Into::into)),
        }
    }

    /// As [`Self::source`], and says so if it is the remembered one.
    pub fn choose(&self, calibration: Option<&Path>) -> Outcome<Option<String>> {
        let chosen = self.source(calibration)?;
        if let Some(chosen) = chosen.as_deref().filter(|_| self.camera.is_none()) {
            let shown = source::without_secrets(chosen);
            note!(
                "Using the remembered camera, {shown}. To do without it, add --camera {NO_CAMERA}."
            );
        }
        Ok(chosen)
    }

    /// Shows nothing to a phone, and waits for nothing.
    pub fn connect(&self, calibration: Option<&Path>, stop: &Stop) -> Outcome<Option<Connected>> {
        let connect = |source: String| camera::connect(&source, self.listen.address(), stop);
        Ok(self.choose(calibration)?.map(connect).transpose()?)
    }

    /// Gives a camera that has shown a frame.
    pub fn open(&self, calibration: Option<&Path>, stop: &Stop) -> Outcome<Option<LiveCamera>> {
        self.connect(calibration, stop)?.map(|camera| Self::wait_for(camera, stop)).transpose()
    }

    /// For the doctor, to whom a camera's fault is a finding. A phone that was not named is not
    /// waited for, since it may not be at hand.
    pub fn open_to_examine(
        &self,
        calibration: Option<&Path>,
        stop: &Stop,
    ) -> Outcome<Option<Result<LiveCamera, CameraError>>> {
        let Some(source) = self.choose(calibration)? else { return Ok(None) };
        Ok(Some(match camera::connect(&source, self.listen.address(), stop) {
            Ok(Connected { camera, phone: None }) => Ok(camera),
            Ok(phone) => {
                phone.phone.iter().for_each(Self::invite);
                if self.named().is_some() { phone.ready(stop) } else { Ok(phone.camera) }
            }
            Err(ConnectError::Camera(error)) => Err(error),
            Err(ConnectError::Link(error)) => return Err(error.into()),
        }))
    }

    /// For a tablet that may be asleep in the dark, so that no first frame is waited for.
    pub fn require(&self, calibration: Option<&Path>, stop: &Stop) -> Outcome<LiveCamera> {
        let none =
            miette!(help = "name one with --camera, or run `plotle setup`", "this needs a camera");
        let source = self.source(calibration)?.ok_or(Failure::wrong_call(none))?;
        let Connected { camera, phone } = camera::connect(&source, self.listen.address(), stop)?;
        if let Some(phone) = phone {
            Self::invite(&phone);
            phone.wait_until_aimed_or_dark(stop)?;
        }
        Ok(camera)
    }

    pub fn wait_for(camera: Connected, stop: &Stop) -> Outcome<LiveCamera> {
        camera.phone.iter().for_each(Self::invite);
        Ok(camera.ready(stop)?)
    }

    pub fn invite(phone: &Phone) {
        link::announce("phone", phone.link());
        note!(
            "Waiting for the phone. Open this link on it, go past its warning about the certificate,\n\
             and fix it above the tablet. A phone that was left on the page joins by itself."
        );
    }

    /// Makes a named camera that of `calibration`.
    pub fn remember(&self, calibration: &Path) {
        if self.named().is_some_and(|source| camera::remember(calibration, source)) {
            note!("This camera is remembered, so --camera can be left out from now on.");
        }
    }

    /// A script's call never changes what its next call does.
    pub fn remember_after_a_win(&self, calibration: Option<&Path>) {
        calibration.filter(|_| io::stdin().is_terminal()).inspect(|path| self.remember(path));
    }

    pub fn forget(calibration: &Path) -> Outcome {
        let changed = Remembered::of_user().map_or(Ok(false), |it| it.set(calibration, None));
        match changed.map_err(Failure::failed)? {
            true => note!("The camera is forgotten."),
            false => note!("No camera is remembered for {}.", calibration.display()),
        }
        Ok(())
    }
}
