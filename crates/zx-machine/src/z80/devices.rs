//! Services for the keyboard, the speaker, the tape and the clock.

use zx_roms_free::Service;
use zx_z80::Register::{A, B, C, D, E, F};
use zx_z80::{Pair, flag};

use super::services::After;
use crate::cost::Cost;
use crate::keyboard::{Key, KeyMode};
use crate::machine::{Machine, Stop};
use crate::report::{Error, Flow};
use crate::room::Text;
use crate::run::Wait;
use crate::sysvars::{sv, sv81};

/// The Spectrum's numbers for no key and its two shifts.
const NO_KEY: u8 = 0xFF;
const CAPS: u8 = 0x27;
const SYMBOL: u8 = 0x18;

impl Machine {
    pub(super) fn serve_device(&mut self, service: Service) -> Flow<After> {
        match service {
            Service::Interrupt => {
                self.charge(Cost::Interrupt);
                self.add_frames(1);
                self.read_keyboard();
                self.enable_interrupts();
            }
            Service::EnableAndReturn => self.enable_interrupts(),
            Service::Keyboard => self.read_keyboard(),
            Service::KeyScan => self.scan_keyboard(),
            Service::KeyTest => self.test_key(),
            Service::KeyDecode if self.model.is_zx81() => self.decode_key_zx81(),
            Service::KeyDecode => self.decode_key(),
            Service::KeyInput | Service::WaitKey => return self.take_key(service == Service::WaitKey),
            Service::BreakKey => {
                let is_breaking = self.take_break();
                self.set_flags(!is_breaking, false);
            }
            Service::Pause => self.pause(self.pair(Pair::BC)),
            Service::PauseFromStack => self.pop_word().map(|frames| self.pause(frames))?,
            Service::Beeper => {
                self.sound_and_wait(self.pair(Pair::HL), u32::from(self.pair(Pair::DE)) + 1);
                self.set_pair(Pair::DE, 0);
                self.enable_interrupts();
            }
            Service::Beep => self.beep()?,
            Service::Fast | Service::Slow => self.set_slow(service == Service::Slow),
            Service::FastForNow | Service::RestoreSpeed => {
                self.show_picture_zx81(service == Service::RestoreSpeed && self.memory.flag(sv81::WANTS_SLOW));
            }
            Service::LoadBlock | Service::LoadBlockLater | Service::LoadBlockOrFail => {
                return self.load_for_code(service);
            }
            Service::SaveBlock | Service::SaveBlockLater => {
                self.save_block(self.reg(A), Text { start: self.pair(Pair::IX), length: self.pair(Pair::DE) });
                self.set_flags(true, false);
                self.enable_interrupts();
            }
            Service::SaveFile | Service::SaveFileAtOnce => {
                let (header, start) = (
                    self.pair(Pair::IX),
                    if service == Service::SaveFile { self.pair(Pair::HL) } else { self.pop_return_address() },
                );
                self.save_block(0, Text { start: header, length: 17 });
                self.save_block(0xFF, Text { start, length: self.memory.word_at(header, 11) });
            }
            Service::TapeDone => {
                self.restore_border();
                self.enable_interrupts();
            }
            _ => return self.serve_screen(service),
        }
        Ok(After::Return)
    }

    /// Beside BASIC, the interrupt routine does not use up a tap: BASIC has yet to look.
    fn read_keyboard(&mut self) {
        if self.processor.interrupted.is_none() {
            self.glance_at_keyboard();
        }
    }

