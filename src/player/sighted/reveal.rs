//! Gathers a row's colours tile by tile as they are revealed. A winning row starts to bounce as
//! its last tile lands, so no one frame need show it whole.

use std::collections::BTreeMap;
use std::task::Poll::{self, Pending, Ready};
use std::time::Duration;

use crate::games::wordle::Row;
use crate::vision::ReadError;
use crate::vision::readers::wordle::{Colouring, Seen, SeenRow, Swatch, View};
use crate::words::{Lexicon, Word};

/// By now the first tile would have turned, even on a clone that asks its server first.
const FIRST_TILE: Duration = Duration::from_millis(1100);
/// For each tile, the time by which all have turned: in the game, and in the slowest copy.
const EACH_TILE: [Duration; 2] = [Duration::from_millis(440), Duration::from_millis(640)];
/// A tile whose letter fits worse than this is not the tile that was typed there. A screenshot can
/// show no other.
const WORST_LETTER: f32 = 5.0;
/// As a share of white. A screenshot's colour that changes by more is still fading in.
const STEADY: f32 = 0.006;
/// In a photo, two tiles of one colour differ by less, and one that is caught turning by more.
const ALIKE: f32 = 0.025;

/// What became of a word after Enter.
pub enum Outcome {
    /// With the rows above it.
    Scored(Colouring),
    /// It stands as it was typed.
    Standing,
    /// The game has emptied the row.
    Cleared,
    /// Some of its tiles have been coloured, and the rest stay as they were typed.
    PartlyBare,
}

pub struct Reveal<'a> {
    known: &'a [SeenRow],
    guess: Word,
    lag: Duration,
    /// Each tile's colour in the last two frames that showed it. One alone could be caught turning.
    sightings: Vec<[Option<Swatch>; 2]>,
    was_seen: Vec<bool>,
    last_row: Option<Row>,
}

impl<'a> Reveal<'a> {
    pub fn new(known: &'a [SeenRow], guess: Word, lag: Duration) -> Self {
        let (sightings, was_seen) = (vec![[None; 2]; guess.length()], vec![false; guess.length()]);
        Self { known, guess, lag, sightings, was_seen, last_row: None }
    }

    pub fn see(
        &mut self,
        view: &View,
        lexicon: &Lexicon,
        elapsed: Duration,
    ) -> Result<Poll<Outcome>, ReadError> {
        let (index, number) = (self.known.len(), self.known.len() + 1);
        let tiles = view.tiles.get(index).ok_or(ReadError::Covered)?;
        for (place, (tile, letter)) in tiles.iter().zip(self.guess.letters()).enumerate() {
            self.was_seen[place] |= tile.is_visible();
            if let Seen::Scored(seen, swatch) = tile
                && (view.is_flat || seen.cost(letter) < WORST_LETTER)
            {
                self.sightings[place] = [self.sightings[place][1], Some(*swatch)];
            }
        }
        let has_waited = |time| elapsed > self.lag + time;
        let all_turned = EACH_TILE.map(|each| has_waited(each * self.guess.length() as u32));
        let is_late = has_waited(FIRST_TILE);
        let steady = self.steady_swatches(view.is_flat);
        // A bare tile at the end may have yet to turn.
        let last_tile = tiles.last().and_then(Seen::scored).map(|it| it.1);
        let last_tile = last_tile.or(self.sightings.last().and_then(|it| it[1]));
        let may_change = last_tile.is_some_and(|it| it.is_bare) && !all_turned[1];
        if may_change {
            return Ok(Pending);
        }
        let whole = self.read_whole(view, lexicon).filter(|_| steady.is_some() || !view.is_flat);
        if let Some(colouring) = whole {
            return Ok(Ready(Outcome::Scored(colouring)));
        } else if let Some(swatches) = steady {
            let rows = [self.known, &[SeenRow { word: self.guess, swatches }]].concat();
            // The keys change only after the last tile, so they may still show the rows before.
            return match Colouring::of(lexicon, rows, &BTreeMap::new(), view.is_flat) {
                Ok(colouring) => Ok(Ready(Outcome::Scored(colouring))),
                Err(ReadError::Impossible) if view.is_flat => Err(ReadError::Impossible),
                Err(_) => Err(ReadError::UnclearColours(number)),
            };
        }

        let all = |kind: fn(&Seen) -> bool| tiles.iter().all(kind);
        let is_as_left = || {
            view.is_framed()
                && (0..index).all(|above| view.tiles[above].iter().any(Seen::has_letter))
        };
        let is_unscored = self.sightings.iter().all(|it| it[1].is_none());
        if all(|tile| matches!(tile, Seen::Typed(_))) {
            Ok(if is_late { Ready(Outcome::Standing) } else { Pending })
        } else if all(|tile| matches!(tile, Seen::Empty)) && is_unscored && is_as_left() {
            Ok(if is_late { Ready(Outcome::Cleared) } else { Pending })
        } else if all(Seen::has_letter)
            && tiles.iter().any(|it| it.typed().is_some())
            && !self.has_seen_grey()
        {
            Ok(if all_turned[1] { Ready(Outcome::PartlyBare) } else { Pending })
        } else if (!view.is_flat && self.was_seen.contains(&false))
            || all_turned[usize::from(view.is_flat)]
        {
            Err(ReadError::Hidden(number))
        } else {
            Ok(Pending)
        }
    }

