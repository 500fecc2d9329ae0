//! The pages: one that plays a program, and the playground. What they are made of is built from `web/` beforehand, so
//! that an install needs no wasm toolchain.

pub mod bundle;
pub mod page;
pub mod playground;
pub mod portable;
mod server;
