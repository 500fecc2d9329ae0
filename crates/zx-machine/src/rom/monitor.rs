//! Running a ROM from one hook to the next.

use std::sync::Arc;

use zx_board::{Addresses, Board, Page, RAM, Stretch};
use zx_model::Hardware;
use zx_z80::{Cpu, Pair};

use super::fingers::Fingers;
use super::image::Rom;
use super::landmarks::{Hook, Landmarks};
use super::switches::Switches;
use crate::basic::breakpoints::Arrival;
use crate::basic::control::{Phase, Wait};
use crate::basic::layout::Layout;
use crate::basic::layout::{DISPATCHER, ROM_SWAPPER};
use crate::basic::map::Map;
use crate::basic::memory::BasicMemory;
use crate::basic::state::{Basic, Parts};
use crate::basic::sysvars::{sv, sv81};
use crate::basic::tape_job::Start;
use crate::report::Report;
use crate::stop::{Limit, Stop};

/// In seconds: how long the first step may be in coming before time counts, and how often the host is heard meanwhile.
const LONGEST_PRELUDE: u64 = 600;
const PRELUDE_SLICE: u64 = 10;
const SHORTEST_INSTRUCTION: u64 = 4;

/// What the monitor keeps beside the native firmware's state.
#[derive(Clone)]
pub struct Monitor {
    pub rom: Rom,
    pub fingers: Fingers,
    /// For each of the coming reads in KEY-SCAN, from bit 0, whether it sees a scripted key. Scans can nest.
    pub scan_reads: u32,
    /// USR has been called in this statement, or no statement has been seen.
    pub is_in_code: bool,
    pub has_called_code: bool,
    /// In PAUSE, INPUT or a question.
    pub is_waiting: bool,
    /// The run is to last for all its frames, as a snapshot's does. This was its last report.
    pub outlasts_program: bool,
    pub report: Option<Report>,
    /// When the last command was typed.
    pub commanded: u64,
    /// The hooks, and the debugger's addresses.
    stops: Arc<(Vec<u16>, Addresses)>,
    /// While arrivals are watched: the same with all that is the program's own, and with all that is not.
    crossings: Option<Arc<[Addresses; 2]>>,
}

impl Monitor {
    pub fn new(rom: Rom) -> Monitor {
        Monitor {
            stops: Arc::new((Vec::new(), rom.landmarks.iter().flat_map(|it| it.addresses()).collect())),
            crossings: None,
            rom,
            fingers: Fingers::default(),
            scan_reads: 0,
            is_in_code: true,
            has_called_code: false,
            is_waiting: false,
            outlasts_program: false,
            report: None,
            commanded: 0,
        }
    }
}

/// The machine, as the monitor works it.
pub struct OnRom<'a> {
    pub layout: &'static Layout,
    pub board: &'a mut Board,
    pub basic: &'a mut Basic,
    pub monitor: &'a mut Monitor,
}

impl Parts for OnRom<'_> {
    fn whole(&mut self) -> (&mut Board, &mut Basic) {
        (self.board, self.basic)
    }

    fn map(&self) -> Map<'_> {
        Map { layout: self.layout, memory: &self.board.memory }
    }
}

