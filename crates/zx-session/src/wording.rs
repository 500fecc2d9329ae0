//! The debugger's words, for every front end: why a run has stopped, where it is, and what its values are.

use std::collections::HashMap;
use std::sync::Arc;

use zx_board::probe::{Access, AccessKind, FrameKind, Location, Watch};
use zx_debug::{Author, Debugger, Event, Expression, Level, ListedProgram, Mistake, Point, Traced, Trigger};
use zx_listing::ListedLine;
use zx_machine::{Machine, Report, Site, Stop, Value};
use zx_model::Family;
use zx_z80::{Cpu, Pair};

use crate::console::code;
use crate::ending::Ending;
use crate::origin::Origin;
use crate::text::MARK;

const RESET: &str = "The machine was reset";

/// An address or a register's value, in hexadecimal and in decimal.
pub(crate) fn address(address: u16) -> String {
    format!("${address:04X} ({address})")
}

/// A place in memory, with any label of its own.
fn location(at: Location, debugger: &Debugger) -> String {
    let name =
        debugger.symbols().name_at(debugger.machine().board(), at).filter(|_| debugger.symbols().has_label_at(at));
    format!("{at} ({}){}", at.address, name.map_or_else(String::new, |name| format!(" {name}")))
}

/// The statement or the instruction that a search has found. An instruction of the ROM's comes with its caller.
pub(crate) fn author(Author { machine, .. }: &Author, debugger: &Debugger) -> String {
    let levels = zx_debug::stack(machine);
    let code = Vec::from_iter(levels.iter().map_while(|level| match level {
        Level::Instruction(at) | Level::Interrupted(at) => Some(*at),
        Level::Statement(_) => None,
    }));
    let Some(&first) = code.first() else { return machine.site().to_string() };
    let describe = |at| code::described(machine, debugger.symbols(), at);
    match code.iter().find(|at| machine.is_own_code(at.address)) {
        Some(&caller) if caller != first => format!("{}, for {}", describe(first), describe(caller)),
        _ => describe(first),
    }
}

pub fn variable(name: &str, value: &str) -> String {
    format!("{name} = {value}")
}

pub fn step(steps: u64, is_in_the_past: bool) -> String {
    format!("{steps}{}", if is_in_the_past { ", in the past" } else { "" })
}

/// Each register's name and value, for a debugger that shows them in a list.
pub fn registers(cpu: Cpu) -> Vec<(String, String)> {
    use Pair::{AF, BC, DE, HL, IX, IY};
    let mut alternate = cpu;
    alternate.exchange_pairs();
    alternate.exchange_af();
    let mut rows = vec![("PC".to_owned(), address(cpu.pc)), ("SP".to_owned(), address(cpu.sp))];
    rows.extend([AF, BC, DE, HL, IX, IY].map(|pair| (format!("{pair:?}"), address(cpu.get(pair)))));
    rows.extend([AF, BC, DE, HL].map(|pair| (format!("{pair:?}'"), address(alternate.get(pair)))));
    let bytes = [("I", cpu.i), ("R", cpu.r), ("IM", cpu.mode), ("IFF1", cpu.iff1.into()), ("IFF2", cpu.iff2.into())];
    rows.extend(bytes.map(|(name, value)| (name.to_owned(), format!("${value:02X} ({value})"))));
    rows
}

/// What a search for the statement that drew a cell has found.
pub fn cell_author(row: u8, column: u8, author: Option<&str>, is_cancelled: bool) -> String {
    match author {
        Some(author) => format!("Row {row}, column {column} was drawn by {author}"),
        None if is_cancelled => "The search was called off: that cell was drawn too long ago".to_owned(),
        None => format!("No statement has changed row {row}, column {column}"),
    }
}

fn report(report: Report) -> String {
    format!("{} {}, {}:{}", report.code, report.message(), report.line, report.statement)
}

