//! What the Spectrum and the TS2068 do and the ZX81 does not.

pub mod arcs;
pub mod colour;
pub mod graphics;
pub mod line;
pub mod list;
pub mod print;
mod runs;
pub mod screen;
pub mod serial;
pub mod streams;

#[cfg(test)]
mod tests;
