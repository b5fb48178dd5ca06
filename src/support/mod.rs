//! Plumbing that knows nothing of games or machines.

pub mod canvas;
pub mod files;
pub mod html;
pub mod in_base64;
pub mod net;
pub mod phrases;
pub mod private;
pub mod stop;
