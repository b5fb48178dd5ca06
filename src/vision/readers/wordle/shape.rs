//! How many columns and rows a board has. A part of one that is hidden must not pass for a smaller one.

use image::RgbImage;

use super::BOARD;
use super::keys::Keyboard;
use super::known::Known;
use crate::games::wordle::BOARD_ROWS;
use crate::geometry::{Frame, Homography, Picture, Point, Screen, Transform};
use crate::vision::patch::colour_inside;
use crate::vision::shapes::grid::{Grid, GridSize, Placement};
use crate::vision::shapes::regions::Region;
use crate::vision::shapes::tile::Tile;
use crate::vision::{ReadError, Sighting, grey_of, median};
use crate::words::{MAX_LENGTH, MIN_LENGTH};

/// How many times as large as the others a game may draw its open row.
const ZOOMS: std::ops::Range<f64> = 1.025..1.35;
/// In cells from an outer tile's middle: past its edge, and on the face of any next one.
const MARGIN: f64 = 0.64;
/// In grey levels, how far the page may differ from one side of the board to another.
const SAME_PAGE: f32 = 22.0;
/// In a keyboard's pixels, the game's own distance from tile to tile.
const USUAL_PITCH: f64 = 67.0;
/// The same, from the keyboard's middle up to a first row that leaves room for it to be misplaced.
const SUPPOSED_RISE: f64 = 800.0;

#[derive(Debug, Clone, Copy)]
pub struct Shape {
    pub grid: Grid,
    pub size: GridSize,
    /// That of the open row, where it is drawn larger.
    pub zoom: Option<f64>,
}

impl Shape {
    pub fn of(
        picture: &RgbImage,
        placed: &Placement,
        regions: &[Region],
        known: &Known,
    ) -> Result<Self, ReadError> {
        let mut shape = Self { grid: placed.grid, size: placed.size, zoom: None };
        let (GridSize { columns, rows }, usual) = (placed.size, known.size.unwrap_or(BOARD));
        if columns > MAX_LENGTH as i32 || rows > *BOARD_ROWS.end() as i32 {
            return Err(ReadError::NotWordle);
        } else if columns < MIN_LENGTH as i32 || (known.size.is_some() && columns != usual.columns)
        {
            return Err(ReadError::Partial);
        }
        let enlarged = (-1..=rows).find_map(|row| Some((row, shape.zoom_of(row, regions)?)));
        if let Some((row, zoom)) = enlarged {
            shape.grid = shape.grid.starting_at((0, row.min(0)));
            shape.size.rows += i32::from(row < 0 || row == rows);
            shape.zoom = Some(zoom);
        }
        // Glare that has washed a whole line out does not spare the next.
        let is_whole = |axis: usize| {
            placed.is_smooth || placed.gaps[axis] <= 2 * usize::from(enlarged.is_some())
        };
        let [left, right, top, bottom] = shape.bare_margins(picture);
        if columns != usual.columns
            && !(is_whole(0) && (placed.is_smooth || ![left, right].contains(&Some(false))))
        {
            return Err(ReadError::Partial);
        }
        let ends = known.size.is_none() && is_whole(1) && [top, bottom] == [Some(true); 2];
        if !(ends && BOARD_ROWS.contains(&(shape.size.rows as usize))) {
            shape.size.rows = shape.size.rows.max(usual.rows);
        }
        Ok(shape)
    }

    /// One that cannot be seen, well above where a `keyboard` is thought to be.
    pub fn supposed_above(keyboard: &Homography<Screen, Picture>) -> Self {
        let first = Point::new(-f64::from(BOARD.columns - 1) / 2.0 * USUAL_PITCH, -SUPPOSED_RISE);
        let map = Transform::placing(first, 0.0, USUAL_PITCH).homography().then(keyboard);
        Self { grid: Grid::new(map, [0.5; 2]), size: BOARD, zoom: None }
    }

