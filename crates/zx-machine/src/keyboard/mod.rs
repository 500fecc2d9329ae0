//! A host's keys, what the machines make of them, and when they count as down.

pub mod cursor;
pub mod key;
pub mod legends;
pub mod live;
pub mod presses;
pub mod scan;
pub mod script;
pub mod source;

pub use key::Key;
pub use legends::KeyMode;
pub use source::KeyReads;
