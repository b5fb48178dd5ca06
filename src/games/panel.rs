//! The screens of the games that are played on a panel of letters, and not on a keyboard.

/// A game's screen. Four of its letters stand in a rectangle, and fix all the others.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Panel {
    LetterBoxed,
    Bee,
    /// With this many rows and columns.
    Strands([usize; 2]),
}

/// Something on a panel that can be tapped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    /// In Letter Boxed: the top, the right, the bottom and the left side, each as it is read, from
    /// the left or from above. In the Bee: the centre, and then clockwise from the top. In Strands:
    /// along the rows.
    Letter(usize),
    Enter,
    Restart,
}

/// A spot whose place is measured.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Landmark {
    pub spot: Spot,
    /// In a calibration file.
    pub name: &'static str,
    pub description: &'static str,
}

/// The first four landmarks, across and down from the middle of their rectangle.
pub const CORNERS: [[f64; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

impl Panel {
    pub const ALL: [Self; 3] = [Self::LetterBoxed, Self::Bee, Self::Strands([8, 6])];

    /// As commands and calibration files have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::LetterBoxed => "letterboxed",
            Self::Bee => "bee",
            Self::Strands(_) => "strands",
        }
    }

    /// The [`CORNERS`], and then the buttons.
    pub fn landmarks(self) -> Vec<Landmark> {
        let corners = match self {
            Self::LetterBoxed => [
                (0, "the first dot of the top side"),
                (2, "the last dot of the top side"),
                (8, "the right-hand dot of the bottom side"),
                (6, "the left-hand dot of the bottom side"),
            ],
            Self::Bee => [
                (6, "the upper left hexagon"),
                (2, "the upper right hexagon"),
                (3, "the lower right hexagon"),
                (5, "the lower left hexagon"),
            ],
            Self::Strands([rows, columns]) => [
                (0, "the top left letter"),
                (columns - 1, "the top right letter"),
                (rows * columns - 1, "the bottom right letter"),
                ((rows - 1) * columns, "the bottom left letter"),
            ],
        };
        let names = ["top_left", "top_right", "bottom_right", "bottom_left"];
        let corners = (corners.into_iter().zip(names)).map(|((letter, description), name)| {
            Landmark { spot: Spot::Letter(letter), name, description }
        });
        let enter = Landmark { spot: Spot::Enter, name: "enter", description: "Enter" };
        let restart = Landmark { spot: Spot::Restart, name: "restart", description: "Restart" };
        let buttons = match self {
            Self::LetterBoxed => &[enter, restart][..],
            Self::Bee => &[enter],
            Self::Strands(_) => &[],
        };
        corners.chain(buttons.iter().copied()).collect()
    }

    /// Each letter's place, on the scale of the [`CORNERS`]. Their rectangle is `aspect` times as
    /// wide as it is high.
    pub fn letters(self, aspect: f64) -> Vec<[f64; 2]> {
        match self {
            // The box is square, so its sides are the top and the bottom turned by a right angle.
            Self::LetterBoxed => {
                let sides = |along: f64| {
                    let down = along * aspect;
                    [[along, -1.0], [1.0 / aspect, down], [along, 1.0], [-1.0 / aspect, down]]
                };
                (0..4).flat_map(|side| [-1.0, 0.0, 1.0].map(|along| sides(along)[side])).collect()
            }
            Self::Bee => {
                let [top_left, top_right, bottom_right, bottom_left] = CORNERS;
                vec![
                    [0.0, 0.0],
                    [0.0, -2.0],
                    top_right,
                    bottom_right,
                    [0.0, 2.0],
                    bottom_left,
                    top_left,
                ]
            }
            Self::Strands([rows, columns]) => {
                let spread =
                    |index: usize, count: usize| 2.0 * index as f64 / (count - 1) as f64 - 1.0;
                (0..rows * columns)
                    .map(|at| [spread(at % columns, columns), spread(at / columns, rows)])
                    .collect()
            }
        }
    }

    /// What `aspect` can be on a real screen.
    pub fn aspects(self) -> std::ops::RangeInclusive<f64> {
        match self {
            Self::LetterBoxed => 0.35..=0.85,
            Self::Bee => 1.3..=2.2,
            Self::Strands(_) => 0.3..=3.0,
        }
    }
}
