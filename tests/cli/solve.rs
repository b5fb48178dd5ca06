use serde_json::json;

use crate::{Sandbox, run};

const FAMILY: &str = "bound\nfound\nhound\nmound\n";

#[test]
fn suggest_lists_every_word_that_fits() {
    let advice = Sandbox::new()
        .write("answers", FAMILY)
        .run("suggest ROUND:-2222 found:⬜🟧🟧🟧🟧 --answers answers --json")
        .json();
    assert_eq!(advice["candidates"], json!(["bound", "hound", "mound"]));
}

#[test]
fn a_slur_is_counted_and_masked_for_people_and_spelt_out_for_programs() {
    let call = "suggest stare:bbybb panic:byyyb angle:yygbb";
    let words = run(&format!("{call} --json")).json()["candidates"].take();
    let words = words.as_array().unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("answers", "chink\nchina\n");
    let shown = sandbox.run("suggest --answers answers").stdout;
    assert!(shown.starts_with("CHINA") && shown.contains("2 words fit: china c***k"), "{shown}");
    assert!(words.contains(&json!("nigga")) && run(call).stdout.contains("n***a"));
    let review = run("review crane prick").stdout;
    assert!(review.contains("P***K") && !review.contains("PRICK"), "{review}");
}

#[test]
fn the_robot_types_no_vulgar_neighbour_of_the_answer() {
    let guesses = run("play --sim --seed 1 --answer crick --json").json()["guesses"].to_string();
    assert!(guesses.contains("crick") && !guesses.contains("prick"), "{guesses}");
}

#[test]
fn suggest_starts_from_every_accepted_word() {
    assert_eq!(run("suggest --json").json()["candidates"].as_array().unwrap().len(), 14_855);
    assert!(run("suggest --opener adieu").stdout.starts_with("ADIEU\n"));
}

#[test]
fn suggest_warns_of_a_word_that_may_be_mistyped() {
    run("suggest crsne:bybbg").ends(0, "crsne in row 1 is not in the word list");
}

#[test]
fn a_path_that_cannot_be_written_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    sandbox.run("bee site file/public").ends(2, "file is a file");
    sandbox.run("optimize --opener salet --tree no/tree").ends(2, "its folder does not exist");
}

#[test]
fn suggest_in_hard_mode_keeps_the_greens() {
    let guess =
        |flag| run(&format!("suggest round:bgggg --json {flag}")).json()["guess"].to_string();
    assert!(guess("--hard").contains("ound") && !guess("").contains("ound"));
}

#[test]
fn suggest_names_the_impossible_row_and_the_likely_slip() {
    let sandbox = Sandbox::new();
    let result = sandbox
        .write("answers", "abide\n")
        .run("suggest moult:bbbbb sweet:bbbyb --answers answers");
    result
        .ends(1, "row 2 (sweet:bbbyb) is impossible")
        .ends(1, "sweet:bbybb, the answer could be abide");
    assert_eq!(result.stdout, "");
}

#[test]
fn bench_counts_guesses_and_losses_from_a_date_on() {
    let sandbox = Sandbox::new();
    sandbox.write("words", FAMILY);
    sandbox.write(
        "days.csv",
        "\u{feff}Date,Word\r\n2024-01-01,BOUND\r\n\r\n2024-01-02,mound\r\n2024-01-03,crane\r\n",
    );
    let bench = |flags| sandbox.run(&format!("bench days.csv --guesses words --json {flags}"));
    assert_eq!(
        bench("").ends(0, "crane").json(),
        json!({"games": 3, "total_guesses": 12, "lost": 1, "worst": 7, "won_in": [0, 1, 1, 0, 0, 0], "lost_words": ["crane"]})
    );
    assert_eq!(bench("--from 2024-01-02").json()["games"], 2);
    bench("--from 2030-01-01").ends(2, "no game from 2030-01-01 on");
}

#[test]
fn a_bad_list_is_named_with_its_fault() {
    Sandbox::new()
        .write("list", "crane\nslat\n")
        .run("bench list")
        .ends(2, "list: its words differ in length");
    run("suggest --answers nowhere").ends(2, "cannot read nowhere");
}

#[test]
fn suggest_gives_alternatives_with_their_chances() {
    let advice = run("suggest tarse:bbbbb --json").json();
    assert_eq!(advice["words_at_risk"], 0);
    for choice in advice["alternatives"].as_array().unwrap().iter().chain([&advice]) {
        assert!((2.0..4.0).contains(&choice["expected_guesses"].as_f64().unwrap()), "{choice}");
        assert!(choice["win_chance"].as_f64().unwrap() < 0.05);
    }
    assert_eq!(advice["alternatives"].as_array().unwrap().len(), 4);
}

#[test]
fn an_interactive_game_takes_other_words_slips_and_undo() {
    let sandbox = Sandbox::new();
    let lines = "round:bgggg\nundo\nround:ggggy\nround:bgggg\nhound:ggggg\n";
    let game = sandbox.write("words", FAMILY).feed("suggest -i --answers words --json", lines);
    assert_eq!(game.ends(0, "is impossible").ends(0, "Won in 2").stdout.lines().count(), 4);
}

#[test]
fn earlier_answers_come_last_but_stay() {
    let sandbox = Sandbox::new();
    sandbox.write("words", FAMILY).write("days", "date,word\n2024-01-01,bound\n2999-01-01,found\n");
    let advice = sandbox.run("suggest --answers words --history days --json").json();
    assert_eq!(advice["candidates"], json!(["found", "hound", "mound", "bound"]));
}

#[test]
fn review_grades_each_guess_and_refuses_a_game_that_cannot_have_been() {
    let review = run("review fuzzy tarse pilot --json").json();
    let skills: Vec<_> = review["guesses"]
        .as_array()
        .unwrap()
        .iter()
        .map(|grade| grade["skill"].as_u64().unwrap())
        .collect();
    assert!(skills.len() == 3 && skills[0] < 60 && skills[1] > 85, "{review}");
    run("review pilot crane pilot").ends(2, "no row can follow");
    run("review plate crumb pilot --hard").ends(2, "hard mode forbids crumb");
    run("review zzzzz pilot").ends(2, "does not accept zzzzz");
}

#[test]
fn another_language_is_solved_and_played_on_its_own_keyboard() {
    let sandbox = Sandbox::new();
    sandbox.write("ord", b"Ord\r\nBL\xc5B\xc6R\r\nbj\xf8rne\r\nk\xe6rlig\r\nb\xe5tene\r\n");
    let advice = sandbox.run("suggest BJØRNE:gbbybb --guesses ord --json").json();
    assert_eq!(advice["candidates"], json!(["blåbær"]));
    sandbox.run("suggest crane:bbbbb --guesses ord").ends(2, "does not have 6 letters");
    sandbox.run("play --sim --guesses ord").ends(2, "the keyboard lacks the letters");

    sandbox.write("norsk.toml", "version = 1\n[plotter]\nmodel = 'axidraw-v3'\n[keyboard]\nrows = ['qwertyuiopå', 'asdfghjkløæ', 'enter zxcvbnm backspace']\n[keys]\nq = [100, 100]\n'Å' = [194, 100]\nenter = [107, 125]\n");
    let game = sandbox.run(
        "play --sim --seed 1 --guesses ord --calibration norsk.toml --answer kærlig --opener blåbær --json",
    );
    assert_eq!(game.ends(0, "").json()["guesses"][1], json!({"word": "kærlig", "marks": "gggggg"}));
}
