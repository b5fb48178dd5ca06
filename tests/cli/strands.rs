use serde_json::{Value, json};

use crate::Sandbox;

pub const PUZZLE: &str = include_str!("../support/fruit.json");

fn with_puzzle() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("puzzles/fruit.json", PUZZLE);
    sandbox
}

fn words(answer: &Value) -> Vec<&str> {
    let mut words: Vec<_> =
        answer["words"].as_array().unwrap().iter().map(|it| it["word"].as_str().unwrap()).collect();
    words.sort_unstable();
    words
}

#[test]
fn without_the_model_it_solves_anyway_and_says_so_and_never_looks_at_the_solution() {
    let sandbox = with_puzzle();
    let official = sandbox.run("strands show puzzles/fruit.json --json").json();
    sandbox.write("lie.json", PUZZLE.replace("CHERRY\":", "CHEERY\":"));
    let found = sandbox
        .run("strands solve lie.json --json -t 600 -o found")
        .ends(0, "ranking is weaker")
        .json();
    assert_eq!(words(&found), words(&official));
    assert_eq!(
        (&found["words"][0]["cells"][0], &found["words"][0]["spangram"]),
        (&json!([2, 4]), &json!(true))
    );
    assert!(
        std::fs::read_to_string(sandbox.path("found/solution-01.txt"))
            .unwrap()
            .contains("FRUIT SALAD")
    );
    assert_eq!(words(&sandbox.run("strands solve lie.json --json --hints 2").json()).len(), 2);
}

#[test]
fn a_typed_grid_needs_its_count_and_has_a_limit() {
    let sandbox = Sandbox::new();
    sandbox.run("strands solve pets cats dogs").ends(2, "--count");
    sandbox.run("strands solve pets cats dogs -n 4").ends(2, "room for 1 to 3");
    sandbox.run(&format!("strands solve {} -n 9", "abcdefghi ".repeat(9))).ends(2, "limit is 64");
}

#[test]
fn the_robot_finishes_on_the_simulator_and_a_person_is_coached() {
    let sandbox = with_puzzle();
    assert_eq!(
        sandbox.run("strands play puzzles/fruit.json --sim --seed 2 --json").ends(0, "").json()["won"],
        true
    );
    sandbox.feed("strands play puzzles/fruit.json", &"y\n".repeat(8)).ends(0, "try this");
    sandbox.feed("strands play puzzles/fruit.json", "what\nno\nundo\nquit\n").ends(1, "you quit");
    let cut = sandbox.feed("strands play puzzles/fruit.json --json", "y\n").ends(1, "").json();
    assert!(cut["won"] == false && cut["words"].as_array().unwrap().len() == 1, "{cut}");
    assert_eq!(cut["error"], "the input ended before the game did");
}

#[test]
fn a_benchmark_reports_each_puzzle_and_passes_over_what_is_none() {
    let sandbox = with_puzzle();
    let run = sandbox
        .write("puzzles/other.json", "{}")
        .run("strands benchmark puzzles --feedback -t 600 -r r.md --json");
    let summary = run.ends(0, "other is left out").json();
    assert_eq!([&summary["puzzles"], &summary["solved"], &summary["finished"]], [1, 1, 1]);
    assert!(
        std::fs::read_to_string(sandbox.path("r.md"))
            .unwrap()
            .contains("| fruit | Sweet \\| juicy | solved |")
    );
}

#[cfg(feature = "model")]
mod with_the_model {
    use std::fs;
    use std::path::Path;

    use super::*;
    use crate::site::Site;
    use crate::skip;

    const ODD_CLUE: &str = "Café-goers’ “unpronounceable” señor, ½ ☃ 中文 $5 — naïve…?";
    /// Files of the cache that candle and tokenizers worked out, with how many vectors each has: the
    /// commonest words, and [`ODD_CLUE`].
    const STORED_VECTORS: [(&str, usize); 2] = [
        ("def1a30ae8624cf2/d43cd9a9e27db1e4.vectors", 8),
        ("def1a30ae8624cf2/ffecc2c8cc4fb8b6.vectors", 1),
    ];

