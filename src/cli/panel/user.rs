//! The user, who says what the game made of each word.

use crate::Stop;
use crate::cli::ask;
use crate::cli::output::note;
use crate::player::PlayError;
use crate::player::panel::{Attempt, Referee, Verdict};
use crate::words::folded;

pub struct User<'a> {
    stop: &'a Stop,
    /// In Strands a word takes a colour, and nothing is known without the user.
    is_strands: bool,
    has_ended: bool,
}

impl<'a> User<'a> {
    /// Once the input has ended, every word counts as taken.
    pub fn of_words(stop: &'a Stop) -> Self {
        Self { stop, is_strands: false, has_ended: false }
    }

    pub fn of_strands(stop: &'a Stop) -> Self {
        Self { stop, is_strands: true, has_ended: false }
    }

    fn question(&self, attempts: &[Attempt]) -> String {
        match attempts {
            [one] if self.is_strands => {
                format!(
                    "Did {} stick? [Y]es, [n]o, blue or yellow if it took the other colour, missed, or quit",
                    one.word.to_uppercase()
                )
            }
            [one] => format!(
                "Did the game take {}? [Y]es, [n]o, missed, or quit",
                one.word.to_uppercase()
            ),
            _ => "Type any words that the game refused, and press Enter. Or quit".into(),
        }
    }
}

impl Referee for User<'_> {
    fn judge(&mut self, attempts: &[Attempt]) -> Result<Vec<Verdict>, PlayError> {
        while !self.has_ended {
            note!("{}", self.question(attempts));
            match ask::answer(self.stop)? {
                None if self.is_strands => {
                    return Err(PlayError::Abandoned("the input ended before the game did".into()));
                }
                None => self.has_ended = true,
                Some(line) => match verdicts(&line, attempts) {
                    Some(verdicts) => return Ok(verdicts),
                    None if ["q", "quit", "exit"].contains(&line.as_str()) => {
                        return Err(PlayError::Abandoned("you quit the game".into()));
                    }
                    None => note!("{line:?} is not understood."),
                },
            }
        }
        Ok(vec![Verdict::Taken; attempts.len()])
    }
}

fn verdicts(line: &str, attempts: &[Attempt]) -> Option<Vec<Verdict>> {
    let line: String = folded(line).collect();
    let verdict = match (line.as_str(), attempts) {
        ("y" | "yes" | "ok", _) | ("none", [_, _, ..]) => Verdict::Taken,
        ("n" | "no" | "r" | "refused", [_]) => Verdict::Refused,
        ("m" | "missed", [_]) => Verdict::Missed,
        ("blue" | "b", [_]) => Verdict::TakenAs { spangram: false },
        ("yellow" | "spangram", [_]) => Verdict::TakenAs { spangram: true },
        _ => {
            let named: Vec<_> = line.split([' ', ',']).filter(|word| !word.is_empty()).collect();
            let of = |it: &Attempt| {
                if named.contains(&it.word.as_str()) { Verdict::Refused } else { Verdict::Taken }
            };
            let are_known = named.iter().all(|word| attempts.iter().any(|it| it.word == *word));
            // Typing the one word that was asked about could mean either.
            return (are_known && (named.is_empty() || attempts.len() > 1))
                .then(|| attempts.iter().map(of).collect());
        }
    };
    Some(vec![verdict; attempts.len()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_words_that_are_named_were_refused() {
        let attempts =
            ["milk", "lime"].map(|word| Attempt { word: word.into(), letters: Vec::new() });
        assert_eq!(verdicts("LIME,", &attempts), Some(vec![Verdict::Taken, Verdict::Refused]));
        assert_eq!(verdicts("", &attempts), Some(vec![Verdict::Taken; 2]));
        assert_eq!([verdicts("lemon", &attempts), verdicts("n", &attempts)], [None, None]);
        assert_eq!(verdicts("n", &attempts[..1]), Some(vec![Verdict::Refused]));
    }
}
