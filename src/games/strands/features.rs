//! What makes a solution likely. Its cost, in nats, is a weighted sum of these features.
//!
//! Each weight has a first guess here. `plotle-lab fit-strands` refines them into `data/strands.tsv`.

use std::ops::{Index, IndexMut};

use super::contractions::is_contraction;
use super::piece::{Piece, Wording, surprise};
use crate::words::english::{self, Entry, Trait};

macro_rules! features {
    ($($name:ident = $guess:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub enum Feature { $($name),* }

        /// Each feature's name, and the first guess at its weight.
        pub const GUESSES: &[(&str, f32)] = &[$((stringify!($name), $guess)),*];
    };
}

features! {
    // Of each theme word.
    Written = -0.5, Spoken = -0.5, VeryCommon = 2.0,
    Above35 = 0.3, Above50 = 0.5, Above60 = 0.7, Above70 = 0.7, Above80 = 0.7,
    Name = -1.0, RareName = -0.2, Variant = 1.5, Plural = 0.3, Participle = 1.0, Noun = -1.0,
    Playable = -0.5, Inflects = -0.3, Rude = 2.0, FourLetters = 0.7, FiveLetters = 0.3,
    CrossesItself = 3.0,
    Compound = 7.0, CompoundSurprise = 0.3, Guessed = 6.0, GuessSurprise = 0.5,
    // Of the spangram.
    SecondPart = 0.5, ThirdPart = 1.5, PartSurprise = 0.4, PartAbove50 = 0.7, PartAbove70 = 1.0,
    PartName = -0.5, ShortPart = 0.7, TinyPart = 0.7, InnerPlural = 1.5, LastPlural = 0.0,
    LastNoun = -1.0, LastParticiple = 0.5, LastVeryCommon = 0.5, FirstNoun = 0.0, Contraction = -1.0, FirstFrequency = 0.0, LastFrequency = 0.0,
    KnownPair = -1.0, PairAffinity = -0.7, Term = -2.5, WrittenAsOne = -1.0, RareAlone = 0.0,
    SpanLength = -0.6, SpanShortness = 0.5, EndsOnSides = -1.0,
    SpanCrossesItself = 3.0, SpanGuessed = 9.0, SpanGuessSurprise = 0.5,
    // Of the whole.
    HandMade = 6.0,
    MixedPlurals = 0.7, MixedParticiples = 0.7, MixedNames = 0.3, MixedNouns = 0.3, NotAllAlike = 0.5, BothPlural = 0.0,
    // Of its meaning.
    Coherence = 0.0, NearestWord = 0.0, LoneliestWord = 0.0, Blandness = 0.0, WordsToClue = 0.0,
    WordsToSpangram = 0.0, SpangramToClue = 0.0, SpangramBlandness = 0.0, WeakestPart = 0.0, StrongestPart = 0.0, PartsAlike = 0.0, PartToClue = 0.0,
    // Of how it reads to the reranker.
    SpangramAfterClue = 0.9, WordsAfterSpangram = 0.9,
}

/// A number for each feature.
#[derive(Debug, Clone, PartialEq)]
pub struct Weights(pub Vec<f32>);

/// What each feature amounts to in one solution.
pub type Amounts = Weights;

impl Weights {
    pub fn zero() -> Self {
        Self(vec![0.0; GUESSES.len()])
    }

    pub fn cost_of(&self, amounts: &Amounts) -> f32 {
        self.0.iter().zip(&amounts.0).map(|(weight, amount)| weight * amount).sum()
    }
}

impl Index<Feature> for Weights {
    type Output = f32;

    fn index(&self, feature: Feature) -> &f32 {
        &self.0[feature as usize]
    }
}

impl IndexMut<Feature> for Weights {
    fn index_mut(&mut self, feature: Feature) -> &mut f32 {
        &mut self.0[feature as usize]
    }
}

/// The weights for going by spelling alone, as the search does, by meaning too, and by all.
#[derive(Debug, Clone, PartialEq)]
pub struct Prices {
    pub plain: Weights,
    pub with_meaning: Weights,
    pub reranked: Weights,
}

impl Prices {
    pub fn fitted() -> Self {
        Self::parse(include_str!("../../../data/strands.tsv"))
    }

    /// Reads rows of a name and three weights. A feature with no row keeps its first guess.
    pub fn parse(table: &str) -> Self {
        let weight = |column: usize, &(name, guess): &(&str, f32)| {
            let row = table.lines().find(|row| row.split('\t').next() == Some(name));
            row.and_then(|row| row.split('\t').nth(column)?.parse().ok()).unwrap_or(guess)
        };
        let [plain, with_meaning, reranked] =
            [1, 2, 3].map(|column| Weights(GUESSES.iter().map(|it| weight(column, it)).collect()));
        Self { plain, with_meaning, reranked }
    }
}

type Tally<'a> = &'a mut dyn FnMut(Feature, f32);

fn flags(tally: Tally<'_>, flags: &[(Feature, bool)]) {
    flags.iter().filter(|flag| flag.1).for_each(|flag| tally(flag.0, 1.0));
}

pub(super) fn of_piece(piece: &Piece<'_>, tally: Tally<'_>) {
    use Feature::*;
    let (length, crosses_itself) = (piece.cells.len(), piece.diagonals.crosses(piece.diagonals));
    if piece.is_spangram {
        tally(SpanLength, length as f32);
        tally(SpanShortness, 9_usize.saturating_sub(length) as f32);
        flags(tally, &[(EndsOnSides, piece.ends_on_sides), (SpanCrossesItself, crosses_itself)]);
    } else {
        flags(
            tally,
            &[
                (FourLetters, length == 4),
                (FiveLetters, length == 5),
                (CrossesItself, crosses_itself),
            ],
        );
    }
    match &piece.wording {
        Wording::Known(parts) if piece.is_spangram => of_spangram(parts, tally),
        Wording::Known(parts) if parts.len() == 1 => of_word(&parts[0], tally),
        Wording::Known(parts) => {
            tally(Compound, parts.len() as f32 - 1.0);
            tally(CompoundSurprise, piece.excess());
            of_pairs(parts, tally);
        }
        Wording::Guessed(_, nats) if piece.is_spangram => {
            tally(SpanGuessed, 1.0);
            tally(SpanGuessSurprise, *nats);
        }
        Wording::Guessed(..) => {
            tally(Guessed, 1.0);
            tally(GuessSurprise, piece.excess());
        }
    }
}

fn of_word(word: &Entry<'_>, tally: Tally<'_>) {
    use Feature::*;
    tally(Written, word.written);
    tally(Spoken, word.spoken);
    tally(VeryCommon, very_common(word));
    flags(
        tally,
        &[
            (Above35, word.size > 35),
            (Above50, word.size > 50),
            (Above60, word.size > 60),
            (Above70, word.size > 70),
            (Above80, word.size > 80),
            (Name, is_name(word)),
            (RareName, word.is(Trait::RareName)),
            (Variant, word.is(Trait::Variant)),
            (Plural, word.is(Trait::Plural)),
            (Participle, word.is(Trait::Participle)),
            (Noun, word.is(Trait::Noun)),
            (Playable, word.is(Trait::Playable)),
            (Inflects, word.is(Trait::Inflects)),
            (Rude, word.is(Trait::Offensive)),
        ],
    );
}

fn of_spangram(parts: &[Entry<'_>], tally: Tally<'_>) {
    use Feature::*;
    let Some((last, inner)) = parts.split_last() else { return };
    for part in parts {
        tally(PartSurprise, surprise(part));
        let size = if is_contraction(part) { 0 } else { part.size };
        flags(
            tally,
            &[
                (PartAbove50, size > 50),
                (PartAbove70, size > 70),
                (PartName, is_name(part)),
                (ShortPart, part.text.len() <= 3 && part.frequency() < 5.5),
                (Contraction, is_contraction(part) && part.text.len() > 3),
                (TinyPart, part.text.len() <= 2),
                (Rude, part.is(Trait::Offensive)),
            ],
        );
    }
    tally(ThirdPart, inner.len().saturating_sub(1) as f32);
    let is_plural = |part: &&Entry<'_>| part.is(Trait::Plural) && !is_contraction(part);
    tally(InnerPlural, inner.iter().filter(is_plural).count() as f32);
    tally(LastVeryCommon, very_common(last));
    if let Some(first) = inner.first() {
        tally(FirstFrequency, first.frequency() - 4.0);
        tally(LastFrequency, last.frequency() - 4.0);
    }
    flags(
        tally,
        &[
            (SecondPart, !inner.is_empty()),
            (LastPlural, last.is(Trait::Plural)),
            (LastNoun, last.is(Trait::Noun)),
            (LastParticiple, last.is(Trait::Participle)),
            (FirstNoun, inner.first().is_some_and(|first| first.is(Trait::Noun))),
            (RareAlone, inner.is_empty() && last.size > 80),
        ],
    );
    of_pairs(parts, tally);
}

fn of_pairs(parts: &[Entry<'_>], tally: Tally<'_>) {
    use Feature::*;
    for neighbours in parts.windows(2) {
        let [first, second] = [neighbours[0], neighbours[1]];
        let singular = second.text.strip_suffix('s').filter(|_| second.is(Trait::Plural));
        let forms = || [second.text].into_iter().chain(singular);
        let pairs: Vec<_> = forms().filter_map(|form| english::pair(first.text, form)).collect();
        if let Some(pair) = pairs.iter().find(|pair| pair.written > 0.0) {
            tally(KnownPair, 1.0);
            tally(PairAffinity, pair.written - (first.written + second.written - 9.0));
        }
        let is_one = |form| english::find(&format!("{}{form}", first.text)).is_some();
        flags(
            tally,
            &[
                (Term, pairs.iter().any(|pair| pair.is_term)),
                (WrittenAsOne, first.text.len().min(second.text.len()) > 2 && forms().any(is_one)),
            ],
        );
    }
}

/// The words of one theme tend to have one form. The real game never spells an answer on two sets of
/// cells, and a board that does so once may well do so often.
pub(super) fn of_whole(pieces: &[&Piece<'_>], tally: Tally<'_>) {
    use Feature::*;
    let forms_among = |spangrams: bool| -> Vec<[bool; 4]> {
        let form = |piece: &&Piece<'_>| match &piece.wording {
            Wording::Known(parts) if piece.is_spangram == spangrams => parts.last().map(|last| {
                [
                    last.is(Trait::Plural),
                    last.is(Trait::Participle),
                    is_name(last),
                    last.is(Trait::Noun),
                ]
            }),
            _ => None,
        };
        pieces.iter().filter_map(form).collect()
    };
    let forms = forms_among(false);
    let having = |index: usize| forms.iter().filter(|form| form[index]).count();
    for (index, feature) in
        [MixedPlurals, MixedParticiples, MixedNames, MixedNouns].into_iter().enumerate()
    {
        tally(feature, having(index).min(forms.len() - having(index)) as f32);
    }
    let is_spangram_plural = forms_among(true).iter().any(|form| form[0]);
    flags(
        tally,
        &[
            (HandMade, pieces.iter().any(|piece| piece.is_ambiguous)),
            (NotAllAlike, (1..forms.len()).contains(&having(0))),
            (BothPlural, is_spangram_plural && having(0) > 0),
        ],
    );
}

fn is_name(word: &Entry<'_>) -> bool {
    word.is(Trait::Name) && word.size > 50
}

/// Words such as THERE and WOULD belong to no theme.
fn very_common(word: &Entry<'_>) -> f32 {
    (word.frequency() - 4.8).max(0.0)
}
