use std::str::FromStr;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::entry::EntryRules;
use super::sight::Description;
use crate::screen::{Layout, Shown};

/// New York's, written out so that no time zone database is needed.
const NEW_YORK: &str = "EST5EDT,M3.2.0,M11.1.0";

/// When a game's next puzzle comes out.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Turnover {
    OwnMidnight,
    ThreeInNewYork,
}

/// What the rest of the program knows of a game.
#[derive(Debug, Clone, Copy)]
pub struct GameKind {
    /// As commands and records have it.
    pub name: &'static str,
    pub title: &'static str,
    pub(crate) turnover: Turnover,
    pub(crate) layout: fn() -> Layout,
    /// There are none for a game that has a keyboard.
    pub(crate) entry: Option<&'static EntryRules>,
    /// The same holds for this.
    pub(crate) describe: Option<fn(&Shown) -> Description>,
}

impl GameKind {
    /// By its name or its title, however that is spaced or capitalised.
    pub fn named(name: &str) -> Option<Self> {
        let bare = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
        super::ALL.into_iter().find(|game| [game.name, game.title].map(bare).contains(&bare(name)))
    }

    /// The day whose puzzle is current at `now`, for a player in `zone`.
    pub(crate) fn day_at(self, now: Timestamp, zone: &TimeZone) -> Date {
        match self.turnover {
            Turnover::OwnMidnight => zone.to_datetime(now).date(),
            Turnover::ThreeInNewYork => {
                let new_york = TimeZone::posix(NEW_YORK).expect("the rule is well formed");
                (new_york.to_datetime(now) - SignedDuration::from_hours(3)).date()
            }
        }
    }
}

impl FromStr for GameKind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let names = || super::ALL.map(|game| game.name).join(", ");
        Self::named(name).ok_or_else(|| format!("there is no game {name:?}; there are {}", names()))
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::games::{bee, wordle};

    #[test]
    fn each_game_has_its_own_day() {
        let tokyo = TimeZone::fixed(jiff::tz::offset(9));
        let day = |game: GameKind, moment: &str| game.day_at(moment.parse().unwrap(), &tokyo);
        assert_eq!(day(wordle::KIND, "2025-01-09T15:00Z"), date(2025, 1, 10));
        for (moment, expected) in [
            ("2025-01-10T07:59Z", date(2025, 1, 9)),
            ("2025-01-10T08:00Z", date(2025, 1, 10)),
            ("2025-07-10T06:59Z", date(2025, 7, 9)),
            ("2025-07-10T07:00Z", date(2025, 7, 10)),
            ("2025-03-09T07:00Z", date(2025, 3, 9)),
        ] {
            assert_eq!(day(bee::KIND, moment), expected, "{moment}");
        }
    }
}