/// Why the machine can go no further, for an editor, whose user types in its debug console.
pub fn stop_in_editor(stop: Stop) -> String {
    match stop {
        // A command with no line number, such as the LOAD that starts a tape, reports as line 0.
        Stop::Report(mut at) => {
            at.line = if at.line < 0x8000 { at.line } else { 0 };
            report(at)
        }
        Stop::Input => "Waiting at INPUT: type `input TEXT` in the debug console".to_owned(),
        Stop::Pause => "Waiting for a key: type `key KEYS` in the debug console".to_owned(),
        _ => Ending::Machine(stop).complaint().unwrap_or_else(|| RESET.to_owned()),
    }
}

/// The line's text, with a mark before the statement if that is in it.
pub(crate) fn marked(line: &ListedLine, site: Site) -> String {
    let found = line.statements.iter().find(|(number, _)| line.number == site.line && *number == site.statement);
    match found.and_then(|(_, range)| line.text.split_at_checked(range.start)) {
        Some((before, after)) => format!("{before}{MARK}{after}"),
        None => line.text.clone(),
    }
}

pub(crate) fn place(machine: &Machine, origin: &Origin) -> String {
    let site = machine.site();
    let program = ListedProgram::of(machine);
    match program.line(site.line) {
        Some(line) => format!("{site} {}{}", marked(line, site), origin.suffix_if_needed(&program, site)),
        None => "(in no line of the program)".to_owned(),
    }
}

pub(crate) fn statement_text(program: &ListedProgram, site: Site) -> &str {
    let text = program.line(site.line).and_then(|line| {
        let (_, range) = line.statements.iter().find(|(number, _)| *number == site.statement)?;
        line.text.get(range.clone())
    });
    text.unwrap_or_default().trim()
}

pub fn statement(program: &ListedProgram, site: Site) -> String {
    format!("{site} {}", statement_text(program, site))
}

pub(crate) fn trace(origin: &Origin, debugger: &Debugger, steps: &[Traced]) -> Vec<String> {
    /// Deeper routines are set in no further.
    const DEEPEST: usize = 20;
    let machine = debugger.machine();
    let symbols = debugger.symbols();
    // Most steps are in loops, and finding a row may take a search of several listings.
    let mut statements = HashMap::new();
    let mut routines = HashMap::new();
    let word = |step: &Traced| match step {
        Traced::Statement(program, site) => {
            let new = || statement(program, *site) + &origin.suffix(program, *site);
            statements.entry((Arc::as_ptr(program), *site)).or_insert_with(new).clone()
        }
        Traced::Routine(depth, frame) => {
            let entry = Location::new(frame.entry, frame.bank);
            let new = || {
                code::named(machine, symbols, entry)
                    + &code::suffix(symbols, symbols.row_around(machine.board(), entry))
            };
            let kind = if frame.kind == FrameKind::Interrupt { "interrupt " } else { "" };
            format!("{}{kind}{}", "  ".repeat(1 + depth.min(&DEEPEST)), routines.entry(entry).or_insert_with(new))
        }
    };
    steps.iter().map(word).collect()
}

/// A whole number in hexadecimal.
pub(crate) fn hex(number: i64) -> String {
    let sign = if number < 0 { "-" } else { "" };
    format!("{sign}${:0digits$X}", number.unsigned_abs(), digits = if number.abs_diff(0) < 256 { 2 } else { 4 })
}

fn value_of(expression: &Expression, family: Family, reading: Option<&Value>) -> String {
    let text = value(family, reading);
    match text.parse() {
        Ok(number @ 10..) if expression.is_technical() => format!("{text} ({})", hex(number)),
        _ => text,
    }
}

/// An expression's value as a watch or a display shows it.
pub fn reading(expression: &Expression, machine: &Machine) -> String {
    value_of(expression, machine.family(), expression.evaluate(machine).ok().as_ref())
}

