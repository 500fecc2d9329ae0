//! Services for the keyboard, the speaker, the tape and the clock.

use zx_roms_free::Service;
use zx_z80::Pair::{BC, DE, HL};
use zx_z80::Register::{A, B, C, D, E};
use zx_z80::flag;

use super::registers::After;
use crate::basic::control::Wait;
use crate::basic::interpreter::Interpreter;
use crate::basic::stand_in::key_table;
use crate::keyboard::key::Key;
use crate::keyboard::legends::KeyMode;
use crate::keyboard::scan::{CAPS, SYMBOL, Scan};
use crate::memory::{BasicMemory, sv, sv81};
use crate::report::Flow;
use crate::stop::Stop;

impl Interpreter<'_> {
    pub(super) fn serve_device(&mut self, service: Service) -> Flow<After> {
        let [bc, de, hl] = [BC, DE, HL].map(|pair| self.pair(pair));
        match service {
            Service::Interrupt => {
                self.read_keyboard();
                self.devices().add_frames(1);
                self.board.enable_interrupts(true);
            }
            Service::EnableAndReturn => self.board.enable_interrupts(true),
            Service::Keyboard => {
                self.read_keyboard();
                self.devices().follow_keys(1);
            }
            Service::KeyScan => self.scan_keyboard(),
            Service::KeyTest => self.test_key(),
            Service::KeyDecode if self.layout.family.is_zx81() => self.decode_key_zx81(),
            Service::KeyDecode => self.decode_key(),
            Service::KeyInput | Service::KeyInputAtOnce | Service::WaitKey => {
                return self.take_key(service == Service::WaitKey);
            }
            Service::EditLine => return self.edit_line_for_code(),
            Service::BreakKey => {
                self.devices().test_space_zx81();
                let is_breaking = self.shared.keyboard.take_break();
                self.set_flags(!is_breaking, false);
            }
            Service::ForgetKey => {
                self.board.memory.set_flag(sv81::NEW_KEY, false);
                self.board.memory.set(sv81::DEBOUNCE, 0xFF);
            }
            Service::ToggleCapsLock => {
                self.board.memory.set_flag(sv::CAPS_LOCK, !self.board.memory.flag(sv::CAPS_LOCK));
                self.set_flags(false, true);
            }
            Service::SetInput => {
                self.board.memory.write(self.board.memory.word(sv::CHANS).wrapping_add(2), &de.to_le_bytes());
                self.set_flags(true, self.has_flag(flag::ZERO));
            }
            Service::Pause => self.devices().pause(bc),
            Service::PauseFromStack => self.workspace().pop_word().map(|frames| self.devices().pause(frames))?,
            Service::Beeper => {
                self.devices().sound_and_wait(hl, u32::from(de) + 1);
                self.set_pair(DE, 0);
                self.board.enable_interrupts(true);
            }
            Service::Beep => self.devices().beep()?,
            Service::Fast | Service::Slow => self.devices().set_slow(service == Service::Slow),
            Service::FastForNow | Service::RestoreSpeed => {
                let is_slow = service == Service::RestoreSpeed && self.board.memory.flag(sv81::WANTS_SLOW);
                self.devices().show_picture_zx81(is_slow);
            }
            _ if self.layout.family.is_zx81() => return self.serve_screen_zx81(service),
            _ => return self.serve_printing(service),
        }
        Ok(After::Return)
    }

    /// Beside BASIC, the interrupt routine does not use up a tap: BASIC has yet to look.
    pub(super) fn read_keyboard(&mut self) {
        if self.basic.machine_code.interrupted.is_none() {
            self.devices().glance_at_keyboard();
        }
        self.devices().report_key();
    }

    /// KEY-SCAN (028E).
    fn scan_keyboard(&mut self) {
        self.devices().glance_at_keyboard();
        self.devices().set_matrix(false);
        let Scan { shift, key, is_valid } = Scan::of(self.board.keys.matrix);
        self.set_pair(DE, u16::from_be_bytes([shift, key]));
        self.set_pair(BC, 0xFEFE);
        self.set_flags(false, is_valid);
    }

    /// K-TEST (031E).
    fn test_key(&mut self) {
        let (shift, key) = (self.reg(D), self.reg(E));
        let is_key = Scan { shift, key, is_valid: true }.is_key();
        self.set_reg(B, shift);
        self.set_reg(D, 0);
        let code = if is_key { self.board.memory.byte(key_table(self.layout.family) + u16::from(key)) } else { key };
        self.set_reg(A, code);
        self.set_flags(is_key, false);
    }

    /// K-DECODE (0333). E is the main code, B the shift and D FLAGS. C is MODE.
    fn decode_key(&mut self) {
        let (main, shift) = (self.reg(E), self.reg(B));
        let plain = Key::Char(char::from(main).to_ascii_lowercase());
        let shifted = |shift: Key| plain.code_with(self.layout.family, &[shift], KeyMode::Letters);
        let shifts = [(SYMBOL, Key::SymbolShift), (CAPS, Key::CapsShift)].into_iter().filter(|it| it.0 == shift);
        let in_mode = |mode| plain.code_with(self.layout.family, &shifts.map(|it| it.1).collect::<Vec<_>>(), mode);
        let code = match shift {
            _ if self.reg(C) == 1 => in_mode(KeyMode::Extended),
            _ if (2..0x80).contains(&self.reg(C)) => in_mode(KeyMode::Graphics),
            SYMBOL => shifted(Key::SymbolShift),
            _ if main.is_ascii_uppercase() && self.reg(D) & 8 == 0 => Some(main + 0xA5),
            CAPS => shifted(Key::CapsShift),
            _ => self.devices().key_code(plain),
        };
        self.set_reg(A, code.filter(|_| main > b' ').unwrap_or(main));
    }

    /// From a scan in BC to the address of its code.
    fn decode_key_zx81(&mut self) {
        let (rows, columns) = (!self.reg(C), !self.reg(B));
        let place = 5 * rows.trailing_zeros() + (columns >> 1).trailing_zeros() + 39 * u32::from(columns & 1);
        self.set_pair(DE, place as u16);
        self.set_pair(HL, sv81::KEY_TABLE - 1 + place as u16);
        self.set_flags(rows.count_ones() == 1 && (columns >> 1).count_ones() == 1, false);
    }

    /// Each key comes as for WAIT-KEY, and a script's answer for INPUT serves too.
    pub(super) fn edit_line_for_code(&mut self) -> Flow<After> {
        self.echo_edit_line();
        let key = match self.shared.keyboard.typed.pop_front() {
            Some(key) => key,
            None if self.take_key(true)? == After::Stay => return Ok(After::Stay),
            None => self.reg(A),
        };
        Ok(if self.edit_for_code(key)? { After::Return } else { After::Stay })
    }

    fn take_key(&mut self, waits: bool) -> Flow<After> {
        let is_scripted = waits && !self.shared.keyboard.is_live() && self.devices().end_long_pause();
        if waits && !is_scripted && !self.shared.keyboard.may_get_keys() {
            self.basic.control.end(Stop::Pause);
            return Ok(After::Stay);
        }
        let is_new = self.board.memory.flag(sv::NEW_KEY) || is_scripted;
        let key = self.devices().take_typed().or(is_new.then(|| self.board.memory.byte(sv::LAST_K)));
        self.set_flags(key.is_some(), key.is_none());
        match key {
            Some(key) => self.screen().accept_key(key).map(|()| self.set_reg(A, key))?,
            None if waits => {
                self.basic.control.wait = Some(Wait::Busy(self.basic.meter.frames_from_now(1)));
                return Ok(After::Stay);
            }
            None => {}
        }
        Ok(After::Return)
    }
}
