//! The calls that have not returned.
//!
//! The machine stack alone cannot tell them. Programs take a return address off it to read the data after the call,
//! push an address to jump to it, and point SP at the screen. So each call is noted as it is made, and it ends only
//! with a jump or a return that leaves it.

use zx_z80::{Cpu, Transfer};

/// Past this many, the middle half is forgotten.
const DEEPEST: usize = 1024;
/// If SP is further than this above a return address, it has been pointed at something else for a while.
const SAME_STACK: u16 = 128;
/// As far as a JR goes.
const SHORT_JUMP: u16 = 129;
/// How many words of a snapshot's stack are searched for return addresses.
const SEARCHED_WORDS: u16 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameKind {
    /// A CALL or an RST.
    Call,
    Interrupt,
    /// BASIC's call.
    Usr,
    /// Code whose caller is not known, as in a snapshot.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub kind: FrameKind,
    /// The routine's first instruction.
    pub entry: u16,
    /// The instruction that called it, or that an interrupt came before. For USR, it is where a ROM begins the call.
    pub caller: u16,
    pub return_address: u16,
    /// Where the return address was put.
    pub slot: u16,
    /// The 128's bank when the call was made.
    pub bank: Option<u8>,
    /// How many calls had been made, with this one. A replay gives the same.
    pub serial: u32,
}

impl Frame {
    /// A frame that no instruction has made.
    pub fn root(kind: FrameKind, entry: u16, slot: u16, bank: Option<u8>) -> Frame {
        Frame { kind, entry, caller: 0, return_address: 0, slot, bank, serial: 0 }
    }

    pub fn is_root(&self) -> bool {
        matches!(self.kind, FrameKind::Usr | FrameKind::Unknown)
    }

    /// Whether its return address has been taken off the stack.
    #[inline(always)]
    fn is_popped(&self, sp: u16) -> bool {
        sp.wrapping_sub(self.slot).wrapping_sub(1) < SAME_STACK
    }
}

#[derive(Clone, Default)]
pub struct CallStack {
    frames: Vec<Frame>,
    made: u32,
    /// A run ends when there are fewer frames than this.
    pub awaited_depth: usize,
    pub has_awaited_ended: bool,
}

impl CallStack {
    /// The oldest is first.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The serial number of the latest call.
    pub fn made(&self) -> u32 {
        self.made
    }

    pub fn clear(&mut self) {
        self.truncate(0);
    }

    /// Forgets every call, for a new one from outside machine code.
    pub(super) fn begin(&mut self, root: Frame) {
        self.clear();
        self.push(root);
    }

    /// Takes for a return address each word on the stack that points just after a CALL.
    pub fn guess(&mut self, cpu: &Cpu, bank: Option<u8>, read: impl Fn(u16) -> u8, is_known: impl Fn(u16) -> bool) {
        let word = |at: u16| u16::from_le_bytes([read(at), read(at.wrapping_add(1))]);
        let slots = (0..SEARCHED_WORDS).filter_map(|index| cpu.sp.checked_add(2 * index));
        let calls = slots.rev().filter_map(|slot| {
            let return_address = word(slot);
            let caller = return_address.checked_sub(3)?;
            // What stands in for a ROM's bytes is noise.
            let is_call = is_known(caller) && (read(caller) == 0xCD || read(caller) & 0xC7 == 0xC4);
            let entry = word(caller + 1);
            is_call.then_some(Frame { kind: FrameKind::Call, entry, caller, return_address, slot, bank, serial: 0 })
        });
        let calls = Vec::from_iter(calls);
        let outermost = calls.first().map_or(cpu.pc, |frame| frame.caller);
        self.begin(Frame::root(FrameKind::Unknown, outermost, 0, bank));
        calls.into_iter().for_each(|frame| self.push(frame));
    }

