//! The lines at the top of a listing that give its computer.

use zx_model::{Computer, Family, Hardware};
use zx_syntax::Word;

use crate::usage::{calls_code, pokes_low_ram, uses_128_commands, uses_any};

/// What a program could not notice is left out, so that most have only the name of their family.
pub fn header(family: Family, computer: Option<Computer>, program: &[u8]) -> String {
    let may_be_guessed =
        || uses_any(family, program, &[Word::Out]) || calls_code(family, program) || uses_128_commands(program);
    let name = match computer.map(|computer| computer.hardware) {
        Some(Hardware::Spectrum48) if !may_be_guessed() => family.name(),
        Some(hardware) => hardware.name(),
        None => family.name(),
    };
    let mut text = format!("#machine {name}\n");
    if let Some(computer) = computer {
        if computer.ram != computer.hardware.spec().usual_ram {
            text += &format!("#ram {}K\n", computer.ram);
        }
        if computer.is_issue_2 {
            text += "#issue2\n";
        }
        if computer.has_low_ram && (calls_code(family, program) || pokes_low_ram(program)) {
            text += "#low-ram\n";
        }
    }
    text + "#dialect zxrun\n"
}
