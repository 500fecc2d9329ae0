//! The lines at the top of a listing that give its computer.

use zx_model::{Computer, Family, Hardware};
use zx_syntax::{Word, quote};

use super::pieces::{Piece, lines, pieces, printed, uses_128_commands};

/// The pieces of each line.
fn statements(family: Family, program: &[u8]) -> impl Iterator<Item = Vec<Piece>> {
    lines(family, program).filter_map(move |line| Some(pieces(family, line.bytes.get(4..)?)))
}

/// Whether a stored program has any of these keywords outside its strings and REMs.
pub fn uses_any(family: Family, program: &[u8], words: &[Word]) -> bool {
    statements(family, program).flatten().any(|piece| matches!(piece, Piece::Keyword(word) if words.contains(&word)))
}

/// Whether it has a USR that is not that of a graphic's letter.
pub fn calls_code(family: Family, program: &[u8]) -> bool {
    let is_call = |pair: &[Piece]| pair[0] == Piece::Keyword(Word::Usr) && pair[1] != Piece::Code(quote(family));
    statements(family, program).any(|pieces| pieces.windows(2).any(is_call))
}

/// Whether a ZX81's program has a POKE, and an address from 8K to 16K.
pub fn pokes_low_ram(program: &[u8]) -> bool {
    let is_low = |piece: Piece| match piece {
        Piece::Number(value) => {
            printed(Family::Zx81, value).parse().is_ok_and(|at: u16| (0x2000..0x4000).contains(&at))
        }
        _ => false,
    };
    uses_any(Family::Zx81, program, &[Word::Poke]) && statements(Family::Zx81, program).flatten().any(is_low)
}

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
