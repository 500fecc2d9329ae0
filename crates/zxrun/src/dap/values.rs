//! The Variables pane: what each reference holds.

use anyhow::{Context, Result, bail, ensure};
use zx_debug::Expression;
use zx_listing::Variable;
use zx_machine::Machine;
use zx_session::wording;

use super::messages::{Body, Evaluation, PresentationHint, Scope, Variable as Child};
use super::requests::{SetVariable, Variables, page};

const VARIABLES: usize = 1;
const SYSTEM: usize = 2;
const SCREEN: usize = 3;
/// An array's reference is this plus its place among the variables.
const FIRST_ARRAY: usize = 4;
/// This reference is beyond that of any array.
const REGISTERS: usize = 1 << 20;

pub fn scopes(machine: &Machine) -> Body {
    let scope = |name, variables_reference| Scope { name, variables_reference, expensive: false };
    let mut scopes = vec![scope("Variables", VARIABLES), scope("System variables", SYSTEM), scope("Screen", SCREEN)];
    if machine.processor().is_some() || machine.rom().is_some() {
        scopes.push(scope("Registers", REGISTERS));
    }
    Body::Scopes { scopes }
}

pub fn variables(machine: &Machine, request: &Variables) -> Result<Body> {
    let reference = request.variables_reference;
    let mut children: Vec<Child> = match reference {
        VARIABLES => zx_debug::variables(machine).iter().enumerate().map(describe).collect(),
        SYSTEM => (zx_debug::system_variables(machine).iter())
            .map(|variable| read_only(variable.name, &variable.value.to_string()))
            .collect(),
        REGISTERS => {
            wording::registers(machine.board().cpu).iter().map(|(name, value)| read_only(name, value)).collect()
        }
        SCREEN => {
            machine.screen_text().iter().enumerate().map(|(row, text)| read_only(&format!("{row:02}"), text)).collect()
        }
        _ => array(machine, reference)?.elements().iter().map(|(name, value)| child(name, value, Some(name))).collect(),
    };
    let absent_kind = if (FIRST_ARRAY..REGISTERS).contains(&reference) { "named" } else { "indexed" };
    if request.filter.as_deref() == Some(absent_kind) {
        children.clear();
    }
    Ok(Body::Variables { variables: page(request.start, request.count, children) })
}

fn describe((index, variable): (usize, &Variable)) -> Child {
    let name = &variable.name;
    let value = &variable.summary;
    match variable.elements().len() {
        0 => child(name, value, Some(name.trim_end_matches("()"))),
        count => Child {
            variables_reference: FIRST_ARRAY + index,
            indexed_variables: Some(count),
            ..child(name, value, Some(name))
        },
    }
}

fn child(name: &str, value: &str, evaluate_name: Option<&str>) -> Child {
    Child { name: name.into(), value: value.into(), evaluate_name: evaluate_name.map(String::from), ..Child::default() }
}

fn read_only(name: &str, value: &str) -> Child {
    Child { presentation_hint: Some(PresentationHint { attributes: &["readOnly"] }), ..child(name, value, None) }
}

fn array(machine: &Machine, reference: usize) -> Result<Variable> {
    let found =
        reference.checked_sub(FIRST_ARRAY).and_then(|index| zx_debug::variables(machine).into_iter().nth(index));
    found.filter(|found| !found.sizes.is_empty()).with_context(|| format!("no variables have reference {reference}"))
}

/// What stands before the `=` of the LET that does a `setVariable`.
pub fn target(machine: &Machine, request: &SetVariable) -> Result<String> {
    let name = request.name.as_str();
    let is_there = match request.variables_reference {
        VARIABLES => match zx_debug::variables(machine).iter().find(|variable| variable.name == name) {
            Some(variable) if !variable.elements().is_empty() => bail!("{name} is an array: set one of its elements"),
            found => found.is_some(),
        },
        SYSTEM | SCREEN | REGISTERS => bail!("only the program's own variables can be set"),
        reference => array(machine, reference)?.elements().iter().any(|(element, _)| element == name),
    };
    ensure!(is_there, "there is no variable {name}");
    Ok(name.trim_end_matches("()").to_owned())
}

/// The body of an `evaluate` response. A whole array expands: `a()`, or `a$` with or without its brackets.
pub fn evaluate(machine: &Machine, text: &str) -> Result<Body> {
    let name = text.trim();
    let variables = zx_debug::variables(machine);
    let is_array = |(_, variable): &(usize, &Variable)| {
        let is_named =
            variable.name.eq_ignore_ascii_case(name) || variable.name.replace("$()", "$").eq_ignore_ascii_case(name);
        is_named && !variable.elements().is_empty()
    };
    if let Some(array) = variables.iter().enumerate().find(is_array).map(describe) {
        let Child { value: result, variables_reference, indexed_variables, .. } = array;
        return Ok(Body::Evaluate(Evaluation { result, variables_reference, indexed_variables }));
    }
    // A number may be called `pi` or `ink`, which an expression would take for the keyword.
    let is_number = |variable: &&Variable| variable.name == name && !name.contains(['$', '(']);
    if let Some(number) = variables.iter().find(is_number).filter(|number| number.loop_line().is_none()) {
        return Ok(Body::result(number.summary.clone()));
    }
    shown(machine, text).map(Body::result)
}

/// An expression's value, with a string in quotes.
pub fn shown(machine: &Machine, text: &str) -> Result<String> {
    let value = Expression::new(machine.family(), text)?.evaluate(machine)?;
    Ok(wording::value(machine.family(), Some(&value)))
}
