//! Which tool's escapes a listing uses, told from the marks that only one of them leaves.

use zx_model::Family;

use crate::Dialect;
use crate::layout::LogicalLine;
use crate::markup::{self, ZMAKEBAS_GREYS};

/// The index of a line, and an offset in it.
pub(crate) type Place = (usize, usize);

#[derive(Default)]
pub(crate) struct Marks {
    /// These two are looked at only for the ZX81.
    zmakebas: Option<Place>,
    zxtext2p: Option<Place>,
    bas2tap: bool,
    /// `{A}`, which may well be plain text.
    braced_letter: Option<Place>,
    backslash: bool,
    pub grey: bool,
    pub inverse_text: bool,
    /// `[HEX:3E,C9]` or the like.
    pub byte_list: bool,
    /// `\3E\00\C9`.
    pub hex_run: bool,
    pub udg: bool,
}

impl Marks {
    pub fn find(lines: &[LogicalLine]) -> Marks {
        let mut marks = Marks::default();
        for (index, line) in lines.iter().enumerate() {
            let text = line.text();
            let mut escaped_until = 0;
            marks.inverse_text |= has_inverse_text(text);
            marks.byte_list |= text.match_indices('[').any(|(at, _)| markup::begins_with_byte_list(&text[at + 1..]));
            for (at, sign) in text.match_indices(['\\', '`', '%', '{']) {
                if at >= escaped_until {
                    marks.note(sign, &text[at + 1..], (index, at));
                    escaped_until = at + if sign == "\\" { 2 } else { 1 };
                }
            }
        }
        marks
    }

    fn note(&mut self, sign: &str, rest: &str, place: Place) {
        let begins = |spellings: &[&str]| spellings.iter().any(|spelling| rest.starts_with(spelling));
        let mut zmakebas = sign == "`";
        let mut zxtext2p = sign == "%";
        if sign == "\\" {
            self.backslash = true;
            self.grey |= begins(&ZMAKEBAS_GREYS) || begins(&markup::ZXTEXT2P_GREYS);
            let is_hex = rest.get(..2).is_some_and(|pair| pair.bytes().all(|byte| byte.is_ascii_hexdigit()));
            self.hex_run |= is_hex_run(rest);
            self.udg |= rest.starts_with(|c| matches!(c, 'a'..='u' | '*')) && !is_hex;
            zmakebas = begins(&ZMAKEBAS_GREYS)
                || rest.starts_with(['\\', '$', '?', '(', ')', '*', '+', '-', '=', '<', '>', '/'])
                || (rest.starts_with(|c: char| c.is_ascii_digit()) && !is_hex);
            zxtext2p = begins(&["##", "~~", "!!"]);
        } else if sign == "{"
            && let Some((after, _)) = markup::enclosed(rest, b'}', markup::bas2tap)
        {
            let length = rest.len() - after.len() - 1;
            self.bas2tap |= length > 2 || rest.starts_with(['+', '-']);
            self.braced_letter = self.braced_letter.or((length == 1).then_some(place));
        }
        self.zmakebas = self.zmakebas.or(zmakebas.then_some(place));
        self.zxtext2p = self.zxtext2p.or(zxtext2p.then_some(place));
    }

    pub fn dialect(&self, family: Family) -> Option<Dialect> {
        match (self.zxtext2p, self.zmakebas) {
            _ if !family.is_zx81() => (self.bas2tap && !self.backslash).then_some(Dialect::Bas2tap),
            (Some(_), _) => Some(Dialect::Zxtext2p),
            (None, Some(_)) => Some(Dialect::Zmakebas),
            (None, None) => None,
        }
    }

    /// Where the marks leave the meaning open, why, and how to settle it.
    pub fn doubt(&self, family: Family, has_small_letters: bool) -> Option<(Place, &'static str, &'static str)> {
        if family.is_zx81() {
            let reason = "this is zmakebas's escape, but others are zxtext2p's, so small letters are read as capitals";
            let place = self.zxtext2p.and(self.zmakebas).filter(|_| has_small_letters)?;
            let hint = "--dialect zmakebas makes them inverse; --dialect zxtext2p keeps this reading";
            return Some((place, reason, hint));
        }
        let place = self.braced_letter.filter(|_| !self.bas2tap && !self.backslash)?;
        let reason = "this is read as plain text, but bas2tap would take it for a UDG";
        Some((place, reason, "--dialect bas2tap makes it a UDG; --dialect zmakebas keeps this reading"))
    }
}

/// Whether the text after a backslash is three codes in hex capitals, parted by backslashes.
fn is_hex_run(text: &str) -> bool {
    let is_digit = |byte: &u8| matches!(byte, b'0'..=b'9' | b'A'..=b'F');
    matches!(*text.as_bytes(), [a, b, b'\\', c, d, b'\\', e, f, ..] if [a, b, c, d, e, f].iter().all(is_digit))
}

/// `%A` or `% %`, but not the per cent sign of `50% OFF` or `"% OFF"`.
fn has_inverse_text(text: &str) -> bool {
    text.as_bytes().windows(3).any(|three| match *three {
        [b'%', b' ' | b'a'..=b'z' | b'*' | b'-' | b'=' | b'.', b'%'] => true,
        [before, b'%', after] => !before.is_ascii_digit() && (after.is_ascii_uppercase() || after.is_ascii_digit()),
        _ => false,
    })
}
