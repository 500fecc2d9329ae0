//! Cuts text into tokens, and those into statements. It never fails: what it cannot read becomes a bad token.

use zx_listing::Span;

use super::keyword::{Directive, Operator};
use super::literal;
use super::names::Names;
use super::token::{Flaw, Kind, Line, Source, Token};
use crate::limits::MAX_NAME_LENGTH;

/// `text` is that of `span`.
pub fn lex(text: &str, span: Span, names: &mut Names) -> Source {
    Lexer::new(text, span, names, State::default()).run()
}

/// Reads an expression that stands alone, and so has no label and is never cut into statements.
pub fn lex_expression(text: &str, span: Span, names: &mut Names) -> Vec<Token> {
    Lexer::new(text, span, names, State { has_operands: true, takes_row: true, questions: 0 }).run().tokens
}

/// What is known of the statement so far.
#[derive(Default)]
struct State {
    has_operands: bool,
    /// Whether the rest of the row is its own, colons and all.
    takes_row: bool,
    /// How many of its `?` have yet to meet their `:`.
    questions: usize,
}

struct Lexer<'a> {
    text: &'a str,
    span: Span,
    names: &'a mut Names,
    source: Source,
    at: usize,
    /// The statement's first token.
    first: usize,
    state: State,
}

pub fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'?' | b'@' | b'.' | b'$')
}

fn is_in_number(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$')
}