    /// Whether the game has surely taken the word, and most of its tiles have yet to turn.
    pub fn has_just_begun(&self, elapsed: Duration) -> bool {
        let last_turned = self.sightings.iter().rposition(|it| it[1].is_some_and(|it| !it.is_bare));
        matches!(last_turned, Some(0 | 1)) && elapsed < self.lag + 2 * EACH_TILE[0]
    }

    fn has_seen_grey(&self) -> bool {
        self.known
            .iter()
            .flat_map(|row| &row.swatches)
            .chain(self.sightings.iter().flatten().flatten())
            .any(Swatch::is_grey)
    }

    /// A tile that has finished turning, and that `swatch` looks just like.
    fn twin_of(&self, swatch: &Swatch) -> Option<Swatch> {
        let is_alike = |a: &Swatch, b: &Swatch| !a.is_bare && !b.is_bare && a.difference(b) < ALIKE;
        let twice = self.sightings.iter().filter_map(|&[first, second]| first.zip(second));
        let steady = twice.filter(|(a, b)| is_alike(a, b)).map(|pair| pair.1);
        let mut settled = self.known.iter().flat_map(|row| row.swatches.clone()).chain(steady);
        settled.find(|other| is_alike(other, swatch))
    }

    /// The tiles' colours, once each has been seen twice. A mark must suit both sightings. In a
    /// photo a twin stands in for the first, which spares the last tile a frame.
    fn steady_swatches(&self, is_flat: bool) -> Option<Vec<Swatch>> {
        let steady = |&[first, second]: &[Option<Swatch>; 2]| {
            let first = first.or_else(|| self.twin_of(&second.filter(|_| !is_flat)?));
            let (first, second) =
                first.zip(second).filter(|(a, b)| !is_flat || a.difference(b) < STEADY)?;
            Some(Swatch {
                costs: [0, 1, 2].map(|mark| first.costs[mark].max(second.costs[mark])),
                ..second
            })
        };
        self.sightings.iter().map(steady).collect()
    }

    /// The board, once two frames running agree on it. A still board has the keys to go by as well,
    /// and shows whatever word was entered.
    fn read_whole(&mut self, view: &View, lexicon: &Lexicon) -> Option<Colouring> {
        let index = self.known.len();
        let scan = view.scored_row(index).and_then(|_| view.scan(lexicon).ok());
        let row = scan.as_ref().and_then(|scan| scan.reading.rows.get(index).copied());
        let is_repeat = std::mem::replace(&mut self.last_row, row) == row && row.is_some();
        let mut colouring = scan.filter(|_| is_repeat)?.colouring;
        colouring.truncate(index + 1);
        Some(colouring)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dev::testing::word;

    fn green(light: f32) -> Option<Swatch> {
        let colour = nalgebra::Vector3::new(0.4, 0.65, 0.4).add_scalar(light);
        Some(Swatch { colour, costs: [9.0, 9.0, 0.0], is_bare: false })
    }

    #[test]
    fn one_sighting_will_do_only_in_a_photo_and_beside_a_settled_twin() {
        let (settled, bare) = ([green(0.0), green(0.0)], Some(Swatch::BARE));
        for (others, last, is_flat, is_steady) in [
            (settled, green(0.01), false, true),
            (settled, green(0.01), true, false),
            (settled, green(0.1), false, false),
            ([green(0.2), green(0.1)], green(0.1), false, false),
            ([bare, bare], bare, false, false),
        ] {
            let sightings = [vec![others; 4], vec![[None, last]]].concat();
            let reveal = Reveal { sightings, ..Reveal::new(&[], word("crane"), Duration::ZERO) };
            assert_eq!(reveal.steady_swatches(is_flat).is_some(), is_steady, "{others:?} {last:?}");
        }
    }

    #[test]
    fn there_is_time_to_leave_only_while_the_first_tiles_turn() {
        for (turned, ms, has_time) in
            [(0, 300, false), (1, 400, true), (1, 2000, false), (3, 400, false)]
        {
            let mut reveal = Reveal::new(&[], word("crane"), Duration::ZERO);
            reveal.sightings[..turned].fill([None, green(0.0)]);
            assert_eq!(reveal.has_just_begun(Duration::from_millis(ms)), has_time, "{turned} {ms}");
        }
    }
}
