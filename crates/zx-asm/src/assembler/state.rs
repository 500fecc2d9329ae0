//! All that one pass keeps, and the steps that every kind of statement shares.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use zx_listing::{FileId, Span};
use zx_model::Family;

use super::frames::Frame;
use super::output::Output;
use crate::expression::evaluate;
use crate::includes::Includes;
use crate::limits::MAX_EXPANSION;
use crate::log::{Log, Outcome, Problem, error, warning};
use crate::symbols::{Definition, Role, Symbols, Value};
use crate::syntax::head::{Head, head};
use crate::syntax::names::{Name, NameMap};
use crate::syntax::token::{Kind, Source, Token, cover, split};

/// A file's bytes, or why it has none.
type Binary = Result<Arc<[u8]>, String>;

/// What is read once for all the passes.
#[derive(Default)]
pub struct Cache {
    pub sources: HashMap<(FileId, Range<usize>), Rc<Source>>,
    pub binaries: HashMap<(FileId, String), Binary>,
}

pub struct Macro {
    pub parameters: Vec<Name>,
    pub source: Rc<Source>,
    pub body: Range<usize>,
}

#[derive(Clone)]
pub struct Define {
    pub parameters: Option<Vec<Name>>,
    pub body: Vec<Token>,
}

/// An IF that has yet to meet its ENDIF.
pub struct Condition {
    pub span: Span,
    pub is_active: bool,
    /// Whether no later branch can be taken.
    pub is_spent: bool,
}

/// A PROC, a macro or a repeat, in which names may be declared LOCAL.
pub struct Block {
    pub serial: usize,
    /// Its names, each with what it stood for outside.
    pub locals: Vec<(Name, Option<Name>)>,
    pub proc: Option<Span>,
}

pub struct Struct {
    pub name: Token,
    /// Each field's label, and its place in `bytes`.
    pub fields: Vec<(Option<Name>, Range<usize>)>,
    pub bytes: Vec<u8>,
}

pub struct Assembler<'a> {
    pub family: Family,
    pub includes: &'a mut dyn Includes,
    pub cache: &'a mut Cache,
    pub symbols: Symbols,
    pub log: Log,
    pub output: Output,
    /// The statement that is being assembled, without its label.
    pub span: Span,
    pub frames: Vec<Frame>,
    /// The parameters of the macros and IRPs in `frames`, each with its argument.
    pub bindings: Vec<(Name, Rc<[Token]>)>,
    pub conditions: Vec<Condition>,
    pub blocks: Vec<Block>,
    pub serial: usize,
    pub macros: NameMap<Rc<Macro>>,
    pub defines: NameMap<Rc<Define>>,
    pub last_define: Option<Name>,
    pub structs: NameMap<Rc<Struct>>,
    pub open_struct: Option<Struct>,
    pub included: HashSet<FileId>,
    /// The labels that look like misspelt instructions.
    pub lone_words: Vec<(Span, Name)>,
    /// How many problems came before the first place where source was left out. Unknown names may be defined there.
    pub gap: Option<usize>,
    /// The error that ended the assembly.
    pub halt: Option<Box<Problem>>,
    /// The tokens that were read where they are written.
    pub plain_work: usize,
    /// The tokens that expansions have added.
    pub added_work: usize,
}

