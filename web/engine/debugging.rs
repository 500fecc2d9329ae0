//! The debugger, by places in the editor's text.

use std::time::Duration;

use wasm_bindgen::prelude::*;
use zx_debug::{Mistake, Motion, Trigger};
use zx_ide::Document;
use zx_listing::FileId;
use zx_machine::Site;
use zx_session::{Mode, Reply, files, printable, wording};

use crate::computer::Computer;
use crate::host::{json, now};

/// The longest that a search backwards may take, and the longest that it may hold up a running program.
const SEARCH_SECONDS: (u64, u64) = (10, 1);

/// A worker cannot be interrupted, so a search is given up once this is true.
fn deadline(seconds: u64) -> impl Fn() -> bool {
    let end = now() + Duration::from_secs(seconds);
    move || now() > end
}

fn refusal(mistake: Mistake) -> JsError {
    JsError::new(&printable(&mistake.0))
}

impl Computer {
    pub(crate) fn place(&self, site: Site) -> Option<[usize; 2]> {
        let (text, place) = match &self.listed {
            // A loader's listing says nothing of the program that it has loaded.
            Some((_, size)) if *size != self.session.machine().program().len() => return None,
            Some((listed, _)) => (listed.text(), listed.place(site.line, site.statement)?),
            None => self.session.place(site)?,
        };
        Some(zx_ide::Utf16::of(text).span(&place.span))
    }

    fn site_in_row(&self, row: usize) -> Option<Site> {
        let Some((listed, _)) = &self.listed else { return self.session.site_in_row(row) };
        listed.statement_from(FileId::MAIN.row(row)).map(|(line, statement)| Site { line, statement })
    }
}

#[wasm_bindgen]
impl Computer {
    #[wasm_bindgen(js_name = setListed)]
    pub fn set_listed(&mut self, text: &str) {
        self.listed = Document::new(text, &Default::default()).ok().map(|listed| {
            let size = listed.listing().program().len();
            (listed, size)
        });
    }

    /// Runs a script to its end, and names that.
    pub fn run(&mut self) -> String {
        self.session.run().name().to_owned()
    }

    pub fn memory(&self) -> Vec<u8> {
        self.session.machine().memory().to_vec()
    }

    /// The program that is in memory, as text.
    pub fn listing(&self) -> Option<String> {
        files::program_in(self.session.shown()).as_ref().and_then(crate::conversions::text_with_lines)
    }

    pub fn pause(&mut self) {
        if self.session.mode() != Mode::Stopped {
            let event = self.session.break_in();
            self.note_stop(&event);
        }
    }

    /// Does one of the debugger's commands, and returns what it says.
    pub fn command(&mut self, line: &str) -> Result<Vec<String>, JsError> {
        self.pause();
        let reply = self.session.command(line, &deadline(SEARCH_SECONDS.0)).map_err(refusal)?;
        let lines = if let Reply::Say(lines) = reply { lines } else { Vec::new() };
        self.reason = Some(Reply::reason(&lines));
        Ok(lines.iter().map(|line| printable(line)).collect())
    }

    /// Stops before the first statement.
    #[wasm_bindgen(js_name = stopAtStart)]
    pub fn stop_at_start(&mut self) {
        self.session.resume(Motion::Statements(0));
    }

    /// Puts breakpoints on the rows of the listing, in place of those that were on `old` ones.
    #[wasm_bindgen(js_name = moveBreakpoints)]
    pub fn move_breakpoints(&mut self, old: Vec<usize>, rows: Vec<usize>) -> Result<(), JsError> {
        let [old, sites] = [old, rows].map(|rows| Vec::from_iter(rows.iter().filter_map(|&row| self.site_in_row(row))));
        self.session.delete_breakpoints_at(&old);
        for site in sites {
            self.session.add_point(Trigger::Statement(site), None).map_err(refusal)?;
        }
        Ok(())
    }

    /// Goes to a place in the history, from 0 to 1.
    pub fn seek(&mut self, progress: f64) {
        self.pause();
        self.session.seek(progress, &deadline(SEARCH_SECONDS.0));
        self.reason = Some(String::new());
    }

    /// The statement that last changed a cell of the screen. A stopped run goes back to it, and any other goes on.
    pub fn author(&mut self, row: u8, column: u8) -> String {
        let is_running = self.session.mode() == Mode::Running;
        let is_over = deadline(if is_running { SEARCH_SECONDS.1 } else { SEARCH_SECONDS.0 });
        let (site, author) = self.session.cell_author(row, column, &is_over).unzip();
        self.reason = Some(wording::cell_author(row, column, author.as_deref(), is_over()));
        json(&site.and_then(|site| self.place(site)))
    }
}
