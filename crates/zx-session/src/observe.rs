//! An unseen run of a program, for what it shows of the program's bytes.

use zx_project::Observation;

use crate::config::Config;
use crate::files::Chosen;
use crate::open::Ready;
use crate::trial;

/// It is run on the computer that it would be played on. A tape that has no program shows nothing.
pub fn observe(chosen: &Chosen, config: &Config, is_cancelled: &dyn Fn() -> bool) -> Observation {
    let config = Config { allows_stand_in_bytes: true, ..config.clone() };
    let Ok(Ready { mut machine, start, .. }) = trial::ready(Some(chosen), &config, is_cancelled) else {
        return Observation::none(chosen.family);
    };
    machine.script(&[]);
    start.apply(&mut machine);
    Observation::of(machine, is_cancelled)
}
