//! Plays any game whose letters are cells, by sight: it reads each word back before submitting it,
//! and looks again before the next tap. What the screen means is the game's own [`Sight`].

#[cfg(feature = "browser")]
mod browser_pointer;
mod eyes;
mod plotter_pointer;
mod pointer;
pub mod prober;
mod verdict;

use eyes::{CellWatcher, Hindrance};
use image::RgbImage;
use pointer::Pointer;

use crate::engine::{Notice, Notify, PlayError, Player, Survey, Verdicts};
use crate::games::play::{Spelling, Taps, WordGame};
use crate::games::sight::{Sight, Step};
use crate::screen::{Key, Label, Shown};

/// So many edits in a row that go wrong call the aim into question.
const SUSPICIOUS_SLIPS: usize = 3;
/// For one word.
const MOST_RECOVERIES: usize = 2;
const MOST_EDITS: usize = 40;

type Helper<'a> = Box<dyn Fn(&PlayError, Option<&RgbImage>) -> bool + 'a>;

pub struct CellPlayer<'a> {
    pointer: Box<dyn Pointer + 'a>,
    watcher: CellWatcher<'a>,
    helper: Helper<'a>,
    /// The screen as it was when the unread word left the player's hands, and the key that did it.
    submitted: Option<(Shown, Option<Key>)>,
    /// How many edits in a row have not done what they should.
    slips: usize,
    recoveries: usize,
    /// How many words in a row have stayed in the entry, with nothing said.
    silences: usize,
}

impl<'a> CellPlayer<'a> {
    fn new(pointer: impl Pointer + 'a, watcher: CellWatcher<'a>) -> Self {
        let (pointer, helper) = (Box::new(pointer), Box::new(|_: &_, _: Option<&_>| false));
        Self { pointer, watcher, helper, submitted: None, slips: 0, recoveries: 0, silences: 0 }
    }

    /// `helper` is shown each fault that someone could put right, and gives whether they have.
    pub fn with_helper(self, helper: impl Fn(&PlayError, Option<&RgbImage>) -> bool + 'a) -> Self {
        Self { helper: Box::new(helper), ..self }
    }

