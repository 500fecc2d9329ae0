//! The Variables pane: what each reference holds.

use anyhow::{Context, Result, bail, ensure};
use zx_board::probe::Location;
use zx_debug::{Label, Register, Scope as Meaning};
use zx_listing::Variable;
use zx_machine::Machine;
use zx_session::{Session, wording};

use super::messages::{Body, Evaluation, PresentationHint, Scope, Variable as Child};
use super::references::reference;
use super::requests::{SetVariable, Variables, page};

const VARIABLES: usize = 1;
const SYSTEM: usize = 2;
const SCREEN: usize = 3;
/// An array's reference is this plus its place among the variables.
const FIRST_ARRAY: usize = 4;
/// These references are beyond that of any array.
const REGISTERS: usize = 1 << 20;
pub const LABELS: usize = REGISTERS + 1;
const TIME: usize = REGISTERS + 2;
const FLAGS: [&str; 6] = ["SF", "ZF", "HF", "PF", "NF", "CF"];
/// Of a label's data, no more bytes than this are shown.
const MOST_BYTES: usize = 8;

/// What a name means in a frame, by its id. With none it is the first.
pub fn scope_in(machine: &Machine, frame: Option<usize>) -> Meaning {
    match frame.and_then(|id| zx_debug::stack(machine).get(id.checked_sub(1)?).copied()) {
        Some(zx_debug::Level::Statement(_)) => Meaning::Basic,
        Some(_) => Meaning::Assembler,
        None => Meaning::of(machine),
    }
}

/// What the names under a reference mean.
pub fn scope_of(reference: usize) -> Meaning {
    if reference >= REGISTERS { Meaning::Assembler } else { Meaning::Basic }
}

/// An editor opens the first of them, so in a frame of machine code that is the registers.
pub fn scopes(session: &Session, meaning: Meaning) -> Body {
    let machine = session.machine();
    let scope = |name, variables_reference| Scope { name, variables_reference, expensive: false };
    let mut scopes = vec![scope("Variables", VARIABLES), scope("System variables", SYSTEM), scope("Screen", SCREEN)];
    let mut for_code = Vec::from_iter(
        (machine.processor().is_some() || machine.rom().is_some()).then(|| scope("Registers", REGISTERS)),
    );
    for_code.extend(data_labels(session).next().map(|_| scope("Labels", LABELS)));
    for_code.extend(machine.processor().map(|_| scope("Time", TIME)));
    let place = if meaning == Meaning::Assembler { 0 } else { scopes.len() };
    scopes.splice(place..place, for_code);
    Body::Scopes { scopes }
}

/// Where a label's data is, and its size. That of an instruction has none.
fn data_of(session: &Session, label: &Label) -> Option<(Location, usize)> {
    let at = Location::new(label.value.try_into().ok().filter(|_| label.is_place)?, label.bank);
    let row = session.symbols().row_around(session.machine().board(), at);
    let is_code = session.symbols().rows_at(at).next().is_some();
    (!is_code).then_some((at, row.filter(|row| row.location.address == at.address).map_or(1, |row| row.length.into())))
}

fn data_labels(session: &Session) -> impl Iterator<Item = (&Label, (Location, usize))> {
    session.symbols().labels().iter().filter_map(|label| Some((label, data_of(session, label)?)))
}

/// The memory that a label or a system variable names, and its size.
pub fn memory_of(session: &Session, reference: usize, name: &str) -> Option<(Location, usize)> {
    match reference {
        LABELS => data_of(session, &session.symbols().label(name, session.machine())?),
        SYSTEM => {
            let variable = zx_debug::system_variables(session.machine()).into_iter().find(|it| it.name == name)?;
            Some((variable.address.into(), variable.size.into()))
        }
        _ => None,
    }
}

/// A byte, a word, or the first of several bytes.
fn contents(machine: &Machine, (at, size): (Location, usize)) -> String {
    let bytes = Vec::from_iter((0..size.min(MOST_BYTES) as u16).map(|offset| machine.board().read_at(at.plus(offset))));
    match bytes[..] {
        [byte] => format!("{byte} (${byte:02X})"),
        [low, high] => format!("{0} (${0:04X})", u16::from_le_bytes([low, high])),
        _ => Vec::from_iter(bytes.iter().map(u8::to_string)).join(", ") + if size > MOST_BYTES { ", …" } else { "" },
    }
}

fn registers(machine: &Machine) -> Vec<Child> {
    let cpu = machine.board().cpu;
    let flags = FLAGS.iter().filter_map(|&name| Some((name.to_owned(), Register::named(name)?.read(&cpu).to_string())));
    let describe = |(name, value): (String, String)| {
        let pointer = Register::named(&name).filter(|register| register.most() > 0xFF);
        let memory_reference = pointer.map(|register| reference(register.read(&cpu).into()));
        let own =
            if machine.processor().is_some() { child(&name, &value, Some(&name)) } else { read_only(&name, &value) };
        Child { memory_reference, ..own }
    };
    wording::registers(cpu).into_iter().chain(flags).map(describe).collect()
}

