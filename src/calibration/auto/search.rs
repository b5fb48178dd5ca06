//! The procedure: get a first letter, narrow the filter, check it, and clear the row.

use std::sync::Arc;

use nalgebra::Matrix2;

use super::filter::ParticleFilter;
use super::first_touch::first_touch;
use super::pose::Start;
use super::touch::{KeyMap, Observation};
use super::{Found, Halt, Prober, Progress, Refusal};
use crate::calibration::fit::{self, Fit};
use crate::games::wordle::keyboard::{self, IPAD_MM_PER_PIXEL};
use crate::geometry::{Bed, Point, Vector};
use crate::screen::{Key, Target};

const SURE_OF_BACKSPACE: f32 = 0.85;
/// In pixels, of which a key is 43 wide: the doubt that it works for, and the most that it accepts.
const DOUBT: (f64, f64) = (3.3, 6.0);
/// In key widths.
pub const WANTED_DOUBT: f64 = DOUBT.0 / keyboard::KEY_WIDTH;
const MAX_SINGLE_TAPS: usize = 20;
const MAX_ROUNDS: usize = 9;
const MAX_TRIES: usize = 5;

/// Starts from `near`, over a letter, with the open row empty. With `deepest`, it first lowers the
/// stylus step by step until a letter appears, and never past that height.
pub fn locate<P: Prober>(
    prober: &mut P,
    keys: &Arc<KeyMap>,
    near: Point<Bed>,
    deepest: Option<f64>,
    report: &mut dyn FnMut(Progress<'_>),
) -> Result<Found, P::Error> {
    let is_final = |row: &str| !row.is_empty() && !row.contains('?');
    let (first_tap, row) = first_touch(prober, near, deepest, "", &is_final, report)?;
    let Some(face) = row.chars().next().and_then(|it| keys.layout.target(Key::Letter(it))) else {
        report(Progress::LeftBehind(&row));
        return Err(Refusal::Inconsistent.into());
    };
    let mut search = Search {
        filter: filter_from(keys, first_tap, face),
        keys: keys.clone(),
        prober,
        report,
        row,
        taps: 1,
    };
    let verdict = search.narrow().and_then(|()| search.check());
    let verdict = match verdict {
        Err(Halt::Failed(_)) => verdict,
        _ => verdict.and(search.clear()),
    };
    if !search.row.is_empty() {
        (search.report)(Progress::LeftBehind(&search.row));
    }
    verdict.map_err(Halt::into_error)?;
    let (layout, stroke) = (keys.layout.clone(), search.prober.machine().stroke);
    let keys = keyboard::anchors(&layout)
        .iter()
        .map(|it| (it.key, search.filter.place_of(it.centre)))
        .collect();
    let fit = Fit::new(&fit::samples(&layout, &keys)).ok_or(Refusal::Inconsistent)?;
    let doubt_mm = search.filter.doubt() * fit.scales()[0];
    Ok(Found { layout, keys, doubt_mm, taps: search.taps, stroke: deepest.map(|_| stroke) })
}

/// The poses in which `tap` types the letter of `face`.
fn filter_from(keys: &Arc<KeyMap>, tap: Point<Bed>, face: Target) -> ParticleFilter<Observation> {
    let start = Start {
        tap,
        // The user aimed at the key, so its middle is likelier than its rim.
        aim: (face.centre, [(0.8, 10.0), (0.2, 18.0)]),
        usual: Matrix2::identity() / IPAD_MM_PER_PIXEL,
        turn: None,
        // Most tablets and machines are true, but a phone squeezes the keys, and a clone's axes can differ.
        scale: [(0.5, 0.15), (0.5, 0.4)],
        squeeze: [(0.8, 0.01), (0.2, 0.2)],
        skew: [(0.9, 0.006), (0.1, 0.05)],
        // From an iPad under a machine that moves half as far as it is sent, to a phone, or an iPad
        // mini under one that moves a third too far.
        scales: 2.3 * IPAD_MM_PER_PIXEL..=8.6 * IPAD_MM_PER_PIXEL,
        guesses_touch: false,
    };
    let mut filter = ParticleFilter::new(
        start,
        keyboard::anchors(&keys.layout).iter().map(|it| it.centre).collect(),
    );
    filter.learn(Observation::new(keys, "", vec![tap], &face.key.to_string()));
    filter
}

struct Search<'a, P> {
    prober: &'a mut P,
    report: &'a mut dyn FnMut(Progress<'_>),
    keys: Arc<KeyMap>,
    filter: ParticleFilter<Observation>,
    row: String,
    taps: usize,
}