pub fn value(family: Family, value: Option<&Value>) -> String {
    match value {
        Some(text @ Value::String(_)) => format!("\"{}\"", zx_debug::show(family, text)),
        Some(number) => zx_debug::show(family, number),
        None => "undefined".to_owned(),
    }
}

/// What an access did, as a verb and what follows that.
pub(crate) fn access(access: &Access, debugger: &Debugger) -> String {
    let Access { at, old, value, .. } = *access;
    match access.kind {
        AccessKind::Change => format!("{} goes from {old} to {value}", location(at, debugger)),
        AccessKind::Write => format!("{} is written with {value} again", location(at, debugger)),
        AccessKind::Read => format!("{} is read, as {value}", location(at, debugger)),
        AccessKind::In => format!("port {} is read, as {value}", address(at.address)),
        AccessKind::Out => format!("port {} is written with {value}", address(at.address)),
    }
}

pub(crate) fn reason(event: &Event, debugger: &Debugger) -> Vec<String> {
    let by = match event {
        Event::Access { access, .. } => {
            access.by.map(|by| format!("by {}", code::described(debugger.machine(), debugger.symbols(), by)))
        }
        _ => None,
    };
    cause(event, debugger).into_iter().chain(by).collect()
}

fn cause(event: &Event, debugger: &Debugger) -> Option<String> {
    let machine = debugger.machine();
    Some(match event {
        Event::Breakpoint(id) => format!("Breakpoint {id}"),
        Event::Watch { id, old, new } => {
            let Trigger::Watch(watched) = &debugger.points().iter().find(|point| point.id == *id)?.trigger else {
                return None;
            };
            let [old, new] = [old, new].map(|reading| value_of(watched, machine.family(), reading.as_ref()));
            format!("Watch {id}: {watched} goes from {old} to {new}")
        }
        Event::Access { id, access } => format!("Watch {id}: {}", self::access(access, debugger)),
        Event::Start => "This is the start of the run".to_owned(),
        Event::Cancelled => "The search was called off".to_owned(),
        Event::Machine(Stop::Report(at)) => format!("Report {}", report(*at)),
        Event::Machine(Stop::Input) => "Waiting for an answer: give one with `input TEXT`".to_owned(),
        Event::Machine(Stop::Pause) => "Waiting for a key: give one with `key KEY`".to_owned(),
        Event::Machine(Stop::Steps) => "The limit of --steps is reached".to_owned(),
        Event::Machine(Stop::Time) => "The limit of --frames is reached".to_owned(),
        Event::Machine(Stop::Reset) => RESET.to_owned(),
        Event::Machine(stop) => format!("Stopped: {}", Ending::Machine(*stop).complaint()?),
        Event::Arrived if machine.is_between_statements() || machine.processor().is_some() => return None,
        Event::Arrived => "Stopped part of the way through a statement".to_owned(),
    })
}

pub(crate) fn or_else(lines: Vec<String>, lack: &str) -> Vec<String> {
    if lines.is_empty() { vec![lack.to_owned()] } else { lines }
}

/// The place of a breakpoint in machine code.
pub(crate) fn code_trigger(trigger: &Trigger, debugger: &Debugger) -> String {
    let symbols = debugger.symbols();
    match trigger {
        Trigger::Address(at) => location(*at, debugger),
        Trigger::Rows(rows) if let Some(row) = rows.first().map(|&row| &symbols.rows()[row]) => {
            location(row.location, debugger) + &code::suffix(symbols, Some(row))
        }
        _ => "a row that is no longer there".to_owned(),
    }
}

pub(crate) fn watch(watch: &Watch, debugger: &Debugger) -> String {
    let [first, last] = [*watch.addresses.start(), *watch.addresses.end()];
    let start = if watch.is_on_port() {
        format!("port {}", address(first))
    } else {
        location(Location::new(first, watch.bank), debugger)
    };
    let end = if last > first { format!(" to {}", address(last)) } else { String::new() };
    let kind = match watch.kind {
        _ if watch.includes_reads => "reads and writes of ",
        AccessKind::Read | AccessKind::In => "reads of ",
        AccessKind::Write | AccessKind::Out => "writes of ",
        AccessKind::Change => "",
    };
    format!("{kind}{start}{end}")
}

