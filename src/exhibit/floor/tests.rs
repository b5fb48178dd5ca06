use jiff::civil::date;

use super::*;
use crate::dev::testing::word;

const DAY: Date = date(2026, 6, 1);

/// All at one address, as behind a proxy.
fn visitor(number: u64) -> Visitor {
    Visitor { number, address: [10, 0, 0, 1].into() }
}

fn begin(floor: &mut Floor) {
    floor.begin_round(&mut fastrand::Rng::with_seed(1));
}

fn enter(floor: &mut Floor, text: &str) -> Option<Row> {
    Key::to_replace_with(word(text)).into_iter().find_map(|key| floor.press(key))
}

fn pages(floor: &Floor, now: Instant) -> String {
    let visitors = (0..3).map(|id| floor.for_visitor(visitor(id), now));
    visitors.chain([floor.for_view(now), floor.for_tablet(now)]).map(|it| it.to_string()).collect()
}

#[test]
fn no_page_is_told_a_secret_until_its_game_is_over() {
    let (fair, now) = (Fair::new(Lexicon::builtin(), false), Instant::now());
    let floor = &mut *fair.lock();
    for (id, text) in [(0, "pilot"), (1, "JUMBO"), (2, "jumbo")] {
        floor.give(visitor(id), text).unwrap();
    }
    begin(floor);
    for _ in 0..6 {
        assert!(!pages(floor, now).contains("pilot") && floor.end_round(DAY).is_none());
        enter(floor, "crane").unwrap();
    }
    assert_eq!((enter(floor, "pilot"), floor.end_round(DAY)), (None, Some(word("pilot"))));
    let told = pages(floor, now);
    assert!(told.contains("PILOT beat the robot") && !told.contains("jumbo"), "{told}");
}

#[test]
fn a_rude_word_is_neither_taken_nor_known_nor_shown() {
    let (fair, now) = (Fair::new(Lexicon::builtin(), false), Instant::now());
    let floor = &mut *fair.lock();
    assert!(!floor.lexicon().guesses().any(Word::is_offensive));
    floor.join(visitor(0)).unwrap();
    begin(floor);
    floor.begin_racers_turn(now);
    for text in ["bitch", "JEWIE", "zzzzz", "cranes", "<b>hi", ""] {
        assert_eq!(floor.give(visitor(1), text), Err(Refusal::NotAWord));
        assert_eq!(floor.guess(visitor(0), text), Err(Refusal::NotAWord));
    }
    assert_eq!(enter(floor, "bitch"), None, "as slips of the stylus could spell it");
    assert_eq!(floor.for_tablet(now)["typed"], "b***h");
    assert!(!pages(floor, now).contains("bitch"));
}

#[test]
fn words_and_racers_are_bounded() {
    let (fair, now) = (Fair::new(Lexicon::builtin(), false), Instant::now());
    let floor = &mut *fair.lock();
    let give = |floor: &mut Floor, id| floor.give(visitor(id), "crane");
    (0..20).for_each(|id| give(floor, id).unwrap());
    assert_eq!(give(floor, 0), Err(Refusal::HasAWord));
    assert_eq!(give(floor, 20), Err(Refusal::QueueFull));
    (0..8).for_each(|id| floor.join(visitor(id)).unwrap());
    assert_eq!(floor.join(visitor(8)), Err(Refusal::RaceFull));

    begin(floor);
    let giver = floor.race.entrants().place_of(visitor(0));
    assert_eq!(giver, Some(1), "whoever gave the word cannot race for it");
    floor.begin_racers_turn(now);
    (8..12).for_each(|id| floor.join(visitor(id)).unwrap());
    assert_eq!((floor.race.racers().len(), floor.race.entrants().len()), (8, 4));
}

#[test]
fn a_phone_that_passes_for_many_keeps_nobody_out_or_waiting() {
    let fair = Fair::new(Lexicon::builtin(), false);
    let floor = &mut *fair.lock();
    let ask = |floor: &mut Floor, who| floor.give(who, "crane").and(floor.join(who));
    assert_eq!((0..30).filter(|&id| ask(floor, visitor(id)).is_ok()).count(), 8);
    let others = [2, 3]
        .map(|host| Visitor { number: 100 + u64::from(host), address: [10, 0, 0, host].into() });
    others.iter().for_each(|&other| ask(floor, other).unwrap());
    assert_eq!(others.map(|it| floor.queue.place_of(it)), [Some(2), Some(3)]);
    assert_eq!(others.map(|it| floor.race.entrants().place_of(it)), [Some(2), Some(3)]);
    assert_eq!(floor.give(visitor(30), "crane"), Err(Refusal::QueueFull));
    assert_eq!((floor.queue.len(), floor.race.entrants().len()), (20, 8));
}

#[test]
fn racers_guess_once_a_turn_and_one_who_walks_away_is_not_waited_for() {
    let (fair, now) = (Fair::new(Lexicon::builtin(), false), Instant::now());
    let floor = &mut *fair.lock();
    let [quick, gone, giver] = [0, 1, 2].map(visitor);
    floor.give(giver, "pilot").unwrap();
    [quick, gone].into_iter().for_each(|racer| floor.join(racer).unwrap());
    begin(floor);
    for guess in ["plant", "pilot"] {
        assert_eq!(floor.guess(quick, guess), Err(Refusal::OutOfTurn));
        floor.begin_racers_turn(now);
        floor.guess(quick, guess).unwrap();
        assert_eq!([quick, giver].map(|it| floor.guess(it, guess)), [Err(Refusal::OutOfTurn); 2]);
        assert!(!floor.end_racers_turn(now) && floor.end_racers_turn(now + RACERS_TURN));
        enter(floor, "crane");
    }
    floor.begin_racers_turn(now);
    assert!(floor.end_racers_turn(now));
    let view = floor.for_view(now);
    assert_eq!([0, 1].map(|it| &view["racers"][it]["standing"]), ["won", "left"]);
    assert!(!format!("{view}{}", floor.for_visitor(gone, now)).contains("pilot"));

    enter(floor, "pilot");
    floor.end_round(DAY);
    let tally = &floor.for_view(now)["tally"];
    assert_eq!([&tally["racers_won"], &tally["racers_lost"], &tally["won_in"][2]], [1, 0, 1]);
}

#[test]
fn the_tally_begins_again_each_day() {
    let (fair, now) = (Fair::new(Lexicon::builtin(), false), Instant::now());
    let floor = &mut *fair.lock();
    let rounds = [DAY, DAY, date(2026, 6, 2)].map(|day| {
        floor.give(visitor(0), "pilot").unwrap();
        begin(floor);
        enter(floor, "pilot");
        floor.end_round(day);
        floor.for_view(now)["tally"]["rounds"].clone()
    });
    assert_eq!(rounds, [1, 2, 1]);
}
