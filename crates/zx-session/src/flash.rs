//! The timing of FLASH, which swaps ink and paper every 16 television frames.

use zx_media::Picture;
use zx_model::Spec;

/// How long each phase lasts, in T-states.
pub fn phase_length(spec: &Spec) -> u64 {
    16 * spec.frame()
}

/// How a picture looks once it has been flashing for this many T-states.
pub fn after(picture: Picture, spec: &Spec, t_states: u64) -> Picture {
    if t_states / phase_length(spec) % 2 == 1 { picture.flashed() } else { picture }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use crate::{Config, Session};

    #[test]
    fn a_stopped_program_flashes_at_its_computers_frame_rate() {
        for (machine, swap) in [("spectrum", 319), ("ts2068", 266)] {
            let config = Config { machine: Some(machine.parse().unwrap()), ..Config::default() };
            let mut session = Session::of_bytes("a.bas", b"10 PRINT FLASH 1;\"a\"".to_vec(), &config).unwrap();
            session.run();
            let at = |milliseconds| session.picture(Duration::from_millis(milliseconds));
            assert!(at(swap - 2) == at(0) && at(swap + 2) != at(0) && at(2 * swap + 4) == at(0), "{machine}");
        }
    }
}
