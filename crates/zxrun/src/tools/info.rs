//! `zxrun info`.

use anyhow::Result;
use zx_model::Family;
use zx_session::files::{self, Content, Program, names};
use zx_tape::Block;

use crate::options::InfoOptions;
use crate::status::FAULTY;
use crate::{console, opening};

pub fn run(options: &InfoOptions) -> Result<u8> {
    let contents = opening::contents(&options.file, &options.reading.config())?;
    files::refuse_if_all(&contents, |item| item.tape().is_some_and(|tape| tape.blocks().next().is_none()))?;
    let (mut number, mut is_faulty) = (0, opening::report(&contents.problems()));
    for (_, item) in contents.items()? {
        let family = item.family(options.reading.config().family())?;
        let programs = Program::all_in(&item, family);
        let mut lines = Vec::new();
        match &item.content {
            Content::Snapshot(board) => {
                let (config, pc) = (board.computer(), board.cpu.pc);
                lines.push(format!(
                    "{}: a snapshot of a {} with {}K, at ${pc:04X} ({pc})",
                    item.name, config.hardware, config.ram
                ));
                number += usize::from(programs.is_empty());
            }
            Content::Cartridge(_) => {
                number += 1;
                lines.push(format!("{}: a {family} cartridge", item.name));
            }
            Content::Tape(tape) => {
                lines.push(format!("{}: a {family} tape", item.name));
                lines.push("  Block    Offset   Bytes  Content".to_owned());
                for (index, block) in (1..).zip(tape.blocks()) {
                    let content = describe(block, family);
                    lines.push(format!("  {index:5} {:9} {:7}  {content}", block.offset, block.bytes.len()));
                }
                if tape.needs_own_loader() {
                    lines.push("  Some of it is for a loader of its own".to_owned());
                }
                if programs.is_empty() && tape.picture().is_some() {
                    number += 1;
                    lines.push(format!("  Picture {number}"));
                }
            }
            _ => lines.push(format!("{}: a {family} listing", item.name)),
        }
        if let Some(computer) = item.computer().filter(|_| item.tape().is_some() || item.listing().is_some()) {
            lines.push(format!("  It is for a {computer}"));
        }
        for program in &programs {
            number += 1;
            let start =
                program.auto_start.map_or("no auto-start".to_owned(), |line| format!("auto-start at line {line}"));
            let (name, size, saved) = (program.name.trim(), program.lines.len(), program.variables.len());
            lines.push(format!("  Program {number} \"{name}\": {size} bytes, {start}, {saved} bytes of variables"));
            let variables = zx_listing::describe_variables(family, &program.variables);
            lines.extend(variables.iter().map(|variable| format!("    {variable}")));
        }
        console::print(&console::lines(&lines))?;
        is_faulty |= opening::report_tape(&item);
    }
    Ok(if is_faulty { FAULTY } else { 0 })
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
