use std::collections::HashSet;

use jiff::ToSpan;
use jiff::civil::date;

use super::*;
use crate::words::Vocabulary;
use crate::words::english::{Entry, Trait};

const USUAL: Filters = Filters { min_words: 20, max_words: 80, max_plurals: Some(3) };

fn hive(letters: &str) -> Hive {
    letters.parse().unwrap()
}

fn schedule(words: &str, filters: Filters) -> Result<Schedule<'_>, NoPuzzles> {
    Schedule::new(words.split(' ').map(|word| (word, true)), filters)
}

#[test]
fn four_letters_score_one_and_a_pangram_seven_more_than_its_length() {
    let points = ["milk", "lemon", "million", "moonlike", "limekiln"]
        .map(|word| hive("lemonik").points(word));
    assert_eq!(points, [1, 5, 7, 15, 8]);
    assert_eq!(hive("øblåærd").points("blåø"), 1, "letters count, not bytes");
    assert_eq!([Rank::reached(69, 99).name, Rank::reached(68, 99).name], ["Genius", "Amazing"]);
}

#[test]
fn general_english_is_split_by_how_likely_the_game_is_to_take_it() {
    let answers = Answers::find(hive("cgiknop"), &Vocabulary::English);
    assert!(answers.words.contains(&"picnic"));
    assert!(!answers.pangrams().is_empty() && !answers.doubtful.is_empty());
    assert!(answers.words.iter().chain(&answers.doubtful).all(|word| answers.hive.can_spell(word)));
    assert!(answers.doubtful.iter().all(|word| !answers.words.contains(word)));
}

#[test]
fn a_shuffle_must_be_of_the_same_letters() {
    assert_eq!(hive("abcdefg").shuffled_as("G F E D C B"), Some(hive("agfedcb")));
    assert_eq!(
        ["agfedcb", "gfedcx", "gfedc"].map(|it| hive("abcdefg").shuffled_as(it).is_some()),
        [true, false, false]
    );
}

#[test]
fn years_of_english_puzzles_are_fair_and_different_and_never_rude() {
    let schedule = Schedule::new(english_for_puzzles(), USUAL).unwrap();
    let days = date(2024, 6, 1).series(1.day()).take(schedule.sets().len());
    let mut sets = HashSet::new();
    for answers in days.map(|day| schedule.answers(schedule.on(day))) {
        assert!((20..=80).contains(&answers.words.len()) && !answers.pangrams().is_empty());
        assert!(sets.insert(
            answers.hive.letters().iter().copied().collect::<std::collections::BTreeSet<_>>()
        ));
    }
    assert!(sets.len() > 5 * 365);
    let words = schedule.words();
    assert!(words.iter().all(|word| !Entry::rated(word).is(Trait::Rude)));
    for slur in [
        "nigger", "faggot", "kike", "coon", "chink", "gook", "dago", "retard", "squaw", "tranny",
        "dyke", "gimp", "midget", "fagged", "raped",
    ] {
        assert!(!words.contains(&slur), "{slur}");
    }
}

#[test]
fn blocking_a_days_pangram_changes_no_other_day() {
    let any = Filters { min_words: 1, max_words: 9, max_plurals: None };
    let mut schedule = schedule("planets monkeys jackpot plan", any).unwrap();
    let before: Vec<_> = EPOCH.series(1.day()).take(9).map(|day| (day, schedule.on(day))).collect();
    schedule.block(|word| word == "monkeys").unwrap();
    for (day, hive) in before {
        assert_eq!(schedule.on(day) == hive, !hive.is_pangram("monkeys"));
    }
    assert_eq!(schedule.block(|word| word != "plan"), Err(NoPuzzles::Pangram));
}

#[test]
fn the_order_of_a_list_and_its_repeats_change_no_day() {
    let any = Filters { min_words: 1, max_words: 9, max_plurals: None };
    let [a, b] = ["blåbærsa planets plane monkeys", "monkeys plane planets plane blåbærsa"]
        .map(|it| schedule(it, any).unwrap());
    assert!(a.sets().len() == 3 && a.sets() == b.sets());
}

#[test]
fn a_filter_that_leaves_nothing_is_named() {
    let words = "planets planet plane planes plant plants";
    let fault = |min_words, max_words, max_plurals| {
        schedule(words, Filters { min_words, max_words, max_plurals }).err()
    };
    assert_eq!(fault(7, 80, None), Some(NoPuzzles::MinWords(6)));
    assert_eq!(fault(5, 5, None), Some(NoPuzzles::MaxWords(6)));
    assert_eq!(fault(6, 6, Some(2)), Some(NoPuzzles::MaxPlurals(3)));
    assert_eq!(fault(6, 6, Some(3)), None);
    assert_eq!(schedule("plane", USUAL).err(), Some(NoPuzzles::Pangram));
}
