//! The cheapest covers of what is left of a board, by spelling alone.

use std::time::Instant;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cover::{Coverer, Tiles};
use super::features::{Feature, Weights};
use super::gaps::{Packer, Packing};
use super::phrases::{self, Phrase};
use super::piece::{Piece, Wording};
use super::words::Words;
use super::{Cells, Grid, Knowledge, Puzzle, SHORTEST, spelling};

/// In nats. Meaning seldom makes up for more than this.
const MARGIN: f32 = 12.0;
/// A spangram with this much more excess than the best solution's is not tried.
const EXCESS_MARGIN: f32 = 15.0;
/// Two long theme words end to end make a spangram of very little excess, which must not shut the
/// real one out.
const LEAST_EXCESS_COUNTED: f32 = -8.0;
const MOST_COVERS: usize = 300;
/// For one set of cells.
const MOST_WORDINGS: usize = 8;
const MOST_SPANGRAMS: usize = 6000;
/// A best cover of familiar pieces with less excess than this needs no strand to be guessed.
const CONVINCING_EXCESS: f32 = 2.0;

/// How many are tried again with the words that the board spells twice.
const HAND_MADE_SPANGRAMS: usize = 12_000;
/// After so many wrong tries, nothing is taken for granted.
const TROUBLING_REFUSALS: usize = 3;

/// The limits of the search for a strand to guess.
const GOOD_WORDS: usize = 350;
const GAP_SPANGRAMS: usize = 4000;
const GAP_STEPS: usize = 1_500_000;
const GAPS_SPELT: usize = 60;
/// For a theme word, and for the spangram.
const WIDEST_GAPS: [usize; 2] = [13, 20];

/// Some pieces, by their indices, and their cost.
#[derive(Debug, Clone)]
pub struct Cover {
    pub pieces: Vec<usize>,
    pub cost: f32,
}

pub struct Search<'a, 'w> {
    board: &'a Grid,
    words: &'a Words<'w>,
    weights: &'a Weights,
    knowledge: &'a Knowledge,
    deadline: Instant,
    /// What is left to cover, and with what.
    free: Cells,
    word_count: usize,
    needs_spangram: bool,
    /// The theme words that are still possible, and then whatever else has been tried.
    pub pieces: Vec<Piece<'w>>,
    theme_words: usize,
    /// The cheapest first, once the search has ended.
    pub covers: Vec<Cover>,
    limit: f32,
    pub ran_out_of_time: bool,
}

impl<'a, 'w> Search<'a, 'w> {
    pub fn run(
        puzzle: &'a Puzzle,
        words: &'a Words<'w>,
        weights: &'a Weights,
        knowledge: &'a Knowledge,
        deadline: Instant,
    ) -> Self {
        let (board, found) = (&puzzle.board, &knowledge.found);
        let needs_spangram =
            !knowledge.earlier.has_spangram && !found.iter().any(|strand| strand.is_spangram);
        let mut search = Self {
            board,
            words,
            weights,
            knowledge,
            deadline,
            free: board.all() - knowledge.covered(),
            word_count: puzzle
                .count
                .saturating_sub(knowledge.count() + usize::from(needs_spangram)),
            needs_spangram,
            pieces: Vec::new(),
            theme_words: 0,
            covers: Vec::new(),
            limit: f32::MAX,
            ran_out_of_time: false,
        };
        search.pieces = words.pieces.iter().filter(|it| search.allows(it)).cloned().collect();
        search.theme_words = search.pieces.len();
        search.widen_until_convincing();
        search
    }

    fn widen_until_convincing(&mut self) {
        let is_spangram = |cells: Cells| cells.len() >= SHORTEST && self.board.is_spanned_by(cells);
        let spangrams = match self.needs_spangram {
            true => phrases::find(self.board, &self.words.parts, self.free, is_spangram),
            false => Vec::new(),
        };
        self.cover_exactly(&spangrams, false);
        self.cover_exactly(&spangrams[..spangrams.len().min(HAND_MADE_SPANGRAMS)], true);
        if !self.is_convincing() {
            self.guess_a_word(&spangrams);
            self.guess_the_spangram();
        }
        self.tidy();
        if self.covers.is_empty() {
            self.lay_what_fits();
        }
    }

    fn is_convincing(&mut self) -> bool {
        self.tidy();
        let Some(best) = self.covers.first() else { return false };
        let pieces = || best.pieces.iter().map(|&at| &self.pieces[at]);
        pieces().map(Piece::excess).sum::<f32>() < CONVINCING_EXCESS
            && pieces().all(Piece::is_familiar)
            && !self.is_in_trouble()
    }

    fn is_in_trouble(&self) -> bool {
        self.knowledge.refused.len() >= TROUBLING_REFUSALS
    }

