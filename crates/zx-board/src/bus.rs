//! The board as its processor is wired to it.

use zx_z80::{Bus, Cpu};

use crate::board::Board;

/// On each of the screen's lines, the picture takes 128 T-states, in which the lower 16K of RAM make the processor wait.
const SCREEN_LINES: u64 = 192;
const FETCHING: u64 = 128;
const DELAYS: [u8; 8] = [6, 5, 4, 3, 2, 1, 0, 0];
/// Every computer that has contention has lines of this length.
const LINE: u64 = 224;
/// A ZX81's HALT ends at the next line of the picture, about this much later.
const ZX81_HALT: u64 = 100;

/// What firmware may want to know while the processor runs.
pub trait Observer {
    /// The processor is about to write a byte.
    fn before_write(&mut self, _board: &Board, _address: u16, _value: u8) {}

    /// The processor is about to read a port.
    fn before_input(&mut self, _board: &mut Board, _port: u16) {}

    /// Whether [`Board::run`] is to return before the instruction at an address.
    fn stops_at(&mut self, _board: &Board, _address: u16) -> bool {
        false
    }
}

struct SystemBus<'a, O> {
    board: &'a mut Board,
    observer: &'a mut O,
    /// When the picture's first line began, or will, in the frame in which the run began.
    picture_start: u64,
    /// Memory is neither mirrored nor paged.
    is_flat: bool,
    /// About how far into the instruction the next access comes.
    offset: u64,
}

impl<'a, O> SystemBus<'a, O> {
    fn new(board: &'a mut Board, observer: &'a mut O) -> SystemBus<'a, O> {
        let spec = board.spec();
        let picture_start = board.clock - board.clock % spec.frame() + spec.first_contention.unwrap_or(0);
        SystemBus { is_flat: board.is_flat(), board, observer, picture_start, offset: 0 }
    }

    #[inline(always)]
    fn contend(&mut self, address: u16) {
        if address >> 14 == 1 {
            let time = (self.board.clock + self.offset).wrapping_sub(self.picture_start);
            if time < SCREEN_LINES * LINE && time % LINE < FETCHING {
                self.board.clock += u64::from(DELAYS[time as usize % 8]);
            }
        }
        self.offset += if self.offset == 0 { 4 } else { 3 };
    }
}

impl<O: Observer> Bus for SystemBus<'_, O> {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        if !self.is_flat {
            return self.board.read(address);
        }
        self.contend(address);
        self.board.memory.byte(address)
    }

    #[inline(always)]
    fn write(&mut self, mut address: u16, value: u8) {
        if self.is_flat {
            self.contend(address);
        } else if self.board.is_paged_out(address) {
            return;
        } else {
            address = self.board.decode(address);
        }
        self.observer.before_write(self.board, address, value);
        self.board.memory.set(address, value);
    }

    fn input(&mut self, port: u16) -> u8 {
        self.observer.before_input(self.board, port);
        self.board.read_port(port)
    }

    fn output(&mut self, port: u16, value: u8) {
        self.board.write_port(port, value);
        self.is_flat = self.board.is_flat();
    }
}

impl Board {
    /// Runs at least one instruction, and more until the clock reaches `end` or the observer stops it. Returns how many
    /// ran, and the address of the last that was no repeat of a HALT.
    pub fn run(&mut self, end: u64, observer: &mut impl Observer) -> (u64, Option<u16>) {
        let (mut count, mut last, was_halted) = (0, 0, self.cpu.is_halted);
        self.with_bus(observer, |cpu, bus| {
            loop {
                (last, count, bus.offset) = (if cpu.is_halted { last } else { cpu.pc }, count + 1, 0);
                let t_states = cpu.step(bus);
                bus.board.clock += u64::from(t_states);
                if cpu.is_halted {
                    bus.board.idle_in_halt(cpu, end);
                }
                if bus.board.clock >= end || bus.observer.stops_at(bus.board, cpu.pc) {
                    break;
                }
            }
        });
        (count, (!was_halted || count > 1).then_some(last))
    }

    #[cold]
    fn idle_in_halt(&mut self, cpu: &mut Cpu, end: u64) {
        if self.config().hardware.is_zx81() {
            cpu.is_halted = false;
            self.clock += ZX81_HALT;
        } else {
            let cycles = end.saturating_sub(self.clock).div_ceil(4);
            self.clock += 4 * cycles;
            cpu.r = cpu.r & 0x80 | cpu.r.wrapping_add(cycles as u8) & 0x7F;
        }
    }

    /// Makes the processor take a maskable interrupt.
    pub fn interrupt(&mut self, observer: &mut impl Observer) {
        let t_states = self.with_bus(observer, |cpu, bus| cpu.interrupt(bus));
        self.clock += u64::from(t_states);
    }

    /// Pushes a word on the processor's stack.
    pub fn push(&mut self, value: u16, observer: &mut impl Observer) {
        self.with_bus(observer, |cpu, bus| cpu.push(bus, value));
    }

    /// Pops a word from the processor's stack.
    pub fn pop(&mut self, observer: &mut impl Observer) -> u16 {
        self.with_bus(observer, |cpu, bus| cpu.pop(bus))
    }

    #[inline(always)]
    fn with_bus<O, T>(&mut self, observer: &mut O, work: impl FnOnce(&mut Cpu, &mut SystemBus<'_, O>) -> T) -> T {
        let mut cpu = self.cpu;
        let result = work(&mut cpu, &mut SystemBus::new(self, observer));
        self.cpu = cpu;
        result
    }
}
