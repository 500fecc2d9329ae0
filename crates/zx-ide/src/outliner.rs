//! Makes the outline, by going through each statement's nodes with a stack of operands, as the machine does.

use std::collections::BTreeMap;
use std::ops::Range;

use zx_float::Number;
use zx_listing::{Files, Line, Listing, Origin, Span};
use zx_model::Family;
use zx_syntax::{Ending, Follows, Kind, Node, Parsed, Place, TapeContent, Word, character, outline_line};

use crate::outline::{
    Access, Form, Jump, Literal, Mention, Namespace, Operand, Operation, Operator, Outline, Role, Statement, Symbol,
};
use crate::targets::{is_literal, takes_line};

struct Outliner<'a> {
    family: Family,
    files: &'a Files,
    line: &'a Line,
    origin: &'a Origin,
    outline: &'a mut Outline,
    stack: Vec<Operand>,
    /// The brackets that are open: the mention that they belong to, where that starts, and what has been in them.
    open: Vec<(Option<usize>, usize, Vec<Operand>)>,
    parameters: Vec<Symbol>,
    /// The mention of the last array or slice to be closed, in case it proves to be a target.
    last_closed: Option<usize>,
    /// Whether the parts have yet to be built, so that their names all read as 0.
    awaits_symbols: bool,
}

pub fn outline(listing: &Listing) -> Outline {
    let latest: BTreeMap<u16, usize> = listing.lines.iter().map(|line| line.number).zip(0..).collect();
    let lines: Vec<_> =
        latest.into_iter().filter(|&(_, line_index)| !listing.lines[line_index].tokens.is_empty()).collect();
    let mut outline = Outline::default();
    for &(line, line_index) in &lines {
        let mut outliner = Outliner {
            family: listing.family,
            files: listing.files(),
            line: &listing.lines[line_index],
            origin: &listing.origins[line_index],
            outline: &mut outline,
            stack: Vec::new(),
            open: Vec::new(),
            parameters: Vec::new(),
            last_closed: None,
            awaits_symbols: listing.uses_symbols && listing.options.linked.is_none(),
        };
        for (number, (start, parsed)) in
            (1..=u8::MAX).zip(outline_line(listing.family, &listing.lines[line_index].tokens))
        {
            let is_faulty = matches!(parsed.ending, Ending::Junk | Ending::Fault(_));
            let tokens = start..parsed.length.max(start);
            if !tokens.is_empty() {
                let span = listing.origins[line_index].span(tokens.clone());
                outliner.take(Statement { line, number, line_index, tokens, span, word: None, is_faulty }, &parsed);
            }
        }
    }
    let stored = if listing.is_all_text() { Vec::new() } else { zx_listing::list(listing.family, &listing.program()) };
    let is_unread = |number: u16| lines.binary_search_by_key(&number, |line| line.0).is_err();
    let unread: Vec<_> = stored.iter().filter(|line| is_unread(line.number)).collect();
    let has_twins = !listing.is_all_text() && lines.len() + unread.len() < stored.len();
    let lacks_a_part = !listing.is_whole || listing.inserted_variables.iter().any(|(_, range)| range.is_empty());
    let is_partial = outline.has(Word::Merge)
        || has_twins
        || lacks_a_part
        || unread.iter().any(|line| !line.text.starts_with("REM"));
    Outline { unread_lines: unread.iter().map(|line| line.number).collect(), is_partial, lines, ..outline }
}

/// A local label of the assembler's has points in its name.
fn is_label_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '.'))
}

