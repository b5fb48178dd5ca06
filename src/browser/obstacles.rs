//! What may stand between a visitor and the game, as a screen reader would tell of it.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::BrowserError;
use super::chromium::Page;

/// Names of buttons that lead on to the game and agree to nothing, the best first.
const WAYS_IN: [&str; 24] = [
    "close",
    "×",
    "✕",
    "✖",
    "╳",
    "x",
    "dismiss",
    "back to puzzle",
    "back to game",
    "play",
    "lets play",
    "start",
    "begin",
    "continue",
    "resume",
    "admire puzzle",
    "skip",
    "no thanks",
    "not now",
    "maybe later",
    "got it",
    "ok",
    "okay",
    "done",
];
/// A way in may go on with these words, as "Continue to Wordle" does, and with no others.
const HARMLESS: [&str; 27] = [
    "to",
    "the",
    "this",
    "a",
    "now",
    "wordle",
    "game",
    "puzzle",
    "playing",
    "todays",
    "daily",
    "ad",
    "advert",
    "advertisement",
    "dialog",
    "modal",
    "popup",
    "window",
    "banner",
    "help",
    "icon",
    "button",
    "instructions",
    "tutorial",
    "intro",
    "statistics",
    "stats",
];
/// The starts of words by which a notice asks for consent.
const OF_CONSENT: [&str; 7] = ["cookie", "consent", "agree", "accept", "terms", "privacy", "gdpr"];
/// A part of the page with this many buttons holds the keyboard, and so is no notice.
const KEYBOARD_BUTTONS: usize = 20;
const LONGEST_QUOTE: usize = 120;

/// A part of the page that asks for consent.
pub struct Notice {
    pub text: String,
    node: usize,
}

/// The page's accessibility tree at one moment.
pub struct Obstacles<'a> {
    page: &'a Page,
    nodes: Vec<Node>,
    notices: Vec<Notice>,
}

#[derive(Debug, Default)]
struct Node {
    role: String,
    name: String,
    element: Option<u64>,
    parent: Option<usize>,
}

impl Node {
    fn from_json(json: &Value) -> Self {
        let text = |field: &str| json[field]["value"].as_str().unwrap_or_default().to_owned();
        let element = json["backendDOMNodeId"].as_u64();
        Self { role: text("role"), name: text("name"), element, parent: None }
    }

    fn is_button(&self) -> bool {
        self.role == "button"
    }

    fn is_link(&self) -> bool {
        self.role == "link"
    }

    /// Whether a click on it may do more than close a dialog.
    fn is_control(&self) -> bool {
        ["button", "link", "checkbox", "switch", "radio", "Iframe"].contains(&self.role.as_str())
    }
}

impl<'a> Obstacles<'a> {
    pub fn of(page: &'a Page) -> Result<Self, BrowserError> {
        let mut nodes = Vec::new();
        let mut frames = vec![page.call("Page.getFrameTree", json!({}))?["frameTree"].take()];
        while let Some(mut frame) = frames.pop() {
            let request = json!({"frameId": frame["frame"]["id"]});
            let tree = unless_refused(page.call("Accessibility.getFullAXTree", request))?;
            append_tree(&mut nodes, list(&tree["nodes"]));
            frames.extend(
                frame["childFrames"].as_array_mut().map(std::mem::take).unwrap_or_default(),
            );
        }
        Ok(Self { page, notices: notices(&nodes), nodes })
    }

    /// The name and the place of each button that is a way in and can be clicked, the best first.
    pub fn ways_in(&self) -> Result<Vec<(&str, [f64; 2])>, BrowserError> {
        let mut found = Vec::new();
        for index in ways_in(&self.nodes, &self.notices) {
            found.extend(self.aim(index)?.map(|at| (self.nodes[index].name.as_str(), at)));
        }
        Ok(found)
    }

    /// A notice that has a control which is in view and uncovered.
    pub fn shown_notice(&self) -> Result<Option<&Notice>, BrowserError> {
        for notice in &self.notices {
            for index in within(&self.nodes, notice.node).filter(|&at| self.nodes[at].is_control())
            {
                if self.aim(index)?.is_some() {
                    return Ok(Some(notice));
                }
            }
        }
        Ok(None)
    }

    /// Whether a click at this point would land on a control.
    pub fn has_control_at(&self, at: [f64; 2]) -> Result<bool, BrowserError> {
        Ok(nodes_at(self.page, at)?.iter().any(Node::is_control))
    }

