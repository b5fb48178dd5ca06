//! Machine profiles, serial ports, and the driver. Nothing here knows of games.

pub(crate) mod discovery;
mod ebb;
mod error;
mod handle;
mod port;
pub(crate) mod profile;

pub use error::PlotterError;
pub use handle::{Connection, Plotter, Trip};
pub use port::Port;
pub(crate) use port::SerialPort;
