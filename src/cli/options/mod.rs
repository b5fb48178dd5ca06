//! Options that several commands share.

mod camera;
mod delivery;
mod game;
mod history;
mod listen;
mod mail;
mod messenger;
pub mod paths;
mod solver;
mod vocabulary;

pub use camera::{CameraOptions, NO_CAMERA};
pub use delivery::{Delivery, DeliveryOptions};
pub use game::{GameOptions, ListOptions, check_accepted, check_answer, check_rows, suited_to};
pub use history::{HistoryOptions, parse_day, records};
pub use listen::{ListenOptions, parse_address};
pub use messenger::{Messenger, MessengerOptions};
pub use solver::SolverOptions;
pub use vocabulary::VocabularyOptions;
