//! A board has no apostrophes, and its spangram is often a saying that needs one.

use crate::words::english::{Entry, Trait};

/// The word with its apostrophe, if in a saying it is likelier to have one than not.
pub fn restored(word: &str) -> Option<String> {
    let after = match word {
        "im" | "its" | "hes" | "shes" | "lets" | "thats" | "whats" | "whos" | "hows" | "heres"
        | "theres" | "wheres" => 1,
        "aint" | "arent" | "cant" | "didnt" | "doesnt" | "dont" | "isnt" | "wont" => 1,
        "ive" | "weve" | "youve" | "youll" | "youre" | "theyre" => 2,
        _ => return None,
    };
    let (stem, ending) = word.split_at(word.len() - after);
    Some(format!("{stem}'{ending}"))
}

/// The dictionary takes THATS and the like for plurals.
pub fn is_contraction(entry: &Entry<'_>) -> bool {
    entry.is(Trait::Contraction) || restored(entry.text).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_apostrophe_goes_back_where_it_was() {
        for word in ["that's", "don't", "you're", "i'm"] {
            assert_eq!(restored(&word.replace('\'', "")).as_deref(), Some(word));
        }
        assert_eq!(["cats", "well", ""].map(restored), [None, None, None]);
    }
}
