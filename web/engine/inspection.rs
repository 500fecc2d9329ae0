//! What the debugger's panel shows of a run.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use zx_listing::FileId;
use zx_machine::Stop;
use zx_session::{Mode, Passage, printable};

use crate::computer::Computer;
use crate::host::json;

/// No page has room for more variables or calls than this.
const MOST_ROWS: usize = 500;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Place {
    path: String,
    span: [usize; 2],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Failure {
    /// The report's code and its words.
    report: String,
    /// Such as `Line 20`.
    place: String,
    cause: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Inspection {
    /// The statement or the instruction that is next, or the statement that has failed.
    place: Option<Place>,
    failure: Option<Failure>,
    /// Each name with its value in brief. An array's name ends in `()`.
    variables: Vec<(String, String)>,
    /// Each expression that is displayed, with its value.
    watches: Vec<(String, String)>,
    stack: Vec<String>,
    /// While machine code runs: its registers and its next instructions.
    code: Vec<String>,
    /// That code has rows to step by.
    has_source: bool,
    /// The program waits for an answer to be typed.
    wants_answer: bool,
    has_sounded: bool,
    /// How far through its history the run stands, from 0 to 1.
    progress: f64,
}

/// An array as rows. Each has its subscripts, and then a value for each column.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Table {
    columns: usize,
    rows: Vec<(String, Vec<String>)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RowCost {
    path: String,
    row: usize,
    count: u64,
    /// Of the time of the whole run, from 0 to 1.
    share: f64,
}

impl Computer {
    pub(crate) fn place(&self, passage: &Passage) -> Place {
        let span = zx_ide::Utf16::of(passage.text).span(&FileId::MAIN.span(passage.bytes.clone()));
        Place { path: self.work.own_path(&passage.path), span }
    }

    pub(crate) fn inspection(&self) -> Inspection {
        let session = &self.session;
        let mut all = session.inspect();
        all.variables.truncate(MOST_ROWS);
        all.stack.truncate(MOST_ROWS);
        let failure = self.failure();
        let is_placed = session.mode() == Mode::Stopped || failure.is_some();
        let passage = is_placed.then(|| session.passage_in_code().or_else(|| session.passage_of(all.site))).flatten();
        Inspection {
            place: passage.map(|passage| self.place(&passage)),
            failure,
            variables: all.variables,
            watches: session.displays().iter().map(|(text, value)| (printable(text), printable(value))).collect(),
            stack: all.stack,
            has_source: all.code.as_ref().is_some_and(|code| code.file.is_some()),
            code: all.code.map(|code| code.lines).unwrap_or_default(),
            wants_answer: session.mode() == Mode::Running && session.machine().answer_in_hand().is_some(),
            has_sounded: self.has_sounded,
            progress: all.progress,
        }
    }

    fn failure(&self) -> Option<Failure> {
        let session = &self.session;
        let Some(Stop::Report(report)) = session.stop() else { return None };
        let cause = (session.is_at_fault() || session.mode() == Mode::Stopped).then(|| session.failure())??.cause;
        let place = format!("Line {}", report.line);
        Some(Failure { report: format!("{} {}", report.code, report.message()), place, cause })
    }
}

#[wasm_bindgen]
impl Computer {
    /// The elements of the array that has this name, such as `a()`.
    pub fn table(&self, name: &str) -> String {
        let table = zx_debug::variables(self.session.machine()).into_iter().find(|it| it.name == name).map(|array| {
            let dimensions = array.sizes.len() - usize::from(name.contains('$'));
            let columns = if dimensions > 1 { array.sizes[dimensions - 1] } else { 1 };
            let row = |elements: &[(String, String)]| {
                let first = &elements[0].0;
                let label = first.rsplit_once(',').map_or(first.clone(), |(outer, _)| format!("{outer},…)"));
                (label, elements.iter().map(|(_, value)| value.clone()).collect())
            };
            let mut rows = Vec::from_iter(array.elements().chunks(columns.max(1)).map(row));
            if dimensions == 0 {
                rows.push((
                    name.to_owned(),
                    vec![format!("\"{}\"", zx_listing::write_text(self.session.machine().family(), array.content()))],
                ));
            }
            Table { columns, rows }
        });
        json(&table)
    }

    pub fn profile(&self) -> String {
        let cost = |((path, row), spent): ((String, usize), zx_session::RowProfile)| RowCost {
            path: self.work.own_path(&path),
            row,
            count: spent.count,
            share: spent.share,
        };
        json(&Vec::from_iter(self.session.row_profile().into_iter().map(cost)))
    }
}
