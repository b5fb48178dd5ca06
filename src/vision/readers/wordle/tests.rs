//! The whole reader, on pictures whose truth is known.

use fastrand::Rng;
use image::{RgbImage, imageops};

use super::*;
use crate::dev::testing::rows;
use crate::geometry::{Point, Vector};
use crate::sim::apps::wordle::{self, Shown};
use crate::sim::dataset::{self, Kind};
use crate::sim::style::Style;
use crate::support::canvas::{self, Canvas};
use crate::vision::readers::any::read;
use crate::vision::{ReadError, Reader};
use crate::words::Lexicon;

const PLAYED: &str = "crane:bybbb moist:bybbb";

fn look(seed: u64) -> Style {
    Style { header_distance: 120.0, ..Style::random(&mut Rng::with_seed(seed)) }
}

fn shown(played: &str, typed: &str) -> Shown {
    Shown { rows: rows(played), typed: typed.into(), ..Shown::default() }
}

fn screenshot(look: &Style, shown: &Shown) -> RgbImage {
    wordle::draw(look, shown, 0.8).picture
}

fn reading(picture: &RgbImage) -> Result<(Vec<crate::games::wordle::Row>, String), ReadError> {
    read(picture, &Lexicon::builtin()).map(|reading| (reading.rows, reading.typed))
}

/// A screenshot with a box over it, placed from the centre of the third tile of `row`.
fn covered(look: &Style, row: usize, offset: Vector, size: Vector) -> RgbImage {
    let page = wordle::draw(look, &shown(PLAYED, ""), 1.0);
    let mut canvas = Canvas::new(page.picture.width(), page.picture.height(), [0; 3]);
    canvas.paste(&page.picture);
    canvas.rounded_box(
        page.onto_picture.apply(look.tile_centre(2, row) + offset),
        size,
        4.0,
        look.theme.ink,
    );
    canvas.into_image()
}

#[test]
fn seeded_pictures_are_never_misread_and_seldom_refused() {
    let (lexicon, font) = (Lexicon::builtin(), canvas::default_font());
    let mut refused = Vec::new();
    for (seed, kind) in
        (0..60).zip([Kind::Screenshot, Kind::Photo, Kind::Spoilt].into_iter().cycle())
    {
        let random = &mut Rng::with_seed(seed);
        let (game, style) =
            (dataset::random_game(&lexicon, 6, random), dataset::usual_style(&font, random));
        let example = dataset::example(kind, game, &style, 260.0, random);
        match reading(&example.picture) {
            Ok(read) => {
                assert_eq!(read, (example.shown.rows, example.shown.typed), "seed {seed}")
            }
            Err(error) => refused.extend((kind != Kind::Spoilt).then_some((seed, error))),
        }
    }
    assert!(refused.len() <= 3, "{refused:?}");
}

#[test]
fn a_board_reads_the_same_every_way_up() {
    for (seed, played, typed) in [(0, PLAYED, "wr"), (1, "", "s"), (2, "", "")] {
        let mut picture = screenshot(&look(seed), &shown(played, typed));
        for _ in 0..4 {
            assert_eq!(reading(&picture), Ok((rows(played), typed.into())));
            picture = imageops::rotate90(&picture);
        }
    }
}

#[test]
fn a_small_board_is_found_on_a_large_desktop() {
    let mut desktop =
        RgbImage::from_fn(3840, 2160, |x, y| [(x / 40 * 7 + y / 90 * 13) as u8; 3].into());
    imageops::overlay(
        &mut desktop,
        &wordle::draw(&look(3), &shown(PLAYED, ""), 0.5).picture,
        2900,
        400,
    );
    assert_eq!(reading(&desktop), Ok((rows(PLAYED), String::new())));
}

#[test]
fn the_keyboard_is_found_at_any_distance() {
    for keyboard_distance in [12.0, 300.0] {
        let page = wordle::draw(&Style { keyboard_distance, ..look(4) }, &shown(PLAYED, ""), 0.8);
        let keyboard = search(&page.picture, &Lexicon::builtin()).view.unwrap().keyboard.unwrap();
        let enter = Point::new(-209.3, 66.0);
        assert!(keyboard.map.apply(enter).distance(page.onto_picture.apply(enter)) < 1.5);
    }
}

