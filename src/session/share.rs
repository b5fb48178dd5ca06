//! A finished game in the few lines that people pass on, which give no word away.

use jiff::civil::{Date, date};

use super::records::Record;
use crate::games::GameKind;
use crate::support::phrases;

/// The day of Wordle number 0.
const FIRST_WORDLE: Date = date(2021, 6, 19);

/// Such as "Wordle 1,234 3/6*" or "Strands: won with 7 words". Only a game that is known to be the
/// NYT's, or to be of `day`, has a number.
pub fn heading(record: &Record, day: Option<Date>) -> String {
    let title = GameKind::named(&record.game).map_or(record.game.as_str(), |game| game.title);
    if record.guesses.is_empty() {
        let words = phrases::count(record.words.len(), "word", "words");
        return format!("{title}: {} with {words}", record.outcome());
    }
    let number = day.or(record.nyt_day).map(|day| (day - FIRST_WORDLE).get_days());
    let number = number.and_then(|number| usize::try_from(number).ok());
    let number = number.map(|it| format!(" {}", phrases::thousands(it))).unwrap_or_default();
    let score = match record {
        Record { unconfirmed: true, .. } => return format!("{title}{number}: unconfirmed"),
        Record { won: true, guesses, .. } => guesses.len().to_string(),
        _ => "X".into(),
    };
    format!("{title}{number} {score}/{}{}", record.max_guesses, if record.hard { "*" } else { "" })
}

/// The heading, and below it the coloured squares of a game that has them.
pub fn text(record: &Record, day: Option<Date>) -> String {
    let rows = record.guesses.iter().filter(|_| !record.unconfirmed);
    let grid: String = rows.map(|row| format!("\n{}", row.marks.squares())).collect();
    format!("{}\n{grid}", heading(record, day)).trim_end().into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::strands;
    use crate::session::records::Venue;

    #[test]
    fn it_reads_as_the_games_own_share_text() {
        let won = Record::of_rows(Venue::Plotter, "crane:bbbyb pilot:ggggg", 9.0);
        let nyts = Record { nyt_day: Some(date(2024, 3, 15)), hard: true, ..won.clone() };
        assert_eq!(text(&nyts, None), "Wordle 1,000 2/6*\n\n⬛⬛⬛🟨⬛\n🟩🟩🟩🟩🟩");
        assert_eq!(heading(&won, None), "Wordle 2/6");
        assert_eq!(heading(&won, Some(date(2022, 1, 1))), "Wordle 196 2/6");
        assert_eq!(heading(&Record { won: false, ..won.clone() }, Some(Date::MIN)), "Wordle X/6");
        let unseen = Record { won: false, unconfirmed: true, ..won };
        assert_eq!(text(&unseen, None), "Wordle: unconfirmed");
        let words = vec!["pear".into()];
        let other = Record { won: true, words, ..Record::of(strands::KIND, Venue::Browser, 1.0) };
        assert_eq!(text(&other, None), "Strands: won with 1 word");
    }
}