    /// Where it lies in `frame`, with the `keyboard` below it.
    pub fn sighting(&self, keyboard: Option<&Keyboard>, frame: &RgbImage) -> Sighting {
        let scale = 1.0 / f64::from(frame.width());
        let shrink = Transform::<Picture, Frame>::placing(Point::new(0.0, 0.0), 0.0, scale);
        Sighting {
            board: self.outline().map(|at| shrink.apply(at)),
            columns: self.size.columns,
            map: keyboard.map(|keyboard| keyboard.map.then(&shrink.homography())),
            targets: keyboard.map(|keyboard| keyboard.seen.clone()).unwrap_or_default(),
        }
    }

    /// Its corners, clockwise from the top left.
    pub fn outline(&self) -> [Point<Picture>; 4] {
        self.grid.outline((0, 0), (self.size.columns - 1, self.size.rows - 1), 0.5)
    }

    /// The column of its middle.
    pub fn middle(&self) -> f64 {
        f64::from(self.size.columns - 1) / 2.0
    }

    /// The tiles of a row, and the grid that they lie on.
    pub fn measure_row(&self, picture: &RgbImage, row: i32) -> (Vec<Tile>, Grid) {
        let on = |grid: Grid| {
            (
                Vec::from_iter(
                    (0..self.size.columns).map(|x| Tile::measure(picture, &grid, (x, row))),
                ),
                grid,
            )
        };
        let whole =
            |(tiles, _): &(Vec<Tile>, Grid)| tiles.iter().filter(|tile| tile.is_whole()).count();
        let plain = on(self.grid);
        let zoom = self.zoom.filter(|_| whole(&plain) < plain.0.len());
        let zoomed =
            zoom.map(|zoom| on(self.grid.zoomed(Point::new(self.middle(), row.into()), zoom)));
        zoomed.filter(|zoomed| whole(zoomed) > whole(&plain)).unwrap_or(plain)
    }

    /// How many times as far apart as the others' this row's tiles are, if they are larger too.
    fn zoom_of(&self, row: i32, regions: &[Region]) -> Option<f64> {
        let (back, middle) = (self.grid.map.inverse()?, self.middle());
        let is_large = |region: &&Region| (0.3..0.68).contains(&region.half_size(&back).min());
        let in_row =
            regions.iter().filter(|it| (back.apply(it.centre).y - f64::from(row)).abs() < 0.1);
        let places =
            Vec::from_iter(in_row.filter(is_large).map(|it| back.apply(it.centre).x - middle));
        let zoom = places
            .iter()
            .map(|x| x.abs() / middle)
            .reduce(f64::max)
            .filter(|it| ZOOMS.contains(it))?;
        let is_there =
            |column| places.iter().any(|x| (x - zoom * (f64::from(column) - middle)).abs() < 0.04);
        (0..self.size.columns).all(is_there).then_some(zoom)
    }

    /// Whether the page shows to its left, to its right, above it and below. Of a side that is
    /// outside the picture there is no telling.
    fn bare_margins(&self, picture: &RgbImage) -> [Option<bool>; 4] {
        let GridSize { columns, rows } = self.size;
        let beyond =
            |last: i32, is_far| if is_far { f64::from(last - 1) + MARGIN } else { -MARGIN };
        let greys = [(0, false), (0, true), (1, false), (1, true)].map(|(axis, is_far)| {
            let at = |step: i32| match axis {
                0 => Point::new(beyond(columns, is_far), step.into()),
                _ => Point::new(step.into(), beyond(rows, is_far)),
            };
            let colours = (0..[rows, columns][axis])
                .map(|step| colour_inside(picture, self.grid.map.apply(at(step))));
            colours.map(|colour| colour.map(grey_of)).collect::<Option<Vec<_>>>()
        });
        let page = median(greys.iter().flatten().flatten().copied());
        greys.map(|side| {
            side.map(|greys| {
                10 * greys.iter().filter(|grey| (*grey - page).abs() < SAME_PAGE).count()
                    >= 7 * greys.len()
            })
        })
    }
}
