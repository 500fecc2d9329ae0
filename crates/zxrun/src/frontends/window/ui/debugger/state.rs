//! The stack, with BASIC's variables or else the registers and memory.

use zx_debug::Register;
use zx_session::{CodeView, memory_character, wording};

use super::panel::DebuggerPanel;
use super::text::{self, ROW, SIZE};
use crate::frontends::window::ui::area::Area;
use crate::frontends::window::ui::canvas::{Canvas, Style, Target};
use crate::frontends::window::ui::colour;

pub const HEIGHT: f32 = 300.0;
const HEADING: f32 = 24.0;
const MOST_STACK_ROWS: usize = 4;
/// Variables stand in columns of this many characters, and a long one takes several.
const COLUMN: usize = 18;
/// The width of a byte in hexadecimal, in characters.
const BYTE: f32 = 2.75;
const REGISTERS: [&str; 14] = ["AF", "BC", "DE", "HL", "IX", "IY", "SP", "AF'", "BC'", "DE'", "HL'", "I", "IM", "PC"];

/// Returns the room under it.
fn draw_heading(canvas: &mut Canvas<'_>, area: Area, heading: &str, aside: &str) -> Area {
    let (top, rest) = area.split_top(HEADING);
    canvas.text(top, heading, Style::bold(SIZE, colour::ACCENT));
    canvas.text(top, aside, Style::plain(11.0, colour::FAINT).right());
    rest
}

fn more(count: usize) -> String {
    if count > 0 { format!("{count} more") } else { String::new() }
}

/// A level of the stack, with only the last part of the path that it ends in.
fn without_folders(level: &str) -> String {
    match level.rsplit_once("  (").and_then(|(text, path)| Some((text, path.rsplit_once(['/', '\\'])?.1))) {
        Some((text, name)) => format!("{text}  ({name}"),
        None => level.to_owned(),
    }
}

fn ink(is_changed: bool) -> u32 {
    if is_changed { colour::CHANGED } else { colour::TEXT }
}

impl DebuggerPanel {
    pub fn draw_state(&self, canvas: &mut Canvas<'_>, area: Area) {
        canvas.fill(area, colour::BAR);
        canvas.target(area, Target::Nothing);
        let stack_rows = self.inspection.stack.len().min(MOST_STACK_ROWS);
        let (rest, stack) = area.inset(12.0, 4.0).split_bottom(HEADING + stack_rows as f32 * ROW + 1.0);
        let rows = draw_heading(canvas, stack, "Stack", &more(self.inspection.stack.len() - stack_rows));
        let code_depth = self.inspection.code.as_ref().map_or(0, |code| code.depth);
        for (row, (depth, level)) in rows.rows(ROW).zip(self.inspection.stack.iter().enumerate()) {
            let level = without_folders(level);
            if depth < code_depth {
                canvas.text(row, &level, Style::fixed(SIZE, colour::TEXT));
            } else {
                text::draw(canvas, row, &zx_listing::glyphs(self.inspection.family, &level), colour::TEXT);
            }
        }
        match &self.inspection.code {
            Some(code) => {
                let (registers, memory) = rest.split_top(HEADING + 2.0 * ROW + 1.0);
                self.draw_registers(canvas, registers, code);
                self.draw_memory(canvas, memory, code);
            }
            None => self.draw_variables(canvas, rest),
        }
    }

    fn draw_variables(&self, canvas: &mut Canvas<'_>, area: Area) {
        let pitch = text::pitch(canvas);
        let rows = Vec::from_iter(area.split_top(HEADING).1.rows(ROW));
        let width = ((area.width / pitch) as usize).max(1);
        let mut unseen = self.inspection.variables.iter().skip(self.variables_scroll).peekable();
        let mut place = [0, 0];
        while let Some(variable) = unseen.peek() {
            let glyphs = zx_listing::glyphs(self.inspection.family, &wording::variable(&variable.0, &variable.1));
            let [row, column] = if place[1] > 0 && place[1] + glyphs.len() > width { [place[0] + 1, 0] } else { place };
            if row >= rows.len() {
                break;
            }
            let pieces = text::wrap(&glyphs, width);
            for (piece, own) in pieces.iter().zip(&rows[row..]) {
                text::draw(
                    canvas,
                    own.split_left(column as f32 * pitch).1,
                    piece,
                    ink(!self.earlier.variables.contains(variable)),
                );
            }
            let end = column + pieces[pieces.len() - 1].len();
            place = [row + pieces.len() - 1, (end + 2).next_multiple_of(COLUMN)];
            unseen.next();
        }
        draw_heading(canvas, area, "Variables", &more(unseen.count()));
    }

