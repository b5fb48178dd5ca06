//! The search, over words that are only their letters and their two ends.

use super::LETTERS;

const ALL: u16 = (1 << LETTERS) - 1;
/// No chain that anyone would play is longer.
pub const LONGEST_CHAIN: usize = 12;
/// How many unfinished chains are followed at a time, when only the best are wanted.
const BEAM: usize = 1000;

#[derive(Debug, Clone, Copy)]
pub struct Link {
    /// Which of the words it is.
    pub word: usize,
    /// A bit for each letter of the box.
    pub letters: u16,
    pub count: u8,
    pub first: u8,
    pub last: u8,
}

pub struct Chains {
    /// By their first letter, and then those with most letters first.
    links: [Vec<Link>; LETTERS],
    /// For each last letter and each set of letters used: a bit for each number of further words
    /// that has been tried, and one for each that can finish.
    known: Vec<[u16; 2]>,
}

impl Chains {
    pub fn new(links: impl Iterator<Item = Link>) -> Self {
        let mut by_first: [Vec<Link>; LETTERS] = Default::default();
        links.for_each(|link| by_first[usize::from(link.first)].push(link));
        by_first
            .iter_mut()
            .for_each(|links| links.sort_unstable_by_key(|link| std::cmp::Reverse(link.count)));
        Self { links: by_first, known: Vec::new() }
    }

    /// Every chain of just `length` words that uses all the letters, or the first `most` found.
    pub fn all(&mut self, length: usize, most: usize) -> Vec<Vec<usize>> {
        let mut found = Vec::new();
        self.extend(&mut Vec::new(), None, 0, length, &mut |chain| {
            found.push(chain.to_vec());
            found.len() < most
        });
        found
    }

    fn extend(
        &mut self,
        chain: &mut Vec<usize>,
        last: Option<u8>,
        used: u16,
        to_go: usize,
        visit: &mut impl FnMut(&[usize]) -> bool,
    ) -> bool {
        if to_go == 0 {
            return visit(chain);
        }
        self.next_links(last, used, to_go).into_iter().all(|link| {
            chain.push(link.word);
            let goes_on =
                self.extend(chain, Some(link.last), used | link.letters, to_go - 1, visit);
            chain.pop();
            goes_on
        })
    }

    /// Cheap chains of just `length` words, each of which adds a letter, the cheapest first.
    pub fn cheapest(&mut self, length: usize, costs: &[f32], most: usize) -> Vec<Vec<usize>> {
        /// What an unused letter will add to a chain's cost, roughly.
        const LETTER: f32 = 0.8;
        let mut beam = vec![(0.0, Vec::new(), None, 0)];
        for to_go in (1..=length).rev() {
            let mut longer = Vec::new();
            for (cost, chain, last, used) in &beam {
                for link in self.next_links(*last, *used, to_go) {
                    let now_used = used | link.letters;
                    if now_used != *used && (now_used != ALL || to_go == 1) {
                        let gained = (now_used ^ used).count_ones() as f32;
                        longer.push((
                            cost + costs[link.word] - LETTER * gained,
                            chain,
                            link,
                            now_used,
                        ));
                    }
                }
            }
            longer.sort_by(|a, b| a.0.total_cmp(&b.0));
            let grow = |(cost, chain, link, used): (f32, &Vec<usize>, Link, u16)| {
                (cost, [&chain[..], &[link.word]].concat(), Some(link.last), used)
            };
            beam = longer.into_iter().take(BEAM.max(most)).map(grow).collect();
        }
        beam.into_iter().take(most).map(|it| it.1).collect()
    }

    /// The words that can come next, if just `to_go` words are to finish.
    fn next_links(&mut self, last: Option<u8>, used: u16, to_go: usize) -> Vec<Link> {
        let mut next = Vec::new();
        for first in last.map_or(0..LETTERS, |last| usize::from(last)..usize::from(last) + 1) {
            for index in 0..self.links[first].len() {
                let link = self.links[first][index];
                next.extend(
                    self.can_finish(link.last, used | link.letters, to_go - 1).then_some(link),
                );
            }
        }
        next
    }

    fn can_finish(&mut self, last: u8, used: u16, to_go: usize) -> bool {
        let (last, missing) = (usize::from(last), ALL & !used);
        if to_go == 0 {
            return missing == 0;
        } else if to_go == 1 {
            // The word's first letter is used already, so it needs one more than are missing.
            let needed = missing.count_ones() as u8;
            let is_long_enough = |link: &&Link| link.count > needed;
            let mut long = self.links[last].iter().take_while(is_long_enough);
            return long.any(|link| missing & !link.letters == 0);
        }
        // Most boxes are solved in two words, and never need this table.
        self.known.resize(LETTERS << LETTERS, [0; 2]);
        let (state, bit) = (last << LETTERS | usize::from(used), 1 << to_go);
        if self.known[state][0] & bit == 0 {
            let can = (0..self.links[last].len()).any(|index| {
                let link = self.links[last][index];
                self.can_finish(link.last, used | link.letters, to_go - 1)
            });
            self.known[state][0] |= bit;
            self.known[state][1] |= if can { bit } else { 0 };
        }
        self.known[state][1] & bit != 0
    }
}
