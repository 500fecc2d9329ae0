//! The machine as its processor is wired to it.

use zx_model::Model;
use zx_z80::{Bus, Cpu};

use crate::machine::Machine;
use crate::memory::RAM;

/// The picture takes 128 T-states of each of its 192 lines, during which the lower 16K of RAM make the processor wait.
const LINE: u64 = 224;
const DELAYS: [u8; 8] = [6, 5, 4, 3, 2, 1, 0, 0];

struct Wires<'a> {
    machine: &'a mut Machine,
    /// Work plus this is the time since the picture's first line began.
    to_picture: u64,
    /// Memory is neither mirrored nor paged.
    is_plain: bool,
    /// About how far into the instruction the next access comes.
    offset: u64,
}

impl<'a> Wires<'a> {
    fn new(machine: &'a mut Machine) -> Wires<'a> {
        let first_line = if machine.model == Model::Ts2068 { 9168 } else { 14335 };
        let in_frame = machine.clock.now() % machine.model.frame();
        let to_picture = in_frame.wrapping_sub(first_line).wrapping_sub(machine.clock.work);
        let mut wires = Wires { machine, to_picture, is_plain: false, offset: 0 };
        wires.rewire();
        wires
    }

    fn rewire(&mut self) {
        self.is_plain = !self.machine.model.is_zx81() && !self.machine.ports.has_paged();
    }

    #[inline(always)]
    fn contend(&mut self, address: u16) {
        if address >> 14 == 1 {
            let time = self.machine.clock.work.wrapping_add(self.to_picture).wrapping_add(self.offset);
            if time < 192 * LINE && time % LINE < 128 {
                self.machine.clock.work += u64::from(DELAYS[time as usize % 8]);
            }
        }
        self.offset += if self.offset == 0 { 4 } else { 3 };
    }
}

impl Bus for Wires<'_> {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        if !self.is_plain {
            return self.machine.read_memory(address);
        }
        self.contend(address);
        self.machine.memory.byte(address)
    }

    #[inline(always)]
    fn write(&mut self, mut address: u16, value: u8) {
        if self.is_plain {
            self.contend(address);
        } else if self.machine.ports.is_paged_out(address) {
            return;
        } else {
            address = self.machine.decode(address);
        }
        if self.machine.code.relies_on(address) && address >= RAM {
            self.machine.note_write(address, value);
        }
        self.machine.memory.set(address, value);
    }

    fn input(&mut self, port: u16) -> u8 {
        if self.machine.is_keyboard_port(port) {
            self.machine.glance_at_keyboard();
        }
        self.machine.read_port(port)
    }

    fn output(&mut self, port: u16, value: u8) {
        self.machine.write_port(port, value);
        self.rewire();
    }
}

impl Machine {
    /// A byte as the processor would read it. Where the TS2068 has paged in a cartridge or its second ROM, none is fitted.
    pub fn read_memory(&self, address: u16) -> u8 {
        if self.ports.is_paged_out(address) { 0xFF } else { self.memory.byte(self.decode(address)) }
    }

    #[cold]
    fn note_write(&mut self, address: u16, value: u8) {
        let old = self.memory.byte(address);
        if old != value {
            self.code.note_write(address, old, value);
        }
    }

    /// Runs at least one instruction, and more until `work` is reached or PC leaves the program's own code.
    pub(super) fn run_instructions(&mut self, work: u64) {
        let (mut cpu, mut count, mut caller) = (self.processor.cpu, 0, self.processor.caller);
        let mut wires = Wires::new(self);
        loop {
            (caller, count, wires.offset) = (if cpu.is_halted { caller } else { cpu.pc }, count + 1, 0);
            let t_states = cpu.step(&mut wires);
            let machine = &mut *wires.machine;
            machine.clock.work += u64::from(t_states);
            if cpu.is_halted {
                machine.idle_in_halt(&mut cpu, work);
            }
            if machine.clock.work >= work || !machine.holds_code(cpu.pc) {
                break;
            }
        }
        (self.processor.cpu, self.processor.caller) = (cpu, caller);
        self.processor.count += count;
    }

    /// A ZX81's HALT ends at the next line of the picture. Any other is passed in one go.
    #[cold]
    fn idle_in_halt(&mut self, cpu: &mut Cpu, work: u64) {
        if self.model.is_zx81() {
            cpu.is_halted = false;
            self.clock.work += 100;
        } else {
            let cycles = work.saturating_sub(self.clock.work).div_ceil(4);
            self.clock.work += 4 * cycles;
            cpu.r = cpu.r & 0x80 | cpu.r.wrapping_add(cycles as u8) & 0x7F;
        }
    }

    fn with_cpu<T>(&mut self, work: impl FnOnce(&mut Cpu, &mut Wires<'_>) -> T) -> T {
        let mut cpu = self.processor.cpu;
        let result = work(&mut cpu, &mut Wires::new(self));
        self.processor.cpu = cpu;
        result
    }

    pub(super) fn take_interrupt(&mut self) {
        let t_states = self.with_cpu(|cpu, wires| cpu.interrupt(wires));
        self.clock.work += u64::from(t_states);
    }

    pub(super) fn push_word(&mut self, value: u16) {
        self.with_cpu(|cpu, wires| cpu.push(wires, value));
    }

    pub(super) fn pop_return_address(&mut self) -> u16 {
        self.with_cpu(|cpu, wires| cpu.pop(wires))
    }
}
