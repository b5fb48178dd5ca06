use std::collections::{BTreeMap, HashMap};

use proptest::prelude::*;

use super::memo::{Entry, Proof, answer_key, merge};
use super::position::exact;
use super::search::Part;
use super::*;
use crate::dev::testing::{seeded, word, words};
use crate::games::wordle::{Marks, Row, Strategy};
use crate::words::Lexicon;

const AMPLE_MEMORY: usize = 500_000_000;

/// The answers, the guesses left and, in hard mode, the last row.
type State = (Vec<Word>, usize, Option<(Word, Marks)>);

/// Tries every legal guess at every turn, by the plain rules.
struct BruteForce<'a> {
    problem: &'a Problem,
    costs: HashMap<State, Option<usize>>,
}

impl BruteForce<'_> {
    fn best(&mut self, answers: &[Word], rows: &[Row], left: usize) -> Option<usize> {
        if left == 0 || answers.len() == 1 {
            return (left > 0).then_some(1);
        }
        let Problem { words, mode, .. } = self.problem;
        let last = rows.last().filter(|_| *mode == Mode::Hard).map(|row| (row.word, row.marks));
        let state = (answers.to_vec(), left, last);
        if let Some(&cost) = self.costs.get(&state) {
            return cost;
        }
        let legal = words.iter().filter(|&&guess| mode.allows(guess, rows));
        let cost = legal.filter_map(|&guess| self.after(guess, answers, rows, left)).min();
        self.costs.insert(state, cost);
        cost
    }

    fn after(&mut self, guess: Word, answers: &[Word], rows: &[Row], left: usize) -> Option<usize> {
        let classes = classes(guess, answers.iter().copied().filter(|&answer| answer != guess));
        // Only an opener that was imposed is worth playing if it tells nothing.
        if !rows.is_empty() && classes.values().any(|class| class.len() == answers.len()) {
            return None;
        }
        let cost = |(marks, class): (_, Vec<Word>)| {
            self.best(&class, &[rows, &[Row { word: guess, marks }]].concat(), left - 1)
        };
        classes.into_iter().map(cost).sum::<Option<usize>>().map(|rest| answers.len() + rest)
    }
}

fn classes(guess: Word, answers: impl Iterator<Item = Word>) -> BTreeMap<Marks, Vec<Word>> {
    let mut classes: BTreeMap<_, Vec<Word>> = BTreeMap::new();
    answers.for_each(|answer| classes.entry(Marks::score(guess, answer)).or_default().push(answer));
    classes
}

/// Checks the total, and every proof that was kept on the way. A bound that is too high seldom
/// changes a total, but a checkpoint would hand it on.
fn agrees_with_brute_force(problem: &Problem) -> Result<(), TestCaseError> {
    let Problem { ref words, answers, mode, opener, max_guesses } = *problem;
    let mut brute_force = BruteForce { problem, costs: HashMap::new() };
    let expected = match opener {
        Some(opener) => brute_force.after(opener, &words[..answers], &[], max_guesses),
        None => brute_force.best(&words[..answers], &[], max_guesses),
    };
    let optimizer = Optimizer::new(problem.clone(), 2, AMPLE_MEMORY).unwrap();
    prop_assert_eq!(total(&optimizer), expected);

    let table = Table::<u16>::new(words, answers);
    for ((set, guesses_left, last), cost) in brute_force.costs {
        let hints = last.map_or_else(Hints::default, |(guess, marks)| {
            Hints::after(guess, marks.tiles().fold(0, |code, mark| 3 * code + mark as usize), mode)
        });
        let salt = Position { table: &table, set: &[], hints, guesses_left }.salt();
        let ids = set.iter().map(|answer| words[..answers].binary_search(answer).unwrap());
        if let Some(entry) = optimizer.memo.get(ids.map(answer_key).fold(salt, merge)) {
            let (known, cost) = (entry.known, cost.map_or(LOST, |cost| cost as u32));
            let holds = known.cost == cost || (known.cost < cost && known.proof != Proof::Exact);
            prop_assert!(holds, "{set:?} with {guesses_left} left cost {cost}, not {known:?}");
        }
    }
    Ok(())
}

/// The total of a tree that has passed the replay.
fn total(optimizer: &Optimizer) -> Option<usize> {
    let Problem { words, answers, mode, max_guesses, .. } = &optimizer.problem;
    let strategy = Strategy::new(optimizer.run(&Stop::default()).unwrap()?).unwrap();
    let strategy = strategy
        .checked(&words[..*answers], |guess| words.contains(&guess), *mode, *max_guesses)
        .unwrap();
    Some(strategy.games().map(<[_]>::len).sum())
}

