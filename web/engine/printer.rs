//! The printer's paper.

use wasm_bindgen::prelude::*;

use crate::computer::Computer;

#[wasm_bindgen]
impl Computer {
    #[wasm_bindgen(js_name = printerText)]
    pub fn printer_text(&self) -> Vec<String> {
        self.session.machine().printer_text()
    }

    /// The last rows of dots, in 32 bytes each.
    #[wasm_bindgen(js_name = printerDots)]
    pub fn printer_dots(&self, most_rows: usize) -> Vec<u8> {
        let rows = self.session.machine().printer_dots();
        rows[rows.len().saturating_sub(most_rows)..].concat()
    }
}
