//! The facts that small programs give, without a run.

mod contents;
mod memory;
mod structure;
mod text;

use zx_explain::Explanation;
use zx_formats::Program;
use zx_model::Family;

fn program(family: Family, listing: &str) -> Program {
    Program::of_listing(zx_listing::read(listing.as_bytes(), Some(family)).unwrap())
}

fn explain_on(family: Family, listing: &str) -> Explanation {
    zx_explain::explain(&program(family, listing), None, None)
}

fn explain(listing: &str) -> Explanation {
    explain_on(Family::Spectrum, listing)
}
