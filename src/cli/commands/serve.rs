use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use clap::Args;
use miette::miette;

use crate::Stop;
use crate::calibration::{Calibration, Draft};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::link::show_qr_code;
use crate::cli::options::{CameraOptions, HistoryOptions, ListOptions, parse_address};
use crate::cli::output::{note, say};
use crate::cli::rig::PlotterOptions;
use crate::cli::signals;
use crate::link::{LinkError, Listener, Token};
use crate::plotter::profile::Profile;
use crate::session::camera::{self, ConnectError};
use crate::session::records::Records;
use crate::sim::Scene;
use crate::sim::apps::WordleApp;
use crate::web::site::{CameraSlot, Real, Simulated, Site};
use crate::web::{self, Access, Problem, Vocabulary};
use crate::words::Lexicon;

const ADDRESS: (Ipv4Addr, u16) = (Ipv4Addr::LOCALHOST, 9080);
const TOKEN_VARIABLE: &str = "PLOTLE_TOKEN";

/// Serve the web console, and a helper page for games of your own
///
/// The helper needs no plotter. Any address but loopback needs a token, which is printed once, as a
/// link and a QR code. Set PLOTLE_TOKEN to keep one token from run to run.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle serve --sim                               try it with no hardware
  plotle serve --camera webcam                     the plotter that is plugged in
  plotle serve --camera webcam --listen 0.0.0.0    the same, for a phone on your network")]
#[command(mut_arg("camera", |it| it.conflicts_with("sim")))]
#[command(mut_arg("listen", |it| it.long("phone-listen").help("The same for a phone's or a tablet's link [default: 0.0.0.0:9081]")))]
pub struct Serve {
    /// An address, a port, or both; port 0 is any free one [default: 127.0.0.1:9080]
    #[arg(long = "listen", value_name = "ADDRESS", value_parser = |text: &str| parse_address(text, ADDRESS.into()))]
    address: Option<SocketAddr>,

    /// Answer to this name too, such as a proxy's. It makes a token necessary
    #[arg(long, value_name = "NAME", value_parser = parse_name)]
    allow_host: Vec<String>,

    #[command(flatten)]
    camera: CameraOptions,

    #[command(flatten)]
    plotter: PlotterOptions,

    /// Use the built-in simulator. What you calibrate on it reaches no file
    #[arg(long, conflicts_with = "port")]
    sim: bool,

    /// The simulator's plotter
    #[arg(long, requires = "sim", conflicts_with = "calibration")]
    model: Option<String>,

    /// Run the simulator this many times faster than life
    #[arg(long, value_name = "FACTOR", requires = "sim", value_parser = parse_speed)]
    speed: Option<f64>,

    /// Repeat the simulator's tablet, camera and answers
    #[arg(long, value_name = "N", requires = "sim")]
    seed: Option<u64>,

    #[command(flatten)]
    lists: ListOptions,

    #[command(flatten)]
    history: HistoryOptions,
}

impl Serve {
    pub fn run(self, stop: &Stop) -> Outcome {
        let (lexicon, token) = (self.lexicon()?, token()?);
        let site = if self.sim { self.simulated(&lexicon)? } else { self.real(stop)? };
        let listener = Listener::bind(self.address.unwrap_or(ADDRESS.into()))?;
        let access = Access::new(listener.address(), &self.allow_host, token)?;
        announce(&access)?;

        signals::wind_down_from_now();
        let vocabulary = Vocabulary::new(lexicon, move || {
            self.lexicon().map_err(|failure| {
                failure.diagnostic().map_or(Problem::bare("the lists cannot be read"), Problem::of)
            })
        });
        let reason = web::serve(listener, access, site, vocabulary, stop)?;
        Err(Failure::silent(Failure::status_after(reason)))
    }

    fn lexicon(&self) -> Outcome<Lexicon> {
        self.history.inform(self.lists.lexicon()?, !self.sim)
    }

    fn real(&self, stop: &Stop) -> Outcome<Arc<dyn Site>> {
        let calibration = self.plotter.place_to_save()?;
        let source = self.camera.choose(Some(&calibration))?;
        let connect =
            |source: &str| match camera::connect(source, self.camera.listen.address(), stop) {
                Err(ConnectError::Link(error @ LinkError::Listen { .. })) => {
                    let help = "choose another address or port for the phone with --phone-listen";
                    Err(Failure::failed(miette!(help = help, "{error}")))
                }
                connected => Ok(connected?),
            };
        let connected = source.as_deref().map(connect).transpose()?;
        connected.iter().flat_map(|it| &it.phone).for_each(CameraOptions::invite);
        Ok(Arc::new(Real {
            port: self.plotter.port.clone(),
            calibration,
            camera: CameraSlot::new(source.zip(connected)),
            listen: self.camera.listen.address(),
            records: Records::of_user(),
        }))
    }

    fn simulated(&self, lexicon: &Lexicon) -> Outcome<Arc<dyn Site>> {
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let answer = lexicon
            .random_answer(&mut fastrand::Rng::with_seed(seed), |_| true)
            .expect("a list has a word");
        let model = Profile::id_of(self.model.as_deref().unwrap_or(Scene::MODEL))?;
        let (scene, old) = match &self.plotter.calibration {
            Some(path) => {
                (Scene::as_calibrated(Calibration::load(path)?, answer, seed), Draft::load(path)?)
            }
            None => (Scene::on_model(model, WordleApp::new(answer), seed)?, None),
        };
        let draft = old.unwrap_or_else(|| {
            let mut draft = Draft::new(model);
            draft.set_keys(&scene.calibration().listed_keys());
            draft
        });
        Ok(Arc::new(Simulated::new(
            scene,
            draft,
            seed,
            self.speed.unwrap_or(1.0),
            Records::of_user(),
        )))
    }
}

fn token() -> Outcome<Option<Token>> {
    let text = std::env::var_os(TOKEN_VARIABLE).filter(|text| !text.is_empty());
    text.map(|text| text.to_string_lossy().trim().parse()).transpose().map_err(|rule: String| {
        Failure::wrong_call(miette!(help = rule, "{TOKEN_VARIABLE} cannot be used"))
    })
}

/// The link is the command's result, and is alone on standard output.
fn announce(access: &Access) -> Outcome {
    let link = access.link();
    note!("The console is at this link, and the helper at /helper. Ctrl-C ends it.");
    say(&link)?;
    if access.needs_token() {
        show_qr_code(&link);
        note!("Whoever has this link can move the plotter.");
    }
    Ok(())
}

fn parse_name(text: &str) -> Result<String, String> {
    let is_name =
        !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
    is_name
        .then(|| text.trim_end_matches('.').into())
        .ok_or_else(|| "give a bare name such as robot.example, with no scheme or port".into())
}

pub(super) fn parse_speed(text: &str) -> Result<f64, String> {
    let speed = text.parse().ok().filter(|speed| (0.1..=1000.0).contains(speed));
    speed.ok_or_else(|| "give a number from 0.1 to 1000".into())
}
