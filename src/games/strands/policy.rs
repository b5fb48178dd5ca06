use std::convert::Infallible;

use super::{Cells, Findings, Knowledge, Meanings, Puzzle, Solver, Strand};
use crate::games::GameKind;
use crate::games::board::{Board, Trail};
use crate::games::play::{Highlight, Policy, Spelling, Taps, Turn, Verdict, Words};
use crate::screen::Key;

/// For a wrong strand to fade.
const PAUSE_MS: u32 = 900;
const MOST_WRONG_TRIES: usize = 100;
const LONG_RUN: usize = 8;
const LIKELY: f32 = 0.25;

/// Tries the surest strand, learns whether it stuck, and solves again.
pub struct StrandsPolicy<'a> {
    pub(super) solver: Solver<'a>,
    meanings: Option<Box<dyn Meanings + 'a>>,
    pub knowledge: Knowledge,
    /// The strand that was last chosen, and its chance.
    pub trial: Option<(Strand, f32)>,
    /// The last search, for as long as it holds.
    pub(super) findings: Option<Findings>,
    /// The likely strands that were seen to be refused, each time that they were.
    suspects: Vec<Strand>,
    /// Whether each try so far stuck.
    stuck: Vec<bool>,
    words: Words,
    /// The cells that the screen last showed in the theme's colour, and in the spangram's.
    pub(super) coloured: Option<[Cells; 2]>,
    /// Whether the puzzle's number of strands is only a guess.
    pub is_count_in_doubt: bool,
}