    fn is_late(&mut self) -> bool {
        self.ran_out_of_time |= Instant::now() > self.deadline;
        self.ran_out_of_time
    }

    fn allows(&self, piece: &Piece<'_>) -> bool {
        let is_refused = |strand: &super::Strand| {
            strand.cells() == piece.cells && strand.word() == piece.wording.text().replace(' ', "")
        };
        self.free.holds(piece.cells) && !self.knowledge.refused.iter().any(is_refused)
    }

    /// Adds the piece of this wording on these cells, unless the game has refused it.
    fn add(&mut self, wording: Wording<'w>, cells: Cells, is_spangram: bool) -> Option<usize> {
        let pieces = Piece::all_of(self.board, wording, is_spangram, self.weights);
        self.pieces.push(pieces.into_iter().find(|it| it.cells == cells && self.allows(it))?);
        Some(self.pieces.len() - 1)
    }

    fn offer(&mut self, pieces: Vec<usize>, cost: f32) {
        let is_hand_made = pieces.iter().any(|&at| self.pieces[at].is_ambiguous);
        let cost = cost + f32::from(is_hand_made) * self.weights[Feature::HandMade];
        if cost <= self.limit {
            self.limit = self.limit.min(cost + MARGIN);
            self.covers.push(Cover { pieces, cost });
        }
        if self.covers.len() >= 2 * MOST_COVERS {
            self.tidy();
        }
    }

    fn tidy(&mut self) {
        self.covers.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let mut seen = FxHashSet::default();
        self.covers.retain(|cover| {
            let name = |&at: &usize| {
                (self.pieces[at].cells, self.pieces[at].is_spangram, self.pieces[at].wording.text())
            };
            let mut names: Vec<_> = cover.pieces.iter().map(name).collect();
            names.sort_unstable();
            cover.cost <= self.limit && seen.insert(names)
        });
        self.limit =
            self.covers.get(MOST_COVERS).map_or(self.limit, |first_dropped| first_dropped.cost);
        self.covers.truncate(MOST_COVERS);
    }

    fn tiles(&self, is_used: impl Fn(&Piece<'_>) -> bool) -> Tiles {
        let words = self.pieces[..self.theme_words].iter().enumerate();
        Tiles::new(self.board, words.filter(|(_, piece)| is_used(piece)))
    }

    /// Places each spangram first, since that rules most of them out at once.
    fn cover_exactly(&mut self, spangrams: &[Phrase], as_hand_made: bool) {
        let tiles = self.tiles(|piece| as_hand_made || !piece.is_ambiguous);
        let surcharge = f32::from(as_hand_made) * self.weights[Feature::HandMade];
        let mut coverer = Coverer::new(self.board, &tiles);
        let (mut starts, mut wordings) = (Vec::new(), FxHashMap::<Cells, usize>::default());
        // The least cost so far, and the excess of the spangram that gave it.
        let mut best = (f32::MAX, f32::MAX);
        for (number, phrase) in spangrams.iter().enumerate() {
            let is_hopeless = phrase.excess > best.1 + EXCESS_MARGIN && !self.is_in_trouble();
            if is_hopeless
                || starts.len() == MOST_SPANGRAMS
                || (number % 256 == 255 && self.is_late())
            {
                break;
            }
            let rest = coverer.bound(self.free - phrase.cells, phrase.diagonals, self.word_count);
            if rest.is_finite()
                && *wordings.entry(phrase.cells).and_modify(|it| *it += 1).or_default()
                    < 3 * MOST_WORDINGS
                && let Some(at) = self.add(phrase.wording(&self.words.parts), phrase.cells, true)
            {
                let cost = rest + self.pieces[at].cost;
                best = if cost < best.0 {
                    (cost, phrase.excess.max(LEAST_EXCESS_COUNTED))
                } else {
                    best
                };
                starts.push((cost, Some(at)));
            }
        }
        starts.extend((!self.needs_spangram).then_some((0.0, None)));
        starts.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, spangram) in starts {
            let (cells, start) = self.after(spangram);
            let limit = self.limit - start.cost - surcharge;
            coverer.each_cover(cells, start.walls, self.word_count, limit, &mut |words, cost| {
                self.offer([&start.words, words].concat(), start.cost + cost);
                if self.is_late() { f32::MIN } else { self.limit - start.cost - surcharge }
            });
        }
    }

    /// The cells that are left, and all that is laid, once this spangram is.
    fn after(&self, spangram: Option<usize>) -> (Cells, Packing) {
        let Some(at) = spangram else { return (self.free, Packing::default()) };
        let Piece { cells, diagonals, cost, .. } = self.pieces[at];
        (
            self.free - cells,
            Packing { words: vec![at], walls: diagonals, cost, ..Packing::default() },
        )
    }

