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
fn suggest_starts_from_every_accepted_word() {
    assert_eq!(run("suggest --json").json()["candidates"].as_array().unwrap().len(), 14_855);
    assert!(run("suggest --opener adieu").stdout.starts_with("ADIEU\n"));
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
    assert_eq!(bench("--from 2024-01-02").json()["total_guesses"], 11);
    bench("--from 2030-01-01").ends(2, "no game from 2030-01-01 on");
}

#[test]
fn a_bad_list_is_named_with_its_line() {
    Sandbox::new().write("list", "crane\nslat\n").run("bench list").ends(2, "list: line 2");
    run("suggest --answers nowhere").ends(2, "cannot read nowhere");
}
