//! Arrays, to and from the cells of a spreadsheet.

mod array;
mod cell_text;
mod export;
mod import;
mod number;
mod table;

pub use array::{Array, Cell};
pub use cell_text::needs_guard;
pub use export::to_csv;
pub use import::{Imported, Wanted, import};
