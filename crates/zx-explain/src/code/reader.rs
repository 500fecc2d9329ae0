//! Goes through a stored program's lines and statements.

use std::ops::Range;

use zx_listing::stored::{self, LINE_HEADER};
use zx_model::Family;
use zx_syntax::{Ending, Node, Word, end_of_line, next_significant, parse_expression, parse_statement, statement_end};

use super::builder::{Builder, Source};
use super::program::Code;
use super::term::{Line, Statement};

pub fn read(family: Family, bytes: &[u8]) -> Code<'_> {
    let mut reader = Reader { family, bytes, builder: Builder::new(family), statements: Vec::new() };
    let mut lines = Vec::new();
    let mut greatest: Vec<u16> = Vec::new();
    for line in stored::lines(bytes) {
        let Some(number) = line.number else { break };
        let start = line.offset + LINE_HEADER;
        let body = start..start + line.text(family).unwrap_or(line.body()).len();
        let first = reader.statements.len();
        reader.read_line(number, lines.len(), body);
        lines.push(Line { number, statements: first..reader.statements.len() });
        greatest.push(number.max(greatest.last().copied().unwrap_or(0)));
    }
    let Reader { statements, builder: Builder { terms, names, .. }, .. } = reader;
    Code { family, bytes, lines, statements, terms, names, greatest }
}

struct Reader<'a> {
    family: Family,
    bytes: &'a [u8],
    builder: Builder,
    statements: Vec<Statement>,
}

impl Reader<'_> {
    /// Every line gets a statement, so that a jump always has one to arrive at.
    fn read_line(&mut self, line: u16, line_index: usize, body: Range<usize>) {
        let mut statement = Statement {
            line,
            line_index,
            number: 1,
            word: None,
            bytes: body.clone(),
            terms: 0..0,
            clauses: Vec::new(),
            is_conditional: false,
        };
        let count = self.statements.len();
        let mut next = Some(body.start);
        for number in 1..=u8::MAX {
            let Some(start) = next.filter(|&start| start < body.end) else { break };
            statement.number = number;
            statement.bytes = start + next_significant(self.family, &self.bytes[start..body.end])..body.end;
            next = self.read_statement(&mut statement);
        }
        if self.statements.len() == count {
            self.finish(&mut statement, body.end);
        }
    }

    /// The statement's bytes run to the end of its line. Returns where the next one starts.
    fn read_statement(&mut self, statement: &mut Statement) -> Option<usize> {
        let Range { start, end: line_end } = statement.bytes;
        let source = Source::stored(&self.bytes[start..line_end], start);
        let parsed = parse_statement(self.family, source.text);
        for item in &parsed.items {
            if let Node::Begin(word) = item.node {
                // A ZX81 goes on after THEN in the same breath.
                if statement.word.is_some() {
                    self.finish(statement, start + item.reach);
                }
                statement.word = Some(word);
                statement.bytes.start = start + item.reach;
            } else {
                self.builder.take(item, &source);
            }
        }
        let length = match parsed.ending {
            Ending::Statement => parsed.length,
            Ending::Line if statement.is(Word::Rem) => source.text.len(),
            Ending::Line => parsed.length,
            Ending::Junk | Ending::Fault(_) if self.family.is_zx81() => source.text.len(),
            Ending::Junk | Ending::Fault(_) => statement_end(source.text),
        };
        let end = start + length;
        // A run passes over these two, and reads them when it needs them.
        let operands = (statement.bytes.start + 1).min(end)..end;
        match statement.word {
            Some(Word::Data) => self.read_data(operands),
            Some(Word::DefFn) => self.read_definition(operands),
            _ => {}
        }
        if statement.word.is_some() || end > start {
            self.finish(statement, end);
        }
        let goes_on = !self.family.is_zx81() && end < line_end && self.bytes[end] != end_of_line(self.family);
        goes_on.then_some(end + 1)
    }

    /// Returns where the expression ends, unless it is faulty.
    fn read_expression(&mut self, bytes: Range<usize>) -> Option<usize> {
        let source = Source::stored(&self.bytes[bytes.clone()], bytes.start);
        let parsed = parse_expression(self.family, source.text);
        for item in &parsed.items {
            self.builder.take(item, &source);
        }
        let kind = parsed.kind?;
        self.builder.end_clause(Node::Print(kind), 1);
        Some(bytes.start + parsed.length)
    }

    /// Each item becomes a clause, as if it were printed.
    fn read_data(&mut self, mut items: Range<usize>) {
        while let Some(end) = self.read_expression(items.clone())
            && end < items.end
            && self.bytes[end] == b','
        {
            items.start = end + 1;
        }
    }

    fn read_definition(&mut self, bytes: Range<usize>) {
        const HIDDEN: usize = 6;
        let mut head = String::new();
        let mut at = bytes.start;
        while at < bytes.end && self.bytes[at] != b'=' {
            let code = self.bytes[at];
            head.extend(Some(char::from(code)).filter(char::is_ascii_graphic));
            at += if code == zx_syntax::number_marker(self.family) { HIDDEN } else { 1 };
        }
        let Some((name, parameters)) = head.split_once('(').filter(|_| at < bytes.end) else { return };
        self.builder.define(name, parameters.trim_end_matches(')').split(','), bytes.start..at);
        self.read_expression(at + 1..bytes.end);
    }

    fn finish(&mut self, statement: &mut Statement, end: usize) {
        let (terms, clauses) = self.builder.end_statement();
        self.statements.push(Statement { bytes: statement.bytes.start..end, terms, clauses, ..statement.clone() });
        statement.is_conditional |= statement.is(Word::If);
        statement.word = None;
    }
}