#[test]
fn keys_that_happen_to_line_up_with_the_tiles_do_no_harm() {
    for keyboard_distance in (0..14).map(|step| f64::from(10 + 5 * step)) {
        let look = Style { keyboard_distance, tile: Vector::repeat(50.0), ..look(4) };
        assert_eq!(
            reading(&screenshot(&look, &shown(PLAYED, ""))),
            Ok((rows(PLAYED), String::new())),
            "{keyboard_distance}"
        );
    }
}

#[test]
fn a_thick_border_does_not_hide_typed_letters_below_many_scored_rows() {
    let played = "crane:bybbb moist:bybbb dumpy:bgbbb humor:bgbgg";
    for seed in 0..4 {
        let mut look = Style {
            border: 2.8,
            gap: Vector::repeat(9.0),
            tile: Vector::repeat(52.0),
            ..look(seed)
        };
        look.theme.typed_border = look.theme.ink;
        assert_eq!(
            reading(&screenshot(&look, &shown(played, "fu"))),
            Ok((rows(played), "fu".into()))
        );
    }
}

#[cfg(feature = "browser")]
#[test]
fn a_white_patch_over_the_board_is_glare_only_to_a_camera() {
    let page = wordle::draw(&Style { keyboard_distance: 60.0, ..look(4) }, &shown("", ""), 0.8);
    let (mut picture, lexicon) = (page.picture, Lexicon::builtin());
    let above_the_keys = page.onto_picture.apply(Point::new(0.0, -120.0)).y as u32;
    let patch = RgbImage::from_pixel(picture.width(), above_the_keys, [255; 3].into());
    imageops::overlay(&mut picture, &patch, 0, 0);
    let faults = [Tracker::new(lexicon.clone()), Tracker::on_screen(lexicon, 1.0)]
        .map(|mut tracker| tracker.view(&picture).err());
    assert_eq!(faults, [Some(ReadError::Glare), Some(ReadError::Covered)]);
}

#[test]
fn keys_that_are_partly_hidden_do_not_pull_the_keyboard_out_of_place() {
    let page = wordle::draw(&Style { keyboard_distance: 60.0, ..look(4) }, &shown(PLAYED, ""), 1.0);
    let mut canvas = Canvas::new(page.picture.width(), page.picture.height(), [0; 3]);
    canvas.paste(&page.picture);
    // It hides the left of the upper rows, and the tops of Z, X and C.
    let arm = [(-260.0, -100.0), (0.0, -100.0), (0.0, 55.0), (-260.0, 55.0)];
    canvas.polygon(&arm.map(|(x, y)| page.onto_picture.apply(Point::new(x, y))), [30; 3]);
    let keyboard =
        search(&canvas.into_image(), &Lexicon::builtin()).view.unwrap().keyboard.unwrap();
    for key in keyboard.seen.iter().map(|it| it.centre) {
        assert!(keyboard.map.apply(key).distance(page.onto_picture.apply(key)) < 1.5, "{key:?}");
    }
}

#[test]
fn a_flip_and_a_dialog_are_reported_as_such() {
    for seed in 0..4 {
        let at = |played, ms| {
            reading(&screenshot(
                &look(seed),
                &Shown { ms_since_scored: Some(ms), ..shown(played, "") },
            ))
        };
        for ms in [250, 700, 1450] {
            assert_eq!(at(PLAYED, ms), Err(ReadError::Flipping(2)), "seed {seed} at {ms} ms");
        }
        assert_eq!(at("crane:ggggg", 5000), Err(ReadError::Covered), "seed {seed}");
    }
}

#[test]
fn no_moment_of_a_flip_is_misread() {
    let lexicon = Lexicon::new(None, Some(&crate::dev::testing::words("stale slate stalk")));
    for (seed, ms) in (0..6).flat_map(|seed| (1200..1700).step_by(20).map(move |ms| (seed, ms))) {
        let shown = Shown { ms_since_scored: Some(ms), ..shown("stale:ggggg", "") };
        let reading = read(&wordle::draw(&look(seed), &shown, 0.5).picture, &lexicon);
        assert!(
            reading.iter().all(|read| read.rows == shown.rows),
            "seed {seed} at {ms} ms: {reading:?}"
        );
    }
}

