//! The later parts of routines. A program copies the start of one so as to change it, and jumps back for the rest.

use zx_roms_free::Service;
use zx_z80::Pair::{AF, BC, DE, HL, IX};
use zx_z80::Register::{A, B, C, D, H, L};
use zx_z80::flag::ZERO;

use super::registers::After;
use crate::basic::interpreter::Interpreter;
use crate::basic::spectrum::screen::Spot;
use crate::memory::{BasicMemory, cell_address, codes, sv};
use crate::report::Flow;

impl Interpreter<'_> {
    pub(super) fn serve_tail(&mut self, service: Service) -> Flow<After> {
        use Service::*;
        let [de, hl] = [DE, HL].map(|pair| self.pair(pair));
        let [a, b, c] = [A, B, C].map(|register| self.reg(register));
        match service {
            TradeColours => {
                let row = self.screen().trade_colours();
                self.set_pair(BC, u16::from_be_bytes([row, 33]));
            }
            LowerScreenGrown => {
                self.pop_pairs(&[HL]);
                self.board.memory.set(sv::P_FLAG, self.reg(L));
                self.pop_pairs(&[HL]);
                self.board.memory.set_word(sv::ATTR_T, self.pair(HL));
                self.screen().keep_upper_position();
                self.pop_pairs(&[BC]);
            }
            SetLowerChannel | SetLowerChannelToDe => {
                let routines = self.layout.routines();
                self.board.memory.set_word(hl, if service == SetLowerChannel { routines.print } else { de });
                self.board.memory.set_word(hl.wrapping_add(2), routines.key);
                self.set_pair(BC, 0x1721);
                return Ok(self.go_to(SetPosition));
            }
            SetLowerRow => {
                self.set_reg(A, a.wrapping_add(self.board.memory.byte(sv::DF_SZ)).wrapping_sub(24));
                return Ok(self.go_to(SetRow));
            }
            SetRow | SetColumn => {
                let start = if service == SetRow { cell_address(24u8.wrapping_sub(a), 0) } else { hl };
                let spot = Spot { row: b, column: c, address: start.wrapping_add(33u8.wrapping_sub(c).into()) };
                self.screen().store_spot(spot);
                self.give_spot(spot);
            }
            PlotUnrecorded => {
                let recorded = self.board.memory.word(sv::COORDS);
                self.screen().plot(c, b)?;
                self.board.memory.set_word(sv::COORDS, recorded);
            }
            PlotAtAddress => self.screen().change_pixels(hl, 0x80u8.rotate_right(a.into())),
            PlotByRotation => self.screen().change_pixels(hl, !a.rotate_right(b.into())),
            PlotByMask => self.screen().change_pixels(hl, !a),
            DrawGraphic => return Ok(self.go_to(DrawCharacter)),
            PrintLastDigit => {
                self.channels().print(a.wrapping_add(b'0'))?;
                self.pop_pairs(&[HL, DE]);
            }
            PrintAtBc => self.channels().print_all(&[codes::AT, c, b])?,
            PrintTabBc => self.channels().print_all(&[codes::TAB, c, b])?,
            PrintControl => self.channels().print_all(&[a, c, b])?,
            CapsShift => {
                let is_down = self.devices().keys_in_rows(1) & 1 != 0;
                self.set_flags(!is_down, self.has_flag(ZERO));
            }
            StepLineNumber | StepLineNumberInDe => {
                let (at, number) = match service {
                    StepLineNumber => (hl, self.board.memory.word(hl)),
                    _ => (hl.wrapping_sub(1), de),
                };
                let next = self.program().find_line(number.wrapping_add(1)).address;
                let later = if self.map().is_line(next) { next } else { self.program().find_line(number).address };
                if self.map().is_line(later) && !self.board.memory.flag(sv::INPUTTING) {
                    self.board.memory.set_word(at, self.map().line_number_at(later));
                }
            }
            KeyTaken => {
                self.pop_pairs(&[AF]);
                return Ok(self.obey_mode_key());
            }
            BeeperWithInterrupts => return Ok(self.go_to(Beeper)),
            BeeperLoop => {
                // The low two bits of the delay have become the place at which the loop is entered.
                let fine = self.address(BeeperLoop).wrapping_sub(self.pair(IX)) & 3;
                self.set_pair(HL, u16::from_be_bytes([self.reg(H), self.reg(L) << 2]) | fine);
                return Ok(self.go_to(Beeper));
            }
            LoadUnlessBroken if self.has_flag(ZERO) => return Ok(self.jump(self.board.cpu.pc + 1)),
            LoadUnlessBroken => {}
            ListAfterNumber | ListText => {
                let marker = if service == ListText { 0 } else { self.reg(D) };
                if marker != 0 {
                    self.channels().print(marker)?;
                }
                self.channels().omit_next_space(marker != 0 || service == ListText);
                let text = if service == ListText { hl } else { hl.wrapping_add(3) };
                self.channels().list_text(text).map(|next| self.set_pair(HL, next))?;
            }
            AnyEditedKey if !(codes::EDIT..codes::INK).contains(&a) => return Ok(self.go_to(AddCharacter)),
            EditingKey | AnyEditedKey if a == codes::ENTER => {
                self.pop_pairs(&[HL]);
                self.leave_editor();
            }
            EditingKey | AnyEditedKey => self.change_line(a)?,
            EditLoop if self.edit_line_for_code()? == After::Stay => return Ok(After::Stay),
            EditLoop => self.leave_editor(),
            _ => return self.serve_device(service),
        }
        Ok(After::Return)
    }

    /// A key that changes the mode is obeyed here, and the caller is told that no key has come.
    fn obey_mode_key(&mut self) -> After {
        match self.reg(A) {
            codes::CAPS_LOCK => return self.go_to(Service::ToggleCapsLock),
            key @ (14 | 15) => {
                let mode = key - codes::ENTER;
                self.board.memory.set(sv::MODE, if self.board.memory.byte(sv::MODE) == mode { 0 } else { mode });
                self.set_flags(false, true);
            }
            _ => self.set_flags(true, false),
        }
        After::Return
    }

    /// ED-END (1026). The editor has had its own handler of errors.
    fn leave_editor(&mut self) {
        self.pop_pairs(&[HL, HL]);
        self.board.memory.set_word(sv::ERR_SP, self.pair(HL));
    }
}
