//! Expressions that stand outside the running statement: FN, VAL, READ and the answer to INPUT.
//! Calls are kept in a list, so no depth of recursion touches the host's stack.

use zx_syntax::{Kind, check_expression, end_of_line};

use crate::code::{Action, Evaluation, Pc, Routine, Source};
use crate::cost::Cost;
use crate::machine::Machine;
use crate::program::Search;
use crate::report::{Error, Flow};
use crate::sysvars::sv;

const DATA: u8 = 0xE4;
/// The most emulated seconds for an expression that cannot be left half done.
const LONGEST_ASIDE: u64 = 60;
/// Bytes of the ROM's machine stack for one call.
const FN_STACK: u32 = 4;
const VAL_STACK: u32 = 12;
/// The TS2068 never tests its machine stack, and would crash. Here it runs out as a Spectrum's does.
const MOST_STACK: u32 = 40_000;

#[derive(Clone, Copy)]
pub struct Call {
    return_to: Pc,
    /// All the machine stack that this call and those before it hold.
    pub stack: u32,
    /// From the start of the workspace to the text of the innermost VAL or INPUT.
    text: u16,
    then: Then,
}

#[derive(Clone, Copy)]
enum Then {
    Nothing,
    RestoreDefadd(u16),
    MoveDatadd(u16),
    Fail(Error),
}

impl Machine {
    fn call(&mut self, routine: Routine, stack: u32, text: u16, then: Then) -> Flow {
        let stack = self.interpreter.call_stack() + u32::from(self.interpreter.registers.stack) + stack;
        let return_to = std::mem::replace(&mut self.interpreter.registers.pc, routine.pc);
        self.interpreter.calls.push(Call { return_to, stack, text, then });
        self.clock.work += u64::from(routine.cost);
        if stack > MOST_STACK { Err(Error::OUT_OF_MEMORY) } else { self.test_room(5, 16) }
    }

    pub(super) fn return_from_call(&mut self) -> Flow {
        let call = self.interpreter.calls.pop().ok_or(Error::NONSENSE)?;
        self.interpreter.registers.pc = call.return_to;
        match call.then {
            Then::Nothing => {}
            Then::RestoreDefadd(defadd) => self.memory.set_word(sv::DEFADD, defadd),
            Then::MoveDatadd(at) => self.memory.set_word(sv::DATADD, at),
            Then::Fail(error) => return Err(error),
        }
        Ok(())
    }

