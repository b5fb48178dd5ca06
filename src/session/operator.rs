//! The person who runs the robot, as a front end reaches them.

use image::RgbImage;

use crate::Stop;
use crate::engine::PlayError;
use crate::motion::Plan;
use crate::plotter::{CarriageState, Connection, PlotterError};

pub trait Operator {
    fn stop(&self) -> &Stop;

    fn tell(&self, sentence: &str);

    fn parking(&self) -> Parking {
        Parking::Ask
    }

    /// Nothing senses the carriage's position, so someone has to vouch for it.
    fn confirm_parked(&self, model: &str) -> Result<bool, PlayError>;

    /// Shows why the robot cannot go on by itself, and gives whether that has been put right.
    fn help(&self, error: &PlayError, frame: Option<&RgbImage>) -> bool;

    /// Gives whether there was a pause.
    fn wait_out_pause(&self) -> Result<bool, PlayError> {
        Ok(false)
    }

    /// What is shown each plan as it begins, on the driver's thread.
    fn plan_observer(&self) -> Box<dyn FnMut(&Plan) + Send> {
        Box::new(|_| ())
    }
}

/// How a run learns that the carriage is at home.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Parking {
    Ask,
    /// It is, unless the last run did not end there.
    Presume,
    /// The same, for a later start of one job, which need not be told again.
    Remembered,
    /// The operator has said so beforehand.
    Vouched,
}

pub fn see_to_parking(
    connection: &mut Connection,
    operator: &dyn Operator,
) -> Result<(), PlayError> {
    let model = connection.machine().name.clone();
    let parking = operator.parking();
    if parking == Parking::Ask {
        connection.make_ready_to_park(operator.stop())?;
        if !operator.confirm_parked(&model)? {
            return Err(PlayError::Abandoned(
                "the carriage is not parked, so it was not moved".into(),
            ));
        }
        return Ok(connection.confirm_parked()?);
    } else if parking == Parking::Vouched {
        connection.confirm_parked()?;
    }
    operator.tell(&match connection.carriage_state() {
        CarriageState::Home if parking == Parking::Remembered => return Ok(()),
        CarriageState::Home => {
            format!("Taking the {model}'s carriage to be parked in its home corner.")
        }
        CarriageState::Unknown => return Err(PlotterError::NotParked.into()),
        _ => {
            format!("The last run did not end at home, so the {model}'s carriage goes there first.")
        }
    });
    Ok(())
}
