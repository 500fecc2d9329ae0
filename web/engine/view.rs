//! What the page shows beside the picture.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use zx_machine::KeyMode;
use zx_session::{Mode, printable};

use crate::advice::reworded;
use crate::computer::Computer;
use crate::controls::{Controls, Settings};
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
    settings: Settings,
    controls: Controls,
    is_paused: bool,
    /// A key has stopped the program, which can go on.
    is_interrupted: bool,
    /// INPUT is asking, or the prompt is.
    wants_typing: bool,
    /// Which of its legends a key on the picture of the keyboard gives.
    #[cfg_attr(test, ts(type = r#""letters" | "keywords" | "extended" | "graphics""#))]
    key_mode: &'static str,
    screen: Vec<String>,
    /// In lines.
    printer_length: usize,
    is_out_of_paper: bool,
    steps: u64,
    seconds: f64,
    notes: Vec<String>,
    /// Word of files that were saved or loaded, which is too common to be worth a notice.
    marks: Vec<String>,
    /// Why the debugger has stopped, if that is news.
    reason: Option<String>,
    #[cfg(feature = "playground")]
    inspection: Option<crate::inspection::Inspection>,
}

#[wasm_bindgen]
impl Computer {
    pub fn view(&mut self) -> String {
        let mut notes = std::mem::take(&mut self.notes);
        notes.extend(self.session.take_messages().iter().map(ToString::to_string));
        let reason = self.reason.take();
        let session = &self.session;
        let machine = session.machine();
        let is_routine =
            |note: &String| note.starts_with("saved ") || (note.starts_with("loading from ") && !note.ends_with(')'));
        let (marks, notes) = notes.iter().map(|note| reworded(note)).partition(is_routine);
        json(&View {
            mode: match session.mode() {
                Mode::Running => ModeName::Running,
                Mode::Prompt => ModeName::Prompt,
                Mode::Stopped => ModeName::Stopped,
            },
            state: session.state().map(|state| printable(&reworded(&state))),
            is_at_fault: session.is_at_fault(),
            family: machine.family().name(),
            hardware: machine.computer().hardware.to_string(),
            settings: Settings::of(session),
            controls: Controls::of(session),
            is_paused: session.is_paused(),
            is_interrupted: session.is_interrupted(),
            wants_typing: self.wants_typing(),
            key_mode: match session.click_mode() {
                KeyMode::Letters => "letters",
                KeyMode::Keywords => "keywords",
                KeyMode::Extended => "extended",
                KeyMode::Graphics => "graphics",
            },
            screen: session.shown().screen_text(),
            printer_length: machine.board().paper.lines().len(),
            is_out_of_paper: machine.board().paper.has_run_out(),
            steps: machine.steps(),
            seconds: machine.time() as f64 / machine.hertz() as f64,
            notes,
            marks,
            reason: reason.map(|reason| printable(&reworded(&reason))),
            #[cfg(feature = "playground")]
            inspection: Some(self.inspection()),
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
