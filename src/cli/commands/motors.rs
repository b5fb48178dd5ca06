use clap::{Args, ValueEnum};

use crate::Stop;
use crate::cli::failure::Outcome;
use crate::cli::output::say;
use crate::cli::rig::PlotterOptions;
use crate::motion::{Machine, Pen};
use crate::plotter::Connection;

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
        let calibration = self.plotter.load()?;
        let port = self.plotter.port(calibration.as_ref());
        let Some(calibration) = &calibration else {
            Connection::release_unknown(port)?;
            return say("The motors are off. With no calibration, the stylus was left as it is.");
        };
        // Motors without power are as off as can be.
        let machine = Machine { senses_power: false, ..calibration.machine.clone() };
        let mut connection = Connection::open(port, machine)?;
        connection.set_pen(Pen::Up, stop)?;
        connection.release()?;
        say("The stylus is up, and the motors are off.")
    }
}
