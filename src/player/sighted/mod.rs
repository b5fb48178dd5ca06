//! Plays Wordle by its pictures, through a plotter's stylus or a browser's mouse.

#[cfg(feature = "browser")]
mod browser_pointer;
mod plotter_pointer;
mod pointer;
pub mod prober;
mod realign;
mod reveal;
mod rows;
#[cfg(feature = "browser")]
mod ways;
mod win_check;

use std::task::Poll;
use std::time::Duration;

use image::RgbImage;
use plotter_pointer::PlotterPointer;
use pointer::{OpenRow, Pointer};
use reveal::{Outcome, Reveal};
use rows::BoardWatcher;

use crate::Stop;
use crate::engine::cover::MOST_COVERS;
use crate::engine::{self, Notice, Notify, PlayError, Robot, Survey, Verdicts};
use crate::games::play::{Taps, Verdict};
use crate::games::wordle::{Row, WordlePolicy, is_won};
use crate::screen::Key;
use crate::vision::ReadError;
use crate::vision::camera::Camera;
use crate::vision::readers::wordle::{self, Colouring, Scan, SeenRow, Swatch, Tracker};
use crate::words::{Lexicon, Word};

/// Before any tap has shown, and after. A mend with one miss in it can leave a row as it was.
const MAX_UNFELT_TAPS: [usize; 2] = [8, 20];
const MAX_MENDS: usize = 15;

type Helper<'a> = Box<dyn FnMut(&PlayError, Option<&RgbImage>) -> bool + 'a>;

/// Plays by a camera. It follows a tablet that slides, corrects a carriage that is out of place, and
/// presses Enter only on a row that it has read back.
pub struct Sighted<'a> {
    pointer: Box<dyn Pointer + 'a>,
    watcher: BoardWatcher<'a>,
    scored: Vec<SeenRow>,
    row: OpenRow,
    /// Whether the word in hand has been seen whole, so that Enter may have been pressed.
    has_read_back: bool,
    /// Whether that word is likely to be the last, and the pointer has yet to be told.
    is_ending: bool,
    has_missed: bool,
    has_been_felt: bool,
    helper: Helper<'a>,
}

impl<'a> Sighted<'a> {
    /// A player for a game that knows the words of `lexicon`.
    pub fn new(
        robot: &'a mut Robot,
        camera: &'a mut dyn Camera,
        lexicon: Lexicon,
        stop: &Stop,
    ) -> Self {
        Self::with_pointer(
            PlotterPointer::new(robot),
            BoardWatcher::new(camera, Tracker::new(lexicon), stop),
        )
    }

    fn with_pointer(pointer: impl Pointer + 'a, watcher: BoardWatcher<'a>) -> Self {
        Self {
            pointer: Box::new(pointer),
            watcher,
            scored: Vec::new(),
            row: OpenRow::default(),
            has_read_back: false,
            is_ending: false,
            has_missed: false,
            has_been_felt: false,
            helper: Box::new(|_, _| false),
        }
    }

    /// When it cannot see or its taps go wrong, `helper` gets the cause and the last frame, and
    /// says whether to try again.
    pub fn with_helper(
        self,
        helper: impl FnMut(&PlayError, Option<&RgbImage>) -> bool + 'a,
    ) -> Self {
        Self { helper: Box::new(helper), ..self }
    }

    /// Tells `attempt` whether it comes after help, which may have changed anything.
    fn with_help<T>(
        &mut self,
        mut attempt: impl FnMut(&mut Self, bool) -> Result<T, PlayError>,
    ) -> Result<T, PlayError> {
        let mut was_helped = false;
        loop {
            let error = match attempt(self, was_helped) {
                Err(error) if error.can_be_helped() => error,
                result => return result,
            };
            if let Err(error) = self.pointer.recover(error)
                && !(self.helper)(&error, self.watcher.last_frame.as_ref())
            {
                return Err(error);
            }
            was_helped = true;
        }
    }

