//! Arithmetic and its flags.

use crate::Cpu;
use crate::Register::{A, F};
use crate::flag::{CARRY, COPIES, HALF, PARITY, SIGN, SUBTRACT, ZERO};

#[inline(always)]
pub fn when(condition: bool, flags: u8) -> u8 {
    if condition { flags } else { 0 }
}

/// The flags that any result gives: sign, zero and the two copies.
#[inline(always)]
pub fn plain(result: u8) -> u8 {
    result & (SIGN | COPIES) | when(result == 0, ZERO)
}

#[inline(always)]
pub fn parity(value: u8) -> u8 {
    when(value.count_ones().is_multiple_of(2), PARITY)
}

#[inline(always)]
pub fn logical(result: u8) -> u8 {
    plain(result) | parity(result)
}

impl Cpu {
    #[inline(always)]
    pub(crate) fn set_flags(&mut self, flags: u8) {
        self[F] = flags;
        self.q = flags;
    }

    /// NZ, Z, NC, C, PO, PE, P and M.
    #[inline(always)]
    pub(crate) fn holds(&self, condition: u8) -> bool {
        (self[F] & [ZERO, CARRY, PARITY, SIGN][usize::from(condition >> 1 & 3)] != 0) == (condition & 1 != 0)
    }

    #[inline(always)]
    fn add(&mut self, left: u8, right: u8, carry: u8) -> u8 {
        let sum = u16::from(left) + u16::from(right) + u16::from(carry);
        let result = sum as u8;
        let overflow = ((left ^ result) & (right ^ result)) >> 5 & PARITY;
        self.set_flags(plain(result) | (left ^ right ^ result) & HALF | overflow | (sum >> 8) as u8);
        result
    }

    #[inline(always)]
    pub(crate) fn subtract(&mut self, left: u8, right: u8, carry: u8) -> u8 {
        let result = self.add(left, !right, carry ^ 1);
        self.set_flags(self[F] ^ (HALF | CARRY | SUBTRACT));
        result
    }

    /// ADD, ADC, SUB, SBC, AND, XOR, OR and CP.
    #[inline(always)]
    pub(crate) fn arithmetic(&mut self, operation: u8, operand: u8) {
        let (a, carry) = (self[A], self[F] & CARRY);
        match operation & 7 {
            0 | 1 => self[A] = self.add(a, operand, carry & operation),
            2 | 3 => self[A] = self.subtract(a, operand, carry & operation),
            7 => {
                self.subtract(a, operand, 0);
                self.set_flags(self[F] & !COPIES | operand & COPIES);
            }
            logic => {
                self[A] = [a & operand, a ^ operand, a | operand][usize::from(logic - 4)];
                self.set_flags(logical(self[A]) | when(logic == 4, HALF));
            }
        }
    }

    /// INC and DEC.
    #[inline(always)]
    pub(crate) fn count(&mut self, value: u8, is_down: bool) -> u8 {
        let carry = self[F] & CARRY;
        let result = if is_down { self.subtract(value, 1, 0) } else { self.add(value, 1, 0) };
        self.set_flags(self[F] & !CARRY | carry);
        result
    }

    /// ADC and SBC of pairs, a byte at a time.
    #[inline(always)]
    pub(crate) fn combine_pairs(&mut self, left: u16, right: u16, carry: u8, is_subtraction: bool) -> u16 {
        let operation = if is_subtraction { Cpu::subtract } else { Cpu::add };
        let low = operation(self, left as u8, right as u8, carry);
        let high = operation(self, (left >> 8) as u8, (right >> 8) as u8, self[F] & CARRY);
        self.set_flags(self[F] & !when(low != 0, ZERO));
        self.memptr = left.wrapping_add(1);
        u16::from_be_bytes([high, low])
    }

    #[inline(always)]
    pub(crate) fn add_pairs(&mut self, left: u16, right: u16) -> u16 {
        let (sum, carry) = left.overflowing_add(right);
        let (high, half) = ((sum >> 8) as u8, ((left ^ right ^ sum) >> 8) as u8 & HALF);
        self.set_flags(self[F] & (SIGN | ZERO | PARITY) | high & COPIES | half | u8::from(carry));
        self.memptr = left.wrapping_add(1);
        sum
    }

    /// RLC, RRC, RL, RR, SLA, SRA, SLL and SRL. Returns the result and the carry.
    #[inline(always)]
    pub(crate) fn shifted(&self, operation: u8, value: u8) -> (u8, u8) {
        let incoming = match operation & 7 {
            0 | 5 => value >> 7,
            1 => value & 1,
            2 | 3 => self[F] & CARRY,
            6 => 1,
            _ => 0,
        };
        if operation & 1 == 0 { (value << 1 | incoming, value >> 7) } else { (value >> 1 | incoming << 7, value & 1) }
    }

    /// RLCA, RRCA, RLA, RRA, DAA, CPL, SCF and CCF.
    #[inline(always)]
    pub(crate) fn adjust(&mut self, operation: u8, q: u8) {
        let (a, f) = (self[A], self[F]);
        let kept = f & (SIGN | ZERO | PARITY);
        let (result, flags) = match operation & 7 {
            0..4 => {
                let (result, carry) = self.shifted(operation, a);
                (result, kept | carry)
            }
            4 => {
                let carry = f & CARRY != 0 || a > 0x99;
                let correction = when(f & HALF != 0 || a & 15 > 9, 6) | when(carry, 0x60);
                let result = if f & SUBTRACT == 0 { a.wrapping_add(correction) } else { a.wrapping_sub(correction) };
                (result, logical(result) | f & SUBTRACT | (a ^ result) & HALF | u8::from(carry))
            }
            5 => (!a, kept | f & CARRY | HALF | SUBTRACT),
            6 => (a, kept | (q ^ f) & COPIES | CARRY),
            _ => (a, kept | (q ^ f) & COPIES | if f & CARRY == 0 { CARRY } else { HALF }),
        };
        self[A] = result;
        self.set_flags(flags | result & COPIES);
    }
}
