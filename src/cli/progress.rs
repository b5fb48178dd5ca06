//! Bars that show on a terminal's standard error, and nowhere else.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn bar(count: usize) -> ProgressBar {
    styled(count as u64, "{human_pos}/{human_len} {wide_msg}")
}

#[cfg(feature = "model")]
pub fn bar_of_bytes(count: u64) -> ProgressBar {
    styled(count, "{decimal_bytes}/{decimal_total_bytes}")
}

fn styled(length: u64, counts: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{elapsed:>3}} [{{bar:24}}] {counts}"));
    let style = style.expect("the template is valid").progress_chars("=> ");
    let bar = ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(500));
    bar
}
