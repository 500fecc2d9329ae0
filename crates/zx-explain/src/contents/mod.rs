//! What a program holds and handles.

mod data;
mod inputs;
mod keys;
mod tables;
mod variables;

pub use data::data;
pub use inputs::inputs;
pub use keys::{key_tests, keys};
pub use tables::{row_width, tables};
pub use variables::{functions, variables};
