//! A Z80 whose whole state is one plain value: an NMOS Zilog part, with its undocumented instructions and flags.
//!
//! Opcodes are decoded by their fields: `x` is the top two bits, `y` the middle three and `z` the low three.

mod alu;
mod dispatch;
mod extended;
mod main_table;

/// Memory and ports. The calls come in the order of the processor's machine cycles, so a bus can keep exact time.
pub trait Bus {
    /// Reads a byte of memory, in three T-states.
    fn read(&mut self, address: u16) -> u8;
    /// Writes one, in three.
    fn write(&mut self, address: u16, value: u8);
    /// IN, in four.
    fn input(&mut self, port: u16) -> u8;
    /// OUT, in four.
    fn output(&mut self, port: u16, value: u8);

    /// Reads a byte of an instruction after its opcode, in three.
    fn read_operand(&mut self, address: u16) -> u8 {
        self.read(address)
    }

    /// Is told of a transfer that has just been made, for a debugger's stack of calls.
    fn note_transfer(&mut self, _transfer: Transfer, _cpu: &Cpu) {}

    /// Reads an opcode, in four. In the last two, the address bus has `refresh`: I and R.
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        self.read(address)
    }

    /// The same while the processor is halted, when it ignores what it reads.
    fn fetch_in_halt(&mut self, _address: u16, _refresh: u16) {}

    /// Is told of a HALT, so that a loop of instructions need not test for one.
    fn note_halt(&mut self) {}

    /// T-states of inner work, during which an address stays on the bus.
    fn idle(&mut self, _address: u16, _t_states: u32) {}

    /// The T-states in which the processor acknowledges an interrupt.
    fn acknowledge(&mut self, _t_states: u32) {}

    /// Looks at the next opcode, with no cycle on the bus.
    fn peek(&mut self, address: u16) -> u8 {
        self.read(address)
    }
}

/// A change of PC that may enter a routine or leave one. A jump on a condition does neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    /// A CALL or an RST, which has pushed this address.
    Call(u16),
    /// An interrupt, which has done the same.
    Interrupt(u16),
    /// RET, RETI or RETN.
    Return,
    /// JP or JR.
    Jump,
    /// A jump to the address in a register.
    IndirectJump,
}

/// A register. The first eight are in the order of an opcode's fields, with F in the place of (HL).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    /// The high byte of BC.
    B,
    /// Its low byte.
    C,
    /// The high byte of DE.
    D,
    /// Its low byte.
    E,
    /// The high byte of HL.
    H,
    /// Its low byte.
    L,
    /// The flags.
    F,
    /// The accumulator.
    A,
}

/// A pair of registers, as the place of its high byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pair {
    /// B and C.
    BC = 0,
    /// D and E.
    DE = 2,
    /// H and L.
    HL = 4,
    /// A and the flags.
    AF = 7,
    /// The first index register.
    IX = 8,
    /// The second.
    IY = 10,
}

impl Pair {
    #[inline(always)]
    fn low(self) -> usize {
        if self == Pair::AF { Register::F as usize } else { self as usize + 1 }
    }
}

/// The flags, as bits of F.
pub mod flag {
    /// C.
    pub const CARRY: u8 = 0x01;
    /// N.
    pub const SUBTRACT: u8 = 0x02;
    /// P/V.
    pub const PARITY: u8 = 0x04;
    /// H.
    pub const HALF: u8 = 0x10;
    /// Z.
    pub const ZERO: u8 = 0x40;
    /// S.
    pub const SIGN: u8 = 0x80;
    /// Bits 3 and 5, which copy bits of some result.
    pub(crate) const COPIES: u8 = 0x28;
}

/// The whole state of a Z80.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cpu {
    registers: [u8; 16],
    alternates: [u8; 8],
    /// The program counter.
    pub pc: u16,
    /// The stack pointer.
    pub sp: u16,
    /// The high byte of the interrupt vectors.
    pub i: u8,
    /// The refresh counter.
    pub r: u8,
    /// Whether interrupts are enabled.
    pub iff1: bool,
    /// Its copy, which survives an NMI.
    pub iff2: bool,
    /// The interrupt mode: 0, 1 or 2.
    pub mode: u8,
    /// PC is then past the HALT.
    pub is_halted: bool,
    /// An inner address register, which shows in the flags after `BIT n,(HL)`.
    pub memptr: u16,
    /// F if the last instruction set it, and otherwise 0. It shows in the flags after SCF and CCF.
    pub q: u8,
    /// The last instruction was EI or a lone prefix, so no interrupt can come yet.
    pub is_shielded: bool,
}

impl std::ops::Index<Register> for Cpu {
    type Output = u8;

    #[inline(always)]
    fn index(&self, register: Register) -> &u8 {
        &self.registers[register as usize]
    }
}

impl std::ops::IndexMut<Register> for Cpu {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut u8 {
        &mut self.registers[register as usize]
    }
}

impl Cpu {
    /// Reads a pair.
    #[inline(always)]
    pub fn get(&self, pair: Pair) -> u16 {
        u16::from_be_bytes([self.registers[pair as usize], self.registers[pair.low()]])
    }

    /// Writes a pair.
    #[inline(always)]
    pub fn set(&mut self, pair: Pair, value: u16) {
        [self.registers[pair as usize], self.registers[pair.low()]] = value.to_be_bytes();
    }

