//! A board as a saved state holds it: exactly, and with nothing of its ROM.
//!
//! The names of the fields here, and in the parts that they hold, are those of `docs/reference/states.md`. Files that
//! users keep depend on them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zx_model::{Computer, Hardware, SoundBox};
use zx_z80::{Cpu, Pair};

use crate::add_ons::printer::Printer;
use crate::board::{Board, Latches};
use crate::deck::{Deck, DeckState};
use crate::loader_detector::LoaderDetector;
use crate::memory::CHUNK;
use crate::pages::Page;
use crate::signal::Recording;
use crate::television::TelevisionState;

/// No clock of a state may be later than this, which is after two years. Sums of such times cannot overflow.
pub const LATEST_TIME: u64 = 1 << 48;
const PAIRS: [Pair; 4] = [Pair::AF, Pair::BC, Pair::DE, Pair::HL];

#[derive(Clone, Serialize, Deserialize)]
pub struct BoardState {
    /// Each page of [`stored_pages`] in turn. A file packs this and the tape in its own way.
    #[serde(skip)]
    pub memory: Vec<u8>,
    #[serde(skip)]
    pub tape: Vec<Arc<Recording>>,
    computer: ComputerState,
    pub clock: u64,
    cpu: CpuState,
    ports: Latches,
    dock_ram: u8,
    sound_register: u8,
    sound_registers: [u8; 16],
    printer: Printer,
    zx81_ula: TelevisionState,
    deck: DeckState,
    hears_tape: bool,
    ear: bool,
    tape_readers: LoaderDetector,
}

#[derive(Clone, Serialize, Deserialize)]
struct ComputerState {
    name: String,
    ram: u8,
    is_issue_2: bool,
    has_low_ram: bool,
    has_late_timings: bool,
    has_melodik: bool,
    has_fuller_box: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct CpuState {
    /// AF, BC, DE and HL.
    pairs: [u16; 4],
    alternates: [u16; 4],
    ix: u16,
    iy: u16,
    sp: u16,
    pc: u16,
    memptr: u16,
    i: u8,
    r: u8,
    q: u8,
    im: u8,
    iff1: bool,
    iff2: bool,
    is_halted: bool,
    is_after_ei: bool,
}

fn stored_pages() -> impl Iterator<Item = Page> {
    (0..16).map(Page::Ram).chain((0..8).map(Page::Dock))
}

fn exchanged(mut cpu: Cpu) -> Cpu {
    cpu.exchange_pairs();
    cpu.exchange_af();
    cpu
}

impl CpuState {
    fn of(cpu: Cpu) -> CpuState {
        let Cpu { sp, pc, memptr, i, r, q, mode: im, iff1, iff2, is_halted, is_shielded: is_after_ei, .. } = cpu;
        let [pairs, alternates] = [cpu, exchanged(cpu)].map(|cpu| PAIRS.map(|pair| cpu.get(pair)));
        let [ix, iy] = [Pair::IX, Pair::IY].map(|pair| cpu.get(pair));
        CpuState { pairs, alternates, ix, iy, sp, pc, memptr, i, r, q, im, iff1, iff2, is_halted, is_after_ei }
    }

    fn cpu(&self) -> Cpu {
        let mut cpu = Cpu::default();
        for values in [self.alternates, self.pairs] {
            cpu = exchanged(cpu);
            for (pair, value) in PAIRS.into_iter().zip(values) {
                cpu.set(pair, value);
            }
        }
        cpu.set(Pair::IX, self.ix);
        cpu.set(Pair::IY, self.iy);
        [cpu.sp, cpu.pc, cpu.memptr] = [self.sp, self.pc, self.memptr];
        [cpu.i, cpu.r, cpu.q, cpu.mode] = [self.i, self.r, self.q, self.im.min(2)];
        [cpu.iff1, cpu.iff2, cpu.is_halted, cpu.is_shielded] = [self.iff1, self.iff2, self.is_halted, self.is_after_ei];
        cpu
    }
}

impl BoardState {
    /// There is none if no such computer exists.
    pub fn computer(&self) -> Option<Computer> {
        let ComputerState { ref name, ram, is_issue_2, has_low_ram, has_late_timings, has_melodik, has_fuller_box } =
            self.computer;
        let sound_box = has_melodik.then_some(SoundBox::Melodik).or(has_fuller_box.then_some(SoundBox::Fuller));
        Computer { hardware: Hardware::named(name)?, ram, is_issue_2, has_low_ram, has_late_timings, sound_box }
            .check()
            .ok()
    }

    /// Whether a board could be so. One that is not must not be restored.
    pub fn is_possible(&self) -> bool {
        self.computer().is_some()
            && self.clock < LATEST_TIME
            && self.memory.len() == stored_pages().count() * CHUNK
            && self.deck.is_possible(LATEST_TIME)
            && self.zx81_ula.is_possible(LATEST_TIME)
    }
}

impl Board {
    pub fn state(&self) -> BoardState {
        let Computer { hardware, ram, is_issue_2, has_low_ram, has_late_timings, sound_box } = self.computer();
        BoardState {
            memory: Vec::from_iter(stored_pages().map(|page| *self.page_bytes(page))).into_flattened(),
            tape: self.deck.recordings().cloned().collect(),
            computer: ComputerState {
                name: hardware.name().to_owned(),
                ram,
                is_issue_2,
                has_low_ram,
                has_late_timings,
                has_melodik: sound_box == Some(SoundBox::Melodik),
                has_fuller_box: sound_box == Some(SoundBox::Fuller),
            },
            clock: self.clock,
            cpu: CpuState::of(self.cpu),
            ports: self.latches,
            dock_ram: self.dock_ram(),
            sound_register: self.sound_chip.selected,
            sound_registers: self.sound_chip.registers,
            printer: self.printer.clone(),
            zx81_ula: self.television.state(),
            deck: self.deck.state(),
            hears_tape: self.hears_tape,
            ear: self.ear,
            tape_readers: self.loader_detector.clone(),
        }
    }

    /// Becomes as a state of this same computer says. It keeps its ROM and its paper.
    pub fn restore(&mut self, state: &BoardState) {
        self.clock = state.clock;
        self.cpu = state.cpu.cpu();
        self.pages.dock_ram = state.dock_ram;
        self.set_latches(state.ports);
        for (page, bytes) in stored_pages().zip(state.memory.as_chunks().0) {
            self.fill_page(page, bytes);
        }
        self.sound_chip.selected = state.sound_register & 15;
        self.sound_chip.registers = state.sound_registers;
        self.printer = state.printer.clone();
        self.television.restore(&state.zx81_ula);
        self.deck = Deck::restored(&state.deck, &state.tape);
        self.hears_tape = state.hears_tape;
        self.ear = state.ear;
        self.loader_detector = state.tape_readers.clone();
        self.forget_pictures();
    }
}
