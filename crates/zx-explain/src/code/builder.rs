//! Makes trees from the parser's flat nodes, with a stack of operands.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use zx_model::Family;
use zx_syntax::{
    Follows, Item, Kind, Node, Place, TapeContent, Word, character, check_expression, next_significant, number_marker,
    parse_expression,
};

use super::term::{Clause, Form, Name, NameId, Term, TermId};

/// The bytes that the parser went through.
pub struct Source<'a> {
    pub text: &'a [u8],
    /// Where they are in the program.
    offset: usize,
    /// The place of the literal, if they are the text of a VAL.
    literal: Option<Range<usize>>,
}

impl Source<'_> {
    pub fn stored(text: &[u8], offset: usize) -> Source<'_> {
        Source { text, offset, literal: None }
    }
}

/// Brackets that have yet to close.
struct Open {
    form: Form,
    start: usize,
    /// How many operands were on the stack before its own.
    depth: usize,
}

pub struct Builder {
    family: Family,
    pub terms: Vec<Term>,
    pub names: Vec<Name>,
    ids: HashMap<String, NameId>,
    statement: usize,
    first_term: TermId,
    clauses: Vec<Clause>,
    stack: Vec<TermId>,
    open: Vec<Open>,
    parameters: HashSet<String>,
}

impl Builder {
    pub fn new(family: Family) -> Builder {
        Builder {
            family,
            terms: Vec::new(),
            names: Vec::new(),
            ids: HashMap::new(),
            statement: 0,
            first_term: 0,
            clauses: Vec::new(),
            stack: Vec::new(),
            open: Vec::new(),
            parameters: HashSet::new(),
        }
    }

    pub fn take(&mut self, item: &Item, source: &Source) {
        let first = self.terms.len();
        self.act(&item.node, item.reach.min(source.text.len()), source);
        if let Some(literal) = &source.literal {
            for term in &mut self.terms[first..] {
                term.bytes = literal.clone();
                term.is_in_val = true;
            }
        }
    }

    fn act(&mut self, node: &Node, reach: usize, source: &Source) {
        let end = source.offset + reach;
        match *node {
            Node::Number(value, digits) => {
                let start = source.offset + self.marker_before(source.text, reach).saturating_sub(digits);
                self.push(Form::Number(value.to_f64(self.family)), 0, start..end);
            }
            Node::Default(value) => self.push(Form::Omitted(value.into()), 0, end..end),
            Node::Text { start, length, doubled } => {
                let codes = &source.text[start..start + length];
                let codes = if doubled { undoubled(codes) } else { codes.to_vec() };
                self.push(Form::Text(codes), 0, source.offset + start - 1..end);
            }
            Node::Variable(ref name) => self.push_variable(name.letter, &name.rest, "", reach, source),
            Node::StringVariable(letter) => self.push_variable(letter, &[], "$", reach, source),
            Node::OpenArray(letter) | Node::OpenDim(letter, Kind::Number) => self.open(letter, "()", reach, source),
            Node::OpenString(letter) | Node::OpenDim(letter, Kind::String) => self.open(letter, "$", reach, source),
            Node::OpenFn(letter, kind) => {
                let (name, start) = self.spelling(letter, &[], reach, source);
                let name = self.name("FN ", &name, if kind == Kind::String { "$" } else { "" });
                let start = self.sign_before(start, source);
                self.open.push(Open { form: Form::Call(name), start, depth: self.stack.len() });
            }
            Node::OpenSlice => {
                let depth = self.stack.len().saturating_sub(1);
                self.open.push(Open { form: Form::Slice, start: self.start_of(1, end), depth });
            }
            Node::SliceFromStart => self.push(Form::Omitted(1.0), 0, end..end),
            Node::SliceTo | Node::SliceToEnd => {
                self.push(Form::Range, if *node == Node::SliceTo { 2 } else { 1 }, end..end);
                self.close(end);
            }
            Node::Subscript(Follows::Close) | Node::Index(Follows::Close) | Node::SliceWhole | Node::CallFn => {
                self.close(end)
            }
            Node::Subscript(_) | Node::Index(_) | Node::Argument(..) | Node::Dimension | Node::Element => {}
            Node::Bracket => self.push_prefixed(Form::Bracket, 1, end, source),
            Node::Negate => self.push_prefixed(Form::Negate, 1, end, source),
            Node::UdgAddress => self.push_prefixed(Form::Graphic, 1, end, source),
            Node::StreamKey => self.push_prefixed(Form::Function(Word::Inkey), 1, end, source),
            Node::Function(word) => self.push_function(word, end, source),
            Node::Binary(operator, _) => self.push(Form::Binary(operator), 2, self.start_of(2, end)..end),
            _ => self.command(node, reach, source),
        }
    }

