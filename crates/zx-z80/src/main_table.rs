//! The instructions with no prefix, or with DD or FD, which put IX or IY in the place of HL.

use crate::Register::{A, B};
use crate::{Bus, Cpu, Pair, Transfer, read_word};

/// The field that stands for (HL).
const MEMORY: u8 = 6;

impl Cpu {
    /// The register that a field names. With a prefix, H and L are the halves of the index register.
    #[inline(always)]
    pub(crate) fn register(&mut self, field: u8, hl: Pair) -> &mut u8 {
        let field = usize::from(field & 7);
        &mut self.registers[if field >> 1 == 2 { hl as usize + (field & 1) } else { field }]
    }

    /// BC, DE, HL and SP.
    #[inline(always)]
    pub(crate) fn pair(&self, field: u8, hl: Pair) -> u16 {
        [Pair::BC, Pair::DE, hl].get(usize::from(field & 3)).map_or(self.sp, |&pair| self.get(pair))
    }

    #[inline(always)]
    pub(crate) fn set_pair(&mut self, field: u8, hl: Pair, value: u16) {
        match [Pair::BC, Pair::DE, hl].get(usize::from(field & 3)) {
            Some(&pair) => self.set(pair, value),
            None => self.sp = value,
        }
    }

    /// The address of (HL) or (IX+d), and the T-states that the displacement adds.
    #[inline(always)]
    pub(crate) fn operand_address(&mut self, bus: &mut impl Bus, hl: Pair) -> (u16, u32) {
        let found = self.displace(bus, hl);
        if hl != Pair::HL {
            self.linger_on_operand(bus, 5);
        }
        found
    }

    /// The same, for the instructions that fetch another byte while they add.
    #[inline(always)]
    pub(crate) fn displace(&mut self, bus: &mut impl Bus, hl: Pair) -> (u16, u32) {
        if hl == Pair::HL {
            return (self.get(hl), 0);
        }
        self.memptr = self.get(hl).wrapping_add_signed((self.fetch(bus) as i8).into());
        (self.memptr, 8)
    }

    /// `LD rr,(nn)` and `LD (nn),rr`.
    #[inline(always)]
    pub(crate) fn move_pair(&mut self, bus: &mut impl Bus, field: u8, hl: Pair, is_load: bool) {
        let address = self.fetch_word(bus);
        self.memptr = address.wrapping_add(1);
        if is_load {
            self.set_pair(field, hl, read_word(bus, address));
        } else {
            let [low, high] = self.pair(field, hl).to_le_bytes();
            bus.write(address, low);
            bus.write(self.memptr, high);
        }
    }

    #[inline(always)]
    fn move_a(&mut self, bus: &mut impl Bus, address: u16, is_load: bool) {
        self.memptr = address.wrapping_add(1);
        if is_load {
            self[A] = bus.read(address);
        } else {
            bus.write(address, self[A]);
            self.memptr = u16::from_be_bytes([self[A], self.memptr as u8]);
        }
    }

    #[inline(always)]
    fn jump_relative(&mut self, bus: &mut impl Bus, is_taken: bool) -> u32 {
        let offset = self.fetch(bus) as i8;
        if is_taken {
            self.linger_on_operand(bus, 5);
            self.jump(self.pc.wrapping_add_signed(offset.into()));
        }
        if is_taken { 12 } else { 7 }
    }

    #[inline(always)]
    fn call(&mut self, bus: &mut impl Bus, address: u16) {
        let back = self.pc;
        self.push(bus, back);
        self.jump(address);
        bus.note_transfer(Transfer::Call(back), self);
    }

    #[inline(never)]
    fn execute_indexed(&mut self, bus: &mut impl Bus, index: Pair, q: u8) -> u32 {
        // A prefix before another prefix does nothing, and a chain of them must not recurse.
        if matches!(bus.peek(self.pc), 0xDD | 0xED | 0xFD) {
            self.is_shielded = true;
            return 4;
        }
        let opcode = self.fetch_opcode(bus);
        // The commonest get code of their own, in which the fields are already taken apart.
        4 + match opcode {
            0x7E => self.execute(bus, 0x7E, index, q),
            0x77 => self.execute(bus, 0x77, index, q),
            0xCB => self.execute(bus, 0xCB, index, q),
            _ => self.execute(bus, opcode, index, q),
        }
    }

    #[inline(always)]
    pub(crate) fn execute(&mut self, bus: &mut impl Bus, opcode: u8, hl: Pair, q: u8) -> u32 {
        let (y, z) = (opcode >> 3 & 7, opcode & 7);
        match opcode >> 6 {
            0 => self.execute_first_quarter(bus, y, z, hl, q),
            1 if y == MEMORY && z == MEMORY => {
                self.is_halted = true;
                bus.note_halt();
                4
            }
            1 if y == MEMORY || z == MEMORY => {
                let (address, extra) = self.operand_address(bus, hl);
                if z == MEMORY {
                    *self.register(y, Pair::HL) = bus.read(address);
                } else {
                    bus.write(address, *self.register(z, Pair::HL));
                }
                7 + extra
            }
            1 => {
                *self.register(y, hl) = *self.register(z, hl);
                4
            }
            2 if z == MEMORY => {
                let (address, extra) = self.operand_address(bus, hl);
                self.arithmetic(y, bus.read(address));
                7 + extra
            }
            2 => {
                let operand = *self.register(z, hl);
                self.arithmetic(y, operand);
                4
            }
            _ => self.execute_last_quarter(bus, y, z, hl, q),
        }
    }

