//! Making a machine with no ROM into one that the ROM can go on from.

use zx_roms_free::Service;
use zx_syntax::{Kind, Node, Word};
use zx_z80::Pair;

use super::position::Position;
use super::statement::Unit;
use super::stub;
use crate::basic::code::cache::Pc;
use crate::basic::control::{Phase, Then, Wait};
use crate::basic::interpreter::Interpreter;
use crate::basic::machine_code::UsrCall;
use crate::memory::{BasicMemory, sv, sv81, sv128};
use crate::shared::breakpoints::Breakpoints;
use crate::stop::{Limit, Stop};

/// In frames: how long a statement is given to end, and how long machine code is whose frames cannot be made.
const LONGEST_STATEMENT: u32 = 30_000;
const LONGEST_CALL: u32 = 50;
/// The 128's first ROM has its own STMT-LOOP and MAIN-4.
const STATEMENT_LOOP_128: u16 = 0x17C0;
/// REPORT-C.
const NONSENSE: (u16, u16) = (0x1C8A, 0x0D9A);
// Bits of FLAGX.
const WANTS_NUMBER: u8 = 0x40;
const WANTS_LINE: u8 = 0x80;

impl Interpreter<'_> {
    /// Puts the processor where the ROM would have it, after which only the board is of use. Tells whether the ROM is
    /// given all that it needs to go on.
    pub fn place_for_rom(&mut self) -> bool {
        self.shared.breakpoints = Breakpoints::default();
        self.board.probe = Default::default();
        self.come_to_rest();
        if self.layout.family.is_zx81() {
            self.board.set_makes_nmi(self.board.memory.flag(sv81::IS_SLOW));
        }
        let is_in_code = self.basic.control.is_in_code();
        let call = self.pending_call();
        let is_whole = call.is_none_or(|call| self.write_usr_frames(call));
        if !is_in_code {
            self.place_in_basic();
        }
        stub::add(self.board, !is_in_code || call.is_some());
        is_whole
    }

    fn run_for_a_frame(&mut self) -> Stop {
        let meter = &self.basic.meter;
        let limit =
            Limit { steps: self.shared.steps, time: self.shared.since_start(meter.now()) + meter.frame, ..Limit::NONE };
        self.run(limit)
    }

    /// Runs on until the state is one that the ROM has too.
    fn come_to_rest(&mut self) {
        for _ in 0..LONGEST_STATEMENT {
            let control = &mut self.basic.control;
            if let Some(Wait::Scroll(held)) = control.wait.take_if(|wait| matches!(wait, Wait::Scroll(_))) {
                if let Err(error) = self.channels().resume_output(held, b'y') {
                    self.basic.control.phase = Phase::Failed(error);
                }
                continue;
            }
            let is_beeping = matches!(control.wait, Some(Wait::Busy(_))) && control.tune.is_none();
            let is_at_rest = control.is_in_code() || (control.wait.is_some() && !is_beeping);
            let is_interrupted = self.basic.machine_code.interrupted.is_some();
            if is_at_rest && !is_interrupted && !self.finish_unframed_call() {
                return;
            }
            if self.run_for_a_frame() == Stop::Steps {
                return;
            }
        }
    }

    /// Lets machine code return, if it soon does, where the ROM's frames for its USR cannot be made.
    fn finish_unframed_call(&mut self) -> bool {
        let Some(call) = self.pending_call() else { return false };
        let mut board = self.board.clone();
        let mut shared = self.shared.clone();
        let mut basic = self.basic.clone();
        let mut trial = Interpreter::new(&mut board, &mut shared, &mut basic);
        if trial.frames_of_call(call).is_some() {
            return false;
        }
        let has_returned = (0..LONGEST_CALL).any(|_| {
            trial.run_for_a_frame();
            !trial.basic.control.is_in_code()
        });
        if has_returned {
            *self.board = board;
            *self.shared = shared;
            *self.basic = basic;
        }
        has_returned
    }

    /// The USR that the running code is to return from, unless the code has put that part of the stack to other use.
    fn pending_call(&self) -> Option<UsrCall> {
        let call = self.basic.machine_code.usr.filter(|_| self.basic.control.is_in_code() && self.map().has_basic())?;
        let top = self.basic.meter.stack_top;
        let family = self.layout.family;
        let holds = |under: u16, service: Service| {
            service.address(family).is_none_or(|address| self.board.memory.word(top.wrapping_sub(under)) == address)
        };
        (holds(call.depth + 2, Service::CalculatorAgain) && holds(2, Service::StatementDone)).then_some(call)
    }

    /// Within a function, this also puts CH ADD in its body.
    fn frames_of_call(&mut self, call: UsrCall) -> Option<Vec<u16>> {
        let unit = self.running_statement().ok()?;
        let control = &self.basic.control;
        let code = &self.basic.code;
        let reach = |pc: Pc| code.reaches.get((pc as usize).checked_sub(1)?).copied();
        let mut reaches = Vec::new();
        for caller in &control.calls {
            reaches.push(reach(caller.return_to).filter(|_| matches!(caller.then, Then::RestoreDefadd(_)))?);
        }
        let own = if reaches.is_empty() { call.ch_add } else { reach(control.registers.pc)?.1 };
        let mut positions = Vec::new();
        for (origin, after) in reaches {
            // A caller's CH ADD stands on its closing bracket.
            let after = self.sequencer().origin_address(origin).wrapping_add(after);
            positions.push((0..after).rfind(|&at| self.board.memory.byte(at) == b')')?);
        }
        positions.push(own);
        let frames = self.usr_frames(&unit, &positions, call.depth)?;
        if positions.len() > 1 {
            self.board.memory.set_word(self.layout.ch_add, own);
        }
        Some(frames)
    }

    /// Tells whether they are the right ones. Failing that, a ROM gives report C when the code returns.
    fn write_usr_frames(&mut self, call: UsrCall) -> bool {
        let right = self.frames_of_call(call);
        let is_right = right.is_some();
        let frames = right.unwrap_or_else(|| {
            let mut frames = vec![self.either(NONSENSE.0, NONSENSE.1); usize::from(call.depth / 2).saturating_sub(4)];
            frames.extend([0, 0, self.usr_word(), self.layout.usr_literals]);
            frames[0] = Service::StatementDone.address(self.layout.family).unwrap_or(frames[0]);
            frames
        });
        self.write_frames(&frames);
        is_right
    }

    /// Returns the address of the last.
    fn write_frames(&mut self, frames: &[u16]) -> u16 {
        let mut at = self.basic.meter.stack_top;
        for frame in frames {
            at = at.wrapping_sub(2);
            self.board.memory.write(at, &frame.to_le_bytes());
        }
        at
    }

    fn place_in_basic(&mut self) {
        self.board.enable_interrupts(!self.layout.family.is_zx81());
        let cpu = &mut self.board.cpu;
        cpu.set(Pair::IY, self.layout.err_nr);
        cpu.is_halted = false;
        cpu.exchange_pairs();
        cpu.set(Pair::HL, self.layout.usr_literals);
        cpu.exchange_pairs();
        let unit = self.running_statement().ok();
        match (self.basic.control.wait.clone(), unit) {
            (Some(Wait::Ended(_)), _) => self.place_at_report(),
            (Some(Wait::Pause(until)), Some(unit)) => self.place_in_pause(&unit, until),
            (Some(Wait::Answer(_)), Some(unit)) if self.place_in_editor(&unit).is_some() => {}
            (Some(_), Some(unit)) => {
                // The command begins again.
                let draws = self.effects(&unit, &Position::at(u16::MAX)).map_or(0, |effects| effects.draws);
                self.undo_draws(draws);
                self.place_before_statement();
            }
            _ => self.place_before_statement(),
        }
    }

    /// Goes to an address with some frames, or with none and the top word popped.
    fn enter(&mut self, address: u16, frames: Option<&[u16]>) {
        let top = self.basic.meter.stack_top;
        self.board.cpu.sp = frames.map_or(top.wrapping_add(2), |frames| self.write_frames(frames));
        self.board.cpu.pc = address;
    }

    fn enter_first_rom(&mut self, address: u16) {
        self.board.memory.set(sv128::BANKM, self.board.memory.byte(sv128::BANKM) & !sv128::BASIC_ROM);
        self.board.write_port(sv128::PAGING_PORT, self.board.latches().paging & !sv128::BASIC_ROM);
        self.board.cpu.pc = address;
    }

    fn place_at_report(&mut self) {
        let family = self.layout.family;
        let is_shown = self.board.memory.flag(sv::CLEAR_LOWER_ON_KEY);
        let service = if is_shown && !family.is_zx81() { Service::Report } else { Service::EditorWaiting };
        self.enter(service.address(family).unwrap_or_default(), None);
        if stub::has_128_basic(self.board) {
            self.enter_first_rom(sv128::REPORT_ROUTINE);
        }
    }

    fn place_before_statement(&mut self) {
        let position = self.basic.code.statements[self.basic.control.registers.statement as usize].position;
        let family = self.layout.family;
        let memory = &mut self.board.memory;
        let start = position.address.wrapping_add(if position.direct { memory.word(self.layout.e_line) } else { 0 });
        if family.is_zx81() && position.direct {
            self.enter(self.address(Service::EditorWaiting), None);
        } else if family.is_zx81() {
            memory.set_word(sv81::NXTLIN, start.wrapping_sub(4));
            self.enter(self.layout.report_routine, None);
        } else {
            memory.set_word(sv::CH_ADD, start.wrapping_sub(1));
            memory.set(sv::SUBPPC, position.number.wrapping_sub(1));
            self.enter(self.address(Service::StatementLoop), Some(&[]));
            if stub::has_128_basic(self.board) {
                self.enter_first_rom(STATEMENT_LOOP_128);
            }
        }
    }

    fn place_in_pause(&mut self, unit: &Unit, until: u64) {
        let family = self.layout.family;
        let meter = &self.basic.meter;
        let frames = match until {
            u64::MAX if family.is_zx81() => u16::MAX,
            u64::MAX => 0,
            _ => until.saturating_sub(meter.now()).div_ceil(meter.frame).clamp(1, u16::MAX.into()) as u16,
        };
        self.board.cpu.set(Pair::BC, frames);
        self.board.memory.set_word(self.layout.ch_add, unit.end());
        let done = Service::StatementDone.address(family);
        self.enter(self.address(Service::Pause), Some(done.as_slice()));
    }

    /// The line that is being typed is in the workspace already.
    fn place_in_editor(&mut self, unit: &Unit) -> Option<()> {
        let (origin, reach) =
            *self.basic.code.reaches.get((self.basic.control.registers.pc as usize).checked_sub(1)?)?;
        let reach = self.sequencer().origin_address(origin).wrapping_add(reach);
        let (index, place, wanted) = unit.nodes().enumerate().find_map(|(index, node)| match node {
            _ if unit.reach(index) != reach => None,
            Node::Input(place, kind) => Some((index, place, if *kind == Kind::Number { WANTS_NUMBER } else { 0 })),
            Node::InputLine(place) => Some((index, place, WANTS_LINE)),
            _ => None,
        })?;
        // A plain name follows the node before its target's, and perhaps a keyword.
        let before = unit.reach(index.saturating_sub(2));
        let is_keyword = Word::from_code(self.layout.family, self.board.memory.byte(before)).is_some();
        let name = self.skip_blanks(before.wrapping_add(is_keyword.into()));
        let is_line = Word::from_code(self.layout.family, self.board.memory.byte(name)) == Some(Word::Line);
        self.aim(place, name.wrapping_add(is_line.into()));
        let inputting = if self.layout.family.is_zx81() { sv81::INPUTTING } else { sv::INPUTTING };
        self.board.memory.set(inputting.0, self.board.memory.byte(inputting.0) | wanted);
        self.board.memory.set_flag(inputting, true);
        self.board.memory.set_word(self.layout.ch_add, reach);
        if self.layout.family.is_zx81() {
            self.enter(0x0472, None);
            return Some(());
        }
        let [done, items, asking, editing, editing_line] =
            [0x1B76, 0x209D, 0x213A, 0x213E, 0x215E].map(|place| self.either(place, 0));
        match wanted {
            WANTS_LINE => self.enter(editing_line, Some(&[done, items])),
            _ => self.enter(editing, Some(&[done, items, reach, self.board.memory.word(sv::ERR_SP), asking])),
        }
        Some(())
    }
}
