use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use plotle::sim::{Scene, Simulator};
use plotle::vision::camera::Camera;
use serde_json::json;

use crate::{Sandbox, run};

/// A photo of a game that has one row, as a JPEG under a wrong name.
fn sandbox_with_photo() -> Sandbox {
    let scene = Scene::new("pilot".parse().unwrap(), 2).with_guesses(&["audio".parse().unwrap()]);
    let sandbox = Sandbox::new();
    let photo = Simulator::new(&scene).camera().frame().unwrap();
    photo.save_with_format(sandbox.path("photo.png"), image::ImageFormat::Jpeg).unwrap();
    sandbox
}

#[test]
fn each_picture_gets_a_line_and_one_failure_fails_the_run() {
    let sandbox = sandbox_with_photo();
    let rows = json!([{"word": "audio", "marks": "bbbyy"}]);
    assert_eq!(
        sandbox.run("read photo.png --json").ends(0, "").json(),
        json!({"file": "photo.png", "rows": rows, "typed": ""})
    );

    let result =
        sandbox.write("notes.png", "hello").run("read notes.png missing.png photo.png --json");
    let lines: Vec<_> = result.ends(1, "").stdout.lines().collect();
    assert!(
        lines[0].contains("not a PNG")
            && lines[1].contains("cannot read")
            && lines[2].contains("audio")
    );
}

#[test]
fn an_annotated_picture_is_saved() {
    let sandbox = sandbox_with_photo();
    assert_eq!(
        sandbox.run("read photo.png --annotate found.png").stdout,
        "photo.png: audio:bbbyy\n"
    );
    assert_eq!(image::open(sandbox.path("found.png")).unwrap().width(), 1400);
}

#[test]
fn suggest_takes_its_rows_from_a_picture() {
    let from_picture = sandbox_with_photo().run("suggest --image photo.png --json").json();
    assert_eq!(from_picture, run("suggest audio:bbbyy --json").json());
}

#[test]
fn a_replay_lasts_as_long_as_the_game() {
    let sandbox = Sandbox::new();
    let game = sandbox.run("play --sim --seed 1 --answer trace --record game.gif --json").json();
    let file = std::io::BufReader::new(std::fs::File::open(sandbox.path("game.gif")).unwrap());
    let frames = GifDecoder::new(file).unwrap().into_frames().count();
    assert!((frames as f64 / 5.0 - game["seconds"].as_f64().unwrap()).abs() < 1.0);
}
