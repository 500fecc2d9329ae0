//! The state of a run, for a front end that shows it all at once.

use zx_board::probe::Location;
use zx_debug::{Debugger, Level, Trigger};
use zx_listing::ListedLine;
use zx_machine::Site;
use zx_model::Family;
use zx_z80::Cpu;

use super::code;
use crate::origin::Origin;
use crate::text::printable;
use crate::{disassembly, wording};

/// Instructions shown from the next one on, as plain lines.
const INSTRUCTIONS: usize = 8;
/// Rows shown on either side of the next one.
const AROUND: usize = 150;

#[derive(Clone, Debug, PartialEq)]
pub struct Inspection {
    pub family: Family,
    pub lines: Vec<ListedLine>,
    /// The statement that is running, or is next.
    pub site: Site,
    /// Each breakpoint at a statement, after its number.
    pub breakpoints: Vec<(u32, Site)>,
    /// Each variable's name, and its value in brief.
    pub variables: Vec<(String, String)>,
    /// The instruction or the statement, and then each call that has led to it.
    pub stack: Vec<String>,
    /// While machine code runs.
    pub code: Option<CodeView>,
    /// Statements begun.
    pub steps: u64,
    pub time: u64,
    pub is_in_the_past: bool,
    /// How far through its history the run stands, from 0 to 1.
    pub progress: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CodeView {
    /// The file that the rows are of. With none they are a disassembly.
    pub file: Option<String>,
    pub rows: Vec<CodeRow>,
    /// The index of the one that is next.
    pub current: usize,
    /// How many levels of the stack are in machine code.
    pub depth: usize,
    pub cpu: Cpu,
    pub flags: String,
    /// The 64K, as the processor sees it.
    pub memory: Vec<u8>,
    /// The time since the last stop, and the beam's place.
    pub time: [String; 2],
    /// The registers and the next instructions, as the console gives them.
    pub lines: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CodeRow {
    /// Its number or its address.
    pub margin: String,
    pub text: String,
    /// What `break` takes for it, if it has an instruction.
    pub place: Option<String>,
    pub breakpoint: Option<u32>,
}

impl Inspection {
    /// `since` is the machine's time at the stop before this one.
    pub(crate) fn of(debugger: &Debugger, origin: &Origin, since: u64) -> Inspection {
        let machine = debugger.machine();
        let breakpoints = debugger.points().iter().filter_map(|point| match point.trigger {
            Trigger::Statement(site) => Some((point.id, site)),
            Trigger::Address(_) | Trigger::Rows(_) | Trigger::Watch(_) | Trigger::Access(_) => None,
        });
        Inspection {
            family: machine.family(),
            lines: zx_listing::list(machine.family(), machine.program()),
            site: machine.site(),
            breakpoints: breakpoints.collect(),
            variables: zx_debug::variables(machine).into_iter().map(|it| (it.name, it.summary)).collect(),
            stack: wording::stack(debugger, origin),
            code: machine.processor().map(|cpu| CodeView::of(debugger, cpu, since)),
            steps: machine.steps(),
            time: machine.time(),
            is_in_the_past: debugger.is_in_the_past(),
            progress: debugger.progress(),
        }
    }
}

impl CodeView {
    fn of(debugger: &Debugger, cpu: &Cpu, since: u64) -> CodeView {
        let machine = debugger.machine();
        let here = Location::new(cpu.pc, machine.board().bank());
        let (file, rows, current) = match source_rows(debugger, here) {
            Some((file, rows, current)) => (Some(file), rows, current),
            None => {
                let (rows, current) = disassembled_rows(debugger, here);
                (None, rows, current)
            }
        };
        CodeView {
            file,
            rows,
            current,
            depth: zx_debug::stack(machine).iter().filter(|level| !matches!(level, Level::Statement(_))).count(),
            cpu: *cpu,
            flags: code::flags(cpu),
            memory: (0..=u16::MAX).map(|address| machine.board().read(address)).collect(),
            time: [code::elapsed(machine, since), code::beam(machine)],
            lines: [code::registers(machine).unwrap_or_default(), code::disassemble(debugger, here, INSTRUCTIONS)]
                .concat(),
        }
    }
}

fn breakpoint_at(debugger: &Debugger, at: Location) -> Option<u32> {
    let is_there = |point: &&zx_debug::Point| point.locations(debugger.symbols()).iter().any(|own| own.meets(at));
    debugger.points().iter().find(is_there).map(|point| point.id)
}

fn source_rows(debugger: &Debugger, here: Location) -> Option<(String, Vec<CodeRow>, usize)> {
    let symbols = debugger.symbols();
    let own = symbols.row_around(debugger.machine().board(), here)?;
    let file = &symbols.files()[own.file];
    let first = own.number.saturating_sub(AROUND).max(1);
    let texts = (1..).zip(file.text.as_ref()?.lines()).skip(first - 1).take(2 * AROUND);
    let plain = |text: &str| printable(&text.replace('\t', "    "));
    let row = |(number, text): (usize, &str)| CodeRow {
        margin: number.to_string(),
        text: plain(text),
        place: None,
        breakpoint: None,
    };
    let mut rows = Vec::from_iter(texts.map(row));
    for known in symbols.rows().iter().filter(|row| row.file == own.file && row.is_instruction) {
        if let Some(row) = known.number.checked_sub(first).and_then(|index| rows.get_mut(index)) {
            row.place = Some(format!("{}:{}", file.name, known.number));
            row.breakpoint = row.breakpoint.or(breakpoint_at(debugger, known.location));
        }
    }
    (own.number - first < rows.len()).then(|| (file.name.clone(), rows, own.number - first))
}

fn disassembled_rows(debugger: &Debugger, here: Location) -> (Vec<CodeRow>, usize) {
    let machine = debugger.machine();
    let before = disassembly::before(machine, debugger.symbols(), here, AROUND);
    let mut rows = Vec::new();
    let mut current = 0;
    let instructions = before.into_iter().chain(disassembly::from(machine, debugger.symbols(), here).take(AROUND));
    for instruction in instructions.filter(|it| !it.bytes.is_empty() || it.at == here) {
        let label = instruction.label.map(|label| format!("{label}:"));
        rows.extend(label.map(|text| CodeRow { margin: String::new(), text, place: None, breakpoint: None }));
        current = if instruction.at == here { rows.len() } else { current };
        rows.push(CodeRow {
            margin: format!("{:04X}", instruction.at.address),
            text: format!("{:8}  {}", instruction.hex(), instruction.with_remark()),
            place: Some(format!("*{}", instruction.at)),
            breakpoint: breakpoint_at(debugger, instruction.at),
        });
    }
    (rows, current)
}