pub fn variables(session: &Session, request: &Variables) -> Result<Body> {
    let machine = session.machine();
    let wanted = request.variables_reference;
    let mut children: Vec<Child> = match wanted {
        VARIABLES => zx_debug::variables(machine).iter().enumerate().map(describe).collect(),
        SYSTEM => (zx_debug::system_variables(machine).iter())
            .map(|variable| read_only(variable.name, &variable.value.to_string()))
            .collect(),
        REGISTERS => registers(machine),
        LABELS => Vec::from_iter(data_labels(session).map(|(label, data)| Child {
            memory_reference: Some(reference(data.0)),
            ..child(&label.name, &contents(machine, data), Some(&label.name))
        })),
        TIME => {
            ["Elapsed", "Beam"].iter().zip(session.time_in_words()).map(|(name, text)| read_only(name, &text)).collect()
        }
        SCREEN => {
            machine.screen_text().iter().enumerate().map(|(row, text)| read_only(&format!("{row:02}"), text)).collect()
        }
        _ => array(machine, wanted)?.elements().iter().map(|(name, value)| child(name, value, Some(name))).collect(),
    };
    let absent_kind = if (FIRST_ARRAY..REGISTERS).contains(&wanted) { "named" } else { "indexed" };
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
pub fn target(session: &Session, request: &SetVariable) -> Result<String> {
    let machine = session.machine();
    let name = request.name.as_str();
    let is_there = match request.variables_reference {
        VARIABLES => match zx_debug::variables(machine).iter().find(|variable| variable.name == name) {
            Some(variable) if !variable.elements().is_empty() => bail!("{name} is an array: set one of its elements"),
            found => found.is_some(),
        },
        REGISTERS => Register::named(name).is_some(),
        LABELS => match memory_of(session, LABELS, name) {
            Some((at, 2)) => return Ok(format!("DPEEK {at}")),
            Some((at, _)) => return Ok(format!("PEEK {at}")),
            None => false,
        },
        SYSTEM | SCREEN | TIME => bail!("only the program's own variables can be set"),
        reference => array(machine, reference)?.elements().iter().any(|(element, _)| element == name),
    };
    ensure!(is_there, "there is no variable {name}");
    Ok(name.trim_end_matches("()").to_owned())
}

/// The body of an `evaluate` response. A whole array expands: `a()`, or `a$` with or without its brackets.
/// A label gives what is stored there.
pub fn evaluate(session: &Session, text: &str, meaning: Meaning) -> Result<Body> {
    let machine = session.machine();
    let name = text.trim();
    let is_in_assembler = meaning == Meaning::Assembler;
    if let Some(data) = memory_of(session, LABELS, name).filter(|_| is_in_assembler && Register::named(name).is_none())
    {
        let result = format!("{} at {}", contents(machine, data), data.0);
        return Ok(Body::Evaluate(Evaluation {
            result,
            memory_reference: Some(reference(data.0)),
            ..Evaluation::default()
        }));
    }
    let is_hidden = meaning != Meaning::Basic && session.expression(name, meaning).is_ok_and(|it| it.is_for_code());
    let variables = if is_hidden { Vec::new() } else { zx_debug::variables(machine) };
    let is_array = |(_, variable): &(usize, &Variable)| {
        let is_named =
            variable.name.eq_ignore_ascii_case(name) || variable.name.replace("$()", "$").eq_ignore_ascii_case(name);
        is_named && !variable.elements().is_empty()
    };
    if let Some(array) = variables.iter().enumerate().find(is_array).map(describe) {
        let Child { value: result, variables_reference, indexed_variables, .. } = array;
        return Ok(Body::Evaluate(Evaluation {
            result,
            variables_reference,
            indexed_variables,
            memory_reference: None,
        }));
    }
    // A number may be called `pi` or `ink`, which an expression would take for the keyword.
    let is_number = |variable: &&Variable| variable.name == name && !name.contains(['$', '(']);
    if let Some(number) = variables.iter().find(is_number).filter(|number| number.loop_line().is_none()) {
        return Ok(Body::result(number.summary.clone()));
    }
    let expression = session.expression(text, meaning.at_once())?;
    let memory_reference = expression.location(machine).ok().filter(|_| expression.is_technical()).map(reference);
    Ok(Body::Evaluate(Evaluation { result: shown(session, text, meaning)?, memory_reference, ..Evaluation::default() }))
}

/// An expression's value, with a string in quotes.
pub fn shown(session: &Session, text: &str, meaning: Meaning) -> Result<String> {
    let expression = session.expression(text, meaning.at_once())?;
    expression.evaluate(session.machine())?;
    Ok(wording::reading(&expression, session.machine()))
}
