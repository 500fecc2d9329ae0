//! Lint, navigation and edits on the text of a Sinclair BASIC listing, as plain values.
//!
//! A [`Document`] is a listing with an `outline`: its statements, and the names, jumps and operands in them, each with its
//! place in the text. Everything else reads that. Every place is in bytes, and names its file. A project's document
//! also has its assemblies, and `names` joins its BASIC to its assembler.
//!
//! ```
//! let document = zx_ide::Document::new("10 PRINT lives", &Default::default())?;
//! assert_eq!(document.lint()[0].code, "unset");
//! # Ok::<(), zx_listing::Unreadable>(())
//! ```

mod assembler_text;
mod assist;
mod cause;
mod colours;
mod document;
pub mod flow;
mod format;
mod hazards;
mod labelling;
mod limits;
mod lint;
mod mend;
mod mending;
mod names;
pub mod outline;
mod outliner;
pub mod reference;
mod renumber;
mod targets;
mod utf16;
mod values;

pub use assist::{Completion, Definition, Signature, Topic, fallback_completions};
pub use cause::StoppedMachine;
pub use colours::Colour;
pub use document::{Document, Place};
pub use lint::{Finding, Fix};
pub use mending::{Doubt, Mending};
pub use renumber::{Renumbered, Renumbering, Scheme, renumber_stored, retarget};
pub use utf16::Utf16;
pub use zx_listing::{Edit, apply};