    fn draw_registers(&self, canvas: &mut Canvas<'_>, area: Area, code: &CodeView) {
        let interrupts = if code.cpu.iff1 { "on" } else { "off" };
        let rest = draw_heading(canvas, area, "Registers", "");
        let flags = format!("flags {}  interrupts {interrupts}", code.flags);
        let earlier = self.earlier.code.as_ref();
        let style = Style::fixed(SIZE, ink(earlier.is_some_and(|earlier| earlier.flags != code.flags)));
        canvas.text(area.split_top(HEADING).0, &flags, style.right());
        let width = rest.width / 7.0;
        let pitch = text::pitch(canvas);
        for (at, name) in REGISTERS.into_iter().enumerate() {
            let Some(register) = Register::named(name) else { continue };
            let cell = rest.part((at % 7) as f32 * width, (at / 7) as f32 * ROW, width - 4.0, ROW);
            let is_word = register.most() > 0xFF;
            if is_word && (canvas.target(cell, Target::Register(name)) || name == self.pointer.0) {
                canvas.rounded(cell, 3.0, colour::RAISED);
            }
            let value = register.read(&code.cpu);
            let digits = if is_word { format!("{value:04X}") } else { format!("{value:02X}") };
            let is_changed = name != "PC" && earlier.is_some_and(|earlier| register.read(&earlier.cpu) != value);
            let (label, figures) = cell.split_left(3.0 * pitch + 1.0);
            canvas.text(label, name, Style::fixed(SIZE, colour::FAINT).right());
            canvas.text(figures.split_left(4.0).1, &digits, Style::fixed(SIZE, ink(is_changed)));
        }
    }

    fn draw_memory(&self, canvas: &mut Canvas<'_>, area: Area, code: &CodeView) {
        let (name, scroll) = self.pointer;
        let rest = draw_heading(
            canvas,
            area,
            &format!("Memory at {name}"),
            "A click on a register shows its memory, and one on a byte its writer",
        );
        let pitch = text::pitch(canvas);
        let count: u16 = if rest.width / pitch >= 66.0 { 16 } else { 8 };
        let pointer = Register::named(name).map_or(0, |register| register.read(&code.cpu));
        let first = (pointer - pointer % count).wrapping_add((scroll as u16).wrapping_sub(1).wrapping_mul(count));
        for (row, index) in rest.rows(ROW).zip(0..) {
            let start = first.wrapping_add(index * count);
            canvas.text(row, &format!("{start:04X}"), Style::fixed(SIZE, colour::FAINT));
            for offset in 0..count {
                let address = start.wrapping_add(offset);
                let byte = code.memory[usize::from(address)];
                let cell = row.part((4.6 + BYTE * f32::from(offset)) * pitch, 0.0, BYTE * pitch, ROW);
                if canvas.target(cell, Target::Byte(address)) || address == pointer {
                    canvas.fill(cell, if address == pointer { colour::CHOSEN } else { colour::RAISED });
                }
                let is_changed =
                    self.earlier.code.as_ref().is_some_and(|earlier| earlier.memory[usize::from(address)] != byte);
                canvas.text(cell, &format!("{byte:02X}"), Style::fixed(SIZE, ink(is_changed)).centred());
                let letter =
                    row.part((5.4 + BYTE * f32::from(count) + f32::from(offset)) * pitch, 0.0, 2.0 * pitch, ROW);
                canvas.text(
                    letter,
                    &memory_character(self.inspection.family, byte).to_string(),
                    Style::fixed(SIZE, colour::FAINT),
                );
            }
        }
    }
}
