//! How any game is played from the command line, and what is said of it however it ends.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use image::RgbImage;
use jiff::civil::Date;
use miette::miette;
use serde::{Serialize, Serializer};

use super::failure::{Failure, Outcome};
use super::options::{CameraOptions, Messenger, MessengerOptions};
use super::output::{note, say};
use super::rig::{self, MachineOptions};
use super::{failure, replay};
use crate::Stop;
use crate::engine::{Event, Match};
use crate::games::GameKind;
use crate::plotter::Trip;
use crate::session::camera::Connected;
use crate::session::records::{self, Records, Venue};
use crate::session::report::{self, Report};
use crate::session::{Ending, Feedback, Playable, Rig, Session, Stage, share};
use crate::vision::camera::LiveCamera;

pub const RECLAIMED: &str = "An earlier run lost sight of this game. It is now recorded.";

#[derive(Debug, Args)]
pub struct ResultOptions {
    /// Save the camera's, the simulator's or the browser's view of the game, as GIF or, with ffmpeg, as MP4
    #[arg(long, value_name = "FILE", value_parser = replay::parse_path)]
    pub record: Option<PathBuf>,

    /// Print the result as one line of JSON
    #[arg(long, conflicts_with = "dry_run")]
    json: bool,

    /// Keep this game out of the statistics and the history
    #[arg(long)]
    no_record: bool,

    #[command(flatten)]
    pub messenger: MessengerOptions,
}

impl ResultOptions {
    pub fn records(&self) -> Option<Records> {
        Records::of_user().filter(|_| !self.no_record)
    }

    /// It films, if there is to be a replay.
    pub fn open_camera(&self, camera: Connected, stop: &Stop) -> Outcome<LiveCamera> {
        let mut camera = CameraOptions::wait_for(camera, stop)?;
        if self.record.is_some() {
            camera.start_filming();
        }
        Ok(camera)
    }
}

/// How a game ended. `T` has its own fields of JSON.
#[derive(Default, Serialize)]
pub struct Summary<T> {
    pub won: bool,
    pub played: bool,
    pub unconfirmed: bool,
    #[serde(flatten)]
    pub details: T,
    /// The machine's, and so 0 if a person tapped.
    pub seconds: f64,
    /// The fault that cut the game short.
    #[serde(rename = "error", skip_serializing_if = "Option::is_none", serialize_with = "message")]
    pub failure: Option<Failure>,
    #[serde(skip)]
    pub trip: Option<Trip>,
    /// The result in words, if the game came to one.
    #[serde(skip)]
    pub text: Option<String>,
    /// There is none until it has begun, nor if no robot played.
    #[serde(skip)]
    pub venue: Option<Venue>,
    /// The share text, if the robot finished the game.
    #[serde(skip)]
    pub share: Option<String>,
    /// What the screen showed at the end, if that is to be mailed.
    #[serde(skip)]
    pub frame: Option<RgbImage>,
    /// Whether the exit status is 0, unless there is a failure.
    #[serde(skip)]
    pub is_success: bool,
}

fn message<S: Serializer>(failure: &Option<Failure>, to: S) -> Result<S::Ok, S::Error> {
    failure.as_ref().and_then(Failure::message).serialize(to)
}

impl<T> Summary<T> {
    pub fn to_report(&self, game: GameKind, venue: Option<Venue>) -> Report
    where
        T: Serialize,
    {
        let report = Report {
            game: game.name.into(),
            heading: self.heading(game),
            text: self.text.clone(),
            trouble: self.failure.as_ref().and_then(Failure::explanation),
            frame: report::jpeg(self.frame.as_ref()),
            ..Report::default()
        };
        report.with_json(self, venue)
    }

    /// One line, for a caption or a subject.
    fn heading(&self, game: GameKind) -> String {
        let first = self.share.as_ref().and_then(|share| share.lines().next());
        first.map_or_else(|| report::unfinished(game, self.played), String::from)
    }

    /// An earlier failure comes first.
    pub fn note_outcome(&mut self, outcome: Outcome) {
        self.failure = self.failure.take().or(outcome.err());
    }
}

/// One call of a `play` command.
pub struct Run<'a> {
    pub game: GameKind,
    pub messenger: &'a Messenger,
    pub options: &'a ResultOptions,
    pub machine: &'a MachineOptions,
    /// The day of the puzzle, if that is not today.
    pub day: Option<Date>,
    pub stop: &'a Stop,
}

