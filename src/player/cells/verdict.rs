//! Finds out what the game did with a word that was submitted.

use std::task::Poll::{Pending, Ready};
use std::time::Duration;

use super::CellPlayer;
use super::eyes::Hindrance;
use crate::engine::watcher::Moment;
use crate::engine::{Notify, PlayError};
use crate::games::play::{Highlight, Spelling, Verdict};
use crate::games::sight::{Judgement, Sight};
use crate::screen::{Key, Shown};
use crate::vision::readers::cells::Extent;

/// A missed tap, a game that is busy and a refusal that is not said all look alike.
const SUBMIT_TRIES: usize = 4;
/// With so many of those in a row, it is Enter that fails.
const MOST_SILENCES: usize = 4;
/// An offer that a word brings up takes a moment to show, so no earlier frame clears the next tap.
const AFTERMATH: Duration = Duration::from_millis(200);
/// How long a game may take over a word's shake, or over bringing up a message.
const ANIMATION: Duration = Duration::from_millis(1000);

impl CellPlayer<'_> {
    pub(super) fn judge(
        &mut self,
        game: &mut dyn Sight,
        word: &Spelling,
        notify: Notify<'_>,
    ) -> Result<Verdict<Highlight>, PlayError> {
        let Some((before, key)) = self.submitted.clone() else { return Ok(Verdict::Missed) };
        for tries in 1.. {
            let verdict = match self.watch_verdict(game, word, &before, notify) {
                Err(Hindrance { ending: Some(labels), .. }) if game.is_ended_by(word, &labels) => {
                    return Ok(Verdict::Taken(None));
                }
                watched => watched?,
            };
            self.tell(game)?;
            match verdict {
                Some(verdict) => {
                    self.silences = 0;
                    if game.needs_whole_page() {
                        self.read_page(game, notify)?;
                    }
                    return Ok(verdict);
                }
                None if tries == SUBMIT_TRIES => break,
                None => self.pointer.press(self.watcher.view()?, key.as_slice())?,
            }
        }
        self.silences += 1;
        if self.silences == MOST_SILENCES {
            self.silences = 0;
            return Err(self.pointer.dead_end(false));
        }
        // The keyboard's Enter, which stands in for a button that was not found, may do nothing.
        let has_button = key
            .is_none_or(|key| self.watcher.view().is_ok_and(|it| it.layout.target(key).is_some()));
        has_button.then_some(Verdict::Refused).ok_or(PlayError::NoButton(Key::Enter))
    }

    /// There is none if the word is still in the entry, and the game has said nothing.
    fn watch_verdict(
        &mut self,
        game: &dyn Sight,
        word: &Spelling,
        before: &Shown,
        notify: Notify<'_>,
    ) -> Result<Option<Verdict<Highlight>>, Hindrance> {
        self.watcher.reader.extent = Extent::Heading;
        self.watcher.reader.expected.clear();
        let lag = self.watcher.lag;
        // A message may be gone by the time that the entry is cleared.
        let mut likely = None;
        self.watcher.past_covers(&mut *self.pointer, notify, |watcher, arm| {
            let mut since = None;
            watcher.watch_taps(arm, |Moment { view, elapsed, .. }| {
                match game.judge(word, before, &view?.shown) {
                    Judgement::Sure(verdict) if elapsed >= lag + AFTERMATH => {
                        return Ok(Ready(Some(verdict)));
                    }
                    Judgement::Sure(verdict) => likely = Some(verdict),
                    Judgement::Likely(Verdict::Unseen) if likely.is_some() => {}
                    Judgement::Likely(verdict) => likely = Some(verdict),
                    Judgement::Unsubmitted => {}
                }
                let began = if likely.is_some() { *since.get_or_insert(elapsed) } else { lag };
                Ok(if elapsed > began + ANIMATION { Ready(likely) } else { Pending })
            })
        })
    }

    /// What became of `word`, which was submitted as play stopped. Any message has gone by now, so
    /// a word that does not show as taken is tried again.
    pub(super) fn judge_late(
        &mut self,
        game: &mut dyn Sight,
        word: &Spelling,
        notify: Notify<'_>,
    ) -> Result<Verdict<Highlight>, PlayError> {
        if let Some(ending) = self.view_page(notify)? {
            // Someone may have finished the game with another word meanwhile.
            let may_be_last = game.is_ended_by(word, &ending);
            return may_be_last.then_some(Verdict::Unseen).ok_or(PlayError::OverAlready);
        }
        let now = self.shown()?;
        let before = Shown { entry: word.cells.clone(), labels: Vec::new(), ..now.clone() };
        let verdict = match game.judge(word, &before, now) {
            Judgement::Sure(taken @ Verdict::Taken(_))
            | Judgement::Likely(taken @ Verdict::Taken(_)) => taken,
            _ => Verdict::Missed,
        };
        self.tell(game).map(|()| verdict)
    }
}
