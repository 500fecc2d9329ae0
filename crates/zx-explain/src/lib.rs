//! The analysis of a Sinclair BASIC program, as plain values. It has no file, clock or thread.
//!
//! [`explain`] gives an [`Explanation`] of a program, with the facts of a run if it is given an [`Observation`].
//! [`Explanation::chapters`] puts all of that into headings and tables, from which the text is written and a page can be.
//!
//! ```
//! let listing = zx_listing::read(b"10 GO SUB 30\n20 STOP\n30 LET lives=3\n40 RETURN\n", None)?;
//! let explanation = zx_explain::explain(&zx_formats::Program::of_listing(listing), None, None);
//! assert_eq!(explanation.routines[0].callers, [10]);
//! assert_eq!(explanation.variables[0].set, [30]);
//! # Ok::<(), zx_listing::Unreadable>(())
//! ```
//!
//! `code` reads the stored bytes into trees. `nesting`, `estimates` and `flow` find the loops, the values and the jumps,
//! and together they are the `analysis`. From that, `structure`, `contents`, `memory` and `idioms` find the `facts`,
//! which `report` and `diagram` show.

mod analysis;
mod anomalies;
mod code;
mod contents;
mod definitions;
mod diagram;
mod estimates;
mod explaining;
mod facts;
mod flow;
mod idioms;
mod memory;
mod nesting;
mod observation;
mod report;
mod structure;
mod targets;
mod tracking;
mod values;
mod wording;

pub use explaining::explain;
pub use facts::*;
pub use observation::Observation;
pub use report::{Block, Cell, Chapter, Piece};

impl Explanation {
    /// All of it in words, without its [`Explanation::chained`] programs. A chapter that would be empty is left out.
    pub fn chapters(&self) -> Vec<Chapter> {
        report::chapters(self)
    }

    /// It is 100 columns wide.
    pub fn to_text(&self) -> String {
        report::text(self)
    }

    /// It has GitHub's tables, and a diagram for Mermaid.
    pub fn to_markdown(&self) -> String {
        report::markdown(self)
    }

    /// The diagram of its flow. The program's text in it is escaped, so it can be put in a page as it is.
    pub fn to_svg(&self) -> String {
        diagram::svg(&self.sections)
    }

    /// The same for Mermaid, unless it is too big for that.
    pub fn to_mermaid(&self) -> Option<String> {
        diagram::mermaid(&self.sections)
    }
}
