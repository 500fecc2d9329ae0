//! From a program to a file's bytes, with the name of whatever the file cannot hold.

use zx_listing::Stored;
use zx_model::Computer;

use crate::format::Format;
use crate::part::{Part, UNREAD_SIGNAL};
use crate::problem::Problem;
use crate::program::Program;
use crate::{Basic, Placed, image, snapshot, tape};

/// How many parts a loss names.
const MAX_NAMES: usize = 10;

pub struct Output {
    pub bytes: Vec<u8>,
    /// What the file cannot hold, each as words that can follow "leaves out".
    pub losses: Vec<String>,
}

/// A listing is written of the first BASIC. A tape is written only of parts that are on tape, and a snapshot only of a
/// state, since it takes a machine to record the one or to reach the other.
pub fn write(program: &Program, format: Format) -> Result<Output, Problem> {
    format.check(program.board().map_or(program.family.hardware(), |board| board.computer().hardware))?;
    match format {
        Format::Listing => write_listing(program),
        _ if format.is_tape() && program.is_tape() => write_tape(program, format),
        Format::Dck if program.state().is_some() => {
            Err(Problem::new("a .dck holds a cartridge, and no snapshot: write a .szx"))
        }
        _ if let Some(board) = program.board() => {
            let mut losses = snapshot::losses(board, format);
            losses.extend(program.loss_of_input());
            Ok(Output { bytes: snapshot::write(board, format)?, losses })
        }
        _ => Err(Problem::unwritable(format.extension())),
    }
}

fn write_tape(program: &Program, format: Format) -> Result<Output, Problem> {
    let mut losses = Vec::new();
    if matches!(format, Format::Tap | Format::P) && program.needs_own_loader() {
        losses.push("the signal: its own loader may need the timings that only a .tzx or a .wav keeps".to_owned());
    }
    Ok(Output { bytes: tape::write(program, format)?, losses })
}

fn write_listing(program: &Program) -> Result<Output, Problem> {
    let (index, _) = program.basics().next().ok_or_else(|| Problem::new("there is no BASIC to list"))?;
    let own = &program.parts[index];
    let others = program.parts.iter().enumerate().filter(|&(other, _)| other != index).map(|(_, part)| part);
    let mut names: Vec<String> = others.take(MAX_NAMES).map(|part| part.describe(program.family)).collect();
    if let Some(more @ 1..) = (program.parts.len() - 1).checked_sub(MAX_NAMES) {
        names.push(format!("{more} more parts"));
    }
    if own.has_unread_signal() {
        names.push(UNREAD_SIGNAL.to_owned());
    }
    let mut losses = Vec::new();
    if !names.is_empty() {
        let rest = if program.is_tape() { "the tape's other blocks" } else { "its project's other parts" };
        losses.push(format!("{}: only the program is written, without {rest}", names.join(", ")));
    }
    if program.family.is_zx81() {
        losses.extend(own.blocks().flat_map(image::beside_basic));
    }
    Ok(Output { bytes: program.text_of(own).into_bytes(), losses })
}

impl Program {
    /// What any other file leaves out of an .rzx.
    pub fn loss_of_input(&self) -> Option<String> {
        self.input.as_ref().map(|input| format!("the {} frames that were recorded", input.frames.len()))
    }

    /// The parts that a project has in memory, in one phrase, if it has any.
    pub fn placed_parts(&self) -> Option<String> {
        let mut names = Vec::from_iter(self.placed().map(Placed::describe));
        names.dedup();
        names.truncate(MAX_NAMES);
        (!names.is_empty()).then(|| names.join(", "))
    }

    /// Its first BASIC as a listing in the `zxrun` dialect.
    pub fn to_text(&self) -> String {
        self.parts.iter().find(|part| part.basic().is_some()).map(|part| self.text_of(part)).unwrap_or_default()
    }

    /// The listing of one of its parts, which is empty unless that is BASIC.
    pub fn text_of(&self, part: &Part) -> String {
        let Some(basic) = part.basic() else { return String::new() };
        let mut computer = self.computer;
        // A ZX81's tape gets more memory by default than a listing does, so its listing has to ask for that.
        if computer.is_none() && self.family.is_zx81() && !part.tracks.is_empty() {
            let usual = Computer::for_tape(self.family.hardware());
            computer = Some(if basic.passes_16k() { Computer { ram: 48, ..usual } } else { usual });
        }
        let Basic { lines, variables, auto_start, .. } = basic;
        let stored = Stored { family: self.family, program: lines, variables, auto_start: *auto_start };
        let text = zx_listing::write_for(computer, &stored);
        let Some((machine, rest)) = text.split_once('\n') else { return text };
        let speed = basic.speed.iter().map(|speed| format!("#speed {speed}"));
        let controls = basic.controls.iter().map(|controls| format!("#controls {controls}"));
        let flaws = part.provenances().flat_map(|provenance| &provenance.flaws);
        let flaws = flaws.map(|flaw| format!("# Damaged at {}: {}", flaw.start, flaw.words));
        let rows: String =
            speed.chain(controls).chain(flaws).map(|row| row.replace(char::is_control, "\u{fffd}") + "\n").collect();
        format!("{machine}\n{rows}{rest}")
    }
}
