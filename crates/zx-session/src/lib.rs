//! From a file's bytes and a [`Config`] to a running [`Session`]: the program, the BASIC prompt and the debugger.
//!
//! It has no input or output of its own. A front end passes in the time and what the user does, and takes out events,
//! pictures and sound. Other files come through a [`Storage`].
//!
//! ```
//! use zx_session::{Config, Session};
//!
//! let mut session = Session::of_bytes("double.bas", b"10 INPUT a: PRINT 2*a".to_vec(), &Config::default())?;
//! session.run();
//! session.answer("21")?;
//! session.run();
//! assert_eq!(session.machine().screen_text()[0], "42");
//! # Ok::<(), zx_session::Error>(())
//! ```

mod action;
mod audio;
mod bindings;
mod cheats;
mod config;
mod console;
mod convert;
pub mod disassembly;
mod ending;
mod explaining;
mod fallback;
pub mod files;
pub mod flash;
mod journal;
mod keys;
mod live;
mod memory;
mod narrator;
mod observe;
mod open;
mod origin;
mod pace;
mod prompt;
mod replay;
mod restoring;
mod roms;
mod run;
mod rzx_news;
mod script;
mod session;
mod snapshot_file;
mod steering;
mod storage;
mod symbols;
mod text;
mod trial;
mod typing;
pub mod wording;

pub use anyhow::Error;

pub use action::{Action, Edit};
pub use audio::Audio;
pub use bindings::{DEBUGGER_KEYS, Host, help as key_help};
pub use cheats::Cheat;
pub use config::{Config, Memory};
pub use console::{CodeRow, CodeView, Inspection, memory_character};
pub use convert::convert;
pub use ending::Ending;
pub use explaining::explain;
pub use journal::file::{REPLAY_EXTENSION, Replay};
pub use journal::header::Thumbnail;
pub use journal::identity::fingerprint;
pub use keys::{parse_keys, parse_presses};
pub use memory::about::{Recent, recent_programs};
pub use memory::states::{StateKind, StateView, list as states_in};
pub use narrator::Narrator;
pub use observe::observe;
pub use origin::Failure;
pub use pace::Speed;
pub use roms::Roms;
pub use run::Message;
pub use session::{CheatsView, Mode, Passage, Reply, RowBreakpoint, RowProfile, Session, Settings, TapeView};
pub use steering::controls::{Binding, Control, Controls, ControlsSource};
pub use steering::joystick::Joystick;
pub use steering::layout::Layout;
pub use storage::{MemoryStorage, Storage, Written};
pub use text::{printable, wrapped};
pub use trial::computer_for;
pub use typing::keycaps::{Keycap, keycaps};