    #[test]
    fn a_hub_that_fails_or_sends_another_file_leaves_no_model_and_stops_no_solve() {
        for (status, body, phrase) in
            [(503, "", "HTTP status 503"), (200, "<html>", "a web page"), (200, "{}", "SHA-256")]
        {
            let (hub, sandbox) = (Site::new(move |_| (status, body.into())), with_puzzle());
            let settings = [("HF_ENDPOINT", &hub.url[..]), ("HF_HUB_OFFLINE", "0")];
            sandbox
                .run_with("strands solve puzzles/fruit.json", &settings)
                .ends(0, phrase)
                .ends(0, "weaker");
            sandbox.run_with("strands embed", &settings).ends(1, phrase);
            assert!(!sandbox.path("plotle/models").exists());
            assert!(hub.requests().iter().all(|path| !path.contains("/main/")));
        }
    }

    fn a_stalled_reranker_is_not_waited_for_again(cache: &Path) {
        let (hub, sandbox) = (Site::new(|_| (503, Vec::new())), with_puzzle());
        let folder = "plotle/models/sentence-transformers--all-MiniLM-L6-v2";
        for file in fs::read_dir(cache.join(folder)).unwrap().map(Result::unwrap) {
            let name = format!("{folder}/{}", file.file_name().display());
            sandbox.write(&name, fs::read(file.path()).unwrap());
        }
        sandbox.write("plotle/HuggingFaceTB--SmolLM2-135M.stalled", "");
        let run =
            |call| sandbox.run_with(call, &[("HF_ENDPOINT", &hub.url), ("HF_HUB_OFFLINE", "0")]);
        run("strands solve puzzles/fruit.json").ends(0, "within the hour");
        assert!(hub.requests().is_empty());
        run("strands embed --count 1").ends(0, "HTTP status 503");
    }

    /// It downloads the real models, once, into the build's own folder.
    #[test]
    fn the_real_model_tells_anagrams_apart_and_agrees_with_stored_vectors() {
        let (sandbox, cache) = (Sandbox::new(), env!("CARGO_TARGET_TMPDIR"));
        let run = |call: &str| {
            sandbox.run_with(
                call,
                &[("XDG_CACHE_HOME", cache), ("LOCALAPPDATA", cache), ("HF_HUB_OFFLINE", "0")],
            )
        };
        let filled = run("strands embed --reload --count 8");
        if filled.stderr.contains("cannot download") {
            return skip::for_want_of(&filled.stderr);
        }
        filled.ends(0, "");
        // The top two rows spell TEAM, MEAT and more on their left, and the bottom one spans.
        for (grid, word) in [
            ("On the pitch\ntegoalie\nmareccos\nfootball", "team"),
            (&format!("{ODD_CLUE}\ntegoalie\nmareccos\nfootball"), "team"),
            ("At the butcher's\ntechicke\nmanocabn\nbarbecue", "meat"),
        ] {
            sandbox.write("grid.txt", grid);
            let answer = run("strands solve grid.txt --json -t 600 -n 4").json();
            assert!(answer["by_meaning"] == true && words(&answer).contains(&word), "{answer}");
        }
        // The sentence model takes the commoner TALE here, so this needs the reranker.
        sandbox.write("grid.txt", "Painter's shades\nlaviolet\netnooram\npigments");
        let has_teal = |options: &str, note: &str| {
            let call = format!("strands solve grid.txt --json -t 600 -n 4{options}");
            words(&run(&call).ends(0, note).json()).contains(&"teal")
        };
        // The figures are those of transformers 5.9.0, for the spangram and for the words.
        assert!(has_teal(" -vv", ", 11.9, 32.8] nats"));
        assert!(!has_teal(" --no-reranker", "Without the reranker"));
        a_stalled_reranker_is_not_waited_for_again(Path::new(cache));
        for (name, count) in STORED_VECTORS {
            let [old, new] = [
                Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/meanings-1"),
                Path::new(cache).join("plotle/meanings"),
            ]
            .map(|folder| fs::read(folder.join(name)).unwrap());
            let head = 8 + 8 * count;
            assert_eq!((&old[..head], old.len()), (&new[..head], new.len()));
            // A value that lay near a half may be rounded the other way.
            let values = old[head..].chunks(388).zip(new[head..].chunks(388));
            let gaps: Vec<_> = (values.flat_map(|(old, new)| old[..384].iter().zip(new)))
                .map(|(old, new)| old.cast_signed().abs_diff(new.cast_signed()))
                .filter(|&gap| gap > 0)
                .collect();
            assert!(gaps.len() <= 4 && gaps.iter().all(|&gap| gap == 1), "{name}: {gaps:?}");
        }
    }
}
