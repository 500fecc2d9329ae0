//! The state of a run, for a front end that shows it all at once.

use zx_debug::{Debugger, Trigger};
use zx_listing::ListedLine;
use zx_machine::Site;

use super::code;
use crate::origin::Origin;
use crate::wording;

/// Instructions shown from the next one on.
const INSTRUCTIONS: &str = "8";

#[derive(Clone, Debug, PartialEq)]
pub struct Inspection {
    pub lines: Vec<ListedLine>,
    /// The statement that is running, or is next.
    pub site: Site,
    /// Each breakpoint at a statement, after its number.
    pub breakpoints: Vec<(u32, Site)>,
    /// Each variable's name, and its value in brief.
    pub variables: Vec<(String, String)>,
    /// The statement, and then each GO SUB that has led to it.
    pub stack: Vec<String>,
    /// The registers and the next instructions, while machine code runs.
    pub code: Vec<String>,
    /// Statements begun.
    pub steps: u64,
    pub is_in_the_past: bool,
    /// How far through its history the run stands, from 0 to 1.
    pub progress: f64,
}

impl Inspection {
    pub(crate) fn of(debugger: &Debugger, origin: &Origin) -> Inspection {
        let machine = debugger.machine();
        let breakpoints = debugger.points().iter().filter_map(|point| match point.trigger {
            Trigger::Break(site, _) => Some((point.id, site)),
            Trigger::Watch(_) | Trigger::Address(_) | Trigger::Memory(_) => None,
        });
        let code = machine.processor().into_iter().flat_map(|cpu| {
            [code::registers(machine), code::disassemble(machine, &[&cpu.pc.to_string(), INSTRUCTIONS])]
        });
        Inspection {
            lines: zx_listing::list(machine.family(), machine.program()),
            site: machine.site(),
            breakpoints: breakpoints.collect(),
            variables: zx_debug::variables(machine).into_iter().map(|it| (it.name, it.summary)).collect(),
            stack: wording::stack(machine, origin),
            code: code.flatten().flatten().collect(),
            steps: machine.steps(),
            is_in_the_past: debugger.is_in_the_past(),
            progress: debugger.progress(),
        }
    }
}
