//! Running a ROM from one hook to the next.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zx_board::probe::{Frame, FrameKind};
use zx_board::{Addresses, Board, Page, RAM, RunLimits};
use zx_model::{Family, Hardware};
use zx_z80::{Cpu, Pair};

use super::held_keys::HeldKeys;
use super::image::Rom;
use super::landmarks::{Hook, Landmarks};
use super::switches::Switches;
use crate::memory::{BasicMemory, DISPATCHER, Layout, Map, ROM_SWAPPER, ScreenTrail, sv, sv81};
use crate::report::Report;
use crate::shared::breakpoints::{Arrival, WatchedBytes};
use crate::shared::state::{LONGEST_PRELUDE, Shared};
use crate::stop::{Limit, SHORTEST_INSTRUCTION, Stop};

/// How often the host is heard until the first step, in seconds.
const PRELUDE_SLICE: u64 = 10;
/// Where the TS2068 goes on once "Start tape" has been answered.
const TAPE_STARTED: u16 = 0x08BE;

/// Where the ROM's processor stood when it was last stopped.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Position {
    BeforeStatement,
    /// Anywhere else in the ROM's interpreter or editor.
    InBasic,
    /// In the program's machine code, or in what that has called.
    InCode,
}

/// What was wanted when the tape came to its end.
#[derive(Clone, Copy, PartialEq)]
pub enum TapeWait {
    /// BASIC's LOAD is looking for the file that the tape job names.
    File,
    /// Machine code is listening.
    Signal,
}

/// All that is kept about a ROM outside the board.
#[derive(Clone)]
pub struct Monitor {
    pub rom: Rom,
    pub position: Position,
    /// Once this is set, every run returns it until the next command.
    pub ending: Option<Stop>,
    pub tape_wait: Option<TapeWait>,
    /// The T-states since the first step that were spent in waiting.
    pub idle: u64,
    pub trail: ScreenTrail,
    /// The address of the last instruction.
    pub caller: u16,
    /// The processor has been in the ROM since it last ran the program's own code.
    is_arriving: bool,
    pub held_keys: HeldKeys,
    /// For each of the coming reads in KEY-SCAN, from bit 0, whether it sees a scripted key. Scans can nest.
    pub scan_reads: u32,
    /// USR has been called in this statement, or no statement has been seen.
    pub is_in_code: bool,
    pub has_called_code: bool,
    /// In PAUSE, INPUT or a question.
    pub is_waiting: bool,
    /// The last report, if no statement has run since.
    pub report: Option<Report>,
    /// When the last command was typed.
    pub commanded: u64,
    hooks: Arc<Addresses>,
    /// While arrivals are watched, a run also stops where it crosses into the program's own code, or out of it.
    crossings: Option<Arc<[Addresses; 2]>>,
}

impl Monitor {
    pub fn new(rom: Rom) -> Monitor {
        Monitor {
            hooks: Arc::new(rom.landmarks.iter().flat_map(|it| it.addresses()).collect()),
            crossings: None,
            rom,
            position: Position::InCode,
            ending: None,
            tape_wait: None,
            idle: 0,
            trail: ScreenTrail::new(),
            caller: 0,
            is_arriving: false,
            held_keys: HeldKeys::default(),
            scan_reads: 0,
            is_in_code: true,
            has_called_code: false,
            is_waiting: false,
            report: None,
            commanded: 0,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.is_waiting || self.tape_wait.is_some() || self.ending.is_some()
    }
}

pub fn is_own_code(board: &Board, address: u16) -> bool {
    match board.computer().hardware {
        Hardware::Zx81 | Hardware::Ts1000 => address >= RAM && !board.is_picture(address),
        Hardware::Spectrum128 => address >= RAM && !ROM_SWAPPER.contains(&address),
        Hardware::Ts2068 => !matches!(board.page_at(address), Page::Rom(_)) && !DISPATCHER.contains(&address),
        Hardware::Spectrum48 => address >= RAM,
    }
}

/// A machine whose firmware is a ROM, borrowed for one call of the host's.
pub struct OnRom<'a> {
    pub layout: &'static Layout,
    pub board: &'a mut Board,
    pub shared: &'a mut Shared,
    pub monitor: &'a mut Monitor,
}

