use std::io::Cursor;

use super::*;
use crate::games::strands;
use crate::screen::Shown;
use crate::sim::Simulator;
use crate::sim::apps::{BeeApp, BoxApp, screenshot};
use crate::web::solution::Solution;

#[test]
fn words_and_guesses_follow_the_rows() {
    let server = Server::simulated(FAST);
    let words = server.get("words?rows=crane:gggbg,ZZZZZ:bbbbb&limit=1").body;
    assert_eq!((words["words"].as_array().unwrap().len(), &words["unknown"]), (1, &json!([2])));
    assert!(words["count"].as_u64() > Some(1));
    let guess = server.get("suggest?rows=latch:bgggg&hard=true").body["guess"].clone();
    assert!(guess.as_str().unwrap().ends_with("atch"));
}

#[test]
fn impossible_colours_name_their_row_and_a_mend() {
    let server = Server::simulated(FAST);
    for route in ["words", "suggest"] {
        let reply = server.get(&format!("{route}?rows=slate:bbbbb,sound:ggggb"));
        reply.refuses(422, "row 2");
        assert_eq!((&reply.body["row"], &reply.body["slips"][0]["row"]), (&json!(2), &json!(2)));
    }
    server.get("words?rows=crane:bbbbb,pilot").refuses(400, "row 2");
    server.get("words?rows=moist:bbbbb,cranes:bbbbbb").refuses(422, "5 letters");
}

#[test]
fn a_board_may_have_another_shape() {
    let server = Server::simulated(FAST);
    for query in ["length=6", "rows=cranes:bbbbbb"] {
        assert_eq!(server.get(&format!("words?{query}")).body["word_length"], 6);
    }
    let rows = |count| vec!["crane:bbbbb"; count].join(",");
    assert_eq!(server.get(&format!("words?rows={}", rows(10))).status, 200);
    server.get(&format!("words?rows={}", rows(11))).refuses(400, "5 to 10 rows");
    server.get(&format!("words?max_guesses=5&rows={}", rows(6))).refuses(400, "only 5 rows");
    server.get("words?length=9").refuses(422, "no words of 9 letters");
}

#[test]
fn a_picture_is_read_and_other_bytes_are_named() {
    let (server, mut png) = (Server::simulated(FAST), Cursor::new(Vec::new()));
    let scene = Scene::new(word("pilot"), 1).with_guesses(&[word("split")]);
    Simulator::new(&scene).glance().write_to(&mut png, image::ImageFormat::Png).unwrap();
    let rows = server.send("POST /api/read", &[], png.get_ref()).body["rows"].clone();
    assert_eq!(rows, json!([{"word": "split", "marks": "bygyg"}]));
    let any = server.send("POST /api/read?game=auto", &[], png.get_ref()).body;
    assert_eq!((&any["game"], &any["rows"]), (&json!("wordle"), &rows));
    server.send("POST /api/read", &[], b"hello").refuses(422, "not a PNG");
}

#[test]
fn a_picture_of_another_game_is_solved_if_that_is_asked_for() {
    let server = Server::simulated(FAST);
    let send = |query: &str, picture: &image::RgbImage| {
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
        server.send(&format!("POST /api/read{query}"), &[], png.get_ref())
    };
    let hive = screenshot(BeeApp::new(&Vec::from_iter("lemonik".chars()), [].into_iter()));
    let bee = send("?game=auto", &hive).body;
    assert_eq!([&bee["game"], &bee["centre"], &bee["outer"]], ["bee", "l", "emonik"]);
    assert!(bee["words"].as_array().unwrap().contains(&json!("lemon")));
    send("", &hive).refuses(422, "Spelling Bee");
    send("?game=strands", &hive).refuses(422, "Spelling Bee");
    send("?game=chess", &hive).refuses(400, "no such game");

    let square = screenshot(BoxApp::new(&Vec::from_iter("taieronslcdu".chars()), [].into_iter()));
    let boxed = send("?game=letterboxed", &square).body;
    assert_eq!(boxed["sides"], json!(["tai", "ero", "nsl", "cdu"]));
    let best = boxed["solutions"][0].to_string();
    assert!("taieronslcdu".chars().all(|letter| best.contains(letter)), "{best}");
}

#[test]
fn a_grid_whose_count_was_not_read_is_solved_all_the_same() {
    let (puzzle, official) = strands::fruit();
    let letters = puzzle.board.letters().to_vec();
    let solved = json!(Solution::of_grid(&Shown { letters, ..Shown::default() }, None).unwrap());
    assert!(solved["total"].is_null() && solved["clue"].is_null());
    let words = solved["words"].as_array().unwrap();
    assert!(words.iter().any(|it| official.iter().any(|strand| it["word"] == strand.word())));
}
