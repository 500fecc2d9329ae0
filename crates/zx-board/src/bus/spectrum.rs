//! A Spectrum or a TS2068, whose ULA holds up the processor while it fetches the picture.

use std::ops::Range;
use std::sync::OnceLock;

use zx_model::{Computer, Spec};
use zx_z80::{Bus, Cpu, Transfer};

use crate::board::Board;
use crate::observer::{Addresses, Observer};
use crate::playback::Playback;
use crate::probe::AccessKind;

const SCREEN_LINES: u64 = 192;
/// On each of those lines the picture takes this many T-states, in groups of eight.
const FETCHING: u64 = 128;
const DELAYS: [u8; 8] = [6, 5, 4, 3, 2, 1, 0, 0];
/// A power of two that is longer than any frame, with the instruction that ends it.
const TIMES: usize = 1 << 17;

/// For each T-state of a frame, how long an access that begins then must wait.
fn delays(Computer { hardware, has_late_timings, .. }: Computer) -> &'static [u8; TIMES] {
    static TABLES: [OnceLock<Vec<u8>>; 10] = [const { OnceLock::new() }; 10];
    let table = TABLES[2 * hardware as usize + usize::from(has_late_timings)].get_or_init(|| {
        let spec = hardware.spec();
        let mut table = vec![0; TIMES];
        for line in 0..SCREEN_LINES {
            let start = (spec.first_contention.unwrap_or(0) + u64::from(has_late_timings) + line * spec.line) as usize;
            table[start..][..FETCHING as usize].as_chunks_mut().0.fill(DELAYS);
        }
        table
    });
    table.first_chunk().expect("it was made that long")
}

pub struct SystemBus<'a> {
    board: &'a mut Board,
    observer: &'a mut dyn Observer,
    watched: Range<usize>,
    watched_reads_end: u16,
    /// The same, or past every address if the probe has watches.
    minded_reads_end: u32,
    spec: &'static Spec,
    delays: &'static [u8; TIMES],
    /// The board's clock when this frame began, and the T-states since.
    frame_start: u64,
    time: usize,
    /// The run ends with the instruction that reaches this time.
    end: usize,
    /// A bit for each 16K that the ULA shares.
    contended: u8,
    bank: Option<u8>,
    /// Whether a write may matter to more than its own byte.
    watches_writes: bool,
    /// The address of the instruction in hand.
    pc: u16,
    /// What answers each IN in the place of the ports.
    playback: Option<&'a mut Playback>,
}