pub(crate) fn points(debugger: &Debugger) -> Vec<String> {
    let line = |point: &Point| {
        let trigger = match &point.trigger {
            Trigger::Statement(site) => format!("break {site}"),
            Trigger::Address(_) | Trigger::Rows(_) => format!("break *{}", code_trigger(&point.trigger, debugger)),
            Trigger::Watch(watched) => format!("watch {watched}"),
            Trigger::Access(watched) if watched.kind == AccessKind::Change => {
                format!("watch *{}", watch(watched, debugger))
            }
            Trigger::Access(watched) => format!("watch {}", watch(watched, debugger)),
        };
        let condition = point.condition.as_ref().map_or_else(String::new, |condition| format!(" if {condition}"));
        format!("{} {trigger}{condition} (hits: {})", point.id, point.hits)
    };
    let mut lines = or_else(debugger.points().iter().map(line).collect(), "No breakpoints or watches");
    lines.push(format!("At step {}", step(debugger.machine().steps(), debugger.is_in_the_past())));
    lines
}

/// All of them in brief, or those with this name in full.
pub(crate) fn variables(machine: &Machine, name: &str) -> Result<Vec<String>, Mistake> {
    let mut lines = Vec::new();
    for variable in zx_debug::variables(machine) {
        let is_named =
            [&variable.name, variable.name.trim_end_matches("()")].iter().any(|own| name.eq_ignore_ascii_case(own));
        match if is_named { variable.elements() } else { Vec::new() } {
            elements if !elements.is_empty() => {
                lines.extend(elements.into_iter().map(|(name, value)| self::variable(&name, &value)));
            }
            _ if is_named || name.is_empty() => lines.push(self::variable(&variable.name, &variable.summary)),
            _ => {}
        }
    }
    if lines.is_empty() && !name.is_empty() {
        return Err(Mistake("no variable has that name: `vars` shows them all".into()));
    }
    Ok(or_else(lines, "No variables"))
}

pub(crate) fn system_variables(machine: &Machine, name: &str) -> Result<Vec<String>, Mistake> {
    // The manuals write ERR NR where disassemblies write ERR_NR or ERR-NR.
    let plain = |name: &str| name.replace([' ', '_', '-'], "").to_ascii_uppercase();
    let mut found = zx_debug::system_variables(machine);
    found.retain(|variable| plain(variable.name).starts_with(&plain(name)));
    if found.is_empty() {
        return Err(Mistake("no system variable has that name: `sysvars` shows them all".into()));
    }
    Ok(found.iter().map(|variable| format!("{} {} = {}", variable.address, variable.name, variable.value)).collect())
}

/// A level of the stack that is in machine code, without its row.
pub fn code_level(machine: &Machine, symbols: &zx_debug::Symbols, at: Location) -> String {
    match symbols.describe(machine.board(), at) {
        Some(name) => format!("{at} {name}"),
        None => format!("{at}, in machine code"),
    }
}

pub(crate) fn stack(debugger: &Debugger, origin: &Origin) -> Vec<String> {
    let machine = debugger.machine();
    let symbols = debugger.symbols();
    let program = ListedProgram::of(machine);
    let in_code = |at| match symbols.row_around(machine.board(), at) {
        Some(_) => code::described(machine, symbols, at),
        None => code_level(machine, symbols, at),
    };
    let row = |level| match level {
        Level::Instruction(at) => in_code(at),
        Level::Interrupted(at) => format!("interrupted at {}", in_code(at)),
        Level::Statement(site) => statement(&program, site) + &origin.suffix_if_needed(&program, site),
    };
    zx_debug::stack(machine).into_iter().enumerate().map(|(depth, level)| format!("#{depth} {}", row(level))).collect()
}
