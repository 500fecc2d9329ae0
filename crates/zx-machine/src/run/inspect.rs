//! What a debugger needs: where a run stands, snapshots, breakpoints, and BASIC run aside from the program.

use std::fmt;

use zx_syntax::{Kind, Node, Word, check_expression, check_line, end_of_line, parse_statement};

use zx_z80::Cpu;

use super::{Interpreter, Phase, Wait};
use crate::code::{Code, Pc, Position, Source, Statement};
use crate::machine::Machine;
use crate::report::{Error, Report};

/// A statement of the program, by its line and its number in that line, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    pub line: u16,
    pub statement: u8,
}

impl fmt::Display for Site {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.line, self.statement)
    }
}

/// The value of an expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// Its five bytes, and its digits as PRINT gives them.
    Number([u8; 5], String),
    /// Its character codes.
    String(Vec<u8>),
}

/// Why [`Machine::evaluate`] or [`Machine::assign`] did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    Syntax(zx_syntax::Fault),
    Report(Report),
    /// The expression waits for something or runs on, or the machine is part of the way through a statement.
    Busy,
}

#[derive(Clone, Default)]
pub struct Breakpoints {
    sites: Vec<Site>,
    from_step: u64,
    addresses: Vec<u16>,
    /// The counts of instructions from which the addresses stop a run, and at which it stops anywhere.
    instructions: Option<(u64, u64)>,
}

impl Breakpoints {
    /// Where the inner loop may enter a statement by itself, or 0.
    pub fn quick_pc(&self, statement: &Statement) -> Pc {
        let Position { line, number, direct, .. } = statement.position;
        if direct || self.sites.contains(&Site { line, statement: number }) { 0 } else { statement.pc }
    }

    pub fn minds_code(&self) -> bool {
        self.instructions.is_some()
    }

    pub fn stops_code(&self, address: u16, count: u64) -> bool {
        self.instructions
            .is_some_and(|(from, until)| count >= until || (count >= from && self.addresses.contains(&address)))
    }

    pub fn stops(&self, line: u16, statement: u8, steps: u64) -> bool {
        steps >= self.from_step && self.sites.contains(&Site { line, statement })
    }
}

impl Machine {
    /// The statement that is running or, between statements, the next one.
    pub fn site(&self) -> Site {
        let statement = if self.model.is_zx81() { 1 } else { self.memory.byte(crate::sysvars::sv::SUBPPC) };
        Site { line: self.memory.word(self.layout.ppc), statement }
    }

    /// Whether the next statement has been found and not begun.
    pub fn is_between_statements(&self) -> bool {
        self.interpreter.phase == Phase::Before && self.interpreter.wait.is_none()
    }

    fn return_size(&self) -> u16 {
        if self.model.is_zx81() { 2 } else { 3 }
    }

    /// The GO SUB statements that have not been returned from, the latest first.
    pub fn calls(&self) -> impl Iterator<Item = Site> {
        let first = self.memory.word(self.layout.err_sp).saturating_add(2);
        let entries = self.memory.from(first).chunks_exact(self.return_size().into());
        entries.take_while(|entry| entry[1] != 0x3E).map(|entry| {
            let line = u16::from_le_bytes([entry[0], entry[1]]);
            match entry.get(2) {
                Some(next) => Site { line, statement: next.wrapping_sub(1) },
                None => Site { line: line.wrapping_sub(1), statement: 1 },
            }
        })
    }

    /// Makes [`Machine::run`] return [`crate::Stop::Breakpoint`] before any of `sites`, once `from_step` steps are done.
    pub fn set_breakpoints(&mut self, sites: &[Site], from_step: u64) {
        self.breakpoints.from_step = from_step;
        if self.breakpoints.sites != sites {
            self.breakpoints.sites = sites.to_vec();
            for statement in &mut self.code.statements {
                statement.quick_pc = self.breakpoints.quick_pc(statement);
            }
        }
    }

    /// The processor, while machine code is running.
    pub fn processor(&self) -> Option<&Cpu> {
        self.is_in_code().then_some(&self.processor.cpu)
    }

    /// Instructions of machine code done. A service of the ROM counts as one, and a HALT as one or more.
    pub fn instructions(&self) -> u64 {
        self.processor.count
    }

