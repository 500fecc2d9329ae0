//! The programs in a file.

use zx_machine::Machine;
use zx_model::{Computer, Family};

use super::contents::{Content, Item};
use super::program::Program;
use super::snapshot::Paused;
use super::{names, paths};

impl Program {
    /// In the order of the tape.
    pub fn all_in(item: &Item, family: Family) -> Vec<Program> {
        Program::where_block(item, family, |_| true)
    }

    /// The one that begins at a block.
    pub fn at(item: &Item, family: Family, block: usize) -> Option<Program> {
        Program::where_block(item, family, |first| first == block).pop()
    }

    fn where_block(item: &Item, family: Family, is_wanted: impl Fn(usize) -> bool) -> Vec<Program> {
        let name = paths::stem(&item.file_name);
        match &item.content {
            Content::Listing(listing) => vec![Program { name, ..Program::of_listing(listing) }],
            Content::Snapshot(board) => {
                let machine = Machine::resume(Clone::clone(board), None).ok();
                let Some(program) = machine.as_ref().and_then(Program::in_machine) else { return Vec::new() };
                vec![Program { name, auto_start: Paused::new(board).and_then(|paused| paused.auto_start()), ..program }]
            }
            Content::Cartridge(_) => Vec::new(),
            Content::Tape(tape) => {
                let declared = tape.computer.filter(|computer| computer.hardware.family() == family);
                let wanted = tape.programs().into_iter().filter(|found| is_wanted(found.block));
                wanted.map(|found| Program::on_tape(found, family, declared, &name)).collect()
            }
        }
    }

    fn on_tape(found: zx_tape::Program, family: Family, computer: Option<Computer>, file_name: &str) -> Program {
        let name = names::to_text(family, found.name);
        let mut program = Program {
            family,
            computer,
            name: if name.is_empty() { file_name.to_owned() } else { name },
            block: found.block,
            lines: found.program.to_vec(),
            variables: found.variables.to_vec(),
            auto_start: found.auto_start,
            speed: None,
        };
        // A tape gets more memory by default than a listing does.
        if family.is_zx81() && computer.is_none() {
            let usual = Computer::for_tape(family.hardware());
            program.computer = Some(Computer { ram: if program.needs_all_ram() { 48 } else { usual.ram }, ..usual });
        }
        program
    }
}