impl OnRom<'_> {
    pub fn map(&self) -> Map<'_> {
        Map { layout: self.layout, memory: &self.board.memory }
    }

    /// Only hooks use these, so they are never asked for on a ROM that is not monitored.
    pub fn landmarks(&self) -> &'static Landmarks {
        Landmarks::of(self.monitor.rom.hardware())
    }

    /// The hook at which the processor stands.
    pub fn hook(&self) -> Option<Hook> {
        let pc = self.board.cpu.pc;
        let landmarks = self.monitor.rom.landmarks?;
        let Page::Rom(page) = self.board.page_at(pc) else { return None };
        let (_, hook) = *landmarks.hooks[usize::from(page / 2)].iter().find(|(address, _)| *address == pc)?;
        let is_step = || self.board.memory.flag(sv::RUNNING) && self.board.memory.word(sv::PPC) < 0x8000;
        let counts = hook != Hook::Statement || self.layout.family.is_zx81() || is_step();
        (counts && !self.board.cpu.is_halted).then_some(hook)
    }

    pub fn is_own_code(&self, address: u16) -> bool {
        is_own_code(self.board, address)
    }

    pub fn run(&mut self, limit: Limit) -> Stop {
        if let Some(stop) = self.monitor.ending {
            return stop;
        }
        self.monitor.tape_wait = None;
        let give_way = self.board.clock + PRELUDE_SLICE * self.board.spec().hertz;
        let stop = loop {
            let end = self.shared.started.map_or(give_way, |started| started.saturating_add(limit.time));
            if let Some(stop) = self.advance(limit, end) {
                break stop;
            }
        };
        self.note_stop(stop);
        stop
    }

    /// Notes where the processor stands, for the host to ask.
    pub fn note_stop(&mut self, stop: Stop) {
        self.monitor.is_waiting &= self.hook() != Some(Hook::Statement);
        self.monitor.position = match stop {
            Stop::Instruction => Position::InCode,
            Stop::Report(_) | Stop::Reset => Position::InBasic,
            _ if self.hook() == Some(Hook::Statement) => Position::BeforeStatement,
            _ if self.monitor.is_in_code || self.is_own_code(self.board.cpu.pc) => Position::InCode,
            _ => Position::InBasic,
        };
        self.monitor.ending = matches!(stop, Stop::Report(_) | Stop::Reset | Stop::Played(_)).then_some(stop);
    }

    fn advance(&mut self, limit: Limit, end: u64) -> Option<Stop> {
        if let Some(stop) = self.end_playback() {
            return Some(stop);
        }
        let hook = self.hook().filter(|hook| self.shared.playback.is_none() || hook.is_passive());
        let pc = self.board.cpu.pc;
        if !self.shared.tape.saved.is_empty() {
            return Some(Stop::Saved);
        }
        if self.board.probe.wants_stop() && self.has_run_for_code() {
            return Some(Stop::Instruction);
        }
        if self.board.clock >= end {
            return Some(Stop::Time);
        }
        if hook == Some(Hook::Statement) {
            if self.shared.is_start_overridden() {
                self.start_after_loading();
                return None;
            }
            if self.shared.steps >= limit.steps {
                return Some(Stop::Steps);
            }
            if self.shared.breakpoints.stops(self.map().site(), self.shared.steps) {
                return Some(Stop::Breakpoint);
            }
        }
        let count = self.shared.instructions;
        if count >= limit.instructions || self.shared.breakpoints.stops_code(&self.board.cpu, count) {
            return Some(Stop::Instruction);
        }
        if self.shared.breakpoints.arrival.is_some_and(|arrival| self.has_arrived(arrival)) {
            return Some(Stop::Instruction);
        }
        if self.board.deck.is_awaited() && !self.shared.outlasts_program {
            self.monitor.tape_wait = Some(TapeWait::Signal);
            return Some(Stop::Tape);
        }
        let watched = (hook == Some(Hook::Load) && self.monitor.is_in_code).then(|| WatchedBytes::read(self.board));
        let had_started = self.shared.started.is_some();
        if let Some(stop) = hook.and_then(|hook| self.serve(hook)) {
            return Some(stop);
        }
        if self.board.cpu.pc == pc {
            // The limit on time counts from the first step, so it was not known until now.
            let end = if had_started == self.shared.started.is_some() { end } else { 0 };
            self.run_instructions(end, limit);
        } else {
            self.shared.instructions += 1;
            self.board.probe.calls.leave_popped(None, &self.board.cpu);
        }
        if let Some(watched) = watched {
            watched.note_changes(self.board, pc);
        }
        let is_late = self.board.clock > self.monitor.commanded + LONGEST_PRELUDE * self.board.spec().hertz;
        if is_late || self.is_own_code(self.board.cpu.pc) {
            self.start_time();
        }
        None
    }

    /// Whether the last instruction was machine code's, or of a routine that it has called, and so not BASIC's.
    fn has_run_for_code(&self) -> bool {
        let calls = &self.board.probe.calls;
        let is_called = calls.frames().first().is_some_and(Frame::is_root);
        is_called || self.is_own_code(self.monitor.caller) || calls.has_awaited_ended
    }

    /// Tells, once, that the processor has come to the program's own code, at the place that is watched.
    fn has_arrived(&mut self, arrival: Arrival) -> bool {
        const NMI: u16 = 0x0066;
        if self.monitor.crossings.is_none() {
            let hooks: Addresses = self.landmarks().addresses().collect();
            let side =
                |is_own| (0..=0xFFFF).filter(|&at| self.may_be_own_code(at) == is_own || hooks.contains(at)).collect();
            self.monitor.crossings = Some(Arc::new([side(true), side(false)]));
            self.monitor.is_arriving = true;
        }
        let Cpu { pc, sp, .. } = self.board.cpu;
        if self.is_own_code(pc) {
            return std::mem::take(&mut self.monitor.is_arriving) && arrival.includes(pc);
        }
        // A ZX81 leaves the program's code at every line of its picture's margins, which counts for nothing.
        let is_for_picture = pc == NMI && self.layout.family.is_zx81() && self.is_own_code(self.board.memory.word(sp));
        if self.is_own_code(self.monitor.caller) {
            self.monitor.is_arriving = !is_for_picture;
        } else if !self.monitor.is_in_code || self.hook() == Some(Hook::Usr) {
            self.monitor.is_arriving = true;
        }
        false
    }

    /// As [`OnRom::is_own_code`], with nothing paged in over the ROM.
    fn may_be_own_code(&self, address: u16) -> bool {
        match self.board.computer().hardware {
            Hardware::Ts2068 => address >= RAM && !DISPATCHER.contains(&address),
            Hardware::Zx81 | Hardware::Ts1000 | Hardware::Spectrum48 | Hardware::Spectrum128 => {
                self.is_own_code(address)
            }
        }
    }

    /// Notes the time of the first step, if this is it.
    pub fn start_clock(&mut self) {
        if self.shared.started.is_none() {
            self.shared.started = Some(self.board.clock);
            self.monitor.idle = 0;
        }
    }

    /// The same, and counts the time spent in loading from now.
    pub fn start_time(&mut self) {
        if self.shared.started.is_none() {
            self.start_clock();
            self.board.deck.restart_timing();
        }
    }

    /// Runs at least one instruction, and goes on until the time `end`, the limit on instructions, a hook or a breakpoint.
    pub fn run_instructions(&mut self, end: u64, limit: Limit) {
        let began = self.board.clock;
        let most = limit.instructions - self.shared.instructions;
        let hooks = self.monitor.hooks.clone();
        let frame = self.board.spec().frame();
        let crossings = self.monitor.crossings.clone();
        let stops = crossings.as_ref().map_or(&*hooks, |both| &both[usize::from(self.is_own_code(self.board.cpu.pc))]);
        let all_stops = self.shared.breakpoints.addresses.as_ref().map(|it| Box::new(it.union(stops)));
        let end_of_run = end.min(began + most.min(frame) * SHORTEST_INSTRUCTION);
        let mut limits = RunLimits::new(end_of_run, all_stops.as_deref().unwrap_or(stops));
        limits.draws_from = limit.draws_from(end, frame);
        let mut switches = Switches {
            shared: self.shared,
            held_keys: &mut self.monitor.held_keys,
            scan_reads: &mut self.monitor.scan_reads,
        };
        let (count, last) = match &mut switches.shared.playback {
            Some(playback) => self.board.play(playback, RunLimits { end, ..limits }, most, &mut ()),
            None => self.board.run(limits, &mut switches),
        };
        self.shared.instructions += count;
        self.monitor.caller = last;
        self.monitor.idle += if self.monitor.is_waiting { self.board.clock - began } else { 0 };
    }

    /// Leaves PC alone if the ROM's own instruction is to run.
    fn serve(&mut self, hook: Hook) -> Option<Stop> {
        match hook {
            Hook::Scroll if self.layout.family.is_zx81() => {
                self.monitor.trail.note_scroll_zx81(self.board.memory.byte(sv81::DF_SZ));
            }
            Hook::Scroll => self.monitor.trail.note_scroll(self.board.cpu.get(Pair::BC).to_be_bytes()[0]),
            Hook::Glyph => self.monitor.trail.note_font(self.board.memory.word(sv::CHARS)),
            Hook::Statement => self.count_step(),
            Hook::Report => return self.end_program(),
            Hook::KeyWait | Hook::Menu => return self.answer_key_wait(hook),
            Hook::KeyScan => self.note_key_scan(),
            Hook::Pause => return self.answer_pause(),
            Hook::Randomize if self.board.cpu.get(Pair::BC) != 0 => {}
            Hook::Randomize => self.board.cpu.set(Pair::BC, self.shared.fixed_seed),
            Hook::Usr => {
                self.monitor.is_in_code = true;
                self.monitor.has_called_code = true;
                self.note_usr();
            }
            Hook::Reset => {
                self.monitor.report = None;
                return (self.shared.instructions > 0 && !self.shared.outlasts_program).then_some(Stop::Reset);
            }
            Hook::Load => return self.load(),
            Hook::Save => self.save(),
            Hook::StartTape if self.shared.keyboard.is_live() => {}
            Hook::StartTape => self.board.cpu.pc = TAPE_STARTED,
            Hook::PrintRow => self.print_row(),
            Hook::SendByte | Hook::SendScreen => self.print_serially(hook),
        }
        None
    }

    /// The ROM is about to push the address to which the code returns, and on a TS2068 another before that.
    fn note_usr(&mut self) {
        let cpu = &self.board.cpu;
        let slot = cpu.sp.wrapping_sub(if self.layout.family == Family::Ts2068 { 4 } else { 2 });
        let root = Frame::root(FrameKind::Usr, cpu.get(Pair::BC), slot, self.board.bank());
        let root = Frame { caller: cpu.pc, ..root };
        self.board.probe.begin_code(root);
    }

    fn count_step(&mut self) {
        self.board.probe.calls.clear();
        if self.shared.steps == 0 {
            self.start_time();
        }
        self.monitor.is_in_code = false;
        self.monitor.is_waiting = false;
        self.monitor.report = None;
        match self.shared.playback {
            Some(_) => self.shared.steps += 1,
            None => self.shared.count_step(&mut self.board.memory),
        }
    }

    fn end_program(&mut self) -> Option<Stop> {
        let report = self.map().report();
        self.monitor.is_in_code = false;
        self.monitor.is_waiting = false;
        self.board.probe.calls.clear();
        if report.code == '0' && self.shared.steps == 0 && self.shared.tape.after_loading.is_some() {
            self.start_after_loading();
            return None;
        }
        self.monitor.report = Some(report);
        (!self.shared.outlasts_program && self.shared.playback.is_none()).then_some(Stop::Report(report))
    }
}
