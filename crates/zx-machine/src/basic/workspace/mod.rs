//! The edit line, the workspace and the calculator stack.

pub mod edit_line;
pub mod room;
pub mod stack;
pub mod strings;
