//! Expressions that stand outside the running statement: FN, VAL, READ and the answer to INPUT.
//! Calls are kept in a list, so no depth of recursion touches the host's stack.

use zx_board::Memory;
use zx_model::Family;
use zx_syntax::{Kind, check_expression, end_of_line};

use crate::basic::code::cache::{Code, Evaluation, Routine};
use crate::basic::compiler::part::Compiler;
use crate::basic::compiler::units::RoutineText;
use crate::basic::control::{Call, Control, Then};
use crate::basic::cost::Cost;
use crate::basic::index::Index;
use crate::basic::meter::Meter;
use crate::basic::program::search::Program;
use crate::basic::workspace::room::Workspace;
use crate::memory::{BasicMemory, Layout, Map, Text, sv};
use crate::report::{Error, Flow};

/// Bytes of the ROM's machine stack for one call.
const FN_STACK: u32 = 4;
const VAL_STACK: u32 = 12;
/// More than any computer has room for, whatever a program has done to its system variables.
const MOST_STACK: u32 = 65_536;

/// Calls of expressions that stand outside the running statement.
pub struct Calls<'a> {
    pub layout: &'static Layout,
    pub memory: &'a mut Memory,
    pub meter: &'a mut Meter,
    pub code: &'a mut Code,
    pub index: &'a mut Index,
    pub control: &'a mut Control,
}

impl Calls<'_> {
    pub fn compiler(&mut self) -> Compiler<'_> {
        Compiler { layout: self.layout, memory: self.memory, meter: self.meter, code: self.code, index: self.index }
    }

    pub fn map(&self) -> Map<'_> {
        Map { layout: self.layout, memory: self.memory }
    }

    pub fn program(&mut self) -> Program<'_> {
        Program { layout: self.layout, memory: self.memory, meter: self.meter, code: self.code }
    }

    pub fn workspace(&mut self) -> Workspace<'_> {
        Workspace { layout: self.layout, memory: self.memory, meter: self.meter }
    }

    pub fn call(&mut self, routine: Routine, stack: u32, text: u16, then: Then) -> Flow {
        let stack = self.meter.call_stack + u32::from(self.meter.stack) + stack;
        let return_to = std::mem::replace(&mut self.control.registers.pc, routine.pc);
        self.control.calls.push(Call { return_to, stack, text, then });
        self.meter.call_stack = stack;
        self.meter.work += u64::from(routine.cost);
        // The TS2068 never tests its machine stack, which lies just above the system variables.
        let room = self.meter.stack_top.saturating_sub(self.layout.system.1);
        if self.layout.family == Family::Ts2068 && stack > room.into() {
            self.control.crash("nests its calls deeper than the machine stack holds");
        }
        if stack > MOST_STACK { Err(Error::OUT_OF_MEMORY) } else { self.workspace().test_room(5, 16) }
    }

    pub fn return_from_call(&mut self) -> Flow {
        let call = self.control.calls.pop().ok_or(Error::NONSENSE)?;
        self.control.registers.pc = call.return_to;
        self.meter.call_stack = self.control.calls.last().map_or(0, |call| call.stack);
        match call.then {
            Then::Nothing => {}
            Then::RestoreDefadd(defadd) => self.memory.set_word(sv::DEFADD, defadd),
            Then::MoveDatadd(at) => self.memory.set_word(sv::DATADD, at),
            Then::Fail(error) => return Err(error),
        }
        Ok(())
    }

    pub fn routine(&mut self, at: u16, source: RoutineText<'_>) -> Routine {
        self.code.routines.get(&at).copied().unwrap_or_else(|| self.compiler().compile_routine(source))
    }

    #[inline(never)]
    pub fn call_function(&mut self, defadd: u16, body: u16) -> Flow {
        let routine = self.routine(body, RoutineText::Function { defadd, body });
        let outer = self.memory.word(sv::DEFADD);
        self.memory.set_word(sv::DEFADD, defadd);
        self.call(routine, FN_STACK, 0, Then::RestoreDefadd(outer))
    }

    #[inline(never)]
    pub fn read(&mut self, kind: Kind) -> Flow {
        let mut before = self.memory.word(sv::DATADD);
        if self.memory.byte(before) != b',' {
            before = self.program().next_data(before)?;
        }
        let item = before.wrapping_add(1);
        let routine = self.routine(item, RoutineText::Data(item));
        let then = match routine.kind == Some(kind) {
            true => Then::MoveDatadd(item.wrapping_add(routine.length)),
            false => Then::Fail(Error::NONSENSE),
        };
        self.call(routine, 0, 0, then)
    }

    /// VAL and VAL$ check and run a copy of the text in the workspace.
    pub fn value_of_text(&mut self, kind: Kind) -> Flow {
        let text = self.workspace().pop_text();
        let evaluation = self.evaluation(text, kind)?;
        self.meter.charge_each(Cost::ValByte, text.length);
        self.call_text(evaluation.routine, &evaluation.stored)
    }

    /// Calls what was compiled from `stored`, whose strings it finds in a copy in the workspace.
    pub fn call_text(&mut self, routine: Routine, stored: &[u8]) -> Flow {
        let copy = self.workspace().reserve(stored.len())?;
        self.memory.write(copy.start, stored);
        let offset = copy.start.wrapping_sub(self.memory.word(self.layout.worksp));
        self.call(routine, VAL_STACK, offset, Then::Nothing)
    }

    /// Works out an answer that stands checked at the start of the workspace.
    pub fn call_answer(&mut self) -> Flow {
        let start = self.memory.word(self.layout.worksp);
        let stored = self.memory.bytes(start, self.memory.word(self.layout.stkbot).wrapping_sub(start)).to_vec();
        let routine = self.compiler().compile_routine(RoutineText::Workspace { stored: &stored, defadd: 0 });
        self.meter.want_attention();
        self.call(routine, 0, 0, Then::Nothing)
    }

    fn evaluation(&mut self, text: Text, kind: Kind) -> Flow<Evaluation> {
        let mut key = self.map().text(text).to_vec();
        let length = key.len();
        let defadd = if self.layout.family.is_zx81() { 0 } else { self.memory.word(sv::DEFADD) };
        key.extend([kind as u8, defadd as u8, (defadd >> 8) as u8]);
        if let Some(known) = self.code.evaluations.get(&key) {
            return Ok(known.clone());
        }
        let checked = check_expression(self.layout.family, &key[..length], Some(kind));
        if let Some(fault) = checked.fault {
            // The ROM is left checking, which matters only where ON ERR goes on from here.
            if self.layout.family == Family::Ts2068 {
                self.memory.set_flag(sv::RUNNING, false);
            }
            return Err(fault.into());
        }
        let mut stored = checked.expand(self.layout.family, &key[..length]);
        stored.push(end_of_line(self.layout.family));
        let mut routine = self.compiler().compile_routine(RoutineText::Workspace { stored: &stored, defadd });
        let making_room = self.meter.costs[Cost::MakeRoom] * checked.hidden.len() as u32;
        routine.cost = routine.cost.saturating_add(checked.t_states as u32).saturating_add(making_room);
        let evaluation = Evaluation { routine, stored: stored.into() };
        self.code.evaluations.insert(key, evaluation.clone());
        if self.code.is_due_for_renewal() || self.index.has_too_many_names() {
            self.meter.want_attention();
        }
        Ok(evaluation)
    }
}
