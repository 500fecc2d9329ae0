//! The column at which a printer or a screen cut a listing's lines. The reader takes it from the widest row, so one row
//! that is too wide makes it misread them all.

use zx_listing::{Proof, ProofRow};

use super::keywords;

/// The widths of screens and printers.
const USUAL: [usize; 4] = [32, 40, 64, 80];
const FEWEST_CUTS: usize = 3;

#[derive(Clone, Copy)]
pub enum Margin {
    None,
    At(usize),
    /// The rows were cut at this column, and the reader has not seen it.
    Overrun(usize),
}

impl Margin {
    pub fn of(proof: &Proof) -> Margin {
        let rows = Vec::from_iter(proof.lines.iter().flat_map(|line| &line.rows));
        let cuts = rows.array_windows().filter(|[row, next]| !row.text.ends_with('\\') && !begins_line(next));
        let cuts = Vec::from_iter(cuts.map(|[row, _]| width(row.text)));
        let is_column = |&column: &usize| {
            let full = cuts.iter().filter(|&&cut| cut == column).count();
            let too_wide = rows.iter().filter(|row| width(row.text) > column).count();
            full >= FEWEST_CUTS && 2 * full > cuts.len() && (1..full).contains(&too_wide)
        };
        let overrun = USUAL.into_iter().find(is_column).map(Margin::Overrun);
        overrun.or(proof.wrap_width.map(Margin::At)).unwrap_or(Margin::None)
    }

    /// Whether some rows may be changed into others. While a row is too wide, nothing else can be judged.
    pub fn allows(self, old: &str, new: &str) -> bool {
        match self {
            Margin::None => true,
            Margin::At(column) => width(new) <= column,
            Margin::Overrun(column) => width(old) > column && width(new) <= column,
        }
    }
}

fn begins_line(row: &ProofRow) -> bool {
    let text = row.text.trim_start();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < text.len() && keywords::begins_with_command(rest.trim_start())
}

/// That of the widest of some rows, in characters.
fn width(rows: &str) -> usize {
    rows.split(['\n', '\r']).map(|row| row.chars().count()).max().unwrap_or(0)
}
