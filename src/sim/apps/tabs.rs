//! A browser with a tab for each game, on a tablet that sleeps at night.

use std::any::Any;

use super::{App, Entry, Site};
use crate::games::GameKind;
use crate::games::wordle::keyboard;
use crate::geometry::{Bed, Point, Screen, Vector};
use crate::screen::{Key, Layout};
use crate::sim::painter::{Bounds, Cut, Painter};
use crate::sim::style::{BLACK, Style};
use crate::sim::{Harm, Simulator};

const BAR: f64 = 50.0;
const BUTTON: f64 = 112.0;
const LOADING_MS: u64 = 900;
/// Each tab is the `Key::Other` of its index.
const RELOAD: Key = Key::Other(100);
const WAKE: Key = Key::Other(101);

#[derive(Debug, Clone)]
pub struct Tabs {
    tabs: Vec<Tab>,
    front: usize,
    is_asleep: bool,
    loaded_at_ms: u64,
}

#[derive(Debug, Clone)]
struct Tab {
    page: Site,
    /// What a reload brings, if that is another puzzle.
    newer: Option<Box<dyn App>>,
    /// Where its game's origin lies.
    offset: Vector,
}

impl Tabs {
    /// The part below the bar.
    pub const PAGE: Bounds = [Point::new(-290.0, -430.0), Point::new(290.0, 430.0)];

    pub fn new(pages: Vec<Box<dyn App>>) -> Self {
        let tab = |app: Box<dyn App>| {
            let offset = Vector::new(0.0, if app.layout().is_keyboard() { 310.0 } else { 20.0 });
            Tab { page: Site::around(app), newer: None, offset }
        };
        let tabs = pages.into_iter().map(tab).collect();
        Self { tabs, front: 0, is_asleep: false, loaded_at_ms: 0 }
    }

    /// Those of the bar, each with its label and its centre.
    fn buttons(&self) -> Vec<(Key, &'static str, Point<Screen>)> {
        let title =
            |tab: &Tab| GameKind::named(tab.page.layout().table).map_or("Wordle", |it| it.title);
        let tabs = self.tabs.iter().enumerate().map(|(index, tab)| (Key::Other(index), title(tab)));
        let first = Self::PAGE[0] + Vector::new(BUTTON / 2.0 + 10.0, -BAR / 2.0);
        let place = |(n, (key, label))| (key, label, first + Vector::new(BUTTON * n as f64, 0.0));
        [(RELOAD, "Reload")].into_iter().chain(tabs).enumerate().map(place).collect()
    }
}

impl App for Tabs {
    fn layout(&self) -> Layout {
        keyboard::layout()
    }

    fn key_on_page(&self, at: Point<Screen>, _: &Layout, now_ms: u64) -> Result<Key, Harm> {
        let Tab { page, offset, .. } = &self.tabs[self.front];
        let is_hit = |centre: Point<Screen>| (at - centre).abs() < Vector::new(BUTTON, BAR) / 2.0;
        match self.buttons().into_iter().find(|button| is_hit(button.2)) {
            _ if self.is_asleep => Ok(WAKE),
            Some((key, ..)) => Ok(key),
            None if now_ms < self.loaded_at_ms => Err(Harm::TooSoon),
            None => (page as &dyn App).key_at(at - *offset, &page.layout(), now_ms),
        }
    }

    fn press(&mut self, key: Key, now_ms: u64) -> Option<Entry> {
        let Tab { page, newer, .. } = &mut self.tabs[self.front];
        match key {
            WAKE => self.is_asleep = false,
            RELOAD => {
                newer.take().into_iter().for_each(|app| *page = Site::around(app));
                (page.has_welcome, self.loaded_at_ms) = (true, now_ms + LOADING_MS);
            }
            Key::Other(index) => self.front = index,
            _ => return page.press(key, now_ms),
        }
        None
    }

    fn typed(&self) -> String {
        self.tabs[self.front].page.typed()
    }

    fn draw(&self, painter: &mut Painter<'_>, _: &Layout, now_ms: u64) {
        if self.is_asleep {
            return painter.clear(BLACK);
        }
        let (Tab { page, offset, .. }, whole) = (&self.tabs[self.front], painter.bounds);
        if now_ms >= self.loaded_at_ms {
            let layout = page.layout();
            painter.bounds = Self::PAGE.map(|corner| corner - *offset);
            painter.shift(*offset);
            page.draw(painter, &layout, now_ms);
            page.cover(&layout, now_ms).iter().for_each(|cover| cover.draw(painter));
            painter.shift(-offset);
            painter.bounds = whole;
        }
        let middle = Point::new(0.0, whole[0].y + BAR / 2.0);
        painter.block(middle, Vector::new(whole[1].x - whole[0].x, BAR), 0.0, [205; 3]);
        for (key, label, centre) in self.buttons() {
            let fill = if key == Key::Other(self.front) { 250 } else { 220 };
            painter.block(centre, Vector::new(BUTTON - 4.0, BAR - 8.0), 6.0, [fill; 3]);
            painter.runs(&[(label, Cut::Regular, BLACK)], centre, 11.0, BUTTON - 12.0);
        }
    }

    fn busy_ms(&self, entry: &Entry) -> u64 {
        self.tabs[self.front].page.busy_ms(entry)
    }

    fn shape(&self, style: &mut Style, _: &Layout) {
        (style.keyboard_distance, style.header_distance) = (70.0, 70.0);
    }

    fn bounds(&self, _: &Layout, _: &Style) -> Bounds {
        [Self::PAGE[0] - Vector::new(0.0, BAR), Self::PAGE[1]]
    }

    fn fineness(&self) -> f64 {
        1.4
    }

    #[cfg(any(test, feature = "lab"))]
    fn recall(&mut self, word: &str) {
        self.tabs[self.front].page.recall(word);
    }

    #[cfg(test)]
    fn is_finished(&self) -> bool {
        self.tabs.iter().all(|tab| tab.page.is_finished())
    }
}

impl Simulator {
    /// Where an owner would jog to for each tap, by its name. Waking is done in the page's margin.
    pub(crate) fn browsers_buttons(&self) -> Vec<(&'static str, Point<Bed>)> {
        let buttons = self.tabs().map(|tabs| tabs.buttons()).unwrap_or_default();
        let named = buttons.into_iter().map(|(_, label, centre)| (label, centre));
        let (wake, pose) =
            (("wake", Point::new(Tabs::PAGE[0].x + 15.0, 0.0)), self.world().tablet.pose);
        [wake].into_iter().chain(named).map(|(name, at)| (name, pose.apply(at))).collect()
    }

    /// The tablet falls asleep, and `pages` are published, one for each tab from the first.
    pub(crate) fn pass_the_night(&self, pages: Vec<Box<dyn App>>) {
        let Some(mut tabs) = self.tabs() else { return };
        tabs.is_asleep = true;
        tabs.tabs.iter_mut().zip(pages).for_each(|(tab, page)| tab.newer = Some(page));
        let now_ms = self.now_ms();
        self.world().tablet.open(Box::new(tabs), now_ms);
        self.wait(std::time::Duration::from_secs(1));
    }

    fn tabs(&self) -> Option<Tabs> {
        (self.world().tablet.app() as &dyn Any).downcast_ref().cloned()
    }
}
