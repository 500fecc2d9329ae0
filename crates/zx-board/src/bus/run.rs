//! Running the processor.

use super::{spectrum, zx81};
use crate::board::Board;
use crate::observer::{Addresses, Observer};

/// How far [`Board::run`] is to go.
#[derive(Clone, Copy)]
pub struct RunLimits<'a> {
    /// The run ends with the instruction that takes the clock to this time.
    pub end: u64,
    /// It also ends before an instruction at any of these addresses.
    pub stops: &'a Addresses,
    /// Frames that begin from this time on are drawn.
    pub draws_from: u64,
    /// The firmware delivers the interrupts itself, and makes a ZX81's picture.
    pub is_assisted: bool,
}

impl<'a> RunLimits<'a> {
    /// With the hardware's own interrupts, and no picture.
    pub fn new(end: u64, stops: &'a Addresses) -> RunLimits<'a> {
        RunLimits { end, stops, draws_from: u64::MAX, is_assisted: false }
    }
}

impl Board {
    /// Runs at least one instruction, with any interrupt that follows it. It may return early: at the end of a frame, at
    /// a HALT, or when the TS2068 pages. Returns how many instructions ran, and the address of the last.
    pub fn run(&mut self, limits: RunLimits, observer: &mut dyn Observer) -> (u64, u16) {
        let mut cpu = self.cpu;
        let frame = self.spec().frame();
        let began_in = self.clock / frame;
        let done = if self.computer().hardware.is_zx81() {
            zx81::SystemBus::new(self, observer, limits.is_assisted).run(&mut cpu, limits.end, limits.stops)
        } else {
            let mut bus = spectrum::SystemBus::new(self, observer);
            let done = bus.run(&mut cpu, limits.end, limits.stops);
            bus.sync();
            done
        };
        self.cpu = cpu;
        self.classify_input();
        if !self.computer().hardware.is_zx81() {
            if self.clock / frame != began_in {
                self.turn_frame(self.clock >= limits.draws_from);
            }
            if !limits.is_assisted {
                self.take_any_interrupt(observer);
            }
        }
        done
    }

    /// Does what EI or DI does, but at once.
    pub fn enable_interrupts(&mut self, is_enabled: bool) {
        self.cpu.iff1 = is_enabled;
        self.cpu.iff2 = is_enabled;
    }

    /// Whether the frame's interrupt is being held, and the processor can take it.
    pub fn is_interrupt_due(&self) -> bool {
        let is_held = self.clock % self.spec().frame() < self.spec().interrupt_length;
        is_held && self.cpu.accepts_interrupt() && !self.masks_interrupts()
    }

    /// Makes the processor take the frame's interrupt, if that is due.
    pub fn take_any_interrupt(&mut self, observer: &mut dyn Observer) {
        if self.is_interrupt_due() {
            self.interrupt(observer);
        }
    }

    /// Makes a Spectrum's or a TS2068's processor take an interrupt now.
    pub fn interrupt(&mut self, observer: &mut dyn Observer) {
        let mut cpu = self.cpu;
        let began = self.clock;
        let mut bus = spectrum::SystemBus::new(self, observer);
        cpu.interrupt(&mut bus);
        bus.sync();
        self.tally_interrupt(self.clock - began);
        self.cpu = cpu;
    }

    /// Pushes a word on the processor's stack, in no time.
    pub fn push(&mut self, value: u16, observer: &mut dyn Observer) {
        for byte in value.to_be_bytes() {
            self.cpu.sp = self.cpu.sp.wrapping_sub(1);
            let address = self.decode(self.cpu.sp);
            if observer.watched().contains(&address.into()) {
                observer.before_write(self, address, byte);
            }
            self.write(address, byte);
        }
    }

    /// Pops a word from it, in no time.
    pub fn pop(&mut self) -> u16 {
        let at = self.cpu.sp;
        self.cpu.sp = at.wrapping_add(2);
        u16::from_le_bytes([self.read(at), self.read(at.wrapping_add(1))])
    }
}
