//! Boards and advice, in words and colours.

use std::io::{self, IsTerminal};

use crossterm::style::{Color, Stylize};

use super::failure;
use super::output::{self, note};
use crate::games::wordle::{Advice, Choice, MAX_GUESSES, Mark, Row};
use crate::player::Event;
use crate::words::capital;

const WORDS_SHOWN: usize = 8;

pub fn event(event: Event<'_>) {
    match event {
        Event::Joined(rows) if rows.len() >= MAX_GUESSES || rows.iter().any(|row| row.is_win()) => {
            note!("\nThis game is over already.\n{}", board(rows));
        }
        Event::Joined(rows) => note!("\nCarrying on from these rows.\n{}", board(rows)),
        Event::Chose(number, advice) => note!("\nGuess {number}: {}", explain(advice)),
        Event::Board(rows) => note!("\n{}", board(rows)),
        Event::Refused(word) => note!("The game refused {}; clearing the row.", word.capitals()),
        Event::Missed(word) => note!("A tap of {} was missed; clearing the row.", word.capitals()),
        Event::Mending("") => note!("The row is still empty; typing it again."),
        Event::Mending(typed) => note!("The row reads {}; mending it.", typed.to_uppercase()),
        Event::NotTaken(word) => {
            note!("The game has not taken {}; trying Enter again.", word.capitals())
        }
        Event::TabletMoved { mm } => {
            note!("The tablet has moved by up to {mm:.0} mm; following it.")
        }
        Event::CameraMoved => {
            note!("The camera has moved; a test tap found the keys where they were.")
        }
        Event::Impossible(contradiction) => {
            failure::show(contradiction);
            if contradiction.row_number() > Some(1) {
                note!("To change an earlier row, answer undo.");
            }
        }
    }
}

/// The guess, why it was chosen, and the words that remain.
pub fn explain(advice: &Advice) -> String {
    let Advice { choice, follows_strategy, candidates, .. } = advice;
    let Choice { guess, expected_guesses, win_chance, words_at_risk, .. } = *choice;
    let outlook = format!("about {expected_guesses:.2} guesses to go");
    let mut why = match win_chance * 100.0 {
        _ if *follows_strategy => "the strategy's tree has it".into(),
        _ if candidates.len() == 1 => "the only word that fits".into(),
        0.0 => format!("cannot be the answer, but leaves {outlook}"),
        ..1.0 => outlook,
        99.0.. => "almost surely the answer".into(),
        percent => format!("a {percent:.0} % chance to win now, and {outlook}"),
    };
    if let Some(words @ 1..) = words_at_risk.filter(|_| !follows_strategy) {
        why += &format!("; {} may be out of reach", output::count(words, "word", "words"));
    }
    let fit = output::count(candidates.len(), "word fits", "words fit");
    // At the start, the head of the list is only the head of the alphabet.
    let words = match candidates.len() {
        ..2000 => format!(": {}", output::some_of(candidates, WORDS_SHOWN)),
        _ => String::new(),
    };
    format!("{}\n  why: {why}\n  {fit}{words}", guess.capitals())
}

/// The guess and its alternatives, as a table.
pub fn choices(advice: &Advice) -> String {
    let line = |choice: &Choice| {
        let chance = match choice.win_chance * 100.0 {
            0.0 => "no".into(),
            ..0.1 => "< 0.1 %".into(),
            percent => format!("{percent:.1} %"),
        };
        format!(
            "\n  {:<8}  {:>13.3}  {chance:>8}",
            choice.guess.capitals(),
            choice.expected_guesses
        )
    };
    let lines: String =
        [&advice.choice].into_iter().chain(&advice.alternatives).map(line).collect();
    let is_quicker =
        |other: &Choice| other.expected_guesses < advice.choice.expected_guesses - 5e-4;
    let caveat =
        advice.choice.words_at_risk.is_some() && advice.alternatives.iter().any(is_quicker);
    format!(
        "  guess     guesses to go  wins now{lines}{}",
        if caveat { "\n\nThe first is the safest of these for unlikely words." } else { "" }
    )
}

pub fn board(rows: &[Row]) -> String {
    let line = |row: &Row| {
        let tiles: String = row.tiles().map(|(letter, mark)| tile(letter, Some(mark))).collect();
        format!("  {tiles} {}", row.marks)
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A tile, four columns wide. Without colour, brackets stand for green and parentheses for yellow.
pub fn tile(letter: char, mark: Option<Mark>) -> String {
    let letter = capital(letter);
    let Some(mark) = mark else { return format!(" {letter}  ") };
    // From the 256 colours that every terminal has.
    let (background, [open, close]) = match mark {
        Mark::Grey => (243, [' ', ' ']),
        Mark::Yellow => (136, ['(', ')']),
        Mark::Green => (28, ['[', ']']),
    };
    if output::shows_colour(io::stderr().is_terminal()) {
        format!(
            "{} ",
            format!(" {letter} ")
                .bold()
                .with(Color::AnsiValue(231))
                .on(Color::AnsiValue(background))
        )
    } else {
        format!("{open}{letter}{close} ")
    }
}
