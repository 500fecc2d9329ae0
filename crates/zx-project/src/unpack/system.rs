//! System variables as assembler, in which the pointers are named so that they follow a change to the program.

use anyhow::Result;
use zx_ide::reference::system_variables;
use zx_listing::Stored;

use super::writer::Writer;
use crate::pictures::zx81;
use crate::preserved::Layout;

/// The variables that hold a place in the program, its variables or its workspace.
#[rustfmt::skip]
const POINTERS: [&str; 14] = [
    "D_FILE", "DF_CC", "VARS", "DEST", "PROG", "NXTLIN", "DATADD", "E_LINE", "K_CUR", "CH_ADD", "X_PTR", "WORKSP", "STKBOT",
    "STKEND",
];
const BYTES_IN_A_ROW: usize = 8;
const FURTHEST: usize = 2048;

/// BASIC's part of a memory.
pub struct BasicMemory<'a> {
    /// Where its system variables begin.
    pub origin: u16,
    /// From there to the end of its variables, or of a ZX81's image.
    pub bytes: &'a [u8],
    pub layout: Layout,
    pub auto_start: Option<u16>,
    /// A snapshot's may be in the middle of a line.
    pub is_running: bool,
}

impl Writer<'_> {
    /// A listing with its `#system`, and a ZX81's `#screen`. `rows` go before those.
    pub fn listing_with_system(&mut self, name: &str, rows: &str, memory: &BasicMemory) -> Result<String> {
        let BasicMemory { origin, bytes, ref layout, auto_start, .. } = *memory;
        let part = |start: usize, end: usize| &bytes[start - usize::from(origin)..end - usize::from(origin)];
        let source = self.system_source(part(origin.into(), layout.program), memory);
        let mut rows = format!("{rows}#system \"{}\"\n", self.add(&format!("{name}-system"), "asm", source));
        if self.family.is_zx81() {
            let (display, name) = (part(layout.display, layout.variables), format!("{name}-screen"));
            let path = match zx81::to_text(display) {
                Some(text) => self.add(&name, "txt", text),
                None => self.add_code(&name, display, layout.display as u16, false)?,
            };
            rows += &format!("#screen \"{path}\"\n");
        }
        if let Some(end) = layout.end_of_image {
            rows += &format!("#code \"{}\"\n", self.add_code(name, part(layout.end, end), layout.end as u16, true)?);
        }
        let (program, variables) = (part(layout.program, layout.display), part(layout.variables, layout.end - 1));
        self.listing(name, &rows, Stored { family: self.family, program, variables, auto_start }, layout)
    }

    fn system_source(&mut self, bytes: &[u8], memory: &BasicMemory) -> String {
        let origin = usize::from(memory.origin);
        let mut source =
            "; The system variables. The names for places in the program follow any change to it.\n".to_owned();
        let mut offset = 0;
        for variable in system_variables(self.family).filter(|it| usize::from(it.address) >= origin) {
            let start = usize::from(variable.address) - origin;
            let Some(own) = bytes.get(start..start + usize::from(variable.size)) else { break };
            source += &byte_rows(&bytes[offset..start]);
            let value = match *own {
                [low, high] => {
                    let value = usize::from(u16::from_le_bytes([low, high]));
                    let named = POINTERS.contains(&variable.name).then(|| pointer(variable.name, value, memory));
                    format!("dw {}", named.flatten().unwrap_or_else(|| value.to_string()))
                }
                _ => format!("db {}", Vec::from_iter(own.iter().map(u8::to_string)).join(",")),
            };
            source += &format!("        {value:<28}; {} {}\n", variable.address, variable.name);
            offset = start + own.len();
        }
        source + &self.source(&bytes[offset..], (origin + offset) as u16, false, &[])
    }
}

fn byte_rows(bytes: &[u8]) -> String {
    let row = |bytes: &[u8]| Vec::from_iter(bytes.iter().map(u8::to_string)).join(",");
    bytes.chunks(BYTES_IN_A_ROW).map(|bytes| format!("        db {}\n", row(bytes))).collect()
}

/// An address as so many bytes past the last named place.
fn pointer(variable: &str, address: usize, memory: &BasicMemory) -> Option<String> {
    let layout = &memory.layout;
    if variable == "NXTLIN" && address == layout.auto_start && !memory.is_running {
        return Some("AUTOSTART".into());
    }
    let area = layout.areas().into_iter().rfind(|&(name, start)| {
        // A Spectrum's program ends where its variables begin.
        start <= address && (variable != "D_FILE" || name == "END_OF_PROGRAM")
    });
    let in_line = || {
        let &(number, start) = layout.lines.iter().rfind(|&&(_, start)| start <= address)?;
        let is_first = layout.lines.iter().find(|&&(own, _)| own == number) == Some(&(number, start));
        (is_first && (memory.is_running || variable == "NXTLIN")).then(|| (format!("LINE_{number}"), start))
    };
    let (name, start) = match variable {
        "PROG" => ("PROGRAM".into(), layout.program),
        _ => area.map(|(name, start)| (name.to_owned(), start)).or_else(in_line)?,
    };
    Some(match address.checked_sub(start)? {
        0 => name,
        // What is far past the end is left over from some other use.
        FURTHEST.. if start >= layout.end && !matches!(variable, "WORKSP" | "STKBOT" | "STKEND") => return None,
        offset => format!("{name}+{offset}"),
    })
}
