//! Saved variables, in words.

use std::ops::Range;

use zx_float::Number;
use zx_model::Family;
use zx_syntax::code_of;

use super::{QUARTERS, push_character};
use crate::stored::printed;
use crate::variables::{KIND, LONG_NAME, LOOP, NUMBER, NUMBER_ARRAY, STRING, number_name};

const MOST_CHARACTERS: usize = 60;
const MOST_ELEMENTS: usize = 8;
/// Where a FOR's variable has its line: after its name, value, limit and step.
const LOOP_LINE: Range<usize> = 16..18;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    /// Such as `a`, `a$`, `a()` or `a$()`.
    pub name: String,
    /// Its value on one line, cut short if it is long.
    pub summary: String,
    pub bytes: Vec<u8>,
    /// An array's dimensions. A string array's last is the length of its strings.
    pub sizes: Vec<usize>,
    family: Family,
}

impl Variable {
    /// The line that NEXT goes back to, if it is a FOR's variable.
    pub fn loop_line(&self) -> Option<u16> {
        let line = self.bytes.get(LOOP_LINE).filter(|_| self.bytes[0] & KIND == LOOP)?;
        Some(u16::from_le_bytes([line[0], line[1]]))
    }

    /// As it would be stored if its loop, where it has one, went back to another line.
    pub fn with_loop_line(&self, moved: impl Fn(u16) -> u16) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        if let Some(line) = self.loop_line() {
            bytes[LOOP_LINE].copy_from_slice(&moved(line).to_le_bytes());
        }
        bytes
    }

    /// As it would be stored under another name, which has no `$`. Only a plain number can have several letters.
    pub fn with_name(&self, name: &str) -> Option<Vec<u8>> {
        let codes: Vec<u8> =
            name.chars().map(|c| code_of(self.family, c.to_ascii_lowercase())).collect::<Option<_>>()?;
        match (self.bytes[0] & KIND, &codes[..]) {
            (NUMBER | LONG_NAME, _) => Some([&number_name(&codes)?[..], self.bytes.last_chunk::<5>()?].concat()),
            (kind, [letter]) => Some([&[kind | letter & !KIND], &self.bytes[1..]].concat()),
            _ => None,
        }
    }

    /// The bytes of its value: five for each number, and one for each character. A FOR's variable gives only its value.
    pub fn content(&self) -> &[u8] {
        match self.bytes[0] & KIND {
            NUMBER | LOOP => &self.bytes[1..6],
            LONG_NAME => &self.bytes[self.bytes.len() - 5..],
            STRING => &self.bytes[3..],
            _ => &self.bytes[4 + 2 * self.sizes.len()..],
        }
    }

    /// The name and the whole value of each element of an array.
    pub fn elements(&self) -> Vec<(String, String)> {
        let stem = self.name.trim_end_matches("()");
        let is_text = self.name.contains('$');
        let (sizes, width) = match self.sizes.split_last() {
            Some((&width, outer)) if is_text && !outer.is_empty() => (outer, width),
            Some(_) if !is_text => (&self.sizes[..], 5),
            _ => return Vec::new(),
        };
        let element = |(mut index, mut bytes): (usize, &[u8])| {
            let mut subscripts = vec![String::new(); sizes.len()];
            for (subscript, &size) in subscripts.iter_mut().zip(sizes).rev() {
                *subscript = (index % size.max(1) + 1).to_string();
                index /= size.max(1);
            }
            let value = if is_text {
                Some(format!("\"{}\"", write_text(self.family, bytes)))
            } else {
                number(self.family, &mut bytes)
            };
            (format!("{stem}({})", subscripts.join(",")), value.unwrap_or_default())
        };
        self.bytes[4 + 2 * self.sizes.len()..].chunks_exact(width.max(1)).enumerate().map(element).collect()
    }
}

/// The variables in `stored`, which has no end marker, as far as they make sense.
pub fn read_variables(family: Family, mut stored: &[u8]) -> Vec<Variable> {
    std::iter::from_fn(|| read_variable(family, &mut stored)).collect()
}

