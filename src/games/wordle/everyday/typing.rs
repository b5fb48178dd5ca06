//! How long a stylus takes over a word. It only settles ties, so one typical plotter on an iPad
//! stands for them all, and a position gets the same guess whatever is plugged in.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::games::wordle::keyboard::{self, IPAD_MM_PER_PIXEL};
use crate::games::wordle::table::{Code, Table};
use crate::geometry::{Point, Screen};
use crate::screen::Key;
use crate::words::Word;

const SPEED_MM_S: f64 = 220.0;
const ACCELERATION_MM_S2: f64 = 1500.0;
/// The wait before a key is tapped again, lest a browser see a double tap.
const REPEAT_MS: f64 = 300.0;

/// From Enter, where the last guess ended, through the letters and back. The taps themselves are
/// the same for every word, and are left out.
pub fn milliseconds(word: Word) -> u32 {
    let keys = || word.letters().map(Key::Letter).chain([Key::Enter]);
    let hops = [Key::Enter].into_iter().chain(keys()).zip(keys());
    hops.map(|(from, to)| hop_ms(from, to)).sum::<f64>().round() as u32
}

fn hop_ms(from: Key, to: Key) -> f64 {
    static CENTRES: LazyLock<FxHashMap<Key, Point<Screen>>> =
        LazyLock::new(|| keyboard::faces().map(|face| (face.key, face.centre)).collect());
    if from == to {
        return REPEAT_MS;
    }
    // A letter that the game's keyboard lacks is taken to lie in the middle.
    let centre = |key| CENTRES.get(&key).copied().unwrap_or(Point::new(0.0, 0.0));
    let (from, to) = (centre(from), centre(to));
    let mm = (to.x - from.x).hypot(to.y - from.y) * IPAD_MM_PER_PIXEL;
    let peak_speed = (mm * ACCELERATION_MM_S2).sqrt().min(SPEED_MM_S);
    let cruise_mm = mm - peak_speed.powi(2) / ACCELERATION_MM_S2;
    1000.0 * (2.0 * peak_speed / ACCELERATION_MM_S2 + cruise_mm / SPEED_MM_S)
}

/// The quickest guess that splits the answers just as `column` does. Outside hard mode it is as
/// good in every way. `scores` are those of all the rows.
pub fn quickest_twin<C: Code>(table: &Table<'_, C>, scores: &[u16], column: usize) -> Word {
    let rows = table.all_rows();
    if column < rows.len() {
        return table.word(column);
    }
    let split = table.split(&rows, column);
    // With as many classes, it has the same ones unless it parts two words that were together.
    let is_twin = |&other: &usize| {
        scores[other] == scores[column]
            && split.classes().all(|(_, class)| {
                class[1..].iter().all(|&row| table.code(row, other) == table.code(class[0], other))
            })
    };
    let twins = (rows.len()..table.columns()).filter(is_twin).map(|twin| table.word(twin));
    twins.min_by_key(|&word| milliseconds(word)).expect("a guess is its own twin")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dev::testing::word;

    #[test]
    fn far_keys_and_doubled_letters_take_longer() {
        let time = |text| milliseconds(word(text));
        assert!(time("sewed") < time("pupal") && time("sewed") < time("sewwd"));
        // Enter is on the left, so it matters where a word starts and ends.
        assert!(time("slips") < time("lisps"));
        assert!(time("señor") > 0 && time("слово") > 0);
    }
}