    /// The middle of a node, unless it is out of view or under something else.
    fn aim(&self, index: usize) -> Result<Option<[f64; 2]>, BrowserError> {
        let Some(element) = self.nodes[index].element else { return Ok(None) };
        let request = json!({"backendNodeId": element});
        let quads = unless_refused(self.page.call("DOM.getContentQuads", request))?;
        let Ok(corners) = serde_json::from_value::<[f64; 8]>(quads["quads"][0].clone()) else {
            return Ok(None);
        };
        let middle = [0, 1].map(|axis| (corners[axis] + corners[axis + 4]) / 2.0);
        let is_on_top =
            nodes_at(self.page, middle)?.iter().any(|node| node.element == Some(element));
        Ok(is_on_top.then_some(middle))
    }
}

/// Whether a click that is meant for a key would land on a link or on a dialog's button instead.
pub fn would_stray(page: &Page, at: [f64; 2]) -> Result<bool, BrowserError> {
    let is_no_key = |node: &Node| {
        let name = words(&node.name);
        // The key X has the name of a way in.
        let is_dialogs = name.len() > 1 && (speaks_of_consent(&name) || rank(&name).is_some());
        node.is_link() || (node.is_control() && (is_dialogs || name.starts_with("allow")))
    };
    Ok(nodes_at(page, at)?.iter().any(is_no_key))
}

/// What a click at this point would land on, and its ancestors.
fn nodes_at(page: &Page, [x, y]: [f64; 2]) -> Result<Vec<Node>, BrowserError> {
    // This request counts from the top of the document, and clicks from the top of the view.
    let view = page.call("Page.getLayoutMetrics", json!({}))?["cssLayoutViewport"].take();
    let [x, y] = [(x, "pageX"), (y, "pageY")]
        .map(|(at, scroll)| (at + view[scroll].as_f64().unwrap_or(0.0)) as i64);
    let hit = unless_refused(page.call("DOM.getNodeForLocation", json!({"x": x, "y": y})))?;
    let Some(element) = hit["backendNodeId"].as_u64() else { return Ok(Vec::new()) };
    let request = json!({"backendNodeId": element});
    let relatives = unless_refused(page.call("Accessibility.getPartialAXTree", request))?;
    let mut nodes = Vec::new();
    append_tree(&mut nodes, list(&relatives["nodes"]));
    let first = nodes.iter().position(|node| node.element == Some(element)).unwrap_or(0);
    let line: Vec<_> = ancestry(&nodes, first).collect();
    Ok(line.into_iter().map(|index| std::mem::take(&mut nodes[index])).collect())
}

/// A page changes under its visitor, so a request about a node that has gone is no fault.
fn unless_refused(reply: Result<Value, BrowserError>) -> Result<Value, BrowserError> {
    match reply {
        Err(BrowserError::Refused { .. }) => Ok(Value::Null),
        other => other,
    }
}

fn list(json: &Value) -> &[Value] {
    json.as_array().map(Vec::as_slice).unwrap_or_default()
}

fn append_tree(nodes: &mut Vec<Node>, tree: &[Value]) {
    let places: HashMap<_, _> =
        (nodes.len()..).zip(tree).map(|(index, json)| (json["nodeId"].as_str(), index)).collect();
    nodes.extend(tree.iter().map(|json| Node {
        parent: places.get(&json["parentId"].as_str()).copied(),
        ..Node::from_json(json)
    }));
}

/// A node, its parent, and so on up.
fn ancestry(nodes: &[Node], index: usize) -> impl Iterator<Item = usize> {
    let first = Some(index).filter(|&index| index < nodes.len());
    std::iter::successors(first, |&index| nodes[index].parent).take(nodes.len())
}

fn within(nodes: &[Node], top: usize) -> impl Iterator<Item = usize> {
    (0..nodes.len()).filter(move |&index| ancestry(nodes, index).any(|above| above == top))
}

