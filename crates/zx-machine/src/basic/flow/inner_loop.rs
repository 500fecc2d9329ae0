//! What the inner loop borrows, and how it goes from one statement to the next by the links that the sequencer left.

use zx_board::Memory;
use zx_board::probe::Probe;
use zx_float::{Calculator, Number};
use zx_model::Family;

use crate::basic::code::cache::{BARRED, Code, LEAST_ENTRY_COST, Link, Statement, StatementId, jump_key};
use crate::basic::code::memo::Memo;
use crate::basic::code::op::{Held, REGISTERS};
use crate::basic::cost::Cost;
use crate::basic::index::{Order, Slot};
use crate::basic::meter::Meter;
use crate::basic::variables::arrays::Subscripts;
use crate::keyboard::source::Keyboard;
use crate::memory::{Layout, sv};

/// Every method is inlined into the loop, so that the busiest of these fields can live in the host's registers.
pub struct InnerLoop<'a, const FAMILY: usize> {
    pub memory: &'a mut Memory,
    pub code: &'a Code,
    pub progress: &'a mut Progress<'a>,
    pub slots: &'a mut [Slot],
    pub order: &'a mut Order,
    pub subscripts: &'a mut Vec<Subscripts>,
    pub keyboard: &'a mut Keyboard,
    pub memo: &'a mut Memo,
    /// Its work is as it was when the loop began.
    pub meter: &'a mut Meter,
    pub plain_ram_end: u32,
    pub probe: &'a mut Probe,
    /// Its count of T-states is the meter's work.
    pub calculator: Calculator,
    /// The index of the next operation.
    pub pc: usize,
    /// The accumulator, which has the top value of the calculator stack.
    pub top: Number,
    pub registers: &'a mut [Number; REGISTERS],
}

/// The part of the loop's state that most operations have no use for, and that therefore stays in the host's memory.
pub struct Progress<'a> {
    statements: &'a [Statement],
    pub current: &'a Statement,
    /// The statements begun, the running one included.
    pub steps: u64,
    /// The same count as it was when the loop began.
    first_steps: u64,
    /// Until the work comes to this, neither its limit nor the limit on steps can have been reached. It is 0 while the
    /// workspace or the calculator stack may need emptying. So one test covers all three, and a barred statement too.
    budget: u64,
    /// The address of the array that `FindArray` found.
    pub array: u16,
    /// The row of that array that `Row` chose, counted from 0.
    pub row: usize,
}

impl<'a> Progress<'a> {
    #[inline(always)]
    pub fn new(code: &'a Code, current: StatementId, steps: u64) -> Progress<'a> {
        let statements = &code.statements;
        let current = &statements[current as usize];
        Progress { statements, current, steps, first_steps: steps, budget: 0, array: 0, row: 0 }
    }
}

impl<const FAMILY: usize> InnerLoop<'_, FAMILY> {
    pub const FAMILY: Family = Family::ALL[FAMILY];
    pub const LAYOUT: &'static Layout = Layout::of(Self::FAMILY);
    pub const ZX81: bool = Self::FAMILY.is_zx81();

    #[inline(always)]
    pub fn cost(&self, cost: Cost) -> u64 {
        self.meter.costs[cost].into()
    }

    #[inline(always)]
    pub fn register(&mut self, number: Held) -> &mut Number {
        &mut self.registers[usize::from(number) % REGISTERS]
    }

    /// Makes the next statement empty the workspace and test the limits.
    #[inline(always)]
    pub fn end_budget(&mut self) {
        self.progress.budget = 0;
    }

    /// Writes PPC, SUBPPC and NXTLIN. Little in the loop reads them, so they are otherwise left out of date.
    #[inline(always)]
    pub fn note_position(&mut self) {
        if self.progress.steps > self.progress.first_steps {
            let position = self.progress.current.position;
            self.memory.set_word(Self::LAYOUT.ppc, position.line);
            self.memory.set_word(Self::LAYOUT.nxtlin, position.next_line);
            if !Self::ZX81 {
                self.memory.set(sv::SUBPPC, position.number);
            }
        }
    }

    /// Begins the statement that `link` leads to, unless the driver must.
    #[inline(always)]
    pub fn enter(&mut self, link: Link) -> bool {
        let next = &self.progress.statements[link.to as usize];
        let work = self.calculator.t_states + u64::from(link.cost);
        if work + next.entry_cost < self.progress.budget {
            self.calculator.t_states = work + next.entry_cost;
        } else {
            std::hint::cold_path();
            if next.entry_cost == BARRED
                || self.progress.steps >= self.meter.step_limit
                || work >= self.meter.work_limit
            {
                return false;
            }
            let workspace = self.memory.word(Self::LAYOUT.worksp);
            self.memory.set_word(Self::LAYOUT.stkbot, workspace);
            self.memory.set_word(Self::LAYOUT.stkend, workspace);
            self.calculator.t_states = work + next.entry_cost;
            let steps_left = (self.meter.step_limit - self.progress.steps).min(BARRED / LEAST_ENTRY_COST);
            self.progress.budget = self.meter.work_limit.min(self.calculator.t_states + steps_left * LEAST_ENTRY_COST);
        }
        self.pc = next.pc as usize;
        self.progress.current = next;
        self.progress.steps += 1;
        // This tells the compiler that the accumulator need not be carried into the next statement.
        self.top = Number::ZERO;
        true
    }

    #[inline(always)]
    pub fn jump(&mut self, line: u16, statement: u8) -> bool {
        if !Self::ZX81 {
            self.memory.set_word(sv::NEWPPC, line);
        }
        let current = self.progress.current;
        let key = jump_key(line, statement);
        // The driver sees to a statement's first jump, and so gives it a link of its own.
        let link =
            if current.jump_key == key || current.jump.to == 0 { current.jump } else { self.code.known_jump(key) };
        self.enter(link)
    }
}
