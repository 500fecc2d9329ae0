//! What a program does with memory and ports, and what its file puts in memory.

mod accesses;
mod graphics;
mod parts;
mod places;
mod ports;

pub use accesses::accesses;
pub use graphics::graphics;
pub use parts::parts;
pub use places::line_at;
pub use ports::half_row;
