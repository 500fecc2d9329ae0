//! What a person's keys mean: to the prompt, to INPUT, and to a running program.

mod answer;
pub mod command;
pub mod keycaps;
pub mod repeat;
pub mod router;
pub mod typist;
