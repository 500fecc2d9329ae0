//! What a run prints and writes at its end.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use zx_machine::{Machine, Need, Rom, Stop};
use zx_session::{Ending, Failure, Session};

use super::variables::{self, Content};
use crate::options::ScriptOptions;
use crate::{console, needs, output};

#[derive(Serialize)]
struct Outcome<'a> {
    #[serde(flatten)]
    fields: Value,
    variables: BTreeMap<String, Content<'a>>,
}

/// Writes what the options ask for at the end of a run.
pub fn report(session: &Session, ending: Ending, script: &ScriptOptions, shows_screen: bool) -> Result<()> {
    let machine = session.machine();
    let dump = |path| output::write(path, machine.memory()).map(output::tell);
    let dumped = script.dump_memory.as_deref().map_or(Ok(()), dump);
    if script.json {
        console::print(&outcome(machine, ending, session.failure())?)?;
    } else if shows_screen {
        console::print(&console::lines(&machine.screen_text()))?;
    }
    dumped
}

fn failure_json(Failure { file, row, column, statement, cause, calls, .. }: Failure) -> Value {
    let calls = calls.into_iter().map(|(site, place)| {
        let (file, row) = place.unzip();
        json!({"line": site.line, "statement": site.statement, "file": file, "row": row})
    });
    json!({"file": file, "row": row, "column": column, "text": statement, "cause": cause, "calls": calls.collect::<Value>()})
}

fn outcome(machine: &Machine, ending: Ending, failure: Option<Failure>) -> Result<String> {
    let report = ending.report().map(|at| json!({"code": at.code, "line": at.line, "statement": at.statement}));
    let unsupported = match ending {
        Ending::Machine(Stop::Needs(Need { address, caller, .. })) => {
            Some(json!({"address": address, "caller": caller}))
        }
        _ => None,
    };
    let fields = json!({
        "machine": machine.family().name(),
        "hardware": machine.computer().hardware.name(),
        "rom": machine.rom().map(Rom::checksum),
        "end": ending.name(),
        "report": report,
        "source": failure.map(failure_json),
        "unsupported": unsupported,
        "needs": machine.need().map(needs::to_json),
        "stand_in_bytes": machine.first_stand_in().map(|read| json!({"address": read.address, "caller": read.caller})),
        "stuck": machine.is_stuck(),
        "steps": machine.steps(),
        "seconds": (machine.time() - machine.loading_time()) as f64 / machine.hertz() as f64,
        "border": machine.board().video.border(),
        "screen": machine.screen_text(),
        "printer": machine.display().printer_text(),
    });
    let stored = variables::read(machine);
    let outcome = Outcome { fields, variables: variables::by_name(machine.family(), &stored) };
    Ok(serde_json::to_string(&outcome)? + "\n")
}

/// Shows where in the listing the program failed, if it did.
pub fn show_failure(session: &Session) {
    let colour = console::has_coloured_errors();
    if let Some(failure) = &session.failure() {
        console::print_aside(&failure.render(colour));
    }
}