    fn good_tiles(&self) -> Tiles {
        let promise = |piece: &Piece<'_>| piece.cost - 0.8 * piece.cells.len() as f32;
        let mut promises: Vec<_> = self.pieces[..self.theme_words].iter().map(promise).collect();
        promises.sort_by(f32::total_cmp);
        let least = promises.get(GOOD_WORDS).copied().unwrap_or(f32::MAX);
        self.tiles(|piece| (self.is_in_trouble() || !piece.is_ambiguous) && promise(piece) < least)
    }

    fn guess_a_word(&mut self, spangrams: &[Phrase]) {
        let Some(count) = self.word_count.checked_sub(1) else { return };
        let mut starts = Vec::from_iter((!self.needs_spangram).then_some(None));
        for phrase in spangrams.iter().take(GAP_SPANGRAMS) {
            let mut regions = self.board.regions(self.free - phrase.cells, phrase.diagonals);
            if regions.all(|region| region.len() >= SHORTEST) {
                starts.extend(
                    self.add(phrase.wording(&self.words.parts), phrase.cells, true).map(Some),
                );
            }
        }
        starts.sort_by(|&a, &b| self.after(a).1.cost.total_cmp(&self.after(b).1.cost));
        let tiles = self.good_tiles();
        let mut packer = Packer::new(self.board, &tiles, WIDEST_GAPS[0], GAP_STEPS);
        let mut packings = Vec::new();
        for start in starts {
            if packer.steps_left == 0 || self.is_late() {
                break;
            }
            let (cells, mut start) = self.after(start);
            packer.pack(cells, count, &mut start, &mut |packing| keep(&mut packings, packing));
        }
        self.fill_gaps(packings, false);
    }

    fn guess_the_spangram(&mut self) {
        if !self.needs_spangram || self.is_late() {
            return;
        }
        let (tiles, board, mut packings) = (self.good_tiles(), self.board, Vec::new());
        let (cells, mut start) = self.after(None);
        let widest = if self.word_count == 0 { cells.len() } else { WIDEST_GAPS[1] };
        Packer::new(board, &tiles, widest, GAP_STEPS).pack(
            cells,
            self.word_count,
            &mut start,
            &mut |packing| {
                if board.is_spanned_by(packing.gap) {
                    keep(&mut packings, packing);
                }
            },
        );
        self.fill_gaps(packings, true);
    }

    fn fill_gaps(&mut self, mut packings: Vec<Packing>, is_spangram: bool) {
        packings.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let mut fillings = FxHashMap::<Cells, Vec<usize>>::default();
        for Packing { words, gap, walls, cost } in packings {
            if !fillings.contains_key(&gap) && fillings.len() < GAPS_SPELT && !self.is_late() {
                let pieces = self.fillings(gap, is_spangram);
                fillings.insert(gap, pieces);
            }
            for &filling in fillings.get(&gap).into_iter().flatten() {
                if !self.pieces[filling].diagonals.crosses(walls) {
                    self.offer([&words[..], &[filling]].concat(), cost + self.pieces[filling].cost);
                }
            }
        }
    }

    /// The likeliest phrases and made-up words that use just these cells.
    fn fillings(&mut self, gap: Cells, is_spangram: bool) -> Vec<usize> {
        let words = self.words;
        let known = phrases::find(self.board, &words.parts, gap, |cells| cells == gap);
        let known = known.iter().map(|phrase| phrase.wording(&words.parts));
        let mut pieces: Vec<_> =
            known.filter_map(|it| self.add(it, gap, is_spangram)).take(MOST_WORDINGS).collect();
        let made_up = spelling::of(self.board, gap)
            .into_iter()
            .map(|(text, nats)| Wording::Guessed(text, nats));
        pieces.extend(
            made_up.filter_map(|it| self.add(it, gap, is_spangram)).take(MOST_WORDINGS / 2),
        );
        pieces
    }

    /// With no whole cover, the likeliest words that do not overlap are still worth a try.
    fn lay_what_fits(&mut self) {
        let mut order: Vec<_> = (0..self.theme_words).collect();
        let promise = |&at: &usize| self.pieces[at].cost + self.pieces[at].excess();
        order.sort_by(|a, b| promise(a).total_cmp(&promise(b)));
        let (mut free, mut pieces) = (self.free, Vec::new());
        for at in order {
            if pieces.len() < self.word_count && free.holds(self.pieces[at].cells) {
                free = free - self.pieces[at].cells;
                pieces.push(at);
            }
        }
        self.covers.push(Cover { pieces, cost: 0.0 });
    }
}

/// Keeps the cheapest few thousand.
fn keep(packings: &mut Vec<Packing>, packing: &Packing) {
    const MOST: usize = 2000;
    packings.push(packing.clone());
    if packings.len() == 2 * MOST {
        packings.select_nth_unstable_by(MOST, |a, b| a.cost.total_cmp(&b.cost));
        packings.truncate(MOST);
    }
}
