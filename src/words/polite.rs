//! Words that are fit for strangers and children. Unlike [`offensive`], this would rather refuse a
//! harmless word than pass a rude one.

use std::sync::LazyLock;

use super::english::{self, Trait};
use super::offensive;

/// Both lists are model-labelled. These are marked as rude, for a sense that few would think of.
const HARMLESS: &str = "beanbag booties bung chug chunky cocky cumquat dipstick domination dope \
    dumb escort fairies fairy flange gables geez geezer guinea hadji haji \
    hajji hardcore jeez jigs kumquat looser loser mongrel paddies paddy \
    peewee peter pollock rabble reefer rigger scat skeet sooty spade spit \
    squinty stringer taco tang tinker triplex vomit welfare whiz yank";
/// And these are rude, or come from a word that is, but are not marked.
const RUDE: &str = include_str!("../../data/impolite.txt");

/// `word` is English, in lower case.
pub fn is_polite(word: &str) -> bool {
    static LISTS: LazyLock<[Vec<String>; 2]> =
        LazyLock::new(|| [HARMLESS, RUDE].map(with_regular_forms));
    let [is_harmless, is_rude] =
        LISTS.each_ref().map(|list| list.binary_search_by(|it| it.as_str().cmp(word)).is_ok());
    let is_marked = english::find(word)
        .is_some_and(|it| it.is(Trait::Offensive) || (it.is(Trait::Rude) && !is_harmless));
    !(is_rude || is_marked || offensive::is_offensive(word))
}

/// Sorted. Many are no words, which does no harm.
fn with_regular_forms(words: &str) -> Vec<String> {
    let mut forms = Vec::new();
    for word in words.split_whitespace() {
        let doubled = format!("{word}{}", &word[word.len() - 1..]);
        forms.extend(["", "s", "es"].map(|ending| format!("{word}{ending}")));
        for stem in [word.trim_end_matches('e'), &doubled] {
            forms.extend(["ed", "ing"].map(|ending| format!("{stem}{ending}")));
        }
    }
    forms.sort_unstable();
    forms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn obscure_slurs_and_forms_of_rude_words_are_not_polite_and_everyday_words_are() {
        for word in "jewie gooky lezza spazz raper wanky nazis frigged sodomites bitch".split(' ') {
            assert!(!is_polite(word), "{word}");
        }
        assert!("crane taco fairy yanked spice grape class aalii".split(' ').all(is_polite));
    }
}
