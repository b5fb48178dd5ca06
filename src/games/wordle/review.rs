//! Grades the guesses of a finished game.

use std::collections::BTreeMap;

use serde::Serialize;

use super::everyday::class_estimate;
use super::{Contradiction, Marks, Row, Solver, is_over};
use crate::words::Word;

/// One guess.
#[derive(Debug, Clone, Serialize)]
pub struct Grade {
    #[serde(flatten)]
    pub row: Row,
    pub words_before: usize,
    pub words_after: usize,
    /// Those words, likeliest first.
    pub words_left: Vec<Word>,
    /// From here on, with this guess and with the best.
    pub expected_guesses: f32,
    pub best: Word,
    pub best_expected_guesses: f32,
    /// 100, less one for each hundredth of a guess that was given away.
    pub skill: u8,
    /// The percent of outcomes that would have been worse, with half of those that were as good.
    pub luck: u8,
}

/// Grades the last of `rows`, by what could be known before it.
pub fn grade(solver: &Solver, rows: &[Row]) -> Result<Grade, Contradiction> {
    let (&row, before) = rows.split_last().expect("there is a row to grade");
    let (candidates, left) = (solver.candidates(before)?, solver.candidates(rows)?);
    let verdicts = solver.rank(before, &candidates, Some(row.word));
    let (best, played) = (
        verdicts[0],
        verdicts.iter().find(|verdict| verdict.guess == row.word).expect("it was asked for"),
    );
    let given_away = (played.expected_guesses - best.expected_guesses).clamp(0.0, 1.0);
    Ok(Grade {
        row,
        words_before: candidates.len(),
        words_after: left.len(),
        words_left: left.into_iter().map(|(word, _)| word).collect(),
        expected_guesses: played.expected_guesses,
        best: best.guess,
        best_expected_guesses: best.expected_guesses,
        skill: (100.0 * (1.0 - given_away)).round() as u8,
        luck: (100.0 * luck(row, &candidates)).round() as u8,
    })
}

/// The game that the solver would have played from the start, never seeing `answer`.
pub fn own_line(solver: &Solver, answer: Word) -> Result<Vec<Row>, Contradiction> {
    let mut rows = Vec::new();
    while !is_over(&rows, solver.max_guesses()) {
        rows.push(Row::scored(solver.advise(&rows)?.choice.guess, answer));
    }
    Ok(rows)
}

fn luck(row: Row, candidates: &[(Word, f32)]) -> f32 {
    let mut classes: BTreeMap<Marks, (f32, f32)> = BTreeMap::new();
    for &(word, weight) in candidates {
        classes.entry(Marks::score(row.word, word)).or_insert((0.0, weight)).0 += weight;
    }
    let guesses_to_come = |marks: &Marks| {
        let (total, heaviest) = classes[marks];
        if marks.is_win() { 0.0 } else { class_estimate(total, heaviest) / total }
    };
    let (got, all) =
        (guesses_to_come(&row.marks), classes.values().map(|class| class.0).sum::<f32>());
    let share = |(marks, class): (&Marks, &(f32, f32))| match guesses_to_come(marks) - got {
        1e-4.. => class.0,
        -1e-4.. => class.0 / 2.0,
        _ => 0.0,
    };
    classes.iter().map(share).sum::<f32>() / all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dev::testing::{rows, words};
    use crate::games::wordle::Mode;
    use crate::words::Lexicon;

    #[test]
    fn a_rash_guess_that_wins_is_lucky_and_a_wise_one_is_skilful() {
        let lexicon =
            Lexicon::new(Some(&words("bound hound mound pound")), Some(&words("bumph fizzy")));
        let graded = |played| {
            let grade = grade(&Solver::new(lexicon.clone(), Mode::Normal), &rows(played)).unwrap();
            (grade.expected_guesses, grade.skill, grade.luck, grade.words_after)
        };
        assert_eq!(graded("bumph:gybbb"), (2.0, 100, 50, 1));
        assert_eq!(graded("bound:ggggg"), (2.5, 50, 88, 1));
        assert_eq!(graded("bound:bgggg"), (2.5, 50, 38, 3));
        assert_eq!(graded("fizzy:bbbbb"), (3.0, 0, 50, 4));
    }
}
