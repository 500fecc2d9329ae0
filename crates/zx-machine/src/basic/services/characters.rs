//! Services from within the Spectrum's routines for printing and editing, which extensions to its BASIC call.

use zx_roms_free::Service;
use zx_z80::Pair::{BC, DE, HL};
use zx_z80::Register::{A, B, C, H};
use zx_z80::flag::ZERO;

use super::registers::After;
use crate::basic::interpreter::Interpreter;
use crate::basic::spectrum::screen::Spot;
use crate::memory::{BasicMemory, codes, sv};
use crate::report::Flow;

impl Interpreter<'_> {
    pub(super) fn serve_characters(&mut self, service: Service) -> Flow<After> {
        use Service::*;
        let [bc, de, hl] = [BC, DE, HL].map(|pair| self.pair(pair));
        let [a, b] = [A, B].map(|register| self.reg(register));
        let routines = self.layout.routines();
        match service {
            PrintFlashing => self.channels().print_flashing(a)?,
            ListCharacter => self.channels().list_character(a)?,
            PrintComma if self.layout.family.is_zx81() => self.output_zx81().comma()?,
            PrintComma => self.channels().print_out(codes::COMMA)?,
            PrintTab => self.channels().fill_to(a)?,
            MoveRight => self.channels().print_out(codes::RIGHT)?,
            MoveLeft => {
                let spot = self.given_spot();
                self.channels().move_left(spot);
            }
            MakeBlock => drop(self.channels().glyph(0x80 | b & 0x0F)),
            DrawCharacter if a >= 0xA5 => self.channels().print_plainly(a)?,
            DrawCharacter => {
                let glyph = self.channels().glyph(a);
                self.draw_glyph(glyph)?;
            }
            DrawFromFont | DrawFromOwnFont => {
                let font = if service == DrawFromFont { self.board.memory.word(sv::CHARS) } else { bc };
                if service == DrawFromFont {
                    self.basic.meter.trail.note_font(font);
                }
                self.pop_pairs(if service == DrawFromFont { &[] } else { &[BC] });
                self.board.memory.set_flag(sv::NO_LEADING_SPACE, a == b' ');
                self.draw_glyph(*self.board.memory.record(font.wrapping_add(8 * u16::from(a)), 0))?;
            }
            DrawGlyph => self.draw_glyph(*self.board.memory.record(de, 0))?,
            DrawGlyphHere | DrawStackedGlyph => {
                self.pop_pairs(if service == DrawStackedGlyph { &[DE] } else { &[] });
                let spot = self.given_spot();
                let glyph = *self.board.memory.record(self.pair(DE), 0);
                let next = self.channels().draw_glyph_here(spot, glyph);
                self.give_spot(next);
            }
            FinishControl | FinishControlInHl | LastOperand => {
                if service == LastOperand {
                    self.screen().set_output(routines.print);
                }
                let earlier = if service == FinishControlInHl { hl } else { self.board.memory.word(sv::TVDATA) };
                self.channels().finish_control(earlier, a)?;
            }
            FirstOperand | AwaitOneOperand | AwaitTwoOperands => {
                self.board.memory.set(sv::TVDATA + u16::from(service == FirstOperand), a);
                let output = if service == AwaitTwoOperands { routines.first_of_two } else { routines.last_operand };
                self.screen().set_output(output);
            }
            StackCharacter => self.workspace().push_bytes(&[a]).map(|()| self.point_at_stack())?,
            FindMessage => {
                let start = self.find_message(de, a);
                self.set_pair(DE, start);
                self.set_flags(a < 32 || self.board.read(start) < b'A', false);
            }
            ScrollIfZero if self.has_flag(ZERO) => return Ok(self.go_to(ScrollUpper)),
            GrowLowerScreen => {
                self.screen().grow_lower_screen(a).map(|()| self.board.memory.set_flag(sv::TO_LOWER_SCREEN, true))?
            }
            ResetLowerChannel => self.screen().reset_lower_channel()?,
            AttributesOfRows | TimesThirtyTwo => {
                if service == AttributesOfRows {
                    let page = self.reg(H).rotate_right(3).wrapping_sub(1) | 0x50;
                    self.set_pair(DE, u16::from_be_bytes([page, hl as u8]));
                }
                let count = if service == AttributesOfRows { bc.swap_bytes() } else { hl } << 5;
                self.set_pair(HL, count);
                self.set_pair(BC, count);
            }
            OpenOffset | OpenExactOffset => {
                let channel =
                    self.board.memory.word(sv::CHANS).wrapping_add(de).wrapping_sub((service == OpenOffset).into());
                self.screen().select_channel(channel);
            }
            UsePrinter => self.board.memory.set_flag(sv::TO_PRINTER, true),
            AddCharacter => self.workspace().insert_at_cursor(&[a])?,
            ShowEditLine => self.echo_edit_line(),
            EmptyEditLine => self.change_line(codes::EDIT)?,
            CutArc => self.screen().cut_for_code().map(|chords| self.set_reg(B, chords))?,
            _ => return self.serve_pointers(service),
        }
        Ok(After::Return)
    }

    pub(super) fn given_spot(&self) -> Spot {
        Spot { row: self.reg(B), column: self.reg(C), address: self.pair(HL) }
    }

    /// The place after it is left in the registers, and not stored.
    fn draw_glyph(&mut self, glyph: [u8; 8]) -> Flow {
        let spot = self.given_spot();
        let next = self.channels().draw_glyph(spot, glyph)?;
        self.give_spot(next.unwrap_or(spot));
        Ok(())
    }

    pub(super) fn give_spot(&mut self, Spot { row, column, address }: Spot) {
        self.set_pair(BC, u16::from_be_bytes([row, column]));
        self.set_pair(HL, address);
    }
}
