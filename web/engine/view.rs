//! What the page shows beside the picture.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use zx_session::{Mode, printable};

use crate::computer::Computer;
use crate::host::json;

/// No page has room for more.
const MOST_ROWS: usize = 500;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct View {
    mode: &'static str,
    state: Option<String>,
    is_at_fault: bool,
    family: &'static str,
    hardware: String,
    speed: String,
    screen: Vec<String>,
    printer_length: usize,
    is_out_of_paper: bool,
    steps: u64,
    seconds: f64,
    notes: Vec<String>,
    /// Why the debugger has stopped, if that is news.
    reason: Option<String>,
    inspection: Option<Inspection>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Inspection {
    /// In the listing: the statement that is next, or that has failed.
    place: Option<[usize; 2]>,
    variables: Vec<(String, String)>,
    stack: Vec<String>,
    code: Vec<String>,
    /// How far through its history the run stands, from 0 to 1.
    progress: f64,
}

#[wasm_bindgen]
impl Computer {
    pub fn view(&mut self, is_inspected: bool) -> String {
        json(&View::of(self, is_inspected))
    }
}

impl View {
    fn of(computer: &mut Computer, is_inspected: bool) -> View {
        let mut notes = std::mem::take(&mut computer.notes);
        notes.extend(computer.session.take_messages().iter().map(ToString::to_string));
        let (progress, session) = (computer.session.debugger().progress(), &computer.session);
        let inspection = is_inspected.then(|| {
            let mut all = session.inspect();
            let is_placed = session.mode() == Mode::Stopped || (session.is_at_fault() && session.failure().is_some());
            all.variables.truncate(MOST_ROWS);
            all.stack.truncate(MOST_ROWS);
            let place = is_placed.then(|| computer.place(all.site)).flatten();
            Inspection { place, variables: all.variables, stack: all.stack, code: all.code, progress }
        });
        let (machine, settings) = (session.machine(), session.settings());
        View {
            mode: match session.mode() {
                Mode::Running => "running",
                Mode::Prompt => "prompt",
                _ => "stopped",
            },
            state: session.state().as_deref().map(printable),
            is_at_fault: session.is_at_fault(),
            family: machine.family().name(),
            hardware: machine.computer().hardware.to_string(),
            speed: settings.speed.to_string(),
            screen: session.shown().screen_text(),
            printer_length: machine.printer_length(),
            is_out_of_paper: machine.is_out_of_paper(),
            steps: machine.steps(),
            seconds: machine.time() as f64 / machine.hertz() as f64,
            notes,
            reason: computer.reason.take().as_deref().map(printable),
            inspection,
        }
    }
}