impl<'a> SystemBus<'a> {
    pub fn new(board: &'a mut Board, observer: &'a mut dyn Observer) -> SystemBus<'a> {
        let spec = board.spec();
        let delays = delays(board.computer());
        let watched = observer.watched();
        let time = board.clock % spec.frame();
        let frame_start = board.clock - time;
        let time = time as usize;
        let pc = board.cpu.pc;
        let mut bus = SystemBus {
            watched_reads_end: observer.watched_reads_end(),
            minded_reads_end: if board.probe.watches.is_empty() {
                observer.watched_reads_end().into()
            } else {
                0x10000
            },
            board,
            observer,
            watched,
            spec,
            delays,
            frame_start,
            time,
            end: 0,
            contended: 0,
            bank: None,
            watches_writes: false,
            pc,
            playback: None,
        };
        bus.rewire();
        bus
    }

    fn rewire(&mut self) {
        self.contended = self.board.contended();
        self.bank = self.board.bank();
        self.watches_writes = !self.watched.is_empty()
            || self.board.beam.drawing.is_some()
            || self.board.memory.has_twins()
            || !self.board.probe.watches.is_empty();
    }

    /// Brings the board's clock up to date.
    pub fn sync(&mut self) {
        self.board.clock = self.frame_start + self.time as u64;
    }

    /// Runs at least one instruction, and more until the time `end`, the end of the frame, a HALT or an address in `stops`.
    /// Returns how many ran, and the address of the last.
    pub fn run(&mut self, cpu: &mut Cpu, end: u64, stops: &Addresses) -> (u64, u16) {
        self.end = end.saturating_sub(self.frame_start).min(self.spec.frame()) as usize;
        // While the interrupt is held, any instruction may enable it.
        if (self.time as u64) < self.spec.interrupt_length {
            self.end = 0;
        }
        if self.board.probe.tally.is_some() {
            return self.run_with_tally(cpu, stops);
        }
        if cpu.is_halted {
            return (self.idle_in_halt(cpu), cpu.pc.wrapping_sub(1));
        }
        let mut count = 0;
        loop {
            self.pc = cpu.pc;
            count += 1;
            cpu.step_awake(self);
            if self.time >= self.end || stops.contains(cpu.pc) {
                return (count, self.pc);
            }
        }
    }

    #[cold]
    fn run_with_tally(&mut self, cpu: &mut Cpu, stops: &Addresses) -> (u64, u16) {
        let mut count = 0;
        loop {
            let began = self.time;
            let is_halted = cpu.is_halted;
            self.pc = cpu.pc.wrapping_sub(is_halted.into());
            let at = self.board.begin_tally(self.pc);
            if is_halted {
                count += self.idle_in_halt(cpu);
            } else {
                count += 1;
                cpu.step_awake(self);
            }
            self.board.tally(at.filter(|_| !is_halted), (self.time - began) as u64);
            if self.time >= self.end || stops.contains(cpu.pc) {
                return (count, self.pc);
            }
        }
    }

    /// As [`SystemBus::run`], for at most so many opcode fetches and instructions. Also returns the fetches that are left.
    ///
    /// The recorder's timings were not quite these, so time is squeezed where the fetches would outlast the frame.
    /// Each instruction still takes some, since a debugger tells moments apart by their times.
    pub fn play(
        &mut self,
        cpu: &mut Cpu,
        playback: &'a mut Playback,
        mut fetches: u32,
        end: u64,
        stops: &Addresses,
        most: u64,
    ) -> (u64, u16, u32) {
        let frame = self.spec.frame() as usize;
        self.end = end.saturating_sub(self.frame_start).min(frame as u64) as usize;
        self.playback = Some(playback);
        let mut count = 0;
        loop {
            let began = self.time;
            let is_halted = cpu.is_halted;
            self.pc = cpu.pc.wrapping_sub(is_halted.into());
            let at = self.board.begin_tally(self.pc);
            if is_halted {
                fetches -= 1;
                self.cycle(cpu.pc, 4);
                cpu.step_halted(self);
            } else {
                fetches = fetches.saturating_sub(self.fetches_at(cpu.pc));
                cpu.step_awake(self);
            }
            count += 1;
            self.time = self.time.min(frame.saturating_sub(fetches as usize)).max(began + 1);
            self.board.tally(at.filter(|_| !is_halted), (self.time - began) as u64);
            if fetches == 0 || self.time >= self.end || count >= most || stops.contains(cpu.pc) {
                return (count, self.pc, fetches);
            }
        }
    }

    /// How many opcodes the instruction at an address fetches. R cannot tell, since a program may load it.
    fn fetches_at(&self, pc: u16) -> u32 {
        match [0, 1].map(|offset| self.board.memory.byte_at(pc, offset)) {
            [0xDD | 0xFD, 0xDD | 0xED | 0xFD] => 1,
            [0xCB | 0xDD | 0xED | 0xFD, _] => 2,
            _ => 1,
        }
    }

    #[cold]
    fn recorded_input(&mut self, port: u16) -> u8 {
        let recorded = self.playback.as_mut().and_then(|playback| playback.input(self.pc));
        let value = recorded.unwrap_or(0xFF);
        if self.board.note_port(AccessKind::In, port, value, Some(self.pc)) || recorded.is_none() {
            self.end = 0;
        }
        value
    }

    /// Each repeat counts as an instruction, so that the count does not depend on where a run is cut.
    fn idle_in_halt(&mut self, cpu: &mut Cpu) -> u64 {
        let mut repeats = 0;
        while repeats == 0 || self.time < self.end {
            let more =
                if self.is_contended(cpu.pc) { 1 } else { self.end.saturating_sub(self.time).div_ceil(4).max(1) };
            self.cycle(cpu.pc, 4 * more);
            repeats += more as u64;
        }
        cpu.r = cpu.r & 0x80 | cpu.r.wrapping_add(repeats as u8) & 0x7F;
        cpu.q = 0;
        cpu.set_shielded(false);
        repeats
    }

    #[inline(always)]
    fn is_contended(&self, address: u16) -> bool {
        self.contended >> (address >> 14) & 1 != 0
    }

    #[inline(always)]
    fn wait_for_ula(&mut self) {
        self.time += usize::from(self.delays[self.time % TIMES]);
    }

    #[inline(always)]
    fn cycle(&mut self, address: u16, t_states: usize) {
        if self.is_contended(address) {
            self.wait_for_ula();
        }
        self.time += t_states;
    }

    /// The second and third T-states of an IN or an OUT, and any wait before the fourth. The ULA holds up its own port
    /// once. It mistakes any other that looks like its RAM for three accesses.
    fn finish_port_cycle(&mut self, port: u16) {
        if self.board.is_ula_port(port) {
            self.wait_for_ula();
            self.time += 2;
        } else {
            self.cycle(port, 1);
            self.cycle(port, 1);
            self.cycle(port, 0);
        }
    }

    #[cold]
    fn mind_read(&mut self, address: u16, is_data: bool) {
        if address < self.watched_reads_end && self.observer.before_read(self.board, address, self.pc) {
            self.end = 0;
        }
        if is_data && self.board.note_read(address, Some(self.pc)) {
            self.end = 0;
        }
    }

    #[inline(never)]
    fn mind_write(&mut self, address: u16, value: u8) {
        if self.board.beam.drawing.is_some() && self.board.is_on_screen(address) {
            self.sync();
            self.board.catch_up_with_beam();
        }
        if self.board.note_write(address, value, Some(self.pc)) {
            self.end = 0;
        }
        let twin = address ^ self.board.pages.twins[usize::from(address >> 13)];
        if self.watched.contains(&address.min(twin).into()) {
            self.observer.before_write(self.board, address.min(twin), value);
        }
        self.board.memory.set(twin, value);
    }
}

