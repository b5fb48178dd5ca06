//! The box, with the path of a solution drawn in Braille dots.

use crate::cli::document::Figure;
use crate::games::letterboxed::{LETTERS, Sides};
use crate::words::{capital, offensive};

/// The frame's rows and columns. A character is about twice as high as it is wide.
const FRAME: [[usize; 2]; 2] = [[1, 15], [4, 32]];
const DOTS: [[usize; 3]; 2] = [[4, 8, 12], [10, 18, 26]];
const BLANK_BRAILLE: u32 = 0x2800;
const BRAILLE_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

pub fn draw(sides: Sides, words: &[&str]) -> Figure {
    let [[top, bottom], [left, right]] = FRAME;
    let mut figure = Figure::new([bottom + 2, right + 7]);
    for (number, word) in words.iter().enumerate() {
        let (path, colour) =
            (word.chars().filter_map(|it| sides.index_of(it)), Figure::colour(number));
        path.clone()
            .zip(path.skip(1))
            .for_each(|(from, to)| line(&mut figure, dot(from), dot(to), colour));
    }
    for row in top..=bottom {
        for column in left..=right {
            let kind =
                |at, [first, last]: [usize; 2]| usize::from(at > first) + usize::from(at == last);
            let sign = [['┌', '─', '┐'], ['│', ' ', '│'], ['└', '─', '┘']][kind(row, FRAME[0])]
                [kind(column, FRAME[1])];
            if sign != ' ' {
                figure.put([row, column], sign, None);
            }
        }
    }
    for (index, &letter) in sides.letters().iter().enumerate() {
        let [row, column] = dot(index);
        figure.put([row, column], '●', None);
        let outside = [[row - 1, column], [row, column + 2], [row + 1, column], [row, column - 2]];
        figure.put(outside[index * 4 / LETTERS], capital(letter), None);
    }
    for (number, word) in words.iter().enumerate() {
        figure.append(
            top + 1 + number,
            &format!("{} {}", number + 1, offensive::masked(word).to_uppercase()),
            Some(Figure::colour(number)),
        );
    }
    figure
}

fn dot(index: usize) -> [usize; 2] {
    let ([[top, bottom], [left, right]], [row, column]) = (FRAME, DOTS.map(|dots| dots[index % 3]));
    [[top, column], [row, right], [bottom, column], [row, left]][index / 3]
}

fn line(figure: &mut Figure, from: [usize; 2], to: [usize; 2], colour: usize) {
    let in_dots = |[row, column]: [usize; 2]| [4.0 * row as f64 + 1.5, 2.0 * column as f64 + 0.5];
    let (from, to) = (in_dots(from), in_dots(to));
    let steps = (from[0] - to[0]).abs().max((from[1] - to[1]).abs());
    for step in 0..=steps as usize {
        let [y, x] = [0, 1].map(|axis| {
            (from[axis] + (to[axis] - from[axis]) * step as f64 / steps).round() as usize
        });
        let old = u32::from(figure.get([y / 4, x / 2])).max(BLANK_BRAILLE);
        let new = char::from_u32(old | BRAILLE_BITS[y % 4][x % 2]).unwrap_or(' ');
        figure.put([y / 4, x / 2], new, Some(colour));
    }
}
