//! The lines of a program as memory holds them.

use zx_model::Family;

/// Each line's number and all its bytes. Whatever follows that is no line comes last, with no number.
pub fn lines(mut program: &[u8]) -> impl Iterator<Item = (Option<u16>, &[u8])> {
    std::iter::from_fn(move || match *program {
        [] => None,
        [high @ ..0x40, low, short, long, ref rest @ ..]
            if let length = usize::from(u16::from_le_bytes([short, long]))
                && length <= rest.len() =>
        {
            Some((Some(u16::from_be_bytes([high, low])), program.split_off(..4 + length)?))
        }
        _ => Some((None, std::mem::take(&mut program))),
    })
}

/// A line as it was typed: with no number, hidden numbers or ENTER.
pub fn typed(family: Family, line: &[u8]) -> Vec<u8> {
    let (mut rest, mut codes) = (line.get(4..line.len() - 1).unwrap_or_default(), Vec::new());
    while let Some(&code) = rest.split_off_first() {
        match code == zx_syntax::number_marker(family) {
            true => rest = rest.get(5..).unwrap_or_default(),
            false => codes.push(code),
        }
    }
    codes
}
