//! How to open a file, and how to run it.

use std::path::PathBuf;
use std::str::FromStr;

use zx_listing::Dialect;
use zx_machine::Key;
use zx_model::Model;

use crate::pace::Speed;

/// The default is a scripted run, on the machine that the file seems meant for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Config {
    /// The computer.
    pub machine: Option<MachineName>,
    /// The conventions that a listing follows.
    pub dialect: Option<Dialect>,
    /// Which of a file's programs, by name or number.
    pub program: Option<String>,
    /// Starts with GO TO this line, which keeps saved variables.
    pub start: Option<u16>,
    /// SEED at the first step, and what RANDOMIZE uses in place of the clock.
    pub seed: Option<u16>,
    /// A character set's name, for messages, and its bytes.
    pub font: Option<(String, Vec<u8>)>,
    /// In kilobytes.
    pub ram: Option<u8>,
    /// An early Spectrum.
    pub issue_2: bool,
    /// Where SAVE writes, and LOAD looks once the tape has run out.
    pub save_folder: PathBuf,
    /// Keeps the history that the debugger needs to go backwards. A live session always does.
    pub keeps_history: bool,

    /// A person is at the keys, and the machine keeps pace with the front end's clock.
    pub is_live: bool,
    /// For a live session. It overrides a listing's `#speed` line.
    pub speed: Option<Speed>,
    /// A live session starts with the sound off.
    pub is_muted: bool,
    /// A random number, which in a live session stands in for the time since power-on.
    pub entropy: u32,

    /// A script's keys, sent as the program looks for them.
    pub keys: Vec<Key>,
    /// They work the joystick too.
    pub joystick: bool,
    /// A script's answers to INPUT, with a listing's escapes.
    pub answers: Vec<String>,
    /// A script ends after this many statements.
    pub steps: Option<u64>,
    /// A script ends after this many frames.
    pub frames: Option<u64>,
    /// A script's sound is logged, and each tick runs for only one frame.
    pub is_recorded: bool,
}

impl Config {
    /// The BASIC of [`Config::machine`].
    pub fn model(&self) -> Option<Model> {
        self.machine.map(|name| name.model)
    }
}

/// A computer, parsed from a name such as `spectrum` or `ts1000`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MachineName {
    pub(crate) model: Model,
    pub(crate) is_ts1000: bool,
}

impl From<Model> for MachineName {
    fn from(model: Model) -> MachineName {
        MachineName { model, is_ts1000: false }
    }
}

impl FromStr for MachineName {
    type Err = String;

    fn from_str(name: &str) -> Result<MachineName, String> {
        if name.eq_ignore_ascii_case("ts1000") {
            return Ok(MachineName { model: Model::Zx81, is_ts1000: true });
        }
        name.parse::<Model>().map(MachineName::from).map_err(|why| format!("{why} (or ts1000, a ZX81 at 60 Hz)"))
    }
}