    #[inline(always)]
    fn execute_first_quarter(&mut self, bus: &mut impl Bus, y: u8, z: u8, hl: Pair, q: u8) -> u32 {
        let (pair, is_odd) = (y >> 1, y & 1 != 0);
        match (z, y) {
            (0, 0) => return 4,
            (0, 1) => self.exchange_af(),
            (0, 2) => {
                self.linger(bus, 1);
                self[B] = self[B].wrapping_sub(1);
                return 1 + self.jump_relative(bus, self[B] != 0);
            }
            (0, 3) => {
                let t_states = self.jump_relative(bus, true);
                bus.note_transfer(Transfer::Jump, self);
                return t_states;
            }
            (0, _) => return self.jump_relative(bus, self.holds(y & 3)),
            (1, _) if is_odd => {
                self.linger(bus, 7);
                let sum = self.add_pairs(self.get(hl), self.pair(pair, hl));
                self.set(hl, sum);
                return 11;
            }
            (1, _) => {
                let value = self.fetch_word(bus);
                self.set_pair(pair, hl, value);
                return 10;
            }
            (2, 0..4) => {
                self.move_a(bus, self.pair(pair, hl), is_odd);
                return 7;
            }
            (2, 4 | 5) => {
                self.move_pair(bus, pair, hl, is_odd);
                return 16;
            }
            (2, _) => {
                let address = self.fetch_word(bus);
                self.move_a(bus, address, is_odd);
                return 13;
            }
            (3, _) => {
                self.linger(bus, 2);
                self.set_pair(pair, hl, self.pair(pair, hl).wrapping_add(if is_odd { u16::MAX } else { 1 }));
                return 6;
            }
            (4 | 5, MEMORY) => {
                let (address, extra) = self.operand_address(bus, hl);
                let result = self.count(bus.read(address), z == 5);
                bus.idle(address, 1);
                bus.write(address, result);
                return 11 + extra;
            }
            (4 | 5, _) => {
                let value = *self.register(y, hl);
                *self.register(y, hl) = self.count(value, z == 5);
            }
            (6, MEMORY) => {
                let (address, extra) = self.displace(bus, hl);
                let value = self.fetch(bus);
                if hl != Pair::HL {
                    self.linger_on_operand(bus, 2);
                }
                bus.write(address, value);
                return 10 + extra.min(5);
            }
            (6, _) => {
                *self.register(y, hl) = self.fetch(bus);
                return 7;
            }
            _ => self.adjust(y, q),
        }
        4
    }

    #[inline(always)]
    fn execute_last_quarter(&mut self, bus: &mut impl Bus, y: u8, z: u8, hl: Pair, q: u8) -> u32 {
        let stacked = [Pair::BC, Pair::DE, hl, Pair::AF][usize::from(y >> 1 & 3)];
        match (z, y) {
            (0, _) | (1, 1) => {
                if z == 0 {
                    self.linger(bus, 1);
                    if !self.holds(y) {
                        return 5;
                    }
                }
                self.return_from_call(bus);
                return if z == 0 { 11 } else { 10 };
            }
            (1, 3) => self.exchange_pairs(),
            (1, 5) => {
                self.pc = self.get(hl);
                bus.note_transfer(Transfer::IndirectJump, self);
            }
            (1, 7) => {
                self.linger(bus, 2);
                self.sp = self.get(hl);
                return 6;
            }
            (1, _) => {
                let value = self.pop(bus);
                self.set(stacked, value);
                return 10;
            }
            (2, _) | (3, 0) => {
                self.memptr = self.fetch_word(bus);
                if z == 3 || self.holds(y) {
                    self.pc = self.memptr;
                }
                if z == 3 {
                    bus.note_transfer(Transfer::Jump, self);
                }
                return 10;
            }
            (3, 1) => return self.execute_bits(bus, hl),
            (3, 2) => {
                let low = self.fetch(bus);
                bus.output(u16::from_be_bytes([self[A], low]), self[A]);
                self.memptr = u16::from_be_bytes([self[A], low.wrapping_add(1)]);
                return 11;
            }
            (3, 3) => {
                let port = u16::from_be_bytes([self[A], self.fetch(bus)]);
                self[A] = bus.input(port);
                self.memptr = port.wrapping_add(1);
                return 11;
            }
            (3, 4) => {
                self.memptr = self.pop(bus);
                bus.idle(self.sp.wrapping_sub(1), 1);
                self.push(bus, self.get(hl));
                bus.idle(self.sp, 2);
                self.set(hl, self.memptr);
                return 19;
            }
            (3, 5) => self.registers[2..6].rotate_left(2),
            (3, _) => (self.iff1, self.iff2, self.is_shielded) = (y == 7, y == 7, y == 7),
            (4, _) | (5, 1) => {
                self.memptr = self.fetch_word(bus);
                if z == 4 && !self.holds(y) {
                    return 10;
                }
                self.linger_on_operand(bus, 1);
                self.call(bus, self.memptr);
                return 17;
            }
            (5, 3) => return self.execute_indexed(bus, Pair::IX, q),
            (5, 5) => return self.execute_extended(bus),
            (5, 7) => return self.execute_indexed(bus, Pair::IY, q),
            (5, _) => {
                self.linger(bus, 1);
                self.push(bus, self.get(stacked));
                return 11;
            }
            (6, _) => {
                let operand = self.fetch(bus);
                self.arithmetic(y, operand);
                return 7;
            }
            _ => {
                self.linger(bus, 1);
                self.call(bus, u16::from(y) * 8);
                return 11;
            }
        }
        4
    }
}
