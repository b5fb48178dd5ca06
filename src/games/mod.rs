//! Each game's rules, solver, screen and policy of play. Nothing here does I/O, or knows of machines.

pub(crate) mod bee;
pub(crate) mod board;
pub(crate) mod entry;
mod kind;
pub(crate) mod letterboxed;
pub(crate) mod play;
pub(crate) mod sight;
#[cfg(test)]
mod sight_tests;
pub(crate) mod strands;
pub mod wordle;

pub(crate) use kind::{GameKind, Turnover};

pub(crate) const ALL: [GameKind; 4] = [wordle::KIND, letterboxed::KIND, bee::KIND, strands::KIND];
