//! How to open a file, and how to run it.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use zx_listing::Dialect;
use zx_machine::Key;
use zx_model::{Computer, Family, Hardware, ImpossibleComputer};

use crate::journal::file::Replay;
use crate::pace::Speed;
use crate::roms::Roms;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Memory {
    #[default]
    Nothing,
    /// Only the states that the user saves.
    ByHand,
    /// Also its settings and where it was left, from which the session offers to go on.
    Offers,
    /// The same, and the session goes on from there, paused.
    GoesOn,
}

/// The default is a scripted run, on the machine that the file seems meant for.
#[derive(Clone, Debug, Default)]
pub struct Config {
    /// The computer.
    pub machine: Option<Hardware>,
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
    /// Without [`Config::font`], the built-in typewriter face takes the place of the plain one.
    pub has_typewriter_font: bool,
    /// In kilobytes.
    pub ram: Option<u8>,
    /// An early Spectrum.
    pub issue_2: bool,
    /// Whether a ZX81 has RAM from 8K. By default it has for a tape, which may be in high resolution.
    pub low_ram: Option<bool>,
    /// The user's own ROMs, on one of which the program is to run.
    pub roms: Option<Roms>,
    /// ROMs to one of which a live session moves, if the program turns out to need it.
    pub spare_roms: Option<Roms>,
    /// With no ROM, BASIC may read noise in the place of the ROM's code. Otherwise a script stops there, and a person
    /// is asked.
    pub allows_stand_in_bytes: bool,
    /// How to supply a ROM that a program needs, where the command's way does not apply.
    pub rom_advice: Option<String>,
    /// The tape plays at its real speed, and that time counts.
    pub loads_at_real_speed: bool,
    /// Where SAVE writes, and LOAD looks once the tape has run out.
    pub save_folder: PathBuf,
    /// Keeps the history that the debugger needs to go backwards. A live session always does.
    pub keeps_history: bool,
    /// Other assemblers' files of symbols, for the debugger.
    pub symbol_files: Vec<PathBuf>,
    /// POKEs to make once the program has loaded, each as `--poke` takes it.
    pub pokes: Vec<String>,

    /// A person is at the keys, and the machine keeps pace with the front end's clock.
    pub is_live: bool,
    /// For a live session. It overrides a listing's `#speed` line.
    pub speed: Option<Speed>,
    /// A live session starts with the sound off.
    pub is_muted: bool,
    /// It starts with scan lines and soft colour, in a front end that has them.
    pub has_television_look: bool,
    /// A random number, which in a live session stands in for the time since power-on.
    pub entropy: u32,
    /// How much a live session remembers of the program, and the folder in its storage where it does so.
    pub memory: Memory,
    pub memory_folder: PathBuf,
    /// When the session begins, in seconds from 1970.
    pub date: u64,

    /// The input to play back. [`crate::Replay::config`] sets this.
    pub replay: Option<Arc<Replay>>,
    /// A script keeps the checks that a replay of it needs. A live session always does.
    pub keeps_replay: bool,

    /// A script's keys, sent as the program looks for them.
    pub keys: Vec<Key>,
    /// Keys that a script holds, each for these frames.
    pub presses: Vec<(Range<u64>, Key)>,
    /// A script's keys work the joystick too.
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
    /// The BASIC of [`Config::machine`], or else of the one ROM that was named.
    pub fn family(&self) -> Option<Family> {
        self.hardware().map(Hardware::family)
    }

    pub(crate) fn hardware(&self) -> Option<Hardware> {
        let of_rom = self.roms.as_ref().and_then(Roms::only).map(|rom| rom.hardware());
        // `spectrum` names the family, of which a ROM may pick the 128.
        match self.machine {
            Some(Hardware::Spectrum48) if of_rom == Some(Hardware::Spectrum128) => of_rom,
            named => named.or(of_rom),
        }
    }

    /// With a file's declaration in the place of the options that were not given. Naming another computer sets it aside.
    pub(crate) fn with_declared(&self, declared: Option<Computer>) -> Config {
        let mut config = self.clone();
        let is_akin = |declared: &Computer| {
            self.machine
                .is_none_or(|named| named == declared.hardware || (named.is_zx81() && declared.hardware.is_zx81()))
        };
        if let Some(declared) = declared.filter(is_akin) {
            config.machine = self.machine.or(Some(declared.hardware));
            config.ram = self.ram.or(Some(declared.ram).filter(|&ram| ram != declared.hardware.spec().usual_ram));
            config.low_ram = self.low_ram.or(declared.hardware.is_zx81().then_some(declared.has_low_ram));
            config.issue_2 |= declared.is_issue_2;
        }
        config
    }

    /// The computer that these options and a declaration settle. To name the ZX81 says nothing of its memory.
    pub(crate) fn declaration(&self, declared: Option<Computer>, usual: Computer) -> Option<Computer> {
        let Config { machine, ram, low_ram, issue_2, .. } = self.with_declared(declared);
        let named = machine.filter(|&hardware| hardware != Hardware::Zx81);
        let computer = Computer {
            is_issue_2: issue_2,
            has_low_ram: low_ram.unwrap_or(usual.has_low_ram),
            ..named.unwrap_or(usual.hardware).into()
        };
        (named.is_some() || ram.is_some() || low_ram.is_some() || issue_2).then(|| computer.with_ram(ram))
    }

    /// The computer of a family that these options ask for. An error names the option that the family cannot take.
    pub(crate) fn computer(&self, family: Family) -> Result<Computer> {
        let hardware = self.hardware().filter(|named| named.family() == family).unwrap_or(family.hardware());
        ensure!(!self.joystick || hardware.spec().joystick.is_some(), "--joystick: the {family} has no joystick");
        let computer =
            Computer { is_issue_2: self.issue_2, has_low_ram: self.low_ram == Some(true), ..hardware.into() };
        computer.with_ram(self.ram).check().map_err(|impossible| {
            let option = match impossible {
                ImpossibleComputer::Issue2(_) => "--issue2",
                ImpossibleComputer::LowRam(_) => "--low-ram",
                ImpossibleComputer::Ram(_) => "--ram",
            };
            anyhow!("{option}: {impossible}")
        })
    }
}
