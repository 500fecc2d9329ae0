//! The program in a machine's memory, as text.

use zx_listing::{ListedLine, Listing};
use zx_machine::{Machine, Site};

use crate::mistake::Mistake;

/// A listing as it stood when it was made: LOAD, MERGE, DELETE and POKE can all change the program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedProgram(Vec<ListedLine>);

impl ListedProgram {
    pub fn of(machine: &Machine) -> ListedProgram {
        ListedProgram(zx_listing::list(machine.family(), machine.program()))
    }

    pub fn of_listing(listing: &Listing) -> ListedProgram {
        ListedProgram(zx_listing::list(listing.family, &listing.program()))
    }

    /// How many of its lines another program has too.
    pub fn likeness(&self, other: &ListedProgram) -> usize {
        self.0.iter().filter(|line| other.line(line.number) == Some(line)).count()
    }

    /// The lines are in the order in which memory holds them.
    pub fn lines(&self) -> &[ListedLine] {
        &self.0
    }

    pub fn line(&self, number: u16) -> Option<&ListedLine> {
        // The lines are nearly always in order.
        let sought = self.0.get(self.0.partition_point(|line| line.number < number));
        sought.filter(|line| line.number == number).or_else(|| self.0.iter().find(|line| line.number == number))
    }

    /// A statement that exists: the one named, or else the line's first.
    pub fn resolve(&self, line: u16, statement: Option<u8>) -> Result<Site, Mistake> {
        let Some(found) = self.line(line) else {
            let next = self.0.iter().find(|next| next.number > line);
            let hint = next.map_or(String::new(), |next| format!(": the next is {}", next.number));
            return Err(Mistake(format!("there is no line {line}{hint}")));
        };
        let mut numbers = found.statements.iter().map(|&(number, _)| number);
        match (numbers.clone().find(|&number| statement.is_none_or(|wanted| wanted == number)), numbers.next_back()) {
            (Some(statement), _) => Ok(Site { line, statement }),
            (None, Some(last)) => Err(Mistake(format!("line {line} has no such statement: its last is {line}:{last}"))),
            (None, None) => Err(Mistake(format!("line {line} is empty"))),
        }
    }
}

/// Where the processor stands, if machine code has taken over BASIC's memory.
/// Lines, calls and variables are then noise.
pub fn bare_code(machine: &Machine) -> Option<String> {
    machine.processor().filter(|_| !machine.has_basic()).map(|cpu| format!("${:04X}, in machine code", cpu.pc))
}
