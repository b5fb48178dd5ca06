use clap::Args;

use crate::Stop;
use crate::cli::failure::Outcome;
use crate::cli::output::{note, say};
use crate::cli::rig::RigOptions;
use crate::games::wordle::Key;
use crate::player::Hands;
use crate::words::Word;

/// Tap one word, and Enter
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle type crane                        on the plotter that is plugged in
  plotle type crane --dry-run              print the commands instead
  plotle type crane --preview crane.png    draw the path instead")]
pub struct Type {
    /// Five letters, which need not be a word that the game knows
    word: Word,

    #[command(flatten)]
    rig: RigOptions,
}

impl Type {
    pub fn run(self, stop: &Stop) -> Outcome {
        let mut rig = if self.rig.sim {
            self.rig.start_simulated(&self.rig.scene(self.word, 0)?, stop)?.0
        } else {
            self.rig.start(stop)?
        };
        let clearing = if self.rig.clear { &Key::TO_CLEAR[..] } else { &[] };
        let outcome = rig.robot.press(&[clearing, &Key::to_enter(self.word)].concat(), 0);
        let seconds = rig.finish(outcome)?.duration.as_secs_f64();
        if self.rig.is_dry() {
            return Ok(());
        }
        note!("The carriage is back at home.");
        say(format!("Tapped {} and Enter in {seconds:.1} s.", self.word.capitals()))
    }
}
