//! The helper's response time, and the console's memory over many games, in real Chromium:
//!
//! `cargo bench --bench console -- [GAMES [TOGGLES]]`

#[path = "../tests/support/sandbox.rs"]
#[allow(dead_code, reason = "it is shared with the tests")]
mod sandbox;
#[path = "../tests/support/server.rs"]
#[allow(dead_code, reason = "it is shared with the tests")]
mod server;
#[path = "../tests/support/tab.rs"]
#[allow(dead_code, reason = "it is shared with the tests")]
mod tab;
#[path = "../tests/support/wait.rs"]
mod wait;

use std::process::Command;
use std::time::Instant;

use plotle::chromium::{self, Browser, Launch};
use serde_json::json;
use server::Server;
use tab::{DESKTOP, Tab};

const PAGES: usize = 10;
const SAMPLES: usize = 10;
const SPEED: f64 = 100.0;

/// Boards whose last row is toggled at random.
const BOARDS: [&str; 4] =
    ["crane:bbbbb", "fuzzy:bbbbb", "salet:bybbb,corny:bbbbb", "audio:bbbbb,stern:bbbbb"];

/// Times the next click, from its input event to the end of the frame that paints each result.
const STOPWATCH: &str = "void (window.lap = new Promise((finish) => {
    const painted = (id, since) => new Promise((tell) => {
        const element = document.getElementById(id);
        const observer = new MutationObserver(async () => {
            if (element.ariaBusy !== 'false') return;
            observer.disconnect();
            await frame();
            setTimeout(() => tell(performance.now() - since));
        });
        observer.observe(element, { attributeFilter: ['aria-busy'] });
    });
    const start = ({ timeStamp }) =>
        finish(Promise.all([painted('words', timeStamp), painted('advice', timeStamp)]));
    addEventListener('click', start, { capture: true, once: true });
}))";

fn main() {
    let mut counts = (std::env::args().skip(1).filter(|argument| !argument.starts_with('-')))
        .map(|count| count.parse().expect("the arguments are counts of games and toggles"));
    let (games, toggles) = (counts.next().unwrap_or(200), counts.next().unwrap_or(400));
    let program = match chromium::find() {
        Ok(program) => program,
        Err(error) => return println!("skipped: {error}"),
    };
    let browser = Browser::launch(&Launch::hidden(program)).unwrap();
    println!("{}", browser.call("Browser.getVersion", json!({})).unwrap()["product"]);
    if toggles > 0 {
        time_toggles(&browser, toggles);
    }
    if games > 0 {
        watch_memory(&browser, games);
    }
}

fn time_toggles(browser: &Browser, toggles: usize) {
    let (server, tab) = (Server::start(SPEED), Tab::blank(browser, DESKTOP));
    let mut random = fastrand::Rng::with_seed(1);
    let mut laps: Vec<[f64; 2]> = Vec::new();
    let mut impossible = 0;
    for board in BOARDS.iter().cycle() {
        tab.go(&server.url(&format!("/helper?rows={board}")));
        tab.wait_until("!$('[aria-busy=true]')");
        // Left to wander for long, the colours would mostly be ones that no word gives.
        for _ in 0..5.min(toggles - laps.len()) {
            tab.eval(STOPWATCH);
            tab.click(&format!("#board-{}-{}", board.split(',').count(), random.u8(1..=5)));
            laps.push(serde_json::from_value(tab.eval("lap")).unwrap());
            impossible += usize::from(tab.eval("$$('#words li').length") == 0);
        }
        if laps.len() == toggles {
            break;
        }
    }
    println!("\n{toggles} toggles, {impossible} of them to impossible colours");
    println!("until painted    median      p95    worst");
    for (index, name) in ["the words", "best guesses"].into_iter().enumerate() {
        let mut times: Vec<f64> = laps.iter().map(|lap| lap[index]).collect();
        times.sort_by(f64::total_cmp);
        let [median, p95, worst] =
            [50, 95, 100].map(|rank| times[(toggles * rank).div_ceil(100) - 1]);
        println!("{name:<14} {median:>5.1} ms {p95:>5.1} ms {worst:>5.1} ms");
    }
}

fn watch_memory(browser: &Browser, games: usize) {
    let server = Server::start(SPEED);
    let tabs: Vec<Tab> = (0..PAGES).map(|_| Tab::open(browser, DESKTOP, &server.link)).collect();
    println!("\n{PAGES} pages open; a page's figures are the largest, after collecting garbage");
    println!("games  seconds  server MB  heap MB  nodes  listeners");
    let (start, mut not_done) = (Instant::now(), 0);
    for game in 1..=games {
        server.post("/api/play", serde_json::json!({}));
        let status = server.wait_for(|status| status["job"].is_null());
        not_done += usize::from(status["ending"]["result"] != "done");
        if game == 1 || game == games || game % games.div_ceil(SAMPLES) == 0 {
            let pages: Vec<[f64; 3]> = tabs.iter().map(weigh).collect();
            let [heap, nodes, listeners] =
                [0, 1, 2].map(|index| pages.iter().map(|page| page[index]).fold(0.0, f64::max));
            let (seconds, resident) = (start.elapsed().as_secs(), resident_megabytes(&server));
            println!(
                "{game:>5} {seconds:>8} {resident:>10.1} {heap:>8.2} {nodes:>6} {listeners:>10}"
            );
        }
    }
    println!("{not_done} games failed");
    tabs.iter().for_each(Tab::assert_sound);
}

/// The script's heap in megabytes, the nodes, attached or not, and the event listeners.
fn weigh(tab: &Tab) -> [f64; 3] {
    tab.wait_until("document.body.dataset.connection + document.body.dataset.job === 'livenone'");
    tab.call("HeapProfiler.collectGarbage", json!({}));
    let [heap, counters] =
        ["Runtime.getHeapUsage", "Memory.getDOMCounters"].map(|method| tab.call(method, json!({})));
    let [bytes, nodes, listeners] =
        [&heap["usedSize"], &counters["nodes"], &counters["jsEventListeners"]]
            .map(|figure| figure.as_f64().unwrap());
    [bytes / 1e6, nodes, listeners]
}

fn resident_megabytes(server: &Server) -> f64 {
    let id = server.child.id().to_string();
    let output = Command::new("ps").args(["-o", "rss=", "-p", &id]).output().expect("ps is needed");
    String::from_utf8_lossy(&output.stdout).trim().parse::<f64>().unwrap() * 1024.0 / 1e6
}
