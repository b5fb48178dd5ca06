use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::cli::Cli;
use crate::cli::failure::Outcome;
use crate::cli::output::say;

/// Print a script that completes plotle's commands in a shell
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle completions bash > ~/.local/share/bash-completion/completions/plotle
  plotle completions fish > ~/.config/fish/completions/plotle.fish")]
pub struct Completions {
    /// The shell to write it for
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Outcome {
        // Written to memory first, since the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "plotle", &mut script);
        say(String::from_utf8_lossy(&script).trim_end())
    }
}