/// One line of printable text for each variable in `stored`.
pub fn describe_variables(family: Family, stored: &[u8]) -> Vec<String> {
    let variables = read_variables(family, stored);
    let rest = &stored[variables.iter().map(|variable| variable.bytes.len()).sum()..];
    let line = |variable: &Variable| {
        let sizes: Vec<String> = variable.sizes.iter().map(usize::to_string).collect();
        format!("{} = {}", variable.name.replace("()", &format!("({})", sizes.join(","))), variable.summary)
    };
    let junk =
        rest.first().filter(|&&first| first != 0x80).map(|_| format!("({} bytes that are not a variable)", rest.len()));
    variables.iter().map(line).chain(junk).collect()
}

fn read_variable(family: Family, stored: &mut &[u8]) -> Option<Variable> {
    let whole = *stored;
    let mut sizes = Vec::new();
    let &first = stored.split_off_first().filter(|&&first| first >= 0x40 && first != 0x80)?;
    let mut name = write_text(family, &[first & 0x1F | if family.is_zx81() { 0x20 } else { 0x60 }]);
    let summary = match first & KIND {
        NUMBER => number(family, stored)?,
        LONG_NAME => {
            let letters = stored.split_off(..=stored.iter().position(|&code| code >= 0x80)?)?;
            name += &write_text(family, &letters.iter().map(|code| code & 0x7F).collect::<Vec<u8>>());
            number(family, stored)?
        }
        LOOP => {
            let value = number(family, stored)?;
            let limit = number(family, stored)?;
            let step = number(family, stored)?;
            let line = word(stored)?;
            let statement = if family.is_zx81() { String::new() } else { format!(":{}", stored.split_off_first()?) };
            format!("{value} (FOR to {limit} step {step}, looping to {line}{statement})")
        }
        kind => {
            let length = word(stored)?;
            let mut body = stored.split_off(..length)?;
            name += if kind == NUMBER_ARRAY { "" } else { "$" };
            if kind != STRING {
                name += "()";
                sizes = (0..*body.split_off_first()?).map(|_| word(&mut body)).collect::<Option<_>>()?;
            }
            if kind == NUMBER_ARRAY { first_numbers(family, body) } else { string(family, body) }
        }
    };
    Some(Variable { name, summary, bytes: whole[..whole.len() - stored.len()].to_vec(), sizes, family })
}

fn first_numbers(family: Family, mut body: &[u8]) -> String {
    let values: Vec<String> = std::iter::from_fn(|| number(family, &mut body)).take(MOST_ELEMENTS).collect();
    values.join(", ") + if body.is_empty() { "" } else { ", ..." }
}

fn word(stored: &mut &[u8]) -> Option<usize> {
    Some(u16::from_le_bytes(stored.split_off(..2)?.try_into().ok()?).into())
}

fn number(family: Family, stored: &mut &[u8]) -> Option<String> {
    Some(printed(family, Number::from_bytes(stored.split_off(..5)?.try_into().ok()?)))
}

/// Character codes as printable text, with a listing's escapes for those that have no character, and for most blocks.
pub fn write_text(family: Family, codes: &[u8]) -> String {
    let half = |bits: usize| [' ', '\'', '.', ':'][bits & 1 | bits >> 1 & 2];
    let escaped = |shown: char| match QUARTERS.chars().position(|block| block == shown).map(|at| at + 1) {
        // An escape that ends in a space could lose it to a trimming editor.
        Some(bits) if bits & 0b1010 != 0 => String::from_iter(['\\', half(bits), half(bits >> 1)]),
        _ => shown.into(),
    };
    write_as_shown(family, codes).chars().map(escaped).collect()
}

/// The same with each block as one character, so that the rows of a picture line up.
pub fn write_as_shown(family: Family, codes: &[u8]) -> String {
    let mut text = String::new();
    for &code in codes {
        push_character(&mut text, family, code);
    }
    text
}

fn string(family: Family, codes: &[u8]) -> String {
    match codes.get(..MOST_CHARACTERS).filter(|shown| shown.len() < codes.len()) {
        Some(shown) => format!("\"{}\"... ({} characters)", write_text(family, shown), codes.len()),
        None => format!("\"{}\"", write_text(family, codes)),
    }
}
