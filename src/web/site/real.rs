use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{FrameSource, Site};
use crate::Stop;
use crate::calibration::touch::TouchPage;
use crate::calibration::{Calibration, Draft};
use crate::engine::PlayError;
use crate::games::GameKind;
use crate::games::wordle::Solver;
use crate::link::TabletLink;
use crate::plotter::profile::Profile;
use crate::session::Rig;
use crate::session::camera::{self, Connected};
use crate::session::doctor::{self, Finding};
use crate::session::records::Records;
use crate::session::word_games::Recipe;
use crate::vision::camera::{Camera, LiveCamera, without_secrets};
use crate::web::Problem;
use crate::web::context::JobContext;
use crate::web::status::{CameraView, Invitation};
use crate::words::Word;

/// Each job opens the port and reads the file anew, so the command line can use both in between.
pub struct Real {
    /// It wins over the file's.
    pub port: Option<String>,
    /// The file need not exist yet.
    pub calibration: PathBuf,
    pub camera: CameraSlot,
    /// Where a phone's or a tablet's link listens.
    pub listen: SocketAddr,
    pub records: Option<Records>,
}

/// The camera in use, and the source that names it. Clones share it.
#[derive(Clone, Default)]
pub struct CameraSlot(Arc<Mutex<Option<(String, Connected)>>>);

impl CameraSlot {
    pub fn new(camera: Option<(String, Connected)>) -> Self {
        Self(Arc::new(Mutex::new(camera)))
    }

    fn lock(&self) -> MutexGuard<'_, Option<(String, Connected)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn source(&self) -> Option<String> {
        Some(self.lock().as_ref()?.0.clone())
    }

    fn share(&self, stop: &Stop) -> Option<LiveCamera> {
        Some(self.lock().as_ref()?.1.camera.share(stop))
    }
}

impl Site for Real {
    fn calibration(&self, game: GameKind) -> Result<Calibration, Problem> {
        if !self.calibration.exists() {
            let message = format!("there is no calibration at {}", self.calibration.display());
            return Err(Problem::new(message, "calibrate the plotter first"));
        }
        let screen = (game.layout)();
        if screen.is_keyboard() {
            return Ok(Calibration::load(&self.calibration)?);
        }
        Calibration::load_for(&screen, &self.calibration)?.ok_or_else(|| {
            Problem::new(
                format!("{} has not been calibrated", game.title),
                "under Calibrate, choose it, or use the touch page with a camera for every game",
            )
        })
    }

    fn draft(&self, model: Option<&str>) -> Result<Draft, Problem> {
        let model = model.map(Profile::id_of).transpose()?;
        let old = Draft::load(&self.calibration)?;
        Draft::for_model(old, model)
            .ok_or_else(|| Problem::new("the plotter's model is not known yet", "choose it"))
    }

    fn save(&self, draft: &Draft) -> Result<String, Problem> {
        let backup = draft.save(&self.calibration)?;
        if let Some(source) = self.camera.source() {
            camera::remember(&self.calibration, &source);
        }
        let kept = backup.map(|backup| format!(" The old file is kept as {}.", backup.display()));
        Ok(format!("Saved {}.{}", self.calibration.display(), kept.unwrap_or_default()))
    }

    fn rig(&self) -> Rig {
        Rig::Plotter { port: self.port.clone(), camera: self.camera.share(&Stop::default()) }
    }

    fn camera(&self) -> Option<CameraView> {
        self.camera.lock().as_ref().map(|(source, connected)| CameraView {
            source: without_secrets(source),
            phone: connected.phone.as_ref().map(|phone| Invitation::to(phone.link())),
        })
    }

    fn use_camera(&self, source: Option<&str>) -> Result<(), Problem> {
        // A phone's port is in use for as long as its camera is.
        if source != self.camera.source().as_deref() {
            let connected = source.map(|it| camera::connect(it, self.listen, &Stop::default()));
            let chosen = source.map(String::from).zip(connected.transpose()?);
            // Closing a camera takes time, in which nobody should wait for the lock.
            let old = std::mem::replace(&mut *self.camera.lock(), chosen);
            drop(old);
        }
        Ok(())
    }

    fn wait_for_camera(&self, context: &JobContext) -> Result<(), PlayError> {
        let phone = self.camera.lock().as_ref().and_then(|camera| camera.1.phone.clone());
        let Some(phone) = phone else { return Ok(()) };
        context.status.remark("Waiting for the phone to be aimed, and at rest.");
        Ok(phone.wait_until_aimed(&context.stop)?)
    }

    fn frame_source(&self) -> FrameSource {
        let slot = self.camera.clone();
        Box::new(move || slot.share(&Stop::default()).map(|mut camera| camera.frame()).transpose())
    }

    fn touch_page(&self, stop: &Stop) -> Result<(Box<dyn TouchPage>, Option<Invitation>), Problem> {
        let page = TabletLink::open(self.listen, stop)?;
        let invitation = Invitation::to(&page.url());
        Ok((Box::new(page), Some(invitation)))
    }

    fn examine(&self, stop: &Stop, report: &mut dyn FnMut(Finding)) {
        let calibration = Some(self.calibration.as_path()).filter(|path| path.exists());
        doctor::examine(self.port.as_deref(), calibration, self.camera.share(stop).map(Ok), report);
    }

    fn records(&self) -> Option<&Records> {
        self.records.as_ref()
    }

    fn open_game(&self, _: &Solver, answer: Option<Word>) -> Result<(), Problem> {
        answer.map_or(Ok(()), |_| {
            Err(Problem::new("only the simulator's answer can be chosen", "leave it out"))
        })
    }

    fn open_puzzle(&self, _: &Recipe, _: &str, is_seen: bool) -> Result<(), Problem> {
        match is_seen {
            true => Err(Problem::new("the camera reads the puzzle itself", "leave it out")),
            false => Ok(()),
        }
    }
}
