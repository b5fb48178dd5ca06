use std::io;
use std::time::{Duration, Instant};

use image::RgbImage;

use super::{Operator, see_to_parking};
use crate::Stop;
use crate::calibration::Calibration;
use crate::engine::{PlayError, Robot};
use crate::motion::Machine;
use crate::plotter::{Connection, PlotterError};
use crate::sim::Simulator;
use crate::vision::camera::{Camera, LiveCamera};

/// The machine that a run moves, and its camera.
pub enum Rig {
    Plotter {
        /// It wins over the calibration's.
        port: Option<String>,
        camera: Option<LiveCamera>,
    },
    Simulator(Simulator),
    DryRun {
        /// Whether the commands go to standard output.
        is_printed: bool,
    },
}

impl Rig {
    /// Opens the board, and moves nothing. `usual_port` is the calibration's.
    pub fn connect(
        &self,
        machine: Machine,
        usual_port: Option<&str>,
        operator: &dyn Operator,
    ) -> Result<Connection, PlotterError> {
        let connection = match self {
            Self::Plotter { port, .. } => {
                Connection::open(port.as_deref().or(usual_port), machine)?
            }
            Self::Simulator(simulator) => Connection::over(simulator.port(), machine)?,
            Self::DryRun { is_printed: true } => Connection::dry_run(io::stdout(), machine),
            Self::DryRun { is_printed: false } => Connection::dry_run(io::sink(), machine),
        };
        Ok(connection.observed_by(operator.plan_observer()))
    }

    /// Gives a robot that stands at home. With a real camera, its stylus may still be rising.
    pub fn start(
        &self,
        calibration: &Calibration,
        operator: &dyn Operator,
    ) -> Result<Robot, PlayError> {
        let Calibration { machine, port, .. } = calibration;
        let mut connection = self.connect(machine.clone(), port.as_deref(), operator)?;
        if matches!(self, Self::Plotter { .. }) {
            see_to_parking(&mut connection, operator)?;
        }
        // The simulator has one clock for its board and its camera, so they take turns.
        let plotter = match self {
            Self::Plotter { camera: Some(_), .. } => connection.start_meanwhile(operator.stop()),
            _ => connection.start(operator.stop()),
        };
        Ok(Robot::new(plotter?, calibration.clone()))
    }

    pub fn camera(&self, stop: &Stop) -> Option<Box<dyn Camera>> {
        match self {
            Self::Plotter { camera, .. } => Some(Box::new(camera.as_ref()?.share(stop))),
            Self::Simulator(simulator) => Some(Box::new(simulator.camera())),
            Self::DryRun { .. } => None,
        }
    }

    /// The newest that there is. It waits for none.
    pub fn last_frame(&self) -> Option<RgbImage> {
        match self {
            Self::Plotter { camera, .. } => camera.as_ref()?.last_frame(),
            Self::Simulator(simulator) => Some(simulator.glance()),
            Self::DryRun { .. } => None,
        }
    }

    pub fn has_camera(&self) -> bool {
        matches!(self, Self::Plotter { camera: Some(_), .. } | Self::Simulator(_))
    }

    pub fn simulator(&self) -> Option<&Simulator> {
        if let Self::Simulator(simulator) = self { Some(simulator) } else { None }
    }

    /// Lets `time` pass, by this rig's clock.
    pub(super) fn wait(&self, time: Duration, stop: &Stop) -> Result<(), PlayError> {
        const STEP: Duration = Duration::from_millis(50);
        for _ in 0..time.div_duration_f64(STEP) as usize {
            PlayError::heed(stop)?;
            self.simulator().map_or_else(|| std::thread::sleep(STEP), |it| it.wait(STEP));
        }
        Ok(())
    }

    /// Gives the time from now on, by this rig's clock.
    pub(super) fn stopwatch(&self) -> impl Fn() -> Duration {
        let (simulated_ms, began) = (|| self.simulator().map(Simulator::now_ms), Instant::now());
        let began_ms = simulated_ms().unwrap_or(0);
        move || simulated_ms().map_or(began.elapsed(), |ms| Duration::from_millis(ms - began_ms))
    }
}
