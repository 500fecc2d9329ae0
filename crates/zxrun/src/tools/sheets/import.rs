//! A CSV to a DATA tape.

use anyhow::{Context, Result, ensure};
use zx_formats::{Program, names};
use zx_machine::Machine;
use zx_model::Family;
use zx_project::arrays::{self, Wanted};
use zx_session::files;

use crate::options::ConvertOptions;
use crate::{console, disk};

pub fn import(options: &ConvertOptions) -> Result<Program> {
    let family = options.source.reading.config().family().unwrap_or(Family::Spectrum);
    ensure!(!family.is_zx81(), "the ZX81 has no DATA tapes: leave out --machine");
    let wanted = Wanted::parse("--array", options.array.as_deref())?;
    let input = files::name(&options.input);
    let array = arrays::import(&disk::read(&options.input)?, &wanted, family).with_context(|| input.clone())?;
    let too_large = || format!("{input}: the array is too large for the machine's memory");
    Machine::new(family).install(&[], &array.variable()).with_context(too_large)?;
    if let Some(doubt) = &array.doubt {
        console::note(&format!("{input}: {doubt}"));
    }
    console::note(&format!("{input}: read as {}", array.declaration));
    Ok(Program::of_file(array.header(&names::to_codes(family, &files::stem(&options.output))), &array.body))
}
