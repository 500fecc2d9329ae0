//! The state of a run, as lines of text.

use zx_debug::{Debugger, Event, Mistake, Point, Profile, Source, SourceLine, Trigger};
use zx_machine::{Machine, Site, Stop, Value};
use zx_model::Family;

use super::code::{self, MARK};
use crate::ending::Ending;
use crate::origin::Origin;

/// How much of a line the profile shows.
const PROFILE_WIDTH: usize = 48;

/// The line's text, with a mark before the statement if that is in it.
pub fn marked(line: &SourceLine, site: Site) -> String {
    let found = line.statements.iter().find(|(number, _)| line.number == site.line && *number == site.statement);
    match found.and_then(|(_, range)| line.text.split_at_checked(range.start)) {
        Some((before, after)) => format!("{before}{MARK}{after}"),
        None => line.text.clone(),
    }
}

/// The number of a line that was written with none tells its author nothing.
fn row_if_unnumbered(origin: &Origin, source: &Source, site: Site) -> String {
    origin.suffix(origin.place(source, site).filter(|place| !place.is_numbered))
}

pub fn place(machine: &Machine, origin: &Origin) -> String {
    let (site, source) = (machine.site(), Source::of(machine));
    match source.line(site.line) {
        Some(line) => format!("{site} {}{}", marked(line, site), row_if_unnumbered(origin, &source, site)),
        None => "(in no line of the program)".to_owned(),
    }
}

pub fn statement(source: &Source, site: Site) -> String {
    let text = source.line(site.line).and_then(|line| {
        let (_, range) = line.statements.iter().find(|(number, _)| *number == site.statement)?;
        line.text.get(range.clone())
    });
    format!("{site} {}", text.unwrap_or_default().trim())
}

pub fn trace(machine: &Machine, origin: &Origin, sites: Vec<Site>) -> Vec<String> {
    let source = Source::of(machine);
    sites.into_iter().map(|site| statement(&source, site) + &origin.suffix(origin.place(&source, site))).collect()
}

pub fn value(family: Family, value: Option<&Value>) -> String {
    match value {
        Some(text @ Value::String(_)) => format!("\"{}\"", zx_debug::show(family, text)),
        Some(number) => zx_debug::show(family, number),
        None => "undefined".to_owned(),
    }
}

pub fn reason(event: &Event, debugger: &Debugger) -> Option<String> {
    let machine = debugger.machine();
    Some(match event {
        Event::Breakpoint(id) => format!("Breakpoint {id}"),
        Event::Watch { id, old, new } => {
            let point = debugger.points().iter().find(|point| point.id == *id)?;
            let watched = match &point.trigger {
                Trigger::Watch(watched) => watched.to_string(),
                Trigger::Memory(address) => code::both_ways(*address),
                _ => return None,
            };
            let [old, new] = [old, new].map(|reading| value(machine.family(), reading.as_ref()));
            format!("Watch {id}: {watched} goes from {old} to {new}")
        }
        Event::Start => "This is the start of the run".to_owned(),
        Event::Cancelled => "The search was called off".to_owned(),
        Event::Machine(Stop::Report(at)) => {
            format!("Report {} {}, {}:{}", at.code, at.message(), at.line, at.statement)
        }
        Event::Machine(Stop::Input) => "Waiting for an answer: give one with `input TEXT`".to_owned(),
        Event::Machine(Stop::Pause) => "Waiting for a key: give one with `key KEY`".to_owned(),
        Event::Machine(Stop::Steps) => "The limit of --steps is reached".to_owned(),
        Event::Machine(Stop::Time) => "The limit of --frames is reached".to_owned(),
        Event::Machine(Stop::Reset) => "The machine was reset".to_owned(),
        Event::Machine(stop) => format!("Stopped: {}", Ending::Machine(*stop).complaint()?),
        _ if machine.is_between_statements() || machine.processor().is_some() => return None,
        _ => "Stopped part of the way through a statement".to_owned(),
    })
}

fn or_else(lines: Vec<String>, lack: &str) -> Vec<String> {
    if lines.is_empty() { vec![lack.to_owned()] } else { lines }
}

