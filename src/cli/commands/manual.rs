use clap::{Args, Command, CommandFactory};
use clap_mangen::Man;

use crate::cli::Cli;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::output::say;

const SURROUNDINGS: &str = ".SH ENVIRONMENT
PLOTLE_BROWSER names Chromium or Chrome. PLOTLE_NYT_URL replaces the address that puzzles come from.
PLOTLE_SMTP_PASSWORD is the mail server's password. PLOTLE_TOKEN is the console's token.
PLOTLE_LOG, PLOTLE_MODEL_DIR, PLOTLE_SMTP and PLOTLE_MAIL_FROM stand for their options.
.SH FILES
~/.config/plotle/calibration.toml, ~/.local/share/plotle/games and ~/.cache/plotle
";

/// Print a manual page of every command, for man
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  plotle manual > ~/.local/share/man/man1/plotle.1")]
pub struct Manual {}

impl Manual {
    pub fn run(self) -> Outcome {
        let mut cli = Cli::command().disable_help_subcommand(true);
        cli.build();
        let mut page = Vec::new();
        let man = Man::new(cli.clone());
        (man.render_title(&mut page))
            .and_then(|()| man.render_name_section(&mut page))
            .and_then(|()| man.render_synopsis_section(&mut page))
            .and_then(|()| man.render_options_section(&mut page))
            .map_err(|error| Failure::of_output(error.kind()))?;
        let mut page =
            String::from_utf8_lossy(&page).into_owned() + &examples(&cli) + ".SH COMMANDS\n";
        for command in cli.get_subcommands().flat_map(leaves) {
            page += &section(command).map_err(|error| Failure::of_output(error.kind()))?;
        }
        page += SURROUNDINGS;
        let escape = |sign: char| {
            if sign.is_ascii() { sign.into() } else { format!("\\[u{:04X}]", u32::from(sign)) }
        };
        say(page.trim_end().chars().map(escape).collect::<String>())
    }
}

fn leaves(command: &Command) -> Vec<&Command> {
    let children = command.get_subcommands().filter(|child| child.get_name() != "help");
    if command.has_subcommands() { children.collect() } else { vec![command] }
}

/// A page of its own, less its headings and the options that every command has.
fn section(command: &Command) -> std::io::Result<String> {
    let hide = |option: clap::Arg| {
        let is_common = option.is_global_set() || option.get_id() == "help";
        if is_common { option.hide(true) } else { option }
    };
    let (man, mut text) = (Man::new(command.clone().mut_args(hide)), Vec::new());
    man.render_synopsis_section(&mut text)?;
    text.extend(b".PP\n");
    man.render_description_section(&mut text)?;
    man.render_options_section(&mut text)?;
    let text = String::from_utf8_lossy(&text);
    let body: String = text
        .lines()
        .filter(|line| !line.starts_with(".SH"))
        .flat_map(|line| [line, "\n"])
        .collect();
    Ok(format!(
        ".SS {}\n{body}{}",
        command.get_bin_name().unwrap_or(command.get_name()),
        examples(command)
    ))
}

fn examples(command: &Command) -> String {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    format!(".PP\n.nf\n{}\n.fi\n", text.replace('-', "\\-"))
}
