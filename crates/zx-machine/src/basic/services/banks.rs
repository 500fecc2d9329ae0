//! Services for paging: the 128's swapping of its ROMs, and the TS2068's dispatcher.

use zx_roms_free::Service;
use zx_z80::Pair::IX;
use zx_z80::Register::{A, B, C};

use super::registers::After;
use crate::basic::boot::CHANNELS_TS2068;
use crate::basic::interpreter::Interpreter;
use crate::basic::machine_code::DISPATCHER_MOVE;
use crate::memory::{DISPATCHER, sv, sv128, timex};
use crate::report::Flow;

// The TS2068's numbers for its banks.
const DOCK: u8 = 0;
const EXROM: u8 = 0xFE;
const HOME: u8 = 0xFF;
/// The bit of its port FF that puts the EXROM in the cartridge's place.
const USES_EXROM: u8 = 0x80;
/// Set in a number for the dispatcher to jump, and not call.
const JUMPS: u16 = 0x8000;
/// The machine stack and the dispatcher stand in the place of the second display file, which needs this much more.
const SECOND_FILE: std::ops::Range<u16> = 0x6000..0x7B00;
const MOVED: u16 = DISPATCHER.end - SECOND_FILE.start;
const OPENED: u16 = SECOND_FILE.end - DISPATCHER.end;

impl Interpreter<'_> {
    pub(super) fn serve_banks(&mut self, service: Service) -> Flow<After> {
        Ok(match service {
            Service::SwapRoms => self.swap_roms(),
            Service::CallBasicRom => {
                let at = self.board.pop();
                self.board.memory.set_word(sv128::RETADDR, at.wrapping_add(2));
                self.swap_roms();
                self.call(self.board.memory.word(at), Service::BasicRomDone)
            }
            Service::BasicRomDone => {
                self.swap_roms();
                self.push_word(self.board.memory.word(sv128::RETADDR));
                After::Return
            }
            Service::EnableBank => {
                self.enable_bank(self.reg(B), self.reg(C));
                After::Return
            }
            Service::GoToBank => {
                let [_, chunks, address] = [(); 3].map(|()| self.board.pop());
                self.enable_bank((chunks >> 8) as u8, chunks as u8);
                self.set_pair(IX, address);
                self.jump(address)
            }
            Service::CallBank => {
                let [back, _, _, chunks, address] = [(); 5].map(|()| self.board.pop());
                self.call_bank(back, (chunks >> 8) as u8, chunks as u8, address)
            }
            Service::BankDone => {
                let [banks, control] = self.board.pop().to_le_bytes();
                let control = self.board.latches().control & !USES_EXROM | control & USES_EXROM;
                self.page_timex(banks, control);
                After::Return
            }
            Service::Dispatch => self.dispatch(),
            Service::SetVideoMode => self.set_video_mode().map(|()| After::Return)?,
            _ => return self.serve_operation(service),
        })
    }

    fn swap_roms(&mut self) -> After {
        self.page_128(self.board.memory.byte(sv128::BANKM) ^ sv128::BASIC_ROM);
        self.board.enable_interrupts(true);
        After::Return
    }

    /// Pages as the 128's ROM does, which keeps a copy of the port's value in BANKM.
    pub fn page_128(&mut self, paging: u8) {
        self.board.memory.set(sv128::BANKM, paging);
        self.devices().write_port(sv128::PAGING_PORT, paging);
    }

    fn page_timex(&mut self, banks: u8, control: u8) {
        self.devices().write_port(timex::CONTROL_PORT, control);
        self.devices().write_port(timex::BANK_PORT, banks);
    }

    /// `absent` has a 0 for each chunk that is to come from the bank.
    fn enable_bank(&mut self, bank: u8, absent: u8) {
        let latches = self.board.latches();
        match bank {
            DOCK => self.page_timex(!absent, latches.control & !USES_EXROM),
            EXROM if absent & 1 == 0 => self.page_timex(latches.banks | 1, latches.control | USES_EXROM),
            _ if absent & 1 == 0 => self.page_timex(latches.banks & absent, latches.control & !USES_EXROM),
            _ => self.page_timex(latches.banks & absent, latches.control),
        }
    }

    fn call_bank(&mut self, back: u16, bank: u8, absent: u8, address: u16) -> After {
        let latches = self.board.latches();
        let moved = if self.board.memory.byte(timex::VIDMOD) == 0 { 0 } else { DISPATCHER_MOVE };
        self.push_word(back);
        self.push_word(u16::from_le_bytes([latches.banks, latches.control]));
        self.push_word(self.address(Service::BankDone) + moved);
        self.enable_bank(bank, absent);
        self.jump(address)
    }

    /// The number is on the machine stack, over the sizes of any parameters there.
    fn dispatch(&mut self) -> After {
        let [back, number] = [(); 2].map(|()| self.board.pop());
        let Some((address, is_in_exrom)) = Service::dispatched(number & !JUMPS) else {
            self.refuse_code();
            return After::Stay;
        };
        let (bank, absent) = if is_in_exrom { (EXROM, 0xFE) } else { (HOME, 0) };
        if number & JUMPS != 0 {
            self.enable_bank(bank, absent);
            return self.jump(address);
        }
        self.board.cpu.sp = self.board.cpu.sp.wrapping_add(4);
        self.call_bank(back, bank, absent, address)
    }

    /// CHNG-V (0E8E in the EXROM). The stack and the dispatcher go to the top of memory, and the UDGs under them.
    fn set_video_mode(&mut self) -> Flow {
        let mode = self.reg(A);
        let was_open = self.board.memory.byte(timex::VIDMOD) != 0;
        if was_open != (mode != 0) {
            let [graphics, high] = [self.board.memory.word(sv::UDG), SECOND_FILE.start + DISPATCHER_MOVE];
            let length = if was_open { high.saturating_sub(graphics) } else { graphics.wrapping_neg() };
            if was_open {
                self.workspace().reclaim(CHANNELS_TS2068, OPENED);
                self.board.memory.copy(high, SECOND_FILE.start, MOVED);
                self.board.memory.copy(graphics, graphics.wrapping_add(MOVED), length);
            } else {
                self.workspace().make_room(CHANNELS_TS2068 - 1, OPENED.into(), 0)?;
                self.board.memory.copy(graphics, graphics.wrapping_sub(MOVED), length);
                self.board.memory.copy(SECOND_FILE.start, high, MOVED);
                self.board.memory.fill(SECOND_FILE.start, SECOND_FILE.len() as u16, 0);
            }
            let by = if was_open { DISPATCHER_MOVE.wrapping_neg() } else { DISPATCHER_MOVE };
            self.board.memory.add(sv::UDG, if was_open { MOVED } else { MOVED.wrapping_neg() });
            for pointer in [sv::ERR_SP, sv::LIST_SP, timex::MSTBOT] {
                self.board.memory.add(pointer, by);
            }
            self.board.cpu.sp = self.board.cpu.sp.wrapping_add(by);
            self.basic.meter.stack_top = self.basic.meter.stack_top.wrapping_add(by);
            self.basic.code.outdate();
        }
        self.board.memory.set(timex::VIDMOD, mode);
        let control = self.board.latches().control & USES_EXROM | mode & !USES_EXROM;
        self.devices().write_port(timex::CONTROL_PORT, control);
        Ok(())
    }
}