impl Bus for SystemBus<'_> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, _: u16) -> u8 {
        self.cycle(address, 4);
        self.board.memory.byte(address)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.cycle(address, 3);
        if u32::from(address) < self.minded_reads_end {
            self.mind_read(address, true);
        }
        self.board.memory.byte(address)
    }

    #[inline(always)]
    fn read_operand(&mut self, address: u16) -> u8 {
        self.cycle(address, 3);
        if address < self.watched_reads_end {
            self.mind_read(address, false);
        }
        self.board.memory.byte(address)
    }

    #[inline(always)]
    fn note_transfer(&mut self, transfer: Transfer, cpu: &Cpu) {
        if self.board.probe.calls.note(transfer, self.pc, cpu, self.bank) {
            self.end = 0;
        }
    }

    #[inline(always)]
    fn peek(&mut self, address: u16) -> u8 {
        self.board.memory.byte(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.cycle(address, 3);
        self.board.mark(address, value);
        if self.watches_writes {
            self.mind_write(address, value);
        }
        self.board.memory.set(address, value);
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, t_states: u32) {
        if self.is_contended(address) {
            for _ in 0..t_states {
                self.cycle(address, 1);
            }
        } else {
            self.time += t_states as usize;
        }
    }

    #[inline(always)]
    fn note_halt(&mut self) {
        self.end = 0;
    }

    fn acknowledge(&mut self, t_states: u32) {
        self.time += t_states as usize;
    }

    #[inline(never)]
    fn input(&mut self, port: u16) -> u8 {
        self.cycle(port, 1);
        self.finish_port_cycle(port);
        self.sync();
        self.time += 1;
        if self.playback.is_some() {
            return self.recorded_input(port);
        }
        self.observer.before_input(self.board, port, self.pc);
        let (value, must_stop) = self.board.input_for_processor(port, self.pc);
        if self.board.note_port(AccessKind::In, port, value, Some(self.pc)) || must_stop {
            self.rewire();
            self.end = 0;
        }
        value
    }

    #[inline(never)]
    fn output(&mut self, port: u16, value: u8) {
        self.cycle(port, 1);
        self.sync();
        let banks = self.board.timex_banks();
        self.board.write_port(port, value);
        self.finish_port_cycle(port);
        self.time += 1;
        self.rewire();
        // Firmware may be standing in for whatever has been paged in.
        if self.board.note_port(AccessKind::Out, port, value, Some(self.pc)) || banks != self.board.timex_banks() {
            self.end = 0;
        }
    }
}
