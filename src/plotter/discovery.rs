//! Finds plotters by their USB id. Names differ from system to system, and users can change them.

use std::path::Path;

use serialport::{SerialPortInfo, SerialPortType};

use super::PlotterError;

const EIBOTBOARD: (u16, u16) = (0x04d8, 0xfd92);

/// A serial port of this computer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PortInfo {
    pub path: String,
    /// The vendor's and the product's id.
    pub usb_id: Option<(u16, u16)>,
    pub product: Option<String>,
}

impl PortInfo {
    pub fn is_plotter(&self) -> bool {
        self.usb_id == Some(EIBOTBOARD)
    }
}

/// Every serial port, with plotters first.
pub fn ports() -> Vec<PortInfo> {
    // Without this folder, as in some containers, the listing would panic.
    if cfg!(target_os = "linux") && Path::new("/sys/class/tty").read_dir().is_err() {
        return Vec::new();
    }
    let listed = serialport::available_ports()
        .inspect_err(|error| tracing::warn!("cannot list the serial ports: {error}"));
    tidy(listed.unwrap_or_default().into_iter().map(describe).collect())
}

/// The path of the one plotter among `ports`.
pub fn only_plotter(ports: Vec<PortInfo>) -> Result<String, PlotterError> {
    let mut paths: Vec<_> =
        ports.into_iter().filter(PortInfo::is_plotter).map(|port| port.path).collect();
    if paths.len() > 1 {
        return Err(PlotterError::Several(paths));
    }
    paths.pop().ok_or(PlotterError::NotFound)
}

fn describe(port: SerialPortInfo) -> PortInfo {
    let (usb_id, product) = match port.port_type {
        SerialPortType::UsbPort(usb) => (Some((usb.vid, usb.pid)), usb.product),
        _ => (None, None),
    };
    PortInfo { path: port.port_name, usb_id, product }
}

fn tidy(mut ports: Vec<PortInfo>) -> Vec<PortInfo> {
    // macOS lists each device twice, and opening its `tty.` twin can wait for a carrier.
    ports.retain(|port| !port.path.starts_with("/dev/tty."));
    ports.sort_by_key(|port| (!port.is_plotter(), port.path.clone()));
    ports
}

#[cfg(test)]
mod tests {
    use super::*;

    fn port(path: &str, usb_id: (u16, u16)) -> PortInfo {
        PortInfo { path: path.into(), usb_id: Some(usb_id), product: None }
    }

    #[test]
    fn the_one_plotter_is_found_by_id_among_twins_and_other_devices() {
        let listed = vec![
            port("/dev/cu.EiBotBoard", (0x1a86, 0x7523)),
            port("/dev/tty.usbmodem1", EIBOTBOARD),
            port("/dev/cu.usbmodem1", EIBOTBOARD),
        ];
        assert_eq!(only_plotter(tidy(listed)).unwrap(), "/dev/cu.usbmodem1");
    }

    #[test]
    fn none_or_several_is_an_error() {
        assert_eq!(only_plotter(Vec::new()), Err(PlotterError::NotFound));
        let two = only_plotter(vec![port("COM3", EIBOTBOARD), port("COM4", EIBOTBOARD)]);
        assert_eq!(two.unwrap_err().to_string(), "there is more than one plotter: COM3, COM4");
    }
}
