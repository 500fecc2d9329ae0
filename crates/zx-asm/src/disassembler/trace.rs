//! Tells code from data by following its jumps and calls. Each byte is tried only a few times, so this is linear.
//!
//! What a run executed is code, whatever it looks like. From there and from the entries, a path is followed until it
//! leaves or stops looking like code. Last, each gap is tried as a routine that only a table or an interrupt reaches.

use super::block::{Block, Cell};
use super::calculator::Literal;
use super::text;
use crate::decode::{Decoded, Flow};
use crate::table::Operand;

/// So many zeros are empty memory, and not NOPs.
const EMPTY: [u8; 8] = [0; 8];
const REPORT: u16 = 0x08;
const CALCULATOR: u16 = 0x28;
const MOST_LITERALS: usize = 100;

struct Tracer<'a> {
    block: &'a Block<'a>,
    cells: Vec<Cell>,
    is_text: Vec<bool>,
    /// The places that a guess has already passed through.
    is_guessed: Vec<bool>,
    pending: Vec<usize>,
    /// How many paths have run into something that is not code.
    dead_ends: usize,
}

pub fn trace(block: &Block) -> Vec<Cell> {
    let size = block.bytes.len();
    let is_text = text::sentences(block.family, block.bytes);
    let cells = vec![Cell::Data; size];
    let mut tracer = Tracer { block, cells, is_text, is_guessed: vec![false; size], pending: Vec::new(), dead_ends: 0 };
    for (index, (range, _)) in (0..=u16::MAX).zip(block.includes) {
        tracer.claim(range.start, range.len(), Cell::Include(index));
    }
    tracer.take_executed();
    for entry in block.entries.iter().filter_map(|&entry| block.offset(entry)) {
        tracer.follow_all(entry);
    }
    if !tracer.cells.contains(&Cell::Instruction) && block.entries.iter().all(|&entry| block.offset(entry).is_none()) {
        tracer.try_start();
    }
    tracer.try_gaps();
    tracer.cells
}

/// Whether a programmer would hardly write it.
fn is_odd(decoded: &Decoded) -> bool {
    let form = decoded.form;
    let is_idle = form.mnemonic == "ld" && form.operands[0] == form.operands[1];
    !form.is_portable() || is_idle || (form.mnemonic == "rst" && matches!(decoded.value, 0 | 0x38))
}

