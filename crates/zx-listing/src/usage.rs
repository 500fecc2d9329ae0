//! What a stored program uses, from which its computer can be told.

use zx_model::Family;
use zx_syntax::{Word, character, check_line, end_of_line, quote};

use crate::stored::{Piece, lines, pieces, printed, typed};

fn pieces_by_line(family: Family, program: &[u8]) -> impl Iterator<Item = Vec<Piece>> {
    lines(program).map(move |line| pieces(family, line.body()))
}

/// Whether a stored program has any of these keywords outside its strings and REMs.
pub fn uses_any(family: Family, program: &[u8], words: &[Word]) -> bool {
    let is_wanted = |piece: Piece| matches!(piece, Piece::Keyword(word) if words.contains(&word));
    pieces_by_line(family, program).flatten().any(is_wanted)
}

/// Whether it has a USR that is not that of a graphic's letter.
pub fn calls_code(family: Family, program: &[u8]) -> bool {
    let is_call = |pair: &[Piece]| pair[0] == Piece::Keyword(Word::Usr) && pair[1] != Piece::Code(quote(family));
    pieces_by_line(family, program).any(|pieces| pieces.windows(2).any(is_call))
}

/// The numbers that stand straight after a USR, as digits or in the string of a VAL.
pub fn called_addresses(family: Family, program: &[u8]) -> Vec<u16> {
    let address = |operand: &[Piece]| {
        let is_shown = |piece: &&Piece| matches!(piece, Piece::Code(_) | Piece::Text(_) | Piece::Keyword(Word::Val));
        if let Some(&Piece::Number(value)) = operand.iter().find(|piece| !is_shown(piece)) {
            return printed(family, value).parse().ok();
        }
        let text = operand.strip_prefix(&[Piece::Keyword(Word::Val), Piece::Code(quote(family))])?;
        let digit = |piece: &Piece| if let Piece::Text(code) = *piece { character(family, code) } else { None };
        text.iter().map_while(digit).collect::<String>().parse().ok()
    };
    let in_line = |pieces: Vec<Piece>| {
        Vec::<u16>::from_iter(pieces.split(|&piece| piece == Piece::Keyword(Word::Usr)).skip(1).filter_map(address))
    };
    pieces_by_line(family, program).flat_map(in_line).collect()
}

/// Whether a ZX81's program has a POKE, and an address from 8K to 16K.
pub fn pokes_low_ram(program: &[u8]) -> bool {
    let is_in_range = |value| printed(Family::Zx81, value).parse().is_ok_and(|at: u16| (0x2000..0x4000).contains(&at));
    let is_low = |piece: Piece| matches!(piece, Piece::Number(value) if is_in_range(value));
    uses_any(Family::Zx81, program, &[Word::Poke]) && pieces_by_line(Family::Zx81, program).flatten().any(is_low)
}

/// Whether a stored program uses PLAY, SPECTRUM or the RAM disk, in a line that the 128 would take.
pub fn uses_128_commands(program: &[u8]) -> bool {
    let family = Family::Spectrum;
    lines(program).filter_map(|line| line.text(family)).any(|text| {
        let checked = check_line(family, &typed(family, &pieces(family, text)));
        checked.needs_128 && checked.fault.is_none()
    })
}

/// Whether a stored program uses any of the TS2068's keywords where a Spectrum would find nonsense.
pub fn uses_timex_keywords(program: &[u8]) -> bool {
    let family = Family::Ts2068;
    let is_own = |piece: &Piece| matches!(piece, Piece::Keyword(word) if word.code(Family::Spectrum).is_none());
    lines(program).filter_map(|line| line.text(family)).any(|text| {
        let mut pieces = pieces(family, text);
        // A line's length may take in machine code or data after its ENTER.
        let enter = Piece::Code(end_of_line(family));
        pieces.truncate(pieces.iter().position(|&piece| piece == enter).unwrap_or(pieces.len()));
        pieces.iter().any(is_own) && check_line(family, &typed(family, &pieces)).fault.is_none()
    })
}
