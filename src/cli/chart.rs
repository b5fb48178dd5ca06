//! The bars of a distribution.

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
