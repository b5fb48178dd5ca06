//! Bars that show on a terminal's standard error, and nowhere else.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// `counts` is a template of indicatif's, such as `{pos}/{len} puzzles`.
pub fn bar(length: usize, counts: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {counts}, {{eta}} left"));
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length as u64).with_style(style).with_finish(ProgressFinish::AndClear)
}
