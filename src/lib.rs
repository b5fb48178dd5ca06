//! plotle makes a pen plotter play Wordle on a tablet.

mod files;
pub mod games;
pub mod geometry;
#[cfg(test)]
mod testing;
pub mod words;
