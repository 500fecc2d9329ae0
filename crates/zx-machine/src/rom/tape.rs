//! The tape and the printer on a ROM, whose routines for them are done at once.

use zx_z80::{Pair, Register, flag};

use super::landmarks::Hook;
use super::monitor::{OnRom, TapeWait};
use crate::memory::codes_zx81::NEWLINE;
use crate::memory::{Map, Text, sv, sv81};
use crate::shared::loader::{load_bytes, restore_border};
use crate::shared::tape_job::HEADER_SIZE;
use crate::stop::Stop;

/// Where the ZX81 empties its printer's buffer.
const CLEAR_BUFFER: u16 = 0x08E2;

impl OnRom<'_> {
    /// LD-BYTES, or the ZX81's NEXT-PROG. Anything but a plain block is left to the ROM and the signal.
    pub fn load(&mut self) -> Option<Stop> {
        let (de, ix) = (self.board.cpu.get(Pair::DE), self.board.cpu.get(Pair::IX));
        if self.layout.family.is_zx81() {
            self.shared.tape.data = if de < 0x8000 { self.map().file_name_zx81(de) } else { Text::default() };
        }
        if self.board.deck.is_finished() && !self.shared.outlasts_program {
            // BASIC reads a header into its workspace, just after the one that it wants.
            let workspace = self.board.memory.word(sv::WORKSP)..self.board.memory.word(sv::STKBOT);
            self.shared.tape.header = ix.wrapping_sub(HEADER_SIZE);
            let is_basic =
                self.layout.family.is_zx81() || (de == HEADER_SIZE && workspace.contains(&self.shared.tape.header));
            self.monitor.tape_wait = Some(if is_basic { TapeWait::File } else { TapeWait::Signal });
            return Some(Stop::Tape);
        }
        if self.board.hears_tape || !self.board.deck.is_at_block() {
            return None;
        }
        let (name, bytes) = self.board.deck.take_block()?;
        if self.layout.family.is_zx81() {
            let wanted = self.board.memory.bytes(self.shared.tape.data.start, self.shared.tape.data.length);
            if !wanted.is_empty() && !name.is_empty() && wanted != name {
                // The search goes on from the jump that follows.
                self.board.cpu.pc += 3;
                return None;
            }
            let room = self.board.cpu.sp.saturating_sub(sv81::VERSN);
            self.board.memory.write(sv81::VERSN, &bytes[..bytes.len().min(room.into())]);
            self.board.cpu.pc = self.landmarks().tape_done;
        } else {
            self.load_block(&bytes);
        }
        None
    }

    fn load_block(&mut self, block: &[u8]) {
        // A block may load over this address, and so start itself.
        self.board.push(self.landmarks().tape_done, &mut ());
        // With D at FF, the routine's first instruction sets the flag that says that the block's own has been read.
        let has_flag = self.board.cpu[Register::D] != 0xFF;
        load_bytes(self.board, block, has_flag);
        self.board.cpu.pc = self.board.pop();
    }

    /// SA-BYTES, or the ZX81's HEADER.
    pub fn save(&mut self) {
        let cpu = self.board.cpu;
        if self.layout.family.is_zx81() {
            let name = self.map().file_name_zx81(cpu.get(Pair::HL));
            self.shared.recorder(self.board).save_image(name);
        } else {
            let data = Text { start: cpu.get(Pair::IX), length: cpu.get(Pair::DE) };
            self.shared.recorder(self.board).save_block(cpu[Register::A], data);
            restore_border(self.board);
            self.board.cpu[Register::F] = flag::CARRY;
        }
        self.board.cpu.pc = self.landmarks().tape_done;
    }

    /// The 128's serial port has a printer on it that is always ready.
    pub fn print_serially(&mut self, hook: Hook) {
        if hook == Hook::SendScreen {
            Map { layout: self.layout, memory: &self.board.memory }.print_lines(&mut self.board.paper, sv::SCREEN, 176);
        } else {
            self.board.paper.add_ascii(self.board.cpu[Register::A]);
        }
        self.board.cpu.set(Pair::AF, flag::ZERO.into());
        self.board.cpu.pc = self.board.pop();
    }

    /// COPY-LINE prints a row of dots from HL. The ZX81's COPY-D prints D rows of characters.
    pub fn print_row(&mut self) {
        let start = self.board.cpu.get(Pair::HL);
        if self.layout.family.is_zx81() {
            let rows = self.board.memory.from(start).split(|&code| code == NEWLINE);
            for codes in rows.take(self.board.cpu[Register::D].into()) {
                self.board.paper.add_codes(codes);
            }
            self.board.cpu.pc = CLEAR_BUFFER;
            return;
        }
        self.board.print_row(*self.board.memory.record(start, 0));
        self.board.cpu.set(Pair::HL, start.wrapping_add(32));
        self.board.cpu.pc = self.board.pop();
    }
}
