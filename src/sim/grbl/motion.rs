//! Grbl's queue of straight moves. Each goes from rest to rest.

use std::collections::VecDeque;

use nalgebra::Vector3;

pub type Xyz = Vector3<f64>;

const ACCELERATION_MM_S2: f64 = 3000.0;
const TOP_SPEEDS_MM_S: Xyz = Xyz::new(250.0, 200.0, 250.0);
const TICK_S: f64 = 0.001;
const PLANNER_BLOCKS: usize = 15;

#[derive(Default)]
pub struct Motion {
    pub position: Xyz,
    pub speed: f64,
    pub is_held: bool,
    /// Each target, with its feed in mm/s.
    blocks: VecDeque<(Xyz, f64)>,
}

impl Motion {
    pub fn at(position: Xyz) -> Self {
        Self { position, ..Self::default() }
    }

    pub fn is_idle(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.blocks.len() == PLANNER_BLOCKS
    }

    /// Where the last block ends.
    pub fn end(&self) -> Xyz {
        self.blocks.back().map_or(self.position, |block| block.0)
    }

    pub fn push(&mut self, target: Xyz, feed: f64) {
        self.blocks.extend((target != self.end()).then_some((target, feed)));
    }

    /// Lets one millisecond pass, and gives how far each axis went.
    pub fn tick(&mut self) -> Xyz {
        let Some(&(target, feed)) = self.blocks.front() else { return Xyz::zeros() };
        let way = target - self.position;
        let heading = way.normalize();
        let change = ACCELERATION_MM_S2 * TICK_S;
        let cruise = feed.min(TOP_SPEEDS_MM_S.component_div(&heading.abs()).min());
        let wanted = if self.is_held { self.speed - change } else { self.speed + change };
        self.speed = wanted.clamp(0.0, cruise.min((2.0 * ACCELERATION_MM_S2 * way.norm()).sqrt()));
        if self.speed * TICK_S >= way.norm() {
            (self.position, self.speed) = (target, 0.0);
            self.blocks.pop_front();
            return way;
        }
        let step = heading * self.speed * TICK_S;
        self.position += step;
        step
    }
}
