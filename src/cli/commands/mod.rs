//! One file a command: parse, call, print.

mod bee;
mod bench;
mod calibrate;
mod cameras;
mod completions;
mod daily;
mod doctor;
mod example;
mod exhibit;
mod letterboxed;
mod manual;
mod models;
mod motors;
mod optimize;
mod pen;
mod play;
mod ports;
mod read;
mod review;
mod serve;
mod setup;
mod stats;
mod strands;
mod suggest;
mod teach;
mod type_word;
mod verify;

use clap::Subcommand;

use super::failure::Outcome;
use crate::Stop;

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum Command {
    Play(play::Play),
    Type(type_word::Type),
    Setup(setup::Setup),
    Calibrate(calibrate::Calibrate),
    Doctor(doctor::Doctor),
    Serve(serve::Serve),
    Exhibit(exhibit::Show),
    Suggest(suggest::Suggest),
    Review(review::Review),
    #[command(subcommand)]
    Strands(strands::Strands),
    #[command(subcommand, alias = "letter-boxed")]
    Letterboxed(letterboxed::Letterboxed),
    #[command(subcommand)]
    Bee(bee::Bee),
    Daily(daily::Daily),
    Teach(teach::Teach),
    Stats(stats::Stats),
    Read(read::Read),
    Bench(bench::Bench),
    Optimize(optimize::Optimize),
    Verify(verify::Verify),
    Ports(ports::Ports),
    Cameras(cameras::Cameras),
    Models(models::Models),
    Pen(pen::SetPen),
    Motors(motors::Motors),
    Example(example::Example),
    Completions(completions::Completions),
    Manual(manual::Manual),
}

impl Command {
    pub fn may_drive_a_machine(&self) -> bool {
        matches!(self, Self::Doctor(doctor) if doctor.may_drive_a_machine())
            || matches!(
                self,
                Self::Play(_)
                    | Self::Daily(_)
                    | Self::Teach(_)
                    | Self::Setup(_)
                    | Self::Strands(strands::Strands::Play(_))
                    | Self::Letterboxed(letterboxed::Letterboxed::Play(_))
                    | Self::Bee(bee::Bee::Play(_))
                    | Self::Serve(_)
                    | Self::Exhibit(_)
                    | Self::Type(_)
                    | Self::Calibrate(_)
                    | Self::Pen(_)
                    | Self::Motors(_)
            )
    }

    /// Whether it is over so soon that listening for signals would take a good part of its time.
    pub fn is_instant(&self) -> bool {
        matches!(self, Self::Letterboxed(letterboxed::Letterboxed::Solve(_)))
    }

    pub fn run(self, stop: &Stop) -> Outcome {
        match self {
            Self::Play(command) => command.run(stop),
            Self::Type(command) => command.run(stop),
            Self::Setup(command) => command.run(stop),
            Self::Calibrate(command) => command.run(stop),
            Self::Doctor(command) => command.run(stop),
            Self::Serve(command) => command.run(stop),
            Self::Exhibit(command) => command.run(stop),
            Self::Suggest(command) => command.run(stop),
            Self::Strands(command) => command.run(stop),
            Self::Letterboxed(command) => command.run(stop),
            Self::Bee(command) => command.run(stop),
            Self::Daily(command) => command.run(stop),
            Self::Teach(command) => command.run(stop),
            Self::Review(command) => command.run(),
            Self::Stats(command) => command.run(),
            Self::Optimize(command) => command.run(stop),
            Self::Verify(command) => command.run(),
            Self::Read(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Ports(command) => command.run(),
            Self::Cameras(command) => command.run(),
            Self::Models(command) => command.run(),
            Self::Pen(command) => command.run(stop),
            Self::Motors(command) => command.run(stop),
            Self::Example(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Manual(command) => command.run(),
        }
    }
}
