//! `zxrun info`.

use anyhow::Result;
use zx_formats::{Block, names};
use zx_model::Family;
use zx_session::files::{self, Item};

use crate::options::InfoOptions;
use crate::status::FAULTY;
use crate::{console, opening};

pub fn run(options: &InfoOptions) -> Result<u8> {
    let contents = opening::contents(&options.file, &options.reading.config())?;
    files::refuse_if_all(&contents, |item| item.tape().is_some_and(|tape| tape.blocks().next().is_none()))?;
    let mut is_faulty = opening::report(&contents.problems());
    let mut count = 0;
    for (_, item) in contents.items()? {
        let family = item.family(options.reading.config().family())?;
        console::print(&console::lines(&describe_item(&item, family, count + 1)))?;
        count += files::choices_in(0, &item).len();
        is_faulty |= opening::report_tape(&item);
    }
    Ok(if is_faulty { FAULTY } else { 0 })
}

/// `first` is the number by which `--program` picks the item's first program or picture.
fn describe_item(item: &Item, family: Family, first: usize) -> Vec<String> {
    let program = item.program_for(family);
    let kind = if let Some(board) = program.state() {
        let computer = board.computer();
        let pc = board.cpu.pc;
        format!("snapshot of a {} with {}K, at ${pc:04X} ({pc})", computer.hardware, computer.ram)
    } else if program.board().is_some() {
        format!("{family} cartridge")
    } else {
        format!("{family} {}", if program.is_tape() { "tape" } else { "listing" })
    };
    let mut lines = vec![format!("{}: a {kind}", item.name)];
    if program.is_tape() {
        lines.push("  Block    Offset   Bytes  Content".to_owned());
    }
    for (index, block) in (1..).zip(program.blocks()) {
        lines.push(format!("  {index:5} {:9} {:7}  {}", block.offset, block.bytes.len(), describe(block, family)));
    }
    if program.needs_own_loader() {
        lines.push("  Some of it is for a loader of its own".to_owned());
    }
    if program.picture().is_some() {
        lines.push(format!("  Picture {first}"));
    }
    if let Some(computer) = item.program.computer.filter(|_| program.board().is_none()) {
        lines.push(format!("  It is for a {computer}"));
    }
    for (number, (_, basic)) in (first..).zip(program.basics()) {
        let start = basic.auto_start.map_or("no auto-start".to_owned(), |line| format!("auto-start at line {line}"));
        let sizes = format!("{} bytes, {start}, {} bytes of variables", basic.lines.len(), basic.variables.len());
        lines.push(format!("  Program {number} \"{}\": {sizes}", basic.name.trim()));
        let variables = zx_listing::describe_variables(family, &basic.variables);
        lines.extend(variables.iter().map(|variable| format!("    {variable}")));
    }
    lines
}

fn describe(block: Block, family: Family) -> String {
    match (block.header(), block.bytes.first()) {
        _ if family.is_zx81() => "program".to_owned(),
        (Some(header), _) => names::describe_header(&header, family),
        (None, Some(0xFF)) => "data".to_owned(),
        (None, Some(flag)) => format!("data with flag {flag}"),
        (None, None) => "empty".to_owned(),
    }
}