#[test]
fn what_is_hidden_matters_only_if_it_hides_a_letter_or_could() {
    for look in (0..4).map(look) {
        let toast = Vector::new(150.0, 46.0);
        let above = Vector::new(0.0, -0.36 * look.pitch().y - 23.0);
        let expected = Ok((rows(PLAYED), String::new()));
        assert_eq!(reading(&covered(&look, 0, above, toast)), expected);
        assert_eq!(reading(&covered(&look, 4, Vector::zeros(), toast)), expected);
        assert_eq!(reading(&covered(&look, 1, Vector::zeros(), toast)), Err(ReadError::Hidden(2)));
        assert!(reading(&covered(&look, 0, Vector::zeros(), Vector::new(400.0, 66.0))).is_err());
    }
}

#[test]
fn other_grids_are_refused() {
    let mut letterless = look(5);
    letterless.letter_height = 0.001;
    assert_eq!(reading(&screenshot(&letterless, &shown(PLAYED, ""))), Err(ReadError::NotWordle));
    assert_eq!(
        reading(&screenshot(&look(5), &shown("crane:ggggy", ""))),
        Err(ReadError::Impossible)
    );
    let chessboard =
        RgbImage::from_fn(400, 400, |x, y| [((x / 50 + y / 50) % 2 * 255) as u8; 3].into());
    assert_eq!(reading(&chessboard), Err(ReadError::NotWordle));
    for (width, height) in [(0, 0), (1, 900), (16, 16)] {
        assert_eq!(reading(&RgbImage::new(width, height)), Err(ReadError::NoBoard));
    }
}

#[test]
fn two_boards_are_not_taken_for_one() {
    let boards = [PLAYED, ""].map(|played| screenshot(&look(6), &shown(played, "")));
    let mut both = RgbImage::new(2 * boards[0].width(), boards[0].height());
    (0..).zip(&boards).for_each(|(index, board)| {
        imageops::overlay(&mut both, board, index * i64::from(board.width()), 0)
    });
    assert_eq!(reading(&both), Err(ReadError::Several));
}

#[test]
fn the_tracker_follows_a_board_that_slides_by_a_whole_tile() {
    let (lexicon, look, mut tracker) =
        (Lexicon::builtin(), look(7), Tracker::new(Lexicon::builtin()));
    let page = screenshot(&look, &shown(PLAYED, ""));
    for slide in [0.0, 0.3, 1.3] {
        let mut frame =
            RgbImage::from_pixel(page.width(), page.height() + 100, look.theme.page.into());
        imageops::overlay(&mut frame, &page, 0, (slide * 0.8 * look.pitch().y) as i64);
        assert_eq!(tracker.view(&frame).unwrap().read(&lexicon).unwrap().rows, rows(PLAYED));
    }
}

#[test]
fn faded_and_overexposed_colours_are_read_rightly_or_refused() {
    let spoilers: [fn(f32, f32) -> f32; 5] = [
        |_, grey| grey,
        |level, grey| grey + 0.35 * (level - grey),
        |level, _| 0.3 * level + 178.0,
        |level, _| 0.5 * level + 127.0,
        |level, _| 1.7 * level,
    ];
    let played = "crane:bybbb furor:bgggg";
    for (seed, (number, spoil)) in
        (0..8).flat_map(|seed| spoilers.into_iter().enumerate().map(move |spoiler| (seed, spoiler)))
    {
        let mut picture = screenshot(&look(seed), &shown(played, ""));
        for pixel in picture.pixels_mut() {
            let grey = pixel.0.iter().map(|&level| f32::from(level)).sum::<f32>() / 3.0;
            pixel.0 = pixel.0.map(|level| spoil(level.into(), grey) as u8);
        }
        if let Ok(read) = reading(&picture) {
            assert_eq!(read, (rows(played), String::new()), "seed {seed}, spoiler {number}");
        }
    }
}

