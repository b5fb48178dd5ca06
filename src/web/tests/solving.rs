use std::io::Cursor;

use super::*;
use crate::sim::Simulator;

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
    server.get("words?rows=cranes:bbbbbb").refuses(422, "5 letters");
}

#[test]
fn a_picture_is_read_and_other_bytes_are_named() {
    let (server, mut png) = (Server::simulated(FAST), Cursor::new(Vec::new()));
    let scene = Scene::new(word("pilot"), 1).with_guesses(&[word("split")]);
    Simulator::new(&scene).glance().write_to(&mut png, image::ImageFormat::Png).unwrap();
    let rows = server.send("POST /api/read", &[], png.get_ref()).body["rows"].clone();
    assert_eq!(rows, json!([{"word": "split", "marks": "bygyg"}]));
    server.send("POST /api/read", &[], b"hello").refuses(422, "not a PNG");
}
