//! BASIC as a listing, with its machine code and its arrays in files of their own.

use std::collections::HashMap;

use anyhow::Result;
use zx_formats::{Header, Kind};
use zx_listing::stored::{self, LINE_HEADER, Piece, StoredLine};
use zx_listing::{Stored, Variable, read_variables, uses_128_commands, write_lines, write_text, write_variables};
use zx_model::{Family, Hardware};
use zx_syntax::{Word, character};

use super::writer::Writer;
use crate::preserved::Layout;

/// Fewer bytes than this are left in the listing, unless they are known to be code.
const FEWEST_BYTES: usize = 24;
const LONGEST_COMMENT: usize = 400;

/// The first rows of a listing. The tape or the snapshot says which computer it is for.
pub fn header(family: Family, lines: &[u8]) -> String {
    let is_128 = family == Family::Spectrum && uses_128_commands(lines);
    format!("#machine {}\n#dialect zxrun\n", if is_128 { Hardware::Spectrum128.name() } else { family.name() })
}

/// A name on tape, in quotes.
pub fn quoted_name(family: Family, codes: &[u8]) -> String {
    format!("\"{}\"", write_text(family, codes).replace('"', &format!("\\{{{}}}", zx_syntax::quote(family))))
}

/// Each line as LIST shows it, in comments.
pub fn as_comments(family: Family, lines: &[u8]) -> String {
    let comment = |line: zx_listing::ListedLine| {
        format!("# {} {}\n", line.number, line.text[..line.text.floor_char_boundary(LONGEST_COMMENT)].trim_end())
    };
    zx_listing::list(family, lines).into_iter().map(comment).collect()
}

impl Writer<'_> {
    /// `rows` go under the listing's header. `name` is for its files.
    pub fn listing(&mut self, name: &str, rows: &str, basic: Stored, layout: &Layout) -> Result<String> {
        let family = self.family;
        let mut kept = Vec::new();
        let mut directives: HashMap<usize, String> = HashMap::new();
        for line in stored::lines(basic.program) {
            let address = |offset: usize| (layout.program + line.offset + offset) as u16;
            let name = format!("{name}-{}", line.number.map_or("end".into(), |number| number.to_string()));
            let rows = directives.entry(kept.len()).or_default();
            match (line.number, line.text(family).map(|text| split_at_rem(family, text))) {
                (Some(number), Some((text, code))) if self.is_code(code, address(LINE_HEADER + text.len())) => {
                    let path = self.add_code(&name, code, address(LINE_HEADER + text.len()), false)?;
                    *rows += &format!("#code \"{path}\" in rem\n");
                    kept.extend(stored::line_bytes(family, number, text));
                }
                (_, None) if self.is_raw_code(line, address(0)) => {
                    let path = self.add_code(&name, line.bytes, address(0), false)?;
                    *rows += &format!("{}#code \"{path}\" in program\n", as_comments(family, line.bytes));
                }
                _ => kept.extend(line.bytes),
            }
        }
        let header = header(family, basic.program);
        let is_128 = header.contains(Hardware::Spectrum128.name());
        let lines = Stored { program: &kept, variables: &[], ..basic };
        let text = write_lines(&header, &lines, is_128, &|offset| directives.get(&offset).cloned().unwrap_or_default());
        let variables = self.variables(name, basic.variables, layout.variables)?;
        Ok(format!("{header}{rows}{}{variables}", &text[header.len()..]))
    }

    /// A REM holds code if it is called, or if much of it has no character.
    fn is_code(&self, bytes: &[u8], address: u16) -> bool {
        let is_colour = |code: u8| !self.family.is_zx81() && (code < 10 || (16..24).contains(&code));
        let is_shown =
            |code: u8| character(self.family, if self.family.is_zx81() { code & 0x7F } else { code }).is_some();
        let odd = bytes.iter().filter(|&&code| !is_shown(code) && !is_colour(code)).count();
        self.frees_code && (self.has_code(bytes, address) || (bytes.len() >= FEWEST_BYTES && 5 * odd > bytes.len()))
    }

    /// Bytes that are no line are more easily read as assembler than as hex.
    fn is_raw_code(&self, line: StoredLine, address: u16) -> bool {
        self.frees_code
            && (self.has_code(line.bytes, address) || (line.number.is_none() && line.bytes.len() >= FEWEST_BYTES))
    }

    fn variables(&mut self, name: &str, bytes: &[u8], start: usize) -> Result<String> {
        let mut rows = String::new();
        let mut offset = 0;
        for variable in read_variables(self.family, bytes) {
            if self.frees_code && self.has_code(&variable.bytes, (start + offset) as u16) {
                break;
            }
            rows += &self.array(name, &variable).unwrap_or_else(|| write_variables(self.family, &variable.bytes));
            offset += variable.bytes.len();
        }
        let (rest, address) = (&bytes[offset..], (start + offset) as u16);
        if self.frees_code && (rest.len() >= FEWEST_BYTES || self.has_code(rest, address)) {
            let path = self.add_code(&format!("{name}-variables"), rest, address, false)?;
            return Ok(format!("{rows}#code \"{path}\" in variables\n"));
        }
        Ok(rows + &write_variables(self.family, rest))
    }

    fn array(&mut self, name: &str, variable: &Variable) -> Option<String> {
        let letter = variable.name.strip_suffix("()")?.chars().next().filter(char::is_ascii_alphabetic)?;
        let kind = if variable.name.contains('$') { Kind::Characters } else { Kind::Numbers };
        // A header has the letter as a Spectrum stores it.
        let parameter1 = u16::from(0x80 | letter as u8 & 0x1F) << 8;
        let header = Header { kind, name: [b' '; 10], length: 0, parameter1, parameter2: 0 };
        let (path, declaration) = self.add_array(&format!("{name}-{letter}"), &header, &variable.bytes[3..])?;
        Some(format!("#array \"{path}\" as {declaration}\n"))
    }
}

/// A line's text as far as its REM, and what follows that.
fn split_at_rem(family: Family, text: &[u8]) -> (&[u8], &[u8]) {
    let pieces = stored::pieces(family, text);
    let after =
        pieces.iter().position(|&piece| piece == Piece::Keyword(Word::Rem)).map_or(0, |at| pieces.len() - at - 1);
    text.split_at(text.len() - after)
}
