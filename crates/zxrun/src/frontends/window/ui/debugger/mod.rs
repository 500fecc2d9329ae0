//! The debugger's panes beside the picture: the `listing` with its buttons, and the `state` under the picture.

mod listing;
mod panel;
mod state;
mod text;

pub use listing::WIDTH;
pub use panel::DebuggerPanel;
pub use state::HEIGHT as STATE_HEIGHT;
