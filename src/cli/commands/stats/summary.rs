//! What the games add up to, in words.

use crate::cli::chart;
use crate::session::records::Venue;
use crate::session::statistics::{Statistics, Tally};
use crate::support::phrases;

pub fn show(Tally { venue, wordle, other_games }: &Tally) -> String {
    let place = match venue {
        Venue::Plotter => "on the plotter",
        Venue::Simulator => "on the simulator",
        Venue::Browser => "in a browser",
    };
    let played = [wordle].into_iter().chain(other_games).filter(|game| game.has_games());
    played.map(|game| show_game(game, place)).collect::<Vec<_>>().join("\n")
}

fn show_game(statistics: &Statistics, place: &str) -> String {
    let Statistics { title, games, won, unconfirmed, streak, longest_streak, ref won_in, .. } =
        *statistics;
    let mut lines = vec![format!(
        "{title} {place}: {won} won of {}. The streak is {}, and the longest was {longest_streak}.",
        phrases::count(games, "game", "games"),
        phrases::count(streak, "day", "days")
    )];
    if statistics.median_seconds > 0.0 {
        lines.push(format!("The median game takes {:.1} s.", statistics.median_seconds));
    }
    lines.extend(
        statistics.fastest_win_seconds.map(|it| format!("The fastest win took {it:.1} s.")),
    );
    if unconfirmed > 0 {
        let games = phrases::count(unconfirmed, "unconfirmed game", "unconfirmed games");
        lines.push(format!("Not counted: {games}."));
    }
    let guesses: usize = (1..).zip(won_in).map(|(guesses, games)| guesses * games).sum();
    if guesses > 0 {
        lines.push(format!("A win takes {:.2} guesses on average.\n", guesses as f64 / won as f64));
        lines.push(chart::distribution(won_in, games - won));
    }
    lines.join("\n") + "\n"
}
