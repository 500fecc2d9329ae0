//! The files, macros and repeats that are being read. They are a list, and so nesting takes none of the host's stack.

use std::ops::Range;
use std::rc::Rc;

use zx_listing::{FileId, Span};

use crate::syntax::token::{Source, Token};

pub struct Frame {
    pub source: Rc<Source>,
    /// The statements of `source` that it reads.
    pub body: Range<usize>,
    pub next: usize,
    pub kind: FrameKind,
    /// The statement that began it.
    pub span: Span,
    /// Where the bindings that apply in it begin.
    pub first_binding: usize,
    /// What to go back to at its end.
    pub outer: Outer,
}

pub enum FrameKind {
    File {
        file: FileId,
        is_repeated: bool,
    },
    /// The statements that a define stood for.
    Define,
    /// The arguments are those that `.shift` has left, in reverse.
    Macro {
        arguments: Vec<Rc<[Token]>>,
        parameters: usize,
    },
    Rept {
        rounds_left: u16,
        counter: Option<Counter>,
    },
    /// The arguments are those still to come, in reverse.
    Irp {
        arguments: Vec<Rc<[Token]>>,
    },
}

#[derive(Clone, Copy)]
pub struct Counter {
    pub name: Token,
    pub value: i32,
    pub step: i32,
}

#[derive(Clone, Copy)]
pub struct Outer {
    pub bindings: usize,
    pub conditions: usize,
    pub blocks: usize,
    pub call: Option<Span>,
    pub expansion: Option<usize>,
}

impl Frame {
    /// Whether ENDM ends it, and with it any IF or LOCAL within it.
    pub fn is_block(&self) -> bool {
        !matches!(self.kind, FrameKind::File { .. } | FrameKind::Define)
    }
}
