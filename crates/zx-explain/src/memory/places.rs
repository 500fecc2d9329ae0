//! What is at each address.

use std::collections::HashMap;

use zx_ide::reference::{SystemVariable, system_variables};
use zx_listing::printable;
use zx_model::Family;
use zx_project::Project;
use zx_syntax::Word;

use crate::analysis::Analysis;
use crate::code::Code;
use crate::facts::Part;

pub const GRAPHICS_ADDRESS: u16 = 65368;
/// A tape may have any number of blocks, and an address is looked for in the first ones.
const MOST_PARTS: usize = 64;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub name: Option<String>,
    pub meaning: Option<String>,
}

impl Place {
    pub fn of(meaning: impl Into<String>) -> Place {
        Place { name: None, meaning: Some(meaning.into()) }
    }
}

pub struct Places<'a> {
    code: &'a Code<'a>,
    parts: &'a [Part],
    variables: Vec<SystemVariable>,
    routines: HashMap<u16, &'static str>,
    /// Those of a project's assembler.
    labels: HashMap<u16, &'a str>,
    /// The lowest address that CLEAR makes RAMTOP, with its line.
    ramtop: Option<(u16, u16)>,
}

impl<'a> Places<'a> {
    pub fn new(analysis: &'a Analysis, parts: &'a [Part], project: Option<&'a Project>) -> Places<'a> {
        let Analysis { code, estimates, .. } = analysis;
        // The blocks after the next program belong to that one.
        let own = parts.iter().take(MOST_PARTS).take_while(|part| part.kind != "program").count();
        let symbols = project.iter().flat_map(|project| &project.assemblies).flat_map(|it| &it.symbols);
        let labels = symbols.filter(|symbol| symbol.is_label).rev();
        let clears = code.statements.iter().filter(|it| it.is(Word::Clear));
        let ramtops = clears.filter_map(|it| Some((estimates[*it.operands().first()?].address()?, it.line)));
        Places {
            code,
            parts: &parts[..own],
            variables: system_variables(code.family).collect(),
            routines: zx_project::rom_names(code.family),
            labels: labels.filter_map(|label| Some((label.value.try_into().ok()?, &label.name[..]))).collect(),
            ramtop: ramtops.filter(|&(address, _)| address > 0).min(),
        }
    }

    pub fn at(&self, address: u16) -> Place {
        if let Some(variable) = self.variables.iter().find(|it| holds(it.address, it.size.into(), address)) {
            let offset = Some(address - variable.address).filter(|&offset| offset > 0);
            let name = offset.map_or(variable.name.to_owned(), |offset| format!("{}+{offset}", variable.name));
            return Place { name: Some(name), meaning: Some(variable.meaning.to_owned()) };
        }
        if let Some(&name) = self.routines.get(&address) {
            return Place { name: Some(name.into()), ..Place::of(purpose(name)) };
        }
        let meaning = self.in_file(address).or_else(|| region(self.code.family, address).map(str::to_owned));
        Place { name: self.labels.get(&address).map(|label| printable(label)), meaning }
    }

    fn in_file(&self, address: u16) -> Option<String> {
        if let Some(line) = line_at(self.code, address) {
            return Some(format!("In the REM at line {}", self.code.lines[line].number));
        }
        let has = |part: &&Part| part.kind != "screen" && part.address.is_some_and(|at| holds(at, part.bytes, address));
        let part = self.parts.iter().rfind(has).filter(|_| address >= 0x5B00 || self.code.family.is_zx81())?;
        Some(match &part.name[..] {
            "" => format!("In the {} at {}", part.kind, part.address?),
            name => format!("In the {} \"{name}\"", part.kind),
        })
    }

    /// The last that can be said of an address of which nothing else is known.
    pub fn above_ramtop(&self, address: u16) -> Option<String> {
        let (_, line) = self.ramtop.filter(|&(ramtop, _)| address > ramtop)?;
        Some(format!("Above the RAMTOP that line {line} sets"))
    }
}

fn holds(start: u16, size: usize, address: u16) -> bool {
    address >= start && usize::from(address - start) < size
}

/// What BASIC's programmers call the better-known routines of the ROM for.
fn purpose(routine: &str) -> &'static str {
    match routine {
        "START" => "The start of the ROM, which resets the computer",
        "NEW" => "The ROM's NEW",
        "CLS" | "CL_ALL" => "The ROM's routine that clears the screen",
        "CL_SC_ALL" | "SCROLL" => "The ROM's routine that scrolls the screen up a row",
        "FREE_MEM" => "The ROM's routine that gives 65536 less the free memory",
        "LD_BYTES" => "The ROM's routine that loads a block",
        "SA_BYTES" => "The ROM's routine that saves a block",
        "BEEPER" => "The ROM's routine that sounds a note",
        "COPY" => "The ROM's routine that copies the screen to the printer",
        _ => "A routine of the ROM",
    }
}

/// The index of the line whose REM has an address, when the program is where it usually is.
pub fn line_at(code: &Code, address: u16) -> Option<usize> {
    let start = match code.family {
        Family::Zx81 => 16509,
        Family::Spectrum => 23755,
        Family::Ts2068 => 26710,
    };
    let offset = usize::from(address.checked_sub(start)?);
    let statement = code.statements.get(code.statements.partition_point(|it| it.bytes.end <= offset))?;
    (statement.is(Word::Rem) && offset > statement.bytes.start).then_some(statement.line_index)
}

pub fn region(family: Family, address: u16) -> Option<&'static str> {
    Some(match (family, address) {
        (Family::Zx81, 0x1E00..0x2000) | (Family::Spectrum | Family::Ts2068, 0x3D00..0x4000) => "The ROM's font",
        (Family::Zx81, ..0x2000) => "The ROM",
        (Family::Zx81, 0x2000..0x4000) => "Between the ROM and the RAM, where add-ons are",
        (Family::Zx81, 16444..16477) => "The printer's buffer",
        (Family::Zx81, 16477..16507) => "The calculator's memories",
        (Family::Zx81, 16417 | 16507 | 16508) => "A spare byte among the system variables",
        (Family::Zx81, _) => return None,
        (_, ..0x4000) => "The ROM",
        (_, 0x4000..0x5800) => "The screen's pixels",
        (_, 0x5800..0x5B00) => "The screen's colours",
        (_, 0x5B00..0x5C00) => "The printer's buffer",
        (_, 23552..23560) => "The state of the keyboard",
        (_, 23568..23606) => "The table of streams",
        (_, 23698..23728) => "The calculator's memories",
        (Family::Spectrum, 23736 | 23737) => "The address of the routine that reads the keyboard's channel",
        (Family::Spectrum, 23739 | 23740) => "The address of the routine that prints on the screen's channel",
        (Family::Spectrum, 23734..23755) => "The table of channels",
        (_, GRAPHICS_ADDRESS..) => "Where the user-defined graphics usually are",
        _ => return None,
    })
}