impl OnRom<'_> {
    /// Meaningless for a ROM that is not monitored, which has no hook to ask for them.
    pub fn landmarks(&self) -> &'static Landmarks {
        Landmarks::of(self.monitor.rom.hardware())
    }

    /// The hook at which the processor stands.
    pub fn hook(&self) -> Option<Hook> {
        let (pc, landmarks) = (self.board.cpu.pc, self.monitor.rom.landmarks?);
        let Page::Rom(page) = self.board.page_at(pc) else { return None };
        let (_, hook) = *landmarks.hooks[usize::from(page / 2)].iter().find(|(address, _)| *address == pc)?;
        let is_step = || self.board.memory.flag(sv::RUNNING) && self.board.memory.word(sv::PPC) < 0x8000;
        let counts = hook != Hook::Statement || self.layout.family.is_zx81() || is_step();
        (counts && !self.board.cpu.is_halted).then_some(hook)
    }

    pub fn is_own_code(&self, address: u16) -> bool {
        match self.board.computer().hardware {
            Hardware::Zx81 | Hardware::Ts1000 => address >= RAM && !self.board.is_picture(address),
            Hardware::Spectrum128 => address >= RAM && !ROM_SWAPPER.contains(&address),
            Hardware::Ts2068 => !matches!(self.board.page_at(address), Page::Rom(_)) && !DISPATCHER.contains(&address),
            _ => address >= RAM,
        }
    }

    pub fn run(&mut self, limit: Limit) -> Stop {
        if let Some(Wait::Ended(stop)) = self.basic.control.wait {
            return stop;
        }
        self.basic.control.wait = None;
        let give_way = self.board.clock + PRELUDE_SLICE * self.board.spec().hertz;
        let stop = loop {
            let end = self.basic.meter.started.map_or(give_way, |started| started.saturating_add(limit.time));
            self.basic.meter.set_time(self.board.clock);
            if let Some(stop) = self.advance(limit.steps, end) {
                break stop;
            }
        };
        self.note_stop(stop);
        stop
    }

    /// Leaves the native firmware's state as its own run would.
    pub fn note_stop(&mut self, stop: Stop) {
        self.basic.meter.set_time(self.board.clock);
        self.basic.meter.stack_top = self.board.memory.word(self.layout.err_sp);
        self.monitor.is_waiting &= self.hook() != Some(Hook::Statement);
        self.basic.control.phase = match stop {
            Stop::Instruction => Phase::Code,
            Stop::Report(_) | Stop::Reset => Phase::Between,
            _ if self.hook() == Some(Hook::Statement) => Phase::Before,
            _ if self.monitor.is_in_code || self.is_own_code(self.board.cpu.pc) => Phase::Code,
            _ => Phase::Within,
        };
        match stop {
            Stop::Report(_) | Stop::Reset => self.basic.control.end(stop),
            Stop::Tape => {}
            _ => self.basic.control.wait = self.monitor.is_waiting.then_some(Wait::Pause(u64::MAX)),
        }
    }

    fn advance(&mut self, step_limit: u64, end: u64) -> Option<Stop> {
        let (hook, pc) = (self.hook(), self.board.cpu.pc);
        if self.basic.tape.has_save_for_host() {
            return Some(Stop::Saved);
        }
        if self.board.clock >= end {
            return Some(Stop::Time);
        }
        if hook == Some(Hook::Statement) {
            if self.basic.meter.steps == 0 && matches!(self.basic.tape.after_loading, Some(Start::GoTo(_))) {
                self.start_after_loading();
                return None;
            }
            let site = self.map().site();
            if self.basic.meter.steps >= step_limit {
                return Some(Stop::Steps);
            }
            if self.basic.breakpoints.stops(site.line, site.statement, self.basic.meter.steps) {
                return Some(Stop::Breakpoint);
            }
        }
        if self.basic.breakpoints.stops_code(pc, self.basic.machine_code.count) {
            return Some(Stop::Instruction);
        }
        if self.basic.breakpoints.arrival.is_some_and(|arrival| self.has_arrived(arrival)) {
            return Some(Stop::Instruction);
        }
        if self.board.deck.is_awaited() && !self.monitor.outlasts_program {
            self.basic.control.wait = Some(Wait::Tape(None));
            return Some(Stop::Tape);
        }
        let (watched, had_started) =
            (self.basic.breakpoints.read_watched(self.board), self.basic.meter.started.is_some());
        if let Some(stop) = hook.and_then(|hook| self.serve(hook)) {
            return Some(stop);
        }
        if self.board.cpu.pc == pc {
            // The limit on time counts from the first step, so it was not known until now.
            self.run_instructions(if had_started == self.basic.meter.started.is_some() { end } else { 0 });
        } else {
            self.basic.machine_code.count += 1;
        }
        let is_late = self.board.clock > self.monitor.commanded + LONGEST_PRELUDE * self.board.spec().hertz;
        if is_late || self.is_own_code(self.board.cpu.pc) {
            self.start_time();
        }
        (self.monitor.is_in_code && self.basic.breakpoints.note_change(self.board, watched))
            .then_some(Stop::Instruction)
    }

    /// Tells, once, that the processor has come to the program's own code, at the place that is watched.
    fn has_arrived(&mut self, arrival: Arrival) -> bool {
        const NMI: u16 = 0x0066;
        if self.monitor.crossings.is_none() {
            let hooks: Addresses = self.landmarks().addresses().collect();
            let side =
                |is_own| (0..=0xFFFF).filter(|&at| self.may_be_own_code(at) == is_own || hooks.contains(at)).collect();
            self.monitor.crossings = Some(Arc::new([side(true), side(false)]));
            self.basic.machine_code.is_arriving = true;
        }
        let Cpu { pc, sp, .. } = self.board.cpu;
        if self.is_own_code(pc) {
            return std::mem::take(&mut self.basic.machine_code.is_arriving) && arrival.includes(pc);
        }
        // A ZX81 leaves the program's code at every line of its picture's margins, which counts for nothing.
        let is_for_picture = pc == NMI && self.layout.family.is_zx81() && self.is_own_code(self.board.memory.word(sp));
        if self.is_own_code(self.basic.machine_code.caller) {
            self.basic.machine_code.is_arriving = !is_for_picture;
        } else if !self.monitor.is_in_code || self.hook() == Some(Hook::Usr) {
            self.basic.machine_code.is_arriving = true;
        }
        false
    }

    /// As [`OnRom::is_own_code`], with nothing paged in over the ROM.
    fn may_be_own_code(&self, address: u16) -> bool {
        match self.board.computer().hardware {
            Hardware::Ts2068 => address >= RAM && !DISPATCHER.contains(&address),
            _ => self.is_own_code(address),
        }
    }

    pub fn start_time(&mut self) {
        if self.basic.meter.started.is_none() {
            self.basic.meter.set_time(self.board.clock);
            self.basic.meter.start();
            self.board.deck.restart_timing();
        }
    }

    /// At least one, and more until the time `end`, a hook or a breakpoint.
    pub fn run_instructions(&mut self, end: u64) {
        let (began, breakpoints) = (self.board.clock, &self.basic.breakpoints);
        if self.monitor.stops.0 != breakpoints.addresses {
            let hooks = self.monitor.rom.landmarks.iter().flat_map(|landmarks| landmarks.addresses());
            let stops = hooks.chain(breakpoints.addresses.iter().copied()).collect();
            self.monitor.stops = Arc::new((breakpoints.addresses.clone(), stops));
        }
        let most = match breakpoints.instructions {
            _ if self.monitor.is_in_code && !breakpoints.watched.is_empty() => 1,
            Some((_, until)) => until.saturating_sub(self.basic.machine_code.count),
            None => u64::MAX,
        };
        let (stops, frame) = (self.monitor.stops.clone(), self.basic.meter.frame);
        let crossings = self.monitor.crossings.clone();
        let stops = crossings.as_ref().map_or(&stops.1, |both| &both[usize::from(self.is_own_code(self.board.cpu.pc))]);
        let mut stretch = Stretch::new(end.min(began + most.min(frame) * SHORTEST_INSTRUCTION), stops);
        stretch.draws_from = end.saturating_sub(2 * frame);
        let mut switches = Switches {
            basic: self.basic,
            fingers: &mut self.monitor.fingers,
            scan_reads: &mut self.monitor.scan_reads,
        };
        let (count, last) = self.board.run(stretch, &mut switches);
        self.basic.machine_code.count += count;
        self.basic.machine_code.caller = last;
        self.basic.meter.idle += if self.monitor.is_waiting { self.board.clock - began } else { 0 };
    }

    /// Leaves PC alone if the ROM's own instruction is to run.
    fn serve(&mut self, hook: Hook) -> Option<Stop> {
        match hook {
            Hook::Scroll if self.layout.family.is_zx81() => {
                self.basic.meter.trail.note_scroll_zx81(self.board.memory.byte(sv81::DF_SZ));
            }
            Hook::Scroll => self.basic.meter.trail.note_scroll(self.board.cpu.get(Pair::BC).to_be_bytes()[0]),
            Hook::Glyph => self.basic.meter.trail.note_font(self.board.memory.word(sv::CHARS)),
            Hook::Statement => self.count_step(),
            Hook::Report => return self.end_program(),
            Hook::KeyWait | Hook::Menu => return self.answer_key_wait(hook),
            Hook::KeyScan => self.note_key_scan(),
            Hook::Pause => return self.answer_pause(),
            Hook::Randomize if self.board.cpu.get(Pair::BC) == 0 => self.board.cpu.set(Pair::BC, self.basic.fixed_seed),
            Hook::Randomize => {}
            Hook::Usr => (self.monitor.is_in_code, self.monitor.has_called_code) = (true, true),
            Hook::Reset => {
                self.monitor.report = None;
                return (self.basic.machine_code.count > 0 && !self.monitor.outlasts_program).then_some(Stop::Reset);
            }
            Hook::Load => return self.load(),
            Hook::Save => self.save(),
            Hook::StartTape => self.answer_start_tape(),
            Hook::PrintRow => self.print_row(),
            Hook::SendByte | Hook::SendScreen => self.print_serially(hook),
        }
        None
    }

    fn count_step(&mut self) {
        if self.basic.meter.steps == 0 {
            self.start_time();
            if self.basic.fixed_seed != 0 {
                self.board.memory.set_word(self.layout.seed, self.basic.fixed_seed);
            }
        }
        (self.monitor.is_in_code, self.monitor.is_waiting, self.monitor.report) = (false, false, None);
        self.basic.meter.steps += 1;
        self.devices().tend_script();
    }

    fn end_program(&mut self) -> Option<Stop> {
        let report = self.map().report();
        (self.monitor.is_in_code, self.monitor.is_waiting) = (false, false);
        if report.code == '0' && self.basic.meter.steps == 0 && self.basic.tape.after_loading.is_some() {
            self.start_after_loading();
            return None;
        }
        self.monitor.report = Some(report);
        (!self.monitor.outlasts_program).then_some(Stop::Report(report))
    }
}
