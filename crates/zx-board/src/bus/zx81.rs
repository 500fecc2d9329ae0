//! A ZX81, whose processor is part of its video circuit.

use std::ops::Range;

use zx_z80::{Bus, Cpu, Transfer};

use crate::board::Board;
use crate::observer::{Addresses, Observer};
use crate::probe::AccessKind;

/// An opcode with this bit is executed even in the display file. It is set in HALT, which ends a row.
const REAL_OPCODE: u8 = 0x40;
const INVERSE: u8 = 0x80;
const NOP: u8 = 0;
/// The interrupt is wired to this address line, and so comes when the refresh counter has it low.
const INTERRUPT_LINE: u16 = 0x40;
/// The ULA makes the processor wait until its NMI has lasted this long, which puts a HALT exactly in step.
const NMI_LENGTH: u64 = 14;

pub struct SystemBus<'a> {
    board: &'a mut Board,
    observer: &'a mut dyn Observer,
    watched: Range<usize>,
    watched_reads_end: u16,
    /// Firmware makes the picture, so the ULA is left out.
    omits_ula: bool,
    /// The last refresh address.
    refresh: u16,
    /// A driver that does not is sending a bit map, since only the interrupt ends a row of characters.
    takes_interrupts: bool,
    must_stop: bool,
    pc: u16,
}

impl<'a> SystemBus<'a> {
    pub fn new(board: &'a mut Board, observer: &'a mut dyn Observer, omits_ula: bool) -> SystemBus<'a> {
        let watched = observer.watched();
        let pc = board.cpu.pc;
        SystemBus {
            watched_reads_end: observer.watched_reads_end(),
            board,
            observer,
            watched,
            omits_ula,
            refresh: INTERRUPT_LINE,
            takes_interrupts: false,
            must_stop: false,
            pc,
        }
    }

    /// Runs at least one instruction, and more until the time `end` or an address in `stops`. Returns how many ran, and
    /// the address of the last.
    pub fn run(&mut self, cpu: &mut Cpu, end: u64, stops: &Addresses) -> (u64, u16) {
        if self.board.probe.tally.is_some() {
            self.run_loop::<true>(cpu, end, stops)
        } else {
            self.run_loop::<false>(cpu, end, stops)
        }
    }

    fn run_loop<const IS_TALLIED: bool>(&mut self, cpu: &mut Cpu, end: u64, stops: &Addresses) -> (u64, u16) {
        /// With no picture to end it, a HALT lasts for about half a line.
        const BLIND_HALT: u64 = 100;
        let mut count = 0;
        loop {
            self.pc = if cpu.is_halted { cpu.pc.wrapping_sub(1) } else { cpu.pc };
            count += 1;
            self.takes_interrupts = cpu.iff1;
            let began = self.board.clock;
            let at = if IS_TALLIED { self.board.begin_tally(self.pc).filter(|_| !cpu.is_halted) } else { None };
            if cpu.is_halted {
                cpu.step_halted(self)
            } else {
                cpu.step_awake(self)
            }
            let stepped = self.board.clock;
            if IS_TALLIED {
                self.board.tally(at, stepped - began);
            }
            if !self.omits_ula {
                self.take_interrupts(cpu);
            } else if std::mem::take(&mut cpu.is_halted) {
                self.board.clock += BLIND_HALT;
            }
            if IS_TALLIED {
                self.board.tally_interrupt(self.board.clock - stepped);
            }
            if self.board.clock >= end || self.must_stop || (stops.contains(cpu.pc) && !cpu.is_halted) {
                return (count, self.pc);
            }
        }
    }

    #[inline(always)]
    fn take_interrupts(&mut self, cpu: &mut Cpu) {
        let television = &mut self.board.television;
        if self.board.clock >= television.next_pulse {
            let pulse = television.next_pulse;
            television.pulse();
            if television.makes_nmi {
                self.board.clock = self.board.clock.max(pulse + NMI_LENGTH);
                cpu.interrupt_regardless(self);
                return;
            }
        }
        if self.refresh & INTERRUPT_LINE == 0 && cpu.accepts_interrupt() {
            self.board.television.restart_line(self.board.clock);
            cpu.interrupt(self);
        }
    }

    #[inline(always)]
    fn minded_read(&mut self, address: u16) -> u8 {
        let address = self.board.decode(address);
        if address < self.watched_reads_end {
            self.must_stop |= self.observer.before_read(self.board, address, self.pc);
        }
        self.board.memory.byte(address)
    }

    /// The pixels come from the refresh address. The ROM alone is cut off from its low lines, and gets the character and
    /// the line counter there, as does RAM under 16K where it is fitted for a character set.
    fn show(&mut self, code: u8, refresh: u16) {
        let [page, _] = refresh.to_be_bytes();
        let is_bit_map = page >= 0x40 || (page >= 0x20 && !self.takes_interrupts);
        // A set in RAM at an odd page has 128 characters.
        let second_half = page >= 0x20 && page & 1 != 0 && code & INVERSE != 0;
        let glyph = refresh & 0xFE00 | u16::from(second_half) << 9 | u16::from(code & 0x3F) << 3;
        let pixels =
            self.minded_read(if is_bit_map { refresh } else { glyph | u16::from(self.board.television.line_counter) });
        self.board.television.shift_out(self.board.clock, if code & INVERSE == 0 { pixels } else { !pixels });
    }
}

