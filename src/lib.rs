//! plotle makes a pen plotter play Wordle on a tablet.
//!
//! A [`Solver`](games::wordle::Solver) chooses a word, a [`Calibration`](calibration::Calibration)
//! says where its keys lie, a [`Plan`](motion::Plan) says how to tap them, and a
//! [`Plotter`](plotter::Plotter) does it. A [`Game`](player::Game) joins them, and [`sim`] stands
//! in for the hardware. The `examples` folder shows each at work.

#[cfg(feature = "browser")]
mod browser;
pub mod calibration;
#[doc(hidden)]
pub mod cli;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod dev;
mod engine;
mod exhibit;
pub mod games;
pub mod geometry;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod lab;
mod link;
pub mod motion;
pub mod player;
pub mod plotter;
mod screen;
mod services;
mod session;
pub mod sim;
mod support;
pub mod vision;
mod web;
pub mod words;

#[cfg(feature = "browser")]
#[doc(hidden)]
pub use browser::chromium;
pub use support::stop::{Stop, StopReason};
