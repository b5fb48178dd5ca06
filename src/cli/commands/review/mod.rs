mod source;

use clap::Args;
use miette::miette;
use serde::Serialize;
use source::{Game, Source};

use crate::cli::failure::{Failure, Outcome};
use crate::cli::narrate;
use crate::cli::options::{self, GameOptions, HistoryOptions};
use crate::cli::output::{say, say_json};
use crate::games::wordle::review::{self, Grade};
use crate::games::wordle::{Mode, Row, Solver, is_won};
use crate::support::phrases::{self, thousands};
use crate::words::Word;

const WORDS_SHOWN: usize = 10;

/// Grade a game, guess by guess, for skill and luck
///
/// Skill is 100 for the best guess, less one for each hundredth of a guess given away. Luck is the
/// percent of outcomes that would have been worse, so 50 is neither good nor bad. It also shows the
/// words that were left, and how the solver would have played.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle review adieu story pilot
  plotle review crane:bbbbb pilot:ggggg
  plotle review --image board.png
  plotle review --recorded                                            the robot's last game
  plotle review crane might light fight sight tight --answer wight    a lost game")]
pub struct Review {
    #[command(flatten)]
    source: Source,

    /// The answer of a game that was lost. The game's own is fetched for today or a date; the word
    /// TODAY is written in capitals
    #[arg(long, value_name = "WORD|today|DATE|FILE")]
    answer: Option<String>,

    /// Print one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: GameOptions,

    #[command(flatten)]
    history: HistoryOptions,
}

#[derive(Serialize)]
struct Analysis {
    /// The marks of a game that was not won may leave it open.
    answer: Option<Word>,
    skill: u8,
    luck: u8,
    guesses: Vec<Grade>,
    solver_line: Option<Vec<Row>>,
}

impl Review {
    pub fn run(mut self) -> Outcome {
        let lexicon = self.game.lexicon()?;
        let game = self.source.open(&lexicon)?;
        let given = self.answer.as_deref().map(|it| self.history.find_answer(it)).transpose()?;
        self.history.assume_date(game.day);
        let (first, answer) = (game.guesses[0].0, given.or(game.answer()));
        let lexicon = self.history.inform(options::suited_to(Some(first), lexicon), true)?;
        let mut solver = Solver::new(lexicon, Mode::hard_if(self.game.hard || game.is_hard));
        solver.fit_board(first.length(), game.max_guesses);
        let rows = rows_of(&game, answer, &solver)?;
        let guesses = (1..=rows.len()).map(|count| review::grade(&solver, &rows[..count]));
        let guesses = guesses.collect::<Result<Vec<_>, _>>()?;

        let mean = |of: fn(&Grade) -> u8| {
            let sum: f32 = guesses.iter().map(|grade| f32::from(of(grade))).sum();
            (sum / guesses.len() as f32).round() as u8
        };
        let (skill, luck) = (mean(|grade| grade.skill), mean(|grade| grade.luck));
        let left = &guesses[guesses.len() - 1].words_left;
        let answer = answer.or(left.first().copied().filter(|_| left.len() == 1));
        let solver_line = answer.map(|answer| review::own_line(&solver, answer)).transpose()?;
        let analysis = Analysis { answer, skill, luck, guesses, solver_line };
        if self.json { say_json(&analysis) } else { say(analysis.describe()) }
    }
}

fn rows_of(game: &Game, answer: Option<Word>, solver: &Solver) -> Outcome<Vec<Row>> {
    let wrong = |help: &str, text: String| Failure::wrong_call(miette!(help = help, "{text}"));
    answer.map(|answer| options::check_answer(answer, solver.lexicon())).transpose()?;
    let mut rows = Vec::new();
    for (number, &(word, marks)) in (1..).zip(&game.guesses) {
        options::check_accepted(word, solver.lexicon())?;
        if !solver.mode().allows(word, &rows) {
            let help = "check the words and their order, or leave --hard out";
            return Err(wrong(help, format!("hard mode forbids {word} in row {number}")));
        }
        rows.push(match (marks.map(|marks| Row { word, marks }), answer) {
            (Some(row), Some(answer)) if !row.fits(answer) => {
                let help = format!("with that answer it would be {}", Row::scored(word, answer));
                return Err(wrong(&help, format!("{row} does not fit the answer {answer}")));
            }
            (Some(row), _) => row,
            (None, Some(answer)) => Row::scored(word, answer),
            (None, None) => {
                let help = "give every row's marks, or the answer with --answer";
                return Err(wrong(help, format!("the marks of {word} are not known")));
            }
        });
    }
    options::check_rows(&rows, solver.lexicon()).map(|()| rows)
}

impl Analysis {
    fn describe(&self) -> String {
        let width = self.guesses[0].row.word.length().max(5);
        let mut text = format!(
            "{:width$}  {:width$}  words left  skill  luck  the solver's guess\n",
            "guess", "marks"
        );
        for grade @ Grade { row, skill, luck, .. } in &self.guesses {
            let (word, marks, left) =
                (row.word.capitals(), row.marks, thousands(grade.words_after));
            let better = better_than(grade);
            text += &format!(
                "{word:width$}  {marks:width$}  {left:>10}  {skill:>5}  {luck:>4}  {better}\n"
            );
        }
        text += &format!("\nSkill {}, luck {}.\n", self.skill, self.luck);
        for (index, grade) in self.guesses.iter().filter(|it| !it.row.is_win()).enumerate() {
            let heading =
                if index == 0 { "\nThe words that were left, likeliest first:\n" } else { "" };
            let words = narrate::some_words(&grade.words_left, WORDS_SHOWN);
            text += &format!("{heading}  after {}: {words}\n", grade.row.word.capitals());
        }
        let Some(line) = &self.solver_line else {
            return text
                + "\nTo see how the solver would have played, give the answer with --answer.";
        };
        let verdict = if is_won(line) { "won in" } else { "lost after" };
        let count = phrases::count(line.len(), "guess", "guesses");
        text += &format!("\nThe solver would have {verdict} {count}:");
        line.iter()
            .fold(text, |text, row| format!("{text}\n  {}  {}", row.word.capitals(), row.marks))
    }
}

fn better_than(grade: &Grade) -> String {
    match grade.expected_guesses - grade.best_expected_guesses {
        _ if grade.best == grade.row.word => "the same".into(),
        saved @ 0.005.. => format!("{}, which saves {saved:.2} guesses", grade.best.capitals()),
        _ => format!("{}, which is no quicker", grade.best.capitals()),
    }
}
