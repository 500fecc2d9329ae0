//! Where a step may end. Steps forwards and backwards share this, so that each undoes the other.

use std::sync::Arc;

use zx_board::Addresses;
use zx_board::probe::{Frame, FrameKind};
use zx_machine::Machine;

use crate::listed::bare_code;
use crate::symbols::Symbols;

/// A step that can be taken in either direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// To a statement of BASIC, or a row of assembler. It goes into calls, but not into interrupts.
    Source,
    /// To a line of BASIC, a row, or in code that has no source an instruction. It goes over calls.
    Over,
    /// Out of the routine or the GO SUB.
    Out,
    /// To the next instruction, wherever that is.
    Instruction,
    /// To an instruction, over calls and the repeats of a block instruction.
    OverInstruction,
    /// To an instruction, into calls but not into interrupts.
    IntoInstruction,
}

/// The frames that a step goes into, if they are new to it.
#[derive(Clone, Copy, PartialEq)]
enum Entering {
    All,
    Calls,
    None,
}

/// The instructions at which it may end.
#[derive(Clone, Copy, PartialEq)]
enum Instructions {
    All,
    /// Those of machine code, and of the ROM's routines that it calls.
    Programs,
    /// Those outside the ROM.
    Own,
    /// The same, but for the later ones of a macro.
    Whole,
    Rows,
    None,
}

/// The statements at which it may end.
#[derive(Clone, Copy, PartialEq)]
enum Statements {
    All,
    /// The first of a line that is within no more GO SUBs than this, or any that is within fewer.
    Lines(usize),
    Shallower(usize),
}

/// What a run is to stop for, on the way to the end of a stride.
#[derive(Default)]
pub(crate) struct Lookout {
    pub awaited_depth: usize,
    pub addresses: Option<Arc<Addresses>>,
    pub stops_at_instructions: bool,
}

#[derive(Clone)]
pub(crate) struct Stride {
    /// The calls that it begins within, and may stay within.
    frames: Vec<Frame>,
    entering: Entering,
    instructions: Instructions,
    statements: Statements,
}

/// Whether the next instruction is LDIR or its like, which runs again and again.
pub(crate) fn is_at_block_instruction(machine: &Machine) -> bool {
    let read = |address| machine.board().read(address);
    machine.processor().is_some_and(|cpu| read(cpu.pc) == 0xED && read(cpu.pc.wrapping_add(1)) & 0xF4 == 0xB0)
}

impl Stride {
    pub fn new(step: Step, machine: &Machine, symbols: &Symbols) -> Stride {
        let mut frames = machine.frames().to_vec();
        let pc = machine.processor().map(|cpu| cpu.pc);
        let is_in_rom = pc.is_some_and(|pc| !machine.is_own_code(pc));
        let nearby = match is_in_rom {
            true if !machine.is_in_programs_code() => Instructions::All,
            true => Instructions::Programs,
            false => Instructions::Own,
        };
        let anywhere = if nearby == Instructions::All { nearby } else { Instructions::Programs };
        let has_row = pc.is_some_and(|pc| symbols.row_around(machine.board(), machine.board().locate(pc)).is_some());
        let is_bare = bare_code(machine).is_some() || frames.first().is_some_and(|it| it.kind == FrameKind::Unknown);
        let depth = machine.calls().count();
        let mut statements = Statements::All;
        let (entering, instructions) = match step {
            Step::Source if is_bare && !has_row => (Entering::Calls, nearby),
            Step::Source if symbols.steps().is_none() => (Entering::Calls, Instructions::None),
            Step::Source => (Entering::Calls, Instructions::Rows),
            Step::Over | Step::Out if pc.is_none() => {
                statements = if step == Step::Over { Statements::Lines(depth) } else { Statements::Shallower(depth) };
                (Entering::None, Instructions::None)
            }
            Step::Over => (Entering::None, if has_row { Instructions::Whole } else { nearby }),
            Step::Out => {
                frames.pop();
                (Entering::None, nearby)
            }
            Step::Instruction => (Entering::All, anywhere),
            Step::OverInstruction if pc.is_some() => (Entering::None, nearby),
            Step::OverInstruction | Step::IntoInstruction => (Entering::Calls, anywhere),
        };
        Stride { frames, entering, instructions, statements }
    }

