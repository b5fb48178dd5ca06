//! Plans the taps of a word, and prints the plan as JSON: `cargo run --example plan -- crane`

use std::error::Error;

use plotle::calibration::Calibration;
use plotle::games::wordle::Key;
use plotle::geometry::Point;
use plotle::motion::Plan;

fn main() -> Result<(), Box<dyn Error>> {
    let word = std::env::args().nth(1).as_deref().unwrap_or("crane").parse()?;
    let calibration = Calibration::example();
    let targets = calibration.targets(&Key::to_enter(word));
    let plan = Plan::tapping(calibration.machine(), Point::HOME, &targets);
    eprintln!("{word} takes {:?} on the {}", plan.duration(), calibration.machine().name());
    println!("{}", serde_json::to_string(&plan)?);
    Ok(())
}
