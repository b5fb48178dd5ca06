//! Each game as a tablet runs it. The rules are written here a second time, so that they judge the
//! solvers and do not echo them.

mod bee;
mod letterboxed;
mod site;
mod strands;
mod tabs;
pub(super) mod widgets;
pub mod wordle;

use std::any::Any;
use std::fmt::Debug;

pub use bee::BeeApp;
pub use letterboxed::BoxApp;
pub use site::Site;
pub use strands::StrandsApp;
pub use tabs::Tabs;
use widgets::{Button, Cover};
pub use wordle::WordleApp;

use super::Harm;
use super::painter::{Bounds, Page, Painter};
use super::style::Style;
use crate::games::strands::Strand;
use crate::geometry::{Point, Screen};
use crate::screen::{Key, Layout};
use crate::words::Lexicon;

/// What a game made of the word that a tap entered.
pub enum Entry {
    /// For Strands, with whether it is the spangram.
    Taken(String, Option<bool>),
    Refused(String),
}

pub(crate) trait App: CloneApp + Any + Debug + Send + Sync {
    /// Where its targets lie, unless a calibration has measured them otherwise.
    fn layout(&self) -> Layout;

    /// The buttons on its page, with those that no calibration knows.
    fn buttons(&self, _: &Layout) -> Vec<Button> {
        Vec::new()
    }

    /// What a tap there does while nothing covers the page.
    fn key_on_page(&self, at: Point<Screen>, layout: &Layout, _now_ms: u64) -> Result<Key, Harm> {
        let button = || self.buttons(layout).into_iter().find(|button| button.contains(at));
        layout.key_at(at).map_or_else(|| button().ok_or(Harm::Stray)?.effect, Ok)
    }

    fn cover(&self, _: &Layout, _now_ms: u64) -> Option<Cover> {
        None
    }

    fn press(&mut self, key: Key, now_ms: u64) -> Option<Entry>;

    /// The letters that have yet to be entered.
    fn typed(&self) -> String;

    /// Draws the page at `now_ms`, which is no earlier than the last press.
    fn draw(&self, painter: &mut Painter<'_>, layout: &Layout, now_ms: u64);

    /// How long it ignores taps after `entry`.
    fn busy_ms(&self, _: &Entry) -> u64 {
        0
    }

    /// Gives `style` what is particular to this copy of the game.
    fn shape(&self, _: &mut Style, _: &Layout) {}

    fn bounds(&self, layout: &Layout, _: &Style) -> Bounds {
        widgets::page_bounds(layout)
    }

    /// How many times as fine a camera its small text needs as Wordle's tiles do.
    fn fineness(&self) -> f64 {
        1.2
    }

    /// Takes `word` as played on an earlier visit.
    #[cfg(any(test, feature = "lab"))]
    fn recall(&mut self, word: &str);

    #[cfg(test)]
    fn is_finished(&self) -> bool;
}

impl dyn App {
    pub(super) fn key_at(
        &self,
        at: Point<Screen>,
        layout: &Layout,
        now_ms: u64,
    ) -> Result<Key, Harm> {
        let on_page = || self.key_on_page(at, layout, now_ms);
        self.cover(layout, now_ms).map_or_else(on_page, |cover| cover.key_at(at))
    }

    /// All that its screen shows, with `scale` pixels to a CSS pixel.
    pub(super) fn page(&self, layout: &Layout, style: &Style, scale: f64, now_ms: u64) -> Page {
        let mut painter = Painter::new(self.bounds(layout, style), style, scale);
        self.draw(&mut painter, layout, now_ms);
        self.cover(layout, now_ms).iter().for_each(|cover| cover.draw(&mut painter));
        painter.finish()
    }
}

pub(crate) trait CloneApp {
    fn boxed(&self) -> Box<dyn App>;
}

impl<A: App + Clone> CloneApp for A {
    fn boxed(&self) -> Box<dyn App> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn App> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}

/// The page as it opens, in the real game's look.
#[cfg(test)]
pub fn screenshot(app: impl App) -> image::RgbImage {
    let style = Style::random(&mut fastrand::Rng::with_seed(0));
    (&app as &dyn App).page(&app.layout(), &style, 1.5, 0).picture
}

/// The game that has `screen`, with a puzzle that will do for calibrating.
pub fn example(screen: &Layout, random: &mut fastrand::Rng) -> Box<dyn App> {
    let answer = Lexicon::builtin().random_answer(random, |_| true);
    let letters: Vec<_> = ('a'..='z').cycle().take(48).collect();
    let row = |row: u8| Strand {
        text: letters.iter().skip(usize::from(6 * row)).take(6).collect(),
        path: (6 * row..6 * row + 6).collect(),
        is_spangram: row == 0,
        is_guess: false,
    };
    let rows = (0..8).map(row).collect();
    let apps: [Box<dyn App>; 4] = [
        Box::new(WordleApp::new(answer.expect("the built-in list has answers"))),
        Box::new(BoxApp::new(&letters[..12], [].into_iter())),
        Box::new(BeeApp::new(&letters[..7], [].into_iter())),
        Box::new(StrandsApp::new(letters, 6, rows).with_clue("In order")),
    ];
    apps.into_iter().find(|app| app.layout().table == screen.table).expect("every game has an app")
}
