//! Chooses where to tap. A point is allowed only if it is safe in every pose still believed possible.

use std::collections::HashMap;

use super::belief::Belief;
use super::pose::Pose;
use super::touch::Spot;
use crate::games::wordle::{Key, keyboard};
use crate::geometry::{Bed, Point, Screen, Vector};
use crate::motion::Machine;

/// In pixels: the least distance from Enter, and the greatest from any key.
const ENTER_MARGIN: f32 = 9.0;
const OUTSIDE_LIMIT: f32 = 60.0;
const CANDIDATES: usize = 400;
/// The poses by which a candidate's worth is judged. Its safety is judged by all.
const JURY: usize = 600;
/// Half the size of the part of the keyboard that probes aim at.
const PROBED: Vector = Vector::new(225.0, 80.0);

impl Belief {
    pub fn is_safe(&self, point: Point<Bed>, machine: &Machine) -> bool {
        let is_harmless =
            |spot: &Spot| spot.from_enter > ENTER_MARGIN && spot.from_keys < OUTSIDE_LIMIT;
        machine.reaches(point) && self.poses.iter().all(|pose| is_harmless(spot(pose, point)))
    }

    /// How likely a tap at `point` is to be on Backspace, compared with one at its centre.
    pub fn backspace_chance(&self, point: Point<Bed>) -> f32 {
        let chances =
            self.poses[..JURY].iter().map(|pose| spot(pose, point).chance_of(Key::Backspace));
        chances.sum::<f32>() / JURY as f32 / Spot::at(backspace()).chance_of(Key::Backspace)
    }

    /// The safe point that is likeliest to be on Backspace.
    pub fn best_backspace(&self, machine: &Machine) -> Option<Point<Bed>> {
        let each = self.poses[..CANDIDATES].iter().map(|pose| pose.onto_bed(backspace()));
        let (mean, first_tap) = (self.place_of(backspace()), self.first_tap);
        // Its near edge may be safe where its centre could be far off the keyboard.
        let shortened = each.clone().map(|point| first_tap + (point - first_tap) * 0.88);
        let rated = each.chain(shortened).map(|point| (self.backspace_chance(point), point));
        // The middle has the most room around it, so it wins a near tie.
        let rated = rated.chain([(self.backspace_chance(mean) * 1.02, mean)]);
        self.best_safe(rated.filter(|rated| rated.0 > 0.01).collect(), machine)
    }

    /// Up to `count` safe points whose letters would together tell the most.
    pub fn best_probes(&mut self, count: usize, machine: &Machine) -> Vec<Point<Bed>> {
        let mut candidates: Vec<_> = (0..CANDIDATES).map(|_| self.candidate()).collect();
        candidates.retain(|&point| self.backspace_chance(point) < 0.05 || count == 1);
        let (jury, mut chosen) = (&self.poses[..JURY], Vec::new());
        // Poses that the chosen points would not tell apart have the same number.
        let mut groups = vec![0; JURY];
        while chosen.len() < count {
            let split =
                |point| regroup(&groups, jury.iter().map(move |pose| spot(pose, point).key()));
            let rated = candidates.iter().map(|&point| (entropy(&split(point)), point)).collect();
            let Some(best) = self.best_safe(rated, machine) else { break };
            groups = split(best);
            // The same letter twice would look like a bounce.
            let pixels =
                |point| jury[0].onto_screen.apply(point).distance(jury[0].onto_screen.apply(best));
            candidates.retain(|&point| pixels(point) > 70.0);
            chosen.push(best);
        }
        chosen
    }

    /// Somewhere on the keyboard as one pose has it, or on the way there from the first tap.
    fn candidate(&mut self) -> Point<Bed> {
        let pose = self.poses[self.random.usize(..self.poses.len())];
        let pixel =
            Point::new(0.0, 0.0) + PROBED.map(|half| half * (2.0 * self.random.f64() - 1.0));
        let part = if self.random.bool() { 1.0 } else { self.random.f64() };
        self.first_tap + (pose.onto_bed(pixel) - self.first_tap) * part
    }

    fn best_safe(
        &self,
        mut rated: Vec<(f32, Point<Bed>)>,
        machine: &Machine,
    ) -> Option<Point<Bed>> {
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        rated.into_iter().map(|rated| rated.1).find(|&point| self.is_safe(point, machine))
    }
}

pub fn backspace() -> Point<Screen> {
    keyboard::face_of(Key::Backspace).expect("every keyboard has it").centre
}

fn spot(pose: &Pose, point: Point<Bed>) -> &'static Spot {
    Spot::at(pose.onto_screen.apply(point))
}

/// Splits each group by its members' keys, and numbers the new groups from 0.
fn regroup(groups: &[usize], keys: impl Iterator<Item = Option<Key>>) -> Vec<usize> {
    let mut numbers = HashMap::new();
    let number = |pair| {
        let next = numbers.len();
        *numbers.entry(pair).or_insert(next)
    };
    groups.iter().zip(keys).map(number).collect()
}

fn entropy(groups: &[usize]) -> f32 {
    let mut sizes = vec![0.0_f32; groups.len()];
    groups.iter().for_each(|&group| sizes[group] += 1.0);
    let shares =
        sizes.into_iter().filter(|&size| size > 0.0).map(|size| size / groups.len() as f32);
    shares.map(|share| -share * share.log2()).sum()
}