    fn check_aim(&mut self, observe: &mut dyn FnMut(Notice<'_>)) -> Result<(), PlayError> {
        match self.pointer.check_aim(&mut self.watcher, &mut self.row, observe) {
            Err(PlayError::NothingChanges) => Err(self.unfelt_taps()),
            checked => checked,
        }
    }

    /// The error for taps that change nothing.
    fn unfelt_taps(&self) -> PlayError {
        let usual =
            if self.has_been_felt { PlayError::NothingChanges } else { PlayError::TapsKeepMissing };
        self.watcher.blame(usual)
    }

    /// Types and mends until the row with this index reads as `text`, or the game acts on it.
    fn spell(&mut self, index: usize, text: &str, notify: Notify<'_>) -> Result<Spelt, PlayError> {
        self.row.index = index;
        self.with_help(|player, was_helped| {
            let mut unfelt = 0;
            if !was_helped {
                player.check_aim(notify)?;
            }
            for round in 0..MAX_MENDS {
                let keys = if was_helped && round == 0 {
                    Vec::new()
                } else {
                    mend(&player.row.typed, text)
                };
                player.pointer.press(&keys, 0)?;
                let Some(typed) = player.read_back(text)? else { return Ok(Spelt::Entered) };
                let before = std::mem::replace(&mut player.row.typed, typed);
                // A game that enters a full row by itself may empty it, if it does not know the word.
                let was_last_letter =
                    keys.len() == 1 && text.chars().count() == player.watcher.reader.columns();
                if player.pointer.is_exact() && was_last_letter && player.row.typed.is_empty() {
                    return Ok(Spelt::Entered);
                }
                player.has_been_felt |= player.row.typed != before;
                player.has_missed |= player.row.typed != text;
                let has_other_way = player.pointer.note_edit(&before, &keys, &player.row.typed);
                player.check_aim(notify)?;
                if player.row.typed == text {
                    return Ok(Spelt::AsWanted);
                } else if has_other_way {
                    continue;
                }
                unfelt = if player.row.typed == before { unfelt + keys.len() } else { 0 };
                if unfelt >= MAX_UNFELT_TAPS[usize::from(player.has_been_felt)] {
                    break;
                }
                notify(Notice::Mending(&player.row.typed));
            }
            Err(if unfelt > 0 { player.unfelt_taps() } else { PlayError::TapsGoAstray })
        })
    }

    /// The open row's letters, which should be `wanted`. There are none if it has been scored.
    fn read_back(&mut self, wanted: &str) -> Result<Option<String>, PlayError> {
        if let Some(typed) = self.pointer.typed_elsewhere()? {
            return Ok(Some(typed));
        }
        let OpenRow { index, typed } = &self.row;
        self.watcher.read_back(&mut *self.pointer, *index, typed, wanted)
    }
}

impl engine::Player<WordlePolicy> for Sighted<'_> {
    fn survey(
        &mut self,
        game: &mut WordlePolicy,
        unread: &[Word],
        notify: Notify<'_>,
    ) -> Result<Survey, PlayError> {
        wordle::can_read(&self.watcher.reader.lexicon)
            .then_some(())
            .ok_or(PlayError::Unreadable)?;
        self.watcher.reader.forget_board();
        self.pointer.get_ready(&mut self.watcher)?;
        let Scan { colouring, reading } = self.with_help(|player, _| player.read_board(notify))?;
        game.solver.fit_board(reading.columns, reading.max_guesses);
        // A blind player may carry on from here.
        game.needs_clearing = !reading.typed.is_empty();
        self.row = OpenRow { index: reading.rows.len(), typed: reading.typed };
        let is_plain = colouring.sole().is_ok_and(|rows| is_won(&rows));
        if colouring.is_doubtful_win() && !is_plain && self.row.index < reading.max_guesses {
            self.check_aim(notify)?;
        }
        let rows = self.believe(colouring, !is_plain, game, notify)?;
        Ok(if game.see(rows, unread) { Survey::AsLeft } else { Survey::Changed })
    }

    fn enter(
        &mut self,
        game: &mut WordlePolicy,
        guess: Option<&Word>,
        _: &Taps,
        notify: Notify<'_>,
    ) -> Result<(), PlayError> {
        let Some(&guess) = guess else { return Ok(()) };
        self.is_ending = game.is_likely_to_end();
        self.submit(game.rows.len(), guess, notify)
    }

    fn was_cut_short(&self) -> bool {
        !self.has_read_back || self.pointer.was_cut_short()
    }

    fn look(
        &mut self,
        game: &mut WordlePolicy,
        unread: &[Word],
        notify: Notify<'_>,
    ) -> Result<Verdicts<WordlePolicy>, PlayError> {
        let Some(colouring) = self.read_colours(game.rows.len(), unread[0], notify)? else {
            return Ok(vec![Verdict::Refused]);
        };
        // Glare may have hidden the last row at first.
        let rows_seen = self
            .watcher
            .last_view()
            .filter(|view| view.is_framed())
            .map_or(0, |view| view.tiles.len());
        game.solver.fit_board(unread[0].length(), rows_seen.max(game.solver.max_guesses()));
        // A new row can change what the colours of the others mean.
        let rows = self.believe(colouring, true, game, notify)?;
        // A person may be asked again, but another look would show the same.
        if !is_won(&rows) {
            game.solver.check(&rows)?;
        }
        game.rows = rows;
        Ok(Vec::from_iter(game.rows.pop().map(Verdict::Taken)))
    }
}