    /// Runs until the call returns to the first operation of all, which ends a statement. Tells whether it did.
    pub(super) fn finish_call(&mut self) -> Flow<bool> {
        let (phase, end) =
            (self.interpreter.phase, self.clock.now().saturating_add(LONGEST_ASIDE * self.model.hertz()));
        self.want_attention();
        while self.interpreter.wait.is_none() && self.clock.now() < end {
            if self.interpreter.phase != phase {
                if !self.is_in_code() || self.run_code(end)?.is_some() {
                    break;
                }
                continue;
            }
            if self.run_to_action()?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Does for machine code an action that may begin a call, and finishes that call. Tells whether it could.
    pub(crate) fn finish_action(&mut self, action: Action) -> Flow<bool> {
        self.aside(|machine| machine.act(action))
    }

    /// Works out the expression at `at` for machine code, and returns its kind and its length, if it could.
    pub(crate) fn evaluate_at(&mut self, at: u16) -> Flow<Option<(Kind, u16)>> {
        // Outside the program, the text can change with no one noticing.
        let is_in_program = at < self.memory.word(self.layout.program_end) && at >= self.program_start();
        let defadd = if self.model.is_zx81() { 0 } else { self.memory.word(sv::DEFADD) };
        let routine = if is_in_program && defadd == 0 {
            self.routine(at, Source::Data(at))
        } else {
            self.compile_routine(Source::Loose { at, defadd })
        };
        let is_done =
            !self.code.is_overflowing() && self.aside(|machine| machine.call(routine, 0, 0, Then::Nothing))?;
        Ok(routine.kind.filter(|_| is_done).map(|kind| (kind, routine.length)))
    }

    fn aside(&mut self, begin: impl FnOnce(&mut Machine) -> Flow) -> Flow<bool> {
        let pc = std::mem::take(&mut self.interpreter.registers.pc);
        let is_done = begin(self).and_then(|()| self.finish_call())?;
        self.interpreter.registers.pc = pc;
        Ok(is_done)
    }

    pub(super) fn workspace_text(&self) -> u16 {
        self.interpreter.calls.last().map_or(0, |call| call.text)
    }

    fn routine(&mut self, at: u16, source: Source<'_>) -> Routine {
        self.code.routines.get(&at).copied().unwrap_or_else(|| self.compile_routine(source))
    }

    #[inline(never)]
    pub(super) fn call_function(&mut self, defadd: u16, body: u16) -> Flow {
        let routine = self.routine(body, Source::Function { defadd, body });
        let outer = self.memory.word(sv::DEFADD);
        self.memory.set_word(sv::DEFADD, defadd);
        self.call(routine, FN_STACK, 0, Then::RestoreDefadd(outer))
    }

    #[inline(never)]
    pub(super) fn read(&mut self, kind: Kind) -> Flow {
        let mut before = self.memory.word(sv::DATADD);
        if self.memory.byte(before) != b',' {
            before = self.next_data(before)?;
        }
        let item = before.wrapping_add(1);
        let routine = self.routine(item, Source::Data(item));
        let then = match routine.kind == Some(kind) {
            true => Then::MoveDatadd(item.wrapping_add(routine.length)),
            false => Then::Fail(Error::NONSENSE),
        };
        self.call(routine, 0, 0, then)
    }

    fn next_data(&mut self, after: u16) -> Flow<u16> {
        if let Some(&(token, cost)) = self.code.next_data.get(&after) {
            self.clock.work += u64::from(cost);
            return Ok(token);
        }
        let (mut search, before) = (Search { at: after, line: 0, statement: 0 }, self.clock.work);
        if !self.find_statement(&mut search, DATA) {
            return Err(Error::OUT_OF_DATA);
        }
        self.code.note_use(search.at, 1, crate::code::Use::Separators);
        self.code.next_data.insert(after, (search.at, (self.clock.work - before) as u32));
        Ok(search.at)
    }

    /// VAL and VAL$ check and run a copy of the text in the workspace.
    pub(super) fn value_of_text(&mut self, kind: Kind) -> Flow {
        let text = self.pop_text();
        let evaluation = self.evaluation(self.text(text).to_vec(), kind)?;
        self.charge_each(Cost::ValByte, text.length);
        self.call_text(evaluation.routine, &evaluation.stored)
    }

    /// Calls what was compiled from `stored`, whose strings it finds in a copy in the workspace.
    pub(super) fn call_text(&mut self, routine: Routine, stored: &[u8]) -> Flow {
        let copy = self.reserve(stored.len())?;
        self.memory.write(copy.start, stored);
        let offset = copy.start.wrapping_sub(self.memory.word(self.layout.worksp));
        self.call(routine, VAL_STACK, offset, Then::Nothing)
    }

    /// Works out an answer that stands checked at the start of the workspace.
    pub(crate) fn call_answer(&mut self) -> Flow {
        let start = self.memory.word(self.layout.worksp);
        let stored = self.memory.bytes(start, self.memory.word(self.layout.stkbot).wrapping_sub(start)).to_vec();
        let routine = self.compile_routine(Source::Workspace { stored: &stored, defadd: 0 });
        self.want_attention();
        self.call(routine, 0, 0, Then::Nothing)
    }

    fn evaluation(&mut self, mut key: Vec<u8>, kind: Kind) -> Flow<Evaluation> {
        let (length, defadd) = (key.len(), if self.model.is_zx81() { 0 } else { self.memory.word(sv::DEFADD) });
        key.extend([kind as u8, defadd as u8, (defadd >> 8) as u8]);
        if let Some(known) = self.code.evaluations.get(&key) {
            return Ok(known.clone());
        }
        let checked = check_expression(self.model, &key[..length], Some(kind));
        checked.fault.map_or(Ok(()), Err)?;
        let mut stored = checked.expand(self.model, &key[..length]);
        stored.push(end_of_line(self.model));
        let mut routine = self.compile_routine(Source::Workspace { stored: &stored, defadd });
        let making_room = self.costs[Cost::MakeRoom] * checked.hidden.len() as u32;
        routine.cost = routine.cost.saturating_add(checked.t_states as u32).saturating_add(making_room);
        let evaluation = Evaluation { routine, stored: stored.into() };
        self.code.evaluations.insert(key, evaluation.clone());
        if self.code.is_due_for_renewal() || self.variables.has_too_many_names() {
            self.want_attention();
        }
        Ok(evaluation)
    }
}
