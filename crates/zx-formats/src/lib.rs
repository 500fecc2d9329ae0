//! A whole [`Program`], and every kind of file that holds one: listings, tapes, recordings, snapshots and cartridges.
//!
//! [`identify`] tells a file's [`Format`], [`read`] turns the file into a program, and [`write`] turns a program into a
//! file and names whatever that file cannot hold. A damaged tape is still read: what is wrong with it is in
//! [`Program::problems`].

mod archive;
mod basic;
mod block;
mod flaw;
mod format;
mod identify;
pub mod image;
mod limits;
pub mod names;
mod part;
mod placed;
mod problem;
mod program;
mod read;
mod snapshot;
mod tape;
mod track;
mod write;

pub use archive::{Member, unzip, zip};
pub use basic::Basic;
pub use block::{Block, DATA_FLAG, HEADER_SIZE, Header, Kind, UNUSED_PARAMETER, framed, padded, parity};
pub use flaw::{Flaw, Moment, Provenance};
pub use format::Format;
pub use identify::{identify, is_recording, max_size};
pub use limits::{MAX_SIZE, SIGNATURE_SIZE};
pub use part::{Content, Part, SCREEN_ADDRESS, SCREEN_SIZE};
pub use placed::{Placed, Role};
pub use problem::Problem;
pub use program::Program;
pub use read::{Cassette, read, read_as};
pub use tape::cue::{Cue, CueSheet, Encoding, Timing};
pub use write::{Output, write};
