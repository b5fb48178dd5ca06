use std::time::Duration;

pub use super::example::{fruit, winding};
use super::*;
use crate::words::Vocabulary;

const AMPLE: Duration = Duration::from_secs(600);

fn solve(puzzle: &Puzzle, vocabulary: &Vocabulary) -> Findings {
    Solver::new(puzzle, vocabulary, AMPLE).solve(&Knowledge::default(), None)
}

#[test]
fn a_spangram_may_be_several_words_with_short_parts_and_contractions() {
    let (puzzle, official) = fruit();
    let best = &solve(&puzzle, &Vocabulary::English).solutions[0];
    assert!(best.is(&official) && best.strands[0].text == "fruit salad");
    for (letters, phrase) in [("ONTHEMAP", "on the map"), ("WHATSFORDINNER", "whats for dinner")] {
        let findings = solve(&winding(letters.len() / 2, "", letters).0, &Vocabulary::English);
        assert!(
            findings.solutions.iter().take(5).any(|it| it.strands[0].text == phrase),
            "{phrase}"
        );
    }
}

#[test]
fn one_word_that_no_dictionary_has_is_guessed_and_marked() {
    let (puzzle, official) = winding(8, "", "kangaroo WILDLIFE flumbing squirrel");
    let findings =
        solve(&puzzle, &Vocabulary::Listed("kangaroo wildlife squirrel".split(' ').collect()));
    let right = findings.solutions.iter().find(|it| it.is(&official)).unwrap();
    assert!(right.strands.iter().all(|strand| strand.is_guess == (strand.text == "flumbing")));
}

#[test]
fn a_hand_made_board_may_spell_an_answer_twice() {
    let (puzzle, official) = winding(6, "", "banana CANAPE");
    let vocabulary = Vocabulary::Listed("banana canape".split(' ').collect());
    assert!(solve(&puzzle, &vocabulary).solutions[0].is(&official));
}

#[test]
fn a_strand_may_cross_itself_and_no_other() {
    let solutions = |rows: &[&str], words: &str, count| {
        let puzzle = Puzzle::new(Grid::new(rows).unwrap(), "", count).unwrap();
        let vocabulary = Vocabulary::Listed(words.split(' ').collect());
        let is_known = |it: &&Solution| {
            it.strands.len() == count && it.strands.iter().all(|strand| !strand.is_guess)
        };
        solve(&puzzle, &vocabulary).solutions.iter().filter(is_known).count()
    };
    assert_eq!(solutions(&["ac", "db"], "abcd", 1), 1);
    assert_eq!(solutions(&["abgh", "efcd"], "abcd efgh", 2), 0);
    assert_eq!(solutions(&["abgh", "efcd"], "abgh efcd", 2), 1);
}

#[test]
fn every_solution_keeps_the_rules() {
    let (mut random, mut checked) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..6 {
        let row = |_| {
            (0..5)
                .map(|_| random.choice("eeaaiostnrlcdp".chars().collect::<Vec<_>>()).unwrap())
                .collect::<String>()
        };
        let puzzle =
            Puzzle::new(Grid::new(&(0..5).map(row).collect::<Vec<_>>()).unwrap(), "", 4).unwrap();
        let board = &puzzle.board;
        let solutions = solve(&puzzle, &Vocabulary::English).solutions;
        for Solution { strands, .. } in solutions.into_iter().filter(|it| it.chance > 0.0) {
            checked += 1;
            let mut cells: Vec<_> = strands.iter().flat_map(|strand| strand.path.clone()).collect();
            cells.sort_unstable();
            assert!(cells.into_iter().eq(0..25) && strands.len() == 4);
            assert!(strands[0].is_spangram && board.is_spanned_by(strands[0].cells()));
            for strand in &strands {
                assert!(
                    strand.path.iter().map(|&cell| board.letter(cell)).eq(strand.word().chars())
                );
                assert!(
                    strand
                        .path
                        .windows(2)
                        .all(|step| board.neighbours(step[0]).meets(Cells::one(step[1])))
                );
            }
        }
    }
    assert!(checked > 50);
}

/// Finds every meaning alike. Its reranker, if it has one, likes the texts that have this word.
struct Fond(Option<&'static str>, Vec<Vec<String>>);

impl Meanings for Fond {
    fn of(&mut self, texts: &[&str]) -> Option<Vec<Vec<f32>>> {
        Some(vec![vec![1.0]; texts.len()])
    }

    fn surprises(&mut self, texts: &[Vec<String>]) -> Option<Vec<Vec<f32>>> {
        let liked = self.0?;
        self.1 = texts.to_vec();
        let nats = |part: &String| if part.contains(liked) { 1.0 } else { 11.0 };
        Some(texts.iter().map(|parts| parts.iter().map(nats).collect()).collect())
    }
}

#[test]
fn the_reranker_chooses_among_close_solutions_and_is_spared_a_clear_one() {
    let grid = Grid::new(&["tegoa", "maeil", "letst", "elkca"]).unwrap();
    let puzzle = Puzzle::new(grid, " On the\tpitch", 3).unwrap();
    let ranked = |words: &str, meanings: &mut Fond| {
        let vocabulary = Vocabulary::Listed(words.split(' ').collect());
        let solver = Solver::new(&puzzle, &vocabulary, AMPLE);
        solver.solve(&Knowledge::default(), Some(meanings)).solutions
    };
    let words = "team meat goalie lets tackle";
    for liked in ["team", "meat"] {
        let mut meanings = Fond(Some(liked), Vec::new());
        let solutions = ranked(words, &mut meanings);
        assert!(solutions[0].strands.iter().any(|strand| strand.text == liked));
        assert!(solutions.is_sorted_by(|a, b| a.chance >= b.chance));
        assert!(solutions.iter().map(|it| it.chance).sum::<f32>() <= 1.001);
        let text =
            format!("Puzzle: On the pitch\nCategory: Let's Tackle\nAnswers: goalie, {liked}\n");
        assert!(meanings.1.iter().any(|parts| parts.concat() == text), "{:?}", meanings.1);
    }
    assert!(!ranked(words, &mut Fond(None, Vec::new()))[0].is_reranked);

    let vocabulary = Vocabulary::Listed(["wildlife"].into_iter().collect());
    let (clear, mut meanings) = (winding(4, "", "WILDLIFE").0, Fond(Some("team"), Vec::new()));
    Solver::new(&clear, &vocabulary, AMPLE).solve(&Knowledge::default(), Some(&mut meanings));
    assert!(meanings.1.is_empty(), "{:?}", meanings.1);
}

#[test]
fn with_no_time_or_no_words_there_is_still_an_answer() {
    let findings = Solver::new(&fruit().0, &Vocabulary::English, Duration::ZERO)
        .solve(&Knowledge::default(), None);
    assert!(findings.ran_out_of_time && !findings.solutions[0].strands.is_empty());
    let barren = Puzzle::new(Grid::new(&["qqqq"; 4]).unwrap(), "", 4).unwrap();
    let best = &solve(&barren, &Vocabulary::English).solutions[0];
    assert!(best.strands.len() < 4 && best.chance == 0.0);
}