    fn command(&mut self, node: &Node, reach: usize, source: &Source) {
        match *node {
            Node::Target(ref place) => {
                match place {
                    Place::Number(name) => self.push_variable(name.letter, &name.rest, "", reach, source),
                    Place::String(letter) => self.push_variable(*letter, &[], "$", reach, source),
                    Place::Element | Place::Slice => {}
                }
                return self.mark_as_set();
            }
            Node::TapeName(_) | Node::RamDisk(_) | Node::BaudRate => return,
            Node::Command(Word::Dim) => {
                self.close(source.offset + reach);
                self.mark_as_set();
            }
            // The counter comes last among the operands. It is written just after the keyword.
            Node::For(letter) => {
                let first_value = self.start_of(3, source.offset).saturating_sub(source.offset);
                self.push_variable(letter, &[], "", first_value.min(reach), source);
                self.mark_as_set();
            }
            Node::Next(letter) => self.push_variable(letter, &[], "", reach, source),
            Node::Tape(word, TapeContent::Array(letter, kind)) => {
                self.push_variable(letter, &[], if kind == Kind::String { "$" } else { "()" }, reach, source);
                if word == Word::Load {
                    self.mark_as_set();
                }
            }
            _ => {}
        }
        self.end_clause(node.clone(), usize::MAX);
    }

    /// Makes a clause of at most so many operands from the top of the stack.
    pub fn end_clause(&mut self, node: Node, count: usize) {
        let operands = self.stack.split_off(self.stack.len().saturating_sub(count));
        self.clauses.push(Clause { node, operands });
    }

