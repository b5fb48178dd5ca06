//! The one loop that plays every game (choose, tap, look, learn), and what it aims and watches with.

mod clearance;
pub(crate) mod cover;
mod error;
mod event;
pub mod frame_to_bed;
mod freeze;
mod player;
mod robot;
pub mod watcher;

pub use clearance::Clearance;
pub use error::PlayError;
pub use event::{Event, Notice};
pub use player::{Blind, ByRule, Hands, Notify, Observer, OwnHands, Player, Survey, Verdicts};
pub use robot::Robot;

use crate::games::play::{Move, Policy, Turn, Verdict, Words};

const MAX_MISSES_IN_A_ROW: usize = 6;
/// More than any person would need. It ends a game whose observer never changes its mind.
const MAX_SLIPS_IN_A_ROW: usize = 100;

pub type Observe<'a, G> = &'a mut dyn FnMut(Event<'_, G>);

/// One game from its start to its end, however often play is stopped and carried on.
pub struct Match<G: Policy> {
    pub game: G,
    /// The words that have been entered and have no verdict yet, oldest first.
    pub unread: Vec<G::Move>,
    /// Whether there was anything left to tap.
    pub has_played: bool,
    /// Whether someone else has played a part of it.
    pub was_joined: bool,
    pub is_over: bool,
    /// The machine's time so far.
    pub seconds: f64,
    streaks: Streaks,
}

/// How often in a row each thing has gone wrong.
#[derive(Default)]
struct Streaks {
    misses: usize,
    refusals: usize,
    slips: usize,
}

impl<G: Policy<Fault: Into<PlayError>>> Match<G> {
    pub fn new(game: G) -> Self {
        let (unread, has_played, was_joined, is_over, seconds, streaks) = Default::default();
        Self { game, unread, has_played, was_joined, is_over, seconds, streaks }
    }

    /// The same match with its game in another form, if `recast` gives one.
    pub fn recast<H: Policy<Move = G::Move>>(
        self,
        recast: impl FnOnce(G) -> Option<H>,
    ) -> Option<Match<H>> {
        let Self { game, unread, has_played, was_joined, is_over, seconds, streaks } = self;
        Some(Match {
            game: recast(game)?,
            unread,
            has_played,
            was_joined,
            is_over,
            seconds,
            streaks,
        })
    }

    /// The game's words, with those that were entered and never judged as unseen.
    pub fn words(&self) -> Words {
        let mut words = self.game.words();
        self.unread.iter().for_each(|word| words.note(&word.text(), Verdict::Unseen));
        words
    }

    /// Plays until the game is over. `pause` is called between words, and gives whether it waited.
    pub fn play(
        &mut self,
        player: &mut dyn Player<G>,
        pause: &dyn Fn() -> Result<bool, PlayError>,
        observe: Observe<'_, G>,
    ) -> Result<(), PlayError> {
        self.play_if(&|_| Ok(()), player, pause, observe)
    }

    /// The same, unless `admit` objects to an unfinished game as it is first seen.
    pub fn play_if(
        &mut self,
        admit: &dyn Fn(&G) -> Result<(), PlayError>,
        player: &mut dyn Player<G>,
        pause: &dyn Fn() -> Result<bool, PlayError>,
        observe: Observe<'_, G>,
    ) -> Result<(), PlayError> {
        self.streaks = Streaks::default();
        self.survey(player, observe)?;
        if !self.game.is_over() {
            admit(&self.game)?;
        }
        loop {
            // People pause in order to move the tablet, or to touch it.
            if self.unread.is_empty() && !self.game.is_over() && pause()? {
                self.survey(player, observe)?;
            }
            let (word, taps) = match self.game.next(&self.unread).map_err(Into::into)? {
                Turn::Prepare(taps) => (None, taps),
                Turn::Enter(word, taps) => (Some(word), taps),
                Turn::Look => {
                    self.look(player, observe)?;
                    continue;
                }
                Turn::Over => {
                    self.is_over = true;
                    return Ok(());
                }
            };
            word.iter().for_each(|word| observe(Event::Chose(&self.game, word)));
            self.has_played = true;
            let entered = player
                .enter(&mut self.game, word.as_ref(), &taps, &mut |it| observe(Event::Notice(it)));
            match word {
                // Its letters may be on the screen, as after a missed tap.
                Some(word) if entered.is_err() && player.was_cut_short() => {
                    self.game.learn(&mut vec![word], Verdict::Missed).map_err(Into::into)?;
                }
                word => self.unread.extend(word),
            }
            entered?;
        }
    }

    fn survey(
        &mut self,
        player: &mut dyn Player<G>,
        observe: Observe<'_, G>,
    ) -> Result<(), PlayError> {
        let survey =
            player.survey(&mut self.game, &self.unread, &mut |it| observe(Event::Notice(it)))?;
        if survey != Survey::Unseen {
            self.unread.clear();
        }
        self.was_joined |= survey == Survey::Changed || (!self.has_played && self.game.is_begun());
        // A game that someone else has finished is not the robot's.
        self.has_played &= !(survey == Survey::Changed && self.game.is_over());
        observe(Event::Surveyed(&self.game));
        Ok(())
    }

    fn look(
        &mut self,
        player: &mut dyn Player<G>,
        observe: Observe<'_, G>,
    ) -> Result<(), PlayError> {
        let verdicts =
            player.look(&mut self.game, &self.unread, &mut |it| observe(Event::Notice(it)));
        verdicts?.into_iter().try_for_each(|verdict| self.learn(verdict, observe))
    }

    fn learn(
        &mut self,
        verdict: Verdict<G::Score>,
        observe: Observe<'_, G>,
    ) -> Result<(), PlayError> {
        let is_taken = matches!(verdict, Verdict::Taken(_) | Verdict::Unseen);
        let streaks = &mut self.streaks;
        match verdict {
            Verdict::Refused => {
                (streaks.refusals, streaks.misses) = (streaks.refusals + 1, 0);
                observe(Event::Refused(&self.unread[0]));
            }
            Verdict::Missed => {
                streaks.misses += 1;
                observe(Event::Missed(&self.unread[0]));
            }
            _ => {}
        }
        match self.game.learn(&mut self.unread, verdict) {
            Ok(()) if is_taken => {
                *streaks = Streaks::default();
                observe(Event::Learnt(&self.game));
            }
            Ok(()) => {}
            Err(fault) if streaks.slips == MAX_SLIPS_IN_A_ROW => return Err(fault.into()),
            Err(fault) => {
                streaks.slips += 1;
                observe(Event::Impossible(&fault));
            }
        }
        if streaks.misses == MAX_MISSES_IN_A_ROW {
            Err(PlayError::TapsKeepMissing)
        } else if streaks.refusals == G::MOST_REFUSALS {
            Err(PlayError::RefusesEverything(streaks.refusals))
        } else {
            Ok(())
        }
    }
}