    fn with_help<T>(
        &mut self,
        game: &mut dyn Sight,
        notify: Notify<'_>,
        work: impl Fn(&mut Self, &mut dyn Sight, Notify<'_>) -> Result<T, PlayError>,
    ) -> Result<T, PlayError> {
        let mut outcome = work(self, game, notify);
        while let Err(error) = &outcome
            && error.can_be_helped()
            && (self.helper)(error, self.watcher.last_frame.as_ref())
        {
            (self.slips, self.recoveries) = (0, 0);
            outcome = self.read_page(game, notify).and_then(|()| work(self, game, notify));
        }
        outcome
    }

    fn shown(&self) -> Result<&Shown, PlayError> {
        Ok(&self.watcher.view()?.shown)
    }

    fn tell(&self, game: &mut dyn Sight) -> Result<(), PlayError> {
        game.see(self.shown()?).map_err(PlayError::Abandoned)
    }

    fn read_page(&mut self, game: &mut dyn Sight, notify: Notify<'_>) -> Result<(), PlayError> {
        if self.view_page(notify)?.is_some() {
            return Err(PlayError::OverAlready);
        }
        self.tell(game)?;
        self.shown().map(|shown| game.take_stock(shown))
    }

    /// Looks at the whole page. Gives its text if that says that the game is over.
    fn view_page(&mut self, notify: Notify<'_>) -> Result<Option<Vec<Label>>, PlayError> {
        self.pointer.withdraw()?;
        let seen = self.watcher.past_covers(&mut *self.pointer, notify, |it, arm| it.survey(arm));
        seen.map(|()| None).or_else(|Hindrance { error, ending }| ending.map(Some).ok_or(error))
    }

    fn spell(
        &mut self,
        game: &mut dyn Sight,
        word: &Spelling,
        notify: Notify<'_>,
    ) -> Result<(), PlayError> {
        for _ in 0..MOST_EDITS {
            let view = self.watcher.view()?;
            let key = match game.step(word, &view.shown) {
                Step::Edit(keys, entry) => {
                    self.edit(game, &keys, Some(&entry), notify)?;
                    continue;
                }
                Step::Submit(key) => Some(view.layout.target(Key::Enter).map_or(key, |it| it.key)),
                Step::Leave => None,
            };
            let pressed = self.pointer.press(view, key.as_slice());
            // A stop that comes during the tap is reported once that is over.
            let is_stopped = matches!(pressed, Err(PlayError::Plotter(_)));
            if pressed.is_ok() || (is_stopped && !self.pointer.was_cut_short()) {
                (self.submitted, self.recoveries) = (Some((view.shown.clone(), key)), 0);
            }
            return pressed;
        }
        Err(PlayError::TapsGoAstray)
    }

    /// Taps `keys` and reads the entry back. With no `expected` entry, any change will do.
    fn edit(
        &mut self,
        game: &mut dyn Sight,
        keys: &[Key],
        expected: Option<&[usize]>,
        notify: Notify<'_>,
    ) -> Result<(), PlayError> {
        let view = self.watcher.view()?;
        let (before, letters) = (view.shown.entry.clone(), view.shown.letters.clone());
        let is_test = self.pointer.is_in_doubt() && keys.len() > 1;
        let (keys, expected) = if is_test { (&keys[..1], None) } else { (keys, expected) };
        let is_right = |entry: &[usize]| match (expected, keys) {
            (Some(expected), _) => entry == expected,
            (None, [Key::Cell(cell)]) => {
                let times = |cells: &[usize]| cells.iter().filter(|&it| it == cell).count();
                times(entry) > times(&before)
                    && entry.iter().all(|it| it == cell || before.contains(it))
            }
            (None, _) => entry != before,
        };
        let spelt = |entry: &[usize]| String::from_iter(entry.iter().map(|&cell| letters[cell]));
        self.pointer.press(view, keys)?;
        self.watcher.reader.expected = expected.map(spelt).unwrap_or_default();
        let entry = self.watcher.past_covers(&mut *self.pointer, notify, |watcher, arm| {
            watcher.read_entry(arm, &before, &is_right)
        })?;
        // Taps that each hit their cell or nothing show a sound aim, and a stylus that is not.
        let is_aimed_at = |cell: &usize| before.contains(cell) || keys.contains(&Key::Cell(*cell));
        if is_right(&entry) || (!is_test && entry != before && entry.iter().all(is_aimed_at)) {
            self.slips = 0;
            self.pointer.trust(notify);
        } else {
            self.slips += if entry.iter().all(is_aimed_at) { 1 } else { 2 };
        }
        if !is_right(&entry) {
            notify(Notice::Respelling(&spelt(&entry)));
        }
        if self.slips >= SUSPICIOUS_SLIPS {
            (self.slips, self.recoveries) = (0, self.recoveries + 1);
            if self.recoveries > MOST_RECOVERIES {
                return Err(self.pointer.dead_end(entry != before));
            }
            match self.pointer.recover(&mut self.watcher, notify) {
                Err(error @ PlayError::NothingChanges) => return Err(self.watcher.blame(error)),
                recovered => recovered?,
            }
            return self.read_page(game, notify);
        }
        self.tell(game)
    }
}

impl<G: WordGame + Sight> Player<G> for CellPlayer<'_> {
    fn survey(
        &mut self,
        game: &mut G,
        unread: &[Spelling],
        notify: Notify<'_>,
    ) -> Result<Survey, PlayError> {
        let [word] = unread else {
            return self.with_help(game, notify, Self::read_page).map(|()| Survey::AsLeft);
        };
        let judge = |player: &mut Self, game: &mut dyn Sight, notify: Notify<'_>| {
            player.judge_late(game, word, notify)
        };
        let verdict = self.with_help(game, notify, judge)?;
        let Ok(()) = game.learn(&mut unread.to_vec(), verdict);
        if !game.is_over() {
            game.take_stock(self.shown()?);
        }
        Ok(Survey::AsLeft)
    }

    fn enter(
        &mut self,
        game: &mut G,
        word: Option<&Spelling>,
        taps: &Taps,
        notify: Notify<'_>,
    ) -> Result<(), PlayError> {
        self.submitted = None;
        self.with_help(game, notify, |player, game, notify| match word {
            Some(word) => player.spell(game, word, notify),
            None => player.edit(game, &taps.keys, None, notify),
        })
    }

    fn was_cut_short(&self) -> bool {
        self.submitted.is_none()
    }

    fn look(
        &mut self,
        game: &mut G,
        unread: &[Spelling],
        notify: Notify<'_>,
    ) -> Result<Verdicts<G>, PlayError> {
        let judge = |player: &mut Self, game: &mut dyn Sight, notify: Notify<'_>| {
            player.judge(game, &unread[0], notify)
        };
        Ok(vec![self.with_help(game, notify, judge)?])
    }
}
