//! Pages that a phone or a tablet opens from a link, and the serving that the console shares.
//!
//! A link is a [`Server`] whose routes stand [`behind_secret`].

mod error;
pub mod headers;
pub mod pages;
pub mod phone;
mod secret;
mod server;
mod tablet;

pub use error::LinkError;
pub use secret::{Token, behind_secret};
pub use server::{Listener, Server, reachable};
pub use tablet::TabletLink;
