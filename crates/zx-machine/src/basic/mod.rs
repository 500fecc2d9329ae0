//! Native BASIC: firmware in Rust, whose state lives in the board's memory.
//!
//! [`state::Basic`] is all that it keeps outside memory, and [`interpreter::Interpreter`] runs it. The interpreter
//! lends that state to *parts*, which are short-lived views that borrow only what they need.

pub mod access;
pub mod boot;
pub mod cartridge;
pub mod code;
pub mod compiler;
pub mod control;
pub mod cost;
pub mod devices;
pub mod driver;
pub mod execute;
pub mod flow;
pub mod handover;
pub mod index;
pub mod interpreter;
pub mod machine_code;
pub mod meter;
pub mod own_picture;
pub mod play;
pub mod processor;
pub mod program;
pub mod prompt;
pub mod rejoin;
pub mod resuming;
pub mod rom_use;
pub mod saved_state;
pub mod services;
pub mod spectrum;
pub mod spool;
pub mod stand_in;
pub mod state;
pub mod tape;
pub mod variables;
pub mod workspace;
pub mod zx81;
