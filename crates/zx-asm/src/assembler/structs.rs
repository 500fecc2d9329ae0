//! sjasmplus's STRUCT, which names the offsets of a record's fields and can then store such a record.

use std::rc::Rc;

use super::state::{Assembler, Struct};
use crate::log::{Outcome, error};
use crate::symbols::{Definition, Role};
use crate::syntax::head::Head;
use crate::syntax::keyword::Directive;

use crate::syntax::names::Name;
use crate::syntax::token::{Kind, Token, closing, split};

impl Assembler<'_> {
    pub fn open_struct(&mut self, label: Option<Token>, operands: &[Token]) -> Outcome {
        let title = if label.is_some() { label.as_slice() } else { operands };
        self.name(title)?;
        self.open_struct = Some(Struct { name: title[0], fields: Vec::new(), bytes: Vec::new() });
        Ok(())
    }

    /// A statement between STRUCT and ENDS. A field needs no value.
    pub fn field(&mut self, head: &Head) -> Outcome {
        use Directive::*;
        let start = self.open_struct.as_ref().map_or(0, |open| open.bytes.len());
        let label = head.label.and_then(|label| label.name());
        let lone_label = head.label.filter(|_| head.rest.is_empty() && !head.has_colon);
        let directive = head.directive.or_else(|| lone_label?.keyword(&self.symbols.names).directive);
        let inner = head.rest.first().and_then(|word| self.structs.get(word.name()?)).cloned();
        let is_text = head.rest.first().is_some_and(|word| self.text(word.span).eq_ignore_ascii_case("text"));
        let mut fields = Vec::new();
        match (directive, head.rest.len()) {
            (Some(EndStruct), _) => return self.end_struct(),
            (Some(If | IfNot | IfDefined | IfNotDefined | ElseIf | Else | EndIf), _) => return self.operate(head),
            (Some(Bytes), 2..) if is_text => self.text_field(&head.rest[1..])?,
            (Some(Bytes), ..2) => self.emit(&[0], None)?,
            (Some(Words), ..2) => self.emit(&[0; 2], None)?,
            (Some(DoubleWords), ..2) => self.emit(&[0; 4], None)?,
            (Some(Bytes | Words | DoubleWords | Space), _) => self.operate(&Head { label: None, ..*head })?,
            (None, 0) => {}
            _ => {
                let inner = inner.ok_or_else(|| error(self.span, "a STRUCT holds only data, and ends at ENDS"))?;
                self.instance(&inner, None, &head.rest[1..])?;
                for (name, range) in &inner.fields {
                    let name = label.zip(*name).map(|(outer, name)| self.symbols.names.join(outer, name));
                    // The field that holds the inner record is listed too, with no bytes of its own.
                    fields.push((name, start + range.start..start + range.end));
                }
            }
        }
        if let Some(open) = &mut self.open_struct {
            let end = if fields.is_empty() { open.bytes.len() } else { start };
            open.fields.push((label.filter(|_| directive.is_none() || lone_label.is_none()), start..end));
            open.fields.append(&mut fields);
        }
        Ok(())
    }

    /// A length, and perhaps some bytes in braces, of which the last fills what is left.
    fn text_field(&mut self, operands: &[Token]) -> Outcome {
        let [length, text] = self.operands(operands)?;
        let length = self.unsigned(length.unwrap_or_default())?.unwrap_or(0);
        let mut bytes = text.map_or(Ok(Vec::new()), |text| self.list_of_bytes(Directive::Bytes, unbraced(text)))?;
        bytes.resize(length.into(), bytes.last().copied().unwrap_or(0));
        self.emit(&bytes, None)
    }

    /// The name's value is the record's size.
    fn end_struct(&mut self) -> Outcome {
        let Some(layout) = self.open_struct.take() else { return Ok(()) };
        let name = self.name(&[layout.name])?;
        if let Some(symbol) = self.define(layout.name, Some(layout.bytes.len() as i32), Role::Constant) {
            self.define_fields(&layout, symbol, 0, Role::Constant);
            let layout = Rc::new(layout);
            *self.structs.slot(symbol) = Some(layout.clone());
            *self.structs.slot(name) = Some(layout);
        }
        Ok(())
    }

    fn define_fields(&mut self, layout: &Struct, owner: Name, base: i32, role: Role) {
        for (name, range) in &layout.fields {
            let Some(name) = name else { continue };
            let written = self.symbols.names.join(owner, *name);
            let value = Some(base + range.start as i32);
            let definition =
                Definition { value, role, span: self.span, unit: self.output.unit(), written, owner: None };
            if let Err(first) = self.symbols.insert(written, definition) {
                self.report_duplicate(self.span, &first);
            }
        }
    }

    /// Stores a record. Its operands are the values of its first fields.
    pub fn instance(&mut self, layout: &Struct, label: Option<Name>, operands: &[Token]) -> Outcome {
        self.added_work += 4 * layout.fields.len() + layout.bytes.len() / 32;
        if let Some(label) = label {
            self.define_fields(layout, label, self.output.here(), Role::Label);
        }
        let mut bytes = layout.bytes.clone();
        let mut fields = layout.fields.iter().filter(|(_, range)| !range.is_empty());
        for operand in split(unbraced(operands)) {
            let (_, range) = fields.next().ok_or_else(|| error(self.place(operand), "no field is left for this"))?;
            let value = match *operand {
                [] => continue,
                [Token { kind: Kind::Text(_), .. }] | [Token { kind: Kind::OpenBrace, .. }, ..] => {
                    self.list_of_bytes(Directive::Bytes, unbraced(operand))?
                }
                _ => self.value(operand)?.unwrap_or(0).to_le_bytes().into(),
            };
            if operand[0].kind == Kind::OpenBrace && value.len() > range.len() {
                return Err(error(
                    self.place(operand),
                    "this is longer than its field: give an inner record's values with no braces",
                ));
            }
            for (byte, value) in bytes[range.clone()].iter_mut().zip(value) {
                *byte = value;
            }
        }
        self.emit(&bytes, None)
    }
}

fn unbraced(tokens: &[Token]) -> &[Token] {
    match tokens {
        [first, inside @ .., _] if first.kind == Kind::OpenBrace && closing(tokens) == Some(tokens.len() - 1) => inside,
        _ => tokens,
    }
}