pub fn points(debugger: &Debugger) -> Vec<String> {
    let line = |point: &Point| {
        let trigger = match &point.trigger {
            Trigger::Break(site, Some(condition)) => format!("break {site} if {condition}"),
            Trigger::Break(site, None) => format!("break {site}"),
            Trigger::Watch(watched) => format!("watch {watched}"),
            Trigger::Address(address) => format!("break *{}", code::both_ways(*address)),
            Trigger::Memory(address) => format!("watch *{}", code::both_ways(*address)),
        };
        Some(format!("{} {trigger} (hits: {})", point.id, point.hits))
    };
    let mut lines = or_else(debugger.points().iter().filter_map(line).collect(), "No breakpoints or watches");
    let past = if debugger.is_in_the_past() { ", in the past" } else { "" };
    lines.push(format!("At step {}{past}", debugger.machine().steps()));
    lines
}

/// All of them in brief, or those with this name in full.
pub fn variables(machine: &Machine, name: &str) -> Result<Vec<String>, Mistake> {
    let mut lines = Vec::new();
    for variable in zx_debug::variables(machine) {
        let is_named =
            [&variable.name, variable.name.trim_end_matches("()")].iter().any(|own| name.eq_ignore_ascii_case(own));
        match if is_named { variable.elements() } else { Vec::new() } {
            elements if !elements.is_empty() => {
                lines.extend(elements.into_iter().map(|(name, value)| format!("{name} = {value}")));
            }
            _ if is_named || name.is_empty() => lines.push(format!("{} = {}", variable.name, variable.summary)),
            _ => {}
        }
    }
    if lines.is_empty() && !name.is_empty() {
        return Err(Mistake("no variable has that name: `vars` shows them all".into()));
    }
    Ok(or_else(lines, "No variables"))
}

pub fn system_variables(machine: &Machine, name: &str) -> Result<Vec<String>, Mistake> {
    // The manuals write ERR NR where disassemblies write ERR_NR or ERR-NR.
    let plain = |name: &str| name.replace([' ', '_', '-'], "").to_ascii_uppercase();
    let mut found = zx_debug::system_variables(machine);
    found.retain(|variable| plain(variable.name).starts_with(&plain(name)));
    if found.is_empty() {
        return Err(Mistake("no system variable has that name: `sysvars` shows them all".into()));
    }
    Ok(found.iter().map(|variable| format!("{} {} = {}", variable.address, variable.name, variable.value)).collect())
}

pub fn stack(machine: &Machine, origin: &Origin) -> Vec<String> {
    if let Some(place) = zx_debug::bare_code(machine) {
        return vec![format!("#0 {place}")];
    }
    let source = Source::of(machine);
    let sites = std::iter::once(machine.site()).chain(machine.calls());
    sites
        .enumerate()
        .map(|(depth, site)| {
            format!("#{depth} {}{}", statement(&source, site), row_if_unnumbered(origin, &source, site))
        })
        .collect()
}

pub fn profile(profile: &Profile, machine: &Machine, origin: &Origin) -> Vec<String> {
    let (source, hertz) = (Source::of(machine), machine.hertz() as f64);
    let total = profile.lines().values().map(|line| line.t_states).sum::<u64>().max(1) as f64;
    let mut lines = vec!["line      count    seconds   share".to_owned()];
    for (&number, line) in profile.lines() {
        let text: String = source.line(number).map_or("", |line| &line.text).chars().take(PROFILE_WIDTH).collect();
        let (seconds, share) = (line.t_states as f64 / hertz, 100.0 * line.t_states as f64 / total);
        let row = origin.suffix(origin.place(&source, Site { line: number, statement: 1 }));
        lines.push(format!("{number:4} {:10} {seconds:10.3} {share:6.1}%  {text}{row}", line.count));
    }
    let missed = source.lines().iter().filter(|line| !profile.lines().contains_key(&line.number));
    let missed = or_else(missed.map(|line| line.number.to_string()).collect(), "none");
    lines.push(format!("Never reached: {}", missed.join(" ")));
    lines
}
