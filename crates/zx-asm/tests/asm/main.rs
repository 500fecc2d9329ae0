//! The assembler and the disassembler, through their public interface.

mod opcodes;
mod round_trip;
mod support;
