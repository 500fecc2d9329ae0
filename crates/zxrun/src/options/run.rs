//! The options of a run, and the config that they make.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum, value_parser};
use zx_machine::Key;
use zx_session::{Config, Speed, files, parse_keys, parse_presses};

use super::source::SourceOptions;
use crate::{disk, roms};

#[derive(Args)]
pub struct RunOptions {
    /// The listing, tape, recording, snapshot, cartridge, picture, replay or .zip to run [default: none, for the BASIC prompt]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub source: SourceOptions,
    /// Start with GO TO LINE, which keeps saved variables [default: the auto-start line, else RUN]
    #[arg(long, value_name = "LINE", value_parser = value_parser!(u16).range(..=16383))]
    pub start: Option<u16>,
    /// Compute N times as fast; PAUSE and BEEP keep their length [default: the listing's #speed line, else 1]
    #[arg(long, value_name = "N|max")]
    pub speed: Option<Speed>,
    /// Start RND from N, which RANDOMIZE also uses in place of the clock
    #[arg(long, value_name = "N")]
    pub seed: Option<u16>,
    /// The character set: a file of 768 bytes, or 512 on the ZX81, or `typewriter` for the other built-in one
    #[arg(long, value_name = "FILE")]
    pub font: Option<PathBuf>,
    /// Where SAVE writes, and LOAD looks once the tape has run out
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub save_dir: PathBuf,
    /// Play in this terminal, in colour, even if a window could be opened
    #[arg(long)]
    pub terminal: bool,
    /// How a terminal draws the picture
    #[arg(long, value_name = "KIND", default_value = "auto")]
    pub graphics: Graphics,
    /// Run the file again whenever it is saved
    #[arg(long, requires = "file")]
    pub watch: bool,
    /// At the prompt, type keywords by single keys as on the original; Insert switches
    #[arg(long)]
    pub keywords: bool,
    /// Start with the sound off
    #[arg(long)]
    pub mute: bool,
    /// Give the window's picture a television's scan lines and soft colour
    #[arg(long)]
    pub tv: bool,
    /// Once the program has loaded, POKE ADDRESS,VALUE, or switch on the trainers of FILE.pok[:TRAINER]; may be repeated
    #[arg(long, value_name = "POKE")]
    pub poke: Vec<String>,
    /// Keep nothing of this run for the next, and offer nothing of the last
    #[arg(long)]
    pub forget: bool,
    /// Play back the input in a .zxr file, and say where the run parts from it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["keys", "press", "input", "watch", "poke"])]
    pub replay: Option<PathBuf>,
    #[command(flatten)]
    pub hardware: HardwareOptions,
    #[command(flatten)]
    pub captures: CaptureOptions,
    #[command(flatten)]
    pub debugging: DebugOptions,
    #[command(flatten)]
    pub script: ScriptOptions,
}

