//! The instructions after CB and ED.

use crate::Register::{A, B, C, F, L};
use crate::alu::{logical, parity, plain, when};
use crate::flag::{CARRY, COPIES, HALF, PARITY, SIGN, SUBTRACT, ZERO};
use crate::{Bus, Cpu, Pair};

impl Cpu {
    /// Shifts, BIT, RES and SET. With an index the operand is always in memory, and a result also goes to the register.
    #[inline(never)]
    pub(crate) fn execute_bits(&mut self, bus: &mut impl Bus, hl: Pair) -> u32 {
        let ((address, _), is_indexed) = (self.displace(bus, hl), hl != Pair::HL);
        let opcode = if is_indexed { self.fetch(bus) } else { self.fetch_opcode(bus) };
        if is_indexed {
            self.linger_on_operand(bus, 2);
        }
        let (y, z) = (opcode >> 3 & 7, opcode & 7);
        let in_memory = is_indexed || z == 6;
        let value = if in_memory { bus.read(address) } else { *self.register(z, Pair::HL) };
        if in_memory {
            bus.idle(address, 1);
        }
        let reading = 8 + 4 * u32::from(in_memory) + 4 * u32::from(is_indexed);
        let result = match opcode >> 6 {
            0 => {
                let (result, carry) = self.shifted(y, value);
                self.set_flags(logical(result) | carry);
                result
            }
            1 => {
                let copied = if in_memory { (self.memptr >> 8) as u8 } else { value };
                self.set_flags(logical(value & 1 << y) & !COPIES | copied & COPIES | HALF | self[F] & CARRY);
                return reading;
            }
            2 => value & !(1 << y),
            _ => value | 1 << y,
        };
        if in_memory {
            bus.write(address, result);
        }
        if z != 6 {
            *self.register(z, Pair::HL) = result;
        }
        reading + 3 * u32::from(in_memory)
    }

    #[inline(never)]
    pub(crate) fn execute_extended(&mut self, bus: &mut impl Bus) -> u32 {
        let opcode = self.fetch_opcode(bus);
        let (y, z, carry) = (opcode >> 3 & 7, opcode & 7, self[F] & CARRY);
        let (port, hl) = (self.get(Pair::BC), self.get(Pair::HL));
        match (opcode >> 6, z, y) {
            (1, 0, _) => {
                let value = bus.input(port);
                *self.register(y, Pair::HL) = value;
                self.set_flags(logical(value) | carry);
                self.memptr = port.wrapping_add(1);
                12
            }
            (1, 1, _) => {
                bus.output(port, if y == 6 { 0 } else { *self.register(y, Pair::HL) });
                self.memptr = port.wrapping_add(1);
                12
            }
            (1, 2, _) => {
                self.linger(bus, 7);
                let result = self.combine_pairs(hl, self.pair(y >> 1, Pair::HL), carry, y & 1 == 0);
                self.set(Pair::HL, result);
                15
            }
            (1, 3, _) => {
                self.move_pair(bus, y >> 1, Pair::HL, y & 1 != 0);
                20
            }
            (1, 4, _) => {
                self[A] = self.subtract(0, self[A], 0);
                8
            }
            (1, 5, _) => {
                self.return_from_call(bus);
                self.iff1 = self.iff2;
                14
            }
            (1, 6, _) => {
                self.mode = (y & 3).saturating_sub(1);
                8
            }
            (1, 7, 0 | 1) => {
                self.linger(bus, 1);
                *(if y == 0 { &mut self.i } else { &mut self.r }) = self[A];
                9
            }
            (1, 7, 2 | 3) => {
                self.linger(bus, 1);
                self[A] = if y == 2 { self.i } else { self.r };
                self.set_flags(plain(self[A]) | when(self.iff2, PARITY) | carry);
                9
            }
            (1, 7, 4 | 5) => {
                let (a, byte) = (self[A], bus.read(hl));
                let (digit, byte) =
                    if y == 4 { (byte & 15, a << 4 | byte >> 4) } else { (byte >> 4, byte << 4 | a & 15) };
                bus.idle(hl, 4);
                bus.write(hl, byte);
                self[A] = a & 0xF0 | digit;
                self.memptr = hl.wrapping_add(1);
                self.set_flags(logical(self[A]) | carry);
                18
            }
            // Games spend much of their time in LDIR and LDI, so each has code of its own.
            (2, 0, 6) => self.execute_block(bus, 0, 1, true),
            (2, 0, 4) => self.execute_block(bus, 0, 1, false),
            (2, 0..4, 4..) => self.execute_block(bus, z, if y & 1 == 0 { 1 } else { u16::MAX }, y >= 6),
            _ => 8,
        }
    }

