//! `zxrun recover`.

mod command;
mod drawing;
mod side;

pub use command::run;
