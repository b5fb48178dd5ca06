//! A plotter that is started and parked as often as a dialogue needs.

use crate::Stop;
use crate::geometry::{Bed, Point};
use crate::motion::{Machine, Pen};
use crate::plotter::{Connection, Plotter, PlotterError};

pub struct Bench {
    /// It is `None` once the plotter has failed.
    state: Option<State>,
    stop: Stop,
}

enum State {
    Parked(Connection),
    Working(Box<Plotter>),
}

impl Bench {
    /// Frees the motors. It raises the stylus first only if it `knows_pen`, since "up" could be down.
    pub fn new(
        mut connection: Connection,
        knows_pen: bool,
        stop: &Stop,
    ) -> Result<Self, PlotterError> {
        if knows_pen {
            connection.set_pen(Pen::Up, stop)?;
        }
        connection.release()?;
        Ok(Self { state: Some(State::Parked(connection)), stop: stop.clone() })
    }

    /// Starts the plotter if it is parked, and takes its place for home.
    pub fn plotter(&mut self) -> Result<&mut Plotter, PlotterError> {
        self.state = match self.state.take() {
            Some(State::Parked(connection)) => {
                Some(State::Working(Box::new(connection.start(&self.stop)?)))
            }
            state => state,
        };
        match &mut self.state {
            Some(State::Working(plotter)) => Ok(plotter),
            _ => Err(PlotterError::Crashed),
        }
    }

    pub fn position(&self) -> Point<Bed> {
        match &self.state {
            Some(State::Working(plotter)) => plotter.position(),
            _ => Point::HOME,
        }
    }

    /// Goes home and frees the motors. It gives any fault that has not been reported.
    pub fn park(&mut self) -> Result<(), PlotterError> {
        self.state = match self.state.take() {
            Some(State::Working(plotter)) => Some(State::Parked(plotter.park()?)),
            state => state,
        };
        Ok(())
    }

    pub fn refit(&mut self, machine: Machine) -> Result<(), PlotterError> {
        self.park()?;
        if let Some(State::Parked(connection)) = &mut self.state {
            connection.refit(machine);
        }
        Ok(())
    }
}