    /// It ends wherever a machine can stop.
    pub fn shortest() -> Stride {
        Stride {
            frames: Vec::new(),
            entering: Entering::All,
            instructions: Instructions::All,
            statements: Statements::All,
        }
    }

    pub fn ignores_code(&self) -> bool {
        self.instructions == Instructions::None
    }

    /// Whether a block instruction is one step, however often it repeats.
    pub fn passes_repeats(&self) -> bool {
        self.entering != Entering::All
    }

    /// The outermost call that the machine is within and that the stride goes over, with its depth from 1.
    pub fn passed_frame(&self, machine: &Machine) -> Option<(usize, Frame)> {
        let frames = machine.frames();
        let shared = frames.iter().zip(&self.frames).take_while(|(now, then)| now == then).count();
        let is_passed = |frame: &Frame| match self.entering {
            Entering::All => false,
            Entering::Calls => frame.kind == FrameKind::Interrupt,
            Entering::None => true,
        };
        (1..).zip(frames.iter().copied()).skip(shared).find(|(_, frame)| is_passed(frame))
    }

    pub fn lookout(&self, machine: &Machine, symbols: &Symbols) -> Lookout {
        match (self.instructions, self.passed_frame(machine)) {
            (Instructions::None, _) => Lookout::default(),
            (_, Some((awaited_depth, _))) => Lookout { awaited_depth, ..Lookout::default() },
            (Instructions::Rows, None) => Lookout { addresses: symbols.steps().cloned(), ..Lookout::default() },
            (_, None) => Lookout { stops_at_instructions: true, ..Lookout::default() },
        }
    }

    pub fn ends_at_instruction(&self, machine: &Machine, symbols: &Symbols) -> bool {
        let Some(cpu) = machine.processor() else { return false };
        if (cpu.is_halted && !machine.is_stuck()) || self.passed_frame(machine).is_some() {
            return false;
        }
        let row = || symbols.row_at(machine.board(), machine.board().locate(cpu.pc)).map(|it| &symbols.rows()[it]);
        match self.instructions {
            Instructions::All => true,
            Instructions::Programs => machine.is_in_programs_code(),
            Instructions::Own => machine.is_own_code(cpu.pc),
            Instructions::Whole => machine.is_own_code(cpu.pc) && row().is_none_or(|row| !row.is_continuation),
            Instructions::Rows => row().is_some_and(|row| !row.is_continuation),
            Instructions::None => false,
        }
    }

    /// The machine is between two statements.
    pub fn ends_at_statement(&self, machine: &Machine) -> bool {
        let is_shallower = |depth: usize| machine.calls().take(depth).count() < depth;
        match self.statements {
            Statements::All => true,
            Statements::Lines(depth) => {
                is_shallower(depth) || (is_shallower(depth + 1) && machine.site().statement <= 1)
            }
            Statements::Shallower(depth) => is_shallower(depth),
        }
    }
}

impl Lookout {
    /// Also stops wherever another does.
    pub fn and(self, other: Lookout) -> Lookout {
        let addresses = match (self.addresses, other.addresses) {
            (Some(own), Some(others)) => Some(Arc::new(own.union(&others))),
            (own, others) => own.or(others),
        };
        Lookout {
            awaited_depth: self.awaited_depth.max(other.awaited_depth),
            addresses,
            stops_at_instructions: self.stops_at_instructions || other.stops_at_instructions,
        }
    }

    /// Sets a machine's breakpoints. `seen` is the count of the last instruction at which it has been looked at.
    /// Returns the limit on instructions.
    pub fn post(self, machine: &mut Machine, seen: Option<u64>) -> u64 {
        let count = machine.instructions();
        // On a ROM, the place before a statement is also one before an instruction.
        let is_seen = seen == Some(count) || (machine.rom().is_some() && machine.is_between_statements());
        let first = count + u64::from(is_seen);
        machine.breakpoints_mut().set_addresses(self.addresses, first);
        let calls = &mut machine.probe_mut().calls;
        calls.awaited_depth = self.awaited_depth;
        calls.has_awaited_ended = false;
        if self.stops_at_instructions { first } else { u64::MAX }
    }
}
