//! The program's variables, and what changed in them.

use zx_listing::Variable;
use zx_machine::Machine;

use crate::listed::bare_code;

/// Of one array, no more elements than this are named as changed.
const MOST_CHANGES: usize = 6;

/// Reads the variables, in the order in which memory holds them. [Bare code](bare_code) has none.
pub fn variables(machine: &Machine) -> Vec<Variable> {
    if bare_code(machine).is_some() {
        return Vec::new();
    }
    zx_listing::read_variables(machine.family(), machine.variables())
}

/// A line such as `a(3) = 5` for each difference.
pub fn changes(old: &[Variable], new: &[Variable]) -> Vec<String> {
    let mut lines = Vec::new();
    for variable in new {
        let whole = || format!("{} = {}", variable.name, variable.summary);
        match old.iter().find(|old| old.name == variable.name) {
            Some(old) if old.bytes == variable.bytes => {}
            Some(old) if old.sizes == variable.sizes && !variable.elements().is_empty() => {
                let pairs = variable.elements().into_iter().zip(old.elements());
                let mut changed =
                    pairs.filter(|(new, old)| new != old).map(|((name, value), _)| format!("{name} = {value}"));
                lines.extend(changed.by_ref().take(MOST_CHANGES));
                if let more @ 1.. = changed.count() {
                    lines.push(format!("and {more} more of {}", variable.name));
                }
            }
            _ => lines.push(whole()),
        }
    }
    let gone = old.iter().filter(|old| new.iter().all(|new| new.name != old.name));
    lines.extend(gone.map(|variable| format!("{} does not exist", variable.name)));
    lines
}

/// The stored bytes of the variable with this name, in either case. An array's brackets may be left off.
pub fn variable_bytes(machine: &Machine, name: &str) -> Option<Vec<u8>> {
    let mut variables = variables(machine);
    let named = |name: &str| variables.iter().position(|variable| variable.name.eq_ignore_ascii_case(name));
    let index = named(name).or_else(|| named(&format!("{name}()")))?;
    Some(variables.swap_remove(index).bytes)
}
