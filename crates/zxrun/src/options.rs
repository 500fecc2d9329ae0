//! The command line.

use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::Styles;
use clap::{Arg, Args, Parser, Subcommand, value_parser};
use clap_complete::Shell;
use zx_listing::Dialect;
use zx_machine::Key;
use zx_model::Model;

use crate::demo;
use crate::hardware::MachineName;
use crate::live::Speed;

/// Command lines and what they do, for the help and the man page.
pub const EXAMPLES: [(&str, &str); 9] = [
    ("zxrun demo keno", "Play a built-in program"),
    ("zxrun --machine zx81", "Type BASIC at a ZX81's prompt"),
    ("zxrun game.tzx", "Load a tape and run it"),
    ("zxrun game.bas --terminal", "Play in this terminal"),
    ("zxrun game.bas --watch", "Run it again at each save"),
    ("zxrun game.bas --debug", "Step forwards and backwards"),
    ("zxrun game.bas --input 5 --json", "Answer an INPUT, and print the outcome"),
    ("zxrun list game.p", "Print a tape's program as text"),
    ("zxrun convert game.bas game.tap", "Make a tape from a listing"),
];

fn examples() -> String {
    let heading = *Styles::default().get_header();
    let lines = EXAMPLES.map(|(line, meaning)| format!("  {line:<33}{meaning}"));
    format!("{heading}Examples:{heading:#}\n{}", lines.join("\n"))
}

/// Runs ZX81, ZX Spectrum and TS2068 BASIC with no ROM.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(disable_help_subcommand = true, after_help = examples())]
pub struct Options {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub run: RunOptions,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a built-in program, or list them
    #[command(mut_arg("file", demo_name), mut_arg("watch", |watch| watch.hide(true)))]
    Demo(Box<RunOptions>),
    /// Show each line that the machine's editor would refuse
    Check(CheckOptions),
    /// Print a program as text
    List(ListOptions),
    /// Show a file's blocks, programs, auto-start lines and variables
    Info(InfoOptions),
    /// Convert to a listing, .tap, .tzx, .p or .wav, or arrays to and from spreadsheets
    Convert(ConvertOptions),
    /// Renumber a program's lines, and mend its jumps
    Renumber(RenumberOptions),
    /// Run every program in a folder, and write a page of screenshots, listings and outcomes
    Gallery(crate::gallery::GalleryOptions),
    /// Debug for an editor, by the Debug Adapter Protocol on standard input and output
    Dap,
    /// Print a script that completes zxrun's options in a shell
    Completions {
        /// The shell that will read the script
        shell: Shell,
    },
    /// Print the man page, as roff
    Man,
}

/// `demo` has the options of a run, with a name in the place of the file.
fn demo_name(file: Arg) -> Arg {
    let help = "The program to play [default: none, to list them]";
    file.value_name("NAME").help(help).value_parser(demo::name_parser()).ignore_case(true)
}

/// How to read a file.
#[derive(Args, Clone)]
pub struct ReadingOptions {
    /// zx81, ts1000, spectrum or ts2068 [default: by the tape's format, the listing's #machine line or the keywords]
    #[arg(long)]
    pub machine: Option<MachineName>,
    /// The conventions that a listing follows [default: by its content]
    #[arg(long, value_name = "NAME")]
    pub dialect: Option<Dialect>,
}

impl ReadingOptions {
    pub fn model(&self) -> Option<Model> {
        self.machine.map(|name| name.model)
    }
}

/// How to read a file, and which of its programs to take.
#[derive(Args)]
pub struct SourceOptions {
    #[command(flatten)]
    pub reading: ReadingOptions,
    /// One of several programs on a tape or in a .zip, as `zxrun info` shows them [default: the first]
    #[arg(long, value_name = "NAME|N")]
    pub program: Option<String>,
}

#[derive(Args)]
pub struct CheckOptions {
    /// The listings or tapes to check
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: ReadingOptions,
}

#[derive(Args)]
pub struct ListOptions {
    /// A listing, tape or .zip
    pub file: PathBuf,
    #[command(flatten)]
    pub source: SourceOptions,
}

#[derive(Args)]
pub struct InfoOptions {
    /// A listing, tape or .zip
    pub file: PathBuf,
    #[command(flatten)]
    pub reading: ReadingOptions,
}

#[derive(Args)]
pub struct ConvertOptions {
    /// A listing, tape, .zip or .csv
    #[arg(value_name = "IN")]
    pub input: PathBuf,
    /// The file to write: .bas, .b81, .txt, .tap, .tzx, .p, .81, .wav, .csv or .xlsx
    #[arg(value_name = "OUT")]
    pub output: PathBuf,
    /// The array to write to a spreadsheet, or the one to make from a .csv, such as a, a$ or a$(25,9,4)
    #[arg(long, value_name = "NAME|N")]
    pub array: Option<String>,
    #[command(flatten)]
    pub source: SourceOptions,
}

