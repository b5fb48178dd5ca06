//! The outside world: published puzzles, the language model, mail, webhooks, and the Bee's site.

pub mod bee_site;
pub mod mail;
#[cfg(feature = "model")]
pub mod model;
pub mod nyt;
pub mod webhook;
