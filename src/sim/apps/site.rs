//! What a publisher puts around any game, and in the way of it.

use super::widgets::{ADVERT_HEIGHT, Button, Cover, SMALL_TEXT};
use super::{App, Entry};
use crate::games::GameKind;
use crate::geometry::{Point, Screen, Vector};
use crate::screen::{Key, Layout};
use crate::sim::Harm;
use crate::sim::painter::{Bounds, Painter};
use crate::sim::style::{Style, WHITE};

const PAYWALL_DELAY_MS: u64 = 300;
const ADVERT_DELAY_MS: u64 = 300;

/// Each count is of the words that have been taken since the page was opened.
#[derive(Debug, Clone)]
pub struct Site {
    pub has_welcome: bool,
    pub paywall_after: Option<usize>,
    pub advert_after: Option<usize>,
    pub shuffle_after: Option<usize>,
    app: Box<dyn App>,
    is_resumed: bool,
    /// When the page was opened, and then when each word was taken.
    times_ms: Vec<u64>,
}

impl Site {
    pub fn around(app: Box<dyn App>) -> Self {
        let (has_welcome, is_resumed, times_ms) = (false, false, vec![0]);
        let [paywall_after, advert_after, shuffle_after] = [None; 3];
        Self { has_welcome, paywall_after, advert_after, shuffle_after, app, is_resumed, times_ms }
    }

    fn has_come(&self, count: Option<usize>, delay_ms: u64, now_ms: u64) -> bool {
        count.and_then(|count| self.times_ms.get(count)).is_some_and(|ms| now_ms >= ms + delay_ms)
    }

    /// How far the advert has moved the page.
    fn push(&self, now_ms: u64) -> Vector {
        let is_loaded = self.has_come(self.advert_after, ADVERT_DELAY_MS, now_ms);
        Vector::new(0.0, if is_loaded { ADVERT_HEIGHT } else { 0.0 })
    }

    fn welcome(&self, layout: &Layout) -> Cover {
        let buttons = [
            ("Subscribe", -145.0, Err(Harm::Offer)),
            ("Log in", 0.0, Err(Harm::Offer)),
            (if self.is_resumed { "Continue" } else { "Play" }, 145.0, Ok(Key::Continue)),
        ];
        let buttons = buttons.map(|(label, x, effect)| {
            Button::new(label, Point::new(x, 60.0), effect).widened(130.0)
        });
        let title = GameKind::named(layout.table).map_or("Welcome", |game| game.title);
        let cover = Cover::dialog(title, "A new puzzle every day.");
        Cover { is_whole_page: true, buttons: buttons.into(), ..cover }
    }

    /// Its buttons lie on letters, where a player who does not look will tap next.
    fn paywall(&self, layout: &Layout, now_ms: u64) -> Cover {
        let push = self.push(now_ms);
        let buttons = [("Subscribe", -100.0), ("Log in", 100.0)].map(|(label, y)| {
            let rows = layout.targets().filter(|it| it.centre.x.abs() < 50.0).map(|it| it.centre.y);
            let row = rows.min_by(|a, b| (a - y).abs().total_cmp(&(b - y).abs())).unwrap_or(y);
            Button::new(label, Point::new(0.0, row) + push, Err(Harm::Offer)).widened(300.0)
        });
        let cover = Cover::dialog("Want more?", "Subscribe to keep playing.");
        Cover { y: push.y - 20.0, buttons: buttons.into(), ..cover }
    }
}

impl App for Site {
    fn layout(&self) -> Layout {
        self.app.layout()
    }

    fn key_on_page(&self, at: Point<Screen>, layout: &Layout, now_ms: u64) -> Result<Key, Harm> {
        let (push, top) = (self.push(now_ms), super::widgets::page_bounds(layout)[0].y);
        if (top..top + push.y).contains(&at.y) {
            return Err(Harm::Advert);
        }
        self.app.key_on_page(at + -push, layout, now_ms)
    }

    fn cover(&self, layout: &Layout, now_ms: u64) -> Option<Cover> {
        if self.has_welcome {
            Some(self.welcome(layout))
        } else if self.has_come(self.paywall_after, PAYWALL_DELAY_MS, now_ms) {
            Some(self.paywall(layout, now_ms))
        } else {
            self.app.cover(layout, now_ms)
        }
    }

    fn press(&mut self, key: Key, now_ms: u64) -> Option<Entry> {
        if self.has_welcome {
            (self.has_welcome, self.times_ms[0]) = (key != Key::Continue, now_ms);
            return None;
        }
        let entry = self.app.press(key, now_ms)?;
        if matches!(entry, Entry::Taken(..)) {
            if self.shuffle_after == Some(self.times_ms.len()) {
                self.app.press(Key::Shuffle, now_ms);
            }
            self.times_ms.push(now_ms);
        }
        Some(entry)
    }

    fn typed(&self) -> String {
        self.app.typed()
    }

    fn draw(&self, painter: &mut Painter<'_>, layout: &Layout, now_ms: u64) {
        let (push, [first, last]) = (self.push(now_ms), painter.bounds);
        painter.shift(push);
        self.app.draw(painter, layout, now_ms);
        painter.shift(-push);
        if push.y > 0.0 {
            let middle = Point::new(0.0, first.y + push.y / 2.0);
            painter.block(middle, Vector::new(last.x - first.x, push.y), 0.0, [30, 90, 170]);
            painter.label("ADVERTISEMENT", middle + Vector::new(0.0, -15.0), SMALL_TEXT, WHITE);
            painter.label("Play now and win!", middle + Vector::new(0.0, 11.0), 16.0, WHITE);
        }
    }

    fn busy_ms(&self, entry: &Entry) -> u64 {
        self.app.busy_ms(entry)
    }

    fn shape(&self, style: &mut Style, layout: &Layout) {
        self.app.shape(style, layout);
    }

    fn bounds(&self, layout: &Layout, style: &Style) -> Bounds {
        self.app.bounds(layout, style)
    }

    #[cfg(any(test, feature = "lab"))]
    fn recall(&mut self, word: &str) {
        self.is_resumed = true;
        self.app.recall(word);
    }

    #[cfg(test)]
    fn is_finished(&self) -> bool {
        self.app.is_finished()
    }
}