impl<'a> Assembler<'a> {
    pub fn new(
        family: Family,
        includes: &'a mut dyn Includes,
        cache: &'a mut Cache,
        mut symbols: Symbols,
        is_first_pass: bool,
    ) -> Assembler<'a> {
        symbols.names.work = 0;
        Assembler {
            family,
            includes,
            cache,
            symbols,
            log: Log::new(is_first_pass),
            output: Output::default(),
            span: FileId::MAIN.span(0..0),
            frames: Vec::new(),
            bindings: Vec::new(),
            conditions: Vec::new(),
            blocks: Vec::new(),
            serial: 0,
            macros: NameMap::default(),
            defines: NameMap::default(),
            last_define: None,
            structs: NameMap::default(),
            open_struct: None,
            included: HashSet::new(),
            lone_words: Vec::new(),
            gap: None,
            halt: None,
            plain_work: 0,
            added_work: 0,
        }
    }

    /// What this pass has done, in tokens.
    pub fn whole_work(&self) -> usize {
        self.plain_work + self.added_work + self.symbols.names.work + self.log.work
    }

    /// Whether expansions have done more than the limit, beyond what is natural to a source of this length.
    pub fn is_overworked(&self) -> bool {
        self.whole_work() > MAX_EXPANSION + 8 * self.plain_work
    }

    /// Ends the assembly, since going on would take long or tell nothing more.
    pub fn halt(&mut self, mut problem: Box<Problem>) {
        problem.call = self.log.call;
        self.halt.get_or_insert(problem);
    }

    pub fn head<'t>(&self, tokens: &'t [Token], is_indented: bool) -> Head<'t> {
        let is_macro = |name| self.macros.get(name).is_some() || self.structs.get(name).is_some();
        head(tokens, is_indented, &self.symbols.names, &is_macro)
    }

    pub fn text(&self, span: Span) -> &str {
        &self.includes.files()[span]
    }

    /// The place of some operands, or of the statement if there are none.
    pub fn place(&self, tokens: &[Token]) -> Span {
        cover(tokens).unwrap_or(self.span)
    }

    pub fn value(&mut self, tokens: &[Token]) -> Outcome<Value> {
        evaluate(&mut self.symbols, &mut self.log, Some(self.output.here()), tokens, self.span)
    }

    /// A count or an address, which has 16 bits and no sign.
    pub fn unsigned(&mut self, tokens: &[Token]) -> Outcome<Option<u16>> {
        let value = self.value(tokens)?;
        Ok(value.map(|value| self.word(value, tokens)))
    }

    pub fn byte(&mut self, value: i32, tokens: &[Token]) -> u8 {
        if !matches!(value as i16, -256..256) {
            let reason = format!("{value} does not fit in a byte, and is stored as {}", value as u8);
            self.log.report(warning(self.place(tokens), reason).hint("`low` takes the low byte with no warning"));
        }
        value as u8
    }

    pub fn word(&mut self, value: i32, tokens: &[Token]) -> u16 {
        if !(-0x10000..=0x10000).contains(&value) {
            let reason = format!("{value} does not fit in a word, and is taken as {}", value as u16);
            self.log.report(warning(self.place(tokens), reason));
        }
        value as u16
    }

    /// From one to `N` operands.
    pub fn operands<'t, const N: usize>(&self, tokens: &'t [Token]) -> Outcome<[Option<&'t [Token]>; N]> {
        let mut runs = split(tokens);
        let mut operands = std::array::from_fn(|_| runs.next());
        operands[0].get_or_insert(&[]);
        match runs.next() {
            Some(extra) => Err(error(self.place(extra), "this is one operand too many")),
            None => Ok(operands),
        }
    }

    pub fn name(&self, tokens: &[Token]) -> Outcome<Name> {
        let name = tokens.first().and_then(Token::name).filter(|_| tokens.len() == 1);
        name.ok_or_else(|| error(self.place(tokens), "a name should be here"))
    }

    /// Defines a label of the source. A fault in that does not stop the rest of the statement.
    pub fn define(&mut self, label: Token, value: Value, role: Role) -> Option<Name> {
        let unit = self.output.unit();
        let written = match label.kind {
            Kind::Word(name) => name,
            Kind::Number(number) => {
                self.symbols.define_numbered(number, value, label.span, unit);
                return None;
            }
            _ => {
                self.log.report(error(label.span, "a label should be a name"));
                return None;
            }
        };
        let keyword = self.symbols.names.keyword(written);
        if keyword.is_reserved && keyword.register.is_some() {
            let name = self.symbols.names.text(written);
            self.log.report(error(label.span, format!("`{name}` is a register, and so it cannot be a label")));
            return None;
        }
        let defined = self.symbols.define(Definition { value, role, span: label.span, unit, written, owner: None });
        defined.map_err(|first| self.report_duplicate(label.span, &first)).ok()
    }

    pub fn report_duplicate(&mut self, span: Span, first: &Definition) {
        let hint = if first.span == span {
            "this row is assembled more than once, so declare the name LOCAL".into()
        } else {
            format!("it is first defined at {}", self.includes.files().describe_row(first.span))
        };
        let name = self.symbols.names.text(first.written);
        self.log.report(error(span, format!("`{name}` is already defined")).hint(hint));
    }

    pub fn define_label(&mut self, label: Option<Token>) -> Option<Name> {
        self.define(label?, Some(self.output.here()), Role::Label)
    }

    pub fn note_gap(&mut self) {
        self.gap.get_or_insert(self.log.problems.len());
    }

    /// Stores the statement's bytes, or makes them a field if a STRUCT is open.
    pub fn emit(&mut self, bytes: &[u8], t_states: Option<(u8, u8)>) -> Outcome {
        self.added_work += bytes.len() / 32;
        if let Some(open) = &mut self.open_struct {
            if open.bytes.len() + bytes.len() > 0xFFFF {
                return Err(error(self.span, "a STRUCT has at most 65535 bytes"));
            }
            open.bytes.extend(bytes);
            return Ok(());
        }
        if !self.log.is_first_pass {
            self.output.record(bytes, t_states, self.span, self.log.call);
        }
        let stored = self.output.store(bytes, self.span);
        if let Some(problem) = self.output.excess(self.span) {
            self.halt(problem);
        }
        stored
    }
}
