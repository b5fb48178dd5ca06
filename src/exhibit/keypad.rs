//! The page's keyboard, which goes wherever the stylus can reach it.

use crate::games::wordle::keyboard;
use crate::geometry::{Point, Screen, Vector};
use crate::screen::{Key, Layout, Target};

/// In times the game's own size, from what reads well across a table to what is still safe to hit.
const SCALES: [f64; 5] = [1.4, 1.2, 1.0, 0.85, 0.7];
/// In pixels. The system takes touches that are nearer to the screen's edge for its own gestures.
const INSET: f64 = 28.0;
/// The rest of the page's height is for the board.
const MOST_OF_THE_HEIGHT: f64 = 0.3;
const STEP: f64 = 12.0;
/// How many pixels out of place a keyboard may be, to save shrinking it by its usual size.
const COST_OF_SHRINKING: f64 = 400.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Keypad {
    /// Of the page.
    pub size: Vector,
    /// In the page's pixels.
    pub layout: Layout,
}

impl Keypad {
    /// As large, as low and as central as it can be with every key at a point that `can_tap`.
    pub fn place(size: Vector, can_tap: impl Fn(Point<Screen>) -> bool) -> Option<Self> {
        let usual = keyboard::layout();
        let steps =
            |room: f64| (0..).map(|it| f64::from(it) * STEP).take_while(move |&it| it <= room);
        let mut places = Vec::new();
        for scale in SCALES {
            let half = usual.reach() * scale;
            if 2.0 * half.y > MOST_OF_THE_HEIGHT * size.y && scale > SCALES[SCALES.len() - 1] {
                continue;
            }
            let room = size / 2.0 - half - Vector::repeat(INSET);
            for rise in steps(2.0 * room.y) {
                for aside in steps(room.x).flat_map(|it| [it, -it]) {
                    let middle = Point::new(size.x / 2.0 + aside, size.y / 2.0 + room.y - rise);
                    places.push((
                        rise + 2.0 * aside.abs() - COST_OF_SHRINKING * scale,
                        middle,
                        scale,
                    ));
                }
            }
        }
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        let keys = |&(_, middle, scale): &(f64, Point<Screen>, f64)| {
            usual.targets().map(move |key| Target {
                centre: middle + key.centre.coordinates() * scale,
                size: key.size * scale,
                ..key
            })
        };
        let mut keyboards = places.iter().map(keys);
        let found = keyboards.find(|keys| keys.clone().all(|key| can_tap(key.centre)))?;
        Some(Self { size, layout: keyboard::with_keys(found.collect()) })
    }

    pub fn target(&self, key: Key) -> Target {
        self.layout.target(key).expect("the exhibit's words are spelt with the game's own keys")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const IPAD: Vector = Vector::new(820.0, 1180.0);

    #[test]
    fn it_lies_at_the_bottom_unless_that_is_out_of_reach() {
        let g = |keypad: Keypad| keypad.target(Key::Letter('g')).centre;
        assert_eq!(g(Keypad::place(IPAD, |_| true).unwrap()), Point::new(410.0, 1019.0));
        let cramped = Keypad::place(IPAD, |at| at.y < 700.0 && at.x < 560.0).unwrap();
        for key in cramped.layout.targets() {
            assert!(key.centre.y < 700.0 && key.centre.x < 560.0 && key.corners()[0].x >= INSET);
        }
        assert_eq!(Keypad::place(IPAD, |at| at.x < 200.0), None);
    }
}
