//! Words that a generated puzzle accepts without asking for them. Unlike its answers, they may
//! change from one release to the next.

use std::collections::BTreeSet;

use super::solver::is_fair;
use super::{LETTERS, SHORTEST_WORD};
use crate::words::english::{self, Entry, Trait};
use crate::words::offensive;

/// Any word of a dictionary this small will do. One that word games allow may be rarer.
const SMALL_DICTIONARY: u8 = 50;
const MIDDLING_DICTIONARY: u8 = 60;
/// As [`Entry::frequency`], for such a word that only a larger dictionary has, or none.
const IN_USE: f32 = 2.3;

/// Both lists are model-labelled. These are marked as rude, for a sense that few would think of.
const HARMLESS: &str = "beanbag booties bung chug chunky cocky cumquat dipstick domination dope \
    dumb escort fairies fairy flange gables geez geezer guinea hadji haji hajji hardcore jeez jigs \
    kumquat looser loser mongrel paddies paddy peewee peter pollock rabble reefer rigger scat \
    skeet sooty spade spit squinty stringer taco tang tinker triplex vomit welfare whiz yank";
/// And these are rude, or come from a word that is, but are not marked.
const RUDE: &str = "badass bastardy berk bimbo bitchily bollix bosomy bustiest caca cissies cissy \
    crippler dickie dicky diddler dingus dipso druggie druggy floozie frig fuehrer fuhrer \
    gipsies gipsy goddamed gypper gypster harlotry hootch hottie jews jezebel kinkily \
    kinkiness knackers lech letch libber lyncher mammie mongol niggler nooky nudie pigmies pigmy \
    pinko pissoir ponce pouffe pricker retarder schizo sexting sheenier sheeniest simp sissified \
    sluttier sluttiest smuttiness sodom tarty twerk undersexed wazoo \
    weenier weeniest welch welsher whorish wienie wussier wussies wussiest";

/// In alphabetical order. None is an answer on any day, and none is rude.
pub fn english_extras<'a>() -> Vec<&'a str> {
    let [harmless, rude] = [HARMLESS, RUDE].map(with_regular_forms);
    let is_polite = |word: &Entry<'_>| {
        let is_in =
            |list: &[String]| list.binary_search_by(|it| it.as_str().cmp(word.text)).is_ok();
        let is_marked = word.is(Trait::Rude) && !is_in(&harmless);
        !(is_marked
            || word.is(Trait::Offensive)
            || offensive::is_offensive(word.text)
            || is_in(&rude))
    };
    let fits = |word: &Entry<'_>| {
        word.text.len() >= SHORTEST_WORD && BTreeSet::from_iter(word.text.bytes()).len() <= LETTERS
    };
    let extras = english::all().filter(|word| is_known(word) && !is_fair(word));
    extras.filter(|word| fits(word) && is_polite(word)).map(|word| word.text).collect()
}

fn is_known(word: &Entry<'_>) -> bool {
    let is_current = word.size <= MIDDLING_DICTIONARY || word.frequency() >= IN_USE;
    word.size <= SMALL_DICTIONARY || (word.is(Trait::Playable) && is_current)
}

/// Sorted. Many are no words, which does no harm.
fn with_regular_forms(words: &str) -> Vec<String> {
    let mut forms = Vec::new();
    for word in words.split(' ') {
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
    fn everyday_words_are_extras_and_answers_rude_words_and_oddities_are_not() {
        let extras = english_extras();
        let is_extra = |word| extras.binary_search(&word).is_ok();
        for word in "taco tacos dumb intro teddy morph fairy yanked emoji selfie".split(' ') {
            assert!(is_extra(word), "{word}");
        }
        for word in
            "lemon moron nazi gipsy pinkoes frigged cretin aalii".split(' ').chain(offensive::all())
        {
            assert!(!is_extra(word), "{word}");
        }
    }
}