    /// Makes [`Machine::run`] return [`crate::Stop::Instruction`] at any of `addresses` once `from` instructions are
    /// done, and wherever machine code is once `until` are.
    pub fn set_code_stops(&mut self, addresses: &[u16], from: u64, until: u64) {
        self.breakpoints.addresses = addresses.to_vec();
        self.breakpoints.instructions = (!addresses.is_empty() || until < u64::MAX).then_some((from, until));
    }

    /// A clone that is smaller, where it can be, for leaving out the compiled code.
    pub fn snapshot(&self) -> Machine {
        if !self.is_between_statements() {
            return self.clone();
        }
        let mut copy = self.with_no_code();
        let position = self.code.statements[self.interpreter.registers.statement as usize].position;
        copy.interpreter.registers.statement = copy.code.statement_at(position);
        copy
    }

    fn with_no_code(&self) -> Machine {
        Machine {
            code: Code::new(),
            costs: self.costs.clone(),
            memory: self.memory.clone(),
            clock: self.clock.clone(),
            keyboard: self.keyboard.clone(),
            ports: self.ports.clone(),
            paper: self.paper.clone(),
            beam: self.beam.clone(),
            deck: self.deck.clone(),
            tones: Vec::new(),
            interpreter: self.interpreter.clone(),
            processor: self.processor.clone(),
            breakpoints: self.breakpoints.clone(),
            variables: self.variables.clone(),
            ..*self
        }
    }

    /// Works out an expression, typed with no hidden numbers, on a copy of the machine.
    pub fn evaluate(&self, tokens: &[u8]) -> Result<Value, Refusal> {
        let checked = check_expression(self.model, tokens, None);
        checked.fault.map_or(Ok(()), |fault| Err(Refusal::Syntax(fault)))?;
        let (mut copy, kind) = self.run_aside(checked.expand(self.model, tokens), false)?;
        let value = copy.pop();
        if kind == Some(Kind::String) {
            return Ok(Value::String(copy.text(value.into()).to_vec()));
        }
        let printed =
            copy.calculate(|calculator| calculator.print(value)).map_err(|fault| self.refusal(fault.into()))?;
        Ok(Value::Number(value.to_bytes(), String::from_utf8_lossy(printed.text()).into()))
    }

    /// Does LET with what would follow that keyword. It takes no time, and changes nothing if it fails.
    pub fn assign(&mut self, tokens: &[u8]) -> Result<(), Refusal> {
        if !self.is_between_statements() && !matches!(self.interpreter.wait, Some(Wait::Ended(_))) {
            return Err(Refusal::Busy);
        }
        let typed = [&[Word::Let.code(self.model).unwrap_or_default()], tokens].concat();
        let checked = check_line(self.model, &typed);
        let stored = checked.expand(self.model, &typed);
        let parsed = parse_statement(self.model, &stored);
        let is_alone = parsed.length >= stored.len()
            && matches!(parsed.items.last(), Some(item) if matches!(item.node, Node::Assign(_)));
        let junk = zx_syntax::Fault { offset: typed.len(), problem: zx_syntax::Problem::ExpectedEnd };
        if let Some(fault) = checked.fault.or((!is_alone).then_some(junk)) {
            return Err(Refusal::Syntax(zx_syntax::Fault { offset: fault.offset.saturating_sub(1), ..fault }));
        }
        self.memory = self.run_aside(stored, true)?.0.memory;
        self.clear_workspace();
        self.index_variables();
        Ok(())
    }

    fn refusal(&self, error: Error) -> Refusal {
        let Site { line, statement } = self.site();
        Refusal::Report(Report { code: error.code(), line, statement })
    }

    /// Returns the copy that ran `stored`, and the kind of value that it left.
    fn run_aside(&self, mut stored: Vec<u8>, is_statement: bool) -> Result<(Machine, Option<Kind>), Refusal> {
        let mut copy = self.with_no_code();
        copy.interpreter = Interpreter::default();
        copy.breakpoints = Breakpoints::default();
        copy.processor.abandon();
        copy.interpreter.phase = Phase::Within;
        copy.interpreter.registers.steps = self.steps();
        stored.push(end_of_line(self.model));
        let source =
            if is_statement { Source::Command(&stored) } else { Source::Workspace { stored: &stored, defadd: 0 } };
        let routine = copy.compile_routine(source);
        let finished = copy.call_text(routine, &stored).and_then(|()| copy.finish_call());
        match finished.map_err(|error| self.refusal(error))? {
            true => Ok((copy, routine.kind)),
            false => Err(Refusal::Busy),
        }
    }
}
