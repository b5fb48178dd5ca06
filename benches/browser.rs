//! The time that `play --browser` adds to a page's own animations: `cargo bench --bench browser`

#[path = "../tests/support/sandbox.rs"]
#[allow(dead_code, reason = "it is shared with the tests")]
mod sandbox;
#[path = "../tests/support/site.rs"]
#[allow(dead_code, reason = "it is shared with the tests")]
mod site;

/// How long the page takes to turn a row's tiles.
const REVEAL_SECONDS: f64 = 1.7;
const ANSWERS: [&str; 3] = ["pilot", "mummy", "fjord"];
const WINDOWS: [&str; 3] = ["700x1000", "390x760 --density 2", "1280x720 --density 2"];

fn main() {
    let site = site::Site::of_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/wordle"));
    println!("seconds a guess beyond the animations, from the page's load");
    for (window, dialog) in WINDOWS.into_iter().flat_map(|window| [(window, ""), (window, "help")])
    {
        let overheads = ANSWERS.map(|answer| {
            let url = format!("{}/?{dialog}&answer={answer}", site.url);
            let run = sandbox::Sandbox::new()
                .run(&format!("play --json --browser {url} --window {window}"));
            let game = run.ends(0, "").json();
            let guesses = game["guesses"].as_array().unwrap().len() as f64;
            game["seconds"].as_f64().unwrap() / guesses - REVEAL_SECONDS
        });
        println!("{window:<24} {dialog:<5} {overheads:.2?}");
    }
}
