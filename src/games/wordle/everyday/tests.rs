use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::dev::testing::{rows, seeded, word, words};
use crate::games::wordle::{Marks, Row, Solver};
use crate::words::Lexicon;

fn best(candidates: &[(Word, f32)], others: &[Word], guesses_left: usize) -> Verdict {
    let guesses: Vec<_> =
        candidates.iter().map(|candidate| candidate.0).chain(others.iter().copied()).collect();
    Situation {
        candidates,
        guesses: &guesses,
        whole_weight: 10_000.0,
        known_days: 0,
        mode: Mode::Normal,
        guesses_left,
    }
    .rank(None)[0]
}

fn classes(guess: Word, candidates: &[(Word, f32)]) -> Vec<Vec<(Word, f32)>> {
    let mut classes: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &candidate in candidates.iter().filter(|candidate| candidate.0 != guess) {
        classes.entry(Marks::score(guess, candidate.0)).or_default().push(candidate);
    }
    classes.into_values().collect()
}

/// The least weighted sum of guesses, over every strategy.
fn least_cost(candidates: &[(Word, f32)], guesses: &[Word]) -> f32 {
    let splits = guesses
        .iter()
        .map(|&guess| classes(guess, candidates))
        .filter(|classes| classes.iter().all(|class| class.len() < candidates.len()));
    let rest =
        splits.map(|classes| classes.iter().map(|class| least_cost(class, guesses)).sum::<f32>());
    candidates.iter().map(|candidate| candidate.1).sum::<f32>()
        + if candidates.len() == 1 { 0.0 } else { rest.fold(f32::MAX, f32::min) }
}

fn can_finish(candidates: &[(Word, f32)], guesses: &[Word], left: usize) -> bool {
    candidates.len() <= left
        || (left > 1
            && guesses.iter().any(|&guess| {
                classes(guess, candidates).iter().all(|class| can_finish(class, guesses, left - 1))
            }))
}

fn lists() -> impl Strategy<Value = (Vec<(Word, f32)>, Vec<Word>)> {
    let text = || prop_oneof!["[a-h]ight", "[a-h][a-c]ght", "[a-h]{5}"];
    let candidates = prop::collection::btree_map(
        text(),
        prop::sample::select(vec![1.0_f32, 0.6, 0.1, 0.001]),
        1..10,
    );
    (candidates, prop::collection::vec(text(), 0..12)).prop_map(|(candidates, others)| {
        let mut candidates: Vec<_> =
            candidates.into_iter().map(|(text, weight)| (word(&text), weight)).collect();
        candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
        (candidates, words(&others.join(" ")))
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn an_endgame_with_guesses_to_spare_is_played_perfectly((candidates, others) in lists()) {
        let guesses: Vec<_> = candidates.iter().map(|candidate| candidate.0).chain(others.clone()).collect();
        let least = least_cost(&candidates, &guesses) / candidates.iter().map(|candidate| candidate.1).sum::<f32>();
        prop_assert!((best(&candidates, &others, 10).expected_guesses - least).abs() < 1e-4);
    }

    #[test]
    fn no_word_is_put_at_risk_if_all_can_be_reached((candidates, others) in lists(), left in 2..=4_usize) {
        let guesses: Vec<_> = candidates.iter().map(|candidate| candidate.0).chain(others.clone()).collect();
        let verdict = best(&candidates, &others, left);
        let is_safe = classes(verdict.guess, &candidates).iter().all(|class| can_finish(class, &guesses, left - 1));
        prop_assert_eq!(verdict.words_at_risk == Some(0), is_safe);
        prop_assert_eq!(is_safe, can_finish(&candidates, &guesses, left));
    }
}

#[test]
fn it_gambles_on_the_likely_word_only_while_the_unlikely_ones_can_wait() {
    let candidates = [(word("bound"), 1.0), (word("hound"), 0.05), (word("mound"), 0.05)];
    let choose = |left| best(&candidates, &words("bumph"), left).guess;
    assert_eq!([3, 2, 1].map(choose), [word("bound"), word("bumph"), word("bound")]);
}

#[test]
fn of_equal_guesses_the_quickest_to_type_is_played() {
    let equal = |texts| Vec::from_iter(words(texts).into_iter().map(|word| (word, 1.0)));
    assert_eq!(best(&equal("pound sound"), &[], 4).guess, word("sound"));
    assert_eq!(best(&[(word("pound"), 1.0), (word("sound"), 0.99)], &[], 4).guess, word("pound"));
    // Each tells all four apart, and the first by more tiles.
    let family = equal("bound found hound mound");
    assert_eq!(best(&family, &words("mfhbp bhfds"), 4).guess, word("bhfds"));
}

/// Those of `secrets` that are lost. It walks the solver's tree, so no position is searched twice.
fn lost(solver: &Solver, played: &[Row], secrets: &[(Word, f32)]) -> Vec<Word> {
    if played.len() == solver.max_guesses() {
        return secrets.iter().map(|secret| secret.0).collect();
    }
    let guess = solver.choose(played).unwrap();
    let after = |class: Vec<(Word, f32)>| {
        lost(solver, &[played, &[Row::scored(guess, class[0].0)]].concat(), &class)
    };
    classes(guess, secrets).into_iter().flat_map(after).collect()
}

fn spelt(solver: &Solver, is_wanted: impl Fn(&str, f32) -> bool) -> Vec<(Word, f32)> {
    solver.lexicon().answers().filter(|it| is_wanted(&it.0.to_string(), it.1)).collect()
}

#[test]
fn the_largest_families_are_all_reached() {
    let solver = Solver::new(Lexicon::builtin(), Mode::Normal);
    let families = spelt(&solver, |text, _| ["ills", "ests", "ines", "azes"].contains(&&text[1..]));
    assert_eq!(lost(&solver, &[], &families), []);
}

#[test]
fn hard_mode_opens_clear_of_traps_and_gives_up_odd_words_before_familiar_ones() {
    let solver = Solver::new(Lexicon::builtin(), Mode::Hard);
    let is_trap = |text: &str| text.ends_with("atch") || (&text[1..2], &text[3..]) == ("o", "er");
    let familiar = spelt(&solver, |text, weight| is_trap(text) && weight > 0.1);
    assert_eq!(lost(&solver, &[], &familiar), []);
}

#[test]
fn a_long_history_lowers_what_is_paid_for_the_oddest_words() {
    let solver = Solver::new(Lexicon::builtin(), Mode::Normal);
    let candidates = solver.candidates(&rows("trace:ybbby")).unwrap();
    let guesses = Vec::from_iter(solver.lexicon().guesses());
    let [unknown, known] = [0, 1500].map(|known_days| {
        let (candidates, guesses, mode) = (&candidates[..], &guesses[..], Mode::Normal);
        Situation { candidates, guesses, whole_weight: 1000.0, known_days, mode, guesses_left: 5 }
            .rank(None)[0]
    });
    assert_eq!(unknown.words_at_risk, Some(0));
    assert!(known.expected_guesses < unknown.expected_guesses, "{known:?} {unknown:?}");
}
