//! The directives that store data.

use zx_listing::{Span, encode_answer};

use super::state::Assembler;
use crate::log::{Outcome, error, warning};
use crate::syntax::keyword::Directive;
use crate::syntax::literal;
use crate::syntax::names::Name;
use crate::syntax::token::{Kind, Token, split};

impl Assembler<'_> {
    /// The items of a list, of which there is at least one.
    fn items<'t>(&self, operands: &'t [Token]) -> Outcome<impl Iterator<Item = &'t [Token]> + use<'t>> {
        if operands.is_empty() { Err(error(self.span, "a value is missing after this")) } else { Ok(split(operands)) }
    }

    pub fn bytes(&mut self, directive: Directive, operands: &[Token]) -> Outcome {
        let bytes = self.list_of_bytes(directive, operands)?;
        self.emit(&bytes, None)
    }

    pub fn list_of_bytes(&mut self, directive: Directive, operands: &[Token]) -> Outcome<Vec<u8>> {
        let mut bytes = Vec::new();
        for item in self.items(operands)? {
            if let [Token { kind: Kind::Text(text), span }] = *item {
                let mut string = self.string(directive, text, span)?;
                if let Some(last) = string.last_mut().filter(|_| directive == Directive::MarkedText) {
                    *last |= 0x80;
                }
                bytes.append(&mut string);
            } else {
                let value = self.value(item)?.unwrap_or(0);
                bytes.push(self.byte(value, item));
            }
        }
        if directive == Directive::ZeroEnded {
            bytes.push(0);
        }
        Ok(bytes)
    }

    fn string(&mut self, directive: Directive, text: Name, span: Span) -> Outcome<Vec<u8>> {
        let written = self.symbols.names.text(text);
        if directive == Directive::MachineText {
            self.added_work += written.len();
            let codes = encode_answer(self.family, &literal::listing_text(written));
            return codes.map_err(|cause| error(span, cause.to_string().replace("the answer", "the string")));
        }
        if let Some(foreign) = written.chars().find(|c| !c.is_ascii()) {
            let reason =
                format!("`{foreign}` is not ASCII, and is stored as its {} bytes of UTF-8", foreign.len_utf8());
            self.log.report(warning(span, reason).hint("`zxtext` stores a string in the computer's own characters"));
        }
        Ok(literal::string(written))
    }

    /// Numbers of `size` bytes each, with the lowest first.
    pub fn words(&mut self, size: usize, operands: &[Token]) -> Outcome {
        let mut bytes = Vec::new();
        for item in self.items(operands)? {
            let value = self.value(item)?.unwrap_or(0);
            let value = if size == 2 { self.word(value, item).into() } else { value };
            bytes.extend(&value.to_le_bytes()[..size]);
        }
        self.emit(&bytes, None)
    }

    fn filling(&mut self, operand: Option<&[Token]>, default: u8) -> Outcome<u8> {
        let Some(operand) = operand else { return Ok(default) };
        let value = self.value(operand)?.unwrap_or(0);
        Ok(self.byte(value, operand))
    }

    pub fn space(&mut self, operands: &[Token], default: u8) -> Outcome {
        let [size, filling] = self.operands(operands)?;
        let size = size.unwrap_or_default();
        let filling = self.filling(filling, default)?;
        let value = self.value(size)?.unwrap_or(0);
        // As in pasmo, `ds -$` reaches the end of memory.
        let length = if value == 0x10000 { 0x10000 } else { usize::from(self.word(value, size)) };
        if value < 0 && self.output.here() as usize + length > 0x10000 {
            return Err(error(self.place(size), format!("a size cannot be negative, and this is {value}")));
        }
        self.emit(&vec![filling; length], None)
    }

    /// With no operand, it aligns to 4 as sjasmplus does.
    pub fn align(&mut self, operands: &[Token]) -> Outcome {
        let [size, filling] = self.operands(operands)?;
        let filling = self.filling(filling, 0)?;
        let size = match size.unwrap_or_default() {
            [] => 4,
            size => self.unsigned(size)?.unwrap_or(1),
        };
        let gap = (-self.output.here()).checked_rem_euclid(size.into());
        let gap = gap.ok_or_else(|| error(self.place(operands), "nothing can be aligned to 0"))?;
        self.emit(&vec![filling; gap as usize], None)
    }

    /// Each character is a bit, which is 0 for `.`, `-` and `_`.
    pub fn graphics(&mut self, operands: &[Token]) -> Outcome {
        let span = self.place(operands);
        let pixels = self.text(span).chars().filter(|c| !c.is_whitespace() && !matches!(c, '"' | '\''));
        let bits = Vec::from_iter(pixels.map(|pixel| u8::from(!matches!(pixel, '.' | '-' | '_'))));
        self.added_work += span.range().len() / 4;
        if operands.is_empty() || bits.len() % 8 != 0 {
            return Err(error(span, "DG needs eight pixels for each byte, as in `dg ..####..`"));
        }
        self.emit(&Vec::from_iter(bits.chunks(8).map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit))), None)
    }
}