    /// Begins a DEF FN, whose first term is its name.
    pub fn define<'a>(&mut self, name: &str, parameters: impl Iterator<Item = &'a str>, head: Range<usize>) {
        let name = self.name("FN ", name, "");
        self.push(Form::Call(name), 0, head);
        self.mark_as_set();
        self.parameters = parameters.map(str::to_ascii_lowercase).collect();
    }

    pub fn end_statement(&mut self) -> (Range<TermId>, Vec<Clause>) {
        // A fault leaves brackets open, and the machine has looked for their names all the same.
        while let Some(open) = self.open.last() {
            self.close(open.start);
        }
        self.stack.clear();
        self.parameters.clear();
        self.statement += 1;
        let first = std::mem::replace(&mut self.first_term, self.terms.len());
        (first..self.terms.len(), std::mem::take(&mut self.clauses))
    }

    fn push(&mut self, form: Form, count: usize, bytes: Range<usize>) {
        let operands = self.stack.split_off(self.stack.len().saturating_sub(count));
        let first = operands.first().map_or(self.terms.len(), |&operand| self.terms[operand].first);
        self.stack.push(self.terms.len());
        let statement = self.statement;
        self.terms.push(Term { form, operands, first, bytes, is_set: false, is_in_val: false, statement });
    }

    fn push_prefixed(&mut self, form: Form, count: usize, end: usize, source: &Source) {
        let start = self.sign_before(self.start_of(count, end), source);
        self.push(form, count, start..end);
    }

    fn push_function(&mut self, word: Word, end: usize, source: &Source) {
        let form = Form::Function(word);
        match word {
            Word::Rnd | Word::Pi | Word::Free | Word::Inkey => self.push_prefixed(form, 0, end, source),
            Word::Point | Word::Attr | Word::Screen | Word::Stick => {
                let bracket = self.sign_before(self.start_of(2, end), source);
                self.push(form, 2, self.sign_before(bracket, source)..end);
            }
            Word::Val | Word::ValString if self.push_text_of_val() => self.push_prefixed(form, 2, end, source),
            _ => self.push_prefixed(form, 1, end, source),
        }
    }

    /// Reads the literal on the stack as VAL will. Each literal within it doubles its quotes, so few can be nested.
    fn push_text_of_val(&mut self) -> bool {
        let Some(Term { form: Form::Text(codes), bytes, .. }) = self.stack.last().map(|&top| &self.terms[top]) else {
            return false;
        };
        let checked = check_expression(self.family, codes, None);
        if checked.fault.is_some() {
            return false;
        }
        let source = Source { text: &checked.expand(self.family, codes), offset: 0, literal: Some(bytes.clone()) };
        let depth = self.stack.len();
        for item in &parse_expression(self.family, source.text).items {
            self.take(item, &source);
        }
        self.stack.len() == depth + 1
    }

    fn push_variable(&mut self, letter: u8, rest: &[u8], suffix: &str, reach: usize, source: &Source) {
        let (form, start) = self.variable(letter, rest, suffix, reach, source);
        self.push(form, 0, start..source.offset + reach);
    }

    fn open(&mut self, letter: u8, suffix: &str, reach: usize, source: &Source) {
        let (form, start) = self.variable(letter, &[], suffix, reach, source);
        self.open.push(Open { form, start, depth: self.stack.len() });
    }

    fn close(&mut self, end: usize) {
        if let Some(Open { form, start, depth }) = self.open.pop() {
            self.push(form, self.stack.len().saturating_sub(depth), start..end);
        }
    }

    /// A slice of a slice sets the variable that is within both.
    fn mark_as_set(&mut self) {
        let mut target = self.stack.last().copied();
        while let Some(term) = target.map(|target| &mut self.terms[target]) {
            term.is_set = true;
            target = term.operands.first().copied().filter(|_| term.form == Form::Slice);
        }
    }

    fn variable(&mut self, letter: u8, rest: &[u8], suffix: &str, reach: usize, source: &Source) -> (Form, usize) {
        let (name, start) = self.spelling(letter, rest, reach, source);
        let is_parameter =
            !self.parameters.is_empty() && self.parameters.contains(&(name.to_ascii_lowercase() + suffix));
        (if is_parameter { Form::Parameter } else { Form::Variable(self.name("", &name, suffix)) }, start)
    }

    fn name(&mut self, prefix: &str, letters: &str, suffix: &str) -> NameId {
        let folded = if self.family.is_zx81() { letters.to_owned() } else { letters.to_ascii_lowercase() };
        *self.ids.entry(format!("{prefix}{folded}{suffix}")).or_insert_with_key(|stored| {
            self.names.push(Name { stored: stored.clone(), written: format!("{prefix}{letters}{suffix}") });
            self.names.len() - 1
        })
    }

    /// The letters of a name as they are written last before `reach`, and where they start in the program.
    fn spelling(&self, letter: u8, rest: &[u8], reach: usize, source: &Source) -> (String, usize) {
        let first = letter | if self.family.is_zx81() { 0x20 } else { 0x60 };
        let mut at = reach;
        let mut letters = Vec::new();
        for &code in rest.iter().rev().chain([&first]) {
            let wanted = character(self.family, code).unwrap_or('?');
            let shown =
                |at: usize| character(self.family, source.text[at]).filter(|it| it.eq_ignore_ascii_case(&wanted));
            at = (0..at).rfind(|&at| shown(at).is_some()).unwrap_or(0);
            letters.push(source.text.get(at).and_then(|_| shown(at)).unwrap_or(wanted));
        }
        (letters.into_iter().rev().collect(), source.offset + at)
    }

    /// Where the first of the top operands starts.
    fn start_of(&self, count: usize, otherwise: usize) -> usize {
        let first = self.stack.get(self.stack.len().saturating_sub(count));
        first.map_or(otherwise, |&first| self.terms[first].bytes.start)
    }

    /// The place in the program of the keyword, the sign or the bracket that comes before another place.
    fn sign_before(&self, place: usize, source: &Source) -> usize {
        let is_blank = |code: u8| if self.family.is_zx81() { code == 0 } else { code <= b' ' };
        let before = source.text.get(..place.saturating_sub(source.offset)).unwrap_or_default();
        source.offset + before.iter().rposition(|&code| !is_blank(code)).unwrap_or(0)
    }

    /// Where the hidden number starts that has only blanks between it and `reach`.
    fn marker_before(&self, text: &[u8], reach: usize) -> usize {
        const HIDDEN: usize = 6;
        let ends_there = |&at: &usize| {
            text[at] == number_marker(self.family)
                && at + HIDDEN + next_significant(self.family, &text[at + HIDDEN..reach]) == reach
        };
        (0..(reach + 1).saturating_sub(HIDDEN)).rfind(ends_there).unwrap_or(reach)
    }
}

fn undoubled(codes: &[u8]) -> Vec<u8> {
    let mut is_second = false;
    let is_kept = |&code: &u8| {
        is_second = code == b'"' && !is_second;
        code != b'"' || is_second
    };
    codes.iter().copied().filter(is_kept).collect()
}
