//! Machine profiles, serial ports, and the driver. Nothing here knows of games.

mod connection;
pub(crate) mod discovery;
mod driver;
mod ebb;
mod error;
mod grbl;
mod handle;
mod port;
pub(crate) mod profile;
mod transcript;
mod wire;

pub use connection::Connection;
pub(crate) use connection::Device;
pub use error::PlotterError;
pub use handle::{Plotter, Trip};
pub use port::Port;
pub(crate) use port::SerialPort;
