//! A system whose gamepads zxrun cannot read.

use super::event::{PadEvent, PadId};

pub struct Devices;

impl Devices {
    pub fn watch() -> Devices {
        Devices
    }

    pub fn events(&mut self) -> Vec<(PadId, PadEvent)> {
        Vec::new()
    }
}
