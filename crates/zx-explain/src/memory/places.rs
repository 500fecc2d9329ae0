//! What is at each address.

use std::collections::HashMap;

use zx_ide::reference::{SystemVariable, system_variables};
use zx_model::Family;
use zx_syntax::Word;

use crate::code::Code;
use crate::facts::Part;

pub const GRAPHICS_ADDRESS: u16 = 65368;
/// A tape may have any number of blocks, and an address is looked for in the first ones.
const MOST_PARTS: usize = 64;

#[derive(Clone, Default, PartialEq)]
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
}

impl<'a> Places<'a> {
    pub fn new(code: &'a Code, parts: &'a [Part]) -> Places<'a> {
        let variables = system_variables(code.family).collect();
        Places {
            code,
            parts: &parts[..parts.len().min(MOST_PARTS)],
            variables,
            routines: zx_project::rom_names(code.family),
        }
    }

    pub fn at(&self, address: u16) -> Place {
        let is_zx81 = self.code.family.is_zx81();
        let holds = |start: u16, size: usize| address >= start && usize::from(address - start) < size;
        if let Some(variable) = self.variables.iter().find(|it| holds(it.address, it.size.into())) {
            let offset = Some(address - variable.address).filter(|&offset| offset > 0);
            let name = offset.map_or(variable.name.to_owned(), |offset| format!("{}+{offset}", variable.name));
            return Place { name: Some(name), meaning: Some(variable.meaning.to_owned()) };
        }
        if let Some(line) = line_at(self.code, address) {
            return Place::of(format!("In the REM at line {}", self.code.lines[line].number));
        }
        let part =
            self.parts.iter().rfind(|it| it.kind != "screen" && it.address.is_some_and(|at| holds(at, it.bytes)));
        match (part, self.routines.get(&address)) {
            (_, Some(&name)) if address == 0 => {
                Place { name: Some(name.into()), ..Place::of("The start of the ROM, which resets the computer") }
            }
            (_, Some(&name)) => Place { name: Some(name.into()), ..Place::of("A routine of the ROM") },
            (Some(part), _) if address >= 0x5B00 || is_zx81 => {
                Place::of(format!("In the {} \"{}\"", part.kind, part.name))
            }
            _ => region(self.code.family, address).map(Place::of).unwrap_or_default(),
        }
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
        (Family::Spectrum, 23734..23755) => "The table of channels",
        (_, GRAPHICS_ADDRESS..) => "Where the user-defined graphics usually are",
        _ => return None,
    })
}
