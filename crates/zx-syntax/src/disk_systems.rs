//! The forms in which disk systems extend BASIC. Each takes over a statement that the ROM refuses.

use zx_model::Family;

use crate::Word;

/// A program calls this system by `USR 100` or `PRINT #4`, before a command in its usual form.
pub const LARKEN: &str = "a Larken disk system";

/// The system that takes a command followed by these codes, the first of which is no space.
pub fn disk_system(family: Family, command: Word, operands: &[u8]) -> Option<&'static str> {
    use Word::{Cat, Erase, Format, Load, Merge, Move, Save, Verify};
    let is_for_files = matches!(command, Load | Save | Verify | Merge);
    let is_for_drive = matches!(command, Cat | Format | Move | Erase);
    Some(match (family, operands) {
        (Family::Zx81, _) => return None,
        (_, [b'/', ..]) => "an Oliger disk system",
        (Family::Spectrum, [b'd' | b'D', b'1' | b'2' | b'*', ..]) if is_for_files || is_for_drive => {
            "a DISCiPLE or a +D"
        }
        (Family::Spectrum, [b'*', ..]) if is_for_files => "an Interface 1 or a disk interface",
        (_, [b'*', ..]) => "a Timex or Zebra disk system",
        (Family::Spectrum, [b'!', ..]) => return None,
        (Family::Spectrum, _) if is_for_drive => "an Interface 1 or a disk interface",
        (Family::Ts2068, _) if is_for_drive => "an Aerco disk system",
        (Family::Spectrum | Family::Ts2068, _) => return None,
    })
}