impl RunOptions {
    /// For a scripted run. It reads the font and the ROMs.
    pub fn config(&self) -> Result<Config> {
        let RunOptions { hardware, script, .. } = self;
        let mut config = Config {
            start: self.start,
            seed: self.seed,
            speed: self.speed,
            is_muted: self.mute,
            has_television_look: self.tv,
            save_folder: self.save_dir.clone(),
            keeps_history: self.debugging.debug,
            symbol_files: self.debugging.symbols.clone(),
            pokes: self.poke.clone(),
            is_recorded: self.captures.gif.is_some() || self.captures.wav.is_some(),
            keeps_replay: self.captures.record.is_some(),
            joystick: hardware.joystick,
            loads_at_real_speed: hardware.real_loading,
            allows_stand_in_bytes: hardware.stand_in_bytes,
            roms: hardware.rom.as_deref().map(roms::named).transpose()?,
            keys: script.keys.clone().unwrap_or_default(),
            presses: script.press.concat(),
            answers: script.input.clone(),
            steps: script.steps,
            frames: script.frames,
            ..self.source.config()
        };
        match self.font.as_deref() {
            Some(name) if name.as_os_str() == "typewriter" && (!name.exists() || name.is_dir()) => {
                config.has_typewriter_font = true;
            }
            Some(path) => config.font = Some((files::name(path), disk::read(path)?)),
            None => {}
        }
        Ok(config)
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Graphics {
    /// In pixels if the terminal says that it can
    Auto,
    /// In characters
    Text,
    /// In pixels, as sixels
    Sixel,
    /// In pixels, by kitty's protocol
    Kitty,
}

#[derive(Args)]
#[command(next_help_heading = "Hardware")]
pub struct HardwareOptions {
    /// Run on a ROM that you own: a file, a folder, or auto for those that `zxrun roms` shows
    #[arg(long, value_name = "PATH")]
    rom: Option<PathBuf>,
    /// With no ROM, let BASIC read noise in the place of the ROM's code, where it would otherwise stop and say so
    #[arg(long)]
    stand_in_bytes: bool,
    /// Load tapes at their real speed, with stripes and sound
    #[arg(long)]
    real_loading: bool,
    /// Let the arrows, space and 0 in --keys work the joystick, as they always do in a live run
    #[arg(long)]
    joystick: bool,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Captures")]
pub struct CaptureOptions {
    /// Write the last picture, as .png or .scr
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,
    /// Write the machine as it is at the end, as .szx, .z80, .sna or .z81
    #[arg(long, value_name = "FILE")]
    pub snapshot: Option<PathBuf>,
    /// Record the picture as an animated GIF, in emulated time
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// Record the sound as 16-bit PCM, in emulated time
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
    /// Write LPRINT, LLIST and COPY as text, or as a strip if FILE ends in .png
    #[arg(long, value_name = "FILE")]
    pub printer: Option<PathBuf>,
    /// Record the input as a .zxr file, which plays back exactly
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Debugging")]
pub struct DebugOptions {
    /// Stop before the first statement, and take the debugger's commands from standard input
    #[arg(long)]
    pub debug: bool,
    /// Print each statement and each routine of machine code as it runs, on standard error
    #[arg(long)]
    pub trace: bool,
    /// At the end, print each line's and each routine's count and share of the time, on standard error
    #[arg(long)]
    pub profile: bool,
    /// Labels for machine code, from pasmo, from sjasmplus's --sym or --sld, or from z88dk's map; may be repeated
    #[arg(long, value_name = "FILE")]
    pub symbols: Vec<PathBuf>,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Scripted runs (each implies --headless)")]
pub struct ScriptOptions {
    /// Run at full speed with no window, and print the final screen
    #[arg(long)]
    pub headless: bool,
    /// The answer to one INPUT item; may be repeated [default: lines of standard input]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub input: Vec<String>,
    /// Key presses, one a character; \n is ENTER
    #[arg(long, allow_hyphen_values = true, value_parser = parse_keys)]
    pub keys: Option<Keys>,
    /// Hold keys by frame, for three unless a range is given: 100:5,160-200:p,300:\n
    #[arg(long, value_name = "KEYS", value_parser = parse_presses)]
    pub press: Vec<Presses>,
    /// End after N statements
    #[arg(long, value_name = "N")]
    pub steps: Option<u64>,
    /// End after N frames of emulated time
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
    /// Write the 65,536 bytes of memory at the end of the run
    #[arg(long, value_name = "FILE")]
    pub dump_memory: Option<PathBuf>,
    /// Print the outcome as one JSON object
    #[arg(long)]
    pub json: bool,
}

impl ScriptOptions {
    pub fn any_given(&self) -> bool {
        *self != ScriptOptions::default()
    }
}

/// The values of `--keys` and `--press`. Without these names, clap would take each `Vec` for an option that repeats.
type Keys = Vec<Key>;
type Presses = Vec<(Range<u64>, Key)>;