impl Run<'_> {
    /// `narrate` shows what is particular to the game.
    pub fn play<G: Playable, T: Default>(
        &self,
        stage: Stage<'_>,
        game: &mut Match<G>,
        feedback: Feedback<'_, G>,
        narrate: impl Fn(&Event<'_, G>),
    ) -> Outcome<Summary<T>> {
        let has_pictures = match stage {
            Stage::Machine(rig, _) => rig.has_camera(),
            _ => matches!(feedback, Feedback::Pictures),
        };
        if self.options.record.is_some() && !has_pictures {
            let help = "add --sim, --camera or --browser";
            return Err(Failure::wrong_call(miette!(help = help, "there is no picture to record")));
        }
        let (operator, records) = (self.machine.operator(self.stop), self.options.records());
        let session = Session {
            stage,
            operator: &operator,
            records: records.as_ref(),
            day: self.day,
            admit: None,
        };
        let Ending { outcome, record, was_played, trip, reclaimed, unsaved } =
            session.play(game, feedback, &mut |event| {
                if let Event::Impossible(fault) = event {
                    failure::show(fault);
                }
                event.remark().inspect(|remark| note!("{remark}"));
                narrate(&event);
            });
        reclaimed.inspect(|_| note!("{RECLAIMED}"));
        unsaved.inspect(|error| tracing::warn!("the game is not recorded: {error}"));
        let mut summary = Summary {
            won: record.won,
            played: was_played,
            unconfirmed: record.unconfirmed,
            seconds: record.seconds,
            failure: outcome.err().map(Failure::from),
            is_success: record.won,
            venue: session.venue(),
            share: (was_played && game.is_over).then(|| share::text(&record, self.day)),
            trip,
            ..Summary::default()
        };
        if self.messenger.mails() {
            summary.frame = stage.last_frame();
        }
        match stage {
            Stage::Machine(Rig::Simulator(simulator), _) => {
                self.save_replay(&mut summary, || simulator.film())
            }
            Stage::Machine(Rig::Plotter { camera: Some(camera), .. }, _) => {
                self.save_replay(&mut summary, || camera.film())
            }
            Stage::Machine(Rig::DryRun { .. }, _) if summary.failure.is_none() => {
                rig::note_expected_duration(summary.seconds)
            }
            _ => {}
        }
        Ok(summary)
    }

    /// A game that failed is the one most worth seeing again.
    pub fn save_replay<T, F>(&self, summary: &mut Summary<T>, film: impl FnOnce() -> F)
    where
        F: Iterator<Item = (Duration, RgbImage)>,
    {
        let is_interrupted = summary.failure.as_ref().is_some_and(Failure::is_interruption);
        if let Some(path) =
            self.options.record.as_deref().filter(|_| summary.played && !is_interrupted)
        {
            let day = self.day.unwrap_or_else(records::today);
            let caption = format!("{}   {day}", summary.heading(self.game));
            summary.note_outcome(replay::save(path, &caption, film()));
        }
    }

    /// Such as "12.3 s of simulated time".
    pub fn time(&self, seconds: f64) -> String {
        format!("{seconds:.1} s{}", if self.machine.sim { " of simulated time" } else { "" })
    }

    /// Says how a game went, or why it never began.
    pub fn report<T: Serialize + Default>(
        &self,
        game: Outcome<Summary<T>>,
        is_dry: bool,
    ) -> Outcome {
        let has_result = game.as_ref().err().is_none_or(Failure::has_result);
        let mut summary =
            game.unwrap_or_else(|it| Summary { failure: Some(it), ..Summary::default() });
        let caveat = if is_dry {
            "Nothing moved. If every tap registered, the result would be:\n"
        } else {
            ""
        };
        let meant = if self.machine.sim { Venue::Simulator } else { Venue::Plotter };
        let venue = summary.venue.or((!is_dry && !summary.played).then_some(meant));
        summary.text = summary.text.map(|text| format!("{caveat}{text}"));
        let report = summary.to_report(self.game, venue);
        let reported = match &report.text {
            _ if self.options.json && has_result => say(&report.json),
            // Standard output holds the commands alone.
            Some(text) if self.machine.dry_run => {
                note!("\n{text}");
                Ok(())
            }
            Some(text) => say(format!("\n{text}")),
            None => Ok(()),
        };
        let sent = [self.messenger.post(&report), self.messenger.mail(&[report])];
        failure::first_of([summary.failure.map_or(Ok(()), Err)].into_iter().chain(sent))?;
        reported?;
        if summary.is_success { Ok(()) } else { Err(Failure::silent(1)) }
    }
}
