//! Chooses where to tap. A point is allowed only if it is safe in every pose still believed possible.

use fastrand::Rng;

use super::filter::ParticleFilter;
use super::pose::Pose;
use super::touch::{KeyMap, Observation, Spot, entropy};
use crate::games::wordle::keyboard::MAX_KEYS;
use crate::geometry::{Bed, Point, Screen, Vector};
use crate::motion::Machine;
use crate::screen::Key;

/// In pixels: the least distance from Enter, the greatest from any key, and that which all but a
/// fiftieth of the poses keep within.
pub const ENTER_MARGIN: f32 = 4.0;
pub const OUTSIDE_LIMITS: (f32, f32) = (100.0, 45.0);
/// From the middle of the keyboard, how far to each side and upward any page has only its board.
const BOARD: Vector = Vector::new(240.0, 400.0);
/// Each key, and nothing.
const OUTCOMES: usize = MAX_KEYS + 1;
const CANDIDATES: usize = 400;
/// The poses by which a candidate's worth is judged. Its safety is judged by all.
const SAMPLE_SIZE: usize = 600;

impl ParticleFilter<Observation> {
    pub fn is_safe(&self, keys: &KeyMap, point: Point<Bed>, machine: &Machine) -> bool {
        self.is_safe_if(keys, point, machine, |_| false)
    }

    /// Backspace's middle, for a full row that no safe tap can change. A few poses, which take a
    /// letter for a bounce or a miss, may have that point far above the keys. The board lies
    /// there, and a tap on it does nothing.
    pub fn backspace_or_board(&self, keys: &KeyMap, machine: &Machine) -> Option<Point<Bed>> {
        let is_on_board =
            |at: Point<Screen>| at.x.abs() < BOARD.x && (-BOARD.y..0.0).contains(&at.y);
        Some(self.place_of(keys.backspace()))
            .filter(|&it| self.is_safe_if(keys, it, machine, is_on_board))
    }

    /// As [`Self::is_safe`], but a tap may also go far from the keys where the page `is_inert`.
    fn is_safe_if(
        &self,
        keys: &KeyMap,
        point: Point<Bed>,
        machine: &Machine,
        is_inert: impl Fn(Point<Screen>) -> bool,
    ) -> bool {
        let is_harmless = |pose: &Pose| {
            let spot = spot(keys, pose, point);
            spot.from_enter > ENTER_MARGIN
                && (spot.from_keys < OUTSIDE_LIMITS.0 || is_inert(pose.onto_screen.apply(point)))
        };
        let spots = || self.poses.iter().map(|pose| spot(keys, pose, point));
        machine.reaches(point)
            && self.poses.iter().all(is_harmless)
            && 50 * spots().filter(|spot| spot.from_keys > OUTSIDE_LIMITS.1).count()
                < self.poses.len()
    }

    /// How likely a tap at `point` is to be on Backspace, compared with one at its centre.
    pub fn backspace_chance(&self, keys: &KeyMap, point: Point<Bed>) -> f32 {
        let chances = self.poses[..SAMPLE_SIZE]
            .iter()
            .map(|pose| spot(keys, pose, point).chance_of(Key::Backspace));
        chances.sum::<f32>()
            / SAMPLE_SIZE as f32
            / keys.at(keys.backspace()).chance_of(Key::Backspace)
    }

    /// The safe point that is likeliest to be on Backspace.
    pub fn best_backspace(&self, keys: &KeyMap, machine: &Machine) -> Option<Point<Bed>> {
        let each = self.poses[..CANDIDATES].iter().map(|pose| pose.onto_bed(keys.backspace()));
        let (mean, first_tap) = (self.place_of(keys.backspace()), self.start.tap);
        // Its near edge may be safe where its centre could be far off the keyboard.
        let shortened = each.clone().map(|point| first_tap + (point - first_tap) * 0.88);
        let rated = each.chain(shortened).map(|point| (self.backspace_chance(keys, point), point));
        // The middle has the most room around it, so it wins a near tie.
        let rated = rated.chain([(self.backspace_chance(keys, mean) * 1.02, mean)]);
        self.best_safe(keys, rated.filter(|rated| rated.0 > 0.01).collect(), machine)
    }

