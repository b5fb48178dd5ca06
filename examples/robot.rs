//! A whole game on the simulator: `cargo run --example robot`
//!
//! For a real plotter, use `Calibration::load` and `Connection::open`, and eyes of your own.

use std::error::Error;

use plotle::Stop;
use plotle::games::wordle::{Mode, Solver};
use plotle::player::{Event, Game, Robot};
use plotle::plotter::Connection;
use plotle::sim::{Scene, Simulator};
use plotle::words::Lexicon;

fn main() -> Result<(), Box<dyn Error>> {
    let scene = Scene::new("pilot".parse()?, 1);
    let simulator = Simulator::new(&scene);
    let calibration = scene.calibration();

    let connection = Connection::over(simulator.port(), calibration.machine().clone())?;
    let mut robot = Robot::new(connection.start(&Stop::default())?, calibration.clone());
    let mut game = Game::new(Solver::new(Lexicon::builtin(), Mode::Normal));
    game.play(&mut robot, &mut simulator.onlooker(), &mut |event| {
        if let Event::Board([.., row]) = event {
            println!("{} {}", row.marks.squares(), row.word);
        }
    })?;

    let trip = robot.finish()?;
    println!("{} touches in {:?}", simulator.evidence().touches, trip.duration);
    Ok(())
}
