use clap::Args;
use serde_json::json;

use crate::cli::failure::Outcome;
use crate::cli::output::{note, say, say_json};
use crate::plotter::discovery;

/// List the serial ports, and say which are plotters
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  plotle ports")]
pub struct Ports {
    /// Print one line of JSON a port
    #[arg(long)]
    json: bool,
}

impl Ports {
    pub fn run(self) -> Outcome {
        let ports = discovery::ports();
        for port in &ports {
            let (path, product) = (&port.path, &port.product);
            let id = port.usb_id.map(|(vendor, product)| format!("{vendor:04x}:{product:04x}"));
            if self.json {
                say_json(
                    &json!({"path": path, "usb_id": id, "product": product, "plotter": port.is_plotter()}),
                )?;
            } else {
                let kind = if port.is_plotter() { "plotter" } else { "" };
                let (id, product) =
                    (id.unwrap_or_default(), product.as_deref().unwrap_or_default());
                say(format!("{path:<24} {kind:<8} {id:<10} {}", product.escape_debug()).trim_end())?;
            }
        }
        if !ports.iter().any(discovery::PortInfo::is_plotter) {
            note!(
                "No plotter was found. Check that it is plugged in, with a cable that carries data."
            );
        }
        Ok(())
    }
}
