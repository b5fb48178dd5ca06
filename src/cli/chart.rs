//! Bars: of a distribution, and of progress.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

const LONGEST_BAR: usize = 40;

/// A line for each number of guesses, and one for the losses if there are any.
pub fn distribution(won_in: &[usize], lost: usize) -> String {
    let wins = (1..).zip(won_in).map(|(guesses, &games): (usize, _)| (guesses.to_string(), games));
    let rows: Vec<_> = wins.chain((lost > 0).then(|| ("lost".into(), lost))).collect();
    let most = rows.iter().map(|row| row.1).max().unwrap_or(0).max(1);
    let line = |(label, games): (String, usize)| {
        format!("{label:>5} {games:>6} {}", "█".repeat((games * LONGEST_BAR).div_ceil(most)))
            .trim_end()
            .to_owned()
    };
    rows.into_iter().map(line).collect::<Vec<_>>().join("\n")
}

/// It is drawn on standard error, and only if that is a terminal.
pub fn progress_bar(count: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{elapsed:>3} [{bar:24}] {human_pos}/{human_len} {wide_msg}");
    let bar = ProgressBar::new(count as u64)
        .with_style(style.expect("the template is valid").progress_chars("=> "));
    bar.enable_steady_tick(Duration::from_millis(500));
    bar
}
