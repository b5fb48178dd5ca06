use clap::{Args, ValueEnum};
use miette::miette;

use crate::Stop;
use crate::calibration::PlotterSettings;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::output::say;
use crate::cli::rig::{self, PlotterOptions};
use crate::cli::signals;
use crate::motion::{GateError, Pen, gate};
use crate::plotter::Connection;
use crate::plotter::profile::Profile;

/// Raise or lower the stylus, and leave it there
///
/// The carriage does not move. Use this to fit the stylus and to try heights.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle pen up --model idraw-1    before there is a calibration
  plotle pen down --height 42      try a height, without saving it")]
pub struct SetPen {
    /// Where to put the stylus
    position: Position,

    /// The height, in percent of the lift's range [default: the calibration's]
    #[arg(long, value_name = "PERCENT")]
    height: Option<f64>,

    /// Use this model's defaults in place of a calibration
    #[arg(long, conflicts_with = "calibration")]
    model: Option<String>,

    #[command(flatten)]
    plotter: PlotterOptions,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Position {
    Up,
    Down,
}

impl SetPen {
    pub fn run(self, stop: &Stop) -> Outcome {
        let PlotterSettings { mut machine, port } = match &self.model {
            Some(model) => PlotterSettings { machine: Profile::find(model)?.machine(), port: None },
            None => self
                .plotter
                .load_settings()?
                .ok_or_else(|| rig::no_calibration("here, --model will do"))?,
        };
        let (pen, name, height) = match self.position {
            Position::Up => (Pen::Up, "up", &mut machine.stroke.up),
            Position::Down => (Pen::Down, "down", &mut machine.stroke.down),
        };
        *height = self.height.unwrap_or(*height);
        let done = format!("The stylus is {name}, at {height} %.");
        gate::check_stroke(machine.stroke, &machine).map_err(|error| match error {
            GateError::PenDirection { .. } => {
                let help = "keep --height on its own side of the other height, or change that one in [pen]";
                Failure::wrong_call(miette!(help = help, "{error}"))
            }
            _ => Failure::wrong_call(error),
        })?;

        signals::wind_down_from_now();
        Connection::open(self.plotter.port(port.as_deref()), machine)?.set_pen(pen, stop)?;
        say(done)
    }
}