    /// Up to `count` safe points whose letters would together tell the most.
    pub fn best_probes(
        &mut self,
        keys: &KeyMap,
        count: usize,
        machine: &Machine,
    ) -> Vec<Point<Bed>> {
        let mut candidates: Vec<_> = (0..CANDIDATES).map(|_| self.candidate(keys)).collect();
        candidates.retain(|&point| self.backspace_chance(keys, point) < 0.05 || count == 1);
        let (sample, mut random) = (&self.poses[..SAMPLE_SIZE], self.random.fork());
        // The poses of a group are those that the points chosen so far would not tell apart.
        let (mut groups, mut chosen) = (vec![sample.iter().collect()], Vec::new());
        while chosen.len() < count {
            let rated = candidates
                .iter()
                .map(|&point| (information(keys, &groups, point), point))
                .collect();
            let Some(best) = self.best_safe(keys, rated, machine) else { break };
            groups = split(keys, &groups, best, &mut random);
            // The same letter twice would look like a bounce.
            let pixels = |point| {
                sample[0].onto_screen.apply(point).distance(sample[0].onto_screen.apply(best))
            };
            candidates.retain(|&point| pixels(point) > 70.0);
            chosen.push(best);
        }
        chosen
    }

    /// Somewhere on the keyboard as one pose has it, or on the way there from the first tap.
    fn candidate(&mut self, keys: &KeyMap) -> Point<Bed> {
        let pose = self.poses[self.random.usize(..self.poses.len())];
        let pixel =
            Point::new(0.0, 0.0) + keys.probed().map(|half| half * (2.0 * self.random.f64() - 1.0));
        let part = if self.random.bool() { 1.0 } else { self.random.f64() };
        self.start.tap + (pose.onto_bed(pixel) - self.start.tap) * part
    }

    fn best_safe(
        &self,
        keys: &KeyMap,
        mut rated: Vec<(f32, Point<Bed>)>,
        machine: &Machine,
    ) -> Option<Point<Bed>> {
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        rated.into_iter().map(|rated| rated.1).find(|&point| self.is_safe(keys, point, machine))
    }
}

fn spot<'a>(keys: &'a KeyMap, pose: &Pose, point: Point<Bed>) -> &'a Spot {
    keys.at(pose.onto_screen.apply(point))
}

/// The chance of each key, and last that of none.
fn outcomes(spot: &Spot) -> [(usize, f32); 3] {
    let [first, second] = [0, 1].map(|near| match spot.keys[near] {
        (key, chance) if key.is_hazard() => (OUTCOMES - 1, chance),
        (_, chance) => (spot.indices[near].into(), chance),
    });
    [first, second, (OUTCOMES - 1, 1.0 - first.1 - second.1)]
}

/// In nats, what a tap at `point` is expected to tell within each group of poses, in all.
fn information(keys: &KeyMap, groups: &[Vec<&Pose>], point: Point<Bed>) -> f32 {
    let within = |group: &Vec<&Pose>| {
        group.len() as f32 * information_of(group.iter().map(|pose| spot(keys, pose, point)))
    };
    groups.iter().filter(|group| group.len() > 1).map(within).sum()
}

/// In nats, what a tap is expected to tell if it is as likely to land on any of `spots`.
pub fn information_of<'a>(spots: impl ExactSizeIterator<Item = &'a Spot>) -> f32 {
    let (size, mut totals, mut noise) = (spots.len() as f32, [0.0; OUTCOMES], 0.0);
    for spot in spots {
        outcomes(spot).into_iter().for_each(|(outcome, chance)| totals[outcome] += chance);
        noise += spot.entropy;
    }
    entropy(totals.map(|total| total / size)) - noise / size
}

/// Splits each group by what a tap at `point` might do.
fn split<'a>(
    keys: &KeyMap,
    groups: &[Vec<&'a Pose>],
    point: Point<Bed>,
    random: &mut Rng,
) -> Vec<Vec<&'a Pose>> {
    let mut parts = vec![Vec::new(); groups.len() * OUTCOMES];
    for (index, group) in groups.iter().enumerate() {
        for &pose in group {
            let (draw, [first, second, none]) = (random.f32(), outcomes(spot(keys, pose, point)));
            let outcome = if draw < first.1 {
                first
            } else if draw < first.1 + second.1 {
                second
            } else {
                none
            };
            parts[index * OUTCOMES + outcome.0].push(pose);
        }
    }
    parts.retain(|part| !part.is_empty());
    parts
}