    /// EXX.
    #[inline(always)]
    pub fn exchange_pairs(&mut self) {
        self.registers[..6].swap_with_slice(&mut self.alternates[..6]);
    }

    /// EX AF,AF'.
    #[inline(always)]
    pub fn exchange_af(&mut self) {
        self.registers[6..8].swap_with_slice(&mut self.alternates[6..]);
    }

    /// Does one instruction, and returns its T-states.
    #[inline]
    pub fn step(&mut self, bus: &mut impl Bus) -> u32 {
        if self.is_halted {
            self.step_halted(bus);
            return 4;
        }
        let q = std::mem::take(&mut self.q);
        self.is_shielded = false;
        let opcode = self.fetch_opcode(bus);
        self.execute(bus, opcode, Pair::HL, q)
    }

    /// As [`Cpu::step`] when halted.
    #[inline(always)]
    pub fn step_halted(&mut self, bus: &mut impl Bus) {
        self.q = 0;
        self.is_shielded = false;
        bus.fetch_in_halt(self.pc, self.refresh_address());
        self.refresh();
    }

    /// Whether [`Cpu::interrupt`] would be taken now.
    pub fn accepts_interrupt(&self) -> bool {
        self.iff1 && !self.is_shielded
    }

    /// Takes an interrupt with FF on the data bus, if it can, and returns the T-states.
    pub fn interrupt(&mut self, bus: &mut impl Bus) -> u32 {
        if !self.accepts_interrupt() {
            return 0;
        }
        self.iff1 = false;
        self.iff2 = false;
        self.is_halted = false;
        self.q = 0;
        self.refresh();
        bus.acknowledge(7);
        let back = self.pc;
        self.push(bus, back);
        self.jump(if self.mode == 2 { read_word(bus, u16::from_be_bytes([self.i, 0xFF])) } else { 0x38 });
        bus.note_transfer(Transfer::Interrupt(back), self);
        if self.mode == 2 { 19 } else { 13 }
    }

    /// Takes a non-maskable interrupt, and returns the T-states.
    pub fn interrupt_regardless(&mut self, bus: &mut impl Bus) -> u32 {
        self.iff1 = false;
        self.is_halted = false;
        self.q = 0;
        self.refresh();
        bus.acknowledge(5);
        let back = self.pc;
        self.push(bus, back);
        self.jump(0x66);
        bus.note_transfer(Transfer::Interrupt(back), self);
        11
    }

    /// Whether the last instruction was EI or a lone prefix, so that no interrupt can come yet.
    pub fn is_shielded(&self) -> bool {
        self.is_shielded
    }

    /// Sets that, as a snapshot has it.
    pub fn set_shielded(&mut self, is_shielded: bool) {
        self.is_shielded = is_shielded;
    }

    /// As PUSH.
    #[inline(always)]
    pub fn push(&mut self, bus: &mut impl Bus, value: u16) {
        self.sp = self.sp.wrapping_sub(2);
        bus.write(self.sp.wrapping_add(1), (value >> 8) as u8);
        bus.write(self.sp, value as u8);
    }

    /// As POP.
    #[inline(always)]
    pub fn pop(&mut self, bus: &mut impl Bus) -> u16 {
        self.sp = self.sp.wrapping_add(2);
        read_word(bus, self.sp.wrapping_sub(2))
    }

    #[inline(always)]
    fn jump(&mut self, address: u16) {
        self.pc = address;
        self.memptr = address;
    }

    #[inline(always)]
    fn return_from_call(&mut self, bus: &mut impl Bus) {
        let address = self.pop(bus);
        self.jump(address);
        bus.note_transfer(Transfer::Return, self);
    }

    #[inline(always)]
    fn refresh(&mut self) {
        self.r = self.r & 0x80 | self.r.wrapping_add(1) & 0x7F;
    }

    #[inline(always)]
    fn fetch_opcode(&mut self, bus: &mut impl Bus) -> u8 {
        let (address, refresh) = (self.pc, self.refresh_address());
        self.pc = address.wrapping_add(1);
        self.refresh();
        bus.fetch(address, refresh)
    }

    #[inline(always)]
    fn refresh_address(&self) -> u16 {
        u16::from_be_bytes([self.i, self.r])
    }

    /// Inner work straight after an opcode's fetch, whose refresh address is still on the bus.
    #[inline(always)]
    fn linger(&self, bus: &mut impl Bus, t_states: u32) {
        bus.idle(u16::from_be_bytes([self.i, self.r & 0x80 | self.r.wrapping_sub(1) & 0x7F]), t_states);
    }

    /// Inner work after an operand's fetch.
    #[inline(always)]
    fn linger_on_operand(&self, bus: &mut impl Bus, t_states: u32) {
        bus.idle(self.pc.wrapping_sub(1), t_states);
    }

    #[inline(always)]
    fn fetch(&mut self, bus: &mut impl Bus) -> u8 {
        self.pc = self.pc.wrapping_add(1);
        bus.read_operand(self.pc.wrapping_sub(1))
    }

    #[inline(always)]
    fn fetch_word(&mut self, bus: &mut impl Bus) -> u16 {
        u16::from_le_bytes([self.fetch(bus), self.fetch(bus)])
    }
}

#[inline(always)]
fn read_word(bus: &mut impl Bus, address: u16) -> u16 {
    u16::from_le_bytes([bus.read(address), bus.read(address.wrapping_add(1))])
}
