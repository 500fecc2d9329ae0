//! What the console remembers, and what it shows at a stop.

use zx_debug::{Event, Expression};
use zx_listing::Variable;
use zx_machine::{Machine, Stop};
use zx_z80::Cpu;

use super::code;
use crate::run::Run;
use crate::wording;

#[derive(Clone, Copy)]
pub enum Listed {
    /// From the line of this number.
    Lines(u16),
    /// From a file of assembler, by its index, and a row of it.
    Rows(usize, usize),
}

/// What the console remembers from one command to the next.
#[derive(Default)]
pub struct ConsoleState {
    pub has_begun: bool,
    /// The variables as they were at the last stop.
    pub seen: Vec<Variable>,
    pub displayed: Vec<Expression>,
    /// What an empty line does.
    pub repeat: String,
    /// Where a bare `list` goes on from.
    pub listed: Option<Listed>,
    /// The registers as they were at the last stop, if that was in machine code.
    cpu: Option<Cpu>,
}

impl ConsoleState {
    /// What to show at a stop: why, what has changed, and where.
    pub fn describe(&mut self, event: &Event, run: &Run) -> Vec<String> {
        let machine = run.debugger.machine();
        let mut lines = wording::reason(event, &run.debugger);
        if let Event::Machine(Stop::Report(report)) = *event {
            let failure = run.origin.failure(machine, report);
            lines.extend(failure.map(|failure| format!("{}:{}: {}", failure.file, failure.row, failure.cause)));
        }
        lines.extend(self.changes(machine));
        lines.extend(self.displays(machine));
        lines.push(wording::place(machine, &run.origin));
        lines.extend(code::place(&run.debugger));
        self.listed = None;
        lines
    }

    pub fn displays(&self, machine: &Machine) -> Vec<String> {
        let value = |shown: &Expression| wording::reading(shown, machine);
        self.displayed.iter().zip(1..).map(|(shown, number)| format!("{number}: {shown} = {}", value(shown))).collect()
    }

    pub fn changes(&mut self, machine: &Machine) -> Vec<String> {
        let old = std::mem::replace(&mut self.seen, zx_debug::variables(machine));
        let cpus = std::mem::replace(&mut self.cpu, machine.processor().copied()).zip(machine.processor());
        let registers = cpus.and_then(|(old, new)| code::changed_registers(&old, new));
        zx_debug::changes(&old, &self.seen).into_iter().chain(registers).map(|change| format!("  {change}")).collect()
    }
}