impl<P: Prober> Search<'_, P> {
    fn narrow(&mut self) -> Result<(), Halt<P::Error>> {
        let (mut singles, mut rounds, mut surprises) = (0, 0, 0);
        while self.filter.doubt() > DOUBT.0 && singles < MAX_SINGLE_TAPS && rounds < MAX_ROUNDS {
            let is_explained = if let Some(mut points) = self.sure_deletions() {
                rounds += 1;
                let mut probes =
                    self.filter.best_probes(&self.keys, self.keys.columns, self.prober.machine());
                // Right to left from Backspace is the shortest way.
                probes.sort_by(|a, b| self.column(*b).total_cmp(&self.column(*a)));
                points.append(&mut probes);
                self.tap(points, &|_| false)?
            } else {
                singles += 1;
                let (point, before) =
                    (self.single_probe().ok_or(Refusal::NoSafeTap)?, self.row.clone());
                self.tap(vec![point], &|row| row != before && !row.contains('?'))?
            };
            surprises += usize::from(!is_explained);
            // Until Backspace is sure, a filter that is wrong could not be trusted to avoid Enter.
            if surprises > usize::from(rounds > 0) {
                return Err(Refusal::Inconsistent.into());
            }
            let doubt = self.filter.doubt() / keyboard::KEY_WIDTH;
            (self.report)(Progress::Narrowing { row: &self.row, doubt });
        }
        if self.filter.doubt() > DOUBT.1 { Err(Refusal::TooVague.into()) } else { Ok(()) }
    }

    fn single_probe(&mut self) -> Option<Point<Bed>> {
        let machine = self.prober.machine();
        let backspace = self.filter.best_backspace(&self.keys, machine);
        let is_likely =
            backspace.is_some_and(|point| self.filter.backspace_chance(&self.keys, point) > 0.5);
        if self.row.chars().count() == self.keys.columns || (is_likely && !self.row.is_empty()) {
            backspace.or_else(|| self.filter.backspace_or_board(&self.keys, machine))
        } else {
            self.filter.best_probes(&self.keys, 1, machine).pop()
        }
    }

    /// Types the letters at the corners, aiming as a game would.
    fn check(&mut self) -> Result<(), Halt<P::Error>> {
        (self.report)(Progress::Checking);
        for face in self.keys.layout.targets().filter(|it| !matches!(it.key, Key::Other(_))) {
            if !self.prober.machine().reaches(self.filter.place_of(face.centre)) {
                return Err(Refusal::OutOfReach(face.key).into());
            }
        }
        let corners = keyboard::corner_letters(&self.keys.layout);
        let mut unproven = String::from_iter(corners.iter().map(|it| it.key.to_string()));
        for _ in 0..MAX_TRIES {
            let faces =
                unproven.chars().filter_map(|letter| self.keys.layout.target(Key::Letter(letter)));
            let mut points = self.sure_deletions().ok_or(Refusal::TooVague)?;
            points.extend(faces.map(|face| self.filter.place_of(face.centre)));
            if !points
                .iter()
                .all(|&point| self.filter.is_safe(&self.keys, point, self.prober.machine()))
            {
                return Err(Refusal::TooVague.into());
            }
            let before = self.row.clone();
            if !self.tap(points, &|row| row == unproven)? {
                return Err(Refusal::Inconsistent.into());
            }
            let kept = before.chars().zip(self.row.chars()).take_while(|(a, b)| a == b).count();
            let typed = String::from_iter(self.row.chars().skip(if self.row == unproven {
                0
            } else {
                kept
            }));
            unproven.retain(|letter| !typed.contains(letter));
            if unproven.is_empty() {
                return Ok(());
            }
        }
        Err(Refusal::TooVague.into())
    }

    fn clear(&mut self) -> Result<(), Halt<P::Error>> {
        for _ in 0..MAX_TRIES {
            let Some(points) = self.sure_deletions().filter(|points| !points.is_empty()) else {
                break;
            };
            // A filter that has just been proved wrong must not go on tapping.
            if !self.tap(points, &str::is_empty)? {
                break;
            }
        }
        if self.row.is_empty() { Ok(()) } else { Err(Refusal::TooVague.into()) }
    }

    /// The taps that empty the row, if Backspace is sure. They go from side to side of the key,
    /// since two in one place would have to wait.
    fn sure_deletions(&self) -> Option<Vec<Point<Bed>>> {
        let (filter, machine) = (&self.filter, self.prober.machine());
        let is_sure = |&point: &Point<Bed>| {
            filter.backspace_chance(&self.keys, point) > SURE_OF_BACKSPACE
                && filter.is_safe(&self.keys, point, machine)
        };
        let sides =
            [-8.0, 8.0].map(|x| filter.place_of(self.keys.backspace() + Vector::new(x, 0.0)));
        let sides = if sides.iter().all(is_sure) {
            sides
        } else {
            [filter.best_backspace(&self.keys, machine).filter(is_sure)?; 2]
        };
        Some(sides.into_iter().cycle().take(self.row.chars().count()).collect())
    }

    fn column(&self, point: Point<Bed>) -> f64 {
        self.filter.poses[0].onto_screen.apply(point).x
    }

    /// Gives whether the filter could explain what the taps did.
    fn tap(
        &mut self,
        taps: Vec<Point<Bed>>,
        is_final: &dyn Fn(&str) -> bool,
    ) -> Result<bool, Halt<P::Error>> {
        let after = self.prober.tap(&taps, is_final).map_err(Halt::Failed)?;
        tracing::info!("{} taps made {:?} of {:?}", taps.len(), after, self.row);
        self.taps += taps.len();
        let before = std::mem::replace(&mut self.row, after.clone());
        Ok(self.filter.learn(Observation::new(&self.keys, &before, taps, &after)))
    }
}