impl Tracer<'_> {
    fn is_free(&self, offset: usize, length: usize) -> bool {
        let cells = self.cells.get(offset..).and_then(|cells| cells.get(..length));
        length > 0 && cells.is_some_and(|cells| cells.iter().all(|&cell| cell == Cell::Data))
    }

    fn claim(&mut self, offset: usize, length: usize, cell: Cell) -> bool {
        let is_free = self.is_free(offset, length);
        if is_free {
            self.cells[offset..offset + length].fill(Cell::Within);
            self.cells[offset] = cell;
        }
        is_free
    }

    fn take_executed(&mut self) {
        let block = self.block;
        let last = block.address(block.bytes.len().saturating_sub(1));
        let addresses =
            if block.wraps() { block.executed.range(..) } else { block.executed.range(block.origin..=last) };
        let mut taken = Vec::new();
        for offset in addresses.filter_map(|&address| block.offset(address)) {
            let decoded = block.decode(offset);
            if self.claim(offset, decoded.form.length().into(), Cell::Instruction) {
                taken.push((offset, decoded));
            }
        }
        let onward = Vec::from_iter(taken.iter().filter_map(|(offset, decoded)| self.go_on(*offset, decoded)));
        self.pending.extend(onward);
        self.follow_pending();
    }

    /// Notes where an instruction leads, takes the bytes that a restart reads, and gives the place of the next.
    fn go_on(&mut self, offset: usize, decoded: &Decoded) -> Option<usize> {
        let next = offset + usize::from(decoded.form.length());
        let flow = decoded.flow();
        self.pending.extend(flow.target().and_then(|target| self.block.offset(target)));
        match flow {
            Flow::Jump(_) | Flow::Leave => None,
            Flow::Call(target) if decoded.form.mnemonic == "rst" => match target {
                0 => None,
                REPORT => {
                    // Interface 1 and esxDOS use the codes that no report has, and come back.
                    let is_hook = |&code: &u8| !self.block.family.is_zx81() && (0x1B..0xFF).contains(&code);
                    let comes_back = self.block.bytes.get(next).is_some_and(is_hook);
                    (self.claim(next, 1, Cell::Report) && comes_back).then_some(next + 1)
                }
                CALCULATOR => self.take_literals(next),
                _ => Some(next),
            },
            _ => Some(next),
        }
    }

    fn take_literals(&mut self, mut offset: usize) -> Option<usize> {
        loop {
            let literal = Literal::read(self.block.family, &self.block.bytes[offset..])?;
            if !self.claim(offset, literal.length, Cell::Literal) {
                return None;
            }
            offset += literal.length;
            if literal.is_end() {
                return Some(offset);
            }
        }
    }

    fn follow_all(&mut self, offset: usize) {
        self.pending.push(offset);
        self.follow_pending();
    }

    fn follow_pending(&mut self) {
        while let Some(offset) = self.pending.pop() {
            if self.cells.get(offset).is_none_or(|&cell| cell == Cell::Instruction) {
                continue;
            }
            match self.read(offset) {
                Some(decoded) => {
                    self.claim(offset, decoded.form.length().into(), Cell::Instruction);
                    self.dead_ends += usize::from(is_odd(&decoded));
                    let next = self.go_on(offset, &decoded);
                    self.pending.extend(next);
                }
                None => self.dead_ends += 1,
            }
        }
    }

    /// The instruction at a place that no run has vouched for, if it could be one.
    fn read(&self, offset: usize) -> Option<Decoded> {
        let rest = self.block.bytes.get(offset..).filter(|rest| !rest.is_empty())?;
        let decoded = self.block.decode(offset);
        let length = usize::from(decoded.form.length());
        let is_filling = rest.starts_with(&EMPTY) || rest.starts_with(&[0xFF; 2]);
        // The last byte before a message is often a RET, which looks like an inverse or a marked character.
        let is_text = self.is_text[offset] && self.is_text.get(offset + length) == Some(&true);
        (self.is_free(offset, length) && !is_filling && !is_text && !decoded.form.is_duplicate).then_some(decoded)
    }

    /// Reads a straight run that nothing is known to reach. If it ends as a routine does and has nothing odd in it,
    /// this gives its number of instructions, and how many of them call or jump to known code.
    fn guess(&mut self, mut offset: usize) -> Option<(usize, usize)> {
        let mut count = 0;
        let mut links = 0;
        while self.cells.get(offset) != Some(&Cell::Instruction) {
            let decoded = self.read(offset).filter(|decoded| !is_odd(decoded))?;
            if std::mem::replace(&mut self.is_guessed[offset], true) {
                return None;
            }
            count += 1;
            offset += usize::from(decoded.form.length());
            let target = decoded.flow().target().and_then(|target| self.block.offset(target));
            match target.map(|target| self.cells[target]) {
                Some(Cell::Instruction) => links += usize::from(decoded.form.operands.contains(&Operand::Word)),
                Some(Cell::Data) | None => {}
                Some(_) => return None,
            }
            match decoded.flow() {
                Flow::Jump(_) | Flow::Leave | Flow::Call(REPORT) => break,
                Flow::Call(CALCULATOR) => offset = self.pass_literals(offset)?,
                _ => {}
            }
        }
        Some((count, links))
    }

    fn pass_literals(&self, mut offset: usize) -> Option<usize> {
        for _ in 0..MOST_LITERALS {
            let literal = Literal::read(self.block.family, &self.block.bytes[offset..])?;
            offset += literal.length;
            if literal.is_end() {
                return Some(offset);
            }
        }
        None
    }

    /// With no entry, the start is one only if nearly all that it leads to reads as code.
    fn try_start(&mut self) {
        if self.block.bytes.starts_with(&[0, 0]) || self.guess(0).is_none() {
            return;
        }
        let before = self.cells.clone();
        self.dead_ends = 0;
        self.follow_all(0);
        let count = self.cells.iter().filter(|&&cell| cell == Cell::Instruction).count();
        let covered = self.cells.iter().zip(&before).filter(|(now, before)| now != before).count();
        // A short run that happens to end in a RET begins many a font and table.
        let is_enough = count >= 24 || 3 * covered >= self.cells.len() || (count >= 4 && self.begins_like_code());
        if !is_enough || 40 * self.dead_ends > count {
            self.cells = before;
        }
    }

    fn begins_like_code(&self) -> bool {
        let form = self.block.decode(0).form;
        matches!(form.mnemonic, "di" | "jp" | "call" | "push" | "xor") || form.operands[1].size() > 0
    }

    fn try_gaps(&mut self) {
        for offset in 1..self.cells.len() {
            let follows_code = self.cells[offset] == Cell::Data && self.cells[offset - 1] != Cell::Data;
            if follows_code && self.guess(offset).is_some_and(|(count, links)| count >= 2 && links > 0) {
                self.follow_all(offset);
            }
        }
    }
}