#[derive(Args)]
pub struct RenumberOptions {
    /// A listing, tape or .zip
    pub file: PathBuf,
    /// The first line's number
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u16).range(1..=9999))]
    pub first: u16,
    /// The gap between numbers
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u16).range(1..=9999))]
    pub step: u16,
    /// The file to write, of a kind that `convert` writes [default: a listing on standard output]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub source: SourceOptions,
}

#[derive(Args)]
pub struct RunOptions {
    /// The listing, tape (.tap, .tzx, .p, .81, .p81), picture (.scr) or .zip to run [default: none, for the BASIC prompt]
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
    /// The character set: 768 bytes, or 512 on the ZX81
    #[arg(long, value_name = "FILE")]
    pub font: Option<PathBuf>,
    /// Where SAVE writes, and LOAD looks once the tape has run out
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub save_dir: PathBuf,
    /// Play in this terminal, in colour, even if a window could be opened
    #[arg(long)]
    pub terminal: bool,
    /// Run the file again whenever it is saved
    #[arg(long, requires = "file")]
    pub watch: bool,
    /// Start with the sound off
    #[arg(long)]
    pub mute: bool,
    #[command(flatten)]
    pub hardware: crate::hardware::HardwareOptions,
    #[command(flatten)]
    pub captures: CaptureOptions,
    #[command(flatten)]
    pub debugging: DebugOptions,
    #[command(flatten)]
    pub script: ScriptOptions,
}

#[derive(Args)]
#[command(next_help_heading = "Captures")]
pub struct CaptureOptions {
    /// Write the last picture, as .png or .scr
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,
    /// Record the picture as an animated GIF, in emulated time
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// Record the sound as 16-bit PCM, in emulated time
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
    /// Write LPRINT, LLIST and COPY as text, or as a strip if FILE ends in .png
    #[arg(long, value_name = "FILE")]
    pub printer: Option<PathBuf>,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Debugging")]
pub struct DebugOptions {
    /// Stop before the first statement, and take the debugger's commands from standard input
    #[arg(long)]
    pub debug: bool,
    /// Print each statement as it runs, on standard error
    #[arg(long)]
    pub trace: bool,
    /// At the end, print each line's count and share of the time, on standard error
    #[arg(long)]
    pub profile: bool,
}

impl DebugOptions {
    pub fn any_given(&self) -> bool {
        *self != DebugOptions::default()
    }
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
    #[arg(long, allow_hyphen_values = true)]
    pub keys: Option<Keys>,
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

/// The value of `--keys`.
#[derive(Clone, Debug, PartialEq)]
pub struct Keys(pub Vec<Key>);

const KEY_ESCAPES: [(&str, Key); 12] = [
    ("\n", Key::Enter),
    (r"\n", Key::Enter),
    (r"\\", Key::Char('\\')),
    (r"\{left}", Key::Left),
    (r"\{right}", Key::Right),
    (r"\{up}", Key::Up),
    (r"\{down}", Key::Down),
    (r"\{delete}", Key::Delete),
    (r"\{edit}", Key::Edit),
    (r"\{break}", Key::Break),
    (r"\{caps}", Key::CapsShift),
    (r"\{symbol}", Key::SymbolShift),
];

impl FromStr for Keys {
    type Err = String;

    fn from_str(mut text: &str) -> Result<Keys, String> {
        let mut keys = Vec::new();
        while let Some(first) = text.chars().next() {
            let (length, key) = match KEY_ESCAPES.iter().find(|(escape, _)| text.starts_with(escape)) {
                Some((escape, key)) => (escape.len(), *key),
                None if first == '\\' => {
                    let known: Vec<&str> = KEY_ESCAPES[1..].iter().map(|(escape, _)| *escape).collect();
                    return Err(format!("key {} is none of {}", keys.len() + 1, known.join(" ")));
                }
                None => (first.len_utf8(), Key::Char(first)),
            };
            keys.push(key);
            text = &text[length..];
        }
        Ok(Keys(keys))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_is_a_valid_command() {
        for (line, _) in EXAMPLES {
            assert!(Options::try_parse_from(line.split(' ')).is_ok(), "{line}");
        }
    }

    #[test]
    fn keys_take_escapes() {
        let keys = vec![Key::Char('£'), Key::Enter, Key::Enter, Key::Char('\\'), Key::Char('n'), Key::Up];
        assert_eq!("£\n\\n\\\\n\\{up}".parse(), Ok(Keys(keys)));
        assert!(r"ab\{home}".parse::<Keys>().unwrap_err().starts_with("key 3 is none of"));
    }
}
