//! A whole game on the simulator: `cargo run --example robot`
//!
//! For a real plotter, use `Calibration::load`, `Connection::open` and `LiveCamera::open`.

use std::error::Error;

use plotle::Stop;
use plotle::games::wordle::{Mode, Solver};
use plotle::player::{Event, Game, Robot, Sighted};
use plotle::plotter::Connection;
use plotle::sim::{Scene, Simulator};
use plotle::words::Lexicon;

fn main() -> Result<(), Box<dyn Error>> {
    let scene = Scene::new("pilot".parse()?, 1);
    let simulator = Simulator::new(&scene);
    let calibration = scene.calibration();

    let connection = Connection::over(simulator.port(), calibration.machine().clone())?;
    let (stop, mut camera) = (Stop::default(), simulator.camera());
    let mut robot = Robot::new(connection.start(&stop)?, calibration.clone());
    let mut game = Game::new(Solver::new(Lexicon::builtin(), Mode::Normal));
    game.play(
        &mut Sighted::new(&mut robot, &mut camera, Lexicon::builtin(), &stop),
        &mut |event| {
            if let Event::Board([.., row]) = event {
                println!("{} {}", row.marks.squares(), row.word);
            }
        },
    )?;

    let trip = robot.finish()?;
    println!("{} touches in {:?}", simulator.evidence().touches, trip.duration);
    Ok(())
}
