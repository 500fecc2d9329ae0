//! The POKE that keeps a count from changing. Each likely one is tried on a replay.

use zx_board::probe::{Access, Location};
use zx_listing::stored;
use zx_machine::{Limit, Machine};

use super::pok::Poke;
use crate::debugger::Debugger;
use crate::expression::Expression;
use crate::history::Cursor;
use crate::stride::{Lookout, Step, Stride, is_at_block_instruction};

/// The count is worked out within this many instructions before it is stored.
const TRAIL: u64 = 12;
/// With the POKE, the game must go the same way for this many instructions, and not to its end.
const SEQUEL: usize = 24;
const NOP: u8 = 0x00;
const OR_A: u8 = 0xB7;
const OR_MEMORY: u8 = 0xB6;
const LOAD_A: u8 = 0x7E;
const COMPARE_MEMORY: u8 = 0xBE;

/// For an instruction that counts, the changes that make it count no more: each an offset and a byte.
fn without_counting(bytes: [u8; 2]) -> Vec<(u16, u8)> {
    match bytes {
        // INC and DEC. The flags that OR leaves are those of a count that has not run out.
        [0x34 | 0x35, _] => vec![(0, NOP), (0, OR_MEMORY), (0, LOAD_A)],
        [0xDD | 0xFD, 0x34 | 0x35] => vec![(1, OR_MEMORY), (1, LOAD_A), (1, COMPARE_MEMORY)],
        [opcode, _] if opcode & 0xC6 == 0x04 => vec![(0, NOP), (0, OR_A)],
        [opcode, _] if opcode & 0xC7 == 0x03 => vec![(0, NOP)],
        // ADD, ADC, SUB and SBC.
        [0xC6 | 0xCE | 0xD6 | 0xDE, _] => vec![(1, 0)],
        [0x80..=0x9F, _] => vec![(0, OR_A), (0, NOP)],
        _ => Vec::new(),
    }
}

/// The same for one that stores.
fn without_storing(bytes: [u8; 2]) -> Vec<(u16, u8)> {
    match bytes {
        [0x32, _] => vec![(0, 0x3A)],
        [0x22, _] => vec![(0, 0x2A)],
        [0x02 | 0x12 | 0x70..=0x75 | 0x77, _] => vec![(0, NOP)],
        [0xDD | 0xFD, 0x70..=0x75 | 0x77] => vec![(1, COMPARE_MEMORY), (1, LOAD_A)],
        _ => Vec::new(),
    }
}

impl Debugger {
    /// `after` is just past the instruction that made the change. With the POKE comes whether it is in an instruction
    /// that counts, which a copy of the count has none of.
    pub(super) fn patch_for(
        &self,
        after: &Machine,
        change: Access,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<(Poke, bool)> {
        let before = self.place_before(after, &Stride::shortest(), 1, false, is_cancelled)?;
        let before = self.replay_to_place(before, is_cancelled)?;
        let stride = Stride::new(Step::IntoInstruction, &before.machine, &self.symbols);
        let place = self.place_before(&before.machine, &stride, TRAIL, false, is_cancelled);
        let start = place.and_then(|place| self.replay_to_place(place, is_cancelled)).unwrap_or_else(|| before.clone());
        let length = TRAIL as usize + 1 + SEQUEL;
        let (path, _) = self.follow(start.clone(), &stride, length);
        let writer = change.by?;
        let written = path.iter().take(TRAIL as usize + 1).rposition(|at| at.meets(writer))?;

        let board = before.machine.board();
        let changes = |at: Location, ways: fn([u8; 2]) -> Vec<(u16, u8)>| {
            let ways = ways([board.read_at(at), board.read_at(at.plus(1))]).into_iter();
            ways.map(move |(offset, value)| Poke {
                at: at.plus(offset),
                value: Some(value),
                original: board.read_at(at.plus(offset)),
            })
        };
        let counting =
            path[..=written].iter().rev().flat_map(|&at| changes(at, without_counting)).map(|poke| (poke, true));
        let candidates = counting.chain(changes(writer, without_storing).map(|poke| (poke, false)));
        let trials =
            candidates.filter(|(poke, _)| board.memory.is_ram(poke.at.address)).filter_map(|(poke, is_counted)| {
                let mut trial = start.clone();
                trial.machine.poke_at(poke.at, poke.value?);
                let (own_path, end) = self.follow(trial, &stride, length);
                let is_kept =
                    end.board().read_at(change.at) == change.old && own_path.get(written) == path.get(written);
                let agreement = own_path.iter().zip(&path).take_while(|(own, other)| own == other).count();
                is_kept.then_some((agreement, poke, is_counted))
            });
        let best = trials.reduce(|best, next| if (next.2, next.0) > (best.2, best.0) { next } else { best });
        best.map(|(_, poke, is_counted)| (poke, is_counted))
    }

    /// The instructions that a replay comes to, outside interrupts, and the machine at the end.
    fn follow(&self, mut cursor: Cursor, stride: &Stride, length: usize) -> (Vec<Location>, Machine) {
        let time = cursor.machine.time() + cursor.machine.hertz();
        let mut path = Vec::new();
        let mut seen = None;
        while path.len() < length && cursor.machine.time() < time {
            let machine = &mut cursor.machine;
            if let Some(cpu) = machine.processor() {
                let here = machine.board().locate(cpu.pc);
                let is_repeat = is_at_block_instruction(machine) && path.last() == Some(&here);
                path.extend((!is_repeat && stride.ends_at_instruction(machine, &self.symbols)).then_some(here));
                seen = Some(machine.instructions());
            }
            let instructions = Lookout { stops_at_instructions: true, ..Lookout::default() }.post(machine, seen);
            if self.history.replay(&mut cursor, Limit { time, instructions, ..Limit::NONE })
                != zx_machine::Stop::Instruction
            {
                break;
            }
        }
        (path, cursor.machine)
    }

    /// A POKE that makes 0 of a number in the line, so that the next statement leaves a variable as it is.
    pub(super) fn patch_for_statement(
        &self,
        before: &Cursor,
        variable: &Expression,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<Poke> {
        let machine = &before.machine;
        let line = stored::lines(machine.program()).find(|line| line.number == Some(machine.site().line))?;
        let start = machine.program_addresses().0.wrapping_add(line.offset as u16);
        let marker = zx_syntax::number_marker(machine.family());
        let numbers = (0..).zip(line.bytes.windows(6)).skip(4).filter(|(_, bytes)| bytes[0] == marker);
        // A small whole number has its low byte in the middle. Any other is 0 if its exponent is.
        let places = numbers.map(|(offset, bytes)| start.wrapping_add(offset + if bytes[1] == 0 { 3 } else { 1 }));
        let old = variable.whole_number(machine).ok()?;
        let is_kept = |address: &u16| {
            let mut trial = before.clone();
            trial.machine.poke(*address, 0);
            self.history.replay_to(&mut trial, machine.steps() + 1, is_cancelled);
            trial.machine.is_between_statements() && variable.whole_number(&trial.machine) == Ok(old)
        };
        let address = places.into_iter().find(is_kept)?;
        Some(Poke { at: address.into(), value: Some(0), original: machine.board().read(address) })
    }
}
