//! An exhibit with no hardware.

use crate::Stop;
use crate::calibration::jog::Dialogue;
use crate::calibration::touch::{Start, TouchError, TouchPage};
use crate::calibration::{Calibration, Draft};
use crate::games::wordle::keyboard;
use crate::plotter::Connection;
use crate::session::touch::{self, SetupError};
use crate::sim::Simulator;

/// Measures a simulator of this `model` through its touch page, as an owner would the real one.
pub fn practice(
    simulator: &Simulator,
    page: &mut dyn TouchPage,
    model: &str,
    stop: &Stop,
) -> Result<Calibration, SetupError> {
    let mut draft = Draft::new(model);
    draft.loosen_pen().map_err(TouchError::from)?;
    let machine = draft.settings().map_err(TouchError::from)?.machine;
    let connection = Connection::over(simulator.port(), machine)?;
    let mut dialogue =
        Dialogue::new(draft, connection, keyboard::layout(), Vec::new(), None, stop)?;
    let start = Start { near: simulator.rough_middle(), deepest: None };
    let (draft, _) = touch::calibrate(&mut dialogue, page, None, start, stop, &mut |_| ())?;
    dialogue.finish()?;
    let calibration = Calibration::parse_by_touch(&draft.text(), "simulated");
    Ok(calibration.map_err(TouchError::from)?.expect("the screen has just been measured"))
}
