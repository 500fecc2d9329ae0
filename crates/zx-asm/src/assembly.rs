//! What the assembler takes and gives.

use std::sync::{Arc, Mutex, PoisonError};

use zx_listing::{Diagnostic, Span};

use crate::expression::evaluate_text;
use crate::symbols::Symbols;

/// A whole file, or the rows between a listing's `#asm` and `#endasm`. It is assembled from `origin` until an ORG.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub text: Span,
    pub origin: u16,
}

#[derive(Clone, Debug, Default)]
pub struct Assembly {
    /// One for each unit.
    pub sections: Vec<Section>,
    /// In the order of their definitions.
    pub symbols: Vec<Symbol>,
    pub statements: Vec<Statement>,
    /// Each use of a symbol, with its index in `symbols`.
    pub references: Vec<(Span, usize)>,
    pub diagnostics: Vec<Diagnostic>,
    /// An evaluation adds names to it, and keeps the values of the given ones.
    pub(crate) table: Arc<Mutex<Symbols>>,
}

impl Assembly {
    /// The value of an expression of its symbols and the given names. Sums and products keep their sign and 32 bits,
    /// so `-1` is not 65535, though the assembler stores both alike.
    pub fn evaluate(&self, expression: &str) -> Result<i32, String> {
        evaluate_text(&mut self.table.lock().unwrap_or_else(PoisonError::into_inner), expression)
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Section {
    /// Runs of bytes in the order written. An ORG starts a new one, and none is empty.
    pub segments: Vec<Segment>,
    /// Whether an ORG came before its first byte.
    pub is_fixed: bool,
    /// END's operand.
    pub entry: Option<u16>,
}

impl Section {
    /// The lowest address and the bytes from there to the highest, as `pasmo --bin` writes them. Gaps are zeros, and
    /// a later segment overwrites an earlier one.
    pub fn binary(&self) -> Option<(u16, Vec<u8>)> {
        let lowest = self.segments.iter().map(|segment| segment.address).min()?;
        let mut bytes = Vec::new();
        for segment in &self.segments {
            let start = usize::from(segment.address - lowest);
            let end = start + segment.bytes.len();
            bytes.resize(bytes.len().max(end), 0);
            bytes[start..end].copy_from_slice(&segment.bytes);
        }
        Some((lowest, bytes))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    pub address: u16,
    pub bytes: Vec<u8>,
    /// Its first statement.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// A local one is named as `global.local`.
    pub name: String,
    pub value: i32,
    pub span: Span,
    pub is_label: bool,
    pub unit: usize,
}

/// A statement that gave bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// Without its label. Inside a macro, it is the statement in the macro's body.
    pub span: Span,
    /// The outermost call of a macro.
    pub call: Option<Span>,
    pub unit: usize,
    /// Where it runs, which under PHASE is not where it is stored.
    pub address: u16,
    /// At most the first 16.
    pub bytes: Vec<u8>,
    pub length: usize,
    /// When a condition fails or a repeat ends, and otherwise. Data has none.
    pub t_states: Option<(u8, u8)>,
}
