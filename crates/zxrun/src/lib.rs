//! Runs ZX81, ZX Spectrum and TS2068 programs with no ROM.
//!
//! [`open`] gives a [`Session`] for a listing, a tape or a snapshot.
//!
//! ```no_run
//! let mut session = zxrun::open("double.bas", &zxrun::Config::default())?;
//! session.run();
//! session.answer("21")?;
//! session.run();
//! println!("{}, and a is {}", session.machine().screen_text()[0], session.evaluate("a")?);
//! # Ok::<(), zxrun::Error>(())
//! ```

mod built_in;
mod captures;
mod carried;
mod command;
mod console;
mod dap;
mod disk;
mod framing;
mod frontends;
mod gallery;
mod html;
mod interrupt;
mod lsp;
mod memory;
mod needs;
mod opening;
mod options;
mod output;
mod play;
mod player;
mod project_folder;
mod roms;
#[cfg(feature = "sound")]
mod speaker;
mod status;
mod tools;
mod verify;
mod watch;
mod web;

#[doc(hidden)]
pub use command::run_command_line;
pub use opening::open;
pub use zx_machine::{Key, Machine, Report, Rom, Stop};
pub use zx_model::Family;
pub use zx_session::{Config, Ending, Error, Roms, Session};
