//! Wordle, whose words are rows that take colours.

use std::collections::BTreeMap;

use super::{Colours, Request, State};
use crate::calibration::Calibration;
use crate::engine::{Event, Match, Observer, PlayError, Verdicts};
use crate::games::wordle::{Mode, Row, Solver, WordlePolicy};
use crate::player::Report;
use crate::session::records::Record;
use crate::session::{self, Ending, Feedback, Session};
use crate::sim::Simulator;
use crate::support::phrases;
use crate::vision::readers::wordle::can_read;
use crate::web::Problem;
use crate::web::context::JobContext;
use crate::web::runner::JobRunner;
use crate::web::status::{GameView, RowsView, Topic};
use crate::words::{Lexicon, Word};

struct Rows {
    state: Match<WordlePolicy>,
    /// It is given as play begins.
    warning: Option<String>,
}

pub fn begin(
    request: &Request,
    runner: &JobRunner,
    calibration: &Calibration,
) -> Result<(Box<dyn State>, Colours), Problem> {
    let mut lexicon = Lexicon::clone(&runner.vocabulary.today());
    let warning = session::fit_to_keyboard(&mut lexicon, &calibration.screen)?;
    if let Some(opener) = request.opener.filter(|&word| !lexicon.accepts(word)) {
        return Err(Problem::new(
            format!("the game does not accept {opener}"),
            "check the opener's spelling",
        ));
    }
    let can_see = runner.site.rig().has_camera() && can_read(&lexicon);
    let colours = request.colours.unwrap_or(if can_see { Colours::Camera } else { Colours::Tiles });
    let solver = Solver::new(lexicon, Mode::hard_if(request.hard));
    let solver = request.opener.into_iter().fold(solver, Solver::with_opener);
    let rows = Rows { state: Match::new(WordlePolicy::new(solver)), warning };
    rows.check(colours)?;
    runner.site.open_game(&rows.state.game.solver, request.answer)?;
    Ok((Box::new(rows), colours))
}

impl State for Rows {
    fn check(&self, colours: Colours) -> Result<(), Problem> {
        match colours == Colours::Camera && !can_read(self.state.game.solver.lexicon()) {
            true => Err(PlayError::Unreadable.into()),
            false => Ok(()),
        }
    }

    fn play(&mut self, session: &Session<'_>, colours: Colours, context: &JobContext) -> Ending {
        self.warning.take().inspect(|warning| context.status.remark(format!("Note: {warning}.")));
        if !self.state.has_played {
            context.status.update(|status| status.game = Some(GameView::of_rows()));
            show(context, |view| view.show_rows(&[], &self.state.game.solver));
        }
        let simulator = session.simulator();
        let mut tiles = Tiles { context, simulator, given: BTreeMap::new() };
        let feedback = match colours {
            Colours::Camera => Feedback::Pictures,
            Colours::Tiles => Feedback::Told(&mut tiles),
        };
        session.play(&mut self.state, feedback, &mut |event| show_event(&event, context))
    }

    fn is_unfinished(&self) -> bool {
        self.state.has_played && !self.state.is_over
    }

    fn sum_up(&self, record: &Record) -> String {
        let verdict = if record.won { "Won in" } else { "Lost after" };
        let guesses = phrases::count(record.guesses.len(), "guess", "guesses");
        format!("{verdict} {guesses} and {:.1} s.", record.seconds)
    }
}

fn show_event(event: &Event<'_, WordlePolicy>, context: &JobContext) {
    match event {
        Event::Surveyed(game) | Event::Learnt(game) => {
            show(context, |view| view.show_rows(&game.rows, &game.solver))
        }
        Event::Chose(WordlePolicy { rows, advice: Some(advice), .. }, _) => {
            show(context, |view| view.show_choice(rows.len() + 1, advice))
        }
        Event::Impossible(contradiction) => {
            context.status.remark(format!("The colours cannot be right: {contradiction}."))
        }
        _ => event.remark().into_iter().for_each(|remark| context.status.remark(remark)),
    }
}

fn show(context: &JobContext, change: impl FnOnce(&mut RowsView)) {
    context.status.update(|status| {
        status.game.as_mut().and_then(GameView::rows).map(change);
    });
}

/// The user, who taps the page's tiles to match the tablet's.
struct Tiles<'a> {
    context: &'a JobContext,
    simulator: Option<&'a Simulator>,
    /// By its number, each row as it was last given. One that is undone starts from that.
    given: BTreeMap<usize, Row>,
}

impl Observer<WordlePolicy> for Tiles<'_> {
    fn observe(
        &mut self,
        game: &WordlePolicy,
        unread: &[Word],
    ) -> Result<Verdicts<WordlePolicy>, PlayError> {
        let (WordlePolicy { rows: known, solver, .. }, guess) = (game, unread[0]);
        // An undo has no event of its own.
        show(self.context, |game| {
            game.show_rows(known, solver);
            game.typing = Some(guess);
        });
        self.given.extend((1..).zip(known.iter().copied()));
        let mut help = "Tap each tile until it matches the tablet.".to_owned();
        if let Some(simulator) = &self.simulator {
            help = format!("{help}\n{}", simulator.describe_row(known.len()));
        }
        let text = Problem::new(format!("Which colours did {} get?", guess.capitals()), &help);
        // After a refusal the question stays open, so that the tiles that were tapped are not lost.
        let parse = |line: &str| {
            let report = Report::parse(line, known, guess).map_err(Problem::bare)?;
            match report {
                Some(Report::Scored(row)) if row.is_win() => check_win(known, row.word)?,
                Some(Report::Scored(row)) => solver.check(&[&known[..], &[row]].concat())?,
                _ => {}
            }
            Ok(report)
        };
        let row = known.len() + 1;
        let marks = self.given.get(&row).filter(|it| it.word == guess).map(|it| it.marks);
        let topic =
            Topic::Colours { word: guess, row, marks, is_last: row == solver.max_guesses() };
        let report = self.context.ask(topic, text, parse)?;
        Ok(vec![report.ok_or_else(|| PlayError::Abandoned("you quit the game".into()))?.into()])
    }
}

/// The answer need be on no list, but it must give the colours above it.
fn check_win(known: &[Row], answer: Word) -> Result<(), Problem> {
    let Some((number, row)) = (1..).zip(known).find(|(_, row)| !row.fits(answer)) else {
        return Ok(());
    };
    let (word, marks) = (row.word.masked(), Row::scored(row.word, answer).marks);
    Err(Problem::new(
        format!("if {} had won, row {number} would be {word}:{marks}", answer.capitals()),
        &format!("check the colours against the screen, or undo back to row {number}"),
    ))
}
