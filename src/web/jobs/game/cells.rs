//! Any game whose words are spelt on cells.

use super::{Colours, Request, State};
use crate::calibration::Calibration;
use crate::engine::PlayError;
use crate::games::play::{Highlight, Move, Spelling, Verdict};
use crate::session::records::Record;
use crate::session::word_games::{Position, Recipe, Terms, WordMatch};
use crate::session::{Ending, Session};
use crate::sim::Simulator;
use crate::support::phrases;
use crate::web::Problem;
use crate::web::context::JobContext;
use crate::web::site::Site;
use crate::web::status::{GameView, Reply, Topic};

type Verdicts = Vec<Verdict<Highlight>>;

struct Cells {
    recipe: &'static Recipe,
    state: Box<dyn WordMatch>,
    colours: Colours,
    /// What the simulator did with the words that are being asked about. It tells that only once.
    sights: Verdicts,
}

pub fn begin(
    recipe: &'static Recipe,
    request: &Request,
    site: &dyn Site,
    calibration: &Calibration,
) -> Result<(Box<dyn State>, Colours), Problem> {
    let rig = site.rig();
    let usual = if rig.has_camera() { Colours::Camera } else { Colours::Tiles };
    let colours = request.colours.unwrap_or(usual);
    let is_seen = colours == Colours::Camera;
    let given = request.puzzle.as_deref().or(rig.simulator().map(|_| recipe.example));
    if !is_seen && !calibration.lists_keys() {
        return Err(PlayError::NeedsCamera.into());
    } else if !is_seen && given.is_none() {
        return Err(recipe.bad_puzzle("with no camera, the puzzle is needed".into()).into());
    }
    let puzzle = given.filter(|_| !is_seen).map(String::from);
    let state = recipe.begin(&Terms { puzzle, goal: request.goal.clone() })?;
    given.map(|puzzle| site.open_puzzle(recipe, puzzle, is_seen)).transpose()?;
    Ok((Box::new(Cells { recipe, state, colours, sights: Vec::new() }), colours))
}

impl State for Cells {
    /// What it has tapped so far rests on whether it could see.
    fn check(&self, colours: Colours) -> Result<(), Problem> {
        (colours == self.colours).then_some(()).ok_or_else(|| {
            let message = "this game can go on only as it began, with the camera or without";
            Problem::new(message, "carry on that way, or start a new one")
        })
    }

    fn play(&mut self, session: &Session<'_>, colours: Colours, context: &JobContext) -> Ending {
        let Self { recipe, state, sights, .. } = self;
        let show = |position: Position| {
            let view = GameView::of_cells(recipe.game, position);
            context.status.update(|status| status.game = Some(view));
        };
        let simulator = session.simulator();
        let mut judge = |words: &[Spelling]| ask(recipe, words, simulator, sights, context);
        show(state.position());
        let judge = (colours == Colours::Tiles).then_some(&mut judge as _);
        let ending = state.play(session, judge, &show);
        show(state.position());
        ending
    }

    fn is_unfinished(&self) -> bool {
        self.state.is_unfinished()
    }

    fn sum_up(&self, record: &Record) -> String {
        let verdict = match (record.won, record.unconfirmed) {
            (true, _) => "Won in",
            (_, true) => "Unconfirmed after",
            _ => "Lost after",
        };
        let words = phrases::count(record.words.len(), "word", "words");
        let standing = self.state.position().standing.unwrap_or_default();
        format!("{verdict} {words} and {:.1} s: {standing}.", record.seconds)
    }
}

/// What a person can say of a word. The first is the likeliest.
fn replies(recipe: &Recipe) -> Vec<(Reply, Verdict<Highlight>)> {
    let reply = |answer, label, verdict| (Reply { answer, label }, verdict);
    let mut replies = match recipe.highlights {
        Some([plain, special]) => vec![
            reply("taken", plain, Verdict::Taken(Some(false))),
            reply("special", special, Verdict::Taken(Some(true))),
        ],
        None => vec![reply("taken", "Taken", Verdict::Taken(None))],
    };
    replies.push(reply("refused", "Refused", Verdict::Refused));
    replies.push(reply("missed", "Mistyped", Verdict::Missed));
    replies
}

fn ask(
    recipe: &Recipe,
    words: &[Spelling],
    simulator: Option<&Simulator>,
    sights: &mut Verdicts,
    context: &JobContext,
) -> Result<Verdicts, PlayError> {
    let replies = replies(recipe);
    let message = match words {
        [word] => format!("What did the game do with {}?", word.label()),
        _ => "What did the game do with these words?".into(),
    };
    let help = simulator.map(|simulator| {
        sights.extend(words.iter().skip(sights.len()).map(|word| simulator.verdict_on(word)));
        let seen = words.iter().zip(&*sights).filter_map(|(word, sight)| {
            let (reply, _) = replies.iter().find(|(_, verdict)| verdict == sight)?;
            Some(format!("{} was {}", word.label(), reply.label.to_lowercase()))
        });
        format!("On the simulator, {}.", Vec::from_iter(seen).join(", "))
    });
    let parse = |line: &str| {
        if line.trim() == "quit" {
            return Ok(None);
        }
        let verdict = |said: &str| Some(replies.iter().find(|it| it.0.answer == said)?.1);
        let verdicts: Option<Verdicts> = line.split_whitespace().map(verdict).collect();
        verdicts.filter(|it| it.len() == words.len()).map(Some).ok_or_else(|| {
            let answers = Vec::from_iter(replies.iter().map(|it| it.0.answer)).join(", ");
            Problem::bare(format!("give one of {answers} for each word"))
        })
    };
    let topic = Topic::Words {
        words: words.iter().map(Move::text).collect(),
        replies: replies.iter().map(|it| it.0).collect(),
    };
    let verdicts = context.ask(topic, Problem { message, help }, parse)?;
    verdicts.inspect(|_| sights.clear()).ok_or(PlayError::Abandoned("you quit the game".into()))
}
