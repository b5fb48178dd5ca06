//! What each game makes of a screen, with no picture.

use super::bee::{Answers, BeePolicy};
use super::letterboxed::{BoxPolicy, Solver, Standard};
use super::play::{Policy, Spelling, Turn, Verdict};
use super::sight::{Judgement, Sight, Step};
use super::strands;
use crate::dev::testing::labels;
use crate::screen::{Fill, Key, Shown};
use crate::words::Vocabulary;

fn screen(letters: &str, entry: &str, text: &str) -> Shown {
    let letters: Vec<_> = letters.chars().collect();
    let (entry, fills) = (Spelling::among(&letters, entry).cells, vec![Fill::Plain; letters.len()]);
    Shown { letters, fills, entry, labels: labels(text) }
}

fn listed(words: &str) -> Vocabulary {
    Vocabulary::Listed(words.split(' ').collect())
}

fn survey(game: &mut dyn Sight, shown: &Shown) {
    game.see(shown).unwrap();
    game.take_stock(shown);
}

fn bee(letters: &str, words: &str, rank: &str) -> BeePolicy {
    let hive = letters.parse().unwrap();
    BeePolicy::new(&Answers::find(hive, &listed(words)), hive, rank.parse().unwrap())
}

#[test]
fn only_the_label_in_the_ranks_place_is_the_rank() {
    let mut game = bee("nicequa", "nice queen quince", "nice");
    survey(&mut game, &screen("nicequa", "", "your words / nice / queen"));
    assert!(game.seen().0.is_none() && !game.is_won());
    survey(&mut game, &screen("nicequa", "", "beginner / your words"));
    game.see(&screen("nicequa", "", "beginner / nice")).unwrap();
    assert!(!game.is_won());
    (0..4).for_each(|_| game.see(&screen("nicequa", "", "")).unwrap());
    assert!(game.needs_whole_page());
    game.see(&screen("nuaqeci", "", "great")).unwrap();
    assert!(game.is_won() && !game.needs_whole_page());
    assert!(game.see(&screen("inceqau", "", "")).is_err());
}

#[test]
fn a_cover_ends_the_bee_only_at_the_rank_that_was_asked_for() {
    let mut game = bee("lemonik", "lemon", "queen-bee");
    let word = Spelling::among(game.hive.letters(), "lemon");
    assert!(!game.is_ended_by(&word, &labels("genius / see your results")));
    assert!(game.is_ended_by(&word, &labels("queen bee")) && game.is_won());
}

#[test]
fn a_bee_word_is_judged_by_what_is_new_on_the_screen() {
    let mut game = bee("lemonik", "lemon", "genius");
    let (word, before) =
        (Spelling::among(game.hive.letters(), "lemon"), screen("lemonik", "lemon", "milk"));
    survey(&mut game, &before);
    for (entry, text, expected) in [
        ("", "lemon milk", Judgement::Sure(Verdict::Taken(None))),
        ("", "milk / nice! +5", Judgement::Sure(Verdict::Taken(None))),
        ("", "lemon milk / already found", Judgement::Sure(Verdict::Refused)),
        ("lemon", "milk / not in word list", Judgement::Likely(Verdict::Refused)),
        ("lemon", "milk", Judgement::Unsubmitted),
        ("", "milk", Judgement::Likely(Verdict::Unseen)),
    ] {
        assert_eq!(game.judge(&word, &before, &screen("lemonik", entry, text)), expected, "{text}");
    }
}

#[test]
fn a_bee_word_that_was_found_already_is_the_robots_only_if_it_had_just_tried_it() {
    for (tries, taken) in [(&[Verdict::Refused][..], 0), (&[Verdict::Missed, Verdict::Refused], 1)]
    {
        let mut game = bee("lemonik", "lemon", "genius");
        let word = Spelling::among(game.hive.letters(), "lemon");
        survey(&mut game, &screen("lemonik", "", "already found"));
        tries.iter().for_each(|&verdict| game.learn(&mut vec![word.clone()], verdict).unwrap());
        assert_eq!((game.words().taken.len(), game.words().refused.len()), (taken, 1 - taken));
    }
}

#[test]
fn letter_boxed_deletes_out_of_a_dead_end_and_notices_a_restart() {
    const BOX: &str = "lekujimrcban";
    let (sides, words) = (BOX.parse().unwrap(), listed("lumberjack kin jam"));
    let mut game = BoxPolicy::new(Solver::new(sides, &words, Standard::Safe), sides, false);
    survey(&mut game, &screen(BOX, "m", "jam"));
    assert!(matches!(game.next(&[]), Ok(Turn::Prepare(taps)) if taps.keys == [Key::Backspace]));
    game.see(&screen(BOX, "jam", "")).unwrap();
    let Ok(Turn::Enter(word, _)) = game.next(&[]) else { panic!("it has a plan") };
    assert_eq!(
        game.step(&word, &screen(BOX, "jam", "")),
        Step::Edit(vec![Key::Backspace; 3], vec![])
    );

    survey(&mut game, &screen(BOX, "k", "lumberjack"));
    assert!(matches!(game.next(&[]), Ok(Turn::Enter(word, _)) if word.word == "kin"));
    game.see(&screen(BOX, "n", "kin")).unwrap();
    game.learn(&mut vec![Spelling::among(sides.letters(), "kin")], Verdict::Taken(None)).unwrap();
    assert!(!game.is_won());
}

#[test]
fn a_clue_is_given_whole_or_not_at_all() {
    let mut shown = screen("", "", "today's theme / catch all / hint / 2 of 7 theme words found.");
    assert_eq!(strands::clue(&shown).as_deref(), Some("catch all"));
    assert_eq!(strands::progress(&shown).map(|it| (it.found, it.total)), Some((2, 7)));
    shown.labels.iter_mut().skip(1).for_each(|label| label.is_sure = false);
    assert_eq!((strands::clue(&shown), strands::progress(&shown)), (None, None));
}
