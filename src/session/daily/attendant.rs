//! Stands in for the owner, who is not there.

use std::cell::Cell;

use image::RgbImage;

use crate::Stop;
use crate::engine::PlayError;
use crate::session::{Operator, Parking};

pub struct Attendant<'a> {
    owner: &'a dyn Operator,
    has_seen_to_parking: Cell<bool>,
}

impl<'a> Attendant<'a> {
    pub fn new(owner: &'a dyn Operator) -> Self {
        Self { owner, has_seen_to_parking: Cell::new(false) }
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
        if self.has_seen_to_parking.get() {
            return Parking::Remembered;
        }
        let parking = self.owner.parking();
        self.has_seen_to_parking.set(parking != Parking::Ask);
        parking
    }

    fn confirm_parked(&self, model: &str) -> Result<bool, PlayError> {
        self.owner
            .confirm_parked(model)
            .inspect(|&is_parked| self.has_seen_to_parking.set(is_parked))
    }

    fn help(&self, _: &PlayError, _: Option<&RgbImage>) -> bool {
        false
    }
}
