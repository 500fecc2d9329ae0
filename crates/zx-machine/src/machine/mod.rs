//! The machine as a host sees it: a board, and the firmware that runs on it.

mod editing;
mod evaluate;
mod firmware;
mod input;
mod inspect;
mod lockstep;
mod needs;
mod output;
mod playback;
mod program;
mod saved_state;
mod tape;
mod whole;

pub use editing::Answer;
pub use output::Sounds;
pub use saved_state::MachineState;
pub use whole::Machine;
