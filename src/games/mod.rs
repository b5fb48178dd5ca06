//! Rules and solvers. Nothing here does I/O, or knows of machines.

pub mod wordle;