/// Each is the smallest part of the page that has both words of consent and a button.
fn notices(nodes: &[Node]) -> Vec<Notice> {
    let mut buttons = vec![0; nodes.len()];
    for button in (0..nodes.len()).filter(|&index| nodes[index].is_button()) {
        ancestry(nodes, button).for_each(|above| buttons[above] += 1);
    }
    let mut notices: Vec<Notice> = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        // A link to the terms, as every footer has, asks for nothing.
        let is_link = || ancestry(nodes, index).any(|above| nodes[above].is_link());
        if node.parent.is_none() || !speaks_of_consent(&words(&node.name)) || is_link() {
            continue;
        }
        let holds_answer = |&above: &usize| {
            (buttons[above] > 0 && !nodes[above].is_button()) || nodes[above].role == "Iframe"
        };
        let part = ancestry(nodes, index).find(holds_answer);
        let Some(part) = part.filter(|&part| buttons[part] < KEYBOARD_BUTTONS) else { continue };
        let text: String = node.name.trim().chars().take(LONGEST_QUOTE).collect();
        match notices.iter_mut().find(|notice| notice.node == part) {
            Some(notice) if notice.text.len() < text.len() => notice.text = text,
            Some(_) => {}
            None => notices.push(Notice { text, node: part }),
        }
    }
    notices
}

fn ways_in(nodes: &[Node], notices: &[Notice]) -> Vec<usize> {
    let is_in_notice =
        |index| ancestry(nodes, index).any(|above| notices.iter().any(|it| it.node == above));
    // A lone X beside a lone Z is a key.
    let is_key = |node: &Node| {
        node.name.eq_ignore_ascii_case("x")
            && nodes.iter().any(|it| it.parent == node.parent && it.name.eq_ignore_ascii_case("z"))
    };
    let mut ranked: Vec<_> = (nodes.iter().enumerate())
        .filter(|(_, node)| node.is_button() || node.is_link())
        .filter_map(|(index, node)| Some((rank(&words(&node.name))?, index)))
        .filter(|&(_, index)| !is_in_notice(index) && !is_key(&nodes[index]))
        .collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, index)| index).collect()
}

/// The words of a name in lower case, with single spaces. A lone sign stays as it is.
fn words(name: &str) -> String {
    let name = name.trim().to_lowercase().replace(['\'', '’', '\u{fe0f}'], "");
    let words: Vec<_> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    if words.is_empty() { name } else { words.join(" ") }
}

fn speaks_of_consent(words: &str) -> bool {
    // Rules speak of the words that a game accepts.
    let is_of_rules =
        words.contains("word") && !words.contains("cookie") && !words.contains("terms");
    (words.split(' ')).any(|word| {
        OF_CONSENT
            .iter()
            .any(|&start| word.starts_with(start) && !(is_of_rules && start == "accept"))
    })
}

/// The place of a name among the ways in.
fn rank(words: &str) -> Option<usize> {
    WAYS_IN.iter().position(|way| {
        let rest = words.strip_prefix(way).filter(|rest| rest.is_empty() || rest.starts_with(' '));
        rest.is_some_and(|rest| {
            rest.split_whitespace().all(|word| HARMLESS.contains(&word) || WAYS_IN.contains(&word))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line is a role and a name, indented by its depth.
    fn names_of_ways_in(outline: &str) -> Vec<String> {
        let (mut nodes, mut line_of_descent) = (Vec::new(), Vec::new());
        for line in outline.lines() {
            line_of_descent.truncate(line.len() - line.trim_start().len());
            let (role, name) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
            let parent = line_of_descent.last().copied();
            line_of_descent.push(nodes.len());
            nodes.push(Node { role: role.into(), name: name.into(), element: None, parent });
        }
        ways_in(&nodes, &notices(&nodes)).into_iter().map(|at| nodes[at].name.clone()).collect()
    }

    #[test]
    fn only_names_that_lead_to_the_game_are_ways_in() {
        for name in ["Play", "Let’s play!", "Continue to Wordle", "×", "Close dialog", "OK, got it"]
        {
            assert!(rank(&words(name)).is_some(), "{name}");
        }
        for name in ["Play again", "Continue with Google", "Start free trial", "Accept", "Player"] {
            assert!(rank(&words(name)).is_none(), "{name}");
        }
    }

    #[test]
    fn no_button_of_a_notice_is_a_way_in() {
        let banner = "root\n button Play\n link Privacy policy\n div\n  p\n   text We use cookies.\n  button OK";
        assert_eq!(names_of_ways_in(banner), ["Play"]);
        let small_print = "root\n button Play\n text By playing you agree to our\n link Terms";
        assert!(names_of_ways_in(small_print).is_empty());
        let rules = "root\n text Only real words are accepted.\n button Got it";
        assert_eq!(names_of_ways_in(rules), ["Got it"]);
    }

    #[test]
    fn the_key_x_closes_nothing() {
        assert_eq!(names_of_ways_in("root\n row\n  button z\n  button x\n button X"), ["X"]);
    }
}
