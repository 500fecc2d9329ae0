//! What a click can land on.

use zx_machine::Key;
use zx_session::Action;

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// Does what a key of the PC's would.
    Action(Action),
    Key(Key),
    /// A legend beside such a key: its shift, and whether it is in extended mode.
    Legend(Key, Option<Key>, bool),
    /// The menu's item at this place in its list.
    Item(usize),
    MenuBack,
    TapeMenu,
    Command(String),
    /// This area only covers the targets behind it.
    Nothing,
}
