//! A page as a test uses it: looked at by scripts, and worked by real input events.

use serde_json::{Value, json};

use crate::chromium::{Browser, Key, Page, Viewport};
use crate::wait::{PATIENCE, poll};

pub const PHONE: Viewport = Viewport { width: 360, height: 740, density: 1.0 };
pub const DESKTOP: Viewport = Viewport { width: 1280, height: 800, density: 1.0 };

const MOST_TAB_STOPS: usize = 200;

/// What every expression may use.
const PRELUDE: &str = include_str!("prelude.js");

pub struct Tab {
    pub page: Page,
}

impl Tab {
    pub fn blank(browser: &Browser, viewport: Viewport) -> Self {
        let tab = Self { page: browser.open().unwrap() };
        tab.page.set_viewport(viewport).unwrap();
        tab.call("Runtime.enable", json!({}));
        tab.call("Log.enable", json!({}));
        tab
    }

    #[track_caller]
    pub fn open(browser: &Browser, viewport: Viewport, url: &str) -> Self {
        let tab = Self::blank(browser, viewport);
        tab.go(url);
        tab
    }

    #[track_caller]
    pub fn go(&self, url: &str) {
        self.page.navigate(url, PATIENCE).unwrap();
    }

    #[track_caller]
    pub fn reload(&self) {
        self.eval("window.isStale = true");
        self.call("Page.reload", json!({}));
        self.wait_until("!window.isStale && document.readyState === 'complete'");
    }

    #[track_caller]
    pub fn call(&self, method: &str, params: Value) -> Value {
        self.page.call(method, params).unwrap()
    }

    /// `scheme` is `light` or `dark`.
    pub fn prefer(&self, scheme: &str) {
        let features = json!([{"name": "prefers-color-scheme", "value": scheme}]);
        self.call("Emulation.setEmulatedMedia", json!({"features": features}));
    }

    /// The value of a JavaScript expression, awaited if it is a promise.
    #[track_caller]
    pub fn eval(&self, expression: &str) -> Value {
        match self.try_eval(expression) {
            Ok(value) => value,
            Err(error) => panic!("{expression}: {error}"),
        }
    }

    fn try_eval(&self, expression: &str) -> Result<Value, String> {
        let prelude = PRELUDE.replace("\nexport ", "\n");
        let script = format!("(async () => {{ {prelude}\nreturn ({expression}); }})()");
        let request = json!({"expression": script, "awaitPromise": true, "returnByValue": true});
        let mut reply =
            self.page.call("Runtime.evaluate", request).map_err(|error| error.to_string())?;
        match reply.get("exceptionDetails") {
            Some(details) => Err(details["exception"]["description"].to_string()),
            None => Ok(reply["result"]["value"].take()),
        }
    }

    /// The first truthy value of `expression`. Until then it may throw, or its page be replaced.
    #[track_caller]
    pub fn wait_until(&self, expression: &str) -> Value {
        let truthy = format!("(await ({expression})) || null");
        match poll(|| self.try_eval(&truthy).ok().filter(|value| !value.is_null())) {
            Some(value) => value,
            None => panic!(
                "never true: {expression}\nlast: {:?}\nerrors: {:?}\nshown: {}",
                self.try_eval(expression),
                self.take_errors(),
                self.eval("document.body.innerText"),
            ),
        }
    }

    /// Waits until an element that matches `selector` shows `phrase`, in either case.
    #[track_caller]
    pub fn wait_for_text(&self, selector: &str, phrase: &str) {
        self.wait_until(&format!("says({}, {})", json!(selector), json!(phrase)));
    }

    /// Waits until the element that `expression` gives can be clicked, and says where.
    #[track_caller]
    pub fn aim(&self, expression: &str) -> [f64; 2] {
        serde_json::from_value(self.wait_until(&format!("aim(() => {expression})"))).unwrap()
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        self.page.click(self.aim(&format!("$({})", json!(selector)))).unwrap();
    }

    /// Clicks the control whose label or text starts with `name`.
    #[track_caller]
    pub fn click_named(&self, name: &str) {
        self.page.click(self.aim(&format!("named({})", json!(name)))).unwrap();
    }

    /// A list that drops down is a window of its own, out of the page's reach.
    #[track_caller]
    pub fn choose(&self, list: &str, value: &str) {
        let (list, value) = (format!("$({})", json!(list)), json!(value));
        self.wait_until(&format!("({list}.value = {value}, {list}.value === {value})"));
        self.eval(&format!("{list}.dispatchEvent(new Event('change', {{ bubbles: true }}))"));
    }

    /// Taps with a finger on the element that `expression` gives.
    #[track_caller]
    pub fn tap(&self, expression: &str) {
        let [x, y] = self.aim(expression);
        for (kind, fingers) in [("touchStart", json!([{"x": x, "y": y}])), ("touchEnd", json!([]))]
        {
            self.call("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": fingers}));
        }
    }

    pub fn press(&self, key: Key) {
        self.page.press(key).unwrap();
    }

    /// Presses Tab until the focus is on what `selector` matches.
    #[track_caller]
    pub fn tab_to(&self, selector: &str) {
        let has_focus = format!("document.activeElement.matches({})", json!(selector));
        self.wait_until(&format!("$({})?.matches(':not(:disabled)')", json!(selector)));
        for _ in 0..MOST_TAB_STOPS {
            if self.eval(&has_focus) == true {
                return;
            }
            self.press(Key::Tab);
        }
        panic!("Tab does not reach {selector}");
    }

    pub fn type_text(&self, text: &str) {
        text.chars().for_each(|character| self.press(Key::Character(character)));
    }

    /// Waits until the board with this id has these scored rows, written `word:marks,word:marks`.
    #[track_caller]
    pub fn wait_for_rows(&self, board: &str, rows: &str) {
        self.wait_until(&format!("rowsOf({}) === {}", json!(board), json!(rows)));
    }

    /// Asserts that the page does not scroll sideways, and has logged no error.
    #[track_caller]
    pub fn assert_sound(&self) {
        self.assert_sound_but_for(&[]);
    }

    /// Chromium logs each refused request as an error, so a test names the statuses that it caused.
    #[track_caller]
    pub fn assert_sound_but_for(&self, statuses: &[u16]) {
        let overflow =
            "document.documentElement.scrollWidth - document.documentElement.clientWidth";
        assert_eq!(self.eval(overflow), 0, "it scrolls sideways");
        let mut errors = self.take_errors();
        for status in statuses {
            errors.retain(|error| !error.contains(&format!("a status of {status}")));
        }
        assert!(errors.is_empty(), "{errors:#?}");
    }

    /// The exceptions, `console.error`s, failed requests and policy violations since last asked.
    pub fn take_errors(&self) -> Vec<String> {
        // Events are read only on the way to a reply.
        self.eval("0");
        self.page.take_events().unwrap().iter().filter_map(error_in).collect()
    }
}

fn error_in(event: &Value) -> Option<String> {
    let (params, entry) = (&event["params"], &event["params"]["entry"]);
    match event["method"].as_str()? {
        "Runtime.exceptionThrown" => Some(params["exceptionDetails"].to_string()),
        "Runtime.consoleAPICalled" if params["type"] == "error" => Some(params["args"].to_string()),
        "Log.entryAdded" if entry["level"] == "error" => {
            Some(format!("{} {}", entry["text"], entry["url"]))
        }
        _ => None,
    }
}