impl<'a> Lexer<'a> {
    fn new(text: &'a str, span: Span, names: &'a mut Names, state: State) -> Lexer<'a> {
        Lexer { text, span, names, source: Source::default(), at: 0, first: 0, state }
    }

    fn run(mut self) -> Source {
        while self.at < self.text.len() {
            self.next();
        }
        self.end_statement();
        self.source
    }

    fn next(&mut self) {
        let rest = &self.text[self.at..];
        match rest.as_bytes() {
            [b' ' | b'\t', ..] => self.at += 1,
            [b'\n' | b'\r', ..] => {
                self.end_statement();
                self.at += 1;
            }
            [b';', ..] | [b'/', b'/', ..] => self.at += self.run_length(|byte| !matches!(byte, b'\n' | b'\r')),
            [b'/', b'*', ..] => match rest[2..].find("*/") {
                Some(length) => self.at += length + 4,
                None => self.push(Kind::Bad(Flaw::OpenComment), rest.len()),
            },
            [b':', ..] => self.colon(),
            [b'\\', ..] => self.separator(),
            [b'"' | b'\'', ..] => match literal::string_length(rest.as_bytes()) {
                Some(length) => {
                    let name = self.names.intern(&rest[..length]);
                    self.push(Kind::Text(name), length);
                }
                None => self.push(Kind::Bad(Flaw::OpenString), self.run_length(|byte| !matches!(byte, b'\n' | b'\r'))),
            },
            [b'0'..=b'9', ..] => self.digits(),
            [b'#', b'#', ..] => self.push(Kind::Paste, 2),
            [b'$' | b'#' | b'%' | b'&', next, ..] if is_in_number(*next) => self.prefixed(),
            [b'?', next, ..] if is_in_word(*next) && !(self.state.has_operands && self.follows_value()) => self.word(),
            [b'A'..=b'Z' | b'a'..=b'z' | b'_' | b'@' | b'.', ..] => self.word(),
            _ => self.sign(),
        }
    }

    /// The length of the next byte and of those after it that pass a test.
    fn run_length(&self, test: impl Fn(u8) -> bool) -> usize {
        1 + self.text.as_bytes()[self.at + 1..].iter().take_while(|&&byte| test(byte)).count()
    }

    /// sjasmplus may part digits with apostrophes.
    fn number_length(&self) -> usize {
        let rest = &self.text.as_bytes()[self.at..];
        let is_digit = |at: usize| rest.get(at).is_some_and(u8::is_ascii_hexdigit);
        let is_apostrophe = |at: usize| rest[at] == b'\'' && is_digit(at - 1) && is_digit(at + 1);
        (1..rest.len()).find(|&at| !is_in_number(rest[at]) && !is_apostrophe(at)).unwrap_or(rest.len())
    }

    fn statement(&self) -> &[Token] {
        &self.source.tokens[self.first..]
    }

    fn push(&mut self, kind: Kind, length: usize) {
        let start = self.span.start + self.at;
        self.source.tokens.push(Token { kind, span: self.span.file.span(start..start + length) });
        self.at += length;
    }

    fn is_indented(&self, token: &Token) -> bool {
        !matches!(self.text.as_bytes()[..token.span.start - self.span.start], [] | [.., b'\n' | b'\r'])
    }

    fn end_statement(&mut self) {
        self.end_statement_before(self.source.tokens.len());
        self.state = State::default();
    }

    fn end_statement_before(&mut self, end: usize) {
        if self.first < end {
            let is_indented = self.is_indented(&self.source.tokens[self.first]);
            self.source.lines.push(Line { tokens: self.first..end, is_indented });
            self.first = end;
        }
    }

    fn separator(&mut self) {
        if self.state.takes_row {
            return self.push(Kind::Separator, 1);
        }
        self.end_statement();
        self.at += 1;
    }

    /// A colon ends a label, parts the results of a `?`, or parts two statements.
    fn colon(&mut self) {
        if self.state.questions > 0 {
            self.state.questions -= 1;
            return self.push(Kind::Colon, 1);
        }
        let is_label = |word: &Token| {
            let keyword = word.keyword(self.names);
            let touches = word.span.end == self.span.start + self.at;
            let next = self.text[self.at + 1..].trim_start_matches([' ', '\t']);
            let touches = touches || next.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("equ"));
            match self.is_indented(word) {
                _ if word.name().is_none() || (keyword.is_reserved && keyword.mnemonic.is_some()) => false,
                true => touches && !keyword.is_reserved && keyword.directive != Some(Directive::EndMacro),
                false => touches || !keyword.is_reserved,
            }
        };
        match self.statement() {
            [word] if is_label(word) => {}
            [word, plus, _]
                if plus.kind == Kind::Operator(Operator::Plus) && !self.is_indented(word) && is_label(word) => {}
            [.., paste, _] if paste.kind == Kind::Paste && !self.state.has_operands => {}
            [_, colon, word] if colon.kind == Kind::Colon && is_label(word) => {
                self.end_statement_before(self.first + 2)
            }
            _ => return self.separator(),
        }
        self.state = State::default();
        self.push(Kind::Colon, 1);
    }

    fn word(&mut self) {
        let mut length = self.run_length(is_in_word);
        let rest = &self.text[self.at..];
        if rest[..length].eq_ignore_ascii_case("af") && rest[length..].starts_with('\'') {
            length += 1;
        }
        if length > MAX_NAME_LENGTH {
            return self.push(Kind::Bad(Flaw::LongName), length);
        }
        let name = self.names.word(&rest[..length]);
        let keyword = self.names.keyword(name);
        let takes_row = keyword.directive.is_some_and(Directive::takes_row);
        self.state.takes_row |= takes_row && !self.state.has_operands;
        self.state.has_operands |= keyword.is_operation();
        self.push(Kind::Word(name), length);
    }

    fn digits(&mut self) {
        let length = self.number_length();
        let text = &self.text[self.at..][..length];
        let is_label = self.statement().is_empty() && !self.state.has_operands && text.parse::<u32>().is_ok();
        self.push(literal::number(text).unwrap_or(Kind::Bad(Flaw::Number)), length);
        // This is a numbered label, or the row's number in an old assembler.
        if is_label {
            self.end_statement();
        }
    }

    /// Whether the last token ends an operand, so that a `%` or `&` must be an operator.
    fn follows_value(&self) -> bool {
        let [before @ .., last] = self.statement() else { return false };
        match last.kind {
            Kind::Word(name) => {
                let keyword = self.names.keyword(name);
                let is_after_sign =
                    before.last().is_some_and(|token| !matches!(token.kind, Kind::Word(_) | Kind::Colon));
                let is_operand = self.state.has_operands || last.span.end == self.span.start + self.at;
                !keyword.is_reserved && (is_after_sign || (is_operand && !keyword.is_operation()))
            }
            Kind::Number(_) | Kind::Text(_) | Kind::Close | Kind::CloseSquare | Kind::Dollar => true,
            _ => false,
        }
    }

    /// A sign that may begin a number.
    fn prefixed(&mut self) {
        let rest = &self.text[self.at..];
        let is_operator = rest.starts_with(['%', '&']);
        let names_its_value = self.state.takes_row && self.statement().len() == 2;
        if is_operator && self.follows_value() && !names_its_value {
            return self.sign();
        }
        let length = self.number_length();
        match literal::number(&rest[..length]) {
            Some(number) => self.push(number, length),
            None if is_operator => self.sign(),
            None if rest.starts_with('#') && self.statement().is_empty() => self.word(),
            None => self.push(Kind::Bad(Flaw::Number), length),
        }
    }

    fn sign(&mut self) {
        use Operator::*;
        let rest = &self.text[self.at..];
        let (kind, length) = match rest.as_bytes() {
            [b'<', b'<', ..] => (Kind::Operator(ShiftLeft), 2),
            [b'>', b'>', b'>', ..] => (Kind::Operator(ShiftRight), 3),
            [b'>', b'>', ..] => (Kind::Operator(ShiftRight), 2),
            [b'<', b'=', ..] => (Kind::Operator(LessOrEqual), 2),
            [b'>', b'=', ..] => (Kind::Operator(GreaterOrEqual), 2),
            [b'!', b'=', ..] | [b'<', b'>', ..] => (Kind::Operator(NotEqual), 2),
            [b'=', b'=', ..] => (Kind::Operator(Equal), 2),
            [b'&', b'&', ..] => (Kind::Operator(Both), 2),
            [b'|', b'|', ..] => (Kind::Operator(Either), 2),
            _ => {
                let sign = rest.chars().next().unwrap_or(' ');
                // A no-break space, a form feed or the Ctrl-Z between two joined files is a blank.
                if sign.is_whitespace() || matches!(sign, '\x1A' | '\u{FEFF}') {
                    self.at += sign.len_utf8();
                    return;
                }
                (single_sign(sign), sign.len_utf8())
            }
        };
        self.state.questions += usize::from(kind == Kind::Question);
        self.state.has_operands |= matches!(kind, Kind::Comma | Kind::Operator(_));
        self.push(kind, length);
    }
}

fn single_sign(sign: char) -> Kind {
    Kind::Operator(match sign {
        '*' => Operator::Multiply,
        '/' => Operator::Divide,
        '%' => Operator::Modulo,
        '+' => Operator::Plus,
        '-' => Operator::Minus,
        '=' => Operator::Equal,
        '<' => Operator::Less,
        '>' => Operator::Greater,
        '~' => Operator::Complement,
        '!' => Operator::Not,
        '&' => Operator::And,
        '|' => Operator::Or,
        '^' => Operator::Xor,
        '(' => return Kind::Open,
        ')' => return Kind::Close,
        '[' => return Kind::OpenSquare,
        ']' => return Kind::CloseSquare,
        '{' => return Kind::OpenBrace,
        '}' => return Kind::CloseBrace,
        ',' => return Kind::Comma,
        '?' => return Kind::Question,
        '$' => return Kind::Dollar,
        _ => return Kind::Bad(Flaw::Character),
    })
}
