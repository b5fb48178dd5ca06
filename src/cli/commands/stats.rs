use clap::Args;

use crate::cli::chart;
use crate::cli::failure::Outcome;
use crate::cli::output::{note, say, say_json};
use crate::phrases;
use crate::records::{Records, Statistics, Tally, Venue};

/// Show the streaks, the distribution and the times of the games that have been played
///
/// Games on the plotter, on the simulator and in a browser are counted apart.
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  plotle stats")]
pub struct Stats {
    /// Print one line of JSON for each place that games were played
    #[arg(long)]
    json: bool,
}

impl Stats {
    pub fn run(self) -> Outcome {
        let folder = Records::of_user();
        let (records, faults) = folder.as_ref().map(Records::read).unwrap_or_default();
        faults.iter().for_each(|fault| tracing::warn!("{fault}"));
        let tallies = Tally::all(records);
        for line in &tallies {
            if self.json { say_json(line)? } else { say(show(line))? }
        }
        match folder {
            _ if tallies.is_empty() => {
                note!("No game has been recorded yet. `plotle play --sim` plays one.")
            }
            Some(Records(folder)) if !self.json => note!("The records are in {}", folder.display()),
            _ => {}
        }
        Ok(())
    }
}

fn show(Tally { venue, statistics }: &Tally) -> String {
    let Statistics {
        games,
        won,
        streak,
        longest_streak,
        won_in,
        median_seconds,
        fastest_win_seconds,
    } = *statistics;
    let place = match venue {
        Venue::Plotter => "On the plotter",
        Venue::Simulator => "On the simulator",
        Venue::Browser => "In a browser",
    };
    let guesses: usize = (1..).zip(won_in).map(|(guesses, games)| guesses * games).sum();
    let wins = fastest_win_seconds.map(|fastest| {
        format!(
            "\nA win takes {:.2} guesses on average, and the fastest took {fastest:.1} s.",
            guesses as f64 / won as f64
        )
    });
    format!(
        "{place}: {won} won of {}. The streak is {streak}, and the longest was {longest_streak}.\nThe median game takes {median_seconds:.1} s.{}\n\n{}\n",
        phrases::count(games, "game", "games"),
        wins.unwrap_or_default(),
        chart::distribution(&won_in, games - won)
    )
}
