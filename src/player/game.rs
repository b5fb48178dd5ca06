use super::{Event, PlayError, Player};
use crate::engine::Match;
use crate::games::play::Policy;
use crate::games::wordle::{Contradiction, Row, Solver, WordlePolicy, is_won};

/// One game of Wordle, which keeps its rows even if play fails.
pub struct Game(Match<WordlePolicy>);

impl Game {
    /// A game with an empty board.
    pub fn new(solver: Solver) -> Self {
        Self(Match::new(WordlePolicy::new(solver)))
    }

    /// A game whose board shows `rows` already, and perhaps some letters below them.
    pub fn join(solver: Solver, rows: &[Row]) -> Result<Self, Contradiction> {
        Ok(Self(Match::new(WordlePolicy::join(solver, rows)?)))
    }

    /// The scored rows.
    pub fn rows(&self) -> &[Row] {
        &self.0.game.rows
    }

    /// Whether the last row is all green.
    pub fn is_won(&self) -> bool {
        is_won(self.rows())
    }

    /// Whether it is won, or the board is full.
    pub fn is_over(&self) -> bool {
        self.0.game.is_over()
    }

    /// Plays until the game is won or lost. Rows that `player` can see replace any that were given.
    pub fn play(
        &mut self,
        player: &mut dyn Player,
        observe: &mut dyn FnMut(Event<'_>),
    ) -> Result<(), PlayError> {
        self.0.play(player, &|| Ok(false), &mut |event| {
            Event::of(event).into_iter().for_each(&mut *observe)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dev::testing::{rows, word, words};
    use crate::games::wordle::Mode;
    use crate::player::{Blind, Eyes, Hands, Report};
    use crate::screen::Key;
    use crate::words::{Lexicon, Word};

    /// Writes down the keys, with `<` for Backspace and a space for Enter.
    impl Hands for String {
        fn press(&mut self, keys: &[Key], _: u32) -> Result<(), PlayError> {
            self.extend(keys.iter().map(|key| match key {
                Key::Letter(letter) => *letter,
                Key::Backspace => '<',
                _ => ' ',
            }));
            Ok(())
        }
    }

    impl Eyes for std::str::SplitWhitespace<'_> {
        fn look(&mut self, _: &[Row], guess: Word) -> Result<Report, PlayError> {
            Ok(match self.next().ok_or(PlayError::Abandoned("the script ended".into()))? {
                "undo" => Report::Undo,
                "refused" => Report::Refused,
                "missed" => Report::Missed,
                row if row.contains(':') => Report::Scored(row.parse().unwrap()),
                marks => Report::Scored(Row { word: guess, marks: marks.parse().unwrap() }),
            })
        }
    }

    /// Gives the keys pressed, the final rows, and the numbers of the rows called impossible.
    fn play(script: &str) -> (String, Vec<Row>, Vec<usize>) {
        let lexicon = Lexicon::new(None, Some(&words("crane crate pilot")));
        let mut game = Game::new(Solver::new(lexicon, Mode::Normal).with_opener(word("crane")));
        let (mut keys, mut blamed) = (String::new(), Vec::new());
        let mut observe = |event: Event<'_>| {
            if let Event::Impossible(contradiction) = event {
                blamed.extend(contradiction.row_number());
            }
        };
        game.play(&mut Blind::new(&mut keys, &mut script.split_whitespace()), &mut observe)
            .unwrap();
        (keys, game.rows().to_vec(), blamed)
    }

    #[test]
    fn impossible_colours_are_asked_for_again_without_typing() {
        let expected = ("crane pilot ".into(), rows("crane:bbbbb pilot:ggggg"), vec![1]);
        assert_eq!(play("ggggy bbbbb ggggg"), expected);
    }

    #[test]
    fn an_answer_that_is_on_no_list_ends_the_game() {
        let mut game =
            Game::new(Solver::new(Lexicon::new(None, Some(&words("crane"))), Mode::Normal));
        let mut eyes = crate::player::KnownAnswer(word("pilot"));
        let ended = game.play(&mut Blind::new(&mut String::new(), &mut eyes), &mut |_| ());
        assert!(matches!(ended, Err(PlayError::Impossible(_))));
    }

    #[test]
    fn rows_that_someone_else_played_make_a_game_a_joined_one() {
        let solver = Solver::new(Lexicon::new(None, Some(&words("crane pilot"))), Mode::Normal);
        for (played, is_joined) in [("", false), ("crane:bbbbb", true)] {
            let mut game = Game::join(solver.clone(), &rows(played)).unwrap();
            let mut eyes = crate::player::KnownAnswer(word("pilot"));
            game.play(&mut Blind::new(&mut String::new(), &mut eyes), &mut |_| ()).unwrap();
            assert_eq!(game.0.was_joined, is_joined);
        }
        let mut game = WordlePolicy::new(solver);
        assert!(game.see(rows("crane:bbbbb"), &[word("crane")]));
        assert!(!game.see(rows("crane:bbbbb pilot:ggggg"), &[]));
    }

    #[test]
    fn undo_asks_for_both_rows_again_and_keeps_the_words_on_the_tablet() {
        let (keys, played, _) = play("undo bbbbb undo gggbg bbbby ggggg");
        assert_eq!(keys, "crane pilot crate ");
        assert_eq!(played, rows("crane:gggbg pilot:bbbby crate:ggggg"));
    }

    #[test]
    fn a_miss_types_the_word_again_and_a_refusal_types_another() {
        assert_eq!(play("missed ggggg").0, "crane <<<<<crane ");
        assert!(play("refused ggggg").0.starts_with("crane <<<<<"));
        assert_ne!(play("refused ggggg").1[0].word, word("crane"));
    }

    #[test]
    fn a_stray_tap_that_made_another_word_is_taken_as_played() {
        assert_eq!(play("crate:gggbg ggggg").1, rows("crate:gggbg crane:ggggg"));
    }

    #[test]
    fn refusing_the_last_candidate_reopens_the_row_that_led_to_it() {
        let expected = ("crane pilot <<<<<crate ".into(), rows("crane:gggbg crate:ggggg"), vec![1]);
        assert_eq!(play("bbbbb refused gggbg ggggg"), expected);
    }
}