impl Bus for SystemBus<'_> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.board.clock += 4;
        self.refresh = refresh;
        if !self.board.is_picture(address) {
            return self.board.read(address);
        }
        let code = self.board.read(address & 0x7FFF);
        if code & REAL_OPCODE != 0 {
            return code;
        }
        self.show(code, refresh);
        NOP
    }

    #[inline(always)]
    fn fetch_in_halt(&mut self, _: u16, refresh: u16) {
        self.board.clock += 4;
        self.refresh = refresh;
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.must_stop |= self.board.note_read(address, Some(self.pc));
        self.read_operand(address)
    }

    #[inline(always)]
    fn read_operand(&mut self, address: u16) -> u8 {
        self.board.clock += 3;
        self.minded_read(address)
    }

    #[inline(always)]
    fn note_transfer(&mut self, transfer: Transfer, cpu: &Cpu) {
        self.must_stop |= self.board.probe.calls.note(transfer, self.pc, cpu, None);
    }

    fn peek(&mut self, address: u16) -> u8 {
        self.board.read(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.board.clock += 3;
        let address = self.board.decode(address);
        if self.watched.contains(&address.into()) {
            self.observer.before_write(self.board, address, value);
        }
        self.board.mark(address, value);
        self.must_stop |= self.board.note_write(address, value, Some(self.pc));
        self.board.memory.set(address, value);
    }

    #[inline(always)]
    fn idle(&mut self, _: u16, t_states: u32) {
        self.board.clock += u64::from(t_states);
    }

    fn acknowledge(&mut self, t_states: u32) {
        self.board.clock += u64::from(t_states);
    }

    fn input(&mut self, port: u16) -> u8 {
        self.board.clock += 4;
        if self.board.is_ula_port(port) && !self.omits_ula {
            self.board.television.hold_sync(self.board.clock);
        }
        self.board.television.shows_sync = self.board.hears_tape && self.board.deck.is_being_read(self.board.clock);
        self.observer.before_input(self.board, port, self.pc);
        let (value, must_stop) = self.board.input_for_processor(port, self.pc);
        self.must_stop |= self.board.note_port(AccessKind::In, port, value, Some(self.pc)) || must_stop;
        value
    }

    fn output(&mut self, port: u16, value: u8) {
        self.board.clock += 4;
        self.board.write_port(port, value);
        self.must_stop |= self.board.note_port(AccessKind::Out, port, value, Some(self.pc));
        let television = &mut self.board.television;
        television.release_sync(self.board.clock);
        // Port FE turns the NMIs on, and FD off.
        let makes_nmi = (television.makes_nmi || port & 1 == 0) && port & 2 != 0;
        // Firmware makes the picture only while they are on.
        self.must_stop |= self.omits_ula && !makes_nmi;
        television.makes_nmi = makes_nmi;
    }
}
