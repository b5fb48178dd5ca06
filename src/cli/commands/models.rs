use clap::Args;
use serde_json::json;

use crate::cli::failure::Outcome;
use crate::cli::output::{say, say_json};
use crate::plotter::profile::Profile;

/// List the plotter models that a calibration can name
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  plotle models")]
pub struct Models {
    /// Print one line of JSON a model
    #[arg(long)]
    json: bool,
}

impl Models {
    pub fn run(self) -> Outcome {
        let row = |[id, name, travel, lift, heights]: [&str; 5]| {
            say(format!("{id:<17}{name:<17}{travel:<13}{lift:<11}{heights}"))
        };
        if !self.json {
            row(["model", "name", "travel, mm", "lift", "pen up / down"])?;
        }
        for (id, Profile { name, travel_mm, lift, pen_up, pen_down, .. }) in Profile::all() {
            if self.json {
                say_json(&json!({
                    "model": id, "name": name, "travel_mm": travel_mm,
                    "lift": lift.id, "pen_up": pen_up, "pen_down": pen_down,
                }))?;
            } else {
                let travel = format!("{} × {}", travel_mm[0], travel_mm[1]);
                row([
                    id,
                    &name,
                    &travel,
                    &lift.id,
                    &format!("{pen_up} / {}", lift.lift.show(pen_down)),
                ])?;
            }
        }
        Ok(())
    }
}