impl<'a> StrandsPolicy<'a> {
    pub fn new(solver: Solver<'a>, meanings: Option<&'a mut (dyn Meanings + '_)>) -> Self {
        Self::owning(solver, meanings.map(|lent| Box::new(lent as &mut dyn Meanings) as _))
    }

    pub fn owning(solver: Solver<'a>, meanings: Option<Box<dyn Meanings + 'a>>) -> Self {
        let (knowledge, trial, findings, stuck, words, coloured, suspects) = Default::default();
        Self {
            solver,
            meanings,
            knowledge,
            trial,
            findings,
            stuck,
            words,
            coloured,
            suspects,
            is_count_in_doubt: false,
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.solver.puzzle()
    }

    fn refusals_in_a_row(&self) -> usize {
        self.stuck.iter().rev().take_while(|&&has_stuck| !has_stuck).count()
    }

    /// A page can drop a selection, which looks like a refusal. So after a long run of them, each
    /// likely strand gets one more try.
    fn reconsider(&mut self) {
        let run = self.refusals_in_a_row();
        if run == 0 || !run.is_multiple_of(LONG_RUN) {
            return;
        }
        let times = |strand: &Strand| self.suspects.iter().filter(|it| it.matches(strand)).count();
        self.knowledge.refused.retain(|strand| times(strand) != 1);
        self.findings = None;
    }

    /// Takes whatever is coloured, and was not found here, for strands that are out of play.
    fn note_earlier_strands(&mut self) {
        let Some([theme, spangram]) = self.coloured else { return };
        let Knowledge { found, earlier, .. } = &mut self.knowledge;
        let own = found.iter().fold(Cells::default(), |cells, strand| cells | strand.cells());
        let cells = (theme | spangram) - own;
        if cells != earlier.cells {
            self.is_count_in_doubt |= earlier.count == 0 || !earlier.cells.is_empty();
            (earlier.cells, earlier.has_spangram) = (cells, cells.meets(spangram));
            self.findings = None;
        }
    }

    fn undo(&mut self) {
        match self.stuck.pop() {
            Some(true) => drop((self.knowledge.found.pop(), self.words.taken.pop())),
            Some(false) => drop((self.knowledge.refused.pop(), self.words.refused.pop())),
            None => {}
        }
    }
}

/// What a game with this solution does with a word.
pub fn verdict_by(official: &[Strand], spelling: &Spelling) -> Verdict<Highlight> {
    let cells: Cells = spelling.cells.iter().map(|&cell| cell as u8).collect();
    let same = official.iter().find(|it| it.cells() == cells && it.word() == spelling.word);
    same.map_or(Verdict::Refused, |strand| Verdict::Taken(Some(strand.is_spangram)))
}

impl Policy for StrandsPolicy<'_> {
    const KIND: GameKind = super::KIND;

    type Move = Spelling;
    type Score = Highlight;
    type Fault = Infallible;

    fn next(&mut self, unread: &[Spelling]) -> Result<Turn<Spelling>, Infallible> {
        if !unread.is_empty() {
            return Ok(Turn::Look);
        }
        self.note_earlier_strands();
        self.reconsider();
        let has_all = self.knowledge.count() >= self.puzzle().count;
        let wrong_tries = self.words.refused.len();
        if self.is_won() || wrong_tries >= MOST_WRONG_TRIES || (has_all && self.coloured.is_none())
        {
            return Ok(Turn::Over);
        }
        self.is_count_in_doubt |= has_all;
        // Guessing takes several searches, so a guess stands while its strands stick.
        if self.is_count_in_doubt
            && (has_all || self.stuck.is_empty() || self.refusals_in_a_row() % 3 == 2)
        {
            self.solver.guess_count(&self.knowledge);
            self.findings = None;
        }
        let search = || self.solver.solve(&self.knowledge, self.meanings.as_deref_mut());
        let surest = self.findings.get_or_insert_with(search).surest(&self.knowledge);
        let Some(&(strand, chance)) = surest.first() else { return Ok(Turn::Over) };
        let cells = strand.path.iter().map(|&cell| cell.into()).collect();
        let spelling = Spelling { word: strand.word(), cells };
        // A second tap on the last letter enters the word.
        let keys = spelling.keys().chain(spelling.cells.last().copied().map(Key::Cell)).collect();
        self.trial = Some((strand.clone(), chance));
        Ok(Turn::Enter(spelling, Taps { keys, pause_ms: PAUSE_MS }))
    }

    fn learn(
        &mut self,
        unread: &mut Vec<Spelling>,
        verdict: Verdict<Highlight>,
    ) -> Result<(), Infallible> {
        let word = unread.remove(0).word;
        self.words.note(&word, verdict);
        let Some((strand, chance)) = self.trial.take() else { return Ok(()) };
        let findings = self.findings.take();
        let highlight = match verdict {
            Verdict::Taken(highlight) => highlight,
            _ => None,
        };
        match verdict {
            Verdict::Taken(_) | Verdict::Unseen => {
                let is_spangram = highlight.unwrap_or(strand.is_spangram);
                // What was all but certain teaches nothing, so the search need not be made again.
                self.findings =
                    findings.filter(|_| chance > 0.99 && is_spangram == strand.is_spangram);
                self.knowledge.found.push(Strand { is_spangram, is_guess: false, ..strand });
                self.stuck.push(true);
            }
            Verdict::Refused => {
                if self.coloured.is_some() && chance > LIKELY {
                    self.suspects.push(strand.clone());
                }
                self.knowledge.refused.push(strand);
                self.stuck.push(false);
            }
            Verdict::Missed => self.findings = findings,
            Verdict::Undo => self.undo(),
        }
        Ok(())
    }

    fn is_won(&self) -> bool {
        self.knowledge.covered() == self.puzzle().board.all()
    }

    fn is_begun(&self) -> bool {
        self.coloured.iter().flatten().any(|cells| !cells.is_empty())
    }

    fn words(&self) -> Words {
        self.words.clone()
    }

    fn board(&self) -> Option<Board> {
        let Puzzle { board, clue, .. } = self.puzzle();
        let trail = |strand: &Strand| Trail {
            word: strand.word(),
            cells: strand.path.iter().map(|&cell| cell.into()).collect(),
            special: strand.is_spangram,
        };
        Some(Board {
            letters: String::from_iter(board.letters()),
            clue: Some(clue.clone()).filter(|clue| !clue.is_empty()),
            trails: self.knowledge.found.iter().map(trail).collect(),
        })
    }
}