#[test]
fn a_row_that_is_cut_through_or_painted_over_is_not_dropped_in_silence() {
    let look = look(2);
    let page = wordle::draw(&look, &shown(PLAYED, ""), 1.0);
    let y_of = |row, offset: f64| {
        (page.onto_picture.apply(look.tile_centre(0, row)).y + offset * look.pitch().y) as u32
    };
    let cut = imageops::crop_imm(&page.picture, 0, 0, page.picture.width(), y_of(1, -0.3));
    assert_eq!(reading(&cut.to_image()), Err(ReadError::Covered));
    let mut painted = page.picture.clone();
    imageops::overlay(
        &mut painted,
        &RgbImage::from_pixel(530, y_of(0, 0.5), look.theme.page.into()),
        0,
        0,
    );
    assert_eq!(reading(&painted), Err(ReadError::Covered));
}

#[test]
fn a_warm_colour_for_absent_letters_is_never_taken_for_a_win() {
    let reds = [[231, 76, 60], [220, 38, 38], [255, 99, 71], [255, 107, 107], [183, 28, 28]];
    let oranges = [[249, 115, 22], [230, 126, 34], [255, 87, 34], [211, 84, 0]];
    for (seed, red) in (0..3).flat_map(|seed| reds.map(|red| (seed, red))) {
        let mut look = look(seed);
        look.theme.marks = [red, [201, 180, 88], [106, 170, 100]].map(|fill| (fill, [255; 3]));
        for played in ["tarse:bbbbb", "crane:gbbbg", "crane:ggbbg", "tarse:bbbbb doily:bbbbb"] {
            let read = reading(&screenshot(&look, &shown(played, "")));
            let is_right = read.iter().all(|read| read.0 == rows(played));
            assert!(is_right, "{played} in {red:?}, seed {seed}: {read:?}");
        }
    }
    for (seed, orange) in (0..3).flat_map(|seed| oranges.map(|orange| (seed, orange))) {
        let mut look = look(seed);
        look.theme.marks[0] = (orange, [255; 3]);
        let read = reading(&screenshot(&look, &shown("tarse:bbbbb", "")));
        assert!(
            read.iter().all(|it| it.0 == rows("tarse:bbbbb")),
            "{orange:?}, seed {seed}: {read:?}"
        );
    }
}

#[test]
fn five_misplaced_letters_in_orange_are_no_win_where_blue_means_in_place() {
    let mut look = look(0);
    look.theme.marks[1..]
        .copy_from_slice(&[([245, 121, 58], [255; 3]), ([58, 134, 212], [255; 3])]);
    let picture = screenshot(&look, &shown("shout:gbbby least:yyyyy", ""));
    assert_eq!(reading(&picture), Err(ReadError::TwoMeanings));
}

#[test]
fn a_first_guess_that_wins_is_read_in_every_theme() {
    let lexicon = Lexicon::builtin();
    let (green, orange) = ([106, 170, 100], [245, 121, 58]);
    for (seed, fill) in (0..8).flat_map(|seed| [(seed, green), (seed, orange)]) {
        let random = &mut Rng::with_seed(seed);
        let pose = crate::geometry::Transform::placing(Point::new(150.0, 150.0), 0.0, 0.19);
        let mut mount = crate::sim::camera::Mount::random(|it| it.bounds(), pose, random);
        mount.style.theme.marks[2].0 = fill;
        let won = shown("crane:ggggg", "");
        let rows_in = |picture| read(&picture, &lexicon).map(|reading| reading.rows);
        assert_eq!(rows_in(screenshot(&mount.style, &won)), Ok(won.rows.clone()), "seed {seed}");
        let page = wordle::draw(&mount.style, &won, mount.page_scale);
        match rows_in(mount.photograph(&page, pose, Point::HOME, random)) {
            // A camera can shift orange too far for it to be known as the theme's.
            Err(ReadError::UnclearColours(1) | ReadError::TwoMeanings) if fill == orange => {}
            read => assert_eq!(read, Ok(won.rows), "{fill:?}, seed {seed}"),
        }
    }
}
