//! A plotter that rests its motors between spells of work, and keeps clear of its stops while the
//! carriage's place is in doubt.

use crate::Stop;
use crate::calibration::Calibration;
use crate::geometry::{Bed, Point, Vector};
use crate::plotter::{Connection, Plotter, PlotterError};

/// Its points count from where the carriage was parked, whatever has been learnt since.
pub struct Arm {
    /// There are none after a fault.
    motors: Option<Motors>,
    stop: Stop,
    /// How far it can surely go, on a machine whose scale may not be known.
    travel_mm: Vector,
    /// How far the carriage may be from where it was sent.
    offset_mm: Vector,
    /// The plotter's own home: the nearest to the corner that is safe, be the carriage off or not.
    berth_mm: Vector,
    /// Whether taps have not been felt, so that the carriage could be anywhere.
    is_lost: bool,
    knows_tilt: bool,
}

enum Motors {
    On(Box<Plotter>),
    Off(Connection),
    /// As the board was found, with whatever it has latched.
    Unused(Connection),
}

impl Arm {
    pub fn new(connection: Connection, calibration: &Calibration, stop: &Stop) -> Self {
        Self {
            motors: Some(Motors::Unused(connection)),
            stop: stop.clone(),
            travel_mm: Vector::from(calibration.machine.travel_mm) / calibration.max_scale,
            offset_mm: Vector::zeros(),
            berth_mm: Vector::zeros(),
            is_lost: false,
            knows_tilt: true,
        }
    }

    /// There is one while the motors rest.
    pub fn connection(&mut self) -> Option<&mut Connection> {
        match self.motors.as_mut()? {
            Motors::Off(connection) | Motors::Unused(connection) => Some(connection),
            Motors::On(_) => None,
        }
    }

    /// Heeds the pause button while the motors rest. A plotter at work does that by itself.
    pub fn watch(&mut self) -> Result<(), PlotterError> {
        let Some(Motors::Off(connection)) = &mut self.motors else { return Ok(()) };
        connection.watch(&self.stop)
    }

    pub fn is_in_doubt(&self) -> bool {
        self.is_lost || self.offset_mm != Vector::zeros()
    }

    pub fn reaches_by(&self, point: Point<Bed>, margin_mm: f64) -> bool {
        let far = self.travel_mm - self.offset_mm.sup(&Vector::zeros());
        (point.coordinates() - self.berth_mm).inf(&(far - point.coordinates())).min() >= margin_mm
    }

    pub fn wake(&mut self) -> Result<&mut Plotter, PlotterError> {
        let mut plotter = match self.motors.take().ok_or(PlotterError::Crashed)? {
            Motors::On(plotter) => plotter,
            Motors::Off(connection) | Motors::Unused(connection) => {
                Box::new(connection.start(&self.stop)?)
            }
        };
        if !self.knows_tilt {
            plotter.forget_tilt();
        }
        match self.motors.insert(Motors::On(plotter)) {
            Motors::On(plotter) => Ok(plotter),
            _ => unreachable!("they have just been switched on"),
        }
    }

    pub fn tap(&mut self, at: Point<Bed>) -> Result<(), PlotterError> {
        let at = at - self.berth_mm;
        self.wake()?.tap(&[at], 0)
    }

    /// Gets out of the way of those who look at the tablet.
    pub fn withdraw(&mut self) -> Result<(), PlotterError> {
        let Some(Motors::On(plotter)) = &mut self.motors else { return Ok(()) };
        if plotter.position() != Point::HOME {
            plotter.travel(Point::HOME)?;
        }
        plotter.forget_plans()
    }

    /// Switches the motors off at home. A carriage that is in doubt is held instead, since the next
    /// start would take its place for home, and an unpowered stylus could sink onto the tablet.
    pub fn rest(&mut self) -> Result<(), PlotterError> {
        if self.is_in_doubt() { self.withdraw() } else { self.park() }
    }

    pub fn park(&mut self) -> Result<(), PlotterError> {
        self.motors = match self.motors.take() {
            Some(Motors::On(plotter)) => Some(Motors::Off(plotter.park()?)),
            resting => resting,
        };
        Ok(())
    }

    /// The tablet has moved, so the glass's height is no longer known from place to place.
    pub fn forget_tilt(&mut self) {
        self.knows_tilt = false;
    }

    pub fn lose(&mut self) -> Result<(), PlotterError> {
        self.is_lost = true;
        self.wake()?.doubt_position(true)
    }

    /// The carriage is either where it was sent, or `offset_mm` from there.
    pub fn suspect(&mut self, offset_mm: Vector) -> Result<(), PlotterError> {
        let here = self.wake()?.position() + self.berth_mm;
        // It cannot be behind its stop.
        let berth_mm = (-offset_mm).sup(&Vector::zeros()).inf(&here.coordinates());
        let has_moved = std::mem::replace(&mut self.berth_mm, berth_mm) != berth_mm;
        (self.offset_mm, self.is_lost) = (offset_mm, false);
        let (is_in_doubt, plotter) = (self.is_in_doubt(), self.wake()?);
        if has_moved {
            plotter.correct_position(here - berth_mm)?;
        }
        plotter.doubt_position(is_in_doubt)
    }
}