impl Outliner<'_> {
    fn take(&mut self, mut statement: Statement, parsed: &Parsed) {
        let mut previous = None;
        for item in &parsed.items {
            let reach = item.reach;
            match item.node {
                // The ZX81 goes on after THEN in the same breath.
                Node::Begin(word) => {
                    if statement.word.is_some() {
                        let tokens = statement.tokens.start..reach;
                        self.finish(Statement { tokens, is_faulty: false, ..statement.clone() });
                    }
                    statement.word = Some(word);
                    statement.tokens.start = reach;
                    self.begin(word, reach + 1);
                }
                ref node => self.act(node, previous, reach, statement.tokens.start),
            }
            previous = Some(&item.node);
        }
        if statement.word == Some(Word::If) && !statement.is_faulty && !self.family.is_zx81() {
            statement.tokens.end += 1;
        }
        self.finish(statement);
    }

    fn finish(&mut self, statement: Statement) {
        if statement.word == Some(Word::Data) {
            self.operate(Word::Data, self.stack.len());
        }
        let mut last = None;
        for at in statement.tokens.clone() {
            let span = self.origin.span(at..at + 1);
            let name = self.files[span].strip_prefix(['@', '&']).filter(|name| is_label_name(name));
            if let Some(name) = name.filter(|_| last != Some(span.start)) {
                let symbol = Symbol { namespace: Namespace::Label, name: name.into() };
                let span = Span { start: span.start + 1, ..span };
                self.outline.mentions.push(Mention { symbol, role: Role::Read, span, statement: self.statement() });
            }
            last = Some(span.start);
        }
        self.outline.statements.push(Statement { span: self.origin.span(statement.tokens.clone()), ..statement });
        self.stack.clear();
        self.open.clear();
        self.parameters.clear();
    }

    /// The index that the current statement will have.
    fn statement(&self) -> usize {
        self.outline.statements.len()
    }

    fn shown(&self, at: usize) -> char {
        self.line.tokens.get(at).and_then(|&code| character(self.family, code)).unwrap_or(' ')
    }

    fn is_of_name(&self, at: usize) -> bool {
        self.shown(at).is_ascii_alphanumeric() || self.shown(at) == '$'
    }

    /// The `length` characters of a name that come last before `end`.
    fn name_before(&self, end: usize, length: usize) -> Range<usize> {
        let mut places = (0..end).rev().filter(|&at| self.is_of_name(at)).take(length);
        let last = places.next().unwrap_or(end);
        places.last().unwrap_or(last)..last + 1
    }

    /// The name of one letter that comes first from `start`.
    fn letter_from(&self, start: usize) -> Range<usize> {
        let at = (start..self.line.tokens.len()).find(|&at| self.is_of_name(at)).unwrap_or(start);
        at..at + 1 + usize::from(self.shown(at + 1) == '$')
    }

    fn mention(&mut self, namespace: Namespace, role: Role, name: Range<usize>) {
        let letters = name.clone().filter(|&at| self.is_of_name(at)).map(|at| self.shown(at));
        let fold = |letter: char| if self.family.is_zx81() { letter } else { letter.to_ascii_lowercase() };
        let symbol = Symbol { namespace, name: letters.map(fold).collect() };
        let role = if self.parameters.contains(&symbol) { Role::Parameter } else { role };
        let span = self.origin.span(name);
        self.outline.mentions.push(Mention { symbol, role, span, statement: self.statement() });
    }

    fn begin(&mut self, word: Word, after: usize) {
        let name = self.letter_from(after);
        if word == Word::DefFn && name.end < self.line.tokens.len() {
            self.mention(Namespace::Function, Role::Set, name.clone());
            let end = (after..self.line.tokens.len()).find(|&at| self.shown(at) == ')').unwrap_or(after);
            let starts = (name.end..end).filter(|&at| self.shown(at).is_ascii_alphabetic());
            for name in Vec::from_iter(starts.map(|at| self.letter_from(at))) {
                let namespace = if name.len() > 1 { Namespace::Text } else { Namespace::Number };
                self.mention(namespace, Role::Parameter, name);
                self.parameters.extend(self.outline.mentions.last().map(|it| it.symbol.clone()));
            }
        }
    }

    fn pop(&mut self) -> Operand {
        self.stack.pop().unwrap_or_default()
    }

    fn push(&mut self, constant: Option<f64>, tokens: Range<usize>) {
        self.stack.push(Operand { constant, tokens });
    }

    fn note(&mut self, operator: Operator, operands: Vec<Operand>) {
        self.outline.operations.push(Operation { operator, operands, statement: self.statement() });
    }

    fn note_literal(&mut self, value: f64, tokens: Range<usize>) {
        self.outline.literals.push(Literal { value, count: 1.0, tokens, statement: self.statement() });
    }

    /// The first value and the limit of a FOR are on the stack.
    fn note_count(&mut self) {
        if let [Operand { constant: Some(from), tokens }, Operand { constant: Some(to), .. }, ..] = &self.stack[..] {
            let count = (to - from).abs() + 1.0;
            let literal = Literal { value: from.min(*to), count, tokens: tokens.clone(), statement: self.statement() };
            self.outline.literals.push(literal);
        }
    }

    /// The address is at this index in the stack.
    fn note_access(&mut self, index: usize, length: Option<f64>) {
        if let Some(address) = self.stack.get(index).cloned() {
            self.outline.accesses.push(Access { address, length, statement: self.statement() });
        }
    }

    fn note_evaluation(&mut self) {
        self.outline.evaluates_text = true;
        self.outline.evaluations.push(self.statement());
    }

    /// Takes a keyword's operands off the stack, and returns where the first starts.
    fn operate(&mut self, word: Word, count: usize) -> usize {
        let operands = self.stack.split_off(self.stack.len().saturating_sub(count));
        let start = operands.first().map_or(0, |first| first.tokens.start);
        self.note(Operator::Word(word), operands);
        start
    }

    fn open(&mut self, namespace: Namespace, role: Role, name: Range<usize>) {
        self.open.push((Some(self.outline.mentions.len()), name.start, Vec::new()));
        self.mention(namespace, role, name);
    }

    fn enclose(&mut self) {
        let operand = self.pop();
        if let Some((.., operands)) = self.open.last_mut() {
            operands.push(operand);
        }
    }

    fn close(&mut self, operator: fn(Symbol) -> Operator, end: usize) {
        let Some((mention, start, operands)) = self.open.pop() else { return };
        if let Some(index) = mention {
            self.last_closed = mention;
            let symbol = self.outline.mentions[index].symbol.clone();
            if symbol.namespace != Namespace::Function {
                self.note(operator(symbol), operands);
            }
        }
        self.push(None, start..end);
    }

    fn act(&mut self, node: &Node, previous: Option<&Node>, reach: usize, first: usize) {
        let short = |kind: &Kind| 1 + usize::from(*kind == Kind::String);
        let array = |kind: &Kind| if *kind == Kind::String { Namespace::Text } else { Namespace::Array };
        match node {
            Node::Number(value, length) => {
                let value = self.line.hidden_number(reach).map_or(*value, Number::from_bytes).to_f64(self.family);
                self.note_literal(value, reach - length..reach);
                let is_named = || self.files[self.origin.span(reach - length..reach)].starts_with('@');
                let is_awaited = self.awaits_symbols && value == 0.0 && is_named();
                self.push(Some(value).filter(|_| !is_awaited), reach - length..reach);
            }
            Node::Default(value) => self.push(Some((*value).into()), reach..reach),
            Node::Text { start, .. } => self.push(None, start - 1..reach),
            Node::Variable(name) => self.read(Namespace::Number, 1 + name.rest.len(), reach),
            Node::StringVariable(_) => self.read(Namespace::Text, 2, reach),
            Node::OpenArray(_) => self.open(Namespace::Array, Role::Read, self.name_before(reach, 1)),
            Node::OpenString(_) => self.open(Namespace::Text, Role::Read, self.name_before(reach, 2)),
            Node::OpenFn(_, kind) => self.open(Namespace::Function, Role::Read, self.name_before(reach, short(kind))),
            Node::OpenDim(_, kind) => self.open(array(kind), Role::Set, self.name_before(reach, short(kind))),
            Node::OpenSlice => {
                let start = self.pop().tokens.start;
                self.open.push((None, start, Vec::new()));
            }
            Node::Subscript(Follows::Close) | Node::Index(Follows::Close) => {
                self.enclose();
                self.close(Operator::Subscripts, reach);
            }
            Node::Subscript(_) | Node::Index(_) | Node::Argument(..) | Node::Dimension => self.enclose(),
            Node::SliceTo => {
                self.enclose();
                self.close(Operator::Slice, reach);
            }
            Node::SliceToEnd | Node::SliceWhole | Node::CallFn => self.close(Operator::Slice, reach),
            Node::Command(Word::Dim) => self.close(Operator::Dim, reach),
            Node::Target(Place::Number(name)) => {
                self.mention(Namespace::Number, Role::Set, self.name_before(reach, 1 + name.rest.len()));
            }
            Node::Target(Place::String(_)) => self.mention(Namespace::Text, Role::Set, self.name_before(reach, 2)),
            Node::Target(_) if let Some(at) = self.last_closed => self.outline.mentions[at].role = Role::SetPart,
            Node::Input(_, Kind::Number) => self.outline.evaluates_text = true,
            Node::For(_) => {
                self.mention(Namespace::Number, Role::For, self.letter_from(first + 1));
                self.note_count();
            }
            Node::Next(_) => self.mention(Namespace::Number, Role::Next, self.letter_from(first + 1)),
            Node::Tape(word, TapeContent::Array(_, kind)) => {
                let role = if *word == Word::Load { Role::Set } else { Role::Read };
                self.mention(array(kind), role, self.name_before(reach, short(kind)));
            }
            Node::Tape(_, TapeContent::AutoStart) => self.jump(Word::Line),
            // The name is under the address.
            Node::Tape(_, TapeContent::Code) => {
                self.note_access(1, self.stack.get(2).and_then(|length| length.constant))
            }
            Node::Command(Word::Poke) => {
                self.note_access(0, None);
                self.operate(Word::Poke, self.stack.len());
            }
            Node::OnErr(Word::GoTo) => self.jump(Word::OnErr),
            Node::Command(Word::Delete) => {
                self.jump(Word::To);
                self.jump(Word::Delete);
            }
            Node::Command(word) if takes_line(*word) => self.jump(*word),
            Node::Command(word) => drop(self.operate(*word, self.stack.len())),
            Node::Colour(word) => drop(self.operate(*word, 1)),
            Node::At => drop(self.operate(Word::At, 2)),
            Node::Stream => drop(self.operate(Word::Open, 1)),
            Node::Tab | Node::Print(_) => drop(self.pop()),
            _ => self.calculate(node, previous, reach),
        }
    }

    fn read(&mut self, namespace: Namespace, length: usize, reach: usize) {
        let name = self.name_before(reach, length);
        self.push(None, name.start..reach);
        self.mention(namespace, Role::Read, name);
    }

    fn calculate(&mut self, node: &Node, previous: Option<&Node>, reach: usize) {
        use zx_syntax::Operator::{Add, Divide, Multiply, Subtract};
        let top = self.stack.last().and_then(|top| top.constant);
        let (constant, start) = match *node {
            Node::Bracket => (top, self.pop().tokens.start),
            Node::Negate => (top.map(|value| -value), self.pop().tokens.start),
            Node::UdgAddress | Node::StreamKey => (None, self.pop().tokens.start),
            Node::Function(Word::Pi) => (Some(std::f64::consts::PI), reach),
            Node::Function(Word::Rnd | Word::Free | Word::Inkey) => (None, reach),
            Node::Function(word @ (Word::Point | Word::Attr | Word::Screen | Word::Stick)) => {
                (None, self.operate(word, 2).saturating_sub(1))
            }
            Node::Function(word @ (Word::Val | Word::ValString)) => match previous {
                Some(&Node::Text { start, length, .. }) => {
                    (self.evaluate(start..start + length), self.pop().tokens.start)
                }
                // That gives only digits.
                Some(Node::Function(Word::Str)) => (None, self.operate(word, 1)),
                _ => {
                    self.note_evaluation();
                    (None, self.operate(word, 1))
                }
            },
            Node::Function(word) => {
                self.outline.calls_code |= word == Word::Usr;
                if matches!(word, Word::Peek | Word::Usr) {
                    self.note_access(self.stack.len().saturating_sub(1), None);
                }
                let constant = top.and_then(|value| match word {
                    Word::Not => Some(f64::from(value == 0.0)),
                    Word::Sgn => Some(f64::from(value > 0.0) - f64::from(value < 0.0)),
                    Word::Int => Some(value.floor()),
                    _ => None,
                });
                (constant, self.operate(word, 1))
            }
            Node::Binary(operator, _) => {
                let right = self.pop();
                let left = self.pop();
                let constant = left.constant.zip(right.constant).and_then(|(left, right)| match operator {
                    Add => Some(left + right),
                    Subtract => Some(left - right),
                    Multiply => Some(left * right),
                    Divide => (right != 0.0).then(|| left / right),
                    _ => None,
                });
                if operator == Divide {
                    self.note(Operator::Divide, vec![right]);
                }
                (constant, left.tokens.start + 1)
            }
            _ => return,
        };
        // The keyword, the sign or the bracket comes before.
        self.push(constant, start.saturating_sub(1)..reach);
    }

    /// Notes the names and numbers in VAL's literal, and gives its value if it is a plain number.
    fn evaluate(&mut self, text: Range<usize>) -> Option<f64> {
        let shown: String = text.clone().map(|at| if self.is_keyword(at) { '?' } else { self.shown(at) }).collect();
        if let Some(number) = shown.trim().parse().ok().filter(|_| shown.contains(|c: char| c.is_ascii_digit())) {
            self.note_literal(number, text);
            return Some(number);
        }
        let places = self.outside_strings(text);
        let mut rest = &places[..];
        let mut previous = None;
        while let Some(&first) = rest.first() {
            let is_number = matches!(self.shown(first), '0'..='9' | '.');
            let belongs = |at: usize| self.is_of_name(at) || (is_number && self.shown(at) == '.');
            let (word, after) = rest.split_at(rest.iter().take_while(|&&at| belongs(at)).count().max(1));
            let last = word[word.len() - 1];
            let keyword = Word::from_code(self.family, self.line.tokens[first]);
            if let Ok(value) = word.iter().map(|&at| self.shown(at)).collect::<String>().parse::<u16>() {
                self.note_literal(value.into(), first..last + 1);
            } else if self.shown(first).is_ascii_alphabetic() {
                let namespace = match (self.shown(last), after.first().map(|&at| self.shown(at))) {
                    _ if previous == Some(Word::Fn) => Namespace::Function,
                    ('$', _) => Namespace::Text,
                    (_, Some('(')) => Namespace::Array,
                    _ => Namespace::Number,
                };
                self.mention(namespace, Role::Quoted, first..last + 1);
            } else if matches!(keyword, Some(Word::Val | Word::ValString)) {
                self.note_evaluation();
            } else if matches!(keyword, Some(Word::Peek | Word::Usr)) {
                let address = Operand::default();
                self.outline.accesses.push(Access { address, length: None, statement: self.statement() });
            }
            previous = keyword;
            rest = after;
        }
        None
    }

    /// The places in a literal that VAL reads as BASIC: not its spaces, nor the strings within it.
    fn outside_strings(&self, text: Range<usize>) -> Vec<usize> {
        // A quote is doubled there. The ZX81 has a sign for one, which begins no string.
        let mut quotes = 0;
        let is_read = |&at: &usize| {
            quotes += usize::from(self.shown(at) == '"' && !self.family.is_zx81());
            quotes % 4 == 0 && (self.shown(at) != ' ' || self.is_keyword(at))
        };
        text.filter(is_read).collect()
    }

    fn jump(&mut self, word: Word) {
        let Operand { constant, tokens } = self.pop();
        let places: Vec<usize> = tokens.clone().filter(|&at| self.shown(at) != ' ' || self.is_keyword(at)).collect();
        let digits = match &places[..] {
            [val, _, digits @ .., _] if Word::from_code(self.family, self.line.tokens[*val]) == Some(Word::Val) => {
                digits
            }
            all => all,
        };
        let span = self.origin.span(digits.first().zip(digits.last()).map_or(tokens.clone(), |(&a, &b)| a..b + 1));
        let written = &self.files[span];
        let is_label = written.strip_prefix('@').is_some_and(is_label_name);
        let constant = constant.filter(|_| !self.line.has_hidden_numbers());
        let form = match constant {
            _ if tokens.is_empty() => Form::Omitted,
            Some(_) if is_label => Form::Label,
            Some(_) if is_literal(written) => Form::Digits,
            _ => Form::Computed,
        };
        let target = constant.filter(|line| (0.0..65535.5).contains(line)).map(|line| line.round() as u16);
        let span = if form == Form::Computed { self.origin.span(tokens) } else { span };
        self.outline.jumps.push(Jump { word, target, form, span, statement: self.statement() });
    }

    fn is_keyword(&self, at: usize) -> bool {
        self.line.tokens.get(at).is_some_and(|&code| Word::from_code(self.family, code).is_some())
    }
}
