//! What the user is told while an RZX recording plays.

use zx_machine::Machine;

use crate::ending::RECORDING_ENDED;

/// How a recording stood before a tick.
pub struct RzxNews {
    was_exact: bool,
}

impl RzxNews {
    pub fn before_tick(machine: &Machine) -> Option<RzxNews> {
        machine.is_playing_recording().then(|| RzxNews { was_exact: machine.first_stand_in().is_none() })
    }

    /// A machine that has stopped says why by itself.
    pub fn after_tick(self, machine: &Machine) -> Option<String> {
        if !machine.is_playing_recording() && !machine.is_idle() {
            return Some(format!("{RECORDING_ENDED}, and the game is yours"));
        }
        let address = machine.first_stand_in().filter(|_| self.was_exact && machine.need().is_none())?.address;
        Some(format!("with no ROM this may not be exact: the recording reads the ROM at ${address:04X} ({address})"))
    }
}
