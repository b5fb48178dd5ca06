//! Rules and solvers. Nothing here does I/O, or knows of machines.

pub(crate) mod bee;
pub(crate) mod letterboxed;
pub(crate) mod panel;
pub(crate) mod strands;
pub mod wordle;
