//! Sets a traced block down as source.

use super::block::{Block, Cell};
use super::calculator::Literal;
use super::data;
use super::labels::{Labels, SHIFT};
use crate::decode::{Decoded, Flow};
use crate::table::Operand;

const INDENT: &str = "        ";
/// The room for a statement before its comment.
const WIDTH: usize = 35;

struct Writer<'a> {
    block: &'a Block<'a>,
    labels: &'a Labels,
    text: String,
}

pub fn write(block: &Block, cells: &[Cell], labels: &Labels) -> String {
    let mut writer = Writer { block, labels, text: String::new() };
    writer.heading();
    let mut offset = 0;
    while let Some(&cell) = cells.get(offset) {
        if labels.is_routine(offset) {
            writer.gap();
        }
        if let Some(label) = labels.at(block, offset) {
            writer.text.extend([&label, ":\n"]);
        }
        let follower = if cell == Cell::Data { Cell::Data } else { Cell::Within };
        let end =
            (offset + 1..cells.len()).find(|&at| cells[at] != follower || labels.is_at(at)).unwrap_or(cells.len());
        writer.piece(cell, offset, &block.bytes[offset..end]);
        if cell == Cell::Data && cells.get(end) == Some(&Cell::Instruction) {
            writer.gap();
        }
        offset = end;
    }
    writer.text.truncate(writer.text.trim_end().len());
    writer.text + "\n"
}

impl Writer<'_> {
    fn heading(&mut self) {
        let origin = self.block.origin;
        for (address, name) in &self.labels.outside {
            self.text += &format!("{name:15} equ ${address:04X}\n");
        }
        self.gap();
        if self.block.wraps() {
            self.text +=
                &format!("; This is loaded at ${origin:04X} and passes the end of memory, so it is assembled at 0.\n");
            self.text += &format!("{SHIFT:15} equ ${:04X}\n\n{INDENT}org 0\n", origin.wrapping_neg());
        } else if self.block.writes_org {
            self.text += &format!("{INDENT}org ${origin:04X}\n");
        }
        self.gap();
    }

    /// Leaves one empty row.
    fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    fn row(&mut self, offset: usize, statement: &str, note: &str) {
        let note = note.replace(char::is_control, " ");
        let row = format!("{INDENT}{statement:WIDTH$} ; {:04X} {note}", self.block.address(offset));
        self.text.extend([row.trim_end(), "\n"]);
    }

    fn piece(&mut self, cell: Cell, offset: usize, bytes: &[u8]) {
        let family = self.block.family;
        match cell {
            Cell::Instruction => self.instruction(offset, bytes),
            Cell::Report => self.row(offset, &data::hex(bytes), &report(bytes[0], family.is_zx81())),
            Cell::Literal => {
                let note = Literal::read(family, bytes).map(|literal| literal.describe());
                self.row(offset, &data::hex(bytes), &note.unwrap_or_default());
            }
            Cell::Include(index) => {
                let name = &self.block.includes[usize::from(index)].1;
                let quote = if name.contains('"') { '\'' } else { '"' };
                self.row(offset, &format!("incbin {quote}{name}{quote}"), "");
            }
            Cell::Data | Cell::Within => {
                for (start, statement, remark) in data::rows(family, bytes) {
                    self.row(offset + start, &statement, &remark);
                }
            }
        }
    }

    fn instruction(&mut self, offset: usize, bytes: &[u8]) {
        let decoded = self.block.decode(offset);
        if decoded.form.is_portable() && self.can_reach(offset, &decoded) {
            let name = self.labels.operand(self.block, &decoded);
            self.row(offset, &decoded.text(name.as_deref()), &self.note(&decoded).unwrap_or_default());
        } else {
            self.row(offset, &data::hex(bytes), &decoded.text(None));
        }
        if matches!(decoded.flow(), Flow::Jump(_) | Flow::Leave) {
            self.gap();
        }
    }

    /// No assembler takes a relative jump round the end of memory.
    fn can_reach(&self, offset: usize, decoded: &Decoded) -> bool {
        let (from, to) = match self.block.wraps() {
            _ if !decoded.form.operands.contains(&Operand::Relative) => return true,
            true => (offset, self.block.offset(decoded.value)),
            false => (self.block.address(offset).into(), Some(decoded.value.into())),
        };
        // pasmo takes the address after the last in memory for 0.
        to.is_some_and(|to| to.abs_diff(from) < 256) && from + 2 < 0x10000
    }

    /// The name of a restart or of a system variable, or the character that a byte may be.
    fn note(&self, decoded: &Decoded) -> Option<String> {
        let form = decoded.form;
        if form.mnemonic == "rst" {
            return (self.block.names)(decoded.value);
        }
        if form.operands.contains(&Operand::Indexed("iy")) {
            let base: u16 = if self.block.family.is_zx81() { 16384 } else { 23610 };
            return (self.block.names)(base.wrapping_add_signed(decoded.displacement.into()));
        }
        let is_number = matches!(form.mnemonic, "ld" | "cp" | "add" | "sub") && decoded.value > 9;
        let is_bare = form.operands.contains(&Operand::Byte) || self.labels.operand(self.block, decoded).is_none();
        (is_number && is_bare).then(|| format!("({})", decoded.value))
    }
}

/// The byte after an RST 8 is one less than its report's code.
fn report(byte: u8, is_zx81: bool) -> String {
    match char::from_digit(byte.wrapping_add(1).into(), if is_zx81 { 16 } else { 28 }) {
        Some(code) => format!("report {}", code.to_ascii_uppercase()),
        None => "a code for the restart".into(),
    }
}
