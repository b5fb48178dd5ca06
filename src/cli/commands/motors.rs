use clap::{Args, ValueEnum};

use crate::Stop;
use crate::calibration::PlotterSettings;
use crate::cli::failure::Outcome;
use crate::cli::output::say;
use crate::cli::rig::PlotterOptions;
use crate::cli::signals;
use crate::motion::{Machine, Pen};
use crate::plotter::{Connection, Device, discovery};

/// Switch the motors off, so that the carriage can be pushed by hand
///
/// With a calibration, the stylus is raised first.
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  plotle motors off")]
pub struct Motors {
    /// What to do with them
    state: State,

    #[command(flatten)]
    plotter: PlotterOptions,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum State {
    Off,
}

impl Motors {
    pub fn run(self, stop: &Stop) -> Outcome {
        let State::Off = self.state;
        // A half-written calibration is when the motors are most wanted off.
        let settings = self.plotter.load_settings().unwrap_or_else(|failure| {
            failure.report();
            None
        });
        signals::wind_down_from_now();
        let Some(PlotterSettings { machine, port }) = settings else {
            let (path, protocol) = discovery::choose(self.plotter.port(None), None)?;
            Device::identify(&path, protocol, self.plotter.port.is_none(), false)?.release()?;
            return say(
                "The motors are off. With no calibration to go by, the stylus was left as it is.",
            );
        };
        // Motors without power are as off as can be.
        let machine = Machine { senses_power: false, ..machine };
        let mut connection = Connection::open(self.plotter.port(port.as_deref()), machine)?;
        connection.set_pen(Pen::Up, stop)?;
        connection.release()?;
        say("The stylus is up, and the motors are off.")
    }
}
