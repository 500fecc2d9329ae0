//! Tape files and recordings. Reading one gives the signal that a real machine would hear, and the blocks in it.

mod builder;
pub mod cue;
mod damage;
mod p;
pub mod plus3dos;
pub mod pzx;
pub mod sound;
pub mod t81;
pub mod tap;
pub mod tzx;

use std::io::Cursor;

use crate::format::Format;
use crate::limits::{MAX_SIZE, MAX_WAV_SIZE};
use crate::part::{Part, SCREEN_ADDRESS, SCREEN_SIZE};
use crate::problem::Problem;
use crate::program::Program;
use builder::TapeBuilder;

/// What is wrong with the file is in the program's problems, and the rest is salvaged.
pub fn read(file: &[u8], format: Format) -> Program {
    let mut builder = TapeBuilder::new(matches!(format, Format::P | Format::P81 | Format::T81));
    match format {
        _ if format.is_sound() && !cfg!(feature = "recordings") => {
            builder.complain(Problem::new("this page reads no recording: open it in zxrun or in its playground"))
        }
        _ if format.is_sound() && file.len() > MAX_WAV_SIZE => {
            builder.complain(Problem::new(format!("it is larger than the limit of {} MiB", MAX_WAV_SIZE >> 20)))
        }
        _ if format.is_sound() => match sound::audio::read(Cursor::new(file)) {
            Ok(audio) => return recover(&[(String::new(), audio)]),
            Err(error) => builder.break_off(0, format!("the sound cannot be read: {error}")),
        },
        _ if file.len() > MAX_SIZE => builder.complain(Problem::too_large("the file is")),
        Format::Tap => tap::read(file, &mut builder),
        Format::Plus3Dos => plus3dos::read(file, &mut builder),
        Format::Tzx => tzx::read(file, &mut builder),
        Format::P => p::read(file, &mut builder),
        Format::P81 => p::read_named(file, &mut builder),
        Format::T81 => t81::read(file, &mut builder),
        Format::Csw => sound::csw::read(file, &mut builder),
        Format::Pzx => pzx::read(file, &mut builder),
        Format::Scr => read_screen(file, &mut builder),
        _ => builder.complain(Problem::new("this is not a tape")),
    }
    builder.finish()
}

/// The tape of the machine that comes first on a cassette.
pub fn recover(recordings: &[(String, sound::audio::Audio)]) -> Program {
    let mut tapes = sound::recovery::tapes(recordings);
    let mut tape = tapes.remove(0);
    for other in tapes {
        let start =
            other.parts().iter().flat_map(Part::provenances).next().map(|first| format!(", from {}", first.start));
        let (family, start) = (other.family, start.unwrap_or_default());
        let words = format!("it also holds programs for the {family}{start}: `zxrun recover` takes both kinds");
        tape.problems.push(Problem::new(words));
    }
    tape
}

/// A screen becomes a Bytes header and its data.
fn read_screen(file: &[u8], builder: &mut TapeBuilder) {
    let Some(screen) = file.get(..SCREEN_SIZE) else {
        let cause = format!("a screen has {SCREEN_SIZE} bytes, and this has {}", file.len());
        return builder.complain(Problem::new(cause));
    };
    for block in Program::of_code(b"screen", SCREEN_ADDRESS, screen).blocks() {
        builder.add(block);
    }
}

pub fn write(program: &Program, format: Format) -> Result<Vec<u8>, Problem> {
    match format {
        Format::Tap => tap::write(program),
        Format::Tzx => Ok(tzx::write(program)),
        Format::P => p::write(program),
        Format::Wav => sound::write_wav::write(program),
        _ => Err(Problem::unwritable(format.extension())),
    }
}
