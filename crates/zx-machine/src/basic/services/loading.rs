//! Services for the tape: whole files, whole blocks, and the edges that a program's own loader counts.

use zx_roms_free::Service;
use zx_syntax::Word;
use zx_z80::Pair::{BC, DE, HL, IX};
use zx_z80::Register::{A, B, C, D, F, H, L};
use zx_z80::flag::{CARRY, ZERO};

use super::registers::After;
use crate::basic::control::Wait;
use crate::basic::interpreter::Interpreter;
use crate::basic::tape::load::CODE;
use crate::memory::{Text, sv};
use crate::report::{self, Flow};
use crate::shared::loader::load_bytes;
use crate::shared::tape_job::HEADER_SIZE;

const ULA_PORT: u16 = 0xFE;
/// The bit of C that has the tape's last level.
const LEVEL: u8 = 0x20;
/// B as a bit begins, and the most that it reaches in a 0.
const BIT_COUNT: u8 = 0xB0;
const LONGEST_ZERO: u8 = 0xCB;

impl Interpreter<'_> {
    /// The TS2068 has these routines at other addresses, in its second ROM.
    fn tape_address(&self, service: Service) -> u16 {
        let spectrum = service.address(zx_model::Family::Spectrum).unwrap_or_default();
        spectrum - if self.layout.family == zx_model::Family::Ts2068 { Service::TAPE_OFFSET } else { 0 }
    }

    pub(super) fn serve_edges(&mut self, service: Service) -> Option<After> {
        match service {
            Service::OneEdge => drop(self.find_edge(22)),
            Service::OneEdgeAfterWait => drop(self.find_edge(self.reg(A).wrapping_sub(1) as u64 + 1)),
            Service::OneEdgeAtOnce | Service::OneEdgeAfterDelay => drop(self.find_edge(0)),
            Service::TwoEdges => drop(self.find_two_edges()),
            Service::LoadAfterSync => {
                self.set_reg(C, self.reg(C) ^ 3);
                self.set_reg(H, 0);
                self.set_reg(B, BIT_COUNT);
                self.spend(41);
                return Some(self.jump(self.tape_address(Service::LoadByte)));
            }
            Service::LoadStoring => return Some(self.store_loaded_byte()),
            Service::LoadByte | Service::LoadBits => return Some(self.load_bits(service == Service::LoadByte)),
            _ => return None,
        }
        Some(After::Return)
    }

    /// LD-EDGE-1 (05E7). It waits, and then counts its looks in B until the level is not the one in C.
    fn find_edge(&mut self, waits: u64) -> bool {
        self.spend(if waits == 0 { 0 } else { 6 + 16 * waits });
        loop {
            self.set_reg(B, self.reg(B).wrapping_add(1));
            if self.reg(B) == 0 {
                self.spend(15);
                self.set_flags(false, true);
                return false;
            }
            self.spend(27);
            if self.board.listen_to_tape().unwrap_or(false) != (self.reg(C) & LEVEL != 0) {
                break;
            }
            self.spend(32);
        }
        self.set_reg(C, !self.reg(C));
        self.set_reg(A, self.reg(C) & 7 | 8);
        self.spend(64);
        self.board.write_port(ULA_PORT, self.reg(A));
        self.spend(14);
        self.set_flags(true, false);
        true
    }

    fn find_two_edges(&mut self) -> bool {
        self.spend(22);
        self.find_edge(22) && self.find_edge(22)
    }

    /// LD-8-BITS (05CA). H keeps the checksum.
    fn load_bits(&mut self, is_whole: bool) -> After {
        let mut byte = if is_whole { 1 } else { self.reg(L) };
        let mut is_done = false;
        for _ in 0..8 {
            self.spend(58);
            if !self.find_two_edges() {
                return After::Return;
            }
            is_done = byte >= 0x80;
            byte = byte << 1 | u8::from(self.reg(B) > LONGEST_ZERO);
            self.set_reg(B, BIT_COUNT);
            if is_done {
                break;
            }
        }
        self.set_reg(L, byte);
        if !is_done {
            return self.jump(self.tape_address(Service::LoadBits));
        }
        self.set_reg(H, self.reg(H) ^ byte);
        self.spend(32);
        if self.pair(DE) != 0 {
            return self.jump(self.tape_address(Service::LoadStoring));
        }
        self.set_reg(A, self.reg(H));
        self.set_flags_for(self.reg(H).cmp(&1));
        After::Return
    }

    /// LD-LOOP (05A9). The other AF says whether the byte is the flag, and whether it is to be loaded or verified.
    fn store_loaded_byte(&mut self) -> After {
        let byte = self.reg(L);
        let to = self.pair(IX);
        self.board.cpu.exchange_af();
        let (is_flag, is_loading) = (!self.has_flag(ZERO), self.has_flag(CARRY));
        let wanted = if is_flag { self.reg(A) } else { self.board.read(to) };
        if (is_flag || !is_loading) && byte != wanted {
            self.set_flags(false, false);
            return After::Return;
        }
        self.set_reg(F, self.reg(F) | ZERO);
        self.board.cpu.exchange_af();
        if !is_flag {
            self.poke(to, byte);
            self.set_pair(IX, to.wrapping_add(1));
            self.set_pair(DE, self.pair(DE).wrapping_sub(1));
        }
        self.set_reg(B, BIT_COUNT + 2);
        self.spend(83);
        self.jump(self.tape_address(Service::LoadByte))
    }

    pub(super) fn serve_loading(&mut self, service: Service) -> Flow<After> {
        use Service::*;
        let [bc, de, hl, ix] = [BC, DE, HL, IX].map(|pair| self.pair(pair));
        match service {
            LoadBlock => {
                self.push_word(self.tape_address(TapeDone));
                self.set_reg(F, self.reg(F) & CARRY | if self.reg(D) == 0xFF { ZERO } else { 0 });
                self.board.cpu.exchange_af();
                return Ok(self.jump(self.tape_address(LoadBlockLater)));
            }
            LoadBlockLater | LoadBlockInC | LoadBlockAtLeader => return Ok(self.load_block()),
            LoadData | LoadDataAtIx | LoadBlockOrFail => {
                if service == LoadData {
                    self.set_pair(IX, hl);
                    self.set_flags(self.board.memory.byte(sv::T_ADDR) != 2, false);
                }
                self.set_reg(A, if service == LoadBlockOrFail { self.reg(A) } else { 0xFF });
                let checked =
                    if self.address(LoadChecked) == 0 { self.board.cpu.pc + 3 } else { self.address(LoadChecked) };
                self.push_word(checked);
                return Ok(self.jump(self.tape_address(LoadBlock)));
            }
            LoadChecked if self.has_flag(CARRY) => {}
            LoadChecked => return Err(report::Error::TAPE),
            TapeCommandForCode => {
                self.board.memory.write(ix.wrapping_add(13), &bc.to_le_bytes());
                self.board.memory.set(ix, CODE);
                self.set_pair(HL, bc);
                return Ok(self.go_to(TapeCommand));
            }
            TapeCommand if self.board.memory.byte(sv::T_ADDR) == 0 => return Ok(self.go_to(SaveFile)),
            TapeCommand | LoadFile => {
                self.shared.tape.header = ix;
                self.shared.tape.data = Text { start: hl, length: self.board.memory.word_at(ix, 11) };
                let commands = [Word::Load, Word::Load, Word::Verify, Word::Merge];
                let word = commands[usize::from(self.board.memory.byte(sv::T_ADDR) & 3)];
                self.search_tape(word)?;
            }
            SaveBlock | SaveBlockLater | SaveBlockWithLeader => {
                self.save_block(self.reg(A), Text { start: ix, length: de });
                self.set_flags(true, false);
                self.board.enable_interrupts(true);
            }
            SaveFile | SaveFileAtOnce => {
                let start = if service == SaveFile { hl } else { self.board.pop() };
                let length = self.board.memory.word_at(ix, 11);
                self.save_block(0, Text { start: ix, length: HEADER_SIZE });
                self.save_block(0xFF, Text { start, length });
            }
            TapeDone => {
                self.devices().restore_border();
                self.board.enable_interrupts(true);
            }
            LoadImage => return self.load_image_for_code(!self.has_flag(CARRY)),
            LoadAnyImage => return self.load_image_for_code(false),
            SaveImage | SaveImageEarly => {
                let name = self.map().file_name_zx81(de);
                self.shared.recorder(self.board).save_image(name);
            }
            BreakInLoading if self.reg(D) == 0 => return Ok(self.go_to(Reset)),
            BreakInLoading => return Err(report::Error::BREAK_REPEATS),
            _ => return self.serve_banks(service),
        }
        Ok(After::Return)
    }

    /// The next block, once there is one and it has been heard.
    fn next_block(&mut self) -> Option<(Vec<u8>, std::sync::Arc<[u8]>)> {
        let block = self.take_sounded_block();
        self.basic.control.wait = block.is_none().then_some(Wait::Tape(None));
        block
    }

    /// With the zero flag set, the block's own flag is loaded as data.
    fn load_block(&mut self) -> After {
        let Some((_, bytes)) = self.next_block() else { return After::Stay };
        self.board.cpu.exchange_af();
        let has_flag = !self.has_flag(ZERO);
        load_bytes(self.devices().timed_board(), &bytes, has_flag);
        self.basic.code.outdate();
        After::Return
    }

    fn load_image_for_code(&mut self, is_named: bool) -> Flow<After> {
        let de = self.pair(DE);
        self.shared.tape.data = if is_named { self.map().file_name_zx81(de) } else { Text::default() };
        let Some((name, image)) = self.next_block() else { return Ok(After::Stay) };
        if is_named && !name.is_empty() && name != self.map().text(self.shared.tape.data) {
            return Ok(After::Stay);
        }
        self.load_image(&image);
        // T ADDR has been loaded too, so a statement that called this goes on as SAVE, and finds no name.
        let is_from_usr = self.board.memory.word(self.board.cpu.sp) == self.address(Service::StackBc);
        if is_from_usr { Err(report::Error::NONSENSE) } else { Ok(After::Return) }
    }
}
