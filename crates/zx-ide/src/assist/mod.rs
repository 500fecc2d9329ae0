//! What an editor asks about a place in the text.

mod code;
mod completion;
mod directives;
mod hover;
mod navigation;
mod rename;
mod rename_shared;

pub use completion::{Completion, Signature, Topic, fallback_completions};
pub use navigation::Definition;
