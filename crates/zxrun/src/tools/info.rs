//! `zxrun info`.

use anyhow::Result;
use zx_formats::{Basic, Block, Program, names};
use zx_listing::stored::{self, StoredLine};
use zx_model::{Computer, Family};
use zx_project::{Area, memory_map};
use zx_session::files::{self, Faulty, Item};

use crate::options::InfoOptions;
use crate::status::FAULTY;
use crate::{console, opening};

const MOST_AREAS: usize = 100;

pub fn run(options: &InfoOptions) -> Result<u8> {
    let contents = opening::contents(&options.file, &options.reading.config())?;
    files::refuse_if_all(&contents, |item| item.tape().is_some_and(|tape| tape.blocks().next().is_none()))?;
    let mut is_faulty = opening::report(&contents.problems());
    let mut count = 0;
    for (_, item) in contents.items()? {
        Faulty::check(item.project.as_ref())?;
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
    let has_parts = item.project.as_ref().is_some_and(|project| !project.named_files().is_empty());
    let kind = if let Some(board) = program.state() {
        let computer = board.computer();
        let pc = board.cpu.pc;
        let kind = if program.input.is_some() { "recording that begins with a snapshot" } else { "snapshot" };
        format!("{kind} of a {} with {}K, at ${pc:04X} ({pc})", computer.hardware, computer.ram)
    } else if program.board().is_some() {
        format!("{family} cartridge")
    } else {
        format!(
            "{family} {}",
            if program.is_tape() {
                "tape"
            } else if has_parts {
                "project"
            } else {
                "listing"
            }
        )
    };
    let mut lines = vec![format!("{}: a {kind}", item.name)];
    if let Some((board, input)) = program.state().zip(program.input.as_ref()) {
        let by = if input.creator.is_empty() { String::new() } else { format!(", recorded by {}", input.creator) };
        lines.push(format!("  {} frames, which last for {}{by}", input.frames.len(), input.duration(board)));
        lines.extend(input.states.iter().map(|state| format!("  Another snapshot follows frame {}", state.frame)));
    }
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
        lines.extend(line_lengths(family, &basic.lines));
    }
    if program.board().is_none() && (program.is_tape() || program.basic().is_some()) {
        lines.extend(describe_memory(item, &program));
    }
    lines
}

/// The ten-line contests count a line's digits, one space, and one for each keyword or character.
fn line_lengths(family: Family, program: &[u8]) -> Option<String> {
    const CONTEST_LINES: usize = 10;
    let length = |line: StoredLine| {
        let keys = stored::pieces(family, line.text(family)?).iter().filter_map(|piece| piece.typed(family)).count();
        line.number.map(|number| (number, number.to_string().len() + 1 + keys))
    };
    let lengths = Vec::from_iter(stored::lines(program).filter_map(length));
    let &(longest, most) = lengths.iter().rev().max_by_key(|&&(_, length)| length)?;
    let count = if lengths.len() == 1 { "1 line".to_owned() } else { format!("{} lines", lengths.len()) };
    let mut text =
        format!("    It has {count}, and the longest is line {longest}, of {most} characters with a keyword as one");
    if (2..=CONTEST_LINES).contains(&lengths.len()) {
        text += &format!(": {}", Vec::from_iter(lengths.iter().map(|(_, length)| length.to_string())).join(", "));
    }
    Some(text)
}

fn describe_memory(item: &Item, program: &Program) -> Vec<String> {
    let is_large = program.family.is_zx81() && program.basic().is_some_and(Basic::passes_16k);
    let computer = program.computer.unwrap_or(Computer::from(program.family).with_ram(is_large.then_some(48)));
    let mut areas = memory_map(program, computer);
    let free: usize = areas.iter().filter(|area| area.is_free()).map(|area| area.addresses.len()).sum();
    let inner = item.project.iter().flat_map(|project| &project.inner_areas);
    areas.extend(inner.map(|area| Area { name: format!("  in that, {}", area.name), ..area.clone() }));
    areas.sort_by_key(|area| (area.bank, area.addresses.start));
    let mut lines = vec![format!("  Memory, with {free} bytes free"), "   From      To   Bytes  Content".to_owned()];
    for Area { addresses, bank, name } in areas.iter().take(MOST_AREAS) {
        let bank = if *bank == 0 { String::new() } else { format!(", in bank {bank}") };
        lines.push(format!("  {:5} {:7} {:7}  {name}{bank}", addresses.start, addresses.end - 1, addresses.len()));
    }
    lines.extend(areas.len().checked_sub(MOST_AREAS + 1).map(|more| format!("  and {} more", more + 1)));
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
