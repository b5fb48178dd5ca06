//! Stands in for the owner, who is not there.

use std::cell::{Cell, RefCell};

use image::RgbImage;

use crate::Stop;
use crate::engine::PlayError;
use crate::session::{Operator, Parking};

pub struct Attendant<'a> {
    owner: &'a dyn Operator,
    has_seen_to_parking: Cell<bool>,
    /// Why the board that has just been read is not to be played.
    objection: RefCell<Option<PlayError>>,
}

impl<'a> Attendant<'a> {
    pub fn new(owner: &'a dyn Operator) -> Self {
        Self { owner, has_seen_to_parking: Cell::new(false), objection: RefCell::new(None) }
    }

    /// An objection ends the game before its next word.
    pub fn object(&self, objection: Option<PlayError>) {
        self.objection.replace(objection);
    }
}

impl Operator for Attendant<'_> {
    fn stop(&self) -> &Stop {
        self.owner.stop()
    }

    fn tell(&self, sentence: &str) {
        self.owner.tell(sentence);
    }

    /// The owner's word is for the first start alone. After that, only a run that ends at home
    /// lets another begin there.
    fn parking(&self) -> Parking {
        match self.has_seen_to_parking.replace(true) {
            false => self.owner.parking(),
            true => Parking::Remembered,
        }
    }

    fn confirm_parked(&self, model: &str) -> Result<bool, PlayError> {
        let answer = self.owner.confirm_parked(model);
        self.has_seen_to_parking.set(matches!(answer, Ok(true)));
        answer
    }

    fn help(&self, _: &PlayError, _: Option<&RgbImage>) -> bool {
        false
    }

    fn wait_out_pause(&self) -> Result<bool, PlayError> {
        self.objection.take().map_or(Ok(false), Err)
    }
}