    /// LDI, CPI, INI and OUTI, upwards or downwards by `step`, and their repeating forms.
    #[inline(always)]
    fn execute_block(&mut self, bus: &mut impl Bus, operation: u8, step: u16, repeats: bool) -> u32 {
        let (hl, de) = (self.get(Pair::HL), self.get(Pair::DE));
        self.set(Pair::HL, hl.wrapping_add(step));
        let goes_on = if operation < 2 {
            self.block_in_memory(bus, hl, step, operation == 1)
        } else {
            self.block_on_port(bus, hl, step, operation == 3)
        };
        if !(repeats && goes_on) {
            return 16;
        }
        bus.idle([de, hl, hl, self.get(Pair::BC)][usize::from(operation & 3)], 5);
        // The five T-states that take PC back leave their own marks on the flags.
        self.pc = self.pc.wrapping_sub(2);
        self.memptr = self.pc.wrapping_add(1);
        let (mut flags, b) = (self[F] & !COPIES | (self.pc >> 8) as u8 & COPIES, self[B]);
        if operation >= 2 {
            let moved = match (flags & CARRY, flags & SUBTRACT) {
                (0, _) => b,
                (_, 0) => b.wrapping_add(1),
                _ => b.wrapping_sub(1),
            };
            flags = (flags & !HALF | (moved ^ b) & HALF) ^ parity(moved & 7) ^ PARITY;
        }
        self.set_flags(flags);
        21
    }

    #[inline(always)]
    fn block_in_memory(&mut self, bus: &mut impl Bus, hl: u16, step: u16, is_search: bool) -> bool {
        let (value, left, flags) = (bus.read(hl), self.get(Pair::BC).wrapping_sub(1), self[F]);
        self.set(Pair::BC, left);
        let (kept, copied) = if is_search {
            bus.idle(hl, 5);
            let difference = self.subtract(self[A], value, 0);
            self.memptr = self.memptr.wrapping_add(step);
            (self[F] & (SIGN | ZERO | HALF | SUBTRACT), difference.wrapping_sub(self[F] >> 4 & 1))
        } else {
            bus.write(self.get(Pair::DE), value);
            bus.idle(self.get(Pair::DE), 2);
            self.set(Pair::DE, self.get(Pair::DE).wrapping_add(step));
            (flags & (SIGN | ZERO), value.wrapping_add(self[A]))
        };
        self.set_flags(kept | flags & CARRY | when(left != 0, PARITY) | copied & 0x08 | copied << 4 & 0x20);
        left != 0 && !(is_search && kept & ZERO != 0)
    }

    fn block_on_port(&mut self, bus: &mut impl Bus, hl: u16, step: u16, is_output: bool) -> bool {
        self.linger(bus, 1);
        let before = self.get(Pair::BC);
        self[B] = self[B].wrapping_sub(1);
        let port = if is_output { self.get(Pair::BC) } else { before };
        let value = if is_output { bus.read(hl) } else { bus.input(port) };
        if is_output {
            bus.output(port, value)
        } else {
            bus.write(hl, value)
        }
        self.memptr = port.wrapping_add(step);
        let (sum, carry) = value.overflowing_add(if is_output { self[L] } else { self[C].wrapping_add(step as u8) });
        self.set_flags(plain(self[B]) | value >> 6 & SUBTRACT | when(carry, HALF | CARRY) | parity(sum & 7 ^ self[B]));
        self[B] != 0
    }
}
