//! What is printed on each key, for a front end that draws the keyboard.

use zx_machine::{Key, KeyMode};
use zx_model::Family;
use zx_syntax::Word;

use super::command::{BRIGHT, Command, FLASH, INVERSE, PAPER};

/// `^` stands for CAPS SHIFT, and `.` for SYMBOL SHIFT where there is one.
const ROWS: [&str; 4] = ["1234567890", "qwertyuiop", "asdfghjkl\n", "^zxcvbnm. "];
const COLOURS: [&str; 8] = ["BLACK", "BLUE", "RED", "MAGENTA", "GREEN", "CYAN", "YELLOW", "WHITE"];

/// A key of the machine's own keyboard. A legend that it lacks is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keycap {
    pub key: Key,
    pub name: String,
    /// What it gives at the `K` cursor.
    pub keyword: String,
    /// With SYMBOL SHIFT, or the ZX81's SHIFT.
    pub shifted: String,
    /// What it does with CAPS SHIFT, other than give a capital.
    pub control: String,
    /// In extended mode, or at the ZX81's `F` cursor.
    pub extended: String,
    /// In extended mode with SYMBOL SHIFT.
    pub extended_shifted: String,
    /// The block that it gives in graphics mode, as eight rows of pixels.
    pub graphic: Option<[u8; 8]>,
}

/// Four rows of ten keys, from the top left.
pub fn keycaps(family: Family) -> Vec<Keycap> {
    ROWS.iter().flat_map(|row| row.chars()).map(|mark| keycap(family, mark)).collect()
}

fn keycap(family: Family, mark: char) -> Keycap {
    let zx81 = family.is_zx81();
    let (key, name) = match mark {
        '^' => (Key::CapsShift, if zx81 { "SHIFT" } else { "CAPS SHIFT" }.to_owned()),
        '.' if !zx81 => (Key::SymbolShift, "SYMBOL SHIFT".to_owned()),
        '\n' => (Key::Enter, if zx81 { "NEW LINE" } else { "ENTER" }.to_owned()),
        ' ' => (Key::Char(' '), "SPACE".to_owned()),
        _ => (Key::Char(mark), mark.to_ascii_uppercase().into()),
    };
    let shift = if zx81 { Key::CapsShift } else { Key::SymbolShift };
    let plain = key.code_with(family, &[], KeyMode::Letters);
    let code =
        |shifts: &[Key], mode| key.code_with(family, shifts, mode).filter(|&code| plain.is_some_and(|it| it != code));
    let legend = |shifts: &[Key], mode| code(shifts, mode).map_or_else(String::new, |code| legend(family, code));
    let only = |condition: bool, text: String| if condition { text } else { String::new() };
    Keycap {
        key,
        name,
        keyword: legend(&[], KeyMode::Keywords),
        shifted: legend(&[shift], KeyMode::Letters),
        control: match mark {
            ' ' => "BREAK".to_owned(),
            _ => only(!zx81 && mark.is_ascii_digit(), legend(&[Key::CapsShift], KeyMode::Letters)),
        },
        extended: legend(&[], KeyMode::Extended),
        extended_shifted: only(!zx81, legend(&[shift], KeyMode::Extended)),
        graphic: code(if zx81 { &[Key::CapsShift] } else { &[] }, KeyMode::Graphics).and_then(|it| block(family, it)),
    }
}

fn legend(family: Family, code: u8) -> String {
    match Command::of(family, code) {
        Command::Editing(Key::Left) => "←",
        Command::Editing(Key::Right) => "→",
        Command::Editing(Key::Up) => "↑",
        Command::Editing(Key::Down) => "↓",
        Command::Editing(Key::Delete) if family.is_zx81() => "RUBOUT",
        Command::Editing(Key::Delete) => "DELETE",
        Command::Editing(Key::Edit) => "EDIT",
        Command::CapsLock => "CAPS LOCK",
        Command::Mode(KeyMode::Graphics) => "GRAPHICS",
        Command::Mode(KeyMode::Extended) => "FUNCTION",
        Command::Colour([INVERSE, 0]) => "TRUE VIDEO",
        Command::Colour([INVERSE, _]) => "INV. VIDEO",
        Command::Colour([BRIGHT | FLASH, 0]) => "DULL",
        Command::Colour([BRIGHT | FLASH, _]) => "BRIGHT",
        Command::Colour([PAPER, colour]) => COLOURS[usize::from(colour)],
        Command::Store(code) => match (Word::from_code(family, code), zx_syntax::character(family, code)) {
            (Some(word), _) => word.text(family),
            (None, Some(character)) => return character.into(),
            // The ZX81's quote image.
            (None, None) => "\"\"",
        },
        Command::Editing(_) | Command::Mode(_) | Command::Colour(_) => "",
    }
    .to_owned()
}

fn block(family: Family, code: u8) -> Option<[u8; 8]> {
    if family.is_zx81() {
        let rows = zx_roms_free::font(family).as_chunks::<8>().0[..11].get(usize::from(code & 0x7F))?;
        return Some(rows.map(|row| if code < 0x80 { row } else { !row }));
    }
    let half = |bits: u8| (bits & 1) * 0x0F + (bits >> 1 & 1) * 0xF0;
    (128..144).contains(&code).then(|| std::array::from_fn(|row| half(code >> (row / 4 * 2))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_keyword_is_on_a_key() {
        for family in [Family::Zx81, Family::Spectrum, Family::Ts2068] {
            let caps = keycaps(family);
            let legends = |cap: &Keycap| {
                [&cap.keyword, &cap.shifted, &cap.control, &cap.extended, &cap.extended_shifted].map(String::clone)
            };
            let all: Vec<String> = caps.iter().flat_map(legends).collect();
            for word in Word::all().filter(|word| !word.shares_udg_code() && word.code(family).is_some()) {
                assert!(all.iter().any(|legend| legend == word.text(family)), "{family}: {word:?}");
            }
            assert_eq!(caps.iter().filter_map(|cap| cap.graphic).count(), if family.is_zx81() { 20 } else { 8 });
        }
    }
}
