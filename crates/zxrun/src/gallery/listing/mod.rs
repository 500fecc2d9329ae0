//! A program's lines as LIST shows them, with the colour and the link of each stretch.

mod codes;
mod line;
mod marks;

pub use codes::{Attributes, UDGS};
pub use line::{Line, Look, Shape, Stretch, lines};
pub use marks::Link;
