//! The machine stack and PC, read as the places that the ROM has passed through.

use std::ops::RangeInclusive;

use zx_board::{Board, Page};
use zx_z80::{Cpu, Pair};

use super::addresses::{TAIL, place, place_in_first_rom};
use crate::memory::{Layout, has_128_roms, sv128};

/// STMT-RET, through which every statement of a Spectrum returns.
pub const STATEMENT_DONE: u16 = 0x1B76;
/// RE-ENTRY, through which every operation of the calculator returns.
pub const RE_ENTRY: u16 = 0x3365;
pub const END_CALC: RangeInclusive<u16> = 0x369B..=0x369F;
/// YOUNGER, through which the 128's second ROM returns to its first.
const YOUNGER: u16 = 0x5B14;
/// Where ERR SP leads in the editor, while that shows its line, and while INPUT checks an answer.
const EDITOR_HANDLERS: [u16; 3] = [0x107F, 0x1167, 0x213A];
/// In bytes. A stack that is further than this from ERR SP is a program's own.
const DEEPEST: u16 = 8192;
/// In words: how much of such a stack is read.
const FOREIGN_WORDS: u16 = 48;

/// Outermost first, and ending with PC. Many of the words are data, so a rule looks at them where it knows the layout.
pub struct StackTrace {
    /// Each word as a place in the Spectrum's ROM.
    pub places: Vec<u16>,
    /// Each as it stands.
    pub words: Vec<u16>,
    /// ERR SP as it is outside the editor. The first word stands there, unless the stack is foreign.
    pub top: u16,
    pub is_foreign: bool,
    pub cpu: Cpu,
}

impl StackTrace {
    pub fn read(board: &Board, layout: &Layout) -> StackTrace {
        let cpu = board.cpu;
        let memory = &board.memory;
        let family = layout.family;
        let mut top = memory.word(layout.err_sp);
        for _ in EDITOR_HANDLERS {
            if !family.is_zx81() && EDITOR_HANDLERS.contains(&place(family, memory.word(top))) {
                top = memory.word_at(top, 2);
            }
        }
        let depth = top.wrapping_add(2).wrapping_sub(cpu.sp);
        let is_foreign = depth > DEEPEST || !depth.is_multiple_of(2);
        let count = if is_foreign { FOREIGN_WORDS } else { depth / 2 };
        let stack = (0..count).rev().map(|word| memory.word(board.decode(cpu.sp.wrapping_add(2 * word))));
        let all: Vec<u16> = stack.chain([cpu.pc]).collect();

        let is_128 = has_128_roms(board.computer().hardware);
        let is_in_first = is_128 && board.page_at(0) == Page::Rom(0);
        let swap = all.iter().position(|&word| is_128 && word == YOUNGER);
        let in_first = swap.map_or(if is_in_first { all.len() } else { 0 }, |swap| swap + 1);
        let mut trace = StackTrace { places: Vec::new(), words: Vec::new(), top, is_foreign, cpu };
        for (index, &word) in all.iter().enumerate() {
            let is_pc = index + 1 == all.len();
            let place = match word {
                _ if Some(index) == swap => place_in_first_rom(memory.word(sv128::RETADDR)),
                _ if index == 0 && word == layout.report_routine && !is_pc => place(family, word),
                _ if (index < in_first && !is_pc) || (is_pc && is_in_first) => place_in_first_rom(word),
                _ => place(family, word),
            };
            if place != TAIL || is_pc || index >= in_first {
                trace.places.push(place);
                trace.words.push(word);
            }
        }
        trace
    }

    pub fn pc(&self) -> u16 {
        self.back(0)
    }

    /// The place that is `depth` words under PC's.
    pub fn back(&self, depth: usize) -> u16 {
        self.places.iter().rev().nth(depth).copied().unwrap_or_default()
    }

    /// The same word, as it stands.
    pub fn word(&self, depth: usize) -> u16 {
        self.words.iter().rev().nth(depth).copied().unwrap_or_default()
    }

    /// The word at an index, or 0 if the trace is shorter.
    pub fn outer_word(&self, index: usize) -> u16 {
        self.words.get(index).copied().unwrap_or_default()
    }

    /// The same, as a place.
    pub fn outer_place(&self, index: usize) -> u16 {
        self.places.get(index).copied().unwrap_or_default()
    }

    pub fn pair(&self, pair: Pair) -> u16 {
        self.cpu.get(pair)
    }

    pub fn other_pair(&self, pair: Pair) -> u16 {
        let mut cpu = self.cpu;
        cpu.exchange_pairs();
        cpu.exchange_af();
        cpu.get(pair)
    }

    /// Whether the ROM is at a place, or is to return there.
    pub fn has(&self, place: u16) -> bool {
        self.places.contains(&place)
    }

    /// How many words under PC's the innermost return to one of these places is.
    pub fn depth_of(&self, returns: &[u16]) -> Option<usize> {
        (1..self.places.len()).find(|&depth| returns.contains(&self.back(depth)))
    }

    /// Whether an expression is being worked out for LET, for a command or for PRINT.
    pub fn is_scanning(&self) -> bool {
        self.depth_of(&[0x1C5D, 0x1C85, 0x1C8F, 0x202F]).is_some()
    }

    /// Where a routine that uses the calculator stands, going by the words from `first` on. While the calculator runs,
    /// that is its pointer to the routine's literals, which is on the stack or in either HL. `name` tells the
    /// routine's places from other words.
    pub fn calculating_at(&self, first: usize, name: impl Fn(u16) -> Option<u16>) -> Option<u16> {
        let registers = self.next_literal().map_or([self.other_pair(Pair::HL), self.pair(Pair::HL)], |at| [at; 2]);
        self.words.iter().skip(first).chain(&registers).find_map(|&word| name(word))
    }

    /// While the calculator is between operations, the address of the literal that it is about to obey.
    pub fn next_literal(&self) -> Option<u16> {
        Some(match self.pc() {
            RE_ENTRY..=0x3369 => self.other_pair(Pair::HL),
            0x336A..=0x336B => self.pair(Pair::HL),
            0x336C | 0x339B..=0x339C | 0x33A7 => self.pair(Pair::HL).wrapping_sub(1),
            0x336D..=0x339A => self.word(1).wrapping_sub(1),
            0x339D..=0x33A6 => self.other_pair(Pair::HL).wrapping_sub(1),
            _ => return None,
        })
    }
}
