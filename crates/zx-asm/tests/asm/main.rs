//! The assembler and the disassembler, through their public interface.

mod diagnostics;
mod disassembly;
mod language;
mod limits;
mod opcodes;
mod round_trip;
mod support;
mod units;
