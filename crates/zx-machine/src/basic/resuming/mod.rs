//! Snapshots that cross between a ROM and none.
//!
//! The ROM's routines have no half-way states here, so a snapshot that was taken in one is *taken up*:
//!
//! 1. The machine stack is read as a *stack trace* of places in the ROM. Every ROM's places are named by the addresses of the
//!    48K Spectrum's, from which the others descend or which descends from them.
//! 2. A routine that is changing something, such as a move of memory, a character or a line, is finished from its
//!    registers and returns to its caller. That is repeated for as long as the caller is such a routine.
//! 3. What is left is a statement whose last effect is whole. BASIC goes on from the next, and works out again any
//!    operands that the ROM had begun, with SEED turned back for each RND in them.
//!
//! A state that no rule knows is declined, and the run needs a ROM.
//!
//! The other way, a machine with no ROM is *placed*: its processor and stack are made what the ROM's would be.

mod addresses;
mod assignment;
mod commands;
mod drawing;
mod effects;
mod figures;
mod frames;
mod input;
mod interrupts;
mod items;
pub mod lettering;
mod listing;
mod main_loop;
mod moves;
mod numbers;
mod output;
mod output_zx81;
pub mod place;
mod playback;
mod position;
mod resume;
mod scanner;
mod scrolling;
mod stack_trace;
mod statement;
mod stub;
pub mod unwind;
mod usr;