impl Sighted<'_> {
    /// Gets past a welcome screen first.
    fn read_board(&mut self, notify: Notify<'_>) -> Result<Scan, PlayError> {
        for _ in 0..MOST_COVERS {
            match self.watcher.survey(&mut *self.pointer) {
                Err(PlayError::CannotSee(_))
                    if self.pointer.uncover(&mut self.watcher, notify)? => {}
                read => return read,
            }
        }
        self.watcher.survey(&mut *self.pointer)
    }

    /// Gives the rows as they most likely are, and has the solver allow for any other meaning.
    fn believe(
        &mut self,
        mut colouring: Colouring,
        tests_win: bool,
        game: &mut WordlePolicy,
        notify: Notify<'_>,
    ) -> Result<Vec<Row>, PlayError> {
        if colouring.is_doubtful_win() {
            let is_won =
                !tests_win || win_check::is_win(&mut self.watcher, &mut *self.pointer, &colouring)?;
            colouring.meanings.retain(|meaning| meaning.is_win() == is_won);
            colouring.meanings.first().ok_or(PlayError::CannotSee(ReadError::Impossible))?;
        }
        if colouring.sole().is_ok() {
            // The others are weighed again with the next row.
            colouring.meanings.truncate(1);
        } else if colouring.meanings.len() > 1 {
            notify(Notice::TwoMeanings);
        }
        let Colouring { rows, meanings } = colouring;
        if rows.iter().flat_map(|row| &row.swatches).any(|swatch| swatch.is_bare) {
            self.watcher.reader.known.bare_rows = rows.len();
        }
        self.scored = rows;
        Ok(game.solver.consider(meanings))
    }

    fn submit(&mut self, index: usize, guess: Word, notify: Notify<'_>) -> Result<(), PlayError> {
        self.has_read_back = false;
        // A page may enter a full row by itself, and give typed tiles a fill like a scored one's.
        if self.pointer.is_exact() && self.spell(index, &stem_of(guess), notify)? == Spelt::AsWanted
        {
            let seen = self.watcher.last_view().and_then(|view| view.typed_fill);
            self.watcher.reader.known.typed_fill = seen.or(self.watcher.reader.known.typed_fill);
        }
        let spelt = self.spell(index, &String::from_iter(guess.letters()), notify)?;
        self.has_read_back = true;
        if spelt == Spelt::AsWanted { self.pointer.submit() } else { Ok(()) }
    }

    /// The board, once the row with this index is scored. There is none if the game refuses `guess`.
    fn read_colours(
        &mut self,
        index: usize,
        guess: Word,
        notify: Notify<'_>,
    ) -> Result<Option<Colouring>, PlayError> {
        let (mut tries, most_tries) = (1, |it: &Self| it.pointer.enter_tries(it.has_missed));
        loop {
            let is_bare = match self.watch_reveal(index, guess)? {
                Outcome::Scored(colouring) => {
                    self.has_missed |= tries > 1;
                    self.row.typed.clear();
                    self.pointer.note_entry(true);
                    return Ok(Some(colouring));
                }
                Outcome::Cleared
                    if self.pointer.typed_elsewhere()?.is_none_or(|it| it.is_empty()) =>
                {
                    self.row.typed.clear();
                    return Ok(None);
                }
                Outcome::Cleared => false,
                Outcome::PartlyBare => true,
                Outcome::Standing => self.is_locked(index, guess)?,
            };
            if is_bare {
                if std::mem::replace(&mut self.watcher.reader.known.bare_rows, index + 1) > index {
                    return Err(PlayError::CannotSee(ReadError::UnclearColours(index + 1)));
                }
                continue;
            }
            self.pointer.note_entry(false);
            if tries >= most_tries(self) {
                return Ok(None);
            }
            tries += 1;
            notify(Notice::NotTaken(guess));
            // A frozen picture would look the same, so the row must be seen to change first.
            if self.spell(index, &stem_of(guess), notify)? == Spelt::AsWanted {
                self.submit(index, guess, notify)?;
            }
        }
    }

    fn watch_reveal(&mut self, index: usize, guess: Word) -> Result<Outcome, PlayError> {
        let known = self.scored[..index.min(self.scored.len())].to_vec();
        let mut reveal = Reveal::new(&known, guess, self.watcher.lag);
        self.with_help(|player, _| {
            let seen = player.follow(&mut reveal);
            // A page may cover, clear or never colour the row that wins.
            if !matches!(seen, Ok(Outcome::Scored(_)))
                && let Some(won) = Colouring::won_by(&player.watcher.reader.lexicon, &known, guess)
                && player.pointer.is_cheered()?
            {
                return Ok(Outcome::Scored(won));
            }
            seen.map_err(|error| match error {
                PlayError::CannotSee(
                    ReadError::NoBoard | ReadError::Partial | ReadError::Covered,
                ) => PlayError::BoardVanished,
                error => error,
            })
        })
    }

    /// The pointer hears of the end only once a tile has turned. Until then, Enter may have been
    /// missed after a knock, and the way home would run the carriage into its stops.
    fn follow(&mut self, reveal: &mut Reveal<'_>) -> Result<Outcome, PlayError> {
        let (is_ending, mut waited) = (std::mem::take(&mut self.is_ending), Duration::ZERO);
        let early = self.watcher.watch_taps(&mut *self.pointer, |moment| {
            waited = moment.elapsed;
            let poll = reveal.see(moment.view?, &moment.reader.lexicon, waited)?;
            let may_leave = is_ending && poll.is_pending() && reveal.has_just_begun(waited);
            Ok(if may_leave { Poll::Ready(None) } else { poll.map(Some) })
        })?;
        if let Some(outcome) = early {
            return Ok(outcome);
        }
        let left = self.watcher.now();
        self.pointer.expect_the_end()?;
        waited += self.watcher.now() - left;
        self.watcher.watch(&mut *self.pointer, |moment| {
            reveal.see(moment.view?, &moment.reader.lexicon, waited + moment.elapsed)
        })
    }

    /// Whether a row that looks as it was typed has been scored, in a game that leaves absent letters
    /// so. Backspace then does nothing, and a letter goes into the next row.
    fn is_locked(&mut self, index: usize, guess: Word) -> Result<bool, PlayError> {
        let is_new = |letter: &char| {
            self.scored.iter().all(|row| row.word.letters().all(|it| it != *letter))
        };
        let new = String::from_iter(guess.letters().filter(is_new));
        // A stylus that has missed Enter may be off its aim, so it needs a sign before it tries.
        let is_likely = self.pointer.is_exact()
            || (!new.is_empty()
                && self.watcher.last_view().is_some_and(|it| it.has_lit_keys_for(&new)));
        if !is_likely || self.scored.iter().flat_map(|row| &row.swatches).any(Swatch::is_grey) {
            return Ok(false);
        }
        let probe = Vec::from_iter(guess.letters().take(1).map(Key::Letter));
        self.with_help(|player, was_helped| {
            if was_helped {
                return Ok(false);
            }
            player.pointer.press(&[Key::Backspace], 0)?;
            let Some(typed) = player.read_back(&stem_of(guess))? else { return Ok(false) };
            player.row.typed = typed;
            let Self { watcher, pointer, row, .. } = player;
            Ok(row.length() == guess.length()
                && win_check::takes_letters(watcher, &mut **pointer, index + 1, &probe)?)
        })
    }
}

#[derive(PartialEq)]
enum Spelt {
    AsWanted,
    Entered,
}

/// All but its last letter.
fn stem_of(word: Word) -> String {
    word.letters().take(word.length() - 1).collect()
}

/// The fewest presses that turn `typed` into `word`.
fn mend(typed: &str, word: &str) -> Vec<Key> {
    let right = typed.chars().zip(word.chars()).take_while(|(a, b)| a == b).count();
    let deletions = typed.chars().skip(right).map(|_| Key::Backspace);
    deletions.chain(word.chars().skip(right).map(Key::Letter)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_mended_from_its_first_wrong_letter() {
        let presses = |typed| {
            mend(typed, "crane")
                .iter()
                .map(|key| key.to_string().replace("backspace", "<"))
                .collect::<String>()
        };
        assert_eq!(
            ["", "cran", "crne", "crran", "cra?e", "crane"].map(presses),
            ["crane", "e", "<<ane", "<<<ane", "<<ne", ""]
        );
    }
}