/// Few letters in most places make families of look-alikes, which need depth.
fn look_alikes() -> impl proptest::strategy::Strategy<Value = String> {
    prop_oneof!["[a-h]ight", "[a-h][a-c]ght", "[a-f]{2}[ag][ht]t", "[a-h]{5}"]
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn it_agrees_with_brute_force(
        answers in prop::collection::btree_set(look_alikes(), 1..24),
        others in prop::collection::vec(look_alikes(), 0..30),
        suffix in prop::sample::select(vec!["", "", "ñas"]),
        hard: bool,
        max_guesses in 1..=5_usize,
        opener: Option<prop::sample::Index>,
    ) {
        let [answers, others] = [Vec::from_iter(answers), others].map(|texts| texts.iter().map(|text| word(&format!("{text}{suffix}"))).collect::<Vec<_>>());
        let (guesses, mode) = ([&answers[..], &others].concat(), if hard { Mode::Hard } else { Mode::Normal });
        let opener = opener.map(|index| *index.get(&guesses));
        agrees_with_brute_force(&Problem::new(&answers, &guesses, mode, opener, max_guesses))?;
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    /// Such families cross, as in -A-ES. The guesses fill more than one block of a table.
    #[test]
    fn it_agrees_with_brute_force_on_a_grid_of_families(
        answers in prop::collection::btree_set("[b-dfgj-n]a[b-df]es", 12..24),
        others in prop::collection::vec("[a-gj-n][aeiou][a-gj-n][aeiou][a-gs]", 20..100),
        hard in prop::bool::weighted(0.3),
        max_guesses in 3..=6_usize,
    ) {
        let [answers, others] = [Vec::from_iter(answers), others].map(|texts| texts.iter().map(|text| word(text)).collect::<Vec<_>>());
        let mode = if hard { Mode::Hard } else { Mode::Normal };
        agrees_with_brute_force(&Problem::new(&answers, &others, mode, None, max_guesses))?;
    }
}

#[test]
fn the_union_bound_adds_up_a_solved_subset_and_the_rest() {
    // Each guess rules out one of these, so six cost 21, and cannot be won in five guesses.
    let family = words("bight fight light might night right sight");
    let (table, stop) = (Table::<u8>::new(&family, family.len()), Stop::default());
    let bound = |mode, guesses_left, cost_of_six| {
        let problem = Problem::new(&family, &[], mode, None, guesses_left);
        let optimizer = Optimizer::new(problem, 1, AMPLE_MEMORY).unwrap();
        let (search, set) = (optimizer.search(&stop), table.all_rows());
        let all = Position { table: &table, set: &set, hints: Hints::default(), guesses_left };
        let entry = Entry { known: exact(cost_of_six), answers: 6, guess: None };
        search.memo.put(search.key_of(&Position { set: &set[1..], ..all }), entry);
        search.by_union(&Part { key: search.key_of(&all), ..Part::new(all, 3) }, 3, LOST).cost
    };
    assert_eq!(bound(Mode::Normal, 7, 21), 21 + 1);
    assert_eq!(bound(Mode::Normal, 5, LOST), LOST);
    assert_eq!(bound(Mode::Hard, 7, 21), 21 + 1);
}

fn part_of_wordle(mode: Mode) -> Problem {
    let lexicon = Lexicon::builtin();
    let answers: Vec<_> = lexicon.listed_answers().step_by(6).collect();
    Problem::new(&answers, &lexicon.guesses().step_by(40).collect::<Vec<_>>(), mode, None, 6)
}

#[test]
fn the_original_answers_come_out_just_under_their_published_totals() {
    // Alex Selby's totals with 12,972 guesses are 7,920 and 8,122. The later 1,883 lower them a little.
    let lexicon = Lexicon::builtin();
    let (answers, guesses): (Vec<_>, Vec<_>) =
        (lexicon.listed_answers().collect(), lexicon.guesses().collect());
    for (mode, expected) in [(Mode::Normal, 7917), (Mode::Hard, 8120)] {
        let problem = Problem::new(&answers, &guesses, mode, Some(word("salet")), 6);
        let found = total(&Optimizer::new(problem, 2, AMPLE_MEMORY).unwrap()).unwrap();
        assert_eq!(found, expected);
    }
}

#[test]
fn threads_and_a_memory_that_forgets_change_neither_total_nor_opener() {
    for mode in [Mode::Normal, Mode::Hard] {
        let problem = part_of_wordle(mode);
        let found = [(1, AMPLE_MEMORY), (4, AMPLE_MEMORY), (3, problem.least_memory(3))].map(
            |(threads, memory)| {
                let games = Optimizer::new(problem.clone(), threads, memory)
                    .unwrap()
                    .run(&Stop::default())
                    .unwrap()
                    .unwrap();
                (games[0][0], games.iter().map(Vec::len).sum::<usize>())
            },
        );
        assert_eq!(found, [found[0]; 3]);
        assert!(matches!(Optimizer::new(problem, 1, 1000), Err(TooLarge::Memory(_))));
    }
}

#[test]
fn a_search_that_was_stopped_goes_on_to_the_same_total() {
    let start = |problem| Optimizer::new(problem, 2, AMPLE_MEMORY).unwrap();
    let (stopped, stop) = (start(part_of_wordle(Mode::Normal)), Stop::default());
    std::thread::scope(|scope| {
        let search = scope.spawn(|| stopped.run(&stop));
        while stopped.progress().0.done < 5 && !search.is_finished() {
            std::thread::yield_now();
        }
        stop.request(StopReason::Interrupt);
    });
    let (mut checkpoint, resumed) = (stopped.checkpoint(), start(part_of_wordle(Mode::Normal)));
    resumed.resume(&checkpoint).unwrap();
    assert!(!resumed.memo.largest(usize::MAX).is_empty());
    assert_eq!(total(&resumed), total(&start(part_of_wordle(Mode::Normal))));

    assert_eq!(
        start(part_of_wordle(Mode::Hard)).resume(&checkpoint),
        Err(checkpoint::CheckpointError::OtherProblem)
    );
    checkpoint[50] ^= 1;
    for damaged in [&checkpoint[..], &checkpoint[..40], b""] {
        assert_eq!(resumed.resume(damaged), Err(checkpoint::CheckpointError::Damaged));
    }
}

#[test]
fn a_family_that_hard_mode_cannot_finish_has_no_strategy() {
    let family = words("bight fight light might night right sight");
    let find = |mode| {
        total(
            &Optimizer::new(
                Problem::new(&family, &words("flamb rinse"), mode, Some(family[0]), 6),
                1,
                AMPLE_MEMORY,
            )
            .unwrap(),
        )
    };
    assert_eq!([Mode::Hard, Mode::Normal].map(find), [None, Some(22)]);
}
