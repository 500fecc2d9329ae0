//! What an editor asks about a place in the text.

mod completion;
mod hover;
mod navigation;
mod rename;

pub use completion::{Completion, Signature, Topic, fallback_completions};
pub use navigation::Definition;
