//! What becomes of a game once it is over: its record, its replay and its review.

use serde_json::{Value, json};

use crate::{Sandbox, run, skip};

const QUICK_WIN: &str = "play --sim --seed 1 --opener pilot --answer pilot";

#[test]
fn played_games_are_counted_and_a_damaged_record_loses_no_other() {
    let sandbox = Sandbox::new();
    sandbox.run("stats").ends(0, "No game has been recorded");
    for call in ["--sim --seed 1 --opener pilot", "--sim --seed 1 --opener plait", "--dry-run"] {
        sandbox.run(&format!("play {call} --answer pilot")).ends(0, "");
    }
    sandbox.write("plotle/games/cut.json", "{\"version\":1,\"ended");
    let stats = sandbox.run("stats --json");
    let stats = stats.ends(0, "cut.json is left out").json();
    assert_eq!(
        [&stats["venue"], &stats["streak"], &stats["won_in"]],
        [&json!("simulator"), &json!(1), &json!([1, 1, 0, 0, 0, 0])]
    );
}

/// Three days of March, of which the second is a game of the Bee that someone has edited.
fn with_records() -> Sandbox {
    let sandbox = Sandbox::new();
    let rows = json!([{"word": "crane", "marks": "bbbbb"}, {"word": "pilot", "marks": "ggggg"}]);
    for (day, id, game, guesses, words) in [
        (1, "aa", "wordle", &rows, json!([])),
        (2, "bb", "bee", &json!([]), json!(["=1+1", "a,\"b"])),
        (3, "cc", "wordle", &rows, json!([])),
    ] {
        let date = format!("2026-03-0{day}");
        let record = json!({
            "version": 2, "game": game, "ended": format!("{date}T12:00:00Z"), "date": date,
            "venue": "plotter", "hard": false, "guesses": guesses, "words": words, "seconds": 9.5,
            "won": true, "nyt_day": (game == "wordle").then_some(&date),
        });
        sandbox.write(&format!("plotle/games/2026030{day}-120000-{id}.json"), record.to_string());
    }
    sandbox
}

#[test]
fn games_are_listed_by_their_days_exported_as_text_and_deleted_only_if_every_id_is_right() {
    let sandbox = with_records();
    let listed = sandbox.run("stats --list --from 2026-03-02 --to 2026-03-03").stdout;
    assert!(listed.lines().count() == 2 && listed.contains("Wordle 1,718 2/6"), "{listed}");
    assert_eq!(sandbox.run("stats --to 2026-03-01 --json").json()["streak"], 1);
    assert_eq!(sandbox.run("stats --json").json()["streak"], 0);
    sandbox.run("stats --from 2026-03-02 --to 2026-03-01").ends(2, "is after");

    let table = sandbox.run("stats --csv --game bee").stdout;
    let mut table = csv::Reader::from_reader(table.as_bytes());
    let (columns, row) =
        (table.headers().unwrap().clone(), table.records().next().unwrap().unwrap());
    let cell = |name| &row[columns.iter().position(|column| column == name).unwrap()];
    assert_eq!([cell("day"), cell("result"), cell("words")], ["2026-03-02", "won", "'=1+1 a,\"b"]);

    sandbox.run("stats --delete aa dd").ends(2, "no recorded game has the id \"dd\"");
    sandbox.run("stats --delete cc 20260302-120000-bb cc").ends(0, "Deleted");
    assert_eq!(sandbox.run("stats --list --json").json()["id"], "20260301-120000-aa");
}

#[test]
fn a_game_can_be_kept_out_of_the_records_and_still_be_filmed() {
    let sandbox = Sandbox::new();
    if std::process::Command::new("ffmpeg").arg("-version").output().is_err() {
        return skip::for_want_of("MP4 needs ffmpeg");
    }
    sandbox.run(&format!("{QUICK_WIN} --no-record --record game.MP4")).ends(0, "Saved the replay");
    assert_eq!(&std::fs::read(sandbox.path("game.MP4")).unwrap()[4..8], b"ftyp");
    sandbox.run("stats").ends(0, "No game has been recorded");
    sandbox
        .run_with(&format!("{QUICK_WIN} --record a.mp4"), &[("PATH", "")])
        .ends(2, "needs ffmpeg");
}

#[test]
fn a_review_is_the_same_from_words_marks_or_a_record() {
    let sandbox = with_records();
    let review = |source| sandbox.run(&format!("review {source} --json")).ends(0, "").json();
    let typed = review("crane pilot --date 2026-03-01");
    for source in
        ["crane:bbbbb pilot:ggggg --date 2026-03-01", "--recorded aa", "--recorded 2026-03-01"]
    {
        assert_eq!(review(source), typed, "{source}");
    }
    let (first, line) = (&typed["guesses"][0], typed["solver_line"].as_array().unwrap());
    let left = first["words_left"].as_array().unwrap();
    assert!(first["words_after"] == left.len() && left.contains(&json!("pilot")));
    assert_eq!(line.last().unwrap(), &json!({"word": "pilot", "marks": "ggggg"}));
    sandbox.run("review --recorded").ends(0, "120000-cc");
    sandbox.run("review --recorded bb").ends(2, "no such game of Wordle");
}

#[test]
fn a_review_guesses_no_answer_that_the_marks_leave_open() {
    let open = run("review crane:bbbbb --json").json();
    assert_eq!([&open["answer"], &open["solver_line"]], [&Value::Null; 2]);
    run("review crane:bbbbg pilot").ends(2, "does not fit the answer pilot");
    run("review crane moist:bybbb").ends(2, "the marks of crane are not known");
}

#[test]
fn a_review_takes_a_picture() {
    use plotle::sim::{Scene, Simulator};
    use plotle::vision::camera::Camera;
    let [crane, pilot] = ["crane", "pilot"].map(|word| word.parse().unwrap());
    let (sandbox, scene) = (Sandbox::new(), Scene::new(pilot, 3).with_guesses(&[crane, pilot]));
    Simulator::new(&scene).camera().frame().unwrap().save(sandbox.path("board.png")).unwrap();
    assert_eq!(
        sandbox.run("review board.png --json").json(),
        run("review crane pilot --json").json()
    );
}