    fn scan_keyboard(&mut self) {
        self.charge(Cost::KeyScan);
        self.glance_at_keyboard();
        if self.model.is_zx81() {
            return self.set_pair(Pair::HL, self.scan_zx81());
        }
        let is_down = |&number: &u8| self.keys_in_rows(0x80 >> (number % 8)) >> (4 - number / 8) & 1 != 0;
        let (shift, key, is_valid) = match (0..40).filter(is_down).collect::<Vec<u8>>()[..] {
            [] => (NO_KEY, NO_KEY, true),
            [key] => (NO_KEY, key, true),
            [key, CAPS] => (CAPS, key, true),
            [SYMBOL, key] | [key, SYMBOL] => (SYMBOL, key, true),
            [first, second, ..] => (first, second, false),
        };
        self.set_pair(Pair::DE, u16::from_be_bytes([shift, key]));
        self.set_pair(Pair::BC, 0xFEFE);
        self.set_flags(false, is_valid);
    }

    fn test_key(&mut self) {
        let (shift, key) = (self.reg(D), self.reg(E));
        let is_key = key < CAPS && !(key == SYMBOL && shift == NO_KEY);
        self.set_reg(B, shift);
        self.set_reg(D, 0);
        self.set_reg(A, if is_key { self.memory.byte(sv::KEY_TABLE + u16::from(key)) } else { key });
        self.set_flags(is_key, false);
    }

    /// E is the main code, B the shift and D FLAGS. Only the modes for keywords and letters are known.
    fn decode_key(&mut self) {
        let (main, shift) = (self.reg(E), self.reg(B));
        let plain = Key::Char(char::from(main).to_ascii_lowercase());
        let shifted = |shift: Key| plain.code_with(self.model, &[shift], KeyMode::Letters);
        let code = match shift {
            SYMBOL => shifted(Key::SymbolShift),
            _ if main.is_ascii_uppercase() && self.reg(D) & 8 == 0 => Some(main + 0xA5),
            CAPS => shifted(Key::CapsShift),
            _ => self.key_code(plain),
        };
        self.set_reg(A, code.filter(|_| main > b' ').unwrap_or(main));
    }

    /// From a scan in BC to the address of its code.
    fn decode_key_zx81(&mut self) {
        let (rows, columns) = (!self.reg(C), !self.reg(B));
        let place = 5 * rows.trailing_zeros() + (columns >> 1).trailing_zeros() + 39 * u32::from(columns & 1);
        self.set_pair(Pair::DE, place as u16);
        self.set_pair(Pair::HL, sv81::KEY_TABLE - 1 + place as u16);
        self.set_flags(rows.count_ones() == 1, false);
    }

    fn take_key(&mut self, waits: bool) -> Flow<After> {
        if waits && !self.keyboard.is_live() && !self.end_long_pause() {
            self.end(Stop::Pause);
            return Ok(After::Stay);
        }
        let is_new = self.memory.flag(sv::NEW_KEY) || (waits && !self.keyboard.is_live());
        let key = self.take_typed().or(is_new.then(|| self.memory.byte(sv::LAST_K)));
        self.set_flags(key.is_some(), key.is_none());
        match key {
            Some(key) => self.accept_key(key).map(|()| self.set_reg(A, key))?,
            None if waits => {
                self.interpreter.wait = Some(Wait::Busy(self.frames_from_now(1)));
                return Ok(After::Stay);
            }
            None => {}
        }
        Ok(After::Return)
    }

    fn load_for_code(&mut self, service: Service) -> Flow<After> {
        let Some(block) = self.next_block() else {
            self.interpreter.wait = Some(Wait::Tape(None));
            return Ok(After::Stay);
        };
        if service == Service::LoadBlockLater {
            self.processor.cpu.exchange_af();
        }
        let to = Text { start: self.pair(Pair::IX), length: self.pair(Pair::DE) };
        let (is_whole, moved) = self.transfer(&block.bytes, self.reg(A), to, self.reg(F) & flag::CARRY == 0);
        self.code.outdate();
        self.set_pair(Pair::IX, to.start.wrapping_add(moved));
        self.set_pair(Pair::DE, to.length - moved);
        self.set_pair(Pair::AF, is_whole.into());
        self.enable_interrupts();
        if service == Service::LoadBlockOrFail && !is_whole { Err(Error::TAPE) } else { Ok(After::Return) }
    }
}
