//! What the page shows beside the picture.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use zx_session::{Mode, printable};

use crate::computer::Computer;
use crate::host::json;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Mode"))]
#[serde(rename_all = "camelCase")]
pub enum ModeName {
    Running,
    Prompt,
    Stopped,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct View {
    mode: ModeName,
    state: Option<String>,
    is_at_fault: bool,
    family: &'static str,
    hardware: String,
    speed: String,
    screen: Vec<String>,
    /// In lines.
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
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Inspection {
    /// In the listing: the statement that is next, or that has failed.
    place: Option<[usize; 2]>,
    variables: Vec<(String, String)>,
    stack: Vec<String>,
    code: Vec<String>,
    /// That code has rows to step by.
    has_source: bool,
    /// How far through its history the run stands, from 0 to 1.
    progress: f64,
}

impl Computer {
    #[cfg(feature = "playground")]
    fn inspection(&self) -> Option<Inspection> {
        /// No page has room for more variables or calls than this.
        const MOST_ROWS: usize = 500;
        let session = &self.session;
        let mut all = session.inspect();
        let is_placed = session.mode() == Mode::Stopped || (session.is_at_fault() && session.failure().is_some());
        all.variables.truncate(MOST_ROWS);
        all.stack.truncate(MOST_ROWS);
        let place = is_placed.then(|| self.place(all.site)).flatten();
        let has_source = all.code.as_ref().is_some_and(|code| code.file.is_some());
        let code = all.code.map(|code| code.lines).unwrap_or_default();
        Some(Inspection { place, variables: all.variables, stack: all.stack, code, has_source, progress: all.progress })
    }

    #[cfg(not(feature = "playground"))]
    fn inspection(&self) -> Option<Inspection> {
        None
    }
}

#[wasm_bindgen]
impl Computer {
    pub fn view(&mut self, is_inspected: bool) -> String {
        let mut notes = std::mem::take(&mut self.notes);
        notes.extend(self.session.take_messages().iter().map(ToString::to_string));
        let session = &self.session;
        let inspection = is_inspected.then(|| self.inspection()).flatten();
        let machine = session.machine();
        let settings = session.settings();
        json(&View {
            mode: match session.mode() {
                Mode::Running => ModeName::Running,
                Mode::Prompt => ModeName::Prompt,
                Mode::Stopped => ModeName::Stopped,
            },
            state: session.state().as_deref().map(printable),
            is_at_fault: session.is_at_fault(),
            family: machine.family().name(),
            hardware: machine.computer().hardware.to_string(),
            speed: settings.speed.to_string(),
            screen: session.shown().screen_text(),
            printer_length: machine.board().paper.lines().len(),
            is_out_of_paper: machine.board().paper.has_run_out(),
            steps: machine.steps(),
            seconds: machine.time() as f64 / machine.hertz() as f64,
            notes,
            reason: self.reason.take().as_deref().map(printable),
            inspection,
        })
    }

    #[wasm_bindgen(js_name = printerText)]
    pub fn printer_text(&self) -> Vec<String> {
        self.session.machine().display().printer_text()
    }

    /// The last rows of dots, in 32 bytes each.
    #[wasm_bindgen(js_name = printerDots)]
    pub fn printer_dots(&self, most_rows: usize) -> Vec<u8> {
        let rows = self.session.machine().display().printer_dots();
        rows[rows.len().saturating_sub(most_rows)..].concat()
    }
}