    /// Follows the instruction at `at`, which has just made a transfer. Returns whether the awaited frame has ended.
    #[inline(always)]
    pub fn note(&mut self, transfer: Transfer, at: u16, cpu: &Cpu, bank: Option<u8>) -> bool {
        let frame = |kind, caller, return_address| Frame {
            kind,
            entry: cpu.pc,
            caller,
            return_address,
            slot: cpu.sp,
            bank,
            serial: 0,
        };
        match transfer {
            // A call of the next instruction only finds out where the code is.
            Transfer::Call(back) if back == cpu.pc => return false,
            Transfer::Call(back) => self.enter(frame(FrameKind::Call, at, back)),
            Transfer::Interrupt(back) => self.enter(frame(FrameKind::Interrupt, back, back)),
            Transfer::Return => self.note_return(cpu),
            _ if !self.frames.last().is_some_and(|top| top.is_popped(cpu.sp)) => return false,
            Transfer::Jump => self.leave_popped(Some(at), cpu),
            Transfer::IndirectJump => self.leave_popped(None, cpu),
        }
        self.has_awaited_ended
    }

    #[inline(always)]
    fn enter(&mut self, frame: Frame) {
        if self.frames.last().is_some_and(|top| top.slot <= frame.slot) || self.frames.len() >= DEEPEST {
            self.make_way(&frame);
        }
        self.push(frame);
    }

    #[inline(always)]
    fn push(&mut self, frame: Frame) {
        self.made = self.made.wrapping_add(1);
        self.frames.push(Frame { serial: self.made, ..frame });
    }

    /// If the same call is made again from the same depth, then the earlier one was left with no return.
    #[cold]
    fn make_way(&mut self, new: &Frame) {
        let is_same = |old: &Frame| (old.kind, old.entry, old.slot) == (new.kind, new.entry, new.slot);
        let is_again = |old: &Frame| is_same(old) && (old.caller == new.caller || new.kind == FrameKind::Interrupt);
        if let Some(index) = self.frames.iter().rposition(is_again) {
            self.truncate(index);
        }
        if self.frames.len() >= DEEPEST {
            self.frames.drain(DEEPEST / 4..DEEPEST / 4 * 3);
            self.has_awaited_ended |= self.awaited_depth > DEEPEST / 4;
        }
    }

    /// Follows a return, which has just taken its address off the stack.
    #[inline(always)]
    pub fn note_return(&mut self, cpu: &Cpu) {
        match self.frames.last() {
            Some(top) if top.slot == cpu.sp.wrapping_sub(2) => self.truncate(self.frames.len() - 1),
            _ => self.note_odd_return(cpu),
        }
    }

    /// It may be an outer call's, or a moved return address, or only a jump.
    #[cold]
    fn note_odd_return(&mut self, cpu: &Cpu) {
        let slot = cpu.sp.wrapping_sub(2);
        let by_slot = self.frames.iter().rposition(|frame| frame.slot == slot && frame.kind != FrameKind::Unknown);
        let is_moved = self.frames.last().is_some_and(|top| !top.is_root() && top.return_address == cpu.pc);
        match by_slot {
            _ if is_moved => self.truncate(self.frames.len() - 1),
            Some(index) => self.truncate(index),
            None => self.leave_popped(None, cpu),
        }
    }

    /// Ends the calls whose return addresses are off the stack, unless a plain jump from `from` stays in the routine.
    #[cold]
    pub fn leave_popped(&mut self, from: Option<u16>, cpu: &Cpu) {
        while let Some(top) = self.frames.last().filter(|top| !top.is_root() && top.is_popped(cpu.sp)) {
            let stays = |from: u16| (top.entry..=from.saturating_add(SHORT_JUMP)).contains(&cpu.pc);
            let passes_caller = (top.entry..=cpu.pc.saturating_add(SHORT_JUMP)).contains(&top.caller);
            let is_loop = |from: u16| (top.entry..=from).contains(&cpu.pc);
            if from.is_some_and(|from| is_loop(from) || (stays(from) && !passes_caller)) {
                break;
            }
            self.truncate(self.frames.len() - 1);
        }
    }

    #[inline(always)]
    fn truncate(&mut self, depth: usize) {
        self.frames.truncate(depth);
        self.has_awaited_ended |= depth < self.awaited_depth;
    }
}
